#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

using ntt::arch::Scalar;
using ntt::method::Karatsuba, ntt::method::Toom;

template <class... Options>
constexpr auto ntru743 = product<UnwipedRing<2048, 743, ntt::Cyclic, Options...>>;

// Dai, Whyte and Zhang's 105 products, and the 243 of the reference code.
using Theirs = ntt::method::Split<2, 4, 3>;
using Reference = ntt::method::Split<2, 2, 2, 2, 2>;

const Rows rows([] {
  const Side reference{"NTRU743 by five Karatsubas, on Scalar", ntru743<Reference, Scalar>};
  compare("toom/reference", reference, {"Karatsuba, Toom-4, Toom-3", ntru743<Theirs>});
  compare("toom/reference-scalar", reference,
          {"Karatsuba, Toom-4, Toom-3, on Scalar", ntru743<Theirs, Scalar>});
  compare("toom/splits", {"NTRU743 by Karatsuba, Toom-4, Toom-3", ntru743<Theirs>},
          {"our Toom", ntru743<Toom>});
  compare("toom/splits-scalar", {"NTRU743 by Karatsuba, Toom-4, Toom-3, on Scalar", ntru743<Theirs, Scalar>},
          {"our Toom, on Scalar", ntru743<Toom, Scalar>});
  compare("toom/743", {"NTRU743 by Toom", ntru743<Toom>}, peer("ntru/yardstick"), {2.0, 1.00});
  compare("toom/karatsuba", {"NTRU743 by Karatsuba", ntru743<Karatsuba>}, {"our Toom", ntru743<Toom>});
  compare("toom/karatsuba-scalar", {"NTRU743 by Karatsuba, on Scalar", ntru743<Karatsuba, Scalar>},
          {"our Toom, on Scalar", ntru743<Toom, Scalar>});
});

}  // namespace
}  // namespace bench

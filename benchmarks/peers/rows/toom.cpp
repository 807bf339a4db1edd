#include "peers.hpp"
#include "work.hpp"

namespace bench {
namespace {

using ntt::arch::Scalar;
using ntt::method::Karatsuba, ntt::method::Toom;

template <class... Options>
constexpr auto ntru743 = product<UnwipedRing<2048, 743, ntt::Cyclic, Options...>>;

// Dai, Whyte and Zhang report Toom 2.23 times as fast as Karatsuba with AVX2, and 1.6 times without.
const Rows rows([] {
  compare("toom/743", {"NTRU743 by Toom", ntru743<Toom>}, peer("ntru/yardstick"), {2.0, 1.00});
  compare("toom/karatsuba", {"NTRU743 by Karatsuba", ntru743<Karatsuba>}, {"our Toom", ntru743<Toom>});
  compare("toom/karatsuba-scalar", {"NTRU743 by Karatsuba, on Scalar", ntru743<Karatsuba, Scalar>},
          {"our Toom, on Scalar", ntru743<Toom, Scalar>});
});

}  // namespace
}  // namespace bench

// The same work on each back end. Simd follows the -m flags, so each of its widths has a file of its own.
#pragma once

#include <array>

#include "work.hpp"

namespace bench {

struct Work {
  const char* name;
  Loop (*prepare)();
};
using Works = std::array<Work, 7>;

template <class Arch>
constexpr Works works_on() {
  using Saber = UnwipedRing<8192, 256, Arch>;
  return {{{"ML-KEM", product<UnwipedRing<3329, 256, Arch>>},
           {"ML-DSA", product<UnwipedRing<8380417, 256, Arch>>},
           {"NewHope 1024", product<UnwipedRing<12289, 1024, Arch>>},
           {"Saber matrix", matvec<Saber, ntt::Poly<Saber>, 3, 3, 4>},
           {"NTRU 677", product<UnwipedRing<2048, 677, ntt::Cyclic, Arch>, 1>},
           {"49 bits, n = 1024", product<UnwipedRing<ntt::find_prime(49, 1024), 1024, Arch>>},
           {"60 bits, n = 1024", product<UnwipedRing<ntt::find_prime(60, 1024), 1024, Arch>>}}};
}

extern const Works simd_for_avx2;
extern const Works simd_for_avx512;

}  // namespace bench

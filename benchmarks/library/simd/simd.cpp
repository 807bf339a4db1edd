// Products on Simd with the flags of AVX2, over those on Avx2 and on Scalar.
#include <ntt/simd.hpp>

#include "work.hpp"

namespace bench {
namespace {

template <std::uint64_t Q, std::size_t N>
void add(const std::string& name) {
  const Side simd{"Simd", product<UnwipedRing<Q, N, ntt::arch::Simd>>};
  compare(name + "/avx2", simd, {"Avx2", product<UnwipedRing<Q, N, ntt::arch::Avx2>>});
  compare(name + "/scalar", simd, {"Scalar", product<UnwipedRing<Q, N, ntt::arch::Scalar>>});
}

const Rows rows([] {
  add<3329, 256>("ML-KEM");
  add<8380417, 256>("ML-DSA");
});

}  // namespace
}  // namespace bench

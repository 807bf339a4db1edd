// The kernels of Modulus, DynamicRing and convolve, compiled once for ntt::compiled.
#undef NTT_COMPILED
#include "ntt/dynamic/entries.hpp"

namespace NTT_NAMESPACE::detail {

ModulusState CompiledEntries::make_modulus(std::uint64_t q, std::size_t usual_length) {
  return Entries<void>::make_modulus(q, usual_length);
}

std::shared_ptr<const RingCalls> CompiledEntries::make_ring(const RingRequest& ring) {
  return Entries<void>::make_ring(ring);
}

void CompiledEntries::convolve(const Output& out, const Input& a, const Input& b, std::uint64_t q,
                               std::size_t first) {
  Entries<void>::convolve(out, a, b, q, first);
}

void CompiledEntries::convolve_exactly(long long* out, const Input& a, const Input& b, std::uint64_t bound) {
  Entries<void>::convolve_exactly(out, a, b, bound);
}

}  // namespace NTT_NAMESPACE::detail

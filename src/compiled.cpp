// The kernels of Modulus, DynamicRing and convolve, compiled once for ntt::compiled.
#undef NTT_COMPILED
#include "ntt/dynamic/entries.hpp"

namespace NTT_NAMESPACE::detail {

using Own = Entries<void, /*LongTiles=*/true>;

ModulusState CompiledEntries::make_modulus(std::uint64_t q, std::size_t usual_length) {
  return Own::make_modulus(q, usual_length);
}

std::shared_ptr<const RingCalls> CompiledEntries::make_ring(const RingRequest& ring) {
  return Own::make_ring(ring);
}

void CompiledEntries::convolve(const Output& out, const Input& a, const Input& b, std::uint64_t q,
                               std::size_t first) {
  Own::convolve(out, a, b, q, first);
}

void CompiledEntries::convolve_exactly(long long* out, const Input& a, const Input& b, std::uint64_t bound) {
  Own::convolve_exactly(out, a, b, bound);
}

}  // namespace NTT_NAMESPACE::detail

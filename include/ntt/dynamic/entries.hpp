// The ways into the code for run-time parameters. With NTT_COMPILED it is in the library ntt::compiled.
#pragma once

#include "ntt/dynamic/interface.hpp"

#ifndef NTT_COMPILED
#include "ntt/dynamic/classes.hpp"
#include "ntt/dynamic/exact.hpp"
#include "ntt/dynamic/runtime_ring.hpp"

NTT_DETAIL_BEGIN

/// `Lazy` is void. It keeps the kernels from being compiled until they are used.
template <class Lazy, bool LongTiles = false>
struct Entries {
  using Classes = AllClasses<Lazy, LongTiles>;

  NTT_NOINLINE static ModulusState make_modulus(std::uint64_t q, std::size_t usual_length) {
    return ArrayCalls::build_table(Classes::list, q, usual_length);
  }
  NTT_NOINLINE static std::shared_ptr<const RingCalls> make_ring(const RingRequest& ring) {
    return std::make_shared<const RuntimeRing>(Classes::list, ring);
  }
  static void convolve(const Output& out, const Input& a, const Input& b, std::uint64_t q,
                       std::size_t first) {
    convolve_terms(Classes::list, out, a, b, q, first);
    wipe_noted_stack();
  }
  static void convolve_exactly(long long* out, const Input& a, const Input& b, std::uint64_t bound) {
    detail::convolve_exactly(Classes::list, out, a, b, bound);
    wipe_noted_stack();
  }
};

NTT_DETAIL_END
#endif

namespace NTT_NAMESPACE::detail {

/// The same calls, as the library defines them.
struct NTT_EXPORTED CompiledEntries {
  static ModulusState make_modulus(std::uint64_t q, std::size_t usual_length);
  static std::shared_ptr<const RingCalls> make_ring(const RingRequest& ring);
  static void convolve(const Output& out, const Input& a, const Input& b, std::uint64_t q, std::size_t first);
  static void convolve_exactly(long long* out, const Input& a, const Input& b, std::uint64_t bound);
};

#ifdef NTT_COMPILED
template <class Lazy>
using Entries = CompiledEntries;
#endif

}  // namespace NTT_NAMESPACE::detail

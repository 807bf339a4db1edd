// The way from a public call into a ring's kernels, which may have been compiled in another file.
#pragma once

#include <type_traits>

#include "ntt/config.hpp"

namespace NTT_NAMESPACE::detail {

using AnyCall = void (*)();

/// NTT_EXTERN_RING sets this.
template <class R>
inline constexpr bool is_extern_ring = false;

/// NTT_COMPILE_RING defines this. It carries no build tag, so the two files' flags may differ.
template <class R>
struct CompiledRing {
  static const AnyCall* const calls;
};

}  // namespace NTT_NAMESPACE::detail

NTT_DETAIL_BEGIN

template <class RingEngine>
inline constexpr bool is_elsewhere = is_extern_ring<typename RingEngine::Named>;

/// `Work::run` on these types, as one function. Its `Result` is named, so that nothing need be compiled to
/// know it.
template <class Work, class... Arguments>
struct Call {
  using Pointer = typename Work::Result (*)(Arguments...);
  static typename Work::Result run(Arguments... arguments) { return Work::run(arguments...); }
};

/// What NTT_COMPILE_RING compiles (extern_ring.hpp).
template <class RingEngine>
struct CommonCalls;

template <class RingEngine, class Work, class... Arguments>
NTT_ALWAYS_INLINE inline typename Work::Result call(Arguments... arguments) {
  if constexpr (is_elsewhere<RingEngine>) {
    using Wanted = Call<Work, Arguments...>;
    if constexpr (constexpr int place = CommonCalls<RingEngine>::template place_of<Wanted>; place >= 0) {
      return reinterpret_cast<typename Wanted::Pointer>(
          CompiledRing<typename RingEngine::Named>::calls[place])(arguments...);
    } else {
      return Work::run(arguments...);
    }
  } else {
    return Work::run(arguments...);
  }
}

NTT_DETAIL_END

// What all AVX2 vectors share: the register type, and the way into a kernel. No -m flag is needed: only
// vector operations carry the instruction set, and a kernel takes it on by being inlined into `run`.
#pragma once

#include <cstddef>
#include <utility>

#include "ntt/arch/straight_line.hpp"
#include "ntt/arch/x86/avx2_instructions.hpp"
#include "ntt/arch/x86/avx2_model.hpp"

NTT_DETAIL_BEGIN

#ifdef NTT_HAS_X86_VECTORS
/// The hand-written copy makes this travel in memory. In registers, a caller built without AVX and a callee
/// built with it would silently disagree on where it is.
struct Ymm {
  YmmBits v;

  Ymm() = default;
  NTT_AVX2 Ymm(YmmBits x) : v(x) {}      // NOLINT(google-explicit-constructor)
  Ymm(const Ymm& other) : v(other.v) {}  // NOLINT(modernize-use-equals-default)
  Ymm& operator=(const Ymm&) = default;
  ~Ymm() = default;
};

#ifdef NTT_FLATTEN_EARLY
template <class Steps, class Tile>
struct StraightLine<Ymm, Steps, Tile> {
  NTT_STRAIGHT_LINE(NTT_AVX2, YmmBits, .v)
};
#endif

/// What all words share: entering a kernel, shuffles, and barriers.
template <class T>
struct Avx2Registers {
  using Word = T;
  using Reg = Ymm;
  static constexpr VecModel model = avx2_model(word_type<T>);
  static constexpr std::size_t width = 32 / sizeof(T);

  template <class Kernel, class... Arguments>
  NTT_AVX2 NTT_ENTRY static void run(Arguments... arguments) {
#ifdef __clang__
    // Aligns the frame. clang would else spill to slots that straddle cache lines.
    alignas(32) char anchor = 0;
    asm volatile("" : : "m"(anchor));
#endif
    const Kernel kernel{};
    kernel(arguments...);
    NTT_X86(vzeroupper, );
  }

  /// Stops the compiler from taking a value apart, or folding it into its users.
  NTT_AVX2 static Ymm pin(const Ymm& x) {
    YmmBits v = x.v;
    asm("" : "+x"(v));
    return v;
  }

#ifndef __clang__
  /// Computes a value here and now. g++ would put a sum off until its use, and spill both of its terms.
  NTT_AVX2 static void in_order(Ymm& x) { asm volatile("" : "+x"(x.v)); }
#endif

  template <Indices Picks>
  NTT_AVX2 static Ymm shuffle(const Ymm& a, const Ymm& b) {
    // Compilers find the single instructions best when told of floats.
    constexpr bool in_floats = sizeof(T) == 4 || (sizeof(T) == 2 && moves_pairs(Picks));
    using Element = std::conditional_t<in_floats, float, Signed<8 * sizeof(T)>>;
    return pin(select<Element, Picks>(a, b, std::make_index_sequence<32 / sizeof(Element)>{}));
  }

 private:
  static constexpr bool moves_pairs(const Indices& indices) {
    for (std::size_t i = 0; i < width; i += 2) {
      if (indices.from[i] % 2 != 0 || indices.from[i + 1] != indices.from[i] + 1) return false;
    }
    return true;
  }

  template <class Element, Indices Picks, std::size_t... Position>
  NTT_AVX2 static Ymm select(const Ymm& a, const Ymm& b, std::index_sequence<Position...>) {
    constexpr int group = width / sizeof...(Position);
    using V = Vector<Element, sizeof...(Position)>;
    return NTT_BIT_CAST(YmmBits, NTT_SHUFFLE_VECTORS(NTT_BIT_CAST(V, a.v), NTT_BIT_CAST(V, b.v),
                                                     (Picks.from[Position * group] / group)...));
  }
};
#endif

NTT_DETAIL_END

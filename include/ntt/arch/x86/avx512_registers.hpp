// What all AVX-512 vectors share: the register type, and the way into a kernel. As with AVX2, no -m flag is
// needed.
#pragma once

#include <utility>

#include "ntt/arch/shuffle.hpp"
#include "ntt/arch/straight_line.hpp"
#include "ntt/arch/x86/avx2_instructions.hpp"
#include "ntt/arch/x86/avx512_instructions.hpp"
#include "ntt/arch/x86/avx512_model.hpp"

#ifdef NTT_HAS_AVX512
NTT_DETAIL_BEGIN

/// It travels in memory, as a Ymm does.
struct Zmm {
  alignas(64) ZmmBits v;

  Zmm() = default;
  NTT_AVX512 Zmm(ZmmBits x) : v(x) {}    // NOLINT(google-explicit-constructor)
  Zmm(const Zmm& other) : v(other.v) {}  // NOLINT(modernize-use-equals-default)
  Zmm& operator=(const Zmm&) = default;
  ~Zmm() = default;
};

#ifdef NTT_FLATTEN_EARLY
template <class Steps, class Tile>
struct StraightLine<Zmm, Steps, Tile> {
  NTT_STRAIGHT_LINE(NTT_AVX512, ZmmBits, .v)
};
#endif

template <class T>
struct Avx512Registers {
  using Word = T;
  using Reg = Zmm;
  static constexpr VecModel model = avx512_model(word_type<T>);
  static constexpr std::size_t width = 64 / sizeof(T);

  template <class Kernel, class... Arguments>
  NTT_AVX512 NTT_ENTRY static void run(Arguments... arguments) {
#ifdef __clang__
    // Aligns the frame. clang would else spill to slots that straddle cache lines.
    alignas(64) char anchor = 0;
    asm volatile("" : : "m"(anchor));
#endif
    const Kernel kernel{};
    kernel(arguments...);
    NTT_X86(vzeroupper, );
  }

  template <class Stored>
  NTT_AVX512 static Zmm load(const Stored* p) {
    Vector<Stored, width> stored;
    copy_memory(&stored, p, sizeof stored);
    if constexpr (sizeof(Stored) == sizeof(T)) {
      return reg(stored);
    } else {
      return reg(NTT_CONVERT_VECTOR(stored, Vector<T, width>));
    }
  }
  template <class Stored>
  NTT_AVX512 static void store(Stored* p, const Zmm& x) {
    if constexpr (sizeof(Stored) == sizeof(T)) {
      const ZmmBits bits = x.v;
      copy_memory(p, &bits, sizeof bits);
    } else {
      const auto stored = NTT_CONVERT_VECTOR(as<T>(x), Vector<Stored, width>);
      copy_memory(p, &stored, sizeof stored);
    }
  }
  /// Subtracting zero is no operation even on doubles.
  NTT_AVX512 static Zmm splat(T x) { return reg(x - Vector<T, width>{}); }

  /// `Bytes` of memory, over and over.
  template <std::size_t Bytes>
  NTT_AVX512 static Zmm repeated(const void* p) {
    if constexpr (Bytes == 64) {
      return load(static_cast<const T*>(p));
    } else if constexpr (Bytes <= 8) {
      Signed<8 * Bytes> x = 0;
      copy_memory(&x, p, Bytes);
      return reg(Vector<decltype(x), 64 / Bytes>{} + x);
    } else {
      return zmm::load_repeated<Bytes>(p);
    }
  }
  NTT_AVX512 static Zmm broadcast(const T* p) { return repeated<larger<std::size_t>(sizeof(T), 4)>(p); }
  template <int Lanes>
  NTT_AVX512 static Zmm repeating_factor(const T* p) {
    return repeated<larger(Lanes, 1) * sizeof(T)>(p);
  }

  /// Stops the compiler from taking a value apart, or folding it into its users.
  NTT_AVX512 static Zmm pin(const Zmm& x) {
    ZmmBits v = x.v;
    asm("" : NTT_IN_ZMM(v));
    return v;
  }
#ifndef __clang__
  /// Computes a value here and now. g++ would put a sum off until its use, and spill both of its terms.
  NTT_AVX512 static void in_order(Zmm& x) { asm volatile("" : NTT_IN_ZMM(x.v)); }
#endif

  template <Indices From>
  NTT_AVX512 static Zmm shuffle(const Zmm& a, const Zmm& b) {
    constexpr int grain = shuffle_grain(From, width, 8 / sizeof(T));
    using Element = std::conditional_t<grain * sizeof(T) == 4, float, Signed<8 * grain * sizeof(T)>>;
    return pin(select<Element, From>(a, b, std::make_index_sequence<width / grain>{}));
  }

 protected:
  template <class V>
  NTT_AVX512 static Zmm reg(const V& v) {
    return NTT_BIT_CAST(ZmmBits, v);
  }
  template <class Element>
  NTT_AVX512 static auto as(const Zmm& x) {
    return NTT_BIT_CAST(Vector<Element, 64 / sizeof(Element)>, x.v);
  }
  template <class Element, Indices From, std::size_t... Position>
  NTT_AVX512 static Zmm select(const Zmm& a, const Zmm& b, std::index_sequence<Position...>) {
    constexpr int grain = width / sizeof...(Position);
    return reg(NTT_SHUFFLE_VECTORS(as<Element>(a), as<Element>(b), (From.from[Position * grain] / grain)...));
  }
};

NTT_DETAIL_END
#endif

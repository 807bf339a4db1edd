// Fields of D bits, between bytes and the 16 or 32-bit words of an AVX2 register. Every table follows from D,
// and no byte outside the register's fields is touched.
#pragma once

#include <bit>

#include "ntt/arch/kept_words.hpp"
#include "ntt/arch/x86/avx2_registers.hpp"

#ifdef NTT_HAS_X86_VECTORS
NTT_DETAIL_BEGIN

template <class T>
struct alignas(32) YmmTable {
  T items[32 / sizeof(T)];

  template <class F>
  static constexpr YmmTable of(F item) {
    YmmTable table{};
    for (int i = 0; i < int{32 / sizeof(T)}; ++i) table.items[i] = static_cast<T>(item(i));
    return table;
  }
  [[nodiscard]] NTT_AVX2 YmmBits get() const { return *reinterpret_cast<const StoredYmm*>(items); }
};

template <int Half>
NTT_AVX2 XmmBits half_of(YmmBits x) {
  return NTT_SHUFFLE_VECTORS(x, x, 2 * Half, 2 * Half + 1);
}

/// A byte shuffle stays within each half of a register. So each half has a *window* on the bytes: the first
/// few, or the last few.
template <class T, int D>
class Avx2Fields {
  static constexpr int size = sizeof(T);
  static constexpr int bits = 8 * size;
  static constexpr int width = 32 / size;
  static constexpr int bytes = width * D / 8;
  static constexpr bool has_one_window = std::has_single_bit(unsigned{bytes}) && bytes <= 16;
  static constexpr int window = has_one_window ? bytes : int{std::bit_ceil(unsigned{bytes + 1} / 2)};
  static constexpr int no_byte = 0x80;

 public:
  NTT_AVX2 static Ymm read(const std::uint8_t* from) {
    YmmBits x = repeated(from);
    if constexpr (!has_one_window) x = NTT_YMM(pblendd, int, x, repeated(from + window_start(1)), 0xf0);
    if constexpr (fits_words()) {
      const Words own = picked<0>(x);
      return NTT_BIT_CAST(YmmBits, raised<bits - D>(own) >> (bits - D));
    } else {
      const Words fields = raised<8>(picked<0>(x) & 0xff) >> 8 | raised<8>(picked<1>(x));
      return NTT_BIT_CAST(YmmBits, fields & static_cast<T>((std::uint64_t{1} << D) - 1));
    }
  }

  NTT_AVX2 static void write(std::uint8_t* to, const Ymm& fields) {
    if constexpr (D == 1) return write_bits(to, fields.v);
    const YmmBits own = merged(fields.v);
    const YmmBits other = NTT_X86(permdi256, own, 0x4e);
    const YmmBits windows = gathered<false, 0>(own) | gathered<false, 1>(own) | gathered<true, 0>(other) |
                            gathered<true, 1>(other);
    const XmmBits first = half_of<0>(windows);
    copy_memory(to, &first, window);
    if constexpr (!has_one_window) {
      const XmmBits last = half_of<1>(windows);
      copy_memory(to + window_start(1), &last, window);
    }
  }

 private:
  using Words = Vector<T, 32 / sizeof(T)>;

  static constexpr int window_start(int half) { return half == 0 ? 0 : bytes - window; }
  /// Where a field starts, within its window.
  static constexpr int first_bit(int field) { return field * D - 8 * window_start(field / (width / 2)); }

  static constexpr bool fits_words() {
    for (int field = 0; field < width; ++field) {
      if (first_bit(field) % 8 + D > bits) return false;
    }
    return true;
  }

  NTT_AVX2 static YmmBits repeated(const std::uint8_t* from) {
    if constexpr (window == 16) {
      YmmBits both;
      asm("vbroadcasti128 {%1, %0|%0, %1}" : "=x"(both) : "m"(*reinterpret_cast<const StoredXmm*>(from)));
      return both;
    } else {
      std::conditional_t<window == 1, std::uint8_t, Unsigned<8 * window>> piece = 0;
      copy_memory(&piece, from, window);
      return NTT_BIT_CAST(YmmBits, Vector<decltype(piece), 32 / sizeof piece>{} + piece);
    }
  }

  /// For each field, the word that starts so many bytes after the field's first.
  template <int Later>
  NTT_AVX2 static Words picked(YmmBits x) {
    static constexpr auto picks = YmmTable<std::uint8_t>::of(
        [](int byte) { return (first_bit(byte / size) / 8 + byte % size + Later) % 16; });
    return NTT_BIT_CAST(Words, NTT_YMM(pshufb, char, x, picks.get()));
  }

  /// Shifts each word, so that its field starts at this bit. AVX2 shifts 16-bit words only all alike.
  template <int Bit>
  NTT_AVX2 static Words raised(Words x) {
    static constexpr auto shifts = YmmTable<T>::of([](int field) {
      const int shift = Bit - first_bit(field) % 8;
      return size == 2 ? 1 << shift : shift;
    });
    const auto by = NTT_BIT_CAST(Words, Avx2Registers<T>::pin(shifts.get()).v);
    return size == 2 ? x * by : x << by;
  }

  NTT_AVX2 static void write_bits(std::uint8_t* to, YmmBits x) {
    const auto tops = NTT_BIT_CAST(YmmBits, NTT_BIT_CAST(Words, x) << (bits - 1));
    const int mask = size == 4
                         ? NTT_X86(movmskps256, NTT_YMM_AS(float, tops))
                         : NTT_X86(pmovmskb128, NTT_X86(packsswb128, NTT_XMM_AS(short, half_of<0>(tops)),
                                                        NTT_XMM_AS(short, half_of<1>(tops))));
    copy_memory(to, &mask, size == 4 ? 1 : 2);
  }

  /// The bits of the fields in a quarter of the register.
  static constexpr int quarter = width / 4 * D;

  /// Joins the fields of each quarter, and shifts them to their place within their first byte.
  NTT_AVX2 static YmmBits merged(YmmBits x) {
    using Eighths = Vector<std::uint32_t, 8>;
    using Quarters = Vector<std::uint64_t, 4>;
    auto eighths = NTT_BIT_CAST(Eighths, x);
    if constexpr (size == 2 && D <= 14) {
      eighths = NTT_BIT_CAST(Eighths, NTT_YMM(pmaddwd, short, x, Eighths{} + (1U << (16 + D) | 1)));
    } else if constexpr (size == 2) {
      eighths = (eighths & 0xffff) | eighths >> 16 << D;
    }
    constexpr unsigned gap = 32 - quarter / 2;
    eighths <<= Eighths{gap, 0, gap, 0, gap, 0, gap, 0};
    constexpr Quarters places = {0, quarter % 8, 2 * quarter % 8, 3 * quarter % 8};
    return NTT_BIT_CAST(YmmBits, NTT_BIT_CAST(Quarters, eighths) >> gap << places);
  }

  /// For a byte of the windows, where in its own half or in the other a quarter has bits for it. Two may.
  static constexpr int source_of(int byte, bool from_other, int rank) {
    const int half = byte / 16;
    if (byte % 16 >= window || (has_one_window && half == 1)) return no_byte;
    const int wanted = window_start(half) + byte % 16;
    for (int part = 0; part < 2; ++part) {
      const int start = (2 * (from_other ? 1 - half : half) + part) * quarter;
      if (start / 8 <= wanted && wanted <= (start + quarter - 1) / 8 && rank-- == 0)
        return 8 * part + wanted - start / 8;
    }
    return no_byte;
  }

  static constexpr bool has_sources(bool from_other, int rank) {
    for (int byte = 0; byte < 32; ++byte) {
      if (source_of(byte, from_other, rank) != no_byte) return true;
    }
    return false;
  }

  template <bool FromOther, int Rank>
  NTT_AVX2 static YmmBits gathered([[maybe_unused]] YmmBits x) {
    if constexpr (has_sources(FromOther, Rank)) {
      static constexpr auto sources =
          YmmTable<std::uint8_t>::of([](int byte) { return source_of(byte, FromOther, Rank); });
      return NTT_YMM(pshufb, char, x, sources.get());
    } else {
      return YmmBits{};
    }
  }
};

/// Moves the words that a sampler keeps to the front. Their places are public.
template <class T>
class Avx2Keeper {
 public:
  /// Returns the end of those that are at most `last`. It may write a whole register.
  NTT_AVX2 static T* store(T* to, const Ymm& x, const Ymm& last) {
    using Words = Vector<T, 32 / sizeof(T)>;
    const auto kept = NTT_BIT_CAST(YmmBits, NTT_BIT_CAST(Words, x.v) <= NTT_BIT_CAST(Words, last.v));
    if constexpr (sizeof(T) == 4) {
      const auto mask = static_cast<unsigned>(NTT_X86(movmskps256, NTT_YMM_AS(float, kept)));
      YmmBits order;
      asm("vpmovzxbd {%1, %0|%0, %1}" : "=x"(order) : "m"(kept_orders<8, 1>.row[mask]));
      *reinterpret_cast<StoredYmm*>(to) = NTT_YMM(permvarsi, int, x.v, order);
      return to + std::popcount(mask);
    } else {
      const auto masks =
          static_cast<unsigned>(NTT_X86(pmovmskb256, NTT_YMM_AS(char, NTT_YMM(packsswb, short, kept, kept))));
      to = store_half(to, half_of<0>(x.v), masks & 0xff);
      return store_half(to, half_of<1>(x.v), masks >> 24);
    }
  }

 private:
  NTT_AVX2 static T* store_half(T* to, XmmBits x, unsigned mask) {
    const XmmBits order = *reinterpret_cast<const StoredXmm*>(kept_orders<8, 2>.row[mask]);
    *reinterpret_cast<StoredXmm*>(to) =
        NTT_BIT_CAST(XmmBits, NTT_X86(pshufb128, NTT_XMM_AS(char, x), NTT_XMM_AS(char, order)));
    return to + std::popcount(mask);
  }
};

NTT_DETAIL_END
#endif

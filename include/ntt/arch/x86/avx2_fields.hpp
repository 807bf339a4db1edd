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
  [[nodiscard]] NTT_AVX2 __m256i get() const {
    return _mm256_load_si256(reinterpret_cast<const __m256i*>(items));
  }
};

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
    __m256i x = repeated(from);
    if constexpr (!has_one_window) x = _mm256_blend_epi32(x, repeated(from + window_start(1)), 0xf0);
    if constexpr (fits_words()) {
      const Words own = picked<0>(x);
      return NTT_BIT_CAST(__m256i, raised<bits - D>(own) >> (bits - D));
    } else {
      const Words fields = raised<8>(picked<0>(x) & 0xff) >> 8 | raised<8>(picked<1>(x));
      return NTT_BIT_CAST(__m256i, fields & static_cast<T>((std::uint64_t{1} << D) - 1));
    }
  }

  NTT_AVX2 static void write(std::uint8_t* to, const Ymm& fields) {
    if constexpr (D == 1) return write_bits(to, fields.v);
    const __m256i own = merged(fields.v);
    const __m256i other = _mm256_permute4x64_epi64(own, 0x4e);
    const __m256i windows = gathered<false, 0>(own) | gathered<false, 1>(own) | gathered<true, 0>(other) |
                            gathered<true, 1>(other);
    const __m128i first = _mm256_castsi256_si128(windows);
    copy_memory(to, &first, window);
    if constexpr (!has_one_window) {
      const __m128i last = _mm256_extracti128_si256(windows, 1);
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

  NTT_AVX2 static __m256i repeated(const std::uint8_t* from) {
    if constexpr (window == 16) {
      return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i_u*>(from)));
    } else {
      std::conditional_t<window == 1, std::uint8_t, Unsigned<8 * window>> piece = 0;
      copy_memory(&piece, from, window);
      return NTT_BIT_CAST(__m256i, Vector<decltype(piece), 32 / sizeof piece>{} + piece);
    }
  }

  /// For each field, the word that starts so many bytes after the field's first.
  template <int Later>
  NTT_AVX2 static Words picked(__m256i x) {
    static constexpr auto picks = YmmTable<std::uint8_t>::of(
        [](int byte) { return (first_bit(byte / size) / 8 + byte % size + Later) % 16; });
    return NTT_BIT_CAST(Words, _mm256_shuffle_epi8(x, picks.get()));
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

  NTT_AVX2 static void write_bits(std::uint8_t* to, __m256i x) {
    const auto tops = NTT_BIT_CAST(__m256i, NTT_BIT_CAST(Words, x) << (bits - 1));
    const int mask = size == 4 ? _mm256_movemask_ps(_mm256_castsi256_ps(tops))
                               : _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(tops),
                                                                   _mm256_extracti128_si256(tops, 1)));
    copy_memory(to, &mask, size == 4 ? 1 : 2);
  }

  /// The bits of the fields in a quarter of the register.
  static constexpr int quarter = width / 4 * D;

  /// Joins the fields of each quarter, and shifts them to their place within their first byte.
  NTT_AVX2 static __m256i merged(__m256i x) {
    if constexpr (size == 2 && D <= 14) {
      x = _mm256_madd_epi16(x, _mm256_set1_epi32(1 << (16 + D) | 1));
    } else if constexpr (size == 2) {
      x = (x & _mm256_set1_epi32(0xffff)) | _mm256_slli_epi32(_mm256_srli_epi32(x, 16), D);
    }
    constexpr int gap = 32 - quarter / 2;
    x = _mm256_srli_epi64(_mm256_sllv_epi32(x, _mm256_set1_epi64x(gap)), gap);
    if constexpr (quarter % 8 == 0) return x;
    return _mm256_sllv_epi64(x, _mm256_setr_epi64x(0, quarter % 8, 2 * quarter % 8, 3 * quarter % 8));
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
  NTT_AVX2 static __m256i gathered([[maybe_unused]] __m256i x) {
    if constexpr (has_sources(FromOther, Rank)) {
      static constexpr auto sources =
          YmmTable<std::uint8_t>::of([](int byte) { return source_of(byte, FromOther, Rank); });
      return _mm256_shuffle_epi8(x, sources.get());
    } else {
      return _mm256_setzero_si256();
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
    const auto kept = NTT_BIT_CAST(__m256i, NTT_BIT_CAST(Words, x.v) <= NTT_BIT_CAST(Words, last.v));
    if constexpr (sizeof(T) == 4) {
      const auto mask = static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(kept)));
      const __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64(row(mask)));
      _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(to), _mm256_permutevar8x32_epi32(x.v, order));
      return to + std::popcount(mask);
    } else {
      const auto masks = static_cast<unsigned>(_mm256_movemask_epi8(_mm256_packs_epi16(kept, kept)));
      to = store_half(to, _mm256_castsi256_si128(x.v), masks & 0xff);
      return store_half(to, _mm256_extracti128_si256(x.v, 1), masks >> 24);
    }
  }

 private:
  /// For each mask of eight words, a shuffle: of bytes for 16-bit words, and of words for 32-bit ones.
  static const __m128i_u* row(unsigned mask) {
    constexpr unsigned pieces = sizeof(T) == 2 ? 2 : 1;
    return reinterpret_cast<const __m128i_u*>(kept_orders<8, pieces>.row[mask]);
  }

  NTT_AVX2 static T* store_half(T* to, __m128i x, unsigned mask) {
    _mm_storeu_si128(reinterpret_cast<__m128i_u*>(to), _mm_shuffle_epi8(x, _mm_loadu_si128(row(mask))));
    return to + std::popcount(mask);
  }
};

NTT_DETAIL_END
#endif

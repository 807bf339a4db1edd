// Copying integers between sizes that are known only at run time.
#pragma once

#include "ntt/dynamic/interface.hpp"
#include "ntt/math/range.hpp"
#include "ntt/support/memory.hpp"

NTT_DETAIL_BEGIN

inline const std::byte* at(const void* items, std::size_t index, std::size_t bytes) {
  return static_cast<const std::byte*>(items) + index * bytes;
}
inline std::byte* at(void* items, std::size_t index, std::size_t bytes) {
  return static_cast<std::byte*>(items) + index * bytes;
}

inline Input window(Input input, std::size_t first, std::size_t count) {
  input.data = at(input.data, first, input.bytes);
  input.size = count;
  return input;
}
inline Output window(Output output, std::size_t first, std::size_t count) {
  output.data = at(output.data, first, output.bytes);
  output.size = count;
  return output;
}

inline bool overlap_partly(const Output& out, const Input& in) {
  return overlap_partly(out.data, out.size * out.bytes, in.data, in.size * in.bytes);
}

/// to[i] = f(from[i]), in fixed runs, which compilers turn into vector code. The memory may hold any type of
/// the same size.
template <class To, class From, class F>
void convert(void* to, const void* from, std::size_t count, F f) {
  const auto run = [&]<std::size_t Length>(std::size_t first) {
    To made[Length];
    NTT_UNROLL_WHOLLY
    for (std::size_t i = 0; i < Length; ++i) {
      From given;
      copy_memory(&given, at(from, first + i, sizeof given), sizeof given);
      made[i] = static_cast<To>(f(given));  // NOLINT(bugprone-signed-char-misuse)
    }
    copy_memory(at(to, first, sizeof(To)), made, sizeof made);
  };
  constexpr std::size_t length =
      larger(sizeof(To), sizeof(From)) > 8 ? 1 : 16 / smaller(sizeof(To), sizeof(From));
  std::size_t i = 0;
  for (; length > 1 && i + length <= count; i += length) run.template operator()<length>(i);
  NTT_NO_UNROLL
  for (; i < count; ++i) run.template operator()<1>(i);
}

/// Calls f<T>() for the unsigned type of this size.
template <class F>
void with_size(std::size_t bytes, const F& f) {
  if (bytes == 1) return f.template operator()<std::uint8_t>();
  if (bytes == 2) return f.template operator()<std::uint16_t>();
  if (bytes == 4) return f.template operator()<std::uint32_t>();
#ifdef NTT_HAS_INT128
  if (bytes == 16) return f.template operator()<NativeUnsigned128>();
#endif
  f.template operator()<std::uint64_t>();
}

/// Calls f<T>() for words of 4 or 8 bytes.
template <class F>
void with_word_size(std::size_t bytes, const F& f) {
  if (bytes == 4) return f.template operator()<std::uint32_t>();
  f.template operator()<std::uint64_t>();
}

/// To or from words. Where they widen, numbers from `first_negative` on count as negative; 0 says that none
/// do.
template <class To, class From>
void resize(void* to, const void* from, std::size_t count, [[maybe_unused]] From first_negative) {
  if constexpr (sizeof(To) == sizeof(From)) {
    if (to != from && count != 0) copy_memory(to, from, count * sizeof(To));
  } else if constexpr (sizeof(To) < sizeof(From)) {
    convert<To, From>(to, from, count, [](From x) { return x; });
  } else {
    const auto lift = static_cast<From>(0 - first_negative);
    convert<To, From>(to, from, count, [lift](From x) { return To{static_cast<From>(x + lift)} - To{lift}; });
  }
}

template <class T>
inline constexpr T top_bit = static_cast<T>(T{1} << (8 * sizeof(T) - 1));

/// Keeps the sign, or else the low bits.
NTT_NOINLINE inline void copy_to_words(void* words, std::size_t bytes, const Input& input) {
  // A short product would feel the dispatch below.
  if (input.bytes == bytes)
    return resize<std::uint8_t, std::uint8_t>(words, input.data, input.size * bytes, 0);
  with_word_size(bytes, [&]<class Word>() {
    with_size(input.bytes, [&]<class T>() {
      resize<Word, T>(words, input.data, input.size, input.is_signed ? top_bit<T> : T{0});
    });
  });
}

/// 32 bits of each number, from bit 32 * limb on. A signed number counts as itself plus half its type's size.
NTT_NOINLINE inline void copy_limb(void* words, std::size_t bytes, const Input& input, std::size_t limb) {
  const std::uint32_t flip = input.is_signed && 4 * (limb + 1) == input.bytes ? top_bit<std::uint32_t> : 0;
  with_word_size(bytes, [&]<class Word>() {
    with_size(input.bytes, [&]<class T>() {
      if constexpr (sizeof(T) == 8 && sizeof(Word) == 4) {
        // Compilers make vector code of a shift that they know.
        if (limb == 0) return resize<Word, T>(words, input.data, input.size, 0);
        convert<Word, T>(words, input.data, input.size,
                         [=](T x) { return static_cast<Word>(x >> 32) ^ flip; });
      } else if constexpr (sizeof(T) > 8) {
        convert<Word, T>(words, input.data, input.size, [=](T x) {
          const auto half = static_cast<std::uint64_t>(limb < 2 ? x : x >> 64);
          return static_cast<std::uint32_t>(half >> (32 * (limb & 1))) ^ flip;
        });
      }
    });
  });
}

/// Centred words are signed, but modulo 2^32, half of that is positive.
NTT_NOINLINE inline void copy_from_words(const Output& output, const void* words, std::size_t bytes) {
  with_word_size(bytes, [&]<class Word>() {
    const Word first_negative = output.centered ? top_bit<Word> + (sizeof(Word) == 4 ? 1 : 0) : 0;
    with_size(output.bytes,
              [&]<class T>() { resize<T, Word>(output.data, words, output.size, first_negative); });
  });
}

NTT_DETAIL_END

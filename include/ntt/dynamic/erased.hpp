// A caller's integers with their type erased, so that everything behind them is compiled once.
#pragma once

#include <limits>
#include <memory>

#include "ntt/dynamic/modulus.hpp"
#include "ntt/dynamic/modulus_class.hpp"
#include "ntt/engine/integers.hpp"

NTT_DETAIL_BEGIN

struct Release {
  void operator()(void* memory) const noexcept { release(memory); }
};
template <class T>
using Memory = std::unique_ptr<T[], Release>;

template <class T>
Memory<T> make_memory(std::size_t count) {
  return Memory<T>(allocate<T>(count));
}

/// In fixed runs, which compilers turn into vector code.
template <class To, class From>
void convert(To* NTT_RESTRICT to, const From* NTT_RESTRICT from, std::size_t count) {
  if constexpr (sizeof(To) == sizeof(From) && !std::is_same_v<To, bool>) {
    copy_memory(to, from, count * sizeof(To));
  } else {
    constexpr std::size_t run = 16;
    std::size_t i = 0;
    // NOLINTBEGIN(bugprone-signed-char-misuse): numbers, not characters
    for (; i + run <= count; i += run) {
      for (std::size_t j = 0; j < run; ++j) to[i + j] = static_cast<To>(from[i + j]);
    }
    for (; i < count; ++i) to[i] = static_cast<To>(from[i]);
    // NOLINTEND(bugprone-signed-char-misuse)
  }
}

/// Residues, in words of 32 or 64 bits.
struct Words {
  void* data;
  std::size_t bytes;  ///< of each

  [[nodiscard]] Words from(std::size_t first) const {
    return {static_cast<std::byte*>(data) + first * bytes, bytes};
  }
};

/// Integers to read.
struct Input {
  const void* data;
  std::size_t size;
  std::size_t bytes;  ///< of each
  bool is_signed;
  /// Copies numbers into words at least as wide, or reduces 128-bit ones into 64 bits.
  void (*copy)(Words to, const void* from, std::size_t count, const RuntimeModulus& modulus);

  [[nodiscard]] Input window(std::size_t first, std::size_t count) const {
    return {static_cast<const std::byte*>(data) + first * bytes, count, bytes, is_signed, copy};
  }
};

template <class T>
void copy_in(Words to, const void* from, std::size_t count, [[maybe_unused]] const RuntimeModulus& modulus) {
  const T* numbers = static_cast<const T*>(from);
  if constexpr (sizeof(T) > 8) {
    using M = typename ClassArithmetic<std::conditional_t<Integer<T>, ScalarArch, T>, ClassId::scalar>::M;
    const Divisor<std::uint64_t>* divisor = modulus.divisor<std::uint64_t>();
    const M m(divisor->constants);
    for (std::size_t i = 0; i < count; ++i) {
      auto high = static_cast<std::uint64_t>(numbers[i] >> 64);
      ReduceInputKernel<M, 1>{}(divisor, std::numeric_limits<T>::is_signed, 1, &high, &high);
      static_cast<std::uint64_t*>(to.data)[i] =
          pair_residue(m, *divisor, high, static_cast<std::uint64_t>(numbers[i])).reg;
    }
  } else if (to.bytes == 8) {
    convert(static_cast<std::uint64_t*>(to.data), numbers, count);
  } else if constexpr (sizeof(T) <= 4) {
    convert(static_cast<std::uint32_t*>(to.data), numbers, count);
  }
}

template <class T>
Input input_of(const T* data, std::size_t size) {
  return {data, size, sizeof(T), sizeof(T) <= 8 && std::numeric_limits<T>::is_signed, &copy_in<T>};
}
template <IntegerBuffer Numbers>
Input input_of(Numbers& numbers) {
  return input_of(std::ranges::data(numbers), static_cast<std::size_t>(std::ranges::size(numbers)));
}

/// Integers to write.
struct Output {
  void* data;
  std::size_t size;
  std::size_t bytes;  ///< of each
  void (*copy)(void* to, Words from, std::size_t count);

  /// Drops whatever would lie past the end.
  void write(std::size_t first, Words from, std::size_t count) const {
    if (first < size) copy(Words{data, bytes}.from(first).data, from, smaller(count, size - first));
  }
};

template <class T>
void copy_out(void* to, Words from, std::size_t count) {
  if (from.bytes == 8) {
    convert(static_cast<T*>(to), static_cast<const std::uint64_t*>(from.data), count);
  } else {
    convert(static_cast<T*>(to), static_cast<const std::uint32_t*>(from.data), count);
  }
}

template <class T>
Output output_of(T* data, std::size_t size) {
  return {data, size, sizeof(T), &copy_out<T>};
}

template <class T>
void check_holds_residues(std::uint64_t q) {
  if constexpr (sizeof(T) < 8) {
    constexpr auto largest = static_cast<std::uint64_t>(std::numeric_limits<T>::max());
    if (largest < q - 1) fail("the output type holds at most ", largest, ", too narrow for the modulus ", q);
  }
}

NTT_DETAIL_END

// A caller's integers with their type erased, so that everything behind them is compiled once.
#pragma once

#include <limits>
#include <memory>

#include "ntt/kernel/intake.hpp"
#include "ntt/runtime/family.hpp"
#include "ntt/setup/numbers.hpp"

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

/// 1/q is rounded to the nearest in integers, so the caller's rounding mode and traps play no part.
inline Constants<double> real_constants(std::uint64_t q) {
  const int shift = bit_length(q) + 52;
  const auto mantissa = static_cast<std::int64_t>(scaled_ratio(1, shift, q, true));
  const auto unit = std::bit_cast<double>(static_cast<std::uint64_t>(1023 - shift) << 52);
  return {static_cast<double>(static_cast<std::int64_t>(q)), 0, static_cast<double>(mantissa) * unit, 0};
}

/// One modulus, as each word sees it. A word that is too narrow for it must not be asked for.
class RuntimeModulus {
 public:
  RuntimeModulus() = default;
  explicit RuntimeModulus(std::uint64_t q)
      : narrow_(q < 1U << 30 ? make_divisor<std::uint32_t>(q) : Divisor<std::uint32_t>{}),
        wide_(make_divisor<std::uint64_t>(q)),
        real_(q < std::uint64_t{1} << 50 ? real_constants(q) : Constants<double>{}) {}

  [[nodiscard]] std::uint64_t value() const { return wide_.constants.q; }

  template <class Word>
  [[nodiscard]] const Divisor<Word>* divisor() const {
    if constexpr (sizeof(Word) == 4) {
      return &narrow_;
    } else {
      return &wide_;
    }
  }
  template <class Word>
  [[nodiscard]] const Constants<Word>* constants() const {
    if constexpr (std::is_floating_point_v<Word>) {
      return &real_;
    } else {
      return &divisor<Word>()->constants;
    }
  }

 private:
  Divisor<std::uint32_t> narrow_ = {};
  Divisor<std::uint64_t> wide_ = {};
  Constants<double> real_ = {};
};

inline void check_modulus(std::uint64_t q) {
  if (q < 2 || q >= modulus_limit) fail("the modulus must be at least 2 and below 2^62, but is ", q);
}

/// In fixed runs, which compilers turn into vector code.
template <class To, class From>
void convert(To* __restrict to, const From* __restrict from, std::size_t count) {
  if constexpr (sizeof(To) == sizeof(From) && !std::is_same_v<To, bool>) {
    __builtin_memcpy(to, from, count * sizeof(To));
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
    using M = typename Family<std::conditional_t<Integer<T>, ScalarArch, T>, FamilyId::scalar>::M;
    const Divisor<std::uint64_t>* divisor = modulus.divisor<std::uint64_t>();
    const M m(divisor->constants);
    for (std::size_t i = 0; i < count; ++i) {
      auto high = static_cast<std::uint64_t>(numbers[i] >> 64);
      IntakeKernel<M, 1>{}(divisor, std::numeric_limits<T>::is_signed, 1, &high, &high);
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

// The line between the public calls with run-time parameters and the code behind them, which may be in a
// library. Its types carry no build tag, and no element type, so that code is compiled once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "ntt/config.hpp"

namespace NTT_NAMESPACE::detail {

/// Integers to read.
struct Input {
  const void* data;
  std::size_t size;
  std::size_t bytes;  ///< of each
  bool is_signed;
  bool reduced;
};

/// Integers to write. Their type holds the results.
struct Output {
  void* data;
  std::size_t size;
  std::size_t bytes;
  bool centered;
};

/// What a DynamicSpectrum holds.
struct SpectrumData {
  std::uint64_t q;  ///< with the next three, the ring that it belongs to
  std::size_t n;
  bool is_cyclic;
  std::uint64_t root;
  std::uint64_t bound;  ///< on the size of the integers that were transformed
  int primes;
  const void* values;
};

/// How a ring keeps the values of its spectra, which are in the standard order and in [0, p).
struct SpectrumFormat {
  std::size_t word_bytes;
  std::uint64_t first_prime;

  NTT_ALWAYS_INLINE bool operator==(const SpectrumFormat&) const = default;
};

/// The pairs of operands of a sum of products.
template <class Operand>
struct Pairs {
  std::size_t count;
  const void* ranges;
  Operand (*at)(const void* ranges, std::size_t index, bool right);
};

/// A range of arrays.
struct Rows {
  void* range;
  Input (*at)(void* range, std::size_t index);
};

class ModulusCalls;

/// A modulus with its constants, which only its own calls can read.
struct ModulusState {
  const ModulusCalls* calls;
  alignas(std::uint64_t) std::byte bytes[384];
};

/// Operands have the output's length. An `addend` may be null.
class ModulusCalls {
 public:
  /// Without `a`, from zero.
  virtual void add(const ModulusState& state, const Output& out, const Input* a, const Input& b,
                   bool subtracts) const = 0;
  virtual void multiply(const ModulusState& state, const Output& out, const Input& a, const Input& b,
                        const Input* addend) const = 0;
  virtual void scale(const ModulusState& state, const Output& out, const Input& a, const Input& factor,
                     const Input* addend) const = 0;
  /// There is a row for each factor.
  virtual void combine(const ModulusState& state, const Output& out, const Rows& rows,
                       const Input& factors) const = 0;
  virtual void power(const ModulusState& state, std::uint64_t& result, const Input& base,
                     std::uint64_t exponent) const = 0;
  /// Clears the stack that this thread's last call used.
  virtual void wipe_stack() const noexcept = 0;

 protected:
  ~ModulusCalls() = default;
};

/// A ring whose numbers have been checked.
struct RingRequest {
  std::uint64_t q;
  std::size_t n;
  bool is_cyclic;
  std::uint64_t root;  ///< 0 where it has no transform
  bool wiped;
};

/// Every argument has been checked: buffers have n numbers, and powers lie within one period.
class RingCalls {
 public:
  [[nodiscard]] virtual const char* backend() const = 0;
  virtual void multiply(const Output& out, const Input& a, const Input& b) const = 0;
  virtual void transform(const Output& out, const Input& a, bool inverse) const = 0;
  /// In place: `in` is the matrix too.
  virtual void transform_columns(const Output& matrix, const Input& in, std::size_t width,
                                 bool inverse) const = 0;
  /// `addend` may be null.
  virtual void dot_values(const Output& out, const Pairs<Input>& pairs, const Input* addend) const = 0;
  virtual void scale_powers(const Output& out, const Input& a, const Input& factor) const = 0;
  virtual void shift(const Output& out, const Input& a, std::size_t power) const = 0;
  virtual void automorphism(const Output& out, const Input& a, std::size_t power, std::size_t reciprocal,
                            bool of_values) const = 0;
  /// Null where a coefficient passes the bound, which is below q/2, or null for none.
  virtual std::shared_ptr<const SpectrumData> spectrum(const Input& a, const std::uint64_t* bound) const = 0;
  /// A null spectrum is zero.
  virtual void dot(const Output& out, const Pairs<const SpectrumData*>& pairs) const = 0;
  /// Equal rings can read each other's spectra if this is equal too.
  [[nodiscard]] virtual SpectrumFormat spectrum_format() const = 0;
  /// The same polynomial as a spectrum of an equal ring, in this one's format.
  [[nodiscard]] virtual std::shared_ptr<const SpectrumData> respectrum(const RingCalls& maker,
                                                                       const SpectrumData& data) const = 0;
  /// Clears the stack that this thread's last call used.
  virtual void wipe_stack() const noexcept = 0;

 protected:
  ~RingCalls() = default;
};

}  // namespace NTT_NAMESPACE::detail

// Registers and memory that carry their range in their type. Only checked steps make them, and `assume`.
#pragma once

#include <cstddef>
#include <type_traits>

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// A register, or a wide value, that anyone may read and no one may set.
template <class Raw>
class ReadOnly {
 public:
  [[nodiscard]] const Raw& raw() const { return raw_; }

 protected:
  ReadOnly() = default;
  explicit ReadOnly(const Raw& given) : raw_(given) {}
  ReadOnly(const ReadOnly&) = default;
  ReadOnly& operator=(const ReadOnly&) = default;
  ~ReadOnly() = default;

 private:
  Raw raw_;
};

/// A register of numbers within R. They stand for residues times factor^Scale, the factor being the
/// reducer's.
template <class Reg, Range R, int Scale>
class Value : public ReadOnly<Reg> {
 public:
  static constexpr Range range = R;
  static constexpr int scale = Scale;
  Value() = default;

 private:
  friend class Trusted;
  explicit Value(const Reg& given) : ReadOnly<Reg>(given) {}
};

/// A sum of at most `Terms` products of two values, not yet reduced.
template <class Wide, Range R, int Terms>
class WideValue : public ReadOnly<Wide> {
 public:
  static constexpr Range range = R;
  static constexpr int terms = Terms;

 private:
  friend class Trusted;
  explicit WideValue(const Wide& given) : ReadOnly<Wide>(given) {}
};

/// A register of any words, however small the modulus is. It can only be reduced.
template <class Reg>
struct AnyWord {
  Reg reg;
};

/// Signed numbers within R, in a word that may be unsigned. They can only be stored.
template <class Reg, Range R>
class SignedValue : public ReadOnly<Reg> {
  friend class Trusted;
  explicit SignedValue(const Reg& given) : ReadOnly<Reg>(given) {}
};

/// Memory to read, whose every number lies within R.
template <class T, Range R, int Scale = 0>
class Buffer {
 public:
  using Element = T;
  static constexpr Range range = R;
  static constexpr int scale = Scale;
  Buffer() = default;

  [[nodiscard]] const T* data() const { return data_; }
  Buffer operator+(std::ptrdiff_t count) const { return Buffer(data_ + count); }
  /// The same memory, at an address that the compiler knows nothing of.
  [[nodiscard]] Buffer hidden() const { return Buffer(opaque(data_)); }

 private:
  friend class Trusted;
  explicit Buffer(const T* data) : data_(data) {}
  const T* data_;
};

/// Memory to write. A store of a value outside R, or of another scale, does not compile.
template <class T, Range R, int Scale = 0>
struct Sink {
  static_assert(std::is_floating_point_v<T> ||
                    range_of_type<std::conditional_t<std::is_floating_point_v<T>, int, T>>.contains(R),
                "ntt: overflow: this range does not fit the type that stores it.");
  using Element = T;
  static constexpr Range range = R;
  static constexpr int scale = Scale;
  T* data;

  Sink operator+(std::ptrdiff_t count) const { return {data + count}; }
};

template <Range R, int Scale = 0, class T>
Sink<T, R, Scale> into(T* memory) {
  return {memory};
}

/// The base of the few classes that state ranges of their own. docs/proof.md lists them.
class Trusted {
 protected:
  template <class Bounded, class Raw>
  static Bounded label(const Raw& raw) {
    return Bounded(raw);
  }
};

/// The one way to say what memory holds. Nothing checks it, so docs/proof.md gives the reason for each use.
template <Range R, int Scale = 0, class T>
Buffer<T, R, Scale> assume(const T* memory) {
  struct Assumption : Trusted {
    using Trusted::label;
  };
  return Assumption::template label<Buffer<T, R, Scale>>(memory);
}

/// Numbers of any values that their type holds.
template <class T>
auto any_values(const T* memory) {
  return assume<range_of_type<T>>(memory);
}

/// What a sink holds once a stage has stored into all of it.
template <class T, Range R, int Scale>
Buffer<T, R, Scale> filled(Sink<T, R, Scale> sink) {
  return assume<R, Scale>(sink.data);
}

template <Range Wider, class T, Range R, int Scale>
Buffer<T, Wider, Scale> widen(Buffer<T, R, Scale> buffer) {
  static_assert(Wider.contains(R), "ntt: overflow: a stage was planned for a smaller input.");
  return assume<Wider, Scale>(buffer.data());
}

/// Memory that holds Ts, seen as words where it can be. Kernels then differ only by the size of their
/// elements.
template <class Word, class T>
auto* as_words(T* memory) {
  if constexpr (sizeof(T) != sizeof(Word) || std::is_floating_point_v<Word>) {
    return memory;
  } else if constexpr (std::is_signed_v<Word>) {
    return reinterpret_cast<std::make_signed_t<T>*>(memory);
  } else {
    return reinterpret_cast<std::make_unsigned_t<T>*>(memory);
  }
}

NTT_KERNEL_END
NTT_DETAIL_END

// The element-wise layer: steps on registers of coefficients, and the kernels that take arrays through them.
#pragma once

#include "ntt/kernel/arithmetic.hpp"
#include "ntt/plan/layout.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// Each step takes an arithmetic and its operands' values. The kernel brings its result into the target's
/// range.
namespace eltwise {

struct Copy {
  auto operator()(const auto&, const auto& x) const { return x; }
};
struct Add {
  auto operator()(const auto& math, const auto& x, const auto& y) const { return math.add(x, y); }
};
struct Subtract {
  auto operator()(const auto& math, const auto& x, const auto& y) const { return math.difference(x, y); }
};
struct Negate {
  template <class X>
  auto operator()(const auto& math, const X& x) const {
    return math.difference(math.template zero<X::scale>(), x);
  }
};
/// By a residue, which may be a secret.
template <class Word>
struct Scale {
  Word factor;
  template <class Math>
  auto operator()(const Math& math, const auto& x) const {
    return math.reduce_wide(math.product(x, math.broadcast(assume<Math::residues>(&factor))));
  }
};
struct Center {
  auto operator()(const auto& math, const auto& x) const { return math.centered(x); }
};

}  // namespace eltwise

/// Signed integers, for an unsigned word. They are read with half of the word added, and `undo` takes it off.
template <class T, class Word>
struct Biased {
  const T* data;
  Word undo;  ///< -2^(bits - 1) modulo q
};

/// A register of operands from each kind of source.
template <class Math, class T, Range R, int Scale>
auto read(const Math& math, Buffer<T, R, Scale> source, std::ptrdiff_t i) {
  if constexpr (R.lo < 0 && !Math::model.is_signed()) {
    return math.load_raised(source, i);
  } else {
    return math.load(source, i);
  }
}
template <class Math, class T>
auto read(const Math& math, const Biased<T, typename Math::Word>& source, std::ptrdiff_t i) {
  using V = typename Math::Vec;
  const auto half = V::splat(static_cast<typename Math::Word>(power_of_two(Math::model.bits() - 1)));
  const AnyWord<typename Math::Reg> raised{V::add(V::load(source.data + i), half)};
  return math.add(math.canonical(raised), math.broadcast(assume<Math::residues>(&source.undo)));
}

/// Stores a value with the sink's scale, and within its range.
template <class Math, class To, Range X, int Scale>
void write(const Math& math, To to, std::ptrdiff_t i, const Value<typename Math::Reg, X, Scale>& x) {
  math.store(to, i, math.template within<To::range>(math.template rescale<To::scale>(x)));
}
template <class Math, class To, Range X>
void write(const Math& math, To to, std::ptrdiff_t i, const SignedValue<typename Math::Reg, X>& x) {
  math.store(to, i, x);
}

/// The part of n that fills whole registers of `Many`. `One` takes the rest, and is void where there is none.
template <class Many, class One>
constexpr std::ptrdiff_t in_whole_registers(std::ptrdiff_t n) {
  return std::is_void_v<One> ? n : n & -Many::width;
}

/// target[i] = step(sources[i]...), where `Unroll` registers divide n. The target may be one of the sources.
template <class Many, class One = void, int Unroll = 1>
struct MapKernel {
  template <class Step, class Target, class... Source>
  void operator()(const auto* constants, Step step, std::ptrdiff_t n, Target target,
                  Source... sources) const {
    const Many many(*constants);
    const std::ptrdiff_t whole = in_whole_registers<Many, One>(n);
    NTT_NO_UNROLL
    for (std::ptrdiff_t i = 0; i < whole; i += Unroll * Many::width) {
      repeat<Unroll>([&](int u) {
        write(many, target, i + u * Many::width, step(many, read(many, sources, i + u * Many::width)...));
      });
    }
    if constexpr (!std::is_void_v<One>) {
      const One one(*constants);
      for (std::ptrdiff_t i = whole; i < n; ++i) write(one, target, i, step(one, read(one, sources, i)...));
    }
  }
};

/// The largest of step(sources[i]...), which is never negative. The step may also store, so it is given i.
template <class Many, class One = void, int Unroll = 1>
struct LargestKernel {
  using Word = typename Many::Word;

  template <class Step, class... Source>
  void operator()(const Constants<Word>* constants, Step step, std::ptrdiff_t n, Word* result,
                  Source... sources) const {
    using V = typename Many::Vec;
    const Many many(*constants);
    const std::ptrdiff_t whole = in_whole_registers<Many, One>(n);
    auto largest = V::splat(0);
    NTT_NO_UNROLL
    for (std::ptrdiff_t i = 0; i < whole; i += Unroll * Many::width) {
      repeat<Unroll>([&](int u) {
        const std::ptrdiff_t at = i + u * Many::width;
        largest = V::maximum(largest, step(many, at, read(many, sources, at)...).raw());
      });
    }

    Word lanes[static_cast<unsigned>(Many::width)];
    V::store(lanes, across_lanes<Many::width / 2>(largest));
    *result = lanes[0];
    if constexpr (!std::is_void_v<One>) {
      const One one(*constants);
      for (std::ptrdiff_t i = whole; i < n; ++i)
        *result = One::Vec::maximum(*result, step(one, i, read(one, sources, i)...).raw());
    }
  }

  template <int Distance>
  static typename Many::Reg across_lanes(const typename Many::Reg& x) {
    using V = typename Many::Vec;
    if constexpr (Distance == 0) {
      return x;
    } else {
      return across_lanes<Distance / 2>(
          V::maximum(x, V::template shuffle<swapped_lanes(Many::width, Distance)>(x, x)));
    }
  }
};

/// Registers to a turn of a short loop over n numbers.
constexpr int unroll_for(std::size_t n, int width) {
  return n % (4 * static_cast<std::size_t>(width)) == 0 && width > 1 ? 4 : 1;
}

NTT_KERNEL_END
NTT_DETAIL_END

// Values that carry their range in their type, and the only arithmetic that kernels do on them.
// A step whose result could leave the word does not compile.
#pragma once

#include "ntt/kernel/loops.hpp"
#include "ntt/plan/reduction.hpp"
#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN

/// A register of numbers within R. They stand for residues times factor^Scale, the factor being the
/// reducer's.
template <class Reg, Range R, int Scale>
struct Value {
  static constexpr Range range = R;
  static constexpr int scale = Scale;
  Reg reg;
};

/// A product of two values or a sum of such products, not yet reduced.
template <class Wide, Range R>
struct WideValue {
  static constexpr Range range = R;
  Wide wide;
};

/// Memory whose every coefficient lies within R.
template <class T, Range R, int Scale = 0>
struct Buffer {
  static constexpr Range range = R;
  static constexpr int scale = Scale;
  T* data;

  Buffer operator+(std::ptrdiff_t words) const { return {data + words}; }
};

NTT_KERNEL_BEGIN

/// A table entry. It carries factor^-Cancels, beside what its own product needs.
template <class V, bool PerLane, int Cancels = 0>
struct Multiplier {
  static constexpr bool per_lane = PerLane;
  static constexpr int cancels = Cancels;
  const typename V::Word* entry;

  [[nodiscard]] auto part(int index) const {
    return load_factor<V, PerLane>(entry + index * (PerLane ? V::model.width : V::model.repeat));
  }
};

template <Vec V, class ReducerType, Moduli Served>
class Arithmetic {
 public:
  using Vec = V;
  using Reducer = ReducerType;
  using Word = typename V::Word;
  using Reg = typename V::Reg;
  static constexpr ArithmeticModel model = make_model(Served, V::model, reducer_model<Reducer>);
  static constexpr int width = V::model.width;
  static_assert(model.valid, "ntt: this reducer does not work with this modulus and word.");

  /// The constants of one of the moduli served. Where there is only one, the compiler knows them.
  explicit Arithmetic(const Constants<Word>& given) : Arithmetic(model.exact() ? only : given, 0) {}
  Arithmetic() : Arithmetic(only, 0) { static_assert(model.exact()); }

  Word modulus;
  decltype(constant_factor<V>(Word{})) q, inverse, reciprocal, wide_reciprocal;

  /// Gives a register its range. Every value is made here, so a vector that checks ranges sees them all.
  template <Range R, int Scale = 0>
  [[nodiscard]] Value<Reg, R, Scale> typed(const Reg& reg) const {
    static_assert(model.holds(R), "ntt: overflow: this value can leave the word.");
    if constexpr (requires { V::observe(reg, R, modulus, Served.q); }) V::observe(reg, R, modulus, Served.q);
    return {reg};
  }

  template <class T, Range R, int Scale>
  [[nodiscard]] auto load(Buffer<T, R, Scale> from, std::ptrdiff_t offset) const {
    return typed<R, Scale>(V::load(from.data + offset));
  }
  template <class T, Range R, int Scale, Range X>
  void store(Buffer<T, R, Scale> to, std::ptrdiff_t offset, const Value<Reg, X, Scale>& x) const {
    static_assert(R.contains(X), "ntt: overflow: this value can leave its buffer's range.");
    V::store(to.data + offset, x.reg);
  }

  template <Range X, Range Y, int Scale>
  [[nodiscard]] auto add(const Value<Reg, X, Scale>& x, const Value<Reg, Y, Scale>& y) const {
    return typed<X + Y, Scale>(V::add(x.reg, y.reg));
  }

  /// x - y + Offset q.
  template <std::uint64_t Offset, Range X, Range Y, int Scale>
  [[nodiscard]] auto subtract(const Value<Reg, X, Scale>& x, const Value<Reg, Y, Scale>& y) const {
    constexpr Range result = difference_range(model, X, Y, Offset);
    if constexpr (Offset == 0) {
      return typed<result, Scale>(V::subtract(x.reg, y.reg));
    } else {
      return typed<result, Scale>(V::subtract(V::add(x.reg, multiple<Offset>()), y.reg));
    }
  }
  template <class X, class Y>
  [[nodiscard]] auto difference(const X& x, const Y& y) const {
    return subtract<difference_offset(model, X::range, Y::range)>(x, y);
  }

  template <Range X, int Scale, class Twiddle>
  [[nodiscard]] auto multiply(const Value<Reg, X, Scale>& x, const Twiddle& w) const {
    return typed<model.product(X), Scale - Twiddle::cancels>(
        pinned(Reducer::template multiply<X>(*this, x.reg, w)));
  }

  template <Reduction Step, Range X, int Scale>
  [[nodiscard]] auto apply(const Value<Reg, X, Scale>& x) const {
    constexpr Range result = range_after(model, Step, X);
    if constexpr (Step.code == OpCode::reduce) {
      return typed<result, Scale>(Reducer::template reduce<X>(*this, x.reg));
    } else if constexpr (Step.code == OpCode::cond_sub) {
      return typed<result, Scale>(V::cond_sub(x.reg, multiple<Step.multiple>()));
    } else {
      return typed<result, Scale>(V::cond_add(x.reg, multiple<Step.multiple>()));
    }
  }

  /// x in [0, q), by the steps that the planner finds cheapest.
  template <class X>
  [[nodiscard]] auto canonical(const X& x) const {
    if constexpr (model.canonical().contains(X::range)) {
      return typed<model.canonical(), X::scale>(x.reg);
    } else {
      return canonical(apply<toward_canonical(model, X::range)>(x));
    }
  }
  template <int Steps, class X>
  [[nodiscard]] auto reduce(const X& x) const {
    if constexpr (Steps == 0 || toward_smaller(model, X::range).code == OpCode::none) {
      return x;
    } else {
      return reduce<Steps - 1>(apply<toward_smaller(model, X::range)>(x));
    }
  }

  /// The sum of term(0) to term(Count - 1), within sum_range.
  template <int Count, class F>
  [[nodiscard]] auto sum(F term) const {
    using X = decltype(term(0));
    if constexpr (model.holds(X::range.times(Count))) {
      Reg total = term(0).reg;
      repeat<Count - 1, 7>([&](int i) { total = V::add(total, term(i + 1).reg); });
      return typed<X::range.times(Count), X::scale>(total);
    } else {
      auto total = canonical(term(0));
      for (int i = 1; i < Count; ++i) total = canonical(add(total, canonical(term(i))));
      return total;
    }
  }

  template <Range X, Range Y>
  [[nodiscard]] auto product(const Value<Reg, X, 0>& x, const Value<Reg, Y, 0>& y) const {
    return wide<X * Y>(V::mul_wide(x.reg, y.reg));
  }
  /// The same from memory, where a vector may have a better form for an operand than a plain register.
  template <class A, Range X, class B, Range Y>
  [[nodiscard]] auto product_at(Buffer<A, X> x, Buffer<B, Y> y, std::ptrdiff_t offset) const {
    if constexpr (requires { V::load_operand(x.data), V::load_operand(y.data); }) {
      return wide<X * Y>(V::mul_wide(V::load_operand(x.data + offset), V::load_operand(y.data + offset)));
    } else {
      return product(load(x, offset), load(y, offset));
    }
  }
  template <Range X, Range Y>
  [[nodiscard]] auto dot(const Value<Reg, X, 0>& x, const Value<Reg, Y, 0>& even,
                         const Value<Reg, Y, 0>& odd) const {
    return wide<(X * Y).times(V::model.dot_terms)>(V::dot(x.reg, even.reg, odd.reg));
  }
  template <int Count, int Unroll, class F>
  [[nodiscard]] auto wide_sum(F term) const {
    auto total = term(0).wide;
    if constexpr (Count > 1)
      repeat<Count - 1, Unroll>([&](int i) { total = V::add_wide(total, term(i + 1).wide); });
    return wide<decltype(term(0))::range.times(Count)>(total);
  }
  template <class Wide, Range T>
  [[nodiscard]] auto reduce_wide(const WideValue<Wide, T>& t) const {
    return typed<model.reduced_wide(T), model.wide_scale>(Reducer::template reduce_wide<T>(*this, t.wide));
  }

  template <Indices I, Range X, Range Y, int Scale>
  [[nodiscard]] auto shuffle(const Value<Reg, X, Scale>& x, const Value<Reg, Y, Scale>& y) const {
    return typed<hull(X, Y), Scale>(V::template shuffle<I>(x.reg, y.reg));
  }

 private:
  static constexpr Constants<Word> only = make_constants<Word>(model, model.q);

  Arithmetic(const Constants<Word>& c, int)
      : modulus(c.q),
        q(constant_factor<V>(c.q)),
        inverse(constant_factor<V>(c.inverse)),
        reciprocal(constant_factor<V>(c.reciprocal)),
        wide_reciprocal(constant_factor<V>(c.wide_reciprocal)) {}

  template <Range R, class Wide>
  static WideValue<Wide, R> wide(const Wide& t) {
    static_assert(V::model.word.wide_range().contains(R), "ntt: overflow: this sum can leave a double word.");
    return {t};
  }

  /// It may wrap where it is the offset of a difference, which is then right all the same.
  template <std::uint64_t Times>
  [[nodiscard]] Reg multiple() const {
    if constexpr (Times == 1) {
      return q;
    } else if constexpr (std::is_floating_point_v<Word>) {
      return V::splat(modulus * static_cast<Word>(Times));
    } else {
      return V::splat(static_cast<Word>(static_cast<std::uint64_t>(modulus) * Times));
    }
  }

  /// Keeps the compiler from spreading a product's last subtraction over the butterfly that follows.
  static Reg pinned(const Reg& x) {
    if constexpr (requires { V::pin(x); }) {
      return V::pin(x);
    } else {
      return x;
    }
  }
};

NTT_KERNEL_END
NTT_DETAIL_END

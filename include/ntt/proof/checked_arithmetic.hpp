// The only arithmetic that kernels do. A step whose result could leave the word does not compile.
#pragma once

#include "ntt/proof/bounded.hpp"
#include "ntt/proof/steps.hpp"
#include "ntt/reduce/barrett_step.hpp"
#include "ntt/support/loops.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// A table entry: `Lanes` values that repeat along a register, or with 0, one for all. It carries
/// factor^-Cancels, beside what its own product needs.
template <class V, int Lanes = 0, int Cancels = 0>
struct Multiplier {
  static constexpr int lanes = Lanes;
  static constexpr int cancels = Cancels;
  const typename V::Word* entry;

  [[nodiscard]] auto part(int index) const {
    return load_factor<V, Lanes>(entry + index * (Lanes > 0 ? Lanes : V::model.repeat));
  }
};

/// Whether a vector's loads and stores keep numbers in this range. Doubles convert only those below 2^51.
template <class T>
constexpr bool converts(const ArithmeticModel& model, const Range& range) {
  const bool through_doubles = model.vec.word.is_float && !std::is_floating_point_v<T>;
  return model.holds(range) && (!through_doubles || range.magnitude() < power_of_two(51));
}

template <Vec V, class ReducerType, Moduli Served>
class CheckedArithmetic : protected Trusted {
 public:
  using Vec = V;
  using Reducer = ReducerType;
  using Word = typename V::Word;
  using Reg = typename V::Reg;
  static constexpr ArithmeticModel model = make_model(Served, V::model, reducer_model<Reducer>);
  static constexpr int width = V::model.width;
  static constexpr Range residues = model.canonical();
  static_assert(model.valid, "ntt: this reducer does not work with this modulus and word.");

  /// The constants of one of the moduli served. Where there is only one, the compiler knows them.
  explicit CheckedArithmetic(const Constants<Word>& given)
      : CheckedArithmetic(model.exact() ? only : given, 0) {}
  CheckedArithmetic() : CheckedArithmetic(only, 0) { static_assert(model.exact()); }

  Word modulus;
  decltype(constant_factor<V>(Word{})) q, inverse, reciprocal, wide_reciprocal;

  template <int Scale = 0>
  [[nodiscard]] auto zero() const {
    return typed<Range{}, Scale>(V::splat(0));
  }

  template <class T, Range R, int Scale>
  [[nodiscard]] auto load(Buffer<T, R, Scale> from, std::ptrdiff_t offset) const {
    static_assert(converts<T>(model, R), "ntt: overflow: this value can leave the word.");
    return typed<R, Scale>(V::load(from.data() + offset));
  }

  /// One number in every lane; or with `Repeat`, as many as the vector's `broadcast` reads.
  template <bool Repeat = false, Range R, int Scale>
  [[nodiscard]] auto broadcast(Buffer<Word, R, Scale> from, std::ptrdiff_t offset = 0) const {
    return typed<R, Scale>(Repeat ? V::broadcast(from.data() + offset) : V::splat(from.data()[offset]));
  }

  /// Numbers smaller than every modulus served, with the modulus added to negative ones.
  template <class T, Range R>
  [[nodiscard]] auto load_raised(Buffer<T, R> from, std::ptrdiff_t offset) const {
    static_assert(R.magnitude() < modulus_value(Served.least),
                  "ntt: overflow: a signed operand is larger than its prime.");
    const Reg x = V::load(from.data() + offset);
    if constexpr (model.canonical_only()) {
      return typed<residues>(V::add(x, V::bit_and(V::sign_mask(x), q)));
    } else {
      return typed<residues>(V::cond_add(x, q));
    }
  }

  template <class T, Range R, int Scale, Range X>
  void store(Sink<T, R, Scale> to, std::ptrdiff_t offset, const Value<Reg, X, Scale>& x) const {
    static_assert(R.contains(X) && converts<T>(model, X),
                  "ntt: overflow: this value can leave its buffer's range.");
    V::store(to.data + offset, x.raw());
  }

  template <class T, Range R, Range X>
  void store(Sink<T, R> to, std::ptrdiff_t offset, const SignedValue<Reg, X>& x) const {
    static_assert(R.contains(X) && (model.is_signed() || sizeof(T) <= sizeof(Word)),
                  "ntt: overflow: this value can leave its buffer's range.");
    V::store(to.data + offset, x.raw());
  }

  /// A sum, a difference or a reduction of a number within X, on bare registers. It states no range.
  template <OpCode Code, std::uint64_t Multiple = 0, Range X = Range{}>
  [[nodiscard]] Reg bare(const Reg& x, [[maybe_unused]] const Reg& y) const {
    if constexpr (Code == OpCode::add && model.canonical_only()) {
      return Reducer::add(*this, x, y);
    } else if constexpr (Code == OpCode::add) {
      return V::add(x, y);
    } else if constexpr (Code == OpCode::subtract && model.canonical_only()) {
      return Reducer::subtract(*this, x, y);
    } else if constexpr (Code == OpCode::subtract && Multiple == 0) {
      return V::subtract(x, y);
    } else if constexpr (Code == OpCode::subtract) {
      return V::subtract(V::add(x, multiple<Multiple>()), y);
    } else if constexpr (Code == OpCode::reduce) {
      return Reducer::template reduce<X>(*this, x);
    } else if constexpr (Code == OpCode::fold) {
      return Reducer::template fold<X>(*this, x);
    } else if constexpr (Code == OpCode::cond_sub) {
      return V::cond_sub(x, multiple<Multiple>());
    } else if constexpr (Code == OpCode::lower) {
      return V::subtract(x, multiple<Multiple>());
    } else {
      static_assert(Code == OpCode::cond_add);
      return V::cond_add(x, multiple<Multiple>());
    }
  }

  template <Range X, class Twiddle>
  [[nodiscard]] Reg bare_product(const Reg& x, const Twiddle& w) const {
    return pinned(Reducer::template multiply<X>(*this, x, w));
  }

  template <Range X, Range Y, int Scale>
  [[nodiscard]] auto add(const Value<Reg, X, Scale>& x, const Value<Reg, Y, Scale>& y) const {
    return typed<proved::sum(model, X, Y), Scale>(bare<OpCode::add>(x.raw(), y.raw()));
  }

  /// x - y + Offset q.
  template <std::uint64_t Offset, Range X, Range Y, int Scale>
  [[nodiscard]] auto subtract(const Value<Reg, X, Scale>& x, const Value<Reg, Y, Scale>& y) const {
    return typed<proved::difference(model, X, Y, Offset), Scale>(
        bare<OpCode::subtract, Offset>(x.raw(), y.raw()));
  }

  template <Range X, int Scale, class Twiddle>
  [[nodiscard]] auto multiply(const Value<Reg, X, Scale>& x, const Twiddle& w) const {
    return typed<model.product(X), Scale - Twiddle::cancels>(bare_product<X>(x.raw(), w));
  }

  /// What a Barrett step returns shrinks with the modulus, though what it takes here does not
  /// (docs/proof.md).
  [[nodiscard]] auto reduce_word(const AnyWord<Reg>& x) const {
    static_assert(model.exact() || !model.is_signed());
    return typed<model.reduced(model.word)>(Reducer::template reduce<model.word>(*this, x.reg));
  }

  /// Of any 64 bits, where words have 52. The quotient, from the top 52 bits, loses under 1 to each of its
  /// two roundings, and 2^12 / q to the rest.
  [[nodiscard]] auto reduce_lane(const Reg& x) const {
    static_assert(model.bits() == 52 && model.least > 1U << 12);
    const auto quotient = V::mul_high(V::template shift_right<12>(x), wide_reciprocal);
    return typed<Range{0, Int{3} * model.q - 1}>(V::low_word(V::subtract(x, V::mul_low(quotient, q))));
  }

  template <Reduction Step, Range X, int Scale>
  [[nodiscard]] auto apply(const Value<Reg, X, Scale>& x) const {
    return typed<proved::reduction(model, Step, X), Scale + (Step.code == OpCode::fold ? 1 : 0)>(
        bare<Step.code, Step.multiple, X>(x.raw(), x.raw()));
  }

  template <Range Wider, Range X, int Scale>
  [[nodiscard]] auto widened(const Value<Reg, X, Scale>& x) const {
    static_assert(Wider.contains(X), "ntt: overflow: this value can leave its buffer's range.");
    return typed<Wider, Scale>(x.raw());
  }

  /// A residue in (-q/2, q/2]. Where q is the size of the word, that of q/2 is -q/2.
  template <Range X>
  [[nodiscard]] auto centered(const Value<Reg, X, 0>& x) const {
    static_assert(residues.contains(X));
    const Reg half = V::splat(static_cast<Word>(modulus >> 1));
    constexpr Range range = centered_range(Served.q);
    constexpr Int wrap = residues.hi == model.word.hi && Served.q != 0 && Served.q % 2 == 0 ? 1 : 0;
    return label<SignedValue<Reg, range.plus(-wrap)>>(
        V::add_if_below(x.raw(), half, x.raw(), V::subtract(V::splat(0), q)));
  }

  /// The sum of term(0) to term(Count - 1), with no reduction.
  template <int Count, class F>
  [[nodiscard]] auto lazy_sum(F term) const {
    using X = decltype(term(0));
    Reg total = term(0).raw();
    repeat<Count - 1, 7>([&](int i) { total = V::add(total, term(i + 1).raw()); });
    return typed<X::range.times(Count), X::scale>(total);
  }

  template <Range X, Range Y>
  [[nodiscard]] auto product(const Value<Reg, X, 0>& x, const Value<Reg, Y, 0>& y) const {
    return wide<model.wide_product(X, Y), 1>(V::mul_wide(x.raw(), y.raw()));
  }

  /// The same from memory, where a vector may have a better form for an operand than a plain register.
  template <class A, Range X, class B, Range Y>
  [[nodiscard]] auto product_at(Buffer<A, X> x, Buffer<B, Y> y, std::ptrdiff_t offset) const {
    if constexpr (requires { V::load_operand(x.data()), V::load_operand(y.data()); }) {
      static_assert(model.holds(hull(X, Y)), "ntt: overflow: this value can leave the word.");
      return wide<model.wide_product(X, Y), 1>(
          V::mul_wide(V::load_operand(x.data() + offset), V::load_operand(y.data() + offset)));
    } else {
      return product(load(x, offset), load(y, offset));
    }
  }

  template <Range X, Range Y>
  [[nodiscard]] auto dot(const Value<Reg, X, 0>& x, const Value<Reg, Y, 0>& even,
                         const Value<Reg, Y, 0>& odd) const {
    return wide<(X * Y).times(V::model.dot_terms), V::model.dot_terms>(
        V::dot(x.raw(), even.raw(), odd.raw()));
  }

  template <int Count, int Unroll, class F>
  [[nodiscard]] auto wide_sum(F term) const {
    if constexpr (Count == 1) {
      return term(0);
    } else {
      using Term = decltype(term(0));
      typename V::Wide total = summable(term(0).raw());
      repeat<Count - 1, Unroll>([&](int i) { total = V::add_wide(total, term(i + 1).raw()); });
      return wide<Term::range.times(Count), Term::terms * Count>(total);
    }
  }

  template <class Wide, Range T, int Terms>
  [[nodiscard]] auto reduce_wide(const WideValue<Wide, T, Terms>& t) const {
    return typed<model.reduced_wide(T), model.wide_scale>(Reducer::template reduce_wide<T>(*this, t.raw()));
  }

  template <Indices From, Range X, Range Y, int Scale>
  [[nodiscard]] auto shuffle(const Value<Reg, X, Scale>& x, const Value<Reg, Y, Scale>& y) const {
    return typed<hull(X, Y), Scale>(V::template shuffle<From>(x.raw(), y.raw()));
  }

 protected:
  /// Gives a register its range. Every value is made here, so a vector that checks ranges sees them all.
  template <Range R, int Scale = 0>
  [[nodiscard]] Value<Reg, R, Scale> typed(const Reg& reg) const {
    static_assert(model.holds(R), "ntt: overflow: this value can leave the word.");
    if constexpr (requires { V::observe(reg, R, modulus, Served.q); }) V::observe(reg, R, modulus, Served.q);
    return label<Value<Reg, R, Scale>>(reg);
  }

  /// The same for a sum of so many products.
  template <Range R, int Terms, class Wide>
  static WideValue<Wide, R, Terms> wide(const Wide& t) {
    static_assert(V::model.word.wide_range().contains(R), "ntt: overflow: this sum can leave a double word.");
    static_assert(Terms <= V::model.wide_terms,
                  "ntt: overflow: this sum has more products than its vector can add.");
    return label<WideValue<Wide, R, Terms>>(t);
  }

  /// A product, in the form that others are added to.
  static auto summable(const auto& product) {
    if constexpr (requires { V::to_wide(product); }) {
      return V::to_wide(product);
    } else {
      return product;
    }
  }

 private:
  static constexpr Constants<Word> only = make_constants<Word>(model, model.q);

  CheckedArithmetic(const Constants<Word>& c, int)
      : modulus(c.q),
        q(constant_factor<V>(c.q)),
        inverse(constant_factor<V>(c.inverse)),
        reciprocal(constant_factor<V>(c.reciprocal)),
        wide_reciprocal(constant_factor<V>(c.wide_reciprocal)) {}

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

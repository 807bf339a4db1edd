// Constant-time arithmetic modulo a Q that the compiler knows, on single coefficients and on arrays of them.
#pragma once

#include "ntt/arch/scalar.hpp"
#include "ntt/kernel/elementwise.hpp"
#include "ntt/kernel/integer_steps.hpp"
#include "ntt/plan/crt_table.hpp"
#include "ntt/reduce/barrett.hpp"

NTT_DETAIL_BEGIN

NTT_KERNEL_BEGIN
namespace eltwise {

/// The size of the centred residue.
struct Magnitude {
  template <class Math>
  auto operator()(const Math& math, std::ptrdiff_t, const auto& x) const {
    const auto residue = math.canonical(x);
    if constexpr (Math::model.canonical_only()) {
      return math.minimum(residue, Negate{}(math, residue));
    } else {
      return math.minimum(residue, math.template subtract<1>(math.zero(), residue));
    }
  }
};

/// Zero only where two residues are equal.
struct Distance {
  auto operator()(const auto& math, std::ptrdiff_t, const auto& x, const auto& y) const {
    return math.canonical(math.difference(x, y));
  }
};

/// The centred residue, moved into [-Limit, Limit].
template <std::uint64_t Limit>
struct Clamp {
  auto operator()(const auto& math, const auto& x) const { return from_raised(math, raised(math, x)); }

  /// It passes 2 Limit only where x has to move.
  static auto raised(const auto& math, const auto& x) {
    return math.canonical(math.sum_of(x, math.template number<Limit>()));
  }

  template <class Math>
  static auto from_raised(const Math& math, const auto& x) {
    // From here on, the centred residue lies below -Limit.
    constexpr Int first_negative = modulus_value(Math::model.q) / 2 + Limit + 1;
    const auto capped =
        math.minimum(x, math.template number<smaller<Int>(Int{2} * Limit, Math::residues.hi)>());
    if constexpr (first_negative > Math::residues.hi) {
      return math.template signed_minus<Limit>(capped);
    } else {
      return math.template signed_minus<Limit>(
          math.only_if_below(x, math.template number<first_negative>(), capped));
    }
  }
};

/// Stores that, and returns the raised residue.
template <std::uint64_t Limit, class Target>
struct ClampInto {
  Target target;
  auto operator()(const auto& math, std::ptrdiff_t i, const auto& x) const {
    auto raised = Clamp<Limit>::raised(math, x);
    math.store(target, i, Clamp<Limit>::from_raised(math, raised));
    return raised;
  }
};

/// x + C y, for a public residue C.
template <std::uint64_t C>
struct AddMultiple {
  template <class Math>
  auto operator()(const Math& math, const auto& x, const auto& y) const {
    if constexpr (C == 1) {
      return math.add(x, y);
    } else if constexpr (C == Math::model.q - 1) {
      return math.difference(x, y);
    } else {
      return math.sum_of(x, math.reduce_wide(math.product(y, math.template number<C>())));
    }
  }
};

/// c x plus any addend, where c is one of these public residues.
template <std::uint64_t... Choices>
struct AddConstantMultiple {
  int choice;

  template <class Math>
  static constexpr Entry<typename Math::Word> entries[] = {
      make_entry<typename Math::Word>(Math::model, Choices, Math::model.q)...};

  template <class Math, class X>
  auto operator()(const Math& math, const X& x) const {
    if constexpr (Math::model.holds(Math::model.product(X::range))) {
      return math.multiply(
          x, Multiplier<typename Math::Vec>{entries<Math>[sizeof...(Choices) == 1 ? 0 : choice].words});
    } else {
      return (*this)(math, math.canonical(x));
    }
  }
  auto operator()(const auto& math, const auto& x, const auto& addend) const {
    return math.sum_of((*this)(math, x), addend);
  }
};

/// What a step asks of a modulus that leaves room. Shoup's form is the quicker for a constant.
template <class Step>
struct ReducerFor : std::type_identity<Barrett> {};
template <std::uint64_t... Choices>
struct ReducerFor<AddConstantMultiple<Choices...>> : std::type_identity<Shoup> {};

/// From a residue modulo a smaller P, by way of the centred one.
template <std::uint64_t P>
struct Recenter {
  template <class Math>
  auto operator()(const Math& math, const auto& x) const {
    return math.if_below(math.template number<P / 2>(), x, math.template plus<Int{Math::model.q} - P>(x), x);
  }
};

}  // namespace eltwise
NTT_KERNEL_END

/// Q is 0 for 2^64. A `Count` divides the number of elements, or is 0 where the compiler knows nothing of
/// that.
template <std::uint64_t Q>
class Residues {
  /// Room for 4q, which Barrett's product needs.
  static constexpr int bits = Q - 1 < 1U << 14 ? 16 : Q - 1 < 1U << 30 ? 32 : 64;

 public:
  template <class V, class Reducer = Barrett>
  using On = WithIntegerSteps<
      Arithmetic<V, AnyModulusReducer<typename V::Word, Q, Reducer>, one_modulus(Q, V::model)>>;

 private:
  template <class W, class Reducer = Barrett>
  static constexpr Constants<W> constants = make_constants<W>(On<ScalarVec<W>, Reducer>::model, Q);
  /// The word that reduces a T.
  template <class T>
  using WordFor =
      Integral<larger<int>(bits, 8 * sizeof(T)), std::numeric_limits<T>::is_signed && leaves_room(Q)>;

  template <class Arch, class W, class Reducer = Barrett>
  using Many = On<typename Arch::template Many<W>, Reducer>;
  template <class Arch, class W, std::size_t Count, class Reducer = Barrett>
  using Rest =
      std::conditional_t<Many<Arch, W>::width == 1 || (Count != 0 && Count % Many<Arch, W>::width == 0), void,
                         On<typename Arch::template One<W>, Reducer>>;

 public:
  using Word = Unsigned<bits>;
  /// For steps without a product. Some back ends have only signed vectors.
  using SumWord = Integral<bits, leaves_room(Q)>;
  static constexpr Range range{0, Q - 1};

  /// Any built-in integer, in [0, Q).
  template <class T>
  static Word of(T x) {
    if constexpr (sizeof(T) > 8) {
      using High = std::conditional_t<std::numeric_limits<T>::is_signed, std::int64_t, std::uint64_t>;
      return one(eltwise::AddMultiple<residue_of(power_of_two(64), Q)>{}, of(static_cast<std::uint64_t>(x)),
                 of(static_cast<High>(x >> 64)));
    } else {
      const On<ScalarVec<WordFor<T>>> math;
      return static_cast<Word>(math.canonical(read(math, readable(any_values(&x)), 0)).raw());
    }
  }

  /// Of a residue, in centered_range.
  static std::int64_t centered(Word x) {
    const On<ScalarVec<Word>> math;
    return static_cast<Signed<bits>>(math.centered(math.load(assume<range>(&x), 0)).raw());
  }

  /// One step on residues.
  template <class Step, std::same_as<Word>... X>
  static Word one(Step step, X... x) {
    const On<ScalarVec<Word>> math;
    return math.canonical(step(math, math.load(assume<range>(&x), 0)...)).raw();
  }

  template <class Arch, std::size_t Count, class W = SumWord, class Step, class Target, class... Source>
  static void map(Step step, std::size_t n, Target target, Source... sources) {
    using Reducer = typename eltwise::ReducerFor<Step>::type;
    using Math = Many<Arch, W, Reducer>;
    constexpr int unroll = Count == 0 ? 1 : unroll_for(Count, Math::width);
    Math::Vec::template run<MapKernel<Math, Rest<Arch, W, Count, Reducer>, unroll>>(
        &constants<W, Reducer>, step, static_cast<std::ptrdiff_t>(n), target, sources...);
  }

  /// Brings n integers into [0, Q).
  template <class Arch, std::size_t Count, class Target, class Source>
  static auto reduce(std::size_t n, Target* target, Source source) {
    map<Arch, Count, WordFor<typename Source::Element>>(eltwise::Copy{}, n, into<range>(target),
                                                        readable(source));
    return filled(into<range>(target));
  }

  template <class Arch, std::size_t Count, class W = SumWord, class Step, class... Source>
  static std::uint64_t largest(Step step, Source... sources) {
    using Math = Many<Arch, W>;
    W result = 0;
    Math::Vec::template run<LargestKernel<Math, Rest<Arch, W, Count>, unroll_for(Count, Math::width)>>(
        &constants<W>, step, std::ptrdiff_t{Count}, &result, sources...);
    return static_cast<std::make_unsigned_t<W>>(result);
  }

  /// Centres integers modulo Q, and moves them into [-Limit, Limit].
  template <class Arch, std::size_t Count, std::uint64_t Limit, class Target, class Source>
  static void clamp(Target target, Source source) {
    map<Arch, Count, WordFor<typename Source::Element>>(eltwise::Clamp<Limit>{}, Count, target,
                                                        readable(source));
  }

  /// The same, and whether none had to move.
  template <class Arch, std::size_t Count, std::uint64_t Limit, class Target, class Source>
  static bool clamp_and_tell(Target target, Source source) {
    const std::uint64_t raised = largest<Arch, Count, WordFor<typename Source::Element>>(
        eltwise::ClampInto<Limit, Target>{target}, readable(source));
    return Limit > (Q - 1) / 2 || ScalarVec<std::uint64_t>::add_if_below(0, 2 * Limit, raised, 1) == 0;
  }

 private:
  template <class T, Range R>
  static auto readable(Buffer<T, R> source) {
    if constexpr (leaves_room(Q) || R.lo >= 0 || R.magnitude() < modulus_value(Q)) {
      return source;
    } else {
      return Biased<T, Word>{source.data(), residue_of(-power_of_two(63), Q)};
    }
  }
};

NTT_DETAIL_END

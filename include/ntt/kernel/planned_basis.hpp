// The Basis of a planned product by transform, for ring/product.hpp.
#pragma once

#include "ntt/kernel/stages.hpp"
#include "ntt/ring/product.hpp"

NTT_DETAIL_BEGIN

/// Each operand is n coefficients, or else `length()` transformed values for each prime in turn.
template <class Stages, const RingSpec& Request, const Plan& ThePlan>
class PlannedBasis {
  using Math = typename Stages::Arithmetic;
  static constexpr ProductSpec product = ThePlan.product;

 public:
  using Word = typename Math::Word;
  using Products = Sink<Word, ThePlan.inverse.input, Math::model.wide_scale>;

  static constexpr std::ptrdiff_t length() { return Stages::length; }
  static constexpr int primes() { return ThePlan.primes.count; }

  template <class F>
  static void for_each_prime(const F& f) {
    for_each_constant<primes()>([&]<int P>() { f(std::integral_constant<int, P>{}); });
  }

  template <Side Which, int P, class Source>
  static auto forward(std::integral_constant<int, P> /*prime*/, [[maybe_unused]] Word* array, Source source) {
    if constexpr (operand<Which, Source>().transformed) {
      return source + P * length();
    } else {
      // A product is linear in each operand, so `inverse` takes up this scale.
      constexpr TransformSpec spec = Which == Side::left ? ThePlan.left : ThePlan.right;
      const auto values = Stages::template forward<P, spec>(source, array, array);
      static_assert(decltype(values)::scale == spec.folds());
      return assume<decltype(values)::range>(values.data());
    }
  }

  static Products sum_in(Word* array) { return {array}; }

  template <int P, class Left, class Right>
  static void dot(std::integral_constant<int, P> /*prime*/, const Products* sums, const Left* left,
                  const Right* right, int /*rows*/) {
    static_assert(ThePlan.basemul.columns == product.columns);
    Stages::template multiply<P, ThePlan.basemul, ThePlan.shape.rows_at_once == 1>(
        left, right, sums, std::integral_constant<int, ThePlan.shape.rows_at_once>{});
  }

  template <int P, class Target>
  static auto inverse(std::integral_constant<int, P> /*prime*/, Word* sum, [[maybe_unused]] Target target) {
    constexpr int operand_scales = (product.left.transformed ? 0 : ThePlan.left.folds()) +
                                   (product.right.transformed ? 0 : ThePlan.right.folds());
    const auto products = assume<Products::range, Products::scale + operand_scales>(sum);
    if constexpr (Stages::recombines) {
      return Stages::template inverse<P, ThePlan.inverse, ThePlan.inverse.unscaled>(products, sum, sum);
    } else {
      arrives(target, Stages::template inverse<P, ThePlan.inverse>(products, sum, target.data));
    }
  }

  template <class Target>
  static void recombine([[maybe_unused]] Target target, [[maybe_unused]] Word* arrays) {
    if constexpr (Stages::recombines) {
      using Inverse = decltype(inverse(std::integral_constant<int, 0>{}, arrays, target));
      arrives(target, Stages::template recombine<total, ThePlan.inverse.unscaled>(
                          filled(into<Inverse::range, Inverse::scale>(arrays)), target.data));
    }
  }

  template <class Target>
  static Word* array_of(Target target) {
    static_assert(!Stages::recombines && sizeof(typename Target::Element) == sizeof(Word));
    return reinterpret_cast<Word*>(target.data);
  }

 protected:
  static constexpr IntegerSum total{Request.n, product.columns, product.left.coefficients(Request.q),
                                    product.right.coefficients(Request.q)};

  /// Helper primes hold only the products that they were chosen for.
  template <Side Which, class Source>
  static constexpr Operand operand() {
    constexpr Operand kind = Which == Side::left ? product.left : product.right;
    static_assert(!ThePlan.lifted || kind.transformed ||
                  kind.coefficients(Request.q).contains(Source::range));
    return kind;
  }
};

NTT_DETAIL_END

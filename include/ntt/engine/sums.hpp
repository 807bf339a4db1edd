// Sums of products, for any mix of operands: on their transforms where that is possible and quicker.
#pragma once

#include "ntt/engine/rns_spectrum.hpp"
#include "ntt/engine/standard_spectrum.hpp"

NTT_DETAIL_BEGIN

/// The polynomial that an operand is, or that a Spectrum keeps in a ring with no transform.
template <class T>
auto& polynomial_in(T& operand) {
  if constexpr (Polynomial<std::remove_const_t<T>>) {
    return operand;
  } else if constexpr (std::is_const_v<T>) {
    return Access::storage(operand).coefficients;
  } else {
    return Access::storage(operand).to_change();
  }
}

/// A ring that shares its transforms has one for every bound.
template <Polynomial A>
auto coefficients_to_transform(const A& a) {
  if constexpr (ProductCalls<EngineOf<RingOf<A>>>::shares) {
    return coefficients_with_any_bound(a);
  } else {
    return coefficients_of(a);
  }
}

/// results[i] is the sum over j of left(i, j) right[j], for any kinds of operand. No result is an operand.
template <int Rows, int Columns, class Result, class Left, class B>
class SumOfProducts {
  using A = std::remove_cvref_t<decltype(std::declval<Left>()(0, 0))>;
  using R = RingOf<B>;
  using RingEngine = EngineOf<R>;
  static constexpr ProductSpec product_spec{Rows, Columns, Traits<A>::operand, Traits<B>::operand,
                                            R::has_transform&& Traits<Result>::operand.transformed};

  static constexpr bool goes_through_spectra =
      ProductCalls<RingEngine>::shares &&
      (RingEngine::Baseline::multiplies_matrices_as_spectra || is_elsewhere<RingEngine>);

 public:
  SumOfProducts(Result* results, Left left, const B* right) : results_(results), left_(left), right_(right) {}

  void run() const {
    if constexpr (R::has_transform && (product_spec.uses_spectra() || goes_through_spectra)) {
      on_standard_transforms();
    } else {
      if constexpr (prefers_helper_primes()) {
        if (every_spectrum([](const auto& spectrum) { return spectrum.ready(); })) return on_helper_primes();
      }
      with_buffers(
          to_coefficients, [](const auto& operand) { return coefficients_of(polynomial_in(operand)); },
          [](auto... tables) {
            ProductCalls<RingEngine>::template multiply<product_spec.on_coefficients()>(tables...);
          });
    }
  }

 private:
  static constexpr auto to_coefficients = [](auto& result) {
    return into_coefficients(polynomial_in(result));
  };

  /// Calls multiply(targets, lefts, rights) with a sink for each result, and a buffer for each operand.
  template <class SinkOf, class BufferOf, class Multiply>
  void with_buffers(SinkOf sink, BufferOf buffer, Multiply multiply) const {
    OperandTable<decltype(sink(*results_)), Rows> targets{Uninitialized{}};
    OperandTable<decltype(buffer(left_(0, 0))), Rows * Columns> lefts{Uninitialized{}};
    OperandTable<decltype(buffer(*right_)), Columns> rights{Uninitialized{}};
    for (int j = 0; j < Columns; ++j) rights.data()[j] = buffer(right_[j]);
    for (int i = 0; i < Rows; ++i) {
      targets.data()[i] = sink(results_[i]);
      for (int j = 0; j < Columns; ++j) lefts.data()[i * Columns + j] = buffer(left_(i, j));
    }
    multiply(targets.data(), lefts.data(), rights.data());
  }

  template <class Test>
  [[nodiscard]] bool every_spectrum(Test test) const {
    bool all = true;
    for (int j = 0; j < Columns; ++j) {
      if constexpr (product_spec.right.transformed) all &= test(Access::storage(right_[j]));
      if constexpr (product_spec.left.transformed) {
        for (int i = 0; i < Rows; ++i) all &= test(Access::storage(left_(i, j)));
      }
    }
    return all;
  }

  void on_standard_transforms() const {
    using Calls = SpectrumCalls<RingEngine>;
    if constexpr (product_spec.uses_spectra() && Calls::Format::factor != 1) {
      if (!every_spectrum([](const auto& spectrum) { return !spectrum.holds_factor(); }))
        return term_by_term();
    }
    const auto buffer = []<class X>(const X& operand) {
      if constexpr (Polynomial<X>) {
        return coefficients_to_transform(operand);
      } else {
        return Access::storage(operand).values();
      }
    };
    if constexpr (product_spec.to_spectrum) {
      const auto sink = [](auto& result) { return Calls::Format::target(Access::storage(result).memory()); };
      with_buffers(sink, buffer, [&](auto... tables) {
        const bool holds_factor = Calls::template dot < Columns, Rows == 1 > (tables..., Rows);
        for (int i = 0; i < Rows; ++i) Access::storage(results_[i]).set_holds_factor(holds_factor);
      });
    } else {
      static constexpr MatrixShape shape =
          MatrixShape{Rows, Columns, 1, Polynomial<A>, Polynomial<B>, true}.within(
              RingEngine::Baseline::scratch_budget /
                  std::ptrdiff_t{RingEngine::n * sizeof(typename RingEngine::Coefficient)},
              1);
      SpectrumBasis<Calls, typename Calls::Format, RingEngine::n, Columns, shape.rows_at_once == 1,
                    Polynomial<A>, Polynomial<B>>
          basis;
      with_buffers(to_coefficients, buffer,
                   [&](auto... tables) { multiply_matrix<shape, RingEngine::wiped>(basis, tables...); });
    }
  }

  /// Where an operand is itself a product, and so must first give up its factor.
  NTT_NOINLINE void term_by_term() const {
    StandardSpectrum<RingEngine> a{Uninitialized{}};
    StandardSpectrum<RingEngine> b{Uninitialized{}};
    for (int i = 0; i < Rows; ++i) {
      if constexpr (product_spec.to_spectrum) {
        sum_row(Access::storage(results_[i]), i, a, b);
      } else {
        StandardSpectrum<RingEngine> total{Uninitialized{}};
        sum_row(total, i, a, b);
        total.invert(Access::data(results_[i]));
      }
    }
  }

  void sum_row(StandardSpectrum<RingEngine>& total, int i, StandardSpectrum<RingEngine>& a,
               StandardSpectrum<RingEngine>& b) const {
    for (int j = 0; j < Columns; ++j) {
      const auto left = without_factor(left_(i, j), a).values();
      const auto right = without_factor(right_[j], b).values();
      StandardSpectrum<RingEngine>& product = j == 0 ? total : a;
      const auto target = SpectrumCalls<RingEngine>::Format::target(product.memory());
      product.set_holds_factor(SpectrumCalls<RingEngine>::template dot<1, true>(&target, &left, &right, 1));
      if constexpr (Columns > 1) {
        if (j > 0) total += a;
      }
    }
  }

  template <class X>
  static const StandardSpectrum<RingEngine>& without_factor(const X& operand,
                                                            StandardSpectrum<RingEngine>& spare) {
    if constexpr (Polynomial<X>) {
      spare.transform(coefficients_to_transform(operand));
    } else {
      if (!Access::storage(operand).holds_factor()) return Access::storage(operand);
      spare.settle(Access::storage(operand));
    }
    return spare;
  }

  template <class X>
  static constexpr bool keeps_transforms() {
    if constexpr (!Polynomial<X>)
      return std::remove_cvref_t<decltype(Access::storage(std::declval<X&>()))>::kept;
    return true;
  }

  /// Whether a job in a ring with no transform is better done on the transforms that its operands keep.
  static constexpr bool prefers_helper_primes() {
    if constexpr (product_spec.uses_spectra() && keeps_transforms<A>() && keeps_transforms<B>()) {
      using Arch = typename RingEngine::Baseline;
      constexpr const Plan& plan = RingEngine::template on_spectra<Arch, product_spec>;
      return !plan.error.refused() &&
             plan.cost <= RingEngine::template product_plan<Arch, product_spec.on_coefficients()>.cost;
    }
    return false;
  }

  void on_helper_primes() const {
    using Arch = typename RingEngine::Baseline;
    const auto buffer = []<class X>(const X& operand) {
      if constexpr (Polynomial<X>) {
        return coefficients_of(operand);
      } else {
        return Access::storage(operand).residues();
      }
    };
    with_buffers(to_coefficients, buffer, [](auto... tables) {
      ProductCalls<RingEngine>::template run<Arch, RingEngine::template on_spectra<Arch, product_spec>>(
          tables...);
    });
  }

  Result* results_;
  Left left_;
  const B* right_;
};

template <int Rows, int Columns, class Result, class Left, class B>
void sum_products(Result* results, Left left, const B* right) {
  SumOfProducts<Rows, Columns, Result, Left, B>(results, left, right).run();
}

NTT_DETAIL_END

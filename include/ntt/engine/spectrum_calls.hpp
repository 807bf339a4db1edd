// The kernels of a ring with a transform: forward, inverse, dot and accumulate, on its one format.
#pragma once

#include "ntt/engine/elementwise_calls.hpp"
#include "ntt/engine/products.hpp"
#include "ntt/kernel/standard_transform.hpp"

NTT_DETAIL_BEGIN

/// What a product of spectra leaves in its values: the home back end's factor, or if that has none, IFMA's.
template <class RingEngine>
constexpr std::uint64_t factor_of_ring() {
  using Home = typename RingEngine::Home;
  constexpr std::uint64_t at_home = factor_kept(RingEngine::template spectrum_plan<Home>);
  constexpr bool may_widen =
      std::is_same_v<Home, Avx512Arch> || (std::is_same_v<Home, Avx2Arch> && !RingEngine::arch_named);
  if constexpr (at_home == 1 && may_widen && IfmaArch::may_gain(RingEngine::q)) {
    return factor_kept(RingEngine::template spectrum_plan<IfmaArch>);
  } else {
    return at_home;
  }
}

template <class RingEngine>
class SpectrumCalls {
  using Home = typename RingEngine::Home;
  using Coefficient = typename RingEngine::Coefficient;
  using Elementwise = ElementwiseCalls<RingEngine>;
  static constexpr std::uint64_t q = RingEngine::q;
  static constexpr std::size_t n = RingEngine::n;
  static constexpr int block = standard_factorization(RingEngine::shape).block;

 public:
  using Format =
      StoredValues<q, stored_range(RingEngine::template ring<Home>, RingEngine::template spectrum_plan<Home>),
                   factor_of_ring<RingEngine>()>;
  using Values = typename Format::Values;
  using Target = typename Format::Target;
  using Residues = typename Format::Residues;

  static constexpr std::uint64_t undo = inverse_mod(Format::factor, q);
  /// Takes the factor out of values or puts it in, with either sign, on their way into a sum.
  using Convert = eltwise::AddConstantMultiple<undo, Format::factor, q - undo, q - Format::factor>;
  static constexpr Convert conversion(bool puts_in, bool negates) {
    return {(puts_in ? 1 : 0) + (negates ? 2 : 0)};
  }

  /// The most that one kernel sums.
  static constexpr int most_columns = block == 1 ? 8 : 4;
  /// Rows share the work on their right operands only where there are blocks.
  static constexpr bool has_kernel_for_one_row(int columns) { return block > 1 || columns == 1; }

  /// Calls f<Transform>(), with the StandardTransform or the PlainTransform that runs on this machine.
  template <class F>
  NTT_ALWAYS_INLINE static decltype(auto) with_transform(const F& f) {
    return RingEngine::template dispatch<typename RingEngine::ForSpectra>(
        [f]<class Arch>() {
          if constexpr (RingEngine::template is_plain<Arch>) {
            return f.template operator()<PlainTransformOf<RingEngine, Format>>();
          } else {
            using Stages =
                typename RingEngine::template StagesFor<Arch, RingEngine::template spectrum_plan<Arch>>;
            return f.template operator()<StandardTransform<
                Stages, RingEngine::template ring<Arch>, RingEngine::template spectrum_plan<Arch>, Format>>();
          }
        },
        typename RingEngine::Arches{});
  }

  template <class Source>
  static void forward(Target target, Source coefficients) {
    call<RingEngine, Forward>(target, coefficients);
  }

  static void inverse(Residues target, Values values, bool holds_factor) {
    call<RingEngine, Inverse>(target, values, holds_factor);
  }

  /// For each row, the sum of its products, of values that hold no factor. Returns whether the sums hold it.
  /// A target may be its row's first operand.
  template <int Columns, bool OneRow>
  static bool dot(const Target* targets, const Values* left, const Values* right, int rows) {
    if constexpr (Columns <= most_columns) {
      return call<RingEngine, Dot<Columns, OneRow && has_kernel_for_one_row(Columns)>>(targets, left, right,
                                                                                       rows);
    } else {
      constexpr int first = (Columns - 1) % most_columns + 1;
      OuterScratch<Coefficient, n, RingEngine::wiped> spare{Uninitialized{}};
      const Target part = Format::target(spare.data());
      bool holds_factor = false;
      for (int row = 0; row < rows; ++row, left += Columns) {
        holds_factor = dot<first, true>(targets + row, left, right, 1);
        for (int done = first; done < Columns; done += most_columns) {
          dot<most_columns, true>(&part, left + done, right + done, 1);
          Elementwise::map(eltwise::Add{}, targets[row], filled(targets[row]), filled(part));
        }
      }
      return holds_factor;
    }
  }

  /// Values in [0, q), and without the factor.
  static void settle(Residues target, Values values, bool holds_factor) {
    if constexpr (Format::factor != 1) {
      if (holds_factor) return Elementwise::map(eltwise::AddConstantMultiple<undo>{0}, target, values);
    }
    if constexpr (Format::range.lo < 0) {
      Elementwise::map(eltwise::Copy{}, target, values);
    } else if (target.data != values.data()) {
      copy_memory(target.data, values.data(), n * sizeof(Coefficient));
    }
  }

  /// Room for two of the home back end's words for each coefficient. From 32 bytes on, it is aligned for any
  /// word.
  static constexpr std::size_t sum_size =
      larger<std::size_t>(2 * n *
                              larger<std::size_t>(RingEngine::template spectrum_plan<Home>.vec.word.bytes(),
                                                  sizeof(Coefficient)),
                          32) /
      sizeof(Coefficient);

  /// Unreduced sums lie as suits the back end that began them, so they carry the function that reads them.
  struct Tally {
    int terms = 0;
    bool (*reduce)(Coefficient* target, const Coefficient* sums) = nullptr;
  };

  /// Adds a product to `sum_size` coefficients' worth of sums, unless they are full or another back end's.
  static bool accumulate(Tally* tally, Coefficient* sums, Values left, Values right) {
    return call<RingEngine, Accumulate>(tally, sums, left, right);
  }

  struct Forward {
    using Result = void;
    template <class Source>
    static void run(Target target, Source coefficients) {
      with_transform([=]<class Transform>() { Transform::forward(target, coefficients); });
    }
  };

  struct Inverse {
    using Result = void;
    static void run(Residues target, Values values, bool holds_factor) {
      with_transform([=]<class Transform>() {
        if constexpr (Transform::keeps_factor) {
          if (holds_factor) return Transform::inverse_of_product(target, values);
          Transform::inverse(target, values);
        } else {
          if (holds_factor) settle(target, values, true);
          Transform::inverse(target, holds_factor ? Format::values(target.data) : values);
        }
      });
    }
  };

  template <int Columns, bool OneRow>
  struct Dot {
    using Result = bool;
    static bool run(const Target* targets, const Values* left, const Values* right, int rows) {
      return with_transform([=]<class Transform>() {
        Transform::template dot<Columns, OneRow>(targets, left, right, rows);
        return Transform::keeps_factor;
      });
    }
  };

  struct Accumulate {
    using Result = bool;
    static bool run(Tally* tally, Coefficient* sums, Values left, Values right) {
      return with_transform([=]<class Transform>() {
        using Sums = typename Transform::template Sums<sum_size>;
        if (tally->terms != 0 && (tally->reduce != &Sums::reduce || tally->terms == Sums::capacity))
          return false;
        Sums::add(sums, left, right);
        *tally = {tally->terms + 1, &Sums::reduce};
        return true;
      });
    }
  };
};

NTT_DETAIL_END

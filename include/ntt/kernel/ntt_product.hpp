// Runs a planned product by transform: forward, base product, inverse, and back to coefficients.
#pragma once

#include "ntt/kernel/basemul.hpp"
#include "ntt/kernel/copy.hpp"
#include "ntt/kernel/crt.hpp"
#include "ntt/plan/plan.hpp"

NTT_DETAIL_BEGIN

/// Everything that one plan does, in the arithmetic M. Outputs must not overlap inputs, unless it says so.
template <class M, const RingSpec& Asked, const Plan& Chosen>
class NttProduct {
  using V = typename M::Vec;
  static constexpr ProductSpec product = Chosen.product;
  static constexpr int count = Chosen.primes.count;
  static constexpr RootChoice root{Chosen.standard, Chosen.standard ? Asked.root : 0};

 public:
  using Word = typename M::Word;
  static constexpr int length = Chosen.factors.length();

  /// Each operand is n coefficients, or else `length` transformed values for each prime in turn.
  /// A product of two spectra that stays transformed may overwrite either.
  template <class Target, class Left, class Right>
  static void multiply(Target* const* targets, const Left* const* left, const Right* const* right) {
    Scratch<Word, static_cast<std::size_t>(Chosen.scratch_words)> scratch{Uninitialized{}};
    Word* const rights = scratch.data();
    Word* const residues =
        rights + (product.right.transformed ? 0 : product.columns * std::ptrdiff_t{length});
    Word* const lefts = residues + (Chosen.in_place ? 0 : product.rows * count * std::ptrdiff_t{length});
    const auto home = [&](int row, int prime) {
      return Chosen.in_place ? reinterpret_cast<Word*>(targets[row])
                             : residues + (row * count + prime) * std::ptrdiff_t{length};
    };

    for_each_constant<count>([&]<int P>() {
      using A = decltype(operand<P, product.left, Chosen.left>(left[0], lefts));
      using B = decltype(operand<P, product.right, Chosen.right>(right[0], rights));
      B b[static_cast<unsigned>(product.columns)];
      for (int c = 0; c < product.columns; ++c) {
        b[c] = operand<P, product.right, Chosen.right>(
            right[c], product.right.transformed ? rights : rights + c * std::ptrdiff_t{length});
      }
      for (int first = 0; first < product.rows; first += Chosen.rows_at_once) {
        A a[static_cast<unsigned>(Chosen.rows_at_once * product.columns)];
        Word* sums[static_cast<unsigned>(Chosen.rows_at_once)];
        Word* spare = lefts;
        for (int row = 0; row < Chosen.rows_at_once; ++row) {
          sums[row] = home(first + row, P);
          for (int c = 0; c < product.columns; ++c) {
            a[row * product.columns + c] = operand<P, product.left, Chosen.left>(
                left[(first + row) * product.columns + c], c == 0 ? sums[row] : spare);
            if (c > 0 && !product.left.transformed) spare += length;
          }
        }
        if constexpr (product.to_spectrum) {
          base<P>(a, b, targets + first);
        } else {
          base<P>(a, b, sums);
          for (int row = 0; row < Chosen.rows_at_once; ++row) back<P>(sums[row], targets[first + row]);
        }
      }
    });
    if constexpr (combines) {
      for (int row = 0; row < product.rows; ++row) combine(home(row, 0), targets[row]);
    }
  }

  /// Canonical transformed values, for the first `Count` primes. With one, the target may be the source.
  template <Operand Kind, int Count, class Target, class Source>
  static void forward(Target* target, const Source* source) {
    Scratch<Word, sizeof(Target) == sizeof(Word) ? 0 : std::size_t{length}> scratch{Uninitialized{}};
    for_each_constant<Count>([&]<int P>() {
      Target* image = target + P * std::ptrdiff_t{length};
      transformed<P, Kind, standard_forward<Kind>>(source, workspace(scratch, image), image);
    });
  }

  /// From canonical values modulo q itself. The target may be the source.
  template <class T>
  static void inverse(T* target, const T* source) {
    constexpr TransformSpec spec =
        place_reductions(M::model, inverse_spec(Asked, Chosen, M::model.canonical(), 0)).spec;
    Scratch<Word, sizeof(T) == sizeof(Word) ? 0 : std::size_t{length}> scratch{Uninitialized{}};
    const auto result = transform<M, Scheduled<M, spec>, Asked.q, root>(Buffer<const T, spec.input>{source},
                                                                        workspace(scratch, target), target);
    static_assert(M::model.canonical().contains(decltype(result)::range));
  }

  /// In place.
  template <bool ToStandard, class T>
  static void reorder([[maybe_unused]] T* values) {
    constexpr int exchanges = Chosen.factors.exchanges(M::width);
    if constexpr (exchanges > 0)
      V::run(ReorderKernel<V, exchanges, ToStandard>{}, values, static_cast<const T*>(values), length);
  }

 private:
  static constexpr bool combines = !product.to_spectrum && (Chosen.lifted || length != Asked.n);
  static constexpr Wrap wrap = length == Asked.n ? Wrap::none
                               : Asked.cyclic    ? Wrap::cyclic
                                                 : Wrap::negacyclic;

  template <Operand Kind>
  static constexpr TransformSpec standard_forward =
      place_reductions(M::model, forward_spec(Asked, Chosen, Kind, true)).spec;

  template <class S, class T>
  static Word* workspace(S& scratch, T* target) {
    return sizeof(T) == sizeof(Word) ? reinterpret_cast<Word*>(target) : scratch.data();
  }

  template <int P, Operand Kind, TransformSpec Spec, class Source, class Target>
  static auto transformed(const Source* source, Word* work, Target* target) {
    constexpr std::uint64_t prime = Chosen.primes.prime[P];
    if constexpr (needs_staging(Spec, M::model, Asked.n, Kind)) {
      V::run(StageKernel<V, Asked.n, Spec.filled>{}, work, source, static_cast<Word>(prime));
      return transform<M, Scheduled<M, Spec>, prime, root>(Buffer<const Word, Spec.input>{work}, work,
                                                           target);
    } else {
      constexpr Range given = M::model.absolute(Kind.coefficients(Asked.q));
      return transform<M, Scheduled<M, Spec>, prime, root>(Buffer<const Source, given>{source}, work, target);
    }
  }

  template <int P, Operand Kind, TransformSpec Spec, class Source>
  static auto operand(const Source* source, [[maybe_unused]] Word* work) {
    if constexpr (Kind.transformed) {
      return Buffer<const Source, M::model.canonical()>{source + P * std::ptrdiff_t{length}};
    } else {
      return transformed<P, Kind, Spec>(source, work, work);
    }
  }

  template <int P, class A, class B, class Target>
  static void base(const A* a, const B* b, Target* const* sums) {
    constexpr std::uint64_t prime = Chosen.primes.prime[P];
    V::run(BasemulKernel<M, Chosen.basemul, Chosen.rows_at_once, product.to_spectrum, length>{},
           &constants_of<M, prime>, Table<BasemulTwiddles<M, Chosen.factors, prime, root>>::get(),
           std::integral_constant<int, length>{}, a, b, sums);
  }

  template <int P, class Target>
  static void back(Word* sum, [[maybe_unused]] Target* target) {
    using Inverse = Scheduled<M, Chosen.inverse>;
    static_assert(Chosen.inverse.unscaled || M::model.canonical().contains(Inverse::schedule.output()));
    const Buffer<const Word, Chosen.basemul.output, M::model.wide_scale> source{sum};
    if constexpr (combines) {
      transform<M, Inverse, Chosen.primes.prime[P], root>(source, sum, sum);
    } else {
      transform<M, Inverse, Chosen.primes.prime[P], root>(source, sum, target);
    }
  }

  template <class Target>
  static void combine(const Word* residues, Target* target) {
    if constexpr (Chosen.lifted) {
      static_assert(primes_needed(integer_bound(Asked.q, Asked.n, product), Chosen.primes) <= count,
                    "ntt: overflow: the primes are too small for this sum of products.");
      using Outer =
          Arithmetic<V, AnyModulusReducer<Word, is_power_of_two(Asked.q)>, one_modulus(Asked.q, V::model)>;
      static constexpr CrtTable<Word> table =
          make_crt_table<Word>(M::model, Outer::model, Chosen.primes, Asked.q);
      if constexpr (Chosen.inverse.unscaled) {
        static constexpr ScaleTable<Word> scale = make_scale_table<Word>(M::model, Chosen.factors.blocks());
        using Unscaled =
            Buffer<const Word, Scheduled<M, Chosen.inverse>::schedule.output(), Chosen.inverse.scale>;
        V::run(ScalingCrtKernel<M, Outer, wrap>{}, &table, &scale, Unscaled{residues}, Asked.n, target);
      } else {
        V::run(CrtKernel<M, Outer, count, wrap>{}, &table, residues, length, Asked.n, target);
      }
    } else {
      V::run(WrapKernel<M, wrap>{}, &constants_of<M, Asked.q>, residues, Asked.n, target);
    }
  }
};

NTT_DETAIL_END

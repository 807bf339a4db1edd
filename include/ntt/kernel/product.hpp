// Runs a planned product by transform: forward, base product, inverse, and back to coefficients.
#pragma once

#include "ntt/kernel/base.hpp"
#include "ntt/kernel/combine.hpp"
#include "ntt/kernel/copy.hpp"
#include "ntt/plan/product.hpp"

NTT_DETAIL_BEGIN

/// Everything that one plan does, in the arithmetic M. Outputs must not overlap inputs, unless it says so.
template <class M, const Request& Asked, const Product& Plan>
class TransformEngine {
  using L = typename M::Lane;
  static constexpr Job job = Plan.job;
  static constexpr int count = Plan.primes.count;
  static constexpr RootChoice root{Plan.standard, Plan.standard ? Asked.root : 0};

 public:
  using Word = typename M::Word;
  static constexpr int length = Plan.geometry.length();

  /// Each operand is n coefficients, or else `length` transformed values for each prime in turn.
  /// A product of two spectra that stays transformed may overwrite either.
  template <class Target, class Left, class Right>
  static void multiply(Target* const* targets, const Left* const* left, const Right* const* right) {
    Scratch<Word, static_cast<std::size_t>(Plan.scratch_words)> scratch{Uninitialized{}};
    Word* const rights = scratch.data();
    Word* const residues = rights + (job.right.transformed ? 0 : job.columns * std::ptrdiff_t{length});
    Word* const lefts = residues + (Plan.in_place ? 0 : job.rows * count * std::ptrdiff_t{length});
    const auto home = [&](int row, int prime) {
      return Plan.in_place ? reinterpret_cast<Word*>(targets[row])
                           : residues + (row * count + prime) * std::ptrdiff_t{length};
    };

    for_each_constant<count>([&]<int P>() {
      using A = decltype(operand<P, job.left, Plan.left>(left[0], lefts));
      using B = decltype(operand<P, job.right, Plan.right>(right[0], rights));
      B b[static_cast<unsigned>(job.columns)];
      for (int c = 0; c < job.columns; ++c) {
        b[c] = operand<P, job.right, Plan.right>(
            right[c], job.right.transformed ? rights : rights + c * std::ptrdiff_t{length});
      }
      for (int first = 0; first < job.rows; first += Plan.rows_at_once) {
        A a[static_cast<unsigned>(Plan.rows_at_once * job.columns)];
        Word* sums[static_cast<unsigned>(Plan.rows_at_once)];
        Word* spare = lefts;
        for (int row = 0; row < Plan.rows_at_once; ++row) {
          sums[row] = home(first + row, P);
          for (int c = 0; c < job.columns; ++c) {
            a[row * job.columns + c] = operand<P, job.left, Plan.left>(left[(first + row) * job.columns + c],
                                                                       c == 0 ? sums[row] : spare);
            if (c > 0 && !job.left.transformed) spare += length;
          }
        }
        if constexpr (job.to_spectrum) {
          base<P>(a, b, targets + first);
        } else {
          base<P>(a, b, sums);
          for (int row = 0; row < Plan.rows_at_once; ++row) back<P>(sums[row], targets[first + row]);
        }
      }
    });
    if constexpr (combines) {
      for (int row = 0; row < job.rows; ++row) combine(home(row, 0), targets[row]);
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
        place_reductions(M::field, inverse_spec(Asked, Plan, M::field.canonical(), 0)).spec;
    Scratch<Word, sizeof(T) == sizeof(Word) ? 0 : std::size_t{length}> scratch{Uninitialized{}};
    const auto result = transform<M, Scheduled<M, spec>, Asked.q, root>(Buffer<const T, spec.input>{source},
                                                                        workspace(scratch, target), target);
    static_assert(M::field.canonical().contains(decltype(result)::range));
  }

  /// In place.
  template <bool ToStandard, class T>
  static void reorder([[maybe_unused]] T* values) {
    constexpr int exchanges = Plan.geometry.exchanges(M::width);
    if constexpr (exchanges > 0)
      L::run(ReorderKernel<L, exchanges, ToStandard>{}, values, static_cast<const T*>(values), length);
  }

 private:
  static constexpr bool combines = !job.to_spectrum && (Plan.lifted || length != Asked.n);
  static constexpr Wrap wrap = length == Asked.n ? Wrap::none
                               : Asked.cyclic    ? Wrap::cyclic
                                                 : Wrap::negacyclic;

  template <Operand Kind>
  static constexpr TransformSpec standard_forward =
      place_reductions(M::field, forward_spec(Asked, Plan, Kind, true)).spec;

  template <class S, class T>
  static Word* workspace(S& scratch, T* target) {
    return sizeof(T) == sizeof(Word) ? reinterpret_cast<Word*>(target) : scratch.data();
  }

  template <int P, Operand Kind, TransformSpec Spec, class Source, class Target>
  static auto transformed(const Source* source, Word* work, Target* target) {
    constexpr std::uint64_t prime = Plan.primes.prime[P];
    if constexpr (needs_staging(Spec, M::field, Asked.n, Kind)) {
      L::run(StageKernel<L, Asked.n, Spec.filled>{}, work, source, static_cast<Word>(prime));
      return transform<M, Scheduled<M, Spec>, prime, root>(Buffer<const Word, Spec.input>{work}, work,
                                                           target);
    } else {
      constexpr Range given = M::field.absolute(Kind.coefficients(Asked.q));
      return transform<M, Scheduled<M, Spec>, prime, root>(Buffer<const Source, given>{source}, work, target);
    }
  }

  template <int P, Operand Kind, TransformSpec Spec, class Source>
  static auto operand(const Source* source, [[maybe_unused]] Word* work) {
    if constexpr (Kind.transformed) {
      return Buffer<const Source, M::field.canonical()>{source + P * std::ptrdiff_t{length}};
    } else {
      return transformed<P, Kind, Spec>(source, work, work);
    }
  }

  template <int P, class A, class B, class Target>
  static void base(const A* a, const B* b, Target* const* sums) {
    constexpr std::uint64_t prime = Plan.primes.prime[P];
    L::run(BaseKernel<M, Plan.base, Plan.rows_at_once, job.to_spectrum, length>{}, &constants_of<M, prime>,
           Table<BaseTwiddles<M, Plan.geometry, prime, root>>::get(), std::integral_constant<int, length>{},
           a, b, sums);
  }

  template <int P, class Target>
  static void back(Word* sum, [[maybe_unused]] Target* target) {
    using Inverse = Scheduled<M, Plan.inverse>;
    static_assert(Plan.inverse.unscaled || M::field.canonical().contains(Inverse::schedule.output()));
    const Buffer<const Word, Plan.base.output, M::field.narrow_scale> source{sum};
    if constexpr (combines) {
      transform<M, Inverse, Plan.primes.prime[P], root>(source, sum, sum);
    } else {
      transform<M, Inverse, Plan.primes.prime[P], root>(source, sum, target);
    }
  }

  template <class Target>
  static void combine(const Word* residues, Target* target) {
    if constexpr (Plan.lifted) {
      static_assert(primes_needed(integer_bound(Asked.q, Asked.n, job), Plan.primes) <= count,
                    "ntt: overflow: the primes are too small for this sum of products.");
      using Outer =
          Arithmetic<L, AnyModulusReducer<Word, is_power_of_two(Asked.q)>, one_modulus(Asked.q, L::model)>;
      static constexpr CrtTable<Word> table =
          make_crt_table<Word>(M::field, Outer::field, Plan.primes, Asked.q);
      if constexpr (Plan.inverse.unscaled) {
        static constexpr ScaleTable<Word> scale = make_scale_table<Word>(M::field, Plan.geometry.blocks());
        using Unscaled =
            Buffer<const Word, Scheduled<M, Plan.inverse>::schedule.output(), Plan.inverse.scale>;
        L::run(ScalingCrtKernel<M, Outer, wrap>{}, &table, &scale, Unscaled{residues}, Asked.n, target);
      } else {
        L::run(CrtKernel<M, Outer, count, wrap>{}, &table, residues, length, Asked.n, target);
      }
    } else {
      L::run(WrapKernel<M, wrap>{}, &constants_of<M, Asked.q>, residues, Asked.n, target);
    }
  }
};

NTT_DETAIL_END

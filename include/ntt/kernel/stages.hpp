// The stages of one plan. Each takes buffers whose types hold their ranges and scales, and returns one.
#pragma once

#include "ntt/kernel/basemul.hpp"
#include "ntt/kernel/copy.hpp"
#include "ntt/kernel/crt.hpp"
#include "ntt/kernel/residues.hpp"
#include "ntt/plan/plan.hpp"

NTT_DETAIL_BEGIN

/// Working memory for a transform into Ts: the target itself, where those are the size of words.
template <class Math, class T, std::size_t Length>
class Workspace {
  using Word = typename Math::Word;
  static constexpr bool in_target = sizeof(T) == sizeof(Word);

 public:
  auto* for_target([[maybe_unused]] T* target) {
    if constexpr (!in_target) {
      return scratch_.data();
    } else if constexpr (std::is_floating_point_v<Word>) {
      return reinterpret_cast<Word*>(target);  // only vectors touch it, and they may alias anything
    } else {
      return as_words<Word>(target);
    }
  }

 private:
  Scratch<Word, in_target ? 0 : Length, wipes<typename Math::Vec>> scratch_{Uninitialized{}};
};

/// Checks a last stage's result against what its caller asked for.
template <class Target, class Result>
void arrives(Target /*target*/, Result /*result*/) {
  static_assert(Target::range.contains(Result::range) && Target::scale == Result::scale,
                "ntt: overflow: this value can leave its buffer's range.");
}

/// Math is the plan's arithmetic, and Arch serves element-wise work modulo q. P numbers the plan's primes.
template <class Arch, class Math, const RingSpec& Request, const Plan& ThePlan>
class Stages {
  using V = typename Math::Vec;
  static constexpr Factorization factors = ThePlan.factors;

 public:
  using Arithmetic = Math;
  using Word = typename Math::Word;
  static constexpr RootChoice root = ThePlan.lifted ? RootChoice{} : root_choice(Request, ThePlan.standard);
  static constexpr int length = ThePlan.length();
  static constexpr int exchanges = factors.exchanges(Math::width);
  static constexpr Range coefficients = Residues<Request.q>::range;
  /// Whether an inverse transform leaves anything but the coefficients.
  static constexpr bool recombines = ThePlan.lifted || length != Request.n;
  static_assert(length == Request.n ? factors.cyclotomic == Request.quotient.cyclotomic(Request.n)
                                    : length >= 2 * Request.n,
                "ntt: overflow: the transform is too short for this product.");
  static_assert(ThePlan.lifted || (Math::model.exact() && Math::model.q == Request.q));

  /// From n integers. `work` and `target` may be the source, where that is as long as the transform.
  template <int P, TransformSpec Spec, class Source, class Work, class Target>
  static auto forward(Source source, Work* work, Target* target) {
    static_assert(Spec.factors == factors && Spec.filled >= Request.n,
                  "ntt: overflow: a transform drops part of its input.");
    constexpr std::uint64_t prime = ThePlan.primes.prime[P];
    constexpr Range absolute = Math::model.absolute(Source::range);
    if constexpr (Spec.filled == Request.n && Math::model.holds(absolute)) {
      return transform<Math, Spec, prime, root>(widen<absolute>(source), work, target);
    } else {
      const auto padded = into<Spec.input>(work);
      V::template run<PadKernel<Math, Request.n, Spec.filled>>(&constants_of<Math, prime>, padded, source);
      return transform<Math, Spec, prime, root>(filled(padded), work, target);
    }
  }

  template <int P, BasemulPlan Basemul, bool OneRow, int Exchanges = exchanges, class Left, class Right,
            class Outputs>
  static void multiply(const Left* left, const Right* right, Outputs outputs, auto rows) {
    base_product<Math, Basemul, OneRow, factors, ThePlan.primes.prime[P], root, Exchanges>(left, right,
                                                                                           outputs, rows);
  }

  /// No type holds the length that an `unscaled` inverse leaves, so the caller says whether it will take that
  /// out.
  template <int P, TransformSpec Spec, bool Unscaled = false, class Source, class Work, class Target>
  static auto inverse(Source source, Work* work, Target* target) {
    static_assert(Spec.factors == factors && Spec.inverse);
    static_assert(Spec.unscaled == Unscaled, "ntt: an inverse leaves its scale, and no stage takes it out.");
    return transform<Math, Spec, ThePlan.primes.prime[P], root>(source, work, target);
  }

  /// From the inverses modulo each prime in turn, of this sum of products, to its
  /// coefficients.
  template <IntegerSum Total, bool Unscaled, class Product, class Target>
  static auto recombine(Product product, Target* target) {
    static_assert(
        !ThePlan.lifted || proved::primes_determine(ThePlan.primes.prime, ThePlan.primes.count, Total),
        "ntt: overflow: the primes are too small for this sum of products.");
    if constexpr (length != Request.n && Request.quotient.is_trinomial) {
      Scratch<Target, 2 * std::size_t{Request.n}, wipes<V>, 8192> whole{Uninitialized{}};
      to_residues<Total, false, Unscaled>(product, 2 * Request.n, into<coefficients>(whole.data()));
      fold_trinomial(into<coefficients>(whole.data()), into<coefficients>(target));
    } else {
      to_residues<Total, length != Request.n, Unscaled>(product, Request.n, into<coefficients>(target));
    }
    return filled(into<coefficients>(target));
  }

 private:
  /// What works modulo q in the plan's registers.
  static auto outer_vector() {
    if constexpr (needs_full_lanes(V::model, Request.q)) {
      return typename V::FullLanes{};
    } else {
      return V{};
    }
  }

  template <IntegerSum Total, bool Padded, bool Unscaled, class Product, class Target>
  static void to_residues(Product product, std::ptrdiff_t n, Target target) {
    constexpr Quotient quotient = Padded ? Request.quotient : Quotient{};
    if constexpr (!ThePlan.lifted) {
      static_assert(!Unscaled);
      V::template run<WrapKernel<Math, Padded, quotient>>(product, n, target);
    } else if constexpr (!holds_ring(V::model.word, Request.q) && !needs_full_lanes(V::model, Request.q)) {
      // The product of two Smalls, in a word that is too narrow for q.
      static_assert(ThePlan.primes.count == 1 && !Padded && !Unscaled &&
                    Math::residues.contains(Product::range));
      Residues<Request.q>::template map<Arch, Request.n>(eltwise::Recenter<Math::model.q>{}, Request.n,
                                                         target, product);
    } else {
      using Lanes = decltype(outer_vector());
      using Outer =
          detail::Arithmetic<Lanes, AnyModulusReducer<Word, Request.q>, one_modulus(Request.q, Lanes::model)>;
      if constexpr (Unscaled) {
        static_assert(ThePlan.primes.count == 1 && Padded);
        static constexpr auto undo = make_scale_entry<Word>(Math::model, factors.blocks(), Product::scale);
        V::template run<ScalingCrtKernel<Math, Outer, quotient, Total>>(&undo, product, n, target);
      } else {
        static constexpr auto weights = make_crt_weights<Word>(Outer::model, ThePlan.primes, Request.q);
        static constexpr auto garner = make_garner_table<Word>(Math::model, ThePlan.primes);
        V::template run<CrtKernel<Math, Outer, ThePlan.primes.count, Padded, quotient>>(
            &garner, &weights, product, length, n, target);
      }
    }
  }

  /// x^n is -A x^K - B. From the top down, each stretch of high terms lands wholly below itself.
  template <class Whole, class Target>
  static void fold_trinomial(Whole whole, Target target) {
    using Modulo = Residues<Request.q>;
    using Unsigned = typename Modulo::Word;
    constexpr auto n = static_cast<std::ptrdiff_t>(Request.n);
    constexpr auto power = static_cast<std::ptrdiff_t>(Request.quotient.power);
    const auto terms = filled(whole);
    for (std::ptrdiff_t end = n - 1; end > 0; end -= n - power) {
      const std::ptrdiff_t first = larger<std::ptrdiff_t>(end - (n - power), 0);
      Modulo::template map<Arch, 0, Unsigned>(
          eltwise::AddMultiple<residue_of(-Int{Request.quotient.middle}, Request.q)>{},
          static_cast<std::size_t>(end - first), whole + (first + power), terms + (first + power),
          terms + (n + first));
    }
    Modulo::template map<Arch, Request.n, Unsigned>(
        eltwise::AddMultiple<residue_of(-Int{Request.quotient.constant}, Request.q)>{}, Request.n, target,
        terms, terms + n);
  }
};

NTT_DETAIL_END

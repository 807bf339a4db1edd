// A ring's element-wise kernels. They gain nothing by width, so they run on its baseline.
#pragma once

#include "ntt/engine/calls.hpp"
#include "ntt/engine/engine.hpp"

NTT_DETAIL_BEGIN

template <class RingEngine>
class ElementwiseCalls {
  using ModuloQ = typename RingEngine::ModuloQ;
  using Coefficient = typename RingEngine::Coefficient;
  template <class Arch>
  using On = typename RingEngine::template Elementwise<Arch>;
  static constexpr std::size_t n = RingEngine::n;

 public:
  /// `reduce` takes any multiple of this.
  static constexpr std::size_t granule = n % 64 == 0 ? 64 : 1;

  /// One step on each of n coefficients, in words of this type. The target may be a source.
  template <class Word = void, class Step, class Target, class... Source>
  static void map(Step step, Target target, Source... sources) {
    call<RingEngine, Map<std::conditional_t<std::is_void_v<Word>, typename ModuloQ::SumWord, Word>>>(
        step, target, sources...);
  }

  template <class Source>
  static void scale(Coefficient* target, Source source, std::uint64_t factor) {
    using Word = typename ModuloQ::Word;
    map<Word>(eltwise::Scale<Word>{static_cast<Word>(factor)}, into<RingEngine::residues>(target), source);
  }

  /// Brings `count` integers into [0, q).
  template <class Source>
  static void reduce(Coefficient* target, Source source, std::size_t count = n) {
    call<RingEngine, Reduce>(target, source, count);
  }

  /// Copies any number of coefficients, or their negatives.
  template <class Source>
  static void copy_signed(Coefficient* target, Source source, std::size_t count, bool negated) {
    call<RingEngine, CopySigned>(target, source, count, negated);
  }

  template <class Step, class... Source>
  static std::uint64_t largest(Step step, Source... sources) {
    return call<RingEngine, Largest>(step, sources...);
  }

  template <class Word>
  struct Map {
    using Result = void;
    template <class Step, class Target, class... Source>
    static void run(Step step, Target target, Source... sources) {
      RingEngine::on_baseline(
          [=]<class Arch>() { ModuloQ::template map<On<Arch>, n, Word>(step, n, target, sources...); });
    }
  };

  struct Reduce {
    using Result = void;
    template <class Source>
    static void run(Coefficient* target, Source source, std::size_t count) {
      RingEngine::on_baseline([=]<class Arch>() {
        ModuloQ::template reduce<On<Arch>, granule == 1 ? 0 : granule>(count, target, source);
      });
    }
  };

  struct CopySigned {
    using Result = void;
    template <class Source>
    static void run(Coefficient* target, Source source, std::size_t count, bool negated) {
      const auto sink = into<RingEngine::residues>(target);
      RingEngine::on_baseline([=]<class Arch>() {
        if (negated) return ModuloQ::template map<On<Arch>, 0>(eltwise::Negate{}, count, sink, source);
        ModuloQ::template map<On<Arch>, 0>(eltwise::Copy{}, count, sink, source);
      });
    }
  };

  struct Largest {
    using Result = std::uint64_t;
    template <class Step, class... Source>
    static std::uint64_t run(Step step, Source... sources) {
      return RingEngine::on_baseline(
          [=]<class Arch>() { return ModuloQ::template largest<On<Arch>, n>(step, sources...); });
    }
  };
};

NTT_DETAIL_END

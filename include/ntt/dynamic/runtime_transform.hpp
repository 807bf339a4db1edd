// Runs a list of closed passes, depth first, and the base product between two such lists.
#pragma once

#include "ntt/dynamic/pass_list.hpp"
#include "ntt/dynamic/residues.hpp"
#include "ntt/kernel/basemul.hpp"

NTT_DETAIL_BEGIN

/// As PassBody, for a closed pass. The factor that an inverse cancels is in its table alone.
template <class F, PassKind Kind>
struct InvariantBody {
  static constexpr Codelet codelet =
      invariant_codelet(F::limits.model, Kind, F::limits.invariant(Kind.inverse));
  static constexpr Range input = F::limits.invariant(Kind.inverse).range;
  static constexpr int scale = 0;
  static constexpr int output_scale = 0;
  static constexpr Range stored(int) { return Kind.canonicalizes() ? F::limits.model.canonical() : input; }
};

NTT_KERNEL_BEGIN

/// One pass over whole groups, in place. One that ends in [0, q) leaves integers, even after doubles.
template <class F, PassKind Kind>
struct InvariantKernel {
  using M = typename F::M;
  using Word = typename F::Word;
  using Body = InvariantBody<F, Kind>;

  void operator()(const Constants<Word>* constants, const Word* twiddles, Word* data,
                  std::ptrdiff_t given_stride, std::ptrdiff_t length) const {
    using Target = std::conditional_t<Kind.canonicalizes(), typename F::Residue, Word>;
    const M m(*constants);
    const std::ptrdiff_t stride = Kind.place == PassKind::inner && M::width > 1 ? M::width : given_stride;
    NTT_NO_UNROLL
    for (std::ptrdiff_t i = 0; i < length;) {
      PassLoop<Body>::template run<false>(m, data + i, reinterpret_cast<Target*>(data + i), stride, 0,
                                          M::width, twiddles);
      i += M::width;
      if ((i & stride) != 0) {
        i += ((1 << Kind.layers) - 1) * stride;
        twiddles += constant<Body::codelet.twiddles.words>;
      }
    }
  }
};

NTT_KERNEL_END

/// `Ends` is whether the lists hold inner passes. Without them, fewer kernels are compiled.
template <class F, bool Ends>
class PassRunner {
  using Word = typename F::Word;

 public:
  explicit PassRunner(const TransformTables& tables)
      : tables_(tables), length_(tables.factors.length()), chunk_(smaller(length_, cached)) {}

  /// Calls f(start, length) for each stretch that stays in the first-level cache.
  template <class Visitor>
  void for_each_chunk(Visitor visit) const {
    for (std::ptrdiff_t start = 0; start < length_; start += chunk_) visit(start, chunk_);
  }

  /// A forward pass runs each group that starts in this chunk, and an inverse pass each that ends in it.
  template <bool Inverse>
  void advance(Word* data, std::ptrdiff_t start) const {
    for (const RuntimePass& pass : Inverse ? tables_.inverse : tables_.forward) {
      const std::ptrdiff_t length = larger<std::ptrdiff_t>(pass.shape.group(), chunk_);
      const std::ptrdiff_t first = Inverse ? start + chunk_ - length : start;
      if ((first & (length - 1)) == 0) run<Inverse>(pass, data, first, length);
    }
  }

 private:
  static constexpr std::ptrdiff_t cached = 16384 / sizeof(Word);

  template <bool Inverse>
  void run(const RuntimePass& pass, Word* data, std::ptrdiff_t first, std::ptrdiff_t length) const {
    const std::ptrdiff_t groups_before = first >> std::countr_zero(static_cast<unsigned>(pass.shape.group()));
    const Word* twiddles = tables_.words<Word>() + pass.table + groups_before * pass.twiddle_words;
    const auto attempt = [&]<PassKind Kind>() {
      if (pass.kind.place != Kind.place || pass.kind.layers != Kind.layers) return;
      F::V::run(InvariantKernel<F, Kind>{}, tables_.prime.constants<Word>(), twiddles, data + first,
                std::ptrdiff_t{pass.shape.stride}, length);
    };
    for_each_constant<most_invariant_layers>(
        [&]<int Index>() { attempt.template operator()<PassKind{Inverse, PassKind::middle, Index + 1}>(); });
    if constexpr (Inverse) attempt.template operator()<end_pass(F::vec, true, PassKind::outer)>();
    if constexpr (Ends && (!Inverse || F::vec.width > 1))
      attempt.template operator()<end_pass(F::vec, Inverse, PassKind::inner)>();
  }

  const TransformTables& tables_;
  std::ptrdiff_t length_;
  std::ptrdiff_t chunk_;
};

/// The base product of `length` words from `start`, into the left operand. `Finished` results are residues.
template <class F, int Block, Range Given, bool Finished>
void multiply_blocks(const TransformTables& tables, typename F::Word* left, const typename F::Word* right,
                     std::ptrdiff_t start, std::ptrdiff_t length) {
  using Word = typename F::Word;
  constexpr BasemulPlan plan = plan_basemul(F::limits.model, Block, 1, Given, Given, Finished);
  static_assert(plan.feasible && F::limits.inverse.range.contains(plan.output),
                "ntt: overflow: the inverse passes were planned for a smaller input.");
  using Kernel = BasemulKernel<typename F::M, plan, 1, Finished, shortest_vector_length>;
  const Buffer<const Word, Given> a{left + start};
  const Buffer<const Word, Given> b{right + start};
  auto* const target =
      reinterpret_cast<std::conditional_t<Finished, typename F::Residue, Word>*>(left + start);
  // The table's first entry serves finished results, which therefore start at 0.
  const Word* table = tables.words<Word>();
  if constexpr (Block > 1) table += (start >> std::countr_zero(unsigned{Block})) * Kernel::Form::zeta_words;
  F::V::run(Kernel{}, tables.prime.constants<Word>(), table, length, &a, &b, &target);
}

/// Leaves the product in `left`, as residues, and the right operand transformed. Each chunk goes through the
/// end of both transforms, the base product and the start of the inverse while it is in cache.
template <class F>
void multiply_words(const TransformTables& tables, typename F::Word* left, typename F::Word* right,
                    bool right_is_transformed) {
  constexpr int block = F::limits.block;
  constexpr Range transformed = block == 1 ? F::limits.model.canonical() : F::limits.forward.range;
  const PassRunner<F, block == 1> passes(tables);
  passes.for_each_chunk([&](std::ptrdiff_t start, std::ptrdiff_t length) {
    if (!right_is_transformed) passes.template advance<false>(right, start);
    passes.template advance<false>(left, start);
    multiply_blocks<F, block, transformed, false>(tables, left, right, start, length);
    passes.template advance<true>(left, start);
  });
}

NTT_DETAIL_END

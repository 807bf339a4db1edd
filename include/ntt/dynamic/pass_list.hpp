// A transform planned at run time: its list of closed passes, checked for its prime, and its twiddles.
#pragma once

#include <vector>

#include "ntt/dynamic/erased.hpp"
#include "ntt/plan/twiddles.hpp"

NTT_DETAIL_BEGIN

struct RuntimePass {
  PassKind kind;
  PassShape shape;
  int twiddle_words = 0;     ///< of one group
  std::ptrdiff_t table = 0;  ///< where they start
};

struct TransformTables {
  ClassId family = ClassId::scalar;
  Factorization factors;
  RuntimeModulus prime;
  std::vector<RuntimePass> forward;  ///< both in the order that they run
  std::vector<RuntimePass> inverse;
  Memory<std::byte> memory;  ///< the base product's table, then those of the passes
  std::size_t bytes = 0;

  template <class Word>
  [[nodiscard]] const Word* words() const {
    return reinterpret_cast<const Word*>(memory.get());
  }
};

/// A standard transform ends in [0, q), and its inverse starts from values that carry no factor.
enum class Purpose : std::uint8_t { product, standard };

/// Lists the passes, and checks each with the real prime. Returns how many words the twiddles take.
/// This and `write_twiddles` each hold a whole Codelet, so they keep their stack frames apart.
NTT_NOINLINE inline std::ptrdiff_t list_passes(TransformTables& tables, const ModulusClass& limits,
                                               Purpose purpose) {
  const ArithmeticModel& model = limits.model;
  const Factorization& factors = tables.factors;
  const int width = model.vec.width;
  std::ptrdiff_t words = TwiddleWriter::basemul_words(model, factors);
  for (const bool inverse : {false, true}) {
    std::vector<RuntimePass>& passes = inverse ? tables.inverse : tables.forward;
    const bool has_inner = factors.block < width || (purpose == Purpose::standard && !inverse);
    for_each_invariant_pass(model.vec, factors, inverse, has_inner, [&](const PassKind& kind, int layer) {
      passes.insert(inverse ? passes.begin() : passes.end(),
                    {kind, pass_shape(factors, width, layer, kind.layers)});
    });
    for (RuntimePass& pass : passes) {
      const Codelet codelet = invariant_codelet(model, pass.kind, limits.invariant(inverse));
      if (!keeps_invariant(model, tables.prime.value(), codelet, pass.kind, limits.invariant(inverse)))
        fail("overflow: a compiled pass does not keep its bounds modulo ", tables.prime.value());
      pass.twiddle_words = codelet.twiddles.words;
      pass.table = (words + width - 1) & -width;
      words = pass.table + std::ptrdiff_t{codelet.twiddles.words} * (factors.length() / pass.shape.group());
    }
  }
  return words;
}

template <class Word>
NTT_NOINLINE void write_twiddles(TransformTables& tables, const ModulusClass& limits, Purpose purpose,
                                 std::uint64_t root) {
  const ArithmeticModel& model = limits.model;
  auto* const table = reinterpret_cast<Word*>(tables.memory.get());
  const TwiddleWriter writer(model, tables.factors, tables.prime.value(), root);
  writer.write_basemul(table);
  for (const bool inverse : {false, true}) {
    const TransformSpec spec{.factors = tables.factors,
                             .inverse = inverse,
                             .scale = purpose == Purpose::product ? model.wide_scale : 0};
    for (const RuntimePass& pass : inverse ? tables.inverse : tables.forward)
      writer.write_pass(table + pass.table, spec, pass.shape,
                        invariant_codelet(model, pass.kind, limits.invariant(inverse)).twiddles);
  }
}

/// The root has the factorization's order.
template <class Arch>
NTT_NOINLINE TransformTables build_tables(ClassId family, const Factorization& factors, std::uint64_t prime,
                                          std::uint64_t root, Purpose purpose) {
  TransformTables tables{family, factors, RuntimeModulus(prime), {}, {}, {}};
  with_class<Arch>(family, [&]<class F>() {
    // A vector may read one word past an entry.
    tables.bytes =
        static_cast<std::size_t>(list_passes(tables, F::limits, purpose) + 1) * sizeof(typename F::Word);
    tables.memory = make_memory<std::byte>(tables.bytes);
    zero_memory(tables.memory.get(), tables.bytes);
    write_twiddles<typename F::Word>(tables, F::limits, purpose, root);
  });
  return tables;
}

NTT_DETAIL_END

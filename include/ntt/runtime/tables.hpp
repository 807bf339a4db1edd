// A transform planned at run time: its list of closed passes, checked for its prime, and its twiddles.
#pragma once

#include <vector>

#include "ntt/plan/twiddles.hpp"
#include "ntt/runtime/numbers.hpp"

NTT_DETAIL_BEGIN

struct RuntimePass {
  PassKind kind;
  PassShape shape;
  int twiddle_words = 0;     ///< of one group
  std::ptrdiff_t table = 0;  ///< where they start
};

struct TransformTables {
  FamilyId family = FamilyId::scalar;
  Geometry geometry;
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
/// This and `write_twiddles` each hold a whole Program, so they keep their stack frames apart.
[[gnu::noinline]] inline std::ptrdiff_t list_passes(TransformTables& tables, const FamilyModel& model,
                                                    Purpose purpose) {
  const Field& field = model.field;
  const Geometry& geometry = tables.geometry;
  const int width = field.lane.width;
  std::ptrdiff_t words = TwiddleWriter::base_words(field, geometry);
  for (const bool inverse : {false, true}) {
    std::vector<RuntimePass>& passes = inverse ? tables.inverse : tables.forward;
    const bool has_inner = geometry.block < width || (purpose == Purpose::standard && !inverse);
    for_each_closed_pass(field.lane, geometry, inverse, has_inner, [&](const PassKind& kind, int layer) {
      passes.insert(inverse ? passes.begin() : passes.end(),
                    {kind, pass_shape(geometry, width, layer, kind.layers)});
    });
    for (RuntimePass& pass : passes) {
      const Program program = closed_program(field, pass.kind, model.closure(inverse));
      if (!stays_closed(field, tables.prime.value(), program, pass.kind, model.closure(inverse)))
        fail("overflow: a compiled pass does not keep its bounds modulo ", tables.prime.value());
      pass.twiddle_words = program.twiddles.words;
      pass.table = (words + width - 1) & -width;
      words = pass.table + std::ptrdiff_t{program.twiddles.words} * (geometry.length() / pass.shape.group());
    }
  }
  return words;
}

template <class Word>
[[gnu::noinline]] void write_twiddles(TransformTables& tables, const FamilyModel& model, Purpose purpose,
                                      std::uint64_t root) {
  const Field& field = model.field;
  auto* const table = reinterpret_cast<Word*>(tables.memory.get());
  const TwiddleWriter writer(field, tables.geometry, tables.prime.value(), root);
  writer.write_base(table);
  for (const bool inverse : {false, true}) {
    const TransformSpec spec{.geometry = tables.geometry,
                             .inverse = inverse,
                             .scale = purpose == Purpose::product ? field.narrow_scale : 0};
    for (const RuntimePass& pass : inverse ? tables.inverse : tables.forward)
      writer.write_pass(table + pass.table, spec, pass.shape,
                        closed_program(field, pass.kind, model.closure(inverse)).twiddles);
  }
}

/// The root has the geometry's order.
template <class Arch>
[[gnu::noinline]] TransformTables build_tables(FamilyId family, const Geometry& geometry, std::uint64_t prime,
                                               std::uint64_t root, Purpose purpose) {
  TransformTables tables{family, geometry, RuntimeModulus(prime), {}, {}, {}};
  with_family<Arch>(family, [&]<class F>() {
    // A lane may read one word past an entry.
    tables.bytes =
        static_cast<std::size_t>(list_passes(tables, F::model, purpose) + 1) * sizeof(typename F::Word);
    tables.memory = make_memory<std::byte>(tables.bytes);
    zero_memory(tables.memory.get(), tables.bytes);
    write_twiddles<typename F::Word>(tables, F::model, purpose, root);
  });
  return tables;
}

NTT_DETAIL_END

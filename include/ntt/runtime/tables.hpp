// A transform planned at run time: its list of closed passes, checked for its prime, and its twiddles.
#pragma once

#include <vector>

#include "ntt/plan/twiddles.hpp"
#include "ntt/runtime/numbers.hpp"

NTT_DETAIL_BEGIN

struct RuntimePass {
  PassKind kind;
  std::ptrdiff_t stride;
  int group_bits;
  int twiddle_words;     ///< of one group
  std::ptrdiff_t table;  ///< where they start

  [[nodiscard]] std::ptrdiff_t group() const { return std::ptrdiff_t{1} << group_bits; }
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

/// The root has the geometry's order.
template <class Word>
void write_tables(TransformTables& tables, const FamilyModel& model, Purpose purpose, std::uint64_t root) {
  const Field& field = model.field;
  const Geometry& geometry = tables.geometry;
  const std::uint64_t q = tables.prime.value();
  const auto for_each_pass = [&](auto visit) {
    for (const bool inverse : {false, true}) {
      const bool has_inner = geometry.block < field.lane.width || (purpose == Purpose::standard && !inverse);
      for_each_closed_pass(field.lane, geometry, inverse, has_inner, [&](const PassKind& kind, int layer) {
        visit(kind, pass_shape(geometry, field.lane.width, layer, kind.layers),
              closed_program(field, kind, model.closure(inverse)));
      });
    }
  };

  std::ptrdiff_t words = TwiddleWriter::base_words(field, geometry);
  for_each_pass([&](const PassKind& kind, const PassShape& shape, const Program& program) {
    if (!stays_closed(field, q, program, kind, model.closure(kind.inverse)))
      fail("overflow: a compiled pass does not keep its bounds modulo ", q);
    const int bits = std::countr_zero(static_cast<unsigned>(shape.group()));
    words = (words + field.lane.width - 1) & -field.lane.width;
    std::vector<RuntimePass>& passes = kind.inverse ? tables.inverse : tables.forward;
    passes.insert(kind.inverse ? passes.begin() : passes.end(),
                  RuntimePass{kind, shape.stride, bits, program.twiddle_words, words});
    words += std::ptrdiff_t{program.twiddle_words} * (geometry.length() >> bits);
  });

  // A lane may read one word past an entry.
  tables.bytes = static_cast<std::size_t>(words + 1) * sizeof(Word);
  tables.memory = make_memory<std::byte>(tables.bytes);
  zero_memory(tables.memory.get(), tables.bytes);
  auto* const table = reinterpret_cast<Word*>(tables.memory.get());
  const TwiddleWriter writer(field, geometry, q, root);
  writer.write_base(table);
  auto forward = tables.forward.begin();
  auto inverse = tables.inverse.rbegin();
  for_each_pass([&](const PassKind& kind, const PassShape& shape, const Program& program) {
    const TransformSpec spec{.geometry = geometry,
                             .inverse = kind.inverse,
                             .scale = purpose == Purpose::product ? field.narrow_scale : 0};
    writer.write_pass(table + (kind.inverse ? *inverse++ : *forward++).table, spec, shape, program);
  });
}

template <class Arch>
[[gnu::noinline]] TransformTables build_tables(FamilyId family, const Geometry& geometry, std::uint64_t prime,
                                               std::uint64_t root, Purpose purpose) {
  TransformTables tables{family, geometry, RuntimeModulus(prime), {}, {}, {}};
  with_family<Arch>(family,
                    [&]<class F>() { write_tables<typename F::Word>(tables, F::model, purpose, root); });
  return tables;
}

NTT_DETAIL_END

// One register of a base product: its terms, summed and reduced as the plan says.
#pragma once

#include "ntt/kernel/arithmetic.hpp"
#include "ntt/plan/basemul_plan.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// The sum of term(column, step), over all columns and steps. Where one wide sum holds them all, it is left
/// wide.
template <BasemulPlan Basemul, class Math, class F>
auto sum_of_terms(const Math& math, F term) {
  constexpr int steps = basemul_form(Math::Vec::model, Basemul.block).steps;
  constexpr int column_chunks = Basemul.columns / Basemul.chunk_columns;
  constexpr int step_chunks = steps / Basemul.chunk_steps;
  static_assert(Basemul.columns % Basemul.chunk_columns == 0 && steps % Basemul.chunk_steps == 0);
  const auto chunk = [&](int column_chunk, int step_chunk) {
    return math.template wide_sum<Basemul.chunk_columns, 7>([&](int c) {
      return math.template wide_sum<Basemul.chunk_steps, 15>([&](int s) {
        return term(column_chunk * Basemul.chunk_columns + c, step_chunk * Basemul.chunk_steps + s);
      });
    });
  };
  if constexpr (column_chunks * step_chunks == 1) {
    return chunk(0, 0);
  } else {
    return math.template sum<column_chunks>([&](int c) {
      return math.template sum<step_chunks>([&](int s) { return math.reduce_wide(chunk(c, s)); });
    });
  }
}

/// A row's operands. A few are copied, so that no store can change their pointers, which then stay in
/// registers.
template <class Source, int Columns>
class Operands {
 public:
  explicit Operands(const Source* sources) : sources_(sources) {
    repeat<copied>([&](int column) { copies_[column] = sources[column]; });
  }
  Source operator[](int column) const { return copied > 0 ? copies_[column] : sources_[column]; }

 private:
  static constexpr int copied = Columns <= 8 ? Columns : 0;
  const Source* sources_;
  Source copies_[static_cast<unsigned>(larger(copied, 1))] = {};
};

NTT_KERNEL_END
NTT_DETAIL_END

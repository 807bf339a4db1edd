// The base product: for each row, the sum over columns of left times right, modulo each x^block - zeta.
#pragma once

#include "ntt/kernel/base/blocks.hpp"
#include "ntt/kernel/base/ordered.hpp"
#include "ntt/kernel/base/pointwise.hpp"
#include "ntt/kernel/transform.hpp"

NTT_DETAIL_BEGIN

template <class M, Base Plan>
inline constexpr bool stays_in_registers =
    Plan.block <= M::Lane::model.short_block && Plan.columns <= 8 && Plan.chunk_columns == Plan.columns &&
    Plan.chunk_steps == Plan.block;

/// Takes a length that `Multiple` divides. An output may be the same memory as a left operand of its row.
template <class M, Base Plan, int Rows, bool Unscaled, int Multiple>
using BaseKernel =
    std::conditional_t<stays_in_registers<M, Plan>, OrderedBaseKernel<M, Plan, Rows, Unscaled, Multiple>,
                       std::conditional_t<Plan.block == 1, PointwiseKernel<M, Plan, Rows, Unscaled>,
                                          BlockKernel<M, Plan, Rows, Unscaled, Multiple>>>;

template <class M, Geometry G, std::uint64_t Prime, RootChoice Root>
struct BaseTwiddles {
  using Word = typename M::Word;
  static constexpr int words = TwiddleWriter::base_words(M::field, G);
  static constexpr bool compilable = G.block == 1 || G.blocks() <= 4096;

  static constexpr void write(Word* table) {
    const Geometry used = G.block == 1 ? Geometry{.cyclic = true} : G;
    TwiddleWriter(M::field, used, Prime, G.block == 1 ? 1 : Root.find(G.order(), Prime)).write_base(table);
  }
};

NTT_DETAIL_END

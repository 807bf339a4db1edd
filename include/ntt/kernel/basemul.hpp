// The base product: for each row, the sum over columns of left times right, modulo each x^block - zeta.
#pragma once

#include "ntt/kernel/basemul/blocks.hpp"
#include "ntt/kernel/basemul/pointwise.hpp"
#include "ntt/kernel/in_order/short_basemul.hpp"
#include "ntt/kernel/transform.hpp"

NTT_DETAIL_BEGIN

template <class M, BasemulPlan Basemul>
inline constexpr bool stays_in_registers =
    Basemul.block <= M::Vec::model.short_block && Basemul.columns <= 8 &&
    Basemul.chunk_columns == Basemul.columns && Basemul.chunk_steps == Basemul.block;

/// Takes a length that `Multiple` divides. An output may be the same memory as a left operand of its row.
template <class M, BasemulPlan Basemul, int Rows, bool Unscaled, int Multiple>
using BasemulKernel =
    std::conditional_t<stays_in_registers<M, Basemul>,
                       ShortBasemulKernel<M, Basemul, Rows, Unscaled, Multiple>,
                       std::conditional_t<Basemul.block == 1, PointwiseKernel<M, Basemul, Rows, Unscaled>,
                                          BlockKernel<M, Basemul, Rows, Unscaled, Multiple>>>;

template <class M, Factorization G, std::uint64_t Prime, RootChoice Root>
struct BasemulTwiddles {
  using Word = typename M::Word;
  static constexpr int words = TwiddleWriter::basemul_words(M::model, G);
  static constexpr bool compilable = G.block == 1 || G.blocks() <= 4096;

  static constexpr void write(Word* table) {
    const Factorization used = G.block == 1 ? Factorization{.cyclic = true} : G;
    TwiddleWriter(M::model, used, Prime, G.block == 1 ? 1 : Root.find(G.order(), Prime)).write_basemul(table);
  }
};

NTT_DETAIL_END

// The base product: for each row, the sum over columns of left times right, modulo each x^block - zeta.
#pragma once

#include "ntt/kernel/basemul/blocks.hpp"
#include "ntt/kernel/basemul/pointwise.hpp"
#include "ntt/kernel/basemul/reordering.hpp"
#include "ntt/kernel/in_order/short_basemul.hpp"
#include "ntt/kernel/transform.hpp"

NTT_DETAIL_BEGIN

template <class M, BasemulPlan Basemul, class Output>
inline constexpr bool stays_in_registers =
    Basemul.block <= M::Vec::model.short_block && Basemul.columns <= 8 &&
    Basemul.chunk_columns == Basemul.columns && Basemul.chunk_steps == Basemul.block &&
    requires { typename Output::Element; };

/// Takes a length that `Multiple` divides, in the layout after so many `Exchanges`. With one row, the output
/// may be the same memory as any operand, and with more, as a left operand of its row.
template <class M, BasemulPlan Basemul, int Rows, int Exchanges, int Multiple, class Output>
using BasemulKernel =
    std::conditional_t<stays_in_registers<M, Basemul, Output>, ShortBasemulKernel<M, Basemul, Rows, Multiple>,
                       std::conditional_t<Basemul.block == 1, PointwiseKernel<M, Basemul, Rows>,
                                          BlockKernel<M, Basemul, Rows, Exchanges, Multiple>>>;

template <class M, Factorization Factors, std::uint64_t Prime, RootChoice Root, int Exchanges>
struct BasemulTwiddles {
  using Word = typename M::Word;
  static constexpr int words = TwiddleWriter::basemul_words(M::model, Factors);
  static constexpr bool compilable = Factors.blocks() <= 4096;

  static constexpr void write(Word* table) {
    TwiddleWriter(M::model, Factors, Prime, Root.find(Factors.order(), Prime))
        .write_basemul(table, Exchanges);
  }
};

/// `left` has the operands row by row. Each output says what range and scale it takes.
template <class M, BasemulPlan Basemul, int Rows, Factorization Factors, std::uint64_t Prime, RootChoice Root,
          int Exchanges = Factors.exchanges(M::width), class Left, class Right, class Output>
void base_product(const Left* left, const Right* right, const Output* outputs) {
  static_assert(Basemul.block == Factors.block);
  constexpr int length = Factors.length();
  const typename M::Word* zetas = nullptr;
  if constexpr (Factors.block > 1) zetas = Table<BasemulTwiddles<M, Factors, Prime, Root, Exchanges>>::get();
  constexpr bool reorders = requires { left->values; };
  static_assert(!reorders || (Rows * Basemul.columns == 1 && Exchanges > 0));
  using Product = BasemulKernel<M, Basemul, Rows, Exchanges, reorders ? M::width : length, Output>;
  using Kernel =
      std::conditional_t<reorders, ReorderingProductKernel<M, Product, Exchanges, (Factors.block > 1)>,
                         Product>;
  M::Vec::run(Kernel{}, &constants_of<M, Prime>, zetas, std::integral_constant<int, length>{}, left, right,
              outputs);
}

NTT_DETAIL_END

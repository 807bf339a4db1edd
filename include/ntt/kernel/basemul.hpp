// The base product: for each row, the sum over columns of left times right, modulo each x^block - zeta.
#pragma once

#include "ntt/kernel/basemul/blocks.hpp"
#include "ntt/kernel/basemul/pointwise.hpp"
#include "ntt/kernel/in_order/short_basemul.hpp"
#include "ntt/kernel/transform.hpp"

NTT_DETAIL_BEGIN

template <class Math, BasemulPlan Basemul, class Output>
inline constexpr bool stays_in_registers =
    Basemul.block <= Math::Vec::model.short_block && Basemul.columns <= 8 &&
    Basemul.chunk_columns == Basemul.columns && Basemul.chunk_steps == Basemul.block &&
    requires { typename Output::Element; };

/// Takes a length that `Multiple` divides, in the layout after so many `Exchanges`. With one row, the output
/// may be the same memory as any operand, and with more, as a left operand of its row.
template <class Math, BasemulPlan Basemul, bool OneRow, int Exchanges, int Multiple, class Output>
using BasemulKernel =
    std::conditional_t<stays_in_registers<Math, Basemul, Output>,
                       ShortBasemulKernel<Math, Basemul, OneRow, Multiple>,
                       std::conditional_t<Basemul.block == 1, PointwiseKernel<Math, Basemul, OneRow>,
                                          BlockKernel<Math, Basemul, OneRow, Exchanges, Multiple>>>;

template <class Math, Factorization Factors, std::uint64_t Prime, RootChoice Root, int Exchanges>
struct BasemulTwiddles {
  using Word = typename Math::Word;
  static constexpr int words = TwiddleWriter::basemul_words(Math::model, Factors);
  static constexpr bool compilable = Factors.blocks() <= 4096;

  static constexpr void write(Word* table) {
    TwiddleWriter(Math::model, Factors, Prime, Root.find(Factors.order(), Prime))
        .write_basemul(table, Exchanges);
  }
};

/// `left` has the operands row by row, and `rows` is an int or a constant. Each output says what range and
/// scale it takes.
template <class Math, BasemulPlan Basemul, bool OneRow, Factorization Factors, std::uint64_t Prime,
          RootChoice Root, int Exchanges = Factors.exchanges(Math::width), class Left, class Right,
          class Outputs>
void base_product(const Left* left, const Right* right, Outputs outputs, auto rows) {
  static_assert(Basemul.block == Factors.block);
  constexpr int length = Factors.length();
  const typename Math::Word* zetas = nullptr;
  if constexpr (Factors.block > 1)
    zetas = Table<BasemulTwiddles<Math, Factors, Prime, Root, Exchanges>>::get();
  using Output = std::remove_cvref_t<decltype(outputs[0])>;
  Math::Vec::template run<BasemulKernel<Math, Basemul, OneRow, Exchanges, length, Output>>(
      &constants_of<Math, Prime>, zetas, std::integral_constant<int, length>{}, left, right, outputs, rows);
}

NTT_DETAIL_END

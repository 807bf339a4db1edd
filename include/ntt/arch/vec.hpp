// What a back end is: vectors of machine operations, and the plain values that describe them to the planner.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "ntt/math/range.hpp"

NTT_DETAIL_BEGIN

/// A machine word, as a value. A floating word is a double that holds an integer. One of 52 bits sits in 64.
struct WordType {
  int bits = 0;
  bool is_signed = false;
  bool is_float = false;

  [[nodiscard]] constexpr Range range() const {
    if (is_float) return Range::within(power_of_two(53));
    if (is_signed) return {-power_of_two(bits - 1), power_of_two(bits - 1) - 1};
    return {0, power_of_two(bits) - 1};
  }

  [[nodiscard]] constexpr int bytes() const { return bits > 32 ? 8 : bits >> 3; }
  /// What a product of two words, or a sum of such products, may be.
  [[nodiscard]] constexpr Range wide_range() const {
    if (bits < 64) return WordType{2 * bits, is_signed}.range();
    return {is_signed ? 1 - too_large : 0, too_large - 1};
  }

  friend constexpr bool operator==(const WordType&, const WordType&) = default;
};

template <class T>
inline constexpr WordType word_type{8 * sizeof(T), std::is_signed_v<T>, std::is_floating_point_v<T>};

/// A vector of these names its `FullLanes`: the vector of 64-bit words in the same registers.
inline constexpr WordType word_52{52, false, false};

inline constexpr WordType every_word[] = {
    word_type<std::int16_t>, word_type<std::uint16_t>, word_type<std::int32_t>, word_type<std::uint32_t>,
    word_type<std::int64_t>, word_type<std::uint64_t>, word_type<double>,       word_52};

template <int Bits>
using Unsigned = std::conditional_t<(Bits <= 16), std::uint16_t,
                                    std::conditional_t<(Bits <= 32), std::uint32_t, std::uint64_t>>;
template <int Bits>
using Signed = std::make_signed_t<Unsigned<Bits>>;
template <int Bits, bool IsSigned>
using Integral = std::conditional_t<IsSigned, Signed<Bits>, Unsigned<Bits>>;

/// The word of a plan, or of anything else with a `vec`.
template <const auto& ThePlan>
using WordOf = std::conditional_t<ThePlan.vec.word.is_float, double,
                                  Integral<ThePlan.vec.word.bits, ThePlan.vec.word.is_signed>>;

/// What operations on one register cost, in instructions. An addition costs one.
struct VecCosts {
  int mul_low = 1;
  int mul_high = 1;
  int cond_sub = 2;
  int term = 2;        ///< one `dot`, or else one `mul_wide`, and adding it to a wide sum
  int halves = 0;      ///< taking a wide value apart
  int memory = 1;      ///< one load and one store, beside arithmetic
  int montgomery = 0;  ///< a whole Montgomery product; 0 where the vector lacks `cancel_low`
  int plantard = 0;    ///< `mul_plantard`; 0 without it
  int pace = 16;       ///< what each of these instructions takes, in sixteenths of the back end's usual time
  /// What a Toom plan takes, in fifths of its count. Its short chains tend to overlap better than butterflies
  /// do.
  int toom_fifths = 4;
};

/// One word on one processor, as the planner sees it.
struct VecModel {
  WordType word = {};
  int width = 0;             ///< coefficients in a register; 0 where the back end lacks this word
  int tile = 8;              ///< registers that a pass should hold
  int largest_tile = 8;      ///< and may hold, where that saves a pass
  int spilling_tile = 32;    ///< the smallest that does not fit its registers
  int repeat = 1;            ///< copies of a constant that `broadcast` reads
  int unpack_step = -1;      ///< this exchange and the next interleave rather than swap (plan/layout.hpp)
  int rounding_shift = 0;    ///< s, where `mul_rounded(a, b)` is a b / 2^s to the nearest; 0 without it
  int high_slack = 0;        ///< how far `mul_high_rough` may fall short; 0 without it
  int dot_terms = 0;         ///< products that `dot` adds into each coefficient; 0 without it
  int wide_terms = 1 << 30;  ///< the most products that one wide sum may hold, however small they are
  int short_block = 0;       ///< the longest block that kernel/in_order/short_basemul.hpp keeps in registers
  bool sums_wide = false;    ///< results of `mul_wide` can be added
  bool has_middle = false;   ///< has `mul_middle`
  bool divides = false;      ///< has `remainder`
  bool general = true;       ///< has every operation on integers, and so serves outside transforms too
  bool packed = false;       ///< coefficients share one integer, so a reducer must mind carries between them
  bool whole_halves_only =
      false;                    ///< a wide value yields just its halves, and the low one has stray top bits
  bool in_order = false;        ///< runs its passes by kernel/in_order/driver.hpp
  bool short_twiddles = false;  ///< has `mul_montgomery`, so twiddles need no companion
  /// Any shuffle of two registers is one instruction, and a load can repeat a few words across a register.
  bool shuffles_freely = false;
  VecCosts cost = {};

  /// A vector unit, as against a few coefficients in an ordinary register. It has many multipliers to fill.
  [[nodiscard]] constexpr bool is_vector_unit() const { return width > 2 || word.is_float; }
  /// `cond_sub` and `cond_add` go by a sign bit. No result may pass this, nor their constant by more than 1.
  [[nodiscard]] constexpr Int largest_corrected() const {
    return word.range().hi >> (word.is_signed ? 0 : 1);
  }
};

/// A back end, as the planner sees it.
struct ArchModel {
  const char* name;
  VecModel (*vec)(WordType);     ///< its own vectors
  VecModel (*single)(WordType);  ///< vectors of one coefficient, for whatever the others cannot take
  int scratch_budget;            ///< bytes that a matrix product may spend to work on rows together
  bool partial = false;  ///< its own vectors take few rings, so the others serve even where it is named
};

template <class Arch>
inline constexpr ArchModel arch_model{Arch::name, &Arch::vec_model, &Arch::single_model, Arch::scratch_budget,
                                      Arch::partial};

/// Where each lane of a shuffle's result comes from: 0 to W - 1 in its first source, W on in its second.
struct Indices {
  std::uint8_t from[32];
};

/// The operations that every vector has. On integers they wrap at the word's size.
///
/// `load` and `store` convert from and to any integer type, and need no alignment. `cond_sub(x, c)` is
/// x - c where x >= c, and `cond_add(x, c)` is x + c where x < 0; c and their results are below half of
/// 2^bits. Vectors of several coefficients add shuffle<Indices>(a, b). VecModel names what is optional.
///
/// A `general` vector of integers also has mul_low, mul_high, bit_and, sign_mask, minimum, maximum and
/// shifts; bits<S>(wide), the word at bit S of a wide value; and add_if_below(x, a, b, c), which is x + c
/// where a < b as unsigned words, and else x.
///
/// One that `has_fields<D>` moves a group of D-bit fields, in one register or two, by read_fields<D,
/// Part>(bytes) and write_fields<D>(bytes, parts...), and keeps a sampler's words by store_up_to(words, x,
/// last). See kernel/fields.hpp.
template <class V>
concept Vec = requires(typename V::Reg r, typename V::Word* p) {
  { V::model } -> std::convertible_to<VecModel>;
  { V::load(p) } -> std::same_as<typename V::Reg>;
  { V::broadcast(p) } -> std::same_as<typename V::Reg>;
  { V::splat(*p) } -> std::same_as<typename V::Reg>;
  V::store(p, r);
  V::add(r, r);
  V::subtract(r, r);
  V::cond_sub(r, r);
  V::cond_add(r, r);
  V::mul_wide(r, r);
};

/// Whether calls on this vector clear their memory (kernel/wiping.hpp).
template <class V>
inline constexpr bool wipes = requires { V::wipes; };

/// The way into a kernel, which holds no state, for vectors whose instructions the build's flags already
/// allow.
struct PlainEntry {
  template <class Kernel, class... Arguments>
  NTT_ENTRY static void run(Arguments... arguments) {
    const Kernel kernel{};
    kernel(arguments...);
  }
};

NTT_KERNEL_BEGIN

/// A table entry as a multiplier: one for all coefficients, or `Lanes` of them, which repeat. A vector may
/// bring its own form.
template <class V, int Lanes>
auto load_factor(const typename V::Word* entry) {
  if constexpr (V::model.shuffles_freely) {
    return V::template repeating_factor<Lanes>(entry);
  } else if constexpr (requires { V::template factor<(Lanes > 0)>(entry); }) {
    return V::template factor<(Lanes > 0)>(entry);
  } else if constexpr (Lanes > 0) {
    return V::load(entry);
  } else {
    return V::broadcast(entry);
  }
}

/// a b - c d, in the low word.
template <class V>
typename V::Reg product_difference(const typename V::Reg& a, const auto& b, const typename V::Reg& c,
                                   const auto& d) {
  if constexpr (requires { V::mul_subtract(a, b, c, d); }) {
    return V::mul_subtract(a, b, c, d);
  } else {
    return V::subtract(V::mul_low(a, b), V::mul_low(c, d));
  }
}

template <class V>
auto constant_factor(typename V::Word x) {
  if constexpr (requires { V::constant(x); }) {
    return V::constant(x);
  } else {
    return V::splat(x);
  }
}

NTT_KERNEL_END

/// A product held as two words, on vectors that have no wider register.
template <class Reg>
struct Halves {
  Reg low;
  Reg high;
};

NTT_DETAIL_END

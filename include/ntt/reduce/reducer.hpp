// ArithmeticModel: a modulus on a vector under a reducer, as plain values. It is all that the proof needs to
// know.
#pragma once

#include <cstdint>

#include "ntt/arch/vec.hpp"
#include "ntt/math/modular.hpp"

NTT_DETAIL_BEGIN

struct ArithmeticModel;

/// A constant multiplier as it stands in a table: the number, and perhaps a companion.
struct Encoded {
  Int part[2];
};

/// A reducer, as the planner sees it. A range function answers Range::unbounded() to an input that the
/// reducer does not accept.
struct ReducerModel {
  const char* name;
  bool (*prepare)(ArithmeticModel&);  ///< fills in the reducer's part of the model, or refuses it
  Encoded (*encode)(const ArithmeticModel&, std::uint64_t w, std::uint64_t q);
  Range (*product_range)(const ArithmeticModel&,
                         const Range&);  ///< of `multiply`: a value times a table entry
  Range (*reduce_wide_range)(const ArithmeticModel&,
                             const Range&);  ///< of `reduce_wide`: a wide value, back to one word
  Range (*reduce_range)(const ArithmeticModel&, const Range&);  ///< of `reduce`: one word, made smaller
  std::uint64_t (*factor)(const ArithmeticModel&,
                          std::uint64_t q);  ///< `reduce_wide` leaves a power of this behind
  /// It has its own `add` and `subtract`, which keep every value in [0, q). So q may fill the word.
  bool needs_no_room;
};

/// What a reducer gives the planner: ReducerModel's members, as static ones. Beside each range stands the
/// code that it bounds, as a template on the range of its operand and on an Arithmetic: `multiply`,
/// `reduce_wide` and `reduce`. One whose code is the same for every range says `ignores_range`, and compiles
/// sooner.
template <class R>
concept Reducer = requires(ArithmeticModel& model, const Range& x, std::uint64_t number) {
  { R::name } -> std::convertible_to<const char*>;
  { R::prepare(model) } -> std::same_as<bool>;
  { R::encode(model, number, number) } -> std::same_as<Encoded>;
  { R::product_range(model, x) } -> std::same_as<Range>;
  { R::reduce_wide_range(model, x) } -> std::same_as<Range>;
  { R::reduce_range(model, x) } -> std::same_as<Range>;
  { R::factor(model, number) } -> std::same_as<std::uint64_t>;
};

template <Reducer R>
inline constexpr ReducerModel reducer_model{R::name, &R::prepare, &R::encode, &R::product_range,
                                            &R::reduce_wide_range, &R::reduce_range, &R::factor,
                                            requires {R::needs_no_room;
}
}
;

/// The moduli that one compiled kernel serves: from `least` to q.
///
/// Ranges are stated for q. For a smaller modulus p, each end of a range shrinks by p / q, so that one proof
/// covers them all (docs/proof.md).
struct Moduli {
  std::uint64_t q = 0;
  std::uint64_t least = q;
  /// The worst error of a Barrett reciprocal among them, in units of 2^-16.
  std::uint32_t reciprocal_error = 1 << 16;
};

struct ArithmeticModel : Moduli {
  VecModel vec = {};
  Range word = {};
  const ReducerModel* reducer = nullptr;
  bool valid = false;

  // The reducer fills in the rest.
  int parts = 1;       ///< words in a table entry
  int wide_scale = 0;  ///< the power of `factor` that `reduce_wide` leaves
  int shift =
      0;  ///< `wide_reciprocal` is 2^(bits + shift) / q; a reducer that needs none may split words here
  std::int64_t own[7] = {};         ///< whatever else the reducer works out once
  bool packed = false;              ///< the reducer is written for a packed vector
  bool takes_whole_halves = false;  ///< it serves a vector with `whole_halves_only`
  /// It has `fold`, which is quicker than `reduce` and leaves one more `factor` behind.
  bool folds = false;
  Range (*fold_range)(const ArithmeticModel&, const Range&) = nullptr;
  int product_cost = 0;
  int reduce_wide_cost = 0;
  int reduce_cost = 0;

  [[nodiscard]] constexpr bool canonical_only() const { return reducer->needs_no_room; }
  [[nodiscard]] constexpr bool exact() const { return least == q; }
  [[nodiscard]] constexpr bool is_signed() const { return vec.word.is_signed; }
  [[nodiscard]] constexpr int bits() const { return vec.word.bits; }
  [[nodiscard]] constexpr bool holds(const Range& x) const { return word.lo <= x.lo && x.hi <= word.hi; }
  [[nodiscard]] constexpr Range canonical() const { return {0, q - 1}; }

  /// Twiddles are centred in a signed word.
  [[nodiscard]] constexpr Range twiddles() const { return is_signed() ? Range::within(q / 2) : canonical(); }
  [[nodiscard]] constexpr Int twiddle(std::uint64_t w, std::uint64_t modulus) const {
    return is_signed() && 2 * w >= modulus ? Int{w} - modulus : Int{w};
  }

  /// The range to state for numbers in x whichever the modulus is.
  [[nodiscard]] constexpr Range absolute(const Range& x) const {
    if (exact()) return x;
    return {-divide_up(-x.lo * q, least), divide_up(x.hi * q, least)};
  }

  /// The end of the range of numbers below q + excess. It stays under 2q when the excess is at most q.
  [[nodiscard]] constexpr Int below_q_plus(Int excess) const {
    return excess == q ? excess + q - 1 : excess + q;
  }

  /// `factor` to this power, modulo one of the moduli.
  [[nodiscard]] NTT_NOINLINE constexpr std::uint64_t factor_to(int power, std::uint64_t modulus) const {
    if (power == 0) return 1;
    const std::uint64_t factor = reducer->factor(*this, modulus);
    return pow_mod(power < 0 ? inverse_mod(factor, modulus) : factor,
                   static_cast<std::uint64_t>(power < 0 ? -power : power), modulus);
  }

  [[nodiscard]] constexpr Range sum(const Range& x, const Range& y) const {
    if (!canonical_only()) return x + y;
    return canonical().contains(x) && canonical().contains(y) ? canonical() : Range::unbounded();
  }
  /// Of a product of two values. Where only residues are held, a wide range counts their products.
  [[nodiscard]] constexpr Range wide_product(const Range& x, const Range& y) const {
    if (!canonical_only()) return x * y;
    return canonical().contains(x) || canonical().contains(y) ? Range{0, 1} : Range::unbounded();
  }
  [[nodiscard]] constexpr Range product(const Range& x) const { return reducer->product_range(*this, x); }
  [[nodiscard]] constexpr Range reduced(const Range& x) const { return reducer->reduce_range(*this, x); }
  [[nodiscard]] constexpr Range reduced_wide(const Range& x) const {
    return vec.word.wide_range().contains(x) ? reducer->reduce_wide_range(*this, x) : Range::unbounded();
  }
};

/// The model is valid when the reducer takes it, and the word holds the sum of two residues or need not.
constexpr ArithmeticModel make_model(const Moduli& moduli, const VecModel& vec, const ReducerModel& reducer) {
  ArithmeticModel model{moduli, vec, vec.word.range(), &reducer};
  const bool fits = reducer.needs_no_room ? model.holds(model.canonical())
                                          : leaves_room(moduli.q) && model.holds({0, Int{2} * moduli.q - 1});
  model.valid = vec.width > 0 && fits && reducer.prepare(model) && model.packed == vec.packed &&
                (model.takes_whole_halves || !vec.whole_halves_only);
  return model;
}

/// One table entry, with each part `copies` times over.
template <class Word>
constexpr void write_entry(Word* entry, const ArithmeticModel& model, const Encoded& encoded, int copies,
                           int stride) {
  for (int part = 0; part < model.parts; ++part) {
    const auto word = static_cast<Word>(static_cast<std::int64_t>(encoded.part[part]));
    for (int i = 0; i < copies; ++i) entry[part * stride + i] = word;
  }
}

/// A table of one entry, for all coefficients. A vector may read one word past it.
template <class Word>
struct Entry {
  alignas(4) alignas(Word) Word words[5];
};

template <class Word>
constexpr Entry<Word> make_entry(const ArithmeticModel& model, std::uint64_t w, std::uint64_t q) {
  Entry<Word> entry{};
  write_entry(entry.words, model, model.reducer->encode(model, w, q), model.vec.repeat, model.vec.repeat);
  return entry;
}

/// What a kernel reads of its modulus.
template <class Word>
struct Constants {
  Word q;
  Word inverse;          ///< 1/q modulo the word's size, for Montgomery; for Division, q with its top bit set
  Word reciprocal;       ///< for a Barrett step; in doubles, 1/q
  Word wide_reciprocal;  ///< for Barrett's reduction of a product; with words of 52 bits, of a whole lane
};

NTT_DETAIL_END

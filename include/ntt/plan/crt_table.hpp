// The constants that rebuild a lifted product's coefficients from their residues.
#pragma once

#include "ntt/plan/lift.hpp"
#include "ntt/reduce/division.hpp"
#include "ntt/reduce/fma.hpp"
#include "ntt/reduce/mask.hpp"
#include "ntt/reduce/shoup.hpp"

NTT_DETAIL_BEGIN

/// What multiplies by constants modulo Q, whatever Q is. `Otherwise` serves the usual case.
template <class Word, std::uint64_t Q, class Otherwise = Shoup>
using AnyModulusReducer = std::conditional_t<
    std::is_floating_point_v<Word>, Fma,
    std::conditional_t<leaves_room(Q), std::conditional_t<divides_word(Q), Mask, Otherwise>,
                       std::conditional_t<divides_word(Q), Wrapping, Division>>>;

constexpr const ReducerModel& any_modulus_reducer(WordType word, std::uint64_t q) {
  if (word.is_float) return reducer_model<Fma>;
  if (divides_word(q)) return leaves_room(q) ? reducer_model<Mask> : reducer_model<Wrapping>;
  return leaves_room(q) ? reducer_model<Shoup> : reducer_model<Division>;
}

constexpr bool can_recombine(const ArithmeticModel& model, std::uint64_t q) {
  const Range residue = model.canonical();
  const Range difference =
      difference_range(model, residue, residue, difference_offset(model, residue, residue));
  if (!model.vec.general || !model.holds(model.product(difference))) return false;
  if (needs_full_lanes(model.vec, q)) return true;  // they take any modulus, and digits of 50 bits
  const ArithmeticModel target =
      make_model(one_modulus(q, model.vec), model.vec, any_modulus_reducer(model.vec.word, q));
  return target.valid && target.holds(target.product(residue));
}

/// What turns residues into Garner's digits.
template <class Word>
struct GarnerTable {
  Constants<Word> primes[max_primes];
  Entry<Word> inverse[max_primes][max_primes];  ///< [i][j]: of prime j, modulo prime i
  Word half[max_primes];                        ///< of each prime. It is added to the top digit, to centre it
};

template <class Word>
constexpr GarnerTable<Word> make_garner_table(const ArithmeticModel& model, const PrimeList& primes) {
  GarnerTable<Word> table{};
  for (int i = 0; i < primes.count; ++i) {
    const std::uint64_t p = primes.prime[i];
    table.primes[i] = make_constants<Word>(model, p);
    table.half[i] = static_cast<Word>(static_cast<std::int64_t>(p >> 1));
    for (int j = 0; j < i; ++j)
      table.inverse[i][j] = make_entry<Word>(model, inverse_mod(primes.prime[j], p), p);
  }
  return table;
}

/// The weight of digit i, modulo q.
constexpr std::uint64_t digit_weight(const PrimeList& primes, int digit, std::uint64_t q) {
  std::uint64_t weight = 1;
  for (int i = 0; i < digit; ++i) weight = mul_mod(weight, residue_of(primes.prime[i], q), q);
  return weight;
}

/// What takes the half off the top digit again, modulo q.
constexpr std::uint64_t centring_offset(const PrimeList& primes, std::uint64_t q) {
  return mul_mod(residue_of(-Int{primes.last() / 2}, q), digit_weight(primes, primes.count - 1, q), q);
}

/// A sum of up to `Count` terms, each times a constant, and an offset.
template <class Word, int Count>
struct Weights {
  Entry<Word> weight[static_cast<unsigned>(Count)];
  Word offset;
};

/// `target` is the arithmetic of q.
template <class Word>
constexpr Weights<Word, max_primes> make_crt_weights(const ArithmeticModel& target, const PrimeList& primes,
                                                     std::uint64_t q) {
  Weights<Word, max_primes> weights{{}, static_cast<Word>(centring_offset(primes, q))};
  for (int i = 0; i < primes.count; ++i)
    weights.weight[i] = make_entry<Word>(target, digit_weight(primes, i, q), q);
  return weights;
}

/// What takes the scale out of an `unscaled` inverse.
template <class Word>
constexpr Entry<Word> make_scale_entry(const ArithmeticModel& model, int blocks, int power) {
  const std::uint64_t p = model.q;
  const std::uint64_t scale = mul_mod(model.factor_to(power, p), static_cast<std::uint64_t>(blocks) % p, p);
  return make_entry<Word>(model, inverse_mod(scale, p), p);
}

NTT_DETAIL_END

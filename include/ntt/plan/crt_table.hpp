// The constants that rebuild a lifted product's coefficients from their residues.
#pragma once

#include "ntt/plan/lift.hpp"
#include "ntt/reduce/fma.hpp"
#include "ntt/reduce/mask.hpp"
#include "ntt/reduce/shoup.hpp"

NTT_DETAIL_BEGIN

/// What multiplies by constants modulo q, whatever q is.
template <class Word, bool PowerOfTwo>
using AnyModulusReducer =
    std::conditional_t<std::is_floating_point_v<Word>, Fma, std::conditional_t<PowerOfTwo, Mask, Shoup>>;

constexpr bool can_recombine(const ArithmeticModel& model, std::uint64_t q) {
  const Range residue = model.canonical();
  const Range difference =
      difference_range(model, residue, residue, difference_offset(model, residue, residue));
  const ReducerModel& reducer = model.vec.word.is_float ? reducer_model<Fma>
                                : is_power_of_two(q)    ? reducer_model<Mask>
                                                        : reducer_model<Shoup>;
  const ArithmeticModel target = make_model(one_modulus(q, model.vec), model.vec, reducer);
  return model.vec.general && model.holds(model.product(difference)) && target.valid &&
         target.holds(target.product(residue));
}

/// What rebuilds a coefficient modulo q from its residues.
template <class Word>
struct CrtTable {
  static constexpr int entry = 4;  ///< words: two parts, each at most twice

  Constants<Word> primes[max_primes];
  Constants<Word> outer;                            ///< of q
  Word inverse[max_primes][max_primes][entry + 1];  ///< [i][j]: of prime j, modulo prime i
  Word weight[max_primes][entry + 1];               ///< of digit i, modulo q
  Word half;                                        ///< added to the top digit, to centre it
  Word unhalf;                                      ///< and what takes that off again, modulo q
};

/// `target` is the field of q.
template <class Word>
constexpr CrtTable<Word> make_crt_table(const ArithmeticModel& model, const ArithmeticModel& target,
                                        const Primes& primes, std::uint64_t q) {
  const auto write = [](Word* entry, const ArithmeticModel& f, const Encoded& encoded) {
    for (int i = 0; i < f.parts * f.vec.repeat; ++i) {
      entry[i] = static_cast<Word>(static_cast<std::int64_t>(encoded.part[i / f.vec.repeat]));
    }
  };
  CrtTable<Word> table{};
  std::uint64_t weight = 1;
  for (int i = 0; i < primes.count; ++i) {
    const std::uint64_t p = primes.prime[i];
    table.primes[i] = make_constants<Word>(model, p);
    for (int j = 0; j < i; ++j) {
      write(table.inverse[i][j], model,
            model.reducer->encode(model, inverse_mod_prime(primes.prime[j], p), p));
    }
    if (i > 0) weight = mul_mod(weight, primes.prime[i - 1] % q, q);
    write(table.weight[i], target, target.reducer->encode(target, weight, q));
  }
  const std::uint64_t half = primes.last() / 2;
  table.outer = make_constants<Word>(target, q);
  table.half = static_cast<Word>(half);
  table.unhalf = static_cast<Word>((q - mul_mod(half % q, weight, q)) % q);
  return table;
}

/// What takes the scale out of an `unscaled` inverse, on a vector whose broadcasts read one word.
template <class Word>
struct ScaleTable {
  Word undo[2];
  Word half;  ///< CrtTable's, times the scale
};

template <class Word>
constexpr ScaleTable<Word> make_scale_table(const ArithmeticModel& model, int blocks) {
  const std::uint64_t p = model.q;
  const std::uint64_t factor =
      pow_mod(model.reducer->factor(model, p), static_cast<std::uint64_t>(model.wide_scale), p);
  const std::uint64_t scale = mul_mod(factor, static_cast<std::uint64_t>(blocks) % p, p);
  const Encoded undo = model.reducer->encode(model, inverse_mod_prime(scale, p), p);
  return {{static_cast<Word>(undo.part[0]), static_cast<Word>(undo.part[1])},
          static_cast<Word>(mul_mod(p / 2, scale, p))};
}

NTT_DETAIL_END

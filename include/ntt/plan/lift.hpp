// Lifting a product to the integers: how large its coefficients get, and which primes pin them down.
#pragma once

#include "ntt/plan/request.hpp"
#include "ntt/reduce/fma.hpp"
#include "ntt/reduce/mask.hpp"
#include "ntt/reduce/shoup.hpp"

NTT_DETAIL_BEGIN

/// No coefficient of the integer result is larger than terms * left * right, which may pass 2^128.
struct IntegerBound {
  std::uint64_t terms;
  std::uint64_t left;
  std::uint64_t right;
};

constexpr IntegerBound integer_bound(std::uint64_t q, int n, const Job& job) {
  return {static_cast<std::uint64_t>(n) * static_cast<std::uint64_t>(job.columns),
          job.left.bound != 0 ? job.left.bound : q - 1, job.right.bound != 0 ? job.right.bound : q - 1};
}

inline constexpr int max_primes = 5;

/// In rising order.
struct Primes {
  std::uint64_t prime[max_primes] = {};
  int count = 0;

  [[nodiscard]] constexpr std::uint64_t last() const { return prime[count - 1]; }
};

/// The result is rebuilt from digits in [0, p) and a centred top digit. So after these `count` primes, the
/// top one must be above twice the bound over their product. Never less than that, and at most 2^63.
constexpr std::uint64_t top_prime_needed(const IntegerBound& bound, const std::uint64_t* primes, int count) {
  Int size = Int{bound.left} * bound.right;
  Int terms = bound.terms;
  for (int i = 0; i <= count; ++i) {
    if (bit_length(size) + bit_length(terms) < 126) {
      size = size * terms;
      terms = 1;
    }
    if (i < count) size = divide_up(size, primes[i]);
  }
  return terms > 1 || size >= modulus_limit ? 2 * modulus_limit : 2 * static_cast<std::uint64_t>(size) + 1;
}

/// How many of these primes the bound needs; more than there are, if they do not suffice.
constexpr int primes_needed(const IntegerBound& bound, const Primes& primes) {
  int count = 1;
  while (count <= primes.count && primes.prime[count - 1] < top_prime_needed(bound, primes.prime, count - 1))
    ++count;
  return count;
}

/// 256 lg x, and back, by straight lines between the powers of two.
constexpr int rough_log(std::uint64_t x) {
  const int whole = bit_length(x) - 1;
  return 256 * (whole - 1) + static_cast<int>((Int{x} << 8) >> whole);
}
constexpr std::uint64_t rough_exp(int log) {
  return log >= 256 * 63 ? 2 * modulus_limit
                         : static_cast<std::uint64_t>((Int{256 + log % 256} << (log / 256)) >> 8);
}

/// About how large each of `count` equal primes has to be. Small primes leave the most room to be lazy.
constexpr std::uint64_t even_share(const IntegerBound& bound, int count) {
  return rough_exp((rough_log(bound.terms) + rough_log(bound.left) + rough_log(bound.right) + 256 + 22) /
                   count);
}

/// A quarter of the word, so that sums and differences of residues fit it lazily.
constexpr std::uint64_t largest_prime_for(WordType word) {
  return std::uint64_t{1} << (word.is_float ? 50 : word.bits - 2);
}

/// `count` primes from `start` up with roots of this order, the last as large as the bound needs; or none.
constexpr Primes find_primes(const IntegerBound& bound, int count, std::uint64_t start, std::uint64_t order,
                             WordType word) {
  Primes primes;
  for (; primes.count < count; ++primes.count) {
    if (primes.count == count - 1) start = larger(start, top_prime_needed(bound, primes.prime, primes.count));
    const std::uint64_t p = next_prime(larger<std::uint64_t>(start, 3), order % 2 == 0 ? order : 2 * order,
                                       largest_prime_for(word));
    if (p == 0) return {};
    primes.prime[primes.count] = p;
    start = p + 1;
  }
  return primes;
}

constexpr Moduli moduli_of(const Primes& primes, const LaneModel& lane) {
  Moduli moduli{primes.last(), primes.prime[0], 0};
  for (int i = 0; i < primes.count; ++i) {
    moduli.reciprocal_error = larger(moduli.reciprocal_error, reciprocal_error(primes.prime[i], lane));
  }
  return moduli;
}

/// What multiplies by constants modulo q, whatever q is.
template <class Word, bool PowerOfTwo>
using AnyModulusReducer =
    std::conditional_t<std::is_floating_point_v<Word>, Fma, std::conditional_t<PowerOfTwo, Mask, Shoup>>;

constexpr bool can_recombine(const Field& field, std::uint64_t q) {
  const Range residue = field.canonical();
  const Range difference =
      difference_range(field, residue, residue, difference_offset(field, residue, residue));
  const ReducerModel& reducer = field.lane.word.is_float ? reducer_model<Fma>
                                : is_power_of_two(q)     ? reducer_model<Mask>
                                                         : reducer_model<Shoup>;
  const Field target = make_field(one_modulus(q, field.lane), field.lane, reducer);
  return field.lane.general && field.holds(field.product(difference)) && target.valid &&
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
constexpr CrtTable<Word> make_crt_table(const Field& field, const Field& target, const Primes& primes,
                                        std::uint64_t q) {
  const auto write = [](Word* entry, const Field& f, const Encoded& encoded) {
    for (int i = 0; i < f.parts * f.lane.repeat; ++i) {
      entry[i] = static_cast<Word>(static_cast<std::int64_t>(encoded.part[i / f.lane.repeat]));
    }
  };
  CrtTable<Word> table{};
  std::uint64_t weight = 1;
  for (int i = 0; i < primes.count; ++i) {
    const std::uint64_t p = primes.prime[i];
    table.primes[i] = make_constants<Word>(field, p);
    for (int j = 0; j < i; ++j) {
      write(table.inverse[i][j], field,
            field.reducer->encode(field, inverse_mod_prime(primes.prime[j], p), p));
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

/// What takes the scale out of an `unscaled` inverse, on a lane whose broadcasts read one word.
template <class Word>
struct ScaleTable {
  Word undo[2];
  Word half;  ///< CrtTable's, times the scale
};

template <class Word>
constexpr ScaleTable<Word> make_scale_table(const Field& field, int blocks) {
  const std::uint64_t p = field.q;
  const std::uint64_t factor =
      pow_mod(field.reducer->factor(field, p), static_cast<std::uint64_t>(field.narrow_scale), p);
  const std::uint64_t scale = mul_mod(factor, static_cast<std::uint64_t>(blocks) % p, p);
  const Encoded undo = field.reducer->encode(field, inverse_mod_prime(scale, p), p);
  return {{static_cast<Word>(undo.part[0]), static_cast<Word>(undo.part[1])},
          static_cast<Word>(mul_mod(p / 2, scale, p))};
}

NTT_DETAIL_END

// Lifting a product to the integers at run time: its helper primes, their transforms, and the CRT.
#pragma once

#include <optional>

#include "ntt/dynamic/runtime_transform.hpp"
#include "ntt/plan/ring_shape.hpp"
#include "ntt/proof/integer_product.hpp"

NTT_DETAIL_BEGIN

/// Transforms of one length modulo a few primes, largest first, whose residues have the same size as those of
/// q. Any number of the first ones can serve alone.
class HelperPrimes {
 public:
  /// Enough for sums of products of this many bits, leaving out the sign. `complete` transforms have blocks
  /// of 1.
  NTT_COLD static HelperPrimes build_tables(ClassList classes, std::uint64_t q, std::size_t length,
                                            bool is_cyclic, bool complete, int bits) {
    // The narrowest words win. Three primes of 50 bits cover any modulus, in less time than three of 62.
    for (const int prime_bits : {30, 50, 62}) {
      const std::size_t bytes = prime_bits == 30 ? 4 : 8;
      const ModulusClass* inner =
          first_class(classes, (std::uint64_t{1} << prime_bits) - 1, length, [&](const ModulusClass& kind) {
            return kind.bytes() == bytes && kind.transforms(length, complete ? 1 : kind.block) &&
                   (prime_bits == 62 || kind.model.vec.width > 1);
          });
      const ModulusClass* outer = first_class(classes, q, length, [&](const ModulusClass& kind) {
        return kind.bytes() == bytes && (prime_bits < 62 || kind.model.vec.word == word_type<std::uint64_t>);
      });
      if (inner == nullptr || outer == nullptr) continue;
      const Factorization factors = factors_of(length, complete ? 1 : inner->block, is_cyclic);
      const PrimeList primes = falling_primes(prime_bits, larger<std::uint64_t>(factors.order(), 2), bits);
      if (primes.count != 0) return {RuntimeModulus::build_table(*outer, q), *inner, factors, primes};
    }
    fail("overflow: no helper primes hold a product modulo ", q);
  }

  /// Of a sum of so many products of numbers within these bounds.
  static int bits_of(std::uint64_t terms, std::uint64_t left, std::uint64_t right) {
    return bit_length(terms - 1) + bit_length(left - 1) + bit_length(right - 1);
  }

  [[nodiscard]] const RuntimeModulus& modulus() const { return q_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] const RuntimeTransform& transform(std::size_t i) const { return *primes_[i].transform; }
  [[nodiscard]] std::size_t table_bytes() const {
    return count() * (transform(0).table_bytes() + sizeof(Crt));
  }

  /// How many such a sum needs: more than there are, if they do not suffice.
  [[nodiscard]] std::size_t needed_for(int bits) const {
    std::size_t primes = 1;
    while (primes <= count() && primes_[primes - 1].crt.bits < bits) ++primes;
    return primes;
  }

  /// Fails unless the first few primes determine this sum. It takes nothing from the count of bits above.
  void check_determine(std::size_t primes, const IntegerSum& sum) const {
    std::uint64_t values[max_primes] = {};
    for (std::size_t i = 0; i < primes; ++i) values[i] = transform(primes - 1 - i).prime().value();
    if (!proved::primes_determine(values, static_cast<int>(primes), sum))
      fail("overflow: the helper primes are too small for a sum of products modulo ", q_.value());
  }

  /// The numbers modulo q, and those residues modulo prime i, with zeroes up to the transform's length.
  NTT_NOINLINE void read(std::size_t i, void* target, const Input& in) const {
    const RuntimeModulus& prime = transform(i).prime();
    if (q_.are_residues(in) && in.bytes <= q_.bytes()) {
      prime.read(target, {in.data, in.size, in.bytes, false, q_.value() - 1 < prime.value()});
    } else {
      constexpr std::size_t step = 4 * strip_length;
      for (std::size_t first = 0; first < in.size; first += step) {
        const Input part = window(in, first, smaller(step, in.size - first));
        void* const residues = at(target, first, q_.bytes());
        q_.read(residues, part);
        if (q_.value() - 1 >= prime.value()) prime.reduce(part.size, residues, residues);
      }
    }
    zero_memory(at(target, in.size, q_.bytes()), (transform(i).length() - in.size) * q_.bytes());
  }

  /// From the residues modulo the first few primes, which lie a transform's length apart. It may read up to a
  /// register past the last of them.
  NTT_NOINLINE void recombine(const Output& out, const void* residues, std::size_t primes) const {
    const Crt& crt = primes_[primes - 1].crt;
    Strip<> made[max_primes];
    for_each_strip(q_, out, false, [&](void* target, std::size_t first, std::size_t count) {
      const void* digits[max_primes] = {};
      // Garner's digits go with the primes in rising order.
      for (std::size_t digit = 0; digit < primes; ++digit) {
        const RuntimeTransform& own = transform(primes - 1 - digit);
        digits[digit] = at(residues, (primes - 1 - digit) * own.length() + first, q_.bytes());
        if (digit == 0 && primes > 1) continue;
        own.prime().weighted_sum(count, made[digit].data, crt.digits[digit], static_cast<int>(digit + 1),
                                 digits);
        digits[digit] = made[digit].data;
      }
      q_.weighted_sum(count, target, crt.result, static_cast<int>(primes), digits);
    });
  }

 private:
  /// A digit is a weighted sum of the earlier ones and its own residue.
  struct Crt {
    AnyWeights digits[max_primes];
    AnyWeights result;
    int bits;  ///< of the largest sums that it pins down
  };

  struct Prime {
    std::optional<RuntimeTransform> transform;
    Crt crt;  ///< for it and the primes before it
  };

  static PrimeList rising(const PrimeList& falling, int count) {
    PrimeList primes{.count = count};
    for (int i = 0; i < count; ++i) primes.prime[i] = falling.prime[count - 1 - i];
    return primes;
  }

  NTT_COLD static bool hold(const PrimeList& primes, int bits) {
    const auto share = [&](int part) { return std::uint64_t{1} << ((bits + part) / 3); };
    return bits < 3 * 62 && pin_down(primes, {share(0), share(1), share(2)});
  }

  /// The fewest of the largest primes that hold so many bits, or none.
  NTT_COLD static PrimeList falling_primes(int prime_bits, std::uint64_t order, int bits) {
    PrimeList primes;
    for (std::uint64_t below = std::uint64_t{1} << prime_bits; primes.count < max_primes;) {
      below = primes.prime[primes.count++] = previous_prime(below, order);
      if (below >> (prime_bits - 2) == 0) break;
      if (hold(rising(primes, primes.count), bits)) return primes;
    }
    return {};
  }

  NTT_COLD HelperPrimes(const RuntimeModulus& q, const ModulusClass& kind, const Factorization& factors,
                        const PrimeList& primes)
      : q_(q), count_(static_cast<std::size_t>(primes.count)), primes_(new Prime[count_]) {
    for (std::size_t i = 0; i < count_; ++i) {
      const std::uint64_t p = primes.prime[i];
      primes_[i].transform = RuntimeTransform::build_tables(kind, factors, p, any_root(factors.order(), p));
      primes_[i].crt = make_crt(rising(primes, static_cast<int>(i + 1)));
    }
  }

  [[nodiscard]] NTT_COLD Crt make_crt(const PrimeList& primes) const {
    Crt crt{};
    std::uint64_t weights[max_primes] = {};
    for (int i = 0; i < primes.count; ++i) {
      const std::uint64_t p = primes.prime[i];
      weights[i] = inverse_mod(digit_weight(primes, i, p), p);
      for (int j = 0; j < i; ++j) weights[j] = mul_mod(p - digit_weight(primes, j, p), weights[i], p);
      const bool is_top = i == primes.count - 1;
      crt.digits[i] = transform(static_cast<std::size_t>(primes.count - 1 - i))
                          .prime()
                          .make_weights(weights, i + 1, is_top ? p / 2 : 0);
      crt.bits += bit_length(p);
    }
    for (int i = 0; i < primes.count; ++i) weights[i] = digit_weight(primes, i, q_.value());
    crt.result = q_.make_weights(weights, primes.count, centring_offset(primes, q_.value()));
    while (!hold(primes, crt.bits)) --crt.bits;
    return crt;
  }

  RuntimeModulus q_;
  std::size_t count_;
  std::unique_ptr<Prime[]> primes_;
};

NTT_DETAIL_END

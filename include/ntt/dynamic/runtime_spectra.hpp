// DynamicSpectrum in a ring with no transform: complete transforms modulo helper primes.
#pragma once

#include "ntt/arch/scalar.hpp"
#include "ntt/dynamic/runtime_product.hpp"

NTT_DETAIL_BEGIN

/// A SpectrumData, with its values.
struct OwnedSpectrum : SpectrumData {
  OwnedSpectrum(const RingRequest& ring, std::uint64_t own_bound, std::size_t prime_count, std::size_t size)
      : SpectrumData{ring.q, ring.n, ring.is_cyclic, ring.root, own_bound, static_cast<int>(prime_count),
                     nullptr},
        memory(make_memory(size)),
        bytes_to_wipe(ring.wiped ? size : 0) {
    values = memory.get();
  }
  OwnedSpectrum(const OwnedSpectrum&) = delete;
  OwnedSpectrum& operator=(const OwnedSpectrum&) = delete;
  ~OwnedSpectrum() { wipe_memory(memory.get(), bytes_to_wipe); }

  Memory memory;
  std::size_t bytes_to_wipe;
};

/// Writes the numbers plus the bound, modulo q, and returns whether all were within it. It reveals nothing
/// else.
inline bool read_raised(const RuntimeModulus& q, void* target, const Input& in, std::uint64_t bound) {
  q.read(target, in, bound);
  return declassify(ScalarVec<std::uint64_t>::add_if_below(0, 2 * bound, q.largest(in.size, target), 1) == 0);
}

/// Folds the 2n terms of a whole product into its first n. It may read a register past them.
inline void wrap_round(const RuntimeModulus& q, void* whole, std::size_t n, bool is_cyclic) {
  q.add(n, whole, whole, at(whole, n, q.bytes()), !is_cyclic);
}

class RuntimeSpectra {
 public:
  NTT_COLD static RuntimeSpectra build_tables(ClassList classes, const RingRequest& ring) {
    const bool own_length = is_power_of_two(ring.n) && ring.n >= widest_register;
    const std::size_t length = own_length ? ring.n : larger(std::bit_ceil(2 * ring.n), widest_register);
    return {ring, HelperPrimes::build_tables(classes, ring.q, length, ring.is_cyclic || !own_length, true,
                                             bits_kept(ring, ring.q - 1))};
  }

  [[nodiscard]] std::shared_ptr<const SpectrumData> spectrum(const Input& a,
                                                             const std::uint64_t* bound) const {
    const RuntimeModulus& q = helpers_.modulus();
    const std::uint64_t size = bound == nullptr ? ring_.q - 1 : larger<std::uint64_t>(*bound, 1);
    const std::size_t primes = helpers_.needed_for(bits_kept(ring_, size));
    auto result = std::make_shared<OwnedSpectrum>(ring_, size, primes, primes * array_bytes());
    std::byte* const last = result->memory.get() + (primes - 1) * array_bytes();
    if (bound != nullptr && !read_raised(q, last, a, *bound)) return nullptr;
    for (std::size_t i = 0; i < primes; ++i) {
      const RuntimeTransform& transform = helpers_.transform(i);
      std::byte* const values = result->memory.get() + i * array_bytes();
      if (bound == nullptr) {
        helpers_.read(i, values, a);
      } else {
        transform.prime().reduce(a.size, values, last, negated(*bound, transform.prime().value()));
        zero_memory(at(values, a.size, q.bytes()), (length() - a.size) * q.bytes());
      }
      transform.run(values, values, false);
    }
    return result;
  }

  [[nodiscard]] SpectrumFormat format() const {
    return {helpers_.modulus().bytes(), helpers_.transform(0).prime().value()};
  }

  NTT_NOINLINE void dot(Pool& pool, const Output& out, const Pairs<const SpectrumData*>& pairs) const {
    const RuntimeModulus& q = helpers_.modulus();
    const std::size_t total_bytes = (length() + widest_register) * q.bytes();
    const Borrowed workspace(pool, helpers_.count() * array_bytes() + 2 * total_bytes);
    std::byte* const total = workspace.data();
    std::byte* const term = total + total_bytes;
    std::byte* const sums = term + total_bytes;
    const Output terms = q.output(term, length() == ring_.n ? ring_.n : 2 * ring_.n);
    for (std::size_t done = 0; done < pairs.count || done == 0;) {
      const Group group = next_group(pairs, done);
      check_determined(pairs, group);
      add_up(sums, pairs, group);
      const bool is_all = done == 0 && group.end == pairs.count;
      if (is_all && length() == ring_.n) return helpers_.recombine(out, sums, group.primes);
      if (done == 0) zero_memory(total, 2 * total_bytes);
      helpers_.recombine(terms, sums, group.primes);
      if (length() != ring_.n) wrap_round(q, term, ring_.n, ring_.is_cyclic);
      q.add(ring_.n, total, total, term);
      done = larger<std::size_t>(group.end, 1);
    }
    q.write(out, total);
  }

 private:
  /// A spectrum keeps primes enough for a sum of this many products with any polynomial.
  static constexpr std::uint64_t usual_terms = 16;
  static int bits_kept(const RingRequest& ring, std::uint64_t bound) {
    return HelperPrimes::bits_of(usual_terms * ring.n, ring.q - 1, bound);
  }

  /// -x modulo p, for a public x.
  NTT_NOINLINE static std::uint64_t negated(std::uint64_t x, std::uint64_t p) {
    for (int shift = bit_length(x) - bit_length(p); shift >= 0; --shift)
      x -= x >= p << shift ? p << shift : 0;
    return x == 0 ? 0 : p - x;
  }

  RuntimeSpectra(const RingRequest& ring, HelperPrimes helpers) : ring_(ring), helpers_(std::move(helpers)) {}

  [[nodiscard]] std::size_t length() const { return helpers_.transform(0).length(); }
  [[nodiscard]] std::size_t array_bytes() const { return length() * helpers_.modulus().bytes(); }

  /// Pairs whose sum is pinned down by primes that they all keep.
  struct Group {
    std::size_t first;
    std::size_t end;
    std::size_t primes;
  };

  [[nodiscard]] Group next_group(const Pairs<const SpectrumData*>& pairs, std::size_t first) const {
    Group group{first, first, 1};
    int kept = max_primes;
    int term_bits = 0;
    for (; group.end < pairs.count; ++group.end) {
      const SpectrumData* const a = pairs.at(pairs.ranges, group.end, false);
      const SpectrumData* const b = pairs.at(pairs.ranges, group.end, true);
      if (a == nullptr || b == nullptr) continue;
      kept = smaller(kept, smaller(a->primes, b->primes));
      term_bits = larger(term_bits, HelperPrimes::bits_of(ring_.n, a->bound, b->bound));
      const std::size_t primes = helpers_.needed_for(term_bits + bit_length(group.end - first));
      if (primes > static_cast<std::size_t>(kept)) break;
      group.primes = primes;
    }
    return group;
  }

  /// The sum is no larger than if all its pairs were like the largest.
  void check_determined(const Pairs<const SpectrumData*>& pairs, const Group& group) const {
    std::uint64_t columns = 0;
    for (std::size_t i = group.first; i < group.end; ++i)
      if (pairs.at(pairs.ranges, i, false) != nullptr && pairs.at(pairs.ranges, i, true) != nullptr)
        ++columns;
    for (std::size_t i = group.first; i < group.end; ++i) {
      const SpectrumData* const a = pairs.at(pairs.ranges, i, false);
      const SpectrumData* const b = pairs.at(pairs.ranges, i, true);
      if (a == nullptr || b == nullptr) continue;
      helpers_.check_determine(group.primes,
                               {ring_.n, columns, Range::within(a->bound), Range::within(b->bound)});
    }
  }

  /// The group's sum modulo each of its primes, as coefficients.
  void add_up(std::byte* sums, const Pairs<const SpectrumData*>& pairs, const Group& group) const {
    constexpr int batch = 8;
    for (std::size_t i = 0; i < group.primes; ++i) {
      const RuntimeTransform& transform = helpers_.transform(i);
      std::byte* const sum = sums + i * array_bytes();
      const void* addend = nullptr;
      for (std::size_t next = group.first; next < group.end;) {
        const void* left[batch] = {};
        const void* right[batch] = {};
        int terms = 0;
        for (; terms < batch && next < group.end; ++next) {
          const SpectrumData* const a = pairs.at(pairs.ranges, next, false);
          const SpectrumData* const b = pairs.at(pairs.ranges, next, true);
          if (a == nullptr || b == nullptr) continue;
          left[terms] = at(a->values, i, array_bytes());
          right[terms++] = at(b->values, i, array_bytes());
        }
        transform.prime().dot(length(), sum, terms, left, right, addend);
        if (terms != 0) addend = sum;
      }
      if (addend == nullptr) zero_memory(sum, array_bytes());
      transform.run(sum, sum, true);
    }
  }

  RingRequest ring_;
  HelperPrimes helpers_;
};

NTT_DETAIL_END

// Range, PortableInt and the number theory, against built-in integers and brute force.
#include <ntt/math/modular.hpp>

#include "numbers.hpp"
#include "support/catch.hpp"

namespace internals {
namespace {

__extension__ using Wrapping = unsigned __int128;

PortableInt portable(Int x) { return {static_cast<std::uint64_t>(x >> 64), static_cast<std::uint64_t>(x)}; }

TEST_CASE("PortableInt agrees with __int128") {
  Random random(1);
  const std::vector<Int> numbers = samples(Range::within(too_large), 200, random, 8);
  const std::vector<Int> divisors = samples({0, power_of_two(64) - 1}, 200, random);
  for (const Int a : numbers) {
    INFO(text(a));
    const PortableInt x = portable(a);
    bool right = -x == portable(-a) && static_cast<int>(x) == static_cast<int>(a) &&
                 PortableInt{static_cast<std::int64_t>(a)} == portable(static_cast<std::int64_t>(a)) &&
                 PortableInt{static_cast<std::uint64_t>(a)} == portable(static_cast<std::uint64_t>(a));
    for (int bits = 0; bits < 128; ++bits)
      right = right && (x << bits) == portable(a << bits) && (x >> bits) == portable(a >> bits);
    REQUIRE(right);
    for (const Int b : numbers) {
      const PortableInt y = portable(b);
      const auto product = static_cast<Int>(static_cast<Wrapping>(a) * static_cast<Wrapping>(b));
      right = x + y == portable(a + b) && x - y == portable(a - b) && x * y == portable(product) &&
              (x <=> y) == (a <=> b);
      if (!right) FAIL("with " << text(b));
    }
    for (const Int b : divisors) {
      if (b > 0 && (x / portable(b) != portable(a / b) || x % portable(b) != portable(a % b)))
        FAIL("over " << text(b));
    }
  }
}

TEST_CASE("quotients round up, and bit lengths count") {
  for (int x = -70; x <= 70; ++x) {
    const Int up = shift_up(x, 3);
    CHECK((8 * up >= x && 8 * up < x + 8));
    if (x >= 0) CHECK((7 * divide_up(x, 7) >= x && 7 * divide_up(x, 7) < x + 7));
  }
  for (int bits = 0; bits < 127; ++bits) {
    CHECK(bit_length(power_of_two(bits)) == bits + 1);
    CHECK(bit_length(power_of_two(bits) - 1) == bits);
  }
}

/// The least range that holds f(x, y) for all members.
Range image(const Range& a, const Range& b, Int (*f)(Int, Int)) {
  Range result{f(a.lo, b.lo), f(a.lo, b.lo)};
  for (const Int x : members(a)) {
    for (const Int y : members(b)) result = {std::min(result.lo, f(x, y)), std::max(result.hi, f(x, y))};
  }
  return result;
}

TEST_CASE("arithmetic on ranges is exact") {
  std::vector<Range> ranges;
  for (const Int lo : members({-4, 4})) {
    for (const Int hi : members({lo, 4})) ranges.push_back({lo, hi});
  }
  for (const Range& a : ranges) {
    REQUIRE((a.magnitude() == image(a, a, [](Int x, Int) { return x < 0 ? -x : x; }).hi));
    REQUIRE((a.times(3) == a + a + a && a.plus(2) == a + Range{2, 2}));
    for (const Range& b : ranges) {
      REQUIRE((a + b == image(a, b, [](Int x, Int y) { return x + y; })));
      REQUIRE((a - b == image(a, b, [](Int x, Int y) { return x - y; })));
      REQUIRE((a * b == image(a, b, [](Int x, Int y) { return x * y; })));
      REQUIRE((hull(a, b) == Range{std::min(a.lo, b.lo), std::max(a.hi, b.hi)}));
      REQUIRE(a.contains(b) == (hull(a, b) == a));
    }
  }
}

TEST_CASE("a product of ranges saturates, and never understates") {
  Random random(2);
  const std::vector<Int> numbers = samples(Range::within(too_large), 100, random, 3);
  for (const Int a : numbers) {
    for (const Int b : numbers) {
      Int exact = 0;
      const bool huge = __builtin_mul_overflow(a, b, &exact) || exact > too_large || exact < -too_large;
      const Int expected = !huge ? exact : (a < 0) == (b < 0) ? too_large : -too_large;
      if (saturating_product(a, b) != expected) FAIL(text(a) << " times " << text(b));
    }
  }
  CHECK((Range::unbounded() * Range::unbounded() == Range::unbounded()));
}

TEST_CASE("is_prime agrees with a sieve, and sees through strong pseudoprimes") {
  std::vector<bool> composite(1400000);
  for (std::size_t n = 2; n < composite.size(); ++n) {
    if (is_prime(n) == composite[n]) FAIL(n);
    for (std::size_t k = n * n; !composite[n] && k < composite.size(); k += n) composite[k] = true;
  }
  // The least strong pseudoprimes to the first 3, 4, 5, 6, 7 and 9 prime bases, and a Fermat number.
  for (const std::uint64_t n : {0ULL, 1ULL, 25326001ULL, 3215031751ULL, 2152302898747ULL, 3474749660383ULL,
                                341550071728321ULL, 3825123056546413051ULL, 4294967297ULL}) {
    CHECK_FALSE(is_prime(n));
  }
  for (const std::uint64_t p : {998244353ULL, (1ULL << 61) - 1, (1ULL << 62) - 57}) CHECK(is_prime(p));
}

TEST_CASE("the searches for primes skip none") {
  for (const std::uint64_t step : {2U, 6U, 64U}) {
    std::uint64_t previous = 0;
    for (std::uint64_t x = 2; x < 2000; ++x) {
      std::uint64_t next = x;
      while (next % step != 1 || !is_prime(next)) ++next;
      REQUIRE(previous_prime(x, step) == previous);
      REQUIRE(next_prime(x, step, next) == next);
      REQUIRE(next_prime(x, step, next - 1) == 0);
      if (next == x) previous = x;
    }
  }
}

TEST_CASE("powers and inverses agree with the reference") {
  Random random(3);
  for (const std::uint64_t p : {3ULL, 3329ULL, 4294967291ULL, 4294967311ULL, (1ULL << 62) - 57}) {
    for (const Int sample : samples({0, p - 1}, 50, random, 8)) {
      const auto x = static_cast<std::uint64_t>(sample);
      const std::uint64_t exponent = random.next();
      REQUIRE(pow_mod(x, exponent, p) == support::pow_mod(x, exponent, p));
      REQUIRE((x == 0 || support::mul_mod(x, inverse_mod(x, p), p) == 1));
      REQUIRE(inverse_mod_word(exponent | 1) * (exponent | 1) == 1);
    }
  }
}

TEST_CASE("roots of unity have exactly their order") {
  for (const std::uint64_t p : {3U, 17U, 97U, 257U, 769U, 3457U}) {
    std::vector<std::uint64_t> order(p, 1);
    for (std::uint64_t x = 1; x < p; ++x) {
      for (std::uint64_t power = x; power != 1; power = power * x % p) ++order[x];
    }
    for (std::uint64_t wanted = 1; wanted < p; ++wanted) {
      if ((p - 1) % wanted != 0) continue;
      std::uint64_t smallest = 0;
      for (std::uint64_t x = p - 1; x > 0; --x) {
        if (has_order(x, wanted, p) != (order[x] == wanted)) FAIL(x << " modulo " << p);
        if (order[x] == wanted) smallest = x;
      }
      CHECK_FALSE(has_order(0, wanted, p));
      CHECK(order[any_root(wanted, p)] == wanted);
      if (is_power_of_two(wanted)) CHECK(smallest_root(wanted, p) == smallest);
    }
  }
}

TEST_CASE("reverse_bits mirrors each bit") {
  CHECK(reverse_bits(0, 0) == 0);
  for (int bits = 1; bits <= 32; ++bits) {
    for (int bit = 0; bit < bits; ++bit) REQUIRE(reverse_bits(1U << bit, bits) == 1U << (bits - 1 - bit));
  }
}

}  // namespace
}  // namespace internals

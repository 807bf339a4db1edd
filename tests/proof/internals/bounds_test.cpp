// Each bound that the proof trusts, against inputs that reach it.
#include <ntt/ntt.hpp>
#include <vector>

#include "support/catch.hpp"

namespace {

using namespace ntt::detail;

constexpr ArithmeticModel model = make_model(one_modulus(17, ScalarVec<std::int16_t>::model),
                                             ScalarVec<std::int16_t>::model, reducer_model<Montgomery>);

std::vector<Range> small_ranges() {
  std::vector<Range> ranges;
  for (const int lo : {-40, -34, -17, -3, 0}) {
    for (const int hi : {0, 5, 16, 17, 33, 34, 70}) ranges.push_back({lo, hi});
  }
  return ranges;
}

/// Of f(x) for every x in the range, and 0.
Range reached(const Range& range, auto f) {
  Range all{};
  for (Int x = range.lo; x <= range.hi; ++x) all = hull(all, {f(x), f(x)});
  return all;
}

bool same(const Range& a, const Range& b) { return a.lo == b.lo && a.hi == b.hi; }

TEST_CASE("The ends of the operands reach the range of a sum and of a difference") {
  for (const Range& x : small_ranges()) {
    for (const Range& y : small_ranges()) {
      CHECK(same(proved::sum(model, x, y), hull(reached(x, [&](Int a) { return a + y.lo; }),
                                                reached(x, [&](Int a) { return a + y.hi; }))));
      const Range difference = proved::difference(model, x, y, 2);
      CHECK(same(hull(difference, {}), hull(reached(x, [&](Int a) { return a - y.lo + 34; }),
                                            reached(x, [&](Int a) { return a - y.hi + 34; }))));
    }
  }
}

TEST_CASE("Some operand reaches the range of a correction, and none leaves it") {
  using V = ScalarVec<std::int16_t>;
  for (const Range& x : small_ranges()) {
    for (const int multiple : {1, 2}) {
      const auto amount = static_cast<std::int16_t>(17 * multiple);
      const auto step = [&](OpCode code) {
        return proved::reduction(model, {code, static_cast<std::uint64_t>(multiple)}, x);
      };
      const Range down =
          reached(x, [&](Int a) -> Int { return V::cond_sub(static_cast<std::int16_t>(a), amount); });
      const Range up =
          reached(x, [&](Int a) -> Int { return V::cond_add(static_cast<std::int16_t>(a), amount); });
      CHECK(step(OpCode::cond_sub).contains(down));
      CHECK(step(OpCode::cond_add).contains(up));
      if (x.lo == 0 && x.hi >= amount) CHECK(same(step(OpCode::cond_sub), down));
      if (x.lo < 0 && x.lo >= -amount) CHECK(same(step(OpCode::cond_add), up));
      CHECK(same(step(OpCode::lower), {x.lo - amount, x.hi - amount}));
    }
  }
}

TEST_CASE("Primes determine a sum just as far as Garner's digits tell its values apart") {
  const std::uint64_t primes[] = {5, 7};
  const auto rebuilt = [](int x) {
    const int low = (x % 5 + 5) % 5;
    int top = -3;
    while ((low + 5 * top - x) % 7 != 0) ++top;
    return low + 5 * top;
  };
  for (int size = 1; size < 40; ++size) {
    CAPTURE(size);
    const bool is_right = rebuilt(size) == size && rebuilt(-size) == -size;
    CHECK(proved::primes_determine(primes, 2, {1, 1, Range::within(size), {0, 1}}) == is_right);
  }
  // Each of the four factors counts: 15 fits, and 16 does not.
  CHECK(proved::primes_determine(primes, 2, {3, 5, {0, 1}, {-1, 1}}));
  CHECK(!proved::primes_determine(primes, 2, {2, 2, {0, 2}, {-2, 1}}));
}

TEST_CASE("Low bits, or a small residue, determine a sum up to the first one that they confuse") {
  for (int size = 1; size < 300; ++size) {
    const IntegerSum sum{1, 1, Range::within(size), {0, 1}};
    CHECK(proved::low_bits_determine(8, 17, sum) == (static_cast<std::int8_t>(size) == size));
    // The residue size - 257 is a second candidate as soon as it lies within 100.
    CHECK(proved::residue_determines(Range::within(100), 257, sum) == (257 - size > 100));
  }
}

}  // namespace

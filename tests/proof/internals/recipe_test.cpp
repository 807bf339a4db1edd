// The range that is worked out for a user's reducer holds on every input, by plain 16-bit arithmetic.
#include <algorithm>
#include <array>
#include <ntt/extend.hpp>
#include <random>
#include <span>
#include <vector>

#include "api/features/methods_reducers.hpp"
#include "support/catch.hpp"

namespace {

using namespace ntt::detail;
using ntt::extend::Product;

constexpr std::size_t batch = 256;

/// The results for a batch of inputs from `first` up.
template <class Word>
std::array<Word, batch> run(const Recipe& recipe, std::int64_t first) {
  using Wide = Integral<32, std::is_signed_v<Word>>;
  std::array<Word, batch> words[Recipe::max_steps];
  for (int s = 0; s < recipe.count; ++s) {
    const Recipe::Step step = recipe.steps[s];
    const auto &x = words[step.x], &y = words[step.y];
    const auto k = static_cast<std::uint32_t>(step.argument);
    const auto each = [&](Recipe::Code code, auto f) {
      if (code != step.code) return;
      std::array<Word, batch> result;
      for (std::uint32_t i = 0; i < batch; ++i) result[i] = static_cast<Word>(f(i));
      words[s] = result;
    };
    each(Recipe::constant, [&](auto) { return k; });
    each(Recipe::bits, [&](auto i) { return (static_cast<std::uint32_t>(first) + i) >> k; });
    each(Recipe::add, [&](auto i) { return x[i] + y[i]; });
    each(Recipe::subtract, [&](auto i) { return x[i] - y[i]; });
    each(Recipe::mul_low, [&](auto i) { return Wide{x[i]} * Wide{y[i]}; });
    each(Recipe::mul_high, [&](auto i) { return Wide{x[i]} * Wide{y[i]} >> 16; });
    each(Recipe::bit_and, [&](auto i) { return x[i] & y[i]; });
    each(Recipe::shift_left, [&](auto i) { return x[i] << k; });
    each(Recipe::shift_right, [&](auto i) { return x[i] >> k; });
  }
  return words[recipe.result];
}

/// Tries every input of a bound against the range for the inputs up to its batch. Returns the range of the
/// results.
template <class Word>
Range check_bound(const Recipe& recipe, const RecipeBound& bound) {
  const auto end = static_cast<std::int64_t>(bound.end);
  const std::int64_t last = std::max<std::int64_t>(end, 0);
  Range all{too_large, -too_large};
  for (std::int64_t first = std::min<std::int64_t>(end, 0); first <= last; first += std::int64_t{batch}) {
    const auto results = run<Word>(recipe, first);
    const std::int64_t count = std::min(std::int64_t{batch}, last - first + 1);
    Word lo = results[0], hi = lo;
    for (const Word result : std::span(results.data(), static_cast<std::size_t>(count))) {
      lo = std::min(lo, result);
      hi = std::max(hi, result);
    }
    if (!bound.up_to(end < 0 ? first : first + count - 1).contains({lo, hi}))
      FAIL("the inputs from " << first << " give " << lo << " to " << hi);
    all = hull(all, {lo, hi});
  }
  return all;
}

/// The bound must reach `reach`, and be no more than `slack` wider than the results are.
template <class T>
void check_reducer(std::int64_t reach, std::int64_t slack) {
  using R = CustomReducer<T>;
  STATIC_REQUIRE(error_of_reducer<T>() == ErrorCode::none);
  CHECK(static_cast<std::int64_t>(R::above.end) >= reach);
  CHECK(static_cast<std::int64_t>(R::below.end) <= (std::is_signed_v<typename T::Word> ? -reach : 0));
  const Range found = hull(check_bound<typename T::Word>(R::recipe, R::below),
                           check_bound<typename T::Word>(R::recipe, R::above));
  const Range derived = hull(R::below.up_to(R::below.end), R::above.up_to(R::above.end));
  CHECK(static_cast<std::int64_t>(derived.hi - derived.lo - (found.hi - found.lo)) <= slack);
}

template <class T, std::uint64_t Q>
struct Plain {
  using Word = T;
  static constexpr const char* name = "test";
  static constexpr std::uint64_t modulus = Q, factor = 1;
};

struct UnsignedMontgomery : features::OwnMontgomery<std::uint16_t, 257> {
  static constexpr auto reduce(Product t) { return OwnMontgomery::reduce(t) + modulus; }
};
/// R is 2^8, and the multiplier's sign is spread by two shifts.
struct ShortMontgomery : Plain<std::int16_t, 97> {
  static constexpr std::uint64_t factor = inverse_mod(256, 97);
  static constexpr auto reduce(Product t) {
    return (t.bits(0) - (t.bits(0) * inverse_mod_word(97) << 8 >> 8) * 97) >> 8;
  }
};
/// 2^8 is 2^4 - 1 modulo 241.
template <class T>
struct Folding : Plain<T, 241> {
  static constexpr auto reduce(Product t) {
    const auto x = (t.bits(0) & 255) + (t.bits(8) << 4) - t.bits(8);
    return (x & 255) + ((x >> 8) << 4) - (x >> 8);
  }
};
/// The second quotient cancels the error of the first.
struct BarrettTwice : features::OwnBarrett<std::int16_t, 769> {
  static constexpr auto reduce(Product t) {
    const auto x = OwnBarrett::reduce(t);
    return x - 769 * ((mul_high(x, (1 << 24) / 769) + 128) >> 8);
  }
};
struct CorrectedMontgomery : features::OwnMontgomery<std::int16_t, 257> {
  static constexpr auto reduce(Product t) {
    const auto x = OwnMontgomery::reduce(t);
    return x + (x >> 15 & modulus);
  }
};

/// Steps on recent results, with constants of every length: numbers, masks and their negatives.
Recipe random_recipe(WordType word, std::mt19937& random) {
  const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
  const auto shift = [&](int limit) { return below(2) == 0 ? 0 : static_cast<std::uint64_t>(below(limit)); };
  Recipe recipe{word};
  std::vector<int> values{recipe.append({Recipe::bits, 0, 0, shift(17)})};
  const auto value = [&] { return values.rbegin()[below(std::min(static_cast<int>(values.size()), 3))]; };
  for (int steps = 1 + below(7); steps > 0; --steps) {
    Recipe::Step step{static_cast<Recipe::Code>(1 + below(8)), value(), value(), 0};
    if (step.code == Recipe::bits || step.code >= Recipe::shift_left) {
      step.y = step.x;
      step.argument = static_cast<std::uint64_t>(below(step.code == Recipe::bits ? 17 : 16));
    } else if (below(2) == 0) {
      const std::uint64_t size = (below(2) == 0 ? 0xffff : random() & 0xffff) >> below(17);
      (below(2) == 0 ? step.x : step.y) =
          recipe.append({Recipe::constant, 0, 0, below(3) == 0 ? ~size : size});
    }
    values.push_back(recipe.append(step));
  }
  recipe.result = values.back();
  return recipe;
}

template <class Word>
void check_random_recipes() {
  std::mt19937 random(1);
  int bounded = 0, through_wraps = 0;
  for (int i = 0; i < 20000; ++i) {
    const Recipe recipe = random_recipe(word_type<Word>, random);
    const auto size = static_cast<std::int64_t>(random() % (1 << 19) >> random() % 16);
    const RecipeWalk walk(recipe, std::is_signed_v<Word> && i % 2 == 0 ? -size : size, ~std::uint64_t{0});
    if (!walk.bound().holds()) continue;
    CAPTURE(i);
    check_bound<Word>(recipe, walk.bound());
    if (evaluate(recipe, size) != run<Word>(recipe, size)[0])
      FAIL("the compiler's trial differs at " << size);
    ++bounded;
    through_wraps += walk.wrapped() != 0 ? 1 : 0;
  }
  CHECK(bounded > 5000);
  CHECK(through_wraps > 1000);
}

}  // namespace

TEST_CASE("the usual reducers get ranges that hold, and are nearly reached") {
  check_reducer<features::OwnMontgomery<std::int16_t, 3329>>(3329 << 15, 4);
  check_reducer<UnsignedMontgomery>(257 * 65535, 4);
  check_reducer<ShortMontgomery>(19000, 4);
  check_reducer<features::OwnBarrett<std::int16_t, 3329>>((1 << 25) - 1, 3329 / 8);
  check_reducer<features::OwnBarrett<std::uint16_t, 3329>>((1 << 26) - 1, 3329 / 8);
  check_reducer<BarrettTwice>((1 << 23) - 1, 16);
  check_reducer<Folding<std::int16_t>>(500000, 32);
  check_reducer<Folding<std::uint16_t>>(1000000, 32);
  check_reducer<CorrectedMontgomery>(257 << 15, 2 * 257 + 4);
}

TEST_CASE("any steps get a range that holds, or none") {
  check_random_recipes<std::int16_t>();
  check_random_recipes<std::uint16_t>();
}

TEST_CASE("a product of 128 bits is scaled exactly") {
  std::mt19937_64 random(1);
  for (int i = 0; i < 1000; ++i) {
    const std::uint64_t a = random(), b = random();
    const auto x = static_cast<std::int64_t>(a), y = static_cast<std::int64_t>(b);
    REQUIRE(static_cast<std::uint64_t>(scaled_down(a, b, 64)) ==
            static_cast<std::uint64_t>(UnsignedInt{a} * b >> 64));
    REQUIRE(static_cast<std::int64_t>(scaled_down(x, y, 64)) == static_cast<std::int64_t>(Int{x} * y >> 64));
  }
}

// Arguments whose types could narrow, and ranges that can only be walked.
#include <forward_list>
#include <limits>
#include <list>
#include <optional>
#include <ranges>

#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>
#include "support/catch.hpp"

namespace {

using ntt::DynamicRing;
using Numbers = std::vector<std::uint64_t>;
__extension__ using Wide = __int128;

void check_refused(auto number) {
  const Numbers a(4, 1);
  Numbers out(4, 9);
  CHECK_THROWS_AS(DynamicRing(number, 4), ntt::Error);
  CHECK_THROWS_AS(DynamicRing(17, number), ntt::Error);
  CHECK_THROWS_AS(DynamicRing::wrapping(number), ntt::Error);
  CHECK_THROWS_AS(DynamicRing(17, 2, {.root = number}), ntt::Error);
  CHECK_THROWS_AS(DynamicRing(17, 4).spectrum(a, number), ntt::Error);
  CHECK_THROWS_AS(ntt::convolve(a, a, number), ntt::Error);
  CHECK_THROWS_AS(ntt::convolve_into(out, a, a, number), ntt::Error);
  CHECK_THROWS_AS(ntt::convolve_into(out, a, a, 17, number), ntt::Error);
  CHECK_THROWS_AS(ntt::find_primes(number, 2, 1), ntt::Error);
  CHECK(out == Numbers(4, 9));
}

TEST_CASE("A number that would change on its way into 64 bits is refused") {
  check_refused(-7);
  check_refused(13.5);
  check_refused(1e18);
  check_refused(std::numeric_limits<double>::quiet_NaN());
  check_refused((Wide{1} << 64) + 13);
}

TEST_CASE("A whole number is taken in any type") {
  enum : std::uint8_t { degree = 2 };
  CHECK(DynamicRing(1e9 + 7, Wide{4}).modulus() == 1000000007);
  CHECK(DynamicRing(std::integral_constant<int, 17>{}, degree, {.root = 13}).root() == 13);
  CHECK(DynamicRing(17, 2, {.root = std::optional<std::uint64_t>(13)}).root() == 13);
  CHECK(DynamicRing(17, 2, {.root = std::nullopt}).root() == 4);
}

template <class List>
void check_walked_in_linear_time() {
  constexpr std::size_t count = 1000;
  const List list(count, Numbers(4, 1));
  std::size_t steps = 0;
  auto counted = list | std::views::filter([&](const Numbers&) { return ++steps > 0; });
  Numbers out(4);
  DynamicRing(12289, 4).dot_values(out, counted, list);
  CHECK(out == Numbers(4, count));
  CHECK(steps < 10 * count);
}

TEST_CASE("dot_values takes a few steps along a list for each item") {
  check_walked_in_linear_time<std::list<Numbers>>();
  check_walked_in_linear_time<std::forward_list<Numbers>>();
}

}  // namespace

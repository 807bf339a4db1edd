// Under NTT_CHECK_REDUCED, a broken promise is an error.
#define NTT_CHECK_REDUCED

#include <array>
#include <cstdint>
#include <list>
#include <ntt/ntt.hpp>

#include "support/catch.hpp"

namespace {

using ntt::reduced;
using R = ntt::Ring<97, 16, ntt::arch::Scalar>;
using Numbers = std::array<std::int16_t, R::degree>;

/// `call` gets numbers that keep the promise, and then some that break it in one place.
void check_promise(const char* name, void (*call)(Numbers& promised, Numbers& other)) {
  INFO(name);
  Numbers other{};
  Numbers kept{0, 96, 1};
  CHECK_NOTHROW(call(kept, other));
  for (const int stray : {97, -1, INT16_MIN, INT16_MAX}) {
    for (const std::size_t place : {0U, 15U}) {
      Numbers broken{};
      broken[place] = static_cast<std::int16_t>(stray);
      CHECK_THROWS_AS(call(broken, other), ntt::Error);
    }
  }
}

}  // namespace

TEST_CASE("Every call that reads numbers checks that they are reduced") {
  check_promise("from", [](Numbers& a, Numbers&) { (void)ntt::Poly<R>::from(reduced(a)); });
  check_promise("from a list", [](Numbers& a, Numbers&) {
    (void)ntt::Poly<R>::from(reduced(std::list(a.begin(), a.end())));
  });
  check_promise("clamp", [](Numbers& a, Numbers&) { (void)ntt::Small<R, 1>::clamp(reduced(a)); });
  check_promise("from_values", [](Numbers& a, Numbers&) { (void)ntt::Spectrum<R>::from_values(reduced(a)); });
  check_promise("add_values", [](Numbers& a, Numbers&) { ntt::Sum<R>().add_values(reduced(a), {}); });
  check_promise("forward", [](Numbers& a, Numbers&) { ntt::forward<R>(reduced(a)); });
  check_promise("inverse", [](Numbers& a, Numbers&) { ntt::inverse<R>(ntt::centered(reduced(a))); });
  check_promise("multiply", [](Numbers& a, Numbers& b) { ntt::multiply<R>(b, b, reduced(a)); });
  check_promise("multiply_values", [](Numbers& a, Numbers& b) { ntt::multiply_values<R>(b, reduced(a), b); });
  check_promise("the sum", [](Numbers& a, Numbers& b) { ntt::multiply_add_values<R>(reduced(a), b, b); });
}

TEST_CASE("Numbers that make no promise are not checked") { CHECK(ntt::Poly<R>::from(Numbers{-1})[0] == 96); }

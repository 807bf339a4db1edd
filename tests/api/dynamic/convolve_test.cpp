// convolve in its three forms, against schoolbook and NTL.
#include <array>
#include <climits>
#include <span>

#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>
#include <ntt/dynamic/convolution_plan.hpp>
#include "reference.hpp"
#include "support/catch.hpp"

namespace {

using reference::error_of;
using support::Pattern;
using support::Residues;
using Integers = std::vector<long long>;

constexpr std::uint64_t largest_modulus = (std::uint64_t{1} << 62) - 1;
const Residues moduli{
    2, 257, 998244353, 1000000007, 4294967296, 1125899903827969, 1152921504606584833, largest_modulus};
const std::vector A{1, 2, 3, 4};

void check_lengths(std::uint64_t q, std::size_t left, std::size_t right) {
  support::Random random(q + left);
  for (const Pattern pattern : {Pattern::uniform, Pattern::minus_one}) {
    const Residues a = support::operand({q, left}, pattern, random);
    const Residues b = support::operand({q, right}, pattern, random);
    CAPTURE(q, left, right, pattern);
    CHECK(reference::is_convolution(q, ntt::convolve(a, b, q), a, b));
  }
}

/// Two runs of -1 give 1, 2, ..., 2, 1.
bool gives_ramp(std::uint32_t q, std::size_t left, std::size_t right) {
  const auto result = ntt::convolve(std::vector(left, q - 1), std::vector<signed char>(right, -1), q);
  bool right_so_far = result.size() == left + right - 1;
  for (std::size_t k = 0; right_so_far && k < result.size(); ++k)
    right_so_far = result[k] == std::min({k + 1, left, right, result.size() - k}) % q;
  return right_so_far;
}

TEST_CASE("convolve gives the known answers, in the first operand's type") {
  const std::array<short, 4> b{5, 6, 7, 8};
  CHECK(ntt::convolve(A, b) == Integers{5, 16, 34, 60, 61, 52, 32});
  CHECK(ntt::convolve<17>(A, b) == std::vector{5, 16, 0, 9, 10, 1, 15});
  CHECK(ntt::convolve(b, A, 17) == std::vector<short>{5, 16, 0, 9, 10, 1, 15});
  const int signs[] = {1, -1, 1};
  CHECK(ntt::convolve(signs, signs) == Integers{1, -2, 3, -2, 1});
  CHECK(ntt::convolve<998244353>(signs, signs) == std::vector{1, 998244351, 3, 998244351, 1});
  // A built-in array is a range, though it converts to a pointer.
  CHECK(ntt::convolve(signs, signs, 2) == std::vector{1, 0, 1, 0, 1});
  CHECK(ntt::convolve_wrapping(signs, signs).size() == 5);
  int product[3] = {};
  ntt::DynamicRing(5, 3).multiply(product, signs, signs);
  CHECK(std::vector(product, product + 3) == std::vector{3, 2, 3});
}

TEST_CASE("convolve takes empty and lopsided operands") {
  const std::vector<int> none;
  CHECK((ntt::convolve(none, A).empty() && ntt::convolve(A, none).empty()));
  CHECK((ntt::convolve<17>(none, A).empty() && ntt::convolve(A, none, 17).empty()));
  CHECK(ntt::convolve(std::array{3}, A) == Integers{3, 6, 9, 12});
  CHECK(ntt::convolve<17>(A, std::array{3}) == std::vector{3, 6, 9, 12});
  for (const std::uint64_t q : moduli) {
    for (const std::size_t shorter : {1U, 2U, 16U, 17U, 128U, 129U, 300U}) {
      check_lengths(q, 5000, shorter);
      check_lengths(q, shorter, 257);
    }
  }
}

TEST_CASE("convolve is right for random lengths", "[portable]") {
  support::Random random(7);
  for (const std::uint64_t q : moduli) {
    for (int i = 0; i < 40; ++i)
      check_lengths(q, 1 + (random.below(3000) >> random.below(8)),
                    1 + (random.below(3000) >> random.below(8)));
  }
}

void check_ramps(std::size_t shortest, std::size_t longest) {
  for (const std::uint32_t q : {257U, 7681U, 1000000007U}) {
    std::size_t wrong = 0;
    for (std::size_t m = shortest; m <= longest; ++m)
      wrong = gives_ramp(q, m, m) && gives_ramp(q, m + 1, m) ? wrong : m;
    CAPTURE(q);
    CHECK(wrong == 0);
  }
}

TEST_CASE("convolve is right at every short length") { check_ramps(1, 300); }

TEST_CASE("convolve is right around every power of two, and past a prime's own", "[long]") {
  check_ramps(301, 2200);
  for (const std::uint64_t q : moduli) {
    for (const std::size_t m : {4096U, 4097U, 4500U}) check_lengths(q, m, m + 1);
  }
}

TEST_CASE("convolve reaches 2^25 terms", "[long]") { CHECK(gives_ramp(1000000007, 1 << 24, (1 << 24) + 1)); }

TEST_CASE("convolve takes the cheap way") {
  using ntt::detail::plan_convolution;
  CHECK(plan_convolution({8, 8}).length == 0);
  CHECK(plan_convolution({1 << 20, 100}).length <= 2048);
  const auto over = plan_convolution({(1 << 16) + 50, (1 << 16) + 50});
  CHECK((over.length == 1 << 17 && over.wrapped == 99));
  // A middle product needs only the longer operand's length.
  CHECK(plan_convolution({2047, 1024, 1023, 1024}).length == 2048);
}

TEST_CASE("Exact convolve holds every size up to 2^63", "[portable]") {
  for (int bits = 20; bits <= 63; ++bits) {
    for (const std::size_t terms : {1U, 40U}) {
      // The middle term is as close to 2^bits as these lengths allow.
      const long long size = (LLONG_MAX >> (63 - bits)) / static_cast<long long>(3 * terms);
      for (const int factor : {3, -3}) {
        const Integers result = ntt::convolve(Integers(terms, size), std::vector(terms, factor));
        Integers expected;
        for (std::size_t k = 1; k < 2 * terms; ++k)
          expected.push_back(size * factor * static_cast<long long>(std::min(k, 2 * terms - k)));
        CHECK(result == expected);
      }
    }
  }
  CHECK(ntt::convolve(Integers{LLONG_MAX, -LLONG_MAX}, Integers{-1}) == Integers{-LLONG_MAX, LLONG_MAX});
  CHECK(ntt::convolve(Integers{LLONG_MIN}, Integers{0}) == Integers{0});
  CHECK(ntt::convolve(Integers{3037000499}, Integers{3037000499}) == Integers{9223372030926249001});
}

TEST_CASE("convolve names the numbers that it refuses") {
  CHECK(
      error_of([] { return ntt::convolve(Integers{3037000500}, Integers{3037000500}); }) ==
      "ntt: an exact convolution could overflow: 1 products of a 32-bit and a 32-bit number may reach 2^63");
  CHECK_THROWS_AS(ntt::convolve(Integers{LLONG_MIN}, Integers{1}), ntt::Error);
  CHECK_THROWS_AS(ntt::convolve(Residues(2, 1U << 31), Residues(2, 1U << 31)), ntt::Error);
  CHECK_THROWS_AS(ntt::convolve(Residues{~0ULL}, Residues{~0ULL}), ntt::Error);
#ifdef __SIZEOF_INT128__
  using ntt::detail::Int;
  CHECK_THROWS_AS(ntt::convolve(std::array{-(Int{1} << 64)}, A), ntt::Error);
  CHECK_THROWS_AS(ntt::convolve(std::array{Int{1} << 64}, A), ntt::Error);
  CHECK(ntt::convolve(std::array{Int{-3}}, A) == Integers{-3, -6, -9, -12});
#endif
  for (const std::uint64_t q : Residues{0, 1}) {
    CHECK(error_of([&] { return ntt::convolve(Residues{}, A, q); }) ==
          "ntt: the modulus must be at least 2, but is " + std::to_string(q));
  }
  CHECK(error_of([] { return ntt::convolve(A, A, 2147483649); }) ==
        "ntt: the output type holds at most 2147483647, too narrow for the modulus 2147483649");
  const std::vector<char> half((1 << 24) + 1);
  const std::string too_long =
      "ntt: a convolution has at most 33554432 terms, too few for lengths 16777217 and 16777217";
  CHECK(error_of([&] { return ntt::convolve(half, half); }) == too_long);
  CHECK(error_of([&] { return ntt::convolve<17>(half, half); }) == too_long);
}

}  // namespace

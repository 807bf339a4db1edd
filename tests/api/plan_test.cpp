// The calls for experiments. None of them compiles a kernel.
#include <string_view>

#include "common.hpp"

using namespace api;
using ntt::supported;

static_assert(supported<2, 1> && supported<~0ULL, 1 << 24> && supported<12289, 1024, ntt::reduce::KRed>);
static_assert(!supported<0, 4> && !supported<1, 4>);
static_assert(!supported<17, 0> && !supported<17, (1 << 24) + 1>);
static_assert(!supported<17, 4, int> && !supported<17, 4, ntt::Cyclic, ntt::Negacyclic>);
static_assert(!supported<8380417, 256, ntt::Word<std::int16_t>>);
static_assert(supported<3329, 256, ntt::Cyclic, ntt::Eager> && supported<3329, 256, ntt::Eager, ntt::Cyclic>);
static_assert(ntt::find_prime(30, 1024) == 1073707009);

TEST_CASE("find_prime counts down the primes that are 1 mod 2n") {
  const auto by_trial_division = [](std::uint64_t q) {
    for (std::uint64_t d = 2; d * d <= q; ++d) {
      if (q % d == 0) return false;
    }
    return true;
  };
  std::uint64_t expected = (1 << 24) + 1;
  for (unsigned skip = 0; skip < 20; ++skip) {
    do expected -= 512;
    while (!by_trial_division(expected));
    CHECK(ntt::find_prime(24, 256, skip) == expected);
  }
  CHECK(ntt::find_prime(14, 1024) == 12289);
  CHECK(ntt::find_prime(62, 64) == 4611686018427382913);
}

TEST_CASE("find_prime says so when there is none") {
  CHECK(mentions(error_of([] { (void)ntt::find_prime(13, 1024); }), "1024"));
  CHECK_THROWS_AS(ntt::find_prime(14, 1024, 1), ntt::Error);
  CHECK(ntt::find_prime(17, 32768) == 65537);
  CHECK_THROWS_AS(ntt::find_prime(18, 32768), ntt::Error);
  CHECK_THROWS_AS(ntt::find_prime(19, 32768), ntt::Error);
  CHECK_THROWS_AS(ntt::find_prime(30.5, 1024), ntt::Error);
  CHECK_THROWS_AS(ntt::find_prime(64, 1024), ntt::Error);
  CHECK_THROWS_AS(ntt::find_prime(30, 0), ntt::Error);
}

TEST_CASE("find_primes gives the largest primes of just that many bits") {
  CHECK(ntt::find_primes(14, 256, 4) == std::vector<std::uint64_t>{15361, 13313, 12289, 11777});
  CHECK(ntt::find_primes(64, 1ULL << 31, 1) == std::vector<std::uint64_t>{0xffffffff00000001});
  CHECK(ntt::find_primes(64, 1, 2) == std::vector<std::uint64_t>{0 - 59ULL, 0 - 83ULL});
  CHECK(ntt::find_primes(2, 1, 1) == std::vector<std::uint64_t>{3});
  CHECK(ntt::find_primes(30, 1024, 0).empty());
}

TEST_CASE("find_primes says so when there are too few") {
  CHECK(ntt::find_primes(14, 256, 5).back() == 10753);
  // The next is 7681, which has 13 bits.
  CHECK(mentions(error_of([] { (void)ntt::find_primes(14, 256, 6); }), "only 5"));
  CHECK_THROWS_AS(ntt::find_primes(1, 1, 1), ntt::Error);
  CHECK_THROWS_AS(ntt::find_primes(65, 1, 1), ntt::Error);
  CHECK_THROWS_AS(ntt::find_primes(30, 0, 1), ntt::Error);
  CHECK_THROWS_AS(ntt::find_primes(64, 1ULL << 63, 1), ntt::Error);
}

TEST_CASE("a plan shows its choices") {
  using Word32 = ntt::Word<std::int32_t>;
  constexpr auto lazy = ntt::plan<ntt::Ring<12289, 1024, Word32, ntt::reduce::Montgomery>>;
  constexpr auto eager = ntt::plan<ntt::Ring<12289, 1024, Word32, ntt::reduce::Montgomery, ntt::Eager>>;
  CHECK(lazy.word_bits == 32);
  CHECK(lazy.forward.reductions == 0);
  CHECK(eager.forward.reductions > 0);
  CHECK(eager.forward.peak < lazy.forward.peak);
  CHECK(lazy.reducer != ntt::plan<ntt::Ring<12289, 1024, ntt::reduce::Barrett>>.reducer);
  CHECK(lazy.method != ntt::plan<ntt::Ring<8192, 256, ntt::method::Toom>>.method);
}

// By hand. Plantard's products in an unsigned word lie in [0, q), and a difference has q added.
TEST_CASE("a plan's peaks and scratch are those of its butterflies") {
  constexpr std::uint64_t q = 257;
  constexpr auto plan = ntt::plan<
      ntt::Ring<q, 16, ntt::Word<std::uint16_t>, ntt::reduce::Plantard, ntt::Layers<4>, ntt::arch::Scalar>>;
  CHECK(plan.word_bits == 16);
  CHECK(plan.forward.reductions + plan.inverse.reductions == 0);
  // Each of the four layers adds q.
  CHECK(plan.forward.peak == q - 1 + 4 * q);
  // A base product lies in [0, 2q), and the last layer subtracts sums of eight.
  CHECK(plan.inverse.peak > 16 * q);
  CHECK(plan.inverse.peak <= 32 * q);
  // One operand is transformed in the result's own memory.
  CHECK(plan.scratch_bytes == 16 * sizeof(std::uint16_t));
}

// The calls for experiments. None of them compiles a kernel.
#include <string_view>

#include "common.hpp"

using namespace api;
using ntt::supported;

static_assert(supported<2, 1> && supported<(1ULL << 62) - 1, 1 << 20> &&
              supported<12289, 1024, ntt::reduce::KRed>);
static_assert(!supported<0, 4> && !supported<1, 4> && !supported<1ULL << 62, 4>);
static_assert(!supported<17, 0> && !supported<17, (1 << 20) + 1>);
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
  CHECK_THROWS_AS(ntt::find_prime(64, 1024), ntt::Error);
  CHECK_THROWS_AS(ntt::find_prime(30, 0), ntt::Error);
}

TEST_CASE("a plan shows its choices, and peaks that fit its word") {
  using Word32 = ntt::Word<std::int32_t>;
  constexpr auto lazy = ntt::plan<ntt::Ring<12289, 1024, Word32, ntt::reduce::Montgomery>>;
  constexpr auto eager = ntt::plan<ntt::Ring<12289, 1024, Word32, ntt::reduce::Montgomery, ntt::Eager>>;
  CHECK(lazy.word_bits == 32);
  CHECK(lazy.forward.reductions == 0);
  CHECK(eager.forward.reductions > 0);
  CHECK(eager.forward.peak < lazy.forward.peak);
  CHECK(lazy.reducer != ntt::plan<ntt::Ring<12289, 1024, ntt::reduce::Barrett>>.reducer);
  CHECK(lazy.method != ntt::plan<ntt::Ring<8192, 256, ntt::method::Toom>>.method);

  constexpr auto narrow = ntt::plan<ntt::Ring<3329, 256, ntt::Word<std::int16_t>>>;
  CHECK(narrow.word_bits == 16);
  CHECK((narrow.forward.peak >= 3329 / 2 && narrow.forward.peak <= 32768));
  CHECK((narrow.inverse.peak >= 3329 / 2 && narrow.inverse.peak <= 32768));
  CHECK(narrow.scratch_bytes <= 65536);
}

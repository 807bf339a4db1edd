// <ntt/ntt.h>: each call against plain arithmetic, and each way to fail.
#include <ntt/ntt.h>

#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "support/catch.hpp"
#include "support/inputs.hpp"

namespace {

// Calls the form of a function that takes the test's Word.
#define CALL(name, ...) \
  (std::get<sizeof(Word) / 8>(std::pair{&ntt_##name##_u32, &ntt_##name##_u64})(__VA_ARGS__))

using Numbers = std::vector<std::uint64_t>;
using Ring = std::unique_ptr<ntt_ring, decltype(&ntt_ring_destroy)>;
constexpr std::size_t n = 64;

Ring make_ring(std::uint64_t q, bool cyclic = false) {
  ntt_ring* ring = nullptr;
  REQUIRE(ntt_ring_create(&ring, q, n, cyclic) == NTT_OK);
  return {ring, &ntt_ring_destroy};
}

Numbers each(auto term) {
  Numbers result(n);
  for (std::size_t i = 0; i < n; ++i) result[i] = term(i);
  return result;
}

bool refused(int status, const char* cause) {
  return status == NTT_BAD_ARGUMENT && std::string(ntt_last_error()).find(cause) != std::string::npos;
}

template <class Word>
void check_calls(std::uint64_t q, bool cyclic) {
  const Ring owner = make_ring(q, cyclic);
  const ntt_ring* ring = owner.get();
  support::Random random(q);
  const Numbers x = each([&](std::size_t) { return random.below(q); });
  const Numbers y = each([&](std::size_t) { return random.below(q); });
  const std::vector<Word> a(x.begin(), x.end()), b(y.begin(), y.end());
  std::vector<Word> out(n), left(n), right(n);
  const auto gives = [&](int status, const Numbers& expected) {
    return status == NTT_OK && Numbers(out.begin(), out.end()) == expected;
  };
  const auto product = [&](const Numbers& u, const Numbers& v) {
    return each([&](std::size_t i) { return support::product_coefficient({q, n, cyclic}, u, v, i); });
  };
  const Numbers xy = product(x, y);
  const Numbers twice_xy = each([&](std::size_t i) { return 2 * xy[i] % q; });

  CHECK(gives(CALL(multiply, ring, out.data(), a.data(), b.data()), xy));
  CHECK(gives(CALL(add, ring, out.data(), a.data(), b.data()),
              each([&](auto i) { return (x[i] + y[i]) % q; })));
  CHECK(gives(CALL(subtract, ring, out.data(), a.data(), b.data()),
              each([&](auto i) { return (q + x[i] - y[i]) % q; })));
  CHECK(gives(CALL(negate, ring, out.data(), a.data()), each([&](auto i) { return (q - x[i]) % q; })));
  CHECK(gives(CALL(scale, ring, out.data(), a.data(), 3), each([&](auto i) { return 3 * x[i] % q; })));
  CHECK(gives(CALL(scale_add, ring, out.data(), a.data(), 2), each([&](auto i) { return 5 * x[i] % q; })));
  CHECK(gives(CALL(scale_powers, ring, out.data(), a.data(), 7),
              each([&](auto i) { return support::mul_mod(x[i], support::pow_mod(7, i, q), q); })));
  CHECK(gives(CALL(shift, ring, out.data(), a.data(), 5), product(x, each([](auto i) { return i == 5; }))));

  const Numbers reflected =
      each([&](std::size_t i) { return i == 0 ? x[0] : (cyclic ? x[n - i] : q - x[n - i]) % q; });
  CHECK(gives(CALL(automorphism, ring, out.data(), a.data(), -1), reflected));

  REQUIRE(CALL(forward, ring, left.data(), a.data()) == NTT_OK);
  REQUIRE(CALL(forward, ring, right.data(), b.data()) == NTT_OK);
  const auto inverse_gives = [&](int status, const Numbers& expected) {
    return status == NTT_OK && gives(CALL(inverse, ring, out.data(), out.data()), expected);
  };
  CHECK(inverse_gives(CALL(automorphism_values, ring, out.data(), left.data(), -1), reflected));
  CHECK(inverse_gives(CALL(multiply_values, ring, out.data(), left.data(), right.data()), xy));
  REQUIRE(CALL(forward, ring, out.data(), out.data()) == NTT_OK);
  CHECK(inverse_gives(CALL(multiply_add_values, ring, out.data(), left.data(), right.data()), twice_xy));
  const Word* const u[] = {left.data(), right.data()};
  const Word* const v[] = {right.data(), left.data()};
  CHECK(inverse_gives(CALL(dot_values, ring, out.data(), u, v, 2), twice_xy));

  ntt_spectrum* spectra[3] = {};
  REQUIRE(CALL(spectrum_create, ring, &spectra[0], a.data(), UINT64_MAX) == NTT_OK);
  REQUIRE(CALL(spectrum_create, ring, &spectra[1], b.data(), UINT64_MAX) == NTT_OK);
  CHECK(refused(CALL(spectrum_create, ring, &spectra[2], a.data(), 1), "outside [-1, 1]"));
  CHECK(refused(CALL(dot, ring, out.data(), spectra, spectra + 1, 2), "a spectrum is a null pointer"));
  spectra[2] = spectra[0];
  CHECK(gives(CALL(dot, ring, out.data(), spectra, spectra + 1, 2), twice_xy));
  ntt_spectrum_destroy(spectra[0]);
  ntt_spectrum_destroy(spectra[1]);

  const Word p[] = {1, 2, 3}, r[] = {4, 5};
  out.assign(5, 9);
  CHECK(gives(CALL(convolve, out.data(), p, 3, r, 2, 7), {4, 6, 1, 1, 9}));
  CHECK(gives(CALL(convolve, nullptr, p, 3, nullptr, 0, 7), {4, 6, 1, 1, 9}));
}

template <class Word>
void check_columns() {
  ntt_ring* ring = nullptr;
  REQUIRE(ntt_ring_create(&ring, 17, 2, 1) == NTT_OK);
  std::vector<Word> matrix{5, 7, 1, 2};
  CHECK((CALL(forward_columns, ring, matrix.data(), 2) == NTT_OK && matrix == std::vector<Word>{6, 9, 4, 5}));
  CHECK(refused(CALL(forward_columns, ring, matrix.data(), SIZE_MAX / 2 + 3), "larger than any memory"));
  CHECK((CALL(inverse_columns, ring, matrix.data(), 2) == NTT_OK && matrix == std::vector<Word>{5, 7, 1, 2}));
  ntt_ring_destroy(ring);
}

template <class Word>
void check_modulus() {
  ntt_modulus* hundred = nullptr;
  REQUIRE(ntt_modulus_create(&hundred, 100) == NTT_OK);
  const Word a[] = {103, 50, 99}, b[] = {4, 6, 2};
  const Word* const rows[] = {a, b};
  std::vector<Word> out(3);
  const auto gives = [&](int status, const std::vector<Word>& wanted) {
    return status == NTT_OK && out == wanted;
  };
  CHECK(gives(CALL(modulus_reduce, hundred, out.data(), a, 3), {3, 50, 99}));
  CHECK(gives(CALL(modulus_negate, hundred, out.data(), a, 3), {97, 50, 1}));
  CHECK(gives(CALL(modulus_add, hundred, out.data(), a, b, 3), {7, 56, 1}));
  CHECK(gives(CALL(modulus_subtract, hundred, out.data(), a, b, 3), {99, 44, 97}));
  CHECK(gives(CALL(modulus_multiply, hundred, out.data(), a, b, 3), {12, 0, 98}));
  CHECK(gives(CALL(modulus_multiply_add, hundred, out.data(), a, b, 2), {24, 0, 98}));
  CHECK(gives(CALL(modulus_scale, hundred, out.data(), a, 3, 3), {9, 50, 97}));
  CHECK(gives(CALL(modulus_scale_add, hundred, out.data(), b, 2, 3), {17, 62, 1}));
  CHECK(gives(CALL(modulus_combine, hundred, out.data(), rows, b, 2, 3), {36, 36, 8}));
  CHECK(refused(CALL(modulus_add, nullptr, out.data(), a, b, 3), "the modulus is a null pointer"));
  CHECK(refused(CALL(modulus_combine, hundred, out.data(), rows, nullptr, 2, 3), "the list of factors"));
  ntt_modulus_destroy(hundred);
}

TEST_CASE("C: a modulus") {
  check_modulus<std::uint32_t>();
  check_modulus<std::uint64_t>();
  ntt_modulus* wrapping = nullptr;
  std::uint64_t x = 0;
  CHECK(refused(ntt_modulus_create(&wrapping, 1), "the modulus"));
  REQUIRE(ntt_modulus_create_wrapping(&wrapping) == NTT_OK);
  CHECK((ntt_modulus_power(wrapping, &x, 2, 63) == NTT_OK && x == std::uint64_t{1} << 63));
  CHECK((ntt_modulus_inverse(wrapping, &x, 3) == NTT_OK && 3 * x == 1));
  CHECK((refused(ntt_modulus_inverse(wrapping, &x, 6), "no inverse") && 3 * x == 1));
  ntt_modulus_destroy(wrapping);
}

TEST_CASE("C: every call") {
  check_columns<std::uint32_t>();
  check_columns<std::uint64_t>();
  for (const bool cyclic : {false, true}) {
    check_calls<std::uint32_t>(998244353, cyclic);
    check_calls<std::uint64_t>(562949953417729, cyclic);
  }
}

TEST_CASE("C: a named root, and the modulus 2^64") {
  ntt_ring* ring = nullptr;
  std::uint64_t root = 0;
  std::size_t block = 0;
  REQUIRE(ntt_ring_create_with_root(&ring, 3329, 256, 0, 17 * 17 * 17 % 3329) == NTT_OK);
  CHECK((ntt_ring_root(ring, &root) == NTT_OK && root == 1584));
  CHECK((ntt_ring_block_size(ring, &block) == NTT_OK && block == 2));
  ntt_ring_destroy(ring);

  REQUIRE(ntt_ring_create_wrapping(&ring, 2, 0) == NTT_OK);
  std::uint64_t x[] = {0, 1};
  CHECK((ntt_multiply_u64(ring, x, x, x) == NTT_OK && x[0] == UINT64_MAX && x[1] == 0));
  CHECK(refused(ntt_ring_root(ring, &root), "no transform"));
  ntt_ring_destroy(ring);
}

TEST_CASE("C: a failure has a status and a message, and writes nothing") {
  ntt_ring* none = nullptr;
  CHECK(refused(ntt_ring_create(nullptr, 17, 4, 0), "null pointer"));
  CHECK(refused(ntt_ring_create(&none, 1, 4, 0), "the modulus"));
  CHECK(refused(ntt_ring_create(&none, 17, SIZE_MAX, 0), "the degree"));
  CHECK(refused(ntt_ring_create_with_root(&none, 17, 4, 0, 3), "the root"));
  CHECK(none == nullptr);
  ntt_ring_destroy(nullptr);
  ntt_spectrum_destroy(nullptr);

  const Ring ring = make_ring(12289), wide = make_ring(std::uint64_t{1} << 40);
  const std::vector<std::uint32_t> before(n, 7);
  std::vector<std::uint32_t> out = before;
  const std::uint32_t* a = before.data();
  const std::uint32_t* const list[] = {a, nullptr};
  CHECK(refused(ntt_multiply_u32(nullptr, out.data(), a, a), "the ring is a null pointer"));
  CHECK(refused(ntt_multiply_u32(ring.get(), nullptr, a, a), "the output is a null pointer"));
  CHECK(refused(ntt_multiply_u32(ring.get(), out.data(), a, nullptr), "an operand is a null pointer"));
  CHECK(refused(ntt_dot_values_u32(ring.get(), out.data(), list, list, 2), "an operand is a null pointer"));
  CHECK(refused(ntt_dot_values_u32(ring.get(), out.data(), list, nullptr, 1), "a list of operands"));
  CHECK(refused(ntt_automorphism_u32(ring.get(), out.data(), a, 2), "coprime"));
  CHECK(refused(ntt_multiply_u32(wide.get(), out.data(), a, a), "too narrow"));
  CHECK(refused(ntt_convolve_u32(out.data(), a, 2, a, 2, 0), "the modulus"));
  CHECK(refused(ntt_convolve_u32(out.data(), a, SIZE_MAX, a, 2, 7), "at most"));
  CHECK(out == before);

  std::string elsewhere = "unset";
  std::thread([&] { elsewhere = ntt_last_error(); }).join();
  CHECK(elsewhere.empty());
}

}  // namespace

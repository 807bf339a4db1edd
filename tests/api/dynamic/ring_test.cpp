// DynamicRing, against schoolbook, NTL and the definition of the standard transform.
#include <algorithm>
#include <array>
#include <cfenv>
#include <cstring>
#include <span>

#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>
#include "reference.hpp"
#include "support/catch.hpp"
#include "support/processors.hpp"
#include "support/residues.hpp"

namespace {

using ntt::DynamicRing;
using reference::error_of;
using support::Pattern;
using support::Residues;
using support::Shape;

constexpr std::uint64_t largest_modulus = (std::uint64_t{1} << 62) - 1;
const Residues A{1, 2, 3, 4};
const Residues B{5, 6, 7, 8};

std::uint64_t prime_below(int bits, std::uint64_t step) {
  return ntt::detail::previous_prime(std::uint64_t{1} << bits, step);
}
std::uint64_t prime_above(int bits, std::uint64_t step) {
  return ntt::detail::next_prime(std::uint64_t{1} << bits, step, largest_modulus);
}

Residues product(const DynamicRing& ring, const auto& a, const auto& b) {
  Residues out(ring.degree());
  ring.multiply(out, a, b);
  return out;
}

/// Block i is a mod (x^k - zeta_i), as the documentation defines it. Large rings are sampled.
bool is_standard_transform(Shape shape, std::uint64_t root, const Residues& a, const Residues& values) {
  std::size_t blocks = shape.n;
  while ((shape.q - 1) % (shape.cyclic ? blocks : 2 * blocks) != 0) blocks /= 2;
  const std::size_t k = shape.n / blocks;
  for (std::size_t i = 0; i < blocks; i += blocks <= 64 ? 1 : blocks / 7 + 1) {
    std::uint64_t reversed = 0;
    for (std::size_t bit = 1; bit < blocks; bit *= 2) reversed = 2 * reversed + ((i & bit) != 0 ? 1 : 0);
    const std::uint64_t zeta = support::pow_mod(root, shape.cyclic ? reversed : 2 * reversed + 1, shape.q);
    for (std::size_t j = 0; j < k; ++j) {
      std::uint64_t sum = 0;
      for (std::size_t m = blocks; m-- > 0;)
        sum = static_cast<std::uint64_t>((ntt::detail::Int{sum} * zeta + a[m * k + j]) % shape.q);
      if (sum != values[i * k + j]) return false;
    }
  }
  return true;
}

void check_values(Shape shape, const DynamicRing& ring) {
  support::Random random(shape.q);
  for (const Pattern pattern : {Pattern::uniform, Pattern::minus_one, Pattern::random_signs}) {
    CAPTURE(shape.q, shape.n, shape.cyclic, pattern);
    const Residues a = support::operand(shape, pattern, random);
    const Residues b = support::operand(shape, pattern, random);
    Residues x = a, y = b, sum = a, values(shape.n);
    ring.forward(x);
    ring.forward(y);
    if (pattern == Pattern::uniform) CHECK(is_standard_transform(shape, ring.root(), a, x));
    ring.multiply_values(values, x, y);
    ring.inverse(values);
    CHECK((values == product(ring, a, b)));

    // The patterns serve as values too, which is the worst case for the inverse.
    ring.multiply_values(values, a, b);
    ring.multiply_add_values(sum, a, b);
    for (std::size_t i = 0; i < shape.n; ++i) values[i] = (values[i] + a[i]) % shape.q;
    CHECK((sum == values));
    x = a;
    ring.inverse(x);
    ring.forward(x);
    CHECK((x == a));
  }
}

void check_ring(std::uint64_t q, std::size_t n) {
  for (const bool cyclic : {false, true}) {
    const DynamicRing ring(q, n, {.cyclic = cyclic});
    reference::check_products({q, n, cyclic},
                              [&](const Residues& a, const Residues& b) { return product(ring, a, b); });
    if (ring.has_transform()) check_values({q, n, cyclic}, ring);
  }
}

template <class T>
void check_element_type() {
  for (const std::uint64_t q :
       {std::uint64_t{2}, std::uint64_t{257}, prime_below(30, 512), prime_above(30, 512),
        prime_below(50, 512), prime_below(62, 512), largest_modulus}) {
    for (const std::size_t n : {5U, 131U, 256U}) {
      support::Random random(q);
      std::vector<T> a(n);
      for (T& x : a) {
        const std::uint64_t bits[] = {random.next(), random.next()};
        std::memcpy(&x, bits, sizeof x);
      }
      a[0] = std::numeric_limits<T>::min();
      a[n - 1] = std::numeric_limits<T>::max();
      Residues expected, one(n);
      using Wide = std::conditional_t<(sizeof(T) > 8), T, ntt::detail::Int>;
      const auto wide_q = static_cast<Wide>(q);
      for (const T x : a)
        expected.push_back(static_cast<std::uint64_t>((static_cast<Wide>(+x) % wide_q + wide_q) % wide_q));
      one[0] = 1;
      CAPTURE(q, n, sizeof(T), std::numeric_limits<T>::is_signed);
      const DynamicRing ring(q, n);
      CHECK(product(ring, a, one) == expected);
      CHECK(product(ring, one, a) == expected);
    }
  }
}

TEST_CASE("DynamicRing gives the known answers", "[portable]") {
  const DynamicRing ring(17, 4);
  CHECK((ring.modulus() == 17 && ring.degree() == 4 && ring.has_transform() && ring.root() == 2));
  CHECK(product(ring, A, B) == Residues{12, 15, 2, 9});
  CHECK(product(DynamicRing(17, 4, {.cyclic = true}), A, B) == Residues{15, 0, 15, 9});
  CHECK(product(ring, std::array<std::int16_t, 4>{18, -15, 32767, -32768}, B) == Residues{4, 15, 12, 8});
  CHECK(product(DynamicRing(4097, 4), A, B) == Residues{4041, 4061, 2, 60});
  CHECK(product(DynamicRing(3329, 4), std::array{-3329, 0, 3329, 6658}, B) == Residues(4));

  const auto start_of_transform = [](std::uint64_t q, Residues a, std::size_t n, std::size_t shown) {
    a.resize(n);
    DynamicRing(q, n).forward(a);
    a.resize(shown);
    return a;
  };
  CHECK(start_of_transform(17, A, 4, 4) == Residues{15, 11, 13, 16});
  CHECK(start_of_transform(3329, {0, 0, 1}, 256, 5) == Residues{17, 0, 3312, 0, 2761});
  CHECK(start_of_transform(8380417, {0, 1}, 256, 3) == Residues{1753, 8378664, 6444997});
}

TEST_CASE("DynamicRing works on both sides of every word's limit") {
  for (const int bits : {15, 16, 30, 31, 32, 50, 60, 62}) {
    for (const std::size_t n : {64U, 2048U}) {
      check_ring(prime_below(bits, 2 * n), n);
      if (bits < 62) check_ring(prime_above(bits, 2 * n), n);
    }
    check_ring((std::uint64_t{1} << bits) - 1, 256);
    if (bits < 62) check_ring(std::uint64_t{1} << bits, 256);
  }
}

TEST_CASE("DynamicRing strings passes together for every length") {
  for (std::size_t n = 1; n <= 1 << 13; n *= 2) {
    for (const int bits : {30, 50, 60, 62}) check_ring(prime_below(bits, 2 * n), n);
  }
}

TEST_CASE("DynamicRing works past the first-level cache, with and without a transform", "[portable]") {
  check_ring(prime_below(62, 16384), 8192);
  check_ring(1000000007, 4096);
  check_ring(largest_modulus, 4096);
}

TEST_CASE("DynamicRing takes any modulus and degree") {
  for (const std::uint64_t q :
       Residues{2, 3, 4, 17, 289, 4097, 8192, 1000000007, 3215031751, 4294967297, largest_modulus}) {
    for (std::size_t n = 1; n <= 17; ++n) check_ring(q, n);
    for (const std::size_t n : {32U, 63U, 64U, 65U, 128U, 509U, 701U, 1025U}) check_ring(q, n);
  }
}

TEST_CASE("DynamicRing has incomplete transforms, down to blocks of 8") {
  for (const std::size_t n : {256U, 512U, 1024U}) {
    CHECK(DynamicRing(3329, n).has_transform());
    check_ring(3329, n);
  }
  CHECK_FALSE(DynamicRing(3329, 2048).has_transform());
  CHECK(DynamicRing(3329, 2048, {.cyclic = true}).has_transform());
  for (const std::size_t n : {64U, 128U, 256U, 512U, 1024U}) check_ring(4611686018427382913, n);
}

TEST_CASE("DynamicRing neither heeds nor changes the floating-point environment") {
  const Shape shape{prime_below(50, 512), 256};
  support::Random random(3);
  const Residues a = support::operand(shape, Pattern::uniform, random);
  for (const int mode : {FE_UPWARD, FE_DOWNWARD}) {
    std::feclearexcept(FE_ALL_EXCEPT);
    std::fesetround(mode);
    const Residues square = product(DynamicRing(shape.q, shape.n), a, a);
    const bool untouched = std::fetestexcept(FE_ALL_EXCEPT) == 0 && std::fegetround() == mode;
    std::fesetround(FE_TONEAREST);
    CHECK(untouched);
    CHECK(square == support::schoolbook(shape, a, a));
  }
}

TEST_CASE("DynamicRing works at the largest degree", "[long]") {
  constexpr std::size_t n = 1 << 20;
  for (const std::uint64_t q : {prime_below(30, 2 * n), largest_modulus}) {
    const DynamicRing ring(q, n);
    // The square of 1 + x + ... has the largest coefficients of either sign: 2k + 2 - n.
    const Residues ones(n, q - 1);
    Residues expected;
    for (std::int64_t k = 0; k < std::int64_t{n}; ++k)
      expected.push_back(support::residue(2 * k + 2 - std::int64_t{n}, q));
    CHECK((product(ring, ones, ones) == expected));
  }
}

TEST_CASE("DynamicRing reduces every value of every integer type", "[portable]") {
  check_element_type<signed char>();
  check_element_type<std::uint16_t>();
  check_element_type<int>();
  check_element_type<char32_t>();
  check_element_type<long long>();
  check_element_type<unsigned long long>();
#ifdef __SIZEOF_INT128__
  check_element_type<ntt::detail::Int>();
  check_element_type<ntt::detail::UnsignedInt>();
#endif
}

TEST_CASE("DynamicRing takes buffers that overlap, at any offset, and writes nothing beside them") {
  Residues square = A;
  DynamicRing(17, 4).multiply(square, square, square);
  CHECK(square == Residues{10, 14, 11, 3});

  for (const Shape shape : {Shape{12289, 256}, Shape{12289, 7}, Shape{8192, 100}, Shape{8192, 128}}) {
    const DynamicRing ring(shape.q, shape.n);
    for (std::size_t offset = 0; offset <= 8; ++offset) {
      support::Random random(offset);
      std::vector<std::uint32_t> memory(shape.n + 16);
      for (std::uint32_t& x : memory) x = static_cast<std::uint32_t>(random.next());
      const auto at = [&](std::size_t first) { return std::span(memory).subspan(first, shape.n); };
      Residues expected = support::widen(memory);
      support::schoolbook(shape, std::span(expected).subspan(3, shape.n),
                          support::residues(at(offset), shape.q), support::residues(at(8 - offset), shape.q));
      ring.multiply(at(3), at(offset), at(8 - offset));
      CHECK(support::widen(memory) == expected);
    }
  }
}

TEST_CASE("DynamicRing takes a root only of the right order") {
  for (const std::uint64_t root : Residues{2, 8, 9, 15}) {
    const DynamicRing ring(17, 4, {.root = root});
    CHECK(ring.root() == root);
    check_values({17, 4}, ring);
  }
  for (const std::uint64_t root : Residues{4, 16, 1, 0, 3, 19}) {
    CHECK(error_of([&] { DynamicRing(17, 4, {.root = root}); }) ==
          "ntt: the root " + std::to_string(root) + " is not a residue of order 8 modulo 17");
  }
  CHECK(error_of([] { DynamicRing(8192, 4, {.root = 3}); }) ==
        "ntt: a root needs a transform, and there is none for q = 8192, n = 4");
}

TEST_CASE("DynamicRing names the numbers that it refuses, and writes nothing") {
  for (const std::uint64_t q : Residues{0, 1}) {
    CHECK(error_of([&] { DynamicRing(q, 4); }) ==
          "ntt: the modulus must be at least 2, but is " + std::to_string(q));
  }
  for (const std::size_t n : {std::size_t{0}, std::size_t{1 << 24} + 1, ~std::size_t{0}}) {
    CHECK(error_of([&] { DynamicRing(17, n); }) ==
          "ntt: the degree must be from 1 to 16777216, but is " + std::to_string(n));
  }

  Residues out = B;
  const DynamicRing plain(8192, 4);
  const std::string no_transform = "ntt: there is no transform for q = 8192, n = 4. Use multiply.";
  CHECK(error_of([&] { plain.forward(out); }) == no_transform);
  CHECK(error_of([&] { plain.inverse(out); }) == no_transform);
  CHECK(error_of([&] { plain.multiply_values(out, A, B); }) == no_transform);
  CHECK(error_of([&] { plain.multiply_add_values(out, A, B); }) == no_transform);
  CHECK_THROWS_AS(plain.root(), ntt::Error);

  const DynamicRing ring(257, 4);
  Residues three(3);
  const std::string wrong_length = "ntt: a ring of degree 4 needs as many numbers, but got 3";
  CHECK(error_of([&] { ring.multiply(out, A, three); }) == wrong_length);
  CHECK(error_of([&] { ring.multiply(three, A, B); }) == wrong_length);
  CHECK(error_of([&] { ring.multiply_add_values(out, three, B); }) == wrong_length);
  CHECK(error_of([&] { ring.forward(three); }) == wrong_length);
  std::array<std::uint8_t, 4> bytes{};
  CHECK(error_of([&] { ring.multiply(bytes, A, B); }) ==
        "ntt: the output type holds at most 255, too narrow for the modulus 257");
  CHECK((out == B && three == Residues(3) && bytes == std::array<std::uint8_t, 4>{}));
  DynamicRing(256, 4).multiply(bytes, A, B);
  CHECK(support::widen(bytes) == Residues{200, 220, 2, 60});
}

}  // namespace

TEST_CASE("A DynamicRing reads the spectra of an equal ring that has other back ends") {
  for (const std::uint64_t q : {12289ULL, 8192ULL, 1000000007ULL, (1ULL << 40) + 1}) {
    const support::Residues a(256, q - 2);
    std::vector<ntt::DynamicRing> rings;
    std::vector<ntt::DynamicSpectrum> spectra;
    support::on_each_processor([&] {
      rings.emplace_back(q, a.size());
      spectra.push_back(rings.back().spectrum(a));
      spectra.push_back(rings.back().spectrum(a, 2));
    });
    const support::Residues square = support::schoolbook({q, a.size()}, a, a);
    for (const ntt::DynamicRing& ring : rings) {
      for (const ntt::DynamicSpectrum& spectrum : spectra) {
        support::Residues out(a.size());
        ring.dot(out, std::array{spectrum}, std::array{spectra.front()});
        CHECK(out == square);
      }
    }
  }
}

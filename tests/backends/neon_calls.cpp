// On AArch64 with no option: bytes of every width, doubles under each rounding mode, and run-time rings.
#include <cfenv>
#include <cstdio>
#include <ntt/dynamic.hpp>
#include <ntt/ntt.hpp>
#include <vector>

#include "support/inputs.hpp"
#include "support/schoolbook.hpp"

namespace {

using Numbers = std::vector<std::uint64_t>;

int failures = 0;

void expect(bool holds, const char* what, std::uint64_t number) {
  if (holds) return;
  ++failures;
  std::printf("FAILED: %s, for %llu\n", what,
              static_cast<unsigned long long>(number));  // NOLINT(google-runtime-int)
}

std::uint64_t field_of(const auto& bytes, std::size_t index, std::size_t width) {
  std::uint64_t field = 0;
  for (std::size_t bit = index * width + width; bit-- > index * width;)
    field = 2 * field + (bytes[bit / 8] >> bit % 8 & 1U);
  return field;
}

template <std::size_t Size>
std::array<std::uint8_t, Size> random_bytes() {
  support::Random random(Size);
  std::array<std::uint8_t, Size> bytes{};
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.next() >> 40);
  return bytes;
}

/// Every field is a residue here.
template <class R, unsigned D>
void check_fields() {
  using Poly = ntt::Poly<R>;
  const auto bytes = random_bytes<ntt::packed_size<Poly, D>>();
  const auto a = ntt::unpack<Poly, D>(bytes);
  for (std::size_t i = 0; i < R::degree; ++i) expect(a[i] == field_of(bytes, i, D), "unpack", D);
  auto again = bytes;
  again.fill(0xff);
  ntt::pack<D>(again, a);
  expect(again == bytes, "pack", D);
}

template <class R, unsigned D>
void check_sampler() {
  const auto bytes = random_bytes<2048>();
  const auto a = ntt::uniform<ntt::Poly<R>, D>([&] { return bytes; });
  for (std::size_t i = 0, field = 0; i < R::degree; ++field) {
    const std::uint64_t low = field_of(bytes, field, D) % std::bit_ceil(R::modulus);
    if (low < R::modulus) expect(a[i++] == low, "uniform", R::modulus);
  }
}

/// multiply(a, b) returns the product's coefficients.
void check_products(std::uint64_t q, std::size_t n, auto multiply) {
  support::Random random(q);
  for (const support::PatternPair& patterns : support::pattern_pairs) {
    Numbers a(n);
    Numbers b(n);
    Numbers wanted(n);
    support::fill(a, patterns.a, q, random);
    support::fill(b, patterns.b, q, random);
    support::schoolbook_add({q, n}, wanted, a, b);
    for (const int mode : {FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST}) {
      std::fesetround(mode);
      expect(multiply(a, b) == wanted && std::fegetround() == mode, "a product", q);
    }
  }
}

template <unsigned Bits>
void check_static_ring() {
  using R = ntt::Ring<ntt::find_prime(Bits, 128), 128>;
  expect(ntt::backend<R>() == "neon", "the back end of a Ring", Bits);
  check_products(R::modulus, R::degree, [](const Numbers& a, const Numbers& b) {
    const auto product = ntt::inverse(ntt::forward(ntt::Poly<R>::from(a) * ntt::Poly<R>::from(b)));
    return Numbers(product.coefficients().begin(), product.coefficients().end());
  });
}

void check_dynamic_ring(std::uint64_t q, std::size_t n, bool on_neon) {
  const ntt::DynamicRing ring(q, n);
  expect(!on_neon || ring.backend() == "neon", "the back end of a DynamicRing", q);
  check_products(q, n, [&](Numbers a, const Numbers& b) {
    ring.multiply(a, a, b);
    return a;
  });
  if (!ring.has_transform()) return;
  check_products(q, n, [&](Numbers a, Numbers b) {
    ring.forward(a);
    ring.forward(b);
    ring.multiply_values(a, a, b);
    ring.add(b, a, a);
    ring.subtract(a, b, a);
    ring.inverse(a);
    return a;
  });
}

}  // namespace

int main() {
  using Narrow = ntt::Ring<65536, 24>;
  using Wide = ntt::Ring<std::uint64_t{1} << 32, 24>;
  ntt::detail::for_each_constant<16>([]<int Less>() { check_fields<Narrow, 16 - Less>(); });
  ntt::detail::for_each_constant<8>([]<int Step>() { check_fields<Wide, 3 + 4 * Step>(); });
  check_fields<Wide, 10>();
  check_fields<Wide, 20>();
  check_fields<Wide, 32>();
  check_sampler<ntt::Ring<3329, 256>, 12>();
  check_sampler<ntt::Ring<(1 << 22) + 15, 256>, 24>();

  check_static_ring<30>();
  check_static_ring<50>();
  expect(ntt::backend<ntt::Ring<8380417, 256>>() == "neon", "the back end of a Ring", 23);
  for (const std::size_t n : {8U, 16U, 32U, 64U, 256U}) {
    for (const int bits : {12, 23, 30, 31, 50})
      check_dynamic_ring(bits == 12 ? 3329 : ntt::find_prime(bits, 256), n, n == 256);
    for (const std::uint64_t q : {1ULL << 32, 1000000007ULL, 1000ULL, (1ULL << 45) + 2})
      check_dynamic_ring(q, n, false);
  }
  std::printf("%d failed\n", failures);
  return failures == 0 ? 0 : 1;
}

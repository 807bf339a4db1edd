// Transforms and products on each back end, and by NewHope's reference C.
#include <algorithm>
#include <array>
#include <cstdio>
#include <ntt/ntt.hpp>
#include <string>

#include "mark.hpp"
#include "support/inputs.hpp"
#include "support/shape_of.hpp"
#include "unwiped.hpp"

extern "C" {
void reference_bit_reverse(std::uint16_t* a);
void reference_forward(std::uint16_t* a);
void reference_inverse(std::uint16_t* a);
void reference_pointwise(std::uint16_t* c, const std::uint16_t* a, const std::uint16_t* b);
}

namespace {

bool checking = false;
int failures = 0;

template <class R>
using Numbers = std::array<std::uint64_t, R::degree>;

template <class R>
Numbers<R> operand(std::uint64_t seed) {
  Numbers<R> numbers{};
  support::Random random(seed);
  support::fill(numbers, support::Pattern::uniform, R::modulus, random);
  return numbers;
}

template <class R>
Numbers<R> product_of_operands() {
  Numbers<R> product{};
  support::schoolbook_add(support::shape_of<R>, product, operand<R>(1), operand<R>(2));
  return product;
}

/// The first operand at the odd powers of the root, by Horner's rule.
template <class R>
Numbers<R> values_of_operand() {
  constexpr std::uint64_t q = R::modulus;
  const Numbers<R> a = operand<R>(1);
  Numbers<R> values{};
  std::uint64_t x = R::root();
  for (std::uint64_t& value : values) {
    for (std::size_t i = a.size(); i-- > 0;) value = (value * x + a[i]) % q;
    x = x * R::root() * R::root() % q;
  }
  return values;
}

template <class R>
void report(const char* work, const char* code, const auto& result, Numbers<R> (*expected)()) {
  std::printf("%s\t%s\n", work, code);
  const auto same = [](std::uint64_t x, std::uint64_t y) { return x % R::modulus == y; };
  if (!checking || std::ranges::equal(result, expected(), same)) return;
  std::fprintf(stderr, "ntt: wrong result: %s, %s\n", work, code);
  ++failures;
}

template <class R>
void count_forward(const char* work, const char* code) {
  const auto a = ntt::Poly<R>::from(operand<R>(1));
  mark();
  const auto spectrum = ntt::forward(a);
  mark();
  auto values = spectrum.values();
  ntt::bit_reverse(values);
  report<R>(work, code, values, values_of_operand<R>);
}

template <class R>
void count_product(const char* work, const char* code) {
  const auto a = ntt::Poly<R>::from(operand<R>(1));
  const auto b = ntt::Poly<R>::from(operand<R>(2));
  mark();
  const auto c = a * b;
  mark();
  report<R>(work, code, c.coefficients(), product_of_operands<R>);
}

template <class Arch>
void count_ours(const char* code) {
  using NewHope = bench::UnwipedRing<12289, 1024, Arch>;
  count_forward<NewHope>("NewHope forward", code);
  count_product<NewHope>("NewHope product", code);
  count_product<bench::UnwipedRing<3329, 256, Arch>>("ML-KEM product", code);
}

/// The thesis's reductions, with four layers in a pass.
template <class Arch>
void count_packed(const char* code) {
  using ntt::reduce::Barrett, ntt::reduce::Montgomery;
  count_forward<bench::UnwipedRing<12289, 1024, Arch, Montgomery, ntt::Merge<4>>>(
      "NewHope forward", (std::string(code) + ", Montgomery").c_str());
  count_forward<bench::UnwipedRing<12289, 1024, Arch, Barrett, ntt::Merge<4>>>(
      "NewHope forward", (std::string(code) + ", Barrett").c_str());
}

/// It takes its operands in bit-reversed order. Putting them so is not counted.
[[maybe_unused]] void count_reference() {
  using R = bench::UnwipedRing<12289, 1024>;
  struct alignas(32) Poly : std::array<std::uint16_t, R::degree> {};
  const auto reversed = [](std::uint64_t seed) {
    Poly poly{};
    std::ranges::copy(ntt::Poly<R>::from(operand<R>(seed)).coefficients(), poly.begin());
    reference_bit_reverse(poly.data());
    return poly;
  };
  Poly a = reversed(1);
  mark();
  reference_forward(a.data());
  mark();
  report<R>("NewHope forward", "reference", a, values_of_operand<R>);

  a = reversed(1);
  Poly b = reversed(2);
  Poly c{};
  mark();
  reference_forward(a.data());
  reference_forward(b.data());
  reference_pointwise(c.data(), a.data(), b.data());
  reference_inverse(c.data());
  mark();
  report<R>("NewHope product", "reference", c, product_of_operands<R>);
}

}  // namespace

int main(int argc, char**) {
  checking = argc > 1;
#ifdef WITH_REFERENCE
  count_reference();
#endif
  count_ours<ntt::arch::Scalar>("Scalar");
  count_ours<ntt::arch::Swar>("Swar");
  count_packed<ntt::arch::Swar>("Swar");
#ifdef __mips64  // the linter reads this file on the host
  count_ours<ntt::arch::Mips64>("Mips64");
  count_packed<ntt::arch::Mips64>("Mips64");
#endif
  return failures == 0 ? 0 : 1;
}

// What every back end must compute. A plain program with no heap, exceptions or __int128, so that it also
// runs bare-metal. NTT_BACKEND is a name in ntt::arch, and NTT_BACKEND_NAME what ntt::backend must call it.
// With NTT_BACKEND_IS_DEFAULT, a ring that names no back end must get this one. NTT_FEW_RINGS stops early,
// and NTT_BACKEND_HAS_IFMA adds a ring that must run on IFMA.
#include <algorithm>
#include <array>
#include <cstdio>
#include <ntt/ntt.hpp>
#ifdef NTT_WITH_XSIMD
#include <ntt/simd.hpp>
#endif

#include "support/digest.hpp"
#include "support/inputs.hpp"
#include "support/shape_of.hpp"

namespace {

using support::PatternPair;
using support::Random;
using support::Shape;
using Numbers = std::span<std::uint64_t>;

template <std::uint64_t Q, std::size_t N, class... Options>
using Ring = ntt::Ring<Q, N, ntt::arch::NTT_BACKEND, Options...>;

int checks = 0;
int failures = 0;

void expect(bool holds, const char* ring, const char* what, const PatternPair* patterns = nullptr) {
  ++checks;
  if (holds) return;
  ++failures;
  std::printf("FAILED: %s: %s", ring, what);
  if (patterns != nullptr)
    std::printf(", pattern pair %d", static_cast<int>(patterns - support::pattern_pairs));
  std::printf("\n");
}

/// Operands, and a sum of their products by schoolbook.
class Reference {
 public:
  void start(Shape shape) {
    shape_ = shape;
    std::ranges::fill(sum_, 0);
  }
  /// A bound of 0 means full size.
  void draw(const PatternPair& patterns, std::uint64_t bound, Random& random) {
    support::fill(a(), patterns.a, shape_.q, random);
    if (bound == 0) return support::fill(b(), patterns.b, shape_.q, random);
    support::fill_small(b(), patterns.b, shape_.q, bound, random);
  }
  void add_product() { support::schoolbook_add(shape_, sum(), a(), b()); }

  Numbers a() { return {a_, shape_.n}; }
  Numbers b() { return {b_, shape_.n}; }
  Numbers sum() { return {sum_, shape_.n}; }

 private:
  Shape shape_{};
  std::uint64_t a_[1024]{}, b_[1024]{}, sum_[1024]{};
} reference;

/// In the ring's own type, since reducing 64-bit numbers would be one more kernel to compile.
template <class R>
std::array<typename R::Coefficient, R::degree> narrow(Numbers numbers) {
  std::array<typename R::Coefficient, R::degree> result{};
  for (std::size_t i = 0; i < R::degree; ++i) result[i] = static_cast<typename R::Coefficient>(numbers[i]);
  return result;
}

template <class R, std::uint64_t Bound = 0>
auto operand(Numbers numbers) {
  return std::conditional_t < Bound == 0, ntt::Poly<R>, ntt::Small < R, Bound >> ::from(narrow<R>(numbers));
}

template <class R>
bool matches(const ntt::Poly<R>& poly, Numbers numbers) {
  const auto* coefficients = poly.coefficients().data();
  return std::equal(numbers.begin(), numbers.end(), coefficients);
}

/// Calls check(a, b, patterns) on seeded and worst-case operands, with their product in `reference`.
template <class R, std::uint64_t Bound = 0, class Check>
void for_each_product(Check check) {
  Random random(R::modulus + R::degree);
  for (const PatternPair& patterns : support::pattern_pairs) {
    reference.start(support::shape_of<R>);
    reference.draw(patterns, Bound, random);
    reference.add_product();
    check(operand<R>(reference.a()), operand<R, Bound>(reference.b()), &patterns);
  }
}

template <class R, std::uint64_t Bound = 0>
void check_product(const char* name) {
  for_each_product<R, Bound>([name](const auto& a, const auto& b, const PatternPair* patterns) {
    expect(matches(a * b, reference.sum()), name, "a * b", patterns);
  });
}

/// `digest` is of the standard transforms of all first operands, as their definition gives them.
template <class R>
void check_spectra(const char* name, std::uint64_t digest) {
  std::array<std::uint64_t, std::size(support::pattern_pairs)> digests{};
  for_each_product<R>([&](const auto& a, const auto& b, const PatternPair* patterns) {
    const auto values = ntt::forward(a).values();
    digests[static_cast<std::size_t>(patterns - support::pattern_pairs)] = support::digest(values);
    const auto product = ntt::Spectrum<R>::from_values(values) * ntt::forward(b);
    expect(matches(ntt::inverse(product), reference.sum()), name, "product of spectra", patterns);
  });
  expect(support::digest(digests) == digest, name, "digest of values()");
}

/// More terms than a sum holds unreduced in 16-bit words.
template <class R, std::uint64_t Bound = 0>
void check_sum(const char* name) {
  for_each_product<R, Bound>([name](const auto& a, const auto& b, const PatternPair* patterns) {
    constexpr std::uint64_t terms = 40;
    const auto left = ntt::forward(a);
    const auto right = ntt::forward(b);
    ntt::Sum<R, Bound> sum;
    for (std::uint64_t i = 0; i < terms; ++i) {
      if constexpr (R::has_transform) {
        if (i % 2 == 0) {
          sum.add_values(ntt::reduced(left.values()), right);
          continue;
        }
      }
      sum.add(left, right);
    }
    for (std::uint64_t& x : reference.sum()) x = x * terms % R::modulus;
    expect(matches(sum.poly(), reference.sum()), name, "Sum", patterns);
  });
}

template <class R, std::uint64_t Bound, std::size_t Rank>
void check_matrix(const char* name) {
  static std::array<std::array<ntt::Poly<R>, Rank>, Rank> matrix;
  static std::array<ntt::Small<R, Bound>, Rank> vector;
  Random random(Rank);
  for (const PatternPair& patterns : support::pattern_pairs) {
    reference.start(support::shape_of<R>);
    for (std::size_t i = 0; i < Rank * Rank; ++i) {
      reference.draw(patterns, Bound, random);
      matrix[i / Rank][i % Rank] = operand<R>(reference.a());
      vector[i % Rank] = operand<R, Bound>(reference.b());
    }
    const auto results = ntt::matvec(matrix, vector);
    for (std::size_t i = 0; i < Rank; ++i) {
      reference.start(support::shape_of<R>);
      for (std::size_t j = 0; j < Rank; ++j) {
        for (std::size_t k = 0; k < R::degree; ++k) {
          reference.a()[k] = matrix[i][j][k];
          reference.b()[k] = vector[j][k];
        }
        reference.add_product();
      }
      expect(matches(results[i], reference.sum()), name, "matvec", &patterns);
    }
  }
}

/// The steps outside transforms, on numbers that span their type.
template <class R>
void check_linear(const char* name) {
  constexpr std::uint64_t q = R::modulus;
  Random random(q);
  std::array<std::int32_t, R::degree> x{INT32_MIN, INT32_MAX, -1};
  std::array<std::int32_t, R::degree> y{INT32_MAX, INT32_MAX, 0};
  reference.start(support::shape_of<R>);
  for (std::size_t i = 0; i < R::degree; ++i) {
    if (i >= 3) x[i] = static_cast<std::int32_t>(random.next());
    if (i >= 3) y[i] = static_cast<std::int32_t>(random.next());
    reference.sum()[i] = support::residue(std::int64_t{x[i]} * -1000 - y[i], q);
  }
  const auto a = ntt::Poly<R>::from(x);
  expect(matches(a * -1001 + a - ntt::Poly<R>::from(y), reference.sum()), name, "from, +, - and scaling");
}

}  // namespace

int main() {
  using MlKem = Ring<3329, 256>;
  using MlDsa = Ring<8380417, 256>;

  expect(ntt::backend<MlKem>() == NTT_BACKEND_NAME, "ML-KEM", "the back end's name");
#ifdef NTT_BACKEND_IS_DEFAULT
  expect(ntt::backend<ntt::Ring<3329, 256>>() == NTT_BACKEND_NAME, "ML-KEM", "the default back end");
#endif

  check_product<MlKem>("ML-KEM");
  check_spectra<MlKem>("ML-KEM", 0xf3c2a6e03591a9aa);
  check_linear<MlKem>("ML-KEM");
  check_spectra<MlDsa>("ML-DSA", 0x705a59c75699306b);
  check_linear<MlDsa>("ML-DSA");
  check_sum<MlKem>("ML-KEM");
  check_sum<MlDsa>("ML-DSA");

#ifdef NTT_BACKEND_HAS_IFMA
  using Fifty = Ring<ntt::find_prime(50, 128), 128>;
  expect(ntt::backend<Fifty>() == "avx512-ifma", "a 50-bit prime", "the back end's name");
  check_product<Fifty>("a 50-bit prime");
  check_sum<Fifty>("a 50-bit prime");
#endif

#ifndef NTT_FEW_RINGS
  using ntt::Cyclic;
  check_product<Ring<12289, 512>>("NewHope and Falcon 512");
  check_spectra<Ring<12289, 1024>>("NewHope and Falcon 1024", 0xf7aea9786a5ce978);
  check_matrix<Ring<8192, 256>, 4, 3>("Saber");
  check_sum<Ring<8192, 256>, 4>("Saber");
  check_product<Ring<2048, 509, Cyclic>, 1>("NTRU 509");
  check_product<Ring<2048, 677, Cyclic>, 1>("NTRU 677");
  check_product<Ring<8192, 701, Cyclic>, 1>("NTRU 701");
  check_product<Ring<4096, 821, Cyclic>, 1>("NTRU 821");
  check_product<Ring<2048, 443, Cyclic>>("NTRUEncrypt 443");
  check_product<Ring<2048, 743, Cyclic>, 1>("NTRUEncrypt 743");
  check_product<Ring<251, 512>, 1>("LAC 512");
  check_product<Ring<251, 1024>, 1>("LAC 1024");

  check_product<Ring<3329, 192, ntt::method::Good>>("Good's permutation");
  check_product<Ring<6, 3>>("modulo 6, degree 3");
  check_spectra<Ring<17, 8>>("modulo 17, degree 8", 0x1e944e7588c8c867);
  check_product<Ring<0xfff00001, 64, Cyclic>>("a 32-bit prime");
  check_spectra<Ring<0x3fffffffffff0001, 64>>("a 62-bit prime", 0xb30ef2e0b80c3cb3);
#endif

  std::printf("%s: %d checks, %d failed\n", NTT_BACKEND_NAME, checks, failures);
  return failures == 0 ? 0 : 1;
}

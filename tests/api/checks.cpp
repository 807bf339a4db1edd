#include <algorithm>
#include <cstdlib>

#include "erased.hpp"
#include "support/catch.hpp"
#include "support/residues.hpp"
#include "support/transform.hpp"

namespace api {
namespace {

using support::Pattern, support::Random, support::Residues, support::Shape;

std::vector<Subject>& registry() {
  static std::vector<Subject> all;
  return all;
}

bool has_avx2() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2") != 0;
#else
  return false;
#endif
}

/// Compares every place, or about 256 of them, with both ends, when each takes too long to compute.
void require_places(const Residues& got, std::size_t all_up_to, auto expected) {
  const std::size_t last = got.size() - 1, step = got.size() <= all_up_to ? 1 : got.size() / 256 + 1;
  for (std::size_t place = 0; place < last + step; place += step) {
    const std::size_t k = std::min(place, last);
    if (got[k] != expected(k)) FAIL("place " << k << " holds " << got[k] << ", not " << expected(k));
  }
  SUCCEED();
}

void require_equal(const Residues& got, const Residues& expected) {
  require_places(got, got.size(), [&](std::size_t k) { return expected[k]; });
}

Residues times(Residues a, int factor, std::uint64_t q) {
  for (std::uint64_t& x : a) x = support::mul_mod(x, static_cast<std::uint64_t>(factor), q);
  return a;
}

void check_backend(const Subject& subject) {
  if (!subject.named_back_end.empty()) {
    CHECK(subject.backend() == subject.named_back_end);
  } else if (!has_avx2()) {
    CHECK(!subject.backend().starts_with("avx"));
  } else if (subject.ring.n >= 64) {  // a ring too small to fill vectors may stay on the scalar back end
    CHECK(subject.backend().starts_with("avx"));
  }
}

void check_product(const Subject& subject, const Residues& a, const Residues& b, int terms) {
  const Shape ring = subject.ring;
  Residues product(ring.n), sum(ring.n);
  subject.multiply(product, a, b);
  require_places(product, 4096, [&](std::size_t k) { return support::product_coefficient(ring, a, b, k); });
  if (subject.sum_of_products == nullptr) return;
  INFO("a sum of " << terms << " products of spectra");
  subject.sum_of_products(sum, a, b, terms);
  require_equal(sum, times(product, terms, ring.q));
}

void check_products(const Subject& subject, Random& random) {
  for (const auto& pair : support::pattern_pairs) {
    INFO("pattern pair " << &pair - support::pattern_pairs);
    const Residues a = support::operand(subject.ring, pair.a, random);
    const bool many = pair.b == Pattern::first_high && subject.ring.n <= 1024;
    check_product(subject, a, support::operand(subject.ring, pair.b, random), many ? 70 : 3);
  }
}

// A constant has a constant spectrum, so the inverse transform adds up equal values. Which constant is
// worst depends on the library's hidden scale, so try many.
void check_constants(const Subject& subject, Random& random) {
  const auto [q, n, cyclic] = subject.ring;
  Residues a(n), one(n), out(n);
  one[0] = 1;
  for (std::size_t i = 0; i < std::clamp<std::size_t>(16384 / n, 2, 64); ++i) {
    a[0] = random.below(q);
    subject.multiply(out, a, one);
    require_equal(out, a);
  }
}

void check_transform(const Subject& subject, Random& random) {
  const Shape ring = subject.ring;
  const support::StandardTransform standard{ring, subject.root()};
  REQUIRE(standard.root_is_smallest());
  Residues a(ring.n), values(ring.n), back(ring.n);
  const auto there_and_back = [&] {
    subject.values(values, a);
    subject.sum_of_values(back, values, 1);
    require_equal(back, a);
  };
  for (const Pattern pattern : {Pattern::uniform, Pattern::minus_one, Pattern::alternating}) {
    support::fill(a, pattern, ring.q, random);
    there_and_back();
    require_places(values, 256, [&](std::size_t i) { return standard.value(a, i); });
  }

  const Residues other = support::operand(ring, Pattern::random_signs, random);
  for (const std::size_t block : {std::size_t{0}, standard.blocks() - 1}) {
    for (const std::uint64_t step : {ring.q / 2, ring.q / 2 + 1, ring.q - 1}) {
      INFO("climbing by " << step << " in block " << block);
      standard.fill_climbing(a, block, step);
      there_and_back();
      const std::size_t peak = block * standard.block_size();
      REQUIRE(values[peak] == standard.value(a, peak));
      check_product(subject, a, block == 0 ? a : other, 1);
    }
  }

  for (const Pattern pattern :
       {Pattern::minus_one, Pattern::highest, Pattern::lowest, Pattern::random_signs}) {
    for (const int terms : {1, 4, 21}) {
      INFO("a sum of " << terms << " extreme spectra");
      const Residues extreme = support::operand(ring, pattern, random);
      subject.sum_of_values(back, extreme, terms);
      subject.values(values, back);
      require_equal(values, times(extreme, terms, ring.q));
    }
  }
}

// With every coefficient at an extreme, of one sign, the integer sums are as large as they can be.
void check_matvec(const Subject& subject, Random& random) {
  const Shape ring = subject.ring;
  const std::size_t n = ring.n, rank = subject.rank;
  for (const auto& pair : support::pattern_pairs) {
    INFO("pattern pair " << &pair - support::pattern_pairs);
    Residues matrix(rank * rank * n), vector(rank * n), out(rank * n), expected(rank * n);
    support::fill(matrix, pair.a, ring.q, random);
    for (std::size_t j = 0; j < rank; ++j) {
      const Out element = Out(vector).subspan(j * n, n);
      support::fill_small(element, pair.b, ring.q, subject.bound, random);
      for (std::size_t i = 0; i < rank; ++i) {
        const In entry = In(matrix).subspan((i * rank + j) * n, n);
        support::schoolbook_add(ring, Out(expected).subspan(i * n, n), entry, element);
      }
    }
    subject.matvec(out, matrix, vector);
    require_equal(out, expected);
  }
}

}  // namespace

Rings::Rings(const std::vector<Subject>& rings) {
  registry().insert(registry().end(), rings.begin(), rings.end());
}

std::vector<Subject> subjects() {
  std::vector<Subject> runnable = registry();
  if (!has_avx2() &&
      std::erase_if(runnable, [](const Subject& s) { return s.named_back_end == "avx2"; }) != 0) {
    support::skip("the rings that name the AVX2 back end, which this processor lacks");
  }
  return runnable;
}

std::string describe(const Subject& subject) {
  std::string text = "q = " + std::to_string(subject.ring.q) + ", n = " + std::to_string(subject.ring.n);
  if (subject.ring.cyclic) text += ", cyclic";
  if (subject.rank != 0) {
    text += ", rank " + std::to_string(subject.rank) + ", bound " + std::to_string(subject.bound);
  }
  return text + ", on " + std::string(subject.backend());
}

void check(const Subject& subject) {
  INFO(describe(subject));
  Random random(subject.ring.q + subject.ring.n);
  check_backend(subject);
  if (subject.multiply != nullptr) {
    check_products(subject, random);
    check_constants(subject, random);
  }
  if (subject.values != nullptr) check_transform(subject, random);
  if (subject.matvec != nullptr) check_matvec(subject, random);
}

}  // namespace api

TEST_CASE("every ring equals schoolbook on random and worst-case inputs") {
  const auto all = api::subjects();
  REQUIRE_FALSE(all.empty());
  for (const api::Subject& subject : all) {
    DYNAMIC_SECTION(&subject - all.data() << ": " << api::describe(subject)) { api::check(subject); }
  }
}

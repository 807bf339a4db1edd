// The steps of examples/ckks on tfhe-ntt's calls, with plain loops for those that it lacks.
#include <algorithm>
#include <map>

#include "ckks_operands.hpp"
#include "tfhe_plan.hpp"

namespace bench::wide {
namespace {

using ckks::n, ckks::Poly, ckks::Row, ckks::special;
using Word = std::uint64_t;

struct Prime {
  Word q;
  TfhePlan64 plan{q, n};
  std::vector<std::uint32_t> sources{};  // of each value, under the rotation

  explicit Prime(Word prime) : q(prime) {
    Row points(n);
    points[1] = 1;
    plan.forward(points.data());
    std::map<Word, std::uint32_t> places;
    for (std::uint32_t i = 0; i < n; ++i) places[points[i]] = i;
    for (const Word point : points) sources.push_back(places.at(Modulus{q}.power(point, ckks::rotation)));
  }

  void inverse(Row& a) const {
    plan.inverse(a.data());
    plan.normalize(a.data());
  }
  void multiply_add(Row& sum, const Row& a, const Row& b) const {
    plan.multiply_add(sum.data(), a.data(), b.data());
  }
  void rotate(Row& out, const Row& a) const {
    for (std::size_t i = 0; i < n; ++i) out[i] = a[sources[i]];
  }
  void add(Row& a, const Row& b) const {
    const Word p = q;
    for (std::size_t i = 0; i < n; ++i) a[i] = std::min(a[i] + b[i], a[i] + b[i] - p);
  }
  /// Transforms numbers below 2q.
  void lift(Row& out, const Row& a) const {
    const Word p = q;
    for (std::size_t i = 0; i < n; ++i) out[i] = std::min(a[i], a[i] - p);
    plan.forward(out.data());
  }
  /// Transforms the centred form of residues modulo `other`, which is below 2q.
  void lift_centered(Row& out, const Row& a, Word other) const {
    const Word p = q;
    for (std::size_t i = 0; i < n; ++i) out[i] = a[i] > other / 2 ? a[i] + p - other : a[i];
    plan.forward(out.data());
  }
  /// a = c (a - b), by Shoup's method.
  void subtract_and_scale(Row& a, const Row& b, Word c) const {
    const Word p = q, quotient = static_cast<Word>((Uint128{c} << 64) / p);
    for (std::size_t i = 0; i < n; ++i) {
      const Word x = a[i] + p - b[i], lazy = x * c - static_cast<Word>(Uint128{x} * quotient >> 64) * p;
      a[i] = std::min(lazy, lazy - p);
    }
  }
};

void clear(Row& a) { std::ranges::fill(a, 0); }

struct Ckks : CkksOperands {
  std::vector<Prime> rings{primes.begin(), primes.end()};
  Poly foreign, digits, lifted;
  std::array<Poly, 2> switched;

  Ckks() {
    draw([this](Row& row, std::size_t i) { rings[i].plan.forward(row.data()); });
  }

  void divide(Poly& a, std::size_t count, std::size_t last) {
    rings[last].inverse(a[last]);
    for (std::size_t i = 0; i < count; ++i) {
      rings[i].lift_centered(lifted[0], a[last], primes[last]);
      rings[i].subtract_and_scale(a[i], lifted[0], ntt::Modulus(primes[i]).inverse(primes[last]).value());
    }
  }

  void switch_key(const ckks::Key& key, std::size_t count) {
    for (std::size_t j = 0; j < count; ++j) rings[j].inverse(digits[j] = foreign[j]);
    for (std::size_t row = 0; row <= count; ++row) {
      const std::size_t i = row < count ? row : special;
      for (Poly& part : switched) clear(part[i]);
      for (std::size_t j = 0; j < count; ++j) {
        if (j != i) rings[i].lift(lifted[0], digits[j]);
        for (std::size_t h = 0; h < 2; ++h)
          rings[i].multiply_add(switched[h][i], j == i ? foreign[j] : lifted[0], key[j].parts[h][i]);
      }
    }
    for (Poly& part : switched) divide(part, count, special);
  }

  void run() {
    for (std::size_t i = 0; i < x.primes; ++i) {
      clear(foreign[i]);
      rings[i].multiply_add(foreign[i], x.parts[1][i], y.parts[1][i]);
    }
    switch_key(relinearisation_key, x.primes);
    std::swap(product.parts, switched);
    for (std::size_t i = 0; i < x.primes; ++i) {
      rings[i].multiply_add(product.parts[0][i], x.parts[0][i], y.parts[0][i]);
      rings[i].multiply_add(product.parts[1][i], x.parts[0][i], y.parts[1][i]);
      rings[i].multiply_add(product.parts[1][i], x.parts[1][i], y.parts[0][i]);
    }

    const std::size_t count = rotated.primes = x.primes - 1;
    for (Poly& part : product.parts) divide(part, count, count);

    for (std::size_t i = 0; i < count; ++i) {
      rings[i].rotate(rotated.parts[0][i], product.parts[0][i]);
      rings[i].rotate(foreign[i], product.parts[1][i]);
    }
    switch_key(rotation_key, count);
    for (std::size_t i = 0; i < count; ++i) rings[i].add(rotated.parts[0][i], switched[0][i]);
    std::swap(rotated.parts[1], switched[1]);
  }

  [[nodiscard]] support::Residues result() const {
    return coefficients([this](Row& row, std::size_t i) { rings[i].inverse(row); });
  }
};

}  // namespace

JobSide peer_ckks() { return {"tfhe-ntt", start<Ckks>}; }

}  // namespace bench::wide

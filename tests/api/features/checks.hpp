// Checks that any ring must pass, each against schoolbook and on every back end that this machine can run.
#pragma once

#include <array>
#include <cstdint>
#include <ntt/ntt.hpp>
#include <span>
#include <vector>

#include "support/model.hpp"
#include "support/processors.hpp"

namespace features {

using support::Model;
using support::Random;
using support::Residues;

template <class Option>
void describe(Model& /*model*/, Option /*option*/) {}
inline void describe(Model& model, ntt::Cyclic /*option*/) { model.constant = -1; }
template <std::uint64_t K, std::int64_t A, std::int64_t B>
void describe(Model& model, ntt::Trinomial<K, A, B> /*option*/) {
  model = {model.q, model.n, B, A, K};
}

template <auto Q, auto N, class... Options>
Model model_of(ntt::Ring<Q, N, Options...> /*ring*/) {
  Model model{Q, N};
  (describe(model, Options{}), ...);
  return model;
}

template <class R>
Residues held(const ntt::Poly<R>& a) {
  return support::widen(a.coefficients());
}
template <class R>
Residues held(const ntt::Spectrum<R>& a) {
  return held(ntt::inverse(a));
}

/// Calls check(model, round, random) for random and extreme operands.
template <class R, class Check>
void for_each_round(Check check) {
  const Model model = model_of(R{});
  support::on_each_processor([&] {
    Random random(model.q + model.n);
    for (int round = 0; round < Model::rounds; ++round) {
      CAPTURE(model.q, model.n, round);
      check(model, round, random);
    }
  });
}

template <class R>
void check_product() {
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    const Residues b = model.operand(round, random);
    REQUIRE(held(ntt::Poly<R>::from(a) * ntt::Poly<R>::from(b)) == model.multiply(a, b));
  });
}

template <class R, std::uint64_t Left, std::uint64_t Right>
void check_small_product() {
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const auto s = model.small(round, Right, random);
    const auto right = ntt::Small<R, Right>::from(s);
    if constexpr (Left == 0) {
      const Residues a = model.operand(round, random);
      REQUIRE(held(ntt::Poly<R>::from(a) * right) == model.multiply(a, model.reduce(s)));
    } else {
      const auto t = model.small(round == 1 ? 1 : round % 2, Left, random);
      REQUIRE(held(ntt::Small<R, Left>::from(t) * right) == model.multiply(model.reduce(t), model.reduce(s)));
    }
  });
}

/// Three rows and two columns.
template <class R, std::uint64_t Bound>
void check_matrix() {
  using Right = std::conditional_t<Bound == 0, ntt::Poly<R>, ntt::Small<R, Bound>>;
  for_each_round<R>([](const Model& model, int round, Random& random) {
    std::array<std::array<ntt::Poly<R>, 2>, 3> matrix;
    std::array<Right, 2> vector;
    std::vector<Residues> wanted(3, Residues(R::degree));
    for (std::size_t j = 0; j < 2; ++j) {
      const Residues b =
          Bound == 0 ? model.operand(round, random) : model.reduce(model.small(round, Bound, random));
      vector[j] = Right::from(b);
      for (std::size_t i = 0; i < 3; ++i) {
        const Residues a = model.operand(round, random);
        matrix[i][j] = ntt::Poly<R>::from(a);
        wanted[i] = model.add(wanted[i], model.multiply(a, b));
      }
    }
    const auto results = ntt::matvec(matrix, vector);
    for (std::size_t i = 0; i < 3; ++i) REQUIRE(held(results[i]) == wanted[i]);
  });
}

/// More terms than one kernel sums, of polynomials and of spectra.
template <class R, std::size_t Terms>
void check_long_dot() {
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    const Residues b = model.operand(round, random);
    std::vector<std::array<ntt::Poly<R>, Terms>> operands(2);
    std::vector<std::array<ntt::Spectrum<R>, Terms>> spectra(2);
    for (std::size_t j = 0; j < Terms; ++j) {
      spectra[0][j] = ntt::forward(operands[0][j] = ntt::Poly<R>::from(a) * (j + 1));
      spectra[1][j] = ntt::forward(operands[1][j] = ntt::Poly<R>::from(b));
    }
    const Residues wanted = model.scale(model.multiply(a, b), Terms * (Terms + 1) / 2);
    REQUIRE(held(ntt::dot(operands[0], operands[1])) == wanted);
    REQUIRE(held(ntt::dot(spectra[0], spectra[1])) == wanted);
  });
}

template <class R, std::uint64_t Bound>
void check_coefficients() {
  using Poly = ntt::Poly<R>;
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    std::vector<std::int64_t> any(R::degree);
    for (auto& x : any) x = round == 1 ? INT64_MIN : static_cast<std::int64_t>(random.next());
    const Poly x = Poly::from(ntt::reduced(a));
    const Poly y = Poly::generate([&](std::size_t i) { return any[i]; });
    REQUIRE(held(y) == model.reduce(any));
    REQUIRE(held(x - y * -7) == model.add(a, model.reduce(any), 7));
    REQUIRE((x == Poly::from(a)));
    REQUIRE((x != x + Poly{0, 1}));

    std::vector<std::int64_t> centered;
    std::vector<std::int64_t> clamped;
    std::uint64_t largest = 0;
    for (std::size_t i = 0; i < R::degree; ++i) {
      centered.push_back(model.centered(a[i]));
      // 2^63 counts as positive here, as q/2 does for any other even q.
      const support::Wide value = a[i] > model.modulus() / 2 ? a[i] - model.modulus() : a[i];
      clamped.push_back(
          static_cast<std::int64_t>(std::clamp<support::Wide>(value, -support::Wide{Bound}, Bound)));
      largest = std::max(largest, std::min(a[i], model.q - a[i]));
    }
    REQUIRE(x.centered(1) == centered[1]);
    REQUIRE(std::ranges::equal(x.centered(), centered));
    REQUIRE(ntt::norm(x) == largest);
    const auto small = ntt::Small<R, Bound>::clamp(x);
    REQUIRE(held(y + small) == model.add(held(y), model.reduce(clamped)));
    REQUIRE(ntt::norm(small) == std::min(largest, Bound));
    if (largest > Bound) REQUIRE_THROWS_AS((ntt::Small<R, Bound>::from(a)), ntt::Error);
  });
}

template <class R>
void check_symmetries() {
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round == 1 ? 0 : round, random);
    const auto x = ntt::Poly<R>::from(a);
    constexpr auto n = static_cast<std::int64_t>(R::degree);
    for (const std::int64_t k : {std::int64_t{0}, std::int64_t{1}, std::int64_t{-5}, n, n + 3, INT64_MIN})
      REQUIRE(held(ntt::shift(x, k)) == model.substitute(a, 1, k));
    for (const std::int64_t k : {std::int64_t{-1}, std::int64_t{5}, 2 * n + 11}) {
      REQUIRE(held(ntt::automorphism(x, k)) == model.substitute(a, k, 0));
      REQUIRE(held(ntt::automorphism(ntt::forward(x), k)) == model.substitute(a, k, 0));
    }
    REQUIRE_THROWS_AS(ntt::automorphism(x, n), ntt::Error);
    REQUIRE_THROWS_AS(ntt::automorphism(ntt::forward(x), 0), ntt::Error);
  });
}

/// A product may hold a factor that other spectra lack, so every mix of the two is tried.
template <class R>
void check_spectra() {
  using Spectrum = ntt::Spectrum<R>;
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    const Residues b = model.operand(round, random);
    const Spectrum plain = ntt::forward(ntt::Poly<R>::from(a));
    const Spectrum product = plain * ntt::forward(ntt::Poly<R>::from(b));
    const std::array spectra{plain, product};
    const std::array wanted{a, model.multiply(a, b)};
    for (std::size_t i = 0; i < 2; ++i) {
      REQUIRE(held(-spectra[i] * 3) == model.scale(wanted[i], -3));
      REQUIRE((spectra[i] == ntt::forward(ntt::inverse(spectra[i]))));
      for (std::size_t j = 0; j < 2; ++j) {
        CAPTURE(i, j);
        Spectrum total = spectra[i] - spectra[j];
        for (int k = 0; k < 40; ++k) total += spectra[j];
        REQUIRE(held(total) == model.add(wanted[i], wanted[j], 39));
        const Residues term = model.multiply(wanted[i], wanted[j]);
        REQUIRE(held(ntt::dot(std::array{spectra[i], spectra[i]}, std::array{spectra[j], spectra[j]})) ==
                model.scale(term, 2));
      }
    }
    REQUIRE((plain != plain + ntt::forward(ntt::Poly<R>{1})));
    if constexpr (R::has_transform) REQUIRE(held(Spectrum::from_values(product.values())) == wanted[1]);
  });
}

/// More terms than any sum holds unreduced.
template <class R, std::uint64_t Bound = 0>
void check_sum() {
  for_each_round<R>([](const Model& model, int round, Random& random) {
    const Residues a = model.operand(round, random);
    const Residues b =
        Bound == 0 ? model.operand(round, random) : model.reduce(model.small(round, Bound, random));
    const auto x = ntt::Poly<R>::from(a);
    const auto left = ntt::forward(x);
    const auto right =
        ntt::forward(std::conditional_t < Bound == 0, ntt::Poly<R>, ntt::Small < R, Bound >> ::from(b));
    const Residues term = model.multiply(a, b);
    ntt::Sum<R, Bound> sum;
    REQUIRE(held(sum.poly()) == Residues(R::degree));
    constexpr int terms = 1100;
    for (int i = 1; i <= terms; ++i) {
      sum.add(left, right);
      if (i < 20 || i == terms) REQUIRE(held(sum.poly()) == model.scale(term, i));
    }
    ntt::Sum<R, Bound> copy = sum;
    copy.add(x, right);
    copy.subtract(left * ntt::forward(ntt::Poly<R>{5}), right);
    REQUIRE(held(copy.spectrum()) == model.scale(term, terms - 4));
    if constexpr (R::has_transform) {
      sum.add_values(ntt::reduced(left.values()), right);
      sum.add_values(left.values(), right);
      REQUIRE(held(sum.poly()) == model.scale(term, terms + 2));

      using Signed = std::make_signed_t<typename R::Coefficient>;
      const std::vector<Signed> ends(R::degree, round % 2 == 0 ? std::numeric_limits<Signed>::min()
                                                               : std::numeric_limits<Signed>::max());
      ntt::Sum<R, Bound> of_ends;
      for (int i = 0; i < 30; ++i) of_ends.add_values(ends, right);
      const Residues factor = held(ntt::inverse(ntt::Spectrum<R>::from_values(model.reduce(ends))));
      REQUIRE(held(of_ends.poly()) == model.scale(model.multiply(factor, b), 30));
    }
  });
}

/// Spectra and sums that each back end has made, in the hands of each other one.
template <class R>
void check_handover() {
  const Model model = model_of(R{});
  Random random(1);
  const Residues a = model.operand(0, random);
  const Residues square = model.multiply(a, a);
  struct Made {
    ntt::Spectrum<R> plain, product;
    ntt::Sum<R> sum;
  };
  std::vector<Made> all;
  support::on_each_processor([&] {
    const auto plain = ntt::forward(ntt::Poly<R>::from(a));
    all.push_back({plain, plain * plain, {}});
    all.back().sum.add(plain, plain);
  });
  support::on_each_processor([&] {
    for (Made made : all) {
      REQUIRE(held(made.plain) == a);
      REQUIRE(held(made.product) == square);
      made.sum.add(made.plain, made.plain);
      REQUIRE(held(made.sum.spectrum() + made.product + made.plain * made.plain) == model.scale(square, 4));
    }
  });
}

/// T is a signed type that holds centred residues.
template <class R, class T>
void check_views() {
  using Unsigned = std::make_unsigned_t<T>;
  for_each_round<R>([](const Model& model, int round, Random& random) {
    std::vector<T> any(R::degree);
    for (auto& x : any)
      x = round == 1   ? std::numeric_limits<T>::min()
          : round == 2 ? std::numeric_limits<T>::max()
                       : static_cast<T>(random.next());
    const Residues b = model.operand(round, random);
    const Residues product = model.multiply(model.reduce(any), b);
    std::vector<T> wanted;
    for (const std::uint64_t x : product) wanted.push_back(static_cast<T>(model.centered(x)));

    std::vector<Unsigned> residues(b.begin(), b.end());
    std::vector<T> out(R::degree);
    ntt::multiply<R>(ntt::centered(out), any, ntt::reduced(residues));
    REQUIRE(out == wanted);

    // The output starts one number into an operand.
    std::vector<Unsigned> shared = residues;
    shared.push_back(0);
    ntt::multiply<R>(std::span(shared).subspan(1), any, ntt::reduced(std::span(shared).first(R::degree)));
    REQUIRE(support::widen(std::span(shared).subspan(1)) == product);

    if constexpr (R::has_transform) {
      ntt::forward<R>(ntt::centered(any));
      ntt::forward<R>(ntt::reduced(residues));
      REQUIRE(std::ranges::equal(residues, ntt::forward(ntt::Poly<R>::from(b)).values()));
      std::ranges::copy(residues, shared.begin());
      ntt::multiply_values<R>(std::span(shared).subspan(1), any,
                              ntt::reduced(std::span(shared).first(R::degree)));
      ntt::multiply_add_values<R>(ntt::reduced(std::span(shared).subspan(1)), any, ntt::reduced(residues));
      out.assign(R::degree, 0);
      ntt::multiply_add_values<R>(ntt::centered(out), any, ntt::reduced(residues));
      ntt::inverse<R>(ntt::centered(out));
      REQUIRE(out == wanted);
      ntt::inverse<R>(ntt::reduced(std::span(shared).subspan(1)));
      REQUIRE(support::widen(std::span(shared).subspan(1)) == model.scale(product, 2));
    }
  });
}

}  // namespace features

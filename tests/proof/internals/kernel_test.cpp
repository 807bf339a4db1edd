// The real kernels on a checking back end: it finds no stray value, unless a reducer understates its range.
#include "checked_ring.hpp"
#include "support/model.hpp"

namespace internals {

/// Claims that every product is fully centred, as Montgomery's is only for a small operand.
struct Boastful : ntt::detail::Montgomery {
  static constexpr ntt::detail::Range product_range(const ntt::detail::ArithmeticModel& model,
                                                    const ntt::detail::Range&) {
    return model.twiddles();
  }
};

}  // namespace internals

template <>
struct ntt::detail::Option<internals::Boastful> : ntt::detail::ReducerOption<internals::Boastful> {};

namespace internals {
namespace {

using namespace ntt;

TEST_CASE("the checking back end catches a reducer that understates its range") {
  using R = Ring<3329, 16, Boastful, Word<std::int16_t>, Layers<4>, CheckedScalar>;
  support::Random random(1);
  watch = {};
  for (int i = 0; i < 20; ++i) {
    const Residues a = support::operand(support::shape_of<R>, support::Pattern::uniform, random);
    multiply<R>(a, a);
  }
  CHECK(watch.strays > 0);
}

template <class R>
void check_product() {
  check_products(support::shape_of<R>, multiply<R>);
}

TEST_CASE("values stay in range modulo every prime of a lifted product") {
  if (!has_vectors()) return;
  using Saber = Ring<8192, 256, method::Ntt, Word<std::int16_t>, CheckedVector>;
  check_products(support::shape_of<Saber>, multiply<Saber, Small<Saber, 4>>, 4);
  using Ternary = Ring<1000, 27, Cyclic, method::Ntt, Word<std::uint16_t>, Layers<3>, CheckedScalar>;
  check_products(support::shape_of<Ternary>, multiply<Ternary, Small<Ternary, 1>>, 1);
}

TEST_CASE("values stay in range where only a head of columns is reduced") {
  check_product<Ring<8383489, 512, Word<std::int32_t>, Layers<9>, CheckedScalar>>();
}

TEST_CASE("values stay in range in doubles, and at the widest modulus of a word") {
  if (!has_vectors()) return;
  check_product<Ring<1125899906840833, 64, CheckedVector>>();
  check_product<Ring<16001, 64, Word<std::int16_t>, CheckedVector>>();
  check_product<Ring<8192, 96, Word<std::int16_t>, method::Good, CheckedVector>>();
  check_product<Ring<2147483137, 64, Word<std::uint32_t>, CheckedVector>>();
}

TEST_CASE("values stay in range on AVX-512") {
  if (!has_vectors<CheckedAvx512>()) return;
  check_ring<Ring<7681, 128, Word<std::int16_t>, CheckedAvx512>>();
  check_ring<Ring<8380417, 64, CheckedAvx512>>();
  check_product<Ring<2147483137, 64, Word<std::uint32_t>, CheckedAvx512>>();
  check_product<Ring<1125899906840833, 64, CheckedAvx512>>();
  check_product<Ring<4611686018427382913, 32, CheckedAvx512>>();
}

TEST_CASE("values stay in range on IFMA") {
  if (!has_vectors<CheckedIfma>()) return;
  check_ring<Ring<1125899906840833, 64, CheckedIfma>>();
  check_product<Ring<(1ULL << 40) + 15, 32, CheckedIfma>>();
  check_product<Ring<(1ULL << 62) - 57, 32, CheckedIfma>>();
}

TEST_CASE("values stay in range where the modulus fills the word") {
  using R = Ring<18446744069414584321U, 16, CheckedScalar>;
  const support::Model model{R::modulus, R::degree};
  support::Random random(1);
  watch = {};
  for (int round = 0; round < support::Model::rounds; ++round) {
    const Residues a = model.operand(round, random);
    REQUIRE(multiply<R>(a, a) == model.multiply(a, a));
  }
  CHECK(watch.values > 0);
  CHECK(watch.strays == 0);
}

TEST_CASE("values stay in range in a long Sum, and in the steps on coefficients") {
  if (!has_vectors()) return;
  using R = Ring<3329, 64, CheckedVector>;
  constexpr support::Shape ring = support::shape_of<R>;
  support::Random random(1);
  watch = {};
  for (const auto [left, right] : support::pattern_pairs) {
    const Residues a = support::operand(ring, left, random);
    const Residues b = support::operand(ring, right, random);
    const auto x = forward(Poly<R>::from(a));
    const auto y = forward(Poly<R>::from(b));
    Sum<R> sum;
    for (int i = 0; i < 50; ++i) sum.add(x, y);
    for (int i = 0; i < 50; ++i) sum.add_values(reduced(x.values()), y);
    REQUIRE(sum.poly() - Poly<R>::from(support::schoolbook(ring, a, b)) * 100 == Poly<R>());
    REQUIRE(norm(Small<R, 2>::clamp(a)) <= 2);
  }
  CHECK(watch.values > 0);
  CHECK(watch.strays == 0);
}

template <class R>
constexpr const detail::Plan& spectrum_plan = detail::EngineOf<R>::template spectrum_plan<CheckedScalar>;
template <class R>
constexpr const detail::RingSpec& request_of = detail::EngineOf<R>::template ring<CheckedScalar>;

/// A buffer of the ring's own words has kernels from residues to residues, whose plans these tests read.
using Words = std::vector<std::uint16_t>;

// The first output of Cooley-Tukey is a[0] plus one product of each of a[n/2], a[n/4], ..., a[1].
TEST_CASE("an input built for it comes near the planned forward peak") {
  using R = Ring<3329, 128, reduce::Montgomery, Word<std::int16_t>, CheckedScalar>;
  const auto peak_of = [](Words a) {
    watch.peak = 0;
    forward<R>(reduced(a));
    return static_cast<std::int64_t>(watch.peak);
  };
  watch = {};
  Words a(R::degree);
  a[0] = R::modulus - 1;
  std::int64_t reached = 0;
  for (std::size_t place = R::degree / 2; place > 0; place /= 2) {
    Words trial = a;
    for (trial[place] = 0; trial[place] < R::modulus; trial[place] += 17) {
      const std::int64_t peak = peak_of(trial);
      if (peak > reached) a = trial;
      reached = std::max(reached, peak);
    }
  }
  const detail::Range residues = spectrum_plan<R>.model.canonical();
  const auto spec = forward_spec(request_of<R>, spectrum_plan<R>, residues, residues);
  const auto planned = static_cast<std::int64_t>(place_reductions(spectrum_plan<R>.model, spec).stats.peak);
  CHECK(reached <= planned);
  CHECK(reached >= planned * 85 / 100);
  CHECK(watch.strays == 0);
}

// Under Gentleman-Sande a constant spectrum doubles in every layer.
TEST_CASE("a constant spectrum reaches the planned inverse peak") {
  using R = Ring<3329, 128, reduce::Montgomery, Word<std::int16_t>, CheckedScalar>;
  watch = {};
  for (std::uint16_t value = R::modulus - 1; value < R::modulus; value -= 13) {
    Words data(R::degree, value), expected(R::degree);
    expected[0] = value;
    inverse<R>(reduced(data));
    REQUIRE(data == expected);
  }
  const detail::ArithmeticModel& model = spectrum_plan<R>.model;
  const auto spec = inverse_spec(request_of<R>, spectrum_plan<R>, model.canonical());
  const auto planned = static_cast<std::int64_t>(place_reductions(model, spec).stats.peak);
  CHECK(static_cast<std::int64_t>(watch.peak) <= planned);
  CHECK(static_cast<std::int64_t>(watch.peak) >= planned * 85 / 100);
  CHECK(watch.strays == 0);
}

}  // namespace
}  // namespace internals

// The packed reducer against %, up to the ends of the ranges that it states, and with each field beside its
// worst neighbours. A plain program, so that it also runs on MIPS64. NTT_BACKEND is Swar or Mips64.
#include <array>
#include <cstdio>
#include <ntt/ntt.hpp>

#include "support/inputs.hpp"

namespace {

using namespace ntt::detail;
using Tag = ntt::arch::NTT_BACKEND;
using Arch = decltype(baseline_of(Option<Tag>::Arches{}));
using L = Arch::Vec<std::uint32_t>;
using Pair = std::array<std::uint32_t, 2>;

template <std::uint64_t Q, std::size_t N, class... Options>
constexpr bool is_packed =
    ntt::detail::EngineOf<ntt::Ring<Q, N, Tag, Options...>>::template product_plan<Arch>.vec.packed;

static_assert(is_packed<12289, 1024> && is_packed<3329, 256, ntt::reduce::Plantard>);
static_assert(!is_packed<40961, 16> && !is_packed<17, 8, ntt::reduce::Shoup>);
static_assert(ntt::supported<17, 8, ntt::arch::Mips64> == Mips64Arch::built);

/// The largest odd modulus that leaves room for the sum of two residues.
constexpr std::uint64_t largest = 28927;
static_assert(!make_model({largest + 2}, L::model, reducer_model<PackedPlantard>).valid);

int failures = 0;

void expect(bool holds, const char* what, std::uint64_t q, Pair x) {
  if (!holds && ++failures <= 10)
    std::printf("FAILED: %s modulo %u of %u, %u\n", what, unsigned(q), x[0], x[1]);
}

Pair fields(L::Reg x) {
  Pair pair{};
  L::store(pair.data(), x);
  return pair;
}

/// Calls check with numbers up to `top` in either field: all of them, or else 2^18 and the last.
template <class Check>
void for_each_pair(std::uint32_t top, Check check) {
  const std::uint32_t step = (top >> 18) + 1;
  for (std::uint32_t x = top;; x = x > step ? x - step : 0) {
    for (const Pair pair : {Pair{x, top}, Pair{top, x}, Pair{x, 0}, Pair{0, x}}) check(pair);
    if (x == 0) return;
  }
}

template <std::uint64_t Q>
class Checks {
  using M = Arithmetic<L, PackedPlantard, Moduli{Q}>;
  static constexpr ArithmeticModel model = M::model;
  static constexpr auto top = static_cast<std::uint32_t>(model.word.hi);
  static constexpr auto q = static_cast<std::uint32_t>(Q);
  static_assert(model.product(model.word) == model.canonical() &&
                model.reduced(model.word) == model.canonical());
  static_assert(!model.holds(model.product(model.word.plus(1))));

 public:
  Checks() {
    products();
    narrowing();
    for_each_pair(top, [&](Pair x) {
      const auto reduced = PackedPlantard::reduce<model.word>(m_, L::load(x.data()));
      expect(fields(reduced) == Pair{x[0] % q, x[1] % q}, "reduce", Q, x);
    });
    for_each_pair(2 * q - 1, [](Pair x) {
      const Pair residues{x[0] % q, x[1] % q};
      const Pair lowered{x[0] - q, x[1] - q};
      expect(fields(L::cond_sub(L::load(x.data()), L::splat(q))) == residues, "fold_down", Q, x);
      expect(fields(L::cond_add(L::load(lowered.data()), L::splat(q))) == residues, "fold_up", Q, x);
    });
  }

 private:
  template <bool PerLane>
  [[nodiscard]] bool multiplies(Pair a, Pair w) const {
    const auto entry = [](std::uint32_t x) {
      return static_cast<std::uint32_t>(PackedPlantard::encode(model, x, Q).part[0]);
    };
    const Pair table{entry(w[0]), entry(w[1])};
    const auto product = PackedPlantard::multiply<model.word>(m_, L::load(a.data()),
                                                              Multiplier<L, PerLane ? 2 : 0>{table.data()});
    return fields(product) == Pair{a[0] % q * w[0] % q, a[1] % q * w[1] % q};
  }

  void products() const {
    support::Random random(Q);
    const auto any = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random.below(limit)); };
    bool wrong_beyond = false;
    for (std::uint32_t w = 0; w < q; ++w) {
      for (const Pair a :
           {Pair{top, top}, Pair{0, top}, Pair{top, 0}, Pair{1, 1}, Pair{any(top), any(top)}}) {
        expect(multiplies<false>(a, {w, w}), "multiply", Q, a);
        expect(multiplies<true>(a, {w, q - 1 - w}), "multiply by two factors", Q, a);
      }
      wrong_beyond = wrong_beyond || !multiplies<false>({3 * top, 3 * top}, {w, w});
    }
    expect(wrong_beyond, "a product far past the range going wrong", Q, {3 * top, 3 * top});
    for_each_pair(top, [&](Pair a) {
      const std::uint32_t w = any(q);
      expect(multiplies<false>(a, {w, w}), "multiply", Q, a);
    });
  }

  void narrowing() const {
    std::uint32_t most = 0;
    for (std::uint32_t bit = 1U << 31; bit != 0; bit >>= 1) {
      if (model.reduced_wide({0, most | bit}) == model.canonical()) most |= bit;
    }
    expect(most >= (q - 1) * (q - 1), "room for a product", Q, {most, most});
    const auto factor = static_cast<std::uint32_t>(PackedPlantard::factor(model, Q));
    for_each_pair(most, [&](Pair t) {
      const auto reduced_wide = PackedPlantard::reduce_wide<Range{}>(m_, L::load(t.data()));
      expect(fields(reduced_wide) == Pair{t[0] % q * factor % q, t[1] % q * factor % q}, "narrow", Q, t);
    });
  }

  M m_;
};

}  // namespace

int main() {
  const Checks<3> least;
  const Checks<3329> ml_kem;
  const Checks<12289> new_hope;
  const Checks<16383> below_a_power_of_two;
  const Checks<16385> above_it;
  const Checks<largest> most;
  std::printf("%d failed\n", failures);
  return failures == 0 ? 0 : 1;
}

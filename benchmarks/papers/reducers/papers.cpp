// The comparisons of Scott, and of Longa and Naehrig, on the scalar back end in 32-bit words. Each ratio is
// how many times as fast the second side is.
//
// They time the transforms of a product through all layers, since a Spectrum would reduce what the papers
// leave lazy. q is a constant here, so the compiler may turn Naive's % into multiplications.
#include "work.hpp"

namespace bench {
namespace {

using namespace ntt;

template <class T, std::uint64_t Q, unsigned Depth, class... Options>
using Plain = UnwipedRing<Q, std::size_t{1} << Depth, arch::Scalar, Word<T>, Layers<Depth>, Options...>;

/// One of the transforms of a * b. That product is checked against schoolbook.
template <class R, bool Inverse>
Loop transform() {
  using RingEngine = detail::EngineOf<R>;
  using Arch = typename RingEngine::Baseline;
  static constexpr const detail::Plan& plan = RingEngine::template product_plan<Arch>;
  using Stages = typename RingEngine::template StagesFor<Arch, RingEngine::template product_plan<Arch>>;
  using Words = std::array<typename Stages::Word, R::degree>;

  product<R>();
  Words input{};
  const auto a = load<R, 0>(Problem(support::shape_of<R>).matrix);
  static constexpr detail::Range range{0,
                                       detail::smaller<detail::Int>(R::modulus - 1, plan.inverse.input.hi)};
  for (std::size_t i = 0; i < R::degree; ++i) input[i] = static_cast<typename Stages::Word>(a[i] % range.hi);
  return repeat([input, output = Words{}]() mutable {
    const auto source = detail::assume<range>(input.data());
    if constexpr (Inverse) {
      Stages::template inverse<0, plan.inverse>(source, output.data(), output.data());
    } else {
      Stages::template forward<0, plan.left>(source, output.data(), output.data());
    }
  });
}

template <class Slow, class Fast>
void both_ways(const std::string& paper, const std::string& slow, const std::string& fast) {
  const std::string name = paper + "/" + std::to_string(Fast::modulus) + "/" + slow;
  compare(name + "/forward", {slow, transform<Slow, false>}, {fast, transform<Fast, false>});
  compare(name + "/inverse", {slow, transform<Slow, true>}, {fast, transform<Fast, true>});
}

/// His values are never negative.
template <std::uint64_t Q, unsigned Depth, class... Options>
using Scott = Plain<std::uint32_t, Q, Depth, Options...>;

template <std::uint64_t Q, unsigned Depth>
void scott() {
  using LazyRing = Scott<Q, Depth, reduce::Montgomery>;
  both_ways<Scott<Q, Depth, reduce::Naive, Eager>, LazyRing>("scott", "naive", "lazy");
  both_ways<Scott<Q, Depth, reduce::Montgomery, Eager>, LazyRing>("scott", "eager", "lazy");
}

/// Their baseline mixes both reducers.
template <class Reducer>
void longa_naehrig(const char* slow) {
  both_ways<Plain<std::int32_t, 12289, 10, Reducer, Eager>, Plain<std::int32_t, 12289, 10, reduce::KRed>>(
      "kred", slow, "K-RED");
}

const Rows rows([] {
  scott<12289, 10>();
  scott<8383489, 9>();
  scott<16760833, 10>();
  both_ways<Scott<65537, 10, reduce::Montgomery>, Scott<65537, 10, reduce::Fermat>>("scott", "montgomery",
                                                                                    "Fermat");
  longa_naehrig<reduce::Montgomery>("eager-montgomery");
  longa_naehrig<reduce::Barrett>("eager-barrett");
});

}  // namespace
}  // namespace bench

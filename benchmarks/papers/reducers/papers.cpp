// The comparisons of Scott, and of Longa and Naehrig, on the scalar back end in 32-bit words. Each ratio is
// how many times as fast the second side is, and its label gives the paper's figure.
//
// Our transforms end in [0, q), as the papers' lazy ones do not. And q is a constant here, so the compiler
// may turn Naive's % into multiplications.
#include "work.hpp"

namespace bench {
namespace {

using namespace ntt;

template <std::uint64_t Q, std::size_t N, class... Options>
using Plain = UnwipedRing<Q, N, arch::Scalar, Word<std::int32_t>, Options...>;

/// Checks the transform's first value, a at the root, and the way back.
template <class R, bool Inverse>
Loop transform() {
  const Problem problem(support::shape_of<R>);
  const auto a = Poly<R>::from(problem.matrix);
  const Spectrum<R> spectrum = forward(a);
  std::uint64_t value = 0;
  for (std::size_t i = R::degree; i-- > 0;) value = (value * R::root() + a[i]) % R::modulus;
  if (spectrum.values()[0] != value || inverse(spectrum) != a) throw std::runtime_error("a wrong transform");
  if constexpr (Inverse) {
    return repeat([spectrum] { keep(inverse(spectrum)); });
  } else {
    return repeat([a] { keep(forward(a)); });
  }
}

struct Figures {
  const char* forward;
  const char* inverse;
};

template <class Slow, class Fast>
void both_ways(const std::string& paper, const std::string& slow, const std::string& fast, Figures figures) {
  const std::string name = paper + "/" + std::to_string(Fast::modulus) + "/" + slow;
  compare(name + "/forward", {slow, transform<Slow, false>},
          {fast + " (paper: " + figures.forward + ")", transform<Fast, false>});
  compare(name + "/inverse", {slow, transform<Slow, true>},
          {fast + " (paper: " + figures.inverse + ")", transform<Fast, true>});
}

/// The figures are the ratios of the cycle counts in his table 2, from an Intel i5.
template <std::uint64_t Q, std::size_t N>
void scott(Figures naive, Figures eager) {
  using LazyRing = Plain<Q, N, reduce::Montgomery>;
  both_ways<Plain<Q, N, reduce::Naive, Eager>, LazyRing>("scott", "naive", "lazy", naive);
  both_ways<Plain<Q, N, reduce::Montgomery, Eager>, LazyRing>("scott", "eager", "lazy", eager);
}

/// Their baseline mixes both reducers.
template <class Reducer>
void longa_naehrig(const char* slow) {
  both_ways<Plain<12289, 1024, Reducer, Eager>, Plain<12289, 1024, reduce::KRed>>("kred", slow, "K-RED",
                                                                                  {"1.84", "1.88"});
}

const Rows rows([] {
  scott<12289, 1024>({"2.05", "1.34"}, {"1.37", "1.21"});
  scott<8383489, 512>({"2.36", "1.40"}, {"1.38", "1.17"});
  scott<16760833, 1024>({"2.04", "1.37"}, {"1.35", "1.15"});
  longa_naehrig<reduce::Montgomery>("eager-montgomery");
  longa_naehrig<reduce::Barrett>("eager-barrett");
});

}  // namespace
}  // namespace bench

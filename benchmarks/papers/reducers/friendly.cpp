// The benchmarked rings that have a transform: each option in turn is moved off the default.
#include "primes.hpp"
#include "rivals.hpp"

namespace bench {
namespace {

using namespace ntt;

template <std::uint64_t Q, std::size_t N, class Arch = Best>
void vary(const char* name) {
  using Default = Rivals<0, Q, N, Arch>;
  constexpr detail::WordType word = Default::chosen.vec.word;
  constexpr auto layers = static_cast<unsigned>(Default::chosen.factors.layers());
  const Default ring{name};
  ring.template against<reduce::Montgomery>("montgomery");
  ring.template against<reduce::Shoup>("shoup");
  ring.template against<Word<detail::Integral<word.bits, !word.is_signed>>>("other-sign");
  ring.template against<Layers<layers - 1>>("one-layer-less");
  ring.template against<Layers<layers + 1>>("one-layer-more");
  if constexpr (N <= 1024) {
    ring.template against<reduce::Plantard>("plantard");
    ring.template against<reduce::KRed>("kred");
    ring.template against<Butterflies<CooleyTukey, CooleyTukey>>("cooley-tukey-back");
  }
  if constexpr (std::is_same_v<Arch, arch::Scalar>) {
    ring.template against<Word<std::int32_t>>("int32");
    ring.template against<Word<std::int64_t>>("int64");
  }
}

const Rows rows([] {
  vary<3329, 256>("mlkem");
  vary<8380417, 256>("mldsa");
  vary<12289, 1024>("newhope");
  vary<3329, 256, arch::Scalar>("mlkem-scalar");
  vary<8380417, 256, arch::Scalar>("mldsa-scalar");
  vary<prime30, 4096>("30bit");
  vary<prime50, 16384>("50bit");
  vary<prime60, 16384>("60bit");
});

}  // namespace
}  // namespace bench

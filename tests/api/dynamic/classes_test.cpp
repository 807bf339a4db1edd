// The proof of a class is made for its largest modulus. Here its kernels run on others, under the checking
// back end.
#include <ntt/dynamic.hpp>

#include "proof/internals/checking_back_end.hpp"
#include "support/catch.hpp"
#include "support/model.hpp"

namespace {

using namespace ntt::detail;
using internals::Checking;
using internals::watch;
using support::Residues;

constexpr std::size_t n = 512;

template <class Arch, ClassSpec Spec, class Reducer = Shoup>
constexpr const ModulusClass* checked =
    &CompiledClass<Checking<Arch>, Spec, Reducer, /*LongTiles=*/true>::compiled;

/// A product by its own transform, and another by the standard one. `moduli` need not be primes with roots.
void check_class(const ModulusClass* kind, std::initializer_list<std::uint64_t> moduli) {
  for (const std::uint64_t q : moduli) {
    const support::Model model{q, n};
    const std::uint64_t root = build_root(q, false, n, false, std::nullopt);
    const RuntimeRing ring(ClassList(&kind, 1), {q, n, false, root, false});
    support::Random random(q);
    for (const int round : {0, 1, 3}) {
      CAPTURE(q, round);
      watch = {};
      Residues a = model.operand(round, random);
      const Residues wanted = model.multiply(a, a);
      for (std::uint64_t& x : a)
        x += (~std::uint64_t{0} - x) / q * q;  // the largest words with these residues
      Residues out(n);
      const Output output{out.data(), n, sizeof out[0], false};
      ring.multiply(output, input_at(a.data(), n), input_at(a.data(), n));
      CHECK(out == wanted);

      const auto spectrum = ring.spectrum(input_at(a.data(), n), nullptr);
      const auto same = [](const void* data, std::size_t, bool) {
        return static_cast<const SpectrumData*>(data);
      };
      ring.dot(output, {9, spectrum.get(), same});
      CHECK(out == model.scale(wanted, 9));
      CHECK(watch.values > 0);
      CHECK(watch.strays == 0);
    }
  }
}

std::uint64_t prime_below(unsigned bits) { return ntt::find_prime(bits, n); }

}  // namespace

TEST_CASE("The scalar class keeps its ranges for small moduli and large ones") {
  check_class(checked<AliasingArch, classes::scalar62(3)>,
              {12289, prime_below(40), prime_below(62), 3, lazy_limit - 2});
}

#ifdef NTT_HAS_X86_VECTORS
TEST_CASE("So do the classes of AVX2") {
  if (!Avx2Arch::available()) return support::skip("this processor lacks AVX2");
  check_class(checked<Avx2Arch, classes::bits30(8)>, {12289, prime_below(30), 3, 1000000007});
  check_class(checked<Avx2Arch, classes::bits31>, {12289, prime_below(31)});
  check_class(checked<Avx2Arch, classes::doubles(4), Fma>,
              {prime_below(31), prime_below(50), (std::uint64_t{1} << 50) - 2});
  check_class(checked<Avx2Arch, classes::bits60>, {12289, prime_below(51), prime_below(60)});
}
#endif

#ifdef NTT_HAS_AVX512
TEST_CASE("So does the class of IFMA") {
  if (!IfmaArch::available()) return support::skip("this processor lacks IFMA");
  check_class(checked<IfmaArch, classes::ifma>,
              {prime_below(31), prime_below(50), (std::uint64_t{1} << 30) + 2});
}
#endif

TEST_CASE("Stages that do not fit together are refused before they run") {
  const ModulusClass& whole = *checked<AliasingArch, classes::scalar62(3)>;
  const auto build = [](const ModulusClass& kind) {
    RuntimeTransform::build_tables(kind, factors_of(n, 8, false), 12289, any_root(n / 4, 12289));
  };
  CHECK_NOTHROW(build(whole));
  ModulusClass tampered = whole;
  tampered.basemul.takes.range = whole.model.canonical();
  CHECK_THROWS_AS(build(tampered), ntt::Error);
  tampered = whole;
  tampered.inverse.outer = whole.inverse.middle[0];
  CHECK_THROWS_AS(build(tampered), ntt::Error);
}

// Raccoon's composite modulus with a named root, against a prime of its size.
#include "work.hpp"

namespace bench::wide {
namespace {

constexpr std::size_t n = 512;
using Raccoon = UnwipedRing<std::uint64_t{16515073} * 33292289, n, ntt::Root<163397556088603>>;
using Prime = UnwipedRing<ntt::find_prime(49, n), n>;

template <class R>
Loop product_of_spectra() {
  const Problem problem(support::shape_of<R>);
  const auto a = ntt::forward(load<R, 0>(problem.matrix)), b = ntt::forward(load<R, 0>(problem.vector));
  problem.check(ntt::inverse(ntt::Spectrum<R>(a * b)).coefficients().data());
  return repeat([a, b] { keep(ntt::Spectrum<R>(a * b)); });
}

const Rows rows([] {
  const std::string prime = "ours with a 49-bit prime";
  compare("raccoon/product", {"Raccoon's product", product<Raccoon>}, {prime, product<Prime>}, {1.1});
  compare("raccoon/spectra", {"Raccoon's product of spectra", product_of_spectra<Raccoon>},
          {prime, product_of_spectra<Prime>}, {1.1});
});

}  // namespace
}  // namespace bench::wide

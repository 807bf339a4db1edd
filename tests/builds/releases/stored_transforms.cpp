// usage: stored_transforms write | stored_transforms read
// Prints the standard transforms of seeded polynomials, or reads them and checks that they open to the same
// polynomials. It uses only what the first release had.
#include <algorithm>
#include <iostream>
#include <ntt/ntt.hpp>
#include <string_view>
#include <vector>

#include "support/inputs.hpp"

namespace {

template <class R>
bool store_or_open(bool writing) {
  support::Random random(R::modulus);
  const auto a = ntt::Poly<R>::generate([&](std::size_t) { return random.next(); });
  const auto values = ntt::forward(a).values();
  if (writing) {
    for (const auto value : values) std::cout << value << '\n';
    return std::cout.good();
  }
  std::vector<std::uint64_t> stored(R::degree);
  for (std::uint64_t& value : stored) std::cin >> value;
  const bool whole = std::cin.good() && std::ranges::equal(stored, values) &&
                     ntt::inverse(ntt::Spectrum<R>::from_values(stored)) == a;
  if (!whole) std::cerr << "a stored transform does not open, modulo " << R::modulus << '\n';
  return whole;
}

template <class... R>
bool in_each_ring(bool writing) {
  return (store_or_open<R>(writing) && ...);
}

}  // namespace

int main(int count, char** arguments) {
  using ntt::Ring, ntt::Cyclic;
  const bool writing = count == 2 && std::string_view(arguments[1]) == "write";
  // Incomplete and complete transforms, a named root, and each size of word.
  const bool whole =
      in_each_ring<Ring<3329, 256>, Ring<12289, 64, Cyclic>, Ring<17, 8, ntt::Root<5>>, Ring<8380417, 256>,
                   Ring<1125899903827969, 32, Cyclic>, Ring<1152921504606584833, 16>>(writing);
  return whole ? 0 : 1;
}

// Single transforms and products.
#include <ntt/ntt.hpp>

#include "count.hpp"
#include "support/residues.hpp"
#include "unwiped.hpp"

namespace {

/// Returns whether the round trip and the product agree with schoolbook.
template <std::uint64_t Q>
bool count_ring(const char* forward, const char* inverse, const char* product) {
  using Poly = ntt::Poly<bench::UnwipedRing<Q, 256>>;
  const auto a = Poly::generate([](std::size_t i) { return i * i * 7919 + 1; });
  const auto spectrum = counted(forward, [&] { return ntt::forward(a); });
  const auto back = counted(inverse, [&] { return ntt::inverse(spectrum); });
  const auto square = counted(product, [&] { return a * back; });
  const auto numbers = support::widen(a.coefficients());
  return back == a &&
         support::widen(square.coefficients()) == support::schoolbook({Q, 256}, numbers, numbers);
}

template <class Arch>
auto fifty_bit_product(const char* name) {
  using Poly = ntt::Poly<bench::UnwipedRing<ntt::find_prime(50, 256), 256, Arch>>;
  const auto a = Poly::generate([](std::size_t i) { return i * i * 0x9e3779b97f4a7c15; });
  return support::widen(counted(name, [&] { return a * a; }).coefficients());
}

}  // namespace

int main() {
  const bool right = count_ring<3329>("ML-KEM forward", "ML-KEM inverse", "ML-KEM product") &&
                     count_ring<8380417>("ML-DSA forward", "ML-DSA inverse", "ML-DSA product");
  const auto in_doubles = fifty_bit_product<ntt::arch::Neon>("50-bit product");
  return right && in_doubles == fifty_bit_product<ntt::arch::Scalar>("50-bit product, on Scalar") ? 0 : 1;
}

// The steps that are timed in a ring modulo x^n + 1 and a prime, on aligned buffers of residues.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <type_traits>

#include "compare.hpp"

namespace bench::wide {

enum class Step { forward, inverse, product, multiply_add, multiply };

/// One side's calls in one ring.
template <class Word>
struct Calls {
  using Span = std::span<Word>;

  std::function<void(Span)> forward{}, inverse{};
  std::function<Span(Span out, Span a, Span b)>
      product{};  ///< returns `out`, or the operand that it overwrote
  std::function<void(Span sum, Span a, Span b)> multiply_add{};
  std::uint64_t round_trip = 1;  ///< the factor that `inverse` leaves, and that `multiply` takes away
  std::function<void(Span a, Span b)> multiply{};  ///< element by element, into `a`
};

/// Checks the step against the values of the polynomials, and throws if it is wrong.
template <class Word>
Loop checked(Step step, std::uint64_t q, std::size_t n, const Calls<Word>& calls);

/// tfhe-ntt's side. In a build without the peers, one that does not run.
Side tfhe(Step step, std::uint64_t q, std::size_t n);
/// Whether tfhe-ntt multiplies with IFMA here, which it does for primes below 2^51.
bool peer_has_ifma();

template <int Bits>
using WordFor = std::conditional_t<Bits <= 32, std::uint32_t, std::uint64_t>;

/// For 30, 31, 50 or 60 bits. The second is BabyBear.
constexpr std::uint64_t prime_of(int bits) {
  return bits == 30   ? 1073479681
         : bits == 31 ? 2013265921
         : bits == 50 ? 1125899903827969
                      : 1152921504606584833;
}

/// Adds the rows "<kind>/<bits>bit/<log_n>/<step>", against tfhe-ntt.
void compare_steps(const std::string& kind, int bits, int log_n, const std::function<Loop(Step)>& ours);

}  // namespace bench::wide

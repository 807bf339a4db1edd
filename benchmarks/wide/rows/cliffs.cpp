// Where the cost of convolve and bit_reverse might jump: each row is against an easier case of our own.
#include <algorithm>
#include <ntt/convolve.hpp>
#include <ntt/ntt.hpp>
#include <vector>

#include "compare.hpp"
#include "modular.hpp"

namespace bench::wide {
namespace {

using Terms = std::vector<std::uint32_t>;

Terms draw(std::uint64_t q, std::size_t length, std::uint64_t seed) {
  const support::Residues residues = Modulus{q}.draw(length, seed);
  return {residues.begin(), residues.end()};
}

void check_convolution(const Terms& a, const Terms& b, std::uint64_t q) {
  const Modulus ring{q};
  constexpr std::uint64_t x = 1234567;
  require(ring.value(ntt::convolve(a, b, q), x) == ring.multiply_add(ring.value(a, x), ring.value(b, x)),
          "the convolution has the wrong value at a point");
}

Side primes_in_turn(std::size_t count) {
  const auto prepare = [count] {
    const Terms a = draw(1 << 29, 1024, 1), b = draw(1 << 29, 1024, 2);
    const std::vector<std::uint64_t> primes = ntt::find_primes(30, 1024, count);
    for (const std::uint64_t q : primes) check_convolution(a, b, q);
    return repeat([=] {
      for (const std::uint64_t q : primes) keep(ntt::convolve(a, b, q));
    });
  };
  return {"1024 by 1024, " + std::to_string(count) + " primes in turn", prepare, static_cast<double>(count)};
}

enum class Operands { two, one };

/// Of 2^log_terms terms, less one.
Side convolution(std::uint64_t q, int log_terms, Operands operands = Operands::two) {
  const bool square = operands == Operands::one;
  const auto prepare = [=] {
    const std::size_t length = std::size_t{1} << (log_terms - 1);
    const Terms a = draw(q, length, 1), b = draw(q, length, 2);
    check_convolution(a, square ? a : b, q);
    return repeat([=] { keep(ntt::convolve(a, square ? a : b, q)); });
  };
  return {(square ? "a square of 2^" : "a product of 2^") + std::to_string(log_terms) + " terms mod " +
              std::to_string(q),
          prepare};
}

constexpr int log_words = 20;

Loop bit_reversal() {
  const Terms before = draw(1 << 30, 1 << log_words, 1);
  Terms words = before;
  ntt::bit_reverse(words);
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::size_t reversed = 0;
    for (int bit = 0; bit < log_words; ++bit) reversed = 2 * reversed + (i >> bit & 1);
    require(words[i] == before[reversed], "a word is in the wrong place");
  }
  return repeat([words]() mutable { ntt::bit_reverse(words); });
}

Loop copy() {
  return repeat([from = draw(1 << 30, 1 << log_words, 1), to = Terms(1 << log_words)]() mutable {
    std::ranges::copy(from, to.begin());
  });
}

const Rows rows([] {
  constexpr int log_limit = 25;
  compare("cliffs/primes", primes_in_turn(200), primes_in_turn(20), {1.3});
  for (const std::uint64_t q : {998244353U, 1000000007U}) {
    const std::string modulus = std::to_string(q);
    compare("cliffs/square/" + modulus, convolution(q, 18, Operands::one), convolution(q, 18), {0.75});
    for (int log_terms = 19; log_terms <= log_limit; ++log_terms) {
      compare("cliffs/twice/" + modulus + "/" + std::to_string(log_terms), convolution(q, log_terms),
              convolution(q, log_terms - 1), {2.5});
    }
  }
  compare("cliffs/bit-reverse", {"bit_reverse of 2^20 words", bit_reversal}, {"a copy", copy}, {5});
});

}  // namespace
}  // namespace bench::wide

// examples/bigint against GMP. Each side multiplies in its own base, and the digits must agree.
#include <gmpxx.h>

#include <cmath>

#include "bigint/number.hpp"
#include "compare.hpp"
#include "modular.hpp"

namespace bench::wide {
namespace {

std::string draw_digits(double bits, std::uint64_t seed) {
  std::string digits = "1";
  for (const std::uint64_t digit : Modulus{10}.draw(static_cast<std::size_t>(bits * std::log10(2)), seed))
    digits += static_cast<char>('0' + digit);
  return digits;
}

void add_row(int exponent) {
  const double bits = std::pow(10, exponent);
  const auto ours = [bits] {
    const std::string x = draw_digits(bits, 1), y = draw_digits(bits, 2);
    const bigint::Number a = bigint::parse(x), b = bigint::parse(y);
    require(mpz_class(bigint::to_string(bigint::multiply(a, b))) == mpz_class(x) * mpz_class(y),
            "our product differs from GMP's");
    return repeat([a, b] { keep(bigint::multiply(a, b)); });
  };
  const auto theirs = [bits] {
    return repeat([a = mpz_class(draw_digits(bits, 1)), b = mpz_class(draw_digits(bits, 2)),
                   product = mpz_class()]() mutable { product = a * b; });
  };
  const std::string size = std::to_string(exponent);
  compare("bigint/" + size, {"examples/bigint, 10^" + size + " bits", ours}, {"GMP", theirs}, {0.60});
}

const Rows rows([] {
  add_row(6);
  add_row(7);
});

}  // namespace
}  // namespace bench::wide

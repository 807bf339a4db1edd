// Big-integer multiplication: the digits of a product are a convolution of digits, with the carries passed
// on. With two decimal numbers as arguments it prints their product. With none it checks itself.
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <ntt/convolve.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/command_line.hpp"

namespace {

/// Limbs of 6 digits, lowest first. 2^23 products of two of them stay below 2^63, so every length that
/// convolve takes is exact.
using Number = std::vector<std::uint32_t>;
constexpr std::size_t digits = 6;
constexpr long long base = 1'000'000;

Number parse(const std::string& text) {
  if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos)
    throw std::invalid_argument("not a decimal number: " + text);
  Number limbs;
  for (std::size_t end = text.size(); end > 0;) {
    const std::size_t start = end > digits ? end - digits : 0;
    limbs.push_back(static_cast<std::uint32_t>(std::stoul(text.substr(start, end - start))));
    end = start;
  }
  return limbs;
}

std::string to_string(const Number& limbs) {
  std::string text = std::to_string(limbs.back());
  for (std::size_t i = limbs.size() - 1; i-- > 0;) text += std::to_string(base + limbs[i]).substr(1);
  return text;
}

Number multiply(const Number& a, const Number& b) {
  Number product;
  long long carry = 0;
  for (const long long column : ntt::convolve(a, b)) {
    carry += column;
    product.push_back(static_cast<std::uint32_t>(carry % base));
    carry /= base;
  }
  product.push_back(static_cast<std::uint32_t>(carry));
  while (product.size() > 1 && product.back() == 0) product.pop_back();
  return product;
}

std::string product_of(const std::string& a, const std::string& b) {
  return to_string(multiply(parse(a), parse(b)));
}

bool self_check() {
  // (10^m - 1)^2 is 99...9800...01, and has the largest columns of its length.
  constexpr std::size_t m = 1'000'000;
  const std::string nines(m, '9');
  return product_of(nines, nines) == std::string(m - 1, '9') + '8' + std::string(m - 1, '0') + '1' &&
         product_of("18446744073709551616", "18446744073709551616") ==
             "340282366920938463463374607431768211456" &&
         product_of("0", nines) == "0";
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Multiplies two decimal numbers. With none, checks itself.", "bigint");
  std::string a, b;
  CLI::Option* first = app.add_option("A", a);
  first->needs(app.add_option("B", b));

  const std::vector<std::string> words(argv + 1, argv + argc);
  return examples::run_program(app, words, std::cout, std::cerr, [&] {
    if (*first) {
      std::cout << product_of(a, b) << '\n';
    } else if (self_check()) {
      std::cout << "the square of a million nines is right\n";
    } else {
      throw std::runtime_error("the square of a million nines is WRONG");
    }
  });
}

// With two decimal numbers as arguments it prints their product. With none it checks itself.
#include <cstddef>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "number.hpp"

namespace {

std::string product_of(const std::string& a, const std::string& b) {
  return bigint::to_string(bigint::multiply(bigint::parse(a), bigint::parse(b)));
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

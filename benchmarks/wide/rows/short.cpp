// A short product of a DynamicRing, with the default options, over that of twice the degree. The longer must
// not be the quicker by more than a tenth.
#include <ntt/dynamic.hpp>

#include "buffer.hpp"
#include "compare.hpp"
#include "modular.hpp"
#include "steps.hpp"
#include "support/model.hpp"

namespace bench::wide {
namespace {

template <class Word>
Side product(std::uint64_t q, std::size_t n) {
  const auto prepare = [=] {
    const support::Residues x = Modulus{q}.draw(n, 1), y = Modulus{q}.draw(n, 2);
    const Buffer<Word> a(x), b(y), c(n);
    const auto multiply = [=, ring = ntt::DynamicRing(q, n)] { ring.multiply(c.span(), a.span(), b.span()); };
    multiply();
    require(std::ranges::equal(c.span(), support::Model{q, n}.multiply(x, y)), "the product is wrong");
    return repeat(multiply);
  };
  return {"DynamicRing modulo " + std::to_string(q) + ", n = " + std::to_string(n), prepare};
}

template <class Word>
void add_rows(std::initializer_list<std::uint64_t> moduli) {
  for (const std::uint64_t q : moduli) {
    for (std::size_t n = 8; n <= 128; n *= 2) {
      compare("short/" + std::to_string(q) + "/" + std::to_string(n), product<Word>(q, n),
              product<Word>(q, 2 * n), {1 / 0.9});
    }
  }
}

const Rows rows([] {
  add_rows<std::uint32_t>({3329, 8192, prime_of(30), prime_of(31), 1000000007});
  add_rows<std::uint64_t>({prime_of(50), prime_of(60), 18446744069414584321U});
});

}  // namespace
}  // namespace bench::wide

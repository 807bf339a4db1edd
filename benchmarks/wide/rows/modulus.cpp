// Modulus, which always wipes, on 2^13 residues. The peer's `multiply` also divides by n.
#include <ntt/modulus.hpp>
#include <vector>

#include "buffer.hpp"
#include "modular.hpp"
#include "steps.hpp"

namespace bench::wide {
namespace {

constexpr std::size_t n = 1 << 13, terms = 8;

template <class Word>
Loop elementwise(Step step, std::uint64_t q) {
  using ntt::reduced;
  using Span = std::span<Word>;
  const ntt::Modulus modulus(q);
  Calls<Word> calls;
  calls.multiply = [=](Span a, Span b) { modulus.multiply(a, reduced(a), reduced(b)); };
  calls.multiply_add = [=](Span sum, Span a, Span b) {
    modulus.multiply_add(reduced(sum), reduced(a), reduced(b));
  };
  return checked(step, q, n, calls);
}

template <class Word>
Loop weighted_sum(std::uint64_t q, bool at_once) {
  const Modulus field{q};
  const support::Residues factors = field.draw(terms, 0);
  std::vector<Buffer<Word>> buffers;
  std::vector<decltype(ntt::reduced(std::span<Word>()))> rows;
  rows.reserve(terms);
  for (std::size_t j = 0; j < terms; ++j)
    rows.push_back(ntt::reduced(buffers.emplace_back(field.draw(n, j + 1)).span()));
  const Buffer<Word> out(n);
  const auto sum = [buffers, rows, factors, out, at_once, modulus = ntt::Modulus(q)] {
    std::span<Word> total = out.span();
    if (at_once) return modulus.combine(total, rows, factors);
    for (std::size_t j = 0; j < terms; ++j) modulus.scale_add(ntt::reduced(total), rows[j], factors[j]);
  };
  sum();
  for (std::size_t i = 0; i < n; ++i) {
    std::uint64_t wanted = 0;
    for (std::size_t j = 0; j < terms; ++j) wanted = field.multiply_add(buffers[j][i], factors[j], wanted);
    require(out[i] == wanted, "a sum is wrong");
  }
  return repeat(sum);
}

template <int Bits>
void add_rows() {
  using Word = WordFor<Bits>;
  static constexpr std::uint64_t q = prime_of(Bits);
  const std::string name = "Modulus/" + std::to_string(Bits) + "bit/";
  const std::string label = "Modulus, " + std::to_string(Bits) + " bits, 2^13 numbers, ";
  for (const auto& [step, call] :
       {std::pair{Step::multiply, "multiply"}, {Step::multiply_add, "multiply_add"}})
    compare(name + call, {label + call, std::bind_front(elementwise<Word>, step, q)}, tfhe(step, q, n),
            {0, 0.9});
  compare(name + "combine", {label + "combine of 8 rows", [] { return weighted_sum<Word>(q, true); }},
          {"ours, 8 calls of scale_add", [] { return weighted_sum<Word>(q, false); }}, {0, 0.5});
}

const Rows rows([] {
  add_rows<30>();
  add_rows<50>();
  add_rows<60>();
});

}  // namespace
}  // namespace bench::wide

// Timed calls feed on their own output, which is fair since no kernel branches on its data.
#include "steps.hpp"

#include "buffer.hpp"
#include "modular.hpp"

namespace bench::wide {
namespace {

/// Where a transform takes its values: those of the polynomial x.
template <class Word>
Buffer<Word> points_of(std::size_t n, const Calls<Word>& calls) {
  const Buffer<Word> x(n);
  x[1] = 1;
  calls.forward(x.span());
  return x;
}

Targets targets_of(Step step, int bits) {
  const bool ahead = bits == 50 && !peer_has_ifma();  // we have doubles, and the peer has not
  if (step == Step::multiply_add) return {ahead ? 0.5 : 1.1};
  if (step == Step::product) return {ahead ? 0.45 : bits == 30 ? 0.85 : 0.90};
  return {ahead ? 0.55 : bits == 60 ? 0.95 : 1.00};
}

}  // namespace

template <class Word>
Loop checked(Step step, std::uint64_t q, std::size_t n, const Calls<Word>& calls) {
  const Modulus field{q};
  const support::Residues x = field.draw(n, 1), y = field.draw(n, 2), z = field.draw(n, 3);
  const Buffer<Word> a(x), b(y), c(z);

  if (step == Step::multiply) {
    calls.multiply(a.span(), b.span());
    for (std::size_t i = 0; i < n; ++i)
      require(field.multiply_add(a[i], calls.round_trip) == field.multiply_add(x[i], y[i]),
              "a product is wrong");
    return repeat([=] { calls.multiply(a.span(), b.span()); });
  }
  if (step == Step::multiply_add) {
    calls.multiply_add(c.span(), a.span(), b.span());
    for (std::size_t i = 0; i < n; ++i)
      require(c[i] == field.multiply_add(x[i], y[i], z[i]), "a sum is wrong");
    return repeat([=] { calls.multiply_add(c.span(), a.span(), b.span()); });
  }

  const Buffer<Word> points = points_of(n, calls);
  const std::span<Word> result = step == Step::product ? calls.product(c.span(), a.span(), b.span())
                                                       : (calls.forward(a.span()), a.span());
  for (std::size_t i = 0; i < n; i += n / 8 + 1) {
    require(field.power(points[i], n) == q - 1, "a point is no root of x^n + 1");
    const std::uint64_t value = field.value(x, points[i]);
    require(step == Step::product
                ? field.value(result, points[i]) == field.multiply_add(value, field.value(y, points[i]))
                : result[i] == value,
            "a value is wrong");
  }
  if (step == Step::product) return repeat([=] { calls.product(c.span(), a.span(), b.span()); });
  if (step == Step::forward) return repeat([=] { calls.forward(a.span()); });

  calls.inverse(a.span());
  for (std::size_t i = 0; i < n; ++i)
    require(a[i] == field.multiply_add(x[i], calls.round_trip), "the round trip is wrong");
  return repeat([=] { calls.inverse(a.span()); });
}

template Loop checked(Step, std::uint64_t, std::size_t, const Calls<std::uint32_t>&);
template Loop checked(Step, std::uint64_t, std::size_t, const Calls<std::uint64_t>&);

void compare_steps(const std::string& kind, int bits, int log_n, const std::function<Loop(Step)>& ours) {
  const std::string name = kind + "/" + std::to_string(bits) + "bit/" + std::to_string(log_n) + "/";
  const std::string label =
      kind + ", " + std::to_string(bits) + " bits, n = 2^" + std::to_string(log_n) + ", ";
  const std::pair<Step, const char*> steps[] = {{Step::forward, "forward"},
                                                {Step::inverse, "inverse"},
                                                {Step::product, "product"},
                                                {Step::multiply_add, "multiply-add"}};
  for (const auto& [step, word] : steps) {
    compare(name + word, {label + word, std::bind_front(ours, step)},
            tfhe(step, prime_of(bits), std::size_t{1} << log_n), targets_of(step, bits));
  }
}

}  // namespace bench::wide

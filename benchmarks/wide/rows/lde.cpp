// examples/lde, which keeps its matrix by columns, in natural order.
#include "buffer.hpp"
#include "jobs/lde_operands.hpp"

namespace bench::wide {
namespace {

template <const auto& Field>
Loop extension() {
  using Word = decltype(Field.q);
  constexpr std::size_t n = Columns::n;
  const Columns columns(Field);
  const Buffer<Word> in(Columns::count * n), out(Columns::count * 2 * n);
  columns.fill([&](std::size_t row, std::size_t column, std::uint64_t value) {
    in[column * n + row] = static_cast<Word>(value);
  });
  const auto extend = [=, plan = lde::Extension(Field, n, /*wiped=*/false)] {
    for (std::size_t c = 0; c < Columns::count; ++c)
      plan.extend(out.span().subspan(c * 2 * n, 2 * n), in.span().subspan(c * n, n));
  };
  extend();
  columns.check([&](std::size_t row, std::size_t column) { return out[column * 2 * n + row]; });
  return repeat(extend);
}

const Rows rows([] {
  compare("lde/babybear", {"64 columns of 2^16 to a coset, BabyBear", extension<lde::babybear>},
          plonky3_babybear(), {0.70});
  compare("lde/goldilocks", {"64 columns of 2^16 to a coset, Goldilocks", extension<lde::goldilocks>},
          plonky3_goldilocks(), {0.95});
});

}  // namespace
}  // namespace bench::wide

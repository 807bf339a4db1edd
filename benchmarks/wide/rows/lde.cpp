// examples/lde, on a matrix that lies by rows, as the peer's does, and on one that lies by columns.
#include "buffer.hpp"
#include "jobs/lde_operands.hpp"

namespace bench::wide {
namespace {

template <const auto& Field>
Loop by_columns() {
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

template <const auto& Field>
Loop by_rows() {
  using Word = decltype(Field.q);
  constexpr std::size_t width = Columns::count;
  const Columns columns(Field);
  const Buffer<Word> in(Columns::n * width), out(2 * Columns::n * width);
  columns.fill([&](std::size_t row, std::size_t column, std::uint64_t value) {
    in[row * width + column] = static_cast<Word>(value);
  });
  const auto extend = [=, plan = lde::Extension(Field, Columns::n, /*wiped=*/false)] {
    plan.extend_columns(out.span(), in.span(), width);
  };
  extend();
  columns.check(
      [&](std::size_t row, std::size_t column) { return out[Columns::bit_reversed(row) * width + column]; });
  return repeat(extend);
}

template <const auto& Field>
void add_rows(const std::string& name, const std::string& field, const Side& peer, double limit_by_columns) {
  const std::string label = "64 columns of 2^16 to a coset, " + field;
  compare(name + "/rows", {label + ", by rows", by_rows<Field>}, peer, {0.95});
  compare(name + "/columns", {label + ", ours by columns", by_columns<Field>}, peer, {limit_by_columns});
}

const Rows rows([] {
  add_rows<lde::babybear>("lde/babybear", "BabyBear", plonky3_babybear(), 0.70);
  add_rows<lde::goldilocks>("lde/goldilocks", "Goldilocks", plonky3_goldilocks(), 0.95);
});

}  // namespace
}  // namespace bench::wide

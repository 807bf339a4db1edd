// Plonky3's extension, by whichever of its algorithms is fastest here. It keeps its matrix by rows, and may
// leave them in bit-reversed order.
#include <chrono>
#include <memory>

#include "lde_operands.hpp"
#include "symbols.hpp"

namespace bench::wide {
namespace {

template <auto New, auto Free, auto Data, auto Extend, class Word>
Loop fastest(const lde::Field<Word>& field) {
  const Columns columns(field);
  std::shared_ptr<void> best;
  auto best_time = std::chrono::steady_clock::duration::max();
  for (const WideAlgorithm algorithm : {wide_recursive, wide_dit_parallel, wide_small_batch, wide_bowers}) {
    const std::shared_ptr<void> job(New(algorithm, Columns::n, Columns::count), Free);
    if (!job) continue;
    columns.fill([&](std::size_t row, std::size_t column, std::uint64_t value) {
      Data(job.get())[row * Columns::count + column] = static_cast<Word>(value);
    });
    Extend(job.get(), 1);
    columns.check([&](std::size_t row, std::size_t column) {
      return Data(
          job.get())[(algorithm <= wide_dit_parallel ? Columns::bit_reversed(row) : row) * Columns::count +
                     column];
    });
    for (int attempt = 0; attempt < 3; ++attempt) {
      const auto start = std::chrono::steady_clock::now();
      Extend(job.get(), 1);
      if (const auto time = std::chrono::steady_clock::now() - start; time < best_time) {
        best_time = time;
        best = job;
      }
    }
  }
  return repeat([best] { Extend(best.get(), 1); });
}

}  // namespace

Side plonky3_babybear() {
  return {
      "Plonky3's fastest", [] {
        return fastest<wide_babybear_new, wide_babybear_free, wide_babybear_data, wide_babybear_coset_lde>(
            lde::babybear);
      }};
}

Side plonky3_goldilocks() {
  return {"Plonky3's fastest", [] {
            return fastest<wide_goldilocks_new, wide_goldilocks_free, wide_goldilocks_data,
                           wide_goldilocks_coset_lde>(lde::goldilocks);
          }};
}

}  // namespace bench::wide

// The experiments of sections 6.2 and 6.3 of Weenink's thesis.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <span>
#include <vector>

#include "random.hpp"
#include "rlwr.hpp"

namespace kem {

/// Entry k counts the runs in which k bits of the key came out wrong.
struct Mismatches {
  std::array<std::size_t, 257> runs{};

  /// The runs with from `low` to `high` wrong bits, both included.
  [[nodiscard]] std::size_t count(std::size_t low = 1, std::size_t high = 256) const;
};

/// `progress` hears of each finished run.
Mismatches count_mismatches(const Rlwr& parameters, std::size_t runs, Random& random,
                            const std::function<void(std::size_t)>& progress = {});

inline constexpr std::size_t error_terms = 100000;
inline constexpr unsigned max_interval = 32;

/// The integer coefficients of e s modulo x^100000 + 1, for s binomial in [-16, 16]. With an interval of
/// length L, e is uniform on the L + 1 integers from -floor(L / 2). With 0 it is binomial, as in RLWE.
std::vector<std::int32_t> error_product(unsigned interval, Random& random);

/// The standard deviation that those coefficients should have.
double predicted_sigma(unsigned interval);

struct Spread {
  double mean, sigma;
  std::int32_t min, max;
};
Spread spread_of(std::span<const std::int32_t> values);

/// The tables go to `out`, and a progress line to `log`.
void report_mismatches(std::span<const Rlwr> cases, std::size_t runs, Random& random, std::ostream& out,
                       std::ostream& log);
void report_differences(std::span<const Rlwr> cases, std::size_t runs, Random& random, std::ostream& out);
void report_spread(std::span<const unsigned> intervals, Random& random, std::ostream& out, std::ostream& log);

}  // namespace kem

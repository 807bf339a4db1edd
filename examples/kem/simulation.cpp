#include "simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>

#include <ntt/ntt.hpp>

#include "toolbox.hpp"

namespace kem {
namespace {

// Products are at most 16 * 16 * 100000 < 2^25 in size, so centred residues are the integers themselves.
using Integers = ntt::Ring<std::uint64_t{1} << 26, error_terms>;
using Operand = ntt::Small<Integers, 16>;
static_assert(max_interval / 2 <= 16);

// About the width of a bar in the histogram that the thesis's program draws for p = 32.
constexpr std::size_t bits_per_bin = 20;

// One coefficient from each 32 random bits.
template <class F>
Operand sample(Random& random, F coefficient) {
  const Bytes bytes = random.draw(4 * error_terms);
  std::vector<int> coefficients;
  for (View rest = bytes; !rest.empty();) {
    for (const auto bits : take_fields<1000, std::uint32_t>(rest, 32))
      coefficients.push_back(coefficient(bits));
  }
  return Operand::from(coefficients);
}

int binomial(std::uint32_t bits) { return count_ones(bits) - count_ones(bits >> 16); }

void check_interval(unsigned interval) {
  if (interval <= max_interval) return;
  throw std::invalid_argument(
      fmt::format("an interval's length is at most {}, not {}", max_interval, interval));
}

// Overwrites the last progress line; an empty text clears it.
void show_progress(std::ostream& log, const std::string& text) {
  log << fmt::format("\r{:<40}\r", text) << std::flush;
}

std::string bar(std::size_t value, std::size_t full) {
  return std::string((50 * value + full - 1) / full, '#');
}

std::string label(unsigned interval) { return interval == 0 ? "RLWE" : std::to_string(interval); }

// Bins of half the predicted sigma; the two outermost take the tails.
std::string histogram(std::span<const std::int32_t> values, unsigned interval) {
  constexpr int reach = 8;
  const double step = predicted_sigma(interval) / 2;
  std::array<std::size_t, 2 * reach + 1> bins{};
  for (const std::int32_t value : values) {
    ++bins[static_cast<std::size_t>(std::clamp<long>(std::lround(value / step), -reach, reach) + reach)];
  }
  std::string text = fmt::format("\n{}{}\n{:>8} {:>6}\n", interval == 0 ? "" : "interval ", label(interval),
                                 "around", "count");
  double centre = -reach * step;
  for (const std::size_t count : bins) {
    text += fmt::format("{:>8} {:>6} {}\n", std::lround(centre), count, bar(count, std::ranges::max(bins)));
    centre += step;
  }
  return text;
}

std::string histogram(const Mismatches& mismatches, std::uint32_t p) {
  std::string text = fmt::format("\np = {}\n{:>10} {:>10}\n", p, "wrong bits", "runs");
  for (std::size_t low = 0, high = 0; mismatches.count(low) > 0; low = high + 1) {
    high = low == 0 ? 0 : std::min<std::size_t>(low / bits_per_bin * bits_per_bin + bits_per_bin - 1, 256);
    const std::size_t runs = mismatches.count(low, high);
    text += fmt::format("{:>10} {:>10} {}\n", low == 0 ? "0" : fmt::format("{}-{}", low, high), runs,
                        bar(runs, mismatches.count(0)));
  }
  return text;
}

}  // namespace

std::size_t Mismatches::count(std::size_t low, std::size_t high) const {
  std::size_t sum = 0;
  for (std::size_t k = low; k <= high; ++k) sum += runs.at(k);
  return sum;
}

Mismatches count_mismatches(const Rlwr& parameters, std::size_t runs, Random& random,
                            const std::function<void(std::size_t)>& progress) {
  Mismatches mismatches;
  for (std::size_t run = 1; run <= runs; ++run) {
    ++mismatches.runs.at(parameters.count_wrong_bits(random));
    if (progress) progress(run);
  }
  return mismatches;
}

std::vector<std::int32_t> error_product(unsigned interval, Random& random) {
  check_interval(interval);
  const auto uniform = [interval](std::uint64_t bits) {
    return static_cast<int>(bits * (interval + 1) >> 32) - static_cast<int>(interval / 2);
  };
  const Operand e = interval == 0 ? sample(random, binomial) : sample(random, uniform);
  const ntt::Poly<Integers> product = e * sample(random, binomial);
  std::vector<std::int32_t> values(error_terms);
  for (std::size_t i = 0; i < error_terms; ++i) values[i] = static_cast<std::int32_t>(product.centered(i));
  return values;
}

double predicted_sigma(unsigned interval) {
  constexpr double binomial_variance = 8;
  const double mean = interval % 2 / 2.0;
  const double mean_square =
      interval == 0 ? binomial_variance : interval * (interval + 2) / 12.0 + mean * mean;
  return std::sqrt(error_terms * binomial_variance * mean_square);
}

Spread spread_of(std::span<const std::int32_t> values) {
  const auto count = static_cast<double>(values.size());
  double sum = 0, squares = 0;
  for (const double value : values) sum += value;
  const double mean = sum / count;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const auto [min, max] = std::ranges::minmax(values);
  return {mean, std::sqrt(squares / (count - 1)), min, max};
}

void report_mismatches(std::span<const Rlwr> cases, std::size_t runs, Random& random, std::ostream& out,
                       std::ostream& log) {
  std::ranges::for_each(cases, &Rlwr::check);
  constexpr const char* row = "{:>6} {:>10} {:>10} {:>16}\n";
  out << fmt::format(row, "p", "runs", "mismatches", fmt::format("of {}+ bits", bits_per_bin)) << std::flush;
  std::string histograms;
  for (const Rlwr& parameters : cases) {
    const Mismatches mismatches = count_mismatches(parameters, runs, random, [&](std::size_t run) {
      if (run % 250 == 0) show_progress(log, fmt::format("p = {}: run {} of {}", parameters.p, run, runs));
    });
    show_progress(log, "");
    out << fmt::format(row, parameters.p, runs, mismatches.count(), mismatches.count(bits_per_bin))
        << std::flush;
    if (mismatches.count() > 0) histograms += histogram(mismatches, parameters.p);
  }
  out << histograms;
}

void report_differences(std::span<const Rlwr> cases, std::size_t runs, Random& random, std::ostream& out) {
  std::ranges::for_each(cases, &Rlwr::check);
  constexpr const char* row = "{:>6} {:>12} {:>18} {:>18}\n";
  out << fmt::format(row, "p", "coefficients", "|c - v| >= p/4", "the same modulo p") << std::flush;
  std::string histograms;
  for (const Rlwr& parameters : cases) {
    std::map<std::int32_t, std::size_t> counts;
    for (std::size_t run = 0; run < runs; ++run) {
      for (const std::int32_t difference : parameters.differences(random)) ++counts[difference];
    }
    const auto p = static_cast<std::int32_t>(parameters.p);
    std::size_t all = 0, large = 0, large_modulo_p = 0, fullest = 0;
    for (const auto& [difference, count] : counts) {
      const std::int32_t size = std::abs(difference);
      all += count;
      large += 4 * size >= p ? count : 0;
      large_modulo_p += 4 * std::min(size, p - size) >= p ? count : 0;
      fullest = std::max(fullest, count);
    }
    out << fmt::format(row, p, all, large, large_modulo_p) << std::flush;
    histograms += fmt::format("\np = {}\n{:>8} {:>10}\n", p, "c - v", "count");
    for (const auto& [difference, count] : counts)
      histograms += fmt::format("{:>8} {:>10} {}\n", difference, count, bar(count, fullest));
  }
  out << histograms;
}

void report_spread(std::span<const unsigned> intervals, Random& random, std::ostream& out,
                   std::ostream& log) {
  std::ranges::for_each(intervals, check_interval);
  out << fmt::format("{:>8} {:>8} {:>8} {:>10} {:>8} {:>8}\n", "interval", "mean", "sigma", "predicted",
                     "min", "max")
      << std::flush;
  std::string histograms;
  for (const unsigned interval : intervals) {
    show_progress(log, "multiplying: " + label(interval));
    const auto values = error_product(interval, random);
    const Spread spread = spread_of(values);
    show_progress(log, "");
    out << fmt::format("{:>8} {:>8.2f} {:>8.0f} {:>10.0f} {:>8} {:>8}\n", label(interval), spread.mean,
                       spread.sigma, predicted_sigma(interval), spread.min, spread.max)
        << std::flush;
    histograms += histogram(values, interval);
  }
  out << histograms;
}

}  // namespace kem

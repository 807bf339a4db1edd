// Means, deviations and Welch's t, for timings with a long tail.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

namespace timing {

struct Sample {
  std::size_t group;
  double nanoseconds;
};

/// Welford's running mean and variance.
class Moments {
 public:
  constexpr void add(double x) {
    const double step = x - mean_;
    mean_ += step / ++count_;
    squares_ += step * (x - mean_);
  }
  [[nodiscard]] constexpr double count() const { return count_; }
  [[nodiscard]] constexpr double mean() const { return mean_; }
  [[nodiscard]] constexpr double variance() const { return squares_ / (count_ - 1); }

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

constexpr double squared_t(const Moments& a, const Moments& b) {
  const double gap = a.mean() - b.mean();
  return gap == 0 ? 0 : gap * gap / (a.variance() / a.count() + b.variance() / b.count());
}

// 1, 2, 3 against 4, 8: the means are 4 apart, and the squared error is 1/3 + 8/2.
static_assert([] {
  Moments a;
  Moments b;
  for (const double x : {1, 2, 3}) a.add(x);
  for (const double x : {4, 8}) b.add(x);
  const double error = squared_t(a, b) - 48.0 / 13;
  return error * error < 1e-20;
}());

/// Each group's moments, over the fastest `share` of all samples. The rest met an interrupt or a neighbour.
template <std::size_t Groups>
std::array<Moments, Groups> fastest(std::vector<Sample> samples, double share) {
  const auto last = samples.begin() + std::lround(share * static_cast<double>(samples.size() - 1));
  std::ranges::nth_element(samples, last, {}, &Sample::nanoseconds);
  std::array<Moments, Groups> groups;
  for (const Sample& sample : samples) {
    if (sample.nanoseconds <= last->nanoseconds) groups[sample.group].add(sample.nanoseconds);
  }
  return groups;
}

/// The largest |t| between two groups, over several cuts of the tail.
inline double largest_t(const std::vector<Sample>& samples) {
  double largest = 0;
  for (const double share : {0.25, 0.5, 0.75, 0.9, 0.99, 1.0}) {
    const auto [a, b] = fastest<2>(samples, share);
    if (a.count() > 1 && b.count() > 1) largest = std::max(largest, squared_t(a, b));
  }
  return std::sqrt(largest);
}

}  // namespace timing

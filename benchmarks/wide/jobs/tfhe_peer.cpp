// The external product on tfhe-ntt's transforms, modulo the one prime that the bounds need.
#include <ntt/experiments.hpp>

#include "tfhe_operands.hpp"
#include "tfhe_plan.hpp"

namespace bench::wide {
namespace {

using ::tfhe::levels, ::tfhe::n;
using Values = std::array<std::uint64_t, n>;

constexpr std::uint64_t q = ntt::find_prime(51, n);
static_assert((2 * levels * n * ::tfhe::max_digit << 31) < q / 2);

/// The key is kept transformed, and already divided by n.
struct ExternalProduct : TfheOperands {
  TfhePlan64 plan{q, n};
  alignas(64) std::array<std::array<Values, 2>, 2 * levels> key_hat;
  std::array<Values, 2> sums;
  Values digits;

  /// Reads each number as a signed one.
  void transform(Values& values, const auto& numbers) const {
    for (std::size_t i = 0; i < n; ++i) {
      const std::int64_t number = static_cast<std::int32_t>(numbers[i]);
      values[i] = static_cast<std::uint64_t>(number) + (number < 0 ? q : 0);
    }
    plan.forward(values.data());
  }

  ExternalProduct() {
    for (std::size_t row = 0; row < key.size(); ++row) {
      for (std::size_t part = 0; part < 2; ++part) {
        transform(key_hat[row][part], key[row][part]);
        plan.normalize(key_hat[row][part].data());
      }
    }
  }

  [[gnu::flatten]] void run() {  // so that digits_of gets this file's flags
    sums = {};
    for (std::size_t row = 0; row < key.size(); ++row) {
      transform(digits, ::tfhe::digits_of(x[row / levels], row % levels));
      for (std::size_t part = 0; part < 2; ++part)
        plan.multiply_add(sums[part].data(), key_hat[row][part].data(), digits.data());
    }
    for (std::size_t part = 0; part < 2; ++part) {
      plan.inverse(sums[part].data());
      for (std::size_t i = 0; i < n; ++i)
        out[part][i] = static_cast<std::uint32_t>(sums[part][i] - (sums[part][i] > q / 2 ? q : 0));
    }
  }
};

}  // namespace

JobSide peer_external_product() { return {"tfhe-ntt, one 51-bit prime", start<ExternalProduct>}; }

}  // namespace bench::wide

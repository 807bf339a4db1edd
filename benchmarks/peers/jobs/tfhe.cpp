// A key switch on tfhe-ntt. The key is kept transformed, and already divided by n.
#include "operands.hpp"
#include "peer_jobs.hpp"
#include "symbols.hpp"

namespace bench::key_switch {
namespace {

/// The peer has no addition, so it gets one that compilers turn into AVX2.
[[gnu::target("avx2")]] void add(std::uint32_t* __restrict a, const std::uint32_t* __restrict b) {
  for (std::size_t i = 0; i < n; ++i) {
    const std::uint32_t sum = a[i] + b[i], less = sum - q;
    a[i] = less < sum ? less : sum;
  }
}

struct KeySwitch : Operands {
  alignas(64) Numbers sum;
  std::unique_ptr<void, void (*)(void*)> plan{tfhe32_new(n, q), tfhe32_free};

  KeySwitch() {
    if (!plan) throw std::runtime_error("tfhe-ntt has no plan for this ring");
    for (Row& row : key) {
      for (Numbers& entry : row) {
        tfhe32_fwd(plan.get(), entry.data());
        tfhe32_normalize(plan.get(), entry.data());
      }
    }
  }
  void run() {
    for (Numbers& digit : digits) tfhe32_fwd(plan.get(), digit.data());
    for (std::size_t i = 0; i < key.size(); ++i) {
      sum.fill(0);
      for (std::size_t j = 0; j < digit_count; ++j)
        tfhe32_mul_accumulate(plan.get(), sum.data(), key[i][j].data(), digits[j].data());
      tfhe32_inv(plan.get(), sum.data());
      add(ciphertext[i].data(), sum.data());
    }
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, ciphertext); }
};

}  // namespace
}  // namespace bench::key_switch

bench::PeerJobs bench::tfhe_jobs() { return {{"key-switch", {"tfhe-ntt", start<key_switch::KeySwitch>}}}; }

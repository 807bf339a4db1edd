// A job in a ring that is no scheme's, written the obvious way.
#include <ntt/ntt.hpp>

#include "jobs/job.hpp"
#include "jobs/operands.hpp"
#include "unwiped.hpp"

namespace bench::key_switch {
namespace {

using R = UnwipedRing<q, n>;
using Poly = ntt::Poly<R>;

struct KeySwitch : Operands {
  std::array<std::array<ntt::Spectrum<R>, digit_count>, 2> key_hat;
  std::array<Poly, 2> switched;

  KeySwitch() {
    for (std::size_t i = 0; i < key.size(); ++i) {
      for (std::size_t j = 0; j < digit_count; ++j) key_hat[i][j] = ntt::forward(Poly::from(key[i][j]));
    }
  }
  void run() {
    std::array<Poly, digit_count> vector;
    for (std::size_t j = 0; j < digit_count; ++j) vector[j] = Poly::from(digits[j]);
    const auto sums = ntt::matvec(key_hat, vector);
    for (std::size_t i = 0; i < key.size(); ++i) switched[i] = Poly::from(ciphertext[i]) + sums[i];
  }
  [[nodiscard]] support::Residues result() const { return residues_of(q, switched); }
};

const Rows rows([] {
  compare_job("key-switch", {"30-bit prime, n = 2048 key switch", start<KeySwitch>}, peer_job("key-switch"));
});

}  // namespace
}  // namespace bench::key_switch

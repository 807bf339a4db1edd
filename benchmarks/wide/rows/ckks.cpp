#include "jobs/ckks_operands.hpp"
#include "steps.hpp"

namespace bench::wide {
namespace {

struct Ckks : CkksOperands {
  ckks::Evaluator evaluator{/*wiped=*/false};

  Ckks() {
    draw([this](ckks::Row& row, std::size_t i) { evaluator.ring(i).forward(row); });
  }
  void run() {
    evaluator.multiply(product, x, y, relinearisation_key);
    evaluator.rescale(product);
    evaluator.rotate(rotated, product, rotation_key);
  }
  [[nodiscard]] support::Residues result() const {
    return coefficients([this](ckks::Row& row, std::size_t i) { evaluator.ring(i).inverse(row); });
  }
};

const Rows rows([] {
  compare_job("ckks", {"CKKS: multiply, relinearise, rescale, rotate", start<Ckks>}, peer_ckks(),
              {peer_has_ifma() ? 0.90 : 0.60});
});

}  // namespace
}  // namespace bench::wide

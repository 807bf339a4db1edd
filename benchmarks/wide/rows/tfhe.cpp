#include "jobs/tfhe_operands.hpp"

namespace bench::wide {
namespace {

struct ExternalProduct : TfheOperands {
  ::tfhe::TransformedKey transformed{key};

  void run() { transformed.external_product(out, x); }
};

const Rows rows([] {
  compare_job("tfhe", {"TFHE: an external product", start<ExternalProduct>}, peer_external_product(), {0.85});
});

}  // namespace
}  // namespace bench::wide

// The TFHE job: an external product with a transformed key. Its work is the same on any numbers.
#pragma once

#include "jobs/job.hpp"
#include "jobs/operands.hpp"
#include "tfhe/external_product.hpp"

namespace bench::wide {

struct TfheOperands {
  support::Random random{1};
  alignas(64)::tfhe::Ggsw key = draw<::tfhe::Ggsw>(random, 0, 0xffffffff);
  ::tfhe::Glwe x = draw<::tfhe::Glwe>(random, 0, 0xffffffff), out{};

  [[nodiscard]] support::Residues result() const { return residues_of(std::uint64_t{1} << 32, out); }
};

JobSide peer_external_product();

}  // namespace bench::wide

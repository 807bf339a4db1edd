#include "jobs/ckks_operands.hpp"
#include "jobs/lde_operands.hpp"
#include "jobs/tfhe_operands.hpp"
#include "steps.hpp"
#include "wrapping.hpp"

namespace bench::wide {

constexpr const char* nothing = "nothing: the peers are not built";

bool peer_has_ifma() { return false; }
Side tfhe(Step, std::uint64_t, std::size_t) { return {nothing, {}}; }
JobSide peer_ckks() { return {nothing}; }
JobSide peer_external_product() { return {nothing}; }
Side plonky3_babybear() { return {nothing, {}}; }
Side plonky3_goldilocks() { return {nothing, {}}; }
Side peer_wrapping() { return {nothing, {}}; }

}  // namespace bench::wide

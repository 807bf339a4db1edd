// The schemes' rings that have no transform.
#include "api/features/checks.hpp"

using namespace features;

TEST_CASE("Saber's ring", "[lifted]") { check_matrix<ntt::Ring<8192, 256>, 4>(); }
TEST_CASE("NTRU's ring", "[lifted]") { check_small_product<ntt::Ring<2048, 509, ntt::Cyclic>, 0, 1>(); }
TEST_CASE("LAC's ring", "[lifted]") { check_small_product<ntt::Ring<251, 512>, 0, 1>(); }

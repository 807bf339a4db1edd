// The requests that cost the planner most, of all that tests/internals/effort_test.cpp sweeps.
// check_errors.py compiles this with the compilers' limits on constant expressions cut to a half.
#include <ntt/ntt.hpp>

using ntt::Cyclic, ntt::supported, ntt::reduce::KRed;

// K-RED shortens a product by a bit or two a fold, when a prime is far from its shape.
static_assert(!supported<ntt::find_prime(50, 4096), 4096, KRed>);
static_assert(!supported<576460752300015617, 1048576, Cyclic, KRed>);
static_assert(!supported<1879742611457, 184130, KRed>);
static_assert(!supported<734676877313, 32768, KRed>);
static_assert(supported<140737488273409, 16384, KRed>);

static_assert(supported<2140671, 262144, ntt::reduce::Barrett>);

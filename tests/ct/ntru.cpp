// Reciprocals by division steps, and the schemes' own work on coefficients, at a small degree.
#include "rings.hpp"
// The library must see NTT_DECLASSIFY.
#include <ntt/schemes/ntru.hpp>

namespace {
using Ntru = ntt::detail::NtruSet<19, 11, false, ntt::arch::CT_LANE>;
using R = Ntru::Ring;
}  // namespace

CT_PROBE(reciprocal_power_of_two, 1) {
  const auto a = ct::poly<R>(secrets);
  ct::keep(ntt::reciprocal(a).value_or(a));
}

// Long enough for two bit slices.
CT_PROBE(reciprocal_three, 1) {
  const auto a = ct::poly<ct::Ring<3, 131, ntt::Cyclic>>(secrets);
  ct::keep(ntt::reciprocal(a).value_or(a));
}

CT_PROBE(ntru, 0) {
  const auto a = ct::poly<R>(secrets);
  ct::keep(Ntru::sq_mul(a, Ntru::sq_inverse(a)));
  ct::keep(Ntru::s3_inverse(Ntru::to_s3(a)));
}

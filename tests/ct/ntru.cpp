// Reciprocals by division steps, and the schemes' own work on coefficients, at a small degree.
#include "rings.hpp"
// The library must see NTT_DECLASSIFY.
#include <ntt/schemes/mldsa.hpp>
#include <ntt/schemes/mlkem.hpp>
#include <ntt/schemes/ntru.hpp>
#include <ntt/schemes/ntruprime.hpp>

namespace {
using Ntru = ntt::detail::NtruSet<19, 11, false, ntt::arch::CT_BACKEND>;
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

CT_PROBE(ntru_prime, 1) {
  using Sntrup = ntt::detail::SntrupSet<19, 4591, 6, ntt::arch::CT_BACKEND>;
  const auto f = ct::small<Sntrup::Ring>(secrets);
  const auto c = Sntrup::encrypt(f, Sntrup::public_key(f, f));
  ct::keep(Sntrup::decrypt(c, f, f));
  // 1 + 3 f is secret, but always a unit, so every trace takes the same verdict.
  ct::keep(Sntrup::r3_inverse(Sntrup::to_r3(f * 3 + Sntrup::Poly{1})).value_or(f));
}

CT_PROBE(rounding, 0) {
  using Kem = ntt::schemes::MlKem768::With<ntt::arch::CT_BACKEND>;
  const auto a = ct::poly<Kem::Ring>(secrets);
  ct::keep(Kem::compress<10>(a) + Kem::compress<1>(a) + Kem::decompress<4>(a));
  using Dsa = ntt::schemes::MlDsa44::With<ntt::arch::CT_BACKEND>;
  const auto r = ct::poly<Dsa::Ring>(secrets);
  ct::keep(Dsa::use_hint(Dsa::make_hint(Dsa::power2round(r).low, r), Dsa::decompose(r).low));
}

// Leaks that the checks must find, in every build.
#include "rings.hpp"

CT_PROBE(leaky_branch, 0) {
  const auto a = ct::poly<ntt::Ring<17, 4>>(secrets);
  if (a[0] > 8) ct::keep(a);
  ct::keep(a[1]);
}

CT_PROBE(leaky_address, 0) { ct::keep(std::int64_t{secrets.any[secrets.any[0] & 15]}); }

CT_PROBE(leaky_division, 0) {
  ct::keep(static_cast<std::uint32_t>(secrets.any[0]) / ntt::detail::opaque(std::uint32_t{3329}));
}

// The widest word that has a product, whose remainder no compiler turns into multiplications.
CT_PROBE(leaky_naive, 0) {
  using Word = std::conditional_t<ntt::detail::widest_product == 128, std::int64_t, std::int32_t>;
  ct::multiply<ntt::Ring<12289, 2, ntt::arch::Scalar, ntt::reduce::Naive, ntt::Word<Word>>>(secrets);
}

// Releases a verdict that it has no right to.
CT_PROBE(leaky_verdict, 0) {
  static_cast<void>(ntt::detail::declassify(secrets.any[0] < 0));
  ct::keep(secrets.any[0]);
}

// Has a result that no secret reaches, as it would if Valgrind lost track of them.
CT_PROBE(leaky_result, 0) { ct::keep(sizeof secrets); }

#ifdef CT_STEPS
// The address is public, but the mask decides which bytes are written.
[[gnu::target("avx512f")]] static void store_some(std::int32_t (&out)[16], std::uint16_t mask) {
  asm("vmovdqu32 %%zmm0, %0%{%1%}" : "+m"(out) : "Yk"(mask));
}

CT_PROBE(leaky_mask, 0) {
  std::int32_t out[16] = {};
  store_some(out, static_cast<std::uint16_t>(secrets.any[0]));
  ct::keep(out);
}

// The log has no vector registers, so a gather must be refused.
[[gnu::target("avx512f")]] static void gather(const ct::Secrets& secrets) {
  asm volatile("vpmovsxbd %1, %%zmm0; kxnorw %%k1, %%k1, %%k1; vpgatherdd 4(%0, %%zmm0, 4), %%zmm1%{%%k1%}"
               :
               : "r"(secrets.any), "m"(secrets.ternary)
               : "xmm0", "xmm1", "k1", "memory");
}

CT_PROBE(leaky_gather, 0) { gather(secrets); }
#endif

// Rings on the back end under test, and secret operands for them.
#pragma once

#include "probe.hpp"
// The library must see NTT_DECLASSIFY.
#include <ntt/ntt.hpp>
#ifdef NTT_WITH_XSIMD
#include <ntt/simd.hpp>
#endif

namespace ct {

#ifdef CT_STEPS
/// So that these small rings take AVX-512 on Skylake too.
inline const unsigned features = ntt::detail::x86_features =
    ntt::detail::examine_processor() | ntt::detail::x86_steady_clock;
#endif

template <std::uint64_t Q, std::size_t N, class... Options>
#ifdef CT_BACKEND
using Ring = ntt::Ring<Q, N, ntt::arch::CT_BACKEND, Options...>;
#else
using Ring = ntt::Ring<Q, N, Options...>;
#endif

/// The plan of a * b, so that a probe can assert that it reaches the kernel that it is there for.
template <class R>
inline constexpr const ntt::detail::Plan& plan =
    ntt::detail::EngineOf<R>::template product_plan<ntt::detail::BestArch<ntt::detail::EngineOf<R>>>;

template <class T>
void keep(const T& result) {
  ct_keep(&result, sizeof result);
}

template <class R>
void keep(const ntt::Poly<R>& result) {
  ct_keep(result.coefficients().data(), result.coefficients().size_bytes());
}

/// Each `which` gives another polynomial.
template <class R>
[[gnu::noinline]] ntt::Poly<R> poly(const Secrets& secrets, std::size_t which = 0) {
  return ntt::Poly<R>::generate(
      [&](std::size_t i) { return secrets.any[(i + 67 * which) & (Secrets::size - 1)]; });
}

template <class R>
[[gnu::noinline]] ntt::Small<R, 1> small(const Secrets& secrets) {
  return ntt::Small<R, 1>::clamp(std::span(secrets.ternary, R::degree));
}

template <class R>
void multiply(const Secrets& secrets) {
  keep(poly<R>(secrets) * poly<R>(secrets, 1));
}

}  // namespace ct

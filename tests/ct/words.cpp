// The words that operations.cpp leaves out.
#include "rings.hpp"

namespace {

/// A product, and the steps on single coefficients, whose word follows from the modulus.
template <class R>
void compute(const ct::Secrets& secrets) {
  const auto a = ct::poly<R>(secrets);
  const auto b = ct::poly<R>(secrets, 1);
  ct::keep(a * b - b * secrets.any[0]);
  ct::keep(a.centered(0));
  ct::keep(ntt::Small<R, 1>::clamp(a));
}

}  // namespace

CT_PROBE(word_32, 0) {
  using R = ct::Ring<8380417, 32>;
  compute<R>(secrets);
}

CT_PROBE(word_64, 0) {
  using R = ct::Ring<ntt::find_prime(61, 16), 16>;
  static_assert(ct::plan<R>.vec.word.bits == 64);
  compute<R>(secrets);
}

// In doubles, where the back end has them.
CT_PROBE(word_double, 0) {
  using R = ct::Ring<ntt::find_prime(48, 16), 16>;
  using Arch = ntt::detail::BestArch<ntt::detail::EngineOf<R>>;
  static_assert(ct::plan<R>.vec.word.is_float == (Arch::vec_model(ntt::detail::word_type<double>).width > 0));
  ct::multiply<R>(secrets);
}

// Moduli that fill the word: by Goldilocks' own reducer, by Moller and Granlund's, and by wrapping.
CT_PROBE(goldilocks, 0) { compute<ct::Ring<0xffffffff00000001, 8>>(secrets); }
CT_PROBE(word_full, 0) { compute<ct::Ring<9223372036854776257U, 8>>(secrets); }
CT_PROBE(word_wrapping, 0) { compute<ntt::WrappingRing<8, ntt::arch::CT_BACKEND>>(secrets); }

// Rings with no transform of their own.
#include "rings.hpp"

// A power of two by helper primes, with an operand that is kept in them.
CT_PROBE(lift, 0) {
  using R = ct::Ring<8192, 64, ntt::method::Ntt>;
  static_assert(ct::plan<R>.lifted);
  const auto a = ct::poly<R>(secrets);
  const auto s = ntt::forward(ct::small<R>(secrets));
  ct::keep(ntt::dot(std::array{a, a}, std::array{s, s}));
}

// Padded, wrapped, and recombined from several primes into an odd modulus.
CT_PROBE(crt, 0) {
  using R = ct::Ring<1000000005, 23, ntt::Cyclic, ntt::method::Ntt>;
  static_assert(ct::plan<R>.primes.count > 1);
  ct::multiply<R>(secrets);
}

// Padded and wrapped modulo q itself.
CT_PROBE(wrap, 0) {
  using R = ct::Ring<12289, 23, ntt::method::Ntt>;
  static_assert(!ct::plan<R>.lifted);
  ct::multiply<R>(secrets);
}

CT_PROBE(good, 0) { ct::multiply<ct::Ring<3329, 96, ntt::method::Good>>(secrets); }

CT_PROBE(toom, 0) { ct::multiply<ct::Ring<2048, 61, ntt::method::Toom>>(secrets); }

// Coefficients so wide that Karatsuba takes them in digits.
CT_PROBE(digits, 0) {
  using R = ct::Ring<(std::uint64_t{1} << 40) + 1, 17, ntt::method::Karatsuba>;
  static_assert(ct::plan<R>.toom.digit_bits != 0);
  ct::multiply<R>(secrets);
}

// A trinomial that splits modulo q. ntru.cpp has one that does not.
CT_PROBE(trinomial, 0) {
  using R = ct::Ring<3457, 96, ntt::Trinomial<48, -1, 1>>;
  ct::multiply<R>(secrets);
}

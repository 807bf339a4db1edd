// mixed_side.cpp is built twice, with different flags, and both copies are linked into one program.
#pragma once

#include <ntt/ntt.hpp>

template <class R>
struct Side {
  ntt::Poly<R> (*multiply)(const ntt::Poly<R>&, const ntt::Poly<R>&);
  ntt::Spectrum<R> (*forward)(const ntt::Poly<R>&);
  ntt::Poly<R> (*multiply_spectra)(const ntt::Spectrum<R>&, const ntt::Spectrum<R>&);
  void (*add)(ntt::Sum<R>&, const ntt::Spectrum<R>&, const ntt::Spectrum<R>&);
  ntt::Poly<R> (*total)(const ntt::Sum<R>&);
};

using InPlace = ntt::Ring<3329, 256>;
using OnHeap = ntt::Ring<998244353, 8192>;  // and its tables are built at run time
using Lifted = ntt::Ring<8192, 64>;

struct Sides {
  Side<InPlace> in_place;
  Side<OnHeap> on_heap;
  Side<Lifted> lifted;
};

extern const Sides plain, flagged;

// A file that multiplies in one ring. measure.py defines RING, and SMALL for a bounded operand.
#include <ntt/ntt.hpp>

#ifndef RING
#define RING 3329, 256
#endif

using R = ntt::Ring<RING>;

#ifdef SMALL
using Operand = ntt::Small<R, SMALL>;
#else
using Operand = ntt::Poly<R>;
#endif

ntt::Poly<R> product(const ntt::Poly<R>& a, const Operand& b) { return a * b; }

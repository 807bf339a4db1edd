// A ring with its values on the heap, tables built on first use, and passes that go depth first.
#include "rings.hpp"

CT_PROBE(long_transform, 0) {
  using R = ct::Ring<786433, 8192>;
  ct::keep(ntt::inverse(ntt::forward(ct::poly<R>(secrets))));
}

#include "mixed.hpp"

namespace {

template <class R>
constexpr Side<R> side() {
  using Poly = ntt::Poly<R>;
  using Spectrum = ntt::Spectrum<R>;
  return {
      [](const Poly& a, const Poly& b) -> Poly {
        Poly c = Poly::from(a.coefficients());
        c *= b;
        return c + Poly{1} - Poly{1};
      },
      [](const Poly& a) -> Spectrum { return ntt::forward(a); },
      [](const Spectrum& a, const Spectrum& b) -> Poly {
        Spectrum sum;
        sum += a * b;
        return ntt::inverse(sum);
      },
      [](ntt::Sum<R>& sum, const Spectrum& a, const Spectrum& b) { sum.add(a, b); },
      [](const ntt::Sum<R>& sum) -> Poly { return sum.poly(); },
  };
}

}  // namespace

#ifdef FLAGGED
constinit const Sides flagged{side<InPlace>(), side<OnHeap>(), side<Lifted>()};
#else
constinit const Sides plain{side<InPlace>(), side<OnHeap>(), side<Lifted>()};
#endif

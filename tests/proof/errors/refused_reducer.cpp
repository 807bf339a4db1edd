// With REFUSED naming one of these reducers, the compiler's error must show the step or the input.
#include <ntt/extend.hpp>
#include <ntt/poly.hpp>

#include "api/features/methods_reducers.hpp"

/// Its quotient is half of what it should be, so the last of its five operations leaves half of the input.
struct HalfBarrett : features::OwnBarrett<std::int16_t, 3329> {
  static constexpr ntt::extend::Value reduce(ntt::extend::Product t) {
    return t.bits(0) - modulus * mul_high(t.bits(10), 10079);
  }
};

struct WrongFactor : Solinas {
  static constexpr std::uint64_t factor = 2;
};

#ifdef REFUSED
const ntt::Poly<features::RingWith<REFUSED, 16>> refused;
#endif

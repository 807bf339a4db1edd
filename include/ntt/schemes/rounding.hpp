// The standards' rounding steps, on registers of coefficients.
#pragma once

#include "ntt/kernel/field_steps.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

namespace eltwise {

/// The nearest multiple of `Step` to x, as a count of steps. A tie goes down.
template <std::uint64_t Step>
struct NearestStep {
  auto operator()(const auto& math, const auto& x) const {
    return math.template quotient<Step>(math.template plus<Step / 2 - 1>(x));
  }
};

/// FIPS 204's HighBits. `Step` divides q - 1, and the last multiple of it counts as the first.
template <std::uint64_t Step>
struct HighBits {
  template <class Math>
  auto operator()(const Math& math, const auto& x) const {
    return math.template wrapped<(Math::model.q - 1) / Step>(NearestStep<Step>{}(math, x));
  }
};

/// x - Step high, where that multiple is below q.
template <std::uint64_t Step>
struct LowBits {
  template <class Math>
  auto operator()(const Math& math, const auto& x, const auto& high) const {
    constexpr Int most = (Math::model.q - 1) / Step;
    return math.difference(x, math.template times<Step>(math.minimum(high, math.template number<most>())));
  }
};

/// 1 where adding z changes the high bits of r, and 0 elsewhere.
template <std::uint64_t Step>
struct MakeHint {
  auto operator()(const auto& math, const auto& z, const auto& r) const {
    const auto before = HighBits<Step>{}(math, r);
    const auto after = HighBits<Step>{}(math, math.canonical(math.add(r, z)));
    return math.minimum(math.canonical(math.difference(before, after)), math.template number<1>());
  }
};

/// The high bits of r, moved one step towards r where the low bit of h is set.
template <std::uint64_t Step>
struct UseHint {
  template <class Math>
  auto operator()(const Math& math, const auto& h, const auto& r) const {
    constexpr Int steps = (Math::model.q - 1) / Step;
    const auto nearest = NearestStep<Step>{}(math, r);
    const auto move = math.if_below(math.template times<Step>(nearest), r, math.template number<1>(),
                                    math.template number<steps - 1>());
    const auto hinted = math.only_if_below(math.zero(), math.template low_bits<1>(h), move);
    return math.template wrapped<steps>(math.add(nearest, hinted));
  }
};

/// NTRU Prime's Round: the multiple of 3 nearest to the centred residue. 6 divides q - 1.
struct NearestMultipleOf3 {
  template <class Math>
  auto operator()(const Math& math, const auto& x) const {
    static_assert(Math::model.q % 6 == 1);
    const auto half = math.template number<Math::model.q / 2>();
    const auto raised = math.canonical(math.add(x, half));
    return math.difference(math.template times<3>(math.template quotient<3>(math.template plus<1>(raised))),
                           half);
  }
};

}  // namespace eltwise

NTT_KERNEL_END
NTT_DETAIL_END

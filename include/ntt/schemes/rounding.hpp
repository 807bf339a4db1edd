// The standards' rounding steps, on registers of coefficients.
#pragma once

#include "ntt/kernel/residues.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

namespace eltwise {

/// FIPS 203's Compress and Decompress, to and from D bits.
template <unsigned D>
struct Compress {
  template <class M>
  auto operator()(const M& m, const auto& x) const {
    return m.template low_bits<int{D}>(m.template rounded_ratio<power_of_two(int{D}), M::model.q>(x));
  }
};
template <unsigned D>
struct Decompress {
  template <class M>
  auto operator()(const M& m, const auto& x) const {
    const auto fraction =
        m.template times<power_of_two(M::model.bits() - int{D})>(m.template low_bits<int{D}>(x));
    const auto halves = m.template high_product<Int{2} * M::model.q>(fraction);
    return m.template shift_right<1>(m.template plus<1>(halves));
  }
};

/// The nearest multiple of `Step` to x, as a count of steps. A tie goes down.
template <std::uint64_t Step>
struct NearestStep {
  auto operator()(const auto& m, const auto& x) const {
    return m.template quotient<Step>(m.template plus<Step / 2 - 1>(x));
  }
};

/// FIPS 204's HighBits. `Step` divides q - 1, and the last multiple of it counts as the first.
template <std::uint64_t Step>
struct HighBits {
  template <class M>
  auto operator()(const M& m, const auto& x) const {
    return m.template wrapped<(M::model.q - 1) / Step>(NearestStep<Step>{}(m, x));
  }
};

/// x - Step high, where that multiple is below q.
template <std::uint64_t Step>
struct LowBits {
  template <class M>
  auto operator()(const M& m, const auto& x, const auto& high) const {
    constexpr Int most = (M::model.q - 1) / Step;
    return m.difference(x, m.template times<Step>(m.minimum(high, m.template number<most>())));
  }
};

/// 1 where adding z changes the high bits of r, and 0 elsewhere.
template <std::uint64_t Step>
struct MakeHint {
  auto operator()(const auto& m, const auto& z, const auto& r) const {
    const auto before = HighBits<Step>{}(m, r);
    const auto after = HighBits<Step>{}(m, m.canonical(m.add(r, z)));
    return m.minimum(m.canonical(m.difference(before, after)), m.template number<1>());
  }
};

/// The high bits of r, moved one step towards r where the low bit of h is set.
template <std::uint64_t Step>
struct UseHint {
  template <class M>
  auto operator()(const M& m, const auto& h, const auto& r) const {
    constexpr Int steps = (M::model.q - 1) / Step;
    const auto nearest = NearestStep<Step>{}(m, r);
    const auto move = m.if_below(m.template times<Step>(nearest), r, m.template number<1>(),
                                 m.template number<steps - 1>());
    const auto hinted = m.only_if_below(m.zero(), m.template low_bits<1>(h), move);
    return m.template wrapped<steps>(m.add(nearest, hinted));
  }
};

/// NTRU Prime's Round: the multiple of 3 nearest to the centred residue. 6 divides q - 1.
struct NearestMultipleOf3 {
  template <class M>
  auto operator()(const M& m, const auto& x) const {
    static_assert(M::model.q % 6 == 1);
    const auto half = m.template number<M::model.q / 2>();
    const auto raised = m.canonical(m.add(x, half));
    return m.difference(m.template times<3>(m.template quotient<3>(m.template plus<1>(raised))), half);
  }
};

}  // namespace eltwise

NTT_KERNEL_END
NTT_DETAIL_END

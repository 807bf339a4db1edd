// fmt formatters for plans, polynomials and spectra. Formatting does not run in constant time.
#pragma once

#include <fmt/format.h>

#include "ntt/ntt.hpp"

namespace NTT_NAMESPACE::detail {

/// Prints residues as [1, 2, 3], each by the format given.
struct ListFormatter : fmt::formatter<std::uint64_t> {
  template <class Residues, class Context>
  auto list(const Residues& residues, Context& context) const {
    const char* separator = "[";
    for (const std::uint64_t residue : residues) {
      context.advance_to(fmt::format_to(context.out(), "{}", std::exchange(separator, ", ")));
      context.advance_to(fmt::formatter<std::uint64_t>::format(residue, context));
    }
    return fmt::format_to(context.out(), "]");
  }
};

}  // namespace NTT_NAMESPACE::detail

template <class R>
struct fmt::formatter<ntt::Poly<R>> : ntt::detail::ListFormatter {
  template <class Context>
  auto format(const ntt::Poly<R>& a, Context& context) const {
    return list(a.coefficients(), context);
  }
};

template <class R, std::uint64_t Bound>
struct fmt::formatter<ntt::Small<R, Bound>> : fmt::formatter<ntt::Poly<R>> {};

/// The standard transform; in a ring without one, the coefficients.
template <class R, std::uint64_t Bound>
struct fmt::formatter<ntt::Spectrum<R, Bound>> : ntt::detail::ListFormatter {
  template <class Context>
  auto format(const ntt::Spectrum<R, Bound>& a, Context& context) const {
    if constexpr (R::has_transform) {
      return list(a.values(), context);
    } else {
      return list(ntt::inverse(a).coefficients(), context);
    }
  }
};

template <>
struct fmt::formatter<ntt::detail::PlanSummary> {
  static constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }

  template <class Context>
  auto format(const ntt::detail::PlanSummary& plan, Context& context) const {
    auto out = fmt::format_to(context.out(), "{} in {}-bit words", plan.method, plan.word_bits);
    if (plan.method == "ntt") {
      out = fmt::format_to(out, " with {}; forward: peak {}, {} reductions; inverse: peak {}, {} reductions",
                           plan.reducer, plan.forward.peak, plan.forward.reductions, plan.inverse.peak,
                           plan.inverse.reductions);
    }
    return fmt::format_to(out, "; {} bytes of scratch", plan.scratch_bytes);
  }
};

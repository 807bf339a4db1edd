// How a static ring reads and writes a caller's buffers: where they lie if it can, and else through a copy.
#pragma once

#include "ntt/engine/diagnostics.hpp"
#include "ntt/engine/integers.hpp"
#include "ntt/engine/spectrum_calls.hpp"

NTT_DETAIL_BEGIN

/// The buffer type of numbers that are read where they lie, or void.
template <class RingEngine, class Numbers>
struct DirectBuffer : std::type_identity<void> {};
template <class RingEngine, Loadable Numbers>
struct DirectBuffer<RingEngine, Numbers>
    : std::type_identity<decltype(buffer_of<RingEngine>(std::declval<Numbers&>()))> {};

/// An operand of n numbers. `Reads` says of a buffer type whether the kernel can take it; if not, it gets a
/// reduced copy.
template <class RingEngine, class Numbers, template <class> class Reads>
class Source {
  using Direct = typename DirectBuffer<RingEngine, Numbers>::type;
  using Copied = Buffer<typename RingEngine::Coefficient, RingEngine::residues>;

 public:
  static constexpr bool direct = std::conjunction_v<std::negation<std::is_void<Direct>>, Reads<Direct>>;

  explicit Source(Numbers& numbers) {
    check_extent<Numbers, RingEngine::n>();
    check_length(std::ranges::size(numbers), RingEngine::n);
    if constexpr (direct) {
      buffer_ = buffer_of<RingEngine>(numbers);
    } else {
      read_numbers<RingEngine>(copy_.data(), numbers);
      buffer_ = assume<RingEngine::residues>(copy_.data());
    }
  }

  [[nodiscard]] auto buffer() const { return buffer_; }

  /// Whether writing this memory in order could spoil numbers that are still to be read.
  [[nodiscard]] bool is_spoilt_by(const void* memory, std::size_t bytes) const {
    return direct && overlap_partly(memory, bytes, buffer_.data(), RingEngine::n * sizeof *buffer_.data());
  }

 private:
  OuterScratch<typename RingEngine::Coefficient, direct ? 0 : RingEngine::n, RingEngine::wiped> copy_{
      Uninitialized{}};
  std::conditional_t<direct, Direct, Copied> buffer_;
};

template <class RingEngine, class Out>
constexpr bool check_output() {
  using T = ElementOf<Out>;
  check_signedness<Out>();
  constexpr bool holds = holds_results<T>(RingEngine::q, is_centered<Out>);
  if constexpr (!holds && (!is_centered<Out> || std::numeric_limits<T>::is_signed))
    static_assert(possible<Modulus<RingEngine::q>, T>, "ntt: the output type is too narrow to hold q - 1.");
  return holds;
}

/// Calls compute(sink) on scratch of the type T, and copies that out.
template <class RingEngine, class T, class Out, class Compute>
NTT_NOINLINE void write_by_copy(Out& out, const Compute& compute) {
  OuterScratch<T, RingEngine::n, RingEngine::wiped> residues{Uninitialized{}};
  compute(into<RingEngine::residues>(residues.data()));
  using Element = ElementOf<Out>;
  Element* const target = std::ranges::data(out);
  if constexpr (is_loadable<Element> && is_centered<Out>) {
    ElementwiseCalls<RingEngine>::map(eltwise::Center{}, into<centered_range(RingEngine::q)>(target),
                                      filled(into<RingEngine::residues>(residues.data())));
  } else {
    for (std::size_t i = 0; i < RingEngine::n; ++i) {
      const auto residue = static_cast<typename RingEngine::ModuloQ::Word>(residues.data()[i]);
      target[i] = is_centered<Out> ? static_cast<Element>(RingEngine::ModuloQ::centered(residue))
                                   : static_cast<Element>(residue);
    }
  }
}

/// Has compute(sink) write n residues. With `AnyType` it can write any integers, and else only coefficients.
template <class RingEngine, bool AnyType, class Out, class Compute, class... Sources>
void write_output(Out& out, const Compute& compute, const Sources&... sources) {
  using T = ElementOf<Out>;
  using Coefficient = typename RingEngine::Coefficient;
  constexpr bool is_coefficient = is_one_of<T, std::make_signed_t<Coefficient>>;
  check_extent<Out, RingEngine::n>();
  check_length(std::ranges::size(out), RingEngine::n);
  if constexpr (!check_output<RingEngine, Out>()) {
    return;
  } else if constexpr (is_coefficient ||
                       (AnyType && is_loadable<T> && holds_results<T>(RingEngine::q, false))) {
    using Written = std::conditional_t<is_coefficient, Coefficient, T>;
    T* const target = std::ranges::data(out);
    if ((sources.is_spoilt_by(target, RingEngine::n * sizeof(T)) || ...))
      return write_by_copy<RingEngine, Written>(out, compute);
    const auto sink = into<RingEngine::residues>(reinterpret_cast<Written*>(target));
    compute(sink);
    if constexpr (is_centered<Out>)
      ElementwiseCalls<RingEngine>::map(eltwise::Center{}, into<centered_range(RingEngine::q)>(target),
                                        filled(sink));
  } else {
    write_by_copy<RingEngine, Coefficient>(out, compute);
  }
}

/// Whether these buffers get kernels of their own, which reduce as they go. Others take a pass on their way
/// into a spectrum's kernels, and one on their way out.
template <class RingEngine, class... Numbers>
constexpr bool has_own_kernels() {
  if constexpr (is_elsewhere<RingEngine> || !(Loadable<Numbers> && ...)) {
    return false;
  } else {
    constexpr auto word = static_cast<std::size_t>(
        RingEngine::template spectrum_plan<typename RingEngine::Baseline>.vec.word.bytes());
    return ((sizeof(ElementOf<Numbers>) == sizeof(typename RingEngine::Coefficient) ||
             sizeof(ElementOf<Numbers>) == word) &&
            ...);
  }
}

/// What the kernels take as it stands. Transform is the ring's StandardTransform.
template <class RingEngine, class Transform = void>
struct Takes {
  template <class Given>
  struct AsCoefficients
      : std::is_same<Given, Buffer<typename RingEngine::Coefficient, RingEngine::residues>> {};
  template <class Given>
  struct ToTransform : std::bool_constant<Transform::template transforms<Given>> {};
  template <class Given>
  struct ToMultiply : std::bool_constant<Transform::template multiplies<Given>> {};
};

NTT_DETAIL_END

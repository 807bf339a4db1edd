// Modulus: element-wise arithmetic on arrays of any length, with no ring and no table.
#pragma once

#include <numeric>
#include <optional>

#include "ntt/dynamic/arguments.hpp"
#include "ntt/dynamic/entries.hpp"
#include "ntt/engine/whole.hpp"
#include "ntt/support/memory.hpp"
#include "ntt/views.hpp"

namespace NTT_NAMESPACE {

/// The integers modulo q, for 2 <= q <= 2^64. It is immutable, and holds no memory outside itself.
///
/// Its calls take contiguous ranges of one length, of integers with any values, and give results in [0, q).
/// An output may overlap an input. They throw Error before they write anything.
///
/// `Lazy` is not for callers to name. It keeps the kernels from being compiled until one is made.
class Modulus {
 public:
  template <class Lazy = void>
  NTT_PUBLIC explicit Modulus(detail::ModulusArgument q)
      : Modulus(std::type_identity<Lazy>{}, (detail::check_modulus(q), q)) {}

  /// 2^64. Its `value()` reads 0.
  template <class Lazy = void>
  NTT_PUBLIC static Modulus wrapping() {
    return {std::type_identity<Lazy>{}, 0};
  }

  NTT_REGULAR(Modulus);

  [[nodiscard]] NTT_PUBLIC std::uint64_t value() const noexcept { return q_; }

  template <detail::OutputBuffer Out, detail::IntegerBuffer A>
  NTT_PUBLIC void reduce(Out&& out, A&& a) const {
    call()->add(state_, output(out), nullptr, input(a, out), false);
  }
  template <detail::OutputBuffer Out, detail::IntegerBuffer A>
  NTT_PUBLIC void negate(Out&& out, A&& a) const {
    call()->add(state_, output(out), nullptr, input(a, out), true);
  }
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
  NTT_PUBLIC void add(Out&& out, A&& a, B&& b) const {
    const detail::Input left = input(a, out);
    call()->add(state_, output(out), &left, input(b, out), false);
  }
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
  NTT_PUBLIC void subtract(Out&& out, A&& a, B&& b) const {
    const detail::Input left = input(a, out);
    call()->add(state_, output(out), &left, input(b, out), true);
  }

  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
  NTT_PUBLIC void multiply(Out&& out, A&& a, B&& b) const {
    call()->multiply(state_, output(out), input(a, out), input(b, out), nullptr);
  }
  /// Adds a b.
  template <detail::OutputBuffer Total, detail::IntegerBuffer A, detail::IntegerBuffer B>
  NTT_PUBLIC void multiply_add(Total&& sum, A&& a, B&& b) const {
    const detail::Input addend = input(sum, sum);
    call()->multiply(state_, output(sum), input(a, sum), input(b, sum), &addend);
  }

  /// c a. The factor may be a secret.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::Integer C>
  NTT_PUBLIC void scale(Out&& out, A&& a, C c) const {
    call()->scale(state_, output(out), input(a, out), detail::input_at(&c, 1), nullptr);
    forget(c);
  }
  /// Adds c a.
  template <detail::OutputBuffer Total, detail::IntegerBuffer A, detail::Integer C>
  NTT_PUBLIC void scale_add(Total&& sum, A&& a, C c) const {
    const detail::Input addend = input(sum, sum);
    call()->scale(state_, output(sum), input(a, sum), detail::input_at(&c, 1), &addend);
    forget(c);
  }

  /// The sum of factors[j] rows[j], for a range of buffers and as many factors, which may be secrets.
  template <detail::OutputBuffer Out, detail::MultiPass Rows, detail::IntegerBuffer Factors>
    requires detail::IntegerBuffer<detail::ItemOf<Rows>>
  NTT_PUBLIC void combine(Out&& out, Rows&& rows, Factors&& factors) const {
    const detail::Input weights = detail::input_of(factors, q_);
    detail::common_length(static_cast<std::size_t>(std::ranges::distance(rows)), weights.size);
    for (auto&& row : rows) input(row, out);
    detail::ItemFinder<std::remove_reference_t<Rows>> finder(rows);
    const auto row_at = [](void* range, std::size_t index) {
      auto&& row = (*static_cast<decltype(finder)*>(range))[index];
      return detail::input_at(std::ranges::data(row), std::ranges::size(row),
                              detail::is_reduced<decltype(row)>);
    };
    call()->combine(state_, output(out), {&finder, row_at}, weights);
  }

  /// c^e, for a public e. c may be a secret, and 0^0 is 1.
  template <detail::Integer C>
  [[nodiscard]] NTT_PUBLIC std::uint64_t power(C c, detail::Whole<detail::the_exponent> e) const {
    std::uint64_t written = 0;
    call()->power(state_, written, detail::input_at(&c, 1), e);
    const std::uint64_t result = written;
    forget(written);
    forget(c);
    return result;
  }

  /// 1/c for a public c, unless it shares a factor with q.
  template <detail::Integer C>
  [[nodiscard]] NTT_PUBLIC std::optional<std::uint64_t> inverse(C c) const {
    const std::uint64_t residue = power(c, 1);
    if (std::gcd(residue, q_ == 0 ? std::uint64_t{2} : q_) != 1) return std::nullopt;
    return q_ == 0 ? detail::inverse_mod_word(residue) : detail::inverse_mod(residue, q_);
  }

  NTT_REFUSE_POINTERS(static void reduce)
  NTT_REFUSE_POINTERS(static void negate)
  NTT_REFUSE_POINTERS(static void add)
  NTT_REFUSE_POINTERS(static void subtract)
  NTT_REFUSE_POINTERS(static void multiply)
  NTT_REFUSE_POINTERS(static void multiply_add)
  NTT_REFUSE_POINTERS(static void scale)
  NTT_REFUSE_POINTERS(static void scale_add)

 private:
  friend class DynamicRing;

  /// It takes the back end that suits arrays of this length.
  template <class Lazy>
  NTT_PUBLIC Modulus(std::type_identity<Lazy> /*lazy*/, std::uint64_t q,
                     std::size_t length = detail::degree_limit, bool wiped = true)
      : state_(detail::Entries<Lazy>::make_modulus(q, length)), q_(q), wiped_(wiped) {}

  [[nodiscard]] NTT_PUBLIC detail::OneCall<detail::ModulusCalls> call() const {
    return {state_.calls, wiped_};
  }

  NTT_PUBLIC void forget(auto& factor) const {
    if (wiped_) detail::wipe_memory(&factor, sizeof factor);
  }

  template <class Numbers, class Out>
  NTT_PUBLIC detail::Input input(Numbers& numbers, Out& out) const {
    if (std::ranges::size(numbers) != std::ranges::size(out)) {
      detail::fail("an output of ", std::uint64_t{std::ranges::size(out)},
                   " numbers needs as many in each operand, but got ",
                   std::uint64_t{std::ranges::size(numbers)});
    }
    return detail::input_of(numbers, q_);
  }

  template <class Numbers>
  NTT_PUBLIC detail::Output output(Numbers& numbers) const {
    return detail::output_of(numbers, q_);
  }

  detail::ModulusState state_;
  std::uint64_t q_;
  bool wiped_;
};

}  // namespace NTT_NAMESPACE

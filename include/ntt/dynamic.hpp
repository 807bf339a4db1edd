// DynamicRing: a ring whose modulus and degree are known only at run time.
#pragma once

#include <string_view>
#include <vector>

#include "ntt/buffers.hpp"
#include "ntt/experiments.hpp"
#include "ntt/modulus.hpp"
#include "ntt/ring/permutations.hpp"

namespace NTT_NAMESPACE {

/// A transformed polynomial of one DynamicRing, for using it in many products. It never changes, and copies
/// share its memory. By default it is zero, in any ring.
class DynamicSpectrum {
 public:
  NTT_PUBLIC DynamicSpectrum() = default;
  NTT_REGULAR(DynamicSpectrum);

 private:
  friend class DynamicRing;
  std::shared_ptr<const detail::SpectrumData> data_;
  std::shared_ptr<const detail::RingCalls> maker_;  ///< it can read the data, whatever their format
};

/// Z_q[x]/(x^n + 1) or Z_q[x]/(x^n - 1), for 2 <= q <= 2^64 and 1 <= n <= 2^24. It is immutable, so threads
/// may share one, and copies share its tables. Those are built by the first call that needs them.
///
/// Its calls follow buffers.hpp: they take contiguous ranges of n integers with any values, give results in
/// [0, q), and let an output overlap an input. They throw Error before they write anything.
///
/// `Lazy` is not for callers to name. It keeps the kernels from being compiled until a ring is made.
class DynamicRing {
 public:
  struct Options {
    bool cyclic = false;
    detail::OptionalWhole<detail::the_root> root =
        {};             ///< of the standard transform; by default the smallest
    bool wiped = true;  ///< false is as the option Unwiped
  };

  template <class Lazy = void>
  NTT_PUBLIC DynamicRing(detail::ModulusArgument q, detail::DegreeArgument n, const Options& options)
      : DynamicRing(std::type_identity<Lazy>{}, q, false, n, options) {}

  template <class Lazy = void>
  NTT_PUBLIC DynamicRing(detail::ModulusArgument q, detail::DegreeArgument n)
      : DynamicRing(q, n, std::conditional_t<std::is_void_v<Lazy>, Options, Lazy>{}) {}

  /// Modulo 2^64. Its `modulus()` reads 0.
  template <class Lazy = void>
  NTT_PUBLIC static DynamicRing wrapping(
      detail::DegreeArgument n, const std::conditional_t<std::is_void_v<Lazy>, Options, Lazy>& options = {}) {
    return {std::type_identity<Lazy>{}, 0, true, n, options};
  }

  /// Moving copies, so that no ring is ever left empty.
  NTT_PUBLIC DynamicRing(const DynamicRing&) = default;
  NTT_PUBLIC DynamicRing& operator=(const DynamicRing&) = default;
  NTT_PUBLIC ~DynamicRing() = default;

  [[nodiscard]] NTT_PUBLIC std::uint64_t modulus() const noexcept { return ring_.q; }
  [[nodiscard]] NTT_PUBLIC std::size_t degree() const noexcept { return ring_.n; }
  [[nodiscard]] NTT_PUBLIC bool is_cyclic() const noexcept { return ring_.is_cyclic; }
  [[nodiscard]] NTT_PUBLIC bool has_transform() const noexcept { return ring_.root != 0; }

  /// The back end that runs `multiply` on this machine.
  [[nodiscard]] NTT_PUBLIC std::string_view backend() const { return calls_->backend(); }

  /// The root of unity of the standard transform. This and the calls on values need has_transform().
  [[nodiscard]] NTT_PUBLIC std::uint64_t root() const {
    check_transform();
    return ring_.root;
  }

  /// How many values of the standard transform make a block.
  [[nodiscard]] NTT_PUBLIC std::size_t block_size() const {
    check_transform();
    return block_size_;
  }

  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
  NTT_PUBLIC void multiply(Out&& out, A&& a, B&& b) const {
    call()->multiply(output(out), input(a), input(b));
  }

  /// To the standard transform.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A>
  NTT_PUBLIC void forward(Out&& out, A&& a) const {
    check_transform();
    call()->transform(output(out), input(a), false);
  }
  template <detail::OutputBuffer Data>
  NTT_PUBLIC void forward(Data&& data) const {
    forward(data, data);
  }

  /// From the standard transform.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A>
  NTT_PUBLIC void inverse(Out&& out, A&& a) const {
    check_transform();
    call()->transform(output(out), input(a), true);
  }
  template <detail::OutputBuffer Data>
  NTT_PUBLIC void inverse(Data&& data) const {
    inverse(data, data);
  }

  /// In place, on each column of a matrix of n rows, which lies row by row.
  template <detail::OutputBuffer Matrix>
  NTT_PUBLIC void forward_columns(Matrix&& matrix,
                                  detail::Whole<detail::the_width, std::size_t> width) const {
    transform_columns(matrix, width, false);
  }
  template <detail::OutputBuffer Matrix>
  NTT_PUBLIC void inverse_columns(Matrix&& matrix,
                                  detail::Whole<detail::the_width, std::size_t> width) const {
    transform_columns(matrix, width, true);
  }

  /// The product of two standard transforms.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
  NTT_PUBLIC void multiply_values(Out&& out, A&& a, B&& b) const {
    check_transform();
    multiply_pair(output(out), input(a), input(b), nullptr);
  }

  /// Adds the product of two standard transforms to a third.
  template <detail::OutputBuffer Total, detail::IntegerBuffer A, detail::IntegerBuffer B>
  NTT_PUBLIC void multiply_add_values(Total&& sum, A&& a, B&& b) const {
    check_transform();
    const detail::Input addend = input(sum);
    multiply_pair(output(sum), input(a), input(b), &addend);
  }

  /// The sum of u[j] v[j], for two ranges of standard transforms.
  template <detail::OutputBuffer Out, detail::MultiPass U, detail::MultiPass V>
    requires detail::IntegerBuffer<detail::ItemOf<U>> && detail::IntegerBuffer<detail::ItemOf<V>>
  NTT_PUBLIC void dot_values(Out&& out, U&& u, V&& v) const {
    check_transform();
    for (auto&& numbers : u) input(numbers);
    for (auto&& numbers : v) input(numbers);
    const detail::PairsOf operands(u, v, [n = ring_.n](auto& numbers) {
      return detail::input_at(std::ranges::data(numbers), n, detail::is_reduced<decltype(numbers)>);
    });
    call()->dot_values(output(out), operands.pairs(), nullptr);
  }

  // These five serve coefficients and values alike.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
  NTT_PUBLIC void add(Out&& out, A&& a, B&& b) const {
    check_lengths(out, a, b);
    modulus_.add(out, a, b);
  }
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B>
  NTT_PUBLIC void subtract(Out&& out, A&& a, B&& b) const {
    check_lengths(out, a, b);
    modulus_.subtract(out, a, b);
  }
  template <detail::OutputBuffer Out, detail::IntegerBuffer A>
  NTT_PUBLIC void negate(Out&& out, A&& a) const {
    check_lengths(out, a);
    modulus_.negate(out, a);
  }
  /// c a. The factor may be a secret.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::Integer C>
  NTT_PUBLIC void scale(Out&& out, A&& a, C c) const {
    check_lengths(out, a);
    modulus_.scale(out, a, c);
    modulus_.forget(c);
  }
  /// Adds c a.
  template <detail::OutputBuffer Total, detail::IntegerBuffer A, detail::Integer C>
  NTT_PUBLIC void scale_add(Total&& sum, A&& a, C c) const {
    check_lengths(sum, a);
    modulus_.scale_add(sum, a, c);
    modulus_.forget(c);
  }

  /// a(c x), whose transform has the values of a on a coset.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::Integer C>
  NTT_PUBLIC void scale_powers(Out&& out, A&& a, C c) const {
    call()->scale_powers(output(out), input(a), detail::input_at(&c, 1));
    modulus_.forget(c);
  }

  /// a x^k, for any public k.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::Integer K>
  NTT_PUBLIC void shift(Out&& out, A&& a, K k) const {
    call()->shift(output(out), input(a), detail::public_exponent(k, detail::period_of(shape())));
  }

  /// a(x^k), for a public k. It is an error unless k is coprime to 2n, or in a cyclic ring to n.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::Integer K>
  NTT_PUBLIC void automorphism(Out&& out, A&& a, K k) const {
    substitute(output(out), input(a), k, false);
  }
  /// The same, from one standard transform to another.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::Integer K>
  NTT_PUBLIC void automorphism_values(Out&& out, A&& a, K k) const {
    check_transform();
    substitute(output(out), input(a), k, true);
  }

  /// For `dot`, in any ring.
  template <detail::IntegerBuffer A>
  [[nodiscard]] NTT_PUBLIC DynamicSpectrum spectrum(A&& a) const {
    DynamicSpectrum result;
    result.maker_ = calls_;
    result.data_ = call()->spectrum(input(a), nullptr);
    return result;
  }

  /// The same, in fewer primes. It is an error unless all centred coefficients are within the bound, and
  /// whether they are is all that this reveals.
  template <detail::IntegerBuffer A>
  [[nodiscard]] NTT_PUBLIC DynamicSpectrum spectrum(A&& a, detail::Whole<detail::the_bound> largest) const {
    const std::uint64_t bound = largest;
    DynamicSpectrum result;
    result.maker_ = calls_;
    result.data_ = call()->spectrum(input(a), bound < detail::modulus_value(ring_.q) / 2 ? &bound : nullptr);
    if (!result.data_) detail::fail("a coefficient is outside [-", bound, ", ", bound, "] when centred");
    return result;
  }

  /// The coefficients of the sum of u[j] v[j], for two ranges of this ring's spectra.
  template <detail::OutputBuffer Out, detail::MultiPass U, detail::MultiPass V>
    requires std::convertible_to<detail::ItemOf<U>, const DynamicSpectrum&> &&
             std::convertible_to<detail::ItemOf<V>, const DynamicSpectrum&>
  NTT_PUBLIC void dot(Out&& out, U&& u, V&& v) const {
    bool is_foreign = false;
    for (const DynamicSpectrum& spectrum : u) is_foreign |= has_other_format(spectrum);
    for (const DynamicSpectrum& spectrum : v) is_foreign |= has_other_format(spectrum);
    if (is_foreign) return dot(out, in_own_format(u), in_own_format(v));
    const detail::PairsOf operands(u, v,
                                   [](const DynamicSpectrum& spectrum) { return spectrum.data_.get(); });
    call()->dot(output(out), operands.pairs());
  }

  NTT_REFUSE_POINTERS(static void multiply)
  NTT_REFUSE_POINTERS(static void forward)
  NTT_REFUSE_POINTERS(static void inverse)
  NTT_REFUSE_POINTERS(static void forward_columns)
  NTT_REFUSE_POINTERS(static void inverse_columns)
  NTT_REFUSE_POINTERS(static void multiply_values)
  NTT_REFUSE_POINTERS(static void multiply_add_values)
  NTT_REFUSE_POINTERS(static void add)
  NTT_REFUSE_POINTERS(static void subtract)
  NTT_REFUSE_POINTERS(static void negate)
  NTT_REFUSE_POINTERS(static void scale)
  NTT_REFUSE_POINTERS(static void scale_add)

 private:
  template <class Lazy>
  NTT_PUBLIC DynamicRing(std::type_identity<Lazy> lazy, std::uint64_t q, bool wraps, std::size_t n,
                         const Options& options)
      : ring_{q, n, options.cyclic, detail::build_root(q, wraps, n, options.cyclic, options.root),
              options.wiped},
        block_size_(has_transform() ? static_cast<std::size_t>(detail::standard_factorization(shape()).block)
                                    : 0),
        modulus_(lazy, q, n, options.wiped),
        calls_(detail::Entries<Lazy>::make_ring(ring_)) {}

  [[nodiscard]] NTT_PUBLIC detail::OneCall<detail::RingCalls> call() const {
    return {calls_.get(), ring_.wiped};
  }

  [[nodiscard]] NTT_PUBLIC detail::RingShape shape() const {
    return {ring_.q, static_cast<int>(ring_.n), ring_.is_cyclic ? detail::cyclic : detail::negacyclic,
            has_transform(), ring_.root};
  }

  NTT_PUBLIC void check_lengths(auto&... numbers) const {
    (detail::check_length(std::ranges::size(numbers), ring_.n), ...);
  }

  template <class Matrix>
  NTT_PUBLIC void transform_columns(Matrix& matrix, std::size_t width, bool inverse) const {
    check_transform();
    const std::uint64_t size = std::ranges::size(matrix);
    if (detail::Int{ring_.n} * width != size) {
      detail::fail("a matrix of ", std::uint64_t{ring_.n}, " rows and ", std::uint64_t{width},
                   " columns needs their product of numbers, but got ", size);
    }
    const detail::Output out = detail::output_of(matrix, ring_.q);
    if (width != 0) call()->transform_columns(out, detail::input_of(matrix, ring_.q), width, inverse);
  }

  NTT_PUBLIC void check_transform() const {
    if (has_transform()) return;
    if (ring_.q == 0) detail::fail("there is no transform modulo 2^64. Use multiply.");
    detail::fail("there is no transform for q = ", ring_.q, ", n = ", std::uint64_t{ring_.n},
                 ". Use multiply.");
  }

  NTT_PUBLIC void check_ring(const detail::SpectrumData* data) const {
    if (data == nullptr || (data->q == ring_.q && data->n == ring_.n && data->is_cyclic == ring_.is_cyclic &&
                            data->root == ring_.root))
      return;
    detail::fail("a spectrum belongs to another ring, with q = ", data->q, ", n = ", std::uint64_t{data->n},
                 data->is_cyclic ? ", cyclic" : ", negacyclic", " and the root ", data->root);
  }

  /// An equal ring that was made in a file with other back ends may keep other words or primes.
  [[nodiscard]] NTT_PUBLIC bool has_other_format(const DynamicSpectrum& spectrum) const {
    check_ring(spectrum.data_.get());
    return spectrum.data_ && spectrum.maker_ != calls_ &&
           spectrum.maker_->spectrum_format() != calls_->spectrum_format();
  }

  template <class Spectra>
  NTT_PUBLIC std::vector<DynamicSpectrum> in_own_format(Spectra& spectra) const {
    std::vector<DynamicSpectrum> result;
    for (const DynamicSpectrum& spectrum : spectra) {
      result.push_back(spectrum);
      if (!has_other_format(spectrum)) continue;
      result.back().data_ = call()->respectrum(*spectrum.maker_, *spectrum.data_);
      result.back().maker_ = calls_;
    }
    return result;
  }

  template <class Numbers>
  NTT_PUBLIC detail::Input input(Numbers& numbers) const {
    detail::check_length(std::ranges::size(numbers), ring_.n);
    return detail::input_of(numbers, ring_.q);
  }

  template <class Numbers>
  NTT_PUBLIC detail::Output output(Numbers& numbers) const {
    detail::check_length(std::ranges::size(numbers), ring_.n);
    return detail::output_of(numbers, ring_.q);
  }

  NTT_PUBLIC void multiply_pair(const detail::Output& out, const detail::Input& a, const detail::Input& b,
                                const detail::Input* addend) const {
    const detail::Input pair[] = {a, b};
    const auto at = [](const void* both, std::size_t /*index*/, bool right) {
      return static_cast<const detail::Input*>(both)[right ? 1 : 0];
    };
    call()->dot_values(out, {1, pair, at}, addend);
  }

  template <class K>
  NTT_PUBLIC void substitute(const detail::Output& out, const detail::Input& a, K k, bool of_values) const {
    const std::size_t period = detail::period_of(shape());
    const std::size_t power = detail::public_exponent(k, period);
    call()->automorphism(out, a, power, detail::public_reciprocal(power, period), of_values);
  }

  detail::RingRequest ring_;
  std::size_t block_size_;
  Modulus modulus_;
  std::shared_ptr<const detail::RingCalls> calls_;
};

}  // namespace NTT_NAMESPACE

// DynamicRing: a ring whose modulus and degree are known only at run time.
#pragma once

#include "ntt/buffers.hpp"
#include "ntt/dynamic/runtime_ring.hpp"

namespace ntt {

/// Z_q[x]/(x^n + 1) or Z_q[x]/(x^n - 1), for 2 <= q < 2^62 and 1 <= n <= 2^20. It is immutable, so threads
/// may share one, and copies share its tables.
///
/// Its calls are those of buffers.hpp: they take contiguous ranges of n integers with any values, give
/// results in [0, q), and let an output overlap an input. They throw Error before they write anything.
///
/// `Arch` is not for callers to name. It keeps the kernels from being compiled until they are used.
class DynamicRing {
 public:
  struct Options {
    bool cyclic = false;
    std::optional<std::uint64_t> root = std::nullopt;  ///< of the standard transform; by default the smallest
  };

  template <class Arch = detail::RuntimeArch>
  NTT_PUBLIC DynamicRing(std::uint64_t q, std::size_t n, const Options& options)
      : q_(q),
        n_(n),
        root_(detail::build_root(q, n, options.cyclic, options.root)),
        tables_(detail::RuntimeRing<Arch>::build_tables(q, n, options.cyclic, root_)) {}
  template <class Arch = detail::RuntimeArch>
  NTT_PUBLIC DynamicRing(std::uint64_t q, std::size_t n)
      : DynamicRing(q, n, std::conditional_t<std::is_class_v<Arch>, Options, Arch>{}) {}

  /// Moving copies, so that no ring is ever left empty.
  NTT_PUBLIC DynamicRing(const DynamicRing&) = default;
  NTT_PUBLIC DynamicRing& operator=(const DynamicRing&) = default;
  NTT_PUBLIC ~DynamicRing() = default;

  [[nodiscard]] NTT_PUBLIC std::uint64_t modulus() const noexcept { return q_; }
  [[nodiscard]] NTT_PUBLIC std::size_t degree() const noexcept { return n_; }
  [[nodiscard]] NTT_PUBLIC bool has_transform() const noexcept { return root_ != 0; }

  /// The root of unity of the standard transform. This and the four calls on values need has_transform().
  [[nodiscard]] NTT_PUBLIC std::uint64_t root() const {
    check_transform();
    return root_;
  }

  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B,
            class Arch = detail::RuntimeArch>
  NTT_PUBLIC void multiply(Out&& out, A&& a, B&& b) const {
    ring<Arch>().multiply(output(out), input(a), input(b));
  }

  /// In place, to the standard transform.
  template <detail::OutputBuffer Data, class Arch = detail::RuntimeArch>
  NTT_PUBLIC void forward(Data&& data) const {
    check_transform();
    ring<Arch>().forward(output(data), input(data));
  }

  /// In place, from the standard transform.
  template <detail::OutputBuffer Data, class Arch = detail::RuntimeArch>
  NTT_PUBLIC void inverse(Data&& data) const {
    check_transform();
    ring<Arch>().inverse(output(data), input(data));
  }

  /// The product of two standard transforms.
  template <detail::OutputBuffer Out, detail::IntegerBuffer A, detail::IntegerBuffer B,
            class Arch = detail::RuntimeArch>
  NTT_PUBLIC void multiply_values(Out&& out, A&& a, B&& b) const {
    check_transform();
    ring<Arch>().multiply_values(output(out), input(a), input(b), nullptr);
  }

  /// Adds the product of two standard transforms to a third.
  template <detail::OutputBuffer Sum, detail::IntegerBuffer A, detail::IntegerBuffer B,
            class Arch = detail::RuntimeArch>
  NTT_PUBLIC void multiply_add_values(Sum&& sum, A&& a, B&& b) const {
    check_transform();
    const detail::Input addend = input(sum);
    ring<Arch>().multiply_values(output(sum), input(a), input(b), &addend);
  }

 private:
  template <class Arch>
  [[nodiscard]] NTT_PUBLIC const detail::RuntimeRing<Arch>& ring() const {
    return *static_cast<const detail::RuntimeRing<Arch>*>(tables_.get());
  }

  NTT_PUBLIC void check_transform() const {
    if (root_ == 0)
      detail::fail("there is no transform for q = ", q_, ", n = ", std::uint64_t{n_}, ". Use multiply.");
  }

  template <class Numbers>
  NTT_PUBLIC detail::Input input(Numbers& numbers) const {
    detail::check_length(std::ranges::size(numbers), n_);
    return detail::input_of(numbers);
  }

  template <class Numbers>
  NTT_PUBLIC detail::Output output(Numbers& numbers) const {
    detail::check_length(std::ranges::size(numbers), n_);
    detail::check_holds_residues<detail::ElementOf<Numbers>>(q_);
    return detail::output_of(std::ranges::data(numbers), n_);
  }

  std::uint64_t q_;
  std::size_t n_;
  std::uint64_t root_;
  std::shared_ptr<const void> tables_;  ///< untyped, since that type's name depends on a file's -m flags
};

}  // namespace ntt

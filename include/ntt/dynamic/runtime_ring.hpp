// What stands behind a DynamicRing.
#pragma once

#include <atomic>
#include <optional>

#include "ntt/dynamic/convolution.hpp"
#include "ntt/dynamic/standard.hpp"

NTT_DETAIL_BEGIN

/// Checks a ring's numbers. Returns the root of its standard transform, or 0 if it has none.
NTT_NOINLINE inline std::uint64_t build_root(std::uint64_t q, std::size_t n, bool cyclic,
                                             std::optional<std::uint64_t> named) {
  check_modulus(q);
  if (n < 1 || n > degree_limit)
    fail("the degree must be from 1 to ", degree_limit, ", but is ", std::uint64_t{n});
  if (!has_transform(q, static_cast<int>(n), cyclic)) {
    if (named) fail("a root needs a transform, and there is none for q = ", q, ", n = ", std::uint64_t{n});
    return 0;
  }
  const std::uint64_t order = standard_factorization(q, static_cast<int>(n), cyclic).order();
  if (named && (*named >= q || !has_order(*named, order, q)))
    fail("the root ", *named, " is not a residue of order ", order, " modulo ", q);
  return named ? *named : smallest_root(order, q);
}

/// Buffers have n numbers each. The calls on values need a transform.
template <class Arch>
class RuntimeRing {
 public:
  NTT_NOINLINE static std::shared_ptr<const void> build_tables(std::uint64_t q, std::size_t n, bool cyclic,
                                                               std::uint64_t root);

  void multiply(const Output& out, const Input& a, const Input& b) const;
  void forward(const Output& out, const Input& in) const;
  void inverse(const Output& out, const Input& in) const;
  void multiply_values(const Output& out, const Input& a, const Input& b, const Input* addend) const;

 private:
  /// Its tables wait for their first use, since products need none of them.
  const StandardTransform<Arch>& standard() const {
    if (!has_standard_.load(std::memory_order_acquire)) build_standard_tables();
    return *standard_;
  }
  NTT_NOINLINE void build_standard_tables() const {
    const std::lock_guard lock(mutex_);
    if (!standard_)
      standard_.emplace(q_.value(), standard_factorization(q_.value(), static_cast<int>(n_), cyclic_), root_);
    has_standard_.store(true, std::memory_order_release);
  }

  RuntimeModulus q_;
  std::size_t n_ = 0;
  bool cyclic_ = false;
  std::uint64_t root_ = 0;
  std::optional<RuntimeProduct<Arch>> product_;   ///< of the ring's own length
  std::optional<Convolution<Arch>> convolution_;  ///< or else the whole product, to be wrapped

  mutable std::mutex mutex_;
  mutable std::atomic<bool> has_standard_ = false;
  mutable std::optional<StandardTransform<Arch>> standard_;
};

template <class Arch>
std::shared_ptr<const void> RuntimeRing<Arch>::build_tables(std::uint64_t q, std::size_t n, bool cyclic,
                                                            std::uint64_t root) {
  auto ring = std::make_shared<RuntimeRing>();
  ring->q_ = RuntimeModulus(q);
  ring->n_ = n;
  ring->cyclic_ = cyclic;
  ring->root_ = root;
  // Under the shortest vector length, a padded product in vectors beats scalar helper primes.
  if (is_power_of_two(n) && static_cast<int>(n) >= (root != 0 ? shortest_product : shortest_vector_length)) {
    ring->product_.emplace(q, static_cast<int>(n), cyclic, root != 0);
  } else {
    ring->convolution_ = Convolution<Arch>::build_tables(q, n, n);
  }
  return ring;
}

template <class Arch>
void RuntimeRing<Arch>::multiply(const Output& out, const Input& a, const Input& b) const {
  if (product_) {
    const ResidueArray workspace = product_->workspace(RuntimeProduct<Arch>::once);
    product_->multiply(workspace, a, b, RuntimeProduct<Arch>::once);
    return out.write(0, workspace.words(), n_);
  }
  const ClassId family = convolution_->family();
  const ResidueArray whole(family, 2 * n_ - 1);
  convolution_->run(whole.output(), a, b);
  const auto wrap =
      cyclic_ ? &update_residues<Arch, eltwise::Add> : &update_residues<Arch, eltwise::Subtract>;
  wrap(family, q_, whole.words(), whole.words().from(n_), n_ - 1);
  out.write(0, whole.words(), n_);
}

template <class Arch>
void RuntimeRing<Arch>::forward(const Output& out, const Input& in) const {
  standard().template transform<false>(out, in);
}

template <class Arch>
void RuntimeRing<Arch>::inverse(const Output& out, const Input& in) const {
  standard().template transform<true>(out, in);
}

template <class Arch>
void RuntimeRing<Arch>::multiply_values(const Output& out, const Input& a, const Input& b,
                                        const Input* addend) const {
  standard().multiply(out, a, b, addend);
}

NTT_DETAIL_END

// A plain convolution modulo any q, run as its plan says.
#pragma once

#include "ntt/dynamic/cache.hpp"
#include "ntt/dynamic/convolution_plan.hpp"
#include "ntt/dynamic/runtime_product.hpp"

NTT_DETAIL_BEGIN

// What convolutions keep between calls. docs/large.md states the total.
inline constexpr std::size_t most_kept_table_bytes = std::size_t{111} << 20;
inline constexpr std::size_t most_kept_modulus_bytes = std::size_t{1} << 20;

class Convolution {
 public:
  NTT_NOINLINE static Convolution build_tables(ClassList classes, std::uint64_t q,
                                               const ConvolutionSpec& spec) {
    const ConvolutionPlan plan =
        plan_convolution(spec, elementwise_class(classes, q, strip_length).term_cost());
    const ModulusClass& kind = elementwise_class(classes, q, larger(plan.length, strip_length));
    const CacheKey key{q, plan.length, &kind};
    Convolution convolution;
    convolution.spec_ = spec;
    if (plan.length == 0) {
      convolution.modulus_ = Cache::get<RuntimeModulus, most_kept_modulus_bytes>(
          key, [&] { return RuntimeModulus::build_table(kind, q); });
    } else {
      convolution.product_ = Cache::get<RuntimeProduct, most_kept_table_bytes>(key, [&] {
        return RuntimeProduct::build_tables(classes, {q, static_cast<int>(plan.length), cyclic});
      });
    }
    if (plan.wrapped != 0)
      convolution.correction_ = std::make_unique<const Convolution>(
          build_tables(classes, q, {plan.wrapped, plan.wrapped, 0, plan.wrapped}));
    return convolution;
  }

  [[nodiscard]] const char* backend() const {
    return product_ ? product_->backend() : modulus_->kind().backend;
  }

  /// The sizes are those of the spec. The output must not overlap an operand.
  NTT_NOINLINE void run(Pool& pool, const Output& out, const Input& longer, const Input& shorter) const {
    if (!product_) return convolve_by_schoolbook(*modulus_, out, longer, shorter, spec_.first);
    if (correction_) return run_corrected(pool, out, longer, shorter);
    run_blocks(pool, out, longer, shorter);
  }

 private:
  /// Overlap-save: each block starts with the terms that its first result reaches back to, and drops the
  /// results that wrap.
  void run_blocks(Pool& pool, const Output& out, const Input& longer, const Input& shorter) const {
    const std::size_t length = product_->length();
    const bool whole = spec_.unwrapped_length() <= length;
    const std::size_t step = whole ? length : length - shorter.size + 1;
    auto right = whole ? RuntimeProduct::once : RuntimeProduct::kept;
    const Borrowed workspace(pool, product_->workspace_bytes(right));
    for (std::size_t done = 0; done < out.size; done += step, right = RuntimeProduct::reused) {
      const std::size_t start = spec_.first + done;
      const std::size_t first = start - smaller(start, shorter.size - 1);
      product_->multiply(workspace.data(), window(out, done, smaller(step, out.size - done)), start - first,
                         window(longer, first, smaller(start + step, longer.size) - first), shorter, right);
    }
  }

  /// The first terms depend on the operands' first terms alone. What the cyclic product has beyond them
  /// wrapped.
  void run_corrected(Pool& pool, const Output& out, const Input& longer, const Input& shorter) const {
    const RuntimeModulus& q = product_->modulus();
    const std::size_t length = product_->length();
    const std::size_t wrapped = spec_.total() - length;
    const Borrowed ends(pool, 2 * padded(wrapped) * q.bytes());
    zero_memory(ends.data(), 2 * padded(wrapped) * q.bytes());
    std::byte* const head = ends.data();
    std::byte* const tail = at(head, padded(wrapped), q.bytes());
    correction_->run(pool, q.output(head, wrapped), window(longer, 0, wrapped), window(shorter, 0, wrapped));

    const Borrowed workspace(pool, product_->workspace_bytes(RuntimeProduct::once));
    product_->multiply(workspace.data(), q.output(tail, wrapped), 0, longer, shorter, RuntimeProduct::once);
    q.add(wrapped, tail, tail, head, true);
    q.write(window(out, 0, wrapped), head);
    product_->write(window(out, wrapped, length - wrapped), workspace.data(), wrapped);
    q.write(window(out, length, out.size - length), tail);
  }

  ConvolutionSpec spec_{1, 1};
  std::shared_ptr<const RuntimeModulus> modulus_;  ///< for schoolbook
  std::shared_ptr<const RuntimeProduct> product_;
  std::unique_ptr<const Convolution> correction_;
};

/// Terms of a b from `first` on, which are zero past its end. The output may overlap the operands.
NTT_NOINLINE inline void convolve_terms(ClassList classes, const Output& out, Input a, Input b,
                                        std::uint64_t q, std::size_t first) {
  Pool& pool = shared_pool();
  const auto overlaps = [&](const Input& in) {
    return overlap(out.data, out.size * out.bytes, in.data, in.size * in.bytes);
  };
  if (overlaps(a) || overlaps(b)) {
    const Borrowed apart(pool, out.size * out.bytes);
    convolve_terms(classes, {apart.data(), out.size, out.bytes, out.centered}, a, b, q, first);
    return copy_memory(out.data, apart.data(), out.size * out.bytes);
  }
  const std::size_t total = a.size == 0 || b.size == 0 ? 0 : a.size + b.size - 1;
  const std::size_t count = smaller(out.size, total - smaller(total, first));
  const auto zero_tail = [&] {
    if (count < out.size) zero_memory(at(out.data, count, out.bytes), (out.size - count) * out.bytes);
  };
  if (count == 0) return zero_tail();

  const auto drop_unused_terms = [&](Input& operand, const Input& other) {
    const std::size_t early = first - smaller(first, other.size - 1);
    operand = window(operand, early, smaller(operand.size, first + count) - early);
    first -= early;
  };
  drop_unused_terms(a, b);
  drop_unused_terms(b, a);
  if (a.size < b.size) std::swap(a, b);
  Convolution::build_tables(classes, q, {a.size, b.size, first, count})
      .run(pool, window(out, 0, count), a, b);
  zero_tail();  // last, so that a failed allocation leaves the output as it was
}

NTT_DETAIL_END

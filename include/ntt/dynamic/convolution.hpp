// A plain convolution modulo any q: which cyclic products make it up, and running them.
#pragma once

#include "ntt/dynamic/cache.hpp"
#include "ntt/dynamic/schoolbook.hpp"

NTT_DETAIL_BEGIN

/// One way to convolve, with its cost in butterflies.
struct ConvolutionPlan {
  std::size_t length = 0;   ///< of the cyclic product; 0 for schoolbook
  std::size_t wrapped = 0;  ///< terms that pass that length, and land on the first ones
  std::uint64_t cost = 0;
};

/// Weighs one product that holds everything, a shorter one that wraps round, and blocks of every size.
constexpr ConvolutionPlan plan_convolution(std::uint64_t q, std::size_t longer, std::size_t shorter) {
  const std::size_t total = longer + shorter - 1;
  if (shorter <= most_schoolbook_terms && (shorter * longer <= 256 || q >= 1U << 30))
    return {.cost = std::uint64_t{total} * (16 + 2 * shorter)};
  ConvolutionPlan best;
  for (std::size_t length = larger<std::size_t>(std::bit_ceil(shorter), shortest_vector_length);;
       length *= 2) {
    const auto consider = [&](std::size_t wrapped, std::uint64_t products, std::uint64_t correction) {
      const std::uint64_t transform =
          std::uint64_t{length} * static_cast<unsigned>(std::countr_zero(length)) + 512;
      const std::uint64_t cost = (1 + 2 * products) * transform + correction;
      if (best.cost == 0 || cost < best.cost) best = {length, wrapped, cost};
    };
    if (length >= total) {
      consider(0, 1, 0);
      return best;
    }
    const std::size_t step = length - shorter + 1;
    consider(0, (total + step - 1) / step, 0);
    const std::size_t wrapped = total - length;
    if (longer <= length && 2 * wrapped <= length)
      consider(wrapped, 1, plan_convolution(q, wrapped, wrapped).cost);
  }
}

template <class Arch>
class Convolution {
  using Cycle = RuntimeProduct<Arch>;

 public:
  /// For operands of these sizes, neither of them 0.
  NTT_NOINLINE static Convolution build_tables(std::uint64_t q, std::size_t a, std::size_t b);

  /// Of the residues that it writes.
  [[nodiscard]] ClassId family() const { return product_ ? product_->family() : ClassId::scalar; }

  /// Writes as many of the first terms as the output holds. It must not overlap an operand.
  void run(const Output& out, const Input& a, const Input& b) const;

 private:
  void run_blocks(const Output& out, const Input& longer, const Input& shorter) const;
  void run_wrapped(const Output& out, const Input& longer, const Input& shorter) const;

  RuntimeModulus q_;
  std::shared_ptr<const Cycle> product_;
  std::unique_ptr<const Convolution> correction_;
};

template <class Arch>
Convolution<Arch> Convolution<Arch>::build_tables(std::uint64_t q, std::size_t a, std::size_t b) {
  const ConvolutionPlan for_each_vector = plan_convolution(q, larger(a, b), smaller(a, b));
  Convolution plan;
  plan.q_ = RuntimeModulus(q);
  if (for_each_vector.length != 0)
    plan.product_ = ProductCache<Arch>::instance().get(q, static_cast<int>(for_each_vector.length));
  if (for_each_vector.wrapped != 0)
    plan.correction_ = std::make_unique<const Convolution>(
        build_tables(q, for_each_vector.wrapped, for_each_vector.wrapped));
  return plan;
}

template <class Arch>
void Convolution<Arch>::run(const Output& out, const Input& a, const Input& b) const {
  const Input& longer = a.size < b.size ? b : a;
  const Input& shorter = a.size < b.size ? a : b;
  if (!product_)
    return convolve_by_schoolbook<ClassArithmetic<Arch, ClassId::scalar>>(out, longer, shorter, q_);
  if (correction_) return run_wrapped(out, longer, shorter);
  run_blocks(out, longer, shorter);
}

/// Each block starts with the terms that its first result reaches back to, and drops the results that wrap.
template <class Arch>
void Convolution<Arch>::run_blocks(const Output& out, const Input& longer, const Input& shorter) const {
  const std::size_t length = product_->length();
  const std::size_t total = longer.size + shorter.size - 1;
  const bool whole = total <= length;
  const std::size_t step = whole ? length : length - shorter.size + 1;
  auto right = whole ? Cycle::once : Cycle::kept;
  const ResidueArray workspace = product_->workspace(right);
  for (std::size_t start = 0; start < smaller(total, out.size); start += step, right = Cycle::reused) {
    const std::size_t first = start - smaller(start, shorter.size - 1);
    product_->multiply(workspace, longer.window(first, smaller(start + step, longer.size) - first), shorter,
                       right);
    out.write(start, workspace.words().from(start - first), smaller(step, total - start));
  }
}

/// The first terms depend on the operands' first terms alone. What the cyclic product has beyond them
/// wrapped.
template <class Arch>
void Convolution<Arch>::run_wrapped(const Output& out, const Input& longer, const Input& shorter) const {
  const std::size_t length = product_->length();
  const std::size_t wrapped = longer.size + shorter.size - 1 - length;
  const ResidueArray head(family(), wrapped);
  correction_->run(head.output(), longer.window(0, wrapped), shorter.window(0, wrapped));
  const ResidueArray workspace = product_->workspace(Cycle::once);
  product_->multiply(workspace, longer, shorter, Cycle::once);
  update_residues<Arch, eltwise::Subtract>(family(), q_, workspace.words(), head.words(), wrapped);
  out.write(0, head.words(), wrapped);
  out.write(wrapped, workspace.words().from(wrapped), length - wrapped);
  out.write(length, workspace.words(), wrapped);
}

NTT_DETAIL_END

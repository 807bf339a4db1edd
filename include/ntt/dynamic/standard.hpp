// The standard transform of a ring known only at run time, and products of its values.
#pragma once

#include "ntt/dynamic/runtime_transform.hpp"
#include "ntt/kernel/copy.hpp"

NTT_DETAIL_BEGIN

/// Every call reads all its inputs before it writes.
template <class Arch>
class StandardTransform {
 public:
  StandardTransform(std::uint64_t q, const Factorization& factors, std::uint64_t root)
      : tables_(build_tables<Arch>(class_of(q, factors), factors, q, root, Purpose::standard)),
        n_(static_cast<std::size_t>(factors.length())) {}

  template <bool Inverse>
  void transform(const Output& out, const Input& in) const {
    const ResidueArray data(tables_.family, n_);
    with_class<Arch>(tables_.family, [&]<class F>() {
      auto* const words = data.as<typename F::Word>();
      read_input<F>(words, n_, in, tables_.prime);
      const PassRunner<F, true> passes(tables_);
      passes.for_each_chunk([&](std::ptrdiff_t start, std::ptrdiff_t length) {
        if constexpr (Inverse) reorder<typename F::General, false>(data, start, length);
        passes.template advance<Inverse>(words, start);
        if constexpr (!Inverse) reorder<typename F::General, true>(data, start, length);
      });
    });
    out.write(0, data.words(), n_);
  }

  /// Writes a b, plus `addend` if there is one.
  void multiply(const Output& out, const Input& a, const Input& b, const Input* addend) const {
    const ResidueArray data(tables_.family, 2 * n_);
    with_class<Arch>(tables_.family, [&]<class F>() {
      auto* const x = data.as<typename F::Word>();
      read_input<F>(x, n_, a, tables_.prime);
      read_input<F>(x + n_, n_, b, tables_.prime);
      for_each_constant<F::vec.width == 1 ? 4 : 1>([&]<int Bits>() {
        if (tables_.factors.block != 1 << Bits) return;
        multiply_blocks<F, 1 << Bits, input_range<F>(), true>(tables_, x, x + n_, 0,
                                                              static_cast<std::ptrdiff_t>(n_));
      });
      if (addend != nullptr)
        read_input<typename F::General>(data.as<typename F::Residue>() + n_, n_, *addend, tables_.prime);
    });
    if (addend != nullptr)
      update_residues<Arch, eltwise::Add>(tables_.family, tables_.prime, data.words(), data.words().from(n_),
                                          n_);
    out.write(0, data.words(), n_);
  }

 private:
  /// Vectors take complete transforms, with layers enough for both end passes.
  static ClassId class_of(std::uint64_t q, const Factorization& factors) {
    const ClassId id = class_for<Arch>(q, factors.length());
    const VecModel vec = modulus_class<Arch>(id).model.vec;
    const int least =
        end_pass(vec, true, PassKind::outer).layers + end_pass(vec, true, PassKind::inner).layers;
    return factors.block == 1 && factors.length() >= vec.width << least ? id : ClassId::scalar;
  }

  template <class F, bool ToStandard>
  static void reorder(const ResidueArray& data, std::ptrdiff_t start,
                      [[maybe_unused]] std::ptrdiff_t length) {
    constexpr int exchanges = Factorization{}.exchanges(F::vec.width);
    [[maybe_unused]] auto* const words = data.as<typename F::Word>() + start;
    if constexpr (exchanges > 0) {
      F::V::run(ReorderKernel<typename F::V, exchanges, ToStandard>{}, words,
                static_cast<const typename F::Word*>(words), length);
    }
  }

  TransformTables tables_;
  std::size_t n_;
};

NTT_DETAIL_END

// The standard transform of a ring known only at run time, and products of its values.
#pragma once

#include "ntt/kernel/copy.hpp"
#include "ntt/runtime/transform.hpp"

NTT_DETAIL_BEGIN

/// Every call reads all its inputs before it writes.
template <class Arch>
class StandardTransform {
 public:
  StandardTransform(std::uint64_t q, const Geometry& geometry, std::uint64_t root)
      : tables_(build_tables<Arch>(family_of(q, geometry), geometry, q, root, Purpose::standard)),
        n_(static_cast<std::size_t>(geometry.length())) {}

  template <bool Inverse>
  void transform(const Output& out, const Input& in) const {
    const ResidueArray data(tables_.family, n_);
    with_family<Arch>(tables_.family, [&]<class F>() {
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
    with_family<Arch>(tables_.family, [&]<class F>() {
      auto* const x = data.as<typename F::Word>();
      read_input<F>(x, n_, a, tables_.prime);
      read_input<F>(x + n_, n_, b, tables_.prime);
      for_each_constant<F::lane.width == 1 ? 4 : 1>([&]<int Bits>() {
        if (tables_.geometry.block != 1 << Bits) return;
        multiply_blocks<F, 1 << Bits, input_range<F>(), true>(tables_, x, x + n_, 0,
                                                              static_cast<std::ptrdiff_t>(n_));
      });
      if (addend != nullptr)
        read_input<typename F::General>(data.as<typename F::Residue>() + n_, n_, *addend, tables_.prime);
    });
    if (addend != nullptr)
      update_residues<Arch, step::Add>(tables_.family, tables_.prime, data.words(), data.words().from(n_),
                                       n_);
    out.write(0, data.words(), n_);
  }

 private:
  /// Vectors take complete transforms, with layers enough for both end passes.
  static FamilyId family_of(std::uint64_t q, const Geometry& geometry) {
    const FamilyId id = family_for<Arch>(q, geometry.length());
    const LaneModel lane = family_model<Arch>(id).field.lane;
    const int least =
        end_pass(lane, true, PassKind::outer).layers + end_pass(lane, true, PassKind::inner).layers;
    return geometry.block == 1 && geometry.length() >= lane.width << least ? id : FamilyId::scalar;
  }

  template <class F, bool ToStandard>
  static void reorder(const ResidueArray& data, std::ptrdiff_t start,
                      [[maybe_unused]] std::ptrdiff_t length) {
    constexpr int exchanges = Geometry{}.exchanges(F::lane.width);
    [[maybe_unused]] auto* const words = data.as<typename F::Word>() + start;
    if constexpr (exchanges > 0) {
      F::L::run(ReorderKernel<typename F::L, exchanges, ToStandard>{}, words,
                static_cast<const typename F::Word*>(words), length);
    }
  }

  TransformTables tables_;
  std::size_t n_;
};

NTT_DETAIL_END

// Invariant passes, which store no larger values than they load. A few of them, compiled once, can be strung
// together at run time into a transform of any length.
#pragma once

#include "ntt/plan/butterflies.hpp"

NTT_DETAIL_BEGIN

/// What memory holds between any two passes of one direction, and TileSpec::early for a full tile.
struct Invariant {
  Range range;
  int early;
};

struct PassKind {
  enum Place : std::uint8_t {
    outer,  ///< has the first layer, and residues on its far side; an inverse one also scales
    middle,
    inner,  ///< has the last layers, and residues in the standard order on its far side
    edge,   ///< the same for the columns of a matrix, where the last layer lies between registers
  };
  bool inverse;
  Place place;
  int layers;  ///< between registers

  [[nodiscard]] constexpr bool meets_values() const { return place == inner || place == edge; }
  [[nodiscard]] constexpr bool takes_residues() const { return inverse ? meets_values() : place == outer; }
  [[nodiscard]] constexpr bool gives_residues() const { return inverse ? place == outer : meets_values(); }
};

/// The pass is written for a negacyclic model with a layer before and after it, so no twiddle is idle.
constexpr Codelet invariant_codelet(const ArithmeticModel& model, const PassKind& kind,
                                    const Invariant& invariant) {
  const int width = model.vec.width;
  const int first = kind.place == PassKind::outer ? 0 : 1;
  const int layers = first + kind.layers;
  const bool inner = kind.place == PassKind::inner;
  const Factorization factors =
      inner ? Factorization{1, layers + Factorization{}.exchanges(width)}
            : Factorization{width, kind.place == PassKind::edge ? layers : layers + 1};
  const TransformSpec spec{.factors = factors,
                           .inverse = kind.inverse,
                           .filled = factors.length(),
                           .canonical = kind.gives_residues(),
                           .standard_order = inner && width > 1};
  return write_codelet(model, spec,
                       {.shape = pass_shape(factors, width, first, kind.layers),
                        .input = kind.takes_residues() ? model.canonical() : invariant.range,
                        .early = kind.place == PassKind::outer ? 0 : invariant.early,
                        .ceiling = invariant.range.hi});
}

NTT_DETAIL_END

// Closed passes, which store no larger values than they load. A few of them, compiled once, can be strung
// together at run time into a transform of any length.
#pragma once

#include "ntt/plan/butterflies.hpp"
#include "ntt/reduce/barrett_step.hpp"

NTT_DETAIL_BEGIN

/// What memory holds between any two passes of one direction, and TileSpec::early for a full tile.
struct Invariant {
  Range range;
  int early;
};

struct PassKind {
  enum Place : std::uint8_t {
    middle,
    inner,  ///< reaches inside registers; going forward, it ends in [0, q)
    outer,  ///< the last of an inverse: it scales, and ends in [0, q)
  };
  bool inverse;
  Place place;
  int layers;  ///< between registers

  [[nodiscard]] constexpr bool canonicalizes() const { return place == (inverse ? outer : inner); }
};

inline constexpr int most_invariant_layers = 3;

/// Vectors of one coefficient serve the smallest rings too, so their end passes are short.
constexpr PassKind end_pass(const VecModel& vec, bool inverse, PassKind::Place place) {
  return {inverse, place, vec.width == 1 ? 1 : place == PassKind::inner ? 2 : most_invariant_layers};
}

/// The pass is written for a negacyclic model with a layer before and after it, so no twiddle is idle.
constexpr Codelet invariant_codelet(const ArithmeticModel& model, const PassKind& kind,
                                    const Invariant& invariant) {
  const int width = model.vec.width;
  const int first = kind.place == PassKind::outer ? 0 : 1;
  const int layers = first + kind.layers;
  const Factorization example = kind.place == PassKind::inner
                                    ? Factorization{1, layers + Factorization{}.exchanges(width)}
                                    : Factorization{width, layers + 1};
  const TransformSpec spec{.factors = example,
                           .inverse = kind.inverse,
                           .filled = example.length(),
                           .canonical = kind.canonicalizes()};
  return write_codelet(model, spec,
                       {.shape = pass_shape(example, width, first, kind.layers),
                        .input = invariant.range,
                        .early = kind.canonicalizes() && kind.inverse ? 0 : invariant.early,
                        .ceiling = invariant.range.hi});
}

/// Walks a codelet that was written for a class of moduli again, with the bounds of one of them.
constexpr bool keeps_invariant(const ArithmeticModel& family, std::uint64_t q, const Codelet& codelet,
                               const PassKind& kind, const Invariant& invariant) {
  const ArithmeticModel model = make_model(one_modulus(q, family.vec), family.vec, *family.reducer);
  const Int size = divide_up((invariant.range.hi + 1) * q, family.q) - 1;
  const Range held{invariant.range.lo < 0 ? -size : Int{0}, size};
  const Range stored = replay(model, codelet, held, [](const Op&, const Range&) {});
  return model.valid && (kind.canonicalizes() ? model.canonical() : held).contains(stored);
}

/// Calls visit(kind, first layer) for each pass of one direction, from the outermost in.
template <class Visitor>
constexpr void for_each_invariant_pass(const VecModel& vec, const Factorization& factors, bool inverse,
                                       bool has_inner, Visitor visit) {
  if (factors.layers() == 0) return;
  const PassKind inner = end_pass(vec, inverse, PassKind::inner);
  const PassKind outer = end_pass(vec, inverse, PassKind::outer);
  const int end = factors.layers() - factors.exchanges(vec.width) - (has_inner ? inner.layers : 0);
  if (inverse) visit(outer, 0);
  for (int layer = inverse ? outer.layers : 0; layer < end;) {
    const int layers = end - layer == 4 ? 2 : smaller(end - layer, most_invariant_layers);
    visit(PassKind{inverse, PassKind::middle, layers}, layer);
    layer += layers;
  }
  if (has_inner) visit(inner, end);
}

NTT_DETAIL_END

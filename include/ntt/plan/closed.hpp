// Closed passes, which store no larger values than they load. A few of them, compiled once, can be strung
// together at run time into a transform of any length.
#pragma once

#include "ntt/plan/tile.hpp"
#include "ntt/reduce/quotient.hpp"

NTT_DETAIL_BEGIN

/// What memory holds between any two passes of one direction, and TileSpec::early for a full tile.
struct Closure {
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

  [[nodiscard]] constexpr bool closes() const { return place == (inverse ? outer : inner); }
};

inline constexpr int most_closed_layers = 3;

/// Lanes of one coefficient serve the smallest rings too, so their end passes are short.
constexpr PassKind end_pass(const LaneModel& lane, bool inverse, PassKind::Place place) {
  return {inverse, place, lane.width == 1 ? 1 : place == PassKind::inner ? 2 : most_closed_layers};
}

/// The pass is written for a negacyclic model with a layer before and after it, so no twiddle is idle.
constexpr Program closed_program(const Field& field, const PassKind& kind, const Closure& closure) {
  const int width = field.lane.width;
  const int first = kind.place == PassKind::outer ? 0 : 1;
  const int layers = first + kind.layers;
  const Geometry model = kind.place == PassKind::inner ? Geometry{1, layers + Geometry{}.exchanges(width)}
                                                       : Geometry{width, layers + 1};
  const TransformSpec spec{
      .geometry = model, .inverse = kind.inverse, .filled = model.length(), .canonical = kind.closes()};
  return write_program(field, spec,
                       {.shape = pass_shape(model, width, first, kind.layers),
                        .input = closure.range,
                        .early = kind.closes() && kind.inverse ? 0 : closure.early,
                        .ceiling = closure.range.hi});
}

/// Walks a program that was written for a family of moduli again, with the bounds of one of them.
constexpr bool stays_closed(const Field& family, std::uint64_t q, const Program& program,
                            const PassKind& kind, const Closure& closure) {
  const Field field = make_field(one_modulus(q, family.lane), family.lane, *family.reducer);
  const Int size = divide_up((closure.range.hi + 1) * q, family.q) - 1;
  const Range held{closure.range.lo < 0 ? -size : Int{0}, size};
  const Range stored = replay(field, program, held, [](const Op&, const Range&) {});
  return field.valid && (kind.closes() ? field.canonical() : held).contains(stored);
}

/// Calls visit(kind, first layer) for each pass of one direction, from the outermost in.
template <class Visitor>
constexpr void for_each_closed_pass(const LaneModel& lane, const Geometry& geometry, bool inverse,
                                    bool has_inner, Visitor visit) {
  if (geometry.layers() == 0) return;
  const PassKind inner = end_pass(lane, inverse, PassKind::inner);
  const PassKind outer = end_pass(lane, inverse, PassKind::outer);
  const int end = geometry.layers() - geometry.exchanges(lane.width) - (has_inner ? inner.layers : 0);
  if (inverse) visit(outer, 0);
  for (int layer = inverse ? outer.layers : 0; layer < end;) {
    const int layers = end - layer == 4 ? 2 : smaller(end - layer, most_closed_layers);
    visit(PassKind{inverse, PassKind::middle, layers}, layer);
    layer += layers;
  }
  if (has_inner) visit(inner, end);
}

NTT_DETAIL_END

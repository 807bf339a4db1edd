// The check of a codelet. It works out every range and scale from the steps alone, so that they can then run
// on bare registers.
#pragma once

#include "ntt/proof/steps.hpp"

NTT_DETAIL_BEGIN

enum class Flaw : std::uint8_t { none, leaves_word, leaves_buffer, mixes_scales, skips_part };

template <int Count>
struct CheckedCodelet {
  Flaw flaw;
  Range range[static_cast<unsigned>(Count)];  ///< of each step's result
  Range stored;                               ///< of all that it stores
};

namespace proved {

/// Remembers its last answer, since a reducer's ranges are the dearest part of the check.
class LastRange {
 public:
  constexpr const Range& of(const ArithmeticModel& model, Range (*find)(const ArithmeticModel&, const Range&),
                            const Range& x) {
    if (x.lo != asked_.lo || x.hi != asked_.hi) answer_ = find(model, asked_ = x);
    return answer_;
  }

 private:
  Range asked_{1, 0};
  Range answer_{};
};

/// `Body` holds the `codelet` for so many `registers`, the `input` range and `scale` of what it loads, the
/// range `stored(reg)` that it may store, and the `output_scale`. It must store each register once, and load
/// none after that.
template <class Body, int Count = Body::codelet.op_count>
constexpr CheckedCodelet<Count> check_codelet(const ArithmeticModel& model) {
  const auto& codelet = Body::codelet;
  CheckedCodelet<Count> checked{};
  int scale[static_cast<unsigned>(Count)] = {};
  std::uint64_t stored = 0;
  LastRange products;
  const auto flawed = [&](Flaw flaw) {
    checked.flaw = flaw;
    return checked;
  };

  for (int i = 0; i < Count; ++i) {
    const auto& op = codelet.ops[i];
    const OpCode code = op.code;
    const bool has_operands = code != OpCode::load && code != OpCode::zero;
    if (has_operands && (op.x >= i || op.y >= i)) return flawed(Flaw::skips_part);
    const Range& x = checked.range[op.x];
    Range& result = checked.range[i];
    if (has_operands) scale[i] = scale[op.x];

    if (code == OpCode::add || code == OpCode::subtract || code == OpCode::shuffle) {
      const Range& y = checked.range[op.y];
      if (scale[op.y] != scale[i]) return flawed(Flaw::mixes_scales);
      result = code == OpCode::add        ? sum(model, x, y)
               : code == OpCode::subtract ? difference(model, x, y, op.argument)
                                          : hull(x, y);
    } else if (code == OpCode::multiply) {
      result = products.of(model, model.reducer->product_range, x);
      if (codelet.twiddle_of(i).scaled) scale[i] -= Body::scale + codelet.folds;
    } else if (code == OpCode::load || code == OpCode::store) {
      if (op.argument >= std::uint64_t{Body::registers} || (stored >> op.argument & 1) != 0)
        return flawed(Flaw::skips_part);
      if (code == OpCode::load) {
        result = Body::input;
        scale[i] = Body::scale;
      } else {
        if (!Body::stored(static_cast<int>(op.argument)).contains(x)) return flawed(Flaw::leaves_buffer);
        if (scale[i] != Body::output_scale) return flawed(Flaw::mixes_scales);
        stored |= std::uint64_t{1} << op.argument;
        result = x;
        checked.stored = hull(checked.stored, x);
      }
    } else if (code != OpCode::zero) {
      result = reduction(model, {code, op.argument}, x);
      if (code == OpCode::fold) ++scale[i];
    }
    if (result.lo < model.word.lo || result.hi > model.word.hi) return flawed(Flaw::leaves_word);
  }
  if (stored + 1 != std::uint64_t{1} << Body::registers) checked.flaw = Flaw::skips_part;
  return checked;
}

}  // namespace proved

NTT_DETAIL_END

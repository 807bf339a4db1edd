// The types check the planner. This compiles as it is; with TAMPER, one reduction goes and it must not.
#include "proof/internals/plans.hpp"

namespace internals {

using M = Arithmetic<ScalarVec<std::int16_t>, Montgomery, one_modulus(12289, ScalarVec<std::int16_t>::model)>;
constexpr TransformSpec spec{.factors = {1, 3}, .inverse = true, .input = M::model.canonical()};
using Honest = PassBody<M, Planned<M, spec>, 0, false>;

constexpr int first_reduction = [] {
  int step = 0;
  while (!Honest::codelet.ops[step].is_reduction()) ++step;
  return step;
}();

struct Body : Honest {
#ifdef TAMPER
  static constexpr Codelet codelet = without_step(Honest::codelet, first_reduction);
#endif
};

void run(std::int16_t* data, const std::int16_t* twiddles) {
  static_assert(first_reduction < Body::codelet.op_count);
  PassLoop<M, Body>::run<false>(M(), data, data, 1, 0, 1, twiddles);
}

}  // namespace internals

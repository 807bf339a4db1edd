// Longa and Naehrig's method: K-RED, with its factors tracked.
#include "api/features/checks.hpp"

using namespace features;
using ntt::arch::Scalar;
using ntt::reduce::KRed;

namespace {

/// Whether each reduction of the transform is a fold, even on the way into [0, q).
bool only_folds(const ntt::detail::ArithmeticModel& model, const ntt::detail::TransformSpec& spec) {
  using ntt::detail::OpCode;
  const auto transform = plan_transform(model, spec);
  for (int pass = 0; pass < transform.count; ++pass) {
    const auto codelet = write_codelet(model, spec, transform.passes[pass].tile(false));
    for (const auto& op : std::span(codelet.ops, static_cast<std::size_t>(codelet.op_count))) {
      if (op.code == OpCode::reduce || (op.is_reduction() && op.code != OpCode::fold)) return false;
    }
  }
  return true;
}

}  // namespace

TEST_CASE("NewHope's ring takes the paper's word, and no more reductions than the paper") {
  using R = ntt::Ring<12289, 1024, KRed>;
  CHECK(ntt::plan<R>.word_bits == 32);
  CHECK(ntt::plan<R>.forward.reductions <= 1024);
  CHECK(ntt::plan<R>.inverse.reductions <= 1024);

  using S = ntt::detail::EngineOf<R>;
  const auto& plan = S::product_plan<S::Baseline>;
  CHECK(only_folds(plan.model, plan.left));
  CHECK(only_folds(plan.model, plan.inverse));
  CHECK(plan.basemul.left_reductions + plan.basemul.right_reductions == 0);
  check_product<R>();
}

TEST_CASE("The factors cancel in every form of transform") {
  using Twisted = ntt::Butterflies<ntt::GentlemanSande, ntt::CooleyTukey>;
  check_product<ntt::Ring<12289, 1024, KRed, Twisted, ntt::Layers<10>, ntt::Merge<2>, Scalar>>();
  check_product<ntt::Ring<3457, 48, KRed, ntt::Trinomial<24, -1, 1>, Scalar>>();
  check_product<ntt::Ring<257, 64, KRed, ntt::Word<std::uint16_t>, Scalar>>();
  check_small_product<ntt::Ring<12289, 45, KRed, ntt::Cyclic, Scalar>, 0, 2>();
}

TEST_CASE("Spectra hold no factor") {
  using R = ntt::Ring<8380417, 16, KRed, Scalar>;
  check_spectra<R>();
  check_sum<R>();
}

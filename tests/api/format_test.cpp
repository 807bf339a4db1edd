#include <ntt/format.hpp>

#include "common.hpp"

using namespace api;

TEST_CASE("a plan prints its method, reducer and word") {
  constexpr auto plan = ntt::plan<MlKem>;
  const std::string text = fmt::format("{}", plan);
  CAPTURE(text);
  CHECK((mentions(text, plan.method) && mentions(text, plan.reducer)));
  CHECK(mentions(text, std::to_string(plan.word_bits)));
}

TEST_CASE("a Poly prints its coefficients") {
  const std::string text = fmt::format("{}", ntt::Poly<MlKem>{1234, 0, 567});
  CAPTURE(text);
  CHECK((mentions(text, "1234") && mentions(text, "567")));
}

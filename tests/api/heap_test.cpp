// A value behaves alike in place and on the heap, and stays right through copies and moves.
#include <thread>
#include <utility>

#include "common.hpp"

namespace {

using ntt::Poly, ntt::Ring;

TEMPLATE_TEST_CASE("a view of the coefficients follows its polynomial", "", (Ring<12289, 8192>),
                   (Ring<12289, 8193>)) {
  using P = Poly<TestType>;
  P p;
  const auto view = p.coefficients();
  p.set(0, 7);
  CHECK(view[0] == 7);
  p = P{8};
  CHECK(view[0] == 8);
  p = P{};
  CHECK(view[0] == 0);
  const P nine{9};
  p = nine;
  CHECK(view[0] == 9);
  {
    P other{5};
    std::swap(p, other);
    CHECK((view[0] == 5 && other[0] == 9));
    const P taken = std::move(p);
    CHECK(taken[0] == 5);
  }
  p = P{6};
  CHECK(view[0] == 6);
}

TEST_CASE("threads that first view one zero polynomial see the same memory") {
  for (int turn = 0; turn < 20; ++turn) {
    const Poly<Ring<12289, 8193>> zero;
    const std::uint16_t* seen = nullptr;
    std::thread other([&] { seen = zero.coefficients().data(); });
    const std::uint16_t* own = zero.coefficients().data();
    other.join();
    CHECK(seen == own);
  }
}

// Its coefficients lie in place, and their transforms on the heap.
TEST_CASE("a spectrum that was moved from multiplies as the polynomial that it holds") {
  using R = Ring<1000000007, 2048>;
  const auto five = ntt::forward(Poly<R>{5});
  const auto check = [&](const ntt::Spectrum<R>& moved_from) {
    auto assigned = five;
    assigned = moved_from;
    const auto copied = moved_from;  // NOLINT(performance-unnecessary-copy-initialization)
    for (const auto* x : {&moved_from, &std::as_const(assigned), &copied})
      CHECK(ntt::inverse(*x * five) == ntt::inverse(*x) * 5);
  };
  auto x = ntt::forward(Poly<R>{1, 2, 3});
  auto kept = std::move(x);
  check(x);  // NOLINT(bugprone-use-after-move)
  x = std::move(kept);
  check(kept);  // NOLINT(bugprone-use-after-move)
  CHECK(ntt::inverse(x * five) == Poly<R>{5, 10, 15});
}

}  // namespace

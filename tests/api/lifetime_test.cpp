// Tables that are built on first use must be safe under threads, before main and after it.
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#include "common.hpp"

using namespace api;

namespace {

// Multiplying by -x shifts the coefficients and, where they wrap, changes the sign back.
template <class R>
bool multiplies() {
  const auto a = sample<R>(1);
  const auto shifted = ntt::Poly<R>::generate(
      [&](std::size_t i) { return i == 0 ? a.centered(R::degree - 1) : -a.centered(i - 1); });
  return a * ntt::Poly<R>{0, -1} == shifted;
}

using OutsideMain = ntt::Ring<998244353, 32768>;

// Built first, so it is destroyed after any table that a later product builds.
const struct AfterMain {
  ~AfterMain() {
    if (multiplies<MlKem>() && multiplies<OutsideMain>()) return;
    std::fputs("a product after main is wrong\n", stderr);
    std::_Exit(1);
  }
} after_main;

const bool right_before_main = multiplies<MlKem>() && multiplies<OutsideMain>();
const std::string_view backend_before_main = ntt::backend<MlKem>();

}  // namespace

TEST_CASE("products work before main and after it") {
  CHECK(right_before_main);
  CHECK(backend_before_main == ntt::backend<MlKem>());
}

TEST_CASE("eight threads start cold on two sizes") {
  constexpr int count = 8;
  std::atomic<int> waiting = count, right = 0;
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (int i = 0; i < count; ++i) {
    threads.emplace_back([&, i] {
      for (--waiting; waiting > 0;) std::this_thread::yield();
      for (int turn = i; turn < i + 2; ++turn) {
        right += turn % 2 == 0 ? multiplies<ntt::Ring<998244353, 8192>>()
                               : multiplies<ntt::Ring<998244353, 16384>>();
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(right == 2 * count);
}

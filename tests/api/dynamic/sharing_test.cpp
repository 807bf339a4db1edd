// Rings and cached tables, shared between threads and used outside main. The thread sanitizer sees most here.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <latch>
#include <thread>

#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>
#include "support/catch.hpp"
#include "support/residues.hpp"

namespace {

using support::Residues;

/// Whether (1 + x + ...)^2 has the middle term that it should, by convolve and in a ring.
bool squares_ones(const ntt::DynamicRing& ring) {
  const std::size_t n = ring.degree();
  Residues ones(n, 1);
  const Residues whole = ntt::convolve(ones, ones, ring.modulus());
  ring.forward(ones);
  ring.multiply_values(ones, ones, ones);
  ring.inverse(ones);
  return whole[n - 1] == n && ones[n - 1] == n;
}

const struct OutsideMain {
  bool before = squares_ones({65537, 8192});
  ~OutsideMain() {
    if (!squares_ones({65537, 8192})) std::abort();
  }
} outside_main;

TEST_CASE("DynamicRing and convolve work before and after main") { CHECK(outside_main.before); }

TEST_CASE("Eight threads share rings and cached tables from a cold start") {
  const ntt::DynamicRing rings[] = {{998244353, 4096}, {1125899903827969, 512}};
  constexpr int count = 8;
  std::latch start(count);
  std::atomic<int> wrong = 0;
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (int t = 0; t < count; ++t) {
    threads.emplace_back([&, t] {
      start.arrive_and_wait();
      for (int i = 0; i < 2; ++i) wrong += squares_ones(rings[(t + i) % 2]) ? 0 : 1;
      // More moduli than the cache holds, so that tables are dropped while others use them.
      const Residues ones(200, 1);
      for (std::uint64_t q = 100; q < 200; ++q) wrong += ntt::convolve(ones, ones, q)[39] == 40 ? 0 : 1;
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(wrong == 0);
}

#ifndef __SANITIZE_THREAD__  // whose own allocator has locks that a fork can catch
TEST_CASE("A child that is forked while other threads convolve can convolve") {
  const Residues ones(200, 1);
  const ntt::DynamicRing ring(12289, 64);
  const auto works = [&] { return ntt::convolve(ones, ones, 65537)[39] == 40 && squares_ones(ring); };
  REQUIRE(works());
  const std::jthread busy([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) works();
  });
  for (int child = 0; child < 500; ++child) {
    const pid_t id = fork();
    if (id == 0) {
      alarm(20);
      _exit(works() ? 0 : 1);
    }
    int status = -1;
    REQUIRE(waitpid(id, &status, 0) == id);
    REQUIRE(status == 0);
  }
}
#endif

TEST_CASE("A copy of a DynamicRing outlives the original") {
  std::optional<ntt::DynamicRing> original(std::in_place, 12289U, 1024U);
  ntt::DynamicRing copy(17, 4);
  copy = *original;
  original.reset();
  CHECK((copy.degree() == 1024 && squares_ones(copy)));
}

}  // namespace

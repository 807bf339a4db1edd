// No call may use more than 64 KiB of stack. Each runs on a painted stack, with its operands elsewhere.
#include <pthread.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "common.hpp"

using namespace api;
using ntt::Poly, ntt::Ring;

namespace {

constexpr std::ptrdiff_t limit = 64 * 1024;

std::ptrdiff_t high_water(std::function<void()> work) {
  constexpr unsigned char paint = 0xa5;
  std::vector<unsigned char> stack(4 << 20, paint);
  pthread_attr_t attributes;
  pthread_t thread{};
  pthread_attr_init(&attributes);
  REQUIRE(pthread_attr_setstack(&attributes, stack.data(), stack.size()) == 0);
  const auto call = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  REQUIRE(pthread_create(&thread, &attributes, call, &work) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return stack.end() - std::find_if(stack.begin(), stack.end(), [](unsigned char x) { return x != paint; });
}

/// The result is built on the heap, so that only the library's own frames count.
std::ptrdiff_t stack_of(auto work) {
  using Result = decltype(work());
  std::unique_ptr<Result> result;
  return high_water([&] { result.reset(new Result(work())); }) - high_water([] {});
}

}  // namespace

TEST_CASE("the measure sees a large frame") {
  CHECK(stack_of([] {
          volatile char frame[2 * limit];
          for (auto& byte : frame) byte = 0;
          return +frame[0];
        }) > limit);
}

// The largest rings that lie in place, with one prime and with several; Toom's scratch; a ring on the heap.
TEMPLATE_TEST_CASE("a product needs at most 64 KiB of stack", "", (Ring<1073479681, 4096>),
                   (Ring<65536, 8192>), (Ring<(1ULL << 62) - 1, 2048>),
                   (Ring<2048, 743, ntt::Cyclic, ntt::method::Toom>), (Ring<998244353, 65536>)) {
  const auto a = sample<TestType>(1);
  CHECK(stack_of([&] { return a * a; }) <= limit);
}

TEST_CASE("the other calls need at most 64 KiB of stack") {
  using R = Ring<1073479681, 4096>;
  const auto a = sample<R>(1);
  const ntt::Spectrum<R> x = ntt::forward(a);
  CHECK(stack_of([&] { return ntt::forward(a); }) <= limit);
  CHECK(stack_of([&] { return x * x; }) <= limit);
  CHECK(stack_of([&] { return ntt::inverse(x); }) <= limit);
  CHECK(stack_of([&] { return x.values(); }) <= limit);
  CHECK(stack_of([&] { return ntt::reciprocal(a); }) <= limit);

  Residues data = read(a);
  CHECK(stack_of([&] { return ntt::multiply<R>(data, data, data), 0; }) <= limit);
  CHECK(stack_of([&] { return ntt::forward<R>(data), ntt::inverse<R>(data), 0; }) <= limit);
  CHECK(stack_of([&] { return ntt::multiply_add_values<R>(data, data, data), 0; }) <= limit);

  const std::array vector{a, a, a, a};
  const std::array matrix{vector, vector};
  CHECK(stack_of([&] { return ntt::dot(vector, vector); }) <= limit);
  CHECK(stack_of([&] { return ntt::matvec(matrix, vector); }) <= limit);
}

TEST_CASE("the stack does not grow with the size of a matrix") {
  using Spectrum = ntt::Spectrum<MlKem>;
  const auto a = sample<MlKem>(1);
  const auto terms = std::make_unique<std::array<Poly<MlKem>, 4096>>();
  terms->fill(a);
  CHECK(stack_of([&] { return ntt::dot(*terms, *terms); }) <= limit);
  CHECK(ntt::dot(*terms, *terms) == schoolbook(a, a) * 4096);

  const auto matrix = std::make_unique<std::array<std::array<Spectrum, 128>, 64>>();
  const auto vector = std::make_unique<std::array<Spectrum, 128>>();
  vector->fill(ntt::forward(a));
  matrix->fill(*vector);
  CHECK(stack_of([&] { return ntt::matvec(*matrix, *vector); }) <= limit);
  CHECK(ntt::inverse(ntt::matvec(*matrix, *vector)[63]) == schoolbook(a, a) * 128);

  const auto tall = std::make_unique<std::array<std::array<Poly<MlKem>, 1>, 4096>>();
  CHECK(stack_of([&] { return ntt::matvec(*tall, std::array{a}); }) <= limit);
}

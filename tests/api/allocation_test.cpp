// Replaces operator new, to see who calls it.
#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>

#include "subject.hpp"
#include "support/catch.hpp"
#include "support/residues.hpp"

namespace {

std::size_t allocated_bytes = 0;

// Coefficients that are about to be freed, and whether they were all zero by then.
std::span<const volatile std::uint32_t> watched;
bool zero_when_freed = false;

std::size_t bytes_allocated_by(auto work) {
  const std::size_t before = allocated_bytes;
  work();
  return allocated_bytes - before;
}

}  // namespace

// Out of line, or g++ sees malloc paired with delete and warns.
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto step = static_cast<std::size_t>(alignment);
  allocated_bytes += size;
  if (void* memory = std::aligned_alloc(step, size / step * step + step)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  if (!watched.empty())
    zero_when_freed = std::all_of(watched.begin(), watched.end(), [](auto x) { return x == 0; });
  watched = {};
  std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { operator delete(memory); }

TEST_CASE("no scheme's ring allocates, even on first use") {
  for (const api::Subject& subject : api::subjects()) {
    INFO(api::describe(subject));
    const std::size_t n = subject.ring.n, rank = subject.rank;
    const support::Residues a(n, 1), matrix(rank * rank * n, 1), vector(rank * n, 1);
    support::Residues out(n), rows(rank * n);
    const std::size_t bytes = bytes_allocated_by([&] {
      if (subject.multiply != nullptr) subject.multiply(out, a, a);
      if (subject.sum_of_products != nullptr) subject.sum_of_products(out, a, a, 2);
      if (subject.values != nullptr) subject.values(out, a);
      if (subject.sum_of_values != nullptr) subject.sum_of_values(out, a, 2);
      if (subject.matvec != nullptr) subject.matvec(rows, matrix, vector);
    });
    CHECK(bytes == 0);
  }
}

TEST_CASE("a Poly lies in place up to 16 KiB, and on the heap above") {
  const auto bytes_for_one = []<class R>(R) {
    return bytes_allocated_by([] {
      ntt::Poly<R> a{1};
      ntt::wipe(a);
    });
  };
  CHECK(bytes_for_one(ntt::Ring<65536, 8192>{}) == 0);
  CHECK(bytes_for_one(ntt::Ring<65536, 8193>{}) > 16384);
}

// An optimiser drops plain stores to memory that is freed next.
TEMPLATE_TEST_CASE("wipe is not optimised away", "", (ntt::Ring<8380417, 256>), (ntt::Ring<8380417, 8192>)) {
  auto secret = std::make_unique<ntt::Poly<TestType>>(ntt::Poly<TestType>{1, 2, 3});
  zero_when_freed = false;
  watched = {secret->coefficients().data(), TestType::degree};
  REQUIRE(+watched[2] == 3);
  ntt::wipe(*secret);
  secret.reset();
  CHECK(zero_when_freed);
}

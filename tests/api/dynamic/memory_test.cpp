// How much memory products take, counted by replacing the allocation functions.
#include <algorithm>
#include <cstdlib>
#include <new>
#include <ntt/ntt.hpp>

#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>
#include "support/catch.hpp"

namespace {

std::size_t live = 0;
std::size_t peak = 0;
std::size_t allocations_left = SIZE_MAX;

/// Holds a block's size, and keeps every alignment that the library asks for.
constexpr std::size_t header = 64;

[[gnu::noinline]] void* take(std::size_t bytes) {
  if (allocations_left == 0) throw std::bad_alloc();
  --allocations_left;
  auto* block = static_cast<std::size_t*>(std::aligned_alloc(header, (bytes / header + 2) * header));
  if (block == nullptr) throw std::bad_alloc();
  *block = bytes;
  peak = std::max(peak, live += bytes);
  return block + header / sizeof *block;
}

[[gnu::noinline]] void give_back(void* memory) {
  if (memory == nullptr) return;
  auto* block = static_cast<std::size_t*>(memory) - header / sizeof(std::size_t);
  live -= *block;
  std::free(block);
}

/// The most that `work` held at once.
std::size_t bytes_for(const auto& work) {
  const std::size_t before = peak = live;
  work();
  return peak - before;
}

template <class T>
void check_dynamic(std::uint64_t q, std::size_t n) {
  const std::vector<T> a(n, 1);
  std::vector<T> out(n);
  const std::size_t operands = 2 * n * sizeof(T);
  const std::size_t used = bytes_for([&] {
    const ntt::DynamicRing ring(q, n);
    ring.multiply(out, a, a);
    CHECK((ring.has_transform() && out[n - 1] == n % q));
  });
  CAPTURE(q, n);
  CHECK(used > operands);
  CHECK(used <= 4 * operands);
}

template <int Bits, std::size_t N>
void check_static() {
  using R = ntt::Ring<ntt::find_prime(Bits, N), N>;
  const auto a = ntt::Poly<R>::generate([](std::size_t) { return 1; });
  const std::size_t used = bytes_for([&] { CHECK(ntt::Poly<R>(a * a)[N - 1] == N); });
  CHECK(used <= 4 * 2 * N * sizeof(typename R::Coefficient));
}

}  // namespace

void* operator new(std::size_t bytes) { return take(bytes); }
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return take(bytes); }
void* operator new(std::size_t bytes, std::align_val_t) { return take(bytes); }
void operator delete(void* memory) noexcept { give_back(memory); }
void operator delete(void* memory, std::size_t) noexcept { give_back(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { give_back(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { give_back(memory); }

TEST_CASE("A product in a DynamicRing takes at most 4 times its operands, tables included") {
  constexpr std::size_t n = 1 << 16;
  check_dynamic<std::uint16_t>(40961, 1 << 14);
  for (const unsigned bits : {30U, 32U}) check_dynamic<std::uint32_t>(ntt::find_prime(bits, n), n);
  for (const unsigned bits : {50U, 60U, 62U}) check_dynamic<std::uint64_t>(ntt::find_prime(bits, n), n);
}

TEST_CASE("A product in a static ring takes at most 4 times its operands, tables and result included") {
  check_static<32, 1 << 16>();
  check_static<60, 1 << 16>();
}

TEST_CASE("The tables that convolve keeps are bounded") {
  const std::size_t before = live;
  // These tables would take some 500 MiB in all.
  const std::vector<std::uint64_t> many(1 << 18, 1);
  for (const std::uint64_t q : ntt::find_primes(60, 1 << 19, 30))
    CHECK(ntt::convolve(many, many, q)[99] == 100);
  const std::size_t kept = live - before - many.size() * sizeof many[0];
  CHECK(kept > 100 << 20);
  CHECK(kept < 256 << 20);
}

TEST_CASE("After its first use, no call of a DynamicRing on buffers allocates") {
  for (const auto& ring : {ntt::DynamicRing(3329, 256), ntt::DynamicRing(ntt::find_prime(50, 512), 512),
                           ntt::DynamicRing(8192, 701)}) {
    const std::vector<std::int64_t> a(ring.degree(), -1);
    std::vector<std::uint64_t> out(ring.degree());
    const std::array spectra{ring.spectrum(a)};
    const auto calls = [&] {
      ring.multiply(out, a, out);
      ring.scale_powers(out, a, 3);
      ring.shift(out, out, 3);
      ring.automorphism(out, out, 3);
      ring.dot(out, spectra, spectra);
      if (!ring.has_transform()) return;
      ring.forward(out, a);
      ring.multiply_add_values(out, a, a);
      ring.automorphism_values(out, out, 3);
      ring.inverse(out);
    };
    CHECK(bytes_for(calls) > 0);
    CHECK(bytes_for(calls) == 0);
  }
}

TEST_CASE("Making a Modulus allocates nothing, and nor do its calls") {
  std::vector<std::uint64_t> a(1000, 3);
  const std::array rows{std::span(a), std::span(a)};
  const std::array factors{5, -1};
  for (const std::uint64_t q : {std::uint64_t{3329}, std::uint64_t{1} << 50, ~std::uint64_t{0}}) {
    CHECK(bytes_for([&] {
            const ntt::Modulus modulus(q);
            modulus.multiply_add(a, a, a);
            modulus.combine(a, rows, factors);
          }) == 0);
  }
}

TEST_CASE("Errors come before any large allocation") {
  const std::vector<long long> large(1 << 16, 1LL << 40);
  const auto refused = [](const auto& call) {
    return bytes_for([&] { CHECK_THROWS_AS(call(), ntt::Error); }) < 4096;
  };
  CHECK(refused([] { return ntt::DynamicRing(1, 1 << 20); }));
  CHECK(refused([] { return ntt::DynamicRing(998244353, 1 << 25); }));
  CHECK(refused([] { return ntt::DynamicRing(998244353, 1 << 20, {.root = 1}); }));
  CHECK(refused([&] { return ntt::convolve(large, large); }));
  CHECK(refused([&] { return ntt::convolve(large, large, 1); }));
}

TEST_CASE("convolve_into writes nothing, whichever allocation fails") {
  const std::vector<std::uint64_t> a(500, 1);
  const std::vector<std::uint64_t> before(2000, 7);
  std::vector<std::uint64_t> out = before;
  const auto succeeds_with = [&](std::size_t allocations, std::uint64_t q) {
    allocations_left = allocations;
    bool succeeded = true;
    try {
      ntt::convolve_into(out, a, a, q);
    } catch (const std::bad_alloc&) {
      succeeded = false;
    }
    allocations_left = SIZE_MAX;
    return succeeded;
  };
  std::size_t allocations = 0;
  // Each new modulus needs tables of its own.
  for (; !succeeds_with(allocations, 1000003 + allocations); ++allocations) REQUIRE(out == before);
  CHECK(allocations > 1);
  CHECK((out[499] == 500 && out.back() == 0));
}

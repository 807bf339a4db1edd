// By default, calls with run-time parameters leave nothing of a secret behind.
#include <ntt/ntt.h>

#include <span>

#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>
#include "api/traces.hpp"
#include "support/catch.hpp"

namespace {

using namespace traces;

const ntt::DynamicRing* ring;
std::array<std::uint64_t, 1 << 14> results;

auto numbers(std::size_t first = 0) { return std::span(secret).subspan(first, ring->degree()); }
auto out() { return std::span(results).first(ring->degree()); }

void dot_of_spectra() {
  const std::array spectra{ring->spectrum(numbers()), ring->spectrum(numbers(1))};
  ring->dot(out(), spectra, spectra);
}

void dot_of_values() {
  const std::array values{numbers(), numbers(1), numbers(2)};
  ring->dot_values(out(), values, values);
}

void check_calls() {
  check_no_trace("multiply", [] { ring->multiply(out(), numbers(), numbers(1)); });
  check_no_trace("add", [] { ring->add(out(), numbers(), numbers(1)); });
  check_no_trace("scale", [] { ring->scale(out(), numbers(), secret[0]); });
  check_no_trace("scale_powers", [] { ring->scale_powers(out(), numbers(), secret[0]); });
  check_no_trace("shift", [] { ring->shift(out(), numbers(), 3); });
  check_no_trace("automorphism", [] { ring->automorphism(out(), numbers(), 5); });
  check_no_trace("dot", dot_of_spectra);
  if (!ring->has_transform()) return;
  check_no_trace("forward", [] { ring->forward(out(), numbers()); });
  check_no_trace("inverse", [] { ring->inverse(out(), numbers()); });
  check_no_trace("dot_values", dot_of_values);
  check_no_trace("forward_columns", [] {
    const auto matrix = std::span(results).first(3 * ring->degree());
    for (std::size_t i = 0; i < 3; ++i)
      ring->negate(matrix.subspan(i * ring->degree(), ring->degree()), numbers(i));
    ring->forward_columns(matrix, 3);
  });
}

TEST_CASE("A DynamicRing leaves no trace") {
  for (const ntt::DynamicRing& one :
       {ntt::DynamicRing(3329, 256), ntt::DynamicRing(998244353, 1024),
        ntt::DynamicRing(ntt::find_prime(50, 512), 512), ntt::DynamicRing(ntt::find_prime(62, 512), 512),
        ntt::DynamicRing(12289, 8), ntt::DynamicRing(12289, 64), ntt::DynamicRing(8192, 701),
        ntt::DynamicRing::wrapping(256)}) {
    CAPTURE(one.modulus());
    ring = &one;
    check_calls();
  }
}

TEST_CASE("A DynamicRing that is told not to wipe leaves traces") {
  const ntt::DynamicRing unwiped(998244353, 1024, {.wiped = false});
  ring = &unwiped;
  CHECK(traces_of(dot_of_spectra).on_heap > 1024);
}

TEST_CASE("A Modulus leaves no trace") {
  static const ntt::Modulus modulus(1000000007);
  static const std::array rows{std::span(secret).first(999), std::span(secret).last(999)};
  check_no_trace("combine",
                 [] { modulus.combine(std::span(results).first(999), rows, std::span(secret).first(2)); });
  check_no_trace("power", [] { results[0] = modulus.power(secret[0], 65537); });
}

template <std::size_t Shorter>
void convolution() {
  ntt::convolve_into(std::span(results).first(4000), std::span(secret).first(3000),
                     std::span(secret).last(Shorter), 1000000007);
}

void product_in_c() {
  ntt_ring* handle = nullptr;
  const auto* const words = reinterpret_cast<const std::uint32_t*>(secret.data());
  ntt_ring_create(&handle, 12289, 1024, 0);
  ntt_multiply_u32(handle, reinterpret_cast<std::uint32_t*>(output.data()), words, words + 1);
  ntt_ring_destroy(handle);
}

TEST_CASE("convolve and the C interface leave no trace") {
  check_no_trace("schoolbook", convolution<3>);
  check_no_trace("transforms", convolution<900>);
  check_no_trace("C", product_in_c);
}

}  // namespace

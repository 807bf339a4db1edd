// By default a call leaves nothing of a secret behind.
#include <ntt/ntt.hpp>
#include <span>

#include "api/traces.hpp"
#include "support/catch.hpp"

namespace {

using namespace traces;
using ntt::Poly, ntt::Ring, ntt::Wiped;

template <class R>
auto secret_numbers(std::size_t first = 0) {
  return std::span(secret).subspan(first, R::degree);
}

template <class R>
void product() {
  const auto a = Poly<R>::from(secret_numbers<R>());
  const auto s = ntt::Small<R, 2>::clamp(secret_numbers<R>(1));
  keep(a * s - a * 3);
}

template <class R>
void spectra() {
  const auto a = ntt::forward(Poly<R>::from(secret_numbers<R>()));
  ntt::Sum<R> sum;
  sum.add(a * a, a);
  keep(sum.poly());
  keep(ntt::inverse(a + sum.spectrum()));
}

template <class R>
void coefficients() {
  const auto a = Poly<R>::generate([](std::size_t i) { return secret[i]; });
  keep(ntt::shift(a, 3) + ntt::automorphism(a, 5));
  keep(ntt::automorphism(ntt::forward(a), 5));
}

template <class R>
void buffers() {
  const auto out = std::span(output).first(R::degree);
  ntt::multiply<R>(out, secret_numbers<R>(), secret_numbers<R>(1));
  ntt::forward<R>(out);
  ntt::multiply_add_values<R>(out, out, secret_numbers<R>());
  ntt::inverse<R>(ntt::centered(out));
}

template <class R>
void reciprocal() {
  keep(ntt::reciprocal(Poly<R>::from(secret_numbers<R>())));
}

}  // namespace

TEST_CASE("without Wiped, a product leaves traces") {
  const Traces traces = traces_of(product<Ring<786433, 8192, ntt::arch::Scalar>>);
  CHECK(traces.on_heap > 8192);
  CHECK(traces_of(product<Ring<17, 64, ntt::arch::Scalar>>).on_stack > 64);
}

TEST_CASE("with Wiped, calls in a ring with a transform leave no trace") {
  using R = Ring<3329, 256, Wiped>;
  check_no_trace("product", product<R>);
  check_no_trace("spectra", spectra<R>);
  check_no_trace("coefficients", coefficients<R>);
  check_no_trace("buffers", buffers<R>);
}

TEST_CASE("with Wiped, values on the heap leave no trace") {
  using R = Ring<786433, 8192, Wiped, ntt::arch::Scalar>;
  check_no_trace("product", product<R>);
  check_no_trace("spectra", spectra<R>);
}

TEST_CASE("with Wiped, lifts, Toom and reciprocals leave no trace") {
  check_no_trace("lift", spectra<Ring<8192, 64, Wiped, ntt::method::Ntt, ntt::arch::Scalar>>);
  check_no_trace("Toom", product<Ring<2048, 61, Wiped, ntt::method::Toom>>);
  check_no_trace("trinomial", product<Ring<4591, 23, ntt::Trinomial<1, -1, -1>, Wiped, ntt::arch::Scalar>>);
  check_no_trace("reciprocal", reciprocal<Ring<4591, 761, ntt::Trinomial<1, -1, -1>, Wiped>>);
}

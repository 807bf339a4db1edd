// By default a call leaves nothing of a secret behind.
#include <ntt/ntt.hpp>
#include <ntt/schemes/newhope.hpp>
#include <ntt/schemes/ntru.hpp>
#include <ntt/schemes/ntruprime.hpp>
#include <span>

#include "api/traces.hpp"
#include "support/catch.hpp"

namespace {

using namespace traces;
using ntt::Poly, ntt::Ring, ntt::Unwiped;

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
void bytes() {
  using Vector = std::array<Poly<R>, 2>;
  const auto in = std::as_bytes(std::span(secret));
  const auto out = std::as_writable_bytes(std::span(output));
  const auto s =
      ntt::forward(ntt::binomial<std::array<ntt::Small<R, 2>, 2>>(in.first(ntt::packed_size<Vector, 4>)));
  const auto a = ntt::decompress<Vector, 10>(in.first(ntt::packed_size<Vector, 10>));
  ntt::pack<12>(out.first(ntt::packed_size<Vector, 12>), s[0] * s);
  ntt::compress<5>(out.first(ntt::packed_size<Vector, 5>), a + ntt::inverse(s));
}

void ntru_key() {
  using Scheme = ntt::schemes::NtruHps2048509;
  const auto f = Scheme::to_s3(Scheme::Poly::from(secret_numbers<Scheme::Ring>()));
  keep(Scheme::s3_inverse(f));
  keep(Scheme::sq_inverse(f));
}

void ntru_prime_key() {
  using Scheme = ntt::schemes::Sntrup653;
  keep(Scheme::r3_inverse(Scheme::to_r3(Scheme::Poly::from(secret_numbers<Scheme::Ring>()))));
}

void newhope_values() {
  using Scheme = ntt::schemes::NewHope512;
  static Scheme::Values values;
  new (&values) Scheme::Values(
      Scheme::natural_values(ntt::forward(Scheme::Poly::from(secret_numbers<Scheme::Ring>()))));
  keep(Scheme::from_natural_values(values));
}

template <class R>
void reciprocal() {
  keep(ntt::reciprocal(Poly<R>::from(secret_numbers<R>())));
}

}  // namespace

TEST_CASE("with Unwiped, a product leaves traces") {
  const Traces traces = traces_of(product<Ring<786433, 8192, Unwiped, ntt::arch::Scalar>>);
  CHECK(traces.on_heap > 8192);
  CHECK(traces_of(product<Ring<17, 64, Unwiped, ntt::arch::Scalar>>).on_stack > 64);
}

TEST_CASE("calls in a ring with a transform leave no trace") {
  using R = Ring<3329, 256>;
  check_no_trace("product", product<R>);
  check_no_trace("spectra", spectra<R>);
  check_no_trace("coefficients", coefficients<R>);
  check_no_trace("buffers", buffers<R>);
  check_no_trace("bytes", bytes<R>);
}

TEST_CASE("values on the heap leave no trace") {
  using R = Ring<786433, 8192, ntt::arch::Scalar>;
  check_no_trace("product", product<R>);
  check_no_trace("spectra", spectra<R>);
}

TEST_CASE("lifts, Toom and reciprocals leave no trace") {
  check_no_trace("lift", spectra<Ring<8192, 64, ntt::method::Ntt, ntt::arch::Scalar>>);
  check_no_trace("Toom", product<Ring<2048, 61, ntt::method::Toom>>);
  check_no_trace("trinomial", product<Ring<4591, 23, ntt::Trinomial<1, -1, -1>, ntt::arch::Scalar>>);
  check_no_trace("reciprocal", reciprocal<Ring<4591, 761, ntt::Trinomial<1, -1, -1>>>);
}

TEST_CASE("the schemes' own rings and arrays leave no trace") {
  check_no_trace("NTRU", ntru_key);
  check_no_trace("NTRU Prime", ntru_prime_key);
  check_no_trace("NewHope", newhope_values);
}

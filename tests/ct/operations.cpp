// Every public operation, in a ring like ML-KEM's: 16-bit words, and blocks of two within a register.
#include "rings.hpp"

namespace {

using ct::keep;
using R = ct::Ring<3137, 64>;
using Poly = ntt::Poly<R>;
using Small = ntt::Small<R, 1>;
using Spectrum = ntt::Spectrum<R>;
constexpr std::size_t n = R::degree;
static_assert(!ct::plan<R>.single, "the ring must run on the back end under test");

std::array<std::int16_t, n> buffer(const ct::Secrets& secrets, std::size_t which) {
  std::array<std::int16_t, n> numbers{};
  __builtin_memcpy(numbers.data(), secrets.narrow + which * n, sizeof numbers);
  return numbers;
}

}  // namespace

CT_PROBE(from, 0) {
  keep(Poly::from(std::span(secrets.any, n - 1)));
  keep(Poly::from(std::span(secrets.narrow, n)));
  keep(Poly::from(std::array{secrets.any[0] != 0, secrets.any[1] < 0}));
  keep(Poly{secrets.any[0], secrets.narrow[0], static_cast<std::uint32_t>(secrets.any[1]),
            static_cast<std::uint64_t>(secrets.any[2])});
#ifdef __SIZEOF_INT128__
  keep(Poly{ntt::detail::Int{secrets.any[0]} * secrets.any[1]});
#endif
}

CT_PROBE(coefficients, 0) {
  Poly a = ct::poly<R>(secrets);
  for (std::size_t i = 0; i < n; ++i) a.set(i, a.centered(i) + a[n - 1 - i]);
  keep(a);
}

CT_PROBE(arithmetic, 0) {
  const Poly a = ct::poly<R>(secrets);
  Poly b = ct::poly<R>(secrets, 1);
  keep(-a + b * secrets.any[0] - a * b);
  b += a;
  b *= secrets.narrow[0];
  b -= a;
  b *= a;
  keep(b);
  ntt::wipe(b);
}

CT_PROBE(equality, 0) {
  const Poly a = ct::poly<R>(secrets);
  const Poly b = ct::poly<R>(secrets, 1);
  keep(a == b);
  keep(ntt::forward(a) != ntt::forward(b));
}

CT_PROBE(transforms, 0) {
  const Spectrum a = ntt::forward(ct::poly<R>(secrets));
  Spectrum b = Spectrum::from_values(buffer(secrets, 0));
  b += a * b - a;
  b -= -a * secrets.any[0];
  keep(b.values());
  keep(ntt::inverse(a + b));
  ntt::wipe(b);
}

CT_PROBE(small_clamp, 0) {
  const Small s = Small::clamp(buffer(secrets, 0));
  keep(Poly(s));
  keep(s.centered(1) + s[2]);
}

CT_PROBE(small_from, 1) { keep(Small::from(std::span(secrets.ternary, n))); }

#ifdef __cpp_exceptions
CT_PROBE(small_refused, 1) {
  try {
    keep(Small::from(buffer(secrets, 0)));
  } catch (const ntt::Error& error) {
    keep(std::int64_t{secrets.any[__builtin_strlen(error.what())]});  // so the text must be public
  }
}
#endif

CT_PROBE(matrices, 0) {
  const std::array v{ntt::forward(ct::poly<R>(secrets)), ntt::forward(ct::poly<R>(secrets, 1))};
  const std::array m{v, std::array{v[1], v[0]}};
  keep(ntt::dot(v, m[1]));
  keep(ntt::matvec(m, v));
  keep(ntt::matvec_transposed(m, v));
}

CT_PROBE(reciprocal, 1) {
  const Poly a = ct::poly<R>(secrets);
  keep(ntt::reciprocal(a).value_or(a));
}

CT_PROBE(buffers, 0) {
  auto a = buffer(secrets, 0);
  auto b = buffer(secrets, 1);
  std::array<std::int64_t, n> wide{};
  ntt::multiply<R>(wide, a, b);
  keep(wide);
  ntt::forward<R>(a);
  ntt::multiply_values<R>(b, a, b);
  ntt::multiply_add_values<R>(b, a, a);
  ntt::inverse<R>(b);
  ntt::bit_reverse(b);
  keep(b);
}

CT_PROBE(sum, 0) {
  const Poly a = ct::poly<R>(secrets);
  const Spectrum b = ntt::forward(ct::poly<R>(secrets, 1));
  ntt::Sum<R> sum;
  for (int i = 0; i < 40; ++i) sum.add(b, b);  // more than it holds unreduced in 16-bit words
  sum.subtract(a, b * b);
  sum.add_values(buffer(secrets, 0), b);
  keep(sum.poly());
}

CT_PROBE(norm, 0) {
  const Poly a = ct::poly<R>(secrets);
  keep(ntt::norm(a));
  keep(ntt::norm(Small::clamp(a)));
  keep(a.centered());
}

CT_PROBE(symmetries, 0) {
  const Poly a = ct::poly<R>(secrets);
  keep(ntt::shift(a, -5));
  keep(ntt::automorphism(a, 5));
  keep(ntt::inverse(ntt::automorphism(ntt::forward(a), 5)));
}

CT_PROBE(views, 0) {
  auto a = buffer(secrets, 0);
  ntt::forward<R>(a);
  keep(Spectrum::from_values(ntt::reduced(a)).values());
  ntt::multiply_add_values<R>(ntt::reduced(a), ntt::reduced(a), ntt::reduced(a));
  ntt::inverse<R>(ntt::centered(ntt::reduced(a)));
  keep(a);
}

CT_PROBE(arrays, 0) {
  const auto v = ntt::tabulate<2>([&](std::size_t i) { return ct::poly<R>(secrets, i); });
  keep(ntt::norm(v - v[0] * v));
  keep(ntt::squared_norm(v));
  keep(ntt::dot(std::span(v), v));
  std::array values{buffer(secrets, 0), buffer(secrets, 1)};
  ntt::dot_values<R>(values[0], values, values);
  ntt::inverse<R>(values[0], secrets.any[0]);
  keep(values[0]);
}

CT_PROBE(bytes, 0) {
  std::array<std::uint8_t, ntt::packed_size<Poly, 12>> bytes{};
  const auto first = [&](std::size_t width) { return std::span(bytes).first(width * (n / 8)); };
  const Spectrum a = ntt::forward(ct::poly<R>(secrets));
  ntt::pack<12>(bytes, a * a);
  keep(ntt::unpack<Poly, 12>(bytes, 5));
  keep(Poly(ntt::binomial<ntt::Small<R, 3>>(first(6))));
  ntt::compress<11>(first(11), ntt::decompress<Poly, 5>(first(5)));
  keep(bytes);
}

CT_PROBE(bytes_that_fit, 1) {
  std::array<std::uint8_t, ntt::packed_size<Poly, 2>> bytes{};
  ntt::pack<2>(bytes, ct::small<R>(secrets), 1);
  keep(bytes);
}

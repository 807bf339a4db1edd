// Rings and moduli that are known only at run time, one for each way that DynamicRing has of working.
#include "rings.hpp"
// The library must see NTT_DECLASSIFY.
#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>

namespace {

constexpr std::uint64_t prime_30 = ntt::find_prime(30, 64);
constexpr std::uint64_t prime_49 = ntt::find_prime(49, 64);
constexpr std::uint64_t prime_62 = ntt::find_prime(62, 64);

const ntt::DynamicRing with_transform[] = {
    {3137, 64}, {prime_30, 64}, {prime_49, 64}, {prime_62, 64}, {17, 4}};
const ntt::DynamicRing without[] = {{8192, 64}, {2048, 67, {.cyclic = true}}, {prime_62 - 1, 64}, {1000, 5}};
const ntt::Modulus moduli[] = {ntt::Modulus(8192), ntt::Modulus(prime_49), ntt::Modulus(prime_62)};

void keep(const std::vector<std::int64_t>& numbers) { ct_keep(numbers.data(), numbers.size() * 8); }

std::vector<std::int64_t> multiply(const ntt::DynamicRing& ring, const ct::Secrets& secrets) {
  std::vector<std::int64_t> product(ring.degree());
  ring.multiply(product, std::span(secrets.any, ring.degree()), std::span(secrets.narrow, ring.degree()));
  keep(product);
  return product;
}

}  // namespace

CT_PROBE(dynamic_transforms, 0) {
  for (const ntt::DynamicRing& ring : with_transform) {
    auto a = multiply(ring, secrets);
    ring.forward(a);
    ring.multiply_values(a, a, a);
    ring.multiply_add_values(a, a, a);
    ring.inverse(a);
    keep(a);
  }
}

CT_PROBE(dynamic_lifts, 0) {
  for (const ntt::DynamicRing& ring : without) multiply(ring, secrets);
}

CT_PROBE(dynamic_columns, 0) {
  for (const ntt::DynamicRing& ring : with_transform) {
    std::vector<std::int64_t> matrix(secrets.any, secrets.any + 3 * ring.degree());
    ring.forward_columns(matrix, 3);
    ring.inverse_columns(matrix, 3);
    keep(matrix);
  }
}

CT_PROBE(modulus, 0) {
  const std::array rows{std::span(secrets.any, 21), std::span(secrets.any + 21, 21)};
  for (const ntt::Modulus& modulus : moduli) {
    std::vector<std::int64_t> sum(21);
    modulus.combine(sum, rows, std::span(secrets.any, 2));
    modulus.scale_add(sum, rows[0], modulus.power(secrets.any[1], 5));
    keep(sum);
  }
}

CT_PROBE(long_convolve, 0) {
  keep(ntt::convolve<998244353>(std::span(secrets.any, 130), std::span(secrets.any + 1, 129)));
  keep(ntt::convolve(std::span(secrets.any, 200), std::span(secrets.any + 1, 100), 1000000007));
  keep(ntt::convolve(std::span(secrets.any, 20), std::span(secrets.any + 1, 3), prime_62 - 1));
}

// DynamicRing and convolve, large enough for 512-bit vectors: one probe for each width of modulus.
#include "rings.hpp"
// The library must see NTT_DECLASSIFY.
#include <algorithm>
#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>

namespace {

constexpr std::size_t n = ct::Secrets::size;

const ntt::DynamicRing ring_14(12289, n);
const ntt::DynamicRing ring_30(ntt::find_prime(30, n), n);
const ntt::DynamicRing ring_31(2013265921, n);
const ntt::DynamicRing ring_49(ntt::find_prime(49, n), n);
const ntt::DynamicRing ring_60(ntt::find_prime(60, n), n);
const ntt::DynamicRing ring_incomplete(3329, n);
const ntt::DynamicRing ring_lifted(std::uint64_t{1} << 32, n);
const ntt::DynamicRing short_rings[] = {{12289, 8}, {12289, 64}, {ntt::find_prime(49, n), 8}};

/// As ntt::compiled makes it.
auto compiled_ring(std::uint64_t q) {
  const std::uint64_t root = ntt::DynamicRing(q, 4 * n).root();
  return ntt::detail::Entries<void, /*LongTiles=*/true>::make_ring({q, 4 * n, false, root, false});
}
const std::array with_long_tiles{compiled_ring(998244353), compiled_ring(ntt::find_prime(49, 4 * n)),
                                 compiled_ring(ntt::find_prime(60, 4 * n))};

void keep(const std::vector<std::int64_t>& numbers) { ct_keep(numbers.data(), numbers.size() * 8); }

std::vector<std::int64_t> multiply(const ntt::DynamicRing& ring, const ct::Secrets& secrets) {
  std::vector<std::int64_t> product(n);
  ring.multiply(product, std::span(secrets.any), std::span(secrets.narrow));
  keep(product);
  return product;
}

void transform(const ntt::DynamicRing& ring, const ct::Secrets& secrets) {
  auto a = multiply(ring, secrets);
  ring.forward(a);
  ring.multiply_add_values(a, a, a);
  ring.inverse(a);
  keep(a);
}

}  // namespace

CT_PROBE(dynamic_14, 0) { transform(ring_14, secrets); }
CT_PROBE(dynamic_30, 0) { transform(ring_30, secrets); }
CT_PROBE(dynamic_31, 0) { transform(ring_31, secrets); }
CT_PROBE(dynamic_49, 0) { transform(ring_49, secrets); }
CT_PROBE(dynamic_60, 0) { transform(ring_60, secrets); }
CT_PROBE(dynamic_incomplete, 0) { multiply(ring_incomplete, secrets); }
CT_PROBE(dynamic_lifted, 0) { multiply(ring_lifted, secrets); }

CT_PROBE(dynamic_short, 0) {
  for (const ntt::DynamicRing& ring : short_rings) {
    std::vector<std::int64_t> product(ring.degree());
    ring.multiply(product, std::span(secrets.any, ring.degree()), std::span(secrets.narrow, ring.degree()));
    keep(product);
  }
}

CT_PROBE(compiled_tiles, 0) {
  for (const auto& ring : with_long_tiles) {
    std::vector<std::int64_t> a(4 * n);
    for (std::size_t i = 0; i < a.size(); i += n) std::copy_n(secrets.any, n, &a[i]);
    for (const bool inverse : {false, true})
      ring->transform({a.data(), a.size(), sizeof a[0], false}, ntt::detail::input_at(a.data(), a.size()),
                      inverse);
    keep(a);
  }
}

CT_PROBE(convolve, 0) {
  keep(ntt::convolve(std::span(secrets.any, 130), std::span(secrets.any + 1, 127), 998244353));
}

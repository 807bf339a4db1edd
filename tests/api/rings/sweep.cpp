// Part SHARD, of SHARDS, of a seeded sweep over arbitrary rings. Each names one back end, which halves its
// compile time.
#include <iterator>
#include <utility>

#include "../subject.hpp"
#include "support/inputs.hpp"

namespace {

/// Of the first 150 rings, each whose plan differs from all before it in method, word, reducer, primes or
/// padding.
constexpr std::size_t swept[] = {0,  1,  3,  4,  5,  7,   10,  11,  13,  14,  15,  16,  18, 19,
                                 20, 21, 22, 24, 25, 26,  27,  28,  29,  30,  31,  32,  33, 36,
                                 39, 40, 42, 44, 48, 49,  50,  52,  56,  58,  61,  64,  66, 72,
                                 74, 77, 80, 84, 88, 102, 110, 114, 115, 117, 124, 136, 138};
constexpr std::size_t ring_count = std::size(swept);

constexpr support::Shape chosen[] = {
    {2, 1},
    {2, 2, true},
    {2, 3},
    {2, 127, true},
    {2, 256},
    {3, 3, true},
    {4, 2},
    {65536, 1},
    {65536, 3, true},
    {65536, 64},
    {65536, 761},
    {65535, 17},
    {32768, 100},
    {2147483647, 4096},
    {2147483646, 4095, true},
    {4591, 761, true},
    {3329, 2048},
    {12289, 768},
    {1 << 30, 33, true},
    {4294967296, 31},
    {(1ULL << 62) - 1, 48},
    {1ULL << 61, 5, true},
};

// Both numbers are spread evenly over their bit lengths.
constexpr support::Shape shape(std::size_t index) {
  if (index < std::size(chosen)) return chosen[index];
  support::Random random(index);
  const auto below_bits = [&](std::uint64_t least, std::uint64_t most) {
    const std::uint64_t top = std::uint64_t{1} << (least + random.below(most - least));
    return top + random.below(top);
  };
  return {below_bits(1, 31), static_cast<std::size_t>(below_bits(0, 12)), random.below(2) == 0};
}

template <std::size_t Index, support::Shape S = shape(Index)>
using Ring = ntt::Ring<S.q, S.n, std::conditional_t<S.cyclic, ntt::Cyclic, ntt::Negacyclic>,
                       std::conditional_t<Index % 2 == 0, api::VectorArch, ntt::arch::Scalar>>;

template <std::size_t... I>
std::vector<api::Subject> shard(std::index_sequence<I...>) {
  return {api::products<Ring<swept[(SHARD - 1) * sizeof...(I) + I]>>()...};
}

static_assert(ring_count % SHARDS == 0);
const api::Rings rings(shard(std::make_index_sequence<ring_count / SHARDS>{}));

}  // namespace

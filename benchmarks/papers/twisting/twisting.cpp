// Section 4.4 of Chung et al.: twist after every three layers, in place of reducing.
//
// Both sides transform modulo x^512 - 1 on AVX2, in three passes of three layers, with as few reductions as
// we found to fit 16 bits. Each lane holds a polynomial of its own, so neither side shuffles.
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "compare.hpp"
#include "support/inputs.hpp"

namespace bench {
namespace {

constexpr std::size_t n = 512, lanes = 16, tile = 8, butterflies = 12;
constexpr int input_bound = 4095;  // as in the paper

struct alignas(32) Lanes : std::array<std::int16_t, lanes> {};
using Polys = std::array<Lanes, n>;

constexpr std::size_t bit_reversed(std::size_t i, std::size_t count) {
  std::size_t reversed = 0;
  for (; count > 1; count /= 2, i /= 2) reversed = 2 * reversed + i % 2;
  return reversed;
}

constexpr std::int64_t power(std::int64_t base, std::size_t exponent, std::int64_t modulus) {
  std::int64_t result = 1;
  for (; exponent != 0; exponent /= 2, base = base * base % modulus) {
    if (exponent % 2 == 1) result = result * base % modulus;
  }
  return result;
}

/// A factor times 2^16, and that over q modulo 2^16. Each is there twice, as 32 bits broadcast for free.
struct Factor {
  std::uint32_t value, quotient;
};

template <int Q>
struct Field {
  /// Of order n.
  static constexpr std::int64_t root = [] {
    std::int64_t candidate = 2;
    while (power(candidate, n / 2, Q) != Q - 1) ++candidate;
    return candidate;
  }();

  static constexpr std::array<Factor, n> powers = [] {
    constexpr std::int64_t q_inverse = power(Q, (1 << 15) - 1, 1 << 16);
    const auto twice = [](std::int64_t x) { return static_cast<std::uint32_t>(x & 0xffff) * 0x10001; };
    std::array<Factor, n> table{};
    for (std::size_t i = 0; i < n; ++i) {
      const std::int64_t centred = ((power(root, i, Q) << 16) + Q / 2) % Q - Q / 2;
      table[i] = {twice(centred), twice(centred * q_inverse)};
    }
    return table;
  }();

  /// Of each block in a layer.
  static constexpr std::array<Factor, n / 2> twiddles = [] {
    std::array<Factor, n / 2> table{};
    for (std::size_t i = 0; i < n / 2; ++i) table[i] = powers[bit_reversed(i, n / 2)];
    return table;
  }();

  /// The largest magnitude of a product, given that of x: |x w - m q| / 2^16, with |w| < q/2 and |m| <= 2^15.
  static constexpr int product_bound(int x) { return (x * (Q / 2) + (Q << 15)) >> 16; }

  /// Their Algorithm 15.
  [[gnu::target("avx2"), gnu::always_inline]] static __m256i multiply(__m256i x, Factor w) {
    const __m256i m = _mm256_mullo_epi16(x, _mm256_set1_epi32(static_cast<int>(w.quotient)));
    return _mm256_sub_epi16(_mm256_mulhi_epi16(x, _mm256_set1_epi32(static_cast<int>(w.value))),
                            _mm256_mulhi_epi16(m, _mm256_set1_epi16(Q)));
  }
};

/// One of a tile's butterflies. A reduction is a product by 1.
struct Butterfly {
  std::size_t layer, block, low, high;
  bool multiplies_high, reduces_low;
};

struct Pass {
  std::array<Butterfly, butterflies> steps{};
  std::size_t products = 0;  ///< for a tile
  int bound = 0;             ///< of its results
};

/// For each pass, which operands of each butterfly are multiplied: high, low, both or none (-).
using Placement = std::array<std::string_view, 3>;

// Each side has a placement of its own. Reducing as late as possible takes more products, above all on the
// plain side.
template <int Q, bool Twisted>
constexpr Placement placement;
template <>
constexpr Placement placement<7681, false>{"------hhlhhh", "bhhhhhhhhhhh", "bhhhhhhhhhhh"};
template <>
constexpr Placement placement<7681, true>{"------hh-hhh", "------hhlhhh", "------hhlhhh"};
template <>
constexpr Placement placement<10753, false>{"------hhlhhh", "hbhhbhbhhhhh", "bbhhhhhhhhhh"};
template <>
constexpr Placement placement<10753, true>{"------hh-hhh", "----l-hhhhhh", "----l-hhhhhh"};

/// Does not compile if a sum could overflow, or a twiddle is left out.
/// `cyclic`: the pass starts modulo x^m - 1, so the first twiddle of each layer is 1.
template <int Q>
consteval Pass plan_pass(std::string_view multiplied, int bound, bool cyclic, bool twists) {
  Pass pass;
  std::array<int, tile> bounds{};
  bounds.fill(bound);
  const auto multiply = [&pass](int& x) {
    x = Field<Q>::product_bound(x);
    ++pass.products;
  };
  for (std::size_t i = 0; i < butterflies; ++i) {
    const std::size_t layer = i / 4, half = 4 >> layer, block = i % 4 / half,
                      low = 2 * half * block + i % half;
    const bool multiplies_high = multiplied[i] == 'h' || multiplied[i] == 'b';
    const bool reduces_low = multiplied[i] == 'l' || multiplied[i] == 'b';
    if (!multiplies_high && (!cyclic || block != 0)) throw std::logic_error("this twiddle is not 1");
    int &a = bounds[low], &b = bounds[low + half];
    if (multiplies_high) multiply(b);
    if (reduces_low) multiply(a);
    if (a + b > INT16_MAX) throw std::logic_error("this sum could overflow");
    a = b = a + b;
    pass.steps[i] = {layer, block, low, low + half, multiplies_high, reduces_low};
  }
  if (twists) std::ranges::for_each(bounds, multiply);
  pass.bound = std::ranges::max(bounds);
  return pass;
}

/// A pass, and the passes after it.
template <int Q, bool Twisted, std::size_t Index = 0, int Bound = input_bound>
struct Transform {
  using F = Field<Q>;
  static constexpr std::size_t size = n >> 3 * Index, distance = size / tile;
  static constexpr bool last = distance == 1, cyclic = Twisted || Index == 0, twists = Twisted && !last;
  static constexpr Pass pass = plan_pass<Q>(placement<Q, Twisted>[Index], Bound, cyclic, twists);
  using Rest = Transform<Q, Twisted, Index + 1, pass.bound>;

  static constexpr std::size_t products() {
    if constexpr (last) {
      return n / tile * pass.products;
    } else {
      return n / tile * pass.products + Rest::products();
    }
  }

  /// Factor f is modulo x^distance - t^distance, and its coefficient j is multiplied by t^j.
  static constexpr auto twist = [] {
    std::array<std::array<Factor, tile>, distance> table{};
    for (std::size_t j = 0; j < distance; ++j) {
      for (std::size_t f = 0; f < tile; ++f) table[j][f] = F::powers[n / size * bit_reversed(f, tile) * j];
    }
    return table;
  }();

  template <std::size_t... Step>
  [[gnu::target("avx2"), gnu::always_inline]] static void layers(__m256i* x, std::size_t block,
                                                                 std::index_sequence<Step...>) {
    (butterfly<pass.steps[Step]>(x, block), ...);
  }

  template <Butterfly B>
  [[gnu::target("avx2"), gnu::always_inline]] static void butterfly(__m256i* x, std::size_t block) {
    __m256i a = x[B.low], b = x[B.high];
    if constexpr (B.multiplies_high) b = F::multiply(b, F::twiddles[(block << B.layer) + B.block]);
    if constexpr (B.reduces_low) a = F::multiply(a, F::powers[0]);
    x[B.low] = _mm256_add_epi16(a, b);
    x[B.high] = _mm256_sub_epi16(a, b);
  }

  [[gnu::target("avx2")]] static void run(Polys& polys) {
    for (std::size_t block = 0; block < n / size; ++block) {
      for (std::size_t j = 0; j < distance; ++j) {
        auto* at = reinterpret_cast<__m256i*>(&polys[block * size + j]);
        __m256i x[tile];
#pragma GCC unroll 8
        for (std::size_t f = 0; f < tile; ++f) x[f] = at[f * distance];
        layers(x, cyclic ? 0 : block, std::make_index_sequence<butterflies>{});
#pragma GCC unroll 8
        for (std::size_t f = 0; f < tile; ++f)
          at[f * distance] = twists ? F::multiply(x[f], twist[j][f]) : x[f];
      }
    }
    if constexpr (!last) Rest::run(polys);
  }
};

/// Two lanes are at the ends of the input's range, and the others seeded.
Polys inputs() {
  support::Random random(1);
  Polys polys;
  for (Lanes& coefficient : polys) {
    for (std::int16_t& x : coefficient)
      x = static_cast<std::int16_t>(static_cast<int>(random.next() % (2 * input_bound + 1)) - input_bound);
    coefficient[0] = input_bound;
    coefficient[1] = -input_bound;
  }
  return polys;
}

/// Checks every value by Horner's rule.
template <int Q, bool Twisted>
Loop transform() {
  if (!__builtin_cpu_supports("avx2")) throw std::runtime_error("this benchmark needs AVX2");
  const Polys in = inputs();
  Polys out = in;
  Transform<Q, Twisted>::run(out);
  for (std::size_t k = 0; k < n; ++k) {
    const std::int64_t point = power(Field<Q>::root, bit_reversed(k, n), Q);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::int64_t value = 0;
      for (std::size_t i = n; i-- > 0;) value = (value * point + in[i][lane]) % Q;
      if ((value - out[k][lane]) % Q != 0) throw std::runtime_error("a wrong transform");
    }
  }
  // In place, to stay in the first cache. Later rounds overflow, which changes no time.
  return repeat([out]() mutable { Transform<Q, Twisted>::run(out); });
}

template <int Q, bool Twisted>
Side side() {
  return {std::string(Twisted ? "twisting, " : "reducing, ") +
              std::to_string(Transform<Q, Twisted>::products()) + " products",
          transform<Q, Twisted>, lanes};
}

const Rows rows([] {
  compare("twisting/7681", side<7681, true>(), side<7681, false>());
  compare("twisting/10753", side<10753, true>(), side<10753, false>());
});

}  // namespace
}  // namespace bench

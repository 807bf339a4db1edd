// The techniques of sections 4.3 and 4.4 of Weenink's thesis, on NewHope's own transform: Gentleman-Sande
// from bit-reversed order, with two coefficients in a register. Layer 0 lies within a register and is the
// same for all, so the nine others are counted.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <utility>

#include "mark.hpp"
#include "support/inputs.hpp"

namespace {

using Pair = std::uint64_t;  // two fields of 32 bits
constexpr std::uint64_t q = 12289, root = 49, both = 0x100000001;
constexpr std::size_t n = 1024, pairs = n / 2, layers = 9;
using Pairs = std::array<Pair, pairs>;

constexpr std::size_t bit_reversed(std::size_t i, std::size_t count) {
  std::size_t reversed = 0;
  for (; count > 1; count /= 2, i /= 2) reversed = 2 * reversed + i % 2;
  return reversed;
}

/// Of each block in a layer, times Montgomery's 2^18.
constexpr auto twiddles = [] {
  std::array<std::uint16_t, pairs> table{};
  std::uint64_t power = (1 << 18) % q;
  for (std::size_t i = 0; i < pairs; ++i, power = power * root % q)
    table[bit_reversed(i, pairs)] = static_cast<std::uint16_t>(power);
  return table;
}();

/// The compiler would choose between a multiplication and shifts itself, if it saw through this.
Pair opaque(Pair x) {
  asm("" : "+r"(x));
  return x;
}

struct Multiplications {
  static Pair by_5(Pair x) { return x * opaque(5); }
  static Pair by_q(Pair x) { return x * opaque(q); }
  static Pair by_q_inverse(Pair x) { return x * opaque(q - 2); }  // -1/q modulo 2^18
};

struct ShiftsAndAdditions {
  static Pair by_5(Pair x) { return opaque(x << 2) + x; }
  static Pair by_q(Pair x) { return by_q_less_1(x) + x; }
  static Pair by_q_inverse(Pair x) { return by_q_less_1(x) - x; }
  static Pair by_q_less_1(Pair x) { return opaque(opaque(x << 1) + x) << 12; }
};

template <class Products>
struct Transform {
  /// Each field from below 10^9 to below 2^14. One product for both would carry from the low field to the
  /// high.
  static Pair montgomery(Pair a) {
    constexpr Pair low = 0xffffffff, mask = (1 << 18) - 1;
    const Pair u = (Products::by_q_inverse(a & ~low) & mask << 32) | (Products::by_q_inverse(a) & mask);
    return (a + Products::by_q(u)) >> 18 & 0x3fff * both;
  }

  /// Each field from below 2^16 to below 2^14.
  static Pair barrett(Pair a) { return a - Products::by_q(Products::by_5(a) >> 16 & 0xffff * both); }

  /// Layer 0 here is the transform's layer 1. Every other layer reduces its sums.
  template <std::size_t Layer>
  [[gnu::always_inline]] static void butterfly(Pair& a, Pair& b, std::size_t place) {
    const Pair sum = a + b;
    b = montgomery((a + 3 * q * both - b) * twiddles[place >> (Layer + 1)]);
    a = Layer % 2 == 0 ? barrett(sum) : sum;
    asm volatile("" : "+r"(a), "+r"(b));  // in order, as in assembly: the compiler would interleave and spill
  }

  /// Loads the 2^Depth registers of a tile, runs that many layers on them, and stores them.
  template <std::size_t First, std::size_t Depth>
  [[gnu::always_inline]] static void tile(Pairs& x, std::size_t number) {
    constexpr std::size_t distance = 1 << First, size = 1 << Depth;
    const std::size_t start = number / distance * distance * size + number % distance;
    Pair held[size];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < size; ++i) held[i] = x[start + i * distance];
    [&]<std::size_t... Step>(std::index_sequence<Step...>) __attribute__((always_inline)) {
      constexpr auto layer = [](std::size_t step) { return step / (size / 2); };
      constexpr auto low = [](std::size_t step) {
        const std::size_t i = step % (size / 2), half = std::size_t{1} << step / (size / 2);
        return i / half * 2 * half + i % half;
      };
      (butterfly<First + layer(Step)>(held[low(Step)], held[low(Step) + (1 << layer(Step))],
                                      start + low(Step) * distance),
       ...);
    }(std::make_index_sequence<Depth * size / 2>{});
#pragma GCC unroll 16
    for (std::size_t i = 0; i < size; ++i) x[start + i * distance] = held[i];
  }

  /// Tiles `from` up to `to`.
  template <std::size_t First, std::size_t Depth>
  static void sweep(Pairs& x, std::size_t from = 0, std::size_t to = pairs >> Depth) {
    for (std::size_t number = from; number < to; ++number) tile<First, Depth>(x, number);
  }

  /// With a depth of 1, the thesis's parallel method.
  template <std::size_t Depth, std::size_t First = 0>
  static void blockwise(Pairs& x) {
    sweep<First, std::min(Depth, layers - First)>(x);
    if constexpr (First + Depth < layers) blockwise<Depth, First + Depth>(x);
  }

  /// Layers end at the top and at the bottom in turn. The four registers at that end stay for the next layer.
  template <std::size_t Layer = 0>
  static void pendulum(Pairs& x) {
    constexpr std::size_t count = pairs / 2, distance = 1 << Layer;
    constexpr bool upwards = Layer % 2 == 0, last = Layer + 1 == layers;
    // Butterflies are numbered along the way. The previous layer did two of them, and the last tile does two.
    const auto along = [&x](std::size_t from, std::size_t to) {
      for (std::size_t i = from; i < to; ++i) tile<Layer, 1>(x, upwards ? i : count - 1 - i);
    };
    constexpr std::size_t second_done = distance / 2, first_kept = count - 1 - distance;
    along(1, second_done);
    if constexpr (last) {
      along(second_done + 1, count);
    } else {
      along(Layer == 0 ? 0 : second_done + 1, first_kept);
      along(first_kept + 1, count - 1);
      tile<Layer, 2>(x, upwards ? pairs / 4 - 1 : 0);
      pendulum<Layer + 1>(x);
    }
  }
};

std::array<std::uint64_t, n> coefficients;
bool checking = false;
int failures = 0;

/// Whether x holds the polynomial's values at the powers of the root, by Horner's rule.
bool is_transform(const Pairs& x) {
  std::uint64_t point = 1;
  for (std::size_t k = 0; k < n; ++k, point = point * root % q) {
    std::uint64_t value = 0;
    for (std::size_t i = n; i-- > 0;) value = (value * point + coefficients[i]) % q;
    if ((x[k / 2] >> k % 2 * 32 & 0xffffffff) % q != value) return false;
  }
  return true;
}

/// Layer 0, with its sums unreduced.
Pairs after_first_layer() {
  Pairs x;
  for (std::size_t i = 0; i < pairs; ++i) {
    const std::uint64_t a = coefficients[bit_reversed(2 * i, n)],
                        b = coefficients[bit_reversed(2 * i + 1, n)];
    x[i] = (a + b) | Transform<Multiplications>::montgomery((a + 3 * q - b) * twiddles[i]) << 32;
  }
  return x;
}

[[gnu::noinline]] void count(const char* merging, const char* products, void (*transform)(Pairs&), Pairs x) {
  mark();
  transform(x);
  mark();
  std::printf("%s\t%s\n", merging, products);
  if (!checking || is_transform(x)) return;
  std::fprintf(stderr, "ntt: wrong result: %s, %s\n", merging, products);
  ++failures;
}

template <class Products>
void count_each(const char* products, const Pairs& x) {
  count("no merging", products, Transform<Products>::template blockwise<1>, x);
  count("pendulum", products, Transform<Products>::template pendulum<>, x);
  count("blockwise, 3 layers", products, Transform<Products>::template blockwise<3>, x);
  count("blockwise, 4 layers", products, Transform<Products>::template blockwise<4>, x);
}

}  // namespace

int main(int argc, char**) {
  checking = argc > 1;
  support::Random random(1);
  support::fill(coefficients, support::Pattern::uniform, q, random);
  const Pairs x = after_first_layer();
  count_each<Multiplications>("multiplications", x);
  count_each<ShiftsAndAdditions>("shifts and additions", x);
  return failures == 0 ? 0 : 1;
}

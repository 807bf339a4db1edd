// Reciprocals of polynomials over Z_2 and Z_3, by the division steps of Bernstein and Yang ("Fast
// constant-time gcd computation and modular inversion", 2019), bit-sliced.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN

/// 128 bits, in one vector register where the processor has them. Bit k is bit k / 2 of half k % 2.
struct BitPlane {
  using Halves = Vector<std::uint64_t, 2>;
  Halves halves;

  static BitPlane of(std::uint64_t bit) { return {Halves{bit, 0}}; }
  static BitPlane filled(std::uint64_t mask) { return {Halves{mask, mask}}; }
  [[nodiscard]] std::uint64_t first() const { return halves[0] & 1; }

  /// Moves every bit by one place.
  [[nodiscard]] BitPlane up() const { return {Halves{halves[1] << 1, halves[0]}}; }
  [[nodiscard]] BitPlane down() const { return {Halves{halves[1], halves[0] >> 1}}; }

  BitPlane operator^(const BitPlane& other) const { return {halves ^ other.halves}; }
  BitPlane operator&(const BitPlane& other) const { return {halves & other.halves}; }
  BitPlane operator|(const BitPlane& other) const { return {halves | other.halves}; }
};

/// 128 elements of Z_P, one at each bit position.
template <unsigned P>
struct BitSlice;

template <>
struct BitSlice<2> {
  BitPlane nonzero;

  /// Any residue modulo a power of two will do: only its parity is read.
  static BitSlice of(std::uint64_t residue) { return {BitPlane::of(residue & 1)}; }
  [[nodiscard]] std::uint64_t first() const { return nonzero.first(); }

  /// Applies f to each plane, and the same plane of the others.
  template <class F, class... Others>
  [[nodiscard]] BitSlice map(F f, const Others&... others) const {
    return {f(nonzero, others.nonzero...)};
  }

  BitSlice operator-() const { return *this; }
  BitSlice operator+(const BitSlice& other) const { return {nonzero ^ other.nonzero}; }
  BitSlice operator*(const BitSlice& other) const { return {nonzero & other.nonzero}; }
};

template <>
struct BitSlice<3> {
  BitPlane nonzero;
  BitPlane negative;  // set only where `nonzero` is

  /// The residue must be 0, 1 or 2.
  static BitSlice of(std::uint64_t residue) {
    return {BitPlane::of((residue | residue >> 1) & 1), BitPlane::of(residue >> 1)};
  }
  [[nodiscard]] std::uint64_t first() const { return nonzero.first() + negative.first(); }

  template <class F, class... Others>
  [[nodiscard]] BitSlice map(F f, const Others&... others) const {
    return {f(nonzero, others.nonzero...), f(negative, others.negative...)};
  }

  BitSlice operator-() const { return {nonzero, nonzero ^ negative}; }

  /// Boothby and Bradshaw's sum in six operations.
  BitSlice operator+(const BitSlice& other) const {
    const BitPlane left = nonzero ^ other.negative;
    const BitPlane right = negative ^ other.nonzero;
    return {(left ^ negative) | (right ^ other.negative), left & right};
  }

  BitSlice operator*(const BitSlice& other) const {
    const BitPlane both = nonzero & other.nonzero;
    return {both, (negative ^ other.negative) & both};
  }
};

/// What a reciprocal of n coefficients is taken modulo: x^n - 1, Phi = (x^n - 1)/(x - 1), or x^n - x - 1.
enum class InverseModulo { binomial, phi, trinomial };

/// The working state of one reciprocal in Z_P[x] modulo `D`, for P = 2 or 3 and N >= 2. It takes about
/// N (P - 1) / 2 bytes, and needs no initial value.
///
/// Coefficient i of each polynomial is element i / rows of slice i % rows. A product with x then moves
/// whole slices along, and shifts only the one that wraps round.
template <unsigned P, std::size_t N, InverseModulo D>
class Divsteps {
 public:
  /// Writes the N coefficients of 1/a to `out`, in [0, P), and returns all ones. If there is no
  /// reciprocal it returns zero, and `out` means nothing, except that a = 0 gives 0.
  /// Modulo Phi, a[N - 1] counts as zero and out[N - 1] is zero. `out` may be `a`.
  /// Timing: 2 N steps of N / 128 slices each, whatever a is.
  template <class T>
  NTT_ENTRY std::uint64_t invert(T* out, const T* a) {
    load(a);
    std::uint64_t delta = 1;  // signed, in two's complement
    for (std::size_t i = 0; i < 2 * degree - 1; ++i) delta = step(delta);
    store(out);
    // The gcd has degree delta / 2.
    return opaque((delta | (0 - delta)) >> 63) - 1;
  }

 private:
  using Slice = BitSlice<P>;
  static constexpr std::size_t degree = D == InverseModulo::phi ? N - 1 : N;
  static constexpr std::size_t rows = degree / 128 + 1;

  static Slice up(const Slice& s) {
    return s.map([](const BitPlane& x) { return x.up(); });
  }
  static Slice down(const Slice& s) {
    return s.map([](const BitPlane& x) { return x.down(); });
  }
  static Slice select(const BitPlane& mask, const Slice& yes, const Slice& no) {
    return yes.map([&mask](const BitPlane& x, const BitPlane& y) { return y ^ (mask & (x ^ y)); }, no);
  }
  static Slice spread_first(const Slice& s) {
    return s.map([](const BitPlane& x) { return BitPlane::filled(opaque(0 - x.first())); });
  }

  static constexpr unsigned divisor_term(std::size_t power) {
    if (D == InverseModulo::phi || power == degree) return 1;
    return power == 0 || (D == InverseModulo::trinomial && power == 1) ? P - 1 : 0;
  }

  // f is the divisor and g is a, both with their coefficients reversed.
  template <class T>
  void load(const T* a) {
    for (std::size_t row = 0; row < rows; ++row) f_[row] = g_[row] = v_[row] = r_[row] = Slice{};
    r_[0] = Slice::of(1);
    for (std::size_t i = degree + 1, row = degree % rows; i-- > 0; row = (row == 0 ? rows : row) - 1) {
      f_[row] = up(f_[row]) + Slice::of(divisor_term(degree - i));
      g_[row] = up(g_[row]) + Slice::of(i < degree ? a[degree - 1 - i] : T{0});
    }
  }

  // (f, g) becomes (swap ? g : f, (g - f g(0) / f(0)) / x), and (v, r) becomes (x (swap ? r : v),
  // r - v g(0) / f(0)). The paper swaps first, which changes the new g and r only by a common unit.
  std::uint64_t step(std::uint64_t delta) {
    const Slice factor = spread_first(-(f_[0] * g_[0]));  // f(0) is 1 or -1, its own reciprocal
    const std::uint64_t swapping = opaque(0 - ((0 - delta) >> 63 & g_[0].nonzero.first()));
    const BitPlane swap = BitPlane::filled(swapping);

    const Slice lowest = g_[0] + factor * f_[0];
    f_[0] = select(swap, g_[0], f_[0]);
    for (std::size_t row = 1; row < rows; ++row) {
      const Slice f = f_[row], g = g_[row];
      f_[row] = select(swap, g, f);
      g_[row - 1] = g + factor * f;
    }
    g_[rows - 1] = down(lowest);

    Slice carried = up(select(swap, r_[rows - 1], v_[rows - 1]));
    for (std::size_t row = 0; row < rows; ++row) {
      const Slice v = v_[row], r = r_[row];
      r_[row] = r + factor * v;
      v_[row] = carried;
      carried = select(swap, r, v);
    }
    return (delta ^ swapping) - swapping + 1;
  }

  // The reciprocal is v / (x f(0)), reversed.
  template <class T>
  void store(T* out) const {
    const Slice unit = spread_first(f_[0]);
    out[N - 1] = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      Slice v = v_[row] * unit;
      // NOLINTNEXTLINE(bugprone-infinite-loop): rows is at least 1
      for (std::size_t i = row; i <= degree; i += rows, v = down(v)) {
        if (i > 0) out[degree - i] = static_cast<T>(v.first());
      }
    }
  }

  Slice f_[rows], g_[rows], v_[rows], r_[rows];
};

NTT_DETAIL_END

// A ring as mathematics: its modulus, its quotient and its standard transform. Static and run-time rings
// are checked by the same rules.
#pragma once

#include "ntt/math/modular.hpp"
#include "ntt/plan/factorization.hpp"
#include "ntt/plan/plan_error.hpp"

NTT_DETAIL_BEGIN

/// The polynomial x^n + middle x^power + constant.
struct Quotient {
  std::int64_t constant = 1;
  bool is_trinomial = false;
  std::int64_t middle = 0;
  std::uint64_t power = 0;

  /// As Factorization::cyclotomic, or 0 where roots of unity do not split it.
  [[nodiscard]] constexpr int cyclotomic(int n) const {
    if (!is_trinomial) return constant == 1 ? 2 : 1;
    return 2 * power == static_cast<std::uint64_t>(n) && middle == -1 && constant == 1 ? 6 : 0;
  }

  friend constexpr bool operator==(const Quotient&, const Quotient&) = default;
};

inline constexpr Quotient negacyclic{1};
inline constexpr Quotient cyclic{-1};

struct RingShape {
  std::uint64_t q = 0;  ///< 0 for 2^64
  int n = 0;
  Quotient quotient = {};
  bool root_named = false;
  std::uint64_t root = 0;
};

/// The order of x: n where x^n is 1, and 2n where it is -1.
constexpr std::size_t period_of(const RingShape& ring) {
  return static_cast<std::size_t>(ring.n) * (ring.quotient == cyclic ? 1 : 2);
}

/// The m for which root^(2^(m - 1)) = -1, so that it has the order 2^m modulo every factor of an odd q; else
/// -1.
constexpr int principal_order_bits(std::uint64_t root, std::uint64_t q) {
  if (root == 1) return 0;
  for (int bits = 1; bits < 64; ++bits, root = mul_mod(root, root, q)) {
    if (root == q - 1) return bits;
  }
  return -1;
}

/// Whether the named root is all there is to go by.
constexpr bool relies_on_root(const RingShape& ring) {
  return ring.root_named && ring.q % 2 == 1 && !is_prime(ring.q);
}

/// As many radix-2 layers as there are roots for. It is the standard transform when its block is at most 8.
NTT_NOINLINE constexpr Factorization standard_factorization(const RingShape& ring) {
  const int cyclotomic = ring.quotient == cyclic ? 1 : 2;
  const int order_bits =
      relies_on_root(ring) ? principal_order_bits(ring.root, ring.q) : std::countr_zero(ring.q - 1);
  const int layers =
      larger(0, smaller(order_bits + 1 - cyclotomic, std::countr_zero(static_cast<unsigned>(ring.n))));
  return {ring.n >> layers, layers, 0, cyclotomic};
}

inline constexpr int longest_standard_block = 8;

/// Whether it could have a standard transform, if only it had the roots.
constexpr bool splits_evenly(const RingShape& ring) {
  return ring.q % 2 == 1 && !ring.quotient.is_trinomial &&
         is_power_of_two(static_cast<std::uint64_t>(ring.n));
}

NTT_NOINLINE constexpr bool has_transform(const RingShape& ring) {
  return splits_evenly(ring) && standard_factorization(ring).block <= longest_standard_block &&
         (ring.root_named || is_prime(ring.q));
}

/// Checks the numbers as a user gives them, before they make a RingShape.
constexpr PlanError check_size(std::uint64_t q, bool wraps, std::uint64_t n) {
  if (q < 2 && !wraps) return {ErrorCode::modulus};
  if (n < 1 || n > degree_limit) return {ErrorCode::degree};
  return {};
}

constexpr PlanError check_shape(const RingShape& ring) {
  const Quotient& quotient = ring.quotient;
  if (quotient.is_trinomial && (quotient.power < 1 || quotient.power >= static_cast<std::uint64_t>(ring.n)))
    return {ErrorCode::trinomial, quotient.power};
  if (!ring.root_named) return {};

  if (splits_evenly(ring) && relies_on_root(ring)) {
    if (principal_order_bits(ring.root % ring.q, ring.q) < 0)
      return {ErrorCode::root_not_principal, ring.root};
    if (!has_transform(ring))
      return {ErrorCode::root_order, ring.root,
              static_cast<std::uint64_t>(ring.n * quotient.cyclotomic(ring.n))};
  }
  if (!has_transform(ring)) return {ErrorCode::no_transform};
  const std::uint64_t order = standard_factorization(ring).order();
  if (ring.root >= ring.q || !has_order(ring.root, order, ring.q))
    return {ErrorCode::root_order, ring.root, order};
  return {};
}

/// Which root of unity a transform is built on.
struct RootChoice {
  bool smallest = false;  ///< else any, unless one is named
  std::uint64_t named = 0;
  std::uint64_t named_order = 0;

  [[nodiscard]] constexpr std::uint64_t find(std::uint64_t order, std::uint64_t modulus) const {
    if (named != 0) return pow_mod(named, named_order / order, modulus);
    return smallest ? smallest_root(order, modulus) : any_root(order, modulus);
  }
};

/// For a transform modulo q itself: the standard one, or any other.
constexpr RootChoice root_choice(const RingShape& ring, bool standard) {
  if (!ring.root_named) return {standard};
  return {false, ring.root, standard_factorization(ring).order()};
}

constexpr std::uint64_t standard_root(const RingShape& ring) {
  return root_choice(ring, true).find(standard_factorization(ring).order(), ring.q);
}

NTT_DETAIL_END

// What the planner is asked: a ring with its options, and a job to do in it. And why it may refuse.
#pragma once

#include "ntt/plan/codelet_builder.hpp"
#include "ntt/plan/factorization.hpp"

NTT_DETAIL_BEGIN

enum class Method : std::uint8_t { any, ntt, toom, karatsuba, schoolbook };

constexpr const char* name_of(Method method) {
  constexpr const char* names[] = {"any", "ntt", "toom", "karatsuba", "schoolbook"};
  return names[static_cast<int>(method)];
}

/// The reducers to choose from.
struct Reducers {
  const ReducerModel* const* list = nullptr;
  int count = 0;
};

struct RingSpec {
  std::uint64_t q = 0;
  int n = 0;
  bool cyclic = false;

  const ArchModel* arch = nullptr;
  bool arch_named = false;
  Reducers reducers = {};
  bool reducer_named = false;
  bool needs_own_prime = false;  ///< the reducer works from the shape of q
  WordType word = {};            ///< no bits: any
  bool root_named = false;
  std::uint64_t root = 0;
  bool twisted[2] = {};  ///< forward, inverse
  Policy policy = Policy::lazy;
  std::uint64_t reduce_at[2] = {};
  int layers = -1;  ///< negative: any
  Method method = Method::any;

  /// Some option makes sense only for a transform.
  [[nodiscard]] constexpr bool asks_for_transform() const {
    return reducer_named || twisted[0] || twisted[1] || policy != Policy::lazy || layers >= 0;
  }
};

/// As many radix-2 layers as q has roots for. It is the standard transform when its block is at most 8.
constexpr Factorization standard_factorization(std::uint64_t q, int n, bool cyclic) {
  const int roots = std::countr_zero(q - 1) - (cyclic ? 0 : 1);
  const int radix2_layers = larger(0, smaller(roots, std::countr_zero(static_cast<unsigned>(n))));
  return {n >> radix2_layers, radix2_layers, 0, cyclic};
}

constexpr bool has_transform(std::uint64_t q, int n, bool cyclic) {
  return q > 2 && is_power_of_two(static_cast<std::uint64_t>(n)) &&
         standard_factorization(q, n, cyclic).block <= 8 && is_prime(q);
}

/// One side of a product.
struct Operand {
  std::uint64_t bound = 0;   ///< signed coefficients of at most this size; 0 for residues in [0, q)
  bool transformed = false;  ///< comes as a Spectrum holds it

  [[nodiscard]] constexpr Range coefficients(std::uint64_t q) const {
    return bound == 0 ? Range{0, q - 1} : Range::within(bound);
  }
};

/// A matrix times a vector. A plain product is one by one.
struct ProductSpec {
  int rows = 1;
  int columns = 1;
  Operand left = {};
  Operand right = {};
  bool to_spectrum = false;  ///< the results stay transformed

  [[nodiscard]] constexpr bool uses_spectra() const { return left.transformed || right.transformed; }
  [[nodiscard]] constexpr ProductSpec on_coefficients() const {
    return {rows, columns, {left.bound}, {right.bound}};
  }
};

/// A spectrum times a spectrum, into a spectrum.
inline constexpr ProductSpec pointwise{1, 1, {0, true}, {0, true}, true};

enum class ErrorCode : std::uint8_t {
  none,
  modulus,
  degree,
  unknown_option,
  repeated_option,
  missing_backend,
  no_transform,  ///< Root or ReduceAt, in a ring without one
  root_order,    ///< wanted: the order
  composite_modulus,
  layers,     ///< found: those named; wanted: the most that the ring has
  word,       ///< found: its bits
  reducer,    ///< it does not work with this modulus, word or processor
  lost_bits,  ///< found: bits that the Toom plan leaves; wanted: those needed
  overflow,
};

struct PlanError {
  ErrorCode code = ErrorCode::none;
  std::uint64_t found = 0;
  std::uint64_t wanted = 0;
  Overflow overflow = {};

  [[nodiscard]] constexpr bool refused() const { return code != ErrorCode::none; }
};

/// What is wrong with a request before any plan is tried.
constexpr PlanError check_options_fit(const RingSpec& r) {
  const bool transform = has_transform(r.q, r.n, r.cyclic);
  const Factorization standard = standard_factorization(r.q, r.n, r.cyclic);
  if (r.needs_own_prime && !is_prime(r.q)) return {ErrorCode::composite_modulus};
  if (!transform && (r.root_named || r.policy == Policy::fixed)) return {ErrorCode::no_transform};
  if (r.root_named && (r.root >= r.q || !has_order(r.root, standard.order(), r.q))) {
    return {ErrorCode::root_order, r.root, standard.order()};
  }
  const bool all_layers = r.policy == Policy::fixed && r.layers >= 0;
  if (transform &&
      (r.layers > standard.radix2_layers || (all_layers && r.layers != standard.radix2_layers))) {
    return {ErrorCode::layers, static_cast<std::uint64_t>(r.layers),
            static_cast<std::uint64_t>(standard.radix2_layers)};
  }
  return {};
}

NTT_DETAIL_END

// What the planner is asked: a ring with its options, and a job to do in it.
#pragma once

#include "ntt/plan/codelet_builder.hpp"
#include "ntt/plan/ring_shape.hpp"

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

struct RingSpec : RingShape {
  const ArchModel* arch = nullptr;
  bool arch_named = false;
  Reducers reducers = {};
  bool reducer_named = false;
  bool needs_own_prime = false;  ///< the reducer works from the shape of q
  WordType word = {};            ///< no bits: any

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

/// What is wrong with a request before any plan is tried.
constexpr PlanError check_options_fit(const RingSpec& ring) {
  if (ring.needs_own_prime && !is_prime(ring.q)) return {ErrorCode::composite_modulus};
  if (const PlanError error = check_shape(ring); error.refused()) return error;
  if (!has_transform(ring)) return {ring.policy == Policy::fixed ? ErrorCode::no_transform : ErrorCode::none};
  const int layers = standard_factorization(ring).layers();
  const bool needs_all = ring.policy == Policy::fixed && ring.layers >= 0;
  if (ring.layers > layers || (needs_all && ring.layers != layers))
    return {ErrorCode::layers, static_cast<std::uint64_t>(ring.layers), static_cast<std::uint64_t>(layers)};
  return {};
}

NTT_DETAIL_END

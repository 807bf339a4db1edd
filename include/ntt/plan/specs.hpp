// What the planner is asked: a ring with its options, and a job to do in it.
#pragma once

#include "ntt/plan/codelet_builder.hpp"
#include "ntt/plan/ring_shape.hpp"

NTT_DETAIL_BEGIN

enum class Method : std::uint8_t { any, ntt, toom, karatsuba, schoolbook, split, good };

constexpr const char* name_of(Method method) {
  constexpr const char* names[] = {"any", "ntt", "toom", "karatsuba", "schoolbook", "split", "good"};
  return names[static_cast<int>(method)];
}

/// How many ways each level of a Toom plan splits, from the top.
struct Splits {
  std::uint8_t ways[32] = {};
  int count = 0;

  constexpr void append(int split, int times = 1) {
    for (; times > 0; --times) ways[count++] = static_cast<std::uint8_t>(split);
  }
  /// How many parts the levels from this one down make.
  [[nodiscard]] constexpr int parts(int level = 0) const {
    return level == count ? 1 : ways[level] * parts(level + 1);
  }
};

inline constexpr int max_named_parts = 4096;

inline constexpr int max_primes = 5;

/// In rising order.
struct PrimeList {
  std::uint64_t prime[max_primes] = {};
  int count = 0;

  [[nodiscard]] constexpr std::uint64_t last() const { return prime[count - 1]; }
};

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
  WordType reducer_word = {};    ///< that of a transform, unless a word is named; no bits: any
  WordType word = {};            ///< no bits: any

  bool twisted[2] = {};  ///< forward, inverse
  Policy policy = Policy::lazy;
  std::uint64_t reduce_at[2] = {};
  int layers = -1;  ///< negative: any
  int merge = 0;    ///< the most layers in a pass; 0: as suits the vector
  Method method = Method::any;
  Splits splits = {};                 ///< of Method::split
  const PrimeList* primes = nullptr;  ///< that products go through, if they are named

  /// Some option makes sense only for a transform.
  [[nodiscard]] constexpr bool asks_for_transform() const {
    return reducer_named || twisted[0] || twisted[1] || policy != Policy::lazy || layers >= 0 || merge > 0 ||
           primes != nullptr;
  }
};

/// Whether a ring's transforms serve a Poly and a Small alike, and its spectra's serve its matrix products.
/// An option that shapes the transform is taken at its word instead.
constexpr bool shares_transforms(const RingSpec& ring) {
  return !ring.asks_for_transform() && (ring.method == Method::any || ring.method == Method::ntt) &&
         has_transform(ring);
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

/// What is wrong with a request before any plan is tried.
constexpr PlanError check_options_fit(const RingSpec& ring) {
  if (ring.needs_own_prime && !is_prime(ring.q)) return {ErrorCode::composite_modulus};
  if (const PlanError error = check_shape(ring); error.refused()) return error;
  if (ring.splits.parts() > ring.n) return {ErrorCode::split};
  if (ring.method == Method::good && ring.policy == Policy::fixed) return {ErrorCode::method};
  const bool transforms =
      ring.method == Method::any || ring.method == Method::ntt || ring.method == Method::good;
  if (ring.primes != nullptr && (!transforms || ring.policy == Policy::fixed || ring.needs_own_prime))
    return {ErrorCode::primes_unfit};
  if (!has_transform(ring)) return {ring.policy == Policy::fixed ? ErrorCode::no_transform : ErrorCode::none};
  const int layers = standard_factorization(ring).layers();
  const bool needs_all = ring.policy == Policy::fixed && ring.layers >= 0;
  if (ring.layers > layers || (needs_all && ring.layers != layers))
    return {ErrorCode::layers, static_cast<std::uint64_t>(ring.layers), static_cast<std::uint64_t>(layers)};
  return {};
}

NTT_DETAIL_END

// Why the planner may refuse a ring or a job.
#pragma once

#include <cstdint>

#include "ntt/math/int128.hpp"

NTT_DETAIL_BEGIN

enum class ErrorCode : std::uint8_t {
  none,
  modulus,
  degree,
  unknown_option,
  repeated_option,
  missing_backend,
  trinomial,           ///< found: the power of its middle term
  no_transform,        ///< Root or ReduceAt, in a ring without one
  root_order,          ///< found: the root; wanted: the order
  root_not_principal,  ///< found: the root
  composite_modulus,
  layers,   ///< found: those named; wanted: the most that the ring has
  word,     ///< found: its bits
  reducer,  ///< it does not work with this modulus, word or processor
  method,   ///< it does not work with this quotient or modulus
  merge,
  split,
  primes,        ///< they are not a list of helper primes
  primes_unfit,  ///< for this ring and its other options
  incomplete_reducer,
  reducer_steps,
  reducer_range,
  reducer_factor,
  lost_bits,  ///< found: bits that the Toom plan leaves; wanted: those needed
  overflow,
};

/// The first step that does not fit.
struct Overflow {
  bool happened = false;
  bool inverse = false;
  int layer = 0;
  Int bound = 0;
  Int limit = 0;
  bool too_long = false;  ///< the values fit, but by more steps than a codelet holds
};

struct PlanError {
  ErrorCode code = ErrorCode::none;
  std::uint64_t found = 0;
  std::uint64_t wanted = 0;
  Overflow overflow = {};

  [[nodiscard]] constexpr bool refused() const { return code != ErrorCode::none; }
};

NTT_DETAIL_END

// Codelet: what a pass does to one tile, as a straight line of steps. The planner writes it, and the kernel
// runs it once proof/codelet_check.hpp has passed it.
#pragma once

#include "ntt/plan/reduction.hpp"

NTT_DETAIL_BEGIN

/// One step. Its result is known by its place in the codelet, and x and y name earlier results.
struct Op {
  OpCode code;
  int x;
  int y;
  std::uint64_t argument;
  int layer;            ///< counted in the direction of travel
  bool canonicalizing;  ///< part of the last step into [0, q)

  /// One of those that a plan counts.
  [[nodiscard]] constexpr bool is_reduction() const {
    return !canonicalizing && (code == OpCode::reduce || code == OpCode::fold || code == OpCode::cond_sub ||
                               code == OpCode::cond_add);
  }
};

/// One twiddle of a tile: how its value follows from the position of the register that it multiplies.
struct Twiddle {
  enum Kind : std::uint8_t {
    one,
    node,       ///< the root of the factor being split, to some power
    cube_root,  ///< of unity
    offset,     ///< of a twisted butterfly, by its distance into the factor
    twist,      ///< between the negacyclic ring and the cyclic one
    sixth,      ///< 1 / (z - 1/z) for the sixth root of unity z, which undoes a trinomial's first layer
  };
  Kind kind;
  int reg;
  int layer;  ///< counted from the pass's first
  int power;
  int lanes;      ///< how many values it has, which repeat along a register; 0 for one that is broadcast
  bool scaled;    ///< also cancels the transform's length and the reducer's factors
  int exchanges;  ///< done before it, which fixes the layout
  int position;   ///< of its first word among the tile's
};

/// A tile's twiddles. They stand apart from its steps, since a table that is built on first use brings them
/// into the binary.
template <int Capacity>
struct Twiddles {
  Twiddle list[static_cast<unsigned>(Capacity)];
  int count;
  int words;
};

/// The same, wherever they are held.
struct TwiddleList {
  const Twiddle* list;
  int count;
  int words;
};

/// These hold the largest tile, with every layer that fits it and an eager policy. A test sweeps for that.
/// Only a reducer that shortens a product by a few bits a step needs more, and that plan is refused.
inline constexpr int max_ops = 960;
inline constexpr int max_twiddles = 112;

struct Codelet {
  Op ops[max_ops];
  int op_count;
  Twiddles<max_twiddles> twiddles;
  int folds;  ///< that each value goes through

  [[nodiscard]] constexpr const Twiddle& twiddle_of(int step) const {
    return twiddles.list[ops[step].argument];
  }
  /// The register that a step loads or stores, or where its twiddle is.
  [[nodiscard]] constexpr int index_of(int step) const {
    return ops[step].code == OpCode::multiply ? twiddle_of(step).position
                                              : static_cast<int>(ops[step].argument);
  }

  constexpr int append(const Op& op) {
    ops[op_count] = op;
    return op_count++;
  }
  constexpr int append(const Twiddle& twiddle) {
    twiddles.list[twiddles.count] = twiddle;
    return twiddles.count++;
  }
};

/// Stands in for a Codelet while the planner only compares.
struct NoCodelet {
  struct {
    int words;
  } twiddles;

  static constexpr int append(const Op&) { return 0; }
  static constexpr int append(const Twiddle&) { return 0; }
};

/// The twiddles of `Body::codelet`, in no more memory than they need.
template <class Body>
constexpr auto trim_twiddles() {
  constexpr const auto& all = Body::codelet.twiddles;
  Twiddles<all.count + 1> trimmed{{}, all.count, all.words};
  for (int i = 0; i < all.count; ++i) trimmed.list[i] = all.list[i];
  return trimmed;
}

template <class Body>
inline constexpr auto trimmed_twiddles = trim_twiddles<Body>();

template <class Body>
inline constexpr TwiddleList twiddles_of{trimmed_twiddles<Body>.list, trimmed_twiddles<Body>.count,
                                         trimmed_twiddles<Body>.words};

NTT_DETAIL_END

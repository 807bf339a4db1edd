// The numbers that steer the planner and the kernels. They were found by timing, and none bears on a result.
#pragma once

#include <cstdint>

#include "ntt/config.hpp"

NTT_DETAIL_BEGIN
namespace tuning {

/// Passes work on this much at a time: half of a small first-level cache, which leaves room for twiddles.
inline constexpr int cached_bytes = 16384;

/// A base product lays out this much of its right operands at a time.
inline constexpr int strip_bytes = 2048;

/// The scratch of a Toom product stays on the stack up to here, which covers NTRU's n = 821 in 32-bit words.
inline constexpr std::size_t toom_stack_bytes = 36864;

/// Past this many terms, a leaf of a Toom plan is slower than one more level.
inline constexpr int longest_toom_leaf = 128;
inline constexpr int most_toom4_levels = 2;
inline constexpr int most_toom3_levels = 3;

/// A longer block than this, or than three registers, costs more than the layer that would split it.
inline constexpr int longest_block = 16;

/// Beside its moves, Good's permutation costs this much for each register: signs, and three short transforms.
inline constexpr int permutation_steps = 2;

/// A vector whose butterflies cost half as much again as the best one's cannot win by its factorization.
constexpr bool hopeless(std::int64_t layer, std::int64_t best_layer) { return 2 * layer > 3 * best_layer; }

/// Helper primes that spectra are kept in: large, so that the first few hold long sums, but just under half
/// of the limit, where a butterfly would begin to reduce twice.
constexpr std::uint64_t stored_prime(std::uint64_t limit) { return limit / 64 * 29; }

/// In 256ths of a bit: straight lines between the powers of two fall this short of the logarithm.
inline constexpr int logarithm_shortfall = 22;

/// The cost model's reductions per butterfly, in sixteenths: this many times a product's share of the room
/// above it, but no more than ten in all.
inline constexpr int reductions_per_share = 24;
inline constexpr int most_reductions = 160;

/// The columns of a head get code of their own, so it must be no more than this part of the data.
inline constexpr int length_over_head = 64;

/// Where instructions run in order, a turn of a loop takes this many steps: three tiles of three layers.
inline constexpr int in_order_steps = 160;

/// A Spectrum holds values below this multiple of q in size, where its word holds `room` times q. Two need
/// room to add up; eight spare the forward transform every reduction. Otherwise 0, for [0, q).
constexpr int stored_multiple(std::int64_t room) { return room >= 128 ? 8 : room >= 8 ? 2 : 0; }

/// Where q fills the word, helper primes may be no larger than this, and so a Small with this bound is a
/// Poly.
inline constexpr std::uint64_t largest_small_in_full_word = std::uint64_t{1} << 59;

/// In bytes. The rows of a matrix of such polynomials spread over the sets of a first-level cache.
inline constexpr int longest_uncrowded_row = 1024;

/// A Sum is planned for this many terms between reductions: the rank of most schemes' matrices.
inline constexpr int usual_terms = 4;

/// A Sum in a ring with no transform takes no more terms than this to one inverse, which by then costs
/// little.
inline constexpr int most_terms_on_helper_primes = 256;

/// A shorter ring does not fill enough of the widest registers to gain by them.
inline constexpr int shortest_ring_to_widen = 128;

}  // namespace tuning
NTT_DETAIL_END

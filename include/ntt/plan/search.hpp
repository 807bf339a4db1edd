// The search: which method, lane, reducer, primes and geometry serve a job best.
#pragma once

#include "ntt/plan/crt.hpp"
#include "ntt/plan/product.hpp"

NTT_DETAIL_BEGIN

/// Ranks choices by their estimates, and plans the best in full. One that fails there is struck off.
class Search {
 public:
  enum Goal : std::uint8_t {
    product,   ///< any method
    standard,  ///< the ring's standard transform
    basis,     ///< a transform to keep operands in, with roomy primes so that the first few go far
  };

  constexpr Search(const Request& request, const Job& job, Goal goal)
      : request_(request),
        job_(job),
        goal_(goal),
        bound_(integer_bound(request.q, request.n, job)),
        friendly_(has_transform(request.q, request.n, request.cyclic)),
        prime_(friendly_ || (request.q > 2 && is_prime(request.q))) {}

  constexpr Product run() {
    Refusal refusal;
    for (;;) {
      best_ = {};
      for (const bool single : {false, true}) {
        // A named back end keeps its own lanes, unless it is partial or the ring is too small for them.
        const bool falls_back = request_.arch->partial || (!refusal.refused() && too_small_);
        if (single && request_.arch_named && (best_.cost != 0 || !falls_back)) break;
        for (int word = 0; word < word_count; ++word) consider_lane(single, word);
      }
      if (best_.cost == 0) return {{}, refusal.refused() ? refusal : why_not()};
      const Product plan = attempt();
      if (!plan.refusal.refused()) return plan;
      if (refusal.fault != Fault::overflow) refusal = plan.refusal;
      struck_[best_entry_] |= 1U << best_.reducer;
    }
  }

 private:
  static constexpr int word_count = sizeof every_word / sizeof(WordType);

  constexpr void consider_lane(bool single, int word_index) {
    const WordType word = every_word[word_index];
    const LaneModel lane = single ? request_.arch->single(word) : request_.arch->lane(word);
    const bool named = request_.word.bits != 0;
    if (lane.width == 0 || (named && (word.bits != request_.word.bits || word.is_float))) return;
    if (single && request_.arch->lane(word).width == 1 && !request_.arch_named) return;

    const Method method = goal_ == product ? request_.method : Method::ntt;
    const bool ladder_may_win = method == Method::any && !request_.asks_for_transform() && !friendly_;
    if (ladder_may_win || (method != Method::any && method != Method::ntt)) consider_ladder(single, lane);
    if ((method != Method::any && method != Method::ntt) || (named && word != request_.word)) return;

    if (Int{2} * request_.q - 1 > word.range().hi) return;
    word_fits_ = true;
    const int entry = (single ? word_count : 0) + word_index;
    Choice choice{.method = Method::ntt, .single = single, .lane = lane};
    if (prime_) consider_primes(choice, entry, request_.q, 1);
    if (friendly_ || request_.needs_own_prime || !lane.general) return;

    choice.lifted = true;
    int count = 1;
    while (count <= max_primes && start_for(count, word) > largest_prime_for(word)) ++count;
    // Primes close to the limit need so many reductions that one more prime may be cheaper.
    const bool crowded = count < max_primes && start_for(count, word) > largest_prime_for(word) / 2;
    if (count <= max_primes) consider_primes(choice, entry, start_for(count, word), count);
    if (crowded) consider_primes(choice, entry, start_for(count + 1, word), count + 1);
  }

  constexpr void consider_ladder(bool single, const LaneModel& lane) {
    if (!lane.word.is_signed || lane.word.is_float || !lane.general) return;
    if (request_.n < lane.width) {
      too_small_ = true;
      return;
    }
    const LadderChoice found = choose_ladder(request_, job_, lane);
    if (found.cost == 0) ladder_refusal_ = found.refusal;
    if (found.cost == 0 || (best_.cost != 0 && best_.cost <= found.cost)) return;
    const Ladder& ladder = found.ladder;
    const Method method = ladder.lost_bits() > 0 ? Method::toom
                          : ladder.twos > 0      ? Method::karatsuba
                                                 : Method::schoolbook;
    best_ = {method, single, lane, found.cost, ladder};
  }

  [[nodiscard]] constexpr std::uint64_t start_for(int count, WordType word) const {
    const std::uint64_t roomy = goal_ == basis ? largest_prime_for(word) / 64 * 29 : 3;
    const std::uint64_t smalls = word.is_signed ? 0 : larger(job_.left.bound, job_.right.bound) + 1;
    // One range has to serve every prime, so large coefficients want primes of like size.
    const std::uint64_t alike =
        count > 1 && request_.q > largest_prime_for(word) / 2 ? largest_prime_for(word) / 4 : 0;
    return larger(larger(even_share(bound_, count), roomy), larger(smalls, alike));
  }

  /// Takes the reducer with the cheapest butterfly for `count` primes of about this size.
  constexpr void consider_primes(Choice& choice, int entry, std::uint64_t size, int count) {
    const Moduli moduli = one_modulus(size | 1, choice.lane);
    Field cheapest;
    Cost least = 0;
    for (int reducer = 0; reducer < request_.reducers.count; ++reducer) {
      if ((struck_[entry] >> reducer & 1) != 0) continue;
      const Field field = make_field(moduli, choice.lane, *request_.reducers.list[reducer]);
      const Cost layer = field.valid ? Estimate(field).layer() * count : 0;
      if (layer == 0 || (least != 0 && least <= layer)) continue;
      cheapest = field;
      least = layer;
      choice.reducer = reducer;
    }
    if (least == 0 || (best_.method == Method::ntt && best_layer_ * 3 < least * 2)) return;
    choice.primes = {{size}, count};
    const Cost before = best_.cost;
    consider_geometries(choice, Estimate(cheapest));
    if (best_.cost == before) return;
    best_entry_ = entry;
    best_layer_ = least;
  }

  /// The ring's own length, and cyclic lengths of twice it or more, which hold the whole product.
  template <class Visitor>
  constexpr void for_each_geometry(int width, Visitor visit) const {
    const int n = request_.n;
    const int longest_block = larger(3 * width, 16);
    const bool only_twos = friendly_ || request_.twisted[0] || request_.twisted[1];
    for (int threes = 0, power = 1; threes <= (only_twos ? 0 : 3); ++threes, power *= 3) {
      const int most_twos = bit_length(4 * n / power);
      const int first = request_.layers >= 0 ? request_.layers - threes
                                             : larger(0, most_twos - 2 - bit_length(longest_block));
      for (int twos = first;
           twos >= 0 && twos <= (request_.layers >= 0 ? smaller(first, most_twos) : most_twos); ++twos) {
        const int blocks = power << twos;
        if (n % blocks == 0 && (n / blocks <= longest_block || request_.layers >= 0)) {
          visit(Geometry{n / blocks, twos, threes, request_.cyclic});
        }
        if (friendly_) continue;
        const int least = (2 * n + blocks - 1) / blocks;
        const int block = least < width ? static_cast<int>(std::bit_ceil(static_cast<unsigned>(least)))
                                        : (least + width - 1) / width * width;
        if (block <= longest_block || request_.layers >= 0) visit(Geometry{block, twos, threes, true});
      }
    }
  }

  constexpr void consider_geometries(Choice& choice, const Estimate& estimate) {
    const int count = choice.primes.count;
    const std::uint64_t size = choice.primes.prime[0];
    const std::uint64_t largest = largest_prime_for(choice.lane.word);
    const auto consider = [&](const Geometry& geometry) {
      const std::uint64_t order = geometry.order();
      const bool has_roots = choice.lifted ? size + 3 * order * static_cast<std::uint64_t>(count) <= largest
                                           : (request_.q - 1) % order == 0;
      if (!has_roots) return;
      if (!geometry.suits(choice.lane.width) || request_.n < choice.lane.width) {
        too_small_ = true;
        return;
      }
      const Cost cost =
          estimate.product(geometry, request_.n, job_, count, choice.lifted, is_power_of_two(request_.q));
      if (best_.cost != 0 && best_.cost <= cost) return;
      choice.cost = cost;
      choice.geometry = geometry;
      best_ = choice;
    };
    if (goal_ == standard) return consider(standard_geometry(request_.q, request_.n, request_.cyclic));
    for_each_geometry(choice.lane.width, consider);
  }

  /// Finds the primes that the best choice only estimated, and plans it.
  constexpr Product attempt() {
    if (best_.method != Method::ntt) return complete(request_, best_, job_);
    const Product too_narrow{{}, {Fault::word, static_cast<std::uint64_t>(best_.lane.word.bits)}};
    if (best_.lifted) {
      best_.primes = find_primes(bound_, best_.primes.count, best_.primes.prime[0], best_.geometry.order(),
                                 best_.lane.word);
      if (best_.primes.count == 0) return too_narrow;
    }
    best_.standard = goal_ == standard;
    const Field& field = best_.field =
        make_field(moduli_of(best_.primes, best_.lane), best_.lane, *request_.reducers.list[best_.reducer]);
    if (!field.valid || (best_.lifted && !can_recombine(field, request_.q))) return too_narrow;
    if (goal_ == product) return complete(request_, best_, job_);
    for (const TransformSpec& spec :
         {forward_spec(request_, best_, {}, true), inverse_spec(request_, best_, field.canonical(), 0)}) {
      const Overflow overflow = plan_schedule(field, spec).tally.overflow;
      if (overflow.happened) return refused(overflow);
    }
    // Fixed reductions must hold through a whole product. Others adapt, and compile time is dear.
    return complete(request_, best_, request_.policy == Policy::fixed ? job_ : pointwise);
  }

  [[nodiscard]] constexpr Refusal why_not() const {
    if (request_.method != Method::any && ladder_refusal_.refused()) return ladder_refusal_;
    if (!word_fits_ && request_.word.bits != 0)
      return {Fault::word, static_cast<std::uint64_t>(request_.word.bits)};
    if (const int most = bit_length(4 * request_.n); request_.layers > most) {
      return {Fault::layers, static_cast<std::uint64_t>(request_.layers), static_cast<std::uint64_t>(most)};
    }
    return {request_.reducer_named ? Fault::reducer : Fault::word,
            static_cast<std::uint64_t>(request_.word.bits)};
  }

  const Request& request_;
  Job job_;
  Goal goal_;
  IntegerBound bound_;
  bool friendly_;
  bool prime_;

  Choice best_;
  Cost best_layer_ = 0;
  int best_entry_ = 0;                         ///< an entry is a lane
  std::uint32_t struck_[2 * word_count] = {};  ///< for each entry, a bit for each reducer
  bool word_fits_ = false;
  bool too_small_ = false;
  Refusal ladder_refusal_;
};

NTT_DETAIL_END

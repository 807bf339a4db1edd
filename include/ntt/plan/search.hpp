// The search: which method, vector, reducer, primes and factorization serve a job best.
#pragma once

#include "ntt/plan/crt_table.hpp"
#include "ntt/plan/plan.hpp"

NTT_DETAIL_BEGIN

/// Ranks choices by their estimates, and plans the best in full. One that fails there is struck off.
class Search {
 public:
  enum Goal : std::uint8_t {
    any_method,  ///< any method
    standard,    ///< the ring's standard transform
    basis,       ///< a transform to keep operands in, with large primes so that the first few go far
  };

  /// A standard transform keeps to the range `stored`, unless that is empty and so its own choice.
  constexpr Search(const RingSpec& ring, const ProductSpec& product, Goal goal, const Range& stored = {})
      : ring_(ring),
        stored_(stored),
        product_(product),
        goal_(goal),
        bound_(integer_bound(ring.q, ring.n, product)),
        named_primes_(goal == standard ? nullptr : ring.primes),
        friendly_(has_transform(ring) && named_primes_ == nullptr),
        prime_(friendly_ || (ring.q > 2 && is_prime(ring.q))),
        roots_(friendly_ ? standard_factorization(ring).order() : ring.q - 1) {}

  constexpr Plan run() {
    PlanError error;
    for (;;) {
      best_ = {};
      for (const bool single : {false, true}) {
        // A named back end keeps its own vectors, unless it is partial or the ring is too small for them.
        const bool falls_back = ring_.arch->partial || (!error.refused() && too_small_);
        if (single && ring_.arch_named && (best_.cost != 0 || !falls_back)) break;
        for (int word = 0; word < word_count; ++word) consider_vec(single, word);
      }
      if (best_.cost == 0) return {{}, error.refused() ? error : why_not()};
      const Plan plan = attempt();
      if (!plan.error.refused()) return plan;
      if (error.code != ErrorCode::overflow) error = plan.error;
      struck_[best_entry_] |= 1U << best_.reducer;
    }
  }

 private:
  static constexpr int word_count = sizeof every_word / sizeof(WordType);

  [[nodiscard]] constexpr bool names_good() const {
    return goal_ == any_method && ring_.method == Method::good;
  }

  constexpr void consider_vec(bool single, int word_index) {
    const WordType word = every_word[word_index];
    const VecModel vec = single ? ring_.arch->single(word) : ring_.arch->vec(word);
    const bool named = ring_.word.bits != 0;
    if (vec.width == 0 || (named && (word.bits != ring_.word.bits || word.is_float))) return;

    if (stored_.lo < 0 && (word.is_float || !word.range().contains(stored_.times(2)))) return;
    if (single && ring_.arch->vec(word).width == 1 && !ring_.arch_named) return;

    const Method method = goal_ == any_method && !names_good() ? ring_.method : Method::ntt;
    const bool toom_may_win = method == Method::any && !ring_.asks_for_transform() && !friendly_;
    if (toom_may_win || (method != Method::any && method != Method::ntt)) consider_toom(single, vec);
    if ((method != Method::any && method != Method::ntt) || (named && word != ring_.word)) return;

    // Twice the lanes outweigh the reductions that such a prime needs in 32 bits.
    if (word == word_52 && friendly_ && ring_.q >> 31 == 0) return;
    if (!named && ring_.reducer_word.bits != 0 && word != ring_.reducer_word) return;

    const int entry = (single ? word_count : 0) + word_index;
    Strategy choice{.method = Method::ntt, .single = single, .vec = vec};
    const bool fits = holds_ring(word, ring_.q);
    word_fits_ = word_fits_ || fits;
    if (named_primes_ != nullptr) {
      choice.lifted = true;
      // An unsigned word holds -x as p - x.
      const bool holds_smalls =
          word.is_signed || larger(product_.left.bound, product_.right.bound) < named_primes_->prime[0];
      if (fits && holds_smalls && vec.general && named_primes_->last() <= largest_prime_for(word))
        consider_primes(choice, entry, named_primes_->last(), named_primes_->count);
      return;
    }
    if (fits && prime_) consider_primes(choice, entry, ring_.q, 1);
    if (ring_.needs_own_prime || !vec.general) return;

    choice.lifted = true;
    if (!fits && fits_one_small_prime(word)) consider_primes(choice, entry, start_for(1, word), 1);
    if (!recombines_in(word) || friendly_) return;
    int count = 1;
    while (count <= max_primes && start_for(count, word) > largest_prime_for(word)) ++count;
    // Primes close to the limit need so many reductions that one more prime may be cheaper.
    const bool crowded = count < max_primes && start_for(count, word) > largest_prime_for(word) / 2;
    if (count <= max_primes) consider_primes(choice, entry, start_for(count, word), count);
    if (crowded) consider_primes(choice, entry, start_for(count + 1, word), count + 1);
  }

  /// Whether the word's registers can put a lifted product together. Its primes must pass a Small's bound.
  [[nodiscard]] constexpr bool recombines_in(WordType word) const {
    return holds_ring(word, ring_.q) ||
           (word == word_52 &&
            larger(product_.left.bound, product_.right.bound) < largest_prime_for(word) / 4);
  }

  /// A product of two Smalls may fit a narrower word than q does.
  [[nodiscard]] constexpr bool fits_one_small_prime(WordType word) const {
    return goal_ == any_method && product_.left.bound != 0 && product_.right.bound != 0 && word.is_signed &&
           !word.is_float && leaves_room(ring_.q) && !ring_.asks_for_transform() && ring_.word.bits == 0 &&
           start_for(1, word) <= largest_prime_for(word) / 2;
  }

  constexpr void consider_toom(bool single, const VecModel& vec) {
    if (!vec.word.is_signed || vec.word.is_float || !vec.general) return;
    if (ring_.n < vec.width && !ring_.quotient.is_trinomial) {
      too_small_ = true;
      return;
    }
    const ToomChoice found = choose_toom(ring_, product_, vec);
    if (found.cost == 0) toom_error_ = found.error;
    if (found.cost == 0 || (best_.cost != 0 && best_.cost <= found.cost)) return;
    const ToomPlan& toom = found.toom;
    const Method method = toom.lost_bits() > 0 ? Method::toom
                          : toom.levels() > 0  ? Method::karatsuba
                                               : Method::schoolbook;
    best_ = {method, single, vec, found.cost, toom};
  }

  [[nodiscard]] constexpr std::uint64_t start_for(int count, WordType word) const {
    const std::uint64_t limit = largest_prime_for(word);
    std::uint64_t start = larger<std::uint64_t>(even_share(bound_, count), 3);
    // A stored spectrum meets later, longer sums, so its primes are large.
    if (goal_ == basis) start = larger(start, tuning::stored_prime(limit));
    // An unsigned word holds -x as p - x, so p must exceed a Small's bound.
    if (!word.is_signed && leaves_room(ring_.q))
      start = larger(start, larger(product_.left.bound, product_.right.bound) + 1);
    // One range has to serve every prime, so large coefficients want primes of like size.
    if (count > 1 && ring_.q - 1 >= limit / 2) start = larger(start, limit / 4);
    return start;
  }

  /// Takes the reducer with the cheapest butterfly for `count` primes of about this size.
  constexpr void consider_primes(Strategy& choice, int entry, std::uint64_t size, int count) {
    const Moduli moduli = one_modulus(size | 1, choice.vec);
    ArithmeticModel cheapest;
    Cost least = 0;
    for (int reducer = 0; reducer < ring_.reducers.count; ++reducer) {
      if ((struck_[entry] >> reducer & 1) != 0) continue;
      const ArithmeticModel model = make_model(moduli, choice.vec, *ring_.reducers.list[reducer]);
      const Cost layer = model.valid ? CostModel(model).layer() * count : 0;
      if (layer == 0 || (least != 0 && least <= layer)) continue;
      cheapest = model;
      least = layer;
      choice.reducer = reducer;
    }
    if (least == 0 || (best_.method == Method::ntt && tuning::hopeless(least, best_layer_))) return;
    choice.primes = {{size}, count};
    const Cost before = best_.cost;
    consider_factorizations(choice, CostModel(cheapest));
    if (best_.cost == before) return;
    best_entry_ = entry;
    best_layer_ = least;
  }

  /// The ring's own length, and cyclic lengths of twice it or more, which hold the whole product.
  template <class Visitor>
  constexpr void for_each_factorization(int width, Visitor visit) const {
    const int n = ring_.n;
    const int longest_block = larger(3 * width, tuning::longest_block);
    const int cyclotomic = ring_.quotient.cyclotomic(n);
    const int leading = cyclotomic / 6;
    const bool only_twos = friendly_ || ring_.twisted[0] || ring_.twisted[1];
    for (int radix3_layers = 0, power = 1; radix3_layers <= (only_twos ? 0 : 3);
         ++radix3_layers, power *= 3) {
      const int most_twos = bit_length(4 * n / power);
      const int first = ring_.layers >= 0 ? ring_.layers - radix3_layers
                                          : larger(0, most_twos - 2 - bit_length(longest_block));
      for (int radix2_layers = first;
           radix2_layers >= 0 && radix2_layers <= (ring_.layers >= 0 ? smaller(first, most_twos) : most_twos);
           ++radix2_layers) {
        const int blocks = power << radix2_layers;
        const bool splits = cyclotomic != 0 && n % blocks == 0 && radix2_layers >= leading;
        if (splits && (n / blocks <= longest_block || ring_.layers >= 0))
          visit(Factorization{n / blocks, radix2_layers - leading, radix3_layers, cyclotomic});
        if (friendly_) continue;
        const int least = (2 * n + blocks - 1) / blocks;
        const int block = least < width ? static_cast<int>(std::bit_ceil(static_cast<unsigned>(least)))
                                        : (least + width - 1) / width * width;
        if (block <= longest_block || ring_.layers >= 0)
          visit(Factorization{block, radix2_layers, radix3_layers, 1});
      }
    }
  }

  /// One stream of Good's: a third of the ring's own length, or of one that holds the whole product. Padding
  /// makes a first layer free, which the permutation would spoil, so that is tried only on request.
  template <class Visitor>
  constexpr void for_each_stream(int width, Visitor visit) const {
    const auto with_length = [&](int length, int cyclotomic) {
      for (int block = 1; block <= length; block *= 2) {
        const int layers = std::countr_zero(static_cast<unsigned>(length / block));
        if (ring_.layers >= 0 ? layers == ring_.layers : block <= larger(width, tuning::longest_block))
          visit(Factorization{block, layers, 0, cyclotomic});
      }
    };
    const int n = ring_.n;
    if (n % 3 == 0 && is_power_of_two(static_cast<std::uint64_t>(n / 3)) && !ring_.quotient.is_trinomial)
      with_length(n / 3, ring_.quotient.cyclotomic(n));
    if (names_good()) with_length(static_cast<int>(std::bit_ceil(static_cast<unsigned>(2 * n + 2) / 3)), 1);
  }

  constexpr void consider_factorizations(Strategy& choice, const CostModel& estimate) {
    const int count = choice.primes.count;
    const std::uint64_t size = choice.primes.prime[0];
    const std::uint64_t largest = largest_prime_for(choice.vec.word);
    const auto consider = [&](const Factorization& factors) {
      const std::uint64_t order = factors.order();
      const bool has_roots = named_primes_ != nullptr ? named_primes_have_roots(order)
                             : choice.lifted ? size + 3 * order * static_cast<std::uint64_t>(count) <= largest
                                             : roots_ % order == 0;
      if (!has_roots) return;
      if (ring_.merge > 0 && factors.layers() > ring_.merge * max_passes) {
        too_many_passes_ = true;
        return;
      }
      // A trinomial splits only modulo q itself, and does not twist.
      if (factors.leading_layers() > 0 && (choice.lifted || ring_.twisted[0] || ring_.twisted[1])) return;
      if (!recombines_in(choice.vec.word) && choice.streams() * factors.length() != ring_.n) return;
      if (!factors.suits(choice.vec.width) || ring_.n < choice.vec.width) {
        too_small_ = true;
        return;
      }
      const Cost cost = estimate.total(factors, ring_.n, product_, count, choice.lifted,
                                       divides_word(ring_.q), choice.good);
      if (best_.cost != 0 && best_.cost <= cost) return;
      choice.cost = cost;
      choice.factors = factors;
      best_ = choice;
    };
    if (goal_ == standard) return consider(standard_factorization(ring_));
    if (!names_good()) for_each_factorization(choice.vec.width, consider);
    if (goal_ != any_method) return;
    choice.good = true;
    for_each_stream(choice.vec.width, consider);
    choice.good = false;
  }

  [[nodiscard]] constexpr bool named_primes_have_roots(std::uint64_t order) const {
    for (int i = 0; i < named_primes_->count; ++i) {
      if ((named_primes_->prime[i] - 1) % order != 0) return false;
    }
    return true;
  }

  /// Finds the primes that the best choice only estimated, and plans it.
  constexpr Plan attempt() {
    if (best_.method != Method::ntt) return complete(ring_, best_, product_);
    const Plan too_narrow{{}, {ErrorCode::word, static_cast<std::uint64_t>(best_.vec.word.bits)}};
    if (named_primes_ != nullptr) {
      best_.primes = *named_primes_;
    } else if (best_.lifted) {
      best_.primes = choose_primes(bound_, best_.primes.count, best_.primes.prime[0], best_.factors.order(),
                                   best_.vec.word);
      if (best_.primes.count == 0) return too_narrow;
    }
    best_.standard = goal_ == standard;
    const ArithmeticModel& model = best_.model =
        make_model(moduli_of(best_.primes, best_.vec), best_.vec, *ring_.reducers.list[best_.reducer]);
    const bool recombines = best_.lifted && recombines_in(model.vec.word);
    if (!model.valid || (recombines && !can_recombine(model, ring_.q))) return too_narrow;
    plan_storage(ring_, best_);
    if (stored_.hi != 0) best_.stored = stored_;
    if (goal_ == any_method) return complete(ring_, best_, product_);
    for (const TransformSpec& spec :
         {forward_spec(ring_, best_, forward_input(ring_, model, {}), best_.stored),
          inverse_spec(ring_, best_, best_.stored, best_.standard)}) {
      const Overflow overflow = plan_transform(model, spec).stats.overflow;
      if (overflow.happened) return refused(overflow);
    }
    // Fixed reductions must hold through a whole product. Others adapt, and compile time is dear.
    return complete(ring_, best_, ring_.policy == Policy::fixed ? product_ : pointwise);
  }

  [[nodiscard]] constexpr PlanError why_not() const {
    if (ring_.method != Method::any && toom_error_.refused()) return toom_error_;
    if (too_many_passes_) return {ErrorCode::merge};
    if (named_primes_ != nullptr) return {ErrorCode::primes_unfit};
    if (!word_fits_ && ring_.word.bits != 0)
      return {ErrorCode::word, static_cast<std::uint64_t>(ring_.word.bits)};
    if (const int most = bit_length(4 * ring_.n); ring_.layers > most) {
      return {ErrorCode::layers, static_cast<std::uint64_t>(ring_.layers), static_cast<std::uint64_t>(most)};
    }
    if (names_good() && (ring_.layers >= 0 || !ring_.reducer_named)) return {ErrorCode::method};
    return {ring_.reducer_named ? ErrorCode::reducer : ErrorCode::word,
            static_cast<std::uint64_t>(ring_.word.bits)};
  }

  const RingSpec& ring_;
  Range stored_;
  ProductSpec product_;
  Goal goal_;
  IntegerBound bound_;
  const PrimeList* named_primes_;
  bool friendly_;
  bool prime_;           ///< or as good as one, by its named root
  std::uint64_t roots_;  ///< q has roots of unity of the orders that divide this

  Strategy best_;
  Cost best_layer_ = 0;
  int best_entry_ = 0;                         ///< an entry is a vector
  std::uint32_t struck_[2 * word_count] = {};  ///< for each entry, a bit for each reducer
  bool word_fits_ = false;
  bool too_small_ = false;
  bool too_many_passes_ = false;
  PlanError toom_error_;
};

NTT_DETAIL_END

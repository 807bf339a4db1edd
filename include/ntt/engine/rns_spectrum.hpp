// What a Spectrum holds in a ring with no transform of its own.
#pragma once

#include "ntt/engine/operands.hpp"

NTT_DETAIL_BEGIN

/// A number that tells apart the layouts of plans' transforms. It is never 0.
constexpr std::uint32_t layout_of(const Plan& plan) {
  const VecModel& vec = plan.vec;
  const Factorization& factors = plan.factors;
  std::uint64_t hash = 0;
  const auto mix = [&](auto... fields) {
    ((hash = (hash ^ static_cast<std::uint64_t>(fields) ^ hash >> 32) * 0x9e3779b97f4a7c15), ...);
  };
  mix(vec.word.bits, vec.word.is_signed, vec.word.is_float, vec.width, vec.unpack_step, vec.shuffles_freely);
  mix(factors.block, factors.radix2_layers, factors.radix3_layers, factors.cyclotomic);
  for (const std::uint64_t prime : plan.primes.prime) mix(prime);
  return static_cast<std::uint32_t>(hash >> 32) | 1;
}

/// How many primes a back end would keep an operand in: none, unless that saves work.
template <class RingEngine, class Arch, Operand Kind>
constexpr int primes_worth_keeping() {
  constexpr Method method = RingEngine::template ring<Arch>.method;
  if constexpr (method != Method::any && method != Method::ntt) {
    return 0;
  } else if constexpr (RingEngine::template spectrum_plan<Arch>.error.refused()) {
    return 0;
  } else {
    // Named primes may be too few for any product but one with a Small.
    constexpr std::uint64_t bound = Kind.bound == 0 && RingEngine::names_primes ? 1 : Kind.bound;
    constexpr const Plan& reused =
        RingEngine::template on_spectra<Arch, ProductSpec{.left = {0, true}, .right = {bound, true}}>;
    if (reused.error.refused() ||
        reused.cost >= RingEngine::template product_plan<Arch, ProductSpec{.right = {bound}}>.cost)
      return 0;
    return primes_kept(RingEngine::template ring<Arch>, RingEngine::template spectrum_plan<Arch>, Kind.bound);
  }
}

/// The polynomial itself, and where that saves work its transforms modulo the first few helper primes. A sum
/// that would outgrow those primes starts from the coefficients instead, and so does a build with another
/// layout.
template <class Coefficients>
class RnsSpectrum {
  using RingEngine = EngineOf<RingOf<Coefficients>>;
  using Arch = typename RingEngine::Baseline;
  static constexpr Operand kind = Traits<Coefficients>::operand;
  static constexpr const Plan& plan = RingEngine::template spectrum_plan<Arch>;
  static constexpr std::uint32_t layout = layout_of(plan);

  template <class On>
  static constexpr std::size_t bytes_on() {
    constexpr const Plan& own = RingEngine::template spectrum_plan<On>;
    return static_cast<std::size_t>(primes_worth_keeping<RingEngine, On, kind>() * own.vec.word.bytes()) *
           static_cast<std::size_t>(own.factors.length());
  }

 public:
  using Word = WordOf<RingEngine::template spectrum_plan<Arch>>;
  /// The room for transforms, which no flag changes. From 32 bytes on, it is aligned for any word.
  static constexpr std::size_t bytes = bytes_on<typename RingEngine::Home>() == 0
                                           ? 0
                                           : larger<std::size_t>(bytes_on<typename RingEngine::Home>(), 32);
  static constexpr bool kept = bytes_on<Arch>() != 0 && bytes_on<Arch>() <= bytes;

  RnsSpectrum() = default;
  explicit RnsSpectrum(Uninitialized) : coefficients(Access::blank<Coefficients>()) {}

  RnsSpectrum(const RnsSpectrum&) = default;
  RnsSpectrum(RnsSpectrum&& other) noexcept
      : coefficients(std::move(other.coefficients)),
        residues_(std::move(other.residues_)),
        layout_(std::exchange(other.layout_, 0)) {}
  RnsSpectrum& operator=(const RnsSpectrum& other) {
    const std::uint32_t theirs = other.layout_;
    layout_ = 0;  // in case a copy throws
    coefficients = other.coefficients;
    if (theirs != 0) residues_ = other.residues_;
    layout_ = theirs;
    return *this;
  }
  RnsSpectrum& operator=(RnsSpectrum&& other) noexcept {
    coefficients = std::move(other.coefficients);
    residues_ = std::move(other.residues_);
    layout_ = std::exchange(other.layout_, 0);
    return *this;
  }
  ~RnsSpectrum() = default;

  Coefficients coefficients;

  /// Whether it has transforms for this build. That depends on the operations done, never on a coefficient.
  [[nodiscard]] bool ready() const { return layout_ == layout; }
  [[nodiscard]] auto residues() const {
    return assume<plan.stored>(reinterpret_cast<const Word*>(residues_.data()));
  }

  /// Whether this processor can make any.
  static bool can_transform() { return plan.single || Arch::available(); }

  /// One transform of a polynomial of this kind, modulo prime P.
  template <int P>
  static auto forward(Word* target, const Coefficients& a) {
    constexpr const RingSpec& ring = RingEngine::template ring<Arch>;
    constexpr TransformSpec spec =
        place_reductions(plan.model,
                         forward_spec(ring, plan, forward_input(ring, plan.model, kind), plan.stored))
            .spec;
    using Stages = typename RingEngine::template StagesFor<Arch, RingEngine::template spectrum_plan<Arch>>;
    return widen<plan.stored>(Stages::template forward<P, spec>(coefficients_of(a), target, target));
  }

  void transform() {
    if constexpr (kept) {
      if (!can_transform()) return;
      for_each_constant<primes_worth_keeping<RingEngine, Arch, kind>()>([&]<int P>() {
        forward<P>(
            reinterpret_cast<Word*>(residues_.data()) + P * constant<std::ptrdiff_t{plan.factors.length()}>,
            coefficients);
      });
      layout_ = layout;
    }
  }

  /// Whoever may change the coefficients makes the transforms stale.
  Coefficients& to_change() {
    layout_ = 0;
    return coefficients;
  }

  void wipe() {
    auto* const numbers = Access::data(to_change());
    wipe_memory(numbers, RingEngine::n * sizeof *numbers);
    wipe_memory(residues_.data(), bytes);
  }

 private:
  Storage<std::byte, bytes, RingEngine::wiped,
          largest_value_in_place - smaller(sizeof(Coefficients) + 32, largest_value_in_place)>
      residues_;
  std::uint32_t layout_ = 0;  ///< of the transforms, or 0 where there are none
};

NTT_DETAIL_END

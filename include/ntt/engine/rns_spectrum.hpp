// What a Spectrum holds in a ring with no transform of its own.
#pragma once

#include "ntt/engine/operands.hpp"

NTT_DETAIL_BEGIN

/// The polynomial itself, and where that saves work its transforms modulo the first few helper primes.
/// A sum that would outgrow those primes starts from the coefficients instead, so it is never wrong.
template <class Coefficients>
class RnsSpectrum {
  using S = EngineOf<RingOf<Coefficients>>;
  using Arch = typename S::Baseline;
  static constexpr Operand kind = Traits<Coefficients>::operand;

  static constexpr bool wanted = [] {
    constexpr Method method = S::template ring<Arch>.method;
    if constexpr (method != Method::any && method != Method::ntt) {
      return false;
    } else if constexpr (S::template spectrum_plan<Arch>.error.refused()) {
      return false;
    } else {
      constexpr const Plan& reused =
          S::template on_spectra<Arch, ProductSpec{.left = {0, true}, .right = {kind.bound, true}}>;
      return !reused.error.refused() &&
             reused.cost < S::template product_plan<Arch, ProductSpec{.right = kind}>.cost;
    }
  }();

  template <bool Wanted = wanted>
  static constexpr int count() {
    if constexpr (Wanted)
      return primes_kept(S::template ring<Arch>, S::template spectrum_plan<Arch>, kind.bound);
    return 0;
  }
  static constexpr const Plan& plan = S::template spectrum_plan<Arch>;
  using Word = WordOf<S::template spectrum_plan<Arch>>;
  static constexpr std::size_t words = static_cast<unsigned>(count() * plan.factors.length());

 public:
  static constexpr bool kept = wanted;

  RnsSpectrum() = default;
  explicit RnsSpectrum(Uninitialized) : coefficients(Access::blank<Coefficients>()) {}

  RnsSpectrum(const RnsSpectrum&) = default;
  RnsSpectrum(RnsSpectrum&& other) noexcept
      : coefficients(std::move(other.coefficients)),
        residues_(std::move(other.residues_)),
        ready_(std::exchange(other.ready_, false)) {}
  RnsSpectrum& operator=(const RnsSpectrum& other) {
    const bool ready = other.ready_;
    ready_ = false;  // in case a copy throws
    coefficients = other.coefficients;
    if (ready) residues_ = other.residues_;
    ready_ = ready;
    return *this;
  }
  RnsSpectrum& operator=(RnsSpectrum&& other) noexcept {
    coefficients = std::move(other.coefficients);
    residues_ = std::move(other.residues_);
    ready_ = std::exchange(other.ready_, false);
    return *this;
  }
  ~RnsSpectrum() = default;

  Coefficients coefficients;

  /// Whether the transforms are there. That depends on the operations done, never on a coefficient.
  [[nodiscard]] bool ready() const { return ready_; }
  [[nodiscard]] auto residues() const { return assume<plan.stored>(residues_.data()); }

  /// Whether this processor can make any.
  static bool can_transform() { return plan.single || Arch::available(); }

  /// One transform of a polynomial of this kind, modulo prime P.
  template <int P>
  static auto forward(Word* target, const Coefficients& a) {
    constexpr const RingSpec& ring = S::template ring<Arch>;
    constexpr TransformSpec spec =
        place_reductions(plan.model,
                         forward_spec(ring, plan, forward_input(ring, plan.model, kind), plan.stored))
            .spec;
    using Stages = typename S::template StagesFor<Arch, S::template spectrum_plan<Arch>>;
    return widen<plan.stored>(Stages::template forward<P, spec>(coefficients_of(a), target, target));
  }

  void transform() {
    if constexpr (kept) {
      if (!can_transform()) return;
      for_each_constant<count()>([&]<int P>() {
        forward<P>(residues_.data() + P * std::ptrdiff_t{plan.factors.length()}, coefficients);
      });
      ready_ = true;
    }
  }

  /// Whoever may change the coefficients makes the transforms stale.
  Coefficients& to_change() {
    ready_ = false;
    return coefficients;
  }

  void wipe() {
    auto* const numbers = Access::data(to_change());
    wipe_memory(numbers, S::n * sizeof *numbers);
    wipe_memory(residues_.data(), words * sizeof(Word));
  }

 private:
  Storage<Word, words, S::wiped,
          largest_value_in_place - smaller(sizeof(Coefficients) + 32, largest_value_in_place)>
      residues_;
  bool ready_ = false;
};

NTT_DETAIL_END

// What a Spectrum holds in a ring with no transform of its own.
#pragma once

#include "ntt/engine/operands.hpp"

NTT_DETAIL_BEGIN

/// The polynomial itself, and where that saves work its transforms modulo the first few helper primes.
/// A sum that would outgrow those primes starts from the coefficients instead, so it is never wrong.
template <class Coefficients>
class RnsSpectrum {
  using S = EngineOf<RingOf<Coefficients>>;
  using Arch = typename S::Preferred;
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
  [[nodiscard]] const Word* residues() const { return residues_.data(); }

  void transform() {
    if constexpr (kept) {
      if constexpr (!plan.single) {
        if (!Arch::available()) return;
      }
      S::template Transforms<Arch, S::template spectrum_plan<Arch>>::template forward<kind, count()>(
          residues_.data(), Access::data(coefficients));
      ready_ = true;
    }
  }

  /// The coefficients. Whoever may change them makes the transforms stale.
  auto* data() {
    ready_ = false;
    return Access::data(coefficients);
  }
  [[nodiscard]] const auto* data() const { return Access::data(coefficients); }

  void wipe() {
    wipe_memory(data(), S::n * sizeof *data());
    wipe_memory(residues_.data(), words * sizeof(Word));
  }

 private:
  Storage<Word, words, 16384 - smaller<std::size_t>(sizeof(Coefficients) + 32, 16384)> residues_;
  bool ready_ = false;
};

NTT_DETAIL_END

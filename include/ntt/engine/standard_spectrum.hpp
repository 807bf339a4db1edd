// What a Spectrum holds in a ring with the standard transform.
#pragma once

#include "ntt/engine/operands.hpp"
#include "ntt/engine/spectrum_calls.hpp"

NTT_DETAIL_BEGIN

/// Its values, in the ring's format. A product may leave the ring's factor in them, for the inverse to take
/// out at no cost. Whether they hold it depends on the calls made, never on a value.
template <class RingEngine>
class StandardSpectrum {
  using Coefficient = typename RingEngine::Coefficient;
  using Calls = SpectrumCalls<RingEngine>;
  using Elementwise = ElementwiseCalls<RingEngine>;
  using Format = typename Calls::Format;

 public:
  StandardSpectrum() = default;
  explicit StandardSpectrum(Uninitialized tag) : values_(tag) {}

  [[nodiscard]] bool holds_factor() const { return holds_factor_; }
  [[nodiscard]] auto values() const { return Format::values(values_.data()); }

  /// For whoever writes all the values, and then says whether they hold the factor.
  Coefficient* memory() { return values_.data(); }
  void set_holds_factor(bool holds) { holds_factor_ = holds; }

  template <class Source>
  void transform(Source coefficients) {
    Calls::forward(Format::target(memory()), coefficients);
    holds_factor_ = false;
  }

  void invert(Coefficient* target) const { Calls::inverse({target}, values(), holds_factor_); }
  void write_standard(Coefficient* target) const { Calls::settle({target}, values(), holds_factor_); }

  template <class Numbers>
  void read_standard(Numbers& numbers) {
    check_extent<Numbers, RingEngine::n>();
    check_length(read_numbers<RingEngine>(memory(), numbers), RingEngine::n);
    holds_factor_ = false;
  }

  /// Becomes `other`, in [0, q) and without the factor.
  auto settle(const StandardSpectrum& other) {
    Coefficient* const own = memory();
    other.write_standard(own);
    holds_factor_ = false;
    return assume<RingEngine::residues>(own);
  }

  /// Becomes a + b or a - b. `a` may be this, and then takes on b's factor, as a running sum should.
  template <class Step>
  void combine(Step step, const StandardSpectrum& a, const StandardSpectrum& b) {
    const auto target = Format::target(memory());
    if constexpr (Format::factor != 1) {
      if (a.holds_factor_ != b.holds_factor_) {
        constexpr bool subtracts = std::is_same_v<Step, eltwise::Subtract>;
        const bool converts_a = !subtracts && (this == &a || a.holds_factor_);
        const StandardSpectrum& kept = converts_a ? b : a;
        Elementwise::map(Calls::conversion(kept.holds_factor_, subtracts), target,
                         (converts_a ? a : b).values(), kept.values());
        holds_factor_ = kept.holds_factor_;
        return;
      }
    }
    Elementwise::map(step, target, a.values(), b.values());
    holds_factor_ = a.holds_factor_;
  }

  StandardSpectrum& operator+=(const StandardSpectrum& other) {
    combine(eltwise::Add{}, *this, other);
    return *this;
  }

  void negate(const StandardSpectrum& a) {
    const auto target = Format::target(memory());
    Elementwise::map(eltwise::Negate{}, target, a.values());
    holds_factor_ = a.holds_factor_;
  }

  void scale(const StandardSpectrum& a, std::uint64_t factor) {
    const auto residues = settle(a);
    Elementwise::scale(memory(), residues, factor);
  }

  /// It spoils nothing: the residues stay the same.
  [[nodiscard]] bool is_zero() { return Elementwise::largest(eltwise::Magnitude{}, settle(*this)) == 0; }

  void wipe() { wipe_memory(memory(), RingEngine::n * sizeof(Coefficient)); }

 private:
  Storage<Coefficient, RingEngine::n, RingEngine::wiped> values_;
  bool holds_factor_ = false;
};

NTT_DETAIL_END

// What stands behind a DynamicRing.
#pragma once

#include "ntt/dynamic/array_calls.hpp"
#include "ntt/dynamic/columns.hpp"
#include "ntt/dynamic/convolution.hpp"
#include "ntt/dynamic/runtime_spectra.hpp"
#include "ntt/dynamic/standard.hpp"
#include "ntt/ring/permutations.hpp"

NTT_DETAIL_BEGIN

/// Tables that wait for their first use. Threads may ask for them at once.
template <class Tables>
class OnFirstUse {
 public:
  OnFirstUse() = default;
  OnFirstUse(const OnFirstUse&) = delete;
  OnFirstUse& operator=(const OnFirstUse&) = delete;
  NTT_COLD ~OnFirstUse() { delete tables_; }

  template <class Build>
  const Tables& get(const Build& build) const {
    return built_once(tables_, build);
  }

 private:
  mutable const Tables* tables_ = nullptr;
};

class RuntimeRing final : public RingCalls {
 public:
  RuntimeRing(ClassList classes, const RingRequest& ring)
      : classes_(classes),
        ring_(ring),
        q_(RuntimeModulus::build_table(elementwise_class(classes, ring.q, ring.n), ring.q)),
        pool_(ring.wiped) {}

  [[nodiscard]] const char* backend() const override {
    if (is_short()) return q_.kind().backend;
    return has_own_length() ? product().backend() : convolution().backend();
  }

  NTT_NOINLINE void multiply(const Output& out, const Input& a, const Input& b) const override {
    if (is_short()) return multiply_by_schoolbook(q_, out, a, b, ring_.is_cyclic);
    if (has_own_length()) {
      const Borrowed workspace(pool_, product().workspace_bytes(RuntimeProduct::once));
      return product().multiply(workspace.data(), out, 0, a, b, RuntimeProduct::once);
    }
    const std::size_t terms = 2 * ring_.n - 1;
    const Borrowed whole(pool_, (terms + 1 + widest_register) * q_.bytes());
    convolution().run(pool_, q_.output(whole.data(), terms), a, b);
    zero_memory(at(whole.data(), terms, q_.bytes()), (1 + widest_register) * q_.bytes());
    wrap_round(q_, whole.data(), ring_.n, ring_.is_cyclic);
    q_.write(out, whole.data());
  }

  NTT_NOINLINE void transform(const Output& out, const Input& a, bool inverse) const override {
    standard().transform(pool_, out, a, inverse);
  }

  NTT_NOINLINE void transform_columns(const Output& matrix, const Input& in, std::size_t width,
                                      bool inverse) const override {
    if (width == 1) return transform(matrix, in, inverse);
    columns().transform(pool_, matrix, in, width, inverse);
  }

  NTT_NOINLINE void dot_values(const Output& out, const Pairs<Input>& pairs,
                               const Input* addend) const override {
    bool spoils = false;
    for (std::size_t i = 0; i < 2 * pairs.count; ++i)
      spoils = spoils || overlap_partly(out, pairs.at(pairs.ranges, i / 2, i % 2 == 1));
    write_apart_if(spoils, &pool_, out, [&](const Output& target) { standard().dot(target, pairs, addend); });
  }

  NTT_NOINLINE void scale_powers(const Output& out, const Input& a, const Input& factor) const override {
    // A strip of the first powers, by doubling. `step` ends as the next one.
    Strip<widest_register> step;
    Strip<> powers;
    const std::uint32_t one = 1;
    q_.splat(step, factor);
    q_.read(powers.data, {&one, 1, sizeof one, false, true});
    for (std::size_t known = 1; known < strip_length; known *= 2) {
      Strip<> next;
      q_.scale(known, next.data, powers.data, step);
      copy_memory(at(powers.data, known, q_.bytes()), next.data, known * q_.bytes());
      q_.scale(widest_register, step.data, step.data, step);
    }
    write_apart_if(overlap_partly(out, a), &pool_, out, [&](const Output& target) {
      Strip<> x;
      for_each_strip(q_, target, false, [&](void* residues, std::size_t first, std::size_t count) {
        const std::size_t within = first & (strip_length - 1);
        if (first != 0 && within == 0) q_.scale(strip_length, powers.data, powers.data, step);
        q_.multiply(count, residues, q_.view(x.data, window(a, first, count)),
                    at(powers.data, within, q_.bytes()));
      });
    });
  }

  NTT_NOINLINE void shift(const Output& out, const Input& a, std::size_t power) const override {
    const std::size_t n = ring_.n;
    const bool negated = power >= n;
    const std::size_t wrapping = negated ? power - n : power;
    write_apart_if(overlap(out.data, n * out.bytes, a.data, n * a.bytes), &pool_, out,
                   [&](const Output& target) {
                     add_arrays(q_, window(target, wrapping, n - wrapping), nullptr,
                                window(a, 0, n - wrapping), negated);
                     add_arrays(q_, window(target, 0, wrapping), nullptr, window(a, n - wrapping, wrapping),
                                !ring_.is_cyclic && !negated);
                   });
  }

  NTT_NOINLINE void automorphism(const Output& out, const Input& a, std::size_t power, std::size_t reciprocal,
                                 bool of_values) const override {
    const std::size_t n = ring_.n;
    const std::size_t array_bytes = padded(n) * q_.bytes();
    const Borrowed workspace(pool_, (of_values ? 2 : 3) * array_bytes);
    std::byte* const source = workspace.data() + array_bytes;
    if (of_values && !standard().is_complete()) {
      transform(q_.output(source, n), a, true);
      automorphism(q_.output(source, n), q_.input(source, n), power, reciprocal, false);
      return transform(out, q_.input(source, n), false);
    }
    const bool in_place =
        q_.writes_in_place(out) && n == padded(n) && !overlap(out.data, n * out.bytes, a.data, n * a.bytes);
    void* const target = in_place ? out.data : workspace.data();
    zero_memory(at(target, n, q_.bytes()), (padded(n) - n) * q_.bytes());
    with_word_size(q_.bytes(), [&]<class Word>() {
      auto* const words = static_cast<Aliasing<Word>*>(target);
      if (of_values)
        return permute_values(words, static_cast<const Aliasing<Word>*>(q_.view(source, a)), n,
                              ring_.is_cyclic, power);
      q_.read(source, a);
      if (!ring_.is_cyclic)
        add_arrays(q_, q_.output(at(source, n, q_.bytes()), n), nullptr, q_.input(source, n), true);
      gather_by_steps(words, reinterpret_cast<const Aliasing<Word>*>(source), n, reciprocal,
                      ring_.is_cyclic ? n : 2 * n);
    });
    q_.write(out, target);
  }

  NTT_NOINLINE std::shared_ptr<const SpectrumData> spectrum(const Input& a,
                                                            const std::uint64_t* bound) const override {
    if (ring_.root == 0) return spectra().spectrum(a, bound);
    const RuntimeModulus& q = standard().modulus();
    auto result = std::make_shared<OwnedSpectrum>(ring_, ring_.q - 1, 1, padded(ring_.n) * q.bytes());
    if (bound != nullptr && !read_raised(q, result->memory.get(), a, *bound)) return nullptr;
    transform(q.output(result->memory.get(), ring_.n), a, false);
    return result;
  }

  NTT_NOINLINE void dot(const Output& out, const Pairs<const SpectrumData*>& pairs) const override {
    if (ring_.root == 0) return spectra().dot(pool_, out, pairs);
    struct Operands {
      const Pairs<const SpectrumData*>& pairs;
      Input zero;
    };
    const RuntimeModulus& q = standard().modulus();
    const Borrowed workspace(pool_, 2 * ring_.n * q.bytes());
    std::byte* const zeroes = at(workspace.data(), ring_.n, q.bytes());
    zero_memory(zeroes, ring_.n * q.bytes());
    const Operands operands{pairs, q.input(zeroes, ring_.n)};
    const auto values_at = [](const void* ranges, std::size_t index, bool right) {
      const auto& [spectra, zero] = *static_cast<const Operands*>(ranges);
      const SpectrumData* const spectrum = spectra.at(spectra.ranges, index, right);
      return spectrum == nullptr ? zero : Input{spectrum->values, zero.size, zero.bytes, false, true};
    };
    standard().dot(q.output(workspace.data(), ring_.n), {pairs.count, &operands, values_at}, nullptr);
    transform(out, q.input(workspace.data(), ring_.n), true);
  }

  [[nodiscard]] SpectrumFormat spectrum_format() const override {
    return ring_.root == 0 ? spectra().format() : SpectrumFormat{standard().modulus().bytes(), ring_.q};
  }

  [[nodiscard]] NTT_COLD std::shared_ptr<const SpectrumData> respectrum(
      const RingCalls& maker, const SpectrumData& data) const override {
    const Borrowed numbers(pool_, ring_.n * sizeof(std::uint64_t));
    const Input coefficients{numbers.data(), ring_.n, sizeof(std::uint64_t), false, true};
    zero_memory(numbers.data(), ring_.n * sizeof(std::uint64_t));
    const std::uint64_t one = 1;
    copy_memory(numbers.data(), &one, sizeof one);
    const std::shared_ptr<const SpectrumData> unit = maker.spectrum(coefficients, nullptr);
    const SpectrumData* const pair[] = {&data, unit.get()};
    const auto at = [](const void* both, std::size_t /*index*/, bool right) {
      return static_cast<const SpectrumData* const*>(both)[right ? 1 : 0];
    };
    maker.dot({numbers.data(), ring_.n, sizeof(std::uint64_t), false},
              {1, static_cast<const void*>(pair), at});
    if (ring_.wiped) maker.wipe_stack();
    return spectrum(coefficients, data.bound < modulus_value(ring_.q) / 2 ? &data.bound : nullptr);
  }

  void wipe_stack() const noexcept override { wipe_noted_stack(); }

 private:
  /// A word in memory of any type.
  template <class Word>
  struct NTT_MAY_ALIAS Aliasing {
    Word word;
  };

  /// Whether schoolbook beats a transform.
  [[nodiscard]] bool is_short() const { return ring_.n * q_.kind().term_cost() <= most_schoolbook_terms; }

  [[nodiscard]] bool has_own_length() const { return is_power_of_two(ring_.n); }

  [[nodiscard]] RingShape shape() const {
    return {ring_.q, static_cast<int>(ring_.n), ring_.is_cyclic ? cyclic : negacyclic, ring_.root != 0,
            ring_.root};
  }

  const RuntimeProduct& product() const {
    return product_.get([this] { return RuntimeProduct::build_tables(classes_, shape()); });
  }
  const Convolution& convolution() const {
    return convolution_.get(
        [this] { return Convolution::build_tables(classes_, ring_.q, {ring_.n, ring_.n}); });
  }
  const RuntimeStandard& standard() const {
    return standard_.get([this] { return RuntimeStandard::build_tables(classes_, shape()); });
  }
  const RuntimeColumns& columns() const {
    return columns_.get([this] { return RuntimeColumns::build_tables(classes_, shape()); });
  }
  const RuntimeSpectra& spectra() const {
    return spectra_.get([this] { return RuntimeSpectra::build_tables(classes_, ring_); });
  }

  ClassList classes_;
  RingRequest ring_;
  RuntimeModulus q_;  ///< for element-wise work
  mutable Pool pool_;
  OnFirstUse<RuntimeProduct> product_;
  OnFirstUse<Convolution> convolution_;
  OnFirstUse<RuntimeStandard> standard_;
  OnFirstUse<RuntimeColumns> columns_;
  OnFirstUse<RuntimeSpectra> spectra_;
};

NTT_DETAIL_END

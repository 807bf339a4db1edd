// The values of twiddle tables, at compile time or at run time.
#pragma once

#include "ntt/plan/layout.hpp"
#include "ntt/plan/transform_spec.hpp"

NTT_DETAIL_BEGIN

/// Which root of unity a transform is built on.
struct RootChoice {
  bool smallest = false;  ///< else `named`, or failing that any
  std::uint64_t named = 0;

  [[nodiscard]] constexpr std::uint64_t find(std::uint64_t order, std::uint64_t prime) const {
    return named != 0 ? named : smallest ? smallest_root(order, prime) : any_root(order, prime);
  }
};

/// Writes the tables of one transform for one prime.
class TwiddleWriter {
 public:
  /// The root has the factorization's order.
  constexpr TwiddleWriter(const ArithmeticModel& model, const Factorization& factors, std::uint64_t prime,
                          std::uint64_t root)
      : model_(model),
        factors_(factors),
        prime_(prime),
        order_(factors.order()),
        digit_bits_((bit_length(order_) + 2) / 3) {
    for (auto& powers : powers_) {
      powers[0] = 1;
      for (int i = 1; i <= 1 << digit_bits_; ++i) powers[i] = mul_mod(powers[i - 1], root, prime);
      root = powers[1 << digit_bits_];
    }
  }

  /// Tiles that have twiddles of their own: one for each group, or in a twisted form for each column.
  static constexpr int tiles(const ArithmeticModel& model, const TransformSpec& spec,
                             const PassShape& shape) {
    return spec.twisted ? shape.stride / model.vec.width : spec.factors.length() / shape.group();
  }

  /// Whole registers, so that the next pass starts aligned.
  static constexpr int pass_words(const ArithmeticModel& model, const TransformSpec& spec,
                                  const PassShape& shape, int tile_words) {
    return round_up(tile_words * tiles(model, spec, shape), model.vec.width);
  }

  /// Returns the end of what it wrote.
  template <class Word>
  constexpr Word* write_pass(Word* table, const TransformSpec& spec, const PassShape& shape,
                             const Twiddles& twiddles) const {
    const int width = model_.vec.width;
    const int count = tiles(model_, spec, shape);
    const std::uint64_t blocks = static_cast<std::uint64_t>(factors_.blocks());
    const std::uint64_t scale = mul_mod(inverse_mod_prime(blocks, prime_), unscale(spec.scale), prime_);
    for (int i = 0; i < twiddles.count; ++i) {
      const Twiddle& twiddle = twiddles.list[i];
      const Layout layout(model_.vec, twiddle.exchanges);
      const int layer = shape.first_layer + twiddle.layer;
      for (int tile = 0; tile < count; ++tile) {
        const int place = tile * (spec.twisted ? width : shape.group()) + twiddle.reg * shape.stride;
        write_entry(table + tile * twiddles.words + twiddle.position, twiddle.per_lane, [&](int lane) {
          const std::uint64_t e =
              exponent(twiddle, layer, twiddle.exchanges == 0 ? place + lane : layout.index_at(place + lane));
          const std::uint64_t w = power(spec.inverse && e != 0 ? order_ - e : e);
          return twiddle.scaled ? mul_mod(w, scale, prime_) : w;
        });
      }
    }
    return table + pass_words(model_, spec, shape, twiddles.words);
  }

  static constexpr int first_zeta(const ArithmeticModel& model) {
    return round_up(model.parts * model.vec.repeat, model.vec.width);
  }

  /// Words in the table of a base product: zeta for each block or register, after one entry for the scale.
  static constexpr int basemul_words(const ArithmeticModel& model, const Factorization& factors) {
    const int uniform = model.parts * model.vec.repeat;
    if (factors.block == 1) return uniform;
    return first_zeta(model) +
           (factors.block < model.vec.width ? model.parts * factors.length() : uniform * factors.blocks());
  }

  template <class Word>
  constexpr void write_basemul(Word* table) const {
    const int width = model_.vec.width;
    const Layout layout(model_.vec, factors_.exchanges(width));
    write_entry(table, false, [&](int) { return unscale(model_.wide_scale); });
    if (factors_.block == 1) return;
    table += first_zeta(model_);
    for (int place = 0; place < factors_.length(); place += larger(width, factors_.block)) {
      table = write_entry(table, factors_.block < width, [&](int lane) {
        return power(node_exponent(factors_.layers(), layout.index_at(place + lane)));
      });
    }
  }

 private:
  template <class Word, class Value>
  constexpr Word* write_entry(Word* entry, bool per_lane, Value value) const {
    const int copies = per_lane ? model_.vec.width : model_.vec.repeat;
    Encoded encoded{};
    std::uint64_t previous = prime_;
    for (int lane = 0; lane < copies; ++lane) {
      const std::uint64_t w = per_lane || lane == 0 ? value(lane) : previous;
      if (w != previous) encoded = model_.reducer->encode(model_, w, prime_);
      previous = w;
      for (int part = 0; part < model_.parts; ++part) {
        entry[part * copies + lane] = static_cast<Word>(static_cast<std::int64_t>(encoded.part[part]));
      }
    }
    return entry + model_.parts * copies;
  }

  [[nodiscard]] constexpr std::uint64_t unscale(int scale) const {
    const std::uint64_t factor = model_.reducer->factor(model_, prime_);
    return inverse_mod_prime(pow_mod(factor, static_cast<std::uint64_t>(scale), prime_), prime_);
  }

  [[nodiscard]] constexpr std::uint64_t power(std::uint64_t e) const {
    const std::uint64_t mask = (std::uint64_t{1} << digit_bits_) - 1;
    const std::uint64_t low = mul_mod(powers_[0][e & mask], powers_[1][e >> digit_bits_ & mask], prime_);
    return mul_mod(low, powers_[2][e >> 2 * digit_bits_], prime_);
  }

  /// The factor that holds this index before this layer is x^size - root^e. Its children divide e by the
  /// radix and add multiples of order / radix, so e is the factor's number with its digits reversed.
  [[nodiscard]] constexpr std::uint64_t node_exponent(int layer, int index) const {
    const int radix2_layers = larger(layer - factors_.radix3_layers, 0);
    const auto node = static_cast<std::uint32_t>(index / factors_.node_size(layer));
    std::uint64_t reversed = reverse_bits(node, radix2_layers);
    std::uint64_t share = order_ >> radix2_layers;  // of the order, for each node
    for (std::uint32_t rest = node >> radix2_layers, i = 0; static_cast<int>(i) < layer - radix2_layers;
         ++i, rest /= 3, share /= 3) {
      reversed = 3 * reversed + rest % 3;
    }
    return factors_.cyclic ? reversed * share : (2 * reversed + 1) * (share / 2);
  }

  [[nodiscard]] constexpr std::uint64_t exponent(const Twiddle& twiddle, int layer, int index) const {
    switch (twiddle.kind) {
      case Twiddle::node: {
        const std::uint64_t e = node_exponent(layer, index);
        return (factors_.radix(layer) == 2 ? e / 2 : e / 3) * static_cast<std::uint64_t>(twiddle.power);
      }
      case Twiddle::offset:
        return static_cast<std::uint64_t>(index % factors_.node_size(layer + 1) / factors_.block)
               << (layer + (factors_.cyclic ? 0 : 1));
      case Twiddle::twist: return static_cast<std::uint64_t>(index / factors_.block);
      case Twiddle::cube_root: return order_ / 3;
      default: return 0;
    }
  }

  const ArithmeticModel& model_;
  Factorization factors_;
  std::uint64_t prime_;
  std::uint64_t order_;
  int digit_bits_;
  std::uint64_t powers_[3][513] = {};  ///< root^e is a product of three, by the digits of e < 2^27
};

NTT_DETAIL_END

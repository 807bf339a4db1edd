// The values of a planned transform's tables, from the compiler or on first use.
#pragma once

#include "ntt/plan/basemul_plan.hpp"
#include "ntt/plan/layout.hpp"
#include "ntt/plan/transform_spec.hpp"

NTT_DETAIL_BEGIN

/// Writes the tables of one transform for one prime.
class TwiddleWriter {
 public:
  /// The root has the factorization's order.
  NTT_NOINLINE constexpr TwiddleWriter(const ArithmeticModel& model, const Factorization& factors,
                                       std::uint64_t prime, std::uint64_t root)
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

  /// Its scaled twiddles cancel this power of the reducer's factor. Returns the end of what it wrote.
  template <class Word>
  constexpr Word* write_pass(Word* table, const TransformSpec& spec, const PassShape& shape,
                             const TwiddleList& twiddles, int scale) const {
    const int count = tiles(model_, spec, shape);
    const int tile_step = spec.twisted ? model_.vec.width : shape.group();
    const std::uint64_t undo = mul_mod(inverse_mod(static_cast<std::uint64_t>(factors_.blocks()), prime_),
                                       model_.factor_to(-scale, prime_), prime_);
    for (int i = 0; i < twiddles.count; ++i) {
      const Twiddle& twiddle = twiddles.list[i];
      const int layer = shape.first_layer + twiddle.layer;
      const Layout layout(model_.vec, twiddle.exchanges);
      const Lanes lanes =
          lanes_of(layout, twiddle.lanes, twiddle.kind == Twiddle::node ? factors_.node_size(layer) : 1);
      for (int tile = 0; tile < count; ++tile) {
        const int first = layout.index_at(tile * tile_step + twiddle.reg * shape.stride);
        write_lanes(table + tile * twiddles.words + twiddle.position, lanes, first, [&](int index) {
          const std::uint64_t w = value(twiddle, spec.inverse, layer, index);
          return twiddle.scaled ? mul_mod(w, undo, prime_) : w;
        });
      }
    }
    return table + pass_words(model_, spec, shape, twiddles.words);
  }

  /// Words in the table of a base product: zeta for each block, or for each lane where a register holds
  /// blocks.
  static constexpr int basemul_words(const ArithmeticModel& model, const Factorization& factors) {
    if (factors.block == 1) return 0;
    const bool per_lane = basemul_form(model.vec, factors.block).in_register;
    return model.parts * (per_lane ? factors.length() : model.vec.repeat * factors.blocks());
  }

  /// For values in the layout after so many exchanges.
  template <class Word>
  constexpr void write_basemul(Word* table, int exchanges) const {
    const int width = model_.vec.width;
    const BasemulForm form = basemul_form(model_.vec, factors_.block);
    const Layout layout(model_.vec, exchanges);
    const bool twists = form.twists_pairs();
    const Lanes lanes = lanes_of(layout, form.in_register ? width : 0, twists ? 1 : factors_.block);
    for (int place = 0; factors_.block > 1 && place < factors_.length();
         place += larger(width, factors_.block)) {
      table = write_lanes(table, lanes, layout.index_at(place),
                          [&](int index) { return twists && index % 2 == 0 ? 1 : zeta(index); });
    }
  }

  /// The block that holds this index is a residue modulo x^block - zeta.
  [[nodiscard]] NTT_NOINLINE constexpr std::uint64_t zeta(int index) const {
    return power(node_exponent(factors_.layers(), index));
  }

 private:
  /// A register's indices, from its first. A count of 0 means one value for all lanes.
  struct Lanes {
    int count;
    int alike;  ///< so many neighbouring indices share a value, which is worked out once
    int offset[32];
  };

  NTT_NOINLINE static constexpr Lanes lanes_of(const Layout& layout, int count, int alike) {
    Lanes lanes{count, alike, {}};
    for (int lane = 1; lane < count; ++lane) lanes.offset[lane] = layout.index_at(lane);
    return lanes;
  }

  template <class Word, class Value>
  constexpr Word* write_lanes(Word* entry, const Lanes& lanes, int first, Value value_of) const {
    const int stride = lanes.count > 0 ? lanes.count : model_.vec.repeat;
    for (int lane = 0, run = 1; lane < stride; lane += run) {
      const int index = first + lanes.offset[lane];
      run = lanes.count > 0 ? 1 : stride;
      while (lane + run < lanes.count &&
             (first + lanes.offset[lane + run]) / lanes.alike == index / lanes.alike)
        ++run;
      write_entry(entry + lane, model_, model_.reducer->encode(model_, value_of(index), prime_), run, stride);
    }
    return entry + model_.parts * stride;
  }

  [[nodiscard]] NTT_NOINLINE constexpr std::uint64_t value(const Twiddle& twiddle, bool inverse, int layer,
                                                           int index) const {
    if (twiddle.kind == Twiddle::sixth)
      return inverse_mod(residue_of(Int{2} * power(order_ / 6) - 1, prime_), prime_);
    const std::uint64_t e = exponent(twiddle, layer, index);
    return power(inverse && e != 0 ? order_ - e : e);
  }

  [[nodiscard]] constexpr std::uint64_t power(std::uint64_t e) const {
    const std::uint64_t mask = (std::uint64_t{1} << digit_bits_) - 1;
    const std::uint64_t low = mul_mod(powers_[0][e & mask], powers_[1][e >> digit_bits_ & mask], prime_);
    return mul_mod(low, powers_[2][e >> 2 * digit_bits_], prime_);
  }

  /// The factor that holds this index before this layer is x^size - root^e. Its children divide e by the
  /// radix and add multiples of order / radix, so e is the factor's number with its digits reversed.
  [[nodiscard]] NTT_NOINLINE constexpr std::uint64_t node_exponent(int layer, int index) const {
    const int leading = factors_.leading_layers();
    if (layer < leading) return order_ / 3;  // the square of a sixth root
    const int radix3_layers = smaller(layer - leading, factors_.radix3_layers);
    const int radix2_layers = layer - leading - radix3_layers;
    const auto node = static_cast<std::uint32_t>(index / factors_.node_size(layer));
    std::uint64_t reversed = reverse_bits(node, radix2_layers);
    std::uint64_t share = order_ >> radix2_layers;  // of the order, for each node
    std::uint32_t rest = node >> radix2_layers;
    for (int i = 0; i < radix3_layers; ++i, rest /= 3, share /= 3) reversed = 3 * reversed + rest % 3;
    if (factors_.is_cyclic()) return reversed * share;
    if (leading == 0) return (2 * reversed + 1) * (share / 2);
    return (6 * reversed + (rest == 0 ? 1 : 5)) * (share / 6);
  }

  [[nodiscard]] constexpr std::uint64_t exponent(const Twiddle& twiddle, int layer, int index) const {
    switch (twiddle.kind) {
      case Twiddle::node: {
        const std::uint64_t e = node_exponent(layer, index);
        return (factors_.radix(layer) == 2 ? e / 2 : e / 3) * static_cast<std::uint64_t>(twiddle.power);
      }
      case Twiddle::offset:
        return static_cast<std::uint64_t>(index % factors_.node_size(layer + 1) / factors_.block)
               << (layer + (factors_.is_cyclic() ? 0 : 1));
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

// The values of twiddle tables, at compile time or at run time.
#pragma once

#include "ntt/plan/layout.hpp"
#include "ntt/plan/spec.hpp"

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
  /// The root has the geometry's order.
  constexpr TwiddleWriter(const Field& field, const Geometry& geometry, std::uint64_t prime,
                          std::uint64_t root)
      : field_(field),
        geometry_(geometry),
        prime_(prime),
        order_(geometry.order()),
        digit_bits_((bit_length(order_) + 2) / 3) {
    for (auto& powers : powers_) {
      powers[0] = 1;
      for (int i = 1; i <= 1 << digit_bits_; ++i) powers[i] = mul_mod(powers[i - 1], root, prime);
      root = powers[1 << digit_bits_];
    }
  }

  /// Tiles that have twiddles of their own: one for each group, or in a twisted form for each column.
  static constexpr int tiles(const Field& field, const TransformSpec& spec, const PassShape& shape) {
    return spec.twisted ? shape.stride / field.lane.width : spec.geometry.length() / shape.group();
  }

  /// Whole registers, so that the next pass starts aligned.
  static constexpr int pass_words(const Field& field, const TransformSpec& spec, const PassShape& shape,
                                  int tile_words) {
    return round_up(tile_words * tiles(field, spec, shape), field.lane.width);
  }

  /// Returns the end of what it wrote.
  template <class Word>
  constexpr Word* write_pass(Word* table, const TransformSpec& spec, const PassShape& shape,
                             const Twiddles& twiddles) const {
    const int width = field_.lane.width;
    const int count = tiles(field_, spec, shape);
    const std::uint64_t blocks = static_cast<std::uint64_t>(geometry_.blocks());
    const std::uint64_t scale = mul_mod(inverse_mod_prime(blocks, prime_), unscale(spec.scale), prime_);
    for (int i = 0; i < twiddles.count; ++i) {
      const Twiddle& twiddle = twiddles.list[i];
      const Layout layout(field_.lane, twiddle.exchanges);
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
    return table + pass_words(field_, spec, shape, twiddles.words);
  }

  static constexpr int first_zeta(const Field& field) {
    return round_up(field.parts * field.lane.repeat, field.lane.width);
  }

  /// Words in the table of a base product: zeta for each block or register, after one entry for the scale.
  static constexpr int base_words(const Field& field, const Geometry& geometry) {
    const int uniform = field.parts * field.lane.repeat;
    if (geometry.block == 1) return uniform;
    return first_zeta(field) + (geometry.block < field.lane.width ? field.parts * geometry.length()
                                                                  : uniform * geometry.blocks());
  }

  template <class Word>
  constexpr void write_base(Word* table) const {
    const int width = field_.lane.width;
    const Layout layout(field_.lane, geometry_.exchanges(width));
    write_entry(table, false, [&](int) { return unscale(field_.narrow_scale); });
    if (geometry_.block == 1) return;
    table += first_zeta(field_);
    for (int place = 0; place < geometry_.length(); place += larger(width, geometry_.block)) {
      table = write_entry(table, geometry_.block < width, [&](int lane) {
        return power(node_exponent(geometry_.layers(), layout.index_at(place + lane)));
      });
    }
  }

 private:
  template <class Word, class Value>
  constexpr Word* write_entry(Word* entry, bool per_lane, Value value) const {
    const int copies = per_lane ? field_.lane.width : field_.lane.repeat;
    Encoded encoded{};
    std::uint64_t previous = prime_;
    for (int lane = 0; lane < copies; ++lane) {
      const std::uint64_t w = per_lane || lane == 0 ? value(lane) : previous;
      if (w != previous) encoded = field_.reducer->encode(field_, w, prime_);
      previous = w;
      for (int part = 0; part < field_.parts; ++part) {
        entry[part * copies + lane] = static_cast<Word>(static_cast<std::int64_t>(encoded.part[part]));
      }
    }
    return entry + field_.parts * copies;
  }

  [[nodiscard]] constexpr std::uint64_t unscale(int scale) const {
    const std::uint64_t factor = field_.reducer->factor(field_, prime_);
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
    const int twos = larger(layer - geometry_.threes, 0);
    const auto node = static_cast<std::uint32_t>(index / geometry_.node_size(layer));
    std::uint64_t reversed = reverse_bits(node, twos);
    std::uint64_t share = order_ >> twos;  // of the order, for each node
    for (std::uint32_t rest = node >> twos, i = 0; static_cast<int>(i) < layer - twos;
         ++i, rest /= 3, share /= 3) {
      reversed = 3 * reversed + rest % 3;
    }
    return geometry_.cyclic ? reversed * share : (2 * reversed + 1) * (share / 2);
  }

  [[nodiscard]] constexpr std::uint64_t exponent(const Twiddle& twiddle, int layer, int index) const {
    switch (twiddle.kind) {
      case Twiddle::node: {
        const std::uint64_t e = node_exponent(layer, index);
        return (geometry_.radix(layer) == 2 ? e / 2 : e / 3) * static_cast<std::uint64_t>(twiddle.power);
      }
      case Twiddle::offset:
        return static_cast<std::uint64_t>(index % geometry_.node_size(layer + 1) / geometry_.block)
               << (layer + (geometry_.cyclic ? 0 : 1));
      case Twiddle::twist: return static_cast<std::uint64_t>(index / geometry_.block);
      case Twiddle::cube_root: return order_ / 3;
      default: return 0;
    }
  }

  const Field& field_;
  Geometry geometry_;
  std::uint64_t prime_;
  std::uint64_t order_;
  int digit_bits_;
  std::uint64_t powers_[3][513] = {};  ///< root^e is a product of three, by the digits of e < 2^27
};

NTT_DETAIL_END

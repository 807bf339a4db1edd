// The tables of a transform whose prime is known only at run time.
#pragma once

#include "ntt/dynamic/runtime_modulus.hpp"
#include "ntt/dynamic/workspace.hpp"
#include "ntt/plan/layout.hpp"

NTT_DETAIL_BEGIN

/// With radix 2 alone, every twiddle is among the first half of the root's powers. The class's own vector
/// kernel makes those, in bit-reversed order, where the twiddles of a layer are neighbours.
class RuntimeTwiddles {
 public:
  /// The root has the factorization's order. An inverse takes its reciprocal.
  NTT_COLD RuntimeTwiddles(const RuntimeModulus& prime, const Factorization& factors, std::uint64_t root)
      : prime_(prime),
        factors_(factors),
        powers_(make_memory((factors.order() / 2 + 2 * widest_register) * prime.bytes())) {
    const auto count = static_cast<std::size_t>(factors.order() / 2);
    std::uint64_t step = 1;
    const Input number{&step, 1, sizeof step, false, true};
    prime.read(powers_.get(), number);
    for (std::size_t known = 1; known < count; known *= 2) {
      Strip<widest_register> factor;
      step = pow_mod(root, count / 2 / known, prime.value());
      prime.splat(factor, number);
      prime.scale(known, at(powers_.get(), known, prime.bytes()), powers_.get(), factor);
    }
  }

  /// Its scaled twiddles are multiplied by `scale`.
  NTT_NOINLINE void write_pass(std::byte* table, const PassShape& shape, const TwiddleList& twiddles,
                               std::uint64_t scale) const {
    const VecModel& vec = prime_.kind().model.vec;
    const auto words = static_cast<std::size_t>(twiddles.words);
    const std::unique_ptr<Lane[]> lanes(new Lane[words]);
    std::size_t count = 0;
    for (const Twiddle& twiddle : std::span(twiddles.list, static_cast<std::size_t>(twiddles.count))) {
      const int layer = shape.first_layer + twiddle.layer;
      const int size = factors_.node_size(layer);
      const Layout layout(vec, twiddle.exchanges);
      const int stride = larger(twiddle.lanes, 1);
      for (int lane = 0; lane < stride; ++lane) {
        const int node = layout.index_at(twiddle.reg * shape.stride + lane) / size;
        lanes[count++] = {twiddle.position + lane, stride,
                          twiddle.kind == Twiddle::one ? 0 : first_of(layer) + node, shape.group() / size,
                          twiddle.scaled};
      }
    }
    for (int tile = 0; tile < 1 << shape.first_layer; ++tile, table += words * prime_.bytes()) {
      for (const Lane& lane : std::span(lanes.get(), count)) {
        const std::uint64_t w = power(lane.first + tile * lane.step);
        write(table, lane.position, lane.stride, lane.scaled ? mul_mod(w, scale, prime_.value()) : w);
      }
    }
  }

  /// An entry for each block.
  NTT_NOINLINE void write_basemul(std::byte* table) const {
    const int parts = prime_.kind().model.parts;
    for (int block = 0; block < 1 << factors_.radix2_layers; ++block)
      write(table, block * parts, 1, zeta(block));
  }

  /// This block is a residue modulo x^size - zeta.
  [[nodiscard]] std::uint64_t zeta(int block) const {
    if (factors_.radix2_layers == 0) return factors_.is_cyclic() ? 1 : prime_.value() - 1;
    const std::uint64_t w = power(first_of(factors_.radix2_layers - 1) + block / 2);
    return block % 2 == 0 ? w : prime_.value() - w;
  }

 private:
  /// One value of a tile's twiddles: where its entry goes, and which power it is in each tile.
  struct Lane {
    int position;
    int stride;  ///< between the entry's parts
    int first;
    int step;
    bool scaled;
  };

  /// x^n + 1 is the second half of x^2n - 1.
  [[nodiscard]] int first_of(int layer) const { return factors_.is_cyclic() ? 0 : 1 << layer; }

  [[nodiscard]] std::uint64_t power(int place) const {
    const void* const powers = powers_.get();
    return prime_.bytes() == 4 ? static_cast<const std::uint32_t*>(powers)[place]
                               : static_cast<const std::uint64_t*>(powers)[place];
  }

  NTT_NOINLINE void write(std::byte* table, int position, int stride, std::uint64_t w) const {
    const ArithmeticModel& model = prime_.kind().model;
    const Encoded encoded = model.reducer->encode(model, w, prime_.value());
    with_word(prime_.kind(), [&]<class Word>() {
      write_entry(reinterpret_cast<Word*>(table) + position, model, encoded, 1, stride);
    });
  }

  const RuntimeModulus& prime_;
  Factorization factors_;
  Memory powers_;
};

NTT_DETAIL_END

// The standard transform of a ring known only at run time, and sums of products of its values.
#pragma once

#include "ntt/dynamic/runtime_transform.hpp"
#include "ntt/plan/ring_shape.hpp"

NTT_DETAIL_BEGIN

/// With blocks of k values, a is the sum of x^j a_j(x^k). Value j of each block comes from the complete
/// transform of a_j, so the k parts are taken apart, and their work is that of a ring with blocks of 1.
class RuntimeStandard {
 public:
  NTT_COLD static RuntimeStandard build_tables(ClassList classes, const RingShape& ring) {
    const Factorization factors = standard_factorization(ring);
    const auto blocks = static_cast<std::size_t>(factors.blocks());
    const ModulusClass& kind = *first_class(classes, ring.q, blocks, [&](const ModulusClass& candidate) {
      return candidate.transforms(blocks, 1);
    });
    RuntimeStandard standard(
        RuntimeTransform::build_tables(kind, factors_of(blocks, 1, factors.is_cyclic()), ring.q, ring.root),
        factors.block);
    if (factors.block > 1) standard.write_zetas(factors, ring.root);
    return standard;
  }

  [[nodiscard]] const RuntimeModulus& modulus() const { return parts_.prime(); }

  [[nodiscard]] bool is_complete() const { return block_ == 1; }

  /// The output may overlap the input.
  void transform(Pool& pool, const Output& out, const Input& in, bool inverse) const {
    const RuntimeModulus& q = modulus();
    if (block_ == 1 && q.writes_in_place(out) && out.size >= widest_register && !overlap_partly(out, in)) {
      parts_.run(out.data, q.view(out.data, in), inverse);
      return q.write(out, out.data);
    }
    const std::size_t part_bytes = padded(parts_.length()) * q.bytes();
    const Borrowed workspace(pool, (block_ == 1 ? 1 : 2 * block_) * part_bytes);
    std::byte* const whole = workspace.data();
    q.read(whole, in);
    std::byte* const parts = block_ == 1 ? whole : whole + block_ * part_bytes;
    regroup<false>(parts, whole, parts_.length());
    for (std::size_t j = 0; j < block_; ++j)
      parts_.run(parts + j * part_bytes, parts + j * part_bytes, inverse);
    regroup<true>(whole, parts, parts_.length());
    q.write(out, whole);
  }

  /// The output may be an operand, but must not overlap one otherwise.
  NTT_NOINLINE void dot(const Output& out, const Pairs<Input>& pairs, const Input* addend) const {
    const RuntimeModulus& q = modulus();
    bool at_once = block_ == 1 && pairs.count <= static_cast<std::size_t>(q.dot_terms()) &&
                   (addend == nullptr || q.reads_in_place(*addend));
    for (std::size_t i = 0; at_once && i < 2 * pairs.count; ++i)
      at_once = q.reads_in_place(pairs.at(pairs.ranges, i / 2, i % 2 == 1));
    Strip<> partial;
    for_each_strip(q, out, at_once, [&](void* target, std::size_t first, std::size_t count) {
      const void* sum = addend == nullptr ? nullptr : q.view(partial.data, window(*addend, first, count));
      if (pairs.count == 0) zero_memory(target, padded(count) * q.bytes());
      for (std::size_t done = 0; done < pairs.count; sum = partial.data) {
        Terms terms;
        terms.take(*this, pairs, done, first, count);
        void* const next = done == pairs.count ? target : partial.data;
        if (block_ == 1) q.dot(count, next, terms.count, terms.left, terms.right, sum);
        if (block_ > 1) multiply_blocks(next, terms.left[0], terms.right[0], sum, first, count);
      }
    });
  }

 private:
  /// As many pairs as one kernel takes, and as there is room to reduce.
  struct Terms {
    static constexpr int most = 8;
    static constexpr int most_copies = 4;
    const void* left[most];
    const void* right[most];
    int count;
    Strip<> copies[most_copies];

    void take(const RuntimeStandard& standard, const Pairs<Input>& pairs, std::size_t& done,
              std::size_t first, std::size_t length) {
      const RuntimeModulus& q = standard.modulus();
      const int limit = standard.block_ == 1 ? smaller(q.dot_terms(), most) : 1;
      int used = 0;
      const auto view = [&](bool side) {
        const void* const residues =
            q.view(copies[used].data, window(pairs.at(pairs.ranges, done, side), first, length));
        if (residues == copies[used].data) ++used;
        return residues;
      };
      for (count = 0; count < limit && used + 2 <= most_copies && done < pairs.count; ++count, ++done) {
        left[count] = view(false);
        right[count] = view(true);
      }
    }
  };

  RuntimeStandard(RuntimeTransform parts, int block)
      : parts_(std::move(parts)), block_(static_cast<std::size_t>(block)) {}

  NTT_COLD void write_zetas(const Factorization& factors, std::uint64_t root) {
    const RuntimeModulus& q = modulus();
    const RuntimeTwiddles twiddles(q, factors, root);
    const std::size_t blocks = parts_.length();
    const Memory numbers = make_memory(blocks * sizeof(std::uint64_t));
    auto* const zetas = reinterpret_cast<std::uint64_t*>(numbers.get());
    for (int i = 0; i < factors.blocks(); ++i) zetas[i] = twiddles.zeta(i);
    zetas_ = make_memory(padded(blocks) * q.bytes());
    q.read(zetas_.get(), {zetas, blocks, sizeof *zetas, false, true});
  }

  /// Between so many blocks and their parts, each of which is padded.
  template <bool ToBlocks>
  void regroup(void* target, const void* source, std::size_t blocks) const {
    with_word_size(modulus().bytes(), [&]<class Word>() {
      if (block_ == 2) regroup<ToBlocks, Word, 2>(target, source, blocks);
      if (block_ == 4) regroup<ToBlocks, Word, 4>(target, source, blocks);
      if (block_ == 8) regroup<ToBlocks, Word, 8>(target, source, blocks);
    });
  }

  /// In fixed runs, which compilers turn into vector code.
  template <bool ToBlocks, class Word, std::size_t Block>
  static void regroup(void* target, const void* source, std::size_t blocks) {
    constexpr std::size_t run = widest_register;
    for (std::size_t first = 0; first < blocks; first += run) {
      const std::size_t bytes = smaller(run, blocks) * Block * sizeof(Word);
      Word whole[run * Block];
      Word parts[Block][run];
      if constexpr (ToBlocks) {
        for (std::size_t j = 0; j < Block; ++j)
          copy_memory(parts[j], at(source, j * padded(blocks) + first, sizeof(Word)), sizeof parts[j]);
        for (std::size_t i = 0; i < run; ++i)
          repeat<int{Block}>([&](int j) { (whole + i * Block)[j] = parts[j][i]; });
        copy_memory(at(target, first * Block, sizeof(Word)), whole, bytes);
      } else {
        if (blocks < run) zero_memory(whole, sizeof whole);
        copy_memory(whole, at(source, first * Block, sizeof(Word)), bytes);
        for (std::size_t i = 0; i < run; ++i)
          repeat<int{Block}>([&](int j) { parts[j][i] = (whole + i * Block)[j]; });
        for (std::size_t j = 0; j < Block; ++j)
          copy_memory(at(target, j * padded(blocks) + first, sizeof(Word)), parts[j], sizeof parts[j]);
      }
    }
  }

  /// Part i of a product is the sum of a_j w_(k + i - j), where w is [zeta b, b].
  NTT_NOINLINE void multiply_blocks(void* target, const void* a, const void* b, const void* addend,
                                    std::size_t first, std::size_t count) const {
    const RuntimeModulus& q = modulus();
    const int block_bits = std::countr_zero(block_);
    const std::size_t blocks = count >> block_bits;
    const auto part = [&](std::byte* parts, std::size_t j) {
      return at(parts, j * padded(blocks), q.bytes());
    };
    Strip<> left;
    Strip<2 * strip_length> window;
    Strip<> product;
    regroup<false>(left.data, a, blocks);
    regroup<false>(part(window.data, block_), b, blocks);
    for (std::size_t j = 1; j < block_; ++j)
      q.multiply(blocks, part(window.data, j), part(window.data, block_ + j),
                 at(zetas_.get(), first >> block_bits, q.bytes()));
    for (std::size_t i = 0; i < block_; ++i) {
      const void* lefts[longest_standard_block] = {};
      const void* rights[longest_standard_block] = {};
      for (std::size_t j = 0; j < block_; ++j) {
        lefts[j] = part(left.data, j);
        rights[j] = part(window.data, block_ + i - j);
      }
      q.dot(blocks, part(product.data, i), static_cast<int>(block_), lefts, rights, nullptr);
    }
    regroup<true>(left.data, product.data, blocks);
    if (addend != nullptr) return q.add(count, target, left.data, addend);
    copy_memory(target, left.data, padded(count) * q.bytes());
  }

  RuntimeTransform parts_;
  std::size_t block_;
  Memory zetas_;  ///< of each block, where that is longer than 1
};

NTT_DETAIL_END

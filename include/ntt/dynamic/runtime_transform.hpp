// A transform planned at run time: a list of its class's passes for each direction, and their twiddles.
#pragma once

#include "ntt/dynamic/runtime_twiddles.hpp"
#include "ntt/error.hpp"

NTT_DETAIL_BEGIN

/// Arrays are `length()` residues, and a target may be the source.
class RuntimeTransform {
 public:
  /// What its last layer leaves.
  enum Leaves : std::uint8_t {
    single_values,
    blocks,   ///< of the class's size, for its base product
    columns,  ///< one register, which stands for a row of a matrix
  };

  /// The root has the factorization's order.
  NTT_COLD static RuntimeTransform build_tables(const ModulusClass& kind, const Factorization& factors,
                                                std::uint64_t prime, std::uint64_t root,
                                                Leaves leaves = blocks) {
    return {kind, factors, prime, root, leaves == blocks && factors.block == 1 ? single_values : leaves};
  }

  [[nodiscard]] const RuntimeModulus& prime() const { return prime_; }
  [[nodiscard]] std::size_t length() const { return static_cast<std::size_t>(length_); }
  [[nodiscard]] std::size_t table_bytes() const { return sizeof *this + table_bytes_; }

  /// A complete transform, to or from the standard order.
  NTT_NOINLINE void run(void* target, const void* source, bool inverse) const {
    if (length_ == 1) return copy_to_words(target, prime_.bytes(), prime_.input(source, 1));
    Walk walk(*this, inverse, source, target, target);
    for (std::ptrdiff_t end = chunk_; end <= length_; end += chunk_) walk.advance(end);
  }

  /// In place, on rows of whole registers.
  NTT_NOINLINE void run_columns(void* matrix, std::size_t width, bool inverse) const {
    const auto registers = static_cast<std::ptrdiff_t>(width >> block_bits_);
    const std::ptrdiff_t size = length_ * registers;
    const auto bytes = static_cast<std::ptrdiff_t>(prime_.bytes());
    std::ptrdiff_t chunk = size;
    while (chunk * bytes > tuning::cached_bytes && chunk > static_cast<std::ptrdiff_t>(width)) chunk >>= 1;
    Walk walk(*this, inverse, matrix, matrix, matrix, registers);
    for (std::ptrdiff_t end = chunk; end <= size; end += chunk) walk.advance(end);
  }

  /// The product of a and b, by way of x and y, which may be them. Without b, y holds its transform already,
  /// as it does afterwards. For a square, b is a and y is x. Each chunk goes through the end of both
  /// transforms, the base product and the start of the inverse while it is in cache.
  NTT_NOINLINE void multiply(void* target, void* x, const void* a, void* y, const void* b) const {
    Walk left(*this, false, a, x, x);
    Walk right(*this, false, b, y, y);
    Walk back(*this, true, x, x, target);
    for (std::ptrdiff_t end = chunk_; end <= length_; end += chunk_) {
      if (b != nullptr && y != x) right.advance(end);
      left.advance(end);
      multiply_chunk(x, y, static_cast<std::size_t>(end - chunk_));
      back.advance(end);
    }
  }

 private:
  struct Pass {
    const CompiledPass* compiled;
    PassShape shape;
    std::size_t twiddles;  ///< where they start, in words
  };

  /// In the order that they run.
  struct Passes {
    Pass list[max_passes];
    std::size_t count = 0;

    [[nodiscard]] const Pass* begin() const { return list; }
    [[nodiscard]] const Pass* end() const { return list + count; }
  };

  /// One direction under way. Only its first pass reads the source, and only its last writes the target.
  class Walk {
   public:
    NTT_NOINLINE Walk(const RuntimeTransform& transform, bool inverse, const void* source, void* work,
                      void* target, std::ptrdiff_t stretch = 1)
        : constants_(transform.prime_.constants()),
          passes_(transform.passes_[inverse ? 1 : 0]),
          inverse_(inverse),
          source_(source),
          work_(work),
          target_(target),
          stretch_(stretch) {
      for (std::size_t i = 0; i < passes_.count; ++i)
        cursors_[i] = {0, transform.table(passes_.list[i].twiddles)};
    }

    NTT_NOINLINE void advance(std::ptrdiff_t end) {
      for (std::size_t i = 0; i < passes_.count; ++i) {
        const Pass& pass = passes_.list[i];
        if (cursors_[i].position > Cursor<std::byte>::last_due(inverse_, pass.shape.group() * stretch_, end))
          continue;
        pass.compiled->run(constants_, cursors_[i], end, pass.shape.stride * stretch_,
                           i == 0 ? source_ : work_, i + 1 == passes_.count ? target_ : work_);
      }
    }

   private:
    const AnyConstants& constants_;
    const Passes& passes_;
    bool inverse_;
    const void* source_;
    void* work_;
    void* target_;
    std::ptrdiff_t stretch_;  ///< of every distance
    Cursor<std::byte> cursors_[max_passes];
  };

  RuntimeTransform(const ModulusClass& kind, const Factorization& factors, std::uint64_t prime,
                   std::uint64_t root, Leaves leaves)
      : prime_(RuntimeModulus::build_table(kind, prime)),
        length_(factors.length()),
        chunk_(cached_length(factors, static_cast<int>(kind.bytes()))),
        block_bits_(std::countr_zero(static_cast<unsigned>(factors.block))),
        leaves_(leaves) {
    auto words = static_cast<std::size_t>(leaves == blocks ? kind.model.parts * factors.blocks() : 0);
    for (const bool inverse : {false, true}) {
      Passes& passes = passes_[inverse ? 1 : 0];
      list_passes(passes, kind, factors, inverse);
      for (Pass& pass : std::span(passes.list, passes.count)) {
        pass.twiddles = padded(words);
        words = pass.twiddles + static_cast<std::size_t>(pass.compiled->twiddles.words) *
                                    static_cast<std::size_t>(length_ / pass.shape.group());
      }
    }
    check_stages_fit(kind);
    table_bytes_ = (words + 1) * kind.bytes();  // a vector may read one word past an entry
    tables_ = make_memory(table_bytes_);
    zero_memory(tables_.get(), table_bytes_);
    write_twiddles(factors, root);
  }

  NTT_COLD void list_passes(Passes& passes, const ModulusClass& kind, const Factorization& factors,
                            bool inverse) const {
    const CompiledDirection& direction = inverse ? kind.inverse : kind.forward;
    const int width = kind.model.vec.width;
    if (factors.layers() == 0) return;
    int layer = 0;
    const auto append = [&](const CompiledPass& pass) {
      passes.list[passes.count++] = {&pass, pass_shape(factors, width, layer, pass.layers), 0};
      layer += pass.layers;
    };
    const int between = factors.layers() - factors.exchanges(width);
    const bool is_long = direction.long_inner.layers != 0 &&
                         between >= direction.long_inner.layers + kind.inverse.short_outer.layers;
    const CompiledPass& last = leaves_ == columns ? direction.edge
                               : is_long          ? direction.long_inner
                                                  : direction.inner;
    const bool has_last = leaves_ != blocks && last.layers != 0;
    const int end = between - (has_last ? last.layers : 0);
    int most = most_invariant_layers;
    while (direction.middle[most - 1].layers == 0) --most;
    if (direction.outer.layers != 0)
      append(direction.outer.layers <= end ? direction.outer : direction.short_outer);
    // Two passes of two layers beat one of three and one of one.
    while (layer < end) append(direction.middle[(end - layer == 4 ? 2 : smaller(end - layer, most)) - 1]);
    if (has_last) append(last);
    for (std::size_t i = 0; inverse && 2 * i < passes.count; ++i)
      std::swap(passes.list[i], passes.list[passes.count - 1 - i]);
  }

  /// The compiler has checked each stage alone. This checks that each takes what the one before it gives.
  NTT_COLD void check_stages_fit(const ModulusClass& kind) const {
    const Held residues{kind.model.canonical(), 0, true};
    Held held = residues;
    bool fit = true;
    const auto through = [&](const Held& takes, const Held& gives) {
      fit = fit && held.fits(takes);
      held = gives;
    };
    for (const Pass& pass : passes_[0]) through(pass.compiled->takes, pass.compiled->gives);
    through(leaves_ == blocks ? kind.basemul.takes : residues,
            leaves_ == blocks ? kind.basemul.gives : residues);
    if (passes_[1].count != 0) held.scale = 1;  // the last pass's twiddles are written for the real one
    for (const Pass& pass : passes_[1]) through(pass.compiled->takes, pass.compiled->gives);
    if (!fit || !held.fits(residues) || !kind.admits(prime_.value()))
      fail("overflow: the compiled stages do not fit together modulo ", prime_.value());
  }

  /// An inverse's last twiddles cancel the length, and the factor that the base product leaves.
  NTT_COLD void write_twiddles(const Factorization& factors, std::uint64_t root) {
    const ModulusClass& kind = prime_.kind();
    const std::uint64_t p = prime_.value();
    const std::uint64_t undo =
        mul_mod(inverse_mod(static_cast<std::uint64_t>(factors.blocks()), p),
                kind.model.factor_to(leaves_ == blocks ? -kind.basemul.gives.scale : 0, p), p);
    for (const bool inverse : {false, true}) {
      const RuntimeTwiddles twiddles(prime_, factors, inverse ? inverse_mod(root, p) : root);
      if (!inverse && leaves_ == blocks) twiddles.write_basemul(tables_.get());
      for (const Pass& pass : passes_[inverse ? 1 : 0])
        twiddles.write_pass(at(tables_.get(), pass.twiddles, kind.bytes()), pass.shape,
                            pass.compiled->twiddles, undo);
    }
  }

  [[nodiscard]] const std::byte* table(std::size_t words) const {
    return at(tables_.get(), words, prime_.bytes());
  }

  void multiply_chunk(void* x, const void* y, std::size_t start) const {
    void* const left = at(x, start, prime_.bytes());
    const void* const right = at(y, start, prime_.bytes());
    if (leaves_ != blocks) return prime_.multiply(static_cast<std::size_t>(chunk_), left, left, right);
    const ModulusClass& kind = prime_.kind();
    const int zeta_words = kind.model.parts;
    kind.basemul.run(prime_.constants(), table((start >> block_bits_) * static_cast<std::size_t>(zeta_words)),
                     chunk_, left, right);
  }

  RuntimeModulus prime_;
  std::ptrdiff_t length_;
  std::ptrdiff_t chunk_;
  int block_bits_;
  Leaves leaves_;
  Passes passes_[2];  ///< forward, inverse
  Memory tables_;     ///< the base product's, then those of the passes
  std::size_t table_bytes_ = 0;
};

/// x^length -+ 1, split down to this block.
inline Factorization factors_of(std::size_t length, int block, bool is_cyclic) {
  return {block, std::countr_zero(length) - std::countr_zero(static_cast<unsigned>(block)), 0,
          is_cyclic ? 1 : 2};
}

NTT_DETAIL_END

// A product modulo x^length -+ 1 and any q, for a length that is a power of two: by a transform modulo q
// itself, or modulo helper primes.
#pragma once

#include <optional>

#include "ntt/dynamic/helper_primes.hpp"
#include "ntt/ring/product.hpp"

NTT_DETAIL_BEGIN

/// Writes residues that have to stay as they are.
inline void write_copy(const RuntimeModulus& q, const Output& out, const void* residues) {
  if (!out.centered) return copy_from_words(out, residues, q.bytes());
  for_each_strip(q, out, true, [&](void* target, std::size_t first, std::size_t count) {
    q.read(target, q.input(at(residues, first, q.bytes()), count));
  });
}

class RuntimeProduct {
 public:
  /// A ring with a transform forgoes helper primes, and their memory, even to gain vectors.
  NTT_COLD static RuntimeProduct build_tables(ClassList classes, const RingShape& ring) {
    const auto length = static_cast<std::size_t>(ring.n);
    const bool is_cyclic = ring.quotient == cyclic;
    const bool standard = has_transform(ring);
    const std::uint64_t roots = standard           ? standard_factorization(ring).order()
                                : is_prime(ring.q) ? ring.q - 1
                                                   : 1;
    const auto factors = [&](const ModulusClass& kind) { return factors_of(length, kind.block, is_cyclic); };
    const auto has_roots = [&](const ModulusClass& kind) { return roots % factors(kind).order() == 0; };
    const ModulusClass* kind = first_class(classes, ring.q, length, [&](const ModulusClass& candidate) {
      return candidate.transforms(length, candidate.block) && (!standard || has_roots(candidate));
    });
    RuntimeProduct product;
    product.length_ = length;
    if (kind != nullptr && has_roots(*kind)) {
      product.own_ = RuntimeTransform::build_tables(
          *kind, factors(*kind), ring.q, root_choice(ring, false).find(factors(*kind).order(), ring.q));
    } else {
      product.helpers_ = HelperPrimes::build_tables(classes, ring.q, length, is_cyclic, false,
                                                    HelperPrimes::bits_of(length, ring.q - 1, ring.q - 1));
      const Range residues{0, ring.q - 1};
      product.helpers_->check_determine(product.helpers_->count(), {length, 1, residues, residues});
    }
    return product;
  }

  [[nodiscard]] const RuntimeModulus& modulus() const { return own_ ? own_->prime() : helpers_->modulus(); }
  [[nodiscard]] const char* backend() const {
    return (own_ ? *own_ : helpers_->transform(0)).prime().kind().backend;
  }
  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] std::size_t table_bytes() const {
    return sizeof *this + (own_ ? own_->table_bytes() : helpers_->table_bytes());
  }

  /// What the right operand's transforms are good for.
  enum Right : std::uint8_t { once, kept, reused };

  /// The shape's arrays; a register, which `write` may read; and a right operand's transforms, if they are
  /// kept.
  [[nodiscard]] std::size_t workspace_bytes(Right right) const {
    return kept_offset() + (right == once ? 0 : primes() * array_bytes());
  }

  /// Writes the product's terms from `first` on, and leaves all of them in the workspace. It pads the
  /// operands with zeros. A `reused` operand is the one that was last `kept` there. The output may overlap
  /// the operands.
  NTT_NOINLINE void multiply(std::byte* workspace, const Output& out, std::size_t first, const Input& a,
                             const Input& b, Right right) const {
    const bool is_square = right == once && a.data == b.data && a.size == b.size && a.bytes == b.bytes &&
                           a.is_signed == b.is_signed;
    const bool ends_in_output = own_ && out.size == length_ && modulus().writes_in_place(out);
    zero_memory(workspace + kept_offset() - register_bytes, register_bytes);
    Basis basis{*this, workspace, right, is_square, ends_in_output ? out.data : nullptr, first};
    multiply_matrix_in<MatrixShape{}>(workspace, basis, &out, &a, &b);
  }

  /// More terms of that product, unless its output had the whole length.
  void write(const Output& out, const std::byte* workspace, std::size_t first) const {
    const void* const residues = at(workspace + array_bytes(), first, modulus().bytes());
    if (own_) return write_copy(own_->prime(), out, residues);
    helpers_->recombine(out, residues, primes());
  }

 private:
  /// For ring/product.hpp. Its `dot` is the fused product, which takes each chunk through all three
  /// transforms while it is in cache. So `forward` only reads an operand, and nothing is left for `inverse`.
  struct Basis {
    using Word = std::byte;
    struct Operand {
      void* array;
      const void* residues;  ///< null if the array holds its transform already
    };

    const RuntimeProduct& product;
    std::byte* workspace;
    Right right;
    bool is_square;
    void* output;  ///< where the inverse ends, if not in its array
    std::size_t first;

    [[nodiscard]] std::ptrdiff_t length() const { return static_cast<std::ptrdiff_t>(product.array_bytes()); }
    [[nodiscard]] int primes() const { return static_cast<int>(product.primes()); }
    void for_each_prime(const auto& f) const {
      for (int prime = 0; prime < primes(); ++prime) f(prime);
    }

    template <Side Which>
    [[nodiscard]] Operand forward(int prime, std::byte* array, const Input& in) const {
      const bool is_right = Which == Side::right;
      if (is_right && right != once) array = workspace + product.kept_offset() + prime * length();
      if (is_right && (is_square || right == reused)) return {array, nullptr};
      return {array, product.read(static_cast<std::size_t>(prime), array, in)};
    }

    static std::byte* sum_in(std::byte* array) { return array; }

    void dot(int prime, std::byte* const* sum, const Operand* a, const Operand* b, int /*rows*/) const {
      if (is_square) b = a;
      (product.own_ ? *product.own_ : product.helpers_->transform(static_cast<std::size_t>(prime)))
          .multiply(output != nullptr ? output : *sum, a->array, a->residues, b->array, b->residues);
    }

    static void inverse(int /*prime*/, std::byte* /*sum*/, const Output& /*out*/) {}

    void recombine(const Output& out, std::byte* /*sums*/) const {
      if (output != nullptr) return product.modulus().write(out, output);
      product.write(out, workspace, first);
    }
  };

  static constexpr std::size_t register_bytes = widest_register * sizeof(std::uint64_t);

  [[nodiscard]] std::size_t primes() const { return own_ ? 1 : helpers_->count(); }
  [[nodiscard]] std::size_t array_bytes() const { return length_ * modulus().bytes(); }
  [[nodiscard]] std::size_t kept_offset() const { return (1 + primes()) * array_bytes() + register_bytes; }

  /// An operand's residues modulo prime i: where they lie, or else in `spare`.
  const void* read(std::size_t i, void* spare, const Input& in) const {
    if (own_ && in.size == length_ && own_->prime().reads_in_place(in)) return in.data;
    if (own_) own_->prime().read_padded(spare, in, length_);
    if (helpers_) helpers_->read(i, spare, in);
    return spare;
  }

  std::size_t length_ = 0;
  std::optional<RuntimeTransform> own_;
  std::optional<HelperPrimes> helpers_;
};

NTT_DETAIL_END

// A product modulo x^length -+ 1 and any q, for a length that is a power of two: by a transform modulo q
// itself, or modulo helper primes.
#pragma once

#include <optional>

#include "ntt/dynamic/helper_primes.hpp"

NTT_DETAIL_BEGIN

/// Two blocks of the scalar class.
inline constexpr std::size_t shortest_product = 16;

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

  [[nodiscard]] std::size_t workspace_bytes(Right right) const {
    return (primes() + (right == once ? 1 : primes())) * array_bytes();
  }

  /// Pads the operands with zeros, and leaves the product in the workspace. A `reused` operand is the one
  /// that was last `kept` there.
  NTT_NOINLINE void multiply(std::byte* workspace, const Input& a, const Input& b, Right right) const {
    multiply(workspace, workspace, a, b, right);
  }

  /// Terms of that product, from `first` on.
  NTT_NOINLINE void write(const Output& out, const std::byte* workspace, std::size_t first) const {
    const void* const residues = at(workspace, first, modulus().bytes());
    if (own_) return write_copy(own_->prime(), out, residues);
    helpers_->recombine(out, residues, primes());
  }

  /// Both at once, for the whole product. The output may overlap the operands.
  NTT_NOINLINE void multiply(Pool& pool, const Output& out, const Input& a, const Input& b) const {
    const Borrowed workspace(pool, workspace_bytes(once));
    const bool in_place = own_ && modulus().writes_in_place(out);
    multiply(in_place ? out.data : workspace.data(), workspace.data(), a, b, once);
    if (in_place) return modulus().write(out, out.data);
    write(out, workspace.data(), 0);
  }

 private:
  [[nodiscard]] std::size_t primes() const { return own_ ? 1 : helpers_->count(); }
  [[nodiscard]] std::size_t array_bytes() const { return length_ * modulus().bytes(); }

  NTT_NOINLINE void multiply(void* target, std::byte* workspace, const Input& a, const Input& b,
                             Right right) const {
    const bool square = right == once && a.data == b.data && a.size == b.size && a.bytes == b.bytes &&
                        a.is_signed == b.is_signed;
    std::byte* const rights = workspace + primes() * array_bytes();
    if (square) zero_memory(rights, widest_register * modulus().bytes());  // `write` may read that far
    for (std::size_t i = 0; i < primes(); ++i) {
      std::byte* const x = workspace + i * array_bytes();
      std::byte* const y = square ? x : rights + (right == once ? 0 : i * array_bytes());
      const void* const left = read(i, x, a);
      const void* const other = square ? left : right == reused ? nullptr : read(i, y, b);
      (own_ ? *own_ : helpers_->transform(i)).multiply(own_ ? target : x, x, left, y, other);
    }
  }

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

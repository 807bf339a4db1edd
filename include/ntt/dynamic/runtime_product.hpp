// A product modulo x^length -+ 1 and any q, for a length that is a power of two: by a transform modulo q
// itself, or modulo helper primes.
#pragma once

#include "ntt/dynamic/runtime_transform.hpp"
#include "ntt/kernel/crt.hpp"

NTT_DETAIL_BEGIN

inline constexpr int longest_product = 1 << 24;
/// Two blocks of the scalar class.
inline constexpr int shortest_product = 16;
inline constexpr int most_helpers = 3;

/// The largest primes of a class that have roots for every length.
template <class F>
inline constexpr Primes helper_primes = [] {
  Primes primes{.count = most_helpers};
  std::uint64_t below = F::limits.model.q;
  for (int i = most_helpers; i-- > 0;)
    below = primes.prime[i] = previous_prime(below, longest_product / F::limits.block);
  return primes;
}();

template <class Arch>
class RuntimeProduct {
 public:
  /// `own_prime` is for a q with a transform: it forgoes helper primes, and their memory, even to gain
  /// vectors.
  RuntimeProduct(std::uint64_t q, int length, bool cyclic, bool own_prime);

  [[nodiscard]] ClassId family() const { return primes_[0].family; }
  [[nodiscard]] std::size_t length() const { return length_; }
  [[nodiscard]] std::size_t table_bytes() const { return primes_.size() * primes_[0].bytes; }

  /// What the right operand's transforms are good for.
  enum Right : std::uint8_t { once, kept, reused };

  [[nodiscard]] ResidueArray workspace(Right right) const {
    return {family(), (primes_.size() + (right == once ? 1 : primes_.size())) * length_};
  }

  /// Pads the operands with zeros, and leaves the product at the start of the workspace. A `reused` operand
  /// is the one that was last `kept` there.
  void multiply(const ResidueArray& workspace, const Input& a, const Input& b, Right right) const;

 private:
  template <class F>
  void build_helper_tables(bool cyclic);
  template <class F>
  void recombine(typename F::Word* residues) const;

  template <class Word, class Self>
  static auto& crt(Self& self) {
    if constexpr (sizeof(Word) == 4) {
      return self.narrow_crt_;
    } else {
      return self.wide_crt_;
    }
  }
  [[nodiscard]] Factorization factors(int block, bool cyclic) const {
    return {block, std::countr_zero(length_) - std::countr_zero(static_cast<unsigned>(block)), 0, cyclic};
  }

  RuntimeModulus q_;
  std::size_t length_;
  bool lifted_ = false;
  std::vector<TransformTables> primes_;
  CrtTable<std::uint32_t> narrow_crt_ = {};
  CrtTable<std::uint64_t> wide_crt_ = {};
};

template <class Arch>
RuntimeProduct<Arch>::RuntimeProduct(std::uint64_t q, int length, bool cyclic, bool own_prime)
    : q_(q), length_(static_cast<std::size_t>(length)) {
  const ClassId fastest = class_for<Arch>(q, length);
  for (const ClassId id : {fastest, own_prime ? ClassId::scalar : fastest}) {
    const Factorization own = factors(modulus_class<Arch>(id).block, cyclic);
    if ((q - 1) % own.order() != 0 || !is_prime(q)) continue;
    primes_.push_back(build_tables<Arch>(id, own, q, any_root(own.order(), q), Purpose::product));
    return;
  }
  // Three primes in doubles cover any modulus, in less time than three in 64-bit integers.
  lifted_ = true;
  if constexpr (has_vector_classes<Arch>) {
    if (fastest == ClassId::bits30) {
      build_helper_tables<ClassArithmetic<Arch, ClassId::bits30>>(cyclic);
    } else if (fastest != ClassId::scalar) {
      build_helper_tables<ClassArithmetic<Arch, ClassId::bits50>>(cyclic);
    }
  }
  if (fastest == ClassId::scalar) build_helper_tables<ClassArithmetic<Arch, ClassId::scalar>>(cyclic);
}

template <class Arch>
template <class F>
void RuntimeProduct<Arch>::build_helper_tables(bool cyclic) {
  constexpr ArithmeticModel general = F::General::limits.model;
  static_assert(primes_needed({longest_product, general.q, general.q}, helper_primes<F>) <= most_helpers,
                "ntt: overflow: the primes are too small for the longest product.");
  const std::uint64_t q = q_.value();
  Primes primes = helper_primes<F>;
  primes.count = primes_needed({length_, q - 1, q - 1}, primes);
  const Factorization shape = factors(F::limits.block, cyclic);
  for (int i = 0; i < primes.count; ++i) {
    const std::uint64_t p = primes.prime[i];
    primes_.push_back(build_tables<Arch>(F::id, shape, p, any_root(shape.order(), p), Purpose::product));
  }
  crt<typename F::Residue>(*this) = make_crt_table<typename F::Residue>(general, general, primes, q);
}

template <class Arch>
void RuntimeProduct<Arch>::multiply(const ResidueArray& workspace, const Input& a, const Input& b,
                                    Right right) const {
  with_class<Arch>(family(), [&]<class F>() {
    auto* x = workspace.as<typename F::Word>();
    auto* y = x + primes_.size() * length_;
    for (const TransformTables& tables : primes_) {
      const RuntimeModulus* helper = lifted_ ? &tables.prime : nullptr;
      if (right != reused) read_input<F>(y, length_, b, q_, helper);
      read_input<F>(x, length_, a, q_, helper);
      multiply_words<F>(tables, x, y, right == reused);
      x += length_;
      if (right != once) y += length_;
    }
    if (lifted_) recombine<typename F::General>(workspace.as<typename F::Residue>());
  });
}

template <class Arch>
template <class F>
void RuntimeProduct<Arch>::recombine(typename F::Word* residues) const {
  using M = typename F::M;
  const auto length = static_cast<std::ptrdiff_t>(length_);
  for_each_constant<most_helpers>([&]<int Index>() {
    if (primes_.size() != Index + 1) return;
    F::V::run(CrtKernel<M, M, Index + 1, Wrap::none>{}, &crt<typename F::Word>(*this), residues, length,
              length, residues);
  });
}

NTT_DETAIL_END

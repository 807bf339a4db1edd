// Arrays of residues modulo a run-time modulus: reading them in, and adding them.
#pragma once

#include "ntt/dynamic/erased.hpp"

NTT_DETAIL_BEGIN

/// Reduces `count` numbers at `source`, of `bytes` each, into F's words. They may be in the target itself.
template <class F>
void reduce_words(const RuntimeModulus& modulus, typename F::Word* target, const void* source,
                  std::size_t bytes, bool is_signed, std::size_t count) {
  using Word = typename F::Word;
  const auto* words = static_cast<const typename F::Residue*>(source);
  const auto n = static_cast<std::ptrdiff_t>(count);
  if constexpr (std::is_floating_point_v<Word>) {
    using Kernel = ReduceRealInputKernel<typename F::M, typename F::Integers>;
    static_assert(F::limits.forward.range.contains(Kernel::range) &&
                  F::limits.inverse.range.contains(Kernel::range));
    F::V::run(Kernel{}, modulus.constants<double>(), is_signed, n, target, words);
  } else {
    using M = typename F::General::M;
    if constexpr (sizeof(Word) == 4) {
      if (bytes == 8)
        return F::V::run(ReduceInputKernel<M, 2>{}, modulus.divisor<Word>(), is_signed, n, target, words);
    }
    F::V::run(ReduceInputKernel<M, 1>{}, modulus.divisor<Word>(), is_signed, n, target, words);
  }
}

/// The range of what `read_input` writes.
template <class F>
constexpr Range input_range() {
  if constexpr (F::vec.word.is_float)
    return ReduceRealInputKernel<typename F::M, typename F::Integers>::range;
  return F::limits.model.canonical();
}

/// Fills `length` words, a whole number of registers, with the input modulo q and then zeros. With a helper
/// prime, those residues in [0, q) are in turn taken modulo it.
template <class F>
void read_input(typename F::Word* target, std::size_t length, const Input& input, const RuntimeModulus& q,
                const RuntimeModulus* helper = nullptr) {
  using Residue = typename F::Residue;
  constexpr std::size_t strip = 512;
  constexpr auto width = static_cast<std::size_t>(F::vec.width);
  const std::size_t bytes = input.bytes > 4 ? 8 : sizeof(Residue);
  // Only vector loads may read one integer type as another.
  const bool direct = width > 1 && input.bytes == bytes;
  std::uint64_t wide[strip];
  std::uint32_t narrow[sizeof(Residue) == 4 ? strip : 1];
  const Words copy{bytes == 8 ? static_cast<void*>(wide) : narrow, bytes};

  std::size_t done = 0;
  while (done < input.size) {
    const std::size_t left = input.size - done;
    const std::size_t count = !direct || helper != nullptr ? smaller(left, strip)
                              : left < width               ? left
                                                           : left & ~(width - 1);
    const std::size_t padded = (count + width - 1) & ~(width - 1);
    const void* source = input.window(done, count).data;
    if (!direct || padded != count) {
      input.copy(copy, source, count, q);
      zero_memory(copy.from(count).data, (padded - count) * bytes);
      source = copy.data;
    }
    if (helper == nullptr) {
      reduce_words<F>(q, target + done, source, bytes, input.is_signed, padded);
    } else {
      auto* residues = reinterpret_cast<Residue*>(target + done);
      reduce_words<typename F::General>(q, residues, source, bytes, input.is_signed, padded);
      reduce_words<F>(*helper, target + done, residues, sizeof(Residue), false, padded);
    }
    done += padded;
  }
  zero_memory(target + done, (length - done) * sizeof(Residue));
}

/// target[i] = Step(target[i], other[i]), for residues as the class leaves them.
template <class Arch, class Step>
void update_residues(ClassId family, const RuntimeModulus& q, Words target, Words other, std::size_t count) {
  with_class<Arch>(family, [&]<class F>() {
    using M = typename F::General::M;
    using Word = typename M::Word;
    using One = Arithmetic<ScalarVec<Word>, Shoup, Moduli(M::model)>;
    M::Vec::run(MapKernel<M, One>{}, q.constants<Word>(), Step{}, static_cast<std::ptrdiff_t>(count),
                static_cast<Word*>(target.data), static_cast<const Word*>(target.data),
                static_cast<const Word*>(other.data));
  });
}

/// Room for residues as a class leaves them.
class ResidueArray {
 public:
  ResidueArray(ClassId family, std::size_t size)
      : size_(size),
        bytes_(family == ClassId::bits30 ? 4 : 8),
        memory_(make_memory<std::byte>(size * bytes_)) {}

  [[nodiscard]] Words words() const { return {memory_.get(), bytes_}; }
  template <class Word>
  [[nodiscard]] Word* as() const {
    return static_cast<Word*>(words().data);
  }
  [[nodiscard]] Output output() const {
    return bytes_ == 4 ? output_of(as<std::uint32_t>(), size_) : output_of(as<std::uint64_t>(), size_);
  }

 private:
  std::size_t size_;
  std::size_t bytes_;
  Memory<std::byte> memory_;
};

NTT_DETAIL_END

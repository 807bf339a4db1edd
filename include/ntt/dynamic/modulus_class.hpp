// ModulusClass: one of the few arithmetics that are compiled for moduli known only at run time, as plain
// data. Each is proved for its largest modulus, and so for every one that it admits (docs/proof.md).
#pragma once

#include <span>

#include "ntt/kernel/walker.hpp"
#include "ntt/plan/crt_table.hpp"
#include "ntt/plan/invariant.hpp"

NTT_DETAIL_BEGIN

/// What the kernels read of a modulus, beside its Constants.
template <class Word>
struct RuntimeConstants : Constants<Word> {
  Word normal_reciprocal;  ///< 2^(bits + k - 2) / q, where q has k bits
  int normal_shift;        ///< bits - k
  Entry<Word> undo;        ///< cancels the factor that `reduce_wide` leaves
};

/// One of something for each word. A modulus fills in only those that its class reads.
template <template <class> class Of>
struct ForEachWord {
  Of<std::uint32_t> narrow;
  Of<std::uint64_t> wide;
  Of<double> real;

  template <class Word, class Self>
  static auto& get(Self& self) {
    if constexpr (std::is_floating_point_v<Word>) {
      return self.real;
    } else if constexpr (sizeof(Word) == 4) {
      return self.narrow;
    } else {
      return self.wide;
    }
  }
};

template <class Word>
using WeightsIn = Weights<Word, max_primes>;
using AnyConstants = ForEachWord<RuntimeConstants>;
using AnyWeights = ForEachWord<WeightsIn>;

/// Kernels take whole registers, and this many numbers fill those of any class.
inline constexpr std::size_t widest_register = 16;

/// Each takes the modulus, a count that `widest_register` divides, and a target, which may be an operand.
/// Targets get residues, and operands are residues unless it says otherwise.
struct ElementwiseKernels {
  template <class... Operands>
  using Kernel = void (*)(const AnyConstants&, std::ptrdiff_t, void*, Operands...);

  Kernel<const void*> reduce;  ///< from any words
  /// The same, adding `bias` to each word before, and the residue `offset` after.
  Kernel<const void*, std::uint64_t, std::uint64_t> reduce_shifted;
  Kernel<const void*, const void*> add;
  Kernel<const void*, const void*> subtract;
  Kernel<const void*> center;  ///< to signed words
  void (*largest)(const AnyConstants&, std::ptrdiff_t, std::uint64_t* result, const void*);
  /// x y, plus an addend unless that is null. With `true`, y is one register, which repeats.
  Kernel<const void*, const void*, bool, const void*> multiply;
  /// Of so many arrays of digits, which lie below 2^50, or fill the word where that is an ordinary one.
  Kernel<const AnyWeights&, int, const void* const*> weighted_sum;
  /// A sum of up to `dot_terms` products, and an addend or null. The modulus is odd.
  Kernel<int, const void* const*, const void* const*, const void*> dot;
  /// The sum of so many rows, each times its own residue from an array, and an addend or null.
  Kernel<int, const void* const*, const void*, const void*> combine;
  int dot_terms;  ///< 1 where `dot` is null
};

/// What memory holds between two stages, as their kernels' types state it.
struct Held {
  Range range;
  int scale;
  bool as_integers;

  [[nodiscard]] constexpr bool fits(const Held& wanted) const {
    return wanted.range.contains(range) && scale == wanted.scale && as_integers == wanted.as_integers;
  }
};

struct CompiledPass {
  /// Advances the cursor to `end`, on registers that lie `stride` apart.
  void (*run)(const AnyConstants&, Cursor<std::byte>&, std::ptrdiff_t end, std::ptrdiff_t stride,
              const void* source, void* target);
  int layers;
  TwiddleList twiddles;
  Held takes;
  Held gives;
};

inline constexpr int most_invariant_layers = 3;

struct CompiledDirection {
  CompiledPass outer;
  CompiledPass short_outer;                    ///< for transforms with too few layers for that
  CompiledPass middle[most_invariant_layers];  ///< by their layers
  CompiledPass inner;
  CompiledPass long_inner;  ///< quicker, where the length allows it
  CompiledPass edge;
};

/// A base product takes a multiple of this many values, or else a power of two of at least four blocks.
inline constexpr int basemul_strip_length = 128;

struct CompiledBasemul {
  /// Into the left operand.
  void (*run)(const AnyConstants&, const void* zetas, std::ptrdiff_t length, void* left, const void* right);
  Held takes;
  Held gives;
};

struct ModulusClass {
  /// Which moduli it takes, from the model's least to its largest.
  enum Admits : std::uint8_t { all, odd, powers_of_two };

  const char* backend;
  bool (*is_preferred)(std::size_t bytes);
  ArithmeticModel model;
  Admits kind;
  int block;  ///< where a product stops splitting; 0 for a class without transforms
  ElementwiseKernels elementwise;
  CompiledDirection forward;
  CompiledDirection inverse;
  CompiledBasemul basemul;

  /// Of a residue.
  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(model.vec.word.bytes()); }

  [[nodiscard]] bool admits(std::uint64_t q) const {
    if (q - 1 < model.least - 1 || q - 1 > model.q - 1) return false;
    return kind == powers_of_two ? divides_word(q) : !divides_word(q) && (kind == all || q % 2 == 1);
  }

  /// Vectors need layers enough for their end passes.
  [[nodiscard]] bool transforms(std::size_t length, int last_block) const {
    if (block == 0) return false;
    const int width = model.vec.width;
    if (width == 1) return length >= 2 * static_cast<std::size_t>(last_block) || last_block == 1;
    const int layers = inverse.short_outer.layers + (last_block == 1 ? inverse.inner.layers : 0);
    return length >= static_cast<std::size_t>(width) << layers;
  }
  [[nodiscard]] bool transforms_columns(std::size_t rows) const {
    return block != 0 && (model.vec.width == 1 || rows >= 16);
  }

  /// Of one term of a schoolbook product, in halves of a butterfly.
  [[nodiscard]] unsigned term_cost() const {
    return elementwise.dot_terms > 1 || kind == powers_of_two ? 1 : 2;
  }
};

/// From the quickest down. The last few take every modulus and length, on any processor.
using ClassList = std::span<const ModulusClass* const>;

/// The first class that admits q, passes the test, and suits this processor for so many numbers; or null.
template <class Test>
const ModulusClass* first_class(ClassList classes, std::uint64_t q, std::size_t length, Test test) {
  for (const ModulusClass* candidate : classes) {
    if (candidate->admits(q) &&
        candidate->is_preferred(length * (q - 1 <= 0xffff ? 2 : candidate->bytes())) && test(*candidate))
      return candidate;
  }
  return nullptr;
}

/// Calls f<Word>() for a class's word.
template <class F>
void with_word(const ModulusClass& kind, const F& f) {
  if (kind.model.vec.word.is_float) return f.template operator()<double>();
  if (kind.bytes() == 4) return f.template operator()<std::uint32_t>();
  f.template operator()<std::uint64_t>();
}

NTT_DETAIL_END

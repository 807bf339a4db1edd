// Families: the few arithmetics that are compiled for moduli known only at run time. Each is proved for a
// largest modulus, and so for every modulus below it.
#pragma once

#include "ntt/arch/x86/avx2.hpp"
#include "ntt/kernel/arithmetic.hpp"
#include "ntt/plan/basemul_plan.hpp"
#include "ntt/plan/crt_table.hpp"
#include "ntt/plan/invariant.hpp"

NTT_DETAIL_BEGIN

using RuntimeArch = std::conditional_t<Avx2Arch::built, Avx2Arch, ScalarArch>;

/// From the fastest down. All but the last work in vectors.
enum class ClassId : std::uint8_t { bits30, bits50, bits60, bits62, scalar };

/// The vector classes take no shorter transform.
inline constexpr int shortest_vector_length = 128;

struct ModulusClass {
  ArithmeticModel model;
  int block;  ///< where a product stops splitting
  Invariant forward;
  Invariant inverse;

  [[nodiscard]] constexpr const Invariant& invariant(bool is_inverse) const {
    return is_inverse ? inverse : forward;
  }
};

/// The bounds, in quarters of q, are those under which a pass needs the fewest reductions.
template <class Arch>
constexpr ModulusClass modulus_class(ClassId id) {
  const auto limits = [](const VecModel& vec, int bits, int block, int forward, int early, int inverse) {
    const bool real = vec.word.is_float;
    const Moduli moduli{(std::uint64_t{1} << bits) - 1, real ? std::uint64_t{1} << 30 : 3};
    const auto below = [&](int quarters) {
      const Int size = Int{moduli.q} * quarters / 4 - 1;
      return Range{real ? -size : Int{0}, size};
    };
    return ModulusClass{make_model(moduli, vec, real ? reducer_model<Fma> : reducer_model<Shoup>),
                        block == 0 ? vec.width : block,
                        {below(forward), early},
                        {below(inverse), 0}};
  };
  switch (id) {
    case ClassId::bits30: return limits(Arch::vec_model(word_type<std::uint32_t>), 30, 0, 16, 0, 16);
    case ClassId::bits50: return limits(Arch::vec_model(word_type<double>), 50, 0, 15, 4, 16);
    case ClassId::bits60: return limits(Arch::vec_model(word_type<std::uint64_t>), 60, 1, 48, 2, 16);
    case ClassId::bits62: return limits(Arch::vec_model(word_type<std::uint64_t>), 62, 1, 16, 0, 16);
    default: return limits(scalar_model(word_type<std::uint64_t>), 62, 8, 16, 0, 8);
  }
}

template <class Arch>
inline constexpr bool has_vector_classes = Arch::vec_model(word_type<double>).width > 1;

template <class Arch, ClassId Id>
struct ClassArithmetic {
  static constexpr ClassId id = Id;
  static constexpr ModulusClass limits = modulus_class<Arch>(Id);
  static constexpr VecModel vec = limits.model.vec;
  using Word = WordOf<limits.model>;
  using V = std::conditional_t<Id == ClassId::scalar, ScalarVec<Word>, typename Arch::template Vec<Word>>;
  using M = Arithmetic<V, std::conditional_t<vec.word.is_float, Fma, Shoup>, Moduli(limits.model)>;

  /// Holds a finished residue, in the place of a word.
  using Residue = Unsigned<vec.word.bits>;
  /// The class that does everything but transforms on such residues, whatever their modulus.
  using General =
      ClassArithmetic<Arch, Id == ClassId::bits30 || Id == ClassId::scalar ? Id : ClassId::bits62>;
  using Integers = typename Arch::template Vec<Residue>;
};

/// Calls f<Family>().
template <class Arch, class F>
void with_class([[maybe_unused]] ClassId id, F f) {
  if constexpr (has_vector_classes<Arch>) {
    if (id == ClassId::bits30) return f.template operator()<ClassArithmetic<Arch, ClassId::bits30>>();
    if (id == ClassId::bits50) return f.template operator()<ClassArithmetic<Arch, ClassId::bits50>>();
    if (id == ClassId::bits60) return f.template operator()<ClassArithmetic<Arch, ClassId::bits60>>();
    if (id == ClassId::bits62) return f.template operator()<ClassArithmetic<Arch, ClassId::bits62>>();
  }
  f.template operator()<ClassArithmetic<Arch, ClassId::scalar>>();
}

/// The fastest class for a transform modulo q of this length.
template <class Arch>
ClassId class_for(std::uint64_t q, int length) {
  if constexpr (has_vector_classes<Arch>) {
    if (length >= shortest_vector_length && Arch::available()) {
      for (const ClassId id : {ClassId::bits30, ClassId::bits50, ClassId::bits60, ClassId::bits62}) {
        if (q <= modulus_class<Arch>(id).model.q) return id;
      }
    }
  }
  return ClassId::scalar;
}

NTT_DETAIL_END

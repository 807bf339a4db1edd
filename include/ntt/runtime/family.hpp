// Families: the few arithmetics that are compiled for moduli known only at run time. Each is proved for a
// witness, and so for every modulus below it.
#pragma once

#include "ntt/arch/avx2.hpp"
#include "ntt/kernel/arithmetic.hpp"
#include "ntt/plan/base.hpp"
#include "ntt/plan/closed.hpp"
#include "ntt/plan/crt.hpp"

NTT_DETAIL_BEGIN

using RuntimeArch = std::conditional_t<Avx2Arch::built, Avx2Arch, ScalarArch>;

/// From the fastest down. All but the last work in vectors.
enum class FamilyId : std::uint8_t { bits30, bits50, bits60, bits62, scalar };

/// The vector families take no shorter transform.
inline constexpr int shortest_vector_length = 128;

struct FamilyModel {
  Field field;
  int block;  ///< where a product stops splitting
  Closure forward;
  Closure inverse;

  [[nodiscard]] constexpr const Closure& closure(bool is_inverse) const {
    return is_inverse ? inverse : forward;
  }
};

/// The bounds, in quarters of q, are those under which a pass needs the fewest reductions.
template <class Arch>
constexpr FamilyModel family_model(FamilyId id) {
  const auto model = [](const LaneModel& lane, int bits, int block, int forward, int early, int inverse) {
    const bool real = lane.word.is_float;
    const Moduli moduli{(std::uint64_t{1} << bits) - 1, real ? std::uint64_t{1} << 30 : 3};
    const auto below = [&](int quarters) {
      const Int size = Int{moduli.q} * quarters / 4 - 1;
      return Range{real ? -size : Int{0}, size};
    };
    return FamilyModel{make_field(moduli, lane, real ? reducer_model<Fma> : reducer_model<Shoup>),
                       block == 0 ? lane.width : block,
                       {below(forward), early},
                       {below(inverse), 0}};
  };
  switch (id) {
    case FamilyId::bits30: return model(Arch::lane_model(word_type<std::uint32_t>), 30, 0, 16, 0, 16);
    case FamilyId::bits50: return model(Arch::lane_model(word_type<double>), 50, 0, 15, 4, 16);
    case FamilyId::bits60: return model(Arch::lane_model(word_type<std::uint64_t>), 60, 1, 48, 2, 16);
    case FamilyId::bits62: return model(Arch::lane_model(word_type<std::uint64_t>), 62, 1, 16, 0, 16);
    default: return model(scalar_model(word_type<std::uint64_t>), 62, 8, 16, 0, 8);
  }
}

template <class Arch>
inline constexpr bool has_vector_families = Arch::lane_model(word_type<double>).width > 1;

template <class Arch, FamilyId Id>
struct Family {
  static constexpr FamilyId id = Id;
  static constexpr FamilyModel model = family_model<Arch>(Id);
  static constexpr LaneModel lane = model.field.lane;
  using Word = WordOf<model.field>;
  using L = std::conditional_t<Id == FamilyId::scalar, ScalarLane<Word>, typename Arch::template Lane<Word>>;
  using M = Arithmetic<L, std::conditional_t<lane.word.is_float, Fma, Shoup>, Moduli(model.field)>;

  /// Holds a finished residue, in the place of a word.
  using Residue = Unsigned<lane.word.bits>;
  /// The family that does everything but transforms on such residues, whatever their modulus.
  using General = Family<Arch, Id == FamilyId::bits30 || Id == FamilyId::scalar ? Id : FamilyId::bits62>;
  using Integers = typename Arch::template Lane<Residue>;
};

/// Calls f<Family>().
template <class Arch, class F>
void with_family([[maybe_unused]] FamilyId id, F f) {
  if constexpr (has_vector_families<Arch>) {
    if (id == FamilyId::bits30) return f.template operator()<Family<Arch, FamilyId::bits30>>();
    if (id == FamilyId::bits50) return f.template operator()<Family<Arch, FamilyId::bits50>>();
    if (id == FamilyId::bits60) return f.template operator()<Family<Arch, FamilyId::bits60>>();
    if (id == FamilyId::bits62) return f.template operator()<Family<Arch, FamilyId::bits62>>();
  }
  f.template operator()<Family<Arch, FamilyId::scalar>>();
}

/// The fastest family for a transform modulo q of this length.
template <class Arch>
FamilyId family_for(std::uint64_t q, int length) {
  if constexpr (has_vector_families<Arch>) {
    if (length >= shortest_vector_length && Arch::available()) {
      for (const FamilyId id : {FamilyId::bits30, FamilyId::bits50, FamilyId::bits60, FamilyId::bits62}) {
        if (q <= family_model<Arch>(id).field.q) return id;
      }
    }
  }
  return FamilyId::scalar;
}

NTT_DETAIL_END

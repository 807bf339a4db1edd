// Integers in doubles, on any vectors with a fused multiply-add.
#pragma once

#include "ntt/arch/vec.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// `Base` brings add, subtract, multiply, cond_add, and the fused mul_add (a b + c), mul_less (a b - c) and
/// less_mul (c - a b). It pins each result, which keeps the steps exact under -ffast-math. `Integers` is the
/// vector of 64-bit words. While a `Rounding` lives, doubles round to nearest.
template <class Base, class Integers, class Rounding>
struct Doubles : Base {
  using Base::add, Base::subtract, Base::pin, Base::splat, Base::to_bits, Base::from_bits;
  using typename Base::Reg;

  template <class Kernel, class... Arguments>
  static void run(Arguments... arguments) {
    const Rounding rounding;
    Base::template run<Kernel, Arguments...>(arguments...);
  }

  template <class Stored>
  static Reg load(const Stored* p) {
    if constexpr (std::is_floating_point_v<Stored>) {
      return Base::load(p);
    } else {
      const auto shifted = Integers::add(Integers::load(p), Base::to_bits(shifter()));
      return subtract(pin(Base::from_bits(shifted)), shifter());
    }
  }
  template <class Stored>
  static void store(Stored* p, const Reg& x) {
    if constexpr (std::is_floating_point_v<Stored>) {
      Base::store(p, x);
    } else {
      Integers::store(p, Integers::subtract(Base::to_bits(add(pin(x), shifter())), Base::to_bits(shifter())));
    }
  }
  static Reg broadcast(const double* p) { return splat(*p); }

  static Reg cond_sub(const Reg& x, const Reg& c) { return Base::cond_add(subtract(x, c), c); }

  /// The rounded product, and exactly what rounding lost.
  static Halves<Reg> mul_wide(const Reg& a, const Reg& b) {
    const Reg high = Base::multiply(a, b);
    return {Base::mul_less(a, b, high), high};
  }
  /// x - round(x reciprocal) q, where that quotient is below 2^51.
  static Reg nearest_remainder(const Reg& x, const Reg& reciprocal, const Reg& q) {
    return Base::less_mul(subtract(Base::mul_add(x, reciprocal, shifter()), shifter()), q, x);
  }

 private:
  /// Adding 1.5 * 2^52 leaves a number below 2^51 in the low bits, rounded to an integer.
  static Reg shifter() { return splat(0x1.8p52); }
};

NTT_KERNEL_END
NTT_DETAIL_END

// A reducer's three operations on one back end, behind pointers, so that one check serves them all.
#pragma once

#include <ntt/engine/catalog.hpp>
#include <ntt/kernel/arithmetic.hpp>
#include <ntt/reduce/mask.hpp>

#include "doubled.hpp"

namespace internals {

using namespace ntt::detail;

enum class Call : std::uint8_t { reduce, multiply, narrow };

/// The operands of a call, for the modulus p: a register of words `a`, and one number `b` for them all.
/// `multiply` takes b as a twiddle, and `reduce_wide` takes a b, twice where the back end adds wide values.
struct Operands {
  const ArithmeticModel& model;
  std::uint64_t p;
  const Int* a;
  std::size_t count;
  Int b;
};

struct Probe {
  ArithmeticModel model;
  /// The ranges that the code was compiled for. Only K-RED's code depends on them.
  Range inputs[3];
  void (*run)(Call, const Operands&, Int* out);
};

constexpr Range stated(const ArithmeticModel& model, Call call, const Range& x) {
  return call == Call::reduce     ? model.reduced(x)
         : call == Call::multiply ? model.product(x)
                                  : model.reduced_wide(x);
}

constexpr Range widest_input(const ArithmeticModel& model, Call call) {
  Range x = call == Call::narrow ? model.vec.word.wide_range() : model.word;
  while (!model.holds(stated(model, call, x))) x = {x.lo / 2, x.hi / 2};
  return x;
}

template <class M>
struct Calls {
  using L = typename M::Vec;
  using Word = typename M::Word;
  using Reducer = typename M::Reducer;
  static constexpr bool ranged = std::is_base_of_v<KRed, Reducer>;
  static constexpr Range input(Call call) {
    return ranged ? widest_input(M::model, call) : Range::unbounded();
  }

  static typename M::Reg apply(Call call, const M& m, const typename M::Reg& a, Word b, const Word* entry) {
    if (call == Call::reduce) return Reducer::template reduce<input(Call::reduce)>(m, a);
    if (call == Call::multiply)
      return Reducer::template multiply<input(Call::multiply)>(m, a, Multiplier<L>{entry});
    const auto t = L::mul_wide(a, L::splat(b));
    if constexpr (L::model.sums_wide) {
      return Reducer::template reduce_wide<input(Call::narrow)>(m, doubled<L>(t));
    } else {
      return Reducer::template reduce_wide<input(Call::narrow)>(m, t);
    }
  }

  static void run(Call call, const Operands& in, Int* out) {
    const M m(make_constants<Word>(in.model, in.p));
    Word entry[5] = {};
    if (call == Call::multiply) {
      const Encoded encoded = Reducer::encode(in.model, static_cast<std::uint64_t>(in.b), in.p);
      for (int i = 0; i < 2 * L::model.repeat; ++i)
        entry[i] = static_cast<Word>(static_cast<std::int64_t>(encoded.part[i / L::model.repeat]));
    }
    constexpr std::size_t width = M::width;
    for (std::size_t first = 0; first < in.count; first += width) {
      Word words[width] = {};
      const std::size_t count = smaller(width, in.count - first);
      for (std::size_t i = 0; i < count; ++i) words[i] = static_cast<Word>(in.a[first + i]);
      L::store(words, apply(call, m, L::load(words), static_cast<Word>(in.b), entry));
      for (std::size_t i = 0; i < count; ++i) out[first + i] = static_cast<Int>(words[i]);
    }
  }
};

/// Compiled for several moduli, the code reads its constants at run time, and so serves any field that has
/// the same shift.
template <class L, class Reducer, std::uint64_t Q, std::uint64_t Least = Q>
Probe probe() {
  using M = Arithmetic<L, Reducer, Moduli{Q, Least, Q == Least ? reciprocal_error(Q, L::model) : 1 << 16}>;
  using C = Calls<M>;
  return {M::model, {C::input(Call::reduce), C::input(Call::multiply), C::input(Call::narrow)}, C::run};
}

}  // namespace internals

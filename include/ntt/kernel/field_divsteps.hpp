// Reciprocals of polynomials over any prime field, by the division steps of divsteps.hpp on whole words.
#pragma once

#include <utility>

#include "ntt/kernel/residues.hpp"
#include "ntt/plan/ring_shape.hpp"
#include "ntt/support/memory.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

namespace eltwise {

/// a x - b y, for residues a and b that may be secrets.
template <class Word>
struct Eliminate {
  Scale<Word> a;
  Scale<Word> b;
  auto operator()(const auto& math, const auto& x, const auto& y) const {
    return math.difference(math.canonical(a(math, x)), math.canonical(b(math, y)));
  }
};

/// x where the secret `choice` is 1, and y where it is 0.
template <class Word>
struct Select {
  Word choice;
  auto operator()(const auto& math, const auto& x, const auto& y) const {
    return math.if_below(math.zero(), math.broadcast(assume<Range{0, 1}>(&choice)), x, y);
  }
};

}  // namespace eltwise

NTT_KERNEL_END

/// The working state of one reciprocal modulo the prime Q and a polynomial of degree N, on the back end Arch.
/// It takes about 7 N words, and needs no initial value.
template <class Arch, std::uint64_t Q, std::size_t N, Quotient Modulo>
class FieldDivsteps {
  using Field = Residues<Q>;
  using Word = typename Field::Word;

 public:
  /// As Divsteps::invert. Timing: 2 N steps of 4 N products each, whatever a is.
  template <class T>
  NTT_NOINLINE std::uint64_t invert(T* out, const T* a) {
    load(a);
    Word* g = rows_[0];
    Word* r = rows_[1];
    Word* spare = rows_[2];
    Word* v = v_ + steps;
    std::uint64_t delta = 1;  // signed, in two's complement
    for (std::size_t i = 0; i < steps; ++i) {
      --v;  // times x
      const std::uint64_t nonzero = ScalarVec<std::uint64_t>::add_if_below(0, 0, g[0], 1);
      const std::uint64_t swapping = opaque(0 - ((0 - delta) >> 63 & nonzero));
      delta = (delta ^ swapping) - swapping + 1;

      // g becomes (f(0) g - g(0) f) / x, and r follows. f and v take their old values if this step swaps.
      const eltwise::Eliminate<Word> eliminate{{f_[0]}, {g[0]}};
      const eltwise::Select<Word> select{static_cast<Word>(swapping & 1)};
      map(eliminate, spare, g + 1, f_ + 1);
      map(select, f_, g, f_);
      std::swap(g, spare);
      map(eliminate, spare, r, v);
      map(select, v, r, v);
      std::swap(r, spare);
    }

    // The reciprocal is v / f(0), reversed.
    map(eltwise::Scale<Word>{reciprocal_of(f_[0])}, v, v);
    for (std::size_t i = 0; i < N; ++i) out[i] = static_cast<T>(v[N - 1 - i]);
    return opaque((delta | (0 - delta)) >> 63) - 1;
  }

 private:
  static constexpr std::size_t steps = 2 * N - 1;
  /// N + 1 coefficients, in whole registers. One more word after f and g stays zero.
  static constexpr std::size_t length = N / 16 * 16 + 16;

  // f is the divisor and g is a, both with their coefficients reversed. v is 0, and r is 1.
  template <class T>
  void load(const T* a) {
    zero_memory(f_, sizeof f_);
    zero_memory(rows_, sizeof rows_);
    zero_memory(v_, sizeof v_);
    f_[0] = 1;
    constexpr std::uint64_t middle = residue_of(Modulo.middle, Q);
    constexpr std::uint64_t last = residue_of(Modulo.constant, Q);
    f_[N - Modulo.power] = static_cast<Word>(middle);
    f_[N] = static_cast<Word>(last);
    for (std::size_t i = 0; i < N; ++i) rows_[0][i] = a[N - 1 - i];
    rows_[1][0] = 1;
  }

  /// Memory here holds only residues: `load` and this function write nothing else.
  template <class Step, class... Source>
  static void map(Step step, Word* target, const Source*... sources) {
    Field::template map<Arch, length, Word>(step, length, into<Field::range>(target),
                                            assume<Field::range>(sources)...);
  }

  /// x^(Q - 2).
  static Word reciprocal_of(Word x) {
    Word power = 1;
    for (int bit = constant<bit_length(Q - 2)>; bit-- > 0;) {
      power = Field::one(eltwise::Scale<Word>{power}, power);
      if (((Q - 2) >> bit & 1) != 0) power = Field::one(eltwise::Scale<Word>{x}, power);
    }
    return power;
  }

  Word f_[length + 1];
  Word rows_[3][length + 1];
  Word v_[steps + length];
};

NTT_DETAIL_END

// Constant-time arithmetic on single coefficients modulo Q, and on arrays of them.
#pragma once

#include <limits>

#include "ntt/arch/scalar.hpp"
#include "ntt/kernel/arithmetic.hpp"
#include "ntt/reduce/barrett.hpp"
#include "ntt/reduce/mask.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

template <class T>
inline constexpr Range range_of_type{std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};

/// Steps on coefficients. Each takes an arithmetic and its operands' registers.
namespace eltwise {

template <class M>
auto residue(const M& m, const typename M::Reg& x) {
  return m.template typed<M::model.canonical()>(x);
}

/// From any number within R.
template <Range R>
struct Reduce {
  auto operator()(const auto& m, const auto& x) const { return m.canonical(m.template typed<R>(x)); }
};
struct Add {
  auto operator()(const auto& m, const auto& x, const auto& y) const {
    return m.canonical(m.add(residue(m, x), residue(m, y)));
  }
};
struct Subtract {
  auto operator()(const auto& m, const auto& x, const auto& y) const {
    return m.canonical(m.difference(residue(m, x), residue(m, y)));
  }
};
struct Negate {
  template <class M>
  auto operator()(const M& m, const auto& x) const {
    return Subtract{}(m, M::Vec::splat(0), x);
  }
};
struct Scale {
  std::uint64_t factor;

  template <class M>
  auto operator()(const M& m, const auto& x) const {
    const auto c = residue(m, M::Vec::splat(static_cast<typename M::Word>(factor)));
    return m.canonical(m.reduce_wide(m.product(residue(m, x), c)));
  }
};

}  // namespace eltwise

/// Whole registers on `Many`, and what is left on `One`. The target may be one of the sources.
template <class Many, class One>
struct MapKernel {
  template <class Step, class Target, class... Source>
  void operator()(const Constants<typename One::Word>* constants, Step step, std::ptrdiff_t n, Target* target,
                  const Source*... sources) const {
    const Many many(*constants);
    const One one(*constants);
    const std::ptrdiff_t whole = Many::width == 1 ? 0 : n & -Many::width;
    for (std::ptrdiff_t i = 0; i < whole; i += Many::width) {
      Many::Vec::store(target + i, step(many, Many::Vec::load(sources + i)...).reg);
    }
    for (std::ptrdiff_t i = whole; i < n; ++i)
      One::Vec::store(target + i, step(one, One::Vec::load(sources + i)...).reg);
  }
};

/// Centres residues and moves them into [-Limit, Limit], in a signed word with room for 2q.
/// `moved` is left non-zero if any had to move.
template <class Many, class One, std::uint64_t Q, std::int64_t Limit>
struct ClampKernel {
  using W = typename One::Word;

  template <class Target, class Source>
  void operator()(std::ptrdiff_t n, Target* target, const Source* source, std::uint64_t* moved) const {
    const std::ptrdiff_t whole = n & -Many::model.width;
    W kept[static_cast<unsigned>(Many::model.width)];
    Many::store(kept, clamp<Many>(0, whole, target, source));
    W all = clamp<One>(whole, n, target, source);
    for (const W mask : kept) all = One::bit_and(all, mask);
    *moved = static_cast<std::uint64_t>(all) + 1;
  }

  /// Returns all ones in each lane where nothing moved, and else zero.
  template <class V, class Target, class Source>
  static auto clamp(std::ptrdiff_t first, std::ptrdiff_t last, Target* target, const Source* source) {
    const auto below = V::splat(static_cast<W>((Q - 1) / 2));
    const auto limit = V::splat(static_cast<W>(Limit));
    const auto ones = V::splat(-1);
    auto kept = ones;
    for (std::ptrdiff_t i = first; i < last; i += V::model.width) {
      const auto x =
          V::subtract(V::cond_sub(V::add(V::load(source + i), below), V::splat(static_cast<W>(Q))), below);
      const auto room_above = V::subtract(limit, x);
      const auto room_below = V::add(limit, x);
      const auto over = V::sign_mask(room_above);
      const auto under = V::sign_mask(room_below);
      V::store(target + i,
               V::subtract(V::add(x, V::bit_and(room_above, over)), V::bit_and(room_below, under)));
      kept = V::bit_and(kept, V::subtract(ones, V::add(over, under)));
    }
    return kept;
  }
};

NTT_KERNEL_END

template <std::uint64_t Q>
class Residues {
  /// Room for 4q, which Barrett's product needs.
  static constexpr int bits = Q <= 1U << 14 ? 16 : Q <= 1U << 30 ? 32 : 64;

  template <class V>
  using On = Arithmetic<V, std::conditional_t<is_power_of_two(Q), Mask, Barrett>, one_modulus(Q, V::model)>;

  /// The word that reduces a T.
  template <class T>
  using WordFor = Integral<larger<int>(bits, 8 * sizeof(T)), std::numeric_limits<T>::is_signed>;

  static constexpr bool pays(const VecModel& vec) {
    return vec.width > 1 && vec.general && vec.word.bits < 64;
  }
  template <class Arch, class W>
  using Widest =
      std::conditional_t<pays(Arch::vec_model(word_type<W>)), typename Arch::template Vec<W>, ScalarVec<W>>;

 public:
  using Word = Unsigned<bits>;

  /// Any built-in integer, in [0, Q).
  template <class T>
  static Word of(T x) {
    if constexpr (sizeof(T) > 8) {
      using High = std::conditional_t<std::numeric_limits<T>::is_signed, std::int64_t, std::uint64_t>;
      constexpr auto weight = static_cast<std::uint64_t>(power_of_two(64) % Q);
      return one(eltwise::Add{}, one(eltwise::Scale{weight}, of(static_cast<High>(x >> 64))),
                 of(static_cast<std::uint64_t>(x)));
    } else {
      using W = WordFor<T>;
      return static_cast<Word>(
          eltwise::Reduce<range_of_type<T>>{}(On<ScalarVec<W>>(), ScalarVec<W>::load(&x)).reg);
    }
  }

  /// In (-Q/2, Q/2].
  static std::int64_t centered(std::uint64_t x) {
    using V = ScalarVec<std::conditional_t<(bits < 64), std::int32_t, std::int64_t>>;
    using W = typename V::Word;
    constexpr auto below = static_cast<W>((Q - 1) / 2);
    return V::cond_sub(static_cast<W>(x) + below, static_cast<W>(Q)) - below;
  }

  template <class Step, class... X>
  static Word one(Step step, X... x) {
    return step(On<ScalarVec<Word>>(), static_cast<Word>(x)...).reg;
  }

  template <class Arch, class W = Word, class Step, class Target, class... Source>
  static void map(Step step, std::size_t n, Target* target, const Source*... sources) {
    using One = On<ScalarVec<W>>;
    using Many = On<Widest<Arch, W>>;
    static constexpr Constants<W> constants = make_constants<W>(One::model, Q);
    Many::Vec::run(MapKernel<Many, One>{}, &constants, step, static_cast<std::ptrdiff_t>(n), target,
                   sources...);
  }

  /// Reduces n integers within R.
  template <class Arch, class T, Range R = range_of_type<T>, class Target>
  static void reduce(std::size_t n, Target* target, const T* source) {
    map<Arch, WordFor<T>>(eltwise::Reduce<R>{}, n, target, source);
  }

  /// Centres n residues and moves them into [-Limit, Limit]. Returns zero if none had to move.
  template <class Arch, std::int64_t Limit, class Target, class Source>
  static std::uint64_t clamp(std::size_t n, Target* target, const Source* source) {
    using Many = Widest<Arch, Signed<bits>>;
    std::uint64_t moved = 0;
    Many::run(ClampKernel<Many, ScalarVec<Signed<bits>>, Q, Limit>{}, static_cast<std::ptrdiff_t>(n), target,
              source, &moved);
    return moved;
  }
};

NTT_DETAIL_END

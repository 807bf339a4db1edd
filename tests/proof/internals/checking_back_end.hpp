// A back end that runs the real kernels, and compares every value with the range in its type.
#pragma once

#include <cstdint>
#include <ntt/ntt.hpp>

namespace internals {

using ntt::detail::Int;

/// What the checking back ends have seen since it was last cleared.
struct Watch {
  std::int64_t values = 0;
  std::int64_t strays = 0;  ///< outside their range
  Int peak = 0;

  /// A range is stated for q, and shrinks in proportion for a smaller modulus.
  void see(Int value, const ntt::detail::Range& range, Int modulus, Int q) {
    ++values;
    const bool within = modulus == q ? range.contains({value, value})
                                     : value * q >= range.lo * modulus && value * q <= range.hi * modulus;
    if (!within) ++strays;
    peak = ntt::detail::larger(peak, value < 0 ? -value : value);
  }
};

inline Watch watch;

template <class Base>
struct CheckingVec : Base {
  using Word = typename Base::Word;

  static void observe(const typename Base::Reg& reg, const ntt::detail::Range& range, Word modulus,
                      std::uint64_t q) {
    Word words[Base::model.width];
    Base::store(words, reg);
    for (const Word word : words) watch.see(static_cast<Int>(word), range, static_cast<Int>(modulus), q);
  }
};

/// A ring's option, and the back end that it names.
template <class Base>
struct Checking : Base {
  template <class Word>
  using Vec = CheckingVec<typename Base::template Vec<Word>>;
  template <class Word>
  using Single = CheckingVec<typename Base::template Single<Word>>;
  template <class Word>
  using Many = CheckingVec<typename Base::template Many<Word>>;
  template <class Word>
  using One = CheckingVec<typename Base::template One<Word>>;
};

template <class Arch>
using CheckedIfBuilt = Checking<std::conditional_t<Arch::built, Arch, ntt::detail::ScalarArch>>;

using CheckedScalar = Checking<ntt::detail::ScalarArch>;
using CheckedVector = CheckedIfBuilt<ntt::detail::Avx2Arch>;
using CheckedAvx512 = CheckedIfBuilt<ntt::detail::Avx512Arch>;
using CheckedIfma = CheckedIfBuilt<ntt::detail::IfmaArch>;

}  // namespace internals

template <class Backend>
struct ntt::detail::Option<internals::Checking<Backend>>
    : ntt::detail::ArchOption<internals::Checking<Backend>> {};

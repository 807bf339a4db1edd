// Back ends that clear the stack after each kernel, for rings that wipe.
#pragma once

#include "ntt/arch/vec.hpp"
#include "ntt/support/stack.hpp"

NTT_DETAIL_BEGIN

NTT_KERNEL_BEGIN

/// Notes how far down the kernel's frame reaches. A compiler spills registers anywhere in it.
template <class Kernel>
struct Measured {
  void operator()(std::uintptr_t* lowest, auto... arguments) const {
    Kernel{}(arguments...);
    *lowest = below_caller();
  }
};

NTT_KERNEL_END

template <class V>
struct WipingVec : V {
  static constexpr bool wipes = true;

  template <class Kernel, class... Arguments>
  static void run(Arguments... arguments) {
    std::uintptr_t lowest = 0;
    V::template run<Measured<Kernel>>(&lowest, arguments...);
    wipe_stack(below_caller() - lowest + stack_below_kernel);
  }
};

template <class Arch>
struct Wiping : Arch {
  template <class Word>
  using Vec = WipingVec<typename Arch::template Vec<Word>>;
  template <class Word>
  using Single = WipingVec<typename Arch::template Single<Word>>;
  template <class Word>
  using Many = WipingVec<typename Arch::template Many<Word>>;
};

template <class Arch, bool Wiped>
using WipingIf = std::conditional_t<Wiped, Wiping<Arch>, Arch>;

NTT_DETAIL_END

// The modulus classes of each back end.
#pragma once

#include "ntt/arch/arm/neon.hpp"
#include "ntt/arch/x86/avx512.hpp"
#include "ntt/dynamic/class_elementwise.hpp"
#include "ntt/dynamic/class_passes.hpp"
#include "ntt/reduce/goldilocks.hpp"

NTT_DETAIL_BEGIN

/// A class, as data. Between passes every value is below bound * q in size; these bounds need the fewest
/// reductions.
struct ClassSpec {
  WordType word;
  std::uint64_t least = 3;
  std::uint64_t max_modulus;
  ModulusClass::Admits admits = ModulusClass::all;
  int block = 1;
  int forward_quarters = 4;  ///< the bounds, in quarters
  int inverse_quarters = 4;
  int early = 0;         ///< of a forward pass
  int layers = 3;        ///< the most in a pass
  int inner_layers = 2;  ///< between registers, in the pass that also reaches inside them
};

namespace classes {

constexpr std::uint64_t below(int bits) { return ~std::uint64_t{0} >> (64 - bits); }
inline constexpr WordType u32 = word_type<std::uint32_t>;
inline constexpr WordType u64 = word_type<std::uint64_t>;
inline constexpr WordType f64 = word_type<double>;

constexpr ClassSpec bits30(int width) {
  return {
      .word = u32, .max_modulus = below(30), .block = width, .forward_quarters = 16, .inverse_quarters = 16};
}
inline constexpr ClassSpec bits31{
    .word = u32, .max_modulus = below(31), .admits = ModulusClass::odd, .forward_quarters = 8};
constexpr ClassSpec doubles(int width) {
  return {.word = f64,
          .least = 1U << 30,
          .max_modulus = below(50),
          .block = width,
          .forward_quarters = 15,
          .inverse_quarters = 16,
          .early = 4};
}
inline constexpr ClassSpec ifma{.word = word_52,
                                .least = 1U << 30,
                                .max_modulus = below(50),
                                .block = 8,
                                .forward_quarters = 16,
                                .inverse_quarters = 8};
inline constexpr ClassSpec bits60{
    .word = u64, .max_modulus = below(60), .forward_quarters = 48, .inverse_quarters = 16, .early = 2};
inline constexpr ClassSpec bits62{
    .word = u64, .max_modulus = below(62), .forward_quarters = 16, .inverse_quarters = 16, .layers = 2};
inline constexpr ClassSpec goldilocks{
    .word = u64, .least = Goldilocks::prime, .max_modulus = Goldilocks::prime, .layers = 2};
inline constexpr ClassSpec wrapping32{
    .word = u32, .least = 2, .max_modulus = below(32) + 1, .admits = ModulusClass::powers_of_two, .block = 0};
inline constexpr ClassSpec wrapping64{
    .word = u64, .least = 2, .max_modulus = 0, .admits = ModulusClass::powers_of_two, .block = 0};
constexpr ClassSpec scalar62(int layers) {
  return {.word = u64,
          .max_modulus = below(62),
          .block = 8,
          .forward_quarters = 16,
          .inverse_quarters = 8,
          .layers = layers,
          .inner_layers = 1};
}
inline constexpr ClassSpec scalar64{
    .word = u64, .least = lazy_limit, .max_modulus = below(64), .layers = 2, .inner_layers = 1};

}  // namespace classes

/// A caller's buffer may hold any type of the word's size, and only copies of bytes may read them all.
template <class T>
struct AliasingVec : ScalarVec<T> {
  template <class Stored>
  static T load(const Stored* p) {
    static_assert(sizeof(Stored) == sizeof(T));
    T x;
    copy_memory(&x, p, sizeof x);
    return x;
  }
  template <class Stored>
  static void store(Stored* p, T x) {
    static_assert(sizeof(Stored) == sizeof(T));
    copy_memory(p, &x, sizeof x);
  }
};

struct AliasingArch : ScalarArch {
  template <class Word>
  using Vec = AliasingVec<Word>;
};

/// What it takes to write a reducer's tables. Its ranges are not needed once the compiler has checked them.
template <class Reducer>
inline constexpr ReducerModel encoder{
    Reducer::name, nullptr, &Reducer::encode, nullptr,
    nullptr,       nullptr, &Reducer::factor, reducer_model<Reducer>.needs_no_room};

template <class Reducer>
constexpr ArithmeticModel model_for_tables(ArithmeticModel model) {
  model.reducer = &encoder<Reducer>;
  return model;
}

/// Layers inside a register wait on each other, and a tile of 16 registers fills those waits. It makes a
/// transform a quarter quicker on AVX-512, and a file that compiles it a sixth slower, so only ntt::compiled
/// has `LongTiles`.
template <class Arch, ClassSpec Spec, class Reducer = Shoup, bool LongTiles = false>
class CompiledClass {
  using Residue = Unsigned<Spec.word.bits>;
  using V = typename Arch::template Vec<std::conditional_t<Spec.word.is_float, double, Residue>>;
  using Math = Arithmetic<V, Reducer, Moduli{Spec.max_modulus, Spec.least}>;
  using Many = typename Arch::template Many<Residue>;
  using Adder = std::conditional_t<(Many::model.width > 1), Many, typename Arch::template Vec<Residue>>;
  using Additive =
      std::conditional_t<Math::model.canonical_only(), Math,
                         Arithmetic<Adder, Shoup, Moduli{classes::below(sizeof(Residue) == 4 ? 31 : 62), 3}>>;

  static constexpr Range bounded(int quarters) {
    const Int size = Int{Spec.max_modulus} * quarters / 4 - 1;
    return {Spec.word.is_signed ? -size : Int{0}, size};
  }

  static constexpr ModulusClass assemble() {
    ModulusClass kind{
        Arch::name,
        &Arch::preferred,
        model_for_tables<Reducer>(Math::model),
        Spec.admits,
        Spec.block,
        elementwise_kernels<WithRuntimeSteps<Math, typename Arch::template Vec<Residue>>, Additive>(),
        {},
        {},
        {}};
    if constexpr (Spec.block != 0) {
      static_assert(Math::model.vec.repeat == 1 && (Spec.block == 1 || Spec.block >= Math::width),
                    "RuntimeTwiddles writes each entry once, and one for each block");
      constexpr int short_layers = Spec.block > 1 ? 2 : 1;  // a base product takes four blocks or more
      constexpr Invariant forward{bounded(Spec.forward_quarters), Spec.early};
      constexpr Invariant inverse{bounded(Spec.inverse_quarters), 0};
      kind.forward = compiled_direction<Math, false, forward, Spec.layers, Spec.inner_layers, short_layers>();
      kind.inverse = compiled_direction<Math, true, inverse, Spec.layers, Spec.inner_layers, short_layers>();
      if constexpr (LongTiles && Math::width * sizeof(Residue) == 64) {
        kind.forward.long_inner = InvariantPass<Math, PassKind{false, PassKind::inner, 4}, forward>::compiled;
        kind.inverse.long_inner = InvariantPass<Math, PassKind{true, PassKind::inner, 4}, inverse>::compiled;
      }
      if constexpr (Spec.block > 1)
        kind.basemul = InvariantBasemul<Math, Spec.block, forward.range, inverse.range>::compiled;
    }
    return kind;
  }

 public:
  static constexpr ModulusClass compiled = assemble();
};

/// `Lazy` keeps the kernels from being compiled until they are used.
template <class Lazy, bool LongTiles>
class AllClasses {
  template <class Arch, ClassSpec Spec, class Reducer = Shoup>
  static constexpr const ModulusClass* on =
      &CompiledClass<std::conditional_t<std::is_void_v<Lazy>, Arch, Lazy>, Spec, Reducer,
                     LongTiles>::compiled;

 public:
  static constexpr const ModulusClass* list[] = {
#ifdef NTT_HAS_AVX512
      on<Avx512Arch, classes::bits30(16)>,
      on<Avx512Arch, classes::bits31>,
#endif
#ifdef NTT_HAS_X86_VECTORS
      on<Avx2Arch, classes::bits30(8)>,
      on<Avx2Arch, classes::bits31>,
      on<Avx2Arch, classes::wrapping32, Wrapping>,
#endif
#ifdef NTT_HAS_AVX512
      on<IfmaArch, classes::ifma>,
      on<Avx512Arch, classes::doubles(8), Fma>,
      on<Avx512Arch, classes::bits60>,
      on<Avx512Arch, classes::goldilocks, Goldilocks>,
#endif
#ifdef NTT_HAS_X86_VECTORS
      on<Avx2Arch, classes::doubles(4), Fma>,
      on<Avx2Arch, classes::bits60>,
      on<Avx2Arch, classes::bits62>,
      on<Avx2Arch, classes::goldilocks, Goldilocks>,
      on<Avx2Arch, classes::wrapping64, Wrapping>,
      on<AliasingArch, classes::scalar62(2)>,  // few processors run it on long rings
#else
#ifdef NTT_HAS_NEON
      on<NeonArch, classes::bits30(4)>,
      on<NeonArch, classes::bits31>,
      on<NeonArch, classes::wrapping32, Wrapping>,
      on<NeonArch, classes::doubles(2), Fma>,
#endif
      on<AliasingArch, classes::scalar62(3)>,
#endif
      on<AliasingArch, classes::scalar64, Division>,
      on<AliasingArch, classes::wrapping64, Wrapping>,
  };
};

NTT_DETAIL_END

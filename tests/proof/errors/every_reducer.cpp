// Each reducer on each word of each back end: wherever the planner may take one, all its steps compile.
#include <ntt/ntt.hpp>
#if __has_include(<xsimd/xsimd.hpp>)
#include <ntt/simd.hpp>
#endif

namespace {

using namespace ntt::detail;

template <class V, class Reducer, std::uint64_t Q>
void compile_steps() {
  constexpr Moduli moduli = one_modulus(Q, V::model);
  if constexpr (constexpr ArithmeticModel model = make_model(moduli, V::model, reducer_model<Reducer>);
                model.valid) {
    const Arithmetic<V, Reducer, moduli> math;
    const typename V::Word words[64] = {};
    const auto x = math.load(assume<model.canonical()>(words), 0);
    if constexpr (model.holds(model.product(model.canonical())))
      static_cast<void>(math.multiply(x, Multiplier<V>{words}));
    if constexpr (model.holds(model.reduced(model.canonical())))
      static_cast<void>(math.template apply<Reduction{OpCode::reduce}>(x));
    if constexpr (model.holds(model.reduced_wide(model.wide_product(model.canonical(), model.canonical()))))
      static_cast<void>(math.reduce_wide(math.product(x, x)));
  }
}

template <class V, class... Reducer>
void compile_reducers() {
  // Moduli of each size, among them those that K-RED and Fermat's reduction ask for.
  ((compile_steps<V, Reducer, 257>(), compile_steps<V, Reducer, 12289>(), compile_steps<V, Reducer, 65537>(),
    compile_steps<V, Reducer, 2013265921>(), compile_steps<V, Reducer, ntt::find_prime(40, 256)>()),
   ...);
}

template <class Arch, class Word, WordType Type = word_type<Word>>
void compile_word() {
  if constexpr (Arch::built && Arch::vec_model(Type).width != 0) {
    compile_reducers<typename Arch::template Vec<Word>, Montgomery, Barrett, Shoup, Plantard, KRed, Fermat,
                     Naive, Fma, PackedPlantard, PackedMontgomery, PackedBarrett, Division>();
  }
}

template <class... Arch>
void compile_back_ends() {
  ((compile_word<Arch, std::int16_t>(), compile_word<Arch, std::uint16_t>(),
    compile_word<Arch, std::int32_t>(), compile_word<Arch, std::uint32_t>(),
    compile_word<Arch, std::int64_t>(), compile_word<Arch, std::uint64_t>(), compile_word<Arch, double>(),
    compile_word<Arch, std::uint64_t, word_52>()),
   ...);
}

}  // namespace

void compile_all() {
  compile_back_ends<ScalarArch, SwarArch, NeonArch, Avx2Arch, Avx512Arch, IfmaArch, Mips64Arch,
                    CortexM4Arch>();
#if __has_include(<xsimd/xsimd.hpp>)
  compile_back_ends<SimdArch>();
#endif
}

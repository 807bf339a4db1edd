// A class's passes and its base product, behind untyped pointers, with what each takes and gives.
#pragma once

#include "ntt/dynamic/modulus_class.hpp"
#include "ntt/kernel/basemul.hpp"

NTT_DETAIL_BEGIN

/// As PassBody, for an invariant pass. As there, the scale of an inverse's input counts as 1.
template <class M, PassKind Kind, Invariant Kept>
struct InvariantBody {
  static constexpr Codelet codelet = invariant_codelet(M::model, Kind, Kept);
  static constexpr int registers = 1 << Kind.layers;
  static constexpr Range input = Kind.takes_residues() ? M::residues : Kept.range;
  static constexpr Range output = Kind.gives_residues() ? M::residues : Kept.range;
  static constexpr int scale = Kind.inverse ? 1 : 0;
  static constexpr int output_scale = Kind.gives_residues() ? 0 : scale;
  static constexpr Range stored(int /*reg*/) { return output; }
};

NTT_KERNEL_BEGIN

template <class M, class Body, PassKind Kind>
struct InvariantKernel {
  using Word = typename M::Word;
  using Residue = Unsigned<M::model.bits()>;
  using Source = std::conditional_t<Kind.takes_residues(), Residue, Word>;
  using Target = std::conditional_t<Kind.gives_residues(), Residue, Word>;

  void operator()(const Constants<Word>* constants, Cursor<std::byte>* shared, std::ptrdiff_t end,
                  std::ptrdiff_t given_stride, const Source* source, Target* target) const {
    const M m(*constants);
    const std::ptrdiff_t stride = Kind.place == PassKind::inner ? M::width : given_stride;
    constexpr int bytes = Body::codelet.twiddles.words * int{sizeof(Word)};
    Cursor<std::byte> cursor = *shared;
    cursor.advance<Kind.inverse>(
        stride << Kind.layers, bytes, end, [&](std::ptrdiff_t at, const std::byte* twiddles) {
          PassLoop<M, Body>::template run<false>(m, source + at, target + at, stride, 0, stride,
                                              reinterpret_cast<const Word*>(twiddles));
        });
    *shared = cursor;
  }
};

NTT_KERNEL_END

template <class M, PassKind Kind, Invariant Kept>
struct InvariantPass {
  using Body = InvariantBody<M, Kind, Kept>;
  using Kernel = InvariantKernel<M, Body, Kind>;

  static void run(const AnyConstants& all, Cursor<std::byte>& cursor, std::ptrdiff_t end,
                  std::ptrdiff_t stride, const void* source, void* target) {
    M::Vec::run(Kernel{}, &AnyConstants::get<typename M::Word>(all), &cursor, end, stride,
                static_cast<const typename Kernel::Source*>(source),
                static_cast<typename Kernel::Target*>(target));
  }

  static constexpr CompiledPass compiled{
      &run,
      Kind.layers,
      twiddles_of<Body>,
      {Body::input, Body::scale, std::is_integral_v<typename Kernel::Source>},
      {Body::output, Body::output_scale, std::is_integral_v<typename Kernel::Target>}};
};

/// A forward outer pass is needed only to turn integers into doubles.
template <class M, bool Inverse, Invariant Kept, int Layers, int InnerLayers>
constexpr CompiledDirection compiled_direction() {
  CompiledDirection direction{};
  if constexpr (Inverse || M::model.vec.word.is_float)
    direction.outer =
        InvariantPass<M, PassKind{Inverse, PassKind::outer, M::width == 1 ? 1 : Layers}, Kept>::compiled;
  [&]<int... Index>(std::integer_sequence<int, Index...>) {
    ((direction.middle[Index] =
          InvariantPass<M, PassKind{Inverse, PassKind::middle, Index + 1}, Kept>::compiled),
     ...);
  }(std::make_integer_sequence<int, Layers>{});
  if constexpr (!Inverse || M::width > 1)
    direction.inner = InvariantPass<M, PassKind{Inverse, PassKind::inner, InnerLayers}, Kept>::compiled;
  return direction;
}

template <class M, int Block, Range Given, Range Wanted>
struct InvariantBasemul {
  using Word = typename M::Word;
  static constexpr BasemulPlan plan = plan_basemul(M::model, Block, 1, Given, Given);
  using Output = Sink<Word, Wanted, M::model.wide_scale>;

  static void run(const AnyConstants& all, const void* zetas, std::ptrdiff_t length, void* left,
                  const void* right) {
    const auto a = assume<Given>(static_cast<const Word*>(left));
    const auto b = assume<Given>(static_cast<const Word*>(right));
    const Output output{static_cast<Word*>(left)};
    M::Vec::run(BasemulKernel<M, plan, true, 0, shortest_vector_length, Output>{}, &AnyConstants::get<Word>(all),
                static_cast<const Word*>(zetas), length, &a, &b, &output, 1);
  }

  static constexpr CompiledBasemul compiled{
      &run, {Given, 0, std::is_integral_v<Word>}, {Output::range, Output::scale, std::is_integral_v<Word>}};
};

NTT_DETAIL_END

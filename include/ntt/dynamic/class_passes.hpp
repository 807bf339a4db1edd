// A class's passes and its base product, behind untyped pointers, with what each takes and gives.
#pragma once

#include "ntt/dynamic/modulus_class.hpp"
#include "ntt/dynamic/used_stack.hpp"
#include "ntt/kernel/basemul.hpp"

NTT_DETAIL_BEGIN

/// As PassBody, for an invariant pass. As there, the scale of an inverse's input counts as 1.
template <class Math, PassKind Kind, Invariant Kept>
struct InvariantBody {
  static constexpr Codelet codelet = invariant_codelet(Math::model, Kind, Kept);
  static constexpr int registers = 1 << Kind.layers;
  static constexpr Range input = Kind.takes_residues() ? Math::residues : Kept.range;
  static constexpr Range output = Kind.gives_residues() ? Math::residues : Kept.range;
  static constexpr int scale = Kind.inverse ? 1 : 0;
  static constexpr int output_scale = Kind.gives_residues() ? 0 : scale;
  static constexpr Range stored(int /*reg*/) { return output; }
};

NTT_KERNEL_BEGIN

template <class Math, PassKind Kind, Invariant Kept>
struct InvariantPass {
  using Body = InvariantBody<Math, Kind, Kept>;
  using Word = typename Math::Word;
  using Residue = Unsigned<Math::model.bits()>;
  using Source = std::conditional_t<Kind.takes_residues(), Residue, Word>;
  using Target = std::conditional_t<Kind.gives_residues(), Residue, Word>;

  void operator()(const AnyConstants& constants, Cursor<std::byte>& cursor, std::ptrdiff_t end,
                  std::ptrdiff_t given_stride, const void* source, void* target) const {
    const Math math(AnyConstants::get<Word>(constants));
    const std::ptrdiff_t stride = Kind.place == PassKind::inner ? Math::width : given_stride;
    const std::ptrdiff_t group = stride << Kind.layers;
    const std::ptrdiff_t last = Cursor<std::byte>::last_due(Kind.inverse, group, end);
    std::ptrdiff_t at = cursor.position;
    const auto* twiddles = reinterpret_cast<const Word*>(cursor.twiddles);
    NTT_NO_UNROLL
    for (; at <= last; at += group, twiddles += constant<Body::codelet.twiddles.words>) {
      at = opaque(at);  // as in Cursor::advance
      PassLoop<Math, Body>::template run<false>(math, static_cast<const Source*>(source) + at,
                                                static_cast<Target*>(target) + at, stride, 0, stride,
                                                twiddles);
    }
    cursor = {at, reinterpret_cast<const std::byte*>(twiddles)};
  }

  static constexpr CompiledPass compiled{&Math::Vec::template run<InvariantPass>,
                                         Kind.layers,
                                         twiddles_of<Body>,
                                         {Body::input, Body::scale, std::is_integral_v<Source>},
                                         {Body::output, Body::output_scale, std::is_integral_v<Target>}};
};

NTT_KERNEL_END

/// A forward outer pass is needed only to turn integers into doubles, and so is an inverse edge.
template <class Math, bool Inverse, Invariant Kept, int Layers, int InnerLayers, int ShortLayers>
constexpr CompiledDirection compiled_direction() {
  const auto pass = []<PassKind::Place Place, int Depth>() {
    return InvariantPass<Math, PassKind{Inverse, Place, Depth}, Kept>::compiled;
  };
  CompiledDirection direction{};
  constexpr bool is_scalar = Math::width == 1;
  constexpr bool converts = Math::model.vec.word.is_float;
  constexpr bool has_outer = Inverse || converts;
  if constexpr (has_outer) {
    direction.outer = pass.template operator()<PassKind::outer, is_scalar ? 1 : Layers>();
    direction.short_outer = pass.template operator()<PassKind::outer, is_scalar ? 1 : ShortLayers>();
  }
  // Where two layers or more are always left, twos and threes make them up.
  if constexpr (Layers == 2 || ShortLayers == 1 || is_scalar || has_outer)
    direction.middle[0] = pass.template operator()<PassKind::middle, 1>();
  direction.middle[1] = pass.template operator()<PassKind::middle, 2>();
  if constexpr (Layers == 3) direction.middle[2] = pass.template operator()<PassKind::middle, 3>();
  if constexpr (!Inverse || !is_scalar)
    direction.inner = pass.template operator()<PassKind::inner, InnerLayers>();
  if constexpr (!Inverse || converts)
    direction.edge = pass.template operator()<PassKind::edge, is_scalar ? 1 : 2>();
  return direction;
}

template <class Math, int Block, Range Given, Range Wanted>
struct InvariantBasemul {
  using Word = typename Math::Word;
  static constexpr BasemulPlan plan = plan_basemul(Math::model, Block, 1, Given, Given);
  using Output = Sink<Word, Wanted, Math::model.wide_scale>;

  static void run(const AnyConstants& all, const void* zetas, std::ptrdiff_t length, void* left,
                  const void* right) {
    const auto a = assume<Given>(static_cast<const Word*>(left));
    const auto b = assume<Given>(static_cast<const Word*>(right));
    const Output output{static_cast<Word*>(left)};
    Math::Vec::template run<Noted<BasemulKernel<Math, plan, true, 0, basemul_strip_length, Output>>>(
        &AnyConstants::get<Word>(all), static_cast<const Word*>(zetas), length, &a, &b, &output, 1);
  }

  static constexpr CompiledBasemul compiled{
      &run, {Given, 0, std::is_integral_v<Word>}, {Output::range, Output::scale, std::is_integral_v<Word>}};
};

NTT_DETAIL_END

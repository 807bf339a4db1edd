// Stands in for the library's header of this name: the same instructions, lane by lane in plain numbers, as
// Intel's manual defines them. The compiler splits every other 512-bit operation into AVX2.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "ntt/config.hpp"

#ifdef NTT_HAS_AVX512
NTT_DETAIL_BEGIN

#define NTT_AVX512 NTT_TARGET("avx2,fma")
#define NTT_ZMM(text, result, a, b) zmm::execute<zmm::named(text)>((result) = ZmmBits{}, a, b)
#define NTT_ZMM_ONTO(text, total, a, b) zmm::execute<zmm::named(text)>(total, a, b)
#define NTT_IN_ZMM "+m"

using ZmmBits = Vector<long long, 8>;  // NOLINT(google-runtime-int): as the intrinsics have it

namespace zmm {

inline constexpr std::string_view mnemonics[] = {"vpmulhrsw",   "vpmulhw",     "vpmulhuw",    "vpminuw",
                                                 "vpminud",     "vpminuq",     "vpmaddwd",    "vpmuldq",
                                                 "vpmuludq",    "vpmullq",     "vpmadd52luq", "vpmadd52huq",
                                                 "vfmadd231pd", "vfmsub213pd", "vfnmadd231pd"};

/// An instruction that is not in the list does not compile.
consteval std::size_t named(std::string_view mnemonic) {
  std::size_t index = 0;
  while (mnemonics[index] != mnemonic) ++index;
  return index;
}

/// target = f(target, a, b) in each lane.
template <class Lane, class Function>
void each_lane(ZmmBits& target, const ZmmBits& a, const ZmmBits& b, Function f) {
  Lane lanes[3][64 / sizeof(Lane)];
  copy_memory(lanes[0], &target, 64);
  copy_memory(lanes[1], &a, 64);
  copy_memory(lanes[2], &b, 64);
  for (std::size_t i = 0; i < 64 / sizeof(Lane); ++i)
    lanes[0][i] = static_cast<Lane>(f(lanes[0][i], lanes[1][i], lanes[2][i]));
  copy_memory(&target, lanes[0], 64);
}

/// It stays out of line, or kernels would take minutes to optimise.
template <std::size_t Instruction>
NTT_NOINLINE void execute(ZmmBits& target, const ZmmBits& a, const ZmmBits& b) {
  using std::int16_t, std::int32_t, std::int64_t, std::uint16_t, std::uint32_t, std::uint64_t;
  static constexpr uint64_t low_52 = (uint64_t{1} << 52) - 1;
  const auto least = [](auto, auto x, auto y) { return x < y ? x : y; };

  if constexpr (Instruction == named("vpmulhrsw")) {
    each_lane<int16_t>(target, a, b, [](int, int x, int y) { return ((x * y >> 14) + 1) >> 1; });
  } else if constexpr (Instruction == named("vpmulhw")) {
    each_lane<int16_t>(target, a, b, [](int, int x, int y) { return x * y >> 16; });
  } else if constexpr (Instruction == named("vpmulhuw")) {
    each_lane<uint16_t>(target, a, b, [](uint32_t, uint32_t x, uint32_t y) { return x * y >> 16; });
  } else if constexpr (Instruction == named("vpminuw")) {
    each_lane<uint16_t>(target, a, b, least);
  } else if constexpr (Instruction == named("vpminud")) {
    each_lane<uint32_t>(target, a, b, least);
  } else if constexpr (Instruction == named("vpminuq")) {
    each_lane<uint64_t>(target, a, b, least);
  } else if constexpr (Instruction == named("vpmaddwd")) {
    each_lane<int32_t>(target, a, b, [](int32_t, int32_t x, int32_t y) {
      return int64_t{static_cast<int16_t>(x)} * static_cast<int16_t>(y) + int64_t{x >> 16} * (y >> 16);
    });
  } else if constexpr (Instruction == named("vpmuldq")) {
    each_lane<int64_t>(target, a, b, [](int64_t, int64_t x, int64_t y) {
      return int64_t{static_cast<int32_t>(x)} * static_cast<int32_t>(y);
    });
  } else if constexpr (Instruction == named("vpmuludq")) {
    each_lane<uint64_t>(target, a, b,
                        [](uint64_t, uint64_t x, uint64_t y) { return (x & 0xffffffff) * (y & 0xffffffff); });
  } else if constexpr (Instruction == named("vpmullq")) {
    each_lane<uint64_t>(target, a, b, [](uint64_t, uint64_t x, uint64_t y) { return x * y; });
  } else if constexpr (Instruction == named("vpmadd52luq")) {
    each_lane<uint64_t>(target, a, b,
                        [](uint64_t sum, uint64_t x, uint64_t y) { return sum + (x * y & low_52); });
  } else if constexpr (Instruction == named("vpmadd52huq")) {
    each_lane<uint64_t>(target, a, b, [](uint64_t sum, uint64_t x, uint64_t y) {
      return sum + (NativeUnsigned128{x & low_52} * (y & low_52) >> 52);
    });
  } else if constexpr (Instruction == named("vfmadd231pd")) {
    each_lane<double>(target, a, b, [](double t, double x, double y) { return __builtin_fma(x, y, t); });
  } else if constexpr (Instruction == named("vfmsub213pd")) {
    each_lane<double>(target, a, b, [](double t, double x, double y) { return __builtin_fma(x, t, -y); });
  } else {
    static_assert(Instruction == named("vfnmadd231pd"));
    each_lane<double>(target, a, b, [](double t, double x, double y) { return __builtin_fma(-x, y, t); });
  }
}

using Halves = Vector<std::uint32_t, 16>;

template <std::size_t Bytes>
NTT_AVX512 ZmmBits load_repeated(const void* place) {
  ZmmBits all;
  for (std::size_t at = 0; at < 64; at += Bytes)
    copy_memory(reinterpret_cast<char*>(&all) + at, place, Bytes);
  return all;
}

NTT_AVX512 NTT_NOINLINE inline ZmmBits odd_halves(ZmmBits x) {
  auto halves = NTT_BIT_CAST(Halves, x);
  for (int i = 0; i < 16; i += 2) halves[i] = halves[i + 1];
  return NTT_BIT_CAST(ZmmBits, halves);
}
NTT_AVX512 inline ZmmBits load_odd_halves(const void* place) { return odd_halves(load_repeated<64>(place)); }

NTT_AVX512 inline ZmmBits select_bits(ZmmBits x, ZmmBits y, ZmmBits mask) { return (x & mask) | (y & ~mask); }

NTT_AVX512 NTT_NOINLINE inline ZmmBits merge_swapped(ZmmBits kept, ZmmBits swapped, std::uint16_t mask) {
  auto halves = NTT_BIT_CAST(Halves, kept);
  const auto others = NTT_BIT_CAST(Halves, swapped);
  for (int i = 0; i < 16; ++i) {
    if ((mask >> i & 1) != 0) halves[i] = others[i ^ 1];
  }
  return NTT_BIT_CAST(ZmmBits, halves);
}

}  // namespace zmm

NTT_DETAIL_END
#endif

// Fields of D bits in NEON's registers. Eight fields fill D bytes, and no byte beyond those is touched.
#pragma once

#include <bit>

#include "ntt/arch/arm/neon_registers.hpp"
#include "ntt/arch/kept_words.hpp"
#include "ntt/support/loops.hpp"

#ifdef NTT_HAS_NEON
NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

/// T has 16 or 32 bits, so eight fields take one register or two, which are their *parts*.
template <class T, int D>
class NeonFields {
  using Reg = NeonLanes<T>;
  static constexpr int word_bytes = sizeof(T);
  static constexpr int word_bits = 8 * word_bytes;
  static constexpr int width = 16 / word_bytes;

 public:
  /// Each lane gathers a word from its field's first byte on, and where the field passes that, one more byte.
  template <int Part>
  static Reg read(const std::uint8_t* bytes) {
    static constexpr Gathering low = gathering(Part, 0);
    static constexpr Gathering high = gathering(Part, word_bytes);
    const uint8x16_t source = load_part<Part>(bytes);
    Reg fields = gathered(source, low);
    if constexpr (high.is_needed) fields |= gathered(source, high);
    return fields & static_cast<T>(~std::uint64_t{0} >> (64 - D));
  }

  /// Neighbours merge until they fill 64-bit lanes. Those go on in ordinary registers.
  static void write(std::uint8_t* bytes, auto... parts) {
    constexpr int lane_bits = D * (8 / word_bytes);
    const NeonLanes<std::uint64_t> merged[] = {merge(parts)...};
    std::uint64_t chunks[2 * sizeof...(parts) + 1] = {};
    repeat<2 * sizeof...(parts)>([&](int i) {
      const std::uint64_t lane = merged[i >> 1][i & 1];
      const int chunk = i * lane_bits >> 6;
      const int shift = i * lane_bits & 63;
      chunks[chunk] |= lane << shift;
      if (shift + lane_bits > 64) chunks[chunk + 1] |= lane >> 1 >> (63 - shift);
    });
    repeat<D / 8>([&](int i) { copy_memory(bytes + std::ptrdiff_t{8} * i, &chunks[i], 8); });
    copy_memory(bytes + D / 8 * 8, &chunks[D / 8], D % 8);
  }

 private:
  // A part's bytes are loaded as two pieces of one size, from their start and from their end.
  static constexpr int first_byte(int part) { return part * width * D / 8; }
  static constexpr int byte_count(int part) { return ((part + 1) * width * D + 7) / 8 - first_byte(part); }
  static constexpr int piece_size(int part) {
    return smaller(static_cast<int>(std::bit_floor(static_cast<unsigned>(byte_count(part)))), 8);
  }

  template <int Part>
  static uint8x16_t load_part(const std::uint8_t* bytes) {
    constexpr int size = piece_size(Part);
    using Piece = std::conditional_t<size == 1, std::uint8_t, Unsigned<8 * size>>;
    const auto piece = [&](int offset) {
      Piece x = 0;
      copy_memory(&x, bytes + constant<first_byte(Part)> + offset, sizeof x);
      return x;
    };
    NeonLanes<Piece> pieces = piece(0) - NeonLanes<Piece>{};
    if constexpr (byte_count(Part) > size) pieces[1] = piece(constant<byte_count(Part) - size>);
    return as_lanes<std::uint8_t>(pieces);
  }

  struct Gathering {
    std::uint8_t sources[16];
    Signed<word_bits> shifts[unsigned{width}];  ///< to the left
    bool is_needed;
  };

  /// Of each field's bytes from this one on.
  static constexpr Gathering gathering(int part, int skipped) {
    Gathering made{};
    const int size = piece_size(part);
    for (int lane = 0; lane < width; ++lane) {
      const int bit = (part * width + lane) * D - 8 * first_byte(part);
      made.shifts[lane] = static_cast<Signed<word_bits>>(8 * skipped - bit % 8);
      for (int i = 0; i < word_bytes; ++i) {
        const int byte = bit / 8 + skipped + i;
        const bool is_used = 8 * byte < bit + D;
        const int place = byte < size ? byte : byte + 2 * size - byte_count(part);
        made.sources[lane * word_bytes + i] = static_cast<std::uint8_t>(is_used ? place : 0xff);
        made.is_needed = made.is_needed || is_used;
      }
    }
    return made;
  }

  static Reg gathered(uint8x16_t source, const Gathering& how) {
    const Reg words = as_lanes<T>(vqtbl1q_u8(source, vld1q_u8(how.sources)));
    if constexpr (word_bits == 16) {
      return vshlq_u16(words, vld1q_s16(how.shifts));
    } else {
      return vshlq_u32(words, vld1q_s32(how.shifts));
    }
  }

  static NeonLanes<std::uint64_t> merge(Reg fields) {
    constexpr int pair_bits = word_bits == 16 ? 2 * D : D;
    auto halves = as_lanes<std::uint32_t>(fields);
    if constexpr (word_bits == 16) halves = vsliq_n_u32(halves, halves >> 16, D);
    const auto whole = as_lanes<std::uint64_t>(halves);
    return vsliq_n_u64(whole, whole >> 32, pair_bits);
  }
};

/// Moves the words that are at most `last` to the front, and returns their end. It writes a whole register,
/// and their places are public.
template <class T>
T* keep_up_to(T* to, NeonLanes<T> x, NeonLanes<T> last) {
  // The sum has a bit for each lane that is kept, and above those their count.
  static constexpr T marks[] = {0x101, 0x102, 0x104, 0x108, 0x110, 0x120, 0x140, 0x180};
  const auto marked = as_lanes<T>(x <= last) & NeonRegisters<T, T>::load(marks);
  unsigned sum = 0;
  if constexpr (sizeof(T) == 2) {
    sum = vaddvq_u16(marked);
  } else {
    sum = vaddvq_u32(marked);
  }
  const std::uint8_t* const order = kept_orders<16 / sizeof(T), sizeof(T)>.row[sum & 0xff];
  NeonRegisters<T, T>::store(to, as_lanes<T>(vqtbl1q_u8(as_lanes<std::uint8_t>(x), vld1q_u8(order))));
  return to + (sum >> 8);
}

NTT_KERNEL_END
NTT_DETAIL_END
#endif

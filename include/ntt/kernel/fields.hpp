// Fields of D bits, low bit first, and the kernels that take them to and from coefficients.
#pragma once

#include "ntt/kernel/elementwise.hpp"

NTT_DETAIL_BEGIN

/// Whether a vector moves a register of such fields by itself.
template <class V, int D>
inline constexpr bool moves_fields = requires { requires V::template has_fields<D>; };

/// Fields move a *group* at a time: a register of them, and at least eight, which fill whole bytes.
template <class V, int D>
inline constexpr int fields_in_group = moves_fields<V, D> ? larger(V::model.width, 8) : 8;

NTT_KERNEL_BEGIN

/// Eight fields fill D bytes, which go through a few words. So every shift is a constant.
template <int D>
class EightFields {
 public:
  using Chunk = std::conditional_t<(D <= 32 && sizeof(void*) == 4), std::uint32_t, std::uint64_t>;

  EightFields() = default;
  explicit EightFields(const std::uint8_t* bytes) {
    repeat<D, 64>([&](int i) { chunks_[chunk_of(8 * i)] |= Chunk{bytes[i]} << shift_of(8 * i); });
  }

  void write(std::uint8_t* bytes) const {
    repeat<D, 64>(
        [&](int i) { bytes[i] = static_cast<std::uint8_t>(chunks_[chunk_of(8 * i)] >> shift_of(8 * i)); });
  }

  [[nodiscard]] Chunk get(int field) const {
    const int chunk = chunk_of(field * D);
    const int shift = shift_of(field * D);
    const Chunk spilt = shift + D > bits ? chunks_[chunk + 1] << 1 << (bits - 1 - shift) : 0;
    return (chunks_[chunk] >> shift | spilt) & ~Chunk{0} >> (bits - D);
  }

  /// Each field is set once.
  void set(int field, Chunk value) {
    const int chunk = chunk_of(field * D);
    const int shift = shift_of(field * D);
    chunks_[chunk] |= value << shift;
    if (shift + D > bits) chunks_[chunk + 1] |= value >> 1 >> (bits - 1 - shift);
  }

 private:
  static constexpr int bits = 8 * sizeof(Chunk);
  // With no division, even at -O0.
  static constexpr int chunk_of(int bit) { return bit >> (bits == 64 ? 6 : 5); }
  static constexpr int shift_of(int bit) { return bit & (bits - 1); }

  Chunk chunks_[unsigned{D} / sizeof(Chunk) + 2] = {};
};

/// Adds groups of fields to an arithmetic on unsigned words.
template <class Math, int D>
class WithFields : public Math {
  using V = typename Math::Vec;
  static constexpr bool in_registers = moves_fields<V, D>;
  static_assert(!Math::model.is_signed() && (in_registers || Math::width == 1));

 public:
  using Math::Math;
  static constexpr int group = fields_in_group<V, D>;
  static constexpr int group_bytes = group * D / 8;
  static constexpr Range any_field{0, power_of_two(D) - 1};

  /// Calls take(i, fields) for the registers of one group, from field i on.
  void read_group(const std::uint8_t* bytes, auto take) const {
    if constexpr (in_registers) {
      take(0, this->template typed<any_field>(V::template read_fields<D, 0>(bytes)));
      if constexpr (group > Math::width)
        take(Math::width, this->template typed<any_field>(V::template read_fields<D, 1>(bytes)));
    } else {
      const EightFields<D> fields(bytes);
      repeat<8>([&](int i) {
        take(i, this->template typed<any_field>(static_cast<typename V::Word>(fields.get(i))));
      });
    }
  }

  void write_group(std::uint8_t* bytes, auto fields_from) const {
    static_assert(any_field.contains(decltype(fields_from(0))::range),
                  "ntt: overflow: this value can leave its buffer's range.");
    if constexpr (in_registers && group > Math::width) {
      V::template write_fields<D>(bytes, fields_from(0).raw(), fields_from(Math::width).raw());
    } else if constexpr (in_registers) {
      V::template write_fields<D>(bytes, fields_from(0).raw());
    } else {
      EightFields<D> fields;
      repeat<8>(
          [&](int i) { fields.set(i, static_cast<typename EightFields<D>::Chunk>(fields_from(i).raw())); });
      fields.write(bytes);
    }
  }

  /// The residues of a Poly, a Small or lazy values. The last are first raised by a multiple of q, which
  /// wraps.
  template <class T, Range R>
  [[nodiscard]] auto residues_at(Buffer<T, R> source, std::ptrdiff_t i) const {
    if constexpr (R.magnitude() < modulus_value(Math::model.q)) {
      return this->canonical(read(*this, source, i));
    } else {
      constexpr Int rise = divide_up(-R.lo, Math::model.q) * Math::model.q;
      return this->canonical(this->template typed<R.plus(rise)>(
          V::add(V::load(source.data() + i), V::splat(static_cast<typename V::Word>(rise)))));
    }
  }
};

/// For each of `count` polynomials, whose bytes lie `stride` apart: target[i] = step(field i), for so many
/// groups.
template <class Math>
struct UnpackKernel {
  template <class Step, class Target>
  void operator()(Step step, const Target* targets, int count, const std::uint8_t* bytes,
                  std::ptrdiff_t stride, std::ptrdiff_t groups) const {
    const Math math;
    NTT_NO_UNROLL
    for (int entry = 0; entry < count; ++entry) {
      Target target = targets[entry];
      const std::uint8_t* from = bytes + entry * stride;
      NTT_NO_UNROLL
      for (std::ptrdiff_t left = groups; left > 0;
           --left, from += Math::group_bytes, target = target + Math::group)
        math.read_group(from, [&](int i, const auto& fields) { write(math, target, i, step(math, fields)); });
    }
  }
};

/// The other way: field i = step(the residue of source[i]).
template <class Math>
struct PackKernel {
  template <class Step, class Source>
  void operator()(Step step, const Source* sources, int count, std::uint8_t* bytes, std::ptrdiff_t stride,
                  std::ptrdiff_t groups) const {
    const Math math;
    NTT_NO_UNROLL
    for (int entry = 0; entry < count; ++entry) {
      Source source = sources[entry];
      std::uint8_t* to = bytes + entry * stride;
      NTT_NO_UNROLL
      for (std::ptrdiff_t left = groups; left > 0;
           --left, to += Math::group_bytes, source = source + Math::group)
        math.write_group(to, [&](int i) { return step(math, math.residues_at(source, i)); });
    }
  }
};

/// How far a sampler has come.
template <class T>
struct Sampling {
  T* next;
  const std::uint8_t* bytes;
};

/// Keeps the low bits of each field where they are a residue, group by group, until it has reached `enough`
/// or the bytes run out. It may write a group past `enough`. Its time and addresses depend on the bytes.
template <class V, int D, std::uint64_t Q>
struct RejectionKernel {
  static constexpr int group = fields_in_group<V, D>;
  static constexpr int group_bytes = group * D / 8;
  static constexpr std::uint64_t mask = ~std::uint64_t{0} >> (64 - bit_length(Q - 1));

  template <class T>
  void operator()(Sampling<T>* progress, const T* enough, const std::uint8_t* end) const {
    T* next = progress->next;
    const std::uint8_t* bytes = progress->bytes;
    for (; next < enough && end - bytes >= group_bytes; bytes += group_bytes) {
      if constexpr (moves_fields<V, D>) {
        for_each_constant<group / V::model.width>([&]<int Part>() {
          auto fields = V::template read_fields<D, Part>(bytes);
          if constexpr (D > bit_length(Q - 1)) fields = V::bit_and(fields, V::splat(mask));
          next = V::store_up_to(next, fields, V::splat(Q - 1));
        });
      } else {
        const EightFields<D> fields(bytes);
        repeat<8>([&](int i) {
          *next = static_cast<T>(fields.get(i) & mask);
          next += *next <= Q - 1 ? 1 : 0;
        });
      }
    }
    *progress = {next, bytes};
  }
};

NTT_KERNEL_END
NTT_DETAIL_END

// Polynomials to and from bytes. A polynomial is n fields of D bits, low bit first, padded with zero bits to
// a whole byte: ByteEncode of FIPS 203. A spectrum stands for its standard values, and an array for its
// entries in turn.
#pragma once

#include "ntt/engine/field_calls.hpp"
#include "ntt/engine/whole.hpp"
#include "ntt/vectors.hpp"

NTT_DETAIL_BEGIN

/// A Poly, a Small, a Spectrum with standard values, or an array of them.
template <class T>
concept Packable = AnyOperand<EntryOf<T>> && (Polynomial<EntryOf<T>> || RingOf<EntryOf<T>>::has_transform);

/// The same, if it holds any residues.
template <class T>
concept Unpackable = Packable<T> && (std::same_as<EntryOf<T>, Poly<RingOf<EntryOf<T>>>> ||
                                     std::same_as<EntryOf<T>, Spectrum<RingOf<EntryOf<T>>>>);

template <class T>
inline constexpr std::uint64_t bound_of = 0;
template <class R, std::uint64_t Bound>
inline constexpr std::uint64_t bound_of<Small<R, Bound>> = Bound;

template <class T>
using EngineIn = EngineOf<RingOf<EntryOf<T>>>;

/// A refused width gets its one error, and then a harmless stand-in.
template <unsigned D, int Least = 1, int Most = 64>
constexpr int checked_width() {
  constexpr bool fits = D >= unsigned{Least} && D <= unsigned{Most};
  static_assert(fits,
                "ntt: a field has 1 to 64 bits; to compress, 2^D is at most q, and to sample, at least q "
                "(docs/errors.md).");
  return fits ? int{D} : Least;
}

template <class T, unsigned D>
inline constexpr int compressed_width = checked_width<D, 1, bit_length(modulus_value(EngineIn<T>::q)) - 1>();

template <class T, int D>
inline constexpr std::size_t size_in_bytes = entries_in<T> * bytes_of_fields(EngineIn<T>::n, D);

/// Byte is std::uint8_t, or const.
template <class Byte, class Bytes>
std::span<Byte> span_of_bytes(Bytes& bytes) {
  if constexpr (is_raw_pointer<Bytes>) {
    refuse_pointer<Bytes>();
    return {};
  } else {
    using Given = std::remove_reference_t<decltype(*std::ranges::data(bytes))>;
    static_assert(
        (std::is_same_v<const Given, const std::uint8_t> || std::is_same_v<const Given, const std::byte>),
        "ntt: bytes are a contiguous range of std::uint8_t or std::byte.");
    return {reinterpret_cast<Byte*>(std::ranges::data(bytes)), std::ranges::size(bytes)};
  }
}

template <class Byte, std::size_t Size, class Bytes>
Byte* checked_bytes(Bytes& bytes) {
  static_assert(extent_of<Bytes> == std::dynamic_extent || extent_of<Bytes> == Size,
                "ntt: this array of bytes does not have the packed size.");
  const std::span<Byte> all = span_of_bytes<Byte>(bytes);
  if (all.size() != Size)
    fail("these fields take ", std::uint64_t{Size}, " bytes, but got ", std::uint64_t{all.size()});
  return all.data();
}

/// Where an entry's fields go. A spectrum's may stay unreduced.
template <class T>
auto sink_for_fields(T& entry) {
  using RingEngine = EngineIn<T>;
  if constexpr (!Polynomial<T>) {
    return into<Range{0, SpectrumCalls<RingEngine>::Format::range.hi}>(Access::storage(entry).memory());
  } else {
    return into<decltype(coefficients_of(entry))::range>(Access::data(entry));
  }
}

template <class T, int D, class Step, class Bytes>
T unpacked(Step step, Bytes& bytes) {
  const std::uint8_t* const from = checked_bytes<const std::uint8_t, size_in_bytes<T, D>>(bytes);
  constexpr int count = entries_in<T>;
  T result = blank_entries<T>();
  OperandTable<decltype(sink_for_fields(std::declval<EntryOf<T>&>())), count> targets{Uninitialized{}};
  auto* next = targets.data();
  for_each_entry(result, [&](auto& entry) { *next++ = sink_for_fields(entry); });
  FieldCalls<EngineIn<T>, D>::unpack(step, std::as_const(targets).data(), count, from);
  return result;
}

template <class T>
auto source_of_fields(const T& entry) {
  if constexpr (Polynomial<T>) {
    return coefficients_with_any_bound(entry);
  } else {
    return Access::storage(entry).values();
  }
}

/// Out of line, so that the copy is in no other call's frame.
template <class T, class F>
NTT_NOINLINE void with_settled_copy(const T& x, const F& f) {
  T copy = x;
  for_each_entry(copy, [](auto& entry) { Access::storage(entry).settle(Access::storage(entry)); });
  f(copy);
}

/// Calls f(x), or if a spectrum in it holds the ring's factor, f of a copy in which none does.
template <class T, class F>
void without_factors(const T& x, const F& f) {
  if constexpr (!Polynomial<EntryOf<T>>) {
    bool any = false;
    for_each_entry(x, [&](const auto& entry) { any |= Access::storage(entry).holds_factor(); });
    if (any) return with_settled_copy(x, f);
  }
  f(x);
}

template <int D, class Step, class T>
void write_fields(Step step, std::uint8_t* bytes, const T& x) {
  constexpr int count = entries_in<T>;
  OperandTable<decltype(source_of_fields(std::declval<const EntryOf<T>&>())), count> sources{Uninitialized{}};
  auto* next = sources.data();
  for_each_entry(x, [&](const auto& entry) { *next++ = source_of_fields(entry); });
  FieldCalls<EngineIn<T>, D>::pack(step, bytes, std::as_const(sources).data(), count);
}

/// Writes step(x), if none of those residues passes `most`. It reveals only whether one does.
template <int D, bool Checks, class Step, class Bytes, class T>
void pack_residues(Step step, [[maybe_unused]] std::uint64_t most, Bytes& bytes, const T& x) {
  std::uint8_t* const to = checked_bytes<std::uint8_t, size_in_bytes<T, D>>(bytes);
  without_factors(x, [&](const T& plain) {
    if constexpr (Checks) {
      std::uint64_t excess = 0;
      for_each_entry(plain, [&](const auto& entry) {
        const std::uint64_t largest =
            ElementwiseCalls<EngineIn<T>>::largest(eltwise::ResidueOf<Step>{step}, source_of_fields(entry));
        excess |= ScalarVec<std::uint64_t>::add_if_below(0, most, largest, 1);
      });
      if (declassify(excess != 0)) fail("a coefficient does not fit a field of ", std::uint64_t{D}, " bits");
    }
    write_fields<D>(eltwise::Fitted<D, Step>{step}, to, plain);
  });
}

inline constexpr char the_top[] = "the top";

template <std::uint64_t Q>
eltwise::FromTop from_top(std::uint64_t top) {
  constexpr auto half = static_cast<std::uint64_t>(centered_range(Q).hi);
  if (top > half) fail("the top must be a centred coefficient, at most ", half, ", but is ", top);
  return {top};
}

NTT_DETAIL_END

namespace NTT_NAMESPACE {

template <detail::Packable T, unsigned D>
inline constexpr std::size_t packed_size = detail::size_in_bytes<T, detail::checked_width<D>()>;

/// Each residue. One that does not fit is an error, and that verdict is all that it reveals.
template <unsigned D, class Bytes, detail::Packable T>
NTT_PUBLIC void pack(Bytes&& bytes, const T& x) {
  constexpr int width = detail::checked_width<D>();
  constexpr std::uint64_t most = ~std::uint64_t{0} >> (64 - width);
  detail::pack_residues<width, (detail::EngineIn<T>::q - 1 > most)>(detail::eltwise::Copy{}, most, bytes, x);
}

/// `top` less each centred coefficient: BitPack of FIPS 204. The same is an error.
template <unsigned D, class Bytes, detail::Packable T>
NTT_PUBLIC void pack(Bytes&& bytes, const T& x, detail::Whole<detail::the_top> top) {
  constexpr int width = detail::checked_width<D>();
  constexpr std::uint64_t q = detail::EngineIn<T>::q;
  const auto step = detail::from_top<q>(top);
  const std::uint64_t at_lowest = top + static_cast<std::uint64_t>(-detail::centered_range(q).lo);
  detail::pack_residues<width, true>(step, detail::smaller(~std::uint64_t{0} >> (64 - width), at_lowest),
                                     bytes, x);
}

/// Each field, reduced modulo q.
template <detail::Unpackable T, unsigned D, class Bytes>
[[nodiscard]] NTT_PUBLIC T unpack(Bytes&& bytes) {
  return detail::unpacked<T, detail::checked_width<D>()>(detail::eltwise::Copy{}, bytes);
}

/// `top` less each field.
template <detail::Unpackable T, unsigned D, class Bytes>
[[nodiscard]] NTT_PUBLIC T unpack(Bytes&& bytes, detail::Whole<detail::the_top> top) {
  return detail::unpacked<T, detail::checked_width<D>()>(detail::from_top<detail::EngineIn<T>::q>(top),
                                                         bytes);
}

/// The nearest integer to 2^D c / q, halves up, modulo 2^D.
template <unsigned D, class Bytes, detail::Packable T>
NTT_PUBLIC void compress(Bytes&& bytes, const T& x) {
  constexpr int width = detail::compressed_width<T, D>;
  std::uint8_t* const to = detail::checked_bytes<std::uint8_t, detail::size_in_bytes<T, width>>(bytes);
  detail::without_factors(
      x, [&](const T& plain) { detail::write_fields<width>(detail::eltwise::Compress<width>{}, to, plain); });
}

/// The nearest integer to q y / 2^D, halves up.
template <detail::Unpackable T, unsigned D, class Bytes>
[[nodiscard]] NTT_PUBLIC T decompress(Bytes&& bytes) {
  constexpr int width = detail::compressed_width<T, D>;
  return detail::unpacked<T, width>(detail::eltwise::Decompress<width>{}, bytes);
}

/// T holds Small<R, Eta>. Of each field of 2 Eta bits, the ones among the low Eta less those among the high.
template <detail::Packable T, class Bytes>
  requires(detail::bound_of<detail::EntryOf<T>> != 0)
[[nodiscard]] NTT_PUBLIC T binomial(Bytes&& bytes) {
  constexpr std::uint64_t eta = detail::bound_of<detail::EntryOf<T>>;
  constexpr bool fits = eta <= 32 && 2 * eta <= detail::EngineIn<T>::q - 1;
  static_assert(fits, "ntt: a binomial's bound is at most 32, and below q/2.");
  if constexpr (fits) {
    return detail::unpacked<T, 2 * int{eta}>(detail::eltwise::Binomial<int{eta}>{}, bytes);
  } else {
    return {};
  }
}

/// Of each field it takes as many low bits as q - 1 has, and keeps those below q, until it has n. `next()`
/// returns the stream's next bytes. NOT in constant time: it is for public streams.
template <detail::Unpackable T, unsigned D, class Next>
  requires detail::AnyOperand<T>
[[nodiscard]] NTT_PUBLIC T uniform(Next&& next) {
  using RingEngine = detail::EngineIn<T>;
  constexpr int width = detail::checked_width<D, detail::bit_length(RingEngine::q - 1)>();
  T result = detail::blank_entries<T>();
  typename detail::FieldCalls<RingEngine, width>::Sampler sampler(detail::sink_for_fields(result).data);
  while (!sampler.is_full()) {
    auto&& bytes = next();
    const auto piece = detail::span_of_bytes<const std::uint8_t>(bytes);
    if (piece.empty()) detail::fail("the stream gave no bytes");
    sampler.take(piece);
  }
  return result;
}

}  // namespace NTT_NAMESPACE

// A modulus known only at run time, in its class: reading a caller's numbers, arithmetic on arrays of
// residues, and writing them back.
#pragma once

#include <bit>

#include "ntt/dynamic/conversions.hpp"
#include "ntt/dynamic/modulus_class.hpp"
#include "ntt/dynamic/used_stack.hpp"

NTT_DETAIL_BEGIN

/// 1/q is rounded to the nearest in integers, so the caller's rounding mode and traps play no part.
inline Constants<double> real_constants(std::uint64_t q) {
  const int shift = bit_length(q) + 52;
  const auto mantissa = static_cast<std::int64_t>(scaled_ratio(1, shift, q, true));
  const auto unit = std::bit_cast<double>(static_cast<std::uint64_t>(1023 - shift) << 52);
  return {static_cast<double>(static_cast<std::int64_t>(q)), 0, static_cast<double>(mantissa) * unit, 0};
}

constexpr std::size_t padded(std::size_t count) {
  return (count + widest_register - 1) & ~(widest_register - 1);
}

/// Work that needs memory of its own goes this many numbers at a time.
inline constexpr std::size_t strip_length = 256;

template <std::size_t Count = strip_length>
struct Strip {
  alignas(cache_line) std::byte data[Count * sizeof(std::uint64_t)];
};

inline constexpr Strip<> zero_strip{};

/// Arrays of its residues are words of `bytes()`, with room for a `padded` count.
class RuntimeModulus {
 public:
  NTT_COLD static RuntimeModulus build_table(const ModulusClass& kind, std::uint64_t q) { return {kind, q}; }

  [[nodiscard]] std::uint64_t value() const { return q_; }
  [[nodiscard]] const ModulusClass& kind() const { return *kind_; }
  /// Every kernel takes these, so this is where a call learns how far down the stack it goes.
  [[nodiscard]] const AnyConstants& constants() const {
    note_stack();
    return constants_;
  }
  [[nodiscard]] std::size_t bytes() const { return kind_->bytes(); }

  [[nodiscard]] std::size_t table_bytes() const { return sizeof *this; }

  /// Residues, as the numbers of an operand or of a result.
  [[nodiscard]] Input input(const void* residues, std::size_t count) const {
    return {residues, count, bytes(), false, true};
  }
  [[nodiscard]] Output output(void* residues, std::size_t count) const {
    return {residues, count, bytes(), false};
  }

  /// The weights and the offset are public residues.
  [[nodiscard]] NTT_COLD AnyWeights make_weights(const std::uint64_t* weights, int count,
                                                 std::uint64_t offset) const {
    AnyWeights all{};
    with_word(*kind_, [&]<class Word>() {
      WeightsIn<Word>& made = AnyWeights::get<Word>(all);
      for (int i = 0; i < count; ++i) made.weight[i] = make_entry<Word>(kind_->model, weights[i], q_);
      made.offset = static_cast<Word>(static_cast<std::int64_t>(offset));
    });
    return all;
  }

  /// Whether the numbers are residues already, in words or not.
  [[nodiscard]] bool are_residues(const Input& in) const {
    if (in.reduced || in.bytes > 8) return in.reduced;
    const std::uint64_t largest = ~std::uint64_t{0} >> (64 - 8 * in.bytes);
    return in.is_signed ? largest == q_ - 1 && in.bytes == bytes() : largest <= q_ - 1;
  }
  [[nodiscard]] bool reads_in_place(const Input& in) const { return in.bytes == bytes() && are_residues(in); }
  [[nodiscard]] bool writes_in_place(const Output& out) const { return out.bytes == bytes(); }

  /// Writes the residues of the numbers, each plus the public residue `offset`, and pads them as if with
  /// zeroes. The target may be the numbers' own memory, if they are words.
  NTT_NOINLINE void read(void* target, const Input& in, std::uint64_t offset = 0) const {
    std::size_t done = 0;
    if (in.bytes == bytes() && in.size >= widest_register) {
      done = in.size & ~(widest_register - 1);
      read_words(target, window(in, 0, done), offset);
    }
    for (; done < in.size; done += strip_length)
      read_strip(at(target, done, bytes()), window(in, done, smaller(strip_length, in.size - done)), offset);
  }

  /// The same, with zeroes up to `length`.
  void read_padded(void* target, const Input& in, std::size_t length) const {
    read(target, in);
    zero_memory(at(target, in.size, bytes()), (length - in.size) * bytes());
  }

  /// The residues of some numbers: where they lie, or else in `spare`.
  const void* view(void* spare, const Input& in) const {
    if (reads_in_place(in) && in.size == padded(in.size)) return in.data;
    read(spare, in);
    return spare;
  }

  /// One number, which may be a secret, in each lane of a register.
  NTT_NOINLINE void splat(Strip<widest_register>& target, const Input& number) const {
    read(target.data, number);
    repeat_first(target.data);
  }
  void repeat_first(std::byte* residues) const {
    with_word_size(bytes(), [&]<class Word>() {
      for (std::size_t i = 1; i < widest_register; ++i)
        copy_memory(residues + i * sizeof(Word), residues, sizeof(Word));
    });
  }

  /// It may spoil the residues, and their padding. They may be the output's own memory.
  NTT_NOINLINE void write(const Output& out, void* residues) const {
    if (out.centered) kind_->elementwise.center(constants(), in_registers(out.size), residues, residues);
    copy_from_words(out, residues, bytes());
  }

  // As ElementwiseKernels, for any count.
  void reduce(std::size_t count, void* target, const void* words, std::uint64_t offset = 0) const {
    read_words(target, {words, padded(count), bytes(), false, false}, offset);
  }
  NTT_NOINLINE void add(std::size_t count, void* target, const void* x, const void* y,
                        bool subtracts = false) const {
    (subtracts ? kind_->elementwise.subtract : kind_->elementwise.add)(constants(), in_registers(count),
                                                                       target, x, y);
  }
  NTT_NOINLINE void multiply(std::size_t count, void* target, const void* x, const void* y,
                             const void* addend = nullptr) const {
    kind_->elementwise.multiply(constants(), in_registers(count), target, x, y, false, addend);
  }
  NTT_NOINLINE void scale(std::size_t count, void* target, const void* x,
                          const Strip<widest_register>& factor, const void* addend = nullptr) const {
    kind_->elementwise.multiply(constants(), in_registers(count), target, x, factor.data, true, addend);
  }
  void weighted_sum(std::size_t count, void* target, const AnyWeights& weights, int terms,
                    const void* const* digits) const {
    kind_->elementwise.weighted_sum(constants(), in_registers(count), target, weights, terms, digits);
  }
  /// The sum of factors[j] rows[j], for at least one term. The target may be the addend, or a row.
  NTT_NOINLINE void combine(std::size_t count, void* target, std::size_t terms, const void* const* rows,
                            const void* factors, const void* addend) const {
    kind_->elementwise.combine(constants(), in_registers(count), target, static_cast<int>(terms), rows,
                               factors, addend);
  }
  [[nodiscard]] std::uint64_t largest(std::size_t count, const void* x) const {
    std::uint64_t result = 0;
    kind_->elementwise.largest(constants(), in_registers(count), &result, x);
    return result;
  }

  /// Takes any number of terms. With more than `dot_terms`, the target may be only the addend.
  NTT_NOINLINE void dot(std::size_t count, void* target, int terms, const void* const* left,
                        const void* const* right, const void* addend) const {
    for (int done = 0; done < terms; done += dot_terms(), addend = target) {
      const int some = smaller(terms - done, dot_terms());
      if (some == 1) multiply(count, target, left[done], right[done], addend);
      if (some > 1)
        kind_->elementwise.dot(constants(), in_registers(count), target, some, left + done, right + done,
                               addend);
    }
  }
  [[nodiscard]] int dot_terms() const { return kind_->elementwise.dot_terms; }

 private:
  static constexpr int most_limbs = 4;

  static std::ptrdiff_t in_registers(std::size_t count) { return static_cast<std::ptrdiff_t>(padded(count)); }

  NTT_COLD RuntimeModulus(const ModulusClass& kind, std::uint64_t q) : kind_(&kind), q_(q) {
    const ArithmeticModel& model = kind.model;
    constants_.wide.q = q;
    with_word(kind, [&]<class Word>() {
      RuntimeConstants<Word>& own = AnyConstants::get<Word>(constants_);
      if constexpr (std::is_floating_point_v<Word>) {
        static_cast<Constants<Word>&>(own) = real_constants(q);
      } else {
        static_cast<Constants<Word>&>(own) = make_constants<Word>(model, q);
        if (q % 2 == 1) own.undo = make_entry<Word>(model, model.factor_to(-model.wide_scale, q), q);
        if (model.canonical_only()) return;
        own.normal_reciprocal = static_cast<Word>(power_of_two(model.bits() + bit_length(q) - 2) / q);
        own.normal_shift = model.bits() - bit_length(q);
      }
    });
    std::uint64_t weight = 1;
    for (int i = 0; i < most_limbs; ++i, weight = mul_mod(weight, residue_of(power_of_two(32), q), q)) {
      unbias_[i] = mul_mod(weight, residue_of(-power_of_two(31), q), q);
      const Encoded encoded = model.reducer->encode(model, weight, q);
      for (const int part : {0, 1}) limb_weights_[i][part] = static_cast<std::int64_t>(encoded.part[part]);
    }
  }

  /// What takes the bias off signed numbers of this size, and adds `offset`.
  [[nodiscard]] std::uint64_t correction(const Input& in, std::uint64_t offset) const {
    const std::uint64_t unbias = in.is_signed ? unbias_[(in.bytes >> 2) - 1] : 0;
    return offset > q_ - 1 - unbias ? offset - (q_ - unbias) : offset + unbias;
  }

  /// From whole registers of words.
  NTT_NOINLINE void read_words(void* target, const Input& in, std::uint64_t offset) const {
    const ElementwiseKernels& kernels = kind_->elementwise;
    if (offset == 0 && are_residues(in)) return copy_to_words(target, bytes(), in);
    if (offset == 0 && !in.is_signed)
      return kernels.reduce(constants(), in_registers(in.size), target, in.data);
    const std::uint64_t bias = in.is_signed ? std::uint64_t{1} << (8 * bytes() - 1) : 0;
    kernels.reduce_shifted(constants(), in_registers(in.size), target, in.data, bias, correction(in, offset));
  }

  NTT_NOINLINE void read_strip(void* target, const Input& in, std::uint64_t offset) const {
    const bool residues = are_residues(in);
    if (in.bytes > bytes() && !residues) return read_limbs(target, in, offset);
    // A whole register of zeroes takes no call, which a short product would feel.
    const bool is_apart = target != in.data && in.size < widest_register;
    if (is_apart)
      with_word_size(bytes(), [&]<class Word>() { zero_memory(target, widest_register * sizeof(Word)); });
    copy_to_words(target, bytes(), in);
    if (!is_apart) zero_memory(at(target, in.size, bytes()), (padded(in.size) - in.size) * bytes());
    read_words(target, {target, padded(in.size), bytes(), in.is_signed, residues}, offset);
  }

  /// From numbers wider than a word, 32 bits at a time.
  NTT_NOINLINE void read_limbs(void* target, const Input& in, std::uint64_t offset) const {
    Strip<> limbs[most_limbs];
    const void* digits[most_limbs] = {};
    const std::size_t count = in.bytes >> 2;
    const std::size_t padding = (padded(in.size) - in.size) * bytes();
    for (std::size_t i = 0; i < count; ++i) {
      digits[i] = limbs[i].data;
      copy_limb(limbs[i].data, bytes(), in, i);
      zero_memory(at(limbs[i].data, in.size, bytes()), padding);
    }
    AnyWeights weights;
    with_word(*kind_, [&]<class Word>() {
      WeightsIn<Word>& own = AnyWeights::get<Word>(weights);
      for (std::size_t i = 0; i < count; ++i) {
        own.weight[i] = {};
        for (const int part : {0, 1}) own.weight[i].words[part] = static_cast<Word>(limb_weights_[i][part]);
      }
      own.offset = static_cast<Word>(static_cast<std::int64_t>(correction(in, 0)));
    });
    weighted_sum(in.size, target, weights, static_cast<int>(count), digits);
    zero_memory(at(target, in.size, bytes()), padding);
    read_words(target, input(target, padded(in.size)), offset);
  }

  const ModulusClass* kind_;
  std::uint64_t q_;
  AnyConstants constants_ = {};
  std::int64_t limb_weights_[most_limbs][2] = {};  ///< the table entries of 1, 2^32, 2^64 and 2^96
  std::uint64_t unbias_[most_limbs] = {};          ///< -2^31, -2^63, -2^95 and -2^127
};

/// The class for element-wise work on n numbers, with residues of at least this size.
inline const ModulusClass& elementwise_class(ClassList classes, std::uint64_t q, std::size_t n,
                                             std::size_t bytes = 4) {
  return *first_class(classes, q, n, [&](const ModulusClass& kind) { return kind.bytes() >= bytes; });
}

/// Calls f(target, first, count) to make the residues of each stretch of the output. With `at_once`, f needs
/// no memory of its own for a stretch of whole registers.
template <class F>
void for_each_strip(const RuntimeModulus& q, const Output& out, bool at_once, const F& f) {
  Strip<> spare;
  const bool in_place = q.writes_in_place(out);
  for (std::size_t first = 0; first < out.size;) {
    const std::size_t left = out.size - first;
    const std::size_t whole = left & ~(widest_register - 1);
    const std::size_t count = whole == 0 ? left : at_once && in_place ? whole : smaller(whole, strip_length);
    const Output part = window(out, first, count);
    void* const target = in_place && whole != 0 ? part.data : spare.data;
    f(target, first, count);
    q.write(part, target);
    first += count;
  }
}

NTT_DETAIL_END

// A ring's calls between bytes and coefficients. Like all element-wise work, they run on its baseline.
#pragma once

#include <span>

#include "ntt/engine/engine.hpp"
#include "ntt/kernel/field_steps.hpp"
#include "ntt/kernel/fields.hpp"

NTT_DETAIL_BEGIN

constexpr std::size_t bytes_of_fields(std::size_t count, int width) {
  return (count * static_cast<std::size_t>(width) + 7) / 8;
}

/// Each call takes `count` polynomials, of `size` bytes each. A last group that is not whole goes through
/// scratch.
template <class RingEngine, int D>
class FieldCalls {
  using Coefficient = typename RingEngine::Coefficient;
  using ModuloQ = typename RingEngine::ModuloQ;
  static constexpr std::size_t n = RingEngine::n;
  static constexpr std::size_t size = bytes_of_fields(n, D);

  template <class Arch, class Word, bool Wiped = RingEngine::wiped>
  using VecOn = typename WipingIf<
      std::conditional_t<moves_fields<typename Arch::template Many<Word>, D>, Arch, ScalarArch>,
      Wiped>::template Many<Word>;
  template <class Arch, class Word>
  using MathOn = WithFields<typename ModuloQ::template On<VecOn<Arch, Word>>, D>;

  template <class T, int Count>
  using Spare = Scratch<T, std::size_t{Count}, RingEngine::wiped>;

 public:
  template <class Step, class Target>
  static void unpack(Step step, const Target* targets, int count, const std::uint8_t* bytes) {
    RingEngine::on_baseline([=]<class Arch>() {
      using Math = MathOn<Arch, Unsigned<larger<int>(D, 8 * sizeof(typename ModuloQ::Word))>>;
      constexpr std::size_t whole = n / Math::group * Math::group;
      constexpr std::size_t whole_bytes = bytes_of_fields(whole, D);
      Math::Vec::template run<UnpackKernel<Math>>(step, targets, count, bytes, std::ptrdiff_t{size},
                                                  std::ptrdiff_t{n / Math::group});
      for (int entry = 0; whole != n && entry < count; ++entry) {
        Spare<std::uint8_t, Math::group_bytes> last_bytes;
        Spare<typename Target::Element, Math::group> last{Uninitialized{}};
        copy_memory(last_bytes.data(), bytes + entry * std::ptrdiff_t{size} + whole_bytes,
                    size - whole_bytes);
        const Target target{last.data()};
        Math::Vec::template run<UnpackKernel<Math>>(step, &target, 1, std::as_const(last_bytes).data(),
                                                    std::ptrdiff_t{0}, std::ptrdiff_t{1});
        copy_memory(targets[entry].data + whole, last.data(), (n - whole) * sizeof *last.data());
      }
    });
  }

  template <class Step, class Source>
  static void pack(Step step, std::uint8_t* bytes, const Source* sources, int count) {
    RingEngine::on_baseline([=]<class Arch>() {
      using Math = MathOn<Arch, typename ModuloQ::Word>;
      constexpr std::size_t whole = n / Math::group * Math::group;
      constexpr std::size_t whole_bytes = bytes_of_fields(whole, D);
      Math::Vec::template run<PackKernel<Math>>(step, sources, count, bytes, std::ptrdiff_t{size},
                                                std::ptrdiff_t{n / Math::group});
      for (int entry = 0; whole != n && entry < count; ++entry) {
        Spare<std::uint8_t, Math::group_bytes> last_bytes{Uninitialized{}};
        Spare<typename Source::Element, Math::group> last;
        copy_memory(last.data(), sources[entry].data() + whole, (n - whole) * sizeof *last.data());
        const Source source = assume<Source::range>(std::as_const(last).data());
        Math::Vec::template run<PackKernel<Math>>(step, &source, 1, last_bytes.data(), std::ptrdiff_t{0},
                                                  std::ptrdiff_t{1});
        std::uint8_t* const to = bytes + entry * std::ptrdiff_t{size};
        copy_memory(to + whole_bytes, last_bytes.data(), size - whole_bytes);
        to[size - 1] &= static_cast<std::uint8_t>(0xff >> (8 * size - n * std::size_t{D}));
      }
    });
  }

  /// Takes a stream of public bytes, piece by piece, until it has n residues.
  class Sampler {
   public:
    explicit Sampler(Coefficient* target) : next_(target), end_(target + n) {}

    [[nodiscard]] bool is_full() const { return next_ == end_; }

    void take(std::span<const std::uint8_t> piece) {
      const std::uint8_t* bytes = piece.data();
      const std::uint8_t* const end = bytes + piece.size();
      while (held_ != 0 && bytes != end && !is_full()) take_byte(*bytes++);
      if (held_ == 0) bytes = take_groups(bytes, end);
      while (bytes != end && !is_full()) take_byte(*bytes++);
    }

   private:
    const std::uint8_t* take_groups(const std::uint8_t* bytes, const std::uint8_t* end) {
      return RingEngine::on_baseline([&]<class Arch>() {
        using V = VecOn<Arch, Coefficient, false>;
        using Kernel = RejectionKernel<V, D, RingEngine::q>;
        Sampling<Coefficient> progress{next_, bytes};
        if (end_ - next_ >= Kernel::group)
          V::template run<Kernel>(&progress, end_ - (Kernel::group - 1), end);
        next_ = progress.next;
        if (is_full() || end_ - next_ >= Kernel::group) return progress.bytes;

        // The last few have no room for a whole group.
        Coefficient last[2 * unsigned{Kernel::group}];
        progress.next = last;
        V::template run<Kernel>(&progress, last + (end_ - next_), end);
        const std::ptrdiff_t count = smaller(progress.next - last, end_ - next_);
        copy_memory(next_, last, opaque(static_cast<std::size_t>(count) * sizeof *last));
        next_ += count;
        return progress.bytes;
      });
    }

    void take_byte(unsigned byte) {
      for (int left = 8; left > 0 && !is_full();) {
        const int used = smaller(left, D - held_);
        field_ |= std::uint64_t{byte & ((1U << used) - 1)} << held_;
        byte >>= used;
        left -= used;
        held_ += used;
        if (held_ < D) return;
        const std::uint64_t low =
            std::exchange(field_, 0) & ~std::uint64_t{0} >> (64 - bit_length(RingEngine::q - 1));
        held_ = 0;
        if (low <= RingEngine::q - 1) *next_++ = static_cast<Coefficient>(low);
      }
    }

    Coefficient* next_;
    Coefficient* end_;
    std::uint64_t field_ = 0;  ///< the start of one that is not yet whole
    int held_ = 0;             ///< its bits
  };
};

NTT_DETAIL_END

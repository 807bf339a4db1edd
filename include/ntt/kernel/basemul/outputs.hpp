// Where a base product goes: into a sink, onto other values, or onto wide sums.
#pragma once

#include "ntt/kernel/elementwise.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

template <class M, class Wide, Range R, int Terms>
auto in_one_word(const M& m, const WideValue<Wide, R, Terms>& total) {
  return m.reduce_wide(total);
}
template <class M, Range R, int Scale>
auto in_one_word(const M&, const Value<typename M::Reg, R, Scale>& total) {
  return total;
}

template <class M, class T, Range R, int Scale, class Total>
void put(const M& m, Sink<T, R, Scale> to, std::ptrdiff_t i, const Total& total) {
  write(m, to, i, in_one_word(m, total));
}

/// A table of sinks, for products of this scale. Their owner records it.
template <class Plain, int Scale>
struct Scaled {
  const Plain* sinks;
  Sink<typename Plain::Element, Plain::range, Scale> operator[](int row) const { return {sinks[row].data}; }
};

template <class Output>
const Output* sinks_in(const Output* outputs) {
  return outputs;
}
template <class Plain, int Scale>
const Plain* sinks_in(Scaled<Plain, Scale> outputs) {
  return outputs.sinks;
}

/// The sink takes the product plus the addend. They may be the same memory.
template <class To, class Addend>
struct Added {
  To sink;
  Addend addend;
  Added operator+(std::ptrdiff_t count) const { return {sink + count, addend + count}; }
};

template <class To, class Addend>
Added(To, Addend) -> Added<To, Addend>;

template <class M, class To, class Addend, class Total>
void put(const M& m, Added<To, Addend> to, std::ptrdiff_t i, const Total& total) {
  write(m, to.sink, i,
        m.sum_of(m.template rescale<Addend::scale>(in_one_word(m, total)), m.load(to.addend, i)));
}

/// The same in place, which takes one pointer. The sink is full already.
template <class To>
struct Onto {
  using Element = typename To::Element;
  Element* data;
  Onto operator+(std::ptrdiff_t count) const { return {data + count}; }
};

template <class To>
Onto<To> onto(To sink) {
  return {sink.data};
}

template <class M, class To, class Total>
void put(const M& m, Onto<To> to, std::ptrdiff_t i, const Total& total) {
  const To sink{to.data};
  put(m, Added{sink, filled(sink)}, i, total);
}

/// Sums of up to `Capacity` terms, each within `Term`, in two words for each coefficient. Its owner counts
/// them.
template <class M, Range Term, int Capacity>
class WideSums : Trusted {
  using V = typename M::Vec;
  using Word = typename M::Word;
  using Wide = typename V::Wide;
  static constexpr bool two_registers = requires(typename M::Reg x) { Wide{x, x}; };
  static constexpr Range range = hull(Term, Range{}).times(Capacity);
  static_assert(V::model.word.wide_range().contains(range),
                "ntt: overflow: this sum can leave a double word.");

 public:
  WideSums() = default;
  explicit WideSums(Word* words) : words_(words) {}
  WideSums operator+(std::ptrdiff_t count) const { return WideSums(words_ + 2 * count); }

  [[nodiscard]] auto load(std::ptrdiff_t i) const {
    Wide total;
    if constexpr (two_registers) {
      total = {V::load(words_ + 2 * i), V::load(words_ + 2 * i + M::width)};
    } else {
      copy_memory(&total, words_ + 2 * i, sizeof total);
    }
    return label<WideValue<Wide, range, V::model.wide_terms>>(total);
  }

  template <class Product, Range R, int Terms>
  void add(std::ptrdiff_t i, const WideValue<Product, R, Terms>& term) const {
    static_assert(Terms <= V::model.wide_terms / Capacity,
                  "ntt: overflow: this sum has more products than its vector can add.");
    static_assert(Term.contains(R), "ntt: overflow: a sum was planned for smaller terms.");
    const Wide total = V::add_wide(load(i).raw(), term.raw());
    if constexpr (two_registers) {
      const auto& [first, second] = total;
      V::store(words_ + 2 * i, first);
      V::store(words_ + 2 * i + M::width, second);
    } else {
      copy_memory(words_ + 2 * i, &total, sizeof total);
    }
  }

 private:
  Word* words_;
};

template <class M, Range Term, int Capacity, class Total>
void put(const M&, WideSums<M, Term, Capacity> to, std::ptrdiff_t i, const Total& total) {
  to.add(i, total);
}

template <class M, Range Term, int Capacity>
auto read(const M& m, WideSums<M, Term, Capacity> source, std::ptrdiff_t i) {
  return m.reduce_wide(source.load(i));
}

/// Whether putting a total there takes a long chain of products.
template <class Output>
inline constexpr bool reduces_on_output = true;
template <class M, Range Term, int Capacity>
inline constexpr bool reduces_on_output<WideSums<M, Term, Capacity>> = false;

NTT_KERNEL_END
NTT_DETAIL_END

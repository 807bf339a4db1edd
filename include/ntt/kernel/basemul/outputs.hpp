// Where a base product goes: into a sink, onto other values, or onto wide sums.
#pragma once

#include "ntt/kernel/elementwise.hpp"

NTT_DETAIL_BEGIN
NTT_KERNEL_BEGIN

template <class Math, class Wide, Range R, int Terms>
auto in_one_word(const Math& math, const WideValue<Wide, R, Terms>& total) {
  return math.reduce_wide(total);
}
template <class Math, Range R, int Scale>
auto in_one_word(const Math&, const Value<typename Math::Reg, R, Scale>& total) {
  return total;
}

template <class Math, class T, Range R, int Scale, class Total>
void put(const Math& math, Sink<T, R, Scale> to, std::ptrdiff_t i, const Total& total) {
  write(math, to, i, in_one_word(math, total));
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

template <class Math, class To, class Addend, class Total>
void put(const Math& math, Added<To, Addend> to, std::ptrdiff_t i, const Total& total) {
  write(math, to.sink, i,
        math.sum_of(math.template rescale<Addend::scale>(in_one_word(math, total)), math.load(to.addend, i)));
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

template <class Math, class To, class Total>
void put(const Math& math, Onto<To> to, std::ptrdiff_t i, const Total& total) {
  const To sink{to.data};
  put(math, Added{sink, filled(sink)}, i, total);
}

/// Sums of up to `Capacity` terms, each within `Term`, in two words for each coefficient. Its owner counts
/// them.
template <class Math, Range Term, int Capacity>
class WideSums : Trusted {
  using V = typename Math::Vec;
  using Word = typename Math::Word;
  using Wide = typename V::Wide;
  static constexpr bool two_registers = requires(typename Math::Reg x) { Wide{x, x}; };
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
      total = {V::load(words_ + 2 * i), V::load(words_ + 2 * i + Math::width)};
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
      V::store(words_ + 2 * i + Math::width, second);
    } else {
      copy_memory(words_ + 2 * i, &total, sizeof total);
    }
  }

 private:
  Word* words_;
};

template <class Math, Range Term, int Capacity, class Total>
void put(const Math&, WideSums<Math, Term, Capacity> to, std::ptrdiff_t i, const Total& total) {
  to.add(i, total);
}

template <class Math, Range Term, int Capacity>
auto read(const Math& math, WideSums<Math, Term, Capacity> source, std::ptrdiff_t i) {
  return math.reduce_wide(source.load(i));
}

/// Whether putting a total there takes a long chain of products.
template <class Output>
inline constexpr bool reduces_on_output = true;
template <class Math, Range Term, int Capacity>
inline constexpr bool reduces_on_output<WideSums<Math, Term, Capacity>> = false;

NTT_KERNEL_END
NTT_DETAIL_END

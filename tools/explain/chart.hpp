// How much of the word each stage of a product uses, read off the codelets that the kernels run.
#pragma once

#include "answer.hpp"
#include "replay.hpp"

namespace explain {

struct Bar {
  std::string stage;
  int layer = -1;  ///< negative for a stage that has none
  Int size = 0;    ///< the largest magnitude; in a Toom plan, the bits in use
  std::int64_t reductions = 0;

  [[nodiscard]] std::string label() const { return layer < 0 ? stage : fmt::format("{} {}", stage, layer); }
};

struct Chart {
  std::vector<Bar> bars;
  Int limit = 0;
  bool in_bits = false;
  double floor = 0;  ///< the scale is in bits, and starts here

  /// From 0 at the floor to 1 at the limit.
  [[nodiscard]] double height(Int size) const {
    const auto bits = [&](Int x) { return in_bits ? static_cast<int>(x) : bits_of(larger<Int>(x, 1)); };
    return std::max(0.0, (bits(size) - floor) / (bits(limit) - floor));
  }
  [[nodiscard]] std::string caption() const {
    if (in_bits) return fmt::format("Bits in use after each level's divisions, of {}", decimal(limit));
    return fmt::format("Largest magnitude in each layer, on a log scale from 2^{} to the word's limit of {}",
                       floor, decimal(limit));
  }
};

inline void add_transform(Chart& chart, const char* stage, const Plan& plan, const TransformSpec& spec) {
  const ArithmeticModel& model = plan.model;
  const std::size_t first = chart.bars.size();
  const int layers = spec.factors.layers();
  for (int i = 0; i < larger(layers, 1); ++i) chart.bars.push_back({stage, layers == 0 ? -1 : i});
  const TransformPlan schedule = plan_transform(model, spec);
  for (const PassPlan& pass : std::span(schedule.passes, static_cast<std::size_t>(schedule.count))) {
    const int head = pass.head_columns;
    for (const bool in_head : {true, false}) {
      const std::int64_t columns = in_head ? head : pass.shape.stride - head;
      if (columns == 0) continue;
      const TileSpec tile = pass.tile(in_head);
      replay(model, write_codelet(model, spec, tile), tile.input, [&](const Op& op, const Range& range) {
        Bar& bar = chart.bars[first + static_cast<std::size_t>(op.layer)];
        bar.size = larger(bar.size, range.magnitude());
        if (op.is_reduction()) bar.reductions += columns * (plan.length() / pass.shape.group());
      });
    }
  }
}

inline const char* level_name(int ways) { return ways == 2 ? "Karatsuba" : ways == 3 ? "Toom-3" : "Toom-4"; }

/// The bits of each integer product that a Toom plan has to keep.
inline int result_bits(const RingSpec& ring, const Plan& plan) {
  IntegerBound bound = integer_bound(ring.q, ring.n, {.right = plan.product.right});
  if (plan.toom.digit_bits != 0) bound.left = bound.right = std::uint64_t{1} << plan.toom.digit_bits;
  return bits_needed(bound, ring.q, plan.toom.digit_bits == 0);
}

inline Chart chart_of(const RingSpec& ring, const Plan& plan) {
  if (plan.method != Method::ntt) {
    const ToomPlan& toom = plan.toom;
    Chart chart{{{"result", -1, result_bits(ring, plan)}}, plan.vec.word.bits, true};
    for (int level = 0; level < toom.levels(); ++level) {
      const int ways = toom.ways(level);
      chart.bars.push_back({level_name(ways), -1, chart.bars.back().size + make_toom_level(ways).lost_bits});
    }
    return chart;
  }
  const ArithmeticModel& model = plan.model;
  Chart chart{{}, model.word.hi, false, static_cast<double>(bit_length(model.q) - 2)};
  add_transform(chart, "forward", plan, plan.left);
  if (plan.product.right.bound != 0) add_transform(chart, "small", plan, plan.right);
  const std::int64_t shrinks = larger(plan.basemul.left_reductions, plan.basemul.right_reductions);
  chart.bars.push_back({"product", -1, plan.basemul.output.magnitude(), shrinks * plan.length()});
  add_transform(chart, "inverse", plan, plan.inverse);
  return chart;
}

inline std::string chart_as_text(const Chart& chart) {
  constexpr int width = 40;
  const std::size_t digits = decimal(chart.limit).size();
  std::string text = chart.caption() + ":\n";
  for (const Bar& bar : chart.bars) {
    const auto length = static_cast<std::size_t>(chart.height(bar.size) * width);
    text += fmt::format("  {:<11} {:<{}}| {:>{}}", bar.label(), std::string(length, '#'), width,
                        decimal(bar.size), digits);
    text += bar.reductions == 0 ? "\n" : fmt::format("  <- {} reductions\n", bar.reductions);
  }
  return text;
}

/// Every drawing starts so.
inline constexpr std::string_view svg_start =
    R"(<svg xmlns="http://www.w3.org/2000/svg" class="ntt-explain")";

inline std::string chart_as_svg(const Chart& chart, const std::string& title) {
  constexpr int left = 110, span = 420, top = 70, row = 20, width = 860;
  const int bottom = top + row * static_cast<int>(chart.bars.size());
  std::string svg = fmt::format(R"({} width="{}" height="{}" font-family="sans-serif" font-size="13">)"
                                "\n"
                                R"(<rect width="100%" height="100%" fill="white"/>)"
                                "\n",
                                svg_start, width, bottom + 30);
  const auto write = [&](int x, int y, const char* style, const std::string& text) {
    svg += fmt::format("<text x=\"{}\" y=\"{}\" {}>{}</text>\n", x, y, style, text);
  };
  write(16, 26, R"(font-size="16" font-weight="bold")", title);
  write(16, 48, R"(fill="#555")", chart.caption());
  int y = top;
  for (const Bar& bar : chart.bars) {
    write(left - 8, y + 13, R"(text-anchor="end")", bar.label());
    svg += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{:.1f}\" height=\"{}\" fill=\"{}\"/>\n", left, y + 1,
                       chart.height(bar.size) * span, row - 4, bar.reductions == 0 ? "#4477aa" : "#ee7733");
    write(left + span + 10, y + 13, "",
          decimal(bar.size) + (bar.reductions == 0 ? "" : fmt::format(", {} reductions", bar.reductions)));
    y += row;
  }
  svg += fmt::format("<path d=\"M{} {}V{}\" stroke=\"#cc3311\" stroke-width=\"2\"/>\n", left + span, top - 6,
                     bottom + 4);
  write(left + span, bottom + 20, R"(text-anchor="middle" fill="#cc3311")", "limit");
  return svg + "</svg>\n";
}

}  // namespace explain

#include "compare.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <deque>
#include <exception>
#include <ostream>
#include <stdexcept>
#include <utility>
#include <vector>

namespace bench {
namespace {

constexpr double batch_nanoseconds = 40e3;  // long against the clock, short against a time slice
constexpr double turn_nanoseconds = 3e6;    // 512-bit code can lower the clock for 2 ms after it ends

class Timer {
 public:
  explicit Timer(Side side) : side_(std::move(side)) {}

  void prepare() {
    if (loop_ || !side_.prepare) return;
    loop_ = side_.prepare();
    while (std::min({batch(), batch(), batch()}) < batch_nanoseconds) count_ *= 2;
  }

  // The first batch does not count: it refills the caches that the other side has used.
  void take_turn() {
    if (!loop_) return;
    double spent = batch();
    do {
      const double time = batch(), each = time / static_cast<double>(count_) / side_.units;
      best_ = best_ == 0 ? each : std::min(best_, each);
      spent += time;
    } while (spent < turn_nanoseconds);
  }

  [[nodiscard]] const std::string& label() const { return side_.label; }
  /// In nanoseconds; 0 if this side never ran.
  [[nodiscard]] double best() const { return best_; }

 private:
  double batch() {
    const auto start = std::chrono::steady_clock::now();
    loop_(count_);
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
  }

  Side side_;
  Loop loop_;
  std::size_t count_ = 1;
  double best_ = 0;
};

struct Row {
  std::string name;
  Timer ours, theirs;
  Targets targets;

  [[nodiscard]] double ratio() const { return theirs.best() == 0 ? 0 : ours.best() / theirs.best(); }

  void run(benchmark::State& state) {
    try {
      ours.prepare();
      theirs.prepare();
    } catch (const std::exception& error) {
      throw std::runtime_error(name + ": " + error.what());
    }
    while (state.KeepRunning()) {
      ours.take_turn();
      theirs.take_turn();
    }
    state.counters["ours_ns"] = ours.best();
    state.counters["theirs_ns"] = theirs.best();
    state.counters["ratio"] = ratio();
  }
};

std::deque<Row>& rows() {
  static std::deque<Row> all;
  return all;
}

std::string number(double value, int decimals = 2) {
  char text[32];
  std::snprintf(text, sizeof text, "%.*f", decimals, value);
  return value == 0 ? "" : text;
}

std::string duration(double nanoseconds) {
  if (nanoseconds == 0) return "";
  const char* unit = " ns";
  for (const char* larger : {" us", " ms"}) {
    if (nanoseconds < 1e4) break;
    nanoseconds /= 1e3;
    unit = larger;
  }
  return number(nanoseconds, nanoseconds < 1 ? 3 : nanoseconds < 10 ? 2 : nanoseconds < 100 ? 1 : 0) + unit;
}

std::string verdict(const Row& row) {
  const auto [required, goal] = row.targets;
  if (row.ratio() == 0 || (required == 0 && goal == 0)) return "";
  if (required != 0 && row.ratio() > required) return "MISSED";
  return goal != 0 && row.ratio() > goal ? "short of goal" : "met";
}

using Line = std::array<std::string, 9>;

void print_table(std::ostream& out, std::vector<Line> lines) {
  Line rule;
  for (const Line& line : lines) {
    for (std::size_t i = 0; i < rule.size(); ++i)
      rule[i].resize(std::max(rule[i].size(), line[i].size()), '-');
  }
  lines.insert(lines.begin() + 1, rule);
  for (const Line& line : lines) {
    for (std::size_t i = 0; i < rule.size(); ++i) {
      out << "| " << line[i] << std::string(rule[i].size() - line[i].size() + 1, ' ');
    }
    out << "|\n";
  }
}

class TableReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context&) override { return true; }
  void ReportRuns(const std::vector<Run>&) override { GetErrorStream() << '.' << std::flush; }

  void Finalize() override {
    GetErrorStream() << '\n';
    std::vector<Line> lines{
        {"name", "work", "against", "ours", "theirs", "ratio", "required", "goal", "verdict"}};
    for (const Row& row : rows()) {
      if (row.ours.best() == 0) continue;
      lines.push_back({row.name, row.ours.label(), row.theirs.label(), duration(row.ours.best()),
                       duration(row.theirs.best()), number(row.ratio()), number(row.targets.required),
                       number(row.targets.goal), verdict(row)});
    }
    print_table(GetOutputStream(), lines);
  }
};

}  // namespace

void compare(const std::string& name, Side ours, Side theirs, Targets targets) {
  rows().push_back({name, Timer(std::move(ours)), Timer(std::move(theirs)), targets});
  Row* row = &rows().back();
  benchmark::RegisterBenchmark(name.c_str(), [row](benchmark::State& state) { row->run(state); });
}

}  // namespace bench

int main(int argc, char** argv) {
  // Defaults come first, so that the command line overrides them.
  std::string defaults[] = {"--benchmark_repetitions=10", "--benchmark_enable_random_interleaving=true",
                            "--benchmark_min_time=0.05" NTT_SECONDS_SUFFIX};
  std::vector<char*> arguments{argv[0]};
  for (std::string& flag : defaults) arguments.push_back(flag.data());
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;
  try {
    bench::TableReporter reporter;
    return benchmark::RunSpecifiedBenchmarks(&reporter) == 0 ? 1 : 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "\n%s\n", error.what());
    return 1;
  }
}

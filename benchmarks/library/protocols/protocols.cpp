// Times each protocol's three steps, and the share of each that is spent in the ring.
//
// A protocol and its variants (Toom, K-RED) take turns call by call on the same inputs, and the fastest
// call counts. The ring's time comes from separate calls, less the cost of reading the clock.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <limits>
#include <ostream>

#include "kem/kem.hpp"
#include "kem/ring_clock.hpp"

namespace {

using Clock = std::chrono::steady_clock;
constexpr double never = std::numeric_limits<double>::infinity();

double microseconds(Clock::duration time) { return std::chrono::duration<double, std::micro>(time).count(); }
double microseconds(std::int64_t ticks) { return microseconds(Clock::duration(ticks)); }

kem::RingClock clock_ring(const std::function<void()>& work) {
  kem::RingClock clock{[]() -> std::int64_t { return Clock::now().time_since_epoch().count(); }};
  kem::ring_clock = &clock;
  work();
  kem::ring_clock = nullptr;
  return clock;
}

double empty_interval() {
  static const double cost = [] {
    double best = never;
    for (int i = 0; i < 10000; ++i)
      best = std::min(best, microseconds(clock_ring([] { kem::in_ring([] {}); }).elapsed));
    return best;
  }();
  return cost;
}

struct Variant {
  std::string name;
  std::function<void()> work;
  double whole = never, ring = never;

  void sample() {
    work();  // refills the caches that another variant has used
    const auto start = Clock::now();
    work();
    whole = std::min(whole, microseconds(Clock::now() - start));
    const kem::RingClock clock = clock_ring(work);
    if (clock.intervals == 0) return;  // the protocol does not say
    ring =
        std::min(ring, microseconds(clock.elapsed) - static_cast<double>(clock.intervals) * empty_interval());
  }
};

struct Group {
  std::string title, step;
  std::vector<Variant> variants;
};

std::vector<std::pair<std::string, std::function<void()>>> steps_of(const kem::Kem& protocol) {
  const kem::SeededRandom start(kem::Bytes{});
  kem::SeededRandom setup = start;
  const kem::KeyPair alice = protocol.generate(setup);
  const kem::Encapsulation bob = protocol.encapsulate(alice.public_key, setup);
  if (protocol.decapsulate(alice.secret_key, bob.ciphertext) != bob.shared_secret) {
    throw std::runtime_error(protocol.name + ": the secrets differ");
  }
  const auto generate = [&protocol, start] {
    auto random = start;
    (void)protocol.generate(random);
  };
  const auto encapsulate = [&protocol, start, alice] {
    auto random = start;
    (void)protocol.encapsulate(alice.public_key, random);
  };
  const auto decapsulate = [&protocol, alice, bob] {
    (void)protocol.decapsulate(alice.secret_key, bob.ciphertext);
  };
  return {{"generate", generate}, {"encapsulate", encapsulate}, {"decapsulate", decapsulate}};
}

// Variants share their protocol's title.
std::vector<Group> make_groups() {
  std::vector<Group> groups;
  for (const kem::Kem& protocol : kem::all_kems()) {
    for (const auto& step : steps_of(protocol)) {
      auto group = std::ranges::find_if(
          groups, [&](const Group& g) { return g.title == protocol.title && g.step == step.first; });
      if (group == groups.end()) group = groups.insert(group, {protocol.title, step.first, {}});
      group->variants.push_back({protocol.name, step.second});
    }
  }
  return groups;
}

class TableReporter : public benchmark::BenchmarkReporter {
 public:
  explicit TableReporter(const std::vector<Group>& groups) : groups_(groups) {}

  bool ReportContext(const Context&) override { return true; }
  void ReportRuns(const std::vector<Run>&) override { GetErrorStream() << '.' << std::flush; }

  // The last two columns divide a variant's times by those of the first of its group.
  void Finalize() override {
    GetErrorStream() << '\n';
    constexpr const char* row = "| {:<19} | {:<11} | {:>8} | {:>7} | {:>5} | {:>11} | {:>10} |\n";
    GetOutputStream() << fmt::format(row, "protocol", "step", "whole us", "ring us", "share", "whole ratio",
                                     "ring ratio")
                      << fmt::format(row, "---", "---", "--:", "--:", "--:", "--:", "--:");
    for (const Group& group : groups_) {
      const Variant& first = group.variants.front();
      if (first.whole == never) continue;
      for (const Variant& variant : group.variants) {
        const auto ratio = [&](double value) {
          return &variant == &first ? "" : fmt::format("{:.2f}", value);
        };
        GetOutputStream() << fmt::format(
            row, variant.name, group.step, fmt::format("{:.1f}", variant.whole),
            variant.ring == never ? "" : fmt::format("{:.1f}", variant.ring),
            variant.ring == never ? "" : fmt::format("{:.0f}%", 100 * variant.ring / variant.whole),
            ratio(variant.whole / first.whole), ratio(variant.ring / first.ring));
      }
    }
  }

 private:
  const std::vector<Group>& groups_;
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  std::vector<Group> groups = make_groups();
  for (Group& group : groups) {
    const auto run = [&group](benchmark::State& state) {
      while (state.KeepRunning()) std::ranges::for_each(group.variants, &Variant::sample);
    };
    benchmark::RegisterBenchmark((group.variants.front().name + "/" + group.step).c_str(), run)
        ->Iterations(500);
  }
  TableReporter reporter(groups);
  return benchmark::RunSpecifiedBenchmarks(&reporter) == 0 ? 1 : 0;
}

// explain Q N [OPTIONS]: runs the compiler's own planner at run time, and shows what it finds.
#include <filesystem>
#include <fstream>
#include <iostream>

#include "command.hpp"
#include "excesses.hpp"

namespace explain {
namespace {

/// Replaces an earlier drawing, but no other file.
void save_drawing(const std::string& path, const std::string& svg) {
  if (std::filesystem::is_regular_file(path) && !std::filesystem::is_empty(path)) {
    std::string start(svg_start.size(), ' ');
    std::ifstream(path).read(start.data(), static_cast<std::streamsize>(start.size()));
    if (start != svg_start) throw std::runtime_error(path + " exists, and is not a drawing by explain");
  }
  std::ofstream file(path);
  if (!(file << svg << std::flush)) throw std::runtime_error("cannot write " + path);
}

void print(const std::string& text) {
  if (!(std::cout << text << std::flush)) throw std::runtime_error("the output could not be written");
}

int answer(const Command& command) {
  const Question question = command.scott ? in_scotts_setting(command.question) : command.question;
  const Plan plan = plan_for(question);
  if (plan.error.refused()) {
    print(command.json ? refusal_as_json(question, plan.error) + '\n'
                       : refusal_as_text(question, plan.error));
    return 1;
  }
  if (!command.svg.empty()) {
    const std::string title =
        fmt::format("{} by {} in {}", ring_name(question), method_of(plan), name_of(plan.vec.word));
    save_drawing(command.svg, chart_as_svg(chart_of(question.ring(), plan), title));
  }
  if (command.compare) {
    const std::vector<Candidate> ranked = ranked_choices(question);
    print(command.json ? ranking_as_json(ranked) + '\n' : ranking_as_text(question, ranked, command.all));
  } else if (command.scott) {
    print(command.json ? excesses_as_json(question, plan) + '\n' : excesses_as_text(question, plan));
  } else {
    print(command.json ? plan_as_json(question, plan) + '\n' : plan_as_text(question, plan));
  }
  return 0;
}

int run(std::vector<std::string> words) {
  CLI::App app("Shows how a product in Z_Q[x]/(x^N + 1) runs, and why nothing in it overflows.", "explain");
  declare_options(app);
  std::ranges::replace(words, std::string("-h"), std::string("--help"));  // also in the place of a value
  try {
    examples::parse_words(app, words);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return 0;
  }
  return answer(command_of(app));
}

}  // namespace
}  // namespace explain

int main(int argc, char** argv) {
  try {
    return explain::run({argv + 1, argv + argc});
  } catch (const explain::UsageError& error) {
    fmt::print(stderr, "explain: {}\nTry explain --help.\n", error.what());
  } catch (const std::exception& error) {
    fmt::print(stderr, "explain: {}\n", error.what());
  }
  return 2;
}

// What the programs do alike with CLI11: the wording of complaints, and the exit statuses.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <ostream>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace examples {

/// For `check`. CLI11 takes the next word as an option's value, even if it is another option.
inline std::string not_an_option(const std::string& value) {
  return value.starts_with("--") ? "needs a value" : "";
}

/// Fills in the options of `app` from the words after the program's name. Throws CLI::CallForHelp, or
/// std::invalid_argument for words that do not fit.
inline void parse_words(CLI::App& app, std::span<const std::string> words) {
  app.get_formatter()->label("Usage", "usage");
  if (std::ranges::count(words, "--help") > 0) throw CLI::CallForHelp();  // also in the place of a value

  // Strays and repeats are let through, to be named below.
  app.allow_extras();
  for (CLI::Option* option : app.get_options()) option->take_last();
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    throw;
  } catch (const CLI::ArgumentMismatch&) {
    throw std::invalid_argument(words.back() + " needs a value");
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(error.what());
  }

  if (const std::vector<std::string> strays = app.remaining(); !strays.empty()) {
    const std::string& word = strays.front();
    throw std::invalid_argument(word.starts_with('-') ? "unknown option '" + word + "'"
                                                      : word + " is not an option");
  }
  for (const CLI::Option* option : app.get_options()) {
    if (option->nonpositional() && option->count() > 1) {
      throw std::invalid_argument(option->get_name() + " is given twice");
    }
    // CLI11 also lets a flag be given a value, as in --list=no.
    if (option->get_expected() == 0 && option->count() == 1 && option->results().front() != "true") {
      throw std::invalid_argument(option->get_name() + " takes no value");
    }
  }
}

/// Parses the words and calls `work`. Returns the exit status: 2 for bad input (std::invalid_argument), 1 for
/// any other failure (std::runtime_error, or a write to `out`), and otherwise 0.
inline int run_program(CLI::App& app, std::span<const std::string> words, std::ostream& out,
                       std::ostream& log, const auto& work) {
  try {
    try {
      parse_words(app, words);
      work();
    } catch (const CLI::CallForHelp&) {
      out << app.help();
    }
    if (!out.flush()) throw std::runtime_error("the output could not be written");
    return 0;
  } catch (const std::invalid_argument& error) {
    log << app.get_name() << ": " << error.what() << '\n';
    if (words.empty()) log << '\n' << app.help();
    return 2;
  } catch (const std::runtime_error& error) {
    log << app.get_name() << ": " << error.what() << '\n';
    return 1;
  }
}

}  // namespace examples

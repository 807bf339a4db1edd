// What the checks know of a ring; subject.hpp fills it in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/schoolbook.hpp"

namespace api {

using In = std::span<const std::uint64_t>;
using Out = std::span<std::uint64_t>;

/// An operation that was not compiled is null.
struct Subject {
  support::Shape ring;
  std::string_view named_back_end;  // empty for the default
  std::string_view (*backend)();

  void (*multiply)(Out, In a, In b) = nullptr;
  void (*sum_of_products)(Out, In a, In b, int terms) = nullptr;  // added up as spectra

  std::uint64_t (*root)() = nullptr;
  void (*values)(Out, In a) = nullptr;
  void (*sum_of_values)(Out, In values, int terms) = nullptr;  // added up, then transformed back

  std::uint64_t bound = 0;
  std::size_t rank = 0;
  void (*matvec)(Out, In matrix, In vector) = nullptr;
};

/// Adds rings, before main, to those that `subjects` returns.
struct Rings {
  explicit Rings(const std::vector<Subject>& rings);
};

/// The rings that this processor can run. Leaving one out is said aloud.
std::vector<Subject> subjects();

std::string describe(const Subject& subject);

/// Runs every check that the subject's operations allow.
void check(const Subject& subject);

}  // namespace api

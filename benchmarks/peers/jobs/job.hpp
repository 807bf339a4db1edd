// A job runs from the numbers that a sampler leaves to those that a packer takes. Both sides start from the
// same operands, and must end with the same residues.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

#include "compare.hpp"
#include "support/residues.hpp"

namespace bench {

/// Appends the residues of a number, a Poly, a Spectrum, or nested arrays of those.
template <class T>
void append_residues(support::Residues& out, std::uint64_t q, const T& part) {
  if constexpr (std::integral<T>) {
    out.push_back(support::residue(static_cast<std::int64_t>(part), q));
  } else if constexpr (requires { part.coefficients(); }) {
    append_residues(out, q, part.coefficients());
  } else if constexpr (requires { part.values(); }) {
    append_residues(out, q, part.values());
  } else {
    for (const auto& entry : part) append_residues(out, q, entry);
  }
}

support::Residues residues_of(std::uint64_t q, const auto&... parts) {
  support::Residues out;
  (append_residues(out, q, parts), ...);
  return out;
}

struct Job {
  support::Residues result;  ///< of the first run
  Loop loop;
};

/// A Work holds its operands and results. `run()` is timed, and `result()` is not.
template <class Work>
Job start() {
  const auto work = std::make_shared<Work>();
  work->run();
  return {work->result(), repeat([work] { work->run(); })};
}

struct JobSide {
  std::string label;
  Job (*start)() = nullptr;
};

/// One of the jobs that peer_jobs.hpp offers. In a build without the peers, a side that does not start.
JobSide peer_job(const std::string& key);

/// Adds the row "jobs/<name>".
inline void compare_job(const std::string& name, const JobSide& ours, const JobSide& theirs,
                        Targets targets = {}) {
  const auto checked = [ours, theirs] {
    const Job job = ours.start();
    if (theirs.start != nullptr && job.result != theirs.start().result) {
      throw std::runtime_error("our result differs from the peer's");
    }
    return job.loop;
  };
  Side peer{theirs.label, {}};
  if (theirs.start != nullptr) peer.prepare = [theirs] { return theirs.start().loop; };
  compare("jobs/" + name, {ours.label, checked}, peer, targets);
}

}  // namespace bench

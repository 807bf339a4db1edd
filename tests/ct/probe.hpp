// A probe runs some operations on secrets. check.py builds the probes in many ways, and watches them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ct {

/// What a probe may read. Every bit is secret.
struct Secrets {
  static constexpr std::size_t size = 256;
  std::int64_t any[size];
  std::int16_t narrow[size];
  std::int8_t ternary[size];  ///< in [-1, 1]
};

/// One link in the list of all probes.
struct Probe {
  Probe(const char* title, void (*body)(const Secrets&), int allowed_verdicts);

  const char* name;
  void (*run)(const Secrets&);
  int verdicts;  ///< how many it must release
  const Probe* next;
};

}  // namespace ct

/// Takes a result, so that it has to be computed. Under Valgrind it must still depend on the secrets.
extern "C" void ct_keep(const void* address, std::size_t size);
/// Makes a verdict public, and counts it.
extern "C" void ct_release(const void* address, std::size_t size);

#define NTT_DECLASSIFY(address, size) ct_release(address, size)

/// Defines an entry point. One named `leaky_...` is a planted leak, and one named `long_...` is not traced.
#define CT_PROBE(name, verdicts)                                         \
  extern "C" void ct_probe_##name(const ct::Secrets&);                   \
  static const ct::Probe probe_##name(#name, ct_probe_##name, verdicts); \
  void ct_probe_##name(const ct::Secrets& secrets)

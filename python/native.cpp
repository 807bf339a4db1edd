// polyntt._native: the C++ calls, row by row. The package shapes the arrays, and makes each output.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <ntt/convolve.hpp>
#include <ntt/dynamic.hpp>

#include "batch.hpp"

namespace {

namespace nb = nanobind;
using ntt::DynamicRing;
using polyntt::Batch;

/// Calls f(index, the operands' rows...) for each row of the output, without the GIL.
void for_each_row(const Batch& out, auto f, const auto&... operands) {
  const nb::gil_scoped_release released;
  for (Py_ssize_t index = 0; index < out.rows(); ++index) f(index, operands.input(index)...);
}

/// Calls write(the output's row, the operands' rows...), each as a span of its own type.
void write_rows(auto write, nb::handle output, auto... operands) {
  const Batch out(output);
  const auto one_row = [&](Py_ssize_t index, const auto&... rows) {
    std::visit(write, out.output(index), rows...);
  };
  for_each_row(out, one_row, Batch(operands)...);
}

/// The same for a call that returns a vector of 64-bit terms.
template <class Term>
void copy_rows(auto make, nb::handle output, nb::handle a, nb::handle b) {
  const Batch out(output);
  const auto one_row = [&](Py_ssize_t index, const auto&... rows) {
    std::ranges::copy(std::visit(make, rows...), out.row<Term>(index).begin());
  };
  for_each_row(out, one_row, Batch(a), Batch(b));
}

/// With no modulus, modulo 2^64.
DynamicRing make_ring(std::optional<std::uint64_t> q, std::uint64_t n, bool cyclic,
                      std::optional<std::uint64_t> root) {
  const DynamicRing::Options options{.cyclic = cyclic, .root = root};
  return q ? DynamicRing(*q, n, options) : DynamicRing::wrapping(n, options);
}

void multiply(const DynamicRing& ring, nb::handle out, nb::handle a, nb::handle b) {
  write_rows([&](auto... rows) { ring.multiply(rows...); }, out, a, b);
}

void multiply_values(const DynamicRing& ring, nb::handle out, nb::handle a, nb::handle b) {
  write_rows([&](auto... rows) { ring.multiply_values(rows...); }, out, a, b);
}

void forward(const DynamicRing& ring, nb::handle out, nb::handle a) {
  write_rows([&](auto... rows) { ring.forward(rows...); }, out, a);
}

void inverse(const DynamicRing& ring, nb::handle out, nb::handle a) {
  write_rows([&](auto... rows) { ring.inverse(rows...); }, out, a);
}

void convolve(std::uint64_t q, nb::handle out, nb::handle a, nb::handle b) {
  write_rows([&](auto... rows) { ntt::convolve_into(rows..., q); }, out, a, b);
}

void convolve_wrapping(nb::handle out, nb::handle a, nb::handle b) {
  copy_rows<std::uint64_t>([](auto... rows) { return ntt::convolve_wrapping(rows...); }, out, a, b);
}

void convolve_exactly(nb::handle out, nb::handle a, nb::handle b) {
  copy_rows<std::int64_t>([](auto... rows) { return ntt::convolve(rows...); }, out, a, b);
}

}  // namespace

NB_MODULE(_native, module) {
  nb::class_<DynamicRing>(module, "Ring")
      .def("has_transform", &DynamicRing::has_transform)
      .def("root", &DynamicRing::root)
      .def("block_size", &DynamicRing::block_size)
      .def("backend", &DynamicRing::backend)
      .def("multiply", multiply)
      .def("multiply_values", multiply_values)
      .def("forward", forward)
      .def("inverse", inverse);
  module.def("make_ring", make_ring, nb::arg("q").none(), nb::arg("n"), nb::arg("cyclic"),
             nb::arg("root").none());
  module.def("check_modulus", [](std::uint64_t q) { static_cast<void>(ntt::Modulus(q)); });
  module.def("convolve", convolve);
  module.def("convolve_wrapping", convolve_wrapping);
  module.def("convolve_exactly", convolve_exactly);
  module.def("find_primes", [](std::uint64_t bits, std::uint64_t n, std::uint64_t count) {
    const nb::gil_scoped_release released;
    return ntt::find_primes(bits, n, count);
  });
}

// A Python buffer of integers, as rows along its last axis.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

namespace polyntt {

using OutputRow = std::variant<std::span<std::uint8_t>, std::span<std::uint16_t>, std::span<std::uint32_t>,
                               std::span<std::uint64_t>>;
using InputRow = std::variant<std::span<const std::uint8_t>, std::span<const std::uint16_t>,
                              std::span<const std::uint32_t>, std::span<const std::uint64_t>,
                              std::span<const std::int64_t>>;

/// It copies nothing. Only making and destroying it need the GIL.
///
/// The package passes aligned arrays of unsigned integers or of int64, each row of which is contiguous.
class Batch {
 public:
  explicit Batch(nanobind::handle array) {
    if (PyObject_GetBuffer(array.ptr(), &buffer_, PyBUF_RECORDS_RO) != 0) throw nanobind::python_error();
  }
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch() { PyBuffer_Release(&buffer_); }

  [[nodiscard]] Py_ssize_t rows() const {
    Py_ssize_t count = 1;
    for (int axis = 0; axis + 1 < buffer_.ndim; ++axis) count *= buffer_.shape[axis];
    return count;
  }

  [[nodiscard]] InputRow input(Py_ssize_t index) const {
    if (std::string_view(buffer_.format).find_first_of("lq") != std::string_view::npos)
      return row<const std::int64_t>(index);
    return std::visit([]<class T>(std::span<T> numbers) -> InputRow { return std::span<const T>(numbers); },
                      output(index));
  }

  [[nodiscard]] OutputRow output(Py_ssize_t index) const {
    if (buffer_.itemsize == 1) return row<std::uint8_t>(index);
    if (buffer_.itemsize == 2) return row<std::uint16_t>(index);
    if (buffer_.itemsize == 4) return row<std::uint32_t>(index);
    return row<std::uint64_t>(index);
  }

  template <class T>
  [[nodiscard]] std::span<T> row(Py_ssize_t index) const {
    auto* first = static_cast<char*>(buffer_.buf);
    for (int axis = buffer_.ndim - 2; axis >= 0; --axis) {
      first += index % buffer_.shape[axis] * buffer_.strides[axis];
      index /= buffer_.shape[axis];
    }
    return {reinterpret_cast<T*>(first), static_cast<std::size_t>(buffer_.shape[buffer_.ndim - 1])};
  }

 private:
  Py_buffer buffer_{};
};

}  // namespace polyntt

// What the functions of <ntt/ntt.h> share: statuses for exceptions, and ranges for pointers.
#pragma once

#pragma GCC visibility push(default)
#include "ntt/ntt.h"
#pragma GCC visibility pop

#include <cstdio>
#include <ranges>
#include <span>

#include "ntt/modulus.hpp"

namespace NTT_NAMESPACE::c_calls {

inline thread_local char last_error[256];

/// Runs a call, and turns what it throws into a status and a message.
int status_of(auto call) noexcept {
  try {
    call();
    return NTT_OK;
  } catch (const ntt::Error& error) {
    static_cast<void>(std::snprintf(last_error, sizeof last_error, "%s", error.what()));
    return NTT_BAD_ARGUMENT;
  } catch (const std::exception& error) {
    static_cast<void>(
        std::snprintf(last_error, sizeof last_error, "ntt: out of resources: %s", error.what()));
    return NTT_OUT_OF_RESOURCES;
  }
}

template <class T>
T& pointee(T* pointer, const char* name) {
  if (pointer == nullptr) ntt::detail::fail(name, " is a null pointer");
  return *pointer;
}

/// An empty array may be null.
template <class T>
std::span<T> array(T* first, std::size_t size, const char* name) {
  if (size == 0) return {};
  return {&pointee(first, name), size};
}

template <class Handle>
int create(Handle** handle, auto make) {
  return status_of([&] {
    Handle*& result = pointee(handle, "the output");
    result = new Handle{make()};
  });
}

/// Gives a call what the handle stands for, and then the pointers as buffers of this size.
template <class Word, class... Operands>
void on_arrays(const auto& handle, std::size_t size, auto call, Word* out, const Operands*... operands) {
  call(handle, array(out, size, "the output"), array(operands, size, "an operand")...);
}

/// A list of `count` pointers, as a range of buffers of this size.
template <class Word>
auto arrays(const Word* const* list, std::size_t count, std::size_t size) {
  return array(list, count, "a list of operands") |
         std::views::transform([size](const Word* one) { return array(one, size, "an operand"); });
}

}  // namespace NTT_NAMESPACE::c_calls

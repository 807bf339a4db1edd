// Run-time errors: ntt::Error, or NTT_FAIL(message) where exceptions are off.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "ntt/config.hpp"

#ifndef NTT_FAIL
#define NTT_FAIL(message) static_cast<void>(message)
#endif

namespace NTT_NAMESPACE {

/// Bad input. The text names the cause and the numbers, and never holds a coefficient.
class NTT_EXPORTED Error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace NTT_NAMESPACE

NTT_DETAIL_BEGIN

/// Text and decimal numbers, put together with no heap and no division.
class Message {
 public:
  void append(const char* text) noexcept {
    while (*text != '\0') put(*text++);
  }

  void append(std::uint64_t number) noexcept {
    std::uint64_t powers[20] = {1};
    int digits = 1;
    for (; digits < 20 && powers[digits - 1] * 10 <= number; ++digits)
      powers[digits] = powers[digits - 1] * 10;
    while (digits-- > 0) {
      char digit = '0';
      for (; number >= powers[digits]; number -= opaque(powers[digits])) ++digit;
      put(digit);
    }
  }

  [[nodiscard]] const char* text() const noexcept { return text_; }

 private:
  void put(char c) noexcept {
    if (size_ + 1 < sizeof text_) text_[size_++] = c;
  }

  char text_[240] = {};
  std::size_t size_ = 0;
};

/// Reports bad input, from pieces of text and unsigned numbers. Aborts if NTT_FAIL returns.
template <class... Pieces>
[[noreturn]] NTT_COLD void fail(Pieces... pieces) {
  Message message;
  message.append("ntt: ");
  (message.append(pieces), ...);
#ifdef __cpp_exceptions
  throw Error(message.text());
#else
  NTT_FAIL(message.text());
  std::abort();
#endif
}

NTT_DETAIL_END

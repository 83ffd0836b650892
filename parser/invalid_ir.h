#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "runtime/error.h"

namespace runir::parser {

// The text was read whole and understood, but it breaks a rule of MLIR. Any other error may be the
// fault of the paste, or of this parser.
class InvalidIr : public Error {
 public:
  InvalidIr(std::string message, Origin origin)
      : Error(ErrorKind::kInvalid, std::move(message), origin) {}

  // The same error, for when the IR may be valid after all.
  Error WithoutBlame() const { return {kind(), message(), origin()}; }
};

template <typename... Args>
[[noreturn]] void FailInvalidIr(int64_t offset, fmt::format_string<Args...> format,
                                Args&&... args) {
  throw InvalidIr(fmt::vformat(format, fmt::make_format_args(args...)), {offset});
}

}  // namespace runir::parser

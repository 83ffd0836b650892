// An op whose custom syntax the parser has only guessed at.
#pragma once

#include <string>
#include <string_view>

#include "runtime/error.h"
#include "src/ir/op.h"

namespace runir::ir {

// The attribute in which such an op keeps why its own syntax, if it has one, could not read it.
inline constexpr std::string_view kSyntaxError = "syntax_error";

inline bool HasSyntaxError(const Op& op) { return op.is_guessed && op.Find(kSyntaxError); }

[[noreturn]] inline void FailCustomSyntax(const Op& op) {
  const std::string cause =
      HasSyntaxError(op) ? fmt::format(" ({})", op.attribute(kSyntaxError).AsString()) : "";
  FailAt(ErrorKind::kUnsupported, op.origin(),
         "the custom syntax of '{}' is not supported{}: print it in generic form", op.name, cause);
}

}  // namespace runir::ir

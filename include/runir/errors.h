#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"

namespace runir {

// The place in the text that caused an error.
struct ErrorPlace {
  std::string file;
  int64_t line = 0;  // From 1, as is the column.
  int64_t column = 0;
  int64_t offset = 0;  // In bytes of the text, once it is unpacked and cleaned.
  std::string op;      // Empty if the cause is no op, as in a syntax error.
};

// Nothing if the status is OK, or if its cause is not in the text.
std::optional<ErrorPlace> PlaceOfError(const absl::Status& status);

// Whether Program::Load read a dump whole, and found that it breaks a rule of MLIR: a value is not
// defined, say, or types do not agree. False for syntax that run-ir cannot read, and for cut text.
bool IsInvalidIr(const absl::Status& status);

}  // namespace runir

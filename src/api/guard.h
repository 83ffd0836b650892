// The edge of the library, where exceptions become statuses.
#pragma once

#include <xmmintrin.h>

#include <string>
#include <string_view>
#include <type_traits>

#include "absl/status/statusor.h"
#include "runtime/error.h"
#include "src/ir/source.h"

namespace runir::api {

// Its message is "file:line:column: error: text", then the line and a caret; the bare text if it
// has no place.
absl::Status LocatedStatus(absl::StatusCode code, const ir::Source* source, Origin origin,
                           std::string_view text);

// The same place, with another code, and with `prefix` and `suffix` around the message.
absl::Status Reworded(const absl::Status& status, absl::StatusCode code, std::string_view prefix,
                      std::string_view suffix = "");

// Unless it is OK, carries the status through the library to its caller.
void ThrowIfError(const absl::Status& status);

absl::Status CurrentExceptionToStatus(const ir::Source* source);

// Results must not depend on the caller's rounding or flush-to-zero mode, nor may its flags change.
class DefaultFloatMode {
 public:
  DefaultFloatMode() : saved_(_mm_getcsr()) {
    if ((saved_ & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK) _mm_setcsr(_MM_MASK_MASK);
  }
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  ~DefaultFloatMode() {
    if (_mm_getcsr() != saved_) _mm_setcsr(saved_);
  }

 private:
  unsigned saved_;
};

// Runs `body`, and gives its result as a Status or a StatusOr. `source` may be null.
template <typename Body, typename Result = std::invoke_result_t<Body>>
std::conditional_t<std::is_void_v<Result>, absl::Status, absl::StatusOr<Result>> Guard(
    const ir::Source* source, Body body) {
  const DefaultFloatMode mode;
  try {
    if constexpr (std::is_void_v<Result>) {
      body();
      return absl::OkStatus();
    } else {
      return body();
    }
  } catch (...) {
    return CurrentExceptionToStatus(source);
  }
}

// Names the file in any Error that `body` throws.
template <typename Body>
auto ReadingFile(const std::string& path, Body body) {
  try {
    return body();
  } catch (const Error& error) {
    FailAt(error.kind(), {}, "cannot read '{}': {}", path, error.message());
  }
}

}  // namespace runir::api

#include "src/tools/failure.h"

#include <filesystem>

#include "src/api/guard.h"

namespace runir::tools {

absl::Status Attempt(absl::FunctionRef<void()> body) {
  const api::DefaultFloatMode mode;
  try {
    body();
    return absl::OkStatus();
  } catch (const Failure& failure) {
    return failure.status;
  } catch (const std::filesystem::filesystem_error& error) {
    return absl::InvalidArgumentError(
        fmt::format("cannot use '{}': {}", error.path1().string(), error.code().message()));
  } catch (...) {
    return api::CurrentExceptionToStatus(nullptr);
  }
}

std::string Counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace runir::tools

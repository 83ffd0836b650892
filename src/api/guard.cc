#include "src/api/guard.h"

#include <new>
#include <stdexcept>

namespace runir::api {
namespace {

class ClientError : public Error {
 public:
  explicit ClientError(const absl::Status& status)
      : Error(ErrorKind::kFault, std::string(status.message())), code_(status.code()) {}

  absl::StatusCode code() const { return code_; }

 private:
  absl::StatusCode code_;
};

absl::StatusCode CodeOf(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::kInvalid:
      return absl::StatusCode::kInvalidArgument;
    case ErrorKind::kLimit:
      return absl::StatusCode::kResourceExhausted;
    case ErrorKind::kCancelled:
      return absl::StatusCode::kCancelled;
    case ErrorKind::kFault:
      return absl::StatusCode::kAborted;
    case ErrorKind::kUnsupported:
      return absl::StatusCode::kUnimplemented;
    case ErrorKind::kInternal:
      break;
  }
  return absl::StatusCode::kInternal;
}

}  // namespace

std::string Diagnostic(const ir::Source* source, Origin origin, std::string_view severity,
                       std::string_view text) {
  if (source == nullptr || !origin.known()) return std::string(text);
  const bool names_op = origin.op.empty() || text.find(origin.op) != std::string_view::npos;
  return fmt::format("{}: {}: {}{}\n{}", source->Describe(origin.offset), severity,
                     names_op ? "" : fmt::format("'{}': ", origin.op), text,
                     source->Excerpt(origin.offset));
}

void ThrowIfError(const absl::Status& status) {
  if (!status.ok()) throw ClientError(status);
}

absl::Status CurrentExceptionToStatus(const ir::Source* source) {
  try {
    throw;
  } catch (const ClientError& error) {
    return {error.code(), Diagnostic(source, error.origin(), "error", error.message())};
  } catch (const Error& error) {
    return {CodeOf(error.kind()), Diagnostic(source, error.origin(), "error", error.message())};
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("out of memory");
  } catch (const std::length_error&) {
    return absl::ResourceExhaustedError("out of memory");
  } catch (const std::exception& error) {
    return absl::InternalError(fmt::format("unexpected exception: {}", error.what()));
  } catch (...) {
    return absl::InternalError("unexpected exception");
  }
}

}  // namespace runir::api

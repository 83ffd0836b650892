#include "src/api/guard.h"

#include <filesystem>
#include <new>
#include <stdexcept>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "parser/invalid_ir.h"
#include "runir/errors.h"

namespace runir::api {
namespace {

// The payload is "offset:line:column:op", a newline, and the file's name.
constexpr char kPlacePayload[] = "runir.place";
constexpr char kInvalidIrPayload[] = "runir.invalid_ir";

class StatusError : public Error {
 public:
  explicit StatusError(absl::Status status)
      : Error(ErrorKind::kFault, std::string(status.message())), status_(std::move(status)) {}

  const absl::Status& status() const { return status_; }

 private:
  absl::Status status_;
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

absl::Status LocatedStatus(absl::StatusCode code, const ir::Source* source, Origin origin,
                           std::string_view text) {
  if (source == nullptr || !origin.known()) return {code, std::string(text)};
  const bool names_op = origin.op.empty() || text.find(origin.op) != std::string_view::npos;
  absl::Status status(code, fmt::format("{}: error: {}{}\n{}", source->Describe(origin.offset),
                                        names_op ? "" : fmt::format("'{}': ", origin.op), text,
                                        source->Excerpt(origin.offset)));
  const ir::Location place = source->Locate(origin.offset);
  // A const string, since clang 19 cannot link Cord's template for moving one to GCC's Abseil.
  const std::string payload = fmt::format("{}:{}:{}:{}\n{}", origin.offset, place.line,
                                          place.column, origin.op, place.file);
  status.SetPayload(kPlacePayload, absl::Cord(payload));
  return status;
}

absl::Status Reworded(const absl::Status& status, absl::StatusCode code, std::string_view prefix,
                      std::string_view suffix) {
  absl::Status reworded(code, fmt::format("{}{}{}", prefix, std::string(status.message()), suffix));
  status.ForEachPayload(
      [&](auto name, const absl::Cord& data) { reworded.SetPayload(name, data); });
  return reworded;
}

void ThrowIfError(const absl::Status& status) {
  if (!status.ok()) throw StatusError(status);
}

absl::Status CurrentExceptionToStatus(const ir::Source* source) {
  try {
    throw;
  } catch (const StatusError& error) {
    if (!error.origin().known()) return error.status();
    return LocatedStatus(error.status().code(), source, error.origin(), error.message());
  } catch (const parser::InvalidIr& error) {
    absl::Status status =
        LocatedStatus(CodeOf(error.kind()), source, error.origin(), error.message());
    status.SetPayload(kInvalidIrPayload, {});
    return status;
  } catch (const Error& error) {
    return LocatedStatus(CodeOf(error.kind()), source, error.origin(), error.message());
  } catch (const std::filesystem::filesystem_error& error) {
    return absl::InvalidArgumentError(
        fmt::format("cannot use '{}': {}", error.path1().string(), error.code().message()));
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

namespace runir {

bool IsInvalidIr(const absl::Status& status) {
  return status.GetPayload(api::kInvalidIrPayload).has_value();
}

std::optional<ErrorPlace> PlaceOfError(const absl::Status& status) {
  const auto payload = status.GetPayload(api::kPlacePayload);
  if (!payload) return std::nullopt;
  const std::string text(*payload);
  const size_t newline = text.find('\n');
  const std::vector<std::string> fields =
      absl::StrSplit(text.substr(0, newline), absl::MaxSplits(':', 3));
  ErrorPlace place = {.file = text.substr(newline + 1), .op = fields.back()};
  const bool is_whole = fields.size() == 4 && absl::SimpleAtoi(fields[0], &place.offset) &&
                        absl::SimpleAtoi(fields[1], &place.line) &&
                        absl::SimpleAtoi(fields[2], &place.column);
  return is_whole ? std::optional(place) : std::nullopt;
}

}  // namespace runir

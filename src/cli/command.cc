#include "src/cli/command.h"

#include <cmath>

#include "absl/strings/numbers.h"
#include "src/cli/console.h"

namespace runir::cli {

Flags Join(std::initializer_list<Flags> lists) {
  Flags flags;
  for (const Flags& list : lists) flags.insert(flags.end(), list.begin(), list.end());
  return flags;
}

Flag Switch(std::string names, bool& target, std::string help) {
  return {std::move(names), "", std::move(help),
          [&target](const std::string& value) { target = value == "true"; }};
}

Flag TextFlag(std::string names, std::string value_name, std::string& target, std::string help) {
  return {std::move(names), std::move(value_name), std::move(help),
          [&target](const std::string& value) { target = value; }};
}

int64_t ParseInteger(const std::string& text, int64_t least, int64_t most) {
  int64_t value = 0;
  if (!absl::SimpleAtoi(text, &value) || value < least || value > most) {
    FailUsage("'{}' is not an integer from {} to {}", text, least, most);
  }
  return value;
}

double ParseNonNegative(const std::string& text) {
  double value = 0;
  if (!absl::SimpleAtod(text, &value) || !std::isfinite(value) || value < 0) {
    FailUsage("'{}' is not a number of zero or more", text);
  }
  return value;
}

}  // namespace runir::cli

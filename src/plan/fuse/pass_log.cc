#include "src/plan/fuse/pass_log.h"

#include <set>
#include <utility>

namespace runir::plan {

std::string PassLog::LinesOf(std::span<const Origin> origins) const {
  std::set<int64_t> lines;
  for (const Origin& origin : origins) {
    if (origin.known() && observer_.line_of) lines.insert(observer_.line_of(origin.offset));
  }
  std::string text;
  for (const int64_t line : lines) {
    if (!lines.contains(line - 1)) {
      text += fmt::format("{}{}", text.empty() ? "" : ", ", line);
    } else if (!lines.contains(line + 1)) {
      text += fmt::format("-{}", line);
    }
  }
  return lines.empty() ? "" : fmt::format(" (line{} {})", lines.size() > 1 ? "s" : "", text);
}

void PassLog::After(std::string_view pass, absl::FunctionRef<std::string()> print,
                    absl::FunctionRef<void()> verify) {
  if (!enabled()) return;
  observer_.on_pass(pass, std::exchange(remarks_, {}) + print());
  try {
    verify();
  } catch (const Error& error) {
    FailInternal("the plan is broken after the pass '{}': {}", pass, error.message());
  }
}

}  // namespace runir::plan

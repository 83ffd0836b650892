#include <fmt/core.h>

#include <algorithm>

#include "runir/report.h"

namespace runir {

std::string Report::ToText() const {
  constexpr size_t kWidestName = 56;
  size_t width = 0;
  for (const Row& row : rows) width = std::clamp(row.name.size(), width, kWidestName);
  size_t group_width = 4;
  for (const Row& row : rows) group_width = std::max(group_width, row.group.size());
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{:>{}}  {:<{}}  {:<7}  {}\n", row.group, group_width, row.name, width,
                        row.status, row.remark);
  }
  return fmt::format("{}\n{}\n{}", text, summary, findings);
}

}  // namespace runir

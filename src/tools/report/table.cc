#include <fmt/core.h>

#include <algorithm>

#include "runir/report.h"

namespace runir {

std::string Report::ToText() const {
  constexpr size_t kWidestName = 56;
  size_t width = 0;
  for (const Row& row : rows) width = std::clamp(row.name.size(), width, kWidestName);
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{:>4}  {:<{}}  {:<7}  {}\n", row.group, row.name, width, row.status,
                        row.remark);
  }
  return fmt::format("{}\n{}\n{}", text, summary, findings);
}

}  // namespace runir

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runir/compare.h"
#include "src/cli/command.h"

namespace runir::cli {

// --atol, --rtol, --equality_mode and IREE's thresholds.
class ToleranceFlags {
 public:
  Flags MakeFlags();
  // `defaults`, with whatever the flags override.
  Tolerance For(ElementType type, Tolerance defaults) const;
  ToleranceOverride AsOverride() const { return std::bind_front(&ToleranceFlags::For, this); }
  bool is_exact() const { return exact_; }

 private:
  std::optional<double> atol_;
  std::optional<double> rtol_;
  std::map<std::string, double> atol_by_type_;
  bool exact_ = false;
};

}  // namespace runir::cli

#include "src/cli/tolerance_flags.h"

#include "src/cli/console.h"

namespace runir::cli {

Flags ToleranceFlags::MakeFlags() {
  using Text = const std::string&;
  Flags flags = {
      {"--atol", "X", "A float passes if |actual - expected| <= atol + rtol * |expected|",
       [this](Text v) { atol_ = ParseNonNegative(v); }},
      {"--rtol", "X", "See --atol", [this](Text v) { rtol_ = ParseNonNegative(v); }},
      {"--expected_rtol", "X", "", [this](Text v) { rtol_ = ParseNonNegative(v); }},
      {"--equality_mode", "MODE", "exact, or approximate (the default)",
       [this](Text v) {
         if (v != "exact" && v != "approximate")
           FailUsage("'{}' is neither exact nor approximate", v);
         exact_ = v == "exact";
       }},
  };
  // These are the names of iree-run-module's flags, which has none for other types.
  for (const char* type : {"f16", "bf16", "f32", "f64"}) {
    flags.push_back({fmt::format("--expected_{}_threshold", type), "X", "",
                     [this, type](Text v) { atol_by_type_[type] = ParseNonNegative(v); }});
  }
  return flags;
}

Tolerance ToleranceFlags::For(ElementType type, Tolerance defaults) const {
  if (exact_) return {};
  const auto threshold = atol_by_type_.find(type.ToString());
  return {
      .atol = threshold != atol_by_type_.end() ? threshold->second : atol_.value_or(defaults.atol),
      .rtol = rtol_.value_or(defaults.rtol)};
}

}  // namespace runir::cli

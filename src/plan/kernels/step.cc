#include "src/plan/kernels/step.h"

#include <iterator>

namespace runir::plan {

std::string_view NameOf(StepKind kind) {
  constexpr std::string_view kNames[] = {
      "map",       "row",   "reduction", "scan",   "sequential", "contraction", "winograd",
      "attention", "pack",  "sort",      "scalar", "copy",       "host",        "interpreter",
      "for",       "while", "do",        "if",     "else"};
  static_assert(std::size(kNames) == static_cast<size_t>(StepKind::kElse) + 1);
  return kNames[static_cast<int>(kind)];
}

}  // namespace runir::plan

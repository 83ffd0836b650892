#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "jit/target.h"
#include "src/plan/fuse/graph.h"
#include "src/plan/kernels/step.h"

namespace runir::plan {

class CodeCache;
class WeightPacker;

// What turning nests into steps needs, and where the steps go. The threads and the caches decide
// how work is cut, and never the order of a sum.
struct Codegen {
  Graph& graph;
  CodeCache& code;
  WeightPacker& weights;
  int threads = 1;
  jit::Target target;
  // Computes a nest over constants now. See ConstantFolder.
  absl::FunctionRef<bool(const Nest&)> fold;
  std::vector<Step> steps;
};

}  // namespace runir::plan

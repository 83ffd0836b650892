// Folds of quantised weights, which are put off so that the weights need never be expanded.
#pragma once

#include <memory>

#include "absl/container/flat_hash_map.h"
#include "runtime/constant_family.h"
#include "src/plan/kernels/codegen.h"
#include "src/prim/range.h"

namespace runir::plan {

inline constexpr int kMostCodeBits = 8;

// What a map computes from other constants. To the passes it is a constant like any other. A
// contraction reads its recipe instead (see quantised.h), and only other readers have it computed,
// piece by piece.
class DeferredConstant final : public Constant {
 public:
  // Whether the nest, which reads only constants, is a step in unpacking or scaling large weights.
  static bool Suits(const Graph& graph, const Nest& nest);

  DeferredConstant(const Graph& graph, Nest map, std::shared_ptr<CodeCache> code);

  // Null if the constant is of another kind. For a DeferredFamily, its recipe.
  static const DeferredConstant* Of(const ConstantPtr& constant);

  // The map, over new arrays of `graph` but for its output, which is `array`.
  Nest RecipeIn(Graph& graph, ArrayId array) const;
  // Of its elements, if they are integers.
  prim::Range range() const { return range_; }

  void ReleasePages() const override;

 private:
  // Runs the part of the map that gives these elements. Building its steps takes microseconds.
  void Compute(int64_t first, int64_t count, void* out) const;

  Graph recipe_;  // One map, which writes array 0.
  std::shared_ptr<CodeCache> code_;
  prim::Range range_;
  int maps_ = 1;  // How many run to compute it.
};

// Deferred constants that one map computes, each from its own members of other families.
struct DeferredFamily final : ConstantFamily {
  DeferredFamily(std::vector<ConstantPtr> members, const Graph& graph, const Nest& map)
      : ConstantFamily(std::move(members)), recipe(graph, map, nullptr) {}

  const DeferredConstant recipe;  // It reads those families, and so is never computed.
};

// The range of each integer in the map's body, by what is known of its constant inputs.
std::vector<prim::Range> RangesInBody(const Graph& graph, const Nest& map);

// Runs steps that read only constants, and returns what they wrote. `buffers` may have memory for
// some of that.
using Buffers = absl::flat_hash_map<ArrayId, Tensor>;
Buffers RunSteps(const Graph& graph, const std::vector<Step>& steps, ThreadPool* pool,
                 Buffers buffers = {});

}  // namespace runir::plan

#include "src/made_up/landmarks.h"

#include <algorithm>
#include <cmath>

#include "src/analysis/constants.h"
#include "src/analysis/graph.h"
#include "src/analysis/value_flow.h"
#include "src/made_up/needs.h"

namespace runir::made_up {
namespace {

constexpr size_t kMostThresholds = 24;
constexpr int64_t kLargestTile = 4096;

Dims TilesOf(const analysis::ModuleFacts& facts, const ir::Op& op) {
  Dims tiles;
  for (const std::string_view name : {"step", "steps", "staticStep", "static_inner_tiles"}) {
    std::ranges::copy(analysis::IntegersIn(op.Find(name)), std::back_inserter(tiles));
  }
  const bool divides_index = facts.Of(op).role == lower::Role::kQuotient &&
                             op.results.size() == 1 && op.results[0]->type.scalar() == kIndex;
  for (const ir::Value* value : divides_index ? op.operands : LoopBoundsOf(facts, op)) {
    if (const std::optional<int64_t> constant = analysis::ConstantInt(*value)) {
      tiles.push_back(*constant);
    }
  }
  return tiles;
}

}  // namespace

void Landmarks::Add(const analysis::ModuleFacts& facts, const ir::Function& function) {
  const std::vector<const ir::Function*> functions = analysis::FunctionsReached(facts, function);
  const analysis::ValueFlow flow(facts, functions);
  std::vector<double> compared;
  // An op such as a clamp holds its comparisons inside, so any of its constants may be a threshold.
  std::vector<double> others;
  for (const ir::Function* reached : functions) {
    ir::Walk(*reached->op, [&](const ir::Op& op) {
      for (const int64_t tile : TilesOf(facts, op)) {
        if (tile <= kLargestTile) largest_tile = std::max(largest_tile, tile);
      }
      const lower::Role role = facts.Of(op).role;
      const bool compares = role == lower::Role::kCompare || role == lower::Role::kJoin;
      if (!compares && role != lower::Role::kCompute) return;
      for (const ir::Value* operand : op.operands) {
        // Those of loops and shapes, which lowering adds, are no thresholds of the data.
        if (operand->type.scalar() == kIndex) continue;
        const std::optional<double> number = analysis::ConstantNumber(flow.RootOf(*operand));
        if (number && std::isfinite(*number)) (compares ? compared : others).push_back(*number);
      }
    });
  }
  compared.insert(compared.end(), others.begin(), others.end());
  const size_t most = thresholds.size() + kMostThresholds;
  for (const double number : compared) {
    if (thresholds.size() < most && std::ranges::count(thresholds, number) == 0) {
      thresholds.push_back(number);
    }
  }
}

}  // namespace runir::made_up

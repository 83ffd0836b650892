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

Dims CasesIn(ir::Attribute list) {
  const std::vector<int64_t> cases = list ? list.AsInts() : std::vector<int64_t>();
  return {cases.begin(), cases.end()};
}

// Adds the first few of `more` that `known` lacks.
template <typename List>
void AddNew(List& known, const List& more) {
  const size_t most = known.size() + kMostThresholds;
  for (const auto number : more) {
    if (known.size() < most && std::ranges::count(known, number) == 0) known.push_back(number);
  }
}

}  // namespace

void Landmarks::Add(const analysis::ModuleFacts& facts, const ir::Function& function) {
  const std::vector<const ir::Function*> functions = analysis::FunctionsReached(facts, function);
  const analysis::ValueFlow flow(facts, functions);
  std::vector<double> compared;
  // An op such as a clamp holds its comparisons inside, so any of its constants may be a threshold.
  std::vector<double> others;
  std::vector<double> huge;
  Dims cases;
  Dims integers;
  for (const ir::Function* reached : functions) {
    ir::Walk(*reached->op, [&](const ir::Op& op) {
      for (const int64_t tile : TilesOf(facts, op)) {
        if (tile <= kLargestTile) largest_tile = std::max(largest_tile, tile);
      }
      const lower::OpFacts own = facts.Of(op);
      has_asserts = has_asserts || own.asserts;
      if (!own.cases.empty())
        std::ranges::copy(analysis::Ask(CasesIn, op.Find(own.cases)), std::back_inserter(cases));
      const bool compares = own.role == lower::Role::kCompare || own.role == lower::Role::kJoin;
      if (!compares && own.role != lower::Role::kCompute) return;
      for (const ir::Value* operand : op.operands) {
        const ir::Value& root = flow.RootOf(*operand);
        const std::optional<double> number = analysis::ConstantNumber(root);
        if (!number || !std::isfinite(*number)) continue;
        const std::optional<int64_t> integer = analysis::ConstantInt(root);
        if (integer && own.role == lower::Role::kCompare) integers.push_back(*integer);
        // Those of loops and shapes, which lowering adds, are no thresholds of the data.
        if (operand->type.scalar() == kIndex) continue;
        (compares ? compared : others).push_back(*number);
        if ((compares || own.rigor == lower::Rigor::kIeeeButZeros) &&
            !analysis::HoldsIntegers(operand->type) && std::abs(*number) > kLargestFloatThreshold)
          huge.push_back(*number);
      }
    });
  }
  compared.insert(compared.end(), others.begin(), others.end());
  AddNew(thresholds, compared);
  AddNew(huge_limits, huge);
  AddNew(selectors, cases);
  AddNew(selectors, integers);
}

}  // namespace runir::made_up

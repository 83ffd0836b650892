#include "src/plan/record/nest_folder.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "runtime/constant_family.h"
#include "src/plan/kernels/plain_steps.h"

namespace runir::plan {
namespace {

constexpr int64_t kMaxCost = 1 << 18;
constexpr int64_t kCostOfNest = 128;  // Also bounds the depth of Fold's recursion.
constexpr int64_t kMaxTinyElements = 64;
constexpr int64_t kMaxTinyCost = 2048;

}  // namespace

NestFolder::NestFolder(Tracer& tracer, const CallEnvironment& environment)
    : tracer_(tracer),
      environment_{.cancelled = environment.cancelled, .deadline = environment.deadline} {}

int64_t NestFolder::CostOf(ValueId id) const {
  const TraceValue& value = tracer_.value(id);
  if (ConstantFamily::Of(value.constant) != nullptr) return kMaxCost + 1;
  if (value.known()) return std::min(value.count, kMaxCost + 1);
  const auto it = entries_.find(id);
  return it == entries_.end() ? kMaxCost + 1 : it->second.cost;
}

bool NestFolder::Note(const TraceOp& op) {
  const Nest& nest = tracer_.trace().nests[op.detail];
  int64_t elements = ElementCount(nest.extents);
  for (const ValueId id : op.results) elements = std::max(elements, tracer_.value(id).count);
  int64_t cost = kCostOfNest + std::min(elements, kMaxCost);
  for (const ValueId id : op.operands) cost += CostOf(id);
  if (cost > kMaxCost) return false;
  for (const ValueId id : op.results) entries_[id].cost = cost;

  // A fill tells the graph compiler more than its elements would.
  const auto is_scalar = [&](ValueId id) { return tracer_.value(id).is_scalar(); };
  const bool is_fill =
      std::ranges::all_of(op.operands, is_scalar) && !std::ranges::all_of(op.results, is_scalar);
  return !is_fill && elements <= kMaxTinyElements && cost <= kMaxTinyCost;
}

ConstantPtr NestFolder::Fold(ValueId id) {
  if (tracer_.value(id).known()) return tracer_.trace().ConstantOf(id);
  if (!entries_.contains(id)) return nullptr;
  if (!entries_[id].folded) Evaluate(*tracer_.DefinitionOf(id));
  const auto it = entries_.find(id);
  return it == entries_.end() ? nullptr : it->second.folded;
}

void NestFolder::Evaluate(const TraceOp& op) {
  const auto fold = [this](ValueId id) { return Fold(id); };
  try {
    if (std::ranges::all_of(op.operands, [&](ValueId id) { return fold(id) != nullptr; })) {
      const std::vector<Tensor> results =
          InterpretNest(tracer_.trace().nests[op.detail], fold, environment_);
      for (size_t i = 0; i < results.size(); ++i) {
        entries_[op.results[i]].folded = std::make_shared<Constant>(results[i]);
      }
      return;
    }
  } catch (const Error& error) {
    // The nest stays in the trace, and faults in its turn if it is reached.
    if (error.kind() != ErrorKind::kFault) throw;
  }
  for (const ValueId id : op.results) entries_.erase(id);
}

}  // namespace runir::plan

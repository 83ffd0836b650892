#include "src/plan/record/counter_expression.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace runir::plan {
namespace {

constexpr uint32_t kEvaluationsBetweenPolls = 1 << 12;

}  // namespace

CounterExpression::CounterExpression(Tracer& tracer, ValueId root) : tracer_(tracer) {
  const std::vector<ValueId> ids = Collect(root);
  if (depends_on_data_ || outer_scalar_ != kNoValue) return;
  absl::flat_hash_map<ValueId, int32_t> positions;
  for (const ValueId id : ids) {
    const int32_t position = positions[id] = static_cast<int32_t>(values_.size());
    const std::optional<uint64_t> bits = tracer.BitsOf(id);
    values_.push_back(bits.value_or(0));
    if (bits) continue;
    const TraceOp* op = tracer.DefinitionOf(id);
    if (op == nullptr) {
      loops_.push_back(tracer.DepthOf(id));
      counters_.push_back(position);
    } else if (op->kind == TraceOp::Kind::kCheckIndex) {
      positions[id] = positions.at(op->operands[0]);
    } else {
      Operation operation{op->op, tracer.value(id).type, tracer.value(op->operands.back()).type,
                          position};
      for (size_t i = 0; i < op->operands.size(); ++i) {
        operation.operands[i] = positions.at(op->operands[i]);
      }
      operations_.push_back(operation);
    }
  }
  root_ = positions.at(root);
}

// In order of creation, which puts operands before their users and outer counters before inner.
std::vector<ValueId> CounterExpression::Collect(ValueId root) {
  std::vector<ValueId> ids = {root};
  absl::flat_hash_set<ValueId> seen = {root};
  for (size_t i = 0; i < ids.size() && !depends_on_data_; ++i) {
    const ValueId id = ids[i];
    const int depth = tracer_.DepthOf(id);
    if (tracer_.BitsOf(id) || tracer_.scope(depth).counter == id) continue;
    const TraceOp* op = tracer_.DefinitionOf(id);
    if (depth == 0) {
      outer_scalar_ = id;
    } else if (op &&
               (op->kind == TraceOp::Kind::kApply || op->kind == TraceOp::Kind::kCheckIndex)) {
      for (const ValueId operand : op->operands) {
        if (seen.insert(operand).second) ids.push_back(operand);
      }
    } else {
      depends_on_data_ = true;
    }
  }
  std::ranges::sort(ids);
  return ids;
}

uint64_t CounterExpression::Evaluate() {
  for (const Operation& operation : operations_) {
    const auto [a, b, c] = operation.operands;
    values_[operation.result] = prim::Evaluate(operation.op, operation.type, operation.operand_type,
                                               values_[a], values_[b], values_[c]);
  }
  return values_[root_];
}

int64_t CounterExpression::FirstChange(size_t loop, uint64_t expected,
                                       const CallEnvironment& environment) {
  const Tracer::Scope& scope = tracer_.scope(loops_[loop]);
  const bool is_innermost = loop + 1 == loops_.size();
  for (int64_t counter = scope.start; counter < scope.end; ++counter) {
    values_[counters_[loop]] = counter;
    if (++evaluations_ % kEvaluationsBetweenPolls == 0) environment.Poll();
    const bool same = is_innermost ? Evaluate() == expected
                                   : FirstChange(loop + 1, expected, environment) ==
                                         tracer_.scope(loops_[loop + 1]).end;
    if (!same) return counter;
  }
  return scope.end.value_or(0);
}

uint64_t CounterExpression::Narrow(const CallEnvironment& environment) {
  for (size_t loop = 0; loop < loops_.size(); ++loop) {
    values_[counters_[loop]] = tracer_.scope(loops_[loop]).start;
  }
  const uint64_t expected = Evaluate();
  for (size_t loop = loops_.size(); loop-- > 0;) {
    tracer_.scope(loops_[loop]).end = FirstChange(loop, expected, environment);
  }
  return expected;
}

}  // namespace runir::plan

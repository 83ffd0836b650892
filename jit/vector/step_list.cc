#include "jit/vector/step_list.h"

#include <algorithm>

#include "runtime/element_bits.h"

namespace runir::jit::vec {

using prim::ScalarOp;
using Kind = prim::Instruction::Kind;

int32_t StepList::Add(const prim::Instruction& instruction, int64_t lane_stride) {
  const auto [entry, is_new] = shared_.try_emplace({instruction, lane_stride}, steps_.size());
  if (!is_new) return entry->second;
  Step step = {instruction, lane_stride};
  step.varies = domain_.lane_extent > 1 && Varies(step);
  ForEachOperand(step, [&](int32_t i) { step.level = std::max(step.level, steps_[i].level); });
  step.level += step.kind == Kind::kReduce;
  steps_.push_back(step);
  return entry->second;
}

bool StepList::Varies(const Step& step) const {
  if (step.kind == Kind::kReduce) return false;
  if (step.kind == Kind::kInput) return domain_.LaneStride(domain_.inputs[step.immediate]) != 0;
  if (step.kind == Kind::kIndex) return step.immediate == domain_.lane_axis;
  bool varies = step.kind == Kind::kAccumulator || step.lane_stride != 0;
  ForEachOperand(step, [&](int32_t i) { varies |= steps_[i].varies; });
  return varies;
}

int32_t StepList::Constant(ElementType type, uint64_t bits) {
  return Add({.type = type, .immediate = static_cast<int64_t>(bits)});
}

int32_t StepList::Float(ElementType type, double value) {
  return Constant(type, DoubleToBits(type, value));
}

int32_t StepList::Apply(ScalarOp op, int32_t a, int32_t b, int32_t c) {
  const ElementType type = IsComparison(op) ? kI1 : steps_[c >= 0 ? c : a].type;
  return Add({.kind = Kind::kApply, .op = op, .type = type, .operands = {a, b, c}});
}

int32_t StepList::Convert(ScalarOp op, int32_t a, ElementType to) {
  if (steps_[a].type == to) return a;
  return Add({.kind = Kind::kApply, .op = op, .type = to, .operands = {a, -1, -1}});
}

int32_t StepList::Reduce(ScalarOp op, int32_t a, Step::Variant variant, int32_t b) {
  return Add({.kind = Kind::kReduce,
              .op = op,
              .type = steps_[a].type,
              .operands = {a, b, -1},
              .immediate = variant});
}

Expression StepList::Finish(std::vector<int32_t> results) && {
  std::vector<uint8_t> live(steps_.size());
  for (int32_t result : results) live[result] = true;
  for (int32_t i = std::ssize(steps_) - 1; i >= 0; --i) {
    live[i] |= steps_[i].can_fail();
    if (live[i]) ForEachOperand(steps_[i], [&](int32_t operand) { live[operand] = true; });
  }
  std::vector<int32_t> numbers(steps_.size());
  int32_t count = 0;
  for (size_t i = 0; i < steps_.size(); ++i) {
    if (!live[i]) continue;
    for (int32_t& operand : steps_[i].operands) operand = operand < 0 ? -1 : numbers[operand];
    steps_[count] = steps_[i];
    numbers[i] = count++;
  }
  steps_.resize(count);
  for (int32_t& result : results) result = numbers[result];
  return {std::move(steps_), std::move(results)};
}

}  // namespace runir::jit::vec

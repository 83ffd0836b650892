#include "jit/vector/step_list.h"

#include <algorithm>

#include "runtime/element_bits.h"

namespace runir::jit::vec {

using prim::ScalarOp;
using Kind = prim::Instruction::Kind;

int32_t StepList::Add(const prim::Instruction& instruction, int64_t lane_stride) {
  const auto [entry, is_new] = shared_.try_emplace({instruction, lane_stride}, terms_.size());
  if (!is_new) return entry->second;
  Term term = {instruction, lane_stride};
  term.varies = domain_.lane_extent > 1 && Varies(term);
  ForEachOperand(term, [&](int32_t i) { term.level = std::max(term.level, terms_[i].level); });
  term.level += term.kind == Kind::kReduce;
  terms_.push_back(term);
  return entry->second;
}

bool StepList::Varies(const Term& term) const {
  if (term.kind == Kind::kReduce) return false;
  if (term.kind == Kind::kInput) return domain_.LaneStride(domain_.inputs[term.immediate]) != 0;
  if (term.kind == Kind::kIndex) return term.immediate == domain_.lane_axis;
  bool varies = term.kind == Kind::kAccumulator || term.lane_stride != 0;
  ForEachOperand(term, [&](int32_t i) { varies |= terms_[i].varies; });
  return varies;
}

int32_t StepList::Constant(ElementType type, uint64_t bits) {
  return Add({.type = type, .immediate = static_cast<int64_t>(bits)});
}

int32_t StepList::Float(ElementType type, double value) {
  return Constant(type, DoubleToBits(type, value));
}

int32_t StepList::Apply(ScalarOp op, int32_t a, int32_t b, int32_t c) {
  const ElementType type = IsComparison(op) ? kI1 : terms_[c >= 0 ? c : a].type;
  return Add({.kind = Kind::kApply, .op = op, .type = type, .operands = {a, b, c}});
}

int32_t StepList::Convert(ScalarOp op, int32_t a, ElementType to) {
  if (terms_[a].type == to) return a;
  return Add({.kind = Kind::kApply, .op = op, .type = to, .operands = {a, -1, -1}});
}

int32_t StepList::Reduce(ScalarOp op, int32_t a, Term::Variant variant, int32_t b) {
  return Add({.kind = Kind::kReduce,
              .op = op,
              .type = terms_[a].type,
              .operands = {a, b, -1},
              .immediate = variant});
}

Expression StepList::Finish(std::vector<int32_t> results) && {
  std::vector<uint8_t> live(terms_.size());
  for (int32_t result : results) live[result] = true;
  for (int32_t i = std::ssize(terms_) - 1; i >= 0; --i) {
    live[i] |= terms_[i].can_fail();
    if (live[i]) ForEachOperand(terms_[i], [&](int32_t operand) { live[operand] = true; });
  }
  std::vector<int32_t> numbers(terms_.size());
  int32_t count = 0;
  for (size_t i = 0; i < terms_.size(); ++i) {
    if (!live[i]) continue;
    for (int32_t& operand : terms_[i].operands) operand = operand < 0 ? -1 : numbers[operand];
    terms_[count] = terms_[i];
    numbers[i] = count++;
  }
  terms_.resize(count);
  for (int32_t& result : results) result = numbers[result];
  return {std::move(terms_), std::move(results)};
}

}  // namespace runir::jit::vec

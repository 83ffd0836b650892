#include "src/plan/record/trace.h"

#include <algorithm>
#include <utility>

#include "runtime/element_bits.h"
#include "runtime/memory.h"

namespace runir::plan {

ValueId Trace::Add(TraceValue value) {
  values.push_back(std::move(value));
  return static_cast<ValueId>(values.size() - 1);
}

TraceOp Trace::AddNest(Nest nest) {
  TraceOp op{
      TraceOp::Kind::kNest, {}, {}, nest.origins.front(), static_cast<int32_t>(nests.size())};
  ForEachRead(nest, [&](ValueId id, bool) { op.operands.push_back(id); });
  for (const Output& output : nest.outputs) op.results.push_back(output.window.array);
  nests.push_back(std::move(nest));
  return op;
}

void Trace::AddCopy(ValueId from, ValueId to, Origin origin, std::vector<TraceOp>& ops) const {
  if (from == to || values[to].count == 0) return;
  ops.push_back({TraceOp::Kind::kCopy, {from}, {to}, origin});
}

ValueId Trace::Resolve(ValueId id) const {
  while (id != kNoValue && values[id].replacement != kNoValue) id = values[id].replacement;
  return id;
}

void Trace::SetConstant(ValueId id, ConstantPtr constant) {
  TraceValue& value = values[id];
  if (value.is_scalar()) {
    uint64_t bits = 0;
    constant->Read(0, 1, &bits);
    value.bits = bits;
  }
  value.constant = std::move(constant);
}

const ConstantPtr& Trace::ConstantOf(ValueId id) {
  TraceValue& value = values[id];
  if (!value.constant && value.bits) {
    const Tensor tensor = AllocateTensor(value.type, {});
    StoreBits(tensor.data(), 0, value.type.bytes(), *value.bits);
    value.constant = std::make_shared<Constant>(tensor);
  }
  return value.constant;
}

bool Trace::HasEffect(const TraceOp& op) const {
  switch (op.kind) {
    case TraceOp::Kind::kAssert:
    case TraceOp::Kind::kCheckIndex:
    case TraceOp::Kind::kWhile:  // It may never end.
      return true;
    case TraceOp::Kind::kCall:
      return steps[op.detail].kernel->info().kind == StepKind::kHost;
    case TraceOp::Kind::kNest:
      return nests[op.detail].can_fail();
    default:
      return false;
  }
}

std::vector<int32_t> Trace::CountReads() const {
  std::vector<int32_t> reads(values.size());
  for (const TraceOp& op : body.ops) ForEachOperand(op, [&](ValueId id) { ++reads[id]; });
  return reads;
}

bool IsWhole(const Access& access, int64_t storage_count) {
  return access.shift == kNoValue && access.layout.offset == 0 && access.layout.IsContiguous() &&
         access.layout.count() == storage_count;
}

void ForEachOp(const TraceOp& op, absl::FunctionRef<void(const TraceOp&)> visit) {
  visit(op);
  if (!op.control) return;
  for (const TraceOp& inner : op.control->first.ops) ForEachOp(inner, visit);
  for (const TraceOp& inner : op.control->second.ops) ForEachOp(inner, visit);
}

void ForEachOperand(const TraceOp& op, absl::FunctionRef<void(ValueId)> visit) {
  ForEachOp(op, [visit](const TraceOp& inner) {
    std::ranges::for_each(inner.operands, visit);
    if (!inner.control) return;
    visit(inner.control->condition);
    std::ranges::for_each(inner.control->first.yields, visit);
    std::ranges::for_each(inner.control->second.yields, visit);
  });
}

void ForEachDefinition(const TraceOp& op, absl::FunctionRef<void(ValueId)> visit) {
  std::ranges::for_each(op.results, visit);
  if (op.kind == TraceOp::Kind::kFor) std::ranges::for_each(op.control->parameters, visit);
}

}  // namespace runir::plan

#include "src/tools/watch/trap.h"

#include <algorithm>
#include <cmath>

#include "runir/tensor_io.h"
#include "runtime/dims.h"
#include "src/analysis/graph.h"
#include "src/api/mismatch.h"

namespace runir::tools {
namespace {

// Such an op may run once for each element of a large tensor, which must not be read each time.
bool MovesOneElement(const ir::Op& op, const lower::OpFacts& facts) {
  const auto is_scalar = [](ir::ValueSpan values) {
    return !values.empty() && !values[0]->type.is_shaped();
  };
  return facts.addresses && facts.role != lower::Role::kCompute &&
         (is_scalar(op.results) || is_scalar(op.operands));
}

// What each operand holds at that place, where that is plain to see.
std::string DescribeOperands(const api::Event& event, const Tensor& result, int64_t position) {
  std::string text;
  for (const ir::Value* use : analysis::DataUses(event.facts(), event.op())) {
    const Tensor operand = event.Read(*use);
    if (!operand.has_value() || std::ranges::count(event.written(), use) > 0) continue;
    const bool is_aligned = operand.shape() == result.shape();
    if (!is_aligned && operand.element_count() != 1) continue;
    text += fmt::format("{}%{} is {}", text.empty() ? "; there " : ", ", use->name,
                        FormatElement(operand, is_aligned ? position : 0));
  }
  return text;
}

}  // namespace

bool Trap::Matches(double value) const {
  return kind_ == Kind::kNan ? std::isnan(value) : std::isinf(value);
}

std::optional<int64_t> Trap::Find(const Tensor& tensor) const {
  if (!tensor.has_value() || !tensor.type().is_float()) return std::nullopt;
  for (int64_t position = 0; position < tensor.element_count(); ++position) {
    if (Matches(tensor.GetDouble(position))) return position;
  }
  return std::nullopt;
}

bool Trap::WasGivenOne(const api::Event& event) const {
  bool was_given = false;
  for (const ir::Value* use : analysis::DataUses(event.facts(), event.op())) {
    if (std::ranges::count(event.written(), use) > 0) {
      was_given = was_given || tainted_.contains(event.BufferOf(*use));
      continue;
    }
    for (const Tensor& tensor : event.ReadAll(*use)) was_given = was_given || Find(tensor);
  }
  ir::Walk(event.op(), [&](const ir::Op& inner) {
    const ir::Attribute constant = inner.Find("value");
    was_given =
        was_given || (constant.is(ir::AttributeKind::kFloat) && Matches(constant.AsDouble()));
  });
  return was_given;
}

void Trap::See(const api::Event& event) {
  const ir::Op& op = event.op();
  const ir::Op* previous = std::exchange(previous_op_, &op);
  const lower::OpFacts facts = event.facts().Of(op);
  if (MovesOneElement(op, facts)) {
    for (const ir::Value* buffer : event.written()) {
      if (Find(event.Read(op.operand(0)))) tainted_.insert(event.BufferOf(*buffer));
    }
    return;
  }
  // Arguments and constants make nothing, and the ops that these others ran have been seen.
  const bool only_passes_on = event.is_argument() || event.facts().CalleeOf(op) != nullptr ||
                              (op.operands.empty() && op.regions.empty()) ||
                              (previous != nullptr && !op.regions.empty() && previous != &op &&
                               analysis::IsWithin(*previous, op));
  for (const ir::ValueSpan values : {event.defined(), event.written()}) {
    for (const ir::Value* value : values) {
      const void* buffer = event.BufferOf(*value);
      if (only_passes_on && buffer == nullptr) continue;
      const Tensor tensor = event.Read(*value);
      const std::optional<int64_t> position = Find(tensor);
      if (!position) continue;
      if (!only_passes_on && !WasGivenOne(event)) {
        FailAt(ErrorKind::kFault, op.origin(),
               "'{}' made {} in %{}, first at {} of {}, from operands that hold none{}", op.name,
               kind_ == Kind::kNan ? "a NaN" : "an infinity", value->name,
               DimsToString(api::Coordinates(tensor.shape(), *position)), tensor.TypeString(),
               DescribeOperands(event, tensor, *position));
      }
      if (buffer != nullptr) tainted_.insert(buffer);
    }
  }
}

}  // namespace runir::tools

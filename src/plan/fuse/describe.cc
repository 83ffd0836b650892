#include "src/plan/fuse/describe.h"

#include <algorithm>

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

constexpr int64_t kFunctionCost = 12;

std::string ExtentsText(std::span<const int64_t> extents) {
  std::string text;
  for (const int64_t extent : extents) text += fmt::format("{}{}", text.empty() ? "" : "x", extent);
  return text.empty() ? "1" : text;
}

// Each distinct op, in order of first use.
std::string OpNames(const Body& body) {
  std::vector<std::string> names;
  for (const Instruction& instruction : body.instructions) {
    std::string name;
    if (instruction.kind == Kind::kApply) name = prim::NameOf(instruction.op);
    if (instruction.kind == Kind::kReduce) name = fmt::format("{}*", prim::NameOf(instruction.op));
    if (instruction.kind == Kind::kLoad) name = "gather";
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  std::string text;
  for (const std::string& name : names) text += " " + name;
  return text;
}

int64_t ArithmeticOps(const Body& body) {
  int64_t count = 0;
  for (const Instruction& instruction : body.instructions) {
    count += instruction.kind == Kind::kApply || instruction.kind == Kind::kReduce;
    count += instruction.applies(ScalarOp::kFma);
  }
  return count;
}

int64_t Cost(const Body& body) {
  int64_t cost = std::ssize(body.results);
  for (const Instruction& instruction : body.instructions) {
    const bool is_function = instruction.kind == Kind::kApply && IsTranscendental(instruction.op);
    cost += is_function || instruction.kind == Kind::kLoad ? kFunctionCost : 1;
  }
  return cost;
}

int64_t ReducedPoints(const Nest& nest) { return ElementCount(nest.reduction_extents()); }

}  // namespace

std::string DescribeExtents(const Nest& nest) {
  const std::string text = ExtentsText(nest.parallel_extents());
  return nest.is_reduction() ? text + " over " + ExtentsText(nest.reduction_extents()) : text;
}

std::string Describe(const Nest& nest) {
  const std::string body = OpNames(nest.body);
  if (!nest.is_reduction()) return DescribeExtents(nest) + (body.empty() ? " copy" : body);
  return DescribeExtents(nest) + OpNames(nest.update) + (body.empty() ? "" : ", then" + body);
}

int64_t Flops(const Nest& nest) {
  const int64_t points = ElementCount(nest.parallel_extents());
  return points * (ReducedPoints(nest) * ArithmeticOps(nest.update) + ArithmeticOps(nest.body));
}

int64_t CostPerPoint(const Nest& nest) {
  return std::max<int64_t>(1, ReducedPoints(nest) * Cost(nest.update) + Cost(nest.body));
}

}  // namespace runir::plan

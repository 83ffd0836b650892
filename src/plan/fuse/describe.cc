#include "src/plan/fuse/describe.h"

#include <algorithm>

namespace runir::plan {
namespace {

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
    count += Applies(instruction, ScalarOp::kFma);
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

std::string Describe(const Nest& nest) {
  const std::span<const int64_t> extents = nest.extents;
  std::string text = ExtentsText(extents.first(nest.parallel_rank()));
  const std::string body = OpNames(nest.body);
  if (!nest.is_reduction()) return text + (body.empty() ? " copy" : body);
  text += fmt::format(" over {}{}", ExtentsText(extents.subspan(nest.parallel_rank())),
                      OpNames(nest.update));
  return body.empty() ? text : text + ", then" + body;
}

int64_t Flops(const Nest& nest) {
  const int64_t points = ElementCount(nest.parallel_extents());
  return points * (ReducedPoints(nest) * ArithmeticOps(nest.update) + ArithmeticOps(nest.body));
}

int64_t CostPerPoint(const Nest& nest) {
  return std::max<int64_t>(1, ReducedPoints(nest) * Cost(nest.update) + Cost(nest.body));
}

}  // namespace runir::plan

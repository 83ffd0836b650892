#include "src/plan/fuse/describe.h"

#include <algorithm>

namespace runir::plan {
namespace {

constexpr int64_t kFunctionCost = 12;

std::string Product(std::span<const int64_t> extents) {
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

int64_t FoldedPoints(const Node& node) {
  return ElementCount(std::span(node.extents).subspan(node.parallel_rank));
}

}  // namespace

std::string Describe(const Node& node) {
  const std::span<const int64_t> extents = node.extents;
  std::string text = Product(extents.first(node.parallel_rank));
  const std::string finish = OpNames(node.finish);
  if (!node.is_fold()) return text + (finish.empty() ? " copy" : finish);
  text +=
      fmt::format(" over {}{}", Product(extents.subspan(node.parallel_rank)), OpNames(node.step));
  return finish.empty() ? text : text + ", then" + finish;
}

int64_t Flops(const Node& node) {
  const int64_t points = ElementCount(std::span(node.extents).first(node.parallel_rank));
  return points * (FoldedPoints(node) * ArithmeticOps(node.step) + ArithmeticOps(node.finish));
}

int64_t CostPerPoint(const Node& node) {
  return std::max<int64_t>(1, FoldedPoints(node) * Cost(node.step) + Cost(node.finish));
}

}  // namespace runir::plan

#include "src/made_up/needs.h"

#include <algorithm>
#include <cmath>

#include "runtime/dims.h"
#include "src/analysis/shape_use.h"

namespace runir::made_up {
namespace {

using Link = analysis::ValueFlow::Link;

// What a `?` is made up as.
constexpr int64_t kUnknownExtent = 2;
constexpr int kVarianceOperand = 4;

int64_t ExtentOf(const ir::Value& table, int64_t axis) {
  const std::span<const int64_t> shape = table.type.shape();
  if (axis < 0) axis += std::ssize(shape);
  if (axis < 0 || axis >= std::ssize(shape) || shape[axis] < 0) return kUnknownExtent;
  return std::max<int64_t>(shape[axis], 1);
}

// Unit axes are left out, since a one-element axis is seldom the one that is indexed.
int64_t LeastExtentOf(const ir::Value& table) {
  int64_t least = 1;
  for (int axis = 0; axis < table.type.rank(); ++axis) {
    const int64_t extent = ExtentOf(table, axis);
    if (extent > 1 && (least == 1 || extent < least)) least = extent;
  }
  return least;
}

// What a source must be like, for the value that it feeds to meet `need`.
Need PassBack(const Need& need, const analysis::ValueFlow::Source& source) {
  if (!source.is_integer) {
    return {.positive = need.positive && source.link <= Link::kKeepsSign,
            .addend = need.addend && source.link == Link::kSame};
  }
  if (source.link == Link::kSame) return need;
  if (source.link == Link::kTest) return {.mask = need.mask};
  return {.shape = need.shape,
          .index_arithmetic = need.index_arithmetic || need.bound > 0,
          .divisor = need.divisor,
          .mask = need.mask};
}

class NeedFinder {
 public:
  explicit NeedFinder(const ir::Module& module) : flow_(module) {
    for (const std::string_view name : module.op_names())
      addends_.push_back(analysis::AddendsOf(name));
    for (const ir::Value* value : analysis::FindShapeSources(module))
      Require(value, {.shape = true});
    ir::Walk(module.root(), [this](const ir::Op& op) {
      if (op.operands.empty() || op.is_guessed) return;
      RequireByRole(op);
      analysis::TorchStem(op.name).empty() ? RequireIndices(op) : RequireTorchIndices(op);
      if (op.results.empty() || analysis::HoldsIntegers(op.results[0]->type)) return;
      for (const ir::Value* operand : op.operands) {
        if (analysis::HoldsIntegers(operand->type)) Require(operand, {.mask = true});
      }
    });
  }

  Needs Finish() && {
    while (!pending_.empty()) {
      const analysis::ValueFlow::Node node = pending_.back();
      pending_.pop_back();
      const Need need = needs_[node];
      for (const analysis::ValueFlow::Source& source : flow_.SourcesOf(node)) {
        Require(source.node, PassBack(need, source));
      }
    }
    return std::move(needs_);
  }

 private:
  void Require(analysis::ValueFlow::Node node, const Need& more) {
    if (more == Need()) return;
    Need& need = needs_[node];
    const Need before = need;
    need.Add(more);
    if (need != before) pending_.push_back(node);
  }

  void RequireOperand(const ir::Op& op, size_t index, const Need& need) {
    if (index < op.operands.size()) Require(op.operands[index], need);
  }

  void RequireByRole(const ir::Op& op) {
    for (const int operand : addends_[op.name_id]) RequireOperand(op, operand, {.addend = true});
    const analysis::Role role = flow_.role(op);
    if (role == analysis::Role::kRoot) RequireOperand(op, 0, {.positive = true});
    if (role == analysis::Role::kBatchNorm)
      RequireOperand(op, kVarianceOperand, {.positive = true});
    if (role == analysis::Role::kQuotient) RequireOperand(op, 1, {.divisor = true});
    if (role == analysis::Role::kPower && op.operands.size() > 1 &&
        MayBeFraction(*op.operands[1])) {
      RequireOperand(op, 0, {.positive = true});
    }
  }

  // A computed exponent is taken for a whole one, since converting the 2 of a square is common.
  bool MayBeFraction(const ir::Value& exponent) const {
    const ir::Value& root = flow_.RootOf(exponent);
    if (const std::optional<double> known = analysis::ConstantNumber(root)) {
      return *known != std::trunc(*known);
    }
    return !analysis::HoldsIntegers(root.type) && (root.op == nullptr || root.op->operands.empty());
  }

  void RequireEach(const ir::Value& table, ir::ValueSpan indices) {
    for (size_t axis = 0; axis < indices.size(); ++axis) {
      Require(indices[axis], {.bound = ExtentOf(table, axis)});
    }
  }

  void RequireIndices(const ir::Op& op) {
    const std::string_view name = op.name;
    const ir::ValueSpan operands = op.operands;
    if (name == "tensor.extract" || name == "memref.load") {
      RequireEach(*operands[0], operands.subspan(1));
    }
    if (operands.size() < 2) return;
    if (name == "tensor.insert" || name == "memref.store") {
      RequireEach(*operands[1], operands.subspan(2));
    } else if (name == "tensor.extract_slice" || name == "memref.subview") {
      RequireOffsets(op, *operands[0], op.segment(1));
    } else if (name == "tensor.insert_slice") {
      RequireOffsets(op, *operands[1], op.segment(2));
    } else if (name.ends_with(".gather")) {
      Require(operands[1], {.bound = LeastExtentOf(*operands[0])});
    } else if (name.ends_with(".scatter") && operands.size() > 2) {
      const bool is_upstream = name == "tensor.scatter";
      Require(operands[is_upstream ? 2 : 1],
              {.bound = LeastExtentOf(*operands[is_upstream ? 1 : 2])});
    }
  }

  void RequireOffsets(const ir::Op& op, const ir::Value& table, ir::ValueSpan dynamic) {
    const Dims offsets = op.attribute("static_offsets").AsInts();
    const Dims sizes = op.attribute("static_sizes").AsInts();
    const Dims strides = op.attribute("static_strides").AsInts();
    const size_t rank = std::min({offsets.size(), sizes.size(), strides.size()});
    for (size_t axis = 0, next = 0; axis < rank && next < dynamic.size(); ++axis) {
      if (offsets[axis] != ir::kDynamic) continue;
      const ir::Value* offset = dynamic[next++];
      if (sizes[axis] < 1 || strides[axis] != 1) continue;
      Require(offset, {.bound = std::max<int64_t>(ExtentOf(table, axis) - sizes[axis] + 1, 1)});
    }
  }

  void RequireTorchIndices(const ir::Op& op) {
    if (op.operands.size() < 2) return;
    const std::string_view stem = analysis::TorchStem(op.name);
    const ir::Value& table = *op.operands[0];
    const ir::Value& second = *op.operands[1];
    if (stem == "embedding" || stem.ends_with("embedding_bag") || stem == "take") {
      Require(&second, {.bound = ExtentOf(table, 0)});
      // The offsets of bags must ascend from zero.
      if (stem.ends_with("bag")) RequireOperand(op, 2, {.bound = 1});
    } else if (stem.starts_with("nll_loss") || stem == "cross_entropy_loss") {
      Require(&second, {.bound = ExtentOf(table, table.type.rank() > 1 ? 1 : 0)});
    } else if (stem == "one_hot") {
      Require(&table, {.bound = std::max<int64_t>(analysis::ConstantInt(second).value_or(1), 1)});
    } else if (stem == "index" || stem == "_unsafe_index" || stem.find("index_put") != stem.npos) {
      RequireEach(table, analysis::ListItems(second));
    } else if (stem == "gather" || stem.starts_with("scatter") || stem.starts_with("index_")) {
      const std::optional<int64_t> axis = analysis::ConstantInt(second);
      RequireOperand(op, 2, {.bound = axis ? ExtentOf(table, *axis) : 1});
    }
  }

  analysis::ValueFlow flow_;
  std::vector<std::vector<int>> addends_;  // By Op::name_id.
  Needs needs_;
  std::vector<analysis::ValueFlow::Node> pending_;
};

}  // namespace

void Need::Add(const Need& more) {
  positive |= more.positive;
  addend |= more.addend;
  shape |= more.shape;
  index_arithmetic |= more.index_arithmetic;
  divisor |= more.divisor;
  mask |= more.mask;
  if (more.bound > 0 && (bound == 0 || more.bound < bound)) bound = more.bound;
}

Needs FindNeeds(const ir::Module& module) { return NeedFinder(module).Finish(); }

Need NeedOf(const Needs& needs, analysis::ValueFlow::Node node) {
  const auto found = needs.find(node);
  return found == needs.end() ? Need() : found->second;
}

WeightKind KindOfWeight(const Need& need, std::span<const int64_t> shape) {
  const bool is_matrix = std::ssize(shape) - std::ranges::count(shape, 1) > 1;
  if (need.positive) return is_matrix ? WeightKind::kPositiveMatrix : WeightKind::kVariance;
  if (need.addend) return WeightKind::kBias;
  return is_matrix ? WeightKind::kMatrix : WeightKind::kGain;
}

}  // namespace runir::made_up

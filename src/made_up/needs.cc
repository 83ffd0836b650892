#include "src/made_up/needs.h"

#include <algorithm>
#include <cmath>

#include "runtime/dims.h"
#include "src/analysis/constants.h"
#include "src/analysis/shape_use.h"

namespace runir::made_up {
namespace {

using Link = analysis::ValueFlow::Link;

int64_t ExtentOf(const ir::Value& table, int64_t axis) {
  const std::span<const int64_t> shape = table.type.shape();
  if (axis < 0) axis += std::ssize(shape);
  if (axis < 0 || axis >= std::ssize(shape) || shape[axis] < 0) return kDynamicExtent;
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

int64_t BoundOf(const lower::IndexUse& use) {
  int64_t extent = use.extent;
  if (use.table != nullptr)
    extent = use.axis ? ExtentOf(*use.table, *use.axis) : LeastExtentOf(*use.table);
  return extent < use.length ? 1 : extent - use.length + 1;
}

// What a source must be like, for the value that it feeds to meet `need`.
Need PassBack(const Need& need, const analysis::ValueFlow::Source& source) {
  if (!source.is_integer) {
    return {.positive = need.positive && source.link <= Link::kKeepsSign,
            .addend = need.addend && source.link == Link::kSame,
            .nonzero = need.nonzero && source.link <= Link::kKeepsSign,
            .usual = source.link == Link::kSame ? need.usual : std::nullopt};
  }
  if (source.link == Link::kSame) return need;
  if (source.link == Link::kTest) return {.mask = need.mask};
  return {.shape = need.shape,
          .index_arithmetic = need.index_arithmetic || need.bound > 0,
          .divisor = need.divisor,
          .mask = need.mask,
          .counts_trips = need.counts_trips};
}

class NeedFinder {
 public:
  explicit NeedFinder(const analysis::ModuleFacts& facts) : flow_(facts) {
    for (const ir::Value* value : analysis::FindShapeSources(facts))
      Require(value, {.shape = true});
    ir::Walk(facts.module().root(), [&](const ir::Op& op) {
      if (op.operands.empty() || op.is_guessed) return;
      const lower::OpFacts own = facts.Of(op);
      if (!facts.MapsElements(op)) RequireOperands(op, own);
      RequireMasks(op, own);
      for (const ir::Value* bound : LoopBoundsOf(facts, op)) Require(bound, {.counts_trips = true});
    });
  }

  Needs Finish() && {
    while (!pending_.empty()) {
      const analysis::Holder holder = pending_.back();
      pending_.pop_back();
      const Need need = needs_[holder];
      for (const analysis::ValueFlow::Source& source : flow_.SourcesOf(holder)) {
        Require(source.holder, PassBack(need, source));
      }
    }
    return std::move(needs_);
  }

 private:
  void Require(analysis::Holder holder, const Need& more) {
    if (more == Need()) return;
    Need& need = needs_[holder];
    const Need before = need;
    need.Add(more);
    if (need != before) pending_.push_back(holder);
  }

  void RequireOperands(const ir::Op& op, const lower::OpFacts& facts) {
    const bool takes_root = facts.role == lower::Role::kPower && op.operands.size() > 1 &&
                            MayBeFraction(*op.operands[1]);
    const size_t divisor = facts.unread.contains(1) ? 0 : 1;
    for (size_t index = 0; index < op.operands.size(); ++index) {
      const bool divides = facts.role == lower::Role::kQuotient && index == divisor;
      Require(op.operands[index],
              {.positive = facts.positive.contains(index) || (takes_root && index == 0),
               .addend = facts.addends.contains(index),
               .divisor = divides,
               .nonzero = divides});
    }
    if (facts.accumulates) {
      Require(&op, {.addend = true});
      Require(op.operands.back(), {.addend = true});
    }
    for (const lower::IndexUse& use : analysis::Ask(facts.indices, op)) {
      Require(use.index, {.bound = BoundOf(use)});
    }
    for (const lower::UsualRange& range : analysis::Ask(facts.ranges, op))
      Require(range.value, {.usual = std::pair(range.lowest, range.end)});
  }

  void RequireMasks(const ir::Op& op, const lower::OpFacts& facts) {
    const ir::ValueSpan outputs = op.results.empty() ? analysis::OutsOf(op, facts) : op.results;
    if (outputs.empty() || analysis::HoldsIntegers(outputs[0]->type)) return;
    for (const ir::Value* operand : op.operands) {
      if (analysis::HoldsIntegers(operand->type)) Require(operand, {.mask = true});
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

  analysis::ValueFlow flow_;

  Needs needs_;
  std::vector<analysis::Holder> pending_;
};

}  // namespace

void Need::Add(const Need& more) {
  positive |= more.positive;
  addend |= more.addend;
  shape |= more.shape;
  index_arithmetic |= more.index_arithmetic;
  divisor |= more.divisor;
  mask |= more.mask;
  nonzero |= more.nonzero;
  counts_trips |= more.counts_trips;
  if (more.bound > 0 && (bound == 0 || more.bound < bound)) bound = more.bound;
  usual = std::max(usual, more.usual);
}

Needs FindNeeds(const analysis::ModuleFacts& facts) { return NeedFinder(facts).Finish(); }

Need NeedOf(const Needs& needs, analysis::Holder holder) {
  const auto found = needs.find(holder);
  return found == needs.end() ? Need() : found->second;
}

ir::ValueSpan LoopBoundsOf(const analysis::ModuleFacts& facts, const ir::Op& op) {
  if (op.regions.size() != 1 || op.operands.size() <= op.results.size()) return {};
  const lower::Ties ties = facts.Of(op).ties;
  if (ties != lower::Ties::kLoop && ties != lower::Ties::kResults) return {};
  return op.operands.first(op.operands.size() - op.results.size());
}

WeightKind KindOfWeight(const Need& need, std::span<const int64_t> shape) {
  const bool is_matrix = std::ssize(shape) - std::ranges::count(shape, 1) > 1;
  if (need.positive) return is_matrix ? WeightKind::kPositiveMatrix : WeightKind::kVariance;
  if (need.addend) return WeightKind::kBias;
  return is_matrix ? WeightKind::kMatrix : WeightKind::kGain;
}

}  // namespace runir::made_up

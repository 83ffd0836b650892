#include "src/tools/compare/latitude.h"

#include <algorithm>

#include "src/analysis/graph.h"
#include "src/tools/compare/op_census.h"

namespace runir::tools {
namespace {

bool HoldsFloats(const ir::Value* value) { return value->type.scalar().value_or(kI1).is_float(); }

bool HasFastMath(const ir::Op& op, std::string_view flag) {
  const ir::Attribute flags = op.Find("fastmath");
  return flags.is(ir::AttributeKind::kDialect) && (flags.HasFlag(flag) || flags.HasFlag("fast"));
}

bool AttributeMentions(const ir::Op& op, std::string_view name, std::string_view word) {
  const ir::Attribute attribute = op.Find(name);
  return attribute && attribute.ToString().find(word) != std::string::npos;
}

// Whether a pass may regroup the floats that it combines, and start each group from a zero.
bool Reduces(const analysis::ModuleFacts& facts, const ir::Op& op) {
  const lower::OpFacts own = facts.Of(op);
  if (own.accumulates || AttributeMentions(op, "iterator_types", "reduction")) return true;
  if (own.ties == lower::Ties::kLoop || own.ties == lower::Ties::kResults) {
    return std::ranges::any_of(op.results, [](const ir::Value* result) {
      return HoldsFloats(result) && !result->type.is(ir::TypeKind::kTensor);
    });
  }
  if (!facts.MapsElements(op) && !analysis::Computes(facts, op)) return false;
  const ir::Value& output = *(op.results.empty() ? op.operands : op.results).back();
  return output.type.rank() < op.operands[0]->type.rank();
}

bool HoldsFloatComparison(const analysis::ModuleFacts& facts, const ir::Op& outer) {
  bool found = false;
  ir::Walk(outer, [&](const ir::Op& op) {
    found = found || (facts.Of(op).role == lower::Role::kCompare &&
                      std::ranges::any_of(op.operands, HoldsFloats));
  });
  return found;
}

// Ops on whole buffers, affine accesses and parallel loops are all transformed as if no two buffers
// overlapped.
bool KeepsOrder(const ir::Op& op, const lower::OpFacts& facts) {
  if (!op.regions.empty())
    return op.is_function() || (facts.aliases && facts.role == lower::Role::kNone);
  if (std::ranges::none_of(op.operands, analysis::IsBuffer)) return true;
  if (facts.role == lower::Role::kNone) return facts.writes.empty() && facts.bindings == nullptr;
  if (facts.aliases) return op.results.size() == 1;
  const auto is_block = [](const ir::Value* value) {
    return value->type.is_shaped() && !analysis::IsBuffer(value);
  };
  return facts.addresses && !op.Find("map") && std::ranges::none_of(op.operands, is_block) &&
         std::ranges::none_of(op.results, is_block);
}

}  // namespace

Latitude::Latitude(const analysis::ModuleFacts& facts, const OpList& ops) {
  for (const ir::Op* op : ops) {
    const lower::OpFacts own = facts.Of(*op);
    promises_apart_ =
        promises_apart_ || (op->is_function() && AttributeMentions(*op, "arg_attrs", "noalias"));
    is_sequential_ = is_sequential_ && KeepsOrder(*op, own);
    if (own.asserts) asserts_.insert(op->offset);
    if (analysis::Computes(facts, *op)) {
      computing_kinds_.insert(op->name);
      if (IsApproximable(facts, *op)) approximable_kinds_.insert(op->name);
    }
    if (own.rigor == lower::Rigor::kFramework) {
      if (!op->operands.empty()) ++framework_ops_[{analysis::ExecutableAround(*op), op->name}];
    } else if (std::ranges::any_of(op->operands, HoldsFloats)) {
      AddFloatOp(facts, *op);
    }
  }
  is_sequential_ = is_sequential_ && !promises_apart_;
}

void Latitude::AddFloatOp(const analysis::ModuleFacts& facts, const ir::Op& op) {
  const std::string_view executable = analysis::ExecutableAround(op);
  const lower::OpFacts own = facts.Of(op);
  const bool is_function = IsApproximable(facts, op);
  const bool reduces = Reduces(facts, op);
  if (is_function) ++functions_[{executable, op.name}];
  if (own.rigor == lower::Rigor::kIeeeButZeros) ++zero_losers_[{executable, op.name}];
  products_ += own.role == lower::Role::kProduct;
  has_sums_ = has_sums_ || !own.addends.empty();
  assumes_finite_ = assumes_finite_ || HasFastMath(op, "nnan") || HasFastMath(op, "ninf");
  ignores_sign_of_zero_ = ignores_sign_of_zero_ || HasFastMath(op, "nsz");
  reassociates_ = reassociates_ || HasFastMath(op, "reassoc") || HasFastMath(op, "arcp");
  reduces_ = reduces_ || reduces;
  reduces_by_comparing_ =
      reduces_by_comparing_ || ((reduces || is_function) && own.ties != lower::Ties::kLoop &&
                                HoldsFloatComparison(facts, op));
}

// Unrolling and peeling only add more of what was there. A kind that is new may stand for a pattern
// of other ops.
bool Latitude::AreReplaced(const Counts& before, const Counts& after) {
  return before.size() != after.size() || std::ranges::any_of(before, [&](const auto& entry) {
           const auto found = after.find(entry.first);
           return found == after.end() || found->second < entry.second;
         });
}

bool Latitude::Rewrites(const Latitude& later) const {
  return AreReplaced(framework_ops_, later.framework_ops_) ||
         AreReplaced(functions_, later.functions_) || reassociates_ || later.reassociates_;
}

bool Latitude::Excuses(made_up::Oddity oddity, const Latitude& later) const {
  switch (oddity) {
    case made_up::Oddity::kNone:
      return false;
    case made_up::Oddity::kNonFinite:
      return Rewrites(later) || assumes_finite_ || later.assumes_finite_ || reduces_by_comparing_ ||
             later.reduces_by_comparing_;
    case made_up::Oddity::kHuge:
      return Rewrites(later);
    case made_up::Oddity::kBounds:
    case made_up::Oddity::kRefused:
      break;
  }
  return AreReplaced(framework_ops_, later.framework_ops_);
}

bool Latitude::LosesFunctionsIn(const Latitude& later) const {
  return !std::ranges::includes(later.computing_kinds_, approximable_kinds_);
}

bool Latitude::ExcusesSignOfZero(const Latitude& later) const {
  const bool distributes = products_ != later.products_ && has_sums_ && later.has_sums_;
  return Rewrites(later) || distributes || AreReplaced(zero_losers_, later.zero_losers_) ||
         ignores_sign_of_zero_ || later.ignores_sign_of_zero_ || reduces_ || later.reduces_;
}

}  // namespace runir::tools

#include "src/tools/compare/op_census.h"

#include <algorithm>
#include <set>

#include "runtime/float_format.h"
#include "src/analysis/graph.h"
#include "src/api/access.h"
#include "src/api/compiled_function.h"

namespace runir::tools {
namespace {

const analysis::ModuleFacts& FactsOf(const Function& function) {
  return api::Access::StateOf(function).program().facts();
}

OpList ComputingOps(const Function& function) {
  OpList ops = OpsOf(function);
  std::erase_if(ops, [&](const ir::Op* op) { return !analysis::Computes(FactsOf(function), *op); });
  return ops;
}

bool HasEffects(const ir::Op& op, const lower::OpFacts& facts) {
  if (op.is_function() || facts.is_terminator || facts.asserts) return false;
  return op.results.empty() || !facts.writes.empty() || facts.keeps_state ||
         facts.bindings != nullptr || std::ranges::any_of(op.operands, analysis::IsBuffer);
}

std::set<std::string> ValuesOf(std::string_view attribute, const Function& function) {
  std::set<std::string> values;
  for (const ir::Op* op : ComputingOps(function)) {
    if (const ir::Attribute value = op->Find(attribute)) values.insert(value.ToString());
  }
  return values;
}

}  // namespace

OpList OpsOf(const Function& function) {
  OpList ops;
  for (const ir::Function* reached :
       analysis::FunctionsReached(FactsOf(function), api::Access::StateOf(function).graph())) {
    ir::Walk(*reached->op, [&](const ir::Op& op) { ops.push_back(&op); });
  }
  return ops;
}

bool HasSeparateResults(const Function& function) {
  const ir::Region& body = *api::Access::StateOf(function).graph().body;
  const size_t count = function.info().results.size();
  return count > 1 && body.blocks.size() == 1 &&
         body.entry().terminator().operands.size() == count &&
         std::ranges::none_of(OpsOf(function), [&](const ir::Op* op) {
           return HasEffects(*op, FactsOf(function).Of(*op));
         });
}

OpList OpsBehind(const Function& function, int result) {
  OpList ops;
  absl::flat_hash_set<const ir::Op*> seen;
  const auto add = [&](const ir::Op* outer) {
    if (outer == nullptr || seen.contains(outer)) return;
    ir::Walk(*outer, [&](const ir::Op& op) {
      if (seen.insert(&op).second) ops.push_back(&op);
    });
  };
  add(api::Access::StateOf(function).graph().body->entry().terminator().operand(result).op);
  for (size_t next = 0; next < ops.size(); ++next) {
    const ir::Op& op = *ops[next];
    for (const ir::Value* operand : op.operands) add(operand->op);
    for (const ir::Function* callee : FactsOf(function).FunctionsUsedBy(op)) add(callee->op);
  }
  return ops;
}

double AssumedShare(const Function& function) {
  double share = FormatOf(kF64).scaled_tolerance;
  for (const ir::Op* op : ComputingOps(function)) {
    for (const ir::Value* result : op->results) {
      const FloatFormat* format = FindFloatFormat(result->type.scalar().value_or(kI1));
      if (format != nullptr) share = std::max(share, format->scaled_tolerance);
    }
  }
  return share;
}

bool IsApproximable(const analysis::ModuleFacts& facts, const ir::Op& op) {
  const lower::OpFacts own = facts.Of(op);
  const auto may_hold_floats = [](const ir::Value* value) {
    return value->type.scalar().value_or(kF32).is_float();
  };
  return (own.role == lower::Role::kCompute || own.role == lower::Role::kPower) &&
         (own.rigor == lower::Rigor::kByRole || own.rigor == lower::Rigor::kFramework) &&
         !own.aliases && !own.addresses && !own.keeps_state && own.callee.empty() &&
         own.bindings == nullptr && !facts.MapsElements(op) &&
         std::ranges::any_of(op.operands, may_hold_floats);
}

bool HaveSameRoundingModes(const Function& a, const Function& b) {
  return ValuesOf("roundingmode", a) == ValuesOf("roundingmode", b);
}

bool AssumesNoOverflow(const Function& function, std::string_view flag) {
  return std::ranges::any_of(ValuesOf("overflowFlags", function), [&](const std::string& flags) {
    return flags.find(flag) != flags.npos;
  });
}

}  // namespace runir::tools

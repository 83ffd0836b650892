#include "src/tools/compare/op_census.h"

#include <algorithm>
#include <set>

#include "runtime/float_format.h"
#include "src/analysis/graph.h"
#include "src/api/access.h"
#include "src/api/compiled_function.h"

namespace runir::tools {
namespace {

std::vector<const ir::Op*> ComputingOps(const Function& function) {
  const api::CompiledFunction& compiled = api::Access::StateOf(function);
  const analysis::ModuleFacts& facts = compiled.program().facts();
  std::vector<const ir::Op*> ops;
  for (const ir::Function* reached : analysis::FunctionsReached(facts, compiled.graph())) {
    ir::Walk(*reached->op, [&](const ir::Op& op) {
      if (analysis::Computes(facts, op)) ops.push_back(&op);
    });
  }
  return ops;
}

std::set<std::string> ValuesOf(std::string_view attribute, const Function& function) {
  std::set<std::string> values;
  for (const ir::Op* op : ComputingOps(function)) {
    if (const ir::Attribute value = op->Find(attribute)) values.insert(value.ToString());
  }
  return values;
}

}  // namespace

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

bool ReplacesFunctions(const Function& earlier, const Function& later) {
  const analysis::ModuleFacts& facts = api::Access::StateOf(earlier).program().facts();
  std::set<std::string_view> kept;
  for (const ir::Op* op : ComputingOps(later)) kept.insert(op->name);
  return std::ranges::any_of(ComputingOps(earlier), [&](const ir::Op* op) {
    return IsApproximable(facts, *op) && !kept.contains(op->name);
  });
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

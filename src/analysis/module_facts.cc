#include "src/analysis/module_facts.h"

namespace runir::analysis {

ModuleFacts::ModuleFacts(const ir::Module& module, const lower::OpTable& table)
    : module_(module), table_(&table) {
  for (const std::string_view name : module.op_names()) {
    const lower::OpDefinition* row = table.Find(name);
    rows_.push_back(row != nullptr ? row->facts : OpFacts{.role = Role::kCompute});
  }
}

ModuleFacts::ModuleFacts(const ir::Module& module, OpFacts (*facts_of)(std::string_view name))
    : module_(module) {
  for (const std::string_view name : module.op_names()) rows_.push_back(facts_of(name));
}

OpFacts ModuleFacts::Of(const ir::Op& op) const {
  const lower::OpDefinition* external =
      table_ != nullptr ? table_->FindExternal(module_, op, RowOf(op)) : nullptr;
  OpFacts facts = external != nullptr ? external->facts : RowOf(op);
  Ask(facts.refine, op, facts);
  return facts;
}

const ir::Function* ModuleFacts::CalleeOf(const ir::Op& op) const {
  return RowOf(op).takes_address ? nullptr : FunctionNamedBy(op);
}

const ir::Function* ModuleFacts::FunctionNamedBy(const ir::Op& op) const {
  return lower::FunctionNamedBy(module_, op, RowOf(op));
}

std::vector<const ir::Function*> ModuleFacts::FunctionsUsedBy(const ir::Op& op) const {
  std::vector<const ir::Function*> used = CallbacksOf(module_, op, RowOf(op));
  if (const ir::Function* named = FunctionNamedBy(op)) used.push_back(named);
  return used;
}

bool ModuleFacts::UsesGlobal(const ir::Op& op) const {
  return !op.SymbolIn(RowOf(op).global).empty();
}

const ir::Op* ModuleFacts::GlobalNamedBy(const ir::Op& op) const {
  return lower::GlobalNamedBy(module_, op, RowOf(op));
}

bool ModuleFacts::MapsElements(const ir::Op& op) const {
  return RowOf(op).ties == lower::Ties::kElements && op.regions.size() == 1 &&
         op.regions[0]->blocks.size() == 1 && op.body().arguments.size() == op.operands.size() &&
         !op.body().ops.empty();
}

ir::ValueSpan OutsOf(const ir::Op& op, const OpFacts& facts) {
  if (!facts.has_outs) return {};
  return Ask(+[](const ir::Op& with_outs) { return with_outs.segment(1); }, op);
}

bool MayWrite(const ir::Op& op, const OpFacts& facts, size_t operand) {
  if (facts.writes.contains(operand)) return true;
  const ir::ValueSpan outs = OutsOf(op, facts);
  return !outs.empty() && static_cast<size_t>(&op.operands[operand] - outs.data()) < outs.size();
}

ir::ValueSpan PassedBy(const ir::Op& op, const OpFacts& facts) {
  return facts.bindings != nullptr ? Ask(facts.bindings, op).passed : op.operands;
}

}  // namespace runir::analysis

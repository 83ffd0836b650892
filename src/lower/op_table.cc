#include "src/lower/op_table.h"

#include <algorithm>

namespace runir::lower {
namespace {

const OpDefinition* FindIn(const OpTable::Definitions& definitions, std::string_view name) {
  const auto found = definitions.find(name);
  return found == definitions.end() ? nullptr : &found->second;
}

}  // namespace

OpDefinition& OpTable::Add(std::string_view name, Handler handler, const OpFacts& facts) {
  return ops_[std::string(name)] = {std::move(handler), nullptr, facts};
}

OpDefinition& OpTable::AddPrepared(std::string_view name, Preparer preparer, const OpFacts& facts) {
  return ops_[std::string(name)] = {nullptr, std::move(preparer), facts};
}

void OpTable::AddYield(std::string_view name) {
  Add(name, nullptr, {.role = Role::kNone, .is_terminator = true}).Expect("any... ->");
}

OpDefinition& OpTable::AddExternal(std::string_view function_name, Handler handler,
                                   const OpFacts& facts) {
  return externals_[std::string(function_name)] = {std::move(handler), nullptr, facts};
}

Contract& OpTable::ContractOf(std::string_view name) {
  std::optional<Contract>& contract = ops_.at(std::string(name)).contract;
  return contract ? *contract : contract.emplace();
}

void OpTable::MarkFrameworks(std::initializer_list<std::string_view> dialects) {
  for (auto& [name, row] : ops_) {
    if (std::ranges::count(dialects, DialectOf(name)) > 0) row.facts.rigor = Rigor::kFramework;
  }
}

std::string_view OpTable::AdviceOn(std::string_view name) const {
  auto found = advice_.find(name);
  if (found == advice_.end()) found = advice_.find(DialectOf(name));
  return found == advice_.end() ? std::string_view() : found->second;
}

const OpDefinition* OpTable::Find(std::string_view name) const { return FindIn(ops_, name); }

const OpDefinition* OpTable::FindExternal(const ir::Module& module, const ir::Op& op,
                                          const OpFacts& facts) const {
  if (!facts.is_call() || FunctionNamedBy(module, op, facts) != nullptr) return nullptr;
  return FindIn(externals_, op.SymbolIn(facts.callee));
}

}  // namespace runir::lower

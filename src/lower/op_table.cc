#include "src/lower/op_table.h"

namespace runir::lower {
namespace {

const OpDefinition* FindIn(const OpTable::Definitions& definitions, std::string_view name) {
  const auto found = definitions.find(name);
  return found == definitions.end() ? nullptr : &found->second;
}

}  // namespace

OpDefinition& OpTable::Add(std::string_view name, Handler handler, OpTraits traits) {
  return ops_[std::string(name)] = {std::move(handler), nullptr, traits};
}

OpDefinition& OpTable::AddPrepared(std::string_view name, Preparer preparer, OpTraits traits) {
  return ops_[std::string(name)] = {nullptr, std::move(preparer), traits};
}

void OpTable::AddYield(std::string_view name) {
  Add(name, nullptr, {.is_terminator = true}).Expect("any... ->");
}

OpDefinition& OpTable::AddExternal(std::string_view function_name, Handler handler,
                                   OpTraits traits) {
  return externals_[std::string(function_name)] = {std::move(handler), nullptr, traits};
}

const OpDefinition* OpTable::Find(std::string_view name) const { return FindIn(ops_, name); }

const OpDefinition* OpTable::FindExternal(std::string_view function_name) const {
  return FindIn(externals_, function_name);
}

}  // namespace runir::lower

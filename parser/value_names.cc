#include "parser/value_names.h"

#include <algorithm>

namespace runir::parser {

ValueNames::Scope::Scope(ValueNames& names, int64_t offset, bool is_isolated)
    : names_(names),
      first_shadowed_(names.shadowed_.size()),
      outer_offset_(std::exchange(names.scope_offset_, offset)),
      outer_visible_depth_(names.visible_depth_),
      is_isolated_(is_isolated) {
  ++names.depth_;
  if (!is_isolated) return;
  names.visible_depth_ = names.depth_;
  outer_undefined_.swap(names.undefined_);
}

ValueNames::Scope::~Scope() {
  for (; names_.shadowed_.size() > first_shadowed_; names_.shadowed_.pop_back()) {
    const auto& [name, binding] = names_.shadowed_.back();
    names_.bindings_.find(name)->second = binding;
  }
  if (is_isolated_) outer_undefined_.swap(names_.undefined_);
  names_.scope_offset_ = outer_offset_;
  names_.visible_depth_ = outer_visible_depth_;
  --names_.depth_;
}

const ValueNames::Binding* ValueNames::Find(std::string_view name) const {
  const auto found = bindings_.find(name);
  if (found == bindings_.end()) return nullptr;
  const Binding& binding = found->second;
  return binding.values.empty() || binding.depth < visible_depth_ ? nullptr : &binding;
}

std::string_view ValueNames::NumberedName(std::string_view name, int32_t number) {
  return arena_.CopyText(fmt::format("{}#{}", name, number));
}

// A result of an unknown op takes its type from the first use that tells.
void ValueNames::Agree(ir::Value& value, const Use& use) const {
  if (!use.type || use.type == value.type || use.type == unknown_) return;
  if (value.type != unknown_) {
    Lexer::Fail(use.offset, "%{} is used as {} here, but its type is {}", value.name,
                use.type.text(), value.type.text());
  }
  value.type = use.type;
}

void ValueNames::Resolve(Use& use) {
  if (use.value != nullptr) return;
  if (const Binding* binding = Find(use.name)) {
    if (use.number >= binding->values.size()) {
      Lexer::Fail(use.offset, "there is no %{0}#{1}: %{0} names {2} value{3}", use.name, use.number,
                  binding->values.size(), binding->values.size() == 1 ? "" : "s");
    }
    use.value = binding->values[use.number];
  } else {
    Use& first = undefined_.try_emplace({use.name, use.number}, use).first->second;
    if (first.value == nullptr) {
      first.value = arena_.New(ir::Value{
          .type = unknown_, .name = use.number == 0 ? use.name : NumberedName(use.name, use.number)});
    }
    first.offset = std::min(first.offset, use.offset);
    use.value = first.value;
  }
  Agree(Mutable(use.value), use);
  use.type = use.value->type;
}

ir::Value* ValueNames::AdoptOrMake(std::string_view name, int32_t number, ir::Type type) {
  const auto found = undefined_.empty() ? undefined_.end() : undefined_.find(std::pair(name, number));
  if (found == undefined_.end() || found->second.offset < scope_offset_) {
    return arena_.New(ir::Value{.type = type});
  }
  Use use = found->second;
  undefined_.erase(found);
  ir::Value& value = Mutable(use.value);
  use.type = std::exchange(value.type, type);
  Agree(value, use);
  return &value;
}

void ValueNames::Define(std::string_view name, int64_t offset, std::span<const ir::Type> types,
                        std::span<const ir::Value*> values) {
  for (int32_t i = 0; i < values.size(); ++i) {
    ir::Value* value = AdoptOrMake(name, i, types[i]);
    value->name = values.size() == 1 || name.empty() ? name : NumberedName(name, i);
    values[i] = value;
  }
  if (name.empty()) return;
  Binding& binding = bindings_[name];
  if (!binding.values.empty() && binding.depth == depth_) {
    Lexer::Fail(offset, "%{} is already defined", name);
  }
  shadowed_.emplace_back(name, std::exchange(binding, {values, depth_}));
}

std::vector<Use> ValueNames::UndefinedUses() const {
  std::vector<Use> uses;
  uses.reserve(undefined_.size());
  for (const auto& [key, use] : undefined_) uses.push_back(use);
  std::ranges::sort(uses, {}, &Use::offset);
  return uses;
}

void ValueNames::ExpectAllDefined() const {
  if (undefined_.empty()) return;
  const Use first = UndefinedUses().front();
  Lexer::Fail(first.offset, "%{} is not defined", first.value->name);
}

void ValueNames::ForgetUsesFrom(int64_t offset) {
  absl::erase_if(undefined_, [offset](const auto& entry) { return entry.second.offset >= offset; });
}

void ValueNames::Clear() {
  bindings_.clear();
  shadowed_.clear();
  undefined_.clear();
}

}  // namespace runir::parser

#include "parser/value_names.h"

#include <algorithm>

#include "parser/invalid_ir.h"

namespace runir::parser {

ValueNames::Scope::Scope(ValueNames& names, int64_t offset, Outside outside)
    : names_(names),
      outer_first_(std::exchange(names.first_in_scope_, names.bindings_.size())),
      outer_first_visible_(names.first_visible_),
      outer_first_taken_(names.first_taken_),
      outer_offset_(std::exchange(names.scope_offset_, offset)),
      was_in_function_(names.is_in_function_),
      is_isolated_(outside == Outside::kIsolated) {
  // The ops of a fragment may come from several printings, each with its own numbering.
  if (outside != Outside::kShared || !was_in_function_) names.first_taken_ = names.first_in_scope_;
  if (!is_isolated_) return;
  names.first_visible_ = names.first_in_scope_;
  names.is_in_function_ = true;
  outer_undefined_.swap(names.undefined_);
}

ValueNames::Scope::~Scope() {
  names_.UnbindFrom(std::exchange(names_.first_in_scope_, outer_first_));
  if (is_isolated_) outer_undefined_.swap(names_.undefined_);
  names_.first_visible_ = outer_first_visible_;
  names_.first_taken_ = outer_first_taken_;
  names_.scope_offset_ = outer_offset_;
  names_.is_in_function_ = was_in_function_;
}

// Names end in running numbers, which this keeps in neighbouring buckets, and so in the cache.
size_t ValueNames::BucketOf(std::string_view name) const {
  uint64_t letters = 0;
  uint64_t number = 0;
  for (const char c : name) {
    if (IsDigit(c)) {
      number = 10 * number + (c - '0');
    } else {
      letters = (letters + std::exchange(number, 0)) * 0x9E3779B97F4A7C15 + c;
    }
  }
  constexpr int kRunBits = 6;
  const uint64_t run = (letters + (number >> kRunBits)) * 0x9E3779B97F4A7C15;
  return ((run >> 32) + number) & (buckets_.size() - 1);
}

const ValueNames::Binding* ValueNames::Find(std::string_view name, int32_t first) const {
  for (int32_t i = buckets_[BucketOf(name)]; i >= first; i = bindings_[i].next) {
    if (bindings_[i].name == name) return &bindings_[i];
  }
  return nullptr;
}

void ValueNames::Bind(const Binding& binding) {
  size_t first = bindings_.size();
  bindings_.push_back(binding);
  if (2 * bindings_.size() > buckets_.size()) {
    buckets_.assign(4 * buckets_.size(), -1);
    first = 0;
  }
  for (size_t i = first; i < bindings_.size(); ++i) {
    bindings_[i].next = std::exchange(buckets_[BucketOf(bindings_[i].name)], i);
  }
}

void ValueNames::UnbindFrom(int32_t first) {
  for (; bindings_.size() > first; bindings_.pop_back()) {
    buckets_[BucketOf(bindings_.back().name)] = bindings_.back().next;
  }
}

std::string_view ValueNames::NumberedName(std::string_view name, int32_t number) {
  return arena_.CopyText(fmt::format("{}#{}", name, number));
}

// A result of an unknown op takes its type from the first use that tells.
void ValueNames::Agree(ir::Value& value, const Use& use) const {
  if (!use.type || use.type == value.type || use.type == unknown_) return;
  if (value.type != unknown_) {
    FailInvalidIr(use.offset, "%{} is used as {} here, but its type is {}", value.name,
                  use.type.text(), value.type.text());
  }
  value.type = use.type;
}

void ValueNames::Resolve(Use& use) {
  if (use.value != nullptr) return;
  if (const Binding* binding = Find(use.name, first_visible_)) {
    if (use.number >= binding->count) {
      FailInvalidIr(use.offset, "there is no %{0}#{1}: %{0} names {2} value{3}", use.name,
                    use.number, binding->count, binding->count == 1 ? "" : "s");
    }
    use.value = binding->values[use.number];
  } else {
    Use& first = undefined_.try_emplace({use.name, use.number}, use).first->second;
    if (first.value == nullptr) {
      first.value = arena_.New(
          ir::Value{.type = unknown_,
                    .name = use.number == 0 ? use.name : NumberedName(use.name, use.number)});
    }
    first.offset = std::min(first.offset, use.offset);
    use.value = first.value;
  }
  Agree(Mutable(use.value), use);
  use.type = use.value->type;
}

ir::Value* ValueNames::AdoptOrMake(std::string_view name, int32_t number, ir::Type type) {
  const auto found =
      undefined_.empty() ? undefined_.end() : undefined_.find(std::pair(name, number));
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
  if (Find(name, first_taken_) != nullptr) FailInvalidIr(offset, "%{} is already defined", name);
  Bind({name, values.data(), static_cast<int32_t>(values.size())});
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
  FailInvalidIr(first.offset, "%{} is not defined", first.value->name);
}

void ValueNames::ForgetUsesFrom(int64_t offset) {
  absl::erase_if(undefined_, [offset](const auto& entry) { return entry.second.offset >= offset; });
}

void ValueNames::Clear() {
  UnbindFrom(0);
  undefined_.clear();
}

}  // namespace runir::parser

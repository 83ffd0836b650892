#include "parser/op_draft.h"

#include <algorithm>
#include <numeric>

namespace runir::parser {

void OpDraft::Add(const Use& use) { operands.push_back(use); }

void OpDraft::Add(Use use, ir::Type type) {
  use.type = type;
  Add(use);
}

void OpDraft::Add(std::span<const Use> uses) {
  for (const Use& use : uses) Add(use);
}

void OpDraft::AddSegment(std::span<const Use> uses) {
  Add(uses);
  segments.push_back(std::ssize(uses));
}

void OpDraft::EndSegment() {
  segments.push_back(std::ssize(operands) - std::reduce(segments.begin(), segments.end()));
}

Use& OpDraft::operand(int index) {
  if (index >= operands.size()) {
    Lexer::Fail(offset, "'{}' needs at least {} operand{}, but has {}", name, index + 1,
                index == 0 ? "" : "s", operands.size());
  }
  return operands[index];
}

ir::Attribute OpDraft::Find(std::string_view attribute) const {
  return FindAttribute(attributes, attribute);
}

void OpDraft::Set(std::string_view attribute, ir::Attribute value) {
  Remove(attribute);
  attributes.push_back({attribute, value});
}

ir::Attribute OpDraft::Remove(std::string_view attribute) {
  auto* found = std::ranges::find(attributes, attribute, &ir::NamedAttribute::name);
  if (found == attributes.end()) return {};
  const ir::Attribute value = found->value;
  attributes.erase(found);
  return value;
}

void OpDraft::Rename(std::string_view from, std::string_view to) {
  if (const ir::Attribute value = Remove(from)) Set(to, value);
}

ir::Block& OpDraft::body() const {
  if (regions.empty() || regions[0]->blocks.size() != 1) {
    Lexer::Fail(offset, "'{}' needs a region with one block", name);
  }
  return Mutable(regions[0]->blocks[0]);
}

}  // namespace runir::parser

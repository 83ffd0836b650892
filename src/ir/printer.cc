#include "src/ir/printer.h"

#include <algorithm>
#include <vector>

namespace runir::ir {
namespace {

std::string ValueList(ValueSpan values, bool with_types) {
  std::string text;
  for (const Value* value : values) {
    text += fmt::format("{}%{}", text.empty() ? "" : ", ", value->id);
    if (with_types) text += fmt::format(": {}", value->type.text());
  }
  return text;
}

void PrintAttributes(const Op& op, std::string& out) {
  std::vector<NamedAttribute> sorted(op.attributes.begin(), op.attributes.end());
  std::ranges::sort(sorted, {}, &NamedAttribute::name);
  const char* separator = " {";
  for (const NamedAttribute& attribute : sorted) {
    out += fmt::format("{}{} = {}", separator, attribute.name, attribute.value.ToString());
    separator = ", ";
  }
  if (!sorted.empty()) out += '}';
}

void Print(const Op& op, const std::string& indent, std::string& out) {
  out += indent;
  if (!op.results.empty()) out += ValueList(op.results, true) + " = ";
  out += fmt::format("{}({})", op.name, ValueList(op.operands, false));
  for (const Block* successor : op.successors) out += fmt::format(" ^{}", successor->index);
  PrintAttributes(op, out);
  for (const Region* region : op.regions) {
    out += " {\n";
    for (const Block* block : region->blocks) {
      out += fmt::format("{}^{}({}):\n", indent, block->index, ValueList(block->arguments, true));
      for (const Op* inner : block->ops) Print(*inner, indent + "  ", out);
    }
    out += indent + '}';
  }
  out += '\n';
}

}  // namespace

std::string PrintGeneric(const Op& op) {
  std::string out;
  Print(op, "", out);
  return out;
}

}  // namespace runir::ir

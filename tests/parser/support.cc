#include "tests/parser/support.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>

#include "parser/characters.h"
#include "parser/parse.h"
#include "runtime/error.h"

namespace runir::parser {
namespace {

using ir::AttributeKind;

std::string ValueList(ir::ValueSpan values) {
  std::string text;
  for (const ir::Value* value : values)
    text += fmt::format(" %{}:{}", value->id, value->type.text());
  return text;
}

std::string AttributeText(ir::Attribute attribute) {
  std::string text;
  if (attribute.is(AttributeKind::kArray)) {
    for (const ir::Attribute element : attribute.AsArray()) text += AttributeText(element) + ' ';
    return '[' + text + ']';
  }
  const bool holds_ints = attribute.is(AttributeKind::kElements) && attribute.AsElements().data &&
                          attribute.type().scalar()->is_integer();
  if (holds_ints || attribute.is(AttributeKind::kIntArray)) {
    for (const int64_t element : attribute.AsInts()) text += fmt::format("{} ", element);
    return '[' + text + ']';
  }
  if (attribute.is(AttributeKind::kUnit)) return "1";
  if (attribute.is(AttributeKind::kInteger)) return std::to_string(attribute.AsInt());
  if (attribute.is(AttributeKind::kString)) return std::string(attribute.AsString());
  if (attribute.is(AttributeKind::kDialect) && !attribute.dialect_body().parameters.empty()) {
    // One spelling of an enum names it first.
    std::span<const ir::NamedAttribute> parameters = attribute.dialect_body().parameters;
    if (parameters.size() == 2 && !Contains(attribute.dialect_name(), "."))
      parameters = parameters.last(1);
    for (const ir::NamedAttribute& parameter : parameters) {
      text += fmt::format("{}{}{}", text.empty() ? "" : ",", parameter.name,
                          AttributeText(parameter.value));
    }
    return text;
  }
  return attribute.ToString();
}

// What only the generic form states, since the op's name or its types imply it.
bool IsImplied(const ir::Op& op, std::string_view attribute) {
  return (attribute == "function_type" && op.name == "util.initializer") ||
         (attribute == "tied_operands" && op.name == "func.func");
}

bool HasImpliedBody(const ir::Op& op) {
  return op.name.starts_with("linalg.") && op.name != "linalg.generic" && op.name != "linalg.map" &&
         op.name != "linalg.reduce";
}

void Print(const ir::Op& op, std::string& out) {
  out += fmt::format("{} = {}{}", ValueList(op.results), op.name, ValueList(op.operands));
  for (const ir::Block* successor : op.successors) out += fmt::format(" ^{}", successor->index);
  std::vector sorted(op.attributes.begin(), op.attributes.end());
  std::ranges::sort(sorted, {}, &ir::NamedAttribute::name);
  for (const ir::NamedAttribute& attribute : sorted) {
    if (IsImplied(op, attribute.name)) continue;
    out += fmt::format(" {}={}", attribute.name, AttributeText(attribute.value));
  }
  out += '\n';
  if (HasImpliedBody(op)) return;
  for (const ir::Region* region : op.regions) {
    out += "{\n";
    for (const ir::Block* block : region->blocks) {
      out += fmt::format("^{}{}\n", block->index, ValueList(block->arguments));
      for (const ir::Op* inner : block->ops) Print(*inner, out);
    }
    out += "}\n";
  }
}

// Numbers the values by their first appearance, since implied bodies take ids too.
std::string Renumber(std::string_view text) {
  std::vector<std::string_view> ids;
  std::string out;
  for (size_t mark = text.find('%'); mark != std::string_view::npos; mark = text.find('%')) {
    if (text.substr(0, mark).find("func.func") != std::string_view::npos) ids.clear();
    const std::string_view id = text.substr(mark, text.find(':', mark) - mark);
    if (std::ranges::count(ids, id) == 0) ids.push_back(id);
    out += fmt::format("{}%{}", text.substr(0, mark), std::ranges::find(ids, id) - ids.begin());
    text.remove_prefix(mark + id.size());
  }
  return out.append(text);
}

}  // namespace

ir::ModulePtr ParseTexts(const std::vector<std::string>& texts) {
  std::string whole;
  std::vector<Stretch> stretches;
  for (const std::string& text : texts) {
    const int64_t begin = std::ssize(whole);
    whole += text;
    stretches.push_back({.ranges = {{begin, std::ssize(whole)}}});
  }
  return ParseModule(std::make_shared<ir::Source>("test", whole), stretches);
}

ir::ModulePtr ParseText(const std::string& text) { return ParseTexts({text}); }

std::string ErrorOf(const std::string& text) {
  try {
    ParseText(text);
  } catch (const Error& error) {
    const ir::Source source("test", text);
    const ir::Location location = source.Locate(error.origin().offset);
    return fmt::format("{}:{}: {}", location.line, location.column, error.message());
  }
  return "no error";
}

std::string GraphOf(const std::string& text) {
  std::string out;
  Print(ParseText(text)->root(), out);
  return Renumber(out);
}

}  // namespace runir::parser

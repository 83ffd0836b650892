#include "src/tools/extract/slice_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "src/analysis/graph.h"
#include "src/api/spelling.h"
#include "src/tools/extract/op_copier.h"

namespace runir::tools {
namespace {

// A fragment may only name a constant, which then has no text to copy.
std::string ImpliedConstantText(const ir::Op& op) {
  const ir::Attribute value = op.Find("value");
  std::string text = value ? value.ToString() : "";
  // MLIR reads neither "1" nor "inf" as a float.
  if (value.is(ir::AttributeKind::kFloat)) {
    text = fmt::format("0x{:016X} : {}", value.AsBits(), value.type().text());
  }
  return fmt::format("%{} = \"{}\"() {}: () -> {}\n", op.result().name, op.name,
                     value ? fmt::format("{{value = {}}} ", text) : "", op.result().type.text());
}

class SlicePrinter {
 public:
  SlicePrinter(const ir::Module& module, const Slice& slice, const SliceEdits& edits)
      : module_(module), slice_(slice), edits_(edits), copier_(module) {
    // One of several results has no name that an argument could take.
    for (const ir::Value* argument : slice.arguments) {
      if (argument->op == nullptr || argument->op->results.size() == 1) continue;
      std::string name = fmt::format("%from_{}", argument->name);
      std::ranges::replace(name, '#', '_');
      copier_.renamed()[fmt::format("%{}", argument->name)] = name;
      if (argument->name.ends_with("#0")) {
        copier_.renamed()[fmt::format("%{}", argument->name.substr(0, argument->name.size() - 2))] =
            name;
      }
    }
  }

  SliceText Print() {
    const ir::Op& owner = *slice_.block->parent->parent;
    std::string name = edits_.function;
    while (std::ranges::count(slice_.definitions, module_.FindSymbol(name, &owner)) > 0)
      name += "_cut";
    std::vector<std::string> parameters;
    for (const ir::Value* argument : slice_.arguments) {
      parameters.push_back(fmt::format(
          "{}: {}", copier_.Renamed(fmt::format("%{}", argument->name)), argument->type.text()));
    }
    for (const auto& [place, type] : edits_.unused_arguments) {
      parameters.insert(parameters.begin() + place, fmt::format("%unused_{}: {}", place, type));
    }
    std::vector<std::string> values;
    std::vector<std::string> types;
    for (const ir::Value* result : slice_.results) {
      values.push_back(fmt::format("%{}", result->name));
      types.emplace_back(result->type.text());
    }
    const std::string type_list = absl::StrJoin(types, ", ");
    std::string body = fmt::format(
        "{} @{}({}) -> {} {{\n",
        api::FunctionKeywordLike(analysis::FunctionAround(module_, *slice_.block->ops.front())),
        KeyText(name), absl::StrJoin(parameters, ", "),
        types.size() == 1 ? type_list : "(" + type_list + ")");
    for (const ir::Op* op : slice_.ops) body += Copy(*op, "  ");
    body += values.empty()
                ? "  return\n}\n"
                : fmt::format("  return {} : {}\n}}\n", absl::StrJoin(values, ", "), type_list);
    copier_.renamed().clear();
    for (const ir::Op* definition : slice_.definitions) body += Copy(*definition, "");
    return {name, copier_.Finish(body)};
  }

 private:
  std::string Copy(const ir::Op& op, const std::string& indent) {
    if (op.is_implied()) return indent + ImpliedConstantText(op);
    const bool is_edited = edits_.bypassed != nullptr && analysis::IsWithin(*edits_.bypassed, op);
    return copier_.Lines(op, is_edited ? WithBypass(op) : copier_.Text({op.begin, op.end}), indent);
  }

  // Another region may reuse the name of the bypassed result, so it is renamed only in its own.
  std::string WithBypass(const ir::Op& outer) {
    const ir::Op& op = *edits_.bypassed;
    const int64_t region_end = std::max(op.end, op.parent->parent->blocks.back()->ops.back()->end);
    std::string text = copier_.Text({outer.begin, op.begin});
    absl::StripTrailingAsciiWhitespace(&text);
    const std::string name = fmt::format("%{}", op.result().name);
    copier_.renamed()[name] = copier_.Renamed(fmt::format("%{}", edits_.stand_in->name));
    text += copier_.Text({op.end, region_end});
    copier_.renamed().erase(name);
    return text + copier_.Text({region_end, outer.end});
  }

  const ir::Module& module_;
  const Slice& slice_;
  const SliceEdits& edits_;
  OpCopier copier_;
};

}  // namespace

SliceText PrintSlice(const ir::Module& module, const Slice& slice, const SliceEdits& edits) {
  return SlicePrinter(module, slice, edits).Print();
}

}  // namespace runir::tools

#include "src/plan/fuse/print.h"

#include <set>

#include "src/plan/fuse/describe.h"

namespace runir::plan {
namespace {

std::string_view FormOf(const Nest& nest) {
  if (nest.sequential) return "sequential";
  return nest.is_reduction() ? "reduction" : nest.is_row() ? "row" : "map";
}

// The element at a point, such as "a3[8*i0 + i1 + 2]".
std::string PrintAccess(const Access& access, absl::FunctionRef<std::string(ArrayId)> name_of) {
  const prim::Layout& layout = access.layout;
  std::string sum;
  const auto add = [&](const std::string& term) { sum += (sum.empty() ? "" : " + ") + term; };
  for (int axis = 0; axis < layout.rank(); ++axis) {
    const int64_t stride = layout.strides[axis];
    if (stride == 0 || layout.shape[axis] == 1) continue;
    add(stride == 1 ? fmt::format("i{}", axis) : fmt::format("{}*i{}", stride, axis));
  }
  if (access.shift != kNoArray) add(name_of(access.shift));
  if (layout.offset != 0 || sum.empty()) add(std::to_string(layout.offset));
  return fmt::format("{}[{}]", name_of(access.array), sum);
}

}  // namespace

std::string Indented(std::string_view lines) {
  std::string text;
  for (const char c : lines) {
    if (text.empty() || text.back() == '\n') text += "  ";
    text += c;
  }
  return text;
}

std::string Print(const Nest& nest, absl::FunctionRef<std::string(ArrayId)> name_of,
                  const PassLog& log) {
  std::string text;
  for (size_t k = 0; k < nest.inputs.size(); ++k) {
    text += fmt::format("input {}: {}\n", k, PrintAccess(nest.inputs[k], name_of));
  }
  for (size_t k = 0; k < nest.tables.size(); ++k) {
    text += fmt::format("table {}: {}\n", k, PrintAccess(nest.tables[k], name_of));
  }
  for (size_t k = 0; k < nest.outputs.size(); ++k) {
    const Output& output = nest.outputs[k];
    text += fmt::format("output {}: {}{}\n", k, PrintAccess(output.window, name_of),
                        output.is_partial() ? ", init " + PrintAccess(output.init, name_of) : "");
  }
  if (nest.is_reduction()) {
    text += fmt::format("start:\n{}update:\n{}body:\n{}", Indented(nest.start.ToString()),
                        Indented(nest.update.ToString()), Indented(nest.body.ToString()));
  } else {
    text += nest.body.ToString();
  }
  return fmt::format("{} {}{}\n{}", FormOf(nest), DescribeExtents(nest), log.LinesOf(nest.origins),
                     Indented(text));
}

std::string NameInGraph(ArrayId array) { return fmt::format("a{}", array); }

std::string Print(const Graph& graph, const PassLog& log) {
  std::set<ArrayId> mentioned;
  const auto name_of = [&](ArrayId array) {
    mentioned.insert(array);
    return NameInGraph(array);
  };
  std::string nests;
  for (const Nest& nest : graph.nests) nests += Print(nest, name_of, log);
  std::string arrays;
  for (const ArrayId id : mentioned) {
    const Array& array = graph.arrays[id];
    arrays +=
        fmt::format("{}: {}x{}{}{}\n", NameInGraph(id), array.count, array.type.ToString(),
                    array.constant ? ", constant" : "", graph.is_result[id] ? ", result" : "");
  }
  return arrays + nests;
}

}  // namespace runir::plan

// Nests and graphs as text. docs/walkthrough.md shows how to read it.
#pragma once

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "src/plan/fuse/graph.h"
#include "src/plan/fuse/pass_log.h"

namespace runir::plan {

// Puts two spaces before each line.
std::string Indented(std::string_view lines);

// A heading, and then the operands and the bodies, indented.
std::string Print(const Nest& nest, absl::FunctionRef<std::string(ArrayId)> name_of,
                  const PassLog& log);

std::string NameInGraph(ArrayId array);
std::string Print(const Graph& graph, const PassLog& log);

}  // namespace runir::plan

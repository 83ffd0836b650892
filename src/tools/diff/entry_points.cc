#include "src/tools/diff/entry_points.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "src/tools/graph.h"

namespace runir::tools {
namespace {

int DepthOf(const ir::Function* function) {
  int depth = 0;
  for (const ir::Op* op = function->op; op != nullptr; op = op->parent_op()) ++depth;
  return depth;
}

}  // namespace

FunctionList EntryPoints(const ir::Module& module) {
  FunctionList functions;
  for (const ir::Function& function : module.functions()) {
    if (function.body != nullptr) functions.push_back(&function);
  }
  if (functions.empty()) return {};
  const int outermost = DepthOf(std::ranges::min(functions, {}, DepthOf));
  std::erase_if(functions, [&](auto* function) { return DepthOf(function) > outermost; });
  if (std::ranges::any_of(functions, &ir::Function::is_public)) {
    std::erase_if(functions, [](auto* function) { return !function->is_public; });
    return functions;
  }
  absl::flat_hash_set<const ir::Function*> called;
  for (const ir::Function* caller : functions) {
    ir::Walk(*caller->op, [&](const ir::Op& op) {
      if (const ir::Function* callee = CalleeOf(module, op); callee != caller)
        called.insert(callee);
    });
  }
  std::erase_if(functions, [&](auto* function) { return called.contains(function); });
  return functions;
}

const ir::Function* WrappedBy(const ir::Module& module, const ir::Function& function) {
  const ir::Function* wrapped = nullptr;
  for (const ir::Op* op : function.body->entry().ops) {
    const bool only_converts = op->name == "func.return" || op->name.starts_with("hal.") ||
                               op->name == "tensor.dim" || op->name == "tensor.cast" ||
                               (op->name == "arith.constant" && !op->result().type.is_shaped());
    if (only_converts) continue;
    if (wrapped != nullptr || op->name != "func.call") return nullptr;
    wrapped = CalleeOf(module, *op);
  }
  return wrapped;
}

bool RunsTextIn(const ir::Module& module, const ir::Function& function, ir::TextRange range) {
  const auto is_inside = [range](const ir::Op* op) {
    return op->offset >= range.begin && op->offset < range.end;
  };
  return function.is_fragment || std::ranges::any_of(module.globals(), is_inside) ||
         std::ranges::any_of(module.initializers(), is_inside, &ir::Function::op) ||
         std::ranges::any_of(FunctionsReached(module, function), is_inside, &ir::Function::op);
}

}  // namespace runir::tools

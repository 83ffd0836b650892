#include "src/analysis/graph.h"

#include "src/lower/declared.h"

namespace runir::analysis {

bool IsBuffer(const ir::Value* value) {
  return lower::Declared::Of(value->type).kind == lower::Value::Kind::kMemRef;
}

const ir::Op& OwnerOf(const ir::Value& value) {
  return value.op != nullptr ? *value.op : *value.block->parent->parent;
}

bool IsWithin(const ir::Op& op, const ir::Op& outer) {
  const ir::Op* around = &op;
  while (around != nullptr && around != &outer) around = around->parent_op();
  return around != nullptr;
}

}  // namespace runir::analysis

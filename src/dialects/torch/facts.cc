#include "src/dialects/torch/facts.h"

#include <algorithm>
#include <numeric>

#include "src/analysis/constants.h"

namespace runir::torch {

ir::ValueSpan ListItems(const ir::Value& list) {
  if (list.op == nullptr || list.op->name != "torch.prim.ListConstruct") return {};
  return list.op->operands;
}

IndexUses TableAndRows(const ir::Op& op) { return {{&op.operand(1), &op.operand(0), 0}}; }

// Along an unknown dim, only 0 is sure to be in range.
IndexUses TableDimAndIndices(const ir::Op& op) {
  const std::optional<int64_t> dim = analysis::ConstantInt(op.operand(1));
  return {{&op.operand(2), dim ? &op.operand(0) : nullptr, dim}};
}

IndexUses TableAndIndexList(const ir::Op& op) {
  IndexUses uses;
  for (const ir::Value* index : ListItems(op.operand(1))) {
    uses.push_back({index, &op.operand(0), std::ssize(uses)});
  }
  return uses;
}

std::optional<Dims> SwappedAxes(int rank, int64_t a, int64_t b) {
  if (std::min(a, b) < -rank || std::max(a, b) >= rank) return std::nullopt;
  Dims order(rank);
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[(a + rank) % rank], order[(b + rank) % rank]);
  return order;
}

}  // namespace runir::torch

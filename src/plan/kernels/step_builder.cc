#include "src/plan/kernels/step_builder.h"

#include <algorithm>
#include <utility>

#include "runtime/memory.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/describe.h"
#include "src/plan/kernels/code_cache.h"

namespace runir::plan {
namespace {

template <typename Description>
Description DescribeOperands(const Graph& graph, const Node& node) {
  Description kernel;
  kernel.extents = node.extents;
  for (const Access& input : node.inputs) {
    kernel.inputs.push_back({graph.type(input), input.layout.strides});
  }
  for (const Access& table : node.tables) kernel.tables.push_back(graph.type(table));
  for (const Node::Output& output : node.outputs) {
    kernel.outputs.push_back({graph.type(output.window), output.window.layout.strides});
  }
  return kernel;
}

jit::VectorKernel CompileVector(const Target& target, Node node) {
  if (!node.is_fold()) {
    auto kernel = DescribeOperands<jit::RowKernel>(target.graph, node);
    kernel.body = std::move(node.finish);
    return target.code.Get(kernel);
  }
  auto kernel = DescribeOperands<jit::FoldKernel>(target.graph, node);
  kernel.parallel_rank = node.parallel_rank;
  kernel.start = std::move(node.start);
  kernel.step = std::move(node.step);
  kernel.finish = std::move(node.finish);
  return target.code.Get(kernel);
}

// Drops the axes of extent 1, but for those of the grid whose index is used, which it returns.
std::vector<int> Squeeze(Node& box, int grid_rank) {
  std::vector<int> indexed;
  for (int axis = 0; axis < grid_rank; ++axis) {
    if (box.uses_index(axis)) indexed.push_back(axis);
    ForEachStrided(box, [&](Access& access) { access.layout.strides[axis] = 0; });
  }
  std::vector<int> order = indexed;
  for (int axis = grid_rank; axis < box.parallel_rank; ++axis) {
    if (box.extents[axis] > 1) order.push_back(axis);
  }
  if (order.size() == indexed.size()) order.push_back(-1);
  const int parallel_rank = static_cast<int>(order.size());
  for (int axis = box.parallel_rank; axis < box.rank(); ++axis) order.push_back(axis);
  ReorderAxes(box, order, parallel_rank);
  MergeAxes(box);
  return indexed;
}

}  // namespace

void StepBuilder::ForEachVariant(absl::FunctionRef<void(int variant)> add_calls) {
  for (int variant = 0; variant < grid_.variants(); ++variant) {
    variants_.emplace_back();
    scratch_used_ = 0;
    add_calls(variant);
  }
}

int64_t StepBuilder::Reserve(int64_t bytes) {
  const int64_t offset = scratch_used_;
  scratch_used_ += RoundUp(bytes, kCacheLine);
  info_.scratch_bytes = std::max(info_.scratch_bytes, scratch_used_);
  return offset;
}

ArrayId StepBuilder::AddScratch(ElementType type, int64_t count) {
  const ArrayId array = target_.graph.AddArray({type, count});
  scratch_offsets_[array] = Reserve(count * type.bytes());
  return array;
}

Pointer StepBuilder::PointerTo(const Access& access, bool written, bool moves) {
  const int64_t bytes = target_.graph.type(access).bytes();
  Pointer pointer = {.offset = access.layout.offset * bytes};
  if (IsScratch(access.array)) {
    pointer.offset += scratch_offsets_[access.array];
    return pointer;
  }
  for (int axis = 0; moves && axis < grid_.rank(); ++axis) {
    pointer.strides.push_back(access.layout.strides[axis] * bytes);
  }
  auto operand = std::ranges::find_if(operands_, [&](const Step::Operand& other) {
    return other.array == access.array && other.shift == access.shift;
  });
  if (operand == operands_.end()) {
    operand = operands_.insert(operand, {.array = access.array, .shift = access.shift});
  }
  operand->written |= written;
  pointer.operand = static_cast<int>(operand - operands_.begin());
  return pointer;
}

Call& StepBuilder::AddCall(Call::Kind kind, const jit::Code& code) {
  const auto is_same = [&](const jit::Code& other) {
    return other.bytes().data() == code.bytes().data();
  };
  if (std::ranges::none_of(info_.code, is_same)) info_.code.push_back(code);
  return variants_.back().emplace_back(Call{.kind = kind, .code = code});
}

void StepBuilder::AddVector(Node box) {
  std::vector<Pointer> pointers(1);
  for (const Access& input : box.inputs) pointers.push_back(PointerTo(input, false));
  for (const Access& table : box.tables) pointers.push_back(PointerTo(table, false, false));
  for (const Node::Output& output : box.outputs) pointers.push_back(PointerTo(output.window, true));

  std::vector<int> indexed_axes = Squeeze(box, grid_.rank());
  std::vector<prim::Check> checks;
  for (const Body* body : box.bodies()) {
    checks.insert(checks.end(), body->checks.begin(), body->checks.end());
  }
  const int rank = box.rank();
  const jit::VectorKernel kernel = CompileVector(target_, std::move(box));
  info_.vectorized &= kernel.vectorized;
  pointers[0].offset = Reserve(kernel.scratch_bytes);

  Call& call = AddCall(Call::Kind::kVector, kernel.code);
  call.pointers = std::move(pointers);
  call.indexed_axes = std::move(indexed_axes);
  call.rank = rank;
  call.checks = std::move(checks);
}

void StepBuilder::AddTiles(const jit::ContractionKernel& kernel, const Access& lhs,
                           const Access& rhs, ArrayId partial_sums,
                           std::span<const Access> operands) {
  Call& call = AddCall(Call::Kind::kTiles, target_.code.Get(kernel));
  call.pointers = {PointerTo(lhs, false), PointerTo(rhs, false),
                   partial_sums == kNoArray ? Pointer{} : PointerTo({partial_sums}, true)};
  for (size_t k = 0; k < operands.size(); ++k) {
    const bool is_output = k + kernel.epilogue.results.size() >= operands.size();
    call.pointers.push_back(PointerTo(operands[k], is_output));
  }
}

Access StepBuilder::AddRead(const Access& from) {
  Access first = from;
  Access copy = {.layout = from.layout};
  copy.layout.offset = 0;
  int64_t count = 1;
  for (int axis = 0; axis < from.layout.rank(); ++axis) {
    const int64_t reach = from.layout.strides[axis] * (from.layout.shape[axis] - 1);
    count += std::abs(reach);
    first.layout.offset += std::min<int64_t>(reach, 0);
    copy.layout.offset -= std::min<int64_t>(reach, 0);
  }
  const ConstantPtr constant = target_.graph.arrays[from.array].constant;
  copy.array = AddScratch(constant->type(), count);
  Call call = {.kind = Call::Kind::kRead, .count = count, .constant = constant};
  call.pointers = {PointerTo(first, false), PointerTo({copy.array}, true)};
  variants_.back().push_back(std::move(call));
  return copy;
}

Step StepBuilder::Finish(std::string kind, std::span<const Node* const> nodes) && {
  Step step = {.operands = std::move(operands_)};
  bool in_order = false;
  info_.kind = std::move(kind);
  for (const Node* node : nodes) {
    if (!info_.detail.empty()) info_.detail += "; ";
    info_.detail += Describe(*node);
    info_.flops += Flops(*node);
    ForEachStrided(*node, [&](const Access& access) {
      const Array& array = target_.graph.arrays[access.array];
      if (std::ranges::count(step.operands, access.array, &Step::Operand::array) == 0) return;
      info_.bytes += std::min(array.count, Footprint(access.layout)) * array.type.bytes();
    });
    step.origins.insert(step.origins.end(), node->origins.begin(), node->origins.end());
    in_order |= node->sequential;
  }
  step.kernel = std::make_shared<TiledKernel>(std::move(info_), std::move(grid_),
                                              std::move(variants_), in_order);
  return step;
}

}  // namespace runir::plan

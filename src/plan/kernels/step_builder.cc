#include "src/plan/kernels/step_builder.h"

#include <algorithm>
#include <utility>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/describe.h"
#include "src/plan/kernels/code_cache.h"

namespace runir::plan {
namespace {

// What the JIT needs of a nest: types and strides, but neither arrays nor offsets.
jit::VectorNest ToVectorNest(const Graph& graph, Nest nest) {
  jit::VectorNest result = {.extents = std::move(nest.extents),
                            .reduction_rank = nest.reduction_rank,
                            .start = std::move(nest.start),
                            .update = std::move(nest.update),
                            .body = std::move(nest.body)};
  for (Access& input : nest.inputs) {
    result.inputs.push_back({graph.type(input), std::move(input.layout.strides)});
  }
  for (const Access& table : nest.tables) result.tables.push_back({graph.type(table)});
  for (Output& output : nest.outputs) {
    result.outputs.push_back({graph.type(output.window), std::move(output.window.layout.strides)});
  }
  return result;
}

// Drops the axes of extent 1, but for a row's, and those of the grid whose index is used, which it
// returns.
std::vector<int> Squeeze(Nest& box, int grid_rank) {
  std::vector<int> indexed;
  for (int axis = 0; axis < grid_rank; ++axis) {
    if (box.uses_index(axis)) indexed.push_back(axis);
    ForEachStrided(box, [&](Access& access) { access.layout.strides[axis] = 0; });
  }
  std::vector<int> order = indexed;
  for (int axis = grid_rank; axis < box.parallel_rank(); ++axis) {
    if (box.extents[axis] > 1 || (axis + 1 == box.rank() && box.is_row())) order.push_back(axis);
  }
  if (order.size() == indexed.size()) order.push_back(-1);
  const int parallel_rank = static_cast<int>(order.size());
  for (int axis = box.parallel_rank(); axis < box.rank(); ++axis) order.push_back(axis);
  ReorderAxes(box, order, parallel_rank);
  MergeAxes(box);
  return indexed;
}

}  // namespace

void StepBuilder::ForEachVariant(absl::FunctionRef<void(int variant)> add_calls) {
  for (int variant = 0; variant < grid_.variants(); ++variant) {
    scratch_used_ = 0;
    add_calls(variant);
    variants_.push_back(std::exchange(calls_, {}));
  }
}

ArrayId StepBuilder::AddSelector(Nest box) {
  box.reduction_rank = box.rank() - grid_.rank();
  const ArrayId selector = AddScratch(kI32, 1);
  box.outputs = {{.window = {selector, {box.extents, Dims(box.rank())}}}};
  const bool vectorized = info_.vectorized;  // It is too little of the work to count.
  AddVector(std::move(box));
  info_.vectorized = vectorized;
  return selector;
}

void StepBuilder::AddSwitch(ArrayId selector, int64_t count,
                            absl::FunctionRef<void(int number)> add_case) {
  AddCases(Call::Kind::kSwitch, selector, count, add_case);
}

void StepBuilder::AddWalk(const Walk& walk, ArrayId selector,
                          absl::FunctionRef<void(int64_t length)> add_run) {
  const auto add_case = [&](int units) {
    if (walk.LengthOf(units) > 0) add_run(walk.LengthOf(units));
  };
  AddCases(Call::Kind::kWalk, selector, walk.UnitsIn(walk.extent) + 1, add_case).walk = walk;
}

Call& StepBuilder::AddCases(Call::Kind kind, ArrayId selector, int64_t count,
                            absl::FunctionRef<void(int number)> add_case) {
  Call call = {.kind = kind};
  if (selector != kNoArray) call.pointers = {PointerTo({selector}, false, false)};
  std::vector<Call> before = std::exchange(calls_, {});
  const int64_t scratch_before = scratch_used_;
  for (int number = 0; number < count; ++number) {
    add_case(number);
    call.cases.push_back(std::exchange(calls_, {}));
    scratch_used_ = scratch_before;
  }
  calls_ = std::move(before);
  return calls_.emplace_back(std::move(call));
}

int64_t StepBuilder::Reserve(int64_t bytes) {
  const int64_t offset = scratch_used_;
  scratch_used_ += RoundUp(bytes, kCacheLine);
  info_.scratch_bytes = std::max(info_.scratch_bytes, scratch_used_);
  return offset;
}

ArrayId StepBuilder::AddScratch(ElementType type, int64_t count) {
  const ArrayId array = codegen_.graph.AddArray({type, count});
  scratch_offsets_[array] = Reserve(count * type.bytes());
  return array;
}

Pointer StepBuilder::Follow(const Access& access) const {
  const int64_t bytes = codegen_.graph.type(access).bytes();
  Pointer pointer = {.offset = access.layout.offset * bytes};
  for (int axis = 0; axis < grid_.rank(); ++axis) {
    pointer.strides.push_back(access.layout.strides[axis] * bytes);
  }
  return pointer;
}

Pointer StepBuilder::PointerTo(const Access& access, bool written, bool moves) {
  Pointer pointer = {.offset = access.layout.offset * codegen_.graph.type(access).bytes()};
  if (IsScratch(access.array)) {
    pointer.offset += scratch_offsets_[access.array];
    return pointer;
  }
  if (moves) pointer = Follow(access);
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
  return calls_.emplace_back(Call{.kind = kind, .code = code});
}

void StepBuilder::AddVector(Nest box) {
  std::vector<Pointer> pointers(1);
  for (const Access& input : box.inputs) pointers.push_back(PointerTo(input, false));
  for (const Access& table : box.tables) pointers.push_back(PointerTo(table, false, false));
  for (const Output& output : box.outputs) pointers.push_back(PointerTo(output.window, true));

  std::vector<int> indexed_axes = Squeeze(box, grid_.rank());
  std::vector<prim::Check> checks;
  for (Body* body : box.bodies()) {
    // Without their messages, kernels that differ in nothing else share their code.
    for (prim::Check& check : body->checks) checks.push_back(std::exchange(check, {}));
  }
  const int rank = box.rank();
  const jit::VectorKernel kernel = codegen_.code.Get(ToVectorNest(codegen_.graph, std::move(box)));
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
  Call& call = AddCall(Call::Kind::kTiles, codegen_.code.Get(kernel));
  call.pointers = {PointerTo(lhs, false), PointerTo(rhs, false),
                   partial_sums == kNoArray ? Pointer{} : PointerTo({partial_sums}, true)};
  for (size_t k = 0; k < operands.size(); ++k) {
    const size_t end = kernel.operands.size();
    const bool is_output = k < end && k + kernel.epilogue.results.size() >= end;
    call.pointers.push_back(PointerTo(operands[k], is_output));
  }
}

Access StepBuilder::AddRead(const Access& from) {
  const auto [lowest, highest] = from.layout.Span();
  const int64_t count = highest - lowest + 1;
  Access first = from;
  first.layout.offset = lowest;
  Access copy = {.layout = from.layout};
  copy.layout.offset -= lowest;
  const ConstantPtr constant = codegen_.graph.arrays[from.array].constant;
  copy.array = AddScratch(constant->type(), count);
  Call call = {.kind = Call::Kind::kRead, .count = count, .constant = constant};
  call.pointers = {Follow(first), PointerTo({copy.array}, true)};
  calls_.push_back(std::move(call));
  return copy;
}

Step StepBuilder::Finish(StepKind kind, std::span<const Nest* const> nests) && {
  Step step = {.operands = std::move(operands_)};
  bool in_order = false;
  info_.kind = kind;
  for (const Nest* nest : nests) {
    if (!info_.detail.empty()) info_.detail += "; ";
    info_.detail += Describe(*nest);
    info_.flops += Flops(*nest);
    ForEachStrided(*nest, [&](const Access& access) {
      const Array& array = codegen_.graph.arrays[access.array];
      if (std::ranges::count(step.operands, access.array, &Step::Operand::array) == 0) return;
      info_.bytes += std::min(array.count, access.layout.Footprint()) * array.type.bytes();
    });
    step.origins.insert(step.origins.end(), nest->origins.begin(), nest->origins.end());
    in_order |= nest->sequential;
  }
  step.kernel = std::make_shared<TiledKernel>(std::move(info_), std::move(grid_),
                                              std::move(variants_), in_order);
  return step;
}

}  // namespace runir::plan

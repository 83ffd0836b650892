#include "src/plan/kernels/deferred.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/memory.h"
#include "runtime/thread_pool.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/kernels/partial_outputs.h"
#include "src/plan/kernels/vector_steps.h"
#include "src/plan/kernels/weights.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

constexpr int64_t kLeastDeferredElements = 1 << 12;
// A constant that two maps read is computed for each, so a long chain could take exponential time.
constexpr int kMostDeferredMaps = 32;
// GGUF's blocks have a scale in every 34 bytes, for one.
constexpr int64_t kMostSpanPerElement = 256;

prim::Range RangeOfElements(const Graph& graph, const Access& access) {
  const Array& array = graph.arrays[access.array];
  if (const DeferredConstant* deferred = DeferredConstant::Of(array.constant))
    return deferred->range();
  if (!graph.is_constant(access) || !access.layout.IsSplat()) return prim::Range::Any(array.type);
  uint64_t bits = 0;
  array.constant->Read(access.layout.offset, 1, &bits);
  return prim::Range::Exactly(array.type, bits);
}

// Whether each step along the first axis writes one stretch of the array, and no other step does.
bool WritesSlabs(const Graph& graph, const Output& output) {
  const prim::Layout& window = output.window.layout;
  if (window.rank() == 0 || output.window.shift != kNoArray ||
      window.shape[0] * window.strides[0] != graph.arrays[output.window.array].count) {
    return false;
  }
  return window.Select(0, 0).IsWithin(window.strides[0]) &&
         (!output.is_partial() || output.init.layout.IsSplat() ||
          output.init.layout.IsContiguous());
}

// Has the access read a copy of only what it spans, unless that is mostly gaps.
void ReadPart(Graph& graph, Access& access) {
  Array& array = graph.arrays[access.array];
  const auto [lowest, highest] = access.layout.Span();
  const int64_t count = highest - lowest + 1;
  if (array.constant->DataIfPresent() != nullptr || access.shift != kNoArray ||
      count > kMostSpanPerElement * access.layout.Footprint()) {
    return;
  }
  const Tensor part = AllocateTensor(array.type, {&count, 1});
  array.constant->Read(lowest, count, part.data());
  array = {array.type, count, std::make_shared<Constant>(part)};
  access.layout.offset -= lowest;
}

// Has the map read new arrays of `to`, and write `result`.
Nest MoveMap(const Graph& from, Nest map, Graph& to, ArrayId result) {
  ForEachRead(map, [&](ArrayId& array, bool) { array = to.AddArray(from.arrays[array]); });
  map.outputs[0].window.array = result;
  return map;
}

}  // namespace

bool DeferredConstant::Suits(const Graph& graph, const Nest& nest) {
  if (!nest.is_map() || nest.can_fail() || nest.outputs.size() != 1 ||
      graph.type(nest.outputs[0].window) == kI1 || !WritesSlabs(graph, nest.outputs[0])) {
    return false;
  }
  bool reads_codes = false;
  int maps = 1;
  ForEachRead(nest, [&](ArrayId id, bool) {
    const Array& array = graph.arrays[id];
    const DeferredConstant* deferred = Of(array.constant);
    const bool may_be_codes =
        array.type.is_float() ? array.type.bits <= kMostCodeBits : array.type != kI1;
    reads_codes |= deferred || (may_be_codes && array.count >= kLeastDeferredElements);
    maps += deferred ? deferred->maps_ : 0;
  });
  return reads_codes && maps <= kMostDeferredMaps;
}

DeferredConstant::DeferredConstant(const Graph& graph, Nest map, std::shared_ptr<CodeCache> code)
    : Constant(graph.type(map.outputs[0].window), graph.arrays[map.outputs[0].window.array].count,
               [this](int64_t first, int64_t count, void* out) { Compute(first, count, out); }),
      code_(std::move(code)),
      range_(RangesInBody(graph, map)[map.body.results[0]]) {
  if (map.outputs[0].is_partial())
    range_ = range_.Union(RangeOfElements(graph, map.outputs[0].init));
  const ArrayId result = recipe_.AddArray({type(), count()});
  recipe_.nests.push_back(MoveMap(graph, std::move(map), recipe_, result));
  for (const Array& array : recipe_.arrays) {
    if (const DeferredConstant* deferred = Of(array.constant)) maps_ += deferred->maps_;
  }
}

const DeferredConstant* DeferredConstant::Of(const ConstantPtr& constant) {
  const auto* family = dynamic_cast<const DeferredFamily*>(constant.get());
  return family != nullptr ? &family->recipe
                           : dynamic_cast<const DeferredConstant*>(constant.get());
}

Nest DeferredConstant::RecipeIn(Graph& graph, ArrayId array) const {
  return MoveMap(recipe_, recipe_.nests[0], graph, array);
}

void DeferredConstant::ReleasePages() const {
  for (const Array& array : recipe_.arrays) {
    if (array.constant) array.constant->ReleasePages();
  }
}

void DeferredConstant::Compute(int64_t first, int64_t count, void* out) const {
  Graph graph = recipe_;
  Nest& map = graph.nests[0];
  auto& [window, init] = map.outputs[0];
  const int64_t slab = window.layout.strides[0];
  const int64_t start = first - first % slab;
  const int64_t computed = graph.arrays[0].count = RoundUp(first + count, slab) - start;
  KeepRange(map, 0, start / slab, computed / slab);
  window.layout.offset -= start;
  if (map.outputs[0].is_partial()) {
    const int64_t stride = init.layout.IsSplat() ? 0 : 1;
    init.layout = {{computed}, {stride}, init.layout.offset + stride * start};
    ReadPart(graph, init);
  }
  for (Access& input : map.inputs) ReadPart(graph, input);

  DerivedConstants none;
  WeightPacker weights(none, nullptr);
  const auto fold = [](const Nest&) { return false; };
  Codegen codegen = {graph, *code_, weights, 1, {}, fold};
  AddInitSteps(codegen, map);
  AddVectorStep(codegen, std::move(map));
  if (computed == count) {
    RunSteps(graph, codegen.steps, nullptr, {{0, Tensor::Wrap(type(), {count}, out)}});
    return;
  }
  const Tensor result = RunSteps(graph, codegen.steps, nullptr).at(0);
  const int bytes = type().bytes();
  std::memcpy(out, static_cast<char*>(result.data()) + (first - start) * bytes, count * bytes);
}

std::vector<prim::Range> RangesInBody(const Graph& graph, const Nest& map) {
  std::vector<prim::Range> ranges;
  for (const Instruction& instruction : map.body.instructions) {
    prim::Range range = prim::Range::Any(instruction.type);
    if (instruction.kind == Kind::kInput) {
      range = RangeOfElements(graph, map.inputs[instruction.immediate]);
    } else if (instruction.kind == Kind::kConstant) {
      range = prim::Range::Exactly(instruction.type, instruction.immediate);
    } else if (instruction.kind == Kind::kApply && instruction.type.is_integer()) {
      prim::OperandRanges operands;
      ElementType last;
      for (int k = 0; k < prim::ArityOf(instruction.op); ++k) {
        operands[k] = ranges[instruction.operands[k]];
        last = map.body.instructions[instruction.operands[k]].type;
      }
      range = prim::RangeOf(instruction.op, instruction.type, last, operands);
    }
    ranges.push_back(range);
  }
  return ranges;
}

Buffers RunSteps(const Graph& graph, const std::vector<Step>& steps, ThreadPool* pool,
                 Buffers buffers) {
  const auto address = [&](ArrayId id) {
    const Array& array = graph.arrays[id];
    if (array.constant) return static_cast<char*>(const_cast<void*>(array.constant->Data(pool)));
    Tensor& buffer = buffers[id];
    if (!buffer.has_value()) buffer = AllocateTensor(array.type, {&array.count, 1});
    return static_cast<char*>(buffer.data());
  };
  for (const Step& step : steps) {
    std::vector<void*> pointers;
    for (const Step::Operand& operand : step.operands) {
      int64_t offset = operand.offset;
      if (operand.shift != kNoArray) offset += *reinterpret_cast<int64_t*>(address(operand.shift));
      pointers.push_back(address(operand.array) +
                         offset * graph.arrays[operand.array].type.bytes());
    }
    const int64_t stride = step.kernel->info().scratch_bytes;
    const std::shared_ptr<void> scratch = AllocateBytes(stride * ThreadCount(pool));
    step.kernel->Run(pointers.data(), {nullptr, pool, static_cast<char*>(scratch.get()), stride});
  }
  return buffers;
}

}  // namespace runir::plan

#include "src/plan/kernels/weights.h"

#include <algorithm>
#include <utility>

#include "jit/tile/kernel.h"
#include "runtime/float_scan.h"
#include "runtime/memory.h"
#include "runtime/thread_pool.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/key.h"
#include "src/plan/fuse/lanes.h"
#include "src/plan/fuse/patterns.h"
#include "src/plan/kernels/packing.h"
#include "src/plan/kernels/step_builder.h"
#include "src/plan/kernels/stopwatch.h"

namespace runir::plan {
namespace {

// The elements decoded at once, which stay in L2 until they are packed.
constexpr int64_t kPieceElements = 1 << 15;
// With few rows a contraction waits for its weights, unless they are small enough to stay in cache.
constexpr int64_t kMostWaitingRows = 24;
constexpr int64_t kLeastNarrowedElements = 1 << 16;

// Cuts a packing map so that each box reads one stretch of the source.
Step PackingStep(Codegen& codegen, Nest map) {
  const int64_t columns = map.extents.back();
  const int lanes = map.rank() - 1;
  const std::vector<int> order = SortAxesByStride(map, 0, 0, map.rank());
  const auto lanes_at = std::ranges::find(order, lanes) - order.begin();
  Dims chunks = ContiguousChunks(map.extents, kPieceElements);
  if (chunks[lanes_at] < columns) {
    std::copy(map.extents.begin() + lanes_at, map.extents.end(), chunks.begin() + lanes_at);
  }

  StepBuilder builder(codegen, Grid(map.extents, chunks));
  builder.ForEachVariant([&](int variant) {
    Nest box = builder.grid().Box(map, variant);
    box.inputs[0] = builder.AddRead(box.inputs[0]);
    ArrangeLanes(box, builder.grid().rank());
    builder.AddVector(std::move(box));
  });
  return std::move(builder).Finish(StepKind::kPack, {});
}

}  // namespace

bool DerivedConstants::Entry::is_stale() const {
  return constant.expired() ||
         std::ranges::any_of(sources, &std::weak_ptr<const Constant>::expired);
}

ConstantPtr DerivedConstants::Find(const std::string& key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() || found->second.is_stale() ? nullptr
                                                             : found->second.constant.lock();
}

void DerivedConstants::Add(std::string key, const ConstantPtr& constant,
                           const std::vector<ConstantPtr>& sources) {
  if (entries_.size() >= next_sweep_) {
    absl::erase_if(entries_, [](const auto& entry) { return entry.second.is_stale(); });
    next_sweep_ = 2 * entries_.size() + 64;
  }
  entries_[std::move(key)] = {constant, {sources.begin(), sources.end()}};
}

Access WeightPacker::Request(Codegen& codegen, const Nest& nest, const Access& rhs, int column_axis,
                             int64_t rows) {
  const Packing packing = PlanPacking(nest, rhs, column_axis);
  const ConstantPtr source = codegen.graph.arrays[rhs.array].constant;
  Key key;  // Leaves out the rows, so that plans for other batch sizes find it too.
  key << reinterpret_cast<int64_t>(source.get()) << rhs.layout.offset
      << int64_t{SumType(nest).bits};
  for (int axis = 0; axis < nest.rank(); ++axis) {
    if (packing.layout.strides[axis] == 0) continue;
    key << nest.extents[axis] << rhs.layout.strides[axis] << packing.layout.strides[axis]
        << (axis == column_axis);
  }
  const auto [entry, is_new] = requested_.try_emplace(key.bytes());
  if (!is_new) return {entry->second, packing.layout};

  const ConstantPtr known = known_.Find(key.bytes());
  ElementType type = known ? known->type() : SumType(nest);
  if (!known && type == kF32) {
    const bool waits = rows <= kMostWaitingRows && packing.count >= kLeastNarrowedElements;
    type = jit::PanelTypeFor(waits ? NarrowestType(*source) : source->type());
  }
  const Access packed = {codegen.graph.AddArray({type, packing.count, known}), packing.layout};
  entry->second = packed.array;
  if (codegen.graph.is_constant(packed)) return packed;
  Job& job = jobs_.emplace_back(Job{key.bytes(), source, packed.array});
  for (Nest& map : PackingMaps(codegen.graph, rhs, packed, column_axis)) {
    job.steps.push_back(PackingStep(codegen, std::move(map)));
  }
  return packed;
}

ElementType WeightPacker::NarrowestType(const Constant& weights) {
  const Stopwatch stopwatch(seconds_);
  const auto [entry, is_new] = narrowest_types_.try_emplace(&weights);
  if (is_new) entry->second = NarrowestExactType(weights, jit::kNarrowPanelTypes, pool_);
  return entry->second;
}

ConstantPtr WeightPacker::Derive(std::string key, const ConstantPtr& source,
                                 absl::FunctionRef<ConstantPtr(ThreadPool*)> make) {
  if (ConstantPtr known = known_.Find(key)) return known;
  const Stopwatch stopwatch(seconds_);
  ConstantPtr made = make(pool_);
  if (made) known_.Add(std::move(key), made, {source});
  return made;
}

bool WeightPacker::IsFinite(const Constant& weights) {
  const Stopwatch stopwatch(seconds_);
  return runir::IsFinite(weights, pool_);
}

void WeightPacker::Pack(Graph& graph) {
  if (jobs_.empty()) return;
  const Stopwatch stopwatch(seconds_);
  struct Part {
    const TiledKernel* kernel;
    int64_t offset;  // In the block.
    int64_t end;     // Of its boxes, among those of all the parts.
  };
  std::vector<Part> parts;
  Dims offsets;
  int64_t bytes = 0;
  int64_t boxes = 0;
  int64_t scratch_stride = 0;
  for (const Job& job : jobs_) {
    offsets.push_back(bytes);
    for (const Step& step : job.steps) {
      const auto* kernel = static_cast<const TiledKernel*>(step.kernel.get());
      parts.push_back({kernel, bytes, boxes += kernel->boxes()});
      scratch_stride = std::max(scratch_stride, kernel->info().scratch_bytes);
    }
    const Array& array = graph.arrays[job.packed];
    bytes += RoundUp(array.count * array.type.bytes(), kCacheLine);
  }

  const std::shared_ptr<void> block = AllocateBytes(bytes);
  const std::shared_ptr<void> scratch = AllocateBytes(scratch_stride * ThreadCount(pool_));
  char* const start = static_cast<char*>(block.get());
  ParallelFor(pool_, boxes, [&](int64_t box, int worker) {
    const Part& part = *std::ranges::upper_bound(parts, box, {}, &Part::end);
    void* const operands[] = {start + part.offset};
    part.kernel->RunBox(box - (part.end - part.kernel->boxes()), operands,
                        static_cast<char*>(scratch.get()) + worker * scratch_stride);
  });

  for (size_t k = 0; k < jobs_.size(); ++k) {
    Array& array = graph.arrays[jobs_[k].packed];
    array.constant = std::make_shared<Constant>(
        Tensor::Wrap(array.type, {array.count}, start + offsets[k], block));
    known_.Add(std::move(jobs_[k].key), array.constant, {jobs_[k].source});
  }
  jobs_.clear();
}

}  // namespace runir::plan

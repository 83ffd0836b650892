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
#include "src/plan/kernels/deferred.h"
#include "src/plan/kernels/step_builder.h"
#include "src/plan/kernels/stopwatch.h"

namespace runir::plan {
namespace {

// The elements decoded at once, which stay in L2 until they are packed.
constexpr int64_t kPieceElements = 1 << 15;
constexpr int64_t kDeferredPieceElements = 1 << 18;  // Each costs a few steps to be built.
// With few rows a contraction waits for its weights, unless they are small enough to stay in cache.
constexpr int64_t kMostWaitingRows = 24;
constexpr int64_t kLeastNarrowedElements = 1 << 16;
// The pages of a mapped checkpoint are given back each time that this many elements are packed.
constexpr int64_t kBatchElements = 1 << 22;

// Cuts a packing map so that each box reads one stretch of the source.
Step PackingStep(Codegen& codegen, Nest map) {
  const int64_t columns = map.extents.back();
  const int lanes = map.rank() - 1;
  const std::vector<int> order = SortAxesByStride(map, 0, 0, map.rank());
  const auto lanes_at = std::ranges::find(order, lanes) - order.begin();
  const bool is_deferred = DeferredConstant::Of(codegen.graph.arrays[map.inputs[0].array].constant);
  const int64_t piece = is_deferred ? kDeferredPieceElements : kPieceElements;
  Dims chunks = ContiguousChunks(map.extents, piece / std::ssize(map.inputs));
  if (chunks[lanes_at] < columns) {
    std::copy(map.extents.begin() + lanes_at, map.extents.end(), chunks.begin() + lanes_at);
  }

  StepBuilder builder(codegen, Grid(map.extents, chunks));
  builder.ForEachVariant([&](int variant) {
    Nest box = builder.grid().Box(map, variant);
    // The inputs differ only in their offsets.
    Access all = box.inputs[0];
    all.layout.shape.push_back(2);
    all.layout.strides.push_back(box.inputs.back().layout.offset - all.layout.offset);
    const Access copy = builder.AddRead(all);
    for (Access& input : box.inputs) {
      input.array = copy.array;
      input.layout.offset += copy.layout.offset - all.layout.offset;
    }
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
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(key);
  return found == entries_.end() || found->second.is_stale() ? nullptr
                                                             : found->second.constant.lock();
}

void DerivedConstants::Add(std::string key, const ConstantPtr& constant,
                           const std::vector<ConstantPtr>& sources) {
  const std::lock_guard lock(mutex_);
  if (entries_.size() >= next_sweep_) {
    absl::erase_if(entries_, [](const auto& entry) { return entry.second.is_stale(); });
    next_sweep_ = 2 * entries_.size() + 64;
  }
  entries_[std::move(key)] = {constant, {sources.begin(), sources.end()}};
}

Access WeightPacker::Request(Codegen& codegen, const Nest& nest, const Access& rhs, int column_axis,
                             int64_t rows) {
  const Packing packing = PlanPacking(nest, rhs, column_axis);
  return Add(
      codegen, rhs, packing, column_axis, SumType(nest), nullptr, [&](const Constant& source) {
        if (SumType(nest) != kF32) return SumType(nest);
        const bool waits = rows <= kMostWaitingRows && packing.count >= kLeastNarrowedElements;
        return jit::PanelTypeFor(waits ? NarrowestType(source) : source.type());
      });
}

Access WeightPacker::RequestCodes(Codegen& codegen, const Nest& nest, const Access& codes,
                                  int column_axis, const CodeFormat& format) {
  Nest words = nest;
  words.extents.back() /= format.per_word();
  Packing packing = PlanPacking(words, codes, column_axis);
  packing.layout.shape = nest.extents;
  packing.layout.strides.back() /= format.per_word();
  return Add(codegen, codes, packing, column_axis, kI32, &format,
             [](const Constant&) { return kI32; });
}

Access WeightPacker::RequestParameter(Codegen& codegen, const Nest& nest, const Access& parameter,
                                      int column_axis) {
  Nest groups = nest;
  groups.extents.back() = 1;
  Packing packing = PlanPacking(groups, parameter, column_axis);
  packing.layout.shape = nest.extents;
  packing.layout.strides.back() = 0;
  return Add(codegen, parameter, packing, column_axis, kF32, nullptr,
             [](const Constant& source) { return source.type(); });
}

Access WeightPacker::Add(Codegen& codegen, const Access& from, const Packing& packing,
                         int column_axis, ElementType holds, const CodeFormat* format,
                         absl::FunctionRef<ElementType(const Constant&)> choose_type) {
  Graph& graph = codegen.graph;
  const ConstantPtr source = graph.arrays[from.array].constant;
  Key key;  // Leaves out the rows, so that plans for other batch sizes find it too.
  key << reinterpret_cast<int64_t>(source.get()) << from.layout.offset << holds;
  if (format != nullptr) key << format->is_signed << format->bits << format->lowest;
  for (int axis = 0; axis < from.layout.rank(); ++axis) {
    if (packing.layout.strides[axis] == 0) continue;
    key << from.layout.shape[axis] << from.layout.strides[axis] << packing.layout.strides[axis]
        << (axis == column_axis);
  }
  const auto [entry, is_new] = requested_.try_emplace(key.bytes());
  if (!is_new) return {entry->second, packing.layout};
  if (const ConstantPtr known = known_.Find(key.bytes())) {
    entry->second = graph.AddArray({known->type(), packing.count, known});
    return {entry->second, packing.layout};
  }

  // What a fold computed at length is not worth keeping beside its panels.
  const bool keeps_source =
      DeferredConstant::Of(source) || format != nullptr || from.layout.strides.back() == 0;
  if (const ConstantFamily* family = ConstantFamily::Of(source)) {
    std::vector<ArrayId> members;
    for (const ConstantPtr& member : family->members()) {
      const Access own = {graph.AddArray({member->type(), member->count(), member}), from.layout};
      const size_t jobs = jobs_.size();
      members.push_back(Add(codegen, own, packing, column_axis, holds, format, choose_type).array);
      if (jobs_.size() > jobs) jobs_.back().member = static_cast<int>(members.size()) - 1;
      if (graph.arrays[members.back()].type != graph.arrays[members[0]].type)
        throw ConstantFamily::NeedsMember{};
    }
    const ArrayId packed = graph.AddArray({graph.arrays[members[0]].type, packing.count});
    families_.push_back({key.bytes(), source, packed, std::move(members), keeps_source});
    return {requested_[key.bytes()] = packed, packing.layout};
  }

  const Access packed = {graph.AddArray({choose_type(*source), packing.count}), packing.layout};
  entry->second = packed.array;
  Nest copy = MakeCopy(graph, from, packed, {});
  if (format != nullptr) JoinCodes(copy, *format);
  Job& job = jobs_.emplace_back(Job{key.bytes(), source, packed.array, {}, keeps_source});
  for (Nest& map : PackingMaps(graph, copy, column_axis)) {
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
  if (!jobs_.empty()) PackJobs(graph);
  for (Family& family : std::exchange(families_, {})) {
    std::vector<ConstantPtr> members;
    for (const ArrayId member : family.members) members.push_back(graph.arrays[member].constant);
    const auto owner = std::make_shared<std::pair<ConstantPtr, ConstantPtr>>(
        ConstantFamily::Join(std::move(members)), family.keeps_source ? family.source : nullptr);
    ConstantPtr& packed = graph.arrays[family.packed].constant = {owner, owner->first.get()};
    known_.Add(std::move(family.key), packed, {family.source});
  }
}

void WeightPacker::PackJobs(Graph& graph) {
  const Stopwatch stopwatch(seconds_);
  const auto bytes_of = [&](const Job& job) {
    const Array& array = graph.arrays[job.packed];
    return RoundUp(array.count * array.type.bytes(), kCacheLine);
  };
  std::ranges::stable_sort(jobs_, {}, &Job::member);
  int64_t bytes = 0;
  for (Job& job : jobs_) job.offset = std::exchange(bytes, bytes + bytes_of(job));
  const std::shared_ptr<void> block = AllocateBytes(bytes);
  char* const start = static_cast<char*>(block.get());

  // The largest sources are in memory while the block is still mostly untouched.
  std::ranges::stable_sort(jobs_, std::greater(), [](const Job& job) {
    return std::max(job.source->count(), kBatchElements);
  });
  for (auto first = jobs_.begin(), end = first; first != jobs_.end(); first = end) {
    for (int64_t count = 0; end != jobs_.end() && count < kBatchElements; ++end)
      count += end->source->count();
    RunJobs({first, end}, start);
  }

  for (Job& job : jobs_) {
    Array& array = graph.arrays[job.packed];
    // The key names the source, which must therefore last for a later plan to find these panels.
    const auto owner = std::make_shared<std::pair<std::shared_ptr<void>, ConstantPtr>>(
        block, job.keeps_source ? job.source : nullptr);
    array.constant = std::make_shared<Constant>(
        Tensor::Wrap(array.type, {array.count}, start + job.offset, owner));
    known_.Add(std::move(job.key), array.constant, {job.source});
  }
  jobs_.clear();
}

void WeightPacker::RunJobs(std::span<const Job> jobs, char* block) {
  struct Part {
    const TiledKernel* kernel;
    char* start;
    int64_t end;  // Of its boxes, among those of all the parts.
  };
  std::vector<Part> parts;
  int64_t boxes = 0;
  int64_t scratch_stride = 0;
  for (const Job& job : jobs) {
    for (const Step& step : job.steps) {
      const auto* kernel = static_cast<const TiledKernel*>(step.kernel.get());
      parts.push_back({kernel, block + job.offset, boxes += kernel->boxes()});
      scratch_stride = std::max(scratch_stride, kernel->info().scratch_bytes);
    }
  }
  const std::shared_ptr<void> scratch = AllocateBytes(scratch_stride * ThreadCount(pool_));
  ParallelFor(pool_, boxes, [&](int64_t box, int worker) {
    const Part& part = *std::ranges::upper_bound(parts, box, {}, &Part::end);
    void* const operands[] = {part.start};
    part.kernel->RunBox(box - (part.end - part.kernel->boxes()), operands,
                        static_cast<char*>(scratch.get()) + worker * scratch_stride);
  });
  for (const Job& job : jobs) job.source->ReleasePages();
}

}  // namespace runir::plan

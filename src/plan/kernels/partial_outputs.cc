#include "src/plan/kernels/partial_outputs.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#include "runtime/thread_pool.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/layouts.h"
#include "src/plan/kernels/vector_steps.h"

namespace runir::plan {
namespace {

using Kind = Instruction::Kind;

// With shorter runs, or more of them, it is cheaper to fill everything.
constexpr int64_t kLeastRun = 32;
constexpr int64_t kMostRuns = 1 << 14;
constexpr int64_t kLeastThreadedBytes = 4096;

struct Gap {
  int64_t offset;
  int64_t count;
};

// Fills the border of a padded array from one element.
class GapKernel : public Kernel {
 public:
  GapKernel(std::vector<Gap> gaps, int element_bytes)
      : gaps_(std::move(gaps)), element_bytes_(element_bytes) {
    for (const Gap& gap : gaps_) info_.bytes += gap.count * element_bytes;
    info_.kind = StepKind::kMap;
    info_.detail = fmt::format("{} padding", info_.bytes / element_bytes);
  }

  // A gap shares cache lines with its neighbours, so it is filled by the thread that writes them.
  void Run(void* const* pointers, const KernelContext& context) const override {
    uint64_t bits = 0;
    std::memcpy(&bits, pointers[0], element_bytes_);
    const std::span<const Gap> gaps = gaps_;
    const size_t tasks = info_.bytes >= kLeastThreadedBytes ? ThreadCount(context.pool) : 1;
    ParallelFor(context.pool, static_cast<int64_t>(tasks), [&](size_t task, int) {
      const size_t first = gaps.size() * task / tasks;
      Fill(gaps.subspan(first, gaps.size() * (task + 1) / tasks - first), pointers[1], bits);
    });
  }

 private:
  void Fill(std::span<const Gap> gaps, void* array, uint64_t bits) const {
    for (const Gap& gap : gaps) {
      char* start = static_cast<char*>(array) + gap.offset * element_bytes_;
      const int64_t bytes = gap.count * element_bytes_;
      if (bits == 0) {
        std::memset(start, 0, bytes);
        continue;
      }
      std::memcpy(start, &bits, element_bytes_);
      for (int64_t done = element_bytes_; done < bytes; done *= 2) {
        std::memcpy(start + done, start, std::min(done, bytes - done));
      }
    }
  }

  std::vector<Gap> gaps_;
  int element_bytes_;
};

// What an injective window leaves of `count` elements.
std::optional<std::vector<Gap>> GapsAround(const prim::Layout& window, int64_t count) {
  std::vector<StridedAxis> axes;
  for (int axis = 0; axis < window.rank(); ++axis) {
    if (window.strides[axis] < 0) return std::nullopt;
    if (window.strides[axis] > 0) axes.push_back({window.shape[axis], window.strides[axis]});
  }
  std::ranges::sort(axes, {}, [](const StridedAxis& a) { return std::pair(a.stride, a.extent); });
  int64_t run = 1;
  auto axis = axes.begin();
  for (; axis != axes.end() && axis->stride == run; ++axis) run *= axis->extent;
  if (run < kLeastRun || window.Footprint() / run > kMostRuns) return std::nullopt;

  Dims starts = OffsetsAlong({axis, axes.end()}, window.offset);
  starts.push_back(count);
  std::vector<Gap> gaps;
  int64_t end = 0;
  for (const int64_t start : starts) {
    if (start > end) gaps.push_back({end, start - end});
    end = start + run;
  }
  return gaps;
}

bool FillGaps(Codegen& codegen, const Nest& nest, const Output& output) {
  const auto& [window, init] = output;
  if (nest.sequential || window.shift != kNoArray || !init.layout.IsSplat()) return false;
  const Array& array = codegen.graph.arrays[window.array];
  std::optional<std::vector<Gap>> gaps = GapsAround(window.layout, array.count);
  if (!gaps) return false;
  codegen.steps.push_back(
      {.kernel = std::make_shared<GapKernel>(*std::move(gaps), array.type.bytes()),
       .operands = {{init.array, init.layout.offset, init.shift},
                    {.array = window.array, .written = true}},
       .origins = {nest.origins.back()}});
  return true;
}

// Whether the copy of this init may be dropped, by updating it in place.
bool IsWholeArray(const Graph& graph, const Access& init) {
  return init.shift == kNoArray && init.layout.offset == 0 && init.layout.IsContiguous() &&
         graph.arrays[init.array].constant == nullptr &&
         init.layout.count() == graph.arrays[init.array].count;
}

// Has the nest read the old elements elsewhere, so that the old array can die before it runs.
void AvoidReadingInit(Codegen& codegen, Nest& nest, const Output& output) {
  Access old = output.window;
  old.array = output.init.array;
  for (int number = 0; number < std::ssize(nest.inputs); ++number) {
    Access& input = nest.inputs[number];
    if (input.array != old.array) continue;
    if (input == old && !nest.sequential && !nest.is_row() &&
        !Contains(nest.update, Kind::kInput, number)) {
      input = output.window;
    } else if (2 * input.layout.Footprint() < codegen.graph.arrays[old.array].count) {
      Nest copy = RedirectToDenseCopy(codegen.graph, input, codegen.graph.type(input));
      copy.origins = {nest.origins.back()};
      AddVectorStep(codegen, std::move(copy));
    }
  }
}

void CopyWholeInit(Codegen& codegen, Nest& nest, const Output& output) {
  const Graph& graph = codegen.graph;
  const Access& from = output.init;
  const bool is_whole = IsWholeArray(graph, from);
  if (is_whole) AvoidReadingInit(codegen, nest, output);
  Nest copy =
      MakeCopy(graph, from, {output.window.array, prim::Layout::RowMajor(from.layout.shape)},
               {nest.origins.back()});
  SimplifyBodies(graph, copy);
  Normalize(copy);
  AddVectorStep(codegen, std::move(copy));
  codegen.steps.back().is_whole_copy = is_whole;
}

}  // namespace

void AddInitSteps(Codegen& codegen, Nest& nest) {
  for (Output& output : nest.outputs) {
    if (!output.is_partial()) continue;
    if (!FillGaps(codegen, nest, output)) CopyWholeInit(codegen, nest, output);
    output.init = {};
  }
}

}  // namespace runir::plan

#include "src/plan/kernels/backgrounds.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#include "runtime/thread_pool.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/kernels/packing.h"
#include "src/plan/kernels/vector_steps.h"

namespace runir::plan {
namespace {

// With shorter runs, or more of them, it is cheaper to fill everything.
constexpr int64_t kLeastRun = 32;
constexpr int64_t kMostRuns = 1 << 14;
constexpr int64_t kLeastSharedBytes = 4096;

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
    info_.kind = "map";
    info_.detail = fmt::format("{} padding", info_.bytes / element_bytes);
  }

  // A gap shares cache lines with its neighbours, so it is filled by the thread that writes them.
  void Run(void* const* pointers, const KernelContext& context) const override {
    uint64_t bits = 0;
    std::memcpy(&bits, pointers[0], element_bytes_);
    const std::span<const Gap> gaps = gaps_;
    const size_t tasks = info_.bytes >= kLeastSharedBytes ? ThreadCount(context.pool) : 1;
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
  std::vector<Frame::Axis> axes;
  for (int axis = 0; axis < window.rank(); ++axis) {
    if (window.strides[axis] < 0) return std::nullopt;
    if (window.strides[axis] > 0) axes.push_back({window.shape[axis], window.strides[axis]});
  }
  std::ranges::sort(axes, {}, [](const Frame::Axis& a) { return std::pair(a.stride, a.extent); });
  int64_t run = 1;
  auto axis = axes.begin();
  for (; axis != axes.end() && axis->stride == run; ++axis) run *= axis->extent;
  if (run < kLeastRun || Footprint(window) / run > kMostRuns) return std::nullopt;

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

bool FillGaps(Target& target, const Node& node, const Node::Output& output) {
  const auto& [window, background] = output;
  if (node.sequential || window.shift != kNoArray || !IsSplat(background.layout)) return false;
  const Array& array = target.graph.arrays[window.array];
  std::optional<std::vector<Gap>> gaps = GapsAround(window.layout, array.count);
  if (!gaps) return false;
  target.steps.push_back(
      {.kernel = std::make_shared<GapKernel>(*std::move(gaps), array.type.bytes()),
       .operands = {{background.array, background.layout.offset, background.shift},
                    {.array = window.array, .written = true}},
       .origins = {node.origins.back()}});
  return true;
}

// Whether the copy of this background may be dropped, by updating it in place.
bool IsWholeArray(const Graph& graph, const Access& background) {
  return background.shift == kNoArray && background.layout.offset == 0 &&
         background.layout.IsContiguous() && graph.arrays[background.array].constant == nullptr &&
         background.layout.count() == graph.arrays[background.array].count;
}

// Has the node read the old elements elsewhere, so that the old array can die before it runs.
void AvoidReadingBackground(Target& target, Node& node, const Node::Output& output) {
  Access old = output.window;
  old.array = output.background.array;
  for (int number = 0; number < std::ssize(node.inputs); ++number) {
    Access& input = node.inputs[number];
    if (input.array != old.array) continue;
    if (input == old && !node.sequential && !node.is_row() &&
        !Contains(node.step, Kind::kInput, number)) {
      input = output.window;
    } else if (2 * Footprint(input.layout) < target.graph.arrays[old.array].count) {
      Node copy = SetAside(target.graph, input, target.graph.type(input));
      copy.origins = {node.origins.back()};
      LowerVector(target, std::move(copy));
    }
  }
}

void CopyBackground(Target& target, Node& node, const Node::Output& output) {
  const Graph& graph = target.graph;
  const Access& from = output.background;
  const bool is_whole = IsWholeArray(graph, from);
  if (is_whole) AvoidReadingBackground(target, node, output);
  Node copy =
      MakeCopy(graph, from, {output.window.array, prim::Layout::RowMajor(from.layout.shape)},
               {node.origins.back()});
  Tidy(graph, copy);
  Normalize(copy);
  LowerVector(target, std::move(copy));
  target.steps.back().is_whole_copy = is_whole;
}

}  // namespace

void LowerBackgrounds(Target& target, Node& node) {
  for (Node::Output& output : node.outputs) {
    if (!output.is_partial()) continue;
    if (!FillGaps(target, node, output)) CopyBackground(target, node, output);
    output.background = {};
  }
}

}  // namespace runir::plan

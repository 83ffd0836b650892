#include "src/plan/kernels/groups.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "src/plan/kernels/tiled_kernel.h"

namespace runir::plan {
namespace {

// How many steps a contraction may move up by, which lengthens the life of its output.
constexpr size_t kMostStepsMoved = 8;
constexpr size_t kMostMembers = 4;

class GroupKernel : public Kernel {
 public:
  GroupKernel(std::span<const Step> members, int threads) {
    info_.kind = members[0].kernel->info().kind;
    for (const Step& member : members) {
      const Info& info = member.kernel->info();
      info_.detail += (kernels_.empty() ? "" : " | ") + info.detail;
      info_.flops += info.flops;
      info_.bytes += info.bytes;
      info_.scratch_bytes = std::max(info_.scratch_bytes, info.scratch_bytes);
      info_.code.insert(info_.code.end(), info.code.begin(), info.code.end());
      kernels_.push_back(std::static_pointer_cast<const TiledKernel>(member.kernel));
    }
    for (int thread = 0; thread < threads; ++thread) {
      size_t first_operand = 0;
      for (size_t k = 0; k < members.size(); ++k) {
        const int64_t first_box = CeilDiv(kernels_[k]->boxes() * thread, threads);
        const int64_t count = CeilDiv(kernels_[k]->boxes() * (thread + 1), threads) - first_box;
        parts_.push_back({kernels_[k].get(), first_operand, first_box - boxes_, boxes_ + count});
        boxes_ += count;
        first_operand += members[k].operands.size();
      }
    }
  }

  void Run(void* const* pointers, const KernelContext& context) const override {
    ForEachBox(context, context.pool, boxes_, [&](int64_t box, char* scratch) {
      const ThreadPart& part = *std::ranges::upper_bound(parts_, box, {}, &ThreadPart::end);
      part.kernel->RunBox(box + part.box_offset, pointers + part.first_operand, scratch);
    });
  }

 private:
  // One thread's boxes of one member.
  struct ThreadPart {
    const TiledKernel* kernel;
    size_t first_operand;
    int64_t box_offset;
    int64_t end;
  };

  std::vector<std::shared_ptr<const TiledKernel>> kernels_;
  std::vector<ThreadPart> parts_;
  int64_t boxes_ = 0;
};

bool DependsOn(const Step& later, const Step& earlier) {
  for (const Step::Operand& a : earlier.operands) {
    for (const Step::Operand& b : later.operands) {
      if ((a.written || b.written) && (a.array == b.array || a.array == b.shift)) return true;
    }
  }
  return false;
}

}  // namespace

void GroupProjections(Codegen& codegen) {
  std::vector<Step>& steps = codegen.steps;
  for (size_t first = 0; first < steps.size(); ++first) {
    if (steps[first].projected == kNoArray) continue;
    std::vector<Step> members = {steps[first]};
    for (size_t next = first + 1; next < std::min(steps.size(), first + kMostStepsMoved); ++next) {
      const auto blocks = [&](const Step& other) { return DependsOn(steps[next], other); };
      if (members.size() < kMostMembers && steps[next].projected == steps[first].projected &&
          std::none_of(&steps[first], &steps[next], blocks)) {
        members.push_back(steps[next]);
        steps[next].kernel = nullptr;
        steps[next].projected = kNoArray;
      }
    }
    if (members.size() == 1) continue;
    Step& group = steps[first] = {std::make_shared<GroupKernel>(members, codegen.threads)};
    for (const Step& member : members) {
      group.operands.insert(group.operands.end(), member.operands.begin(), member.operands.end());
      group.origins.insert(group.origins.end(), member.origins.begin(), member.origins.end());
    }
  }
  std::erase_if(steps, [](const Step& step) { return step.kernel == nullptr; });
}

}  // namespace runir::plan

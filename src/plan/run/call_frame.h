#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "src/plan/run/block_cache.h"
#include "src/plan/run/segment.h"

namespace runir::plan {

// The memory of one call, and the loop that runs segments in it. It serves any plan and only
// grows, so a frame that is used again allocates nothing.
class CallFrame {
 public:
  CallFrame(BlockCache& blocks, int threads) : blocks_(blocks), threads_(threads) {}

  // Puts the arguments in the first slots. Both lists must last until End. The call uses that
  // `member` of each ConstantFamily.
  void Begin(std::span<const Tensor> arguments, const std::vector<bool>& donated, int member);
  // `results` is as in prim::Executable::RunDonating, and only a segment that returns touches it.
  void Run(const Segment& segment, std::vector<Tensor>& results, const CallEnvironment& environment,
           bool profiled);
  // Gives back the slots' memory.
  void End();

  const void* SlotData(SlotId slot) const { return slots_[slot].data; }

 private:
  struct Slot {
    void* data = nullptr;
    BlockCache::Block block;  // Empty for an argument.
  };

  bool IsDonated(size_t slot) const { return slot < donated_->size() && (*donated_)[slot]; }
  void PrepareResults(const Segment& segment, std::vector<Tensor>& results, ThreadPool* pool);
  void PrepareOutputs(const Segment& segment);
  void Release(Slot& slot);
  void Execute(const Segment& segment, const KernelContext& context, bool profiled);
  void Bind(const Segment& segment, const Segment::Instruction& instruction);

  BlockCache& blocks_;
  int threads_;
  std::span<const Tensor> arguments_;
  const std::vector<bool>* donated_ = nullptr;
  int member_ = 0;
  BlockCache::Block arena_;  // The workers' scratch is at its end.
  std::vector<Slot> slots_;
  std::vector<intptr_t> bases_;
  std::vector<void*> pointers_;
};

}  // namespace runir::plan

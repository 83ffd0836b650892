#include "src/plan/run/call_frame.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <utility>

#include "runtime/memory.h"
#include "runtime/result_buffer.h"
#include "runtime/thread_pool.h"

namespace runir::plan {
namespace {

// The CPU prefetches past a strided block by up to the block's own size, and would take the next
// worker's lines from it. On Zen 3, a gap as large as the scratch speeds attention up by 5 to 15%.
constexpr int64_t kMostScratchGap = 512 << 10;

template <typename T>
void GrowTo(std::vector<T>& list, size_t size) {
  if (list.size() < size) list.resize(size);
}

// A scalar argument need not be aligned.
int64_t LoadIndex(const void* from) {
  int64_t index = 0;
  std::memcpy(&index, from, sizeof index);
  return index;
}

}  // namespace

void CallFrame::Begin(std::span<const Tensor> arguments, const std::vector<bool>& donated,
                      int member) {
  member_ = member;
  arguments_ = arguments;
  donated_ = &donated;
  GrowTo(slots_, arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) slots_[i].data = arguments[i].data();
}

void CallFrame::End() {
  for (Slot& slot : slots_) Release(slot);
}

void CallFrame::Release(Slot& slot) {
  if (slot.block.memory) blocks_.Return(std::exchange(slot.block, {}));
}

void CallFrame::Run(const Segment& segment, std::vector<Tensor>& results,
                    const CallEnvironment& environment, bool profiled) {
  PrepareResults(segment, results, environment.pool);
  PrepareOutputs(segment);

  const int workers = std::max(threads_, ThreadCount(environment.pool));
  const int64_t scratch_offset = RoundUp(segment.description.arena_bytes, kCacheLine);
  const int64_t scratch_bytes = segment.description.scratch_bytes;
  const int64_t scratch_stride = scratch_bytes + std::min(scratch_bytes, kMostScratchGap);
  const int64_t bytes = scratch_offset + (workers - 1) * scratch_stride + scratch_bytes;
  if (arena_.bytes < bytes) {
    arena_ = {};
    arena_ = {AllocateBytes(bytes), bytes};
  }
  char* const arena = static_cast<char*>(arena_.memory.get());

  GrowTo(pointers_, segment.max_bindings);
  GrowTo(bases_, Segment::kFirstExternalBase + segment.externals.size());
  bases_[Segment::kArenaBase] = reinterpret_cast<intptr_t>(arena);
  intptr_t* base = bases_.data() + Segment::kFirstExternalBase;
  for (const auto [kind, number] : segment.externals) {
    using enum Segment::External::Kind;
    *base++ = reinterpret_cast<intptr_t>(kind == kSlot     ? slots_[number].data
                                         : kind == kResult ? results[number].data()
                                                           : segment.families[number][member_]);
  }

  Execute(segment, {&environment, environment.pool, arena + scratch_offset, scratch_stride},
          profiled);
  for (const SlotId slot : segment.spent_slots) Release(slots_[slot]);
}

void CallFrame::PrepareResults(const Segment& segment, std::vector<Tensor>& results,
                               ThreadPool* pool) {
  GrowTo(results, segment.results.size());
  for (const auto [slot, number] : segment.updates) {
    if (!IsDonated(slot)) continue;
    const auto& [type, shape] = segment.results[number];
    const Tensor& argument = arguments_[slot];
    if (argument.type() == type && argument.shape() == shape) {
      results[number] = argument;  // This allocates nothing, if the result had a shape before.
    } else {
      results[number] = Tensor::Wrap(type, shape, argument.data(), argument.owner());
    }
  }
  for (size_t i = 0; i < segment.results.size(); ++i) {
    const auto& [type, shape] = segment.results[i];
    Tensor& result = results[i];
    if (!result.has_value()) result = blocks_.TakeTensor(type, shape);
    CheckResultBuffer(result, i, type, shape);
  }
  for (const auto [slot, number] : segment.updates) {
    const Tensor& result = results[number];
    if (!IsDonated(slot)) CopyBytes(result.data(), slots_[slot].data, result.byte_count(), pool);
  }
}

void CallFrame::PrepareOutputs(const Segment& segment) {
  for (const Segment::Output& output : segment.outputs) {
    GrowTo(slots_, output.slot + 1);
    Slot& slot = slots_[output.slot];
    slot.block = output.takes_over == kNoSlot ? blocks_.Take(output.bytes)
                                              : std::exchange(slots_[output.takes_over].block, {});
    slot.data = slot.block.memory.get();
  }
}

void CallFrame::Bind(const Segment& segment, const Segment::Instruction& instruction) {
  const Segment::Binding* binding = segment.bindings.data() + instruction.first_binding;
  for (int32_t i = 0; i < instruction.binding_count; ++i, ++binding) {
    intptr_t address = bases_[binding->address.base] + binding->address.offset;
    if (binding->shift_bytes != 0) {
      const intptr_t shift = bases_[binding->shift.base] + binding->shift.offset;
      address += binding->shift_bytes * LoadIndex(reinterpret_cast<const void*>(shift));
    }
    pointers_[i] = reinterpret_cast<void*>(address);
  }
}

void CallFrame::Execute(const Segment& segment, const KernelContext& context, bool profiled) {
  using Clock = std::chrono::steady_clock;
  using Kind = Segment::Instruction::Kind;
  const CallEnvironment& environment = *context.environment;
  const bool may_stop = environment.cancelled != nullptr || environment.deadline;
  void* const* const pointers = pointers_.data();
  for (size_t next = 0; next < segment.instructions.size();) {
    const Segment::Instruction& instruction = segment.instructions[next];
    Segment::Totals& totals = segment.profile[next++];
    if (may_stop) environment.Poll();
    if (profiled) ++totals.calls;
    Bind(segment, instruction);
    bool jumps = false;
    switch (instruction.kind) {
      case Kind::kKernel: {
        const Clock::time_point start = profiled ? Clock::now() : Clock::time_point();
        instruction.kernel->Run(pointers, context);
        if (profiled) totals.nanoseconds += std::chrono::nanoseconds(Clock::now() - start).count();
        break;
      }
      case Kind::kStartLoop:
        *static_cast<int64_t*>(pointers[0]) = instruction.counter_start;
        jumps = instruction.counter_start >= LoadIndex(pointers[1]);
        break;
      case Kind::kRepeatLoop:
        jumps = ++*static_cast<int64_t*>(pointers[0]) < LoadIndex(pointers[1]);
        break;
      case Kind::kJumpUnless:
        jumps = *static_cast<const uint8_t*>(pointers[0]) == 0;
        break;
      case Kind::kJump:
        jumps = true;
        break;
    }
    if (jumps) next = instruction.target;
  }
}

}  // namespace runir::plan

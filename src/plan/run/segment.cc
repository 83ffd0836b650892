#include "src/plan/run/segment.h"

#include <algorithm>
#include <chrono>
#include <span>
#include <string>
#include <utility>

#include "runtime/constant_family.h"
#include "runtime/memory.h"
#include "src/plan/kernels/plain_steps.h"
#include "src/plan/passes/arena.h"
#include "src/plan/passes/memory_classes.h"
#include "src/plan/passes/passes.h"
#include "src/plan/passes/scalar_step.h"
#include "src/plan/record/trace_checks.h"

namespace runir::plan {
namespace {

using Home = TraceValue::Home;

// Bounds the register allocator's work on long straight-line code.
constexpr int kMaxOpsInScalarStep = 4096;
constexpr int64_t kScalarCellBytes = 8;

// An instruction whose operands are still values.
struct Draft {
  Segment::Instruction instruction;
  std::vector<Step::Operand> operands;
  int32_t position;  // Of its first op.
};

// Flattens a bufferized trace into instructions.
class Sequencer {
 public:
  Sequencer(Trace& trace, const MemoryClasses& classes, PlanDescription& description)
      : trace_(trace), classes_(classes), description_(description), reads_(trace.CountReads()) {}

  std::vector<Draft> Run() {
    AddBlock(trace_.body);
    return std::move(drafts_);
  }

 private:
  bool JoinsScalarStep(const TraceOp& op) const {
    if (op.kind == TraceOp::Kind::kCopy) {
      return classes_.IsElided(op) || !trace_.values[op.results[0]].is_large();
    }
    if (op.control) return op.control->fits_scalar_kernel;
    return op.kind != TraceOp::Kind::kKernel && op.kind != TraceOp::Kind::kCall;
  }

  void AddBlock(const TraceBlock& block) {
    for (std::span<const TraceOp> rest = block.ops; !rest.empty();) {
      size_t count = 0;
      while (count < rest.size() && count < kMaxOpsInScalarStep && JoinsScalarStep(rest[count])) {
        ++count;
      }
      const std::span<const TraceOp> ops = rest.first(std::max<size_t>(count, 1));
      rest = rest.subspan(ops.size());
      if (std::ranges::all_of(ops,
                              [](const TraceOp& op) { return op.kind == TraceOp::Kind::kCopy; })) {
        for (const TraceOp& op : ops) {
          if (classes_.IsElided(op)) continue;
          const ValueId to = op.results[0];
          AddKernel(CopyStep(trace_.ArrayOf(to), op.operands[0], to, op.origin), op.position);
        }
      } else if (count > 0) {
        AddKernel(ScalarStep(trace_, classes_, ops, reads_), ops[0].position);
      } else if (ops[0].control) {
        AddControl(ops[0]);
      } else {
        AddKernel(std::move(trace_.steps[ops[0].detail]), ops[0].position);
      }
    }
  }

  int32_t next() const { return static_cast<int32_t>(drafts_.size()); }

  int32_t Describe(StepDescription step) {
    step.depth = depth_;
    std::erase_if(step.origins, [](const Origin& origin) { return !origin.known(); });
    description_.steps.push_back(std::move(step));
    return static_cast<int32_t>(description_.steps.size() - 1);
  }

  void AddKernel(Step step, int32_t position) {
    const int32_t described_as = Describe({.origins = std::move(step.origins)});
    drafts_.push_back({{.kernel = std::move(step.kernel), .described_as = described_as},
                       std::move(step.operands),
                       position});
  }

  // By default it goes on to the next instruction.
  int32_t AddJump(Segment::Instruction::Kind kind, std::vector<Step::Operand> operands,
                  int32_t position) {
    drafts_.push_back({{.kind = kind, .target = next() + 1}, std::move(operands), position});
    return next() - 1;
  }

  // Describes the instruction numbered `head` as the heading of the block.
  void AddNested(const TraceOp& op, int32_t head, Kernel::Info info, const TraceBlock& block) {
    drafts_[head].instruction.described_as =
        Describe({.info = std::move(info), .origins = {op.origin}});
    ++depth_;
    AddBlock(block);
    --depth_;
  }

  void AddControl(const TraceOp& op) {
    using enum Segment::Instruction::Kind;
    const Control& control = *op.control;
    const Step::Operand condition{.array = control.condition};
    int32_t exit = 0;
    if (op.kind == TraceOp::Kind::kFor) {
      const std::vector operands = {{.array = control.counter, .written = true}, condition};
      const std::optional<uint64_t> end = trace_.values[control.condition].bits;
      exit = AddJump(kStartLoop, operands, op.position);
      drafts_[exit].instruction.counter_start = control.counter_start;
      const std::string range =
          fmt::format("{} to {}", control.counter_start,
                      end ? std::to_string(static_cast<int64_t>(*end)) : "a run-time bound");
      AddNested(op, exit, {StepKind::kFor, range}, control.second);
      drafts_[AddJump(kRepeatLoop, operands, control.end_position)].instruction.target = exit + 1;
    } else if (op.kind == TraceOp::Kind::kWhile) {
      const int32_t head = AddJump(kJump, {}, op.position);
      AddNested(op, head, {StepKind::kWhile}, control.first);
      exit = AddJump(kJumpUnless, {condition}, control.middle_position);
      AddNested(op, exit, {StepKind::kDo}, control.second);
      drafts_[AddJump(kJump, {}, control.end_position)].instruction.target = head + 1;
    } else {
      const int32_t branch = AddJump(kJumpUnless, {condition}, op.position);
      AddNested(op, branch, {StepKind::kIf}, control.first);
      exit = AddJump(kJump, {}, control.middle_position);
      drafts_[branch].instruction.target = next();
      AddNested(op, AddJump(kJump, {}, control.middle_position), {StepKind::kElse}, control.second);
    }
    drafts_[exit].instruction.target = next();
  }

  Trace& trace_;
  const MemoryClasses& classes_;
  PlanDescription& description_;
  std::vector<int32_t> reads_;
  std::vector<Draft> drafts_;
  int depth_ = 0;
};

// Finds a place for each value that the instructions mention, and binds their operands to it.
class Binder {
 public:
  Binder(Trace& trace, const MemoryClasses& classes, Segment& segment, ThreadPool* pool,
         PassLog& log)
      : trace_(trace),
        classes_(classes),
        segment_(segment),
        arrays_(segment.description.arrays),
        pool_(pool),
        log_(log),
        array_of_(trace.values.size(), -1) {}

  void Run(std::vector<Draft> drafts) {
    for (const Draft& draft : drafts) NoteOperands(draft);
    PlaceArrays(drafts);
    for (Draft& draft : drafts) {
      Segment::Instruction& instruction =
          segment_.instructions.emplace_back(std::move(draft.instruction));
      instruction.first_binding = static_cast<int32_t>(segment_.bindings.size());
      instruction.binding_count = static_cast<int32_t>(draft.operands.size());
      segment_.max_bindings = std::max(segment_.max_bindings, instruction.binding_count);
      for (const Step::Operand& operand : draft.operands) {
        segment_.bindings.push_back(Bind(operand));
      }
    }
  }

 private:
  void NoteOperands(const Draft& draft) {
    const int step = draft.instruction.described_as;
    if (step < 0) return;  // The end of a loop, which has the operands of its start.
    const auto note = [&](ValueId id, std::vector<int>& list) {
      const ValueId leader = classes_.LeaderOf(id);
      if (array_of_[leader] < 0) {
        array_of_[leader] = static_cast<int>(arrays_.size());
        leaders_.push_back(leader);
        arrays_.push_back({trace_.values[id].type, trace_.values[id].count, {}, 0, step});
      }
      arrays_[array_of_[leader]].last_step = step;
      list.push_back(array_of_[leader]);
    };
    StepDescription& description = segment_.description.steps[step];
    for (const Step::Operand& operand : draft.operands) {
      note(operand.array, operand.written ? description.writes : description.reads);
      if (operand.shift != kNoValue) note(operand.shift, description.reads);
    }
  }

  // Each scalar has a cell of its own, after the arrays.
  void PlaceArrays(std::span<const Draft> drafts) {
    std::vector<ArenaRequest> requests;
    std::vector<int> requesters;
    std::vector<int> scalars;
    addresses_.resize(arrays_.size());
    for (int array = 0; array < arrays_.size(); ++array) {
      const TraceValue& value = trace_.values[leaders_[array]];
      if (value.known()) {
        PlaceConstant(array);
      } else if (value.home != Home::kLocal) {
        PlaceExternal(array);
      } else if (value.is_scalar()) {
        scalars.push_back(array);
      } else {
        requests.push_back(RequestFor(array, drafts));
        requesters.push_back(array);
      }
    }
    int64_t& size = segment_.description.arena_bytes = PlanArena(requests);
    log_.After(
        "arena", [&] { return PrintArena(requests, requesters); }, [&] { VerifyArena(requests); });
    for (size_t i = 0; i < requests.size(); ++i) PlaceInArena(requesters[i], requests[i].offset);
    for (const int array : scalars) {
      PlaceInArena(array, std::exchange(size, size + kScalarCellBytes));
    }
  }

  std::string PrintArena(std::span<const ArenaRequest> requests,
                         std::span<const int> arrays) const {
    std::string text;
    for (size_t i = 0; i < requests.size(); ++i) {
      const ArenaRequest& request = requests[i];
      text += fmt::format("v{}: {} bytes at {}, from instruction {} to {}\n", leaders_[arrays[i]],
                          request.bytes, request.offset, request.first_step, request.last_step);
    }
    return text;
  }

  ArenaRequest RequestFor(int array, std::span<const Draft> drafts) {
    const auto instruction_at = [&](int32_t position) {
      const auto after = std::ranges::upper_bound(drafts, position, {}, &Draft::position);
      return static_cast<int32_t>(std::max<ptrdiff_t>(after - drafts.begin() - 1, 0));
    };
    const auto [first, last] = classes_.LifeOf(leaders_[array]);
    const ArenaRequest request{trace_.values[leaders_[array]].bytes(), instruction_at(first),
                               instruction_at(last)};
    int32_t described = request.last_step;
    while (drafts[described].instruction.described_as < 0) --described;
    arrays_[array].last_step = drafts[described].instruction.described_as;
    return request;
  }

  void PlaceConstant(int array) {
    const auto start = std::chrono::steady_clock::now();
    const ConstantPtr& constant = trace_.ConstantOf(leaders_[array]);
    if (const ConstantFamily* family = ConstantFamily::Of(constant)) {
      AddExternal(array, {Segment::External::Kind::kFamily,
                          static_cast<int32_t>(segment_.families.size())});
      std::vector<const void*>& members = segment_.families.emplace_back();
      for (const ConstantPtr& member : family->members()) members.push_back(member->Data(pool_));
    } else {
      addresses_[array] = {Segment::kAbsoluteBase,
                           reinterpret_cast<intptr_t>(constant->Data(pool_))};
    }
    arrays_[array].home = ArrayDescription::Home::kConstant;
    segment_.constants.push_back(constant);
    segment_.decoding_seconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  void PlaceExternal(int array) {
    const TraceValue& value = trace_.values[leaders_[array]];
    arrays_[array].home =
        value.leaves_trace() ? ArrayDescription::Home::kResult : ArrayDescription::Home::kInput;
    using enum Segment::External::Kind;
    AddExternal(array, {value.home == Home::kResult ? kResult : kSlot, value.slot});
  }

  void AddExternal(int array, Segment::External external) {
    addresses_[array] = {Segment::kFirstExternalBase +
                         static_cast<int32_t>(segment_.externals.size())};
    segment_.externals.push_back(external);
  }

  void PlaceInArena(int array, int64_t offset) {
    addresses_[array] = {Segment::kArenaBase, offset};
    arrays_[array].home = ArrayDescription::Home::kArena;
    arrays_[array].arena_offset = offset;
  }

  Segment::Address AddressOf(ValueId id) const {
    return addresses_[array_of_[classes_.LeaderOf(id)]];
  }

  Segment::Binding Bind(const Step::Operand& operand) const {
    const int element_bytes = trace_.values[operand.array].type.bytes();
    Segment::Binding binding{AddressOf(operand.array)};
    binding.address.offset += operand.offset * element_bytes;
    if (operand.shift != kNoValue) {
      binding.shift = AddressOf(operand.shift);
      binding.shift_bytes = element_bytes;
    }
    return binding;
  }

  Trace& trace_;
  const MemoryClasses& classes_;
  Segment& segment_;
  std::vector<ArrayDescription>& arrays_;
  ThreadPool* pool_;
  PassLog& log_;
  std::vector<int> array_of_;  // By leader.
  std::vector<ValueId> leaders_;
  std::vector<Segment::Address> addresses_;
};

std::vector<Segment::Output> ListOutputs(const Trace& trace, const MemoryClasses& classes) {
  std::vector<Segment::Output> outputs;
  for (ValueId id = 0; id < trace.values.size(); ++id) {
    const TraceValue& value = trace.values[id];
    if (value.home != Home::kOutput) continue;
    const TraceValue& leader = trace.values[classes.LeaderOf(id)];
    outputs.push_back(
        {value.slot, value.bytes(), leader.home == Home::kSpentInput ? leader.slot : kNoSlot});
  }
  return outputs;
}

std::vector<Segment::Update> ListUpdates(const Trace& trace, const MemoryClasses& classes) {
  std::vector<Segment::Update> updates;
  for (ValueId id = 0; id < trace.values.size(); ++id) {
    const TraceValue& leader = trace.values[classes.LeaderOf(id)];
    if (trace.values[id].home == Home::kInput && leader.home == Home::kResult)
      updates.push_back({trace.values[id].slot, leader.slot});
  }
  return updates;
}

}  // namespace

Segment CompileSegment(Trace trace, GraphCompiler& compiler, ThreadPool* pool,
                       const PassObserver& observer) {
  PassLog log(observer);
  log.After("record", trace);
  RemoveDeadCode(trace);
  log.After("dead-code", trace);
  CountLoops(trace);
  log.After("count-loops", trace);
  RaiseLoops(trace, log);
  log.After("raise-loops", trace);
  UpdateInWhole(trace);
  log.After("update-in-whole", trace);
  Schedule(trace);
  log.After("schedule", trace);
  CompileStretches(trace, compiler, pool, log);
  log.After("stretches", trace);
  Bufferize(trace);
  log.After("bufferize", trace);
  const MemoryClasses classes(trace);
  log.After("coalesce", [&] { return classes.Print(); }, [&] { classes.Verify(trace); });

  Segment segment{.outputs = ListOutputs(trace, classes),
                  .updates = ListUpdates(trace, classes),
                  .ending = trace.ending,
                  .read_slot = trace.read_slot,
                  .read_type = trace.read_type,
                  .spent_slots = std::move(trace.spent_slots),
                  .results = std::move(trace.results)};
  Binder(trace, classes, segment, pool, log)
      .Run(Sequencer(trace, classes, segment.description).Run());
  int64_t& scratch = segment.description.scratch_bytes;
  for (const Segment::Instruction& instruction : segment.instructions) {
    if (instruction.kernel) scratch = std::max(scratch, instruction.kernel->info().scratch_bytes);
  }
  scratch = RoundUp(scratch, kCacheLine);
  segment.profile = std::vector<Segment::Totals>(segment.instructions.size());
  return segment;
}

PlanDescription DescribeSegment(const Segment& segment) {
  PlanDescription description = segment.description;
  for (size_t i = 0; i < segment.instructions.size(); ++i) {
    const Segment::Instruction& instruction = segment.instructions[i];
    if (instruction.described_as < 0) continue;
    StepDescription& step = description.steps[instruction.described_as];
    if (instruction.kernel) step.info = instruction.kernel->info();
    step.calls = segment.profile[i].calls;
    step.seconds = static_cast<double>(segment.profile[i].nanoseconds) * 1e-9;
  }
  return description;
}

}  // namespace runir::plan

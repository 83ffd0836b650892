#include "src/plan/jit_executable.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "runtime/constant_family.h"
#include "runtime/element_bits.h"
#include "runtime/memory_limit.h"
#include "runtime/thread_pool.h"
#include "src/plan/record/recorder.h"
#include "src/plan/run/call_frame.h"
#include "src/plan/run/perf_map.h"
#include "src/plan/run/plan_tree.h"
#include "src/plan/section_runner.h"

namespace runir::plan {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kMostPlannedAhead = 8;

// What one call borrows.
struct CallContext {
  CallFrame frame;
  std::vector<PlanTree::Visit> path;
};

uint64_t BitsReadBy(const Segment& segment, const CallFrame& frame) {
  if (segment.ending != Trace::Ending::kRead) return 0;
  return LoadBits(frame.SlotData(segment.read_slot), 0, segment.read_type.bytes());
}

// Whether a second walk left the same values in the same slots as the first.
bool EndsAlike(const Trace& trace, const Segment& segment) {
  auto output = segment.outputs.begin();
  for (const TraceValue& value : trace.values) {
    if (value.home != TraceValue::Home::kOutput) continue;
    if (output == segment.outputs.end() || output->slot != value.slot ||
        output++->bytes != value.bytes()) {
      return false;
    }
  }
  return output == segment.outputs.end() && trace.read_slot == segment.read_slot &&
         trace.spent_slots == segment.spent_slots;
}

// Ends a walk at its first trace.
class FirstTraceSink final : public TraceSink {
 public:
  struct Reached {};

  uint64_t Consume(Trace) override { throw Reached{}; }
  bool is_uncached() const override { return false; }
  const void* SlotData(SlotId) const override { return nullptr; }
};

}  // namespace

class JitExecutable::State {
 public:
  State(prim::Computation computation, std::shared_ptr<GraphCompiler> compiler, JitOptions options)
      : computation_(std::move(computation)),
        compiler_(std::move(compiler)),
        options_(std::move(options)) {
    options_.max_cached_plans = std::max(options_.max_cached_plans, 1);
  }

  const std::shared_ptr<GraphCompiler>& compiler() const { return compiler_; }
  const JitOptions& options() const { return options_; }
  bool is_profiling() const { return profiling_; }

  void Run(int member, std::span<const Tensor> arguments, const std::vector<bool>& donated,
           std::vector<Tensor>& results, const CallEnvironment& environment);
  std::shared_ptr<PlanTree::Branch> Prepare(std::span<const Tensor> arguments,
                                            const CallEnvironment& environment);
  void SetProfiling(bool on);
  CompileStatistics statistics() const;
  std::vector<PlanDescription> Describe() const;

 private:
  class Walk;
  struct Entry {
    std::shared_ptr<PlanTree> tree;
    uint64_t last_use;
  };

  // These three need `mutex_`.
  std::shared_ptr<PlanTree> TreeFor(std::span<const Tensor> arguments);
  std::unique_ptr<CallContext> TakeContext();
  // Notes the tree of a run. Gives the last one, if that was another.
  std::shared_ptr<PlanTree> SwitchTo(const std::shared_ptr<PlanTree>& tree);

  void PlanAhead(const PlanTree& last, std::span<const Tensor> arguments,
                 const CallEnvironment& environment);

  Segment Compile(Trace trace, ThreadPool* pool);
  void Count(const Segment& segment, double packing_seconds);

  prim::Computation computation_;
  std::shared_ptr<GraphCompiler> compiler_;
  JitOptions options_;
  std::shared_ptr<BlockCache> blocks_ = std::make_shared<BlockCache>();
  std::atomic<bool> profiling_ = false;

  mutable std::mutex mutex_;
  std::vector<Entry> trees_;  // Oldest first.
  uint64_t uses_ = 0;
  size_t latest_ = 0;  // In `trees_`.
  std::shared_ptr<PlanTree> last_run_;
  std::vector<std::unique_ptr<CallContext>> idle_contexts_;
  CompileStatistics statistics_;
};

// One walk of the computation, after a miss. It passes over the traces whose segments the call has
// already run, and compiles and runs the others.
class JitExecutable::State::Walk final : public TraceSink {
 public:
  // `compiling` holds the tree's compile mutex. With no `results`, it only compiles the root.
  Walk(State& state, PlanTree& tree, std::unique_lock<std::mutex> compiling, CallContext& context,
       std::vector<Tensor>* results, const CallEnvironment& environment)
      : state_(state),
        tree_(tree),
        compiling_(std::move(compiling)),
        context_(context),
        results_(results),
        environment_(environment) {}

  void Run(std::span<const Tensor> arguments) {
    try {
      Recorder(*this, environment_, state_.options_.only_member)
          .Record(state_.computation_, arguments);
    } catch (const Prepared&) {
      return;
    }
  }

  uint64_t Consume(Trace trace) override {
    const bool has_run = traces_++ < context_.path.size();
    const bool failed = trace.ending == Trace::Ending::kError;
    if (failed && (has_run || results_ == nullptr)) return 0;
    if (has_run) {
      const PlanTree::Visit& visit = context_.path[traces_ - 1];
      if (!EndsAlike(trace, visit.branch->segment()))
        FailInternal("two walks of a function differ");
      return visit.bits;
    }
    // Were a later trace to need a member, the host calls of this one would be made twice.
    const bool is_last = failed || trace.ending == Trace::Ending::kReturn;
    if (!is_last && !trace.steps.empty() && state_.options_.runs_in_call > 1)
      throw ConstantFamily::NeedsMember{};
    uncached_ |= failed || trace.ending == Trace::Ending::kCut || traces_ > PlanTree::kMaxDepth;
    const std::shared_ptr<PlanTree::Branch> branch = FindOrCompile(std::move(trace));
    if (results_ == nullptr) throw Prepared{};
    context_.frame.Run(branch->segment(), *results_, environment_, state_.profiling_);
    const uint64_t bits = BitsReadBy(branch->segment(), context_.frame);
    if (!uncached_) context_.path.push_back({branch, bits});
    started_ = Clock::now();
    return bits;
  }

  bool is_uncached() const override { return uncached_; }
  const void* SlotData(SlotId slot) const override { return context_.frame.SlotData(slot); }

 private:
  struct Prepared {};

  std::shared_ptr<PlanTree::Branch> FindOrCompile(Trace trace) {
    if (!uncached_ && !compiling_) compiling_.lock();
    std::shared_ptr<PlanTree::Branch> branch = uncached_ ? nullptr : tree_.Find(context_.path);
    if (!branch) {
      branch =
          std::make_shared<PlanTree::Branch>(state_.Compile(std::move(trace), environment_.pool));
      if (!uncached_) tree_.Add(context_.path, branch);
    }
    if (compiling_) compiling_.unlock();
    const std::lock_guard lock(state_.mutex_);
    state_.statistics_.seconds += std::chrono::duration<double>(Clock::now() - started_).count();
    return branch;
  }

  State& state_;
  PlanTree& tree_;
  std::unique_lock<std::mutex> compiling_;
  CallContext& context_;
  std::vector<Tensor>* results_;
  const CallEnvironment& environment_;
  Clock::time_point started_ = Clock::now();
  size_t traces_ = 0;
  bool uncached_ = false;
};

std::shared_ptr<PlanTree> JitExecutable::State::TreeFor(std::span<const Tensor> arguments) {
  // A section that the layers share asks for the same tree many times in a row.
  for (size_t k = 0; k < trees_.size(); ++k) {
    const size_t at = (latest_ + k) % trees_.size();
    Entry& entry = trees_[at];
    if (!entry.tree->Matches(arguments)) continue;
    latest_ = at;
    entry.last_use = ++uses_;
    return entry.tree;
  }
  if (std::ssize(trees_) >= options_.max_cached_plans) {
    trees_.erase(std::ranges::min_element(trees_, {}, &Entry::last_use));
  }
  latest_ = trees_.size();
  trees_.push_back({std::make_shared<PlanTree>(arguments, options_.max_cached_plans), ++uses_});
  return trees_.back().tree;
}

std::unique_ptr<CallContext> JitExecutable::State::TakeContext() {
  if (idle_contexts_.empty()) {
    return std::make_unique<CallContext>(CallContext{CallFrame(*blocks_, options_.threads)});
  }
  std::unique_ptr<CallContext> context = std::move(idle_contexts_.back());
  idle_contexts_.pop_back();
  return context;
}

std::shared_ptr<PlanTree> JitExecutable::State::SwitchTo(const std::shared_ptr<PlanTree>& tree) {
  return options_.plans_ahead && tree != last_run_ ? std::exchange(last_run_, tree) : nullptr;
}

void JitExecutable::State::PlanAhead(const PlanTree& last, std::span<const Tensor> arguments,
                                     const CallEnvironment& environment) {
  const int threads = ThreadCount(environment.pool);
  const int count = std::min({2 * threads, kMostPlannedAhead, options_.max_cached_plans / 2});
  if (threads == 1 || count < 2) return;
  std::vector<std::vector<Tensor>> lists(count);
  for (size_t k = 0; k < arguments.size(); ++k) {
    Dims shape = arguments[k].shape();
    const Dims& before = last.arguments()[k].shape;
    if (shape.size() != before.size()) return;
    for (std::vector<Tensor>& list : lists) {
      list.push_back(Tensor::Wrap(arguments[k].type(), shape, nullptr));
      for (size_t axis = 0; axis < shape.size(); ++axis) {
        const int64_t growth = arguments[k].shape()[axis] - before[axis];
        if (growth != 0 && growth != 1) return;
        shape[axis] += growth;
      }
    }
  }
  const std::shared_ptr<MemoryLimit> limit = MemoryLimit::Current();
  ParallelFor(environment.pool, count, [&](int64_t number, int) {
    const MemoryLimit::Scope scope(limit);
    try {
      Prepare(lists[number], environment);
    } catch (const Error&) {
      return;  // A call that really has these shapes will meet it again.
    }
  });
}

void JitExecutable::State::Run(int member, std::span<const Tensor> arguments,
                               const std::vector<bool>& donated, std::vector<Tensor>& results,
                               const CallEnvironment& environment) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<PlanTree> tree = TreeFor(arguments);
  const std::shared_ptr<PlanTree> last = SwitchTo(tree);
  std::unique_ptr<CallContext> context = TakeContext();
  lock.unlock();
  const absl::Cleanup give_back = [&] {
    context->frame.End();
    context->path.clear();
    lock.lock();
    idle_contexts_.push_back(std::move(context));
  };

  if (last != nullptr && tree->Find({}) == nullptr) PlanAhead(*last, arguments, environment);
  context->frame.Begin(arguments, donated, member);
  while (true) {
    std::shared_ptr<PlanTree::Branch> branch = tree->Find(context->path);
    if (!branch) {
      std::unique_lock compiling(tree->compile_mutex());
      branch = tree->Find(context->path);
      if (!branch) {
        return Walk(*this, *tree, std::move(compiling), *context, &results, environment)
            .Run(arguments);
      }
    }
    const Segment& segment = branch->segment();
    context->frame.Run(segment, results, environment, profiling_.load(std::memory_order_relaxed));
    if (segment.ending == Trace::Ending::kReturn) return;
    context->path.push_back({std::move(branch), BitsReadBy(segment, context->frame)});
  }
}

std::shared_ptr<PlanTree::Branch> JitExecutable::State::Prepare(
    std::span<const Tensor> arguments, const CallEnvironment& environment) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<PlanTree> tree = TreeFor(arguments);
  lock.unlock();
  std::unique_lock compiling(tree->compile_mutex());
  if (std::shared_ptr<PlanTree::Branch> root = tree->Find({})) return root;
  CallContext context{CallFrame(*blocks_, options_.threads)};
  Walk(*this, *tree, std::move(compiling), context, nullptr, environment).Run(arguments);
  return tree->Find({});
}

Segment JitExecutable::State::Compile(Trace trace, ThreadPool* pool) {
  const double packed_before = compiler_->packing_seconds();
  Segment segment = CompileSegment(std::move(trace), *compiler_, pool, options_.passes);
  Count(segment, compiler_->packing_seconds() - packed_before + segment.decoding_seconds);
  if (options_.name_kernels_for_perf) AppendToPerfMap(segment);

  int64_t bytes = 0;
  for (const Segment::Output& output : segment.outputs) bytes += output.bytes;
  for (const auto& [type, shape] : segment.results) bytes += ElementCount(shape) * type.bytes();
  const int64_t count = std::ssize(segment.outputs) + std::ssize(segment.results);
  blocks_->Expect(options_.runs_in_call * count, options_.runs_in_call * bytes);
  return segment;
}

void JitExecutable::State::Count(const Segment& segment, double packing_seconds) {
  const std::lock_guard lock(mutex_);
  statistics_.packing_seconds += packing_seconds;
  statistics_.arena_bytes = std::max(statistics_.arena_bytes, segment.description.arena_bytes);
  ++statistics_.plans;
  for (const Segment::Instruction& instruction : segment.instructions) {
    if (!instruction.kernel) continue;
    const Kernel::Info& info = instruction.kernel->info();
    ++statistics_.steps;
    statistics_.fallback_steps += info.kind == StepKind::kInterpreter;
    statistics_.scalar_steps += !info.vectorized;
  }
}

void JitExecutable::State::SetProfiling(bool on) {
  const std::lock_guard lock(mutex_);
  if (on) {
    for (const Entry& entry : trees_) entry.tree->ClearProfile();
  }
  profiling_ = on;
}

CompileStatistics JitExecutable::State::statistics() const {
  const std::lock_guard lock(mutex_);
  return statistics_;
}

std::vector<PlanDescription> JitExecutable::State::Describe() const {
  const std::lock_guard lock(mutex_);
  std::vector<PlanDescription> descriptions;
  for (const Entry& entry : trees_) entry.tree->Describe(descriptions);
  return descriptions;
}

JitExecutable::JitExecutable(prim::Computation computation, std::shared_ptr<GraphCompiler> compiler,
                             JitOptions options, std::unique_ptr<prim::Sectioner> sectioner)
    : state_(
          std::make_unique<State>(std::move(computation), std::move(compiler), std::move(options))),
      sectioner_(std::move(sectioner)) {}

JitExecutable::~JitExecutable() = default;

const SectionRunner* JitExecutable::RunnerFor(std::span<const Tensor> arguments,
                                              const CallEnvironment& environment) {
  if (sectioner_ == nullptr) return nullptr;
  const std::shared_ptr<const prim::Sections> cut =
      sectioner_->Cut(arguments, [&](const prim::Computation& computation) {
        FirstTraceSink sink;
        try {
          Recorder(sink, environment).Record(computation, arguments);
        } catch (const FirstTraceSink::Reached&) {
          return;
        }
      });
  if (cut == nullptr) return nullptr;
  const std::lock_guard lock(runners_mutex_);
  for (const std::unique_ptr<SectionRunner>& runner : runners_) {
    if (&runner->cut() == cut.get()) return runner.get();
  }
  runners_.push_back(std::make_unique<SectionRunner>(cut, arguments.size(), state_->compiler(),
                                                     state_->options()));
  for (const auto& section : runners_.back()->executables())
    section->SetProfiling(state_->is_profiling());
  return runners_.back().get();
}

void JitExecutable::ForEachSection(absl::FunctionRef<void(JitExecutable&)> visit) const {
  const std::lock_guard lock(runners_mutex_);
  for (const std::unique_ptr<SectionRunner>& runner : runners_) {
    for (const std::unique_ptr<JitExecutable>& section : runner->executables()) visit(*section);
  }
}

void JitExecutable::Run(std::span<const Tensor> arguments, std::vector<Tensor>& results,
                        const CallEnvironment& environment) {
  RunDonating(arguments, {}, results, environment);
}

void JitExecutable::RunDonating(std::span<const Tensor> arguments, const std::vector<bool>& donated,
                                std::vector<Tensor>& results, const CallEnvironment& environment) {
  if (const SectionRunner* runner = RunnerFor(arguments, environment))
    return runner->Run(arguments, donated, results, environment);
  RunMember(0, arguments, donated, results, environment);
}

void JitExecutable::RunMember(int member, std::span<const Tensor> arguments,
                              const std::vector<bool>& donated, std::vector<Tensor>& results,
                              const CallEnvironment& environment) {
  state_->Run(member, arguments, donated, results, environment);
}

std::optional<std::vector<TensorType>> JitExecutable::Prepare(std::span<const Tensor> arguments,
                                                              const CallEnvironment& environment) {
  if (const SectionRunner* runner = RunnerFor(arguments, environment)) {
    runner->Prepare(arguments, environment);
    return std::nullopt;
  }
  const std::shared_ptr<PlanTree::Branch> root = state_->Prepare(arguments, environment);
  if (root == nullptr || root->segment().ending != Trace::Ending::kReturn) return std::nullopt;
  return root->segment().results;
}

void JitExecutable::SetProfiling(bool on) {
  state_->SetProfiling(on);
  ForEachSection([on](JitExecutable& section) { section.SetProfiling(on); });
}

CompileStatistics JitExecutable::statistics() const {
  CompileStatistics total = state_->statistics();
  ForEachSection([&](const JitExecutable& section) {
    const CompileStatistics part = section.statistics();
    total.seconds += part.seconds;
    total.packing_seconds += part.packing_seconds;
    total.plans += part.plans;
    total.steps += part.steps;
    total.fallback_steps += part.fallback_steps;
    total.scalar_steps += part.scalar_steps;
    total.arena_bytes = std::max(total.arena_bytes, part.arena_bytes);
  });
  return total;
}

std::vector<PlanDescription> JitExecutable::Describe() const {
  std::vector<PlanDescription> plans = state_->Describe();
  ForEachSection([&](const JitExecutable& section) {
    std::ranges::move(section.Describe(), std::back_inserter(plans));
  });
  return plans;
}

}  // namespace runir::plan

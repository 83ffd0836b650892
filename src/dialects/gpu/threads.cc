#include "src/dialects/gpu/threads.h"

#include <algorithm>
#include <deque>
#include <map>

#include "absl/cleanup/cleanup.h"
#include "src/dialects/control/loops.h"
#include "src/lower/fiber.h"

namespace runir::dialects {
namespace {

// No GPU has larger blocks.
constexpr int64_t kMaxCooperatingThreads = 1024;
constexpr std::string_view kMeetings[] = {"gpu.barrier", "gpu.shuffle", "gpu.all_reduce",
                                          "gpu.subgroup_reduce"};

class Block;

struct RunningThread : lower::Object {
  const ThreadPlace* place = nullptr;
  Block* block = nullptr;  // Set if its threads take turns.
};

// The threads of one block. Each runs until it ends or waits for others.
class Block {
 public:
  Block(OpContext& c, const ThreadPlace& place, absl::FunctionRef<void(OpContext&)> code)
      : running_(c.State<RunningThread>()), subgroup_size_(place.subgroup_size) {
    Dims size;
    for (const Scalar& extent : place.block_size) size.push_back(c.builder().ReadInt(extent));
    CheckNotNegative(size);
    if (ElementCount(size) > kMaxCooperatingThreads) {
      Fault("a block of {} has more than {} threads", DimsToString(size), kMaxCooperatingThreads);
    }
    for (int64_t id = 0; id < ElementCount(size); ++id) {
      ThreadPlace own = place;
      own.thread_id = {Scalar::Index(id % size[0]), Scalar::Index(id / size[0] % size[1]),
                       Scalar::Index(id / size[0] / size[1])};
      for (int axis = 0; axis < 3; ++axis) own.block_size[axis] = Scalar::Index(size[axis]);
      threads_.emplace_back(own, [&c, code] { c.Fork(code); });
    }
  }

  void Run() {
    running_.block = this;
    do {
      for (Thread& thread : threads_) {
        if (thread.fiber.has_ended() || thread.waits_at != nullptr) continue;
        current_ = &thread;
        running_.place = &thread.place;
        thread.fiber.Resume();
      }
    } while (ReleaseSubgroups() || ReleaseBlock());
  }

  std::shared_ptr<const Values> Meet(const ir::Op& op, Peers peers, Value value) {
    Thread& thread = *current_;
    thread.waits_at = &op;
    thread.peers = peers;
    thread.value = std::move(value);
    thread.fiber.Pause();
    return std::move(thread.received);
  }

  // In a loop, the threads share what they make on the same trip.
  Value& SharedBy(const ir::Op& op) { return shared_[{&op, current_->visits[&op]++}]; }

 private:
  struct Thread {
    Thread(ThreadPlace place, std::function<void()> body)
        : place(std::move(place)), fiber(std::move(body)) {}

    ThreadPlace place;
    const ir::Op* waits_at = nullptr;
    Peers peers = Peers::kBlock;
    Value value;
    std::shared_ptr<const Values> received;
    std::map<const ir::Op*, int64_t> visits;
    lower::Fiber fiber;  // Last, so that it unwinds while the rest is whole.
  };

  void Release(size_t first, size_t end, const ir::Op* op) {
    const auto values = std::make_shared<Values>(end - first);
    for (size_t id = first; id < end; ++id) {
      Thread& thread = threads_[id];
      if (thread.waits_at != op) continue;
      (*values)[id - first] = std::exchange(thread.value, {});
      thread.received = values;
      thread.waits_at = nullptr;
    }
  }

  // Where lanes have diverged, those that are earliest in the text go on, and so catch up.
  bool ReleaseSubgroups() {
    bool has_released = false;
    for (size_t first = 0; first < threads_.size(); first += subgroup_size_) {
      const size_t end = std::min<size_t>(first + subgroup_size_, threads_.size());
      const ir::Op* earliest = nullptr;
      for (size_t id = first; id < end; ++id) {
        const ir::Op* op = threads_[id].waits_at;
        if (op == nullptr || threads_[id].peers != Peers::kSubgroup) continue;
        if (earliest == nullptr || op->offset < earliest->offset) earliest = op;
      }
      if (earliest != nullptr) Release(first, end, earliest);
      has_released |= earliest != nullptr;
    }
    return has_released;
  }

  bool ReleaseBlock() {
    const auto waiting = std::ranges::find_if(threads_, &Thread::waits_at);
    if (waiting == threads_.end()) return false;
    const ir::Op* op = waiting->waits_at;
    for (size_t id = 0; id < threads_.size(); ++id) {
      if (threads_[id].waits_at == op) continue;
      FailAt(ErrorKind::kFault, op->origin(),
             "thread {} of the block never reaches this op, at which others wait", id);
    }
    Release(0, threads_.size(), op);
    return true;
  }

  RunningThread& running_;
  int64_t subgroup_size_;
  std::map<std::pair<const ir::Op*, int64_t>, Value> shared_;
  std::deque<Thread> threads_;
  Thread* current_ = nullptr;
};

bool Cooperates(const ir::Op& op) {
  return std::ranges::count(kMeetings, op.name) != 0 ||
         (op.name == "memref.alloc" && !op.results.empty() &&
          IsInWorkgroupMemory(op.result().type));
}

// Runs `body` with `ids` at each point of `sizes`, with x fastest.
void ForEachId(OpContext& c, const GridIndex& sizes, GridIndex& ids,
               absl::FunctionRef<void()> body) {
  std::vector<LoopRange> ranges;
  for (const int axis : {2, 1, 0}) ranges.push_back({Scalar(), sizes[axis], Scalar::Index(1)});
  RunLoops(c, ranges, {}, [&](Scalars counters, const Values&) {
    const absl::Cleanup forget = [&] { ids = {}; };  // A counter must not outlive its loop.
    ids = {counters[2], counters[1], counters[0]};
    body();
    return Values();
  });
}

Block& BlockOf(OpContext& c) {
  PlaceOf(c);
  Block* block = c.State<RunningThread>().block;
  if (block == nullptr || c.builder().in_body()) {
    FailUnsupported("'{}' is not supported here, where threads cannot wait", c.op().name);
  }
  return *block;
}

}  // namespace

Scalar ThreadPlace::LinearId() const {
  return thread_id[0] + block_size[0] * (thread_id[1] + block_size[1] * thread_id[2]);
}

bool ThreadsCooperate(const ir::Op& code) {
  const ir::Op* scope = &code;
  if (Contains(code, "func.call")) {
    while (!scope->is_module() && scope->parent_op() != nullptr) scope = scope->parent_op();
  }
  bool found = false;
  ir::Walk(*scope, [&](const ir::Op& op) { found |= Cooperates(op); });
  return found;
}

void RunGrid(OpContext& c, const ThreadPlace& grid, bool cooperate,
             absl::FunctionRef<Values()> block,
             absl::FunctionRef<void(OpContext&, const Values&)> thread) {
  RunningThread& running = c.State<RunningThread>();
  const absl::Cleanup restore = [&running, outer = running] { running = outer; };
  ThreadPlace place = grid;
  ForEachId(c, grid.grid_size, place.block_id, [&] {
    const Values shared = block();
    const auto code = [&](OpContext& own) { thread(own, shared); };
    if (cooperate) return Block(c, place, code).Run();
    running.place = &place;
    running.block = nullptr;
    ForEachId(c, grid.block_size, place.thread_id, [&] { code(c); });
  });
}

const ThreadPlace* FindPlace(const OpContext& c) { return c.State<RunningThread>().place; }

const ThreadPlace& PlaceOf(const OpContext& c) {
  const ThreadPlace* place = FindPlace(c);
  if (place == nullptr)
    FailUnsupported("'{}' is not supported here, where the grid is not known", c.op().name);
  return *place;
}

std::shared_ptr<const Values> Meet(OpContext& c, Peers peers, Value value) {
  std::shared_ptr<const Values> values = BlockOf(c).Meet(c.op(), peers, std::move(value));
  c.builder().set_origin(c.op().origin());
  return values;
}

Value OncePerBlock(OpContext& c, absl::FunctionRef<Value()> make) {
  Value& shared = BlockOf(c).SharedBy(c.op());
  if (shared.is_none()) shared = make();
  return shared;
}

bool IsInWorkgroupMemory(ir::Type type) {
  const std::string_view text = type.text();
  return text.ends_with("address_space<workgroup>>") || text.ends_with(", 3>") ||
         text.ends_with(", 3 : i64>");
}

}  // namespace runir::dialects

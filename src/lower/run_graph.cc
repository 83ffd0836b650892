// Runs a region with branches: directly, or as the structure that its GraphPlan gives.
#include <algorithm>

#include "src/lower/frame.h"
#include "src/lower/graph_plan.h"
#include "src/prim/ops/constants.h"
#include "src/prim/scalar_math.h"

namespace runir::lower {
namespace {

using prim::Scalar;

// Whether `selector` chooses that edge.
Scalar Chooses(const Scalar& selector, int edge) {
  if (!selector.type().is_bool()) return prim::Eq(selector, edge);
  return edge == 0 ? selector : prim::Not(selector);
}

class GraphRunner {
 public:
  GraphRunner(ValueFrame& frame, const RegionCode& region)
      : frame_(frame), b_(frame.builder()), blocks_(region.blocks) {}

  Values RunDirectly() {
    for (const BlockCode* block = &blocks_.front();; frame_.traversal().Poll()) {
      frame_.RunOps(*block);
      if (block->edges.empty()) return frame_.Leave(*block);
      const Edge& edge = block->edges.at(ReadEdge(frame_.Choose(*block)));
      Follow(edge);
      block = &blocks_[edge.target];
    }
  }

  Values RunStructured(const GraphSteps& steps) {
    Run(steps);
    return std::move(results_);
  }

  Values RunStateMachine(const StateMachine& machine) {
    frame_.RunOps(blocks_.front());
    const Slots& fixed_slots = blocks_.front().live_out;
    const Values fixed = frame_.TakeAll(fixed_slots);
    Slots variables;
    for (const Definition& variable : machine.variables) variables.push_back(variable.slot);
    Slots lent = fixed_slots;
    lent.insert(lent.end(), variables.begin(), variables.end());

    const Nesting recording(frame_.traversal().recording_depth);
    Values state = FromPrimitives(b_.While(
        ToPrimitives(PackState(machine, 0, {})),
        [&](prim::Values carried) {
          Scalar running = prim::Lt(std::get<Scalar>(carried.back()), blocks_.size());
          return std::pair(std::move(running), std::move(carried));
        },
        [&](prim::Values carried) {
          const Scalar block = std::get<Scalar>(carried.back());
          frame_.PutAll(fixed_slots, fixed);
          frame_.PutAll(variables, FromPrimitives(std::move(carried)));
          return ToPrimitives(Dispatch(machine, lent, block, 0, blocks_.size()));
        }));
    state.pop_back();
    state.erase(state.begin(), state.begin() + variables.size());
    return state;
  }

 private:
  int ReadEdge(const Scalar& selector) {
    const int64_t value = b_.ReadInt(selector);
    return selector.type().is_bool() ? value == 0 : value;
  }

  void Follow(const Edge& edge) {
    Values arguments;
    arguments.reserve(edge.arguments.size());
    for (const Use use : edge.arguments) arguments.push_back(frame_.Take(use));
    frame_.Drop(edge.drops);
    frame_.Enter(blocks_[edge.target], std::move(arguments));
  }

  // Runs `arm` of the edge, from `first` on, that `selector` chooses.
  Values Switch(const BlockCode& block, const Scalar& selector, const Slots& lent, int first,
                absl::FunctionRef<Values(int edge)> arm) {
    if (selector.known()) return arm(ReadEdge(selector));
    if (first + 1 == block.edges.size()) return arm(first);
    return frame_.RecordBranch(
        Chooses(selector, first), lent, [&] { return arm(first); },
        [&] { return Switch(block, selector, lent, first + 1, arm); });
  }

  void Run(const GraphSteps& steps) {
    for (const GraphStep& step : steps) {
      const BlockCode& block = blocks_[step.block];
      if (step.kind == GraphStep::Kind::kLoop) {
        RunLoop(step, block);
        continue;
      }
      frame_.RunOps(block);
      if (step.kind == GraphStep::Kind::kBranch) {
        RunBranch(step, block);
      } else if (block.edges.empty()) {
        results_ = frame_.Leave(block);
      } else {
        Follow(block.edges.front());
      }
    }
  }

  void RunBranch(const GraphStep& step, const BlockCode& block) {
    Scalar selector = frame_.Choose(block);
    if (!step.can_record) selector = b_.Read(selector);
    Values merged = Switch(block, selector, step.inputs, 0, [&](int edge) {
      Follow(block.edges.at(edge));
      Run(step.arms[edge]);
      return step.returns ? std::exchange(results_, {}) : frame_.TakeAll(step.outputs);
    });
    if (step.returns) {
      results_ = std::move(merged);
    } else {
      frame_.PutAll(step.outputs, std::move(merged));
    }
  }

  void RunLoop(const GraphStep& step, const BlockCode& exiting) {
    const auto test = [&] {
      Run(step.arms[0]);
      frame_.RunOps(exiting);
      return Chooses(frame_.Choose(exiting), step.staying_edge);
    };
    const auto body = [&] {
      Follow(exiting.edges[step.staying_edge]);
      Run(step.arms[1]);
    };
    if (step.can_record) {
      const Nesting recording(frame_.traversal().recording_depth);
      prim::Values outputs = b_.While(
          ToPrimitives(frame_.TakeAll(step.inputs)),
          [&](prim::Values inputs) {
            frame_.PutAll(step.inputs, FromPrimitives(std::move(inputs)));
            Scalar stays = test();
            return std::pair(std::move(stays), ToPrimitives(frame_.TakeAll(step.outputs)));
          },
          [&](prim::Values forwarded) {
            frame_.PutAll(step.outputs, FromPrimitives(std::move(forwarded)));
            body();
            return ToPrimitives(frame_.TakeAll(step.inputs));
          });
      frame_.PutAll(step.outputs, FromPrimitives(std::move(outputs)));
    } else {
      for (; b_.ReadInt(test()) != 0; frame_.traversal().Poll()) body();
    }
    Follow(exiting.edges[1 - step.staying_edge]);
  }

  Value StandIn(const Declared& declared) {
    if (declared.kind == Value::Kind::kScalar) return Scalar::FromBits(*declared.element, 0);
    const std::span<const int64_t> shape = declared.type.shape();
    return prim::Zeros(b_, *declared.element, Dims(shape.begin(), shape.end()));
  }

  // The machine's variables, the region's results, and the block that runs next.
  Values PackState(const StateMachine& machine, int next, Values results) {
    Values state;
    for (const Definition& variable : machine.variables) {
      Value value = frame_.Take({variable.slot, true});
      state.push_back(value.is_none() ? StandIn(variable.declared) : std::move(value));
    }
    for (size_t i = 0; i < machine.results.size(); ++i) {
      state.push_back(results.empty() ? StandIn(machine.results[i]) : std::move(results[i]));
    }
    state.push_back(Scalar::Index(next));
    return state;
  }

  // Runs block number `current`, which is in [first, end), and gives the next state.
  Values Dispatch(const StateMachine& machine, const Slots& lent, const Scalar& current, int first,
                  int end) {
    if (end - first > 1) {
      const int middle = (first + end) / 2;
      return frame_.RecordBranch(
          prim::Lt(current, middle), lent,
          [&] { return Dispatch(machine, lent, current, first, middle); },
          [&] { return Dispatch(machine, lent, current, middle, end); });
    }
    const BlockCode& block = blocks_[first];
    if (first != 0) frame_.RunOps(block);
    if (block.edges.empty()) return PackState(machine, blocks_.size(), frame_.Leave(block));
    // A variable that is dead here gets a stand-in.
    for (const Definition& variable : machine.variables) {
      if (!std::ranges::binary_search(block.live_out, variable.slot)) frame_[variable.slot] = {};
    }
    return Switch(block, frame_.Choose(block), block.live_out, 0, [&](int edge) {
      Follow(block.edges.at(edge));
      return PackState(machine, block.edges[edge].target, {});
    });
  }

  ValueFrame& frame_;
  prim::Builder& b_;
  const std::vector<BlockCode>& blocks_;
  Values results_;
};

}  // namespace

Values RunGraph(ValueFrame& frame, const RegionCode& region) {
  GraphRunner runner(frame, region);
  const GraphPlan& plan = *region.graph;
  if (frame.may_record() && plan.steps) return runner.RunStructured(*plan.steps);
  if (frame.may_record() && plan.machine) return runner.RunStateMachine(*plan.machine);
  return runner.RunDirectly();
}

}  // namespace runir::lower

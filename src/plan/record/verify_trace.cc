#include <span>
#include <vector>

#include "src/plan/fuse/verify.h"
#include "src/plan/record/trace_checks.h"

namespace runir::plan {
namespace {

class TraceVerifier {
 public:
  explicit TraceVerifier(const Trace& trace) : trace_(trace), states_(trace.values.size()) {}

  void Run() {
    VerifyOps(trace_.body);
    for (ValueId id = 0; id < std::ssize(trace_.values); ++id) {
      if (trace_.values[id].leaves_trace()) Use(id);
    }
  }

 private:
  enum class State : uint8_t { kUndefined, kVisible, kOutOfScope };

  void Define(ValueId id) {
    const TraceValue& value = trace_.values[id];
    if (value.is_input() || (states_[id] != State::kUndefined && !value.is_variable)) {
      FailInternal("v{} is defined twice", id);
    }
    states_[id] = State::kVisible;
    if (!value.is_variable) scope_.push_back(id);
  }

  void Use(ValueId id) const {
    id = trace_.Resolve(id);
    const TraceValue& value = trace_.values[id];
    if (states_[id] != State::kVisible && !value.known() && !value.is_input() && value.count > 0) {
      FailInternal("v{} is used where it is not defined", id);
    }
  }

  void UseAs(std::span<const ValueId> sources, std::span<const ValueId> targets) const {
    if (sources.size() != targets.size()) {
      FailInternal("{} values are given for {}", sources.size(), targets.size());
    }
    for (size_t i = 0; i < sources.size(); ++i) {
      Use(sources[i]);
      const Array from = trace_.ArrayOf(sources[i]);
      const Array to = trace_.ArrayOf(targets[i]);
      if (from.type != to.type || from.count != to.count) {
        FailInternal("v{} is given for v{}, which has another type", sources[i], targets[i]);
      }
    }
  }

  void VerifyOps(const TraceBlock& block) {
    for (const TraceOp& op : block.ops) {
      if (op.control) {
        VerifyControl(op);
        continue;
      }
      for (const ValueId operand : op.operands) Use(operand);
      if (op.kind == TraceOp::Kind::kCopy) UseAs(op.operands, op.results);
      if (op.kind == TraceOp::Kind::kNest) {
        const Nest& nest = trace_.nests[op.detail];
        ForEachRead(nest, [&](ValueId id, bool) { Use(id); });
        Verify(nest, [&](ValueId id) { return trace_.ArrayOf(id); });
      }
      for (const ValueId result : op.results) Define(result);
    }
  }

  // `local` is what only the block sees, and `test` what must be defined at its end.
  void VerifyRegion(const TraceBlock& block, std::span<const ValueId> targets,
                    std::span<const ValueId> local = {}, ValueId test = kNoValue) {
    const size_t outer = scope_.size();
    for (const ValueId id : local) Define(id);
    VerifyOps(block);
    UseAs(block.yields, targets);
    if (test != kNoValue) Use(test);
    for (; scope_.size() > outer; scope_.pop_back()) states_[scope_.back()] = State::kOutOfScope;
  }

  void VerifyControl(const TraceOp& op) {
    const Control& control = *op.control;
    UseAs(op.operands, control.parameters);
    if (op.kind == TraceOp::Kind::kWhile) {
      VerifyRegion(control.first, op.results, control.parameters, control.condition);
      for (const ValueId result : op.results) Define(result);
      return VerifyRegion(control.second, control.parameters);
    }
    Use(control.condition);
    if (op.kind == TraceOp::Kind::kFor) {
      for (const ValueId parameter : control.parameters) Define(parameter);
      return VerifyRegion(control.second, control.parameters, {&control.counter, 1});
    }
    VerifyRegion(control.first, op.results);
    VerifyRegion(control.second, op.results);
    for (const ValueId result : op.results) Define(result);
  }

  const Trace& trace_;
  std::vector<State> states_;
  std::vector<ValueId> scope_;  // What the open blocks have defined.
};

}  // namespace

void Verify(const Trace& trace) { TraceVerifier(trace).Run(); }

}  // namespace runir::plan

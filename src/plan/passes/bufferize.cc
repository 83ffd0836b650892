// Makes every write explicit, as a copy and then a store into the copy. MemoryClasses later removes
// the copies that need not happen.
#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "src/plan/passes/passes.h"

namespace runir::plan {
namespace {

class Bufferizer {
 public:
  explicit Bufferizer(Trace& trace) : trace_(trace) {}

  void Run(TraceBlock& block) {
    Ops ops = std::exchange(block.ops, {});
    block.ops.reserve(ops.size());
    for (TraceOp& op : ops) AddOp(std::move(op), block.ops);
  }

 private:
  using Ops = std::vector<TraceOp>;

  void AddOp(TraceOp op, Ops& out) {
    if (op.kind == TraceOp::Kind::kInsert) {
      trace_.AddCopy(op.operands[0], op.results[0], op.origin, out);
      op.kind = TraceOp::Kind::kStore;
      op.operands[0] = op.results[0];
      op.results.clear();
    } else if (op.kind == TraceOp::Kind::kCall) {
      std::vector<Step::Operand>& operands = trace_.steps[op.detail].operands;
      for (const ValueId id : op.operands) operands.push_back({.array = id});
      for (const ValueId id : op.results) operands.push_back({.array = id, .written = true});
    } else if (op.control) {
      BufferizeControl(op, out);
    }
    out.push_back(std::move(op));
  }

  void BufferizeControl(TraceOp& op, Ops& before) {
    Control& control = *op.control;
    Run(control.first);
    Run(control.second);
    const auto is_scalar_code = [](const TraceOp& inner) {
      return inner.control
                 ? inner.control->fits_scalar_kernel
                 : inner.kind != TraceOp::Kind::kKernel && inner.kind != TraceOp::Kind::kCall;
    };
    control.fits_scalar_kernel = std::ranges::all_of(control.first.ops, is_scalar_code) &&
                                 std::ranges::all_of(control.second.ops, is_scalar_code);

    Assign(op, op.operands, control.parameters, before);
    Assign(op, control.first.yields, op.results, control.first.ops);
    if (op.kind == TraceOp::Kind::kIf) {
      Assign(op, control.second.yields, op.results, control.second.ops);
    } else {
      Assign(op, control.second.yields, control.parameters, control.second.ops);
    }
    const auto in_memory = [&](ValueId id) { return PassesInMemory(op, id); };
    std::erase_if(control.parameters, in_memory);
    op.results.erase(std::remove_if(op.results.begin(), op.results.end(), in_memory),
                     op.results.end());
  }

  bool PassesInMemory(const TraceOp& op, ValueId id) const {
    return !op.control->fits_scalar_kernel || !trace_.values[id].is_scalar();
  }

  // Copies the sources that pass in memory to their targets, as if all at once, and leaves the
  // others in `sources`.
  template <typename List>
  void Assign(const TraceOp& op, List& sources, std::span<const ValueId> targets, Ops& out) {
    const absl::flat_hash_set<ValueId> overwritten(targets.begin(), targets.end());
    std::vector<std::pair<ValueId, ValueId>> copies;
    size_t left = 0;
    for (size_t i = 0; i < targets.size(); ++i) {
      ValueId source = sources[i];
      if (!PassesInMemory(op, targets[i])) {
        sources[left++] = source;
        continue;
      }
      if (source != targets[i] && overwritten.contains(source)) {
        source = trace_.Add({trace_.values[source].type, trace_.values[source].count});
        trace_.AddCopy(sources[i], source, op.origin, out);
      }
      trace_.values[targets[i]].is_variable = true;
      copies.emplace_back(source, targets[i]);
    }
    sources.resize(left);
    for (const auto& [from, to] : copies) trace_.AddCopy(from, to, op.origin, out);
  }

  Trace& trace_;
};

}  // namespace

void Bufferize(Trace& trace) { Bufferizer(trace).Run(trace.body); }

}  // namespace runir::plan

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "src/plan/kernels/plain_steps.h"
#include "src/plan/record/trace.h"

namespace runir::plan {
namespace {

using Ops = std::vector<TraceOp>;

constexpr int64_t kMaxScalarFillBytes = 4096;

// A stretch of a trace's nests as a dataflow, which numbers its arrays afresh.
class Stretch {
 public:
  Stretch(Trace& trace, std::span<const TraceOp> ops, std::span<const int32_t> reads)
      : trace_(trace) {
    absl::flat_hash_map<ValueId, int32_t> reads_inside;
    dataflow_.nests.reserve(ops.size());
    for (const TraceOp& op : ops) {
      for (const ValueId operand : op.operands) ++reads_inside[operand];
      AddNest(trace.nests[op.detail]);
    }
    for (const TraceOp& op : ops) {
      for (const ValueId result : op.results) {
        if (reads[result] > reads_inside[result]) dataflow_.results.push_back(arrays_[result]);
      }
    }
  }

  // Gives the steps, over the trace's values. Leaves the trace as it was if it throws.
  std::vector<Step> Compile(DataflowCompiler& compiler, ThreadPool* pool) {
    const std::vector<ArrayId> results = dataflow_.results;
    CompiledDataflow compiled = compiler.Compile(std::move(dataflow_), pool);
    values_.resize(compiled.arrays.size(), kNoValue);
    const auto adopt = [&](ArrayId id) {
      if (id == kNoArray) return kNoValue;
      const Array& array = compiled.arrays[id];
      if (values_[id] == kNoValue) values_[id] = trace_.Add({array.type, array.count});
      if (array.constant && !trace_.values[values_[id]].known()) {
        trace_.SetConstant(values_[id], array.constant);
      }
      return values_[id];
    };
    std::ranges::for_each(results, adopt);
    for (Step& step : compiled.steps) {
      for (Step::Operand& operand : step.operands) {
        operand.array = adopt(operand.array);
        operand.shift = adopt(operand.shift);
      }
    }
    return std::move(compiled.steps);
  }

 private:
  ArrayId AddArray(ValueId id, ConstantPtr constant) {
    const TraceValue& value = trace_.values[id];
    dataflow_.arrays.push_back({value.type, value.count, std::move(constant)});
    values_.push_back(id);
    return static_cast<ArrayId>(values_.size() - 1);
  }

  ArrayId ArrayOf(ValueId id) {
    const auto [it, is_new] = arrays_.try_emplace(id);
    if (is_new) it->second = AddArray(id, trace_.ConstantOf(id));
    return it->second;
  }

  void Renumber(Access& access) {
    access.array = ArrayOf(trace_.Resolve(access.array));
    if (access.shift == kNoValue) return;
    // A shift that became known late is in range only if the nest is reached, so it stays hidden.
    const ValueId shift = trace_.Resolve(access.shift);
    access.shift = trace_.values[shift].known() ? AddArray(shift, nullptr) : ArrayOf(shift);
  }

  void AddNest(Nest nest) {
    for (Access& input : nest.inputs) Renumber(input);
    for (Access& table : nest.tables) Renumber(table);
    for (Nest::Output& output : nest.outputs) {
      Renumber(output.init);
      Renumber(output.window);
    }
    dataflow_.nests.push_back(std::move(nest));
  }

  Trace& trace_;
  Dataflow dataflow_;
  absl::flat_hash_map<ValueId, ArrayId> arrays_;
  std::vector<ValueId> values_;
};

class Lowerer {
 public:
  Lowerer(Trace& trace, DataflowCompiler& compiler, ThreadPool* pool)
      : trace_(trace), compiler_(compiler), pool_(pool), reads_(trace.CountReads()) {}

  void Lower(TraceBlock& block) {
    ScheduleBlock(trace_, block);
    Ops ops = std::exchange(block.ops, {});
    block.ops.reserve(ops.size());
    for (auto it = ops.begin(); it != ops.end();) {
      const auto end = std::find_if(
          it, ops.end(), [](const TraceOp& op) { return op.kind != TraceOp::Kind::kNest; });
      if (end != it) {
        LowerNests({it, end}, block.ops);
        it = end;
      } else {
        LowerOp(std::move(*it++), block.ops);
      }
    }
  }

 private:
  // Halves a stretch that does not compile, until only the nests at fault are interpreted.
  void LowerNests(std::span<const TraceOp> nests, Ops& out) {
    try {
      return AddSteps(Stretch(trace_, nests, reads_).Compile(compiler_, pool_), out);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kUnsupported) throw;
    }
    if (nests.size() == 1) {
      return AddSteps({InterpreterStep(trace_, trace_.nests[nests[0].detail])}, out);
    }
    LowerNests(nests.first(nests.size() / 2), out);
    LowerNests(nests.subspan(nests.size() / 2), out);
  }

  void AddSteps(std::vector<Step> steps, Ops& out) {
    absl::flat_hash_set<ValueId> written;
    for (Step& step : steps) {
      const Origin origin = step.origins.empty() ? Origin{} : step.origins.front();
      if (step.is_whole_copy) {
        written.insert(step.operands[1].array);
        AddCopy(step.operands[0].array, step.operands[1].array, origin, out);
        continue;
      }
      TraceOp op{TraceOp::Kind::kKernel, {}, {}, origin, static_cast<int32_t>(trace_.steps.size())};
      for (const Step::Operand& operand : step.operands) {
        const bool defines = operand.written && written.insert(operand.array).second;
        (defines ? op.results : op.operands).push_back(operand.array);
        if (operand.shift != kNoValue) op.operands.push_back(operand.shift);
      }
      trace_.steps.push_back(std::move(step));
      out.push_back(std::move(op));
    }
  }

  void AddCopy(ValueId from, ValueId to, Origin origin, Ops& out) const {
    if (from == to || trace_.values[to].count == 0) return;
    out.push_back({TraceOp::Kind::kCopy, {from}, {to}, origin});
  }

  void LowerOp(TraceOp op, Ops& out) {
    if (op.kind == TraceOp::Kind::kInsert) {
      AddCopy(op.operands[0], op.results[0], op.origin, out);
      op.kind = TraceOp::Kind::kStore;
      op.operands[0] = op.results[0];
      op.results.clear();
    } else if (op.kind == TraceOp::Kind::kHostCall) {
      std::vector<Step::Operand>& operands = trace_.steps[op.detail].operands;
      for (const ValueId id : op.operands) operands.push_back({.array = id});
      for (const ValueId id : op.results) operands.push_back({.array = id, .written = true});
    } else if (op.control) {
      LowerControl(op, out);
    }
    out.push_back(std::move(op));
  }

  // The element with which a nest fills a small array, if that is all it does.
  ValueId ElementOfSmallFill(const TraceOp& op) {
    const Nest& nest = trace_.nests[op.detail];
    if (nest.outputs.size() != 1 || trace_.HasEffect(op)) return kNoValue;
    const TraceValue& array = trace_.values[op.results[0]];
    if (array.bytes() > kMaxScalarFillBytes || !IsWhole(nest.outputs[0].window, array.count)) {
      return kNoValue;
    }
    const prim::Instruction& element = nest.body.instructions[nest.body.results[0]];
    if (element.kind == prim::Instruction::Kind::kConstant) {
      return trace_.Add({.type = element.type, .bits = static_cast<uint64_t>(element.immediate)});
    }
    if (element.kind != prim::Instruction::Kind::kInput) return kNoValue;
    const ValueId input = trace_.Resolve(nest.inputs[element.immediate].array);
    return trace_.values[input].is_scalar() ? input : kNoValue;
  }

  // Clearing a small buffer should not keep a loop out of a scalar kernel.
  void ScalarizeFills(TraceBlock& block) {
    std::vector<std::pair<TraceOp*, ValueId>> fills;
    for (TraceOp& op : block.ops) {
      if (op.kind != TraceOp::Kind::kNest) continue;
      if (fills.emplace_back(&op, ElementOfSmallFill(op)).second == kNoValue) return;
    }
    for (const auto& [op, element] : fills) {
      op->kind =
          trace_.values[op->results[0]].is_scalar() ? TraceOp::Kind::kCopy : TraceOp::Kind::kFill;
      op->operands = {element};
    }
  }

  void LowerControl(TraceOp& op, Ops& before) {
    Control& control = *op.control;
    ScalarizeFills(control.first);
    ScalarizeFills(control.second);
    Lower(control.first);
    Lower(control.second);
    const auto is_scalar_code = [](const TraceOp& inner) {
      return inner.control
                 ? inner.control->fits_scalar_kernel
                 : inner.kind != TraceOp::Kind::kKernel && inner.kind != TraceOp::Kind::kHostCall;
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
        AddCopy(sources[i], source, op.origin, out);
      }
      trace_.values[targets[i]].is_variable = true;
      copies.emplace_back(source, targets[i]);
    }
    sources.resize(left);
    for (const auto& [from, to] : copies) AddCopy(from, to, op.origin, out);
  }

  Trace& trace_;
  DataflowCompiler& compiler_;
  ThreadPool* pool_;
  std::vector<int32_t> reads_;
};

}  // namespace

void LowerTrace(Trace& trace, DataflowCompiler& compiler, ThreadPool* pool) {
  Lowerer(trace, compiler, pool).Lower(trace.body);
  trace.nests = {};
}

}  // namespace runir::plan

// Hands each stretch of nests to the graph compiler, and puts its steps in their place.
#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "src/plan/fuse/graph.h"
#include "src/plan/kernels/plain_steps.h"
#include "src/plan/passes/passes.h"
#include "src/plan/record/trace.h"

namespace runir::plan {
namespace {

using Ops = std::vector<TraceOp>;

// A stretch of a trace's nests as a graph. The arrays are numbered afresh, so that the passes over
// a graph take time in proportion to the stretch, and not to the whole trace.
class Stretch {
 public:
  Stretch(Trace& trace, std::span<const TraceOp> ops, std::span<const int32_t> reads)
      : trace_(trace) {
    absl::flat_hash_map<ValueId, int32_t> reads_inside;
    graph_.nests.reserve(ops.size());
    for (const TraceOp& op : ops) {
      for (const ValueId operand : op.operands) ++reads_inside[operand];
      AddNest(trace.nests[op.detail]);
    }
    for (const TraceOp& op : ops) {
      for (const ValueId result : op.results) {
        graph_.is_result[arrays_[result]] = reads[result] > reads_inside[result];
      }
    }
  }

  // Gives the steps, over the trace's values. Leaves the trace as it was if it throws.
  std::vector<Step> Compile(GraphCompiler& compiler, ThreadPool* pool, PassLog& log) {
    std::vector<Step> steps = compiler.Compile(graph_, pool, log);
    values_.resize(graph_.arrays.size(), kNoValue);
    const auto adopt = [&](ArrayId id) {
      if (id == kNoArray) return kNoValue;
      const Array& array = graph_.arrays[id];
      if (values_[id] == kNoValue) values_[id] = trace_.Add({array.type, array.count});
      if (array.constant && !trace_.values[values_[id]].known()) {
        trace_.SetConstant(values_[id], array.constant);
      }
      return values_[id];
    };
    for (ArrayId id = 0; id < std::ssize(graph_.arrays); ++id) {
      if (graph_.is_result[id]) adopt(id);
    }
    for (Step& step : steps) {
      for (Step::Operand& operand : step.operands) {
        operand.array = adopt(operand.array);
        operand.shift = adopt(operand.shift);
      }
    }
    return steps;
  }

 private:
  ArrayId AddArray(ValueId id, ConstantPtr constant) {
    const TraceValue& value = trace_.values[id];
    values_.push_back(id);
    return graph_.AddArray({value.type, value.count, std::move(constant)});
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
    ForEachAccess(nest, [&](Access& access) { Renumber(access); });
    graph_.nests.push_back(std::move(nest));
  }

  Trace& trace_;
  Graph graph_;
  absl::flat_hash_map<ValueId, ArrayId> arrays_;
  std::vector<ValueId> values_;
};

class StretchCompiler {
 public:
  StretchCompiler(Trace& trace, GraphCompiler& compiler, ThreadPool* pool, PassLog& log)
      : trace_(trace), compiler_(compiler), pool_(pool), log_(log), reads_(trace.CountReads()) {}

  void Run(TraceBlock& block) {
    Ops ops = std::exchange(block.ops, {});
    block.ops.reserve(ops.size());
    for (auto it = ops.begin(); it != ops.end();) {
      const auto end = std::find_if(
          it, ops.end(), [](const TraceOp& op) { return op.kind != TraceOp::Kind::kNest; });
      if (end != it) {
        CompileNests({it, end}, block.ops);
        it = end;
        continue;
      }
      if (it->control) {
        Run(it->control->first);
        Run(it->control->second);
      }
      block.ops.push_back(std::move(*it++));
    }
  }

 private:
  // Halves a stretch that does not compile, until only the nests at fault are interpreted.
  void CompileNests(std::span<const TraceOp> nests, Ops& out) {
    try {
      return AddSteps(Stretch(trace_, nests, reads_).Compile(compiler_, pool_, log_), out);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kUnsupported) throw;
      if (nests.size() == 1 && log_.enabled()) {
        log_.Remark(fmt::format("a nest{} is left to the interpreter: {}",
                                log_.LinesOf({&nests[0].origin, 1}), error.message()));
      }
    }
    if (nests.size() == 1) return AddInterpreted(trace_.nests[nests[0].detail], out);
    CompileNests(nests.first(nests.size() / 2), out);
    CompileNests(nests.subspan(nests.size() / 2), out);
  }

  void AddInterpreted(Nest nest, Ops& out) {
    ForEachRead(nest, [&](ValueId& id, bool) { id = trace_.Resolve(id); });
    const auto array_of = [&](ValueId id) { return trace_.ArrayOf(id); };
    AddSteps({InterpreterStep(std::move(nest), array_of)}, out);
  }

  void AddSteps(std::vector<Step> steps, Ops& out) {
    absl::flat_hash_set<ValueId> written;
    for (Step& step : steps) {
      const Origin origin = step.origins.empty() ? Origin{} : step.origins.front();
      if (step.is_whole_copy) {
        written.insert(step.operands[1].array);
        trace_.AddCopy(step.operands[0].array, step.operands[1].array, origin, out);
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

  Trace& trace_;
  GraphCompiler& compiler_;
  ThreadPool* pool_;
  PassLog& log_;
  std::vector<int32_t> reads_;
};

}  // namespace

void CompileStretches(Trace& trace, GraphCompiler& compiler, ThreadPool* pool, PassLog& log) {
  StretchCompiler(trace, compiler, pool, log).Run(trace.body);
  trace.nests = {};
}

}  // namespace runir::plan

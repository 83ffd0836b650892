#include "src/plan/passes/scalar_step.h"

#include <memory>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "jit/scalar/kernel.h"

namespace runir::plan {
namespace {

using Register = jit::ScalarKernelBuilder::Value;
using Registers = jit::ScalarKernelBuilder::Values;

class ScalarStepKernel final : public Kernel {
 public:
  ScalarStepKernel(jit::ScalarKernel kernel, int64_t ops, int64_t loops)
      : kernel_(std::move(kernel)) {
    info_ = {.kind = StepKind::kScalar,
             .detail = loops == 0 ? fmt::format("ops: {}", ops)
                                  : fmt::format("ops: {}, loops: {}", ops, loops),
             .vectorized = false,
             .code = {kernel_.code}};
  }

  void Run(void* const* pointers, const KernelContext& context) const override {
    kernel_.Run(pointers, *context.environment);
  }

 private:
  jit::ScalarKernel kernel_;
};

class ScalarStepWriter {
 public:
  ScalarStepWriter(const Trace& trace, const MemoryClasses& classes)
      : trace_(trace), classes_(classes) {}

  Step Write(std::span<const TraceOp> ops, std::span<const int32_t> reads) {
    absl::flat_hash_map<ValueId, int32_t> reads_inside;
    for (const TraceOp& op : ops) ForEachOperand(op, [&](ValueId id) { ++reads_inside[id]; });
    for (const TraceOp& op : ops) {
      LoadOuterScalars(op);
      WriteOp(op);
      ForEachDefinition(op, [&](ValueId id) {
        const TraceValue& value = trace_.values[id];
        if (!value.is_scalar() || value.known()) return;
        if (value.is_variable || value.leaves_trace() || reads[id] > reads_inside[id]) {
          out_.Store(ArrayOf(id, true), out_.Index(0), registers_.at(id));
        }
      });
    }
    step_.kernel = std::make_shared<ScalarStepKernel>(out_.Compile(), op_count_, loop_count_);
    return std::move(step_);
  }

 private:
  jit::ScalarKernelBuilder::Array ArrayOf(ValueId id, bool written) {
    const auto [it, is_new] = arrays_.try_emplace(classes_.LeaderOf(id));
    if (is_new) {
      it->second = out_.AddArray(trace_.values[id].type);
      step_.operands.push_back({.array = id});
    }
    step_.operands[it->second].written |= written;
    return it->second;
  }

  // Loading them before the op keeps the loads out of its loops.
  void LoadOuterScalars(const TraceOp& op) {
    absl::flat_hash_set<ValueId> inner;
    if (op.control) {
      ForEachOp(op, [&](const TraceOp& nested) {
        inner.insert(nested.results.begin(), nested.results.end());
        if (!nested.control) return;
        inner.insert(nested.control->parameters.begin(), nested.control->parameters.end());
        inner.insert(nested.control->counter);
      });
    }
    ForEachOperand(op, [&](ValueId id) {
      const TraceValue& value = trace_.values[id];
      if (!value.is_scalar() || value.bits || registers_.contains(id) || inner.contains(id)) return;
      registers_[id] = out_.Load(ArrayOf(id, false), out_.Index(0));
    });
  }

  Register Get(ValueId id) {
    const TraceValue& value = trace_.values[id];
    return value.bits ? out_.Constant(value.type, *value.bits) : registers_.at(id);
  }

  Registers Get(std::span<const ValueId> ids) {
    Registers registers;
    for (const ValueId id : ids) registers.push_back(Get(id));
    return registers;
  }

  void Set(ValueId id, Register value) { registers_[id] = value; }

  void Set(std::span<const ValueId> ids, const Registers& registers) {
    for (size_t i = 0; i < ids.size(); ++i) Set(ids[i], registers[i]);
  }

  Registers WriteBlock(const TraceBlock& block) {
    for (const TraceOp& op : block.ops) WriteOp(op);
    return Get(block.yields);
  }

  void WriteOp(const TraceOp& op) {
    if (classes_.IsElided(op)) return;
    ++op_count_;
    if (op.origin.known() && seen_origins_.insert(op.origin.offset).second) {
      step_.origins.push_back(op.origin);
    }
    const TraceOp::Ids& in = op.operands;
    switch (op.kind) {
      case TraceOp::Kind::kApply:
        return WriteApply(op);
      case TraceOp::Kind::kAssert:
        return out_.Assert(Get(in[0]), trace_.checks[op.detail], Get(in[1]));
      case TraceOp::Kind::kCheckIndex: {
        const auto extent = static_cast<int64_t>(trace_.values[in[1]].bits.value_or(0));
        return Set(op.results[0], out_.CheckIndex(Get(in[0]), extent, trace_.checks[op.detail]));
      }
      case TraceOp::Kind::kExtract:
        return Set(op.results[0], out_.Load(ArrayOf(in[0], false), Get(in[1])));
      case TraceOp::Kind::kStore:
        return out_.Store(ArrayOf(in[0], true), Get(in[1]), Get(in[2]));
      case TraceOp::Kind::kFill:
        return out_.Fill(ArrayOf(op.results[0], true), out_.Index(0),
                         trace_.values[op.results[0]].count, Get(in[0]));
      case TraceOp::Kind::kCopy:
        return WriteCopy(in[0], op.results[0]);
      case TraceOp::Kind::kIf:
        return Set(op.results,
                   out_.If(
                       Get(op.control->condition), [&] { return WriteBlock(op.control->first); },
                       [&] { return WriteBlock(op.control->second); }));
      case TraceOp::Kind::kFor:
        return WriteFor(op);
      case TraceOp::Kind::kWhile:
        return WriteWhile(op);
      default:
        FailInternal("a scalar kernel cannot hold this op");
    }
  }

  void WriteApply(const TraceOp& op) {
    Registers in = Get(op.operands);
    in.resize(3, jit::ScalarKernelBuilder::kNoValue);
    Set(op.results[0], out_.Apply(op.op, trace_.values[op.results[0]].type, in[0], in[1], in[2]));
  }

  void WriteCopy(ValueId from, ValueId to) {
    const TraceValue& value = trace_.values[to];
    if (value.is_scalar()) return Set(to, Get(from));
    const auto source = ArrayOf(from, false);
    out_.Copy(ArrayOf(to, true), out_.Index(0), source, out_.Index(0), value.count);
  }

  void WriteFor(const TraceOp& op) {
    ++loop_count_;
    const Control& loop = *op.control;
    const auto offset = [&](Register index, int64_t amount) {
      return amount == 0 ? index
                         : out_.Apply(prim::ScalarOp::kAddI, kI64, index, out_.Index(amount));
    };
    const auto body = [&](Register counter, const Registers& carried) {
      Set(loop.counter, offset(counter, loop.counter_start));
      Set(loop.parameters, carried);
      return WriteBlock(loop.second);
    };
    const Register trips = offset(Get(loop.condition), -loop.counter_start);
    Set(loop.parameters, out_.For(trips, Get(op.operands), body));
  }

  void WriteWhile(const TraceOp& op) {
    ++loop_count_;
    const Control& loop = *op.control;
    const auto test = [&](const Registers& carried) {
      Set(loop.parameters, carried);
      Registers passed = WriteBlock(loop.first);
      return std::pair(Get(loop.condition), std::move(passed));
    };
    const auto body = [&](const Registers& passed) {
      Set(op.results, passed);
      return WriteBlock(loop.second);
    };
    Set(op.results, out_.While(Get(op.operands), test, body));
  }

  const Trace& trace_;
  const MemoryClasses& classes_;
  jit::ScalarKernelBuilder out_;
  Step step_;
  absl::flat_hash_map<ValueId, Register> registers_;
  absl::flat_hash_map<ValueId, jit::ScalarKernelBuilder::Array> arrays_;
  absl::flat_hash_set<int64_t> seen_origins_;
  int64_t op_count_ = 0;
  int64_t loop_count_ = 0;
};

}  // namespace

Step ScalarStep(const Trace& trace, const MemoryClasses& classes, std::span<const TraceOp> ops,
                std::span<const int32_t> reads) {
  return ScalarStepWriter(trace, classes).Write(ops, reads);
}

}  // namespace runir::plan

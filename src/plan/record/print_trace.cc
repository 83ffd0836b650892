#include <span>
#include <string>

#include "runtime/tensor_text.h"
#include "src/plan/fuse/print.h"
#include "src/plan/record/trace_checks.h"

namespace runir::plan {
namespace {

class TracePrinter {
 public:
  TracePrinter(const Trace& trace, const PassLog& log) : trace_(trace), log_(log) {}

  std::string Run() const {
    std::string text;
    const std::vector<int32_t> reads = trace_.CountReads();
    for (ValueId id = 0; id < std::ssize(trace_.values); ++id) {
      const TraceValue& value = trace_.values[id];
      if (reads[id] == 0 || value.bits) continue;
      if (value.constant) text += Declare(id) + " = constant\n";
      if (value.is_input()) text += fmt::format("{} = slot {}\n", Declare(id), value.slot);
    }
    return text + PrintBlock(trace_.body);
  }

 private:
  std::string Declare(ValueId id) const {
    const TraceValue& value = trace_.values[id];
    std::string text =
        fmt::format("v{}: {}{}", id, value.is_scalar() ? "" : fmt::format("{}x", value.count),
                    value.type.ToString());
    if (!value.leaves_trace()) return text;
    const bool is_result = value.home == TraceValue::Home::kResult;
    return fmt::format("{} in {} {}", text, is_result ? "result" : "slot", value.slot);
  }

  // Each after a space.
  std::string Names(std::span<const ValueId> ids) const {
    std::string text;
    for (const ValueId id : ids) text += " " + NameOf(trace_, id);
    return text;
  }

  std::string PrintBlock(const TraceBlock& block) const {
    std::string text;
    for (const TraceOp& op : block.ops) {
      for (size_t i = 0; i < op.results.size(); ++i) {
        text += Declare(op.results[i]) + (i + 1 < op.results.size() ? ", " : " = ");
      }
      text += PrintOp(op);
    }
    return block.yields.empty() ? text : text + "yield" + Names(block.yields) + "\n";
  }

  std::string PrintOp(const TraceOp& op) const {
    if (op.control) return PrintControl(op);
    if (op.kind == TraceOp::Kind::kNest) {
      return Print(trace_.nests[op.detail], [&](ValueId id) { return NameOf(trace_, id); }, log_);
    }
    if (op.kind == TraceOp::Kind::kKernel || op.kind == TraceOp::Kind::kCall) {
      const Step& step = trace_.steps[op.detail];
      const Kernel::Info& info = step.kernel->info();
      return fmt::format("{} \"{}\"{}{}\n", NameOf(info.kind), info.detail, Names(op.operands),
                         log_.LinesOf(step.origins));
    }
    return fmt::format("{}{}{}\n", MnemonicOf(op), Names(op.operands),
                       log_.LinesOf({&op.origin, 1}));
  }

  static std::string_view MnemonicOf(const TraceOp& op) {
    // clang-format off
    switch (op.kind) {
      case TraceOp::Kind::kAssert:     return "assert";
      case TraceOp::Kind::kCheckIndex: return "check_index";
      case TraceOp::Kind::kExtract:    return "extract";
      case TraceOp::Kind::kInsert:     return "insert";
      case TraceOp::Kind::kFill:       return "fill";
      case TraceOp::Kind::kCopy:       return "copy";
      case TraceOp::Kind::kStore:      return "store";
      default:                         return NameOf(op.op);
    }
    // clang-format on
  }

  std::string PrintControl(const TraceOp& op) const {
    const Control& control = *op.control;
    const std::string condition = NameOf(trace_, control.condition);
    const std::string first = Indented(PrintBlock(control.first));
    const std::string second = Indented(PrintBlock(control.second));
    std::string carried;
    for (size_t i = 0; i < control.parameters.size(); ++i) {
      carried +=
          fmt::format(", {} = {}", Declare(control.parameters[i]), NameOf(trace_, op.operands[i]));
    }
    const std::string lines = log_.LinesOf({&op.origin, 1});
    if (op.kind == TraceOp::Kind::kIf)
      return fmt::format("if {}{}\n{}else\n{}", condition, lines, first, second);
    if (op.kind == TraceOp::Kind::kWhile) {
      return fmt::format("while {}{}{}\n{}do\n{}", condition, carried, lines, first, second);
    }
    return fmt::format("for v{} from {} to {}{}{}\n{}", control.counter, control.counter_start,
                       condition, carried, lines, second);
  }

  const Trace& trace_;
  const PassLog& log_;
};

}  // namespace

std::string NameOf(const Trace& trace, ValueId id) {
  id = trace.Resolve(id);
  const TraceValue& value = trace.values[id];
  return value.bits ? ElementToText(value.type, *value.bits) : fmt::format("v{}", id);
}

std::string Print(const Trace& trace, const PassLog& log) { return TracePrinter(trace, log).Run(); }

}  // namespace runir::plan

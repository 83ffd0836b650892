#include <algorithm>
#include <functional>

#include "src/cli/console.h"
#include "src/cli/plan_report.h"
#include "src/cli/session.h"

namespace runir::cli {
namespace {

void PrintValues(std::string_view label, const std::vector<ValueInfo>& values) {
  for (const ValueInfo& value : values) {
    PrintLine("  {}{}{}{}", label, value.name, value.name.empty() ? "" : ": ", value.type);
  }
}

void PrintDumps(const std::vector<DumpInfo>& dumps, int chosen) {
  if (dumps.size() == 1 && dumps[0].pass.empty()) return;
  PrintLine("{}:", Counted(dumps.size(), "dump"));
  for (const DumpInfo& dump : dumps) {
    PrintLine("{} {:>3}  {}", dump.number == chosen ? '*' : ' ', dump.number, DescribeDump(dump));
  }
  PrintLine("");
}

void PrintOps(const ProgramInfo& info) {
  std::vector<std::pair<std::string, int64_t>> counts(info.op_counts.begin(), info.op_counts.end());
  std::ranges::stable_sort(counts, std::greater(), &std::pair<std::string, int64_t>::second);
  PrintLine("\nops:");
  for (const auto& [name, count] : counts) PrintLine("  {:>6}  {}", count, name);
  PrintLine("\n{}", info.unsupported_ops.empty() ? "every op can run" : "cannot run:");
  for (const UnsupportedOp& op : info.unsupported_ops) {
    PrintLine("  {:>6}  {} (first on line {})", op.count, op.reason, op.first_line);
  }
}

void PrintProgram(const ProgramInfo& info) {
  for (const FunctionInfo& function : info.functions) {
    PrintLine("function @{} (line {}{}{}{})", function.name, function.line,
              function.is_public ? "" : ", private", function.is_fragment ? ", a fragment" : "",
              function.is_cut ? ", cut short" : "");
    PrintValues("input  ", function.arguments);
    PrintValues("result ", function.results);
  }
  if (!info.globals.empty()) PrintLine("\n{}:", Counted(info.globals.size(), "global"));
  PrintValues("", info.globals);
  if (!info.constants_without_data.empty()) {
    PrintLine("\n{} without data:", Counted(info.constants_without_data.size(), "constant"));
  }
  for (const ConstantInfo& constant : info.constants_without_data) {
    PrintLine("  {}: {} (line {}{}{})", constant.key, constant.type, constant.line,
              constant.is_supplied ? ", in the parameters" : "",
              constant.is_guess ? ", feeds a shape or an index" : "");
  }
  PrintOps(info);
}

Json ValueToJson(const ValueInfo& value) {
  return Json::Object(
      {{"name", value.name},
       {"type", value.type},
       {"element_type", value.element_type ? value.element_type->ToString() : Json()},
       {"shape", value.shape ? *value.shape : Json()}});
}

Json DumpToJson(const DumpInfo& dump) {
  return Json::Object({{"number", dump.number},
                       {"pass", dump.pass},
                       {"when", dump.when == DumpInfo::When::kUnknown      ? Json()
                                : dump.when == DumpInfo::When::kBeforePass ? Json("before")
                                                                           : Json("after")},
                       {"failed", dump.pass_failed},
                       {"cut", dump.is_cut},
                       {"line", dump.line},
                       {"symbol", dump.symbol.empty() ? Json() : Json(dump.symbol)},
                       {"fragment", dump.is_fragment}});
}

Json FunctionToJson(const FunctionInfo& function) {
  return Json::Object({{"name", function.name},
                       {"line", function.line},
                       {"public", function.is_public},
                       {"fragment", function.is_fragment},
                       {"cut", function.is_cut},
                       {"arguments", Json::Array(function.arguments, ValueToJson)},
                       {"results", Json::Array(function.results, ValueToJson)}});
}

Json ConstantToJson(const ConstantInfo& constant) {
  return Json::Object({{"key", constant.key},
                       {"type", constant.type},
                       {"line", constant.line},
                       {"supplied", constant.is_supplied},
                       {"guess", constant.is_guess}});
}

Json UnsupportedToJson(const UnsupportedOp& op) {
  return Json::Object({{"name", op.name},
                       {"reason", op.reason},
                       {"count", op.count},
                       {"first_line", op.first_line}});
}

class InspectCommand final : public Command {
 public:
  Flags MakeFlags() override {
    Flags flags = session_.CallFlags();
    flags.push_back(
        Switch("--plan", shows_plan_, "Compiles, and shows the kernels and the memory plan"));
    flags.push_back(Switch("--passes", shows_passes_,
                           "Compiles, and shows the program after each pass of the JIT"));
    flags.push_back(
        TextFlag("--code_dir", "DIR", code_dir_, "Compiles, and writes each kernel's code"));
    return flags;
  }

  int Run(const std::vector<std::string>& operands) override {
    if (shows_passes_) session_.WatchPasses(std::bind_front(&InspectCommand::ShowPass, this));
    const Program& program = session_.Load(operands);
    const ProgramInfo info = Take(program.Inspect());
    const std::vector<DumpInfo> dumps = session_.document().dumps();
    if (!session_.wants_json()) {
      PrintDumps(dumps, program.dump());
      PrintProgram(info);
    }
    std::vector<PlanInfo> plans;
    if (shows_plan_ || shows_passes_ || !code_dir_.empty()) plans = Compile(program);
    if (session_.wants_json()) {
      PrintJson(dumps, info, plans);
    } else if (shows_plan_) {
      PrintLine("");
      PrintPlans(plans);
    }
    return kExitSuccess;
  }

 private:
  // Prints at once, so that a pass that fails is seen.
  void ShowPass(std::string_view pass, std::string_view text) {
    if (session_.wants_json()) {
      passes_.push_back(Json::Object({{"pass", std::string(pass)}, {"text", std::string(text)}}));
    } else {
      PrintLine("\n==== after {}\n{}", pass, text.substr(0, text.size() - text.ends_with('\n')));
    }
  }

  std::vector<PlanInfo> Compile(const Program& program) {
    if (program.engine() != Engine::kJit) FailUsage("the interpreter makes no plan");
    const Invocation& call = session_.RunUpToLast();
    Check(call.function.Compile(call.inputs, session_.call_options()));
    std::vector<PlanInfo> plans = Take(call.function.DescribePlans());
    if (!code_dir_.empty()) {
      session_.Note(
          fmt::format("wrote {} to '{}'; read one with `objdump -D -b binary -m i386:x86-64`",
                      Counted(WriteMachineCode(plans, code_dir_), "routine"), code_dir_));
    }
    return plans;
  }

  void PrintJson(const std::vector<DumpInfo>& dumps, const ProgramInfo& info,
                 const std::vector<PlanInfo>& plans) const {
    Json op_counts = Json::Object();
    for (const auto& [name, count] : info.op_counts) op_counts.Set(name, count);
    Json report = session_.Summary();
    report.Set("dumps", Json::Array(dumps, DumpToJson))
        .Set("functions", Json::Array(info.functions, FunctionToJson))
        .Set("globals", Json::Array(info.globals, ValueToJson))
        .Set("constants_without_data", Json::Array(info.constants_without_data, ConstantToJson))
        .Set("op_counts", op_counts)
        .Set("unsupported_ops", Json::Array(info.unsupported_ops, UnsupportedToJson));
    if (shows_plan_) report.Set("plans", PlansToJson(plans));
    if (shows_passes_) report.Set("passes", Json::Array(passes_, std::identity()));
    report.Print();
  }

  Session session_;
  bool shows_plan_ = false;
  bool shows_passes_ = false;
  std::vector<Json> passes_;
  std::string code_dir_;
};

}  // namespace

Subcommand InspectSubcommand() {
  return {"inspect", "FILE", "Lists what a file holds, what it lacks, and what cannot run",
          "  run-ir inspect passes.log --dump=3\n"
          "  run-ir inspect model.mlir --plan --code_dir=kernels",
          MakeCommand<InspectCommand>};
}

}  // namespace runir::cli

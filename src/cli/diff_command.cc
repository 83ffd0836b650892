#include <algorithm>

#include "src/cli/console.h"
#include "src/cli/session.h"
#include "src/cli/tolerance_flags.h"
#include "src/tools/diff/diff_text.h"
#include "src/tools/diff/engine_diff.h"

namespace runir::cli {
namespace {

using tools::Diff;
using tools::OpPlace;
using tools::Report;
using tools::Verdict;

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json ToJson(const std::optional<OpPlace>& place) {
  if (!place) return {};
  return Json::Object({{"op", place->op},
                       {"value", place->value},
                       {"file", place->file},
                       {"line", place->line},
                       {"last_line", place->last_line},
                       {"text", place->text}});
}

Json ToJson(const tools::Culprit& culprit) {
  return ToJson(culprit.op)
      .Set("step", ToJson(culprit.step))
      .Set("lost", ToJson(culprit.lost))
      .Set("last", ToJson(culprit.last))
      .Set("operands", Json::Array(culprit.operands, [](auto& place) { return ToJson(place); }));
}

Json ToJson(const Verdict& verdict) {
  const DumpInfo::When when = verdict.dump.when;
  return Json::Object({{"number", verdict.number},
                       {"pass", verdict.dump.pass},
                       {"status", tools::StatusName(verdict.status)},
                       {"when", when == DumpInfo::When::kUnknown      ? Json()
                                : when == DumpInfo::When::kBeforePass ? "before"
                                                                      : "after"},
                       {"file", verdict.file},
                       {"line", verdict.dump.line},
                       {"reference", verdict.is_reference},
                       {"error", OrNull(verdict.error)},
                       {"reason", verdict.reason}});
}

std::string DescribeKernel(const tools::WrongKernel& kernel) {
  const PlanInfo::Step& step = kernel.info;
  return fmt::format(
      "\nThe first kernel that disagrees is step {}: {} {}, from lines {} to {}.\nIt gives "
      "{}:\n{}\n{}\n",
      kernel.step, step.kind, step.description, step.lines.front(), step.lines.back(),
      tools::Describe(kernel.op), kernel.op.text, kernel.explanation);
}

class DiffCommand final : public Command {
 public:
  Flags MakeFlags() override {
    return Join(
        {{Switch("--engines", engines_, "Compares the JIT with the interpreter, on one file"),
          Switch("--dumps_only", dumps_only_, "Does not go on to find the op"),
          TextFlag("--report", "FILE.html", report_, "Writes a page that shows each mismatch")},
         session_.CallFlags(),
         tolerances_.MakeFlags()});
  }

  int Run(const std::vector<std::string>& operands) override {
    if (operands.size() > 2) FailUsage("`diff` takes one log, or two files");
    is_log_ = operands.size() < 2 && !engines_;
    const auto [diff, report] = engines_ ? CompareEngines(operands) : CompareVersions(operands);
    NoteMadeUpConstants(diff);
    if (!report_.empty()) Check(WriteFile(report_, tools::ToHtml(report)));
    session_.wants_json() ? PrintJson(diff, report) : PrintText(report);
    return diff.first_difference        ? kExitMismatch
           : diff.shows_nothing.empty() ? kExitSuccess
                                        : kExitInvalid;
  }

 private:
  tools::DiffSettings Settings() const {
    tools::DiffSettings settings = {
        {session_.options(), session_.call_options(), tolerances_.AsOverride()},
        session_.requests()};
    settings.options.pool = Take(MakeThreadPool(settings.options.threads));
    return settings;
  }

  std::pair<Diff, Report> CompareEngines(const std::vector<std::string>& operands) {
    const int dump = session_.Load(operands).dump();
    const tools::EngineDiff found = tools::DiffEngines({session_.document(), dump}, Settings());
    Report report = tools::ReportOf(found.diff, /*is_log=*/false);
    report.group_heading = "Run";
    report.name_heading = "Engine";
    if (found.diff.shows_nothing.empty()) {
      report.summary = found.diff.first_difference ? "The engines disagree." : "The engines agree.";
    }
    kernel_ = found.kernel;
    if (kernel_) report.findings += DescribeKernel(*kernel_);
    return {found.diff, report};
  }

  std::pair<Diff, Report> CompareVersions(const std::vector<std::string>& operands) {
    const std::vector<std::string> files =
        is_log_ ? std::vector{session_.FileAmong(operands)} : operands;
    session_.Start();
    const int chosen = session_.options().dump;
    tools::DiffRequest request = {.is_log = is_log_, .finds_op = !dumps_only_};
    for (const std::string& file : files) {
      const Document document = Take(Document::Open(file));
      const int count = document.dump_count();
      if (!is_log_) {
        request.subjects.push_back({document, chosen});
        continue;
      }
      if (count == 1) {
        FailUsage("nothing to compare: '{}' holds one dump; name a second file, or use --engines",
                  file);
      }
      if (chosen == Options::kLastDump || chosen >= count) {
        FailUsage("nothing to compare: --dump is where to start, and the last is dump {}", count);
      }
      for (int dump = std::max(chosen, 1); dump <= count; ++dump) {
        request.subjects.push_back({document, dump});
      }
    }
    request.on_progress = [&request](int done) { SetProgress(done, std::ssize(request.subjects)); };
    const Diff diff = tools::RunDiff(request, Settings());
    return {diff, tools::ReportOf(diff, is_log_)};
  }

  void NoteMadeUpConstants(const Diff& diff) {
    for (const tools::CallData& call : diff.calls) {
      if (call.made_up_constants.empty()) continue;
      session_.Note(fmt::format("made up {} of @{}, alike in each version, from seed {}",
                                Counted(call.made_up_constants.size(), "constant"),
                                call.function.name, session_.options().seed));
    }
  }

  static void PrintText(const Report& report) {
    constexpr size_t kWidestName = 56;
    size_t width = 0;
    for (const Report::Row& row : report.rows) width = std::max(width, row.name.size());
    for (const Report::Row& row : report.rows) {
      PrintLine("{:>4}  {:<{}}  {:<7}  {}", row.group, row.name, std::min(width, kWidestName),
                row.status, row.remark);
    }
    Write(fmt::format("\n{}\n{}", report.summary, report.findings));
  }

  void PrintJson(const Diff& diff, const Report& report) const {
    const tools::Blame blame = is_log_ ? tools::BlamePass(diff) : tools::Blame();
    Json kernel;
    if (kernel_) {
      kernel = Json::Object({{"step", kernel_->step},
                             {"kind", kernel_->info.kind},
                             {"description", kernel_->info.description},
                             {"lines", kernel_->info.lines},
                             {"output", ToJson(kernel_->op)},
                             {"mismatch", kernel_->explanation}});
    }
    session_.Summary()
        .Set("made_up", DescribeMadeUp(diff.calls, session_.options().seed))
        .Set("first_difference", OrNull(diff.first_difference))
        .Set("last_good", OrNull(diff.last_good))
        .Set("pass", OrNull(blame.pass))
        .Set("suspects", blame.suspects)
        .Set("op", diff.culprit ? ToJson(*diff.culprit) : Json())
        .Set("kernel", kernel)
        .Set("caveats", diff.caveats)
        .Set("conclusion", report.summary)
        .Set("dumps", Json::Array(diff.verdicts, [](auto& verdict) { return ToJson(verdict); }))
        .Print();
  }

  Session session_;
  ToleranceFlags tolerances_;
  bool engines_ = false;
  bool dumps_only_ = false;
  std::string report_;
  bool is_log_ = false;
  std::optional<tools::WrongKernel> kernel_;
};

}  // namespace

Subcommand DiffSubcommand() {
  return {"diff", "LOG | A B", "Finds the first pass, and the op, that changed the results",
          "  run-ir diff passes.log                 from --mlir-print-ir-after-all\n"
          "  run-ir diff dumps/ --report=diff.html  from --mlir-print-ir-tree-dir\n"
          "  run-ir diff torch.mlir linalg.mlir --input=@x.npy\n"
          "  run-ir diff model.mlir --engines",
          MakeCommand<DiffCommand>};
}

}  // namespace runir::cli

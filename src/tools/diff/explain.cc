#include "src/tools/diff/explain.h"

#include <algorithm>

#include "runir/errors.h"
#include "src/analysis/graph.h"
#include "src/api/access.h"
#include "src/tools/compare/op_census.h"
#include "src/tools/compare/unset_reader.h"
#include "src/tools/compare/yardstick.h"
#include "src/tools/diff/culprit.h"
#include "src/tools/diff/new_step.h"
#include "src/tools/diff/stray_number.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

// Values count as different at this part of the error that the results have, since an error may
// grow on its way. But not below the rounding of a few ops.
constexpr double kShareOfError = 0.25;
constexpr double kLeastPartOfAssumedShare = 0.02;

void BlameFault(const ir::Module& module, const absl::Status& fault, Diff& diff) {
  const std::optional<ErrorPlace> place = PlaceOfError(fault);
  ir::Walk(module.root(), [&](const ir::Op& op) {
    if (diff.culprit || !place || op.offset != place->offset || op.is_implied()) return;
    diff.culprit = {.op = PlaceOf(module, op), .faults = true};
  });
}

// In tiles, vectors or loops that are made of branches.
void BlameNumber(const Divergence& divergence, std::span<const std::string_view> executables,
                 Diff& diff) {
  const ir::Module& good = divergence.good_module();
  const ir::Module& bad = divergence.bad_module();
  const StrayNumbers strays = FindStrayNumbers(divergence, executables);
  const ir::Op* op = strays.added;
  if (op == nullptr) {
    op = executables.empty()
             ? FirstEditedOp(*divergence.good.version->graph().op,
                             *divergence.bad.version->graph().op)
             : FirstEditedOp(*good.FindSymbol(executables[0]), *bad.FindSymbol(executables[0]));
    if (op == nullptr && strays.last_write == nullptr) return;
    diff.caveats.push_back(fmt::format(
        "No op computes a new float, so something is left out or put in a wrong place. {}",
        op != nullptr ? "The op above is the first whose text has changed."
                      : "The op above is the last to write."));
  }
  if (op == nullptr) op = strays.last_write;
  diff.culprit = {PlaceOf(bad, *op)};
  if (strays.lost != nullptr) diff.culprit->lost = PlaceOf(good, *strays.lost);
}

void BlameValue(const Judgement& difference, Diff& diff) {
  const FunctionVersion& good = *difference.good.version;
  const FunctionVersion& bad = *difference.bad.version;
  std::vector<Output> expected;
  std::vector<Output> actual;
  for (const OutputPair& pair : difference.wrong_outputs) {
    expected.push_back(pair.good);
    actual.push_back(pair.bad);
  }
  const History before = RecordHistory(difference.good, expected);
  const History after = RecordHistory(difference.bad, actual);
  const double assumed = AssumedShare(good.function());
  const double share =
      std::clamp(kShareOfError * difference.error, kLeastPartOfAssumedShare * assumed, assumed);
  std::vector<int> wrong;
  for (int index = 0; index < std::ssize(expected); ++index) {
    const Tensor& wanted = before.results[index];
    if (Yardstick(wanted).Distance(after.results[index], wanted) > 0) wrong.push_back(index);
  }
  if (wrong.empty() && !expected.empty()) {
    diff.caveats.emplace_back(
        "On the interpreter these two agree. So they differ by less than their rounding, or the "
        "engines disagree, which `run-ir diff --engines` shows.");
  }
  const ir::Module& module = api::Access::ModuleOf(bad.program());
  if (!before.has_gaps && !after.has_gaps) {
    diff.culprit = FindCulprit({api::Access::ModuleOf(good.program()), before, wrong},
                               {module, after, wrong}, share);
  }
  if (!diff.culprit && !wrong.empty()) BlameNumber({difference.good, difference.bad}, {}, diff);
}

}  // namespace

void Explain(const Judgement& difference, const std::optional<Divergence>& divergence,
             const DiffOptions& settings, Diff& diff) {
  if (difference.bad.version == nullptr) return;
  const ir::Module& module = api::Access::ModuleOf(difference.bad.version->program());
  if (!difference.fault.ok()) return BlameFault(module, difference.fault, diff);
  if (!settings.finds_op) return;
  if (difference.has_equal_values) {
    const ir::Op* edited =
        FirstEditedOp(*difference.good.version->graph().op, *difference.bad.version->graph().op);
    if (edited != nullptr) diff.culprit = {PlaceOf(module, *edited)};
    return;
  }
  const absl::Status status = Try([&] {
    const std::vector<std::string_view> changed =
        divergence ? divergence->ChangedExecutables() : std::vector<std::string_view>();
    if (!difference.reads_unset_memory)
      return changed.empty() ? BlameValue(difference, diff)
                             : BlameNumber(*divergence, changed, diff);
    const ir::Op* reader = FindUnsetReader(difference);
    // What a changed dispatch leaves unwritten is read by code that is not at fault.
    if (!changed.empty() && (reader == nullptr ||
                             std::ranges::count(changed, analysis::ExecutableAround(*reader)) == 0))
      BlameNumber(*divergence, changed, diff);
    if (!diff.culprit && reader != nullptr)
      diff.culprit = {.op = PlaceOf(module, *reader), .reads_unset_memory = true};
  });
  if (!status.ok()) diff.caveats.push_back("The op could not be found: " + Message(status));
}

}  // namespace runir::tools

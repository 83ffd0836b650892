#include "src/api/dump_choice.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "src/analysis/writes.h"
#include "src/api/function_choice.h"
#include "src/lower/module_lowering.h"

namespace runir::api {
namespace {

// From best to worst.
enum class Fitness : uint8_t { kWhole, kPartial, kUnsupported, kInvalid, kIrrelevant };

struct Trial {
  int number = 0;
  ir::ModulePtr module;
  Fitness fitness = Fitness::kIrrelevant;
  std::string flaw;
};

// Tries the dumps of a document in order, in time that is linear in their text.
//
// A dump of one function stands for the whole module, which is too much to parse for each. So it is
// first tried alone, then with what is connected to it, and only then whole; and it is passed over
// at once while another function that could not run has not been dumped again.
class DumpTrials {
 public:
  DumpTrials(const parser::Document& document, std::string_view wanted,
             const std::shared_ptr<const lower::OpTable>& ops)
      : document_(document), wanted_(wanted.substr(wanted.starts_with('@'))), ops_(ops) {}

  // Only a trial that is kWhole is sure to have a module.
  Trial Try(const parser::Dump& dump) {
    if (dump.symbol.empty() || dump.number == 1) return TryWhole(dump);
    if (HasUnknownOp(dump)) {
      const bool matters = wanted_.empty() || wanted_ == dump.symbol;
      return {.number = dump.number,
              .fitness = matters ? Fitness::kUnsupported : Fitness::kIrrelevant};
    }
    // Any other symbol may be what one of them lacks.
    if (whole_ == nullptr || whole_->FindFunction(dump.symbol) == nullptr) obstacles_.clear();
    obstacles_.erase(dump.symbol);
    if (!obstacles_.empty()) return {.number = dump.number, .fitness = Fitness::kUnsupported};
    const Trial connected = TryWithin(dump, parser::Reach::kConnected);
    if (connected.fitness == Fitness::kWhole) return TryWhole(dump);
    return {.number = dump.number, .fitness = connected.fitness};
  }

 private:
  lower::ModuleLowering LoweringOf(const ir::ModulePtr& module) const {
    return {module, ops_, analysis::FindWrites({*module, *ops_})};
  }

  std::pair<Fitness, std::string> Judge(const ir::ModulePtr& module) const {
    const std::vector<const ir::Function*> functions = DefinedFunctions(*module);
    if (functions.empty()) return {Fitness::kIrrelevant, "it defines no function"};
    const ir::Function* function = wanted_.empty() ? nullptr : module->FindFunction(wanted_);
    if (!wanted_.empty() && (function == nullptr || function->body == nullptr)) {
      return {Fitness::kIrrelevant, fmt::format("it does not define @{}", wanted_)};
    }
    const std::vector<lower::Problem> problems = LoweringOf(module).FindProblems(function);
    if (!problems.empty()) return {Fitness::kUnsupported, problems.front().message};
    if (module->is_cut()) return {Fitness::kPartial, "it is cut short"};
    if (functions.front()->is_fragment) return {Fitness::kPartial, "it is only a fragment"};
    return {Fitness::kWhole, ""};
  }

  Trial TryWithin(const parser::Dump& dump, parser::Reach reach) const {
    Trial trial = {.number = dump.number};
    try {
      trial.module = document_.Parse(dump.number, reach);
      std::tie(trial.fitness, trial.flaw) = Judge(trial.module);
    } catch (const Error& error) {
      trial.fitness = Fitness::kInvalid;
      trial.flaw = error.message();
    }
    return trial;
  }

  // Also finds the obstacles. With a wanted function there are none, since a caller's dump may put
  // any function out of its reach.
  Trial TryWhole(const parser::Dump& dump) {
    Trial trial = TryWithin(dump, parser::Reach::kWhole);
    obstacles_.clear();
    whole_ = nullptr;
    if (trial.fitness != Fitness::kUnsupported || !wanted_.empty()) return trial;
    whole_ = trial.module;
    const lower::ModuleLowering lowering = LoweringOf(whole_);
    for (const ir::Function* function : DefinedFunctions(*whole_)) {
      const auto is_own = [op = function->op](const lower::Problem& problem) {
        return problem.first.offset >= op->begin && problem.first.offset < op->end;
      };
      if (std::ranges::any_of(lowering.FindProblems(function), is_own)) {
        obstacles_.emplace(function->name);
      }
    }
    return trial;
  }

  bool HasUnknownOp(const parser::Dump& dump) const {
    try {
      const lower::ModuleLowering alone =
          LoweringOf(document_.Parse(dump.number, parser::Reach::kAlone));
      return std::ranges::count(alone.FindProblems(nullptr), ErrorKind::kUnsupported,
                                &lower::Problem::kind) != 0;
    } catch (const Error&) {
      return false;  // It may need an alias of the module.
    }
  }

  const parser::Document& document_;
  const std::string_view wanted_;
  const std::shared_ptr<const lower::OpTable>& ops_;
  ir::ModulePtr whole_;                         // The last that was tried, if it cannot run.
  absl::flat_hash_set<std::string> obstacles_;  // Its functions that still cannot.
};

}  // namespace

ChosenDump ChooseDump(const parser::Document& document, const Options& options,
                      const std::shared_ptr<const lower::OpTable>& ops, parser::Reach reach) {
  const int count = static_cast<int>(document.dumps().size());
  if (options.dump < Options::kLastDump || options.dump > count) {
    FailInvalid("there is no dump {}: '{}' holds {}", options.dump, document.source().name(),
                count);
  }
  if (options.dump != Options::kFirstRunnableDump || count == 1) {
    const int number = options.dump > 0 ? options.dump : count;
    return {number, document.Parse(number, reach)};
  }
  DumpTrials trials(document, options.dump_with_function, ops);
  Trial best = trials.Try(document.dumps().front());
  const std::string first_flaw = best.flaw;
  for (int number = 2; number <= count && best.fitness != Fitness::kWhole; ++number) {
    Trial trial = trials.Try(document.dumps()[number - 1]);
    if (trial.fitness < best.fitness) best = std::move(trial);
  }
  if (best.module == nullptr) best.module = document.Parse(best.number);
  if (best.number == 1) return {1, best.module};
  return {best.number, best.module,
          best.number == 2 ? fmt::format("passed over dump 1: {}", first_flaw)
                           : fmt::format("passed over dumps 1 to {}; in the first, {}",
                                         best.number - 1, first_flaw)};
}

}  // namespace runir::api

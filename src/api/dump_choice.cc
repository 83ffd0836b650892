#include "src/api/dump_choice.h"

#include <algorithm>
#include <optional>

#include "runir/words.h"
#include "src/analysis/writes.h"
#include "src/lower/module_lowering.h"

namespace runir::api {
namespace {

constexpr size_t kMostNamesListed = 30;

// From best to worst.
enum class Fitness : uint8_t { kWhole, kPartial, kUnsupported, kInvalid, kIrrelevant };

struct Trial {
  int number = 0;
  ir::ModulePtr module;
  std::optional<Error> error;
  Fitness fitness = Fitness::kIrrelevant;
  std::string flaw;
};

std::vector<const ir::Function*> DefinedFunctions(const ir::Module& module) {
  std::vector<const ir::Function*> defined;
  for (const ir::Function& function : module.functions()) {
    if (function.body != nullptr) defined.push_back(&function);
  }
  return defined;
}

std::pair<Fitness, std::string> Judge(const ir::ModulePtr& module, std::string_view wanted,
                                      const std::shared_ptr<const lower::OpTable>& ops) {
  const std::vector<const ir::Function*> functions = DefinedFunctions(*module);
  if (functions.empty()) return {Fitness::kIrrelevant, "it defines no function"};
  if (wanted.starts_with('@')) wanted.remove_prefix(1);
  const ir::Function* function = wanted.empty() ? nullptr : module->FindFunction(wanted);
  if (!wanted.empty() && (function == nullptr || function->body == nullptr)) {
    return {Fitness::kIrrelevant, fmt::format("it does not define @{}", wanted)};
  }
  const lower::ModuleLowering lowering(module, ops, analysis::FindWrites({*module, *ops}));
  const std::vector<lower::Problem> problems = lowering.FindProblems(function);
  if (!problems.empty()) return {Fitness::kUnsupported, problems.front().message};
  if (module->is_cut()) return {Fitness::kPartial, "it is cut short"};
  if (functions.front()->is_fragment) return {Fitness::kPartial, "it is only a fragment"};
  return {Fitness::kWhole, ""};
}

Trial Try(const parser::Document& document, int number, const Options& options,
          const std::shared_ptr<const lower::OpTable>& ops) {
  Trial trial = {.number = number};
  try {
    trial.module = document.Parse(number);
    std::tie(trial.fitness, trial.flaw) = Judge(trial.module, options.dump_with_function, ops);
  } catch (const Error& error) {
    trial.error = error;
    trial.fitness = Fitness::kInvalid;
    trial.flaw = error.message();
  }
  return trial;
}

std::string ListNames(const std::vector<const ir::Function*>& functions) {
  std::string list;
  for (size_t index = 0; index < functions.size(); ++index) {
    if (index == kMostNamesListed)
      return fmt::format("{} and {} more", list, functions.size() - index);
    list += fmt::format("{}@{}", index > 0 ? ", " : "", functions[index]->name);
  }
  return list;
}

const ir::Function& FindNamed(const std::vector<const ir::Function*>& functions,
                              std::string_view name) {
  if (name.starts_with('@')) name.remove_prefix(1);
  std::vector<std::string> names;
  for (const ir::Function* function : functions) {
    if (function->name == name) return *function;
    names.emplace_back(function->name);
  }
  // IREE's tools also take "module.function".
  const std::string_view unqualified = name.substr(name.find('.') + 1);
  for (const ir::Function* function : functions) {
    if (function->name == unqualified) return *function;
  }
  const std::string nearest = NearestName(name, names, std::max<size_t>(2, name.size() / 3));
  FailInvalid("there is no function @{}{} The module defines {}", name,
              nearest.empty() ? "." : fmt::format("; did you mean @{}?", nearest),
              ListNames(functions));
}

}  // namespace

ChosenDump ChooseDump(const parser::Document& document, const Options& options,
                      const std::shared_ptr<const lower::OpTable>& ops) {
  const int count = static_cast<int>(document.dumps().size());
  if (options.dump < Options::kLastDump || options.dump > count) {
    FailInvalid("there is no dump {}: '{}' holds {}", options.dump, document.source().name(),
                count);
  }
  if (options.dump != Options::kFirstRunnableDump || count == 1) {
    const int number = options.dump > 0 ? options.dump : count;
    return {number, document.Parse(number)};
  }
  Trial best = Try(document, 1, options, ops);
  const std::string first_flaw = best.flaw;
  for (int number = 2; number <= count && best.fitness != Fitness::kWhole; ++number) {
    Trial trial = Try(document, number, options, ops);
    if (trial.fitness < best.fitness) best = std::move(trial);
  }
  if (best.error)
    throw Error(best.error->kind(), best.error->message(), {best.error->origin().offset});
  if (best.number == 1) return {1, best.module};
  return {best.number, best.module,
          best.number == 2 ? fmt::format("passed over dump 1: {}", first_flaw)
                           : fmt::format("passed over dumps 1 to {}; in the first, {}",
                                         best.number - 1, first_flaw)};
}

const ir::Function& ChooseFunction(const ir::Module& module, std::string_view name) {
  const std::vector<const ir::Function*> functions = DefinedFunctions(module);
  if (functions.empty()) FailInvalid("'{}' defines no function to run", module.source().name());
  if (!name.empty()) return FindNamed(functions, name);
  if (functions.size() == 1) return *functions.front();
  if (std::ranges::count(functions, true, &ir::Function::is_public) == 1) {
    return **std::ranges::find(functions, true, &ir::Function::is_public);
  }
  for (const std::string_view usual : {"main", "forward"}) {
    const auto found = std::ranges::find(functions, usual, &ir::Function::name);
    if (found != functions.end()) return **found;
  }
  FailInvalid("name the function to run: the module defines {}", ListNames(functions));
}

}  // namespace runir::api

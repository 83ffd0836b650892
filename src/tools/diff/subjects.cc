#include "src/tools/diff/subjects.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "src/analysis/constants.h"
#include "src/analysis/same_form.h"
#include "src/api/access.h"
#include "src/tools/diff/entry_points.h"
#include "src/tools/diff/renamed_constants.h"
#include "src/tools/graph.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

DumpInfo ChosenDumpOf(const Document& document, int number) {
  const std::vector<DumpInfo> dumps = document.dumps();
  if (number > std::ssize(dumps)) {
    FailInvalid("there is no dump {}: '{}' holds {}", number, document.name(), dumps.size());
  }
  if (number > 0) return dumps[number - 1];
  const auto is_whole = [](const DumpInfo& dump) { return !dump.is_cut && !dump.is_fragment; };
  const auto last = std::find_if(dumps.rbegin(), dumps.rend(), is_whole);
  return number == Options::kLastDump || last == dumps.rend() ? dumps.back() : *last;
}

// As IREE's StripDebugOps does.
bool StripsAsserts(const std::string& pass) {
  const std::string name = absl::StrReplaceAll(absl::AsciiStrToLower(pass), {{"-", ""}});
  return name.find("stripdebugops") != name.npos || name.find("assert") != name.npos;
}

bool UsesResources(const ir::Module& module) {
  bool uses = false;
  ir::Walk(module.root(),
           [&uses](const ir::Op& op) { uses = uses || analysis::NamesResource(op); });
  return uses;
}

}  // namespace

Subjects Subjects::OfLog(const Document& log, const DiffOptions& settings) {
  const int count = log.dump_count();
  const int first = settings.options.dump;
  const int last = settings.until > 0 ? settings.until : count;
  if (count == 1) {
    FailInvalid("nothing to compare: '{}' holds one dump; name a second file, or use --engines",
                log.name());
  }
  if (last > count) FailInvalid("--until is {}, but the last is dump {}", last, count);
  if (first == Options::kLastDump || std::max(first, 1) >= last) {
    FailInvalid("nothing to compare: --dump is where to start, and the last is dump {}", last);
  }
  Subjects subjects(/*is_log=*/true, settings);
  for (DumpInfo& dump : log.dumps()) {
    if (dump.number >= first && dump.number <= last)
      subjects.subjects_.push_back({log, std::move(dump)});
  }
  const auto stripped = std::ranges::find_if(
      subjects.subjects_, [](const Subject& each) { return StripsAsserts(each.dump.pass); });
  subjects.first_without_asserts_ = static_cast<int>(stripped - subjects.subjects_.begin());
  return subjects;
}

Subjects Subjects::OfFiles(const Document& first, const Document& second,
                           const DiffOptions& settings) {
  if (settings.until > 0) FailInvalid("--until ends a log; for two files, --dump chooses the dump");
  Subjects subjects(/*is_log=*/false, settings);
  for (const Document& file : {first, second}) {
    subjects.subjects_.push_back({file, ChosenDumpOf(file, settings.options.dump)});
  }
  return subjects;
}

Program Subjects::Load(int subject) const {
  Options options = OptionsForDump(dump(subject).number, *settings_);
  const Program program = LoadWith(subject, options);
  if (!options.make_up_missing || !options.parameters.empty() || !options.parameter_files.empty())
    return program;
  options.parameters = RevealedAfter(subject, api::Access::ModuleOf(program));
  return options.parameters.empty() ? program : Take(api::Access::Reload(program, options));
}

// Each name is settled once, so that all the versions that have it get the same data.
decltype(Options::parameters) Subjects::RevealedAfter(int subject, const ir::Module& module) const {
  const std::vector<std::string> keys = ResourcesWithoutData(module);
  if (keys.empty()) return {};
  if (settled_.contains(keys[0])) return revealed_;
  const auto load = [&](int index) {
    return LoadWith(index, OptionsForDump(dump(index).number, *settings_));
  };
  decltype(Options::parameters) found;
  for (int last = subject, later = subject + 1; later < size(); ++later) {
    const DumpInfo& info = dump(later);
    if (is_log_ && !info.symbol.empty() && module.FindFunction(info.symbol) == nullptr) continue;
    if (Mentions(document(later), "<" + keys[0] + ">",
                 api::Access::RangeOf(document(later), info.number))) {
      last = later;
      continue;
    }
    Try([&] {
      const Program before = load(last);
      const Program after = load(later);
      found = FindRenaming(api::Access::ModuleOf(before), api::Access::ModuleOf(after))
                  .RevealedParameters();
    }).IgnoreError();
    if (!found.empty() || info.symbol.empty()) break;
  }
  std::erase_if(found, [&](const auto& entry) { return settled_.contains(entry.first); });
  revealed_.merge(found);
  settled_.insert(keys.begin(), keys.end());
  return revealed_;
}

Program Subjects::LoadWith(int subject, const Options& options) const {
  // The calls that come first may have nothing to do with the function that a dump shows.
  return Take(is_log_ && settings_->requests.size() == 1
                  ? api::Access::LoadWithin(document(subject), options, parser::Reach::kConnected,
                                            subject == module_.first && dump(subject).symbol.empty()
                                                ? module_.second
                                                : nullptr)
                  : Program::Load(document(subject), options));
}

Program Subjects::LoadExecutable(int subject) const {
  return Take(api::Access::LoadWithin(document(subject),
                                      OptionsForDump(dump(subject).number, *settings_),
                                      parser::Reach::kExecutable));
}

const std::string& Subjects::SymbolOf(int subject) const {
  static const std::string kWhole;
  return is_log_ ? dump(subject).symbol : kWhole;
}

std::string Subjects::ExecutableOf(int subject) const {
  const auto dumps = api::Access::DocumentOf(document(subject)).dumps();
  return is_log_ ? dumps[dump(subject).number - 1].executable : "";
}

bool Subjects::ChangesNothing(int subject, int module) {
  using parser::Reach;
  const auto parse = [this](int index, Reach reach) {
    return index == module_.first && module_.second != nullptr
               ? module_.second
               : api::Access::DocumentOf(document(index)).Parse(dump(index).number, reach);
  };
  const auto ops = [](const ir::ModulePtr& of) { return of->root().body().ops; };
  if (dump(subject).symbol.empty()) {
    const ir::ModulePtr before = parse(subject - 1, Reach::kWhole);
    module_ = {subject, parse(subject, Reach::kWhole)};
    return analysis::HaveSameForm(ops(before), ops(module_.second));
  }
  module_ = {module, parse(module, Reach::kWhole)};
  const ir::ModulePtr part =
      parse(subject, ExecutableOf(subject).empty() ? Reach::kAlone : Reach::kExecutable);
  if (ops(part).empty() || ops(module_.second).empty()) return false;
  const auto is_same = [&](const ir::Op* old) {
    return old != nullptr && analysis::HaveSameForm({&old, 1}, ops(part).first(1));
  };
  const std::string_view name = ops(part)[0]->symbol();
  return name.empty()
             ? std::ranges::any_of(module_.second->initializers(), is_same, &ir::Function::op)
             : is_same(module_.second->FindSymbol(name, ops(module_.second).front()));
}

// A pass that the log does not show may have added the symbol since the last whole module. Then the
// next one defines it, or has done with it.
bool Subjects::IsMissing(int subject, const std::string& name) const {
  const parser::Document& log = api::Access::DocumentOf(document(subject));
  const auto is_whole = [](const parser::Dump& each) {
    return each.symbol.empty() && !each.is_fragment && !each.is_cut;
  };
  const auto defines = [&](const parser::Dump& each) {
    return log.Parse(each.number)->FindSymbol(name) != nullptr;
  };
  const auto dumps = log.dumps();
  const auto own = dumps.begin() + dump(subject).number - 1;
  const auto before = std::find_if(std::reverse_iterator(own), dumps.rend(), is_whole);
  const auto after = std::find_if(own, dumps.end(), is_whole);
  if (before == dumps.rend() ||
      std::ranges::count(before.base(), after, name, &parser::Dump::symbol) > 0 || defines(*before))
    return false;
  return after == dumps.end() ||
         (Mentions(document(subject), "@" + name, log.RangeOf(after->number)) && !defines(*after));
}

bool Subjects::NamesMissingSymbol(int subject, const Program& program) {
  const analysis::ModuleFacts& facts = api::Access::FactsOf(program);
  std::set<std::string> undefined;
  ir::Walk(facts.module().root(), [&](const ir::Op& op) {
    const lower::OpFacts own = facts.Of(op);
    for (const std::string_view attribute : {own.is_call() ? own.callee : "", own.global}) {
      const std::string_view name = op.SymbolIn(attribute);
      if (!name.empty() && facts.module().FindSymbol(name, &op) == nullptr) undefined.emplace(name);
    }
  });
  return std::ranges::any_of(undefined, [&](const std::string& name) {
    const auto [known, is_new] = is_missing_.try_emplace(name, false);
    bool& is_missing = known->second;
    if (is_new) Try([&] { is_missing = IsMissing(subject, name); }).IgnoreError();
    return is_missing;
  });
}

bool Subjects::HasRealResources() const {
  if (!Mentions(document(0), "dialect_resources")) return false;
  bool is_complete = false;
  for (int subject = 0; subject < size() && !is_complete; ++subject) {
    Try([&] {
      const Program program = Load(subject);
      is_complete = Take(program.Inspect()).constants_without_data.empty() &&
                    UsesResources(api::Access::ModuleOf(program));
    }).IgnoreError();
  }
  return is_complete;
}

bool Subjects::LacksRealWeights(const Program& program) {
  if (!has_real_resources_) has_real_resources_ = is_log_ && HasRealResources();
  return *has_real_resources_ && UsesResources(api::Access::ModuleOf(program)) &&
         std::ranges::any_of(EntryPoints(api::Access::FactsOf(program)), [&](auto* entry) {
           const absl::StatusOr<Function> function = program.GetFunction(entry->name);
           return function.ok() && !function->made_up_constants().empty();
         });
}

Options OptionsForDump(int dump, const DiffOptions& settings) {
  Options options = settings.options;
  options.dump = dump;
  options.on_note = nullptr;
  options.on_print = nullptr;
  return options;
}

}  // namespace runir::tools

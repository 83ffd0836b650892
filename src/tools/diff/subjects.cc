#include "src/tools/diff/subjects.h"

#include <algorithm>

#include "src/analysis/constants.h"
#include "src/api/access.h"
#include "src/tools/diff/entry_points.h"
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
  const Options options = OptionsForDump(dump(subject).number, *settings_);
  // The calls that come first may have nothing to do with the function that a dump shows.
  return Take(is_log_ && settings_->requests.size() == 1
                  ? api::Access::LoadConnected(document(subject), options)
                  : Program::Load(document(subject), options));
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
  return *has_real_resources_ &&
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

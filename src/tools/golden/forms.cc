#include "src/tools/golden/forms.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "src/api/access.h"
#include "src/tools/golden/case_folder.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

namespace fs = std::filesystem;

bool MayHaveDefect(const fs::path& form, const Manifest& manifest) {
  const std::string source = SourceFormOf(FolderOf(form), manifest);
  if (source.empty()) return manifest.incomplete;
  return form.filename() == source && (manifest.incomplete || manifest.is_of_first_release());
}

// Release 0.1.0 took a fragment's named constants, such as %int-1, for arguments. If the case holds
// inputs for them, they get names that state no value.
Document AsFormat1ReadIt(const Document& document, const std::string& form, int dump) {
  const absl::StatusOr<Program> program = Program::Load(document, {.threads = 1, .dump = dump});
  if (!program.ok()) return document;
  const ir::Module& module = api::Access::ModuleOf(*program);
  std::set<std::string, std::less<>> names;
  for (const ir::Function& function : module.functions()) {
    if (!function.is_fragment) continue;
    const ir::Block& body = function.body->entry();
    if (!std::filesystem::exists(NumberedPath(FolderOf(form), "input", body.arguments.size())))
      continue;
    for (const ir::Op* op : body.ops) {
      if (op->is_implied() && op->operands.empty() && op->results.size() == 1) {
        names.insert(fmt::format("%{}", op->results[0]->name));
      }
    }
  }
  if (names.empty()) return document;
  std::string text;
  int64_t copied = 0;
  for (const ir::TextRange use : module.spans().uses) {
    if (!names.contains(module.source().text(use))) continue;
    text += module.source().text({copied, use.begin + 1});
    text += '_';
    copied = use.begin + 1;
  }
  text += module.source().text().substr(copied);
  return Take(Document::FromText(std::move(text), document.name()));
}

Document AcceptText(const Document& document, const std::string& form, const Manifest& manifest,
                    int dump, bool may_have_defect) {
  const std::string defect = FindDefect(document, dump);
  if (!defect.empty() && !may_have_defect) FailInvalid("'{}' {}", document.name(), defect);
  const bool has_fragment = std::ranges::any_of(document.dumps(), &DumpInfo::is_fragment);
  return manifest.is_of_first_release() && has_fragment ? AsFormat1ReadIt(document, form, dump)
                                                        : document;
}

}  // namespace

std::string SourceFormOf(const std::string& folder, const Manifest& manifest) {
  if (!manifest.form.empty() || !manifest.is_recorded()) return manifest.form;
  for (const char* name : {kRecordedForm, kExtractedForm}) {
    if (fs::exists(fs::path(folder) / name)) return name;
  }
  return "";
}

std::string LeadingFormOf(const std::string& folder, const Manifest& manifest) {
  const std::string source = SourceFormOf(folder, manifest);
  const std::vector<std::string> forms = FilesIn(folder, ".mlir");
  if (source.empty() && !forms.empty()) return forms.front();
  return fs::path(folder) / (source.empty() ? kRecordedForm : source);
}

std::vector<int> DumpsToTest(const Document& document, int dump) {
  if (dump != Options::kFirstRunnableDump) return {dump > 0 ? dump : document.dump_count()};
  std::vector<int> numbers;
  for (const parser::Dump& each : api::Access::DocumentOf(document).dumps()) {
    if (!each.is_quoted) numbers.push_back(each.number);
  }
  if (numbers.empty()) numbers.push_back(1);
  return numbers;
}

std::string FindDefect(const Document& document, int dump) {
  const parser::Document& text = api::Access::DocumentOf(document);
  const auto line = [&](int64_t offset) { return text.source().Locate(offset).line; };
  const int64_t error = dump == Options::kFirstRunnableDump ? text.FindReportedError() : -1;
  if (error >= 0) return fmt::format("holds a compiler's error, on line {}", line(error));
  for (const int number : DumpsToTest(document, dump)) {
    const int64_t end = text.RangeOf(number).end;  // Fails if there is no such dump.
    const parser::Dump& each = text.dumps()[number - 1];
    if (each.is_cut) return fmt::format("is cut short, on line {}", line(end - 1));
    if (each.is_quoted)
      return fmt::format("is a compiler's message, on line {}", line(each.offset));
    if (each.failed) return fmt::format("shows a pass that failed, on line {}", line(each.offset));
  }
  return "";
}

Document OpenForm(const std::string& form, const Manifest& manifest, int dump) {
  return AcceptText(Take(Document::Open(form)), form, manifest, dump,
                    MayHaveDefect(form, manifest));
}

Document AcceptStandIn(const Document& program, const std::string& form, const Manifest& manifest,
                       int dump) {
  return AcceptText(program, form, manifest, dump, manifest.incomplete);
}

}  // namespace runir::tools

#include "src/tools/golden/staged_case.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "runir/tensor_io.h"
#include "runtime/text.h"
#include "src/tools/golden/case_folder.h"
#include "src/tools/golden/forms.h"
#include "src/tools/golden/recipes.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

namespace fs = std::filesystem;

bool IsNumbered(std::string_view name, std::string_view prefix, std::string_view suffix) {
  if (!name.starts_with(prefix) || !name.ends_with(suffix)) return false;
  name = name.substr(prefix.size(), name.size() - prefix.size() - suffix.size());
  return !name.empty() && std::ranges::all_of(name, absl::ascii_isdigit);
}

// The files that run-ir wrote for the case in `folder`.
FileNames FilesOfOldCase(const std::string& folder, bool force) {
  FileNames files = NamesIn(folder);
  if (files.empty()) return files;
  if (!files.contains(kManifestName)) {
    FailInvalid("'{}' holds other files, and no {}; name a new or empty folder", folder,
                kManifestName);
  }
  const Manifest manifest = ReadManifest(folder);
  if (!manifest.is_recorded()) {
    FailInvalid("'{}' holds a case that run-ir did not record; name a new or empty folder", folder);
  }
  if (!force) FailInvalid("'{}' exists already; --force replaces it", folder);

  const std::string form = SourceFormOf(folder, manifest);
  const auto is_own = [&](const std::string& name) {
    if (name == kRecordedForm || name == kExtractedForm) return name == form;
    if (name == fs::path(kRecordedForm).replace_extension(".flags")) {
      return manifest.is_of_first_release() ||
             ReadTextFile(fs::path(folder) / name).starts_with(kRecordedFlagsHeader);
    }
    return name == kManifestName || std::ranges::count(manifest.effects, name, &Effect::file) > 0 ||
           (name == kRecipesName && manifest.format_version > 1) || SetOfFile(name) > 0 ||
           IsNumbered(name, "input_", ".npy") || IsNumbered(name, "expected_", ".npy") ||
           IsNumbered(name, "parameters_", fs::path(name).extension().string());
  };
  std::erase_if(files, std::not_fn(is_own));
  return files;
}

bool IsSameFile(const fs::path& file, const std::string& input) {
  std::error_code absent;
  return fs::equivalent(file, input == "<stdin>" ? "/dev/stdin" : input, absent);
}

}  // namespace

StagedCase::StagedCase(const std::string& folder, bool force)
    : folder_(folder), old_files_(FilesOfOldCase(folder, force)), draft_(folder) {
  if (!old_files_.empty()) fs::copy_file(fs::path(folder) / kManifestName, draft_ / kManifestName);
}

void StagedCase::RefuseToRemove(const std::string& input) const {
  for (const std::string& name : old_files_) {
    if (!IsSameFile(fs::path(folder_) / name, input)) continue;
    FailInvalid("'{}' is being read, and is part of the case in '{}'; name another folder", input,
                folder_);
  }
}

void StagedCase::RefuseToRemoveParameters(const Program& program) const {
  for (const std::string& given : OptionsOf(program).parameter_files) {
    for (const std::string& path : Take(ListParameterFiles(given))) RefuseToRemove(path);
  }
}

bool StagedCase::KeepIfItIs(const std::string& name, const std::string& input) {
  if (!IsSameFile(fs::path(folder_) / name, input)) return false;
  old_files_.erase(name);
  fs::remove(draft_ / name);
  return true;
}

}  // namespace runir::tools

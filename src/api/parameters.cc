#include "src/api/parameters.h"

#include <filesystem>

#include "runir/words.h"
#include "runtime/formats/file_kind.h"
#include "src/api/guard.h"

namespace runir::api {

Parameters::Parameters(const Options& options)
    : was_given_(!options.parameters.empty() || !options.parameter_files.empty()) {
  for (const auto& [name, tensor] : options.parameters) {
    if (!tensor.has_value()) FailInvalid("the parameter '{}' holds no tensor", name);
    const StoredTensor stored = {name, tensor.type().ToString(), tensor};
    entries_.emplace(name, Entry{"", stored});
    if (const size_t split = name.find("::"); split != std::string::npos) {
      entries_.emplace(name.substr(split + 2), Entry{name.substr(0, split), stored});
    }
  }
  for (const std::string& file : options.parameter_files) AddFile(file);
}

void Parameters::AddFile(const std::string& scope_and_path) {
  std::error_code error;
  const size_t equals =
      std::filesystem::exists(scope_and_path, error) ? std::string::npos : scope_and_path.find('=');
  const std::string scope = equals == std::string::npos ? "" : scope_and_path.substr(0, equals);
  const std::string path = scope_and_path.substr(equals + 1);
  const FileBytes file = MapFile(path);
  RefuseOtherKinds(path, file.bytes, WantedFile::kParameters);
  ReadingFile(path, [&] {
    for (const StoredTensor& stored : DecodeSafetensors(file)) {
      entries_.emplace(stored.name, Entry{scope, stored});
    }
  });
}

const StoredTensor* Parameters::Find(std::string_view scope, std::string_view key) const {
  const StoredTensor* found = nullptr;
  for (auto [entry, end] = entries_.equal_range(key); entry != end; ++entry) {
    const Entry& candidate = entry->second;
    if (candidate.scope == scope) return &candidate.stored;
    if (found == nullptr && (scope.empty() || candidate.scope.empty())) found = &candidate.stored;
  }
  return found;
}

std::string Parameters::NearestKey(std::string_view key) const {
  std::vector<std::string> keys;
  for (const auto& [name, entry] : entries_) keys.push_back(name);
  const std::string nearest = NearestName(key, keys);
  if (nearest.empty()) return "";
  const std::string& scope = entries_.find(nearest)->second.scope;
  return scope.empty() ? nearest : scope + "::" + nearest;
}

}  // namespace runir::api

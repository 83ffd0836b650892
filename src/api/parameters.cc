#include "src/api/parameters.h"

#include <filesystem>

#include "runir/words.h"
#include "runtime/convert.h"
#include "runtime/formats/file_kind.h"
#include "src/api/guard.h"

namespace runir::api {
namespace {

constexpr char kInMemory[] = "Options::parameters";

}  // namespace

Parameters::Parameters(const Options& options)
    : was_given_(!options.parameters.empty() || !options.parameter_files.empty()) {
  for (const auto& [name, tensor] : options.parameters) {
    if (!tensor.has_value()) FailInvalid("the parameter '{}' holds no tensor", name);
    const StoredTensor stored = {name, tensor.type().ToString(), tensor};
    entries_.emplace(name, Entry{"", stored, kInMemory});
    if (const size_t split = name.find("::"); split != std::string::npos) {
      entries_.emplace(name.substr(split + 2), Entry{name.substr(0, split), stored, kInMemory});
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
      entries_.emplace(stored.name, Entry{scope, stored, "'" + path + "'"});
    }
  });
}

std::vector<const Parameters::Entry*> Parameters::Matches(std::string_view scope,
                                                          std::string_view key) const {
  std::vector<const Entry*> exact;
  std::vector<const Entry*> loose;
  for (auto [entry, end] = entries_.equal_range(key); entry != end; ++entry) {
    const Entry& candidate = entry->second;
    if (candidate.scope == scope) exact.push_back(&candidate);
    if (scope.empty() || candidate.scope.empty()) loose.push_back(&candidate);
  }
  return exact.empty() ? loose : exact;
}

const StoredTensor* Parameters::Find(std::string_view scope, std::string_view key) const {
  const std::vector<const Entry*> matches = Matches(scope, key);
  return matches.empty() ? nullptr : &matches.front()->stored;
}

void Parameters::CheckUnique(std::string_view scope, std::string_view key, Origin user) const {
  const std::vector<const Entry*> matches = Matches(scope, key);
  for (size_t index = 1; index < matches.size(); ++index) {
    const Tensor& first = matches[0]->stored.tensor;
    const Tensor& other = matches[index]->stored.tensor;
    if (first.TypeString() == other.TypeString() && BytesOf(first) == BytesOf(other)) continue;
    FailAt(ErrorKind::kInvalid, user, "the parameter '{}' has one value in {}, and another in {}",
           key, matches[0]->source, matches[index]->source);
  }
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

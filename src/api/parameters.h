#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runir/options.h"
#include "runtime/error.h"
#include "runtime/formats/safetensors.h"

namespace runir::api {

// The tensors that the client supplies by name, from memory and from files.
class Parameters {
 public:
  // Throws if a file cannot be read.
  explicit Parameters(const Options& options);

  bool was_given() const { return was_given_; }

  // Null if there is none. An empty scope, on either side, matches any.
  const StoredTensor* Find(std::string_view scope, std::string_view key) const;
  // Throws if Find could give either of two different tensors.
  void CheckUnique(std::string_view scope, std::string_view key, Origin user) const;
  // As "key" or "scope::key". Empty if there are no parameters.
  std::string NearestKey(std::string_view key) const;

 private:
  struct Entry {
    std::string scope;
    StoredTensor stored;
    std::string source;  // As messages name it.
  };

  void AddFile(const std::string& scope_and_path);
  std::vector<const Entry*> Matches(std::string_view scope, std::string_view key) const;

  std::multimap<std::string, Entry, std::less<>> entries_;
  bool was_given_;
};

}  // namespace runir::api

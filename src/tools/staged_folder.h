#pragma once

#include <filesystem>
#include <string>

namespace runir::tools {

// A folder that is filled under a hidden name, and then appears whole or not at all.
class StagedFolder {
 public:
  // `target` must be absent or empty, unless `may_replace`, and even then it must hold a file named
  // `marker`: a mistyped path never costs a folder of something else. Throws an Error.
  StagedFolder(const std::string& target, const std::string& marker, bool may_replace);
  StagedFolder(const StagedFolder&) = delete;
  ~StagedFolder();

  std::string path() const { return draft_; }
  std::string operator/(const std::string& name) const { return draft_ / name; }

  void Commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path draft_;
  bool replaces_ = false;
};

}  // namespace runir::tools

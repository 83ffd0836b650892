#include "src/tools/staged_folder.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "src/tools/status.h"

namespace runir::tools {

namespace fs = std::filesystem;

StagedFolder::StagedFolder(const std::string& target, const std::string& marker, bool may_replace) {
  std::error_code error;
  target_ = fs::weakly_canonical(fs::absolute(target), error);
  if (error) FailInvalid("cannot write '{}': {}", target, error.message());
  if (!target_.has_filename()) target_ = target_.parent_path();
  if (fs::exists(target_)) {
    if (!fs::is_directory(target_)) FailInvalid("'{}' exists, and is not a folder", target);
    replaces_ = !fs::is_empty(target_);
  }
  if (replaces_ && !fs::exists(target_ / marker)) {
    FailInvalid("'{}' holds other files, and no {}; name a new or empty folder", target, marker);
  }
  if (replaces_ && !may_replace) FailInvalid("'{}' exists already; --force replaces it", target);

  draft_ = target_.parent_path() / fmt::format(".run-ir.{}.partial-folder", gettid());
  fs::remove_all(draft_, error);
  fs::create_directories(draft_, error);
  if (error) FailInvalid("cannot create '{}': {}", target, error.message());
}

StagedFolder::~StagedFolder() {
  std::error_code ignored;
  fs::remove_all(draft_, ignored);
}

void StagedFolder::Commit() {
  const auto fail = [this](int reason) {
    FailInvalid("cannot write '{}': {}", target_.string(), std::generic_category().message(reason));
  };
  if (!replaces_) {
    if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail(errno);
    return;
  }
  if (renameat2(AT_FDCWD, draft_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) == 0) return;
  // Some file systems cannot exchange two names.
  const std::string old = draft_.string() + ".old";
  if (std::rename(target_.c_str(), old.c_str()) != 0) fail(errno);
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) {
    const int reason = errno;
    std::rename(old.c_str(), target_.c_str());
    fail(reason);
  }
  draft_ = old;
}

}  // namespace runir::tools

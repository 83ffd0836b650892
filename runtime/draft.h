#pragma once

#include <filesystem>
#include <mutex>

namespace runir {

// The hidden name of a file or a folder that is being written. Whatever has that name is removed
// when the draft is destroyed, or when the process is interrupted.
class Draft {
 public:
  // Chooses a new name in `folder`, and creates nothing.
  explicit Draft(const std::filesystem::path& folder);
  Draft(const Draft&) = delete;
  ~Draft();

  const std::filesystem::path& path() const { return path_; }

  // DiscardAll waits for this lock. Hold it while creating a draft's file, or moving files into
  // place.
  [[nodiscard]] static std::unique_lock<std::mutex> DeferInterrupts();

  // For a process that is about to end. A thread that writes after this waits for ever.
  static void DiscardAll();

 private:
  std::filesystem::path path_;
};

}  // namespace runir

#include "runtime/draft.h"

#include <fmt/core.h>

#include <random>
#include <system_error>
#include <vector>

namespace runir {
namespace {

struct OpenDrafts {
  // Never destroyed, since a thread may wait for its mutex while the process ends.
  static OpenDrafts& Get() {
    static auto* const drafts = new OpenDrafts;
    return *drafts;
  }

  std::mutex mutex;
  std::vector<const Draft*> drafts;
};

void RemoveFilesOf(const Draft& draft) {
  std::error_code ignored;
  std::filesystem::remove_all(draft.path(), ignored);
}

}  // namespace

Draft::Draft(const std::filesystem::path& folder) {
  // Not the process's id, which containers that share a folder have in common.
  std::random_device random;
  path_ = folder / fmt::format(".run-ir.{:08x}{:08x}.partial", random(), random());
  const auto lock = DeferInterrupts();
  OpenDrafts::Get().drafts.push_back(this);
}

Draft::~Draft() {
  const auto lock = DeferInterrupts();
  RemoveFilesOf(*this);
  std::erase(OpenDrafts::Get().drafts, this);
}

std::unique_lock<std::mutex> Draft::DeferInterrupts() {
  return std::unique_lock(OpenDrafts::Get().mutex);
}

void Draft::DiscardAll() {
  OpenDrafts::Get().mutex.lock();
  for (const Draft* draft : OpenDrafts::Get().drafts) RemoveFilesOf(*draft);
}

}  // namespace runir

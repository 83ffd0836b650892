#pragma once

#include <cstdint>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "src/api/watcher.h"
#include "src/ir/module.h"
#include "src/tools/staged_folder.h"

namespace runir::tools {

// Saves each intermediate value as an npy file, with an index.
class Trace {
 public:
  // It replaces an earlier trace in that folder, and leaves the files that were put beside that.
  Trace(const ir::Module& module, const std::string& folder);

  void See(const api::Event& event);
  // Gives a note on what was written.
  std::string Commit();

 private:
  void Save(const api::Event& event, const ir::Value& value);

  const ir::Module& module_;
  std::string name_;
  FileNames old_files_;
  StagedFolder folder_;
  std::string index_;
  int64_t saved_ = 0;
  int64_t left_out_ = 0;
  absl::flat_hash_map<std::pair<const ir::Op*, const ir::Value*>, int64_t> times_;
};

}  // namespace runir::tools

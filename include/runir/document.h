#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "runir/info.h"

namespace runir {

namespace api {
struct Access;
}
namespace parser {
class Document;
}

// A text that holds one or more programs: a module, a pass log, a lit test, a bug report. Its dumps
// are found but not parsed. Copies share the text, and any thread may use them.
class Document {
 public:
  // `path` is a file, "-" for standard input, or a folder from --mlir-print-ir-tree-dir.
  // `max_memory` bounds a text that is piped or compressed; zero means what the machine has.
  static absl::StatusOr<Document> Open(const std::string& path, size_t max_memory = 0);
  // `name` stands for the file's name in errors.
  static absl::StatusOr<Document> FromText(std::string text, std::string name = "<string>");

  const std::string& name() const;
  int dump_count() const;
  std::vector<DumpInfo> dumps() const;

 private:
  friend struct api::Access;

  explicit Document(std::shared_ptr<const parser::Document> state) : state_(std::move(state)) {}

  std::shared_ptr<const parser::Document> state_;
};

}  // namespace runir

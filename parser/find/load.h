// From a file as it was saved to plain text, with its blobs found.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "src/ir/source.h"

namespace runir::parser {

struct LoadedText {
  std::shared_ptr<ir::Source> source;
  std::vector<std::string> notes;
};

LoadedText Load(std::shared_ptr<ir::Source> source);

// Joins the numbered .mlir files under a folder, in the order of their numbers.
LoadedText LoadFolder(const std::string& path);

}  // namespace runir::parser

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runir/info.h"
#include "runir/options.h"
#include "src/api/made_up/inventor.h"
#include "src/api/parameters.h"
#include "src/eval/program.h"

namespace runir::api {

// Finds the data that the text lacks: among the parameters, else by making it up, or as zeros for a
// global with no initial value. Safe to share between threads.
class DataSupplier {
 public:
  // Both must outlive it.
  DataSupplier(const ir::Module& module, const Options& options);

  // An eval::DataProvider.
  prim::View Provide(const eval::MissingData& missing) const;

  // Throws unless all of it can be provided, and notes what will not be real. Gives the constants
  // that will be made up.
  std::vector<ConstantInfo> Review(const std::vector<eval::MissingData>& needed) const;

  ConstantInfo Describe(const eval::MissingData& missing) const;
  const Inventor& inventor() const { return inventor_; }

 private:
  const StoredTensor* Find(const eval::MissingData& missing) const;
  [[noreturn]] void FailMissing(const eval::MissingData& missing, size_t others) const;
  void Note(const std::string& text) const;

  const ir::Module& module_;
  const Options& options_;
  Parameters parameters_;
  Inventor inventor_;
};

}  // namespace runir::api

#pragma once

#include <memory>

#include "runir/options.h"
#include "src/eval/op_table.h"

namespace runir::api {

// The built-in ops, and over them the client's.
std::shared_ptr<const eval::OpTable> MakeOpTable(const Options& options);

}  // namespace runir::api

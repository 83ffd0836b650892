#pragma once

#include <memory>

#include "runir/options.h"
#include "src/lower/op_table.h"

namespace runir::api {

// The built-in ops, and over them the client's.
std::shared_ptr<const lower::OpTable> MakeOpTable(const Options& options);

}  // namespace runir::api

#pragma once

#include "src/lower/op_table.h"

namespace runir::dialects {

// Every op that run-ir implements, in a new table to which a client may add its own.
lower::OpTable MakeOpTable();

}  // namespace runir::dialects

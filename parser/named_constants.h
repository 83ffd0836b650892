#pragma once

#include <cstdint>

#include "parser/op_parser.h"

namespace runir::parser {

// Defines an undefined value whose name states it, as MLIR's printer names constants: %int-1,
// %float5.000000e-01, %c2_i32, %true, %none. Null if the name, with the type, states nothing.
const ir::Op* DefineByName(OpParser& parser, const ir::Value& value, int64_t offset);

}  // namespace runir::parser

#pragma once

#include <string>

#include "src/ir/op.h"

namespace runir::ir {

// An op in generic form, for tests and debugging. Values are named by their ids, attributes are
// sorted and large constants are left out, so equal graphs print alike whatever their text was.
std::string PrintGeneric(const Op& op);

}  // namespace runir::ir

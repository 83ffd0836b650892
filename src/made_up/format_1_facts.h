#pragma once

#include <string_view>

#include "src/lower/op_facts.h"

namespace runir::made_up {

// What run-ir 0.1.0 took an op of that name to do when it made up data, mistakes included. Golden
// cases of format 1 hold results but no recipes, so they pass only while these facts stay as they
// are. That is why format_1_facts.cc shares no code with the op table. Never correct or extend it.
lower::OpFacts Format1Facts(std::string_view op_name);

}  // namespace runir::made_up

#pragma once

#include <map>
#include <string>

#include "runir/program.h"

namespace runir::api {

// The data that is made up for the resources and parameters that `function` names, flat, and under
// the keys of Options::parameters.
absl::StatusOr<std::map<std::string, Tensor>> MadeUpNamedConstants(const Program& program,
                                                                   const Function& function);

}  // namespace runir::api

// Which function of a module runs.
#pragma once

#include <string_view>
#include <vector>

#include "src/ir/module.h"

namespace runir::api {

// Those with a body.
std::vector<const ir::Function*> DefinedFunctions(const ir::Module& module);
// The ops of unknown dialects that define a function, or hold one. If the module has no other
// function, any unknown op at its top may.
std::vector<const ir::Op*> ForeignFunctions(const ir::Module& module);

// By default the one that a RUN line names, else the only function, else the only public one, else
// `main`, else `forward`. Throws if there is none.
const ir::Function& ChooseFunction(const ir::Module& module, std::string_view name);

}  // namespace runir::api

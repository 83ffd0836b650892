// Which function of a module runs.
#pragma once

#include <string_view>
#include <vector>

#include "src/ir/module.h"

namespace runir::api {

// Those with a body.
std::vector<const ir::Function*> DefinedFunctions(const ir::Module& module);
// The ops that define a function in a dialect that cannot run, such as llvm.func.
std::vector<const ir::Op*> ForeignFunctions(const ir::Module& module);

// By default the one that a RUN line names, else the only function, else the only public one, else
// `main`, else `forward`. Throws if there is none.
const ir::Function& ChooseFunction(const ir::Module& module, std::string_view name);

}  // namespace runir::api

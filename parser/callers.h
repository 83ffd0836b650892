// Makes functions of tensors that call code which takes none: dispatches, and LLVM's functions.
#pragma once

#include <vector>

#include "parser/op_parser.h"
#include "src/ir/module.h"

namespace runir::parser {

// If the module's only code is that of dispatches, adds a function for each, of its name. That
// takes each binding that is read and then each constant, and gives each binding that is written.
// Where two names would clash, the new function's ends in ".run", or the dispatch's in ".code".
void AddDispatchCallers(OpParser& p, std::vector<const ir::Op*>& ops);

// The same for a later dump of a log. Passes reshape a dispatch's buffers, so each function takes
// and gives what its namesake in `first` does, and lays those tensors out in bindings of bytes.
// `first` gives the log's first dump, or null.
void AddLaterDispatchCallers(OpParser& p, std::vector<const ir::Op*>& ops,
                             absl::FunctionRef<const ir::Module*()> first);

// Adds a function of ReplayerName for each function in an executable.
void AddReplayers(OpParser& p, std::vector<const ir::Op*>& ops);

// For each public llvm.func that takes or returns the descriptors of memrefs, adds a function that
// takes and returns their elements. That gets its name, and it gets ".llvm" after its own.
void AddLlvmCallers(OpParser& p, std::vector<const ir::Op*>& ops);

}  // namespace runir::parser

// Naming the op through which unset memory reaches a result.
#pragma once

#include "src/ir/op.h"
#include "src/tools/compare/judge.h"

namespace runir::tools {

// `judgement` is one of JudgeUnsetMemory. Null if no op can be named. Throws an Error.
const ir::Op* FindUnsetReader(const Judgement& judgement);

}  // namespace runir::tools

// What a tool that writes IR must know of the syntax of the text's year.
#pragma once

#include <string_view>

#include "parser/syntax/syntax.h"
#include "src/ir/module.h"

namespace runir::api {

// How a function starts that is to stand in place of `model`, which may be null.
inline std::string_view FunctionKeywordLike(const ir::Function* model) {
  return parser::PlainFunctionKeyword(model != nullptr && !model->is_fragment ? model->op->spelling
                                                                              : "");
}

}  // namespace runir::api

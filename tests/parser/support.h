#pragma once

#include <string>
#include <vector>

#include "src/ir/module.h"

namespace runir::parser {

// Each text is a stretch, laid over those before it.
ir::ModulePtr ParseTexts(const std::vector<std::string>& texts);
ir::ModulePtr ParseText(const std::string& text);

// "line:column: message", or "no error".
std::string ErrorOf(const std::string& text);

// The graph of `text`, written so that equal graphs read alike: values are numbered, attributes are
// sorted, and each list and enum has one spelling.
std::string GraphOf(const std::string& text);

}  // namespace runir::parser

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "parser/find/load.h"
#include "parser/find/scanner.h"
#include "parser/find/text.h"

namespace runir::parser {

using Texts = std::vector<std::string>;

inline std::string Function(const std::string& name, int value = 1) {
  return "func.func @" + name + "() -> i32 {\n  %0 = arith.constant " + std::to_string(value) +
         " : i32\n  return %0 : i32\n}\n";
}

inline std::string InModule(const std::string& body) { return "module {\n" + body + "}\n"; }

inline std::string Header(const std::string& pass) {
  return "// -----// IR Dump After " + pass + " //----- //\n";
}

// With each run of white space made one space, and none at the ends.
inline std::string Squeezed(const std::string& text) {
  std::string squeezed;
  for (const char c : SkipSpaces(TrimEnd(text))) {
    if (!IsSpace(c) || !squeezed.ends_with(' ')) squeezed += IsSpace(c) ? ' ' : c;
  }
  return squeezed;
}

inline Texts Squeezed(Texts texts) {
  for (std::string& text : texts) text = Squeezed(text);
  return texts;
}

// What the parser would be given for each dump of a file, squeezed.
inline Texts FoundIn(const std::string& file) {
  const LoadedText loaded = Load(std::make_shared<ir::Source>("file", file));
  Texts texts;
  for (const FoundDump& found : FindDumps(*loaded.source)) {
    texts.emplace_back();
    for (const ir::TextRange range : found.ranges) {
      texts.back() += std::string(loaded.source->text(range)) + "\n";
    }
  }
  return Squeezed(texts);
}

}  // namespace runir::parser

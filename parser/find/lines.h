// What a single line is, judged by its looks. No line here has its newline.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "parser/document.h"

namespace runir::parser {

// What can stand at the top level of a dump.
enum class ItemKind : uint8_t { kNone, kAlias, kResources, kModule, kFunction, kOp };

// The item that `text` starts. Right after other IR, more is taken for an op, so that a mistyped
// one gets a syntax error and is not passed over as prose.
ItemKind ClassifyItem(std::string_view text, bool follows_ir = false);

// Where an unmistakable item or a pass header starts behind other text, or npos.
size_t FindItemInLine(std::string_view line);

// The name, without `@`, of the symbol that a line defines. Empty if there is none.
std::string_view SymbolInLine(std::string_view line);

struct PassHeader {
  std::string_view pass;
  Dump::When when = Dump::When::kUnknown;
  bool failed = false;
  size_t size = 0;  // IR may follow on the same line.
};

// The header that `text` starts with, in any of its styles.
std::optional<PassHeader> ParsePassHeader(std::string_view text);

// These take a line without its indentation.
bool IsLitSeparator(std::string_view line);
bool IsDiagnostic(std::string_view line);
bool ReportsError(std::string_view line);
bool IsCaretLine(std::string_view line);
// Whether it cannot be any line of an op: a sentence, a diagnostic, a backtrace.
bool IsProse(std::string_view line);
// Whether it may be cut in the name of an op or a type, which would then read as another name.
bool EndsInsideName(std::string_view line);
// The length of the Markdown fence or Python triple quote that `text` starts with, or 0.
size_t FenceSize(std::string_view text);

}  // namespace runir::parser

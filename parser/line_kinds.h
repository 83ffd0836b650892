// Tells IR from what may follow it, by the start of a line.
#pragma once

#include <cstdint>
#include <string_view>

#include "parser/lexer.h"

namespace runir::parser {

// Whether `text` starts with the results of an op and their `=`.
bool StartsWithResults(std::string_view text);

// Whether `text` starts, after any spaces, as an op, a label, an alias or a closing brace does.
bool LooksLikeIr(std::string_view text);

// Whether `text` starts with a capital, as a sentence does, and not with the name of an op.
bool StartsSentence(std::string_view text);

// The start of the first line after that of `offset` that looks like IR, or the end of the range.
int64_t NextIrLine(const Lexer& lexer, int64_t offset);

// After an error inside braces: whether the cause is that the IR stops here.
bool IsCutInsideBraces(const Lexer& lexer);

// Whether the line of `offset` is IR that goes on past the token there, to its end, so that no cut
// broke it.
bool IsBeforeCut(const Lexer& lexer, int64_t offset);

// IsCutInsideBraces outside any, where the error at `offset` must be at the last token of the IR.
bool IsCutAt(const Lexer& lexer, int64_t offset);

}  // namespace runir::parser

// From bytes to text, which is UTF-8 everywhere inside run-ir, and from text to words.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/container/inlined_vector.h"

namespace runir {

inline constexpr std::string_view kUtf8ByteOrderMark = "\xEF\xBB\xBF";

// The text of bytes that start with the byte-order mark of UTF-16 or UTF-32, and otherwise nothing.
// A last character that is cut short is left out. Throws if the text is not what its mark says.
std::optional<std::string> WideToUtf8(std::string_view name, std::string_view bytes);

// A small file's text, without its byte-order mark. Throws.
std::string ReadTextFile(const std::string& path);

// Op schemas are split for each op that runs, so a short list takes no allocation.
using WordList = absl::InlinedVector<std::string_view, 16>;

// The pieces between any of the separators, of which none is empty.
WordList SplitWords(std::string_view text, std::string_view separators = " ");

}  // namespace runir

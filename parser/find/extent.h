#pragma once

#include <cstdint>
#include <string_view>

#include "src/ir/source.h"

namespace runir::parser {

struct Extent {
  int64_t end = 0;      // Scanning goes on from here, which may be in the middle of a line.
  bool is_cut = false;  // It ends with a bracket open.
};

// Finds where top-level items end, by counting brackets. The work is linear over a run of calls
// that move forward.
class ExtentFinder {
 public:
  // Reads no further than `limit`, which ends a line or the text.
  ExtentFinder(const ir::Source& source, int64_t limit);

  // `indent` is the number of blanks before `begin`.
  Extent Find(int64_t begin, int64_t indent);

 private:
  // Each moves `position_` to the next line. False if it stopped short, where no item can go on.
  bool ScanLine();
  bool SkipComment();
  bool SkipString();
  void CountBracket();

  bool ContinuesItem(std::string_view line, bool is_indented) const;
  Extent CutAt(const char* begin, const char* end) const;
  std::string_view RestOfLine() const;

  const ir::Source& source_;
  const char* const base_;
  const char* const limit_;
  const char* position_ = nullptr;
  const char* last_token_ = nullptr;  // The last character, outside braces, that is not blank.
  int64_t braces_ = 0;
  int64_t brackets_ = 0;  // Of the other kinds, outside braces.
  // An item was followed this far past prose without closing, and no other need be.
  const char* searched_until_;
};

}  // namespace runir::parser

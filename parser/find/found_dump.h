#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "parser/document.h"
#include "src/ir/source.h"

namespace runir::parser {

// A dump, and where its text lies.
struct FoundDump {
  enum class Setting : uint8_t {
    kAlone,      // In a plain file, a fence or a section of a lit test.
    kUnderPass,  // Under a pass header.
    kQuoted,     // Shown by a diagnostic, or by --debug after a pattern.
    kEchoed,     // The source line above a diagnostic's caret.
    kDebugRecords,
  };

  Dump dump;
  Setting setting = Setting::kAlone;
  std::vector<ir::TextRange> ranges;
  ir::TextRange resources;  // Its resource section, which is among the ranges too.
  bool has_module = false;
  bool has_function = false;
  bool has_loose_op = false;
  bool is_amid_prose = false;
  bool lacks_cut_line = false;
  // What its first op defines. A nested pass prints that op alone.
  std::string_view symbol;
  // Where text between its ops was passed over, or -1.
  int64_t first_gap = -1;

  bool has_ops() const { return has_module || has_function || has_loose_op; }
  bool is_fragment() const { return !has_module && !has_function; }
};

}  // namespace runir::parser

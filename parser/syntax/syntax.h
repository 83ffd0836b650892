// How each op is written, how its older forms become the canonical one, and what structure it has.
#pragma once

#include <string_view>

#include "src/ir/module.h"

namespace runir::parser {

class OpParser;
struct OpDraft;

using SyntaxStep = void (*)(OpParser&, OpDraft&);

// Throws if the op's regions, successors or symbols do not fit it. See parser/verifier.h.
using StructureCheck = void (*)(const ir::Module&, const ir::Op&);

struct Syntax {
  static constexpr std::string_view kAnyTerminator = "*";

  // For an op with regions.
  Syntax& Holds(std::string_view region_terminator, StructureCheck check = nullptr) {
    terminator = region_terminator;
    verify = check;
    return *this;
  }

  std::string_view name;  // The canonical name. Empty if that is the spelling itself.
  // Reads the custom form, from just after the name. Null if that is not known.
  SyntaxStep parse = nullptr;
  // Runs after either form, once the operands have values and types.
  SyntaxStep upgrade = nullptr;
  // For a family with members that are not known: whether what is next has the family's form.
  bool (*applies)(OpParser&) = nullptr;

  StructureCheck verify = nullptr;
  std::string_view terminator;  // What ends the blocks of its regions, other than a branch.
  bool is_terminator = false;   // Needed only if its name ends in neither ".yield" nor ".return".
  // Its custom form has had spellings that `parse` does not know. Such a one is guessed at.
  bool may_be_guessed = false;
};

// How a function that ends in a plain `return` starts, for the tool that spells functions so.
std::string_view PlainFunctionKeyword(std::string_view spelling);

// By the name as the text has it. Never fails.
const Syntax& FindSyntax(std::string_view spelling);

}  // namespace runir::parser

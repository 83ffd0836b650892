// How each op is written, and how its older forms become the canonical one.
#pragma once

#include <string_view>

namespace runir::parser {

class OpParser;
struct OpDraft;

using SyntaxStep = void (*)(OpParser&, OpDraft&);

struct Syntax {
  std::string_view name;  // The canonical name. Empty if that is the spelling itself.
  // Reads the custom form, from just after the name. Null if that is not known.
  SyntaxStep parse = nullptr;
  // Runs after either form, once the operands have values and types.
  SyntaxStep upgrade = nullptr;
  // For a family with members that are not known: whether what is next has the family's form.
  bool (*applies)(OpParser&) = nullptr;
};

// By the name as the text has it. Never fails.
const Syntax& FindSyntax(std::string_view spelling);

}  // namespace runir::parser

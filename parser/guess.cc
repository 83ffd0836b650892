// Custom syntax that is not known is read well enough to find its end, its uses and its regions,
// so that one error can list every op that cannot run.
#include <algorithm>

#include "parser/line_kinds.h"
#include "parser/op_parser.h"

namespace runir::parser {

// A dictionary, a list of extents, or a region.
void OpParser::GuessBraces(OpDraft& op) {
  const std::string_view inside = SkipSpaces(rest().substr(1));
  if (inside.starts_with('%') && !StartsWithResults(inside)) return op.Add(ParseUses('{', '}'));
  const bool starts_line = Contains(rest().substr(0, rest().size() - inside.size()), "\n");
  const bool holds_ops =
      AtDictionary() ? starts_line && LooksLikeIr(inside) : starts_line || LooksLikeIr(inside);
  if (!holds_ops) {
    SkipBrackets();
    return;
  }
  // The names that the op has mentioned but nothing defines must be the region's arguments.
  Arguments arguments;
  Uses operands;
  for (const Use& use : op.operands) {
    if (names_.IsDefined(use.name)) {
      operands.push_back(use);
    } else if (std::ranges::count(arguments, use.name, &Argument::name) == 0) {
      arguments.push_back({use.name, use.offset, make().Unknown()});
    }
  }
  op.operands = operands;
  ParseRegion(op, arguments);
}

void OpParser::GuessOp(OpDraft& op) {
  op.is_guessed = true;
  int depth = 0;
  const auto at_next_op = [&] {
    if (At('}') || At("{-#")) return true;
    if (depth > 0) return false;
    return AtNewLine() ? LooksLikeIr(rest()) || StartsSentence(rest())
                       : op.regions.size() + op.operands.size() > 0 && At("return ");
  };
  while (!AtEnd() && !at_next_op()) {
    const char next = Peek();
    if (next == '%') {
      op.Add(ParseUse());
    } else if (next == '^' && labels_ != nullptr) {
      op.successors.push_back(ParseSuccessor());
    } else if (next == '{') {
      GuessBraces(op);
    } else if (next == '"') {
      ParseRawString();
    } else if (next == '<' && IsAdjacent() && !At("<%")) {
      SkipBrackets();
    } else {
      depth += next == '(' || next == '[' ? 1 : next == ')' || next == ']' ? -1 : 0;
      if (depth < 0) FailExpected("an op");
      Take(std::max<size_t>(1, PeekWord().size()));
    }
  }
  if (depth > 0) FailExpected("a closing bracket");
}

}  // namespace runir::parser

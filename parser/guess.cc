// Custom syntax that is not known is read well enough to find its end, its uses and its regions,
// so that one error can list every op that cannot run.
#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "parser/line_kinds.h"
#include "parser/op_parser.h"

namespace runir::parser {

// A dictionary, a list of extents, or a region.
void OpParser::GuessBraces(OpDraft& op, Arguments& declared) {
  const std::string_view inside = SkipSpaces(rest().substr(1));
  if (inside.starts_with('%') && !StartsWithResults(inside)) return op.Add(ParseUses('{', '}'));
  const bool starts_line = Contains(rest().substr(0, rest().size() - inside.size()), "\n");
  const bool holds_ops = AtDictionary() ? starts_line && LooksLikeIr(inside)
                                        : LooksLikeIr(inside) || Contains(LeadingWord(inside), ".");
  if (!holds_ops) {
    SkipBrackets();
    return;
  }
  TakeGuessedArguments(op, declared);
  ParseRegion(op, inside.starts_with('^') ? Arguments() : declared);
}

// The names that an op mentions but nothing defines must be ones that it declares.
void OpParser::TakeGuessedArguments(OpDraft& op, Arguments& declared) {
  Uses operands;
  absl::flat_hash_set<std::string_view> seen;
  for (const Argument& argument : declared) seen.insert(argument.name);
  for (const Use& use : op.operands) {
    if (names_.IsDefined(use.name)) {
      operands.push_back(use);
    } else if (seen.insert(use.name).second) {
      declared.push_back({use.name, use.offset, make().Unknown()});
    }
  }
  op.operands = operands;
}

// Outside a function, keywords and then a symbol begin a definition.
void OpParser::GuessSymbol(OpDraft& op) {
  if (op.names_results || names_.is_in_function()) return;
  const Mark start = mark();
  while (!AtNewLine() && !PeekWord().empty()) Take(PeekWord().size());
  if (!At('@') || AtNewLine()) return Rewind(start);
  op.Set("sym_name", make().String(ParseSymbolName()));
}

void OpParser::GuessOp(OpDraft& op) {
  op.is_guessed = has_guessed_ = true;
  GuessSymbol(op);
  Arguments declared;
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
      GuessBraces(op, declared);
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
  if (op.Find("sym_name")) TakeGuessedArguments(op, declared);
}

}  // namespace runir::parser

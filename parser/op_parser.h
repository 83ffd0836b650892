#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "parser/atomic_kinds.h"
#include "parser/attribute_parser.h"
#include "parser/op_draft.h"
#include "parser/syntax/syntax.h"
#include "parser/value_names.h"
#include "src/ir/op.h"
#include "src/ir/text_map.h"

namespace runir::parser {

// The grammar of ops and regions (op_parser.cc), with the phrases that custom syntaxes are made of
// (phrases.cc) and a guess at the syntaxes that are not known (guess.cc).
class OpParser : public AttributeParser {
 public:
  OpParser(ir::SourcePtr source, ir::Arena& arena);

  ValueNames& names() { return names_; }
  AtomicKinds& atomic_kinds() { return atomic_kinds_; }

  // Reads one op, in either form, and defines its results.
  ir::Op* ParseOp();
  // Adds a region to `op`. Its first block takes `arguments`, if it has no label of its own, and
  // its last is given the op `terminator`, if that is not empty and the text leaves it out.
  void ParseRegion(OpDraft& op, std::span<const Argument> arguments = {},
                   std::string_view terminator = {});
  const ir::Block* ParseSuccessor();
  // `(` arguments `)`, each with its type.
  Arguments ParseArguments();

  // Whether a function or a module was found to be cut. Forgets it too, so that another range can
  // be read.
  bool TakeCut() { return std::exchange(is_cut_, false); }
  const ir::Op* cut_function() const { return cut_function_; }

  // Parts of the graph that the text only implies. An op is brought to canonical form first.
  ir::Op* MakeOp(OpDraft& op);
  const ir::Value* MakeValue(ir::Type type);
  ir::Region* MakeRegion(ir::ValueSpan arguments, std::span<const ir::Op* const> ops);
  void AddEmptyRegion(OpDraft& op);
  void AddArgument(ir::Block& block, const ir::Value* argument);

  // Whether an operand is next, rather than the results of the next op.
  bool AtUse();
  Use ParseUse(ir::Type type = {});
  // Zero or more, with commas. A comma that no operand follows is left.
  Uses ParseUses(ir::Type type = {});
  Uses ParseUses(char open, char close, ir::Type type = {});
  // `[` uses `]`, of type index.
  Uses ParseIndices() { return ParseUses('[', ']', index_type()); }
  // (uses `:` types)?
  Uses ParseTypedUses();
  // (`keyword` `(` typed-uses `)`)?
  Uses ParseClause(std::string_view keyword);
  // One type for each.
  void ParseTypesOf(std::span<Use> uses);
  void SetTypes(std::span<Use> uses, std::span<const ir::Type> types, int64_t offset);
  // `:` function-type, for all the operands and results.
  void ParseSignature(OpDraft& op);
  // A list of integers and index operands. The latter go to `dynamic`, and are kDynamic in the
  // list.
  ir::Attribute ParseMixedList(char open, char close, Uses& dynamic);
  // `[` integers `]`
  ir::Attribute ParseIntList();
  // `%name`, with any location, and with no type yet.
  Argument ParseArgumentName(ir::Type type = {});
  // `(` (argument `=` use)* `)`
  void ParseAssignments(Arguments& arguments, Uses& values);
  // Any of `{...}`, `<{...}>` and `name = value`.
  void ParseAttributes(OpDraft& op);
  // `name`, `name(value)` or `name<...>`, where nothing else could start with a word. Newer
  // releases move ever more attributes out of the braces so.
  void ParseKeywordClause(OpDraft& op);
  // (`attributes` `{...}`)?
  void ParseKeywordAttributes(OpDraft& op);
  // If `keyword` is next, takes it and sets the unit attribute `name`.
  bool AcceptFlag(OpDraft& op, std::string_view keyword, std::string_view name = {});
  // One of `keywords`, as its position.
  ir::Attribute ParseEnum(std::span<const std::string_view> keywords, std::string_view what);

  // Whether the syntax of any op so far was not known.
  bool has_guessed() const { return has_guessed_; }

 private:
  struct ResultName {
    std::string_view name;
    int64_t offset = 0;
    int64_t count = 1;
  };
  struct Label {
    ir::Block* block = nullptr;
    int64_t first_use = -1;  // Until it is defined.
  };
  using ResultNames = absl::InlinedVector<ResultName, 2>;
  using Labels = ir::TextMap<Label>;
  class RegionReader;

  ResultNames ParseResultNames();
  const Syntax& SyntaxOf(std::string_view spelling);
  void ParseGenericOp(OpDraft& op);
  void ParseOrGuess(OpDraft& op, const Syntax& syntax, std::string_view spelling);
  void ReadSegments(OpDraft& op);
  ir::Op* Finish(OpDraft& op, const Syntax& syntax, std::span<const ResultName> result_names);
  void DefineResults(const OpDraft& draft, std::span<const ResultName> result_names, ir::Op& op);
  bool AtNamedValue();
  void ParseProperties(OpDraft& op);
  ir::Attribute ParsePropertyValue(std::string_view name, bool is_typed);

  void GuessOp(OpDraft& op);
  void GuessSymbol(OpDraft& op);
  void GuessBraces(OpDraft& op, Arguments& declared);
  void TakeGuessedArguments(OpDraft& op, Arguments& declared);

  ValueNames names_;
  AtomicKinds atomic_kinds_;
  ir::TextMap<const Syntax*> syntaxes_;
  Labels* labels_ = nullptr;  // Of the innermost region.
  int64_t region_count_ = 0;  // Of those that have been begun.
  bool has_guessed_ = false;
  // The region is an unknown op's, in which the ops of its dialect may leave out the prefix.
  bool is_in_guess_ = false;
  bool is_cut_ = false;
  const ir::Region* cut_body_ = nullptr;
  const ir::Op* cut_function_ = nullptr;
};

}  // namespace runir::parser

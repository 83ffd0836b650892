// Syntaxes, and parts of them, that several dialects share. `attributes` may be absent in each.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "parser/op_parser.h"
#include "parser/syntax/table.h"

namespace runir::parser {

// attributes (uses attributes `:` types)?
void ParseYield(OpParser& p, OpDraft& op);
// The same, with a result of each operand's type.
void ParseForwarding(OpParser& p, OpDraft& op);
// uses attributes `:` type, which all the operands and the one result have.
void ParseSameType(OpParser& p, OpDraft& op);
// uses attributes `:` types (`to` | `into` | `->`) types
void ParseConversion(OpParser& p, OpDraft& op);
// uses attributes `:` function-type
void ParseFunctional(OpParser& p, OpDraft& op);
// attributes `:` type
void ParseResultOnly(OpParser& p, OpDraft& op);
// use (`,` index)? attributes `:` type, giving an index.
void ParseShapeQuery(OpParser& p, OpDraft& op);
// attributes value attributes, which has the result's type.
void ParseConstant(OpParser& p, OpDraft& op);
// use `,` message attributes. Gives the message.
ir::Attribute ParseAssertion(OpParser& p, OpDraft& op, ir::Type condition);

// Whether a word is next that is neither an op's name nor `ins` or `outs`.
bool AtKeywordClause(OpParser& p);
// attributes `:` type
ir::Type ParseTrailingType(OpParser& p, OpDraft& op);
// attributes `:` types, one for the operand at each of `positions`.
void ParseTypesAt(OpParser& p, OpDraft& op, std::span<const int64_t> positions);
// `to` | `into` | `->`
void ExpectArrow(OpParser& p);
// The element type of a tensor, memref or vector.
ir::Type ElementOf(const OpDraft& op, ir::Type shaped);
// i1, or a shaped type of them.
ir::Type BoolLike(OpParser& p, ir::Type type);

// Sets `sym_visibility` if one is next.
void ParseVisibility(OpParser& p, OpDraft& op);
void ParseSymbol(OpParser& p, OpDraft& op, std::string_view attribute);
// Sets `sym_name`.
void ParseDefinedSymbol(OpParser& p, OpDraft& op);

// Three mixed lists, each maybe after a comma and a label. Each makes a segment.
void ParseSlice(OpParser& p, OpDraft& op);
// Before LLVM 16, -1 stood for a dynamic entry of this list, which has `dynamic_count` of them.
void UpgradeMixedList(OpParser& p, OpDraft& op, std::string_view attribute, int64_t dynamic_count);
void UpgradeSlice(OpParser& p, OpDraft& op);
// A list of `count` dynamic entries.
ir::Attribute AllDynamic(OpParser& p, int64_t count);

// `(` names `)`, of type index.
Arguments ParseCounters(OpParser& p);
// (`keyword` assignments)? (`->` types)?. Sets the results, and gives the initial values.
Uses ParseCarriedValues(OpParser& p, OpDraft& op, std::string_view keyword, Arguments& arguments);
// (`->` types)? region (`else` region)? attributes
void ParseAlternatives(OpParser& p, OpDraft& op, std::string_view terminator);
// assignments? `:` function-type region `do` region (`attributes` dictionary)?
void ParseWhile(OpParser& p, OpDraft& op);
ir::Attribute ParseAtomicKind(OpParser& p);
// Of a comparison, as its number.
ir::Attribute ParsePredicate(OpParser& p, bool of_floats);
// `, read, locality<3>, data` and the like.
void SkipPrefetchHints(OpParser& p);

// IREE's `{` uses `}` after a type, which give its dynamic extents.
void ParseExtents(OpParser& p, Uses& extents);
ir::Type ParseTypeWithExtents(OpParser& p, Uses& extents);
// IREE's results, each `type`, `%operand` or `%operand as type`, with extents. `tieable` are the
// operands that a result may name. Sets `tied_operands` if any does.
Types ParseTiedResults(OpParser& p, OpDraft& op, std::span<const Use> tieable, Uses& extents);

// (`keyword` arguments `->` types region)?, which counts the workgroups of a dispatch.
void ParseCountRegion(OpParser& p, OpDraft& op, std::string_view keyword = "count");
// symbol | `{` symbols `}`. Sets `entry_point`.
void ParseEntryPoint(OpParser& p, OpDraft& op);
// Several entry points are alternatives for different devices, so any one will do.
void UpgradeDispatch(OpParser& p, OpDraft& op);

}  // namespace runir::parser

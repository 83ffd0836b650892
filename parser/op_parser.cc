#include "parser/op_parser.h"

#include <algorithm>
#include <utility>

#include "parser/fragment.h"
#include "parser/invalid_ir.h"
#include "parser/line_kinds.h"
#include "parser/verifier.h"
#include "src/ir/guessed_op.h"

namespace runir::parser {
namespace {

// Newer printers spell out flags that older ones lack.
bool IsDefaultFlag(const ir::NamedAttribute& attribute) {
  return attribute.value.is(ir::AttributeKind::kDialect) && attribute.value.HasFlag("none") &&
         (attribute.name == "fastmath" || attribute.name == "overflowFlags");
}

// No op of these dialects is isolated from what is around it.
ValueNames::Outside OutsideOf(std::string_view op) {
  constexpr std::string_view kDialects[] = {
      "scf.",    "affine.",    "linalg.",          "tensor.",
      "memref.", "tm_tensor.", "iree_linalg_ext.", "torch.prim."};
  const bool shares =
      std::ranges::any_of(kDialects, [op](std::string_view name) { return op.starts_with(name); });
  return shares ? ValueNames::Outside::kShared : ValueNames::Outside::kUnknown;
}

}  // namespace

// Reads the blocks of one region.
class OpParser::RegionReader {
 public:
  RegionReader(OpParser& parser, const OpDraft& owner)
      : p_(parser),
        is_function_(owner.name == "func.func"),
        is_isolated_(is_function_ || owner.name == "util.initializer"),
        survives_cut_(is_function_ || owner.name == "builtin.module"),
        nested_(parser),
        scope_(parser.names_, parser.offset(),
               is_isolated_ ? ValueNames::Outside::kIsolated : OutsideOf(owner.name)),
        was_in_guess_(std::exchange(parser.is_in_guess_, owner.is_guessed)),
        outer_labels_(std::exchange(parser.labels_, &labels_)) {}
  RegionReader(const RegionReader&) = delete;
  ~RegionReader() {
    p_.labels_ = outer_labels_;
    p_.is_in_guess_ = was_in_guess_;
  }

  ir::Region* Read(std::span<const Argument> arguments, std::string_view terminator,
                   int64_t owner_offset) {
    p_.Expect('{');
    if (p_.At("...")) {
      Fail(p_.offset(), "this region was left out, as --mlir-print-skip-regions does");
    }
    if (!arguments.empty() || !(p_.At('^') || (p_.At('}') && terminator.empty()))) {
      Open(p_.arena().New<ir::Block>(), arguments);
    }
    bool is_closed = false;
    while (!is_closed && !p_.is_cut_) is_closed = survives_cut_ ? ReadItemOrCut() : ReadItem();
    if (!is_closed && !survives_cut_) p_.FailExpected("'}'");
    if (!terminator.empty() && (ops_.empty() || !EndsBlock(*ops_.back()))) {
      OpDraft implied = {.name = terminator, .offset = owner_offset};
      ops_.push_back(p_.MakeOp(implied));
    }
    Close();
    ir::Region* region = p_.arena().New(ir::Region{.blocks = p_.arena().Copy(blocks_)});
    if (!is_closed && is_function_) {
      KeepWholeOps(*region);
    } else {
      ExpectLabelsDefined();
    }
    if (is_isolated_) p_.names_.ExpectAllDefined();
    return region;
  }

 private:
  static bool EndsBlock(const ir::Op& op) { return IsTerminator(op.name) && !IsOldReduce(op); }

  static bool OnlyEndsDeclarations(const ir::Op& op) {
    return op.name == "builtin.module_terminator" || op.name == "torch.nn_module_terminator" ||
           op.name == "torch.class_type_terminator";
  }

  // Before LLVM 18, scf.reduce was not a terminator.
  static bool IsOldReduce(const ir::Op& op) {
    return op.name == "scf.reduce" && !op.regions.empty();
  }

  // An op, a label, or the closing brace, at which it gives true.
  bool ReadItem() {
    if (p_.Accept('}')) return true;
    if (p_.At('^')) {
      ReadLabel();
    } else {
      if (p_.AtEnd()) p_.FailExpected("an op or '}'");
      const ir::Op* op = p_.ParseOp();
      if (!OnlyEndsDeclarations(*op)) ops_.push_back(op);
    }
    return false;
  }

  bool ReadItemOrCut() {
    const int64_t start = p_.offset();
    try {
      return ReadItem();
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kInvalid || !IsCutInsideBraces(p_)) throw;
      // An op that stops at the end of a line may lack its next, unless it breaks a rule already.
      const bool breaks_rule = dynamic_cast<const InvalidIr*>(&error) != nullptr;
      if (breaks_rule ? IsBeforeCut(p_, std::max(error.origin().offset, start))
                      : !p_.ran_out() && !p_.AtNewLine() && IsBeforeCut(p_, p_.offset())) {
        throw;
      }
    }
    p_.names_.ForgetUsesFrom(start);
    p_.SetRange({p_.range_end(), p_.range_end()});
    p_.is_cut_ = true;
    return false;
  }

  void ReadLabel() {
    const int64_t start = p_.offset();
    const std::string_view name = p_.ParsePrefixedName();
    const Arguments arguments = p_.At('(') ? p_.ParseArguments() : Arguments();
    p_.Expect(':');
    // Most regions have one block, which nothing names again.
    if (blocks_.empty() && name == "bb0") return Open(p_.arena().New<ir::Block>(), arguments);
    const auto [label, is_new] = labels_.try_emplace(name);
    if (is_new) {
      label->second.block = p_.arena().New<ir::Block>();
    } else if (std::exchange(label->second.first_use, -1) < 0) {
      FailInvalidIr(start, "^{} is already defined", name);
    }
    Close();
    Open(label->second.block, arguments);
  }

  void Open(ir::Block* block, std::span<const Argument> arguments) {
    blocks_.push_back(block);
    const std::span values = p_.arena().NewArray<const ir::Value*>(arguments.size());
    for (size_t i = 0; i < arguments.size(); ++i) {
      const Argument& argument = arguments[i];
      p_.names_.Define(argument.name, argument.offset, {&argument.type, 1}, values.subspan(i, 1));
      Mutable(values[i]).block = block;
      Mutable(values[i]).index = i;
    }
    block->arguments = values;
  }

  void Close() {
    if (!blocks_.empty()) Mutable(blocks_.back()).ops = p_.arena().Copy(ops_);
    ops_.clear();
  }

  void ExpectLabelsDefined() const {
    std::pair<int64_t, std::string_view> first = {INT64_MAX, {}};
    for (const auto& [name, label] : labels_) {
      if (label.first_use >= 0) first = std::min(first, {label.first_use, name});
    }
    if (first.second.empty()) return;
    FailInvalidIr(first.first, "^{} is not a block to branch to", first.second);
  }

  // A cut function keeps the straight-line ops at its start. The last may have lost half its name.
  void KeepWholeOps(ir::Region& region) {
    if (region.empty()) region = *p_.MakeRegion({}, {});
    region.blocks = region.blocks.first(1);
    std::span<const ir::Op* const>& ops = Mutable(&region.entry()).ops;
    if (!ops.empty() && (ops.back()->is_guessed || !ops.back()->successors.empty())) {
      ops = ops.first(ops.size() - 1);
    }
    p_.names_.ForgetUsesFrom(ops.empty() ? 0 : ops.back()->end);
    p_.cut_body_ = &region;
  }

  OpParser& p_;
  bool is_function_;
  bool is_isolated_;
  bool survives_cut_;
  Nested nested_;
  ValueNames::Scope scope_;
  bool was_in_guess_;
  Labels labels_;
  Labels* outer_labels_;
  absl::InlinedVector<const ir::Block*, 1> blocks_;
  absl::InlinedVector<const ir::Op*, 16> ops_;  // Of the last block.
};

OpParser::OpParser(ir::SourcePtr source, ir::Arena& arena)
    : AttributeParser(std::move(source), arena), names_(arena, make().Unknown()) {}

void OpParser::ParseRegion(OpDraft& op, std::span<const Argument> arguments,
                           std::string_view terminator) {
  ++region_count_;
  op.regions.push_back(RegionReader(*this, op).Read(arguments, terminator, op.offset));
}

const ir::Block* OpParser::ParseSuccessor() {
  if (!At('^')) FailExpected("a block, such as ^bb1");
  const int64_t start = offset();
  if (labels_ == nullptr) Fail(start, "a fragment cannot branch: paste its whole function");
  Label& label = (*labels_)[ParsePrefixedName()];
  if (label.block == nullptr) label = {arena().New<ir::Block>(), start};
  return label.block;
}

// (`%name` (`:` count)?)+ `=`
OpParser::ResultNames OpParser::ParseResultNames() {
  ResultNames result_names;
  if (!At('%')) return result_names;
  do {
    if (!At('%')) FailExpected("a result's name");
    ResultName& result = result_names.emplace_back();
    result.offset = offset();
    result.name = ParsePrefixedName();
    if (Accept(':')) result.count = ParseInteger();
    if (result.count < 1 || result.count > OpDraft::kMaxResults) {
      Fail(result.offset, "a name stands for between 1 and {} results", OpDraft::kMaxResults);
    }
  } while (Accept(','));
  Expect('=');
  return result_names;
}

const Syntax& OpParser::SyntaxOf(std::string_view spelling) {
  const Syntax*& syntax = syntaxes_[spelling];
  if (syntax == nullptr) syntax = &FindSyntax(spelling);
  return *syntax;
}

ir::Op* OpParser::ParseOp() {
  const int64_t begin = offset();
  const ResultNames result_names = ParseResultNames();
  OpDraft draft = {
      .offset = offset(), .is_generic = At('"'), .names_results = !result_names.empty()};
  const Mark name = mark();
  const std::string_view spelling = ParseKeyword("an op");
  const Syntax& syntax = SyntaxOf(spelling);
  draft.name = syntax.name.empty() ? spelling : syntax.name;
  if (draft.is_generic) {
    ParseGenericOp(draft);
  } else if (syntax.may_be_guessed) {
    ParseOrGuess(draft, syntax, spelling);
  } else if (syntax.parse != nullptr && (syntax.applies == nullptr || syntax.applies(*this))) {
    syntax.parse(*this, draft);
  } else if (Contains(spelling, ".") || (is_in_guess_ && !StartsSentence(spelling))) {
    GuessOp(draft);
  } else {
    Rewind(name);
    FailExpected("an op");
  }
  SkipLocation();
  ir::Op* op = Finish(draft, syntax, result_names);
  op->spelling = spelling;
  op->begin = begin;
  op->end = token_end();
  return op;
}

// A region defines names, so it cannot be read twice, and an error after its start stands.
void OpParser::ParseOrGuess(OpDraft& op, const Syntax& syntax, std::string_view spelling) {
  const Mark start = mark();
  const int64_t regions_before = region_count_;
  std::string_view cause;
  try {
    syntax.parse(*this, op);
    const bool has_ended = AtEnd() || AtNewLine() || At('}') || At("loc(") || At('%') ||
                           At("return") || Contains(PeekWord(), ".");
    if (has_ended || region_count_ != regions_before) return;
    FailExpected("the end of the op");
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kInvalid || region_count_ != regions_before || ran_out()) throw;
    cause = arena().CopyText(error.message());
  }
  Rewind(start);
  op = {.name = spelling, .offset = op.offset, .names_results = op.names_results};
  op.Set(ir::kSyntaxError, make().String(cause));
  GuessOp(op);
}

// `(` uses `)` (`[` successors `]`)? (`<` dictionary `>`)? (`(` regions `)`)? dictionary? `:` type
void OpParser::ParseGenericOp(OpDraft& op) {
  op.operands = ParseUses('(', ')');
  if (At('[')) ParseList('[', ']', [&] { op.successors.push_back(ParseSuccessor()); });
  op.has_properties = At('<');
  if (op.has_properties) ParseProperties(op);
  if (Accept('(')) {
    ParseList([&] { ParseRegion(op); });
    if (is_cut_) return;
    Expect(')');
  }
  if (At('{')) ParseDictionary(op.attributes);
  ParseSignature(op);
}

void OpParser::ReadSegments(OpDraft& op) {
  op.Rename("operand_segment_sizes", "operandSegmentSizes");
  const ir::Attribute attribute = op.Remove("operandSegmentSizes");
  if (!attribute || !op.segments.empty()) return;
  int64_t sum = 0;
  for (const int64_t size : attribute.AsInts()) {
    op.segments.push_back(size);
    sum += size < 0 || size > op.operands.size() ? op.operands.size() + 1 : size;
  }
  if (sum != op.operands.size()) {
    Fail(attribute.offset(), "these segment sizes do not add up to the op's {} operands",
         op.operands.size());
  }
}

ir::Op* OpParser::Finish(OpDraft& draft, const Syntax& syntax,
                         std::span<const ResultName> result_names) {
  try {
    for (Use& use : draft.operands) names_.Resolve(use);
    if (!draft.attributes.empty()) {
      draft.attributes.erase(std::ranges::remove_if(draft.attributes, IsDefaultFlag).begin(),
                             draft.attributes.end());
      ReadSegments(draft);
    }
    if (syntax.upgrade != nullptr && !draft.is_guessed) syntax.upgrade(*this, draft);
  } catch (Error& error) {
    error.LocateAt({draft.offset});
    throw;
  }
  const bool is_cut_function =
      !draft.regions.empty() && draft.regions[0] == cut_body_ && CloseCutFunction(*this, draft);
  if (!draft.segments.empty()) {
    draft.attributes.push_back({"operandSegmentSizes", make().Ints(draft.segments, kI32)});
  }

  const std::span operands = arena().NewArray<const ir::Value*>(draft.operands.size());
  std::ranges::transform(draft.operands, operands.begin(), &Use::value);
  ir::Op* op = arena().New(ir::Op{.name = draft.name,
                                  .spelling = draft.name,
                                  .is_guessed = draft.is_guessed,
                                  .operands = operands,
                                  .attributes = arena().Copy(draft.attributes),
                                  .regions = arena().Copy(draft.regions),
                                  .successors = arena().Copy(draft.successors),
                                  .begin = draft.offset,
                                  .end = draft.offset,
                                  .offset = draft.offset});
  if (is_cut_function) cut_function_ = op;
  DefineResults(draft, result_names, *op);
  return op;
}

void OpParser::DefineResults(const OpDraft& draft, std::span<const ResultName> result_names,
                             ir::Op& op) {
  int64_t count = result_names.empty() ? draft.results.size() : 0;
  for (const ResultName& result : result_names) count += result.count;
  if (count > OpDraft::kMaxResults)
    Fail(op.offset, "an op may have at most {} results", OpDraft::kMaxResults);
  const Types unknown(draft.is_guessed ? count : 0,
                      draft.is_guessed ? make().Unknown() : ir::Type());
  const std::span<const ir::Type> types = draft.is_guessed ? unknown : draft.results;
  if (count != types.size()) {
    Fail(result_names[0].offset, "this names {} result{}, but '{}' has {}", count,
         count == 1 ? "" : "s", draft.name, types.size());
  }
  if (std::ranges::count(types, ir::Type()) > 0) {
    Fail(op.offset, "the type of a result of '{}' is missing", draft.name);
  }
  const std::span values = arena().NewArray<const ir::Value*>(count);
  if (result_names.empty()) names_.Define({}, op.offset, types, values);
  size_t first = 0;
  for (const ResultName& result : result_names) {
    names_.Define(result.name, result.offset, types.subspan(first),
                  values.subspan(first, result.count));
    first += result.count;
  }
  for (size_t i = 0; i < values.size(); ++i) {
    Mutable(values[i]).op = &op;
    Mutable(values[i]).index = i;
  }
  op.results = values;
}

ir::Op* OpParser::MakeOp(OpDraft& op) {
  const Syntax& syntax = SyntaxOf(op.name);
  if (!syntax.name.empty()) op.name = syntax.name;
  return Finish(op, syntax, {});
}

const ir::Value* OpParser::MakeValue(ir::Type type) { return arena().New(ir::Value{.type = type}); }

ir::Region* OpParser::MakeRegion(ir::ValueSpan arguments, std::span<const ir::Op* const> ops) {
  const ir::Block* block =
      arena().New(ir::Block{.arguments = arena().Copy(arguments), .ops = arena().Copy(ops)});
  for (size_t i = 0; i < arguments.size(); ++i) {
    ir::Value& argument = Mutable(arguments[i]);
    argument.block = block;
    argument.index = i;
  }
  return arena().New(ir::Region{.blocks = arena().Copy(std::span(&block, 1))});
}

void OpParser::AddEmptyRegion(OpDraft& op) { op.regions.push_back(arena().New<ir::Region>()); }

void OpParser::AddArgument(ir::Block& block, const ir::Value* argument) {
  Mutable(argument).block = &block;
  Mutable(argument).index = block.arguments.size();
  std::vector arguments(block.arguments.begin(), block.arguments.end());
  arguments.push_back(argument);
  block.arguments = arena().Copy(arguments);
}

}  // namespace runir::parser

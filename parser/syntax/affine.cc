// The affine dialect.
#include <algorithm>
#include <vector>

#include "parser/syntax/common.h"
#include "parser/verifier.h"

namespace runir::parser {
namespace {

using ir::AffineExpr;

// A map that is written in terms of values, such as `%i + symbol(%n), %j`.
class InlineMap {
 public:
  explicit InlineMap(OpParser& parser) : p_(parser) {}

  void ParseResult() {
    results_.push_back(p_.ParseAffineExpr([this] {
      if (!p_.AcceptWord("symbol")) return Operand(AffineExpr::Kind::kDim, dims_);
      p_.Expect('(');
      const AffineExpr* symbol = Operand(AffineExpr::Kind::kSymbol, symbols_);
      p_.Expect(')');
      return symbol;
    }));
  }

  // Adds the values to the op's operands.
  ir::Attribute Finish(OpDraft& op) {
    op.Add(dims_);
    op.Add(symbols_);
    return p_.make().Map(p_.make().NewMap(dims_.size(), symbols_.size(), results_));
  }

 private:
  const AffineExpr* Operand(AffineExpr::Kind kind, Uses& uses) {
    const Use use = p_.ParseUse(p_.index_type());
    const int64_t position =
        std::ranges::find_if(uses,
                             [&](const Use& earlier) {
                               return earlier.name == use.name && earlier.number == use.number;
                             }) -
        uses.begin();
    if (position == uses.size()) uses.push_back(use);
    return p_.make().Leaf(kind, position);
  }

  OpParser& p_;
  Uses dims_;
  Uses symbols_;
  absl::InlinedVector<const AffineExpr*, 4> results_;
};

// `(` dims `)` (`[` symbols `]`)?
void ParseMapOperands(OpParser& p, OpDraft& op, const ir::AffineMap& map) {
  const int64_t start = p.offset();
  const Uses dims = p.ParseUses('(', ')', p.index_type());
  const Uses symbols = p.At('[') ? p.ParseIndices() : Uses();
  if (dims.size() != map.dim_count || symbols.size() != map.symbol_count) {
    Lexer::Fail(start, "expected {} dimensions and {} symbols, but found {} and {}", map.dim_count,
                map.symbol_count, dims.size(), symbols.size());
  }
  op.Add(dims);
  op.Add(symbols);
}

ir::Attribute ParseAppliedMap(OpParser& p, OpDraft& op) {
  const ir::Attribute map = p.ParseAttributeOfType({});
  ParseMapOperands(p, op, map.AsAffineMap());
  return map;
}

void ParseApply(OpParser& p, OpDraft& op) {
  op.Set("map", ParseAppliedMap(p, op));
  p.ParseAttributes(op);
  op.results = {p.index_type()};
}

// `[` expressions `]`
void ParseSubscripts(OpParser& p, OpDraft& op, std::string_view attribute = "map") {
  InlineMap map(p);
  p.ParseList('[', ']', [&] { map.ParseResult(); });
  op.Set(attribute, map.Finish(op));
}

void ParseAffineLoad(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  ParseSubscripts(p, op);
  op.operands[0].type = ParseTrailingType(p, op);
  op.results = {p.Accept(',') ? p.ParseType() : ElementOf(op, op.operands[0].type)};
}

void ParseAffineStore(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses();
  ParseSubscripts(p, op);
  op.operand(1).type = ParseTrailingType(p, op);
  op.operands[0].type = p.Accept(',') ? p.ParseType() : ElementOf(op, op.operands[1].type);
}

void ParseAffinePrefetch(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  ParseSubscripts(p, op);
  SkipPrefetchHints(p);
  op.operands[0].type = ParseTrailingType(p, op);
}

// (use subscripts `,`)+ counts `:` types
void ParseAffineDma(OpParser& p, OpDraft& op) {
  Ints memrefs;
  for (const std::string_view map : {"src_map", "dst_map", "tag_map"}) {
    if (op.name == "affine.dma_wait" && map != "tag_map") continue;
    memrefs.push_back(std::ssize(op.operands));
    op.Add(p.ParseUse());
    ParseSubscripts(p, op, map);
    p.Expect(',');
  }
  op.Add(p.ParseUses(p.index_type()));
  ParseTypesAt(p, op, memrefs);
}

// integer | use | `keyword`? map operands
ir::Attribute ParseBound(OpParser& p, OpDraft& op, std::string_view keyword) {
  p.AcceptWord(keyword);
  if (!p.At('%') && !p.AtInteger()) return ParseAppliedMap(p, op);
  const bool is_value = p.At('%');
  if (is_value) op.Add(p.ParseUse(p.index_type()));
  const AffineExpr* bound = is_value ? p.make().Leaf(AffineExpr::Kind::kSymbol, 0)
                                     : p.make().Leaf(AffineExpr::Kind::kConstant, p.ParseInteger());
  return p.make().Map(p.make().NewMap(0, is_value ? 1 : 0, {&bound, 1}));
}

// name `=` bound `to` bound (`step` integer)? carried-values region
void ParseAffineFor(OpParser& p, OpDraft& op) {
  Arguments arguments = {p.ParseArgumentName(p.index_type())};
  p.Expect('=');
  op.Set("lowerBoundMap", ParseBound(p, op, "max"));
  op.EndSegment();
  p.ExpectWord("to");
  op.Set("upperBoundMap", ParseBound(p, op, "min"));
  op.EndSegment();
  op.Set("step", p.make().Int(p.AcceptWord("step") ? p.ParseInteger() : 1, kIndex));
  op.AddSegment(ParseCarriedValues(p, op, "iter_args", arguments));
  p.ParseRegion(op, arguments, "affine.yield");
  p.ParseAttributes(op);
}

void UpgradeFor(OpParser&, OpDraft& op) {
  if (!op.segments.empty()) return;
  op.Rename("lower_bound", "lowerBoundMap");
  op.Rename("upper_bound", "upperBoundMap");
  op.segments = {op.Find("lowerBoundMap").AsAffineMap().operand_count(),
                 op.Find("upperBoundMap").AsAffineMap().operand_count()};
  op.EndSegment();
  if (op.segments.back() < 0) Lexer::Fail(op.offset, "the bounds need more operands than these");
}

void ParseAffineIf(OpParser& p, OpDraft& op) {
  const ir::Attribute set = p.ParseAttributeOfType({});
  op.Set("condition", set);
  ParseMapOperands(p, op, set.AsIntegerSet().constraints);
  ParseAlternatives(p, op, "affine.yield");
}

// `(` (expression | `keyword` `(` expressions `)`)* `)`
void ParseBoundGroups(OpParser& p, OpDraft& op, std::string_view keyword, std::string_view map_name,
                      std::string_view groups_name) {
  InlineMap map(p);
  Ints groups;
  const auto parse_result = [&] {
    map.ParseResult();
    ++groups.back();
  };
  p.ParseList('(', ')', [&] {
    groups.push_back(0);
    p.AcceptWord(keyword) ? p.ParseList('(', ')', parse_result) : parse_result();
  });
  op.Set(map_name, map.Finish(op));
  op.Set(groups_name, p.make().Ints(groups, kI32));
}

// counters `=` bounds `to` bounds (`step` integers)? (`reduce` kinds)? (`->` types)? region
void ParseAffineParallel(OpParser& p, OpDraft& op) {
  const Arguments counters = ParseCounters(p);
  p.Expect('=');
  ParseBoundGroups(p, op, "max", "lowerBoundsMap", "lowerBoundsGroups");
  p.ExpectWord("to");
  ParseBoundGroups(p, op, "min", "upperBoundsMap", "upperBoundsGroups");
  Ints steps;
  if (p.AcceptWord("step")) {
    p.ParseList('(', ')', [&] { steps.push_back(p.ParseInteger()); });
  } else {
    steps.assign(counters.size(), 1);
  }
  op.Set("steps", p.make().Ints(steps));
  std::vector<ir::Attribute> kinds;
  if (p.AcceptWord("reduce")) p.ParseList('(', ')', [&] { kinds.push_back(ParseAtomicKind(p)); });
  op.Set("reductions", p.make().Array(kinds));
  op.results = p.ParseArrowTypes();
  p.ParseRegion(op, counters, "affine.yield");
  p.ParseAttributes(op);
}

void UpgradeAffineParallel(OpParser& p, OpDraft& op) {
  const ir::Attribute reductions = op.Find("reductions");
  if (!op.is_generic || !reductions || reductions.AsArray().size() != op.results.size()) return;
  std::vector<ir::Attribute> kinds;
  for (const ir::Attribute kind : reductions.AsArray()) {
    kinds.push_back(
        p.atomic_kinds().Add(p.make(), kind, op.results[kinds.size()], op.has_properties));
  }
  op.Set("reductions", p.make().Array(kinds));
}

// use `into` mixed-list attributes `:` types
void ParseDelinearize(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  p.ExpectWord("into");
  op.Set("static_basis", p.ParseMixedList('(', ')', op.operands));
  p.ParseAttributes(op);
  p.Expect(':');
  op.results = p.ParseTypes();
  op.operands[0].type = op.results[0];
}

void UpgradeDelinearize(OpParser& p, OpDraft& op) {
  if (op.Find("static_basis") || op.operands.empty()) return;
  op.Set("static_basis", AllDynamic(p, std::ssize(op.operands) - 1));
}

// `disjoint`? `[` uses `]` `by` mixed-list attributes `:` type
void ParseLinearize(OpParser& p, OpDraft& op) {
  p.AcceptFlag(op, "disjoint");
  op.AddSegment(p.ParseUses('[', ']'));
  p.ExpectWord("by");
  op.Set("static_basis", p.ParseMixedList('(', ')', op.operands));
  op.EndSegment();
  ParseResultOnly(p, op);
  for (int i = 0; i < op.segments[0]; ++i) op.operands[i].type = op.results[0];
}

void VerifyAffineFor(const ir::Module&, const ir::Op& op) { VerifyCarries(op, op.segment(2)); }

}  // namespace

void AddAffineSyntax(SyntaxTable& table) {
  table.Add("affine.", "apply min max", ParseApply);
  table.Add("affine.", "load vector_load", ParseAffineLoad);
  table.Add("affine.", "store vector_store", ParseAffineStore);
  table.Add("affine.", "prefetch", ParseAffinePrefetch);
  table.Add("affine.", "dma_start dma_wait", ParseAffineDma);
  table.Add("affine.", "for", ParseAffineFor, UpgradeFor).Holds("affine.yield", VerifyAffineFor);
  table.Add("affine.", "if", ParseAffineIf).Holds("affine.yield", VerifyAlternatives);
  table.Add("affine.", "parallel", ParseAffineParallel, UpgradeAffineParallel)
      .Holds("affine.yield");
  table.Add("affine.", "delinearize_index", ParseDelinearize, UpgradeDelinearize);
  table.Add("affine.", "linearize_index", ParseLinearize);
  table.Add("affine.", "yield", ParseYield);
}

}  // namespace runir::parser

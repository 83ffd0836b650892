// Structured control flow.
#include <algorithm>
#include <vector>

#include "parser/syntax/common.h"
#include "parser/verifier.h"

namespace runir::parser {
namespace {

// `unsigned`? name `=` use `to` use `step` use carried-values (`:` type)? region
void ParseFor(OpParser& p, OpDraft& op) {
  p.AcceptFlag(op, "unsigned", "unsignedCmp");
  Arguments arguments = {p.ParseArgumentName()};
  p.Expect('=');
  op.Add(p.ParseUse());
  p.ExpectWord("to");
  op.Add(p.ParseUse());
  p.ExpectWord("step");
  op.Add(p.ParseUse());
  op.Add(ParseCarriedValues(p, op, "iter_args", arguments));
  arguments[0].type = p.Accept(':') ? p.ParseType() : p.index_type();
  for (int i = 0; i < 3; ++i) op.operands[i].type = arguments[0].type;
  p.ParseRegion(op, arguments, "scf.yield");
  p.ParseAttributes(op);
}

void ParseIf(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse(p.bool_type()));
  ParseAlternatives(p, op, "scf.yield");
}

void ParseCondition(OpParser& p, OpDraft& op) {
  op.operands = p.ParseUses('(', ')', p.bool_type());
  p.ParseAttributes(op);
  op.Add(p.ParseTypedUses());
}

void ParseExecuteRegion(OpParser& p, OpDraft& op) {
  op.results = p.ParseArrowTypes();
  p.AcceptFlag(op, "no_inline");
  p.ParseRegion(op);
  p.ParseAttributes(op);
}

// use attributes (`->` types)? (`case` integer region)* `default` region. The default comes first.
void ParseIndexSwitch(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse(p.index_type()));
  p.ParseAttributes(op);
  op.results = p.ParseArrowTypes();
  Ints cases;
  while (p.AcceptWord("case")) {
    cases.push_back(p.ParseInteger());
    p.ParseRegion(op, {}, "scf.yield");
  }
  p.ExpectWord("default");
  p.ParseRegion(op, {}, "scf.yield");
  std::ranges::rotate(op.regions, op.regions.end() - 1);
  op.Set("cases", p.make().Ints(cases));
}

// counters `=` uses `to` uses `step` uses (`init` uses)? (`->` types)? region
void ParseParallel(OpParser& p, OpDraft& op) {
  const Arguments counters = ParseCounters(p);
  p.Expect('=');
  op.AddSegment(p.ParseUses('(', ')', p.index_type()));
  p.ExpectWord("to");
  op.AddSegment(p.ParseUses('(', ')', p.index_type()));
  p.ExpectWord("step");
  op.AddSegment(p.ParseUses('(', ')', p.index_type()));
  Uses initial = p.AcceptWord("init") ? p.ParseUses('(', ')') : Uses();
  const int64_t start = p.offset();
  op.results = p.ParseArrowTypes();
  p.SetTypes(initial, op.results, start);
  op.AddSegment(initial);
  p.ParseRegion(op, counters, "scf.yield");
  p.ParseAttributes(op);
}

// Until LLVM 18 there was an scf.reduce for each result, anywhere in the block, and then a yield.
void UpgradeParallel(OpParser& p, OpDraft& op) {
  ir::Block& body = op.body();
  if (body.ops.empty() || body.ops.back()->name != "scf.yield") return;
  OpDraft merged = {.name = "scf.reduce", .offset = body.ops.back()->offset};
  std::vector<const ir::Op*> ops;
  for (const ir::Op* inner : body.ops.first(body.ops.size() - 1)) {
    if (inner->name != "scf.reduce") {
      ops.push_back(inner);
      continue;
    }
    for (const ir::Value* operand : inner->operands) merged.Add(Use::Of(operand));
    for (const ir::Region* region : inner->regions) merged.regions.push_back(&Mutable(region));
    merged.offset = inner->offset;
  }
  ops.push_back(p.MakeOp(merged));
  body.ops = p.arena().Copy(ops);
}

// (`(` typed-uses `)` regions)?, or formerly `(` use `)` `:` type region
void ParseReduce(OpParser& p, OpDraft& op) {
  if (p.Accept('(')) {
    op.operands = p.ParseUses();
    const bool is_old = p.Accept(')');
    p.Expect(':');
    p.ParseTypesOf(op.operands);
    if (!is_old) p.Expect(')');
    p.ParseList([&] { p.ParseRegion(op); });
  }
  p.ParseAttributes(op);
}

void SetUnitRange(OpParser& p, OpDraft& op, size_t rank) {
  op.Set("staticLowerBound", p.make().Ints(Ints(rank, 0)));
  op.Set("staticStep", p.make().Ints(Ints(rank, 1)));
}

// counters (`in` list | `=` list `to` list `step` list) shared-outputs region
void ParseForall(OpParser& p, OpDraft& op) {
  Arguments arguments = ParseCounters(p);
  const auto parse_list = [&](std::string_view attribute) {
    op.Set(attribute, p.ParseMixedList('(', ')', op.operands));
    op.EndSegment();
  };
  if (p.AcceptWord("in")) {
    op.EndSegment();
    parse_list("staticUpperBound");
    op.EndSegment();
    SetUnitRange(p, op, arguments.size());
  } else {
    p.Expect('=');
    parse_list("staticLowerBound");
    p.ExpectWord("to");
    parse_list("staticUpperBound");
    p.ExpectWord("step");
    parse_list("staticStep");
  }
  op.AddSegment(ParseCarriedValues(p, op, "shared_outs", arguments));
  p.ParseRegion(op, arguments, "scf.forall.in_parallel");
  p.ParseAttributes(op);
}

// LLVM 15 inserts straight into an outer tensor, once for each result.
void ShareOutputs(OpParser& p, OpDraft& op) {
  ir::Block& body = op.body();
  if (body.ops.empty()) return;
  for (const ir::Op* insert : body.ops.back()->body().ops) {
    const ir::Value* outer = &insert->operand(1);
    const ir::Value* shared = p.MakeValue(outer->type);
    p.AddArgument(body, shared);
    Mutable(&insert->operands[1]) = shared;
    op.Add(Use::Of(outer));
    ++op.segments.back();
  }
}

void UpgradeForall(OpParser& p, OpDraft& op) {
  if (!op.Find("staticUpperBound")) {
    const int64_t rank = op.segments.empty() ? std::ssize(op.operands) : op.segments[0];
    op.segments = {0, rank, 0, std::ssize(op.operands) - rank};
    op.Set("staticUpperBound", AllDynamic(p, rank));
    SetUnitRange(p, op, rank);
  }
  if (!op.results.empty() && op.segments.size() == 4 && op.segments[3] == 0) ShareOutputs(p, op);
}

void ParseInParallel(OpParser& p, OpDraft& op) {
  p.ParseRegion(op);
  p.ParseAttributes(op);
}

void UpgradeInParallel(OpParser& p, OpDraft& op) {
  if (op.regions.empty() || op.regions[0]->empty()) op.regions = {p.MakeRegion({}, {})};
}

void VerifyScfFor(const ir::Module&, const ir::Op& op) {
  VerifyCarries(op, DropFront(op, op.operands, 3, "operands"));
  VerifyTypes(op, op.operands.first(3), "bounds", Types(3, op.body().arguments[0]->type),
              "the types of its induction variable");
}

void VerifyWhile(const ir::Module&, const ir::Op& op) {
  const Types carried = TypesOfValues(op.operands);
  const Types results = TypesOfValues(op.results);
  const ir::Op& condition = op.body(0).terminator();
  const ir::Op& yield = op.body(1).terminator();
  if (condition.name != "scf.condition") FailOp(condition, "is where 'scf.condition' should be");
  if (yield.name != "scf.yield") FailOp(yield, "is where 'scf.yield' should be");
  VerifyTypes(op, op.body(0).arguments, "arguments in its first region", carried, "its operands");
  VerifyTypes(op, op.body(1).arguments, "arguments in its second region", results, "its results");
  VerifyTypes(condition, DropFront(condition, condition.operands, 1, "operands"),
              "forwarded operands", results, "the loop's results");
  VerifyTypes(yield, yield.operands, "operands", carried, "the loop's operands");
}

void VerifyExecuteRegion(const ir::Module&, const ir::Op& op) {
  for (const ir::Block* block : op.region().blocks) {
    if (block->terminator().successors.empty()) VerifyYields(op, *block);
  }
}

}  // namespace

void AddScfSyntax(SyntaxTable& table) {
  table.Add("scf.", "for", ParseFor).Holds("scf.yield", VerifyScfFor);
  table.Add("scf.", "if", ParseIf).Holds("scf.yield", VerifyAlternatives);
  table.Add("scf.", "while", ParseWhile).Holds(Syntax::kAnyTerminator, VerifyWhile);
  table.Add("scf.", "condition", ParseCondition).is_terminator = true;
  table.Add("scf.", "execute_region", ParseExecuteRegion).Holds("scf.yield", VerifyExecuteRegion);
  table.Add("scf.", "index_switch", ParseIndexSwitch).Holds("scf.yield", VerifyAlternatives);
  table.Add("scf.", "parallel", ParseParallel, UpgradeParallel).Holds("scf.reduce");
  table.Add("scf.", "reduce", ParseReduce).Holds("scf.reduce.return").is_terminator = true;
  table.Add("scf.", "forall", ParseForall, UpgradeForall).Holds("scf.forall.in_parallel");
  table.Add("scf.", "forall.in_parallel", ParseInParallel, UpgradeInParallel).is_terminator = true;
  table.Add("scf.", "yield reduce.return", ParseYield);
  table.Alias("scf.foreach_thread", "scf.forall");
  table.Alias("scf.foreach_thread.perform_concurrently", "scf.forall.in_parallel");
}

}  // namespace runir::parser

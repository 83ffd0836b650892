// HEIR's secret, mgmt and tensor_ext dialects.
#include "parser/syntax/common.h"

namespace runir::parser {
namespace {

// (`(` (use `:` type dictionary?)* `)` | `ins` clause)? (`attrs` `=` dictionary)? region results?
void ParseSecretGeneric(OpParser& p, OpDraft& op) {
  NamedAttributes annotations;
  const auto parse_annotated_type = [&] {
    const ir::Type type = p.ParseType();
    annotations.clear();
    if (p.At('{')) p.ParseDictionary(annotations);
    return type;
  };
  if (p.At('(')) {
    p.ParseList('(', ')', [&] {
      const Use use = p.ParseUse();
      p.Expect(':');
      op.Add(use, parse_annotated_type());
    });
  } else {
    op.operands = p.ParseClause("ins");
  }
  if (p.AcceptWord("attrs")) {
    p.Expect('=');
    p.ParseDictionary(op.attributes);
  }
  p.ParseRegion(op, {}, "secret.yield");
  if (!p.Accept("->")) return;
  if (p.At('(')) {
    p.ParseList('(', ')', [&] { op.results.push_back(parse_annotated_type()); });
  } else {
    op.results = p.ParseTypes();
  }
}

// uses attributes `:` types. The result is as the first operand.
void ParseRotate(OpParser& p, OpDraft& op) {
  ParseYield(p, op);
  op.results = {op.operand(0).type};
}

}  // namespace

void AddHeirSyntax(SyntaxTable& table) {
  table.Add("secret.", "generic", ParseSecretGeneric).Holds("secret.yield");
  table.Add("secret.", "yield separator", ParseYield);
  table.Add("secret.", "conceal reveal cast", ParseConversion);
  table.Add("mgmt.",
            "adjust_scale bootstrap init level_reduce level_reduce_min modreduce relinearize",
            ParseSameType);
  table.Add("tensor_ext.", "rotate assign_layout convert_layout", ParseRotate);
}

}  // namespace runir::parser

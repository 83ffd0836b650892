// StableHLO, CHLO and Shardy. MHLO's ops are read as StableHLO's.
#include <algorithm>
#include <bit>

#include "absl/strings/numbers.h"
#include "parser/syntax/common.h"
#include "runtime/text.h"

namespace runir::parser {
namespace {

constexpr std::string_view kHloReturn = "stablehlo.return";

// The attribute that a clause such as `dims = [0, 1]` stands for, where the two names differ.
std::string_view HloAttributeOf(std::string_view op, std::string_view clause) {
  if (clause == "dims") {
    return op.ends_with("transpose") ? "permutation"
           : op.ends_with("reverse") ? "dimensions"
                                     : "broadcast_dimensions";
  }
  if (clause == "dim") return op.ends_with("iota") ? "iota_dimension" : "dimension";
  if (clause == "sizes") return op.ends_with("broadcast") ? "broadcast_sizes" : "slice_sizes";
  if (clause == "algorithm" && op.ends_with("generator")) return "rng_algorithm";
  constexpr std::pair<std::string_view, std::string_view> kNames[] = {
      {"low", "edge_padding_low"},      {"high", "edge_padding_high"},
      {"interior", "interior_padding"}, {"type", "fft_type"},
      {"length", "fft_length"},         {"precision", "precision_config"},
      {"stride", "window_strides"},     {"pad", "padding"},
      {"lhs_dilate", "lhs_dilation"},   {"rhs_dilate", "rhs_dilation"},
      {"reverse", "window_reversal"},   {"distribution", "rng_distribution"},
      {"config", "einsum_config"}};
  for (const auto& [written, name] : kNames) {
    if (written == clause) return name;
  }
  return clause;
}

// A keyword, an attribute, or a list of those. Nested lists are flattened.
void ParseHloItems(OpParser& p, std::vector<ir::Attribute>& items) {
  const Lexer::Nested nested(p);
  if (p.At('[')) return p.ParseList('[', ']', [&] { ParseHloItems(p, items); });
  items.push_back(p.AtKeyword() ? p.make().String(p.ParseWord("a keyword"))
                  : p.At('<')   ? p.ParseDialectAttribute("stablehlo")
                                : p.ParseAttributeOfType({}));
}

ir::Attribute ParseHloValue(OpParser& p) {
  const bool is_list = p.At('[');
  std::vector<ir::Attribute> items;
  ParseHloItems(p, items);
  return is_list ? p.make().Array(items) : items[0];
}

// The three lists of `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, under the names of the raw form.
ir::Attribute ConvolutionLayout(OpParser& p, std::string_view text, int64_t offset) {
  struct Names {
    std::string_view letters, first, second, spatial;
  };
  constexpr Names kNames[] = {
      {"bf", "input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions"},
      {"oi", "kernel_output_feature_dimension", "kernel_input_feature_dimension",
       "kernel_spatial_dimensions"},
      {"bf", "output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"}};
  NamedAttributes entries;
  for (const Names& names : kNames) {
    const size_t open = text.find('[');
    const size_t close = text.find(']', open);
    if (close == std::string_view::npos) Lexer::Fail(offset, "expected three lists of dimensions");
    const WordList labels = SplitWords(text.substr(open + 1, close - open - 1), ", \t\r\n");
    text.remove_prefix(close);
    const auto place = [&](std::string_view label) {
      const auto found = std::ranges::find(labels, label);
      if (found == labels.end()) Lexer::Fail(offset, "a list of dimensions lacks '{}'", label);
      return found - labels.begin();
    };
    entries.push_back({names.first, p.make().Int(place(names.letters.substr(0, 1)))});
    entries.push_back({names.second, p.make().Int(place(names.letters.substr(1)))});
    Ints spatial;
    for (size_t i = 0; i + 2 < labels.size(); ++i) spatial.push_back(place(std::to_string(i)));
    entries.push_back({names.spatial, p.make().Ints(spatial)});
  }
  return p.make().Dictionary(entries);
}

// `e5m10`
void ParseFloatFormat(OpParser& p, OpDraft& op) {
  const int64_t start = p.offset();
  const WordList parts = SplitWords(p.ParseWord("a format"), "em");
  int exponent = 0;
  int mantissa = 0;
  if (parts.size() != 2 || !absl::SimpleAtoi(std::string(parts[0]), &exponent) ||
      !absl::SimpleAtoi(std::string(parts[1]), &mantissa)) {
    Lexer::Fail(start, "expected a format, such as e5m10");
  }
  op.Set("exponent_bits", p.make().Int(exponent));
  op.Set("mantissa_bits", p.make().Int(mantissa));
}

// name `=` value. `pairs` gathers the dimension numbers of a dot.
void ParseHloClause(OpParser& p, OpDraft& op, NamedAttributes& pairs) {
  const std::string_view clause = p.ParseWord("a clause");
  p.Expect('=');
  if (clause == "batching_dims" || clause == "contracting_dims") {
    const bool is_batch = clause == "batching_dims";
    pairs.push_back(
        {is_batch ? "lhs_batching_dimensions" : "lhs_contracting_dimensions", p.ParseIntList()});
    p.Expect('x');
    pairs.push_back(
        {is_batch ? "rhs_batching_dimensions" : "rhs_contracting_dimensions", p.ParseIntList()});
  } else if (clause == "dim_numbers") {
    const int64_t start = p.offset();
    for (const std::string_view after : {"x", "->", ""}) {
      if (!p.At('[')) p.FailExpected("'['");
      p.SkipBrackets();
      if (!after.empty()) p.Expect(after);
    }
    op.Set("dimension_numbers",
           ConvolutionLayout(p, p.source().text({start, p.token_end()}), start));
  } else if (clause == "window") {
    const Lexer::Nested nested(p);
    p.ParseList('{', '}', [&] { ParseHloClause(p, op, pairs); });
  } else if (clause == "format") {
    ParseFloatFormat(p, op);
  } else {
    op.Set(HloAttributeOf(op.name, clause), ParseHloValue(p));
  }
}

// attributes `:` (function-type | types `->` types | types). A plain list gives the operands'
// types, its last entry stands for any further ones, and that is the result's too.
void ParseHloTypes(OpParser& p, OpDraft& op) {
  p.ParseAttributes(op);
  const Lexer::Mark colon = p.mark();
  p.Expect(':');
  if (p.At('(')) {
    p.Rewind(colon);
    return p.ParseSignature(op);
  }
  const Types types = p.ParseTypes();
  op.results = p.At("->") ? p.ParseArrowTypes() : Types{types.back()};
  // These two state only their result.
  if (op.name == "stablehlo.complex" || op.name == "stablehlo.tuple") return;
  for (size_t i = 0; i < op.operands.size(); ++i) {
    op.operands[i].type = types[std::min(i, types.size() - 1)];
  }
}

// (uses | `(` uses `)`) (`,`? clause)* types. top_k has its clause inside the parentheses.
void ParseHloOp(OpParser& p, OpDraft& op) {
  NamedAttributes pairs;
  const auto parse_clauses = [&] {
    while (p.Accept(',') || !p.PeekWord().empty()) ParseHloClause(p, op, pairs);
  };
  const bool is_enclosed = p.Accept('(');
  op.operands = p.ParseUses();
  parse_clauses();
  if (is_enclosed) p.Expect(')');
  parse_clauses();
  if (op.name == "stablehlo.dot_general")
    op.Set("dot_dimension_numbers", p.make().Dictionary(pairs));
  ParseHloTypes(p, op);
}

void ParseHloConstant(OpParser& p, OpDraft& op) {
  if (!p.Accept('(')) return ParseConstant(p, op);
  p.Expect(')');
  ParseHloTypes(p, op);
}

// direction `,` uses (`,` type)? types
void ParseHloCompare(OpParser& p, OpDraft& op) {
  if (p.At('(') || p.At('%')) return ParseHloOp(p, op);
  op.Set("comparison_direction", p.make().String(p.ParseKeyword("a comparison")));
  p.Expect(',');
  op.operands = p.ParseUses();
  if (p.Accept(',')) op.Set("compare_type", p.make().String(p.ParseKeyword("a comparison's type")));
  ParseHloTypes(p, op);
}

// use `[` (start `:` limit (`:` stride)?)* `]` types
void ParseHloSlice(OpParser& p, OpDraft& op) {
  if (p.At('(')) return ParseHloOp(p, op);
  op.Add(p.ParseUse());
  Ints starts;
  Ints limits;
  Ints strides;
  p.ParseList('[', ']', [&] {
    starts.push_back(p.ParseInteger());
    p.Expect(':');
    limits.push_back(p.ParseInteger());
    strides.push_back(p.Accept(':') ? p.ParseInteger() : 1);
  });
  op.Set("start_indices", p.make().Ints(starts));
  op.Set("limit_indices", p.make().Ints(limits));
  op.Set("strides", p.make().Ints(strides));
  ParseHloTypes(p, op);
}

void ParseTupleElement(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  p.Expect('[');
  op.Set("index", p.make().Int(p.ParseInteger()));
  p.Expect(']');
  ParseHloTypes(p, op);
}

void ParseCustomCall(OpParser& p, OpDraft& op) {
  op.Set("call_target_name", p.make().String(p.ParseSymbolName()));
  ParseHloOp(p, op);
}

void ParseComposite(OpParser& p, OpDraft& op) {
  op.Set("name", p.make().String(p.ParseString()));
  ParseHloOp(p, op);
}

// The region that `applies NAME` stands for.
void AddAppliedRegion(OpParser& p, OpDraft& op, std::string_view name) {
  const ir::Type type = op.operand(1).type;
  const ir::Value* arguments[] = {p.MakeValue(type), p.MakeValue(type)};
  OpDraft applied = {.name = name, .offset = op.offset, .results = {type}};
  for (const ir::Value* argument : arguments) applied.Add(Use::Of(argument));
  const ir::Op* inner = p.MakeOp(applied);
  OpDraft yield = {
      .name = kHloReturn, .offset = op.offset, .operands = {Use::Of(inner->results[0])}};
  const ir::Op* ops[] = {inner, p.MakeOp(yield)};
  op.regions.push_back(p.MakeRegion(arguments, ops));
}

// (`(` use `init:` use `)`)+ (`applies` name)? `across` clause types (`reducer` arguments+ region)?
void ParseHloReduce(OpParser& p, OpDraft& op) {
  Uses inits;
  p.ParseList([&] {
    p.Expect('(');
    op.Add(p.ParseUse());
    p.ExpectWord("init");
    p.Expect(':');
    inits.push_back(p.ParseUse());
    p.Expect(')');
  });
  op.Add(inits);
  const std::string_view applied = p.AcceptWord("applies") ? p.ParseWord("an op") : "";
  p.ExpectWord("across");
  p.ParseAttributes(op);
  p.ParseSignature(op);
  if (!applied.empty()) return AddAppliedRegion(p, op, applied);
  p.ExpectWord("reducer");
  // Each list pairs an accumulator with an element, but the block takes all the former first.
  Arguments arguments(2 * inits.size());
  for (size_t i = 0; i < inits.size(); ++i) {
    const int64_t start = p.offset();
    const Arguments pair = p.ParseArguments();
    if (pair.size() != 2) Lexer::Fail(start, "expected two arguments");
    arguments[i] = pair[0];
    arguments[inits.size() + i] = pair[1];
  }
  p.ParseRegion(op, arguments);
}

// assignments (`:` types)? (`attributes` dictionary)? `cond` region `do` region
void ParseHloWhile(OpParser& p, OpDraft& op) {
  Arguments arguments;
  p.ParseAssignments(arguments, op.operands);
  if (p.Accept(':')) p.ParseTypesOf(op.operands);
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!op.operands[i].type) p.FailExpected("':'");
    op.results.push_back(arguments[i].type = op.operands[i].type);
  }
  p.ParseKeywordAttributes(op);
  p.ExpectWord("cond");
  p.ParseRegion(op, arguments);
  p.ExpectWord("do");
  p.ParseRegion(op, arguments);
}

// `(` uses `)` `inits` `(` uses `)` `dimension` `=` integer (`attributes` dictionary)? region types
void ParseChloScan(OpParser& p, OpDraft& op) {
  op.AddSegment(p.ParseUses('(', ')'));
  p.ExpectWord("inits");
  op.AddSegment(p.ParseUses('(', ')'));
  NamedAttributes unused;
  ParseHloClause(p, op, unused);
  p.ParseKeywordAttributes(op);
  p.ParseRegion(op);
  p.ParseSignature(op);
}

void ParseHloBarrier(OpParser& p, OpDraft& op) {
  ParseForwarding(p, op);
  if (op.operands.empty() && p.Accept('(')) p.Expect(')');
}

void ParseMesh(OpParser& p, OpDraft& op) {
  ParseDefinedSymbol(p, op);
  p.Expect('=');
  op.Set("mesh", p.ParseDialectAttribute("sdy.mesh"));
  p.ParseAttributes(op);
}

void ParseShardingConstraint(OpParser& p, OpDraft& op) {
  op.Add(p.ParseUse());
  op.Set("sharding", p.ParseDialectAttribute("sdy.sharding"));
  ParseHloTypes(p, op);
}

void UpgradeHloConvolution(OpParser& p, OpDraft& op) {
  const ir::Attribute numbers = op.Find("dimension_numbers");
  if (!numbers.is(ir::AttributeKind::kDialect)) return;
  const std::string_view text = SkipSpaces(numbers.dialect_body().text);
  if (text.starts_with('['))
    op.Set("dimension_numbers", ConvolutionLayout(p, text, numbers.offset()));
}

// A call of a target that is really an op becomes that op.
void UpgradeCustomCall(OpParser& p, OpDraft& op) {
  const ir::Attribute target = op.Find("call_target_name");
  const std::string_view name = target ? target.AsString() : "";
  if (name == "check.eq" || name == "check.expect_eq" || name == "check.expect_close" ||
      name == "check.expect_almost_eq") {
    op.name = name;
    op.attributes.clear();
    if (name == "check.expect_close") op.Set("max_ulp_difference", p.make().Int(3));
    if (name != "check.expect_almost_eq") return;
    const ir::Type f64 = p.make().Scalar(kF64);
    op.Set("atol", p.make().Number(ir::AttributeKind::kFloat, f64, std::bit_cast<uint64_t>(1e-3)));
  } else if (name == "ApproxTopK" && op.Find("called_computations")) {
    for (const ir::Attribute callee : op.Find("called_computations").AsArray())
      op.Set("comparator", callee);
  } else if (name == "mhlo.erf" || name == "mhlo.tan" || name == "mhlo.topk") {
    op.name = name == "mhlo.erf" ? "chlo.erf" : name == "mhlo.tan" ? "chlo.tan" : "chlo.top_k";
    const ir::Attribute own = op.Find("mhlo.attributes");
    op.attributes.clear();
    if (own) op.attributes.assign(own.AsDictionary().begin(), own.AsDictionary().end());
  }
}

}  // namespace

void AddHloSyntax(SyntaxTable& table) {
  const auto add = [&](std::string_view names, SyntaxStep parse, SyntaxStep upgrade = nullptr) {
    table.Add("stablehlo.", names, parse, upgrade);
    table.Move("mhlo.", "stablehlo.", names);
  };
  add("abs add after_all and atan2 batch_norm_grad batch_norm_inference batch_norm_training "
      "bitcast_convert broadcast broadcast_in_dim cbrt ceil cholesky clamp complex concatenate "
      "convert cosine count_leading_zeros create_token divide dot dot_general "
      "dynamic_broadcast_in_dim dynamic_gather dynamic_iota dynamic_pad dynamic_reshape "
      "dynamic_slice dynamic_update_slice exponential exponential_minus_one fft floor gather "
      "get_dimension_size imag iota is_finite log log_plus_one logistic maximum minimum multiply "
      "negate not or pad partition_id popcnt power real real_dynamic_slice reduce_precision "
      "remainder replica_id reshape reverse rng rng_bit_generator round_nearest_afz "
      "round_nearest_even rsqrt select shift_left shift_right_arithmetic shift_right_logical sign "
      "sine sqrt subtract tan tanh torch_index_select transpose triangular_solve tuple "
      "set_dimension_size uniform_dequantize uniform_quantize xor einsum unary_einsum",
      ParseHloOp);
  add("convolution dynamic_conv", ParseHloOp, UpgradeHloConvolution);
  add("constant", ParseHloConstant);
  add("compare", ParseHloCompare);
  add("slice", ParseHloSlice);
  add("get_tuple_element", ParseTupleElement);
  add("custom_call", ParseCustomCall, UpgradeCustomCall);
  add("composite", ParseComposite);
  add("optimization_barrier", ParseHloBarrier);
  add("return", ParseYield);
  for (const std::string_view name :
       SplitWords("all_reduce case if map reduce reduce_scatter reduce_window scatter "
                  "select_and_scatter sort while")) {
    const SyntaxStep parse = name == "reduce"  ? ParseHloReduce
                             : name == "while" ? ParseHloWhile
                                               : nullptr;
    table.Add("stablehlo.", name, parse).Holds(kHloReturn);
    table.Move("mhlo.", "stablehlo.", name);
  }
  add("all_gather all_to_all collective_broadcast collective_permute cross-replica-sum "
      "infeed outfeed recv send",
      nullptr);
  table.Add("stablehlo.", "async_start", nullptr).Holds(kHloReturn);
  table.Add("stablehlo.", "async_done", ParseHloOp);
  table.Add("mhlo.", "fusion", nullptr).Holds(kHloReturn);
  table.Add("mhlo.", "add_dependency", ParseHloOp);
  table.Alias("mhlo.copy", "stablehlo.convert");
  table.Alias("mhlo.dynamic-slice", "stablehlo.dynamic_slice");
  table.Alias("mhlo.dynamic-update-slice", "stablehlo.dynamic_update_slice");

  table.Add("chlo.", "scan", ParseChloScan).Holds(kHloReturn);
  table.Add("chlo.", "constant", ParseHloConstant);
  table.AddFamily("chlo.", {.parse = ParseHloOp});
  table.Move("mhlo.", "chlo.", "acos acosh asin asinh atanh cosh erf mulhi ragged_dot sinh");
  table.Alias("mhlo.topk", "chlo.top_k");

  table.Add("sdy.", "mesh", ParseMesh);
  table.Add("sdy.", "sharding_constraint reshard", ParseShardingConstraint);
  table.Add("quant.", "qcast dcast scast", ParseConversion);
}

}  // namespace runir::parser

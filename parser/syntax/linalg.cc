// linalg, and the dialects that write their ops as it does: iree_linalg_ext and tm_tensor.
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "parser/syntax/common.h"
#include "parser/verifier.h"

namespace runir::parser {
namespace {

// Dictionaries, `name = value`, `name(value)` and `name`. `name(%use : type)` adds to `extra`.
void ParseSettings(OpParser& p, OpDraft& op, Uses& extra) {
  for (p.ParseAttributes(op); AtKeywordClause(p); p.ParseAttributes(op)) {
    const std::string_view name = p.PeekWord();
    if (!p.rest().substr(name.size()).starts_with("(%")) {
      p.ParseKeywordClause(op);
      continue;
    }
    for (const Use& use : p.ParseClause(name)) extra.push_back(use);
  }
}

// settings (`ins` clause)? (`outs` clause)? settings
void ParseInsAndOuts(OpParser& p, OpDraft& op) {
  Uses extra;
  ParseSettings(p, op, extra);
  op.AddSegment(p.ParseClause("ins"));
  op.AddSegment(p.ParseClause("outs"));
  if (p.AtNewLine() && !p.At("index_base")) {
    p.ParseAttributes(op);
  } else {
    ParseSettings(p, op, extra);
  }
  if (!extra.empty()) op.AddSegment(extra);
  if (const ir::Attribute more = op.Remove("attrs")) {
    for (const ir::NamedAttribute& entry : more.AsDictionary()) op.Set(entry.name, entry.value);
  }
}

void ParseStructured(OpParser& p, OpDraft& op) {
  ParseInsAndOuts(p, op);
  if (p.At('{') && !p.At("{-#")) p.ParseRegion(op);
  op.results = p.ParseArrowTypes();
  p.ParseAttributes(op);
}

// Unlike the ops of LLVM 12, such as `linalg.conv(%a, %b, %c)`, and those with no ins or outs.
bool AtStructured(OpParser& p) { return p.At('{') || p.At('<') || !p.PeekWord().empty(); }

// The last operand is the one output, unless the segments say otherwise.
void UpgradeStructured(OpParser&, OpDraft& op) {
  if (op.segments.empty() && !op.operands.empty()) op.segments = {std::ssize(op.operands) - 1, 1};
}

// The traits may be an alias.
void ParseGeneric(OpParser& p, OpDraft& op) {
  if (p.At('#')) {
    for (const ir::NamedAttribute& entry : p.ParseAttribute().AsDictionary()) {
      op.Set(entry.name, entry.value);
    }
  }
  ParseStructured(p, op);
}

// The block's first arguments were the indices.
void UpgradeIndexedGeneric(OpParser& p, OpDraft& op) {
  ir::Block& body = op.body();
  const size_t count = std::min(op.Find("iterator_types").AsArray().size(), body.arguments.size());
  std::vector<const ir::Op*> ops;
  for (size_t dim = 0; dim < count; ++dim) {
    OpDraft draft = {.name = "linalg.index", .offset = op.offset};
    draft.Set("dim", p.make().Int(dim));
    ir::Op* index = p.MakeOp(draft);
    index->results = body.arguments.subspan(dim, 1);
    ir::Value& value = Mutable(index->results[0]);
    value = {.type = value.type, .name = value.name, .op = index};
    ops.push_back(index);
  }
  ops.insert(ops.end(), body.ops.begin(), body.ops.end());
  body.ops = p.arena().Copy(ops);
  body.arguments = body.arguments.subspan(count);
  for (const ir::Value* argument : body.arguments) Mutable(argument).index -= count;
}

// `<` kind `>`, since LLVM 24.
void ParseLinalgElementwise(OpParser& p, OpDraft& op) {
  if (p.At('<')) op.Set("kind", p.ParseDialectAttribute("linalg.elementwise_kind"));
  ParseStructured(p, op);
}

// Until LLVM 15: `(` uses `)` attributes `:` types (`->` type)?
void ParseFillOrCopy(OpParser& p, OpDraft& op) {
  if (!p.At('(')) return ParseStructured(p, op);
  op.operands = p.ParseUses('(', ')');
  p.ParseAttributes(op);
  p.Expect(':');
  p.ParseTypesOf(op.operands);
  op.results = p.ParseArrowTypes();
}

// At first the value came second.
void UpgradeFill(OpParser& p, OpDraft& op) {
  if (op.segments.empty() && op.operands.size() == 2 && !op.operands[1].type.is_shaped()) {
    std::swap(op.operands[0], op.operands[1]);
  }
  UpgradeStructured(p, op);
}

std::span<const Use> Outputs(const OpDraft& op) {
  return std::span(op.operands).subspan(op.segments[0], op.segments[1]);
}

// These ops do not write their result types, which are those of their output tensors.
void ParseWithImpliedResults(OpParser& p, OpDraft& op) {
  ParseInsAndOuts(p, op);
  for (const Use& output : Outputs(op)) {
    if (output.type.is(ir::TypeKind::kTensor)) op.results.push_back(output.type);
  }
}

// A map applies the payload to its inputs; a reduction to its accumulator, and then its input.
void AddPayloadRegion(OpParser& p, OpDraft& op, OpDraft& payload) {
  if (op.segments[1] != 1) Lexer::Fail(op.offset, "this form of '{}' needs one output", op.name);
  std::vector<const ir::Value*> arguments;
  for (const Use& use : op.operands) arguments.push_back(p.MakeValue(ElementOf(op, use.type)));
  if (op.name == "linalg.reduce") payload.Add(Use::Of(arguments.back()));
  for (size_t i = 0; i + 1 < arguments.size(); ++i) payload.Add(Use::Of(arguments[i]));
  payload.results = {arguments.back()->type};
  const ir::Op* applied = p.MakeOp(payload);
  OpDraft yield = {
      .name = "linalg.yield", .offset = payload.offset, .operands = {Use::Of(&applied->result())}};
  op.regions.push_back(
      p.MakeRegion(arguments, std::array<const ir::Op*, 2>{applied, p.MakeOp(yield)}));
}

// (`{` op-name attributes `}`)? ins outs settings (arguments region)?
void ParseMapOrReduce(OpParser& p, OpDraft& op) {
  if (!p.Accept('{')) {
    ParseWithImpliedResults(p, op);
    return p.ParseRegion(op, p.ParseArguments());
  }
  OpDraft payload = {.offset = p.offset()};
  payload.name = p.ParseKeyword("an op's name");
  p.ParseAttributes(payload);
  p.Expect('}');
  ParseWithImpliedResults(p, op);
  AddPayloadRegion(p, op, payload);
}

// Until LLVM 22 the block had no argument for the output.
void UpgradeMap(OpParser& p, OpDraft& op) {
  UpgradeStructured(p, op);
  if (op.body().arguments.size() + 1 == op.operands.size()) {
    p.AddArgument(op.body(), p.MakeValue(ElementOf(op, op.operands.back().type)));
  }
}

void UpgradeReduce(OpParser&, OpDraft& op) {
  const int64_t count = std::ssize(op.operands);
  if (op.segments.empty()) op.segments = {count - count / 2, count / 2};
}

// The loops are (m, n, k), and the lists give those that index each operand.
void SetMatmulMaps(OpParser& p, OpDraft& op, std::array<std::array<int, 2>, 3> operands) {
  const int batch = op.name == "linalg.batch_matmul" ? 1 : 0;
  std::vector<ir::Attribute> maps;
  for (const auto& [row, column] : operands) {
    const std::array dims = {0, batch + row, batch + column};
    maps.push_back(p.make().Map(p.make().Projection(batch + 3, std::span(dims).last(batch + 2))));
  }
  op.Set("indexing_maps", p.make().Array(maps));
}

void UpgradeTransposeA(OpParser& p, OpDraft& op) {
  SetMatmulMaps(p, op, {{{2, 0}, {2, 1}, {0, 1}}});
}
void UpgradeTransposeB(OpParser& p, OpDraft& op) {
  SetMatmulMaps(p, op, {{{0, 2}, {1, 2}, {0, 1}}});
}
void UpgradeColumnMajor(OpParser& p, OpDraft& op) {
  SetMatmulMaps(p, op, {{{2, 0}, {1, 2}, {1, 0}}});
}

void UpgradeUnsigned(OpParser& p, OpDraft& op) {
  op.Set("cast", p.make().Enum("linalg.type_fn", "cast_unsigned"));
}

void ParseIndex(OpParser& p, OpDraft& op) {
  op.Set("dim", p.make().Int(p.ParseInteger()));
  ParseResultOnly(p, op);
}

// use padding? (`outer_dims_perm` `=` integers)? `inner_dims_pos` `=` integers
// `inner_tiles` `=` mixed-list `into` use attributes `:` type `->` type
void ParsePack(OpParser& p, OpDraft& op) {
  Use source = p.ParseUse();
  const Uses padding = p.ParseClause("padding_value");
  for (const char* name : {"outer_dims_perm", "inner_dims_pos", "dims_pos"}) {
    if (!p.AcceptWord(name)) continue;
    p.Expect('=');
    op.Set(name, p.ParseIntList());
  }
  p.ExpectWord("inner_tiles");
  p.Expect('=');
  Uses tiles;
  op.Set("static_inner_tiles", p.ParseMixedList('[', ']', tiles));
  p.ExpectWord("into");
  Use dest = p.ParseUse();
  p.ParseAttributes(op);
  p.Expect(':');
  // IREE's ops, which these came from, wrote `(source dest) -> result`.
  if (p.Accept('(')) {
    source.type = p.ParseType();
    dest.type = p.ParseType();
    p.Expect(')');
    p.ParseArrowTypes();
  } else {
    source.type = p.ParseType();
    p.Expect("->");
    dest.type = p.ParseType();
  }
  op.operands = {source, dest};
  op.Add(padding);
  op.Add(tiles);
  op.segments = {1, 1, std::ssize(padding), std::ssize(tiles)};
  if (dest.type.is(ir::TypeKind::kTensor)) op.results = {dest.type};
}

void UpgradePack(OpParser& p, OpDraft& op) {
  UpgradeMixedList(p, op, "static_inner_tiles", INT64_MAX);
  if (op.name == "linalg.unpack") op.segments.clear();
}

// IREE lists the tiles before the padding value.
void UpgradeIreePack(OpParser& p, OpDraft& op) {
  op.Rename("dims_pos", "inner_dims_pos");
  UpgradePack(p, op);
  if (!op.is_generic || op.segments.size() != 4) return;
  std::ranges::rotate(op.operands.begin() + op.segments[0] + op.segments[1],
                      op.operands.end() - op.segments[3], op.operands.end());
  std::swap(op.segments[2], op.segments[3]);
}

// The generic form has a segment for each named operand, or none; the results tell the outputs.
void UpgradeExtension(OpParser&, OpDraft& op) {
  if (!op.is_generic || op.segments.size() == 2) return;
  const int64_t extra = op.name.ends_with("arg_compare") && !op.operands.empty() &&
                        !op.operands.back().type.is_shaped();
  const int64_t count = std::ssize(op.operands) - extra;
  int64_t outputs = std::max<int64_t>(std::ssize(op.results), 1);
  if (op.results.empty() && (op.name.ends_with(".scan") || Contains(op.name, ".topk") ||
                             op.name.ends_with(".arg_compare"))) {
    outputs = 2;
  }
  if (op.results.empty() && op.name.ends_with(".sort")) outputs = count;
  outputs = std::min(outputs, count);
  op.segments = {count - outputs, outputs};
  if (extra != 0) op.segments.push_back(extra);
}

// These write their results after a colon.
void ParseWithColonResults(OpParser& p, OpDraft& op) {
  ParseStructured(p, op);
  if (p.Accept(':')) op.results = p.ParseTypes();
}

// attributes use `into` use region `:` type `into` type (`->` type)?
void ParseIndexMapping(OpParser& p, OpDraft& op) {
  p.ParseAttributes(op);
  op.Add(p.ParseUse());
  p.ExpectWord("into");
  op.Add(p.ParseUse());
  p.ParseRegion(op);
  op.operands[0].type = p.ParseColonType();
  p.ExpectWord("into");
  op.operands[1].type = p.ParseType();
  op.results = p.ParseArrowTypes();
}

// (name `=` list)* ins outs (`->` type)?. Only the offsets may be operands.
void ParseIm2Col(OpParser& p, OpDraft& op) {
  Uses offsets;
  if (p.At('{')) p.ParseDictionary(op.attributes);
  while (AtKeywordClause(p)) {
    const std::string_view name = p.ParseWord("an attribute's name");
    p.Expect('=');
    if (name == "offsets") {
      op.Set("static_offsets", p.ParseMixedList('[', ']', offsets));
    } else {
      op.Set(name, p.ParseAttributeOfType({}));
    }
  }
  op.Rename("kernel_size", "static_kernel_size");
  op.Rename("output_sizes", "static_output_sizes");
  ParseStructured(p, op);
  op.AddSegment(offsets);
}

// Until LLVM 14 one op, whose filter came first, served every rank.
void UpgradeConvolution(OpParser& p, OpDraft& op) {
  constexpr std::string_view kNames[] = {"linalg.conv_1d_nwc_wcf", "linalg.conv_2d_nhwc_hwcf",
                                         "linalg.conv_3d_ndhwc_dhwcf"};
  const int spatial_rank = op.operand(1).type.rank() - 2;
  if (spatial_rank < 1 || spatial_rank > std::ssize(kNames)) return;
  op.name = kNames[spatial_rank - 1];
  std::swap(op.operands[0], op.operands[1]);
  UpgradeStructured(p, op);
}

// counters `=` uses `to` uses `step` uses (`ins` assignments)? (`outs` assignments)? hints region
void ParseTiledLoop(OpParser& p, OpDraft& op) {
  Arguments arguments = ParseCounters(p);
  for (const std::string_view word : {"=", "to", "step"}) {
    p.Expect(word);
    op.AddSegment(p.ParseUses('(', ')', p.index_type()));
  }
  for (const std::string_view word : {"ins", "outs"}) {
    const auto parse_assignment = [&] {
      arguments.push_back(p.ParseArgumentName());
      p.Expect('=');
      const Use use = p.ParseUse();
      const ir::Type type = arguments.back().type = p.ParseColonType();
      op.Add(use, type);
      if (word == "outs" && type.is(ir::TypeKind::kTensor)) op.results.push_back(type);
    };
    if (p.AcceptWord(word)) p.ParseList('(', ')', parse_assignment);
    op.EndSegment();
  }
  while (p.AcceptWord("iterators") || p.AcceptWord("distribution")) p.SkipBrackets();
  p.ParseRegion(op, arguments, "linalg.yield");
  p.ParseAttributes(op);
}

void AddOldLinalgNames(SyntaxTable& table) {
  table.Alias("linalg.indexed_generic", "linalg.generic", nullptr, UpgradeIndexedGeneric);
  table.Alias("linalg.matmul_transpose_a", "linalg.matmul", nullptr, UpgradeTransposeA);
  table.Alias("linalg.matmul_transpose_b", "linalg.matmul", nullptr, UpgradeTransposeB);
  table.Alias("linalg.batch_matmul_transpose_a", "linalg.batch_matmul", nullptr, UpgradeTransposeA);
  table.Alias("linalg.batch_matmul_transpose_b", "linalg.batch_matmul", nullptr, UpgradeTransposeB);
  table.Alias("linalg.matmul_column_major", "linalg.matmul", nullptr, UpgradeColumnMajor);
  table.Alias("linalg.matmul_unsigned", "linalg.matmul", nullptr, UpgradeUnsigned);
  table.Move("tensor.", "linalg.", "pack unpack");
  table.Alias("iree_linalg_ext.pack", "linalg.pack", nullptr, UpgradeIreePack);
  table.Alias("iree_linalg_ext.unpack", "linalg.unpack", nullptr, UpgradeIreePack);
  constexpr std::pair<const char*, const char*> kRenamed[] = {
      {"linalg.conv_1d_input_nwc_filter_wcf", "linalg.conv_1d_nwc_wcf"},
      {"linalg.conv_2d_input_nhwc_filter_hwcf", "linalg.conv_2d_nhwc_hwcf"},
      {"linalg.conv_2d_input_nhwc_filter_ohwi_poly", "linalg.conv_2d_nhwc_fhwc"},
      {"linalg.conv_2d_input_nhwc_filter_ohwi_poly_q", "linalg.conv_2d_nhwc_fhwc_q"},
      {"linalg.conv_2d_nchw", "linalg.conv_2d_nchw_fchw"},
      {"linalg.conv_3d_input_ndhwc_filter_dhwcf", "linalg.conv_3d_ndhwc_dhwcf"},
      {"linalg.depthwise_conv_2d_input_nhwc_filter_hwc", "linalg.depthwise_conv_2d_nhwc_hwc"},
      {"linalg.depthwise_conv_2d_input_nhwc_filter_hwc_poly", "linalg.depthwise_conv_2d_nhwc_hwc"},
      {"linalg.depthwise_conv_2d_input_nhwc_filter_hwcf", "linalg.depthwise_conv_2d_nhwc_hwcm"},
      {"linalg.depthwise_conv1D_nw", "linalg.depthwise_conv_1d_nwc_wc"},
      {"linalg.depthwise_conv2D_nhw", "linalg.depthwise_conv_2d_nhwc_hwc"},
      {"linalg.depthwise_conv2D_nhw_q", "linalg.depthwise_conv_2d_nhwc_hwc_q"},
      {"linalg.depthwise_conv2D_nhwc", "linalg.depthwise_conv_2d_nhwc_hwcm"},
      {"linalg.depthwise_conv2D_nhwc_q", "linalg.depthwise_conv_2d_nhwc_hwcm_q"},
      {"linalg.pooling_nhwc_sum_poly", "linalg.pooling_nhwc_sum"},
      {"linalg.pooling_nhwc_max_poly", "linalg.pooling_nhwc_max"},
      {"linalg.pooling_nhwc_min_poly", "linalg.pooling_nhwc_min"},
      {"linalg.pooling_nhwc_i8_max", "linalg.pooling_nhwc_max"},
      {"linalg.pooling_nhwc_i16_max", "linalg.pooling_nhwc_max"},
      {"linalg.pooling_nhwc_i32_max", "linalg.pooling_nhwc_max"},
      {"linalg.conv_1d_ncw", "linalg.conv_1d_ncw_fcw"},
      {"linalg.conv_2d_nhwc", "linalg.conv_2d_nhwc_fhwc"},
      {"linalg.conv_3d_ncdhw", "linalg.conv_3d_ncdhw_fcdhw"},
  };
  for (const auto& [spelling, name] : kRenamed) table.Alias(spelling, name);
  for (const char* name :
       {"linalg.dot", "linalg.matvec", "linalg.vecmat", "linalg.matmul", "linalg.batch_matmul"}) {
    for (const char* types : {"_i8_i8_i32", "_i16_i16_i32", "_i32_i32_i32"}) {
      table.Alias(table.Keep(name, types), name);
    }
  }
  table.Add("linalg.pooling_", "max min sum", ParseFillOrCopy, UpgradeStructured);
  table.Add("linalg.", "conv", ParseFillOrCopy, UpgradeConvolution);
}

void VerifyLinalgBody(const ir::Module&, const ir::Op& op) {
  Types elements;
  for (const ir::Value* operand : op.operands) {
    const ir::Type type = operand->type;
    const bool is_container = type.is(ir::TypeKind::kTensor) || type.is(ir::TypeKind::kMemRef);
    elements.push_back(is_container ? type.element() : type);
  }
  VerifyTypes(op, op.body().arguments, "block arguments", elements, "its operands' elements");
  const ir::Op& yield = op.body().terminator();
  VerifyTypes(yield, yield.operands, "operands", std::span(elements).last(op.segment(1).size()),
              "the outputs' elements");
}

}  // namespace

void AddLinalgSyntax(SyntaxTable& table) {
  table.AddFamily("linalg.", {{}, ParseStructured, UpgradeStructured, AtStructured});
  table.Add("linalg.", "generic", ParseGeneric).Holds("linalg.yield", VerifyLinalgBody);
  table.Add("linalg.", "elementwise", ParseLinalgElementwise, UpgradeStructured);
  table.Add("linalg.", "fill", ParseFillOrCopy, UpgradeFill);
  table.Add("linalg.", "copy", ParseFillOrCopy, UpgradeStructured);
  table.Add("linalg.", "transpose broadcast", ParseWithImpliedResults, UpgradeStructured);
  table.Add("linalg.", "map", ParseMapOrReduce, UpgradeMap).Holds("linalg.yield", VerifyLinalgBody);
  table.Add("linalg.", "reduce", ParseMapOrReduce, UpgradeReduce)
      .Holds("linalg.yield", VerifyLinalgBody);
  table.Add("linalg.", "pack unpack", ParsePack, UpgradePack);
  table.Add("linalg.", "index", ParseIndex);
  table.Add("linalg.", "yield", ParseYield);
  table.Add("linalg.", "tiled_loop", ParseTiledLoop);
  table.Add("linalg.", "range", nullptr);
  AddOldLinalgNames(table);

  for (const char* dialect : {"iree_linalg_ext.", "tm_tensor."}) {
    table.Add(dialect,
              "arg_compare attention gather online_attention softmax scan scatter sort topk "
              "topk_v2",
              ParseStructured, UpgradeExtension);
    table.Add(dialect, "yield", ParseYield);
    table.Add(dialect, "index", ParseIndex);
  }
  table.Add("iree_linalg_ext.", "quantize_affine dequantize_affine", ParseStructured,
            UpgradeExtension);
  table.Add("iree_linalg_ext.", "fft reverse", ParseWithColonResults, UpgradeExtension);
  table.Add("iree_linalg_ext.", "im2col", ParseIm2Col);
  table.Add("iree_linalg_ext.winograd.", "filter_transform input_transform output_transform",
            ParseStructured, UpgradeExtension);
  table.AllowGuesses("iree_linalg_ext.im2col");
  table.Add("iree_linalg_ext.", "map_load map_store map_gather map_scatter", ParseIndexMapping);
  table.Move("linalg_ext.", "iree_linalg_ext.", "fft reverse scatter sort yield");
}

}  // namespace runir::parser

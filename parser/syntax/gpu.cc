// The gpu dialect. Its modules and functions are read as builtin.module and func.func.
#include "parser/syntax/format.h"
#include "parser/syntax/table.h"

namespace runir::parser {
namespace {

// `async`? (`[` tokens `]`)?. Everything runs in order, so the tokens waited for are dropped.
void ParseDependencies(OpParser& p, Types& token) {
  if (p.AcceptWord("async"))
    token.push_back(p.make().Named(ir::TypeKind::kOpaque, "gpu.async.token"));
  if (p.At('[')) p.ParseUses('[', ']');
}

template <FormatText kFormat>
void Asynchronous(OpParser& p, OpDraft& op) {
  Types token;
  ParseDependencies(p, token);
  ParseFormat(p, op, kFormat.text);
  op.results.insert(op.results.end(), token.begin(), token.end());
}

void DropTokens(OpParser&, OpDraft& op) {
  const auto is_token = [](const Use& use) { return use.type.name() == "gpu.async.token"; };
  op.operands.erase(std::ranges::remove_if(op.operands, is_token).begin(), op.operands.end());
  op.segments.clear();
}

// (`workgroup` arguments)? (`private` arguments)?
void ParseAttributions(OpParser& p, OpDraft& op, Arguments& arguments) {
  for (const std::string_view space : {"workgroup", "private"}) {
    const Arguments more = p.AcceptWord(space) ? p.ParseArguments() : Arguments();
    arguments.insert(arguments.end(), more.begin(), more.end());
    if (space == "workgroup") op.Set("workgroup_attributions", p.make().Int(std::ssize(more)));
  }
}

// The region takes the ids of the block and of the thread, then the two sizes, then its memory.
void ParseLaunch(OpParser& p, OpDraft& op) {
  ParseDependencies(p, op.results);
  Arguments arguments;
  Arguments sizes;
  for (const char* level : {"blocks", "threads"}) {
    p.ExpectWord(level);
    for (const Argument& id : ParseCounters(p)) arguments.push_back(id);
    p.ExpectWord("in");
    p.ParseAssignments(sizes, op.operands);
  }
  for (const Argument& size : sizes) arguments.push_back({size.name, size.offset, p.index_type()});
  if (p.AcceptWord("dynamic_shared_memory_size")) op.Add(p.ParseUse());
  for (const char* clause : {"module", "function"}) {
    if (p.AcceptWord(clause)) p.SkipBrackets();
  }
  ParseAttributions(p, op, arguments);
  p.ParseRegion(op, arguments);
  p.ParseAttributes(op);
}

// The operands are the six sizes, and then the kernel's arguments.
void ParseKernelLaunch(OpParser& p, OpDraft& op) {
  ParseDependencies(p, op.results);
  ParseFormat(p, op, "$symbol=kernel blocks in ( *0 ) threads in ( *1 ) ?( : $type=size_type )?");
  op.Remove("size_type");
  if (p.AcceptWord("dynamic_shared_memory_size")) p.ParseUse();
  if (p.AcceptWord("args")) {
    p.ParseList('(', ')', [&] {
      const Use use = p.ParseUse();
      op.Add(use, p.ParseColonType());
    });
  }
  p.ParseAttributes(op);
}

// The generic form's segments are tokens, six sizes, three of clusters, a size of shared memory,
// the arguments, and a stream.
void UpgradeKernelLaunch(OpParser&, OpDraft& op) {
  if (op.segments.size() < 9) return;
  const size_t kept = op.segments.size() == 9 ? 8 : op.segments.size() - 2;
  Uses operands;
  auto* next = op.operands.begin();
  for (size_t i = 0; i < op.segments.size(); next += op.segments[i++]) {
    if ((i >= 1 && i <= 6) || i == kept)
      operands.insert(operands.end(), next, next + op.segments[i]);
  }
  op.operands = operands;
  op.segments.clear();
}

// symbol targets? (`attributes` dictionary)? region
void ParseGpuModule(OpParser& p, OpDraft& op) {
  ParseDefinedSymbol(p, op);
  while (p.At('<') || p.At('[')) p.SkipBrackets();
  p.ParseKeywordAttributes(op);
  p.ParseRegion(op);
}

// symbol arguments (`->` types)? attributions `kernel`? (`attributes` dictionary)? region
void ParseGpuFunction(OpParser& p, OpDraft& op) {
  ParseDefinedSymbol(p, op);
  Arguments arguments;
  p.ParseList('(', ')', [&] {
    arguments.push_back(p.ParseArgumentName());
    arguments.back().type = p.ParseColonType();
    if (p.At('{')) p.SkipBrackets();
    p.SkipLocation();
  });
  op.Set("function_type", p.make().OfType(p.make().FunctionType({}, p.ParseArrowTypes())));
  ParseAttributions(p, op, arguments);
  p.AcceptWord("kernel");
  p.ParseKeywordAttributes(op);
  p.ParseRegion(op, arguments);
}

// Its memory becomes further arguments, and only a launch calls it.
void UpgradeGpuFunction(OpParser& p, OpDraft& op) {
  const ir::Attribute type = op.Find("function_type");
  if (op.regions.size() != 1 || op.regions[0]->empty() || !type) {
    Lexer::Fail(op.offset, "a GPU function needs a type and a body");
  }
  Types inputs;
  for (const ir::Value* argument : op.regions[0]->entry().arguments)
    inputs.push_back(argument->type);
  op.Set("function_type", p.make().OfType(p.make().FunctionType(inputs, type.AsType().results())));
  op.Set("sym_visibility", p.make().String("private"));
}

void ParseGpuIndex(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, "$word=dimension ?( upper_bound $int=upper_bound )?");
  op.results = {p.index_type()};
}

void ParseSubgroupIndex(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, "?( upper_bound $int=upper_bound )? ?( : $result )?");
  op.results = {p.index_type()};
}

void ParseGpuShuffle(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, "$word=mode %0 , %1 , %2 : :0 $like=0");
  op.results.push_back(p.bool_type());
}

// kind? use `uniform`? region attributes `:` function-type
void ParseAllReduce(OpParser& p, OpDraft& op) {
  if (!p.At('%')) op.Set("op", p.make().String(p.ParseKeyword("a kind of reduction")));
  op.Add(p.ParseUse());
  p.AcceptFlag(op, "uniform");
  p.ParseRegion(op);
  p.ParseAttributes(op);
  p.ParseSignature(op);
}

}  // namespace

void AddGpuSyntax(SyntaxTable& table) {
  table.Alias("gpu.module", "builtin.module", ParseGpuModule);
  table.Alias("gpu.module_end", "builtin.module_terminator");
  table.Alias("gpu.func", "func.func", ParseGpuFunction, UpgradeGpuFunction);
  table.Alias("gpu.return", "func.return");
  table.Add("gpu.", "launch", ParseLaunch, DropTokens).Holds("gpu.terminator");
  table.Add("gpu.", "launch_func", ParseKernelLaunch, UpgradeKernelLaunch);
  table.Add("gpu.", "terminator", ParseYield).is_terminator = true;
  table.Add("gpu.", "yield", ParseYield);

  table.Add("gpu.", "thread_id block_id block_dim grid_dim global_id", ParseGpuIndex);
  table.Add("gpu.", "lane_id subgroup_id subgroup_size num_subgroups", ParseSubgroupIndex);
  table.Add("gpu.", "barrier", Format<"?( memfence $skip )?">);
  table.Add("gpu.", "shuffle", ParseGpuShuffle);
  table.Add("gpu.", "all_reduce", ParseAllReduce);
  table.Add("gpu.", "subgroup_reduce",
            Format<"$word=op %0 $flag=uniform ?( cluster ( size = $int=cluster_size )? "
                   "?( , stride = $int=cluster_stride )? ?( ) )? : ( :0 ) -> $result">);

  table.Add("gpu.", "alloc", Asynchronous<"$flag=host_shared ( *0 ) : $result">, DropTokens);
  table.Add("gpu.", "dealloc", Asynchronous<"%0 : :0">, DropTokens);
  table.Add("gpu.", "memcpy memset", Asynchronous<"%0 , %1 : :0 , :1">, DropTokens);
  table.Add("gpu.", "wait", Asynchronous<"">, DropTokens);
  table.Add("gpu.", "host_register host_unregister", Format<"%0 : :0">);
  table.AllowGuesses("gpu.");
}

}  // namespace runir::parser

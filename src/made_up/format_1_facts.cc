#include "src/made_up/format_1_facts.h"

#include <algorithm>
#include <numeric>

#include "src/analysis/constants.h"

namespace runir::made_up {
namespace format_1 {
namespace {

using analysis::ConstantInt;
using lower::IndexUses;
using lower::OperandSet;
using lower::OpFacts;
using lower::Role;

// In each list, a name has a space on both sides. One without a dot is the stem of a torch op.

struct Family {
  Role role;
  std::string_view names;
};

constexpr Family kFamilies[] = {
    {Role::kReshape,
     " tensor.collapse_shape tensor.expand_shape tensor.reshape tensor.cast memref.collapse_shape"
     " memref.expand_shape memref.reshape memref.cast flow.tensor.reshape flow.tensor.clone"
     " flow.dispatch.tensor.load flow.dispatch.tie_shape flow.tensor.tie_shape flow.tensor.transfer"
     " flow.tensor.barrier flow.tensor.encode hal.tensor.barrier hal.tensor.alias"
     " iree_tensor_ext.compute_barrier.start iree_tensor_ext.compute_barrier.end"
     " iree_encoding.set_encoding iree_encoding.unset_encoding"
     " bufferization.to_buffer bufferization.to_tensor bufferization.clone hal.tensor.import"
     " hal.tensor.export util.optimization_barrier builtin.unrealized_conversion_cast"
     " torch_c.to_builtin_tensor torch_c.from_builtin_tensor torch.tensor_static_info_cast"
     " torch.copy.to_tensor torch.copy.to_vtensor torch.derefine view reshape _unsafe_view"
     " _reshape_alias unsqueeze squeeze flatten unflatten contiguous clone detach alias"
     " lift_fresh_copy collapse split_dim "},
    {Role::kTranspose, " linalg.transpose t transpose permute numpy_T "},
    {Role::kBroadcast, " linalg.broadcast expand expand_as broadcast_to "},
    {Role::kPick,
     " tensor.extract tensor.extract_slice tensor.splat tensor.pad memref.load memref.subview"
     " affine.load linalg.fill linalg.copy flow.tensor.slice flow.tensor.load arith.index_cast"
     " arith.index_castui arith.extsi arith.extui arith.trunci arith.extf arith.truncf index.casts"
     " tensor.gather iree_linalg_ext.gather linalg.pack linalg.unpack util.assume.int"
     " index.castu arith.sitofp torch_c.to_f64 torch_c.to_i64 torch_c.from_i64"
     " to _to_copy type_as convert_element_type slice"
     " select narrow repeat flip item Int NumToTensor embedding index_select gather index "},
    {Role::kJoin,
     " tensor.concat tensor.from_elements tensor.insert tensor.insert_slice flow.tensor.update "
     "arith.maxsi arith.minsi"
     " arith.maxui arith.minui ListConstruct cat stack "},
    {Role::kSelect, " arith.select where "},
    {Role::kCompare, " arith.cmpi index.cmp eq ne lt le gt ge "},
    {Role::kSum, " arith.addf arith.addi linalg.add add sum mean cumsum reciprocal avg_pool2d "},
    {Role::kProduct,
     " arith.mulf linalg.mul linalg.matmul linalg.batch_matmul linalg.matvec linalg.dot mul mm bmm"
     " matmul linear "},
    {Role::kQuotient,
     " arith.divf arith.divsi arith.divui arith.remsi arith.remui arith.floordivsi arith.ceildivsi"
     " arith.ceildivui arith.shli arith.shrsi arith.shrui linalg.div linalg.div_unsigned div"
     " floor_divide remainder fmod "},
    {Role::kPower, " math.powf linalg.powf pow "},
};

constexpr std::string_view kMeasures =
    " tensor.dim memref.dim size numel dim zeros_like ones_like empty_like full_like"
    " _assert_tensor_metadata ";
constexpr std::string_view kRoots =
    " math.sqrt math.rsqrt math.log math.log2 math.log10 linalg.sqrt linalg.rsqrt linalg.log sqrt"
    " rsqrt log log2 log10 logit ";
constexpr std::string_view kBatchNorms =
    " batch_norm native_batch_norm _native_batch_norm_legit _native_batch_norm_legit_no_training"
    " _native_batch_norm_legit_functional ";
constexpr std::string_view kStores =
    " memref.store affine.store memref.copy flow.dispatch.tensor.store ";

struct Addition {
  OperandSet operands;
  std::string_view names;
};

constexpr Addition kAdditions[] = {
    {{0, 1}, " arith.addf arith.subf linalg.add linalg.sub add sub rsub "},
    {{0}, " addmm addmv addbmm baddbmm addcmul addcdiv "},
    {{2},
     " math.fma linear conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d"
     " convolution _convolution native_group_norm "},
    {{3}, " layer_norm native_layer_norm group_norm bilinear "},
    {{2, 3}, kBatchNorms},
    {{2, 3}, " instance_norm "},
};

// The name of a torch op without its namespace and overload, such as "add". Empty for other ops.
std::string_view TorchStem(std::string_view name) {
  for (const std::string_view prefix : {"torch.aten.", "torch.prims.", "torch.prim."}) {
    if (!name.starts_with(prefix)) continue;
    name.remove_prefix(prefix.size());
    name = name.substr(0, name.find('.'));
    if (name.ends_with('_')) name.remove_suffix(1);
    return name;
  }
  return {};
}

ir::ValueSpan ListItems(const ir::Value& list) {
  if (list.op == nullptr || list.op->name != "torch.prim.ListConstruct") return {};
  return list.op->operands;
}

IndexUses EachAxis(const ir::Value& table, ir::ValueSpan indices) {
  IndexUses uses;
  for (const ir::Value* index : indices) uses.push_back({index, &table, std::ssize(uses)});
  return uses;
}

IndexUses Offsets(const ir::Op& op, int table) {
  const Dims offsets = op.attribute("static_offsets").AsInts();
  const Dims sizes = op.attribute("static_sizes").AsInts();
  const Dims strides = op.attribute("static_strides").AsInts();
  const ir::ValueSpan dynamic = op.segment(table + 1);
  const size_t rank = std::min({offsets.size(), sizes.size(), strides.size()});
  IndexUses uses;
  for (size_t axis = 0, next = 0; axis < rank && next < dynamic.size(); ++axis) {
    if (offsets[axis] != ir::kDynamic) continue;
    const ir::Value* offset = dynamic[next++];
    if (sizes[axis] < 1 || strides[axis] != 1) continue;
    uses.push_back({offset, op.operands[table], axis, sizes[axis]});
  }
  return uses;
}

IndexUses Indices(const ir::Op& op) {
  const std::string_view name = op.name;
  const ir::ValueSpan operands = op.operands;
  if (operands.size() < 2) return {};
  if (name == "tensor.extract" || name == "memref.load")
    return EachAxis(*operands[0], operands.subspan(1));
  if (name == "tensor.insert" || name == "memref.store")
    return EachAxis(*operands[1], operands.subspan(2));
  if (name == "tensor.extract_slice" || name == "memref.subview") return Offsets(op, 0);
  if (name == "tensor.insert_slice") return Offsets(op, 1);
  if (name.ends_with(".gather")) return {{operands[1], operands[0]}};
  if (!name.ends_with(".scatter") || operands.size() < 3) return {};
  if (name == "tensor.scatter") return {{operands[2], operands[1]}};
  return {{operands[1], operands[2]}};
}

IndexUses TorchIndices(const ir::Op& op) {
  if (op.operands.size() < 2) return {};
  const std::string_view stem = TorchStem(op.name);
  const ir::Value* table = op.operands[0];
  const ir::Value* second = op.operands[1];
  const ir::Value* third = op.operands.size() > 2 ? op.operands[2] : nullptr;
  if (stem.ends_with("embedding_bag") && third != nullptr) return {{second, table, 0}, {third}};
  if (stem == "embedding" || stem == "take") return {{second, table, 0}};
  if (stem.starts_with("nll_loss") || stem == "cross_entropy_loss") {
    return {{second, table, table->type.rank() > 1 ? 1 : 0}};
  }
  if (stem == "one_hot") return {{.index = table, .extent = ConstantInt(*second).value_or(1)}};
  if (stem == "index" || stem == "_unsafe_index" || stem.find("index_put") != stem.npos) {
    return EachAxis(*table, ListItems(*second));
  }
  const bool has_axis =
      stem == "gather" || stem.starts_with("scatter") || stem.starts_with("index_");
  if (!has_axis || third == nullptr) return {};
  const std::optional<int64_t> axis = ConstantInt(*second);
  return {{third, axis ? table : nullptr, axis}};
}

std::optional<Dims> Swapped(int rank, int64_t a, int64_t b) {
  if (std::min(a, b) < -rank || std::max(a, b) >= rank) return std::nullopt;
  Dims order(rank);
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[(a + rank) % rank], order[(b + rank) % rank]);
  return order;
}

std::optional<Dims> Permutation(const ir::Op& op, size_t operand, int rank) {
  if (TorchStem(op.name) == "linear") return operand == 1 ? Swapped(rank, 0, -1) : std::nullopt;
  if (op.name == "linalg.transpose") return op.attribute("permutation").AsInts();
  if (op.operands.size() == 1) return Swapped(rank, 0, -1);
  const bool has_list = op.operands.size() == 2;
  Dims axes;
  for (const ir::Value* item : has_list ? ListItems(*op.operands[1]) : op.operands.subspan(1)) {
    const int64_t axis = ConstantInt(*item).value_or(rank);
    axes.push_back(axis < 0 ? axis + rank : axis);
  }
  return has_list ? axes : Swapped(rank, axes[0], axes[1]);
}

Dims Loops(const ir::Op& op, size_t operand) {
  const ir::Attribute maps = op.Find("indexing_maps");
  if (!maps || operand >= maps.AsArray().size()) return {};
  Dims loops;
  for (const ir::AffineExpr* result : maps.AsArray()[operand].AsAffineMap().results) {
    loops.push_back(result->kind == ir::AffineExpr::Kind::kDim ? result->value : -1);
  }
  return loops;
}

lower::DispatchBindings Bindings(const ir::Op& op) {
  const ir::Attribute ties = op.Find("tied_operands");
  Dims buffers = ties ? ties.AsInts() : Dims();
  buffers.resize(op.results.size(), -1);
  int64_t next = std::ssize(op.segment(1));
  for (int64_t& buffer : buffers) buffer = buffer < 0 ? next++ : buffer;
  return {op.segment(1), buffers};
}

lower::SymbolicShape Shape(const ir::Op& op) {
  lower::SymbolicShape shape = {&op.attribute("shape_expressions").AsAffineMap()};
  for (const ir::Value* symbol : op.operands.subspan(1)) {
    auto& range = shape.symbols.emplace_back();
    if (symbol->op != nullptr && symbol->op->name == "torch.symbolic_int") {
      range = {symbol->op->attribute("min_val").AsInt(), symbol->op->attribute("max_val").AsInt()};
    } else if (const std::optional<int64_t> constant = ConstantInt(*symbol)) {
      range = {*constant, *constant};
    }
  }
  return shape;
}

void RefineLinalg(const ir::Op& op, OpFacts& facts) {
  if (!op.operands.empty() && op.operands.back()->type.is(ir::TypeKind::kMemRef)) {
    facts.writes = {static_cast<int>(op.operands.size()) - 1};
  }
  if (op.name != "linalg.generic" || op.operands.size() != 2) return;
  const ir::Block& body = op.body();
  if (body.ops.size() == 1 && body.ops[0]->operands.size() == 1 &&
      body.ops[0]->operands[0] == body.arguments[0]) {
    facts.role = Role::kBroadcast;
  }
}

OpFacts ListedFacts(std::string_view name) {
  const std::string word = fmt::format(" {} ", TorchStem(name).empty() ? name : TorchStem(name));
  const auto is_in = [&](std::string_view names) { return names.find(word) != names.npos; };
  if (is_in(kMeasures)) return {.role = Role::kNone, .unread = OperandSet::From(0)};
  if (is_in(kRoots)) return {.role = Role::kCompute, .positive = {0}};
  if (is_in(kStores)) return {.role = Role::kPick, .writes = {1}};
  OpFacts facts = {.role = Role::kCompute};
  if (is_in(kBatchNorms)) facts = {.role = Role::kCompute, .positive = {4}, .used_first = {0, 3}};
  for (const Family& family : kFamilies) {
    if (is_in(family.names)) facts.role = family.role;
  }
  for (const Addition& addition : kAdditions) {
    if (is_in(addition.names)) facts.addends = addition.operands;
  }
  if (facts.role == Role::kTranspose || is_in(" linear ")) {
    facts.permutation = Permutation;
  } else if (facts.role != Role::kReshape && facts.role != Role::kBroadcast) {
    facts.loops = Loops;
  }
  return facts;
}

}  // namespace
}  // namespace format_1

lower::OpFacts Format1Facts(std::string_view op_name) {
  using lower::Ties;
  const auto ends_with = [op_name](auto... suffixes) {
    return (op_name.ends_with(suffixes) || ...);
  };
  const auto is = [op_name](auto... names) { return ((op_name == names) || ...); };

  lower::OpFacts facts = format_1::ListedFacts(op_name);
  if (is("tensor.reshape", "memref.reshape")) facts.shapes = {1};
  facts.measures = ends_with(".dim", ".rank", ".numel") || op_name.starts_with("torch.aten.size") ||
                   is("torch.aten._shape_as_tensor");
  facts.addresses = is("tensor.extract", "tensor.insert") || ends_with(".load", ".store");
  facts.global = is("memref.get_global") ? "name" : "global";
  facts.callee = is("func.call") ? "callee" : is("flow.dispatch") ? "entry_point" : "";
  facts.indices = format_1::TorchStem(op_name).empty() ? format_1::Indices : format_1::TorchIndices;
  if (is("flow.dispatch", "flow.dispatch.workgroups")) facts.bindings = format_1::Bindings;
  if (is("torch.bind_symbolic_shape")) facts.symbolic_shape = format_1::Shape;
  if (op_name.starts_with("linalg.")) {
    if (is("linalg.generic", "linalg.map", "linalg.reduce")) facts.ties = Ties::kElements;
    if (ends_with("matmul", "matvec", "vecmat") || op_name.find("conv_") != op_name.npos)
      facts.addends = {2};
    facts.refine = format_1::RefineLinalg;
  } else if (facts.role == lower::Role::kCompute) {
    facts.ties = ends_with(".for") || is("torch.prim.Loop") ? Ties::kLoop : Ties::kValues;
  }
  return facts;
}

}  // namespace runir::made_up

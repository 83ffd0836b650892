#include "src/analysis/op_roles.h"

#include <array>
#include <string>

#include "runtime/element_bits.h"

namespace runir::analysis {
namespace {

struct Family {
  Role role;
  // Each has a space on both sides. A name without a dot is the stem of a torch op.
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
    {Role::kNone,
     " tensor.dim memref.dim size numel dim zeros_like ones_like empty_like full_like"
     " _assert_tensor_metadata "},
    {Role::kCompare, " arith.cmpi index.cmp eq ne lt le gt ge "},
    {Role::kSum, " arith.addf arith.addi linalg.add add sum mean cumsum reciprocal avg_pool2d "},
    {Role::kProduct,
     " arith.mulf linalg.mul linalg.matmul linalg.batch_matmul linalg.matvec linalg.dot mul mm bmm"
     " matmul linear "},
    {Role::kQuotient,
     " arith.divf arith.divsi arith.divui arith.remsi arith.remui arith.floordivsi arith.ceildivsi"
     " arith.ceildivui arith.shli arith.shrsi arith.shrui linalg.div linalg.div_unsigned div"
     " floor_divide remainder fmod "},
    {Role::kCompute,
     " math.sqrt math.rsqrt math.log math.log2 math.log10 linalg.sqrt linalg.rsqrt linalg.log sqrt"
     " rsqrt log log2 log10 logit "},
    {Role::kPower, " math.powf linalg.powf pow "},
    {Role::kCompute,
     " batch_norm native_batch_norm _native_batch_norm_legit _native_batch_norm_legit_no_training"
     " _native_batch_norm_legit_functional "},
};

std::string WordFor(std::string_view op_name) {
  const std::string_view stem = TorchStem(op_name);
  return fmt::format(" {} ", stem.empty() ? op_name : stem);
}

}  // namespace

std::string_view TorchStem(std::string_view op_name) {
  for (const std::string_view prefix : {"torch.aten.", "torch.prims.", "torch.prim."}) {
    if (!op_name.starts_with(prefix)) continue;
    op_name.remove_prefix(prefix.size());
    op_name = op_name.substr(0, op_name.find('.'));
    if (op_name.ends_with('_')) op_name.remove_suffix(1);
    return op_name;
  }
  return {};
}

Role RoleOf(std::string_view op_name) {
  const std::string word = WordFor(op_name);
  for (const Family& family : kFamilies) {
    if (family.names.find(word) != std::string_view::npos) return family.role;
  }
  return Role::kCompute;
}

bool MapsElements(const ir::Op& op) {
  return (op.name == "linalg.generic" || op.name == "linalg.map" || op.name == "linalg.reduce") &&
         op.regions.size() == 1 && op.regions[0]->blocks.size() == 1 &&
         op.body().arguments.size() == op.operands.size() && !op.body().ops.empty();
}

std::string_view GlobalNamedBy(const ir::Op& op) {
  const ir::Attribute symbol = op.name == "memref.get_global" ? op.Find("name") : op.Find("global");
  return symbol.is(ir::AttributeKind::kSymbol) ? symbol.AsSymbol() : std::string_view();
}

}  // namespace runir::analysis

// IREE's mmt4d microkernel, as an op, as a call, and as a call in the LLVM dialect. It trusts the
// sizes that it is passed, and not the types.
#include "src/dialects/dialects.h"
#include "src/dialects/llvm/address_space.h"
#include "src/prim/ops/constants.h"
#include "src/prim/ops/map.h"

namespace runir::dialects {
namespace {

constexpr std::string_view kMmt4d = "iree_uk_mmt4d";
constexpr int kSizeOperandCount = 7;  // M, N, K, M0, N0, K0 and the flags.
constexpr int64_t kAccumulateFlag = 0x100;
constexpr int64_t kSkipRoundingsFlag = 0x400;

// Those of the left side, the right side and the output, by the low byte of the flags.
std::array<ElementType, 3> Mmt4dTypes(int64_t flags) {
  switch (flags & 0xFF) {
      // clang-format off
    case 1: return {kF32, kF32, kF32};
    case 2: return {kI8, kI8, kI32};
    case 3: return {kF16, kF16, kF32};
    case 4: return {kF16, kF16, kF16};
    case 5: return {kBF16, kBF16, kF32};
    case 6: return {kBF16, kBF16, kBF16};
    case 7: return {kI16, kI16, kI32};
    case 9: return {kI16, kI8, kI32};
    // clang-format on
    default:
      FailUnsupported("the types {} of {} are not supported", flags & 0xFF, kMmt4d);
  }
}

// Rows of tiles. Within a row, the elements follow each other.
struct TileRows {
  MemRef base;
  int64_t offset = 0;
  int64_t stride = 0;
};

// The sizes are the operands from `first` on.
void RunMmt4d(OpContext& c, int first,
              absl::FunctionRef<TileRows(int operand, ElementType type)> rows_of) {
  Builder& b = c.builder();
  Dims sizes;
  for (const Scalar& size : ScalarOperands(c, first, kSizeOperandCount))
    sizes.push_back(b.ReadInt(size));
  const int64_t flags = sizes.back();
  sizes.pop_back();
  CheckNotNegative(sizes);
  const std::array<ElementType, 3> types = Mmt4dTypes(flags);
  const auto tiles = [&](int operand, const Dims& axes) {
    const TileRows rows = rows_of(operand, types[operand]);
    Layout layout =
        Layout::RowMajor({sizes[axes[0]], sizes[axes[1]], sizes[axes[2]], sizes[axes[3]]});
    layout.strides[0] = rows.stride;
    layout.offset = rows.offset;
    const int64_t capacity = rows.base.bytes ? rows.base.bytes->count : rows.base.allocation->count;
    if (rows.base.type.signless() != types[operand] || !layout.IsWithin(capacity)) {
      Fault("operand {} of {} does not hold {} elements of {} at offset {}", operand, kMmt4d,
            DimsToString(layout.shape), types[operand].ToString(), rows.offset);
    }
    MemRef view = rows.base.With(layout);
    view.shift = {};
    return view;
  };
  const auto along = [&](const Layout& layout, const Dims& axes) {
    Layout loops = {sizes, Dims(sizes.size()), layout.offset};
    for (size_t i = 0; i < axes.size(); ++i) loops.strides[axes[i]] = layout.strides[i];
    return loops;
  };
  const Dims axes[] = {{0, 2, 3, 5}, {1, 2, 4, 5}, {0, 1, 3, 4}};

  prim::Views factors;
  for (const int operand : {0, 1}) {
    const View values = lower::Load(b, tiles(operand, axes[operand]));
    factors.push_back(values.With(along(values.layout, axes[operand])));
  }
  const MemRef output = tiles(2, axes[2]);
  const ElementType type = flags & kSkipRoundingsFlag ? prim::ComputeType(types[2]) : types[2];
  const View start = flags & kAccumulateFlag ? prim::To(b, lower::Load(b, output), type)
                                             : prim::Zeros(b, type, output.shape());
  const View sums = prim::BuildOne(
      b, factors, {start, along(Layout::RowMajor(output.shape()), axes[2])},
      [&](const Builder::Point& point) {
        return MultiplyAdd(CastNumber(b, point.inputs[0], type),
                           CastNumber(b, point.inputs[1], type), point.accumulators[0]);
      });
  lower::Store(b, output, prim::To(b, sums, output.type));
}

// A last result that is a scalar is the status.
void SetStatus(OpContext& c) {
  const int last = c.result_count() - 1;
  if (last >= 0 && !c.result_type(last).is_shaped())
    c.SetResult(last, Scalar::Int(c.result_type(last).ScalarOrThrow(), 0));
}

void Microkernel(OpContext& c) {
  Builder& b = c.builder();
  std::vector<MemRef> buffers;
  for (int i = 0; i < 3; ++i)
    buffers.push_back(c.operand(i).is_memref() ? c.memref(i) : lower::Allocate(b, c.tensor(i)));
  RunMmt4d(c, 3, [&](int operand, ElementType) -> TileRows {
    const MemRef& buffer = buffers[operand];
    return {buffer, b.ReadInt(buffer.shift) + buffer.layout.offset,
            buffer.layout.strides[CheckedAxis(0, buffer.rank())]};
  });
  if (c.operand(2).is_tensor()) c.SetResult(lower::Load(b, buffers[2]));
  SetStatus(c);
}

void CheckMicrokernel(const ir::Op& op) {
  const std::string_view name = op.attribute("u_kernel_fn_name").AsString();
  if (name != kMmt4d) FailUnsupported("the microkernel {} is not supported", name);
}

// Each buffer is a base, an offset and a stride. In the LLVM dialect the base is a pointer.
void CallMmt4d(OpContext& c) {
  Builder& b = c.builder();
  RunMmt4d(c, 9, [&](int operand, ElementType type) -> TileRows {
    const Value& base = c.operand(3 * operand);
    return {base.is_memref() ? base.memref()
                             : c.State<AddressSpace>().From(b, b.ReadInt(base.scalar()), type),
            b.ReadInt(c.scalar(3 * operand + 1)), b.ReadInt(c.scalar(3 * operand + 2))};
  });
  SetStatus(c);
}

}  // namespace

void AddMicrokernels(OpTable& table) {
  table.Add("iree_codegen.ukernel.generic", Microkernel, {.role = Role::kCompute, .writes = {2}})
      .Expect({}, "u_kernel_fn_name fn_def_attrs strided_dims strided_outer_dims",
              CheckMicrokernel);
  table.AddExternal(kMmt4d, CallMmt4d, {.role = Role::kCompute, .writes = {6}});
}

}  // namespace runir::dialects

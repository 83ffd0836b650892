// The stream ops that know a resource as a tensor. An attribute has the tensor's type, and the
// resource is followed by that type's dynamic extents and by its own size.
#include "src/dialects/dialects.h"
#include "src/dialects/executable/encoding.h"
#include "src/dialects/slices.h"
#include "src/dialects/stream/resources.h"

namespace runir::dialects {
namespace {

// Takes the op's operands in order.
class TensorOperands {
 public:
  struct Tensor {
    View Load(Builder& b) const { return encoding.Load(b, encoding.In(b, resource, {}, shape)); }
    void Store(Builder& b, const View& values) const {
      encoding.Store(b, encoding.In(b, resource, {}, shape), values);
    }

    Encoding encoding;
    Dims shape;
    MemRef resource;
  };

  explicit TensorOperands(OpContext& c, int first = 0) : c_(c), next_(first) {}

  ScalarList Next(int count) {
    return ScalarOperands(c_, std::exchange(next_, next_ + count), count);
  }

  // Only its extents.
  Tensor Shaped(std::string_view attribute) {
    const ir::Type type = c_.op().attribute(attribute).AsType();
    return {Encoding(type), ShapeOf(c_.builder(), type, Next(DynamicCount(type.shape())))};
  }

  Tensor Existing(std::string_view attribute) {
    const MemRef& resource = c_.memref(next_++);
    Tensor tensor = Shaped(attribute);
    tensor.resource = ByteRange(c_.builder(), resource, {}, IntOperand(c_, next_++));
    return tensor;
  }

  // It is the op's result.
  Tensor New() {
    Tensor tensor = Shaped("result_encoding");
    tensor.resource = next_ < c_.operand_count()
                          ? NewResource(c_, next_++)
                          : AllocateBytes(c_.builder(), tensor.encoding.ByteCount(tensor.shape));
    c_.SetResult(tensor.resource);
    return tensor;
  }

  Slice SliceOf(const Tensor& whole) {
    const int rank = std::ssize(whole.shape);
    Slice slice = {Next(rank), {}, Dims(rank, 1)};
    for (const Scalar& length : Next(rank)) slice.sizes.push_back(c_.builder().ReadInt(length));
    CheckNotNegative(slice.sizes);
    return slice;
  }

 private:
  OpContext& c_;
  int next_;
};

// The result is a resource like `target`, with these values.
void SetUpdated(OpContext& c, TensorOperands::Tensor target, const View& values) {
  target.resource = AllocateBytes(c.builder(), target.resource.shape()[0]);
  target.Store(c.builder(), values);
  c.SetResult(target.resource);
}

// A fill's pattern may be of any type whose bits, repeated, make an element.
Scalar Repeated(Builder& b, const Scalar& pattern, ElementType type) {
  const int width = pattern.type().bits;
  Scalar bits = b.Convert(ScalarOp::kExtU,
                          b.Convert(ScalarOp::kBitcast, pattern, ElementType::Int(width)), kI64);
  for (int filled = width; filled < type.bits; filled *= 2) bits = bits | bits << filled;
  return b.Convert(ScalarOp::kBitcast,
                   b.Convert(ScalarOp::kTruncI, bits, ElementType::Int(type.bits)), type);
}

// Storage that the caller lends for a result is no input, and holds nothing.
void ImportResource(OpContext& c) {
  const TensorOperands::Tensor result = TensorOperands(c, 1).New();
  if (c.operand(0).is_none()) return;
  CheckSameShape(c, c.tensor(0).shape(), result.shape);
  result.Store(c.builder(), c.tensor(0));
}

void ExportResource(OpContext& c) {
  c.SetResult(TensorOperands(c).Existing("source_encoding").Load(c.builder()));
}

void TensorSize(OpContext& c) {
  const TensorOperands::Tensor tensor = TensorOperands(c).Shaped("encoding");
  c.SetResult(Scalar::Index(tensor.encoding.ByteCount(tensor.shape)));
}

void EmptyTensor(OpContext& c) { TensorOperands(c).New(); }

void ConstantTensor(OpContext& c) {
  TensorOperands(c).New().Store(c.builder(), c.Constant(c.op().attribute("value")).tensor());
}

void SplatTensor(OpContext& c) {
  const TensorOperands::Tensor result = TensorOperands(c, 1).New();
  result.Store(
      c.builder(),
      c.builder().Splat(Repeated(c.builder(), c.scalar(0), result.encoding.type()), result.shape));
}

// The result may see the same bytes as another shape or type.
void CloneTensor(OpContext& c) { c.SetResult(CopyOfResource(c, 0)); }

void EncodeTensor(OpContext& c) {
  TensorOperands operands(c);
  const View values = operands.Existing("source_encoding").Load(c.builder());
  operands.New().Store(c.builder(), values);
}

void SliceOfTensor(OpContext& c) {
  TensorOperands operands(c);
  const TensorOperands::Tensor source = operands.Existing("source_encoding");
  const View values = ExtractSlice(c.builder(), source.Load(c.builder()), operands.SliceOf(source));
  const TensorOperands::Tensor result = operands.New();
  result.Store(c.builder(), FitToSlice(c.builder(), values, result.shape));
}

void FillTensor(OpContext& c) {
  Builder& b = c.builder();
  TensorOperands operands(c);
  const TensorOperands::Tensor target = operands.Existing("target_encoding");
  const Slice slice = operands.SliceOf(target);
  SetUpdated(
      c, target,
      InsertSlice(b, target.Load(b), slice,
                  b.Splat(Repeated(b, operands.Next(1)[0], target.encoding.type()), slice.sizes)));
}

void UpdateOfTensor(OpContext& c) {
  Builder& b = c.builder();
  TensorOperands operands(c);
  const TensorOperands::Tensor target = operands.Existing("target_encoding");
  const ScalarList start = operands.Next(std::ssize(target.shape));
  const View update = operands.Existing("update_encoding").Load(b);
  SetUpdated(
      c, target,
      InsertSlice(b, target.Load(b), {start, update.shape(), Dims(start.size(), 1)}, update));
}

void LoadOfTensor(OpContext& c) {
  TensorOperands operands(c);
  const View values = operands.Existing("source_encoding").Load(c.builder());
  c.SetResult(c.builder().Extract(values, operands.Next(values.rank())));
}

void StoreOfTensor(OpContext& c) {
  Builder& b = c.builder();
  TensorOperands operands(c);
  const TensorOperands::Tensor target = operands.Existing("target_encoding");
  const ScalarList indices = operands.Next(std::ssize(target.shape));
  SetUpdated(c, target, b.Insert(target.Load(b), indices, operands.Next(1)[0]));
}

// Only hal.buffer_view.assert reads it, so it need not be IREE's own number.
Scalar CodeOf(ElementType type) {
  return Scalar::Int(kI32, static_cast<int>(type.signless().kind) << 8 | type.bits);
}

void ElementTypeCode(OpContext& c) {
  c.SetResult(CodeOf(c.op().attribute("type").AsType().ScalarOrThrow()));
}

// The operands are the view, the codes of its type and of its encoding, and its extents.
void AssertBufferView(OpContext& c) {
  Builder& b = c.builder();
  const View& view = c.tensor(0);
  Dims shape;
  for (const Scalar& extent : ScalarOperandsFrom(c, 3)) shape.push_back(b.ReadInt(extent));
  const std::string_view name = c.op().attribute("message").AsString();
  if (shape != view.shape())
    Fault("{} must have the shape {}, but has {}", name, DimsToString(shape),
          DimsToString(view.shape()));
  b.Assert(Eq(c.scalar(1), CodeOf(view.type)),
           fmt::format("{} must not have elements of {}", name, view.type.ToString()));
}

}  // namespace

void AddStreamTensorOps(OpTable& table) {
  const auto add = [&](std::string_view name, Handler handler, const OpFacts& facts,
                       std::string_view types) {
    table.Add(fmt::format("stream.tensor.{}", name), std::move(handler), facts)
        .Expect(types,
                "encoding source_encoding result_encoding target_encoding update_encoding value "
                "consume");
  };
  add("import", ImportResource,
      {.role = Role::kCompute, .boundary = Boundary::kImport, .boundary_type = "result_encoding"},
      "any, index... -> memref");
  add("export", ExportResource,
      {.role = Role::kCompute, .boundary = Boundary::kExport, .boundary_type = "source_encoding"},
      "memref, index... -> any");
  add("sizeof", TensorSize, kComputes, "index... -> index");
  add("empty", EmptyTensor, kAllocates, "index... -> memref");
  add("constant", ConstantTensor, kGivesNoData, "index... -> memref");
  add("splat", SplatTensor, kComputes, "scalar, index... -> memref");
  add("clone", CloneTensor, kReshapes, "memref, index... -> memref");
  add("encode", EncodeTensor, kPicks, "memref, index... -> memref");
  add("slice", SliceOfTensor, kPicks, "memref, index... -> memref");
  add("fill", FillTensor, kComputes, "memref, scalar... -> memref");
  add("update", UpdateOfTensor, kJoins, "memref, index..., memref, index... -> memref");
  add("load", LoadOfTensor, kComputes, "memref, index... -> scalar");
  add("store", StoreOfTensor, kComputes, "memref, scalar... -> memref");

  table.Add("hal.element_type", ElementTypeCode, kGivesNoData).Expect("-> integer", "type");
  table
      .Add(
          "hal.encoding_type", [](OpContext& c) { c.SetResult(Scalar::Int(kI32, 1)); },
          kGivesNoData)
      .Expect("-> integer", "encoding");
  table.Add("hal.buffer_view.assert", AssertBufferView, kGivesNoData)
      .Expect("any, integer, integer, index... ->", "message");
}

}  // namespace runir::dialects

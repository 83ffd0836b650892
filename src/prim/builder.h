#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/prim/backend.h"
#include "src/prim/instrumentation.h"

namespace runir::prim {

// Mutable storage: what a memref, a !torch.tensor or a global refers to. It holds its current
// contents as an immutable view, so backends never see a mutation, and nothing that they do can
// cross one. Control flow carries every live buffer without being asked.
class Buffer;
using BufferPtr = std::shared_ptr<Buffer>;

// What every op's meaning is written against. It checks its arguments, throwing an Error that
// describes the mismatch, and passes the work to a backend. ops/ and scalar_math.h hold
// the conveniences that are built on it.
//
// Every method may also be used inside the body of a nest. There, If is lazy (nothing fails in the
// branch not taken) and short loops are unrolled. If the body does anything else that straight-line
// code cannot express, it is abandoned, and the nest is built again as loops over single elements.
// So, like a region, a body may be called more than once.
class Builder {
 public:
  explicit Builder(Backend& backend);
  ~Builder();

  // Attached to the primitives that follow, for errors and profiles.
  Origin origin() const { return origin_; }
  void set_origin(Origin origin) { origin_ = origin; }

  const Instrumentation& instrumentation() const { return instrumentation_; }
  void set_instrumentation(const Instrumentation& chosen) { instrumentation_ = chosen; }
  // Sends the primitives that follow to another backend, and gives the one that had them.
  Backend& ExchangeBackend(Backend& backend) { return *std::exchange(backend_, &backend); }

  bool in_body() const;
  // Whether a region may be recorded rather than run: true on the JIT engine, and in a body.
  bool records() const;
  const CallEnvironment& environment() const { return backend_->environment(); }

  // Scalars.

  // Any op but a conversion. The result has the last operand's type, or is an i1.
  Scalar Apply(ScalarOp op, std::span<const Scalar> operands);
  Scalar Apply(ScalarOp op, std::initializer_list<Scalar> operands) {
    return Apply(op, std::span(operands.begin(), operands.size()));
  }
  // A kMulF, kAddF or kSubF that the JIT may fuse with another such into an FMA, which rounds once.
  Scalar ApplyAllowingFma(ScalarOp op, std::span<const Scalar> operands);
  Scalar Convert(ScalarOp op, const Scalar& operand, ElementType to);

  // Faults with `message` unless the i1 holds.
  void Assert(const Scalar& holds, std::string_view message);
  // The same, with the integer `shown` in place of the "{}" in the message.
  void Assert(const Scalar& holds, std::string_view message, const Scalar& shown);
  // Faults unless 0 <= index < extent. Takes any integer, and returns it as an index.
  Scalar CheckIndex(const Scalar& index, int64_t extent);

  // Makes a scalar known. Free if it already is; otherwise slow, so only for what decides a shape,
  // or a path that If cannot express.
  Scalar Read(const Scalar& scalar);
  int64_t ReadInt(const Scalar& scalar) { return Read(scalar).AsInt(); }

  // Tensors. Most views need no builder: see Layout.

  View Splat(const Scalar& element, Dims shape);
  // Copies only if strides cannot express it.
  View Reshape(const View& view, const Dims& shape);
  // Row-major and covering all its storage. Copies only if it is not already.
  View Contiguous(View view);
  // Layout::Slice with a start that may be a run-time scalar. Faults if it is out of range.
  View Slice(const View& view, int axis, const Scalar& start, int64_t size, int64_t step = 1);
  // Faults if an index is out of range.
  Scalar Extract(const View& from, std::span<const Scalar> indices);
  // Move `into` in, so that its storage can be reused.
  View Insert(View into, std::span<const Scalar> indices, const Scalar& element);

  // What the body of a nest sees at one point.
  struct Point {
    std::vector<Scalar> inputs;
    std::vector<Scalar> accumulators;  // One for each output.
    std::vector<Scalar> indices;       // One for each axis.
  };
  // Gives one element for each output. It may use any scalar or view from outside.
  using BodyFunction = absl::FunctionRef<std::vector<Scalar>(const Point&)>;

  // See Nest. Each input has the shape `extents`. Move the inits in.
  std::vector<View> BuildNest(const Dims& extents, std::vector<View> inputs,
                              std::vector<Output> outputs, BodyFunction body);

  // Buffers. They are flat; a memref is a buffer, a layout and a shift.

  BufferPtr NewBuffer(View contents);
  // The contents now, as a contiguous 1-d view. Later writes do not change it.
  View Contents(const BufferPtr& buffer);
  // Replaces the contents by `update` of them. They are moved in and out, so that an Insert or a
  // nest's output can work in place. The new contents have the same element count.
  void Modify(const BufferPtr& buffer, absl::FunctionRef<View(View contents)> update);
  // Whether Modify has been called.
  bool WasWritten(const BufferPtr& buffer) const;

  // Control flow: see Backend. A known condition takes its branch at once. A region may use any
  // value from outside; carry those that it updates, and move them in. Nothing made inside may
  // escape other than by being returned, so to carry a buffer or a list, loop on Read instead.

  Values If(const Scalar& condition, Values carried, Branch then, Branch otherwise);
  Values For(const Scalar& trip_count, Values carried, LoopBody body);
  Values While(Values carried, LoopTest test, Branch body);

  View Order(const View& keys, int64_t count);
  std::vector<View> Call(HostCall call, std::span<const View> inputs);
  Value Barrier(Value value);

 private:
  struct State;

  Backend* backend_;
  Instrumentation instrumentation_;
  Origin origin_;
  std::unique_ptr<State> state_;
};

}  // namespace runir::prim

#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "runir/tensor.h"
#include "runtime/call_environment.h"
#include "src/prim/nest.h"
#include "src/prim/value.h"

namespace runir::prim {

// Work done in C++ on whole tensors: printing, checking, a client's custom op. It is never dead
// code, and calls happen in order. Scalars pass as 0-d tensors.
struct HostCall {
  struct Result {
    ElementType type;
    Dims shape;
  };

  std::string name;
  std::vector<Result> results;
  // Fills in `outputs`, which are allocated and zeroed. May throw. Plans keep it and call it again.
  std::function<void(std::span<const Tensor> inputs, std::span<const Tensor> outputs,
                     const CallEnvironment& environment)>
      function;
  Origin origin;
};

// A region of control flow. A backend may call it any number of times, and may abandon a call by
// throwing through it, so it must do nothing but build primitives.
using Branch = absl::FunctionRef<Values(Values carried)>;
using LoopBody = absl::FunctionRef<Values(Scalar counter, Values carried)>;
// Gives an i1 that says whether to go on, and the values for the body, or for the loop's results.
using LoopTest = absl::FunctionRef<std::pair<Scalar, Values>(Values carried)>;

// What an engine implements. The interpreter runs each primitive now, so all its scalars are known.
// The planner records them. The builder has already checked all arguments, and has dealt with
// everything inside the body of a nest.
class Backend {
 public:
  virtual ~Backend() = default;

  // Called by the builder's constructor. It goes into run-time scalars, and has the current origin.
  void Attach(Builder* builder) { builder_ = builder; }
  // Whether regions may be recorded rather than run.
  virtual bool records() const = 0;

  // The operands may all be known.
  virtual Scalar Apply(ScalarOp op, ElementType type, std::span<const Scalar> operands) = 0;
  virtual void Assert(const Scalar& holds, const Check& check, const Scalar& shown) = 0;
  // Fails `check` unless 0 <= index < extent, and returns the index.
  virtual Scalar CheckIndex(const Scalar& index, int64_t extent, const Check& check) = 0;

  virtual std::vector<View> RunNest(Nest nest) = 0;
  // `offset` counts from the view's own offset and shift, and is built from checked indices.
  virtual Scalar Extract(const View& from, const Scalar& offset) = 0;
  // A row-major copy of `into` with the element at the row-major `position` replaced.
  virtual View Insert(View into, const Scalar& position, const Scalar& element) = 0;
  // A 0-d view of a scalar that is not known.
  virtual View ToView(const Scalar& scalar) = 0;

  // For each row of a matrix of unsigned keys, of 32 or 64 bits, the positions of the `count`
  // least, in the keys' type. They are in order of key, and then of position. No extent is zero.
  virtual View Order(const View& keys, int64_t count) = 0;
  virtual std::vector<View> Call(const HostCall& call, std::span<const View> inputs) = 0;
  // The same value, of which nothing may be assumed when planning.
  virtual Value Barrier(Value value) = 0;
  // Makes a run-time scalar known, at a price: the plan ends here.
  virtual Scalar Read(const Scalar& scalar) = 0;

  // By default these run their regions directly, reading each bound and condition, and polling the
  // environment for a reason to stop. Carried values keep their types, but may change shape.
  virtual Values If(const Scalar& condition, Values carried, Branch then, Branch otherwise);
  // Counts from 0 to `trip_count`, an index, which may be negative for no trips.
  virtual Values For(const Scalar& trip_count, Values carried, LoopBody body);
  virtual Values While(Values carried, LoopTest test, Branch body);

  virtual const CallEnvironment& environment() const = 0;

 protected:
  Builder* builder() const { return builder_; }

 private:
  Builder* builder_ = nullptr;
};

}  // namespace runir::prim

// Compiles structured programs over single elements: what `scf`, `affine` and `cf` code becomes.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "jit/code.h"
#include "runtime/call_environment.h"
#include "src/prim/body.h"

namespace runir::jit {

// Immutable, so many threads may run it at once. It needs no scratch and allocates nothing.
struct ScalarKernel {
  Code code;
  std::vector<prim::Check> checks;

  // `arrays` has the address of each array. Throws the error of the first check that fails, or the
  // environment's reason to stop, which long loops poll for.
  void Run(void* const* arrays, const CallEnvironment& environment) const;
};

// Takes a program statement by statement. It folds constants, shares repeated work, moves invariant
// work out of loops, drops dead values, and drops checks that cannot fail: callers need do none of
// this. Misuse is an internal error. After an exception the builder can only be destroyed.
class ScalarKernelBuilder {
 public:
  // One element. It may be used in the rest of the region that made it, nested regions included.
  using Value = int32_t;
  using Values = std::vector<Value>;
  static constexpr Value kNoValue = -1;

  // A position in ScalarKernel::Run's `arrays`. One that is written overlaps no other.
  using Array = int32_t;

  ScalarKernelBuilder();
  ~ScalarKernelBuilder();

  // Numbers the arrays from 0.
  Array AddArray(ElementType type);

  Value Constant(ElementType type, uint64_t bits);
  Value Index(int64_t value) { return Constant(kI64, value); }
  // Any op on any type, with exactly the meaning of prim::Evaluate. `type` is the result's.
  Value Apply(prim::ScalarOp op, ElementType type, Value a, Value b = kNoValue, Value c = kNoValue);
  // Signless.
  ElementType TypeOf(Value value) const;

  // Offsets are i64 values that count elements. Nothing checks them here, so each must be in range
  // wherever its statement is reached. Accesses happen in order.
  Value Load(Array from, Value offset);
  void Store(Array to, Value offset, Value element);
  // The ranges may overlap.
  void Copy(Array to, Value to_offset, Array from, Value from_offset, int64_t count);
  void Fill(Array to, Value offset, int64_t count, Value element);

  // Fails `check`, showing the i64 `index`, unless 0 <= index < extent. Use the result from then
  // on.
  Value CheckIndex(Value index, int64_t extent, const prim::Check& check);
  // Fails `check` unless the i1 holds, showing the i64 `shown` if there is one.
  void Assert(Value holds, const prim::Check& check, Value shown = kNoValue);

  // As in prim::Backend, but each region is called exactly once. Carried values keep their types.
  Values If(Value condition, absl::FunctionRef<Values()> then,
            absl::FunctionRef<Values()> otherwise);
  // Counts from 0 to the i64 `trip_count`, which may be negative for no trips.
  Values For(Value trip_count, const Values& carried,
             absl::FunctionRef<Values(Value counter, const Values& carried)> body);
  // `test` gives an i1 that says whether to go on, and the values for `body` or for the results.
  Values While(const Values& carried,
               absl::FunctionRef<std::pair<Value, Values>(const Values& carried)> test,
               absl::FunctionRef<Values(const Values& passed)> body);

  // Call once, outside all regions.
  ScalarKernel Compile();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace runir::jit

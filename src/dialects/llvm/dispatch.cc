#include "src/dialects/llvm/dispatch.h"

#include <algorithm>

#include "src/dialects/bytes.h"
#include "src/dialects/llvm/address_space.h"
#include "src/prim/ops/constants.h"

namespace runir::dialects {
namespace {

// Four pointers, and 64 bytes that describe the processor. Zeros claim no feature.
constexpr int64_t kEnvironmentBytes = 96;

// A struct whose fields need no padding.
class RuntimeStruct {
 public:
  RuntimeStruct& Add(int size, int64_t value) {
    for (int byte = 0; byte < size; ++byte) bytes_.push_back(Scalar::Int(kI8, value >> (8 * byte)));
    return *this;
  }

  // Its x and y have 32 bits, and its z 16.
  RuntimeStruct& Add(Builder& b, const GridIndex& index) {
    return Add(4, b.ReadInt(index[0])).Add(4, b.ReadInt(index[1])).Add(2, b.ReadInt(index[2]));
  }

  int64_t Push(Builder& b, AddressSpace& space) const {
    return space.Push(
        {lower::Allocate(b, prim::FromElements(b, kI8, {std::ssize(bytes_)}, bytes_))});
  }

 private:
  ScalarList bytes_;
};

}  // namespace

bool IsLlvmDispatch(const ir::Function& code) {
  const std::span<const ir::Type> inputs = code.type.inputs();
  return inputs.size() == 3 &&
         std::ranges::all_of(inputs, [](ir::Type type) { return type.name() == "llvm.ptr"; });
}

void RunLlvmWorkgroup(OpContext& c, const Dispatch& dispatch, const ThreadPlace& place) {
  Builder& b = c.builder();
  AddressSpace& space = c.State<AddressSpace>();
  const int64_t mark = space.stack_mark();

  RuntimeStruct constants;
  RuntimeStruct pointers;
  RuntimeStruct lengths;
  for (const Scalar& constant : dispatch.constants) constants.Add(4, b.Read(constant).bits());
  for (const MemRef& binding : dispatch.bindings) {
    pointers.Add(8, space.Push({binding}));
    lengths.Add(8, binding.shape()[0]);
  }
  RuntimeStruct state;
  state.Add(b, place.block_size).Add(2, std::ssize(dispatch.constants)).Add(b, place.grid_size);
  state.Add(1, 1).Add(1, std::ssize(dispatch.bindings));
  for (const RuntimeStruct& list : {constants, pointers, lengths})
    state.Add(8, list.Push(b, space));
  // The rest is a reserved field, the processor's id, and local memory, of which there is none.
  RuntimeStruct workgroup;
  workgroup.Add(b, place.block_id).Add(2, 0).Add(4, 0).Add(8, 0).Add(8, 0);

  Values arguments;
  for (const int64_t address :
       {space.Push({lower::Allocate(b, prim::Zeros(b, kI8, {kEnvironmentBytes}))}),
        state.Push(b, space), workgroup.Push(b, space)}) {
    arguments.emplace_back(Scalar::Int(kI64, address));
  }
  const Scalar status = SoleScalar(c.Call(c.callee(), std::move(arguments)));
  b.Assert(Eq(status, 0), "the dispatch failed with the status {}", status);
  space.RestoreStack(mark);
}

}  // namespace runir::dialects

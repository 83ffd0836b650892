#include "src/interp/interpreter.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "runtime/element_bits.h"
#include "runtime/memory.h"
#include "runtime/result_buffer.h"
#include "src/interp/poison.h"
#include "src/interp/run_loops.h"

namespace runir::interp {
namespace {

using prim::Layout;
using prim::Scalar;
using prim::View;

// The interpreter's own storage: the only kind that it ever writes.
class Memory : public prim::Storage {
 public:
  Memory(ElementType type, int64_t count)
      : Storage(count), bytes_(AllocateBytes(count * type.bytes())) {}

  void* data() const { return bytes_.get(); }

 private:
  std::shared_ptr<void> bytes_;
};

View Allocate(ElementType type, const Dims& shape) {
  return {type, std::make_shared<Memory>(type, ElementCount(shape)), Layout::RowMajor(shape)};
}

void* DataOf(const View& view, ThreadPool* pool) {
  if (const ConstantPtr& constant = view.storage->constant()) {
    return const_cast<void*>(constant->Data(pool));
  }
  return static_cast<const Memory&>(*view.storage).data();
}

Array ArrayOf(const View& view, ThreadPool* pool) {
  Array array{view.type, DataOf(view, pool), view.storage->count(), view.layout};
  array.layout.offset += view.shift.AsInt();
  return array;
}

// Whether the view is all of its storage, in order, and nothing else can see that storage.
bool CanTakeOver(const View& view) {
  return view.storage.use_count() == 1 && !view.storage->constant() &&
         view.layout.offset + view.shift.AsInt() == 0 && view.count() == view.storage->count() &&
         view.layout.IsContiguous();
}

// A row-major view with the same elements, which may be written.
View Own(View view, const CallEnvironment& environment) {
  if (CanTakeOver(view)) {
    view.layout.offset = 0;
    view.shift = {};
    if (view.rank() != 1 || view.layout.strides[0] != 1) {
      view.layout.strides = RowMajorStrides(view.shape());
    }
    return view;
  }
  View copy = Allocate(view.type, view.shape());
  CopyOut(ArrayOf(view, environment.pool), DataOf(copy, nullptr), environment);
  return copy;
}

// Whether the nest writes every element of an output without reading any.
bool Overwrites(const prim::Nest& nest, int64_t number) {
  const prim::Output& output = nest.outputs[number];

  return output.window.count() == output.init.count() && output.window.IsContiguous() &&
         !Contains(nest.body, prim::Instruction::Kind::kAccumulator, number);
}

Tensor WrapAsTensor(const View& contiguous, ThreadPool* pool) {
  const Array array = ArrayOf(contiguous, pool);
  const int64_t first = contiguous.count() == 0 ? 0 : array.layout.offset;
  return Tensor::Wrap(array.type, array.layout.shape,
                      static_cast<char*>(array.data) + first * array.type.bytes(),
                      contiguous.storage);
}

class Interpreter final : public prim::Backend {
 public:
  explicit Interpreter(const CallEnvironment& environment) : environment_(environment) {}

  bool records() const override { return false; }
  const CallEnvironment& environment() const override { return environment_; }

  Scalar Apply(prim::ScalarOp op, ElementType type, std::span<const Scalar> operands) override {
    const ElementType operand = operands.back().type();
    uint64_t bits[3] = {};
    std::ranges::transform(operands, bits, &Scalar::bits);
    if (const int decides = PoisonOperand(op); decides >= 0 &&
                                               YieldsPoison(op, type, operand, bits[decides]) &&
                                               IsFirstNoteAt(builder()->origin())) {
      environment_.note(builder()->origin(), DescribePoison(op, type, operand, bits[decides]));
    }
    return Scalar::FromBits(type, prim::Evaluate(op, type, operand, bits[0], bits[1], bits[2]));
  }

  void Assert(const Scalar& holds, const prim::Check& check, const Scalar& shown) override {
    if (holds.bits() == 0) throw check.ToError(shown.AsInt());
  }

  Scalar CheckIndex(const Scalar& index, int64_t extent, const prim::Check& check) override {
    if (index.AsInt() < 0 || index.AsInt() >= extent) throw check.ToError(index.AsInt());
    return index;
  }

  std::vector<View> RunNest(prim::Nest nest) override {
    MemoryNest memory{.extents = nest.extents};
    for (const View& input : nest.inputs) memory.inputs.push_back(ArrayOf(input, pool()));
    for (const View& table : nest.tables) memory.tables.push_back(ArrayOf(table, pool()));
    std::vector<View> results;
    for (int64_t i = 0; i < std::ssize(nest.outputs); ++i) {
      prim::Output& output = nest.outputs[i];
      View result = !CanTakeOver(output.init) && Overwrites(nest, i)
                        ? Allocate(output.init.type, output.init.shape())
                        : Own(std::move(output.init), environment_);
      memory.outputs.push_back(
          ArrayOf({result.type, result.storage, output.window, output.shift}, pool()));
      results.push_back(std::move(result));
    }
    memory.body = std::move(nest.body);
    for (const auto& [instruction, description] : RunLoops(std::move(memory), environment_)) {
      const Origin origin =
          nest.instruction_origins.empty() ? nest.origin : nest.instruction_origins[instruction];
      if (IsFirstNoteAt(origin)) environment_.note(origin, description);
    }
    return results;
  }

  Scalar Extract(const View& from, const Scalar& offset) override {
    const int64_t position = from.layout.offset + from.shift.AsInt() + offset.AsInt();
    CheckAccess(from, position);
    return Scalar::FromBits(from.type, LoadBits(DataOf(from, pool()), position, from.type.bytes()));
  }

  View Insert(View into, const Scalar& position, const Scalar& element) override {
    View result = Own(std::move(into), environment_);
    CheckAccess(result, position.AsInt());
    StoreBits(DataOf(result, pool()), position.AsInt(), result.type.bytes(), element.bits());
    return result;
  }

  View ToView(const Scalar& scalar) override { return builder()->Splat(scalar, {}); }

  View Order(const View& keys, int64_t count) override {
    const Tensor all = ToTensor(keys, pool());
    const int64_t length = keys.shape()[1];
    const int bytes = keys.type.bytes();
    const View order = Allocate(keys.type, {keys.shape()[0], count});
    std::vector<std::pair<uint64_t, int64_t>> entries(length);
    for (int64_t row = 0; row < keys.shape()[0]; ++row) {
      environment_.Poll();
      for (int64_t i = 0; i < length; ++i) {
        entries[i] = {LoadBits(all.data(), row * length + i, bytes), i};
      }
      std::ranges::sort(entries);
      for (int64_t i = 0; i < count; ++i) {
        StoreBits(DataOf(order, nullptr), row * count + i, bytes, entries[i].second);
      }
    }
    return order;
  }

  std::vector<View> Call(const prim::HostCall& call, std::span<const View> inputs) override {
    std::vector<Tensor> arguments;
    for (const View& input : inputs) arguments.push_back(ToTensor(input, pool()));
    std::vector<View> results;
    std::vector<Tensor> outputs;
    for (const auto& [type, shape] : call.results) {
      results.push_back(Allocate(type, shape));
      outputs.push_back(WrapAsTensor(results.back(), pool()));
      std::memset(outputs.back().data(), 0, outputs.back().byte_count());
    }
    try {
      call.function(arguments, outputs, environment_);
    } catch (Error& error) {
      error.LocateAt(call.origin);
      throw;
    }
    return results;
  }

  prim::Value Barrier(prim::Value value) override { return value; }
  Scalar Read(const Scalar& scalar) override { return scalar; }

 private:
  ThreadPool* pool() const { return environment_.pool; }

  bool IsFirstNoteAt(Origin origin) {
    return environment_.note && noted_offsets_.insert(origin.offset).second;
  }

  static void CheckAccess(const View& view, int64_t position) {
    if (position < 0 || position >= view.storage->count()) {
      FailAt(ErrorKind::kFault, {}, "element {} is outside a buffer of {} elements", position,
             view.storage->count());
    }
  }

  const CallEnvironment& environment_;
  std::set<int64_t> noted_offsets_;
};

void Deliver(View view, size_t number, Tensor& result, const CallEnvironment& environment) {
  if (!result.has_value()) {
    result = WrapAsTensor(Own(std::move(view), environment), nullptr);
    return;
  }
  CheckResultBuffer(result, number, view.type, view.shape());
  CopyOut(ArrayOf(view, environment.pool), result.data(), environment);
}

class InterpretedExecutable final : public prim::Executable {
 public:
  explicit InterpretedExecutable(prim::Computation computation)
      : computation_(std::move(computation)) {}

  void Run(std::span<const Tensor> arguments, std::vector<Tensor>& results,
           const CallEnvironment& environment) override {
    Interpreter interpreter(environment);
    prim::Builder builder(interpreter);
    std::vector<View> views;
    for (const Tensor& argument : arguments) views.push_back(ViewOf(argument));
    views = computation_(builder, std::move(views));
    if (results.size() < views.size()) results.resize(views.size());
    for (size_t i = 0; i < views.size(); ++i) {
      Deliver(std::move(views[i]), i, results[i], environment);
    }
  }

 private:
  prim::Computation computation_;
};

}  // namespace

std::unique_ptr<prim::Executable> MakeExecutable(prim::Computation computation) {
  return std::make_unique<InterpretedExecutable>(std::move(computation));
}

std::unique_ptr<prim::Backend> MakeBackend(const CallEnvironment& environment) {
  return std::make_unique<Interpreter>(environment);
}

std::vector<Tensor> Evaluate(prim::Nest nest, const CallEnvironment& environment) {
  std::vector<Tensor> tensors;
  for (const View& result : Interpreter(environment).RunNest(std::move(nest))) {
    tensors.push_back(WrapAsTensor(result, nullptr));
  }
  return tensors;
}

Tensor ToTensor(const View& view, ThreadPool* pool) {
  return WrapAsTensor(view.layout.IsContiguous() ? view : Own(view, {.pool = pool}), pool);
}

View ViewOf(const Tensor& tensor) {
  return View::Of(std::make_shared<Constant>(tensor), tensor.shape());
}

}  // namespace runir::interp

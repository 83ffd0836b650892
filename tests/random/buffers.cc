#include <algorithm>

#include "tests/random/expressions.h"
#include "tests/random/steps.h"
#include "tests/random/tensors.h"

namespace runir::random {
namespace {

std::string MemRefType(const Type& type, const std::string& layout = "") {
  const std::string tensor = ToString(type);
  return "memref" + tensor.substr(6, tensor.size() - 7) + layout + ">";
}

// A box somewhere in the buffer. Gives its name and its type.
std::pair<Value, std::string> RandomSubview(Writer& w, const Value& buffer, const Dims& shape) {
  const Dims row_major = RowMajorStrides(buffer.shape());
  Dims offsets;
  int64_t offset = 0;
  for (int axis = 0; axis < buffer.rank(); ++axis) {
    offsets.push_back(w.dice().Between(0, buffer.shape()[axis] - shape[axis]));
    offset += offsets.back() * row_major[axis];
  }
  const std::string type = MemRefType(
      buffer.type.With(shape), fmt::format(", strided<[{}], offset: {}>", List(row_major), offset));
  return {w.Op({}, {}, "memref.subview {}[{}] [{}] [{}] : {} to {}", buffer, List(offsets),
               List(shape), List(Dims(shape.size(), 1)), MemRefType(buffer.type), type),
          type};
}

// The two boxes may overlap, and the op must then see its own writes.
void UpdateBoxFromBox(Writer& w, const Value& buffer) {
  Dims shape = buffer.shape();
  for (int64_t& extent : shape) extent = std::max<int64_t>(extent - w.dice().OneOf({0, 1, 9}), 1);
  const auto [from, from_type] = RandomSubview(w, buffer, shape);
  const auto [to, to_type] = RandomSubview(w, buffer, shape);
  const Values in = {w.Declare(Type::Scalar(buffer.element())),
                     w.Declare(Type::Scalar(buffer.element()))};
  w.Line("{}", fmt::format("linalg.generic {{indexing_maps = [affine_map<({0}) -> ({0})>, "
                           "affine_map<({0}) -> ({0})>], "
                           "iterator_types = [{1}]}} ins({2} : {3}) outs({4} : {5}) {{",
                           fmt::join(Along({}, Iota(buffer.rank())).coordinates, ", "),
                           fmt::join(std::vector<std::string>(buffer.rank(), "\"parallel\""), ", "),
                           from, from_type, to, to_type));
  w.Line("^bb0({}: {}, {}: {}):", in[0], in[0].type, in[1], in[1].type);
  w.Region([&] {
    const Value next = RandomExpression(w, in, buffer.element(), w.dice().Below(2));
    w.Line("linalg.yield {} : {}", next, next.type);
  });
  w.Line("}}");
}

void MoveElement(Writer& w, const Value& buffer) {
  const auto somewhere = [&] {
    Values indices;
    for (const int64_t extent : buffer.shape()) indices.push_back(w.Index(w.dice().Below(extent)));
    return Names(indices);
  };
  const Value element =
      w.Op({}, {}, "memref.load {}[{}] : {}", buffer, somewhere(), MemRefType(buffer.type));
  w.Line("memref.store {}, {}[{}] : {}", element, buffer, somewhere(), MemRefType(buffer.type));
}

}  // namespace

Value BufferStep(Writer& w) {
  // Integers, since a recurrence over floats has no useful bounds.
  const Value subject = w.Subject(1, 3);
  const Value x = subject.type.count() > 2000 ? w.Fresh({kI32, w.Shape(2, 1000)})
                                              : Convert(w, subject, w.IntegerType());
  const std::string type = MemRefType(x.type);
  const Value buffer = w.Op(x.type, {}, "memref.alloc() : {}", type);
  w.Line("bufferization.materialize_in_destination {} in writable {} : ({}, {}) -> ()", x, buffer,
         x.type, type);
  for (int64_t i = w.dice().Between(1, 3); i > 0; --i) {
    (w.dice().Percent(70) ? UpdateBoxFromBox : MoveElement)(w, buffer);
  }
  return w.Op(x.type, {}, "bufferization.to_tensor {} restrict : {} to {}", buffer, type, x.type);
}

}  // namespace runir::random

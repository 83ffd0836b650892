#include "src/lower/host_op.h"

#include <cstring>

#include "src/lower/declared.h"
#include "src/lower/memref.h"
#include "src/lower/op_context.h"

namespace runir::lower {
namespace {

using prim::View;

std::vector<prim::HostCall::Result> DescribeResults(const HostOp& host_op, const ir::Op& op,
                                                    std::span<const View> inputs) {
  std::vector<Dims> shapes;
  if (host_op.shapes) {
    std::vector<Dims> operand_shapes;
    for (const View& input : inputs) operand_shapes.push_back(input.shape());
    shapes = host_op.shapes(op, operand_shapes);
    if (shapes.size() != op.results.size()) {
      FailInvalid("'{}' has {} results, but its shape function gives {} shapes", op.name,
                  op.results.size(), shapes.size());
    }
  }
  std::vector<prim::HostCall::Result> results;
  for (const ir::Value* result : op.results) {
    const Declared declared = Declared::Of(result->type);
    const bool is_static =
        declared.kind == Value::Kind::kScalar || declared.type.has_static_shape();
    if (!declared.element || (!is_static && !host_op.shapes)) {
      FailUnsupported("a custom op cannot give '{}' without being told its shape and element type",
                      result->type.text());
    }
    const std::span<const int64_t> stated = declared.type.shape();
    results.push_back({*declared.element, host_op.shapes ? shapes[result->index]
                                                         : Dims(stated.begin(), stated.end())});
  }
  return results;
}

void RunHostOp(const std::shared_ptr<const HostOp>& host_op, OpContext& c) {
  prim::Builder& b = c.builder();
  const ir::Op& op = c.op();
  std::vector<View> inputs;
  std::vector<int> written;
  for (int i = 0; i < c.operand_count(); ++i) {
    inputs.push_back(ToTensor(b, c.operand(i)));
    if (host_op->writes.contains(i) && c.operand(i).is_memref()) written.push_back(i);
  }
  prim::HostCall call = {std::string(op.name), DescribeResults(*host_op, op, inputs)};
  for (const int i : written) call.results.push_back({inputs[i].type, inputs[i].shape()});
  call.origin = op.origin();
  call.function = [host_op, &op, written](std::span<const Tensor> in, std::span<const Tensor> out,
                                          const CallEnvironment& environment) {
    for (size_t k = 0; k < written.size(); ++k) {
      const Tensor& old = in[written[k]];
      if (old.byte_count() == 0) continue;
      std::memcpy(out[op.results.size() + k].data(), old.data(), old.byte_count());
    }
    host_op->function(op, in, out, environment);
  };

  std::vector<View> outputs = b.Call(std::move(call), inputs);
  inputs.clear();
  for (size_t k = 0; k < written.size(); ++k) {
    Store(b, c.memref(written[k]), std::move(outputs[op.results.size() + k]));
  }
  for (int i = 0; i < c.result_count(); ++i) {
    const std::optional<Value::Kind> kind = Declared::Of(c.result_type(i)).kind;
    c.SetResult(i, kind == Value::Kind::kScalar   ? Value(b.Extract(outputs[i], {}))
                   : kind == Value::Kind::kMemRef ? Value(Allocate(b, std::move(outputs[i])))
                                                  : Value(std::move(outputs[i])));
  }
}

}  // namespace

Handler MakeHostHandler(HostOp host_op) {
  return [shared = std::make_shared<const HostOp>(std::move(host_op))](OpContext& context) {
    RunHostOp(shared, context);
  };
}

}  // namespace runir::lower

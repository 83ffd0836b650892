// The builder's nests: as straight-line bodies if possible, and otherwise as loops.
#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "src/prim/builder.h"
#include "src/prim/builder_internal.h"
#include "src/prim/nest_builder.h"
#include "src/prim/ops/scan.h"
#include "src/prim/scalar_math.h"

namespace runir::prim {
namespace {

void CheckShape(std::string_view role, const Layout& layout, const Dims& extents) {
  if (layout.shape != extents) {
    FailInvalid("an {} has the shape {}, but the loops have the extents {}", role,
                DimsToString(layout.shape), DimsToString(extents));
  }
}

void CheckOperands(const Dims& extents, std::vector<View>& inputs, std::vector<Output>& outputs) {
  for (View& input : inputs) {
    CheckShape("input", input.layout, extents);
    Settle(input.layout, input.shift, input.storage->count());
  }
  for (Output& output : outputs) {
    CheckShape("output", output.window, extents);
    Settle(output.window, output.shift, output.init.count());
    Settle(output.init.layout, output.init.shift, output.init.storage->count());
  }
}

std::vector<Scalar> CallBody(Builder& b, Builder::BodyFunction body, const Builder::Point& point) {
  const absl::Cleanup restore_origin = [&b, origin = b.origin()] { b.set_origin(origin); };
  std::vector<Scalar> results = body(point);
  if (results.size() != point.accumulators.size()) {
    FailInvalid("the body yields {} values for {} outputs", results.size(),
                point.accumulators.size());
  }
  for (size_t i = 0; i < results.size(); ++i) {
    CheckElementType(results[i], point.accumulators[i].type());
  }
  return results;
}

Builder::Point PointOf(NestBuilder& body, int rank, std::span<const View> inputs,
                       std::span<const Output> outputs) {
  Builder::Point point;
  for (const View& input : inputs) point.inputs.push_back(body.Input(input));
  for (int i = 0; i < std::ssize(outputs); ++i) {
    point.accumulators.push_back(body.Accumulator(i, outputs[i].init.type));
  }
  for (int axis = 0; axis < rank; ++axis) point.indices.push_back(body.Index(axis));
  return point;
}

Scalar PositionIn(const Output& output, Scalars indices) {
  Scalar position = output.shift + output.window.offset;
  for (size_t axis = 0; axis < indices.size(); ++axis) {
    position = position + indices[axis] * output.window.strides[axis];
  }
  return position;
}

std::vector<View> BuildLoops(Builder& b, const Dims& extents, std::span<const View> inputs,
                             std::vector<Output> outputs, Builder::BodyFunction body) {
  std::vector<Layout> layouts;
  Values flat;
  for (Output& output : outputs) {
    View init = b.Contiguous(std::move(output.init));
    layouts.push_back(init.layout);
    flat.emplace_back(init.With(Layout::RowMajor({init.count()})));
  }
  flat = ForEachPoint(b, extents, std::move(flat), [&](Scalars indices, Values carried) {
    Builder::Point point{.indices = {indices.begin(), indices.end()}};
    for (const View& input : inputs) point.inputs.push_back(b.Extract(input, indices));
    std::vector<Scalar> positions;
    for (size_t i = 0; i < outputs.size(); ++i) {
      positions.push_back(PositionIn(outputs[i], indices));
      point.accumulators.push_back(b.Extract(std::get<View>(carried[i]), {&positions[i], 1}));
    }
    const std::vector<Scalar> results = CallBody(b, body, point);
    for (size_t i = 0; i < outputs.size(); ++i) {
      carried[i] = b.Insert(std::get<View>(std::move(carried[i])), {&positions[i], 1}, results[i]);
    }
    return carried;
  });

  std::vector<View> results;
  for (size_t i = 0; i < flat.size(); ++i) {
    results.push_back(b.Contiguous(std::get<View>(std::move(flat[i]))).With(layouts[i]));
  }
  return results;
}

}  // namespace

std::vector<View> Builder::BuildNest(const Dims& extents, std::vector<View> inputs,
                                     std::vector<Output> outputs, BodyFunction body) {
  LeaveBody(*this);
  CheckOperands(extents, inputs, outputs);
  std::vector<View> results;
  if (ElementCount(extents) == 0) {
    for (Output& output : outputs) results.push_back(Contiguous(std::move(output.init)));
    return results;
  }

  std::optional<Nest> nest;
  try {
    NestBuilder body_builder(*this, *backend_, extents);
    state_->body = &body_builder;
    const absl::Cleanup leave = [this] { state_->body = nullptr; };
    const Point point = PointOf(body_builder, static_cast<int>(extents.size()), inputs, outputs);
    const std::vector<Scalar> yielded = CallBody(*this, body, point);
    nest = std::move(body_builder).Finish(yielded);
  } catch (const NeedsLoops&) {
    // The loops are built below, outside the handler.
  }
  if (!nest) return BuildLoops(*this, extents, inputs, std::move(outputs), body);

  inputs.clear();  // An input that the body ignores must not keep an output from working in place.
  std::vector<ElementType> types;
  for (const Output& output : outputs) types.push_back(output.init.type);
  nest->outputs = std::move(outputs);
  results = backend_->RunNest(*std::move(nest));
  for (size_t i = 0; i < results.size(); ++i) results[i].type = types[i];
  return results;
}

}  // namespace runir::prim

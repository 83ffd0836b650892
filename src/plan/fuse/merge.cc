#include "src/plan/fuse/merge.h"
#include "src/prim/body_builder.h"

#include <algorithm>

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

// Moves the producer's inputs and tables to the consumer, and renumbers its bodies to match.
void MoveOperands(Nest& producer, Nest& consumer) {
  for (Body* body : producer.bodies()) {
    for (Instruction& instruction : body->instructions) {
      if (instruction.kind == Kind::kInput) instruction.immediate += std::ssize(consumer.inputs);
      if (instruction.kind == Kind::kLoad) instruction.immediate += std::ssize(consumer.tables);
    }
  }
  std::ranges::move(producer.inputs, std::back_inserter(consumer.inputs));
  std::ranges::move(producer.tables, std::back_inserter(consumer.tables));
}

}  // namespace

std::optional<Nest> Align(const Graph& graph, Nest& consumer, int input, const Nest& producer,
                          bool append_row) {
  const ArrayId array = consumer.inputs[input].array;
  const prim::Layout& written = producer.WindowOf(array).layout;
  const std::optional<DenseAxes> dense = DenseAxesOf(written, graph.arrays[array].count);
  if (!dense) return std::nullopt;
  std::optional<Coordinates> coordinates = Locate(consumer, consumer.inputs[input].layout, *dense);
  if (!coordinates) return std::nullopt;

  if (append_row) AppendAxes(consumer, {&producer.extents.back(), 1});
  if (producer.is_row() && written.strides.back() == 0) {
    coordinates->back() = AxisCoordinate(consumer.rank() - 1);
  }
  for (int axis = producer.parallel_rank(); axis < producer.rank(); ++axis) {
    (*coordinates)[axis] = AxisCoordinate(consumer.rank() + axis - producer.parallel_rank());
  }
  if (producer.is_reduction()) {
    AppendAxes(consumer, producer.reduction_extents());
    consumer.reduction_rank = producer.reduction_rank;
  }
  Nest aligned = producer;
  Reindex(aligned, consumer.extents, consumer.parallel_rank(), *coordinates);
  return aligned;
}

void Merge(const Graph& graph, Nest& consumer, Nest producer, const std::vector<bool>& keep) {
  std::vector<int> sources;  // For each input, the producer's output that it reads, or -1.
  for (const Access& input : consumer.inputs) {
    const auto found = std::ranges::find(producer.outputs, input, &Output::window);
    sources.push_back(found == producer.outputs.end() ? -1 : found - producer.outputs.begin());
  }
  const auto source_of = [&](const Instruction& instruction) {
    return instruction.kind == Kind::kInput ? sources[instruction.immediate] : -1;
  };
  MoveOperands(producer, consumer);

  const bool keeps_any = std::ranges::count(keep, true) > 0;
  for (Body* body : consumer.bodies()) {
    const bool stores = keeps_any && body == &consumer.body;
    if (!stores && std::ranges::none_of(body->instructions,
                                        [&](const Instruction& i) { return source_of(i) >= 0; })) {
      continue;
    }
    BodyBuilder builder;
    const std::vector<BodyBuilder::Id> produced = builder.Append(producer.body);
    std::vector<BodyBuilder::Id> results = builder.Append(*body, [&](const Instruction& i) {
      return source_of(i) >= 0 ? produced[source_of(i)] : BodyBuilder::kNone;
    });
    for (size_t k = 0; stores && k < keep.size(); ++k) {
      if (!keep[k]) continue;
      results.push_back(produced[k]);
      consumer.outputs.push_back(producer.outputs[k]);
    }
    *body = builder.Finish(results);
  }
  if (!producer.update.results.empty()) {
    consumer.start = std::move(producer.start);
    consumer.update = std::move(producer.update);
  }
  consumer.origins.insert(consumer.origins.begin(), producer.origins.begin(),
                          producer.origins.end());
  SimplifyBodies(graph, consumer);
}

}  // namespace runir::plan

#include "src/plan/kernels/deferred_gathers.h"

#include <algorithm>
#include <utility>

#include "src/plan/kernels/deferred.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

// Decoding one element at a time is slow, so a map that reads more of its table has that expanded.
constexpr int64_t kLeastElementsPerGathered = 16;

// Writes a map's body anew, with each load from a deferred constant replaced by its recipe.
class GatherDecoder {
 public:
  using Id = prim::BodyBuilder::Id;

  GatherDecoder(Graph& graph, Nest& map) : graph_(graph), map_(map), b_(map.extents) {}

  bool Suits(const Access& table) const {
    const Array& array = graph_.arrays[table.array];
    return table.shift == kNoArray && DeferredConstant::Of(array.constant) != nullptr &&
           ElementCount(map_.extents) <= array.count / kLeastElementsPerGathered;
  }

  void Run() {
    const std::vector<Id> results = b_.Append(map_.body, [&](const Instruction& load) {
      if (load.kind != Instruction::Kind::kLoad) return prim::BodyBuilder::kNone;
      const Access table = map_.tables[load.immediate];
      if (!Suits(table)) return prim::BodyBuilder::kNone;
      return Load(table.array, With(ScalarOp::kAddI, load.operands[0], table.layout.offset));
    });
    map_.body = b_.Finish(results);
    SimplifyBodies(graph_, map_);
  }

 private:
  Id With(ScalarOp op, Id value, int64_t constant) {
    return b_.Apply(op, value, b_.Constant(kI64, constant));
  }

  Id Load(ArrayId id, Id offset) {
    const Array array = graph_.arrays[id];
    if (const DeferredConstant* deferred = DeferredConstant::Of(array.constant)) {
      const Nest recipe = deferred->RecipeIn(graph_, id);
      if (IsInvertible(recipe)) return Decode(recipe, offset);
    }
    if (array.count == 1) {
      uint64_t bits = 0;
      array.constant->Read(0, 1, &bits);
      return b_.Constant(array.type, bits);
    }
    const auto [table, is_new] = tables_.try_emplace(array.constant.get(), std::ssize(map_.tables));
    if (is_new) map_.tables.push_back({id, prim::Layout::RowMajor({array.count})});
    return b_.Add({.kind = Instruction::Kind::kLoad,
                   .type = array.type,
                   .operands = {offset, -1, -1},
                   .immediate = table->second});
  }

  Id LoadAt(const Access& access, std::span<const Id> point) {
    Id offset = b_.Constant(kI64, access.layout.offset);
    for (size_t axis = 0; axis < point.size(); ++axis) {
      offset = b_.Apply(ScalarOp::kAddI, offset,
                        With(ScalarOp::kMulI, point[axis], access.layout.strides[axis]));
    }
    return Load(access.array, offset);
  }

  // Whether dividing an offset by the window's strides in turn gives the point that wrote it.
  static bool IsInvertible(const Nest& recipe) {
    const auto& [window, init] = recipe.outputs[0];
    int64_t span = 0;
    for (int axis = recipe.rank(); axis-- > 0;) {
      if (window.layout.strides[axis] <= span) return false;
      span += window.layout.strides[axis] * (recipe.extents[axis] - 1);
    }
    const auto is_shifted = [](const Access& access) { return access.shift != kNoArray; };
    return recipe.tables.empty() && !is_shifted(init) &&
           std::ranges::none_of(recipe.inputs, is_shifted);
  }

  Id Decode(const Nest& recipe, Id offset) {
    const auto& [window, init] = recipe.outputs[0];
    const bool is_partial = recipe.outputs[0].is_partial();
    std::vector<Id> point;
    Id rest = With(ScalarOp::kSubI, offset, window.layout.offset);
    Id found = b_.Constant(kI64, window.layout.offset);
    if (is_partial) rest = With(ScalarOp::kMaxS, rest, 0);
    for (int axis = 0; axis < recipe.rank(); ++axis) {
      const int64_t stride = window.layout.strides[axis];
      // An offset outside the window gives some point inside it, whose value is not used.
      point.push_back(
          With(ScalarOp::kMinS, With(ScalarOp::kDivU, rest, stride), recipe.extents[axis] - 1));
      rest = With(ScalarOp::kRemU, rest, stride);
      found = b_.Apply(ScalarOp::kAddI, found, With(ScalarOp::kMulI, point.back(), stride));
    }
    const Id value = b_.Append(recipe.body, [&](const Instruction& instruction) {
      if (instruction.kind == Instruction::Kind::kIndex) return point[instruction.immediate];
      if (instruction.kind != Instruction::Kind::kInput) return prim::BodyBuilder::kNone;
      return LoadAt(recipe.inputs[instruction.immediate], point);
    })[0];
    if (!is_partial) return value;
    const Id before = LoadAt(
        {init.array, {{1}, {init.layout.IsSplat() ? 0 : 1}, init.layout.offset}}, {&offset, 1});
    return b_.Apply(ScalarOp::kSelect, b_.Apply(ScalarOp::kEqI, found, offset), value, before);
  }

  Graph& graph_;
  Nest& map_;
  prim::BodyBuilder b_;
  absl::flat_hash_map<const Constant*, int64_t> tables_;  // Those that it has added to the map.
};

}  // namespace

void DecodeGatheredCodes(Graph& graph) {
  for (Nest& nest : graph.nests) {
    if (nest.tables.empty() || !nest.is_map()) continue;
    GatherDecoder decoder(graph, nest);
    if (std::ranges::any_of(nest.tables, [&](const Access& table) { return decoder.Suits(table); }))
      decoder.Run();
  }
}

}  // namespace runir::plan

#include "src/plan/kernels/quantised.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "jit/tile/kernel.h"
#include "runtime/element_bits.h"
#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/layouts.h"
#include "src/plan/fuse/merge.h"
#include "src/plan/kernels/deferred.h"
#include "src/prim/body_builder.h"

namespace runir::plan {
namespace {

using prim::BodyBuilder;
using Kind = Instruction::Kind;

constexpr int kLeastCodeBits = 2;
// Sums and differences of a few such integers are exact in f32.
constexpr int64_t kMostExactInteger = 1 << 21;
constexpr int64_t kMostIntegerInBF16 = 256;

bool IsWithin(prim::Range range, int64_t most) { return range.low >= -most && range.high <= most; }

bool IsToFloat(const Instruction& instruction) {
  return instruction.applies(ScalarOp::kSToF) || instruction.applies(ScalarOp::kUToF);
}

// A map over the nest's axes, perhaps split, that computes the rhs from what is stored.
Nest InlineRecipes(Graph& graph, const Nest& nest, const Access& rhs) {
  Nest map = MakeCopy(graph, rhs, {graph.AddArray({kF32}), rhs.layout}, nest.origins);
  map.outputs.clear();
  for (int input = 0; input < std::ssize(map.inputs); ++input) {
    const ArrayId array = map.inputs[input].array;
    const DeferredConstant* deferred = DeferredConstant::Of(graph.arrays[array].constant);
    if (deferred == nullptr) continue;
    const Nest recipe = deferred->RecipeIn(graph, array);
    if (!recipe.can_be_inlined() || !recipe.tables.empty()) continue;
    std::optional<Nest> aligned = Align(graph, map, input, recipe);
    if (!aligned || aligned->outputs[0].window != map.inputs[input]) continue;
    Merge(graph, map, *std::move(aligned));
    input = -1;  // Merging renumbers the inputs.
  }
  return map;
}

// Follows the body of such a map from its result back to the codes.
class DecodingMatcher {
 public:
  DecodingMatcher(Codegen& codegen, Nest map, Nest& nest)
      : codegen_(codegen),
        map_(std::move(map)),
        code_(map_.body.instructions),
        ranges_(RangesInBody(codegen.graph, map_)),
        nest_(nest) {
    for (const Instruction& instruction : code_) axes_.push_back(AxesOf(instruction));
  }

  // Adds the parameters to the nest's inputs, and last the codes.
  std::optional<Decoding> Run() {
    int32_t id = map_.body.results[0];
    while (code_[id].type.is_float() && code_[id].type.bits > kMostCodeBits &&
           !IsToFloat(code_[id])) {
      if (code_[id].type.bits > 32 || !PeelStage(id)) return std::nullopt;
    }
    if (code_[id].type.is_float() && code_[id].type.bits <= kMostCodeBits) {
      decoding_.format = {.type = code_[id].type};
      stages_.push_back({{ScalarOp::kConvertF, code_[id].type}});
    } else if (code_[id].type.bits > 32 || !PeelIntegers(id)) {
      return std::nullopt;
    }
    for (auto stage = stages_.rbegin(); stage != stages_.rend(); ++stage) AddStage(*stage);
    nest_.inputs.push_back(Store(id, code_[id].type));
    return decoding_;
  }

 private:
  struct FoundStage {
    Decoding::Stage stage;
    int32_t parameter = -1;  // In the body.
  };

  uint64_t AxesOf(const Instruction& instruction) const {
    uint64_t axes = instruction.kind == Kind::kIndex ? uint64_t{1} << instruction.immediate : 0;
    for (const int32_t operand : instruction.operands) axes |= operand < 0 ? 0 : axes_[operand];
    for (int axis = 0; instruction.kind == Kind::kInput && axis < map_.rank(); ++axis) {
      axes |= uint64_t{map_.inputs[instruction.immediate].layout.strides[axis] != 0} << axis;
    }
    return axes;
  }

  // Which operand of a binary op has the codes, if the other is the same for many of them; else -1.
  int OperandWithCodes(int32_t id) const {
    const auto has_codes = [&](int k) { return axes_[code_[id].operands[k]] == axes_[id]; };
    return has_codes(0) == has_codes(1) ? -1 : has_codes(1);
  }

  bool PeelStage(int32_t& id) {
    const Instruction& instruction = code_[id];
    if (instruction.kind != Kind::kApply || !prim::TakesFloats(instruction.op)) return false;
    const int arity = prim::ArityOf(instruction.op);
    const int from = arity == 1 ? 0 : arity == 2 ? OperandWithCodes(id) : -1;
    if (from < 0) return false;
    stages_.push_back({{instruction.op, instruction.type, -1, from == 1},
                       arity == 1 ? -1 : instruction.operands[1 - from]});
    id = instruction.operands[from];
    return true;
  }

  // From a conversion to float, goes back through extensions and a zero point that cannot wrap.
  bool PeelIntegers(int32_t& id) {
    bool is_signed = code_[id].op == ScalarOp::kSToF;
    if (code_[id].type != kF32) stages_.push_back({{ScalarOp::kConvertF, code_[id].type}});
    const size_t float_stages = stages_.size();
    for (id = code_[id].operands[0];;) {
      const Instruction& instruction = code_[id];
      if (instruction.applies(ScalarOp::kExtU) ||
          (is_signed && instruction.applies(ScalarOp::kExtS))) {
        is_signed = instruction.op == ScalarOp::kExtS;
      } else if (is_signed && stages_.size() == float_stages && SubtractsZeroPoint(id)) {
        stages_.push_back({{ScalarOp::kSubF, kF32}, instruction.operands[1]});
      } else {
        break;
      }
      id = instruction.operands[0];
    }
    prim::Range range = ranges_[id];
    if (!IsWithin(range, kMostExactInteger)) return false;
    if (!is_signed && !range.non_negative()) {
      if (code_[id].type.bits > kMostCodeBits) return false;
      range = {0, static_cast<int64_t>(WidthMask(code_[id].type.bits))};
    }
    const unsigned width = std::bit_width(static_cast<uint64_t>(range.high - range.low));
    const int bits = std::max<int>(std::bit_ceil(width), kLeastCodeBits);
    decoding_.format = {code_[id].type, is_signed, bits, range.low};
    decoding_.centre = -range.low;
    return bits <= kMostCodeBits;
  }

  bool SubtractsZeroPoint(int32_t id) const {
    if (!code_[id].applies(ScalarOp::kSubI) || OperandWithCodes(id) != 0) return false;
    const prim::Range codes = ranges_[code_[id].operands[0]];
    const prim::Range zero = ranges_[code_[id].operands[1]];
    const prim::Range any = prim::Range::Any(code_[id].type);
    return IsWithin(codes, kMostExactInteger) && IsWithin(zero, kMostExactInteger) &&
           codes.low - zero.high >= any.low && codes.high - zero.low <= any.high;
  }

  void AddStage(FoundStage found) {
    auto& [stage, parameter] = found;
    if (parameter < 0) return decoding_.stages.push_back(stage);
    if (const std::optional<int64_t> whole = SmallInteger(parameter);
        whole && decoding_.stages.empty() && stage.op == ScalarOp::kSubF &&
        !stage.parameter_is_first) {
      decoding_.centre += *whole;
      return;
    }
    while (IsWidening(map_.body, code_[parameter])) parameter = code_[parameter].operands[0];
    const Instruction& value = code_[parameter];
    ElementType type = value.type.is_float() ? jit::PanelTypeFor(value.type) : kF32;
    if (value.type.is_integer() || IsToFloat(value)) {
      const int32_t integer = value.type.is_integer() ? parameter : value.operands[0];
      const prim::Range range = ranges_[integer];
      const bool is_negative = value.applies(ScalarOp::kUToF) && !range.non_negative();
      if (is_negative ? WidthMask(code_[integer].type.bits) <= kMostIntegerInBF16
                      : IsWithin(range, kMostIntegerInBF16))
        type = kBF16;
    }
    stage.parameter = static_cast<int>(nest_.inputs.size());
    nest_.inputs.push_back(Store(parameter, type));
    decoding_.stages.push_back(stage);
  }

  std::optional<int64_t> SmallInteger(int32_t id) const {
    const Instruction& instruction = code_[id];
    if (instruction.kind != Kind::kConstant) return std::nullopt;
    const double value = instruction.type.is_float()
                             ? BitsToDouble(instruction.type, instruction.immediate)
                             : static_cast<double>(ranges_[id].low);
    if (!(std::abs(value) <= kMostIntegerInBF16) || value != std::trunc(value)) return std::nullopt;
    return static_cast<int64_t>(value);
  }

  // An access to a constant that holds a value of the body, as a `type` that keeps it exactly.
  Access Store(int32_t id, ElementType type) {
    const Instruction& value = code_[id];
    if (value.kind == Kind::kInput && value.type == type) return map_.inputs[value.immediate];
    Nest part = map_;
    part.body.results = {id};
    BodyBuilder builder;
    BodyBuilder::Id result = builder.Append(part.body)[0];
    if (value.type != type) {
      result = builder.Convert(value.type.is_float() ? ScalarOp::kConvertF : ScalarOp::kSToF,
                               result, type);
    }
    part.body = builder.Finish({{result}});
    part.DropUnusedOperands();
    Access stored = {.layout = {map_.extents, Dims(map_.rank())}};
    int64_t count = 1;
    for (int axis = map_.rank(); axis-- > 0;) {
      if (axes_[id] >> axis & 1)
        stored.layout.strides[axis] = std::exchange(count, count * map_.extents[axis]);
    }
    stored.array = codegen_.graph.AddArray({type, count});
    part.outputs = {{.window = stored}};
    DropRepeats(part, 0);
    Normalize(part);
    codegen_.fold(part);
    return stored;
  }

  Codegen& codegen_;
  const Nest map_;
  const std::vector<Instruction>& code_;
  const std::vector<prim::Range> ranges_;
  std::vector<uint64_t> axes_;  // For each value, those along which it varies.
  Nest& nest_;
  std::vector<FoundStage> stages_;  // Last first.
  Decoding decoding_;
};

BodyBuilder::Id ConvertFloat(BodyBuilder& builder, BodyBuilder::Id value, ElementType type) {
  return builder[value].type == type ? value : builder.Convert(ScalarOp::kConvertF, value, type);
}

}  // namespace

std::optional<Decoding::Linear> Decoding::AsLinear() const {
  Linear linear;
  for (const Stage& stage : stages) {
    if (stage.type != kF32 || linear.scales >= 0) return std::nullopt;
    if (stage.op == ScalarOp::kMulF) {
      linear.scales = stage.parameter;
    } else if (stage.op == ScalarOp::kSubF && !stage.parameter_is_first && linear.offsets < 0) {
      linear.offsets = stage.parameter;
    } else {
      return std::nullopt;
    }
  }
  return linear;
}

std::optional<Decoding> ReadCodes(Codegen& codegen, Nest& nest, Contraction& roles) {
  Graph& graph = codegen.graph;
  const Access& rhs = nest.inputs[roles.rhs];
  // A convolution uses each weight so often that it is better expanded.
  if (SumType(nest) != kF32 || !graph.is_constant(rhs) ||
      nest.inputs[roles.lhs].layout.MayOverlap() ||
      (!DeferredConstant::Of(graph.arrays[rhs.array].constant) &&
       graph.type(rhs).bits > kMostCodeBits)) {
    return std::nullopt;
  }
  Nest map = InlineRecipes(graph, nest, rhs);
  Nest split = nest;
  for (int axis = 0; axis < map.rank(); ++axis) {
    if (split.extents[axis] != map.extents[axis])
      SplitAxis(split, axis, split.extents[axis] / map.extents[axis]);
  }
  std::optional<Decoding> decoding = DecodingMatcher(codegen, std::move(map), split).Run();
  if (!decoding) return std::nullopt;

  const int codes = static_cast<int>(split.inputs.size()) - 1;
  SortAxesByStride(split, roles.lhs, split.parallel_rank(), split.rank());
  MergeAxes(split);
  CodeFormat& format = decoding->format;
  while (split.extents.back() % format.per_word() != 0) {
    if ((format.bits *= 2) > kMostCodeBits) return std::nullopt;
  }
  const Dims& strides = split.inputs[codes].layout.strides;
  const auto varies_in_group = [&](const Decoding::Stage& stage) {
    return stage.parameter >= 0 && split.inputs[stage.parameter].layout.strides.back() != 0;
  };
  const std::optional<Contraction> chosen = ChooseRoles(graph, split, roles.lhs, codes);
  if (!chosen || chosen->rhs != codes || split.extents[chosen->column_axis] < jit::kPanelColumns ||
      strides.back() == 0 || std::ranges::any_of(decoding->stages, varies_in_group)) {
    return std::nullopt;
  }
  nest = std::move(split);
  roles = *chosen;
  return decoding;
}

void JoinCodes(Nest& copy, const CodeFormat& format) {
  const int last = copy.rank() - 1;
  const int64_t distance = copy.inputs[0].layout.strides[last];
  KeepEvery(copy, last, 0, format.per_word());
  BodyBuilder b;
  BodyBuilder::Id word = b.Constant(kI32, 0);
  for (int64_t k = 0; k < format.per_word(); ++k) {
    if (k > 0) {
      copy.inputs.push_back(copy.inputs.back());
      copy.inputs.back().layout.offset += distance;
    }
    BodyBuilder::Id code = b.Input(format.type, k);
    if (format.type.is_float())
      code = b.Convert(ScalarOp::kBitcast, code, ElementType::Int(format.type.bits));
    if (format.type.bits != 32) {
      const ScalarOp extend = format.is_signed ? ScalarOp::kExtS : ScalarOp::kExtU;
      code = b.Convert(format.type.bits > 32 ? ScalarOp::kTruncI : extend, code, kI32);
    }
    code = b.Apply(ScalarOp::kSubI, code, b.Constant(kI32, static_cast<uint32_t>(format.lowest)));
    word = b.Apply(ScalarOp::kOr, word,
                   b.Apply(ScalarOp::kShl, code, b.Constant(kI32, k * format.bits)));
  }
  copy.body = b.Finish({{word}});
}

Nest DecodingMap(const Graph& graph, const Nest& box, int codes, const Decoding& decoding,
                 const Access& weights) {
  const CodeFormat& format = decoding.format;
  Nest map;
  map.extents = box.extents;
  map.inputs = box.inputs;
  BodyBuilder b;
  std::vector<BodyBuilder::Id> results;
  for (int64_t k = 0; k < format.per_word(); ++k) {
    BodyBuilder::Id value =
        b.Apply(ScalarOp::kShrU, b.Input(kI32, codes), b.Constant(kI32, k * format.bits));
    if (format.type.is_float()) {
      value = b.Convert(ScalarOp::kTruncI, value, ElementType::Int(format.type.bits));
      value = b.Convert(ScalarOp::kBitcast, value, format.type);
    } else {
      value = b.Apply(ScalarOp::kAnd, value, b.Constant(kI32, WidthMask(format.bits)));
      value = b.Apply(ScalarOp::kSubF, b.Convert(ScalarOp::kSToF, value, kF32),
                      b.Float(kF32, static_cast<double>(decoding.centre)));
    }
    for (const auto& [op, type, number, is_first] : decoding.stages) {
      if (number < 0) {
        value = op == ScalarOp::kConvertF ? ConvertFloat(b, value, type) : b.Apply(op, value);
        continue;
      }
      const auto parameter = ConvertFloat(b, b.Input(graph.type(box.inputs[number]), number), type);
      value = is_first ? b.Apply(op, parameter, value) : b.Apply(op, value, parameter);
    }
    results.push_back(value);
    map.outputs.push_back({.window = weights});
    map.outputs.back().window.layout.offset += k * weights.layout.strides.back();
  }
  map.body = b.Finish(results);
  map.DropUnusedOperands();
  KeepEvery(map, map.rank() - 1, 0, format.per_word());
  return map;
}

}  // namespace runir::plan

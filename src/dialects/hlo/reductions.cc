// The ops of StableHLO that apply a region to elements: reductions, windows, maps and sorts.
#include <cmath>

#include "runtime/element_bits.h"
#include "src/dialects/hlo/hlo.h"
#include "src/prim/ops/scatter.h"
#include "src/prim/ops/sort.h"
#include "src/prim/ops/window.h"

namespace runir::dialects::hlo {
namespace {

// A window up to this long is reduced in vectors sooner than it is scanned.
constexpr int64_t kLongestDirectWindow = 16;

// Whether the region only adds its two arguments.
bool IsSum(const ir::Op& op) {
  const ir::Block& body = op.body();
  if (body.ops.size() != 2 || body.arguments.size() != 2) return false;
  const ir::Op& add = *body.ops[0];
  return add.name == "stablehlo.add" && std::ranges::is_permutation(add.operands, body.arguments) &&
         std::ranges::equal(body.terminator().operands, add.results);
}

// The inputs and the initial values of a reduction, in the types of its results.
struct Reduction {
  explicit Reduction(const TensorCall& c) : inputs(PartsOf(c, 0, c.size() / 2)) {
    const Views starts = PartsOf(c, c.size() / 2, c.size() / 2);
    if (starts.size() != inputs.size() || c.size() != 2 * c.context.result_count()) {
      FailInvalid("each result needs an input and an initial value");
    }
    for (const ir::Value* result : c.op.results) {
      for (int part = 0; part <= int{ir::IsComplex(result->type)} && inits.size() < inputs.size();
           ++part) {
        View& input = inputs[inits.size()];
        CheckSameShape(c.context, input.shape(), inputs[0].shape());
        if (!ir::IsQuantized(result->type))
          input = To(c.b, input, ir::StoredTypeOrThrow(result->type));
        inits.push_back(Cast(c.b.Extract(starts[inits.size()], {}), input.type));
      }
    }
    if (inits.size() != inputs.size()) FailInvalid("the results do not suit the operands");
  }

  Views Along(const TensorCall& c, const Dims& axes) const {
    Views results;
    if (IsSum(c.op) && inputs[0].type.is_float()) {
      for (size_t i = 0; i < inputs.size(); ++i)
        results.push_back(AddInit(c.b, Sum(c.b, inputs[i], axes), i));
    } else {
      std::vector<prim::Output> outputs;
      for (const Scalar& init : inits)
        outputs.push_back(ReducedOutput(c.b.Splat(init, {}), inputs[0].shape(), axes));
      results = c.b.BuildNest(
          inputs[0].shape(), inputs, std::move(outputs), [&](const Builder::Point& point) {
            ScalarList elements = point.accumulators;
            elements.insert(elements.end(), point.inputs.begin(), point.inputs.end());
            return RunOnElements(c, 0, elements);
          });
    }
    for (View& result : results) result = Squeeze(result, axes);
    return JoinParts(c.b, c.op.results, results);
  }

  // `sums` may be wider than the result.
  View AddInit(Builder& b, const View& sums, size_t i) const {
    if (IsKnownToBe(inits[i], 0)) return To(b, sums, inputs[i].type);
    return MapTo(b, {sums}, inputs[i].type,
                 [&](Scalars e) { return e[0] + Cast(inits[i], e[0].type()); });
  }

  Views inputs;
  ScalarList inits;
};

TensorResults ReduceOp(TensorCall& c) {
  const Reduction reduction(c);
  return reduction.Along(c, CheckedAxes(c.Ints("dimensions"), reduction.inputs[0].rank()));
}

prim::Window WindowOf(const TensorCall& c, int rank) {
  const auto list = [&](std::string_view name) { return AllPositive(name, c.Ints(name, rank, 1)); };
  auto [low, high] = UnzipPaddings("padding", c.Ints("padding", 2 * static_cast<size_t>(rank), 0));
  return {list("window_dimensions"), list("window_strides"), list("window_dilations"),
          std::move(low), std::move(high)};
}

View SlideOrEmpty(Builder& b, const prim::Window& window, const View& x, const Scalar& padding) {
  const Dims counts = WindowCounts(window, x.shape());
  return ElementCount(counts) == 0 ? Zeros(b, x.type, Join(counts, window.kernel))
                                   : window.Slide(b, x, counts, padding);
}

// The scan that gives the same as the windows do, if each reaches from an element to one end of a
// long axis. That needs an initial value of which further copies change nothing.
std::optional<View> AsScan(const TensorCall& c, const Reduction& reduction,
                           const prim::Window& window) {
  const View& x = reduction.inputs[0];
  const int axis = std::ranges::max_element(window.kernel) - window.kernel.begin();
  if (reduction.inputs.size() != 1 || x.rank() == 0 || x.shape()[axis] <= kLongestDirectWindow)
    return std::nullopt;
  const Dims ones(x.rank(), 1);
  const Dims none(x.rank());
  const Dims reach = prim::Replaced(none, axis, x.shape()[axis] - 1);
  const bool is_forward = window.low == reach && window.high == none;
  if (window.kernel != prim::Replaced(ones, axis, x.shape()[axis]) || window.stride != ones ||
      window.dilation != ones || !(is_forward || (window.low == none && window.high == reach))) {
    return std::nullopt;
  }
  const auto combine = [&](const Scalar& a, const Scalar& b) {
    return RunOnElements(c, 0, std::array{a, b})[0];
  };
  const Scalar init = c.b.Read(reduction.inits[0]);
  if (c.b.Read(combine(init, init)).bits() != init.bits()) return std::nullopt;
  const Dims flipped = is_forward ? Dims() : Dims{axis};
  if (IsSum(c.op) && x.type.is_float()) {
    return reduction.AddInit(c.b, Flip(CumulativeSum(c.b, Flip(x, flipped), axis), flipped), 0);
  }
  const View scan =
      Scan(c.b, Flip(x, flipped), axis, [&](const Scalar& so_far, const Scalar& element) {
        return is_forward ? combine(so_far, element) : combine(element, so_far);
      });
  return MapTo(c.b, {Flip(scan, flipped)}, x.type, [&](Scalars e) { return combine(init, e[0]); });
}

TensorResults ReduceWindow(TensorCall& c) {
  Reduction reduction(c);
  const int rank = reduction.inputs[0].rank();
  const prim::Window window = WindowOf(c, rank);
  Dims gaps = AllPositive("base_dilations", c.Ints("base_dilations", rank, 1));
  for (int64_t& gap : gaps) --gap;
  for (size_t i = 0; i < reduction.inputs.size(); ++i) {
    reduction.inputs[i] =
        PadInside(c.b, reduction.inputs[i], Dims(rank), Dims(rank), gaps, reduction.inits[i]);
  }
  if (std::optional<View> scan = AsScan(c, reduction, window)) return *std::move(scan);
  for (size_t i = 0; i < reduction.inputs.size(); ++i) {
    View& input = reduction.inputs[i];
    input = SlideOrEmpty(c.b, window, input, reduction.inits[i]);
  }
  return reduction.Along(c, AxisRange(rank, 2 * static_cast<int64_t>(rank)));
}

TensorResults SelectAndScatter(TensorCall& c) {
  const View& x = c[0];
  const int rank = x.rank();
  const prim::Window window = WindowOf(c, rank);
  const Dims axes = AxisRange(rank, 2 * static_cast<int64_t>(rank));
  const View positions = c.b.Reshape(prim::Iota(c.b, x.count()), x.shape());
  const View chosen =
      PositionOfBest(c.b, SlideOrEmpty(c.b, window, x, Scalar::Int(x.type, 0)),
                     SlideOrEmpty(c.b, window, positions, Scalar::Int(positions.type, -1)), axes,
                     [&](const Scalar& element, const Scalar& best) {
                       return Not(RunOnElements(c, 0, std::array{best, element})[0]);
                     });
  const View offsets = Squeeze(chosen, axes);
  prim::CheckShape("the shape of the source", c[1].shape(), offsets.shape());
  return PutWindows(c.b, {c.b.Splat(Cast(c.Sole(2), c.type), x.shape())}, offsets, {}, {c[1]},
                    [&](Scalars e) { return ScalarList{RunOnElements(c, 1, e)[0]}; });
}

TensorResults MapOp(TensorCall& c) {
  const Views inputs = PartsOf(c, 0, c.size());
  for (const View& input : inputs) CheckSameShape(c.context, input.shape(), inputs[0].shape());
  const std::vector outputs(ir::IsComplex(c.context.result_type()) ? 2 : 1,
                            FreshOutput(c.b, c.type, inputs[0].shape()));
  return JoinParts(
      c.b, c.op.results,
      c.b.BuildNest(inputs[0].shape(), inputs, outputs, [&](const Builder::Point& point) {
        return RunOnElements(c, 0, point.inputs);
      }));
}

// Null unless an op of that name defines the value, from that many operands.
const ir::Op* DefinedBy(const ir::Value* value, std::string_view name, size_t operand_count) {
  const ir::Op* op = value->op;
  return op != nullptr && op->name == name && op->operands.size() == operand_count ? op : nullptr;
}

std::string_view DirectionOf(const ir::Op* compare) {
  return compare == nullptr ? "" : compare->attribute("comparison_direction").AsEnum();
}

std::string_view OrderOf(const ir::Op& compare) {
  return compare.Find("compare_type") ? compare.Find("compare_type").AsEnum() : "";
}

bool IsTotal(const ir::Op& compare) { return OrderOf(compare) == "TOTALORDER"; }

bool IsConstantOf(const ir::Value* value, bool (*test)(double)) {
  const ir::Op* op = DefinedBy(value, "stablehlo.constant", 0);
  if (op == nullptr || !value->type.scalar() || !value->type.scalar()->is_float()) return false;
  const std::optional<uint64_t> bits = op->attribute("value").AsElements().splat;
  return bits && test(BitsToDouble(*value->type.scalar(), *bits));
}

// Whether `key` is `x != x ? NaN : x == 0 ? 0 : x`, by which JAX sorts floats.
bool IsCanonicalFloat(const ir::Value* key, const ir::Value* x) {
  const ir::Op* outer = DefinedBy(key, "stablehlo.select", 3);
  const ir::Op* inner =
      outer != nullptr ? DefinedBy(outer->operands[2], "stablehlo.select", 3) : nullptr;
  if (inner == nullptr || inner->operands[2] != x) return false;
  const ir::Op* is_nan = DefinedBy(outer->operands[0], "stablehlo.compare", 2);
  const ir::Op* is_zero = DefinedBy(inner->operands[0], "stablehlo.compare", 2);
  const auto zero = [](double value) { return value == 0 && !std::signbit(value); };
  const auto nan = [](double value) { return std::isnan(value) && !std::signbit(value); };
  return DirectionOf(is_nan) == "NE" && DirectionOf(is_zero) == "EQ" && !IsTotal(*is_nan) &&
         !IsTotal(*is_zero) && is_nan->operands[0] == x && is_nan->operands[1] == x &&
         is_zero->operands[0] == x && IsConstantOf(is_zero->operands[1], zero) &&
         IsConstantOf(inner->operands[1], zero) && IsConstantOf(outer->operands[1], nan);
}

View TotalOrderKeys(Builder& b, const View& x, bool descending) {
  const ElementType type = TotalOrderKey(Scalar::Int(x.type, 0)).type();
  return SortKeys(b, MapTo(b, {x}, type, [](Scalars e) { return TotalOrderKey(e[0]); }),
                  descending);
}

// Keys that order the elements as the comparator does, if it only compares the first operand's.
std::optional<View> KeysOfComparator(const TensorCall& c, const ir::Block& body) {
  const ir::Op* compare = DefinedBy(&body.terminator().operand(0), "stablehlo.compare", 2);
  const std::string_view direction = DirectionOf(compare);
  if ((direction != "LT" && direction != "GT") || body.arguments.size() < 2 ||
      IsComplexOperand(c, 0))
    return std::nullopt;
  const bool descending = direction == "GT";
  if (IsTotal(*compare) && IsCanonicalFloat(compare->operands[0], body.arguments[0]) &&
      IsCanonicalFloat(compare->operands[1], body.arguments[1])) {
    return SortKeys(c.b, c[0], descending);
  }
  if (!std::ranges::equal(compare->operands, body.arguments.first(2)) ||
      (OrderOf(*compare) == "UNSIGNED" && !c[0].type.is_unsigned())) {
    return std::nullopt;
  }
  return IsTotal(*compare) ? TotalOrderKeys(c.b, c[0], descending)
                           : SortKeys(c.b, c[0], descending);
}

TensorResults SortOp(TensorCall& c) {
  Views parts = PartsOf(c, 0, c.size());
  const int rank = parts[0].rank();
  const int64_t stated = c.Int("dimension", -1);
  const int axis = CheckedAxis(stated < 0 ? stated + rank : stated, rank);
  for (const View& part : parts) CheckSameShape(c.context, part.shape(), parts[0].shape());
  const auto before = [&](Scalars first, Scalars second) {
    // The comparator takes the two elements of each operand in turn.
    ScalarList elements;
    for (int i = 0, next = 0; i < c.size(); ++i) {
      const int width = IsComplexOperand(c, i) ? 2 : 1;
      for (const Scalars side : {first, second})
        elements.insert(elements.end(), side.begin() + next, side.begin() + next + width);
      next += width;
    }
    return RunOnElements(c, 0, elements)[0];
  };
  const std::optional<View> keys = KeysOfComparator(c, c.op.body());
  const View order = keys ? OrderByKey(c.b, *keys, axis, keys->shape()[axis])
                          : OrderByComparison(c.b, parts, axis, before);
  for (View& part : parts) part = Reorder(c.b, part, axis, order);
  return JoinParts(c.b, c.op.results, parts);
}

TensorResults TopK(TensorCall& c) {
  const int last = CheckedAxis(c[0].rank() - 1, c[0].rank());
  const int64_t k = c.Int("k");
  if (k < 0 || k > c[0].shape()[last])
    FailInvalid("cannot take {} of {} elements", k, c[0].shape()[last]);
  const View order = OrderByKey(c.b, TotalOrderKeys(c.b, c[0], true), last, k);
  return Views{Reorder(c.b, c[0], last, order), To(c.b, order, kI32)};
}

constexpr TensorOpRow kRegionOps[] = {
    {"reduce", kAny, "dimensions", ReduceOp},
    {"reduce_window", kAny,
     "window_dimensions window_strides base_dilations window_dilations padding", ReduceWindow},
    {"map", kAny, "dimensions", MapOp},
    {"sort", kAny, "dimension is_stable", SortOp, kJoins},
};

constexpr TensorOpRow kSelectAndScatter[] = {
    {"select_and_scatter", 3, "window_dimensions window_strides padding", SelectAndScatter}};

constexpr TensorOpRow kTopK[] = {{"top_k", 1, "k is_stable", TopK}};

}  // namespace

// The exact ones are as good an answer as any. The operands are arrays, and then a start for each.
TensorResults ApproximateTopK(TensorCall& c) {
  const int axis = CheckedAxis(SettingOf(c.op, "reduction_dim").AsInt(), c[0].rank());
  const ir::Op* function = c.op.parent_op();
  while (function != nullptr && !function->is_function()) function = function->parent_op();
  if (function == nullptr) FailInvalid("it must be in a function, beside its comparator");
  const auto siblings = function->parent->ops;
  const auto comparator =
      std::ranges::find(siblings, c.op.attribute("comparator").AsSymbol(), &ir::Op::symbol);
  const std::optional<View> keys =
      comparator != siblings.end() ? KeysOfComparator(c, (*comparator)->body()) : std::nullopt;
  if (!keys) FailUnsupported("only a comparator of the first operand's elements is supported");
  const ir::Type type = c.context.result_type();
  const int64_t count = Pick({type.shape().begin(), type.shape().end()}, {axis})[0];
  if (count < 0 || count > c[0].shape()[axis])
    FailUnsupported("only a static count of up to {} is supported", c[0].shape()[axis]);
  const View order = OrderByKey(c.b, *keys, axis, count);
  Views results;
  for (int i = 0; i < c.size() / 2; ++i) {
    CheckSameShape(c.context, c[i].shape(), c[0].shape());
    results.push_back(Reorder(c.b, c[i], axis, order));
  }
  return results;
}

Dims WindowCounts(const prim::Window& window, const Dims& shape) {
  Dims counts = prim::Last(shape, window.rank());
  for (int i = 0; i < window.rank(); ++i) {
    const int64_t padded = counts[i] + window.low[i] + window.high[i];
    counts[i] = padded <= 0 || padded < window.Span(i)
                    ? 0
                    : (padded - window.Span(i)) / window.stride[i] + 1;
  }
  return counts;
}

void AddReductionOps(OpTable& table) {
  AddOpsOnPairs(table, kRegionOps);
  AddRealOps(table, "stablehlo.", kSelectAndScatter);
  AddRealOps(table, "chlo.", kTopK);
}

}  // namespace runir::dialects::hlo

#include "src/dialects/linalg/structured.h"

#include <algorithm>

#include "src/dialects/control/affine_map.h"
#include "src/dialects/overlap.h"
#include "src/ir/encoded_type.h"
#include "src/prim/ops/complex.h"

namespace runir::dialects {
namespace {

// One execution of a structured op.
class StructuredRun {
 public:
  // `parts` stand in for the operands, unless there are none.
  StructuredRun(OpContext& c, const StructuredOp& op, Builder::BodyFunction body, Values parts = {})
      : c_(c),
        b_(c.builder()),
        op_(op),
        body_(body),
        parts_(std::move(parts)),
        operand_count_(parts_.empty() ? c.operand_count() : std::ssize(parts_)) {}

  void Run() {
    FindExtents();
    std::vector<View> results;
    if (NeedsElementOrder()) return RunElementByElement();
    if (std::optional<View> view = AsView()) {
      results.push_back(*std::move(view));
    } else {
      results = BuildNest();
    }
    DeliverOutputs(c_, op_.input_count, std::move(results));
  }

  void RunOnParts() {
    FindExtents();
    if (NeedsElementOrder())
      FailUnsupported("an output's map that divides is not supported on complex numbers");
    const int inputs = InputCount(c_.op());
    DeliverOutputs(c_, inputs, JoinParts(b_, c_.op().operands.subspan(inputs), BuildNest()));
  }

 private:
  const Value& ValueAt(int operand) const {
    return parts_.empty() ? c_.operand(operand) : parts_[operand];
  }
  View TensorAt(int operand) {
    return parts_.empty() ? TensorOperand(c_, operand) : parts_[operand].tensor();
  }

  void FindExtents() {
    if (op_.maps.size() != operand_count_) {
      FailInvalid("'{}' needs {} operands, but has {}", c_.op().name, op_.maps.size(),
                  operand_count_);
    }
    extents_.assign(op_.loop_count, -1);
    for (int i = 0; i < operand_count_; ++i) {
      const Dims& loops = op_.maps[i].plain_loops;
      const Dims shape = ValueAt(i).is_scalar() ? Dims() : ValueAt(i).shape();
      if (shape.size() != loops.size()) {
        FailInvalid("operand {} has rank {}, but its indexing map has {} results", i, shape.size(),
                    loops.size());
      }
      for (size_t axis = 0; axis < shape.size(); ++axis) {
        if (loops[axis] < 0) continue;
        int64_t& extent = extents_[CheckedAxis(loops[axis], op_.loop_count)];
        if (extent >= 0 && extent != shape[axis]) {
          FailShapes(c_,
                     fmt::format("dimension {} of operand {} must be {} to match the others, but "
                                 "its shape is {}",
                                 axis, i, extent, DimsToString(shape)));
        }
        extent = shape[axis];
      }
    }
    if (const auto open = std::ranges::find(extents_, -1); open != extents_.end()) {
      FailInvalid("no operand gives the extent of loop d{}", open - extents_.begin());
    }
  }

  Layout Reindex(const Layout& layout, int operand) const {
    try {
      return layout.Reindex(extents_, op_.maps[operand].linear);
    } catch (const Error& error) {
      FailShapes(c_, fmt::format("in operand {}, {}", operand, error.message()));
    }
  }

  // Whether the loops visit each element of that output once.
  bool CoversOnce(int operand) const {
    const Dims& loops = op_.maps[operand].plain_loops;
    return loops.size() == op_.loop_count && std::ranges::is_permutation(loops, Iota(loops.size()));
  }

  // Whether an element that is written through `output` may later be read through `other`.
  bool Interferes(int output, int other) const {
    if (!ValueAt(other).is_memref() || !MayOverlap(c_.memref(output), c_.memref(other))) {
      return false;
    }
    if (other >= op_.input_count || op_.maps[other].nonlinear) return true;
    const MemRef written = c_.memref(output).With(Reindex(c_.memref(output).layout, output));
    const MemRef read = c_.memref(other).With(Reindex(c_.memref(other).layout, other));
    return !IsSameView(written, read) || !written.layout.IsInjective();
  }

  bool BodyMayTouch(const MemRef& memref) const {
    return op_.has_unseen_effects ||
           std::ranges::any_of(c_.captures(), [&](const ir::Value* captured) {
             const Value& value = c_.ValueOf(*captured);
             return value.is_memref() && MayOverlap(value.memref(), memref);
           });
  }

  bool NeedsElementOrder() const {
    for (int i = 0; i < operand_count_; ++i) {
      const bool is_output = i >= op_.input_count;
      if (is_output && op_.maps[i].nonlinear) return true;
      if (!ValueAt(i).is_memref()) continue;
      if (BodyMayTouch(c_.memref(i))) return true;
      if (!is_output) continue;
      if (!c_.memref(i).layout.IsInjective()) return true;
      for (int other = 0; other < operand_count_; ++other) {
        if (other != i && Interferes(i, other)) return true;
      }
    }
    return false;
  }

  ScalarList CoordinatesOf(int operand, Scalars counters) const {
    const IndexMap& map = op_.maps[operand];
    if (map.nonlinear) return ApplyMap(b_, *map.nonlinear, counters);
    ScalarList coordinates;
    for (const Layout::Affine& form : map.linear) {
      Scalar sum = Scalar::Index(form.constant);
      for (size_t loop = 0; loop < form.coefficients.size(); ++loop) {
        if (form.coefficients[loop] != 0) sum = sum + counters[loop] * form.coefficients[loop];
      }
      coordinates.push_back(sum);
    }
    return coordinates;
  }

  void RunElementByElement() {
    Values operands;
    for (int i = 0; i < operand_count_; ++i) {
      const bool needs_buffer = i >= op_.input_count && !ValueAt(i).is_memref();
      operands.push_back(needs_buffer ? lower::Allocate(b_, TensorAt(i)) : ValueAt(i));
    }
    prim::ForEachPoint(b_, extents_, {}, [&](Scalars counters, prim::Values) {
      RunElement(operands, counters);
      return prim::Values();
    });
    int next_result = 0;
    for (int i = op_.input_count; i < operand_count_; ++i) {
      if (c_.op().operand(i).type.is(ir::TypeKind::kMemRef)) continue;
      c_.SetResult(next_result++, lower::Load(b_, operands[i].memref()));
    }
  }

  void RunElement(const Values& operands, Scalars counters) {
    Builder::Point point = {.indices = {counters.begin(), counters.end()}};
    for (int i = 0; i < operand_count_; ++i) {
      const Value& operand = operands[i];
      const ScalarList at = CoordinatesOf(i, counters);
      (i < op_.input_count ? point.inputs : point.accumulators)
          .push_back(operand.is_memref()   ? lower::LoadElement(b_, operand.memref(), at)
                     : operand.is_tensor() ? b_.Extract(operand.tensor(), at)
                                           : operand.scalar());
    }
    const ScalarList results = body_(point);
    if (results.size() != point.accumulators.size()) {
      FailInvalid("the body must yield a value for each output");
    }
    for (int i = op_.input_count; i < operand_count_; ++i) {
      lower::StoreElement(b_, operands[i].memref(), CoordinatesOf(i, counters),
                          results[i - op_.input_count]);
    }
  }

  // A copy, a transpose or a broadcast moves no data.
  std::optional<View> AsView() {
    const int input = op_.copied_input;
    const int output = op_.input_count;
    if (input < 0 || op_.maps[input].nonlinear || !CoversOnce(output) ||
        ValueAt(input).element_type().signless() != ValueAt(output).element_type().signless()) {
      return std::nullopt;
    }
    const View source = TensorAt(input);
    return source.With(Reindex(source.layout, input).Permute(op_.maps[output].plain_loops));
  }

  prim::Output MakeOutput(int operand) {
    const Dims shape = ValueAt(operand).shape();
    const size_t number = operand - op_.input_count;
    // What is overwritten whole need not be computed, or kept alive.
    const bool is_dead =
        number < op_.overwrites.size() && op_.overwrites[number] && CoversOnce(operand);
    return {is_dead ? prim::Zeros(b_, ValueAt(operand).element_type(), shape) : TensorAt(operand),
            Reindex(Layout::RowMajor(shape), operand)};
  }

  std::vector<View> BuildNest() {
    std::vector<View> strided;
    std::vector<View> gathered(op_.input_count);
    for (int i = 0; i < op_.input_count; ++i) {
      if (ValueAt(i).is_scalar()) continue;
      View input = TensorAt(i);
      if (op_.maps[i].nonlinear) {
        gathered[i] = std::move(input);
      } else {
        input.layout = Reindex(input.layout, i);
        strided.push_back(std::move(input));
      }
    }
    std::vector<prim::Output> outputs;
    for (int i = op_.input_count; i < operand_count_; ++i) outputs.push_back(MakeOutput(i));

    return b_.BuildNest(
        extents_, std::move(strided), std::move(outputs), [&](const Builder::Point& nest_point) {
          Builder::Point point = {{}, nest_point.accumulators, nest_point.indices};
          auto next = nest_point.inputs.begin();
          for (int i = 0; i < op_.input_count; ++i) {
            point.inputs.push_back(ValueAt(i).is_scalar() ? ValueAt(i).scalar()
                                   : op_.maps[i].nonlinear
                                       ? b_.Extract(gathered[i], CoordinatesOf(i, point.indices))
                                       : *next++);
          }
          return body_(point);
        });
  }

  OpContext& c_;
  Builder& b_;
  const StructuredOp& op_;
  Builder::BodyFunction body_;
  const Values parts_;
  const int operand_count_;
  Dims extents_;
};

void RunOnComplexOperands(OpContext& c, const StructuredOp& op, Builder::BodyFunction body) {
  const auto is_memref = [](const ir::Value* value) {
    return value->type.is(ir::TypeKind::kMemRef);
  };
  if (std::ranges::any_of(c.op().operands, is_memref) &&
      (op.has_unseen_effects || std::ranges::any_of(c.captures(), is_memref))) {
    FailUnsupported("a body that uses memrefs is not supported beside complex numbers");
  }
  StructuredOp of_parts = {.loop_count = op.loop_count};
  Values parts;
  for (int i = 0; i < c.operand_count(); ++i) {
    for (int out = op.input_count; out < c.operand_count() && c.operand(i).is_memref(); ++out) {
      if (out == i || !c.operand(out).is_memref() || !MayOverlap(c.memref(i), c.memref(out)))
        continue;
      const Dims& loops = op.maps.at(out).plain_loops;
      if (i >= op.input_count || !IsSameView(c.memref(i), c.memref(out)) ||
          op.maps.at(i).plain_loops != loops ||
          !std::ranges::is_permutation(loops, Iota(op.loop_count)))
        FailUnsupported("memrefs that overlap are not supported beside complex numbers");
    }
    const Value whole = c.operand(i).is_memref() ? TensorOperand(c, i) : c.operand(i);
    const bool is_complex = ir::HasParts(c.op().operand(i).type);
    for (int part = 0; part <= int{is_complex}; ++part) {
      parts.push_back(!is_complex       ? whole
                      : whole.is_list() ? whole.list().at(part)
                                        : PartOf(whole.tensor(), part));
      of_parts.maps.push_back(op.maps.at(i));
      if (i < op.input_count) {
        ++of_parts.input_count;
      } else if (!op.overwrites.empty()) {
        of_parts.overwrites.push_back(op.overwrites[i - op.input_count]);
      }
    }
  }
  StructuredRun(c, of_parts, body, std::move(parts)).RunOnParts();
}

// Makes a list of each pair of `arguments` that the block takes as a complex number.
void GroupParts(const ir::Block& block, Values& arguments) {
  for (size_t i = 0; i < block.arguments.size() && i + 1 < arguments.size(); ++i) {
    if (!ir::IsComplexScalar(block.arguments[i]->type)) continue;
    arguments[i] = Value::List({arguments[i], arguments[i + 1]});
    arguments.erase(arguments.begin() + i + 1);
  }
}

bool HasUnseenEffects(const ir::Op& op) {
  return Contains(op, "func.call") || Contains(op, "func.call_indirect") ||
         Contains(op, "memref.get_global");
}

}  // namespace

IndexMap IndexMap::Of(const ir::AffineMap& map) {
  if (map.symbol_count != 0) FailUnsupported("an indexing map with symbols is not supported");
  IndexMap result;
  for (size_t i = 0; i < map.results.size(); ++i) {
    const std::optional<ir::LinearForm> form = map.Linear(i);
    const Dims coefficients = form ? form->coefficients : Dims();
    const auto one = std::ranges::find(coefficients, 1);
    const bool is_plain = one != coefficients.end() && form->constant == 0 &&
                          std::ranges::count(coefficients, 0) + 1 == std::ssize(coefficients);
    result.plain_loops.push_back(is_plain ? one - coefficients.begin() : -1);
    if (form) {
      result.linear.push_back({coefficients, form->constant});
    } else {
      result.nonlinear = &map;
    }
  }
  if (result.nonlinear) result.linear.clear();
  return result;
}

IndexMap IndexMap::OfLoops(const Dims& loops) {
  IndexMap map = {loops};
  for (const int64_t loop : loops) {
    Dims coefficients(loop + 1);
    coefficients[loop] = 1;
    map.linear.push_back({std::move(coefficients)});
  }
  return map;
}

StructuredOp StructuredOp::Of(const ir::Op& op, ir::Attribute maps) {
  StructuredOp result = {.input_count = InputCount(op)};
  for (const ir::Attribute attribute : maps.AsArray()) {
    const ir::AffineMap& map = attribute.AsAffineMap();
    if (!result.maps.empty() && map.dim_count != result.loop_count) {
      FailInvalid("all the indexing maps must have the same dimensions");
    }
    result.loop_count = map.dim_count;
    result.maps.push_back(IndexMap::Of(map));
  }
  if (result.maps.size() != op.operands.size()) {
    FailInvalid("there are {} indexing maps for {} operands", result.maps.size(),
                op.operands.size());
  }
  return result;
}

void RunStructured(OpContext& c, const StructuredOp& op, Builder::BodyFunction body) {
  if (ir::Touches(c.op(), ir::HasParts)) return RunOnComplexOperands(c, op, body);
  StructuredRun(c, op, body).Run();
}

int CopiedInput(const ir::Op& op) {
  const ir::Block& block = op.body();
  const ir::ValueSpan yielded = block.terminator().operands;
  const bool only_yields =
      block.ops.size() == 1 && yielded.size() == 1 && op.segment(1).size() == 1;
  if (!only_yields || yielded[0]->block != &block) return -1;
  return yielded[0]->index < InputCount(op) ? yielded[0]->index : -1;
}

Handler WithRegionAsBody(const ir::Op& op, StructuredOp structured) {
  const ir::Block& block = op.body();
  if (block.arguments.size() != op.operands.size()) {
    FailInvalid("the body needs an argument for each of the {} operands", op.operands.size());
  }
  for (const ir::Value* held : block.arguments.subspan(structured.input_count)) {
    structured.overwrites.push_back(held->use_count == 0);
  }
  structured.copied_input = CopiedInput(op);
  structured.has_unseen_effects = HasUnseenEffects(op);
  return [structured = std::move(structured)](OpContext& c) {
    RunStructured(c, structured, [&](const Builder::Point& point) {
      Values arguments = ValuesOf(point.inputs);
      arguments.insert(arguments.end(), point.accumulators.begin(), point.accumulators.end());
      if (arguments.size() > c.operand_count()) GroupParts(c.op().body(), arguments);
      ScalarList results;
      for (const Value& value : c.RunRegionAt(point.indices, 0, std::move(arguments))) {
        for (const Value& part :
             value.is_list() ? std::span<const Value>(value.list()) : std::span(&value, 1))
          results.push_back(part.scalar());
      }
      return results;
    });
  };
}

OpFacts Structured(OpFacts facts) {
  facts.has_outs = true;
  facts.ties = Ties::kElements;
  return facts;
}

void AddStructuredOp(OpTable& table, std::string_view name, std::string_view attributes,
                     lower::Preparer preparer, const OpFacts& facts) {
  table.AddPrepared(fmt::format("linalg.{}", name), std::move(preparer), Structured(facts))
      .Expect({}, attributes, CheckOutputs);
}

bool CastsUnsigned(const ir::Op& op) {
  constexpr std::string_view kCasts[] = {"cast_signed", "cast_unsigned"};
  const ir::Attribute cast = op.Find("cast");
  return cast && EnumIndex(cast, kCasts) == 1;
}

Scalar AddElements(const Scalar& a, const Scalar& b) { return a.type().is_bool() ? a | b : a + b; }

Scalar MultiplyElements(const Scalar& a, const Scalar& b) {
  return a.type().is_bool() ? a & b : a * b;
}

}  // namespace runir::dialects

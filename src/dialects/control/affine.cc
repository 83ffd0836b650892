#include "src/dialects/control/affine_map.h"
#include "src/dialects/control/loops.h"
#include "src/dialects/dialects.h"
#include "src/dialects/vector/vector.h"

namespace runir::dialects {
namespace {

Scalar ApplyExpression(Builder& b, const ir::AffineExpr& expr, Scalars dims, Scalars symbols) {
  using Kind = ir::AffineExpr::Kind;
  if (expr.kind == Kind::kConstant) return Scalar::Index(expr.value);
  if (expr.kind == Kind::kDim) return dims[expr.value];
  if (expr.kind == Kind::kSymbol) return symbols[expr.value];
  const Scalar x = ApplyExpression(b, *expr.lhs, dims, symbols);
  const Scalar y = ApplyExpression(b, *expr.rhs, dims, symbols);
  if (expr.kind == Kind::kAdd) return x + y;
  if (expr.kind == Kind::kMul) return x * y;
  if (expr.kind == Kind::kMod) {
    b.Assert(Gt(y, 0), "a modulus must be positive, but is {}", y);
    return FloorMod(x, y);
  }
  CheckDivisor(b, x, y);
  return expr.kind == Kind::kFloorDiv ? FloorDiv(x, y) : CeilingDiv(x, y);
}

// Applies the map to the operands from `first` on.
ScalarList ApplyAt(OpContext& c, const ir::AffineMap& map, int first) {
  return ApplyMap(c.builder(), map, ScalarOperands(c, first, map.operand_count()));
}

Scalar Extreme(ScalarOp op, Scalars values) {
  if (values.empty()) FailInvalid("the map needs at least one result");
  Scalar extreme = values.front();
  for (const Scalar& value : values.subspan(1)) extreme = prim::Apply(op, extreme, value);
  return extreme;
}

// For an op whose `map` takes all its operands from `first` on.
lower::Preparer WithMapResults(int first, void (*use)(OpContext&, Scalars results)) {
  return [first, use](const ir::Op& op) -> Handler {
    return [first, use, map = &op.attribute("map").AsAffineMap()](OpContext& c) {
      use(c, ApplyMap(c.builder(), *map, ScalarOperandsFrom(c, first)));
    };
  };
}

Handler PrepareAffineFor(const ir::Op& op) {
  if (op.attribute("step").AsInt() <= 0) FailInvalid("the step of '{}' must be positive", op.name);
  return [lower = &op.attribute("lowerBoundMap").AsAffineMap(),
          upper = &op.attribute("upperBoundMap").AsAffineMap(),
          step = op.attribute("step").AsInt()](OpContext& c) {
    const LoopRange range = {Extreme(ScalarOp::kMaxS, ApplyAt(c, *lower, 0)),
                             Extreme(ScalarOp::kMinS, ApplyAt(c, *upper, lower->operand_count())),
                             Scalar::Index(step)};
    Values inits = c.TakeFrom(lower->operand_count() + upper->operand_count());
    c.SetResults(RunLoops(c, {&range, 1}, std::move(inits), [&](Scalars counters, Values carried) {
      return RunLoopBody(c, counters, std::move(carried));
    }));
  };
}

Handler PrepareIf(const ir::Op& op) {
  return [set = &op.attribute("condition").AsIntegerSet()](OpContext& c) {
    const ScalarList values = ApplyMap(c.builder(), set->constraints, ScalarOperandsFrom(c, 0));
    Scalar holds = Scalar::Bool(true);
    for (size_t i = 0; i < values.size(); ++i) {
      holds = holds & (set->is_equality[i] ? Eq(values[i], 0) : Ge(values[i], 0));
    }
    RunIfElse(c, holds);
  };
}

class Parallel {
 public:
  explicit Parallel(const ir::Op& op)
      : lower_(&op.attribute("lowerBoundsMap").AsAffineMap()),
        upper_(&op.attribute("upperBoundsMap").AsAffineMap()),
        lower_groups_(op.attribute("lowerBoundsGroups").AsInts()),
        upper_groups_(op.attribute("upperBoundsGroups").AsInts()),
        steps_(op.attribute("steps").AsInts()) {
    for (const ir::Attribute kind : op.attribute("reductions").AsArray()) {
      combiners_.emplace_back(kind);
    }
    if (lower_groups_.size() != steps_.size() || upper_groups_.size() != steps_.size() ||
        combiners_.size() != op.results.size()) {
      FailInvalid("each loop needs two bounds and a step, and each result a reduction");
    }
  }

  void operator()(OpContext& c) const {
    const ScalarList lower = Bounds(ScalarOp::kMaxS, ApplyAt(c, *lower_, 0), lower_groups_);
    const ScalarList upper =
        Bounds(ScalarOp::kMinS, ApplyAt(c, *upper_, lower_->operand_count()), upper_groups_);
    std::vector<LoopRange> ranges;
    for (size_t i = 0; i < steps_.size(); ++i) {
      ranges.push_back({lower[i], upper[i], Scalar::Index(steps_[i])});
    }
    Values identities;
    for (size_t i = 0; i < combiners_.size(); ++i) {
      identities.push_back(combiners_[i].Identity(c.result_type(i).ScalarOrThrow()));
    }
    c.SetResults(RunLoops(c, ranges, std::move(identities), [&](Scalars counters, Values totals) {
      const Values parts = RunLoopBody(c, counters, {});
      if (parts.size() != totals.size()) FailInvalid("the body must yield a value for each result");
      for (size_t i = 0; i < totals.size(); ++i) {
        totals[i] = combiners_[i](c.builder(), totals[i].scalar(), parts[i].scalar());
      }
      return totals;
    }));
  }

 private:
  static ScalarList Bounds(ScalarOp op, Scalars values, const Dims& groups) {
    ScalarList bounds;
    for (const int64_t size : groups) {
      if (size < 0 || size > std::ssize(values)) FailInvalid("the bounds do not fit their groups");
      bounds.push_back(Extreme(op, values.first(size)));
      values = values.subspan(size);
    }
    return bounds;
  }

  const ir::AffineMap* lower_;
  const ir::AffineMap* upper_;
  Dims lower_groups_;
  Dims upper_groups_;
  Dims steps_;
  std::vector<Combiner> combiners_;
};

// The sizes of all but the outermost of `rank` coordinates. The dynamic ones are the last operands.
ScalarList InnerBasis(OpContext& c, const Dims& basis, int rank) {
  if (rank < 1 || (std::ssize(basis) != rank && std::ssize(basis) != rank - 1)) {
    FailInvalid("a basis of {} sizes does not suit {} coordinates", basis.size(), rank);
  }
  const ScalarList dynamic = TrailingScalars(c, DynamicCount(basis));
  Scalars rest = dynamic;
  ScalarList sizes = MixedScalars(basis, rest);
  sizes.erase(sizes.begin(), sizes.end() - (rank - 1));
  return sizes;
}

Handler PrepareDelinearize(const ir::Op& op) {
  return [basis = op.attribute("static_basis").AsInts()](OpContext& c) {
    if (c.operand_count() != 1 + DynamicCount(basis)) {
      FailInvalid("the basis needs an operand for each dynamic size, and no others");
    }
    const ScalarList sizes = InnerBasis(c, basis, c.result_count());
    Scalar rest = c.scalar(0);
    for (size_t i = sizes.size(); i > 0; --i) {
      CheckDivisor(c.builder(), rest, sizes[i - 1]);
      c.SetResult(i, FloorMod(rest, sizes[i - 1]));
      rest = FloorDiv(rest, sizes[i - 1]);
    }
    c.SetResult(0, rest);
  };
}

Handler PrepareLinearize(const ir::Op& op) {
  return [basis = op.attribute("static_basis").AsInts()](OpContext& c) {
    const ScalarList sizes = InnerBasis(c, basis, c.operand_count() - DynamicCount(basis));
    Scalar linear = c.scalar(0);
    for (size_t i = 0; i < sizes.size(); ++i) linear = linear * sizes[i] + c.scalar(i + 1);
    c.SetResult(linear);
  };
}

void Load(OpContext& c, Scalars indices) {
  if (c.result_type().is_shaped()) return LoadVector(c, indices);
  c.SetResult(lower::LoadElement(c.builder(), c.memref(0), indices));
}

void Store(OpContext& c, Scalars indices) {
  if (c.operand(0).is_tensor()) return StoreVector(c, indices);
  lower::StoreElement(c.builder(), c.memref(1), indices, c.scalar(0));
}

}  // namespace

ScalarList ApplyMap(Builder& b, const ir::AffineMap& map, Scalars operands) {
  if (std::ssize(operands) != map.operand_count()) {
    FailInvalid("the map takes {} operands, but got {}", map.operand_count(), operands.size());
  }
  ScalarList results;
  results.reserve(map.results.size());
  for (const ir::AffineExpr* expr : map.results) {
    results.push_back(
        ApplyExpression(b, *expr, operands.first(map.dim_count), operands.subspan(map.dim_count)));
  }
  return results;
}

void AddAffineOps(OpTable& table) {
  const auto add = [&](std::string_view name, std::string_view types, int first,
                       void (*use)(OpContext&, Scalars), const OpFacts& facts = kComputes) {
    table.AddPrepared(name, WithMapResults(first, use), facts).Expect(types, "map");
  };
  add("affine.apply", "index... -> index", 0,
      [](OpContext& c, Scalars results) { c.SetResults(ValuesOf(results)); });
  add("affine.min", "index... -> index", 0,
      [](OpContext& c, Scalars results) { c.SetResult(Extreme(ScalarOp::kMinS, results)); });
  add("affine.max", "index... -> index", 0,
      [](OpContext& c, Scalars results) { c.SetResult(Extreme(ScalarOp::kMaxS, results)); });
  add("affine.load", "memref<T>, index... -> T", 1, Load, kLoads);
  add("affine.vector_load", "memref<T>, index... -> tensor<T>", 1, Load, kLoads);
  add("affine.store", "T, memref<T>, index... ->", 2, Store, kStores);
  add("affine.vector_store", "tensor<T>, memref<T>, index... ->", 2, Store, kStores);
  table.Add("affine.prefetch", DoNothing, kGivesNoData)
      .Expect("memref, index... ->", "map isWrite localityHint isDataCache");
  table.AddYield("affine.yield");
  table.AddPrepared("affine.for", PrepareAffineFor, kCountedLoop)
      .Expect({}, "lowerBoundMap upperBoundMap step");
  table.AddPrepared("affine.if", PrepareIf, kRunsOnce).Expect("index... -> any...", "condition");
  table
      .AddPrepared(
          "affine.parallel", [](const ir::Op& op) { return Parallel(op); }, kYieldsResults)
      .Expect("index... -> scalar...",
              "lowerBoundsMap lowerBoundsGroups upperBoundsMap upperBoundsGroups steps reductions");
  table.AddPrepared("affine.delinearize_index", PrepareDelinearize, kComputes)
      .Expect("index, index... -> index, index...", "static_basis");
  table.AddPrepared("affine.linearize_index", PrepareLinearize, kComputes)
      .Expect("index, index... -> index", "static_basis");
}

}  // namespace runir::dialects

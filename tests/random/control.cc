#include <algorithm>

#include "tests/random/expressions.h"
#include "tests/random/steps.h"
#include "tests/random/tensors.h"

namespace runir::random {
namespace {

// What a loop carries stays within these, however many trips it makes.
constexpr Bounds kSettled = {-4, 4, 0.25};

// `x` must be exact.
Value Settle(Writer& w, Value x) {
  if (!x.is_float()) return x;
  if (x.bounds.magnitude() > kSettled.high) {
    const double limit = kSettled.high;
    x = Binary(w, "arith.remf", x, w.Constant(x.type, limit), x.bounds.Within(-limit, limit));
  }
  if (x.bounds.unit < kSettled.unit) x = Unary(w, "math.roundeven", x);
  return x.With(kSettled);
}

Value SettledSubject(Writer& w, int min_rank, int max_rank) {
  const Value x = w.Subject(min_rank, max_rank);
  return Settle(w, x.exact() ? x : w.Fresh(x.type));
}

// Writes a few steps, and gives an exact tensor of this type that depends on one of them.
Value RandomRegion(Writer& w, const Type& type) {
  for (int64_t i = w.dice().Between(0, 2); i > 0; --i) RandomStep(w);
  const std::optional<Value> source = w.Take(&Value::exact);
  if (!source) return Settle(w, w.Fresh(type));
  Value x = *source;
  if (x.shape() != type.shape) {
    const Value flat = Reshape(w, x, {x.type.count()});
    x = Reshape(w,
                Map(w, x.type.With(Dims{type.count()}), {},
                    [&](const Values&) {
                      return Extract(
                          w, flat,
                          {Binary(w, "arith.remui", LinalgIndex(w, 0), w.Index(x.type.count()))});
                    }),
                type.shape);
  }
  x = Convert(w, x, type.element);
  return Settle(w, x.exact() ? x : w.Fresh(type));
}

// An exact function of settled leaves.
Value Mix(Writer& w, const Values& leaves) {
  const Value mixed = RandomExpression(w, leaves, leaves[0].element(), w.dice().Below(3));
  if (mixed.exact()) return Settle(w, mixed);
  const Value other = Convert(w, leaves.back(), leaves[0].element());
  return Settle(w, Subtract(w, other, leaves[0]));
}

Value SmallCount(Writer& w) {
  if (w.dice().Percent(60)) return w.Index(w.dice().Below(5));
  return IndexBelow(w, w.Argument({Type::Scalar(kI32)}), 5);
}

Values DeclareLike(Writer& w, Values values) {
  for (Value& value : values) value = w.Declare(value.type, value.bounds);
  return values;
}

std::string Assignments(const Values& parameters, const Values& values) {
  std::string text;
  for (size_t i = 0; i < values.size(); ++i) {
    text += fmt::format("{}{} = {}", i == 0 ? "" : ", ", parameters[i], values[i]);
  }
  return text;
}

void Yield(Writer& w, const Values& values) {
  w.Line("scf.yield {} : {}", Names(values), Types(values));
}

using LoopBody = std::function<Values(const Value& counter, const Values& carried)>;

// The results have the bounds of the first values, or of those yielded.
Values For(Writer& w, const Value& end, int64_t step, const Values& inits, const LoopBody& body) {
  const Value zero = w.Index(0);
  const Value stride = w.Index(step);
  const Value counter = w.Declare(zero.type);
  const Values carried = DeclareLike(w, inits);
  Values results = DeclareLike(w, inits);
  w.Line("{} = scf.for {} = {} to {} step {} iter_args({}) -> ({}) {{", Names(results), counter,
         zero, end, stride, Assignments(carried, inits), Types(inits));
  w.Region([&] {
    const Values next = body(counter, carried);
    Yield(w, next);
    for (size_t i = 0; i < next.size(); ++i)
      results[i].bounds = Union(inits[i].bounds, next[i].bounds);
  });
  w.Line("}}");
  return results;
}

// The same loop as an scf.while, with a step of 1.
Values While(Writer& w, const Value& end, Values inits, const LoopBody& body) {
  inits.push_back(w.Index(0));
  const Values tested = DeclareLike(w, inits);
  Values results = DeclareLike(w, inits);
  w.Line("{0} = scf.while ({1}) : ({2}) -> ({2}) {{", Names(results), Assignments(tested, inits),
         Types(inits));
  w.Region([&] {
    w.Line("scf.condition({}) {} : {}", Compare(w, "slt", tested.back(), end), Names(tested),
           Types(tested));
  });
  w.Line("}} do {{");
  const Values carried = DeclareLike(w, inits);
  std::string parameters;
  for (const Value& value : carried) {
    parameters += fmt::format("{}{}: {}", parameters.empty() ? "" : ", ", value, value.type);
  }
  w.Line("^bb0({}):", parameters);
  w.Region([&] {
    Values next = body(carried.back(), {carried.begin(), carried.end() - 1});
    next.push_back(Add(w, carried.back(), w.Index(1)));
    Yield(w, next);
  });
  w.Line("}}");
  results.pop_back();
  return results;
}

Values Loop(Writer& w, const Value& end, const Values& inits, const LoopBody& body) {
  return w.dice().Percent(75) ? For(w, end, 1, inits, body) : While(w, end, inits, body);
}

Value If(Writer& w, const Value& condition, const Type& type, const std::function<Value()>& then,
         const std::function<Value()>& otherwise) {
  const Value result = w.Op(type, kSettled, "scf.if {} -> ({}) {{", condition, type);
  w.Region([&] { Yield(w, {then()}); });
  w.Line("}} else {{");
  w.Region([&] { Yield(w, {otherwise()}); });
  w.Line("}}");
  return result;
}

Values RandomIndices(Writer& w, const Value& x, const Values& counters) {
  Values indices;
  for (const int64_t extent : x.shape()) {
    Value index = w.dice().From(counters);
    if (w.dice().Percent(50)) index = Add(w, index, w.Index(w.dice().Between(-3, 3)));
    if (w.dice().Percent(30)) index = Multiply(w, index, w.dice().From(counters));
    indices.push_back(
        IndexBelow(w, index, extent + (w.program().may_fault && w.dice().Percent(30))));
  }
  return indices;
}

// Carries a tensor and a scalar through loops that read and write single elements.
Values ElementLoops(Writer& w, const Values& inits, const Values& tables, Values counters,
                    int depth) {
  Dice& dice = w.dice();
  const Value end = dice.Percent(70) ? w.Index(w.Extent(depth > 0 ? 9 : 33)) : SmallCount(w);
  return Loop(w, end, inits, [&](const Value& counter, Values carried) {
    counters.push_back(counter);
    if (depth > 0) carried = ElementLoops(w, carried, tables, counters, depth - 1);
    for (int64_t i = dice.OneOf({1, 1, 2, 8}); i > 0; --i) {
      const Value table = dice.Percent(50) ? carried[0] : dice.From(tables);
      Values leaves = {carried[1], Extract(w, table, RandomIndices(w, table, counters))};
      if (dice.Percent(30)) leaves.insert(leaves.begin() + 1, counter);
      if (w.program().may_fault && !table.is_float() && table.element().bits > 1) {
        leaves[1] = Binary(w, "arith.divui", leaves.back(), leaves.back());
      }
      const Value element = Mix(w, leaves);
      const auto store = [&] {
        return w.Op(carried[0].type, kSettled, "tensor.insert {} into {}[{}] : {}", element,
                    carried[0], Names(RandomIndices(w, carried[0], counters)), carried[0].type);
      };
      carried[0] = dice.Percent(75) ? store()
                                    : If(w, RandomCondition(w, leaves), carried[0].type, store,
                                         [&] { return carried[0]; });
      if (dice.Percent(60)) carried[1] = element;
    }
    return carried;
  });
}

// Loops over the rows, the columns and a third axis of some matrices, as lowered linalg has them.
// The trips are mostly independent of each other, and by chance not quite.
class AffineLoops {
 public:
  AffineLoops(Writer& w, Dims extents, Values tables)
      : w_(w),
        extents_(std::move(extents)),
        tables_(std::move(tables)),
        slips_(w.dice().Percent(40)) {}

  // `axes` are those that are not open yet. Each of `matrices` has the first two.
  Values Write(Values matrices, Dims axes) {
    Dice& dice = w_.dice();
    const bool is_at_element = counters_[0] && counters_[1];
    if (axes.empty()) return Update(std::move(matrices), {});
    if (is_at_element && dice.Percent(30)) matrices = Update(std::move(matrices), {});
    if (is_at_element && dice.Percent(40)) {
      const Value sum = Open(axes[0], {Load(matrices[0], 0, 1)}, [&](const Values& so_far) {
        return Values{Combine(so_far[0], matrices)};
      })[0];
      return Update(std::move(matrices), sum);
    }
    do {
      Dims rest = axes;
      if (dice.Percent(30)) dice.Shuffle(rest);
      const int64_t axis = rest[0];
      rest.erase(rest.begin());
      if (dice.Percent(10)) std::erase(rest, 2);
      matrices = Open(axis, matrices, [&](const Values& carried) { return Write(carried, rest); });
    } while (dice.Percent(20));
    if (slips_ && dice.Percent(20)) dice.Shuffle(matrices);
    return matrices;
  }

 private:
  Values Open(int64_t axis, const Values& inits, const std::function<Values(const Values&)>& body) {
    const int64_t trips = extents_[axis] - (Slips() && extents_[axis] > 1);
    return For(w_, w_.Index(trips), Slips() ? 2 : 1, inits,
               [&](const Value& counter, const Values& carried) {
                 counters_[axis] = counter;
                 const Values next = body(carried);
                 counters_[axis].reset();
                 return next;
               });
  }

  bool Slips() { return slips_ && w_.dice().Percent(6); }

  Value IndexAlong(int axis) {
    const int64_t last = extents_[axis] - 1;
    if (!counters_[axis] || Slips()) return w_.Index(w_.dice().Between(0, last));
    return Slips() ? Subtract(w_, w_.Index(last), *counters_[axis]) : *counters_[axis];
  }

  Value Load(const Value& matrix, int row, int column) {
    return Extract(w_, matrix, {IndexAlong(row), IndexAlong(column)});
  }

  Value Combine(const Value& so_far, const Values& matrices) {
    Dice& dice = w_.dice();
    Value term = Load(tables_[0], 0, 2);
    if (dice.Percent(70)) term = Settle(w_, Multiply(w_, term, Load(tables_[1], 2, 1)));
    if (dice.Percent(20)) term = Mix(w_, {term, Load(dice.From(matrices), 0, 1)});
    if (dice.Percent(15)) term = Mix(w_, {term, IndexAlong(dice.Below(3))});
    return dice.Percent(60) ? Settle(w_, Add(w_, so_far, term)) : Mix(w_, {so_far, term});
  }

  Values Update(Values matrices, const std::optional<Value>& given) {
    do {
      const Values before = matrices;
      Value& matrix = matrices[w_.dice().Below(std::ssize(matrices))];
      const Value element = given ? *given : Combine(Load(matrix, 0, 1), before);
      matrix = w_.Op(matrix.type, kSettled, "tensor.insert {} into {}[{}] : {}", element, matrix,
                     Names({IndexAlong(0), IndexAlong(1)}), matrix.type);
    } while (w_.dice().Percent(30));
    return matrices;
  }

  Writer& w_;
  Dims extents_;
  Values tables_;
  bool slips_;
  std::optional<Value> counters_[3];
};

}  // namespace

Value AffineLoopStep(Writer& w) {
  Value x = SettledSubject(w, 2, 2);
  if (x.type.count() > 4000) x = Settle(w, w.Fresh(x.type.With(w.Shape(2, 500))));
  // Just enough points to be worth a vector kernel, since the interpreter takes them one by one.
  const int64_t depth =
      std::min<int64_t>(CeilDiv(w.depth() == 0 ? 1100 : 100, x.type.count()), 150);
  const auto fresh = [&](Dims shape) { return Settle(w, w.Fresh(x.type.With(std::move(shape)))); };
  Values matrices = {x};
  if (w.dice().Percent(25)) matrices.push_back(w.dice().Percent(30) ? x : fresh(x.shape()));
  matrices = AffineLoops(w, {x.shape()[0], x.shape()[1], depth},
                         {fresh({x.shape()[0], depth}), fresh({depth, x.shape()[1]})})
                 .Write(matrices, Iota(3));
  if (matrices.size() > 1) w.Offer(matrices[1]);
  return matrices[0];
}

Value BranchStep(Writer& w) {
  const Value x = SettledSubject(w, 0, 4);
  const Value element = Extract(w, x, RandomIndices(w, x, {w.Index(w.dice().Below(50))}));
  const auto arm = [&] { return w.dice().Percent(20) ? x : RandomRegion(w, x.type); };
  return If(w, RandomCondition(w, {element}), x.type, arm, arm);
}

Value LoopStep(Writer& w) {
  Dice& dice = w.dice();
  Values inits = {SettledSubject(w, 0, 4)};
  while (dice.Percent(40))
    inits.push_back(dice.Percent(30) ? inits[0] : Settle(w, w.Fresh(inits[0].type)));
  const Value outer = Mix(w, {inits[0], inits.back()});
  const Values results = Loop(w, SmallCount(w), inits, [&](const Value&, Values carried) {
    if (outer.rank() > 0 && dice.Percent(40)) {
      // The next trip needs `outer` again, so this is no update in place.
      Dims half = outer.shape();
      half[0] = CeilDiv(half[0], 2);
      const Value part = Mix(w, {RandomSlice(w, carried[0], half), RandomSlice(w, outer, half)});
      carried[0] = RandomInsertion(w, part, outer);
    }
    for (const Value& value : carried) w.Offer(value);
    const Value made = RandomRegion(w, carried[0].type);
    carried[0] = dice.Percent(30) ? made : Mix(w, {carried[0], made});
    // Tensors that change places must not share memory.
    if (dice.Percent(60)) dice.Shuffle(carried);
    return carried;
  });
  for (size_t i = 1; i < results.size(); ++i) w.Offer(results[i]);
  return results[0];
}

Value TiledLoopStep(Writer& w) {
  Dice& dice = w.dice();
  const Value x = Tame(w, w.Subject(1, 3));
  const int64_t axis = dice.Below(x.rank());
  const int64_t extent = x.shape()[axis];
  const int64_t tile = std::max(w.Extent(extent), extent / 40);
  const Value init = dice.Percent(30) ? x : Operand(w, x.type);
  return For(w, w.Index(extent), tile, {init}, [&](const Value& start, const Values& carried) {
    Type part = x.type;
    part.shape[axis] = extent % tile == 0 ? tile : -1;
    std::vector<std::string> offsets(x.rank(), "0");
    std::vector<std::string> sizes;
    for (const int64_t size : part.shape) sizes.push_back(std::to_string(size));
    offsets[axis] = start.name;
    if (extent % tile != 0) {
      sizes[axis] = w.Op(start.type, {}, "affine.min affine_map<(d0) -> ({}, {} - d0)>({})", tile,
                         extent, start)
                        .name;
    }
    const std::string window = fmt::format("[{}] [{}] [{}]", fmt::join(offsets, ", "),
                                           fmt::join(sizes, ", "), List(Dims(x.rank(), 1)));
    const auto slice = [&](const Value& whole) {
      return Along(w.Op(part, whole.bounds, "tensor.extract_slice {}{} : {} to {}", whole, window,
                        whole.type, part),
                   Iota(x.rank()));
    };
    const Value updated = Generic(w, x.rank(), {slice(x)}, {slice(carried[0])}, [&](Values in) {
      if (dice.Percent(30)) in.back() = start;
      return Values{RandomExpression(w, in, x.element(), dice.Below(3))};
    })[0];
    return Values{w.Op(x.type, updated.bounds, "tensor.insert_slice {} into {}{} : {} into {}",
                       updated, carried[0], window, part, x.type)};
  })[0];
}

Value ElementLoopStep(Writer& w) {
  const Value x = SettledSubject(w, 1, 3);
  const Value scalar = Settle(w, w.Fresh(Type::Scalar(x.element())));
  const Values results = ElementLoops(w, {x, scalar}, {x, SettledSubject(w, 1, 3)}, {},
                                      w.depth() == 0 ? w.dice().Below(3) : 0);
  if (w.dice().Percent(50)) return results[0];
  return Map(w, x.type, {Along(results[0], Iota(x.rank()))},
             [&](const Values& in) { return Add(w, in[0], results[1]); });
}

}  // namespace runir::random

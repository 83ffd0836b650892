// The passes over the fusion graph, each on a graph that is built by hand, and the verifiers.
#include <functional>
#include <string>
#include <vector>

#include "src/plan/fuse/axes.h"
#include "src/plan/fuse/classify.h"
#include "src/plan/fuse/describe.h"
#include "src/plan/fuse/fuse.h"
#include "src/plan/fuse/layouts.h"
#include "src/plan/fuse/print.h"
#include "src/plan/fuse/simplify.h"
#include "src/plan/fuse/verify.h"
#include "src/plan/passes/arena.h"
#include "src/plan/record/trace_checks.h"
#include "src/prim/body_builder.h"
#include "tests/support/catch.h"

namespace runir::plan::fusion {
namespace {

using prim::BodyBuilder;
using prim::Layout;
using Id = BodyBuilder::Id;
using Ids = std::vector<Id>;
using Element = absl::FunctionRef<Id(BodyBuilder& b, const Ids& inputs)>;

class TestGraph : public Graph {
 public:
  Access Input(const Dims& shape, ElementType type = kF32) {
    return {AddArray({type, ElementCount(shape)}), Layout::RowMajor(shape)};
  }

  // A nest as it is recorded, which writes an array of `shape`, broadcast to its extents.
  Access Add(const Dims& extents, const Dims& shape, std::vector<Access> inputs, Element element) {
    Nest nest = SequentialNest(extents, {});
    BodyBuilder b;
    Ids ids;
    for (Access& input : inputs) {
      ids.push_back(b.Input(type(input), std::ssize(ids)));
      nest.inputs.push_back({input.array, input.layout.BroadcastTo(extents)});
    }
    const Id result = element(b, ids);
    const Access output = Input(shape, b[result].type);
    const Access init = {Input({}, b[result].type).array, {shape, Dims(shape.size())}};
    nest.outputs = {{{output.array, output.layout.BroadcastTo(extents)}, init}};
    nest.body = b.Finish({&result, 1});
    nests.push_back(std::move(nest));
    return output;
  }

  Access Map(ScalarOp op, const std::vector<Access>& inputs) {
    const Dims& shape = inputs[0].layout.shape;
    return Add(shape, shape, inputs, [&](BodyBuilder& b, const Ids& x) {
      return b.Apply(op, x[0], x.size() > 1 ? x[1] : BodyBuilder::kNone);
    });
  }

  Access Sum(const Access& input, const Dims& shape) {
    return Add(input.layout.shape, shape, {input}, [](BodyBuilder& b, const Ids& x) {
      return b.Apply(ScalarOp::kAddF, b.Accumulator(kF32, 0), x[0]);
    });
  }

  // Runs and verifies the passes up to `last`, and describes the nests that are left.
  std::string After(std::string_view last, const Access& result) {
    is_result[result.array] = true;
    const PassObserver observer = {[&](std::string_view, std::string_view now) { text = now; }};
    PassLog log(observer);
    const std::pair<std::string_view, std::function<void()>> passes[] = {
        {"classify", [&] { ClassifyNests(*this); }},
        {"simplify", [&] { Simplify(*this, [](const Nest&) { return false; }); }},
        {"layouts", [&] { ChooseLayouts(*this); }},
        {"fuse", [&] { Fuse(*this, log); }}};
    for (const auto& [name, run] : passes) {
      run();
      log.After(name, static_cast<const Graph&>(*this));
      if (name == last) break;
    }
    std::string described;
    for (const Nest& nest : nests) described += (described.empty() ? "" : "; ") + Describe(nest);
    return described;
  }

  bool Mentions(std::string_view part) const { return text.find(part) != std::string::npos; }

  std::string text;  // After the last pass.
};

Access Transposed(const Access& access) {
  return {access.array, access.layout.Permute(Dims{1, 0})};
}

TEST_CASE("classifying moves the axes that an output ignores last, as reduction axes") {
  TestGraph g;
  CHECK(g.After("classify", g.Sum(g.Input({5, 32}), {1, 32})) == "32 over 5 addf");
  CHECK(g.text == R"(a0: 160xf32
a1: 32xf32, result
a2: 1xf32
reduction 32 over 5
  input 0: a0[i0 + 32*i1]
  input 1: a2[0]
  output 0: a1[i0]
  start:
    %0 = input 1 : f32
    yield %0
  update:
    %0 = input 0 : f32
    %1 = accumulator 0 : f32
    %2 = addf %0 %1 : f32
    yield %2
  body:
    %0 = accumulator 0 : f32
    yield %0
)");
}

TEST_CASE("a nest whose windows overlap stays sequential") {
  TestGraph g;
  const Access sums = g.Sum(g.Input({5, 3}), {5, 3});
  g.nests[0].outputs[0].window.layout.strides = {1, 1};
  g.After("fuse", sums);
  CHECK(g.nests.at(0).sequential);
}

TEST_CASE("simplifying drops dead nests, and computes equal ones once") {
  TestGraph g;
  const Access x = g.Input({8});
  g.Map(ScalarOp::kLog, {x});
  const Access sum =
      g.Map(ScalarOp::kAddF, {g.Map(ScalarOp::kExp, {x}), g.Map(ScalarOp::kExp, {x})});
  CHECK(g.After("simplify", sum) == "8 exp; 8 addf");
}

TEST_CASE("simplifying computes a broadcast value once") {
  TestGraph g;
  Access row = g.Input({8});
  row.layout = row.layout.BroadcastTo({5, 8});
  const Access sum = g.Map(ScalarOp::kAddF, {g.Map(ScalarOp::kExp, {row}), g.Input({5, 8})});
  CHECK(g.After("fuse", sum) == "8 exp; 5x8 addf");
  CHECK(g.Mentions("its elements would be computed more than once"));
}

TEST_CASE("a reshape of a transpose becomes strides, if the axes can be split to fit") {
  const auto read_as = [](TestGraph& g, const Dims& shape) {
    const Access copy = g.Add({3, 4}, {3, 4}, {Transposed(g.Input({4, 3}))},
                              [](BodyBuilder&, const Ids& x) { return x[0]; });
    Access reshaped = {copy.array, Layout::RowMajor(shape)};
    if (shape.size() == 2) reshaped = Transposed(reshaped);
    return g.After("simplify", g.Map(ScalarOp::kExp, {reshaped}));
  };
  TestGraph fits;
  CHECK(read_as(fits, {12}) == "3x4 exp");
  CHECK(fits.nests[0].inputs[0].layout.strides == Dims{1, 3});
  TestGraph misfits;
  CHECK(read_as(misfits, {2, 6}) == "3x4 copy; 6x2 exp");
}

TEST_CASE("an intermediate array takes the layout of what it is computed from") {
  TestGraph g;
  const Access inner = g.Map(ScalarOp::kExp, {Transposed(g.Input({8, 16}))});
  CHECK(g.After("layouts", g.Map(ScalarOp::kLog, {inner})) == "128 exp; 16x8 log");
  CHECK(g.nests[1].inputs[0].layout.strides == Dims{1, 16});
}

TEST_CASE("maps and sums over the same rows fuse into one row") {
  TestGraph g;
  const Access powers = g.Map(ScalarOp::kExp, {g.Input({5, 32})});
  CHECK(g.After("fuse", g.Map(ScalarOp::kDivF, {powers, g.Sum(powers, {5, 1})})) ==
        "5x32 exp addf* addf divf");
  CHECK(!g.Mentions("is not fused"));
}

TEST_CASE("a sum down the columns is not fused into a map that repeats it") {
  TestGraph g;
  const Access x = g.Input({5, 32});
  CHECK(g.After("fuse", g.Map(ScalarOp::kDivF, {x, g.Sum(x, {1, 32})})) ==
        "32 over 5 addf; 5x32 divf");
  CHECK(g.Mentions("// a1 is not fused into a3: its elements would be"));
}

TEST_CASE("a fused body keeps its ranges, and drops the check that they make needless") {
  const int64_t extent = GENERATE(15, 16);
  TestGraph g;
  const Access low_bits = g.Add({8}, {8}, {g.Input({8}, kI64)}, [](BodyBuilder& b, const Ids& x) {
    return b.Apply(ScalarOp::kAnd, x[0], b.Constant(kI64, 15));
  });
  const Access checked = g.Add({8}, {8}, {low_bits}, [&](BodyBuilder& b, const Ids& x) {
    return b.AddCheck({.kind = Instruction::Kind::kCheckIndex,
                       .type = kI64,
                       .operands = {x[0], -1, -1},
                       .immediate = extent},
                      {"out of bounds"});
  });
  CHECK(g.After("fuse", checked) == "8 and");
  CHECK(g.nests[0].can_fail() == (extent == 15));
}

TEST_CASE("the graph's verifier finds what a faulty pass would leave") {
  TestGraph g;
  g.After("classify", g.Map(ScalarOp::kLog, {g.Map(ScalarOp::kExp, {g.Input({4, 8})})}));
  const auto problem = [&](absl::FunctionRef<void(std::vector<Nest>&)> damage) -> std::string {
    Graph broken = g;
    damage(broken.nests);
    try {
      Verify(broken);
    } catch (const Error& error) {
      return error.message();
    }
    return "";
  };
  CHECK(problem([](auto&) {}) == "");
  CHECK(problem([](auto& n) { std::swap(n[0], n[1]); }) == "a1 is read before it is written");
  CHECK(problem([](auto& n) { n.push_back(n[1]); }) == "a3 is written twice");
  CHECK(problem([](auto& n) { n.pop_back(); }) == "nothing writes the result a3");
  CHECK(problem([](auto& n) { n[0].inputs[0].layout.offset = 1; }).ends_with("leaves an array"));
  CHECK(problem([](auto& n) { n[0].inputs.clear(); }).ends_with("reads an operand that it lacks"));
  CHECK(problem([](auto& n) {
          n[0].outputs[0].window.layout.strides[0] = 7;
        }).ends_with("writes an element twice"));
  CHECK(problem([](auto& n) { n[0].body.instructions[1].type = kF64; }) ==
        "%1 has the wrong types");
  CHECK(problem([](auto& n) { n[0].body.instructions[1].operands[0] = 1; }) ==
        "%1 uses %1 before it is computed");
}

TEST_CASE("the trace's verifier finds a value that is out of its scope, and names the pass") {
  Trace trace;
  const ValueId condition = trace.Add({.type = kI1, .home = TraceValue::Home::kInput, .slot = 0});
  const ValueId inner = trace.Add({kI1});
  TraceOp branch = {.kind = TraceOp::Kind::kIf, .control = std::make_unique<Control>()};
  branch.control->condition = condition;
  branch.control->first.ops.push_back({TraceOp::Kind::kCopy, {condition}, {inner}});
  trace.body.ops.push_back(std::move(branch));
  std::string text;
  const PassObserver observer = {[&](std::string_view, std::string_view now) { text = now; }};
  PassLog log(observer);
  log.After("sound", trace);
  CHECK(text == "v0: i1 = slot 0\nif v0\n  v1: i1 = copy v0\nelse\n");

  trace.body.ops.push_back({TraceOp::Kind::kCopy, {inner}, {trace.Add({kI1})}});
  CHECK_THROWS_WITH(
      log.After("faulty", trace),
      "the plan is broken after the pass 'faulty': v1 is used where it is not defined");
}

TEST_CASE("the arena's verifier finds arrays that overlap while both are live") {
  CHECK_NOTHROW(VerifyArena(std::vector<ArenaRequest>{{128, 0, 1, 0}, {64, 2, 3, 64}}));
  CHECK_THROWS_AS(VerifyArena(std::vector<ArenaRequest>{{128, 0, 2, 0}, {64, 2, 3, 64}}), Error);
}

}  // namespace
}  // namespace runir::plan::fusion

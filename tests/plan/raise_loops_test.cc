#include <functional>

#include "tests/plan/engine_support.h"

namespace runir::plan::testing {
namespace {

constexpr int64_t kSide = 40;

using Body = std::function<View(const Scalar& counter, View carried)>;

View Loop(Builder& b, int64_t trips, View init, const Body& body) {
  Values out = b.For(Index(trips), {std::move(init)},
                     [&](const Scalar& i, Values v) { return Values{body(i, TakeView(v[0]))}; });
  return TakeView(out[0]);
}

Scalar Product(Builder& b, const View& x, const Scalar& i, const Scalar& j, const Scalar& k) {
  return At(b, x, {i * kSide + k}) * At(b, x, {k * kSide + j});
}

// Checks the result, and gives the number of scalar steps.
int ScalarStepsOf(const std::function<View(Builder&, const View&)>& program) {
  Engine engine([&](Builder& b, Views in) { return Views{program(b, in[0])}; });
  engine.Check({Iota({kSide * kSide})});
  return engine.CountSteps("scalar");
}

TEST_CASE("a matmul written as loops is vectorised") {
  CHECK(0 == ScalarStepsOf([](Builder& b, const View& x) {
          return Loop(b, kSide, x, [&](const Scalar& i, View c) {
            c = Loop(b, kSide, c,
                     [&](const Scalar& j, View d) { return Put(b, d, i * kSide + j, j); });
            return Loop(b, kSide, c, [&](const Scalar& k, View d) {
              return Loop(b, kSide, d, [&](const Scalar& j, View e) {
                return Put(b, e, i * kSide + j, At(b, e, {i * kSide + j}) + Product(b, x, i, j, k));
              });
            });
          });
        }));
}

TEST_CASE("a sum that an inner loop carries is vectorised across the outer loops") {
  CHECK(0 == ScalarStepsOf([](Builder& b, const View& x) {
          return Loop(b, kSide, x, [&](const Scalar& i, View c) {
            return Loop(b, kSide, c, [&](const Scalar& j, View d) {
              const Values sum = b.For(Index(kSide), {i - j}, [&](const Scalar& k, Values v) {
                return Values{ScalarIn(v[0]) + Product(b, x, i, j, k)};
              });
              return Put(b, d, i * kSide + j, ScalarIn(sum[0]));
            });
          });
        }));
}

TEST_CASE("a loop whose trips read what others wrote stays in order") {
  CHECK(1 == ScalarStepsOf([](Builder& b, const View& x) {
          return Loop(b, kSide * kSide - 1, x, [&](const Scalar& i, View c) {
            return Put(b, c, i + 1, At(b, c, {i}) + At(b, c, {i + 1}));
          });
        }));
}

TEST_CASE("a loop is not split among statements that share elements between trips") {
  const int64_t row_stride = GENERATE(0, kSide - 1);
  CHECK(1 == ScalarStepsOf([&](Builder& b, const View& x) {
          return Loop(b, kSide, x, [&](const Scalar& i, View c) {
            for (const int64_t factor : {2, 3}) {
              c = Loop(b, kSide, c, [&](const Scalar& j, View d) {
                return Put(b, d, i * row_stride + j, At(b, d, {i * row_stride + j}) * factor + 1);
              });
            }
            return c;
          });
        }));
}

TEST_CASE("a loop that stays scalar says why") {
  const auto reason = [](int64_t trips, const std::function<Scalar(const Scalar&)>& source) {
    Engine engine([&](Builder& b, Views in) -> Views {
      return {Loop(b, trips, in[0], [&](const Scalar& i, View c) {
        return Put(b, c, i, At(b, c, {source(i)}) + 1);
      })};
    });
    engine.Check({Iota({kSide * kSide})});
    const std::string& text = engine.TextAfter("raise-loops");
    const size_t at = text.find("is not raised: ");
    return at == std::string::npos ? "" : text.substr(at, text.find('\n') - at);
  };
  CHECK(reason(1500, [](const Scalar& i) { return i; }) == "");
  CHECK(reason(100, [](const Scalar& i) { return i; }) == "is not raised: it has too few points");
  CHECK(reason(1500, [](const Scalar& i) { return i + 1; }) ==
        "is not raised: a trip may use an element that another writes");
  CHECK(reason(1500, [](const Scalar& i) { return i / 3; }) ==
        "is not raised: an index is not affine in the counters");
}

TEST_CASE("a loop that runs off its array still faults") {
  Engine engine([](Builder& b, Views in) -> Views {
    return {Loop(b, 2001, in[0], [&](const Scalar& i, View c) { return Put(b, c, i, i); })};
  });
  CHECK(engine.ErrorOf({Iota({2000})}).find("index 2000") != std::string::npos);
}

TEST_CASE("a while loop that counts is a for loop, unless its counter wraps") {
  using Test = Scalar (*)(const Scalar&);
  const auto [type, first, step, test, trips, is_counted] =
      GENERATE(table<ElementType, int64_t, int64_t, Test, int64_t, bool>(
          {{kI64, 0, 1, +[](const Scalar& i) { return Lt(i, 1500); }, 1500, true},
           {kI32, 3, 1, +[](const Scalar& i) { return Le(i, 1500); }, 1498, true},
           {kI32, 1599, -1, +[](const Scalar& i) { return Ge(i, 0); }, 1600, true},
           {kI64, 1, 7, +[](const Scalar& i) { return Lt(i, 100); }, 15, true},
           {kI64, 0, 4, +[](const Scalar& i) { return Ne(i, 100); }, 25, true},
           {kI64, 9, 1, +[](const Scalar& i) { return Lt(i, 5); }, 0, true},
           {kI8, 0, 3, +[](const Scalar& i) { return Ne(i, 2); }, 86, false},
           {kI8, 100, 10, +[](const Scalar& i) { return Gt(i, 0); }, 3, false}}));
  CAPTURE(first, step, trips);
  Engine engine([&, type = type, first = first, step = step, test = test](Builder& b,
                                                                          Views in) -> Views {
    Values out = b.While(
        {Scalar::Int(type, first), in[0]},
        [&](Values v) { return std::pair(test(ScalarIn(v[0])), v); },
        [&](Values v) {
          const Scalar i =
              Cast(ScalarIn(v[0]).WithType(type == kI8 ? ElementType::Unsigned(8) : type), kIndex);
          const View c = TakeView(v[1]);
          return Values{ScalarIn(v[0]) + step, Put(b, c, i, At(b, c, {i}) - i - 1)};
        });
    return {TakeView(out[1]), b.Splat(Cast(ScalarIn(out[0]), kI64), {})};
  });
  const Ints result = engine.Check({Iota({kSide * kSide})});
  CHECK(std::ranges::count(result, -1) == trips);
  CHECK((engine.TextAfter("count-loops").find("while") == std::string::npos) == is_counted);
  if (trips > 1024) CHECK(engine.TextAfter("raise-loops").find("for v") == std::string::npos);
}

// Replaces vectors of eight elements, `step` apart, by `combine` of them.
View LoopOverVectors(
    Builder& b, const View& x, int64_t step,
    const std::function<View(const View& vector, const View& all, const Scalar& at)>& combine) {
  return Loop(b, 190, x, [&](const Scalar& i, View c) {
    const View part = combine(b.Slice(c, 0, i * step, 8), c, i * step);
    return prim::Update(b, std::move(c), prim::Layout::RowMajor({8}), part, i * step);
  });
}

TEST_CASE("a loop of vectors is one kernel, if its trips keep to their own elements") {
  const auto loops_in = [](int64_t step,
                           const std::function<View(Builder&, const View& x, const View& vector,
                                                    const View& all, const Scalar& at)>& combine) {
    Engine engine([&](Builder& b, Views in) -> Views {
      return {LoopOverVectors(b, in[0], step,
                              [&](const View& vector, const View& all, const Scalar& at) {
                                return combine(b, in[0], vector, all, at);
                              })};
    });
    engine.Check({Iota({kSide * kSide})});
    return engine.CountSteps("for");
  };
  const auto add_counter = [](Builder& b, const View&, const View& vector, const View&,
                              const Scalar& at) {
    return prim::MapIndexed(b, {8}, {vector}, kI64,
                            [&](Scalars e, Scalars lane) { return e[0] * lane[0] + at; });
  };
  CHECK(loops_in(8, add_counter) == 0);
  CHECK(loops_in(7, add_counter) == 1);
  CHECK(
      loops_in(8, [](Builder& b, const View& x, const View& vector, const View&, const Scalar& at) {
        const View doubled = Plus(b, vector, At(b, x, {at + 9}));
        return Plus(b, doubled, Sum(b, doubled) - At(b, doubled, {Index(3)}));
      }) == 0);
  CHECK(loops_in(8, [](Builder& b, const View&, const View& vector, const View& all,
                       const Scalar&) { return Plus(b, vector, At(b, all, {Index(0)})); }) == 1);
}

}  // namespace
}  // namespace runir::plan::testing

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

}  // namespace
}  // namespace runir::plan::testing

#include <cmath>
#include <vector>

#include "runir/compare.h"
#include "tests/support/catch.h"

namespace runir {
namespace {

bool Holds(const std::string& text, const std::string& part) {
  UNSCOPED_INFO(text);
  return text.find(part) != std::string::npos;
}

TEST_CASE("a mismatch names the largest errors, and the tolerance that would pass") {
  std::vector<float> expected = {1, 100, 0.5F, 8};
  std::vector<float> actual = {1, 102, 1, 8};
  const auto compare = [&](Tolerance tolerance) {
    return Compare(Tensor::Wrap(kF32, {2, 2}, actual.data()),
                   Tensor::Wrap(kF32, {2, 2}, expected.data()), tolerance);
  };
  const std::string text = compare({}).explanation;
  CHECK(Holds(text, "2 of 4 elements differ; the first, at [0, 1], is 102 but should be 100"));
  CHECK(Holds(text, "largest absolute error: 2 at [0, 1]"));
  CHECK(Holds(text, "largest relative error: 1 at [1, 0], where 1 should be 0.5"));
  CHECK(Holds(text, "largest ULP error: 8.39e+06 at [1, 0]"));  // One binade: 2^23.
  CHECK(Holds(text, "atol 2.1 would pass, and so would rtol 1.1"));
  CHECK(compare({.atol = 2.1}).matches);
  CHECK(compare({.rtol = 1.1}).matches);

  actual[3] = NAN;
  CHECK(Holds(compare({}).explanation, "NaNs: 1, expected 0"));
  CHECK(Holds(compare({}).explanation, "none would pass"));
}

TEST_CASE("the map of a mismatch shows a wrong last tile") {
  std::vector<int32_t> expected(3 * 10);
  std::vector<int32_t> actual = expected;
  for (const int position : {18, 19, 28, 29}) actual[position] = 1;
  const std::string text = Compare(Tensor::Wrap(kI32, {3, 10, 1}, actual.data()),
                                   Tensor::Wrap(kI32, {3, 10, 1}, expected.data()), {})
                               .explanation;
  CHECK(Holds(text, "they lie within [1..2, 8..9, 0] of 3x10x1xi32"));
  CHECK(Holds(text, "0 ..........\n        1 ........##\n        2 ........##"));
}

}  // namespace
}  // namespace runir

// What the neutral ops offer beyond what the torch samples reach.
#include "src/prim/ops/pool.h"
#include "tests/support/catch.h"
#include "tests/support/primitives.h"

namespace runir::prim {
namespace {

using primitives::Interpret;
using primitives::Ints;
using primitives::IntView;

TEST_CASE("a pool counts the elements of dilated windows with uneven padding") {
  // The windows read the positions {-1, 1, 3}, {0, 2, 4}, {1, 3, 5} and {2, 4, 6} of 5 elements.
  const Pool pool =
      Pool::Fixed({5}, {.kernel = {3}, .stride = {1}, .dilation = {2}, .low = {1}, .high = {2}});
  CHECK(Interpret([&](Builder& b) { return pool.Sums(b, IntView({5}, {1, 2, 4, 8, 16})); }) ==
        Ints{10, 21, 10, 20});
  CHECK(Interpret([&](Builder& b) { return pool.Sizes(b, kI64, false); }) == Ints{2, 3, 2, 2});
  CHECK(Interpret([&](Builder& b) { return pool.Sizes(b, kI64, true); }) == Ints{3});
}

TEST_CASE("a pool's last window counts nothing beyond the padding after the image") {
  const Pool pool =
      Pool::Fixed({4}, {.kernel = {4}, .stride = {3}, .dilation = {1}, .low = {0}, .high = {1}},
                  /*ceil_mode=*/true);
  CHECK(Interpret([&](Builder& b) { return pool.Sizes(b, kI64, true); }) == Ints{4, 2});
}

}  // namespace
}  // namespace runir::prim

#include <filesystem>

#include "runir/tensor_io.h"
#include "tests/tools/programs.h"

namespace runir {
namespace {

TEST_CASE_METHOD(Shell, "a cut holds only its ops and their aliases, and takes weights as inputs") {
  Write("layer.mlir", std::string(kLayer));
  REQUIRE(Run("extract layer.mlir --value=%2 --from=%1 --to=cut").exit_code == 0);
  CHECK(Read("cut/cut.mlir") == R"(#map = affine_map<(i, j) -> (i, j)>
func.func @main(%1: tensor<3x4xf32>, %bias: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %blank = tensor.empty() : tensor<3x4xf32>
  %2 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %bias : tensor<3x4xf32>, tensor<3x4xf32>) outs(%blank : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %d = arith.subf %a, %b : f32
    linalg.yield %d : f32
  } -> tensor<3x4xf32>
  return %2 : tensor<3x4xf32>
}
)");
  CHECK(Run("test cut").exit_code == 0);
  CHECK(Run("extract layer.mlir --value=%1 --from=%2 --to=none").Says("is not computed from"));
  CHECK_FALSE(std::filesystem::exists(*this / "none"));
}

TEST_CASE_METHOD(Shell,
                 "a cut has the real values, brings its callees, and ignores a later fault") {
  Write("calls.mlir", R"(func.func private @both(%a: i32) -> (i32, i32) {
  %b = arith.muli %a, %a : i32
  return %a, %b : i32, i32
}
func.func @main(%x: i32) -> i32 {
  %0:2 = func.call @both(%x) : (i32) -> (i32, i32)
  %1:2 = func.call @both(%0#1) : (i32) -> (i32, i32)
  %2 = arith.subi %1#0, %0#1 : i32
  %3 = arith.divsi %x, %2 : i32
  return %3 : i32
})");
  REQUIRE(Run("extract calls.mlir --input=3 --value=%1#1 --from=%0#1 --to=cut").exit_code == 0);
  CHECK(FormatTensor(ReadNpy(*this / "cut/input_0.npy")->at(0)) == "i32=9");
  CHECK(FormatTensor(ReadNpy(*this / "cut/expected_0.npy")->at(0)) == "i32=81");
  CHECK(Run("test cut").exit_code == 0);
  CHECK(Run("extract calls.mlir --input=3 --value=%3 --to=fault").exit_code == 3);
}

TEST_CASE_METHOD(Shell, "a cut brings the executable that it dispatches, and no locations") {
  const std::string executable = R"(flow.executable private @e {
  flow.executable.export public @twice
  builtin.module {
    func.func @twice(%in: !binding, %out: !binding) {
      %x = flow.dispatch.tensor.load %in, offsets = [0], sizes = [2], strides = [1] : !binding -> !pair
      %y = arith.addf %x, %x : !pair
      flow.dispatch.tensor.store %y, %out, offsets = [0], sizes = [2], strides = [1] : !pair -> !binding
      return
    }
  }
}
)";
  const std::string aliases =
      "!pair = tensor<2xf32>\n!binding = !flow.dispatch.tensor<readwrite:!pair>\n";
  Write("flow.mlir", "#loc = loc(\"a.py\":1:2)\n!pai = f32\n" + aliases + executable + R"(
func.func @main(%x: !pair) -> !pair {
  %r = flow.dispatch @e::@twice(%x) : (!pair) -> !pair loc(#loc)
  return %r : !pair
})");
  REQUIRE(Run("extract flow.mlir --input=2xf32=1,2 --value=%r --to=cut").exit_code == 0);
  CHECK(Read("cut/cut.mlir") == aliases + R"(func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = flow.dispatch @e::@twice(%x) : (!pair) -> !pair
  return %r : tensor<2xf32>
}
)" + executable);
  CHECK(FormatTensor(ReadNpy(*this / "cut/expected_0.npy")->at(0)) == "2xf32=2 4");
}

TEST_CASE_METHOD(Shell, "a cut that would leave out a write is refused") {
  Write("buffer.mlir", R"(func.func @main(%x: f32) -> f32 {
  %m = memref.alloca() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  %y = memref.load %m[] : memref<f32>
  return %y : f32
})");
  CHECK(Run("extract buffer.mlir --input=2 --value=%y --to=cut").exit_code == 2);
  CHECK_FALSE(std::filesystem::exists(*this / "cut"));
}

}  // namespace
}  // namespace runir

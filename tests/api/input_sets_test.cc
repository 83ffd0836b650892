// Made-up inputs that fit a program, and those that find its faults.
#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/str_replace.h"
#include "tests/api/support.h"

namespace runir {
namespace {

InputSet EachSet() { return GENERATE(InputSet::kTame, InputSet::kSigned, InputSet::kEdges); }
InputSet EachWildSet() { return GENERATE(InputSet::kSigned, InputSet::kEdges); }

std::string TypesOf(const std::vector<Tensor>& tensors) {
  std::string types;
  for (const Tensor& tensor : tensors) types += (types.empty() ? "" : " ") + tensor.TypeString();
  return types;
}

std::set<double> ValuesOf(const Tensor& tensor) {
  std::set<double> values;
  for (int64_t at = 0; at < tensor.element_count(); ++at) values.insert(tensor.GetDouble(at));
  return values;
}

// The inputs, once the function has run on them.
std::vector<Tensor> Fitted(const std::string& text, InputSet set = InputSet::kTame) {
  const Function function = Compile(text, {.engine = Engine::kInterpreter});
  const std::vector<Tensor> inputs = Ok(function.MakeUpInputs(set));
  Ok(function.Call(inputs));
  return inputs;
}

constexpr char kDynamicMatmul[] = R"(!m = tensor<?x?xf32>
func.func @main(%a: !m, %b: !m, %c: !m) -> !m {
  %r = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %r : !m
})";

constexpr char kClearLoop[] = R"(
func.func @main(%n: i32, %a: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant STEP : index
  %zero = arith.constant 0.0 : f32
  %end = arith.index_cast %n : i32 to index
  scf.for %i = %c0 to %end step %step {
    memref.store %zero, %a[%i] : memref<?xf32>
  }
  return
})";

std::string ClearLoop(const std::string& step) {
  return absl::StrReplaceAll(kClearLoop, {{"STEP", step}});
}

TEST_CASE("extents stay 2 where the program runs on that") {
  CHECK(TypesOf(Fitted(kDynamicMatmul)) == "2x2xf32 2x2xf32 2x2xf32");
}

TEST_CASE("extents cover the bounds of loops, however long") {
  CHECK(TypesOf(Fitted(R"(func.func @main(%a: memref<?x?xf32>, %other: memref<?xf32>) {
    %zero = arith.constant 0.0 : f32
    affine.for %i = 0 to 700 {
      affine.for %j = 0 to 300 {
        affine.store %zero, %a[%i, %j] : memref<?x?xf32>
      }
    }
    return
  })")) == "700x300xf32 2xf32");
}

TEST_CASE("extents suit windows, tiles, views, casts and asserts") {
  CHECK(TypesOf(Fitted(R"(!m = tensor<?x?xf32>
  func.func @main(%in: !m, %k: tensor<3x5xf32>, %out: !m) -> !m {
    %r = linalg.conv_2d ins(%in, %k : !m, tensor<3x5xf32>) outs(%out : !m) -> !m
    return %r : !m
  })"))
            .ends_with("3x5xf32 2x2xf32"));
  CHECK(TypesOf(
            Fitted(R"(func.func @main(%a: tensor<?xf32>, %out: tensor<?x3xf32>) -> tensor<?x3xf32> {
    %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [3] into %out : tensor<?xf32> -> tensor<?x3xf32>
    return %r : tensor<?x3xf32>
  })")) == "6xf32 2x3xf32");
  CHECK(TypesOf(Fitted(R"(func.func @main(%p: memref<*xf32>) -> memref<70xf32> {
    %v = memref.reinterpret_cast %p to offset: [0], sizes: [70], strides: [1] : memref<*xf32> to memref<70xf32>
    return %v : memref<70xf32>
  })")) == "70xf32");
  CHECK(TypesOf(Fitted(R"(func.func @main(%x: tensor<*xf32>) -> tensor<3x4x5xf32> {
    %y = tensor.cast %x : tensor<*xf32> to tensor<3x4x5xf32>
    return %y : tensor<3x4x5xf32>
  })")) == "3x4x5xf32");
  CHECK(TypesOf(Fitted(R"(func.func @main(%x: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %wanted = arith.constant 37 : index
    %n = tensor.dim %x, %c0 : tensor<?xf32>
    %ok = arith.cmpi eq, %n, %wanted : index
    cf.assert %ok, "wrong size"
    return
  })")) == "37xf32");
}

TEST_CASE("one op may need several extents, each of another size") {
  Fitted(R"(!t = tensor<?x?x?xf32>
  func.func @main(%in: !t, %k: tensor<3x5x4xf32>, %out: !t) -> !t {
    %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>}
         ins(%in, %k : !t, tensor<3x5x4xf32>) outs(%out : !t) -> !t
    return %r : !t
  })",
         EachSet());
}

TEST_CASE("an integer that bounds a loop stays within the extent, and grows with it") {
  const InputSet set = EachSet();
  const std::vector<Tensor> inputs = Fitted(ClearLoop("1"), set);
  CHECK(inputs[0].GetDouble(0) > (set == InputSet::kTame ? 1 : 16));
}

TEST_CASE("torch.type_bound gives the shape and the type") {
  CHECK(TypesOf(Fitted(R"(
  func.func @main(%x: !torch.tensor {torch.type_bound = !torch.vtensor<[3,?],si64>}) -> !torch.tensor {
    return %x : !torch.tensor
  })")) == "3x2xsi64");
}

TEST_CASE("inputs are not chosen to steer round a fault, and are blamed only if they can be") {
  const auto error = [](const std::string& index) {
    const Program program = Ok(Program::FromText(R"(
    func.func @main(%n: index) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %far = arith.constant 100 : index
      %t = arith.constant dense<1.0> : tensor<4xf32>
      )" + index + "\nreturn }"));
    return Show(Ok(PrepareCall(program, {})).Call());
  };
  const std::string read = "%x = tensor.extract %t[%far] : tensor<4xf32>\nvector.print %x : f32\n";
  const std::string in_loop = error("scf.for %i = %c0 to %n step %c1 {\n" + read + "}");
  CHECK(in_loop.find("index 100 is out of bounds") != in_loop.npos);
  CHECK(in_loop.find("made-up inputs (index)") != in_loop.npos);
  const std::string alone = error(read);
  CHECK(alone.find("index 100 is out of bounds") != alone.npos);
  CHECK(alone.find("made-up") == alone.npos);
}

TEST_CASE("trying inputs prints nothing, and ends although the program would not") {
  std::string printed;
  const Function function = Compile(R"(func.func @main(%n: i32) {
    vector.print %n : i32
    cf.br ^again
  ^again:
    cf.br ^again
  })",
                                    {.on_print = [&](std::string_view text) { printed += text; }});
  CHECK(TypesOf(Ok(function.MakeUpInputs(EachSet()))) == "i32");
  CHECK(printed.empty());
}

TEST_CASE("beyond the tame set, extents are as distinct as the program allows, and leave tails") {
  const std::vector<Tensor> inputs = Fitted(kDynamicMatmul, EachWildSet());
  const std::set<int64_t> sizes = {inputs[0].shape()[0], inputs[0].shape()[1],
                                   inputs[1].shape()[1]};
  CHECK(sizes.size() == 3);
  for (const int64_t size : sizes) CHECK((size > 16 && size < 256 && size % 2 == 1));
}

TEST_CASE("inputs take the extents of other versions, and pass their tiles") {
  const Program program = Ok(Program::FromText(ClearLoop("1")));
  const CallRequest tiled = {.input_set = EachWildSet(), .versions = {Compile(ClearLoop("512"))}};
  const std::vector<Tensor> inputs = Ok(PrepareCall(program, tiled)).inputs;
  CHECK(inputs[0].GetDouble(0) > 512);
  CHECK(inputs[1].shape()[0] > 512);

  const Function fixed = Compile(absl::StrReplaceAll(kSquare, {{"?", "6"}}));
  const CallRequest request = {.input_set = tiled.input_set, .versions = {fixed}};
  CHECK(TypesOf(Ok(PrepareCall(Ok(Program::FromText(kSquare)), request)).inputs) == "6xf32");
}

TEST_CASE("wild inputs keep their roles") {
  const std::vector<Tensor> inputs = Fitted(R"(!i = tensor<256xi32>
  !f = tensor<256xf32>
  func.func @main(%a: !i, %b: !i, %x: !f, %y: !f, %v: !f, %at: index) -> (!i, !f, !f, f32) {
    %q = arith.divsi %a, %b : !i
    %r = arith.divf %x, %y : !f
    %s = math.sqrt %v : !f
    %e = tensor.extract %x[%at] : !f
    return %q, %r, %s, %e : !i, !f, !f, f32
  })",
                                            EachWildSet());
  CHECK(*ValuesOf(inputs[0]).begin() < -100);
  CHECK(*ValuesOf(inputs[0]).rbegin() > 100);
  CHECK_FALSE(ValuesOf(inputs[1]).contains(0));
  CHECK(*ValuesOf(inputs[2]).begin() < -4);
  CHECK(*ValuesOf(inputs[2]).rbegin() > 4);
  CHECK(*ValuesOf(inputs[3]).begin() < 0);
  CHECK_FALSE(ValuesOf(inputs[3]).contains(0));
  CHECK(*ValuesOf(inputs[4]).begin() > 0);
}

TEST_CASE("the edge set has the ends of each type, both zeros, ties, and the thresholds") {
  const std::vector<Tensor> inputs = Fitted(R"(!f = tensor<256xf32>
  func.func @main(%x: !f, %y: !f, %n: tensor<256xi16>, %few: f32) -> !f {
    %limit = arith.constant dense<1000.0> : !f
    %r = arith.minimumf %x, %limit : !f
    return %r : !f
  })",
                                            InputSet::kEdges);
  const std::set<double> floats = ValuesOf(inputs[0]);
  CHECK(floats.contains(1000));
  CHECK(*floats.upper_bound(1000) < 1000.001);
  CHECK(*std::prev(floats.find(1000)) > 999.999);
  CHECK(*floats.rbegin() > 1400);
  const std::span<float> x = inputs[0].elements<float>();
  CHECK(std::ranges::any_of(x, [](float v) { return v == 0 && std::signbit(v); }));
  CHECK(std::ranges::any_of(x, [](float v) { return v == 0 && !std::signbit(v); }));
  int ties = 0;
  for (int at = 0; at < 256; ++at) ties += x[at] == inputs[1].GetDouble(at);
  CHECK((ties >= 64 && ties < 128));
  for (const double edge : {-32768, 32767, -1, 0, 127, 128, 255, 256, -129}) {
    CHECK(ValuesOf(inputs[2]).contains(edge));
  }
}

}  // namespace
}  // namespace runir

// What generating text needs: new lengths, caches that are updated in place, and conversations.
#include <algorithm>
#include <cmath>
#include <future>
#include <set>

#include "absl/strings/str_replace.h"
#include "fmt/format.h"
#include "tests/api/support.h"

namespace runir {
namespace {

constexpr int kLayers = 12;
constexpr int64_t kCapacity = 512;
constexpr int64_t kWidth = 64;

enum class CacheForm : uint8_t { kGrowing, kFedBack, kMutable, kGlobal };

// A step of a decoder. Each layer projects %x, puts that in its cache at %at, and attends to as
// many rows as %seen has. A growing cache gains the row at its end instead.
std::string Decoder(CacheForm form) {
  const bool grows = form == CacheForm::kGrowing;
  const bool returns = grows || form == CacheForm::kFedBack;
  std::string globals;
  std::string arguments;
  std::string body;
  std::string results;
  std::string types;
  for (int layer = 0; layer < kLayers; ++layer) {
    std::string text = R"(
  %w# = torch.vtensor.literal(dense_resource<w#>: tensor<64x64xf32>) : !torch.vtensor<[64,64],f32>
  %p# = torch.aten.mm %x#, %w# : ROW, !torch.vtensor<[64,64],f32> -> ROW
  %k# = torch.aten.tanh %p# : ROW -> ROW)";
    if (form == CacheForm::kMutable) text += "\n  %c# = torch.copy.to_vtensor %m# : CACHE";
    if (form == CacheForm::kGlobal) {
      globals += fmt::format("util.global private mutable @g{} = dense<0.0> : BUILTIN\n", layer);
      text += R"(
  %b# = util.global.load @g# : BUILTIN
  %c# = torch_c.from_builtin_tensor %b# : BUILTIN -> CACHE)";
    }
    text += grows ? R"(
  %l# = torch.prim.ListConstruct %c#, %k# : (CACHE, ROW) -> !torch.list<vtensor>
  %u# = torch.aten.cat %l#, %int0 : !torch.list<vtensor>, !torch.int -> CACHE)"
                  : R"(
  %u# = torch.aten.index_put %c#, %places, %k#, %false : CACHE, !torch.list<vtensor>, ROW, !torch.bool -> CACHE)";
    if (form == CacheForm::kMutable) {
      text += "\n  torch.overwrite.tensor.contents %u# overwrites %m# : CACHE, MUTABLE";
    }
    if (form == CacheForm::kGlobal) {
      text += R"(
  %n# = torch_c.to_builtin_tensor %u# : CACHE -> BUILTIN
  util.global.store %n#, @g# : BUILTIN)";
    }
    text += R"(
  %s# = torch.aten.slice.Tensor %u#, %int0, %int0, %length, %int1 : CACHE, !torch.int, !torch.int, !torch.int, !torch.int -> ROWS
  %g# = torch.aten.index_select %s#, %int0, %seen : ROWS, !torch.int, !torch.vtensor<[?],si64> -> ROWS
  %t# = torch.aten.t %g# : ROWS -> !torch.vtensor<[64,?],f32>
  %d# = torch.aten.mm %k#, %t# : ROW, !torch.vtensor<[64,?],f32> -> SCORES
  %e# = torch.aten._softmax %d#, %int1, %false : SCORES, !torch.int, !torch.bool -> SCORES
  %a# = torch.aten.mm %e#, %s# : SCORES, ROWS -> ROW
  %xNEXT = torch.aten.add.Tensor %a#, %x#, %int1 : ROW, ROW, !torch.int -> ROW)";
    body += absl::StrReplaceAll(
        text, {{"#", std::to_string(layer)}, {"NEXT", std::to_string(layer + 1)}});
    if (form == CacheForm::kMutable) arguments += fmt::format(", %m{}: MUTABLE", layer);
    if (returns) {
      arguments += fmt::format(", %c{}: CACHE", layer);
      results += fmt::format(", %u{}", layer);
      types += ", CACHE";
    }
  }
  const std::string text = fmt::format(R"({0}
func.func @step(%x0: ROW, %at: !torch.vtensor<[?],si64>, %seen: !torch.vtensor<[?],si64>{1}) -> (ROW{4}) {{
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %length = torch.aten.size.int %seen, %int0 : !torch.vtensor<[?],si64>, !torch.int -> !torch.int
  %places = torch.prim.ListConstruct %at : (!torch.vtensor<[?],si64>) -> !torch.list<vtensor>{2}
  return %x{5}{3} : ROW{4}
}})",
                                       globals, arguments, body, results, types, kLayers);
  return absl::StrReplaceAll(
      text, {{"ROWS", "!torch.vtensor<[?,64],f32>"},
             {"ROW", "!torch.vtensor<[?,64],f32>"},
             {"SCORES", "!torch.vtensor<[?,?],f32>"},
             {"CACHE", grows ? "!torch.vtensor<[?,64],f32>" : "!torch.vtensor<[512,64],f32>"},
             {"MUTABLE", "!torch.tensor<[512,64],f32>"},
             {"BUILTIN", "tensor<512x64xf32>"}});
}

class Conversation {
 public:
  Conversation(const Program& program, CacheForm form)
      : step_(Ok(program.GetFunction())), form_(form) {
    const std::vector<int64_t> shape = {form == CacheForm::kGrowing ? 2 : kCapacity, kWidth};
    inputs_.resize(3);
    while (inputs_.size() < step_.info().arguments.size())
      inputs_.push_back(Ok(Tensor::Zeros(kF32, shape)));
  }

  const Function& step() const { return step_; }
  std::span<const Tensor> caches() const { return std::span(inputs_).subspan(3); }

  absl::StatusOr<Tensor> Next(double x) {
    inputs_[0] = Value(fmt::format("1x64xf32={}", x));
    inputs_[1] = Value(fmt::format("1xi64={}", length_++));
    inputs_[2] = Ok(Tensor::Zeros(kI64, {{length_}}));
    std::ranges::generate(inputs_[2].elements<int64_t>(), [at = 0]() mutable { return at++; });
    std::vector<Tensor> results(1);
    if (form_ != CacheForm::kGrowing)
      results.insert(results.end(), caches().begin(), caches().end());
    if (absl::Status status = step_.CallInto(inputs_, results); !status.ok()) return status;
    std::copy(results.begin() + 1, results.end(), inputs_.begin() + 3);
    return results[0];
  }

 private:
  Function step_;
  CacheForm form_;
  std::vector<Tensor> inputs_;
  int64_t length_ = 2;
};

Program LoadDecoder(CacheForm form, Engine engine = Engine::kJit) {
  return Ok(Program::FromText(
      Decoder(form),
      {.engine = engine, .threads = 2, .make_up_missing = true, .max_cached_plans = 4}));
}

void CheckClose(const Tensor& actual, const Tensor& expected) {
  REQUIRE(actual.shape() == expected.shape());
  int64_t far = 0;
  for (int64_t i = 0; i < actual.element_count(); ++i)
    far += !(std::abs(actual.GetDouble(i) - expected.GetDouble(i)) < 1e-3);
  CHECK(far == 0);
}

int64_t ConstantBytes(const Function& function) {
  const PlanInfo plan = Ok(function.DescribePlans()).at(0);
  int64_t bytes = 0;
  for (const PlanInfo::Array& array : plan.arrays)
    bytes += array.home == "constant" ? array.bytes : 0;
  return bytes;
}

TEST_CASE("a new length plans one layer's attention again, whatever form the cache has") {
  using enum CacheForm;
  const CacheForm form = GENERATE(kGrowing, kFedBack, kMutable, kGlobal);
  CAPTURE(form);
  Conversation jit(LoadDecoder(form), form);
  Conversation reference(LoadDecoder(form, Engine::kInterpreter), form);
  CompileStatistics before;
  size_t kept = 0;
  for (int token = 0; token < 12; ++token) {
    CheckClose(Ok(jit.Next(token * 0.25 - 1)), Ok(reference.Next(token * 0.25 - 1)));
    if (token == 0) before = jit.step().statistics();
    if (token == 4) kept = Ok(jit.step().DescribePlans()).size();
  }
  CHECK(jit.step().statistics().steps - before.steps <= 8 * 12);  // One length is planned ahead.
  CHECK(Ok(jit.step().DescribePlans()).size() == kept);
  for (size_t i = 0; i < jit.caches().size(); ++i)
    CheckClose(jit.caches()[i], reference.caches()[i]);
}

// Layers over a batch of sequences, each with weights of its own, which `weights` makes into %w#.
std::string Layers(const std::string& weights) {
  std::string text = R"(
func.func @f(%x0: ROWS, %past: PAST) -> ROWS {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int4 = torch.constant.int 4
  %int6 = torch.constant.int 6
  %int15 = torch.constant.int 15
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %batch = torch.aten.size.int %past, %int0 : PAST, !torch.int -> !torch.int
  %tokens = torch.aten.size.int %x0, %int1 : ROWS, !torch.int -> !torch.int
  %width = torch.constant.int 64
  %shape = torch.prim.ListConstruct %batch, %tokens, %width : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>)";
  for (int layer = 0; layer < kLayers; ++layer) {
    text +=
        absl::StrReplaceAll(weights + R"(
  %b# = torch.vtensor.literal(dense_resource<b#> : tensor<64xf32>) : !torch.vtensor<[64],f32>
  %n# = torch.aten.neg %b# : !torch.vtensor<[64],f32> -> !torch.vtensor<[64],f32>
  %p# = torch.aten.linear %x#, %w#, %n# : ROWS, MATRIX, !torch.vtensor<[64],f32> -> ROWS
  %o# = torch.aten.view %p#, %shape : ROWS, !torch.list<int> -> ROWS
  %q# = torch.aten.tanh %o# : ROWS -> ROWS
  %t# = torch.aten.transpose.int %past, %int1, %int2 : PAST, !torch.int, !torch.int -> !torch.vtensor<[?,64,?],f32>
  %d# = torch.aten.bmm %q#, %t# : ROWS, !torch.vtensor<[?,64,?],f32> -> SCORES
  %e# = torch.aten._softmax %d#, %int2, %false : SCORES, !torch.int, !torch.bool -> SCORES
  %a# = torch.aten.bmm %e#, %past : SCORES, PAST -> ROWS
  %r# = torch.aten.add.Tensor %a#, %q#, %int1 : ROWS, ROWS, !torch.int -> ROWS
  %xNEXT = torch.aten.add.Tensor %r#, %x#, %int1 : ROWS, ROWS, !torch.int -> ROWS)",
                            {{"#", std::to_string(layer)}, {"NEXT", std::to_string(layer + 1)}});
  }
  return absl::StrReplaceAll(text + fmt::format("\n  return %x{} : ROWS\n}}", kLayers),
                             {{"ROWS", "!torch.vtensor<[?,?,64],f32>"},
                              {"PAST", "!torch.vtensor<[?,?,64],f32>"},
                              {"SCORES", "!torch.vtensor<[?,?,?],f32>"},
                              {"MATRIX", "!torch.vtensor<[64,64],f32>"}});
}

constexpr char kPlainWeights[] = R"(
  %w# = torch.vtensor.literal(dense_resource<w#> : tensor<64x64xf32>) : MATRIX)";

// Calls both engines with a batch of `tokens` that attend to `past`. Gives the steps that this
// planned.
int64_t StepsPlanned(const Function& jit, const Function& reference, int64_t batch, int64_t tokens,
                     int64_t past) {
  std::vector<Tensor> inputs;
  for (const int64_t rows : {tokens, past}) {
    inputs.push_back(Ok(Tensor::Zeros(kF32, {{batch, rows, kWidth}})));
    std::ranges::generate(inputs.back().elements<float>(),
                          [at = 0.0F]() mutable { return std::sin(++at) / 8; });
  }
  const int64_t before = jit.statistics().steps;
  CheckClose(Ok(jit.Call(inputs))[0], Ok(reference.Call(inputs))[0]);
  return jit.statistics().steps - before;
}

TEST_CASE("layers share one plan, and each keeps its own weights") {
  const std::string text = Layers(GENERATE(as<std::string>(), kPlainWeights, R"(
  %c# = torch.vtensor.literal(dense_resource<c#> : tensor<64x64xsi8>) : !torch.vtensor<[64,64],si8>
  %s# = torch.vtensor.literal(dense_resource<s#> : tensor<64x1xf32>) : !torch.vtensor<[64,1],f32>
  %h# = torch.aten.__rshift__.Scalar %c#, %int4 : !torch.vtensor<[64,64],si8>, !torch.int -> !torch.vtensor<[64,64],si8>
  %f# = torch.prims.convert_element_type %h#, %int6 : !torch.vtensor<[64,64],si8>, !torch.int -> MATRIX
  %g# = torch.aten.div.Scalar %s#, %int15 : !torch.vtensor<[64,1],f32>, !torch.int -> !torch.vtensor<[64,1],f32>
  %w# = torch.aten.mul.Tensor %f#, %g# : MATRIX, !torch.vtensor<[64,1],f32> -> MATRIX)"));
  const Function jit = Compile(text, {.make_up_missing = true});
  const Function reference =
      Compile(text, {.engine = Engine::kInterpreter, .make_up_missing = true});
  // Each layer alone has at least two steps.
  for (const auto [batch, tokens, past] :
       {std::array{1, 9, 9}, {1, 14, 14}, {3, 9, 20}, {4, 1, 30}, {1, 1, 5}}) {
    CAPTURE(batch, tokens, past);
    CHECK(StepsPlanned(jit, reference, batch, tokens, past) < 2 * kLayers);
  }
  // Only the attention, as with a batch of one.
  CHECK(StepsPlanned(jit, reference, 4, 1, 40) <= StepsPlanned(jit, reference, 1, 1, 40) + 1);
}

TEST_CASE("layers whose plans depend on the values of their weights are planned one by one") {
  // The first element of each layer's weights scales the rest, and becomes a literal in a kernel.
  const std::string text = Layers(R"(
  %v# = arith.constant dense_resource<w#> : tensor<64x64xf32>
  %i# = arith.constant 0 : index
  %s# = tensor.extract %v#[%i#, %i#] : tensor<64x64xf32>
  %y# = tensor.splat %s# : tensor<64x64xf32>
  %z# = arith.mulf %v#, %y# : tensor<64x64xf32>
  %w# = torch_c.from_builtin_tensor %z# : tensor<64x64xf32> -> MATRIX)");
  const Function jit = Compile(text, {.make_up_missing = true});
  const Function reference =
      Compile(text, {.engine = Engine::kInterpreter, .make_up_missing = true});
  CHECK(StepsPlanned(jit, reference, 1, 9, 9) >= 2 * kLayers);
  CHECK(StepsPlanned(jit, reference, 1, 9, 9) == 0);
  CHECK(StepsPlanned(jit, reference, 2, 1, 7) >= kLayers);
}

TEST_CASE("a layer's part of one cache for all the layers is updated in place") {
  const std::string update = GENERATE(as<std::string>(), R"(
  %places = torch.prim.ListConstruct %at : (!torch.vtensor<[2],si64>) -> !torch.list<vtensor>
  %new = torch.aten.index_put %part, %places, %rows, %false : PART, !torch.list<vtensor>, ROWS, !torch.bool -> PART)",
                                      R"(
  %new = torch.aten.slice_scatter %part, %rows, %int0, %int5, %int7, %int1 : PART, ROWS, !torch.int, !torch.int, !torch.int, !torch.int -> PART)");
  const std::string text = absl::StrReplaceAll(R"(
func.func @f(%cache: ALL, %at: !torch.vtensor<[2],si64>, %rows: ROWS) -> (ALL, !torch.vtensor<[],f32>) {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int5 = torch.constant.int 5
  %int7 = torch.constant.int 7
  %false = torch.constant.bool false
  %none = torch.constant.none
  %layer = torch.aten.select.int %cache, %int0, %int2 : ALL, !torch.int, !torch.int -> LAYER
  %part = torch.aten.select.int %layer, %int0, %int1 : LAYER, !torch.int, !torch.int -> PART)" +
                                                   update + R"(
  %both = torch.aten.select_scatter %layer, %new, %int0, %int1 : LAYER, PART, !torch.int, !torch.int -> LAYER
  %all = torch.aten.select_scatter %cache, %both, %int0, %int2 : ALL, LAYER, !torch.int, !torch.int -> ALL
  %sum = torch.aten.sum %new, %none : PART, !torch.none -> !torch.vtensor<[],f32>
  return %all, %sum : ALL, !torch.vtensor<[],f32>
})",
                                               {{"ALL", "!torch.vtensor<[4,2,128,64],f32>"},
                                                {"LAYER", "!torch.vtensor<[2,128,64],f32>"},
                                                {"PART", "!torch.vtensor<[128,64],f32>"},
                                                {"ROWS", "!torch.vtensor<[2,64],f32>"}});
  const Function jit = Compile(text, {});
  const Tensor cache = Value("4x2x128x64xf32=1");
  std::vector<Tensor> results = {cache};
  REQUIRE(jit.CallInto({cache, Value("2xi64=5 6"), Value("2x64xf32=3")}, results).ok());
  CHECK(results[1].GetDouble(0) == 126 * 64 + 2 * 64 * 3);
  int64_t wrong = 0;
  for (int64_t i = 0; i < cache.element_count(); ++i)
    wrong += cache.GetDouble(i) != (i / 64 == 5 * 128 + 5 || i / 64 == 5 * 128 + 6 ? 3 : 1);
  CHECK(wrong == 0);
  const PlanInfo plan = Ok(jit.DescribePlans()).at(0);
  for (const PlanInfo::Array& array : plan.arrays)
    CHECK((array.home != "arena" || array.bytes < 4096));
  for (const PlanInfo::Step& step : plan.steps) CHECK((step.kind != "copy" || step.bytes <= 8));
}

TEST_CASE("a gather from a quantised embedding decodes only its rows") {
  const std::string text = absl::StrReplaceAll(
      R"(
func.func @f(%ids: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3,2,32],f32> {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %int4 = torch.constant.int 4
  %int6 = torch.constant.int 6
  %int15 = torch.constant.int 15
  %q = torch.vtensor.literal(dense_resource<q> : tensor<256x2x16xui8>) : HALF
  %s = torch.vtensor.literal(dense_resource<s> : tensor<256x2x1xf32>) : !torch.vtensor<[256,2,1],f32>
  %low = torch.aten.__and__.Scalar %q, %int15 : HALF, !torch.int -> HALF
  %high = torch.aten.__rshift__.Scalar %q, %int4 : HALF, !torch.int -> HALF
  %both = torch.prim.ListConstruct %low, %high : (HALF, HALF) -> !torch.list<vtensor>
  %codes = torch.aten.cat %both, %int2 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[256,2,32],ui8>
  %f = torch.prims.convert_element_type %codes, %int6 : !torch.vtensor<[256,2,32],ui8>, !torch.int -> TABLE
  %table = torch.aten.mul.Tensor %f, %s : TABLE, !torch.vtensor<[256,2,1],f32> -> TABLE
  %rows = torch.aten.index_select %table, %int0, %ids : TABLE, !torch.int, !torch.vtensor<[3],si64> -> !torch.vtensor<[3,2,32],f32>
  return %rows : !torch.vtensor<[3,2,32],f32>
})",
      {{"HALF", "!torch.vtensor<[256,2,16],ui8>"}, {"TABLE", "!torch.vtensor<[256,2,32],f32>"}});
  const Tensor codes = Value("256x2x16xui8");
  const Tensor scales = Value("256x2x1xf32");
  std::ranges::generate(codes.elements<uint8_t>(), [at = 0]() mutable { return at++ * 7 % 251; });
  std::ranges::generate(scales.elements<float>(), [at = 0.0F]() mutable { return ++at; });
  const Function jit = Compile(text, {.parameters = {{"q", codes}, {"s", scales}}});
  const Tensor ids = Value("3xi64=255 0 77");
  const Tensor rows = Ok(jit.Call({ids}))[0];
  for (int64_t i = 0; i < rows.element_count(); ++i) {
    const int64_t group = ids.elements<int64_t>()[i / 64] * 2 + i / 32 % 2;
    const int code = codes.elements<uint8_t>()[group * 16 + i % 16] >> (i / 16 % 2 * 4) & 15;
    REQUIRE(rows.GetDouble(i) == code * static_cast<double>(group + 1));
  }
  CHECK(ConstantBytes(jit) == static_cast<int64_t>(codes.byte_count() + scales.byte_count()));
  CHECK(absl::IsAborted(jit.Call({Value("3xi64=0 256 1")}).status()));
}

TEST_CASE("a fault in a shared section names its own layer's op") {
  // Only the last layer reads the rows that `at` names, which are beyond those that it sees.
  std::string text = Decoder(CacheForm::kFedBack);
  const std::string last = fmt::format("%s{}, %int0, %", kLayers - 1);
  text = absl::StrReplaceAll(text, {{last + "seen", last + "far"},
                                    {"%c0: ", "%far: !torch.vtensor<[?],si64>, %c0: "},
                                    {"%int0, %seen :", "%int0, %near :"},
                                    {"%c1: ", "%near: !torch.vtensor<[?],si64>, %c1: "}});
  const auto call = [&](Engine engine) {
    const Function step = Compile(text, {.engine = engine, .make_up_missing = true});
    std::vector<Tensor> inputs = {Value("1x64xf32=1"),  Value("1xi64=2"),    Value("3xi64=0 1 2"),
                                  Value("3xi64=0 1 7"), Value("512x64xf32"), Value("3xi64=0 1 2")};
    inputs.resize(step.info().arguments.size(), inputs[4]);
    return Show(step.Call(inputs));
  };
  CHECK(call(Engine::kJit).find(last + "far") != std::string::npos);
  CHECK(call(Engine::kJit) == call(Engine::kInterpreter));
}

// Sixteen layers that each double the rows of a function of %x0 and %y, and then do `last` to them.
std::string DoublingLayers(const std::string& first, const std::string& last) {
  std::string text = R"(util.global private mutable @g = 0 : index
func.func @f(%x0: ROWS, %y: tensor<?x?xf32>) -> ROWS {
  %c0 = arith.constant 0 : index
  )" + first;
  for (int layer = 0; layer < 16; ++layer) {
    text += absl::StrReplaceAll(R"(
  %w# = arith.constant dense<0.25> : tensor<4x4xf32>
  %n#_0 = linalg.matmul ins(%x#, %w# : ROWS, tensor<4x4xf32>) outs(%x# : ROWS) -> ROWS)",
                                {{"#", std::to_string(layer)}});
    for (int step = 1; step <= 6; ++step)
      text += fmt::format("\n  %n{0}_{1} = arith.negf %n{0}_{2} : ROWS", layer, step, step - 1);
    text += absl::StrReplaceAll(
        last, {{"#", std::to_string(layer)}, {"NEXT", std::to_string(layer + 1)}});
  }
  return absl::StrReplaceAll(text + "\n  return %x16 : ROWS\n}", {{"ROWS", "tensor<?x4xf32>"}});
}

TEST_CASE("a check in a shared section is reported at its own layer's op") {
  const std::string text = DoublingLayers("", R"(
  check.expect_eq(%n#_6, %n#_0) : ROWS
  %xNEXT = arith.addf %n#_6, %x# : ROWS)");
  std::set<int64_t> places;
  Ok(Compile(text).Call({Value("2x4xf32=1"), Value("2x5xf32=1")},
                        {.on_check = [](const absl::Status& outcome) { CHECK(outcome.ok()); },
                         .on_check_place = [&](int64_t offset) { places.insert(offset); }}));
  CHECK(places.size() == 16);
}

TEST_CASE("a size passes through a global to every section, on many threads at once") {
  const Function function = Compile(DoublingLayers(R"(%d = tensor.dim %y, %c0 : tensor<?x?xf32>
  util.global.store %d, @g : index
  %size = util.global.load @g : index
  util.global.store %c0, @g : index)",
                                                   R"(
  %i# = arith.index_cast %size : index to i32
  %f# = arith.sitofp %i# : i32 to f32
  %s# = linalg.fill ins(%f# : f32) outs(%n#_6 : ROWS) -> ROWS
  %xNEXT = arith.addf %n#_6, %s# : ROWS)"));
  std::vector<std::future<double>> results;
  for (int rows = 2; rows < 6; ++rows) {
    const std::vector<Tensor> inputs = {Value(fmt::format("{}x4xf32=1", rows)),
                                        Value(fmt::format("{}x7xf32=1", rows))};
    results.push_back(std::async(std::launch::async, [&function, inputs] {
      const auto outputs = function.Call(inputs);
      return outputs.ok() ? (*outputs)[0].GetDouble(0) : -1;
    }));
  }
  // Sixteen times x -> 2 x + rows, from 1.
  for (int rows = 2; rows < 6; ++rows) CHECK(results[rows - 2].get() == 65536 + 65535 * rows);
}

TEST_CASE("an op that nothing uses still faults in a function of sections") {
  const std::string text = absl::StrReplaceAll(
      Decoder(CacheForm::kFedBack),
      {{"%c0: ", "%table: tensor<?xf32>, %place: index, %c0: "},
       {"  %w1 = ", "  %unused = tensor.extract %table[%place] : tensor<?xf32>\n  %w1 = "}});
  const Function step = Compile(text, {.engine = EachEngine(), .make_up_missing = true});
  std::vector<Tensor> inputs = {Value("1x64xf32=1"), Value("1xi64=2"), Value("3xi64=0 1 2"),
                                Value("3xf32=1"), Value("index=9")};
  inputs.resize(step.info().arguments.size(), Value("512x64xf32"));
  CHECK(absl::IsAborted(step.Call(inputs).status()));
}

// A table of pages, of which a call writes one row and reads another.
constexpr char kPaged[] = R"(
util.global private mutable @table = dense<1.0> : tensor<64x16x32xf32>
func.func @put(%table: tensor<64x16x32xf32>, %page: index, %row: tensor<32xf32>) -> tensor<64x16x32xf32> {
  %new = tensor.insert_slice %row into %table[%page, 3, 0] [1, 1, 32] [1, 1, 1] : tensor<32xf32> into tensor<64x16x32xf32>
  return %new : tensor<64x16x32xf32>
}
func.func @swap(%a: tensor<64x16x32xf32>, %b: tensor<64x16x32xf32>, %page: index, %row: tensor<32xf32>)
    -> (tensor<64x16x32xf32>, tensor<64x16x32xf32>) {
  %new = func.call @put(%b, %page, %row) : (tensor<64x16x32xf32>, index, tensor<32xf32>) -> tensor<64x16x32xf32>
  return %new, %a : tensor<64x16x32xf32>, tensor<64x16x32xf32>
}
func.func @keep(%page: index, %row: tensor<32xf32>) -> f32 {
  %old = util.global.load @table : tensor<64x16x32xf32>
  %new = func.call @put(%old, %page, %row) : (tensor<64x16x32xf32>, index, tensor<32xf32>) -> tensor<64x16x32xf32>
  util.global.store %new, @table : tensor<64x16x32xf32>
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %first = tensor.extract %new[%c0, %c3, %c0] : tensor<64x16x32xf32>
  return %first : f32
})";

double InPage(const Tensor& table, int64_t page) { return table.GetDouble((page * 16 + 3) * 32); }

TEST_CASE("an input is written only if it is also given as a result") {
  const Engine engine = EachEngine();
  const Program program = Ok(Program::FromText(kPaged, {.engine = engine}));
  const Function put = Ok(program.GetFunction("put"));
  const Tensor table = Value("64x16x32xf32=1");
  const Tensor copy = Ok(put.Call({table, Value("index=5"), Value("32xf32=7")}))[0];
  CHECK((InPage(table, 5) == 1 && InPage(copy, 5) == 7 && InPage(copy, 6) == 1));

  std::vector<Tensor> results = {table};
  REQUIRE(put.CallInto({table, Value("index=6"), Value("32xf32=8")}, results).ok());
  CHECK((results[0].data() == table.data() && InPage(table, 5) == 1 && InPage(table, 6) == 8));
  for (const PlanInfo& plan : Ok(put.DescribePlans())) {
    for (const PlanInfo::Step& step : plan.steps) CHECK(step.kind != "copy");
  }

  const Function swap = Ok(program.GetFunction("swap"));
  results = {table, copy};
  REQUIRE(swap.CallInto({table, copy, Value("index=9"), Value("32xf32=2")}, results).ok());
  CHECK((InPage(table, 5) == 7 && InPage(table, 6) == 1 && InPage(table, 9) == 2));
  CHECK((InPage(copy, 5) == 1 && InPage(copy, 6) == 8 && InPage(copy, 9) == 1));
  CHECK(absl::IsInvalidArgument(
      swap.CallInto({table, table, Value("index=9"), Value("32xf32=2")}, results)));
}

TEST_CASE("a large global is updated in place, unless a tensor or a fork shares it") {
  const Engine engine = EachEngine();
  const Program program = Ok(Program::FromText(kPaged, {.engine = engine}));
  const auto keep = [](const Program& owner, int page, int value) {
    const std::vector<Tensor> inputs = {Value(fmt::format("index={}", page)),
                                        Value(fmt::format("32xf32={}", value))};
    return Show(Ok(owner.GetFunction("keep")).Call(inputs));
  };
  const Program early = Ok(program.Fork());
  CHECK(keep(program, 0, 2) == "f32=2");
  const void* const memory = Ok(program.GetGlobal("table")).data();
  CHECK(keep(program, 1, 3) == "f32=2");
  if (engine == Engine::kJit) CHECK(Ok(program.GetGlobal("table")).data() == memory);

  const Tensor held = Ok(program.GetGlobal("table"));
  CHECK(keep(program, 1, 4) == "f32=2");
  CHECK(InPage(held, 1) == 3);

  const Program late = Ok(program.Fork());
  CHECK(keep(late, 0, 5) == "f32=5");
  CHECK(keep(late, 2, 6) == "f32=5");
  CHECK(keep(program, 3, 7) == "f32=2");
  CHECK(keep(early, 3, 8) == "f32=1");
  const Tensor forked = Ok(late.GetGlobal("table"));
  CHECK((InPage(forked, 1) == 4 && InPage(forked, 2) == 6 && InPage(forked, 3) == 1));
  CHECK(Ok(late.GetFunction("keep")).statistics().plans == (engine == Engine::kJit ? 1 : 0));
}

TEST_CASE("each dialect's quantised weights reach the contraction as they are stored") {
  const auto [bits, body] = GENERATE(table<double, const char*>({
      {6, R"(
  %q = arith.constant dense_resource<q> : tensor<96x4x32xi4>
  %s = arith.constant dense_resource<s> : tensor<96x4xf32>
  %z = arith.constant dense_resource<z> : tensor<96x4xf32>
  %g = tensor.expand_shape %x [[0], [1, 2]] output_shape [2, 4, 32] : tensor<2x128xf32> into tensor<2x4x32xf32>
  %o = arith.constant dense<0.0> : tensor<2x96xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(m, n, g, k) -> (m, g, k)>, affine_map<(m, n, g, k) -> (n, g, k)>,
      affine_map<(m, n, g, k) -> (n, g)>, affine_map<(m, n, g, k) -> (n, g)>, affine_map<(m, n, g, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%g, %q, %s, %z : tensor<2x4x32xf32>, tensor<96x4x32xi4>, tensor<96x4xf32>, tensor<96x4xf32>) outs(%o : tensor<2x96xf32>) {
  ^bb0(%a: f32, %code: i4, %scale: f32, %zero: f32, %sum: f32):
    %e = arith.extui %code : i4 to i32
    %f = arith.uitofp %e : i32 to f32
    %d = arith.subf %f, %zero : f32
    %w = arith.mulf %d, %scale : f32
    %p = arith.mulf %a, %w : f32
    %t = arith.addf %p, %sum : f32
    linalg.yield %t : f32
  } -> tensor<2x96xf32>)"},
      {8.25, R"(
  %q = stablehlo.constant dense_resource<q> : tensor<128x96xi8>
  %s = stablehlo.constant dense_resource<s> : tensor<96xf32>
  %f = stablehlo.convert %q : (tensor<128x96xi8>) -> tensor<128x96xf32>
  %b = stablehlo.broadcast_in_dim %s, dims = [1] : (tensor<96xf32>) -> tensor<128x96xf32>
  %w = stablehlo.multiply %f, %b : tensor<128x96xf32>
  %y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<2x128xf32>, tensor<128x96xf32>) -> tensor<2x96xf32>)"},
      {4.25, R"(
  %q = stablehlo.constant() {value = dense_resource<q> : tensor<128x96xi4>} : () -> tensor<128x96x!quant.uniform<i4:f32, 0.125:2>>
  %w = stablehlo.uniform_dequantize %q : (tensor<128x96x!quant.uniform<i4:f32, 0.125:2>>) -> tensor<128x96xf32>
  %y = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<2x128xf32>, tensor<128x96xf32>) -> tensor<2x96xf32>)"},
      {5.5, R"(
  %q = "onnx.Constant"() {value = dense_resource<q> : tensor<128x96xui4>} : () -> tensor<128x96xui4>
  %s = "onnx.Constant"() {value = dense_resource<s> : tensor<4x96xf32>} : () -> tensor<4x96xf32>
  %z = "onnx.Constant"() {value = dense_resource<z> : tensor<4x96xui4>} : () -> tensor<4x96xui4>
  %w = "onnx.DequantizeLinear"(%q, %s, %z) {axis = 0 : si64, block_size = 32 : si64} : (tensor<128x96xui4>, tensor<4x96xf32>, tensor<4x96xui4>) -> tensor<128x96xf32>
  %y = "onnx.MatMul"(%x, %w) : (tensor<2x128xf32>, tensor<128x96xf32>) -> tensor<2x96xf32>)"},
      {9.5, R"(
  %q = torch.vtensor.literal(dense_resource<q> : tensor<96x128xsi8>) : !torch.vtensor<[96,128],si8>
  %s = torch.vtensor.literal(dense_resource<s> : tensor<96x4xf32>) : !torch.vtensor<[96,4],f32>
  %z = torch.vtensor.literal(dense_resource<z> : tensor<96x4xsi8>) : !torch.vtensor<[96,4],si8>
  %w = torch.operator "torch.quantized_decomposed.dequantize_per_channel_group"(%q, %s, %z, %int-128, %int127, %int1, %int32, %int6)
      : (!torch.vtensor<[96,128],si8>, !torch.vtensor<[96,4],f32>, !torch.vtensor<[96,4],si8>, !torch.int, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[96,128],f32>
  %v = torch_c.from_builtin_tensor %x : tensor<2x128xf32> -> !torch.vtensor<[2,128],f32>
  %r = torch.aten.linear %v, %w, %none : !torch.vtensor<[2,128],f32>, !torch.vtensor<[96,128],f32>, !torch.none -> !torch.vtensor<[2,96],f32>
  %y = torch_c.to_builtin_tensor %r : !torch.vtensor<[2,96],f32> -> tensor<2x96xf32>)"},
  }));
  std::string text =
      "func.func @f(%x: tensor<2x128xf32>) -> tensor<2x96xf32> {\n  %none = torch.constant.none";
  for (const int number : {-128, 127, 1, 32, 6})
    text += fmt::format("\n  %int{0} = torch.constant.int {0}", number);
  text += fmt::format("{}\n  return %y : tensor<2x96xf32>\n}}", body);
  CAPTURE(text);
  const Function jit = Compile(text, {.make_up_missing = true});
  const Function reference =
      Compile(text, {.engine = Engine::kInterpreter, .make_up_missing = true});
  const std::vector<Tensor> x = Ok(jit.MakeUpInputs());
  CheckClose(Ok(jit.Call(x))[0], Ok(reference.Call(x))[0]);
  CHECK(8.0 * static_cast<double>(ConstantBytes(jit)) / (96 * 128) == bits);
}

TEST_CASE("weights of 16 bits stay so where the text declares f32, in a matmul and in a gather") {
  const Tensor weights = Value("256x64xbf16");
  std::ranges::generate(weights.elements<uint16_t>(),
                        [at = 0]() mutable { return 0x3E00 + at++ % 251; });
  const std::string text = R"(
func.func @f(%ids: !torch.vtensor<[40],si64>) -> !torch.vtensor<[40,256],f32> {
  %w = torch.vtensor.literal(dense_resource<w> : tensor<256x64xf32>) : !torch.vtensor<[256,64],f32>
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %x = torch.aten.index_select %w, %int0, %ids : !torch.vtensor<[256,64],f32>, !torch.int, !torch.vtensor<[40],si64> -> !torch.vtensor<[40,64],f32>
  %y = torch.aten.linear %x, %w, %none : !torch.vtensor<[40,64],f32>, !torch.vtensor<[256,64],f32>, !torch.none -> !torch.vtensor<[40,256],f32>
  return %y : !torch.vtensor<[40,256],f32>
})";
  const Function jit = Compile(text, {.parameters = {{"w", weights}}});
  const Function reference =
      Compile(text, {.engine = Engine::kInterpreter, .parameters = {{"w", weights}}});
  const Tensor ids = Value("40xi64=255");
  CheckClose(Ok(jit.Call({ids}))[0], Ok(reference.Call({ids}))[0]);
  CHECK(ConstantBytes(jit) ==
        2 * static_cast<int64_t>(weights.byte_count()));  // The table, and its panels.
}

}  // namespace
}  // namespace runir

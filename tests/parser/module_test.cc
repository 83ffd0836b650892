// Fragments, cut text, overlays, records, and ops of unknown syntax.
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "parser/parse.h"
#include "runtime/error.h"
#include "tests/parser/support.h"
#include "tests/support/catch.h"

namespace runir::parser {
namespace {

// Such as "a b -> 0": the names of a function's arguments, and of the values that it returns.
std::string Ends(const ir::Function& function) {
  std::string text;
  for (const ir::Value* value : function.body->entry().arguments) text.append(value->name) += ' ';
  text += "->";
  for (const ir::Value* value : function.body->entry().terminator().operands) {
    text.append(" ").append(value->name);
  }
  return text;
}

std::string EndsOfLast(const std::string& text) {
  return Ends(ParseText(text)->functions().back());
}

TEST_CASE("a fragment takes what it lacks, and gives the tensors that it leaves unused") {
  const ir::ModulePtr module = ParseText(R"(
    %c = arith.constant dense<1.0> : tensor<2xf32>
    %e = tensor.empty() : tensor<2xf32>
    %0 = scf.if %z -> tensor<2xf32> { scf.yield %b#1 : tensor<2xf32> } else { scf.yield %a : tensor<2xf32> }
    %1:2 = math.sincos %0 : tensor<2xf32>
    %2 = tensor.extract %1#0[%i] : tensor<2xf32>
    %3 = arith.negf %a : tensor<2xf32>)");
  const ir::Function& function = module->functions()[0];
  CHECK(function.is_fragment);
  CHECK(function.name == "main");
  CHECK(Ends(function) == "z b#1 a i -> 1#1 3");
  CHECK(function.type.inputs()[3].text() == "index");
}

TEST_CASE("a fragment may be of numbers, and may start inside a function or an op") {
  CHECK(EndsOfLast("%0 = arith.negf %x : f32") == "x -> 0");
  CHECK(EndsOfLast("%0 = arith.negf %x : f32\n%1 = math.exp %0 : f32\nreturn %0 : f32\n}\n}") ==
        "x -> 0");
  CHECK(EndsOfLast(
            "^bb0(%x: f32):\n%0 = arith.negf %x : f32\nlinalg.yield %0 : f32\n} -> tensor<f32>") ==
        "x -> 0");
  CHECK(EndsOfLast("%0 = arith.negf %x : f32\nlinalg.yield %0 : f32\n} -> tensor<f32>\n"
                   "%0 = math.exp %t : tensor<f32>") == "t -> 0");
}

constexpr char kTwoFunctions[] = R"(#map = affine_map<(d0) -> (d0)>
module {
  func.func private @g()
  func.func @f(%t: tensor<2xf32>) -> tensor<2xf32> {
    %0 = arith.constant dense<"0x0000803F00000040"> : tensor<2xf32>
    %1 = arith.addf %t, %0 : tensor<2xf32> loc("a":1:2)
    %2 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%1 : tensor<2xf32>) {
    ^bb0(%out: f32):
      linalg.yield %out : f32
    } -> tensor<2xf32>
    return %2 : tensor<2xf32>
  }
}
)";

TEST_CASE("a function cut anywhere keeps its whole ops") {
  const std::string whole = kTwoFunctions;
  const std::string prose = GENERATE("", "\n", "\nSign up for free to join this conversation\n");
  const size_t sum_end = whole.find("\n    %2");
  const size_t generic_end = whole.find("\n    return");
  const size_t return_end = whole.find("\n  }\n");
  for (size_t size = sum_end; size < whole.size() - 1; ++size) {
    CAPTURE(whole.substr(0, size) + prose);
    const ir::ModulePtr module = ParseText(whole.substr(0, size) + prose);
    const ir::Function& function = module->functions().back();
    CHECK(module->is_cut());
    CHECK(function.is_cut == (size < return_end));
    CHECK(Ends(function) == (size < generic_end ? "t -> 1" : "t -> 2"));
  }
}

TEST_CASE("prose may follow whole text, which is then not cut") {
  CHECK_FALSE(
      ParseText(kTwoFunctions + std::string("model.mlir\nmodule is broken, see #12\n"))->is_cut());
}

TEST_CASE("a cut resource section keeps its whole blobs") {
  const ir::ModulePtr module = ParseText(R"(
    module attributes {a = dense_resource<a> : tensor<i8>, b = dense_resource<b> : tensor<i8>} {}
    {-# dialect_resources: { builtin: { a: "0x0100000007",
      b: "0x010000)");
  CHECK(module->is_cut());
  CHECK(module->root().attribute("a").AsInts() == std::vector<int64_t>{7});
  CHECK(module->root().attribute("b").AsElements().data == nullptr);
}

TEST_CASE("a later function replaces that of its name, or is added") {
  const ir::ModulePtr module = ParseTexts(
      {kTwoFunctions, "func.func @h() { return }\n", "func.func @f(%new: f32) { return }\n"});
  REQUIRE(module->functions().size() == 3);
  CHECK(Ends(*module->FindFunction("f")) == "new ->");
  CHECK(module->functions()[2].name == "h");
}

TEST_CASE("records are ordered by their uses, and repeated or broken ones are skipped") {
  const std::vector<std::string> records = {
      "%1 = \"math.exp\"(%0) : (f32) -> f32 noise\n", "%0 = \"math.sin\"(%x) : (f32) -> f32\n",
      "%0 = \"math.cos\"(%y) : (f32) -> f32\n", "%2 = \"math.cos\"(%1, %z) : (f32\n"};
  std::string text;
  Stretch stretch = {.kind = Stretch::Kind::kRecords};
  for (const std::string& record : records) {
    const int64_t begin = std::ssize(text);
    text += record;
    stretch.ranges.push_back({begin, std::ssize(text)});
  }
  const ir::ModulePtr module =
      ParseModule(std::make_shared<ir::Source>("log", text), {&stretch, 1});
  CHECK(Ends(module->functions()[0]) == "x -> 1");
  CHECK(module->functions()[0].body->entry().ops[0]->name == "math.sin");
  CHECK(module->notes()[0] == "skipped 1 logged op that could not be read, from line 4");
}

TEST_CASE("ops of unknown syntax are found, with their uses and their regions") {
  const ir::ModulePtr module = ParseText(R"(
    other.import private @log(%text : !other.string)
    func.func @f(%x: f32) -> f32 {
      %0:2 = other.split %x, dims = [1, 2] {mode = "}"}
          : (f32) -> (f32, tensor<?xf32>{%x})
      other.launch (%i) in (%0#0) layout({ [0] = 1 }) {
        %1 = arith.index_cast %i : index to i8
        other.terminator
      } again {
        %1 = arith.addi %i, %i : index
      }
      return %0#0 : f32
    })");
  std::string found;
  ir::Walk(module->root(), [&](const ir::Op& op) {
    if (op.is_guessed) found += fmt::format("{}/{} ", op.name, op.operands.size());
  });
  CHECK(found == "other.import/0 other.split/2 other.launch/1 other.terminator/0 ");
  CHECK(module->functions().size() == 1);
}

TEST_CASE("a function or an initializer inside a function numbers its own values") {
  const std::string head = GENERATE("func.func @g()", "util.initializer");
  const ir::ModulePtr module =
      ParseText("func.func @f() {" + head +
                "{ %0 = arith.constant 1 %1 = arith.addi %0, %0 : i64 return } return }");
  CHECK(module->functions()[0].value_count == 0);
}

TEST_CASE("many values and scopes keep their names apart") {
  std::string text = "func.func @f(%c: i1, %v0: f32) -> f32 {\n";
  for (int i = 0; i < 1000; ++i) {
    text += fmt::format(
        "%v{} = scf.if %c -> f32 {{ %in = arith.negf %v{} : f32 scf.yield %in : f32 }} "
        "else {{ %in = math.exp %v0 : f32 scf.yield %in : f32 }}\n",
        i + 1, i);
  }
  const ir::ModulePtr module = ParseText(text + "return %v1000 : f32\n}");
  const ir::Block& body = module->functions()[0].body->entry();
  for (int i = 1; i < 1000; ++i)
    REQUIRE(body.ops[i]->body().ops[0]->operand(0).op == body.ops[i - 1]);
}

}  // namespace
}  // namespace runir::parser

#include "parser/document.h"

#include <algorithm>
#include <filesystem>
#include <string>

#include "runtime/error.h"
#include "tests/parser/find/support.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace runir::parser {
namespace {

std::string Caller(const std::string& name, const std::string& callee) {
  return "func.func @" + name + "() -> i32 {\n  %0 = call @" + callee +
         "() : () -> i32\n  return %0 : i32\n}\n";
}

// Each function of a dump, as "name:line".
Texts Functions(const Document& document, int number, Reach reach = Reach::kWhole) {
  const ir::ModulePtr module = document.Parse(number, reach);
  Texts functions;
  for (const ir::Function& function : module->functions()) {
    const int64_t line = document.source().Locate(function.op->offset).line;
    functions.push_back(std::string(function.name) + ":" + std::to_string(line));
  }
  std::ranges::sort(functions);
  return functions;
}

std::string Global(const std::string& name) { return "util.global private @" + name + " : i32\n"; }

std::string Reader(const std::string& name, const std::string& global) {
  return "func.func @" + name + "() -> i32 {\n  %0 = util.global.load @" + global +
         " : i32\n  return %0 : i32\n}\n";
}

std::string Initializer(const Texts& globals, const std::string& op = "arith.constant 7 : i32") {
  std::string text = "util.initializer {\n  %0 = " + op + "\n";
  for (const std::string& global : globals)
    text += "  util.global.store %0, @" + global + " : i32\n";
  return text + "  util.return\n}\n";
}

std::string Log(const Texts& dumps) {
  std::string text;
  for (const std::string& dump : dumps) text += Header("P") + dump;
  return text;
}

// What is connected to a dump, in the module's order, each as "name:dump". An initializer is
// "init".
Texts Connected(const Document& document, int number) {
  const ir::ModulePtr module = document.Parse(number, Reach::kConnected);
  Texts symbols;
  for (const ir::Op* op : module->root().body().ops) {
    const ir::Attribute name = op->Find("sym_name");
    const auto later = std::ranges::upper_bound(document.dumps(), op->offset, {}, &Dump::offset);
    symbols.push_back(fmt::format("{}:{}", name ? name.AsString() : "init", later[-1].number));
  }
  return symbols;
}

TEST_CASE("a dump says which symbol it shows") {
  const Document document = Document::FromText(
      "log", Log({InModule(Function("f")), Function("f"), "flow.executable private @e {\n}\n",
                  Initializer({"z", "y"}), Function("f") + Function("g"),
                  "%0 = arith.addi %a, %a : i32\n"}));
  Texts shown;
  for (const Dump& dump : document.dumps()) shown.push_back(dump.is_fragment ? "?" : dump.symbol);
  CHECK(shown == Texts{"", "f", "e", "y", "", "?"});
  CHECK(Document::FromText("file", Function("f")).dumps().front().symbol.empty());
}

TEST_CASE("two dumps have the same text whatever their headers are") {
  const auto weights = [](char digit) {
    return "func.func @f() {\n  %0 = arith.constant dense<\"0x" + std::string(9999, '0') + digit +
           "\"> : tensor<5000xi8>\n  return\n}\n";
  };
  const Document document =
      Document::FromText("log", Log({Function("f", 1) + "\nA remark.\n", Function("f", 2),
                                     weights('0'), weights('1'), weights('0')}) +
                                    Header("Another") + std::string(TrimEnd(Function("f", 1))));
  CHECK(document.HaveSameText(1, 6));
  CHECK(document.HaveSameText(3, 5));
  CHECK_FALSE(document.HaveSameText(1, 2));
  CHECK_FALSE(document.HaveSameText(3, 4));
  CHECK_FALSE(document.HaveSameText(1, 3));
}

TEST_CASE("a function is connected to its callers, and to all that they use at the time") {
  const Document document = Document::FromText(
      "log", Log({InModule(Caller("main", "mid") + Caller("mid", "a") + Function("a") +
                           Function("b") + Function("other")),
                  Function("a"), Caller("mid", "b"), Function("a"), Function("b")}));
  CHECK(Connected(document, 1).size() == 5);
  CHECK(Connected(document, 2) == Texts{"main:1", "mid:1", "a:2"});
  CHECK(Connected(document, 3) == Texts{"main:1", "mid:3", "b:1"});
  CHECK(Connected(document, 4) == Texts{"a:4"});
  CHECK(Connected(document, 5) == Texts{"main:1", "mid:3", "b:5"});
}

TEST_CASE("a global brings its initializers, and an initializer the users of its globals") {
  const Document document = Document::FromText(
      "log", Log({InModule(Global("x") + Global("y") + Global("z") + Global("w") +
                           Initializer({"x", "y"}) + Initializer({"w"}) +
                           Initializer({"z"}, "util.global.load @y : i32") + Reader("f", "y") +
                           Reader("g", "z") + Reader("h", "w")),
                  Reader("f", "y"), Initializer({"y", "x"}), Reader("h", "w")}));
  CHECK(Connected(document, 2) == Texts{"x:1", "y:1", "init:1", "f:2"});
  CHECK(Connected(document, 3) == Texts{"x:1", "y:1", "z:1", "init:3", "init:1", "f:2", "g:1"});
  CHECK(Connected(document, 4) == Texts{"w:1", "init:1", "h:4"});
}

TEST_CASE("an initializer that calls a function may set any global") {
  const std::string setter =
      "func.func @set() -> i32 {\n  %0 = arith.constant 1 : i32\n"
      "  util.global.store %0, @x : i32\n  return %0 : i32\n}\n";
  const Document document = Document::FromText(
      "log", Log({InModule(Global("x") + setter + Initializer({}, "func.call @set() : () -> i32") +
                           Reader("f", "x") + Function("g")),
                  Reader("f", "x"), Function("g")}));
  CHECK(Connected(document, 2) == Texts{"x:1", "set:1", "init:1", "f:2"});
  CHECK(Connected(document, 3) == Texts{"g:3"});
}

TEST_CASE("the dump of an initializer that could be either of two is refused") {
  const Document document = Document::FromText(
      "log",
      Log({InModule(Global("x") + Initializer({"x"}) + Initializer({"x"})), Initializer({"x"})}));
  CHECK_THROWS_WITH(document.Parse(2), Catch::Matchers::StartsWith("several initializers set @x"));
}

TEST_CASE("what is connected keeps the aliases and the resources that it needs") {
  const std::string weights =
      "func.func @w() -> !row {\n"
      "  %0 = arith.constant dense_resource<r> : !row\n  return %0 : !row\n}\n";
  const std::string user = "func.func @f() {\n  %0 = call @w() : () -> !row\n  return\n}\n";
  const Document document = Document::FromText(
      "log", Log({"!byte = i8\n!row = tensor<1x!byte>\n" + InModule(weights + user) +
                      "{-# dialect_resources: {builtin: {r: \"0x010000002A\"}} #-}\n",
                  user}));
  const ir::ModulePtr module = document.Parse(2, Reach::kConnected);
  const ir::Op& constant = *module->FindFunction("w")->body->entry().ops.front();
  const ConstantPtr data = constant.attribute("value").AsElements().data;
  REQUIRE(data != nullptr);
  CHECK(*static_cast<const int8_t*>(data->Data()) == 42);
}

TEST_CASE("dumps before the first module get its globals, but not its functions") {
  const Document document = Document::FromText(
      "log", Log({Reader("f", "x"), Caller("g", "h"),
                  InModule(Global("x") + Global("y") + Initializer({"x"}) + Reader("f", "x") +
                           Caller("main", "f") + Caller("g", "h") + Function("h"))}));
  CHECK(Connected(document, 1) == Texts{"x:3", "init:3", "f:1"});
  CHECK(document.Parse(1)->notes().back() == "dump 1 shows only @f: its globals are from dump 3");
  CHECK(Connected(document, 2) == Texts{"g:2"});
}

TEST_CASE("a dump of one function is laid over the last module and the dumps since") {
  const Document document = Document::FromText(
      "log", Header("A") + InModule(Function("f") + Function("g")) +  // Lines 1 to 11.
                 Header("B") + Function("f") + Header("B") + Function("g") + Header("C Failed") +
                 Function("f") + Header("D") + Function("g"));
  CHECK(Functions(document, 1) == Texts{"f:3", "g:7"});
  CHECK(Functions(document, 2) == Texts{"f:13", "g:7"});
  CHECK(Functions(document, 3) == Texts{"f:13", "g:18"});
  CHECK(Functions(document, 5) == Texts{"f:13", "g:28"});
}

TEST_CASE("a dump of a dispatch replaces the function inside its executable") {
  const std::string executable = "flow.executable @f {\nbuiltin." + InModule(Function("f")) + "}\n";
  const Document document = Document::FromText(
      "log", Header("A") + InModule(executable + Function("g")) + Header("B") + Function("f"));
  CHECK(Functions(document, 2) == Texts{"f:17", "g:11"});
  CHECK(Functions(document, 2, Reach::kConnected) == Texts{"f:17"});
}

TEST_CASE("with no module, a function brings its callers and callees and nothing else") {
  const Document document = Document::FromText(
      "log", Header("A") + Function("leaf") + Header("A") + Function("other") + Header("A") +
                 Caller("main", "leaf") + Header("B") + Function("leaf"));
  CHECK(Functions(document, 2) == Texts{"other:7"});
  CHECK(Functions(document, 3) == Texts{"leaf:2", "main:12"});
  CHECK(Functions(document, 4) == Texts{"leaf:17", "main:12"});
}

TEST_CASE("a broken dump does not keep the others from being read") {
  const std::string broken = "func.func @g() {\n  %0 = = =\n  return\n}\n";
  const Document document =
      Document::FromText("log", Header("A") + InModule(broken) + Header("B") + Function("f") +
                                    Header("C Failed") + "error: no\n");
  CHECK(Functions(document, 2) == Texts{"f:9"});
  CHECK(Functions(document, 2, Reach::kConnected) == Texts{"f:9"});
  CHECK_THROWS_WITH(document.Parse(3), "dump 3 has no IR under its header");
  try {
    document.Parse(1);
    FAIL("parsed a broken dump");
  } catch (const Error& error) {
    CHECK(document.source().Locate(error.origin().offset).line == 4);
  }
}

TEST_CASE("a function cut at any byte keeps its whole ops, and no part of another") {
  const std::string head =
      "module {\nfunc.func @f(%a: tensor<2xf32>, %b: !torch.vtensor<[2],f32>) "
      "-> tensor<2xf32> {\n";
  const std::string ops = R"(%0 = arith.addf %a, %a : tensor<2xf32>
%1 = torch.aten.tanh %b : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
%2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%0 : tensor<2xf32>) {
^bb0(%x: f32):
linalg.yield %x : f32
} -> tensor<2xf32>
return %2 : tensor<2xf32>)";
  for (size_t size = 0; size <= ops.size(); ++size) {
    const std::string kept = ops.substr(0, size);
    CAPTURE(kept);
    const ir::ModulePtr module = Document::FromText("file", head + kept).Parse(1);
    CHECK(module->is_cut());
    size_t whole = 0;
    for (const char* end : {"\n%1", "\n%2", "\nreturn"}) whole += size >= ops.find(end);
    CHECK(module->functions().front().body->entry().ops.size() == whole + 1);
  }
}

TEST_CASE("a note says what was read, unless that is the whole file") {
  CHECK(Document::FromText("file", "// A comment.\n" + Function("f")).Parse(1)->notes().empty());
  const ir::ModulePtr module =
      Document::FromText("file", "Raw\n" + Function("f") + "Sign up").Parse(1);
  REQUIRE(module->notes().size() == 1);
  CHECK(module->notes()[0] == "read the IR on lines 2 to 5, and not the text around it");
}

TEST_CASE("a folder's dumps are in the order of their counters, and keep their own lines") {
  const ScratchFolder folder;
  CHECK_THROWS_WITH(Document::Open(folder.path()), Catch::Matchers::EndsWith("Name one file"));
  std::filesystem::create_directories(folder / "module/func_f");
  folder.Write("module/10_d.mlir", Header("D") + InModule(Function("f")));
  folder.Write("module/9_a.mlir", Header("A") + InModule(Function("f") + Function("g")));
  folder.Write("module/func_f/9_10_c.mlir", Header("C") + Function("f"));
  folder.Write("module/func_f/9_2_b.mlir", Header("B") + "func.func @f() {");
  const Document document = Document::Open(folder.path());
  std::string passes;
  for (const Dump& dump : document.dumps()) passes += dump.pass;
  CHECK(passes == "ABCD");
  CHECK(Functions(document, 3) == Texts{"f:2", "g:7"});
  CHECK(document.source().Locate(document.dumps()[2].offset).file ==
        folder / "module/func_f/9_10_c.mlir");
}

TEST_CASE("IREE's phases are in the order of their numbers") {
  const ScratchFolder folder;
  folder.Write("net.10.vm.mlir", InModule(Function("late")));
  folder.Write("net.2.abi.mlir", InModule(Function("early")));
  const Document document = Document::Open(folder.path());
  CHECK(Functions(document, 1) == Texts{"early:2"});
  CHECK(Functions(document, 2) == Texts{"late:2"});
  CHECK(document.dumps().front().pass == "abi");
}

}  // namespace
}  // namespace runir::parser

// record, test, and the library's way to run a case.
#include <filesystem>
#include <nlohmann/json.hpp>

#include "runir/golden.h"
#include "runir/tensor_io.h"
#include "tests/tools/programs.h"

namespace runir {
namespace {

namespace fs = std::filesystem;

class Cases : public Shell {
 public:
  Cases() {
    Write("layer.mlir", std::string(kLayer));
    Write("double.mlir", Unary("%y = arith.addf %x, %x : tensor<4xf32>"));
    REQUIRE(Run("record double.mlir --input='4xf32=1 2 3 4' --to=cases/double").exit_code == 0);
  }

  std::string Expected(const std::string& folder) const {
    return FormatTensor(ReadNpy(*this / folder + "/expected_0.npy")->at(0));
  }

  void Expect(const std::string& folder, const std::string& value) const {
    REQUIRE(WriteNpy(*this / folder + "/expected_0.npy", {*ParseTensor(value)}).ok());
  }
};

TEST_CASE_METHOD(Cases, "a recorded case holds the results, and passes on any engine and threads") {
  CHECK(Expected("cases/double") == "4xf32=2 4 6 8");
  REQUIRE(Run("record layer.mlir --seed=5 --threads=1 --to=cases/layer").exit_code == 0);
  const Outcome outcome = Run("test cases --threads=2 --seed=6");
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.Says("cases/layer/program.mlir:interp"));
  CHECK(outcome.Says("4 passed, 0 failed"));
}

constexpr char kTransposedWeight[] = R"(func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<3x2xf32>
  %t = linalg.transpose ins(%w : tensor<3x2xf32>) outs(%x : tensor<2x3xf32>) permutation = [1, 0]
  %y = arith.mulf %x, %t : tensor<2x3xf32>
  return %y : tensor<2x3xf32>
})";

TEST_CASE_METHOD(Cases, "the stored recipes decide the weights of every form") {
  Write("weighted.mlir", kTransposedWeight);
  REQUIRE(Run("record weighted.mlir --input='2x3xf32=1 2 3 4 5 6' --seed=3 --to=w").exit_code == 0);
  Write("w/folded.mlir", R"(func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %t = arith.constant dense_resource<__elided__> : tensor<2x3xf32>
  %y = arith.mulf %x, %t : tensor<2x3xf32>
  return %y : tensor<2x3xf32>
})");
  CHECK(Run("test w").Says("4 passed, 0 failed"));

  // No release would choose this recipe, in which every element is 7.
  Write("w/weights.json",
        R"({"weights": [{"type": "3x2xf32", "key": "0", "center": 7, "radius": 0}]})");
  CHECK(Run("test w").Says("0 passed, 4 failed"));
  Expect("w", "2x3xf32=7 14 21 28 35 42");
  CHECK(Run("test w").Says("4 passed, 0 failed"));
}

TEST_CASE_METHOD(Cases, "recipes that are damaged, or are of other weights, are an error") {
  Write("weighted.mlir", kTransposedWeight);
  REQUIRE(Run("record weighted.mlir --to=w").exit_code == 0);
  const auto [from, to, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"3x2xf32", "3x3xf32", "no recipe for this constant"},
      {"3x2xf32", "wide", "not a tensor's type"},
      {R"("strides":[)", R"("strides":[1,)", "do not suit 3x2xf32"},
      {R"("key":")", R"("key":"x)", "not 16 hex digits"},
      {"radius", "diameter", "'radius' not found"},
  }));
  Write("w/weights.json", Edited(Read("w/weights.json"), from, to));
  const Outcome outcome = Run("test w");
  CHECK(outcome.exit_code == 2);
  CHECK(outcome.Says(cause));
  CHECK(Run("test w --update").exit_code == 0);
}

TEST_CASE_METHOD(Cases, "one changed element fails the case, and --update accepts the results") {
  Expect("cases/double", "4xf32=2 4 6.01 8");
  const Outcome outcome = Run("test cases");
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.Says("at [2], is 6 but should be 6.01"));
  CHECK(Run("test cases --atol=0.02").exit_code == 0);

  CHECK(Run("test cases --update").Says("updated cases/double"));
  CHECK(Expected("cases/double") == "4xf32=2 4 6 8");
  CHECK_FALSE(Run("test cases --update").Says("updated"));
}

TEST_CASE_METHOD(Cases, "--update replaces results from elsewhere only if forced") {
  Expect("cases/double", "4xf32=2 4 6.01 8");
  Write("cases/double/case.json", R"({"source": "PyTorch", "owner": "vision"})");
  const Outcome outcome = Run("test cases --update");
  CHECK((outcome.exit_code == 1 && outcome.Says("only --force replaces them")));
  CHECK(Expected("cases/double") == "4xf32=2 4 6.01 8");

  Write("cases/double/a.mlir", Unary("%y = arith.negf %x : tensor<4xf32>"));
  CHECK(Run("test cases --update --force").Says("choose one with --filter"));
  CHECK(Run("test cases --update --force --filter=program").exit_code == 0);
  CHECK(Expected("cases/double") == "4xf32=2 4 6 8");
  CHECK(Read("cases/double/case.json").find("PyTorch") == std::string::npos);
  CHECK(Read("cases/double/case.json").find("vision") != std::string::npos);
}

TEST_CASE_METHOD(Cases, "--update takes results only from the form that was recorded") {
  if (GENERATE(false, true))
    Write("cases/double/case.json", R"({"source": "run-ir 0.1.0, interp"})");
  Write("cases/double/lowered.mlir", Unary("%y = arith.negf %x : tensor<4xf32>"));
  for (const std::string how :
       {"", " --force", " --filter=lowered --force", "/double/lowered.mlir"}) {
    CHECK(Run("test --update cases" + how).exit_code == 1);
    CHECK(Expected("cases/double") == "4xf32=2 4 6 8");
  }
  Write("cases/double/program.mlir", Read("cases/double/lowered.mlir"));
  CHECK(Run("test cases --update").exit_code == 0);
  CHECK(Expected("cases/double") == "4xf32=-1 -2 -3 -4");
}

TEST_CASE_METHOD(Cases, "--update renews the tolerance, and writes a case's first results") {
  const auto scaled = [](const std::string& factor) {
    return Unary("%c = arith.constant dense<" + factor +
                 "> : tensor<4xf32>\n%y = arith.mulf %x, %c : tensor<4xf32>");
  };
  Write("cases/double/case.json", "{}");
  fs::remove(*this / "cases/double/expected_0.npy");
  for (const char* factor : {"1.0e6", "1.0"}) {
    Write("cases/double/program.mlir", scaled(factor));
    CHECK(Run("test cases --update").Says("updated"));
  }
  Write("cases/double/program.mlir", scaled("1.01"));
  CHECK(Run("test cases").exit_code == 1);
}

TEST_CASE_METHOD(Cases, "a form that is not a compiler's whole output fails") {
  const std::string whole = Read("double.mlir");
  const std::string wrong = Edited(whole, "addf", "mulf");
  const std::string quote = "a.mlir:1:1: note: see current operation: " + whole;
  const auto [text, cause] = GENERATE_COPY(table<std::string, std::string>({
      {whole.substr(0, whole.find("  return")), "is cut short"},
      {"module {\n" + whole, "is cut short"},
      {"a.mlir:1:1: error: failed to legalize\n" + quote, "holds a compiler's error, on line 1"},
      {whole + "LLVM ERROR: out of memory\n", "holds a compiler's error, on line 5"},
      {quote, "is a compiler's message"},
      {Dump("After Tile Failed", whole), "shows a pass that failed"},
      {whole + "// -----\n" + wrong, "in dump 2: "},
      {Dump("After A", whole) + Dump("After B", wrong), "in dump 2: "},
  }));
  Write("cases/double/lowered.mlir", text);
  const Outcome outcome = Run("test cases");
  CHECK((outcome.Says(cause) && outcome.Says("2 passed, 2 failed")));
}

TEST_CASE_METHOD(Cases, "warnings, comments and dumps that are not chosen do not fail a form") {
  const std::string whole = Read("double.mlir");
  Write("cases/double/warned.mlir",
        "a.mlir:2:1: warning: slow\na.mlir:2:1: note: see current operation: "
        "%0 = \"arith.addf\"(%a, %a) : (f32, f32) -> f32\n// CHECK-NOT: error: x\n" +
            whole);
  Write("cases/double/log.mlir", Dump("After A", whole) + "a.mlir:1:1: error: B failed\n");
  Write("cases/double/log.flags", "--dump=1");
  CHECK(Run("test cases").Says("6 passed, 0 failed"));
}

TEST_CASE_METHOD(Cases, "a cut program that was recorded so passes, but excuses no other form") {
  const std::string whole = Read("double.mlir");
  Write("cut.mlir", whole.substr(0, whole.find("  return")));
  REQUIRE(Run("record cut.mlir --to=cut").exit_code == 0);
  Write("cut/lowered.mlir", Read("cut.mlir"));
  const Outcome outcome = Run("test cut");
  CHECK((outcome.Says("FAIL cut/lowered.mlir") && outcome.Says("2 passed, 2 failed")));
}

TEST_CASE_METHOD(Cases, "a check that never ran fails its file") {
  const std::string check = "\n  %no = arith.constant false\n  check.expect_false(%no) : i1\n";
  const std::string good = "func.func @good() {" + check + "  return\n}\n";
  const auto [text, cause] = GENERATE_COPY(table<std::string, std::string>({
      {"func.func private @hidden() {" + check + "  return\n}\n", "t.mlir:8:3: error: "},
      {"func.func @takes(%x: i1) {" + check + "  return\n}\n", "never ran"},
      {"func.func @dead() {\n%c = arith.constant false\nscf.if %c {" + check + "}\nreturn\n}\n",
       "never ran"},
      {"func.func @cut() {\n  %c = arith.constant false\n", "is cut short"},
  }));
  Write("t.mlir", good);
  CHECK(Run("test t.mlir").exit_code == 0);
  Write("t.mlir", good + text);
  const Outcome outcome = Run("test t.mlir");
  CHECK((outcome.Says(cause) && outcome.Says("0 passed, 2 failed")));
}

TEST_CASE_METHOD(Cases, "--timeout is for each test") {
  fs::copy(*this / "cases/double", *this / "cases/a_endless");
  Write("cases/a_endless/program.mlir",
        "func.func @main(%x: tensor<4xf32>) -> f32 {\n  cf.br ^again\n^again:\n  cf.br ^again\n}");
  const Outcome outcome = Run("test cases --timeout=1 --jobs=1 --engine=interp");
  CHECK((outcome.Says("time limit") && outcome.Says("1 passed, 1 failed")));
}

TEST_CASE_METHOD(Cases, "every form of a case must give its results") {
  Write("cases/double/square.mlir", Unary("%y = arith.mulf %x, %x : tensor<4xf32>"));
  const Outcome outcome = Run("test cases --engine=jit --update");
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.Says("FAIL cases/double/square.mlir:jit"));
  CHECK(Run("test cases/double/program.mlir").exit_code == 0);
}

TEST_CASE_METHOD(Cases, "record overwrites only a case, only if forced, and only once it has run") {
  const std::string before = Read("cases/double/program.mlir");
  CHECK(Run("record layer.mlir --to=cases/double").Says("--force"));
  CHECK(Run("record layer.mlir --to=cases --force").exit_code == 2);
  Write("fault.mlir", Unary("%no = arith.constant false\ncf.assert %no, \"no\"\n"
                            "%y = arith.negf %x : tensor<4xf32>"));
  CHECK(Run("record fault.mlir --to=cases/double --force").exit_code == 3);
  CHECK(Run("record fault.mlir --to=cases/fault").exit_code == 3);
  CHECK(Read("cases/double/program.mlir") == before);
  CHECK(std::distance(fs::directory_iterator(*this / "cases"), {}) == 1);

  CHECK(Run("record layer.mlir --to=cases/double/ --force").exit_code == 0);
  CHECK(Read("cases/double/program.mlir") == kLayer);
  CHECK(std::distance(fs::directory_iterator(*this / "cases"), {}) == 1);
}

TEST_CASE_METHOD(Cases, "--force replaces only what run-ir wrote") {
  REQUIRE(Run("record layer.mlir --to=case").exit_code == 0);
  fs::create_directory(*this / "case/more");
  const std::vector<std::string> mine = {"lowered.mlir", "cut.mlir", "input_notes.md", "more/a"};
  for (const std::string& name : mine) Write("case/" + name, "mine");
  Write("case/case.json", Edited(Read("case/case.json"), "{", R"({"owner": "vision",)"));
  CHECK(
      Run("extract layer.mlir --value=%3 --to=case --force").Says("case/cut.mlir' is in the way"));
  CHECK(Run("record double.mlir --to=case --force").exit_code == 0);
  for (const std::string& name : mine) CHECK(Read("case/" + name) == "mine");
  CHECK(Read("case/case.json").find("vision") != std::string::npos);
  CHECK_FALSE(
      (fs::exists(*this / "case/weights.json") || fs::exists(*this / "case/program.flags")));

  Write("case/program.flags", "--seed=3");
  CHECK(Run("record layer.mlir --to=case --force").Says("case/program.flags' is in the way"));
  Write("case/case.json", R"({"source": "PyTorch"})");
  CHECK(Run("record double.mlir --to=case --force").Says("did not record"));
}

TEST_CASE_METHOD(Cases, "a case that is replaced keeps the program that is read from it") {
  const std::string text =
      "\x1B[1m" + Read("double.mlir");  // `record` would write it without colour.
  Write("cases/double/program.mlir", text);
  const std::string rest = " cases/double/program.mlir --to=cases/double --force";
  CHECK(Run("extract --value=%y" + rest).Says("is being read"));
  CHECK(Run("record --input=4xf32=5" + rest).exit_code == 0);
  CHECK(Expected("cases/double") == "4xf32=10 10 10 10");
  CHECK(Read("cases/double/program.mlir") == text);
}

TEST_CASE_METHOD(Cases, "a small result, or one beside a mask, keeps a tolerance of its own") {
  Write(
      "two.mlir",
      "func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {\n"
      "  return %a, %b : tensor<2xf32>, tensor<2xf32>\n}\n");
  REQUIRE(Run("record two.mlir --input='2xf32=1e-6 -3e38' --input=2xf32=1e6 --to=two").exit_code ==
          0);
  CHECK(Run("test two").exit_code == 0);
  Expect("two", "2xf32=1.01e-6 -3e38");
  CHECK(Run("test two").exit_code == 1);
}

TEST_CASE_METHOD(Cases, "finding nothing to test is an error") {
  fs::create_directory(*this / "plain");
  Write("plain/layer.mlir", std::string(kLayer));
  CHECK(Run("test plain").exit_code == 2);
  CHECK(Run("test plain --smoke").exit_code == 0);
  CHECK(Run("test layer.mlir").exit_code == 2);
  CHECK(Run("test absent").exit_code == 2);
  CHECK(Run("test cases --filter=absent").exit_code == 2);
  Write("cases/double/case.json", R"({"engines": ["interp"]})");
  CHECK(Run("test cases --engine=jit").exit_code == 2);
}

TEST_CASE_METHOD(Cases, "a damaged case fails, and says why") {
  const auto [file, contents, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"case.json", "{\n\"atol\": 1,\n}", "line 3"},
      {"case.json", R"({"atol": "1e-3"})", "\"atol\" must be a number"},
      {"case.json", R"({"atol": 1, "atol": 2})", "twice"},
      {"case.json", R"({"format_version": 3})", "format version 3"},
      {"case.json", R"({"engines": ["gpu"]})", "\"engines\" must be"},
      {"program.flags", "--output=@x.npy", "a case takes only"},
      {"expected_2.npy", "", "expected_1.npy' is missing"},
  }));
  Write("cases/double/" + file, contents);
  const Outcome outcome = Run("test cases");
  CHECK(outcome.exit_code == 2);
  CHECK(outcome.Says(cause));
}

TEST_CASE_METHOD(Cases, "a case of format 1 may expect a returned buffer twice") {
  Write("cases/double/program.mlir", R"(func.func @main(%x: memref<4xf32>) -> memref<4xf32> {
  linalg.add ins(%x, %x : memref<4xf32>, memref<4xf32>) outs(%x : memref<4xf32>)
  return %x : memref<4xf32>
})");
  Write("cases/double/case.json", R"({"source": "run-ir 0.1.0, interp"})");
  fs::copy(*this / "cases/double/expected_0.npy", *this / "cases/double/expected_1.npy");
  CHECK(Run("test cases").exit_code == 0);
  Write("cases/double/expected_1.npy", Read("cases/double/input_0.npy"));
  CHECK(Run("test cases").exit_code == 1);
}

TEST_CASE_METHOD(Shell, "a dead channel does not widen the tolerance of the others") {
  const std::string centred = R"(func.func @main(%x: tensor<64x16xf32>) -> tensor<64x16xf32> {
  %gain = arith.constant dense<[1.0e-32, GAINS]> : tensor<16xf32>
  %blank = tensor.empty() : tensor<64x16xf32>
  %gains = linalg.broadcast ins(%gain : tensor<16xf32>) outs(%blank : tensor<64x16xf32>) dimensions = [0]
  %tanh = math.tanh %x : tensor<64x16xf32>
  %sin = math.sin %x : tensor<64x16xf32>
  %difference = arith.subf %tanh, %sin : tensor<64x16xf32>
  %y = arith.mulf %difference, %gains : tensor<64x16xf32>
  return %y : tensor<64x16xf32>
})";
  std::string gains = "1.0";
  for (int count = 1; count < 15; ++count) gains += ", 1.0";
  Write("model.mlir", Edited(centred, "GAINS", gains));
  REQUIRE(Run("record model.mlir --to=case").exit_code == 0);
  Write("case/program.mlir", Edited(centred, "GAINS", EditedAll(gains, "1.0", "1.001")));
  CHECK(Run("test case").exit_code == 1);
  CHECK(nlohmann::json::parse(Read("case/case.json"))["atol"] > 1e-20);
}

TEST_CASE_METHOD(Cases, "shards share the cases out, and filters choose among them") {
  for (const char* name : {"b", "c"}) fs::copy(*this / "cases/double", *this / "cases/" + name);
  const Outcome first = Run("test cases --shard=1/2 --engine=jit");
  CHECK((first.Says("cases/b/") && first.Says("cases/double/") && first.Says("2 passed")));
  const Outcome second = Run("test cases --shard=2/2 --engine=jit");
  CHECK((second.Says("cases/c/") && second.Says("1 passed")));
  CHECK(Run("test cases --shard=0/2").exit_code == 2);
  CHECK(Run("test cases '--filter=d*:interp'").Says("1 passed"));
}

TEST_CASE_METHOD(Cases, "a self-checking case can demand that a check fails") {
  fs::create_directory(*this / "checks");
  const std::string text =
      "func.func @t() {\n  %x = arith.constant 1 : i32\n  check.expect_false(%x) : i32\n  "
      "return\n}\n";
  Write("checks/t.mlir", text);
  Write("checks/case.json", R"({"self_checking": true, "must_fail": true})");
  CHECK(Run("test checks").exit_code == 0);
  CHECK(Run("test checks/t.mlir").exit_code == 1);
  Write("checks/t.mlir", Edited(text, "expect_false", "expect_true"));
  CHECK(Run("test checks").exit_code == 1);
}

TEST_CASE_METHOD(Cases, "names and IR stay text in the reports") {
  const std::string folder = "cases/<img src=\"x\">&\x01\xFF";
  fs::rename(*this / "cases/double", *this / folder);
  Expect(folder, "4xf32=2 4 0 0");
  Write(folder + "/broken.mlir", Unary("%y = arith.addf </pre><script>"));
  REQUIRE(Run("test cases --engine=jit --junit=r.xml --report=r.html").exit_code == 1);
  for (const std::string& page : {Read("r.xml"), Read("r.html")}) {
    CHECK(page.find("&lt;img src=&quot;x&quot;&gt;&amp;\uFFFD\uFFFD") != std::string::npos);
    CHECK(page.find("&lt;/pre&gt;&lt;script&gt;") != std::string::npos);
    for (const char* raw : {"<img", "<script", "\x01", "\xFF"}) {
      CHECK(page.find(raw) == std::string::npos);
    }
  }
  CHECK(Read("r.xml").find(R"(tests="2" failures="1" errors="1")") != std::string::npos);
  const std::string xml = Read("r.xml");
  CHECK(xml.find("skipped=") > xml.find("<testsuite "));
  CHECK(Read("r.html").find("Heat map") != std::string::npos);
  CHECK(Run("test cases --junit=absent/r.xml").exit_code == 2);
}

TEST_CASE_METHOD(Cases, "the library finds and runs cases") {
  CHECK(*FindGoldenCases(path()) == std::vector{*this / "cases/double"});
  CHECK(RunGoldenCase(*this / "cases/double").ok());
  Expect("cases/double", "4xf32=2 4 6 9");
  const absl::Status status = RunGoldenCase(*this / "cases/double");
  CHECK(absl::IsFailedPrecondition(status));
  CHECK(status.ToString().find("at [3], is 8 but should be 9") != std::string::npos);
  CHECK(absl::IsInvalidArgument(RunGoldenCase(path())));
  CHECK_FALSE(FindGoldenCases(*this / "absent").ok());
}

TEST_CASE_METHOD(Cases, "a case holds what is printed, the globals, and a later call") {
  const std::string store = "util.global.store %y, @sum : tensor<4xf32>\n";
  const std::string text =
      "module {\nutil.global private mutable @sum = dense<0.0> : tensor<4xf32>\n" +
      Unary("%s = util.global.load @sum : tensor<4xf32>\n%y = arith.addf %s, %x : tensor<4xf32>\n" +
            store + "%n = arith.constant 7 : i32\nvector.print %n : i32") +
      "}";
  REQUIRE(Run("record --to=state --next_input=4xf32=5 " + Write("state.mlir", text)).exit_code ==
          0);
  const auto test = [&](const std::string& form) {
    Write("state/lowered.mlir", form);
    return Run("test state");
  };
  CHECK(test(EditedAll(text, "@sum", "@total")).exit_code == 0);
  CHECK(test(Edited(text, store, "")).Says("the global @sum"));
  CHECK(test(EditedAll(Edited(text, store, ""), "@sum", "@total")).Says("result[0], in call 3"));
  const std::string other = Edited(text, "constant 7", "constant 8");
  CHECK(test(other).exit_code == 1);

  Write("state/program.mlir", other);
  CHECK(Run("test state --update").exit_code == 0);
  CHECK(Run("record --force --to=state double.mlir").exit_code == 0);
  CHECK_FALSE(fs::exists(*this / "state/effect_0.txt"));
}

TEST_CASE_METHOD(Cases, "a form may take buffers for its results, which start unset") {
  const std::string form = EditedAll(R"(func.func @main(%x: memref<Nxf32>, %y: memref<Nxf32>) {
  linalg.add ins(%x, %x : memref<Nxf32>, memref<Nxf32>) outs(%y : memref<Nxf32>)
  return
})",
                                     "N", GENERATE("4", "?"));
  Write("cases/double/lowered.mlir", form);
  CHECK(Run("test cases").exit_code == 0);
  Write("cases/double/lowered.mlir", Edited(form, "add", "mul"));
  CHECK(Run("test cases").exit_code == 1);
  Write("cases/double/lowered.mlir", Edited(form, "%x, %x", "%y, %y"));
  CHECK(Run("test cases").exit_code == 3);
}

TEST_CASE_METHOD(Cases, "test reads nameless weights as diff does") {
  const std::string p = "%p = arith.constant dense_resource<__elided__> : tensor<4xf32>\n";
  const std::string q = EditedAll(p, "%p", "%q");
  const std::string uses =
      "%a = arith.mulf %x, %p : tensor<4xf32>\n%e = math.exp %a : tensor<4xf32>\n%y = arith.mulf "
      "%e, %q : tensor<4xf32>";
  const std::string square =
      EditedAll(EditedAll(kTransposedWeight, "2x3x", "2x2x"), "3x2x", "2x2x");
  const auto [source, form] = GENERATE_COPY(table<std::string, std::string>(
      {{Unary(p + q + uses), Unary(q + p + uses)},
       {Unary(p + q + uses), Unary(p + Edited(uses, "%y =", q + "%y ="))},
       {square, Edited(square, "%x, %t", "%x, %w")}}));
  CAPTURE(form);
  REQUIRE(Run("record --to=weights " + Write("source.mlir", source)).exit_code == 0);
  Write("weights/lowered.mlir", form);
  CHECK((Run("test weights").exit_code == 0) ==
        (Run("diff source.mlir weights/lowered.mlir").exit_code == 0));
}

}  // namespace
}  // namespace runir

#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"

namespace runir {
namespace {

constexpr char kDivide[] =
    R"(func.func @divide(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %q = arith.divsi %a, %b : tensor<2xi32>
  return %q : tensor<2xi32>
})";

constexpr char kTwice[] = R"(func.func @twice(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %y = arith.addf %x, %x : tensor<?xf32>
  return %y, %x : tensor<?xf32>, tensor<?xf32>
})";

constexpr char kUnknownOps[] = R"(func.func @main(%x: f32) -> f32 {
  %a = "foo.first"(%x) : (f32) -> f32
  %b = "foo.second"(%a) : (f32) -> f32
  %c = "foo.first"(%b) : (f32) -> f32
  return %c : f32
})";

std::string Returning(int value) {
  return "func.func @f() -> i32 {\n  %c = arith.constant " + std::to_string(value) +
         " : i32\n  return %c : i32\n}\n";
}

struct Command : Shell {
  Command() {
    Write("divide.mlir", kDivide);
    Write("twice.mlir", kTwice);
    Write("unknown.mlir", kUnknownOps);
  }
};

TEST_CASE_METHOD(Command, "results go to stdout, and a plain run says nothing else") {
  const std::string arguments =
      GENERATE("divide.mlir --input='2xi32=8 -9' --input=2xi32=2",
               "--engine interp --module divide.mlir --input '2xi32=[8,-9]' --input 2xi32=2",
               "--module_file=divide.mlir --function_input=2xi32=8,-9 --entry_function=divide "
               "--function_input=2xi32=2",
               "- --flagfile=flags <divide.mlir");
  Write("flags", "# inputs\n--input=\"2xi32=8 -9\"\r\n\n--input 2xi32=2 2\n");
  const Outcome outcome = Run(arguments);
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.out == "result[0]: 2xi32=4 -4\n");
  CHECK(outcome.err == "");
}

TEST_CASE_METHOD(Command, "each kind of failure has its exit code, and one message") {
  Write("syntax.mlir", "func.func @f() {\n  %x = arith.constant 1 : : i32\n  return\n}\n");
  Write("cut.npy", "\x93NUMPY\1");
  const auto [arguments, exit_code, message] = GENERATE(table<std::string, int, std::string>({
      {"syntax.mlir", 2, "syntax.mlir:2:"},
      {"absent.mlir", 2, "absent.mlir"},
      {"", 2, "--help"},
      {"inspct divide.mlir", 2, "run-ir inspect"},
      {"divide.mlir --inptu=1", 2, "did you mean --input?"},
      {"divide.mlir --function=divid", 2, "did you mean @divide?"},
      {"divide.mlir --threads=0", 2, "--threads"},
      {"divide.mlir --threads", 2, "--threads needs a value"},
      {"twice.mlir --input=x.npy", 2, "'@x.npy'"},
      {"divide.mlir --dump=2", 2, "no dump 2"},
      {"divide.mlir --input=2xi32=1", 2, "takes 2 inputs"},
      {"divide.mlir --input=3xi32=1 --input=2xi32=1", 2, "3xi32"},
      {"divide.mlir --input=2xf32=1 --input=2xi32=1", 2, "2xf32"},
      {"twice.mlir --input=@cut.npy", 2, "cut.npy"},
      {"twice.mlir --parameters=cut.npy", 2, "cut.npy"},
      {"twice.mlir --input=1xf32 --output=@absent/y.npy --output=", 2, "absent/y.npy"},
      {"twice.mlir --input=1xf32 --output=-", 2, "2 results"},
      {"twice.mlir --input=1xf32 >/dev/full", 2, "standard output"},
      {"twice.mlir --input=1000000xf32 --max_memory=1M", 2, "memory limit"},
      {"divide.mlir --input=2xi32=1 --input=2xi32=1,0", 3, "divide.mlir:2:"},
      {"divide.mlir --input=2xi32=4 --input=2xi32=2 --expected_output=2xi32=2,3", 1, "[1]"},
      {"unknown.mlir", 4, "foo.first"},
  }));
  CAPTURE(arguments);
  const Outcome outcome = Run(arguments);
  CHECK(outcome.exit_code == exit_code);
  CHECK(outcome.Says(message));
  CHECK(outcome.err.find(": error: ") != std::string::npos);
  CHECK(outcome.err.find(": error: ") == outcome.err.rfind(": error: "));
  CHECK_FALSE(outcome.Says("\033"));
}

TEST_CASE_METHOD(Command, "all the ops that cannot run are listed at once") {
  CHECK(Run("unknown.mlir").Says("foo.second"));
  const Outcome outcome = Run("inspect unknown.mlir --json");
  CHECK(outcome.exit_code == 0);
  const nlohmann::json ops = nlohmann::json::parse(outcome.out)["unsupported_ops"];
  REQUIRE(ops.size() == 2);
  CHECK(ops[0]["name"] == "foo.first");
  CHECK(ops[0]["count"] == 2);
  CHECK(ops[1]["first_line"] == 3);
}

TEST_CASE_METHOD(Command, "outputs can be written, appended, dropped and read back") {
  CHECK(Run("twice.mlir --input=2xf32=1,2 --output=@both.npy --output=+both.npy").out == "");
  CHECK(Run("twice.mlir --input=@both.npy --output= --output=-").out == "result[1]: 2xf32=2 4\n");
  CHECK(Run("twice.mlir --input=2xf32=1,2 --expected_output='*both.npy'").exit_code == 0);
  CHECK(Run("twice.mlir --input=2xf32=1,2 --expected_output=@both.npy --expected_output=+both.npy")
            .exit_code == 0);
  CHECK(Run("twice.mlir --input=1xf32=3 --output=@y.bin --output= --output_dir=a/b").exit_code ==
        0);
  CHECK(Run("twice.mlir --input=1xf32=@y.bin").Says("result[0]: 1xf32=12"));
  CHECK(Run("twice.mlir --input=@a/b/result_1.npy").Says("result[0]: 1xf32=6"));
}

TEST_CASE_METHOD(Command, "an npy of integers that fit is converted, with a note") {
  Write("wide.mlir",
        "func.func @f(%x: tensor<2xi64>) -> tensor<2xi64> { return %x : tensor<2xi64> }");
  Run("wide.mlir --input=2xi64=6,-3 --output=@small.npy");
  Run("wide.mlir --input=2xi64=9999999999 --output=@large.npy");
  const Outcome outcome = Run("divide.mlir --input=@small.npy --input=2xi32=3");
  CHECK(outcome.Says("2xi32=2 -1"));
  CHECK(outcome.Says("from i64 to i32"));
  CHECK(Run("divide.mlir --input=@large.npy --input=2xi32=3").exit_code == 2);
}

TEST_CASE_METHOD(Command, "tolerances decide what matches") {
  const auto [flags, exit_code] = GENERATE(table<std::string, int>({
      {"--expected_output=1xf32=2.00005", 0},
      {"--expected_output=1xf32=2.001", 1},
      {"--expected_output=1xf32=2.001 --atol=0.01", 0},
      {"--expected_output=1xf32=2.001 --rtol=0.01", 0},
      {"--expected_output=1xf32=2.001 --expected_f32_threshold=0.01", 0},
      {"--expected_output=1xf32=2.001 --expected_f16_threshold=0.01", 1},
      {"--expected_output=1xf32=2.00005 --equality_mode=exact", 1},
      {"--expected_output=2xf32=2", 1},
  }));
  CAPTURE(flags);
  CHECK(Run("twice.mlir --input=1xf32=1 " + flags + " --expected_output='(ignored)'").exit_code ==
        exit_code);
}

TEST_CASE_METHOD(Command, "the first dump that can run is the default, and a note says which") {
  const std::string header = "// -----// IR Dump After CSE (cse) //----- //\n";
  Write("log", header + kUnknownOps + "\n" + header + Returning(2) + header + Returning(3));
  const Outcome outcome = Run("log --function=f");
  CHECK(outcome.out == "result[0]: i32=2\n");
  CHECK(outcome.Says("dump 2 of 3"));
  CHECK(Run("log --dump=last --function=f").out == "result[0]: i32=3\n");
  CHECK(Run("log --dump=1").exit_code == 4);
}

TEST_CASE_METHOD(Command, "a fragment and a cut function run, each with a note") {
  const std::string op = "%y = arith.addi %x, %x : tensor<1xi32>\n";
  Write("fragment", op);
  Write("cut", "func.func @f(%x: tensor<1xi32>) -> tensor<1xi32> {\n" + op + "%z = arith.mu");
  const auto [file, note] = GENERATE(
      table<std::string, std::string>({{"fragment", "no function"}, {"cut", "cut short"}}));
  const Outcome outcome = Run(file + " --input=1xi32=4");
  CHECK(outcome.out == "result[0]: 1xi32=8\n");
  CHECK(outcome.Says(note));
}

TEST_CASE_METHOD(Command, "repeated functions run in order on shared globals") {
  Write("state.mlir", R"(util.global private mutable @g = 1 : i32
    func.func @scale(%by: i32) {
      %g = util.global.load @g : i32
      %new = arith.muli %g, %by : i32
      util.global.store %new, @g : i32
      return
    })");
  CHECK(Run("state.mlir --function=scale --input=3 --function=scale --input -5").out ==
        "result[0]: i32=-15\n");
}

TEST_CASE_METHOD(Command, "the time limit stops an endless loop") {
  Write("loop.mlir", "func.func @f() {\n  cf.br ^again\n^again:\n  cf.br ^again\n}\n");
  const Outcome outcome =
      Run("loop.mlir --timeout=0.05 --engine=" + std::string(GENERATE("jit", "interp")));
  CHECK(outcome.exit_code == 2);
  CHECK(outcome.Says("time limit"));
}

TEST_CASE_METHOD(Command, "test runs check ops, and fails if one does") {
  const auto checks = [](const std::string& expected) {
    return "func.func @t() {\n  %x = util.unfoldable_constant dense<1> : tensor<2xi32>\n"
           "  check.expect_eq_const(%x, dense<" +
           expected +
           "> : tensor<2xi32>) : tensor<2xi32>\n"
           "  return\n}\n";
  };
  CHECK(Run("test " + Write("good.mlir", checks("1"))).exit_code == 0);
  const Outcome outcome = Run("test good.mlir " + Write("bad.mlir", checks("[1, 2]")));
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.Says("bad.mlir:3:"));
  const Outcome nothing = Run("test divide.mlir");
  CHECK(nothing.exit_code == 2);
  CHECK(nothing.Says("nothing to test"));
}

TEST_CASE_METHOD(Command, "JSON says what was made up, and has the keys that scripts read") {
  const nlohmann::json run =
      nlohmann::json::parse(Run("divide.mlir --json --input=2xi32=0 --input=2xi32=random").out);
  CHECK(run["results"][0]["values"] == nlohmann::json{0, 0});
  REQUIRE(run["made_up"]["inputs"].size() == 1);
  CHECK(run["made_up"]["inputs"][0]["name"] == "%b");

  const nlohmann::json bench =
      nlohmann::json::parse(Run("bench twice.mlir --json --iterations=3 --profile").out);
  for (const char* key :
       {"load_ms", "compile_ms", "packing_ms", "fallback_steps", "scalar_steps"}) {
    CHECK(bench[key].is_number());
  }
  CHECK(bench["run_ms"]["min"] <= bench["run_ms"]["median"]);
  CHECK(bench["iterations"] == 3);
  CHECK_FALSE(bench["profile"].empty());
  CHECK(nlohmann::json::parse(Run("absent.mlir --json").out)["exit_code"] == 2);
}

TEST_CASE_METHOD(Command, "inspect shows the plan, and writes its code") {
  const Outcome outcome = Run("inspect twice.mlir --plan --input=64xf32 --code_dir=code");
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.Says("line 2"));
  CHECK_FALSE(std::filesystem::is_empty(*this / "code"));
}

TEST_CASE_METHOD(Command, "inspect and a run agree that a list cannot be an argument") {
  Write("list.mlir",
        "%0 = torch.aten.view %x, %size : !torch.vtensor<[4],f32>, !torch.list<int> -> "
        "!torch.vtensor<[2,2],f32>\n");
  const Outcome run = Run("list.mlir");
  CHECK(run.exit_code == 4);
  CHECK(run.Says("add the torch.prim.ListConstruct"));
  CHECK(Run("inspect list.mlir").Says("add the torch.prim.ListConstruct"));
}

TEST_CASE_METHOD(Command, "inspect shows each pass") {
  const Outcome text = Run("inspect twice.mlir --passes --input=64xf32");
  CHECK(text.Says("==== after fuse\n"));
  CHECK(text.Says("map 64 (line 2)"));
  const Outcome json = Run("inspect twice.mlir --passes --json --input=64xf32");
  CHECK(json.out.starts_with("{"));
  CHECK(json.Says("map 64 (line 2)"));
}

TEST_CASE_METHOD(Command, "the command has manners") {
  for (const std::string name : {"", "inspect", "bench", "test"}) {
    const Outcome help = Run(name + " --help");
    CHECK(help.exit_code == 0);
    CHECK(help.Says("Examples:\n  run-ir " + name));
  }
  CHECK(Run("--version").out.starts_with("run-ir 0."));
  CHECK(Run("twice.mlir --input=1xf32 --device=local-task").Says("on the CPU: --device"));
  const Outcome piped =
      Run("twice.mlir --input=500000xf32 --output_max_element_count=500000 | head -c 6");
  CHECK(piped.out == "result");
  CHECK(piped.err == "");
}

}  // namespace
}  // namespace runir

// How much of a log `diff` vouches for, and how it shows a long one.
#include "tests/tools/differences.h"

namespace runir {
namespace {

std::string Module(const std::string& functions) { return "module {\n" + functions + "}\n"; }

std::string Unknown() { return Unary("%y = \"foo.bar\"(%x) : (tensor<4xf32>) -> tensor<4xf32>"); }

TEST_CASE_METHOD(Differences,
                 "a log whose end is unchecked exits 5, unless --until ends it sooner") {
  const std::string start =
      Dump("After A", negate) + Dump("After B", negate) + Dump("After C", Unknown());
  const Json result = OfLog(start + Dump("After D", Unknown()));
  CHECK(result["exit"] == 5);
  CHECK(result["unchecked_from"] == 3);
  CHECK(Run("diff passes.log").Says("right only up to dump 2"));
  CHECK(Result("passes.log --until=2")["exit"] == 0);
  CHECK(Run("diff passes.log --until=5").exit_code == 2);
  CHECK(OfLog(start + Dump("After D", negate))["exit"] == 0);
  CHECK(ExitOf(negate, Unknown()) == 5);
}

TEST_CASE_METHOD(Differences, "a dump that draws random numbers is skipped, and never blamed") {
  CHECK(ExitOf(negate, Unary(R"(%a = stablehlo.constant dense<0.0> : tensor<f32>
    %n = stablehlo.constant dense<4> : tensor<1xi64>
    %y = stablehlo.rng %a, %a, %n, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<4xf32>)")) ==
        5);
}

TEST_CASE_METHOD(Differences, "only a dump of the same code makes up for one that was skipped") {
  const std::string other = Edited(square, "@main", "@other");
  const std::string start = Dump("After A", Module(negate + other)) + Dump("After B", Unknown());
  CHECK(OfLog(start + Dump("After B", other))["exit"] == 5);
  CHECK(OfLog(start + Dump("After C", Module(other + negate)))["exit"] == 0);

  const std::string never_runs = Module(other + Unknown());
  CHECK(OfLog(Dump("After A", never_runs) + Dump("After B", never_runs))["exit"] == 5);
  CHECK(Result("passes.log --function=other")["exit"] == 0);
}

TEST_CASE_METHOD(Differences, "a module that the compiler makes on the side needs no ending") {
  const std::string side = Dump("After B", Module(Edited(square, "@main", "@fold"))) +
                           Dump("After C", Module(Edited(Unknown(), "@main", "@fold")));
  const std::string program = Module(negate + Edited(square, "@main", "@other"));
  CHECK(OfLog(Dump("After A", program) + side + Dump("After D", program))["exit"] == 0);
  CHECK(OfLog(Dump("After A", program) + side)["exit"] == 5);
  // What it folds may have lanes that nothing sets, and that the program never reads.
  const std::string unset =
      Module(Edited(Unary("%y = tensor.empty() : tensor<4xf32>"), "@main", "@fold"));
  CHECK(OfLog(Dump("After A", program) + Dump("After B", unset) +
              Dump("After C", program))["exit"] == 0);
}

TEST_CASE_METHOD(Differences, "a lost function and another signature are not the same") {
  const std::string start = Dump("After A", Module(negate + Edited(square, "@main", "@other")));
  CHECK(OfLog(start + Dump("After B", Module(negate)) + Dump("After C", Module(negate)))["exit"] ==
        5);

  const std::string changed =
      Dump("After A", negate) + Dump("After B", EditedAll(negate, "4x", "5x"));
  CHECK(OfLog(changed)["exit"] == 5);
  CHECK(OfLog(changed + Dump("After C", negate))["exit"] == 0);
  CHECK(OfLog(changed + Dump("After C", EditedAll(square, "4x", "5x")))["first_difference"] == 3);
}

TEST_CASE_METHOD(Differences, "a pass that makes valid IR invalid is the culprit") {
  const std::string invalid = Edited(negate, "negf %x", "negf %gone");
  const Json result =
      OfLog(Dump("After A", negate) + Dump("After B", negate) + Dump("After C", invalid));
  CHECK(result["first_difference"] == 3);
  CHECK(result["last_good"] == 2);
  CHECK(OfLog(Dump("After A", invalid) + Dump("After B", negate) +
              Dump("After C", negate))["exit"] == 0);
}

TEST_CASE_METHOD(Differences, "a failed pass and a cut last dump are mentioned") {
  Write("passes.log", Dump("After A", negate) + Dump("After B Failed", negate) +
                          Dump("After C", negate.substr(0, negate.find("return"))));
  const Outcome outcome = Run("diff passes.log");
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.Says("B failed, in dump 2"));
  CHECK(outcome.Says("The last dump is cut short"));
}

TEST_CASE_METHOD(Differences, "a dump that never ends differs") {
  const std::string endless =
      Edited(negate, "%y =", "cf.br ^again\n^again:\ncf.br ^again\n^never:\n%y =");
  CHECK(ReasonOf(negate, endless).starts_with("it never ends"));
  CHECK(Run("diff a.mlir b.mlir --timeout=0.2").exit_code == 2);
}

TEST_CASE_METHOD(Differences, "two logs are compared by their last whole dumps") {
  const std::string changed = Dump("After A", negate) + Dump("After B", square);
  CHECK(ExitOf(Dump("After A", negate) + Dump("After B", negate), changed) == 1);
  CHECK(Result("a.mlir b.mlir --dump=1")["exit"] == 0);
  CHECK(ExitOf(square, changed + Dump("After C", negate.substr(0, negate.find("return")))) == 0);
}

TEST_CASE_METHOD(Differences, "a long log is folded, and its skips are counted") {
  std::string log;
  for (int pass = 0; pass < 300; ++pass)
    log += Dump("After P" + std::to_string(pass), pass % 2 == 0 ? negate : Unknown());
  Write("passes.log", log + Dump("After Last", square));
  const Outcome outcome = Run("diff passes.log --report=diff.html");
  CHECK(std::ranges::count(outcome.out, '\n') < 60);
  CHECK(outcome.Says("150  the op 'foo.bar' is not supported"));
  CHECK(Read("diff.html").find("after Last, line 1801, @main") != std::string::npos);
}

TEST_CASE_METHOD(Differences,
                 "the lost value is shown in the last good dump, although that repeats another") {
  const Json result =
      OfLog(Dump("After A", negate) + Dump("After B", negate) + Dump("After C", square));
  CHECK(result["op"]["lost"]["line"] == result["dumps"][1]["line"].get<int>() + 2);
}

TEST_CASE_METHOD(Differences, "a symbol that is defined twice, or never, is the pass's fault") {
  CHECK(OfLog(Dump("After A", Module(negate)) +
              Dump("After B", Module(negate + square)))["first_difference"] == 2);

  const std::string calling = Unary("%y = func.call @gone(%x) : (tensor<4xf32>) -> tensor<4xf32>");
  const std::string start = Dump("After A", Module(negate)) + Dump("After B", calling);
  CHECK(OfLog(start)["first_difference"] == 2);
  CHECK(OfLog(start + Dump("After C", Module(calling)))["first_difference"] == 2);
  // A pass that the log leaves out may have added it.
  CHECK(OfLog(start + Dump("After C", Module(calling + Edited(negate, "@main",
                                                              "private @gone"))))["exit"] == 0);
  CHECK(OfLog(Dump("After A", negate) + Dump("After B", calling))["exit"] == 5);
}

}  // namespace
}  // namespace runir

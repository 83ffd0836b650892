// The tools as a client of the library uses them.
#include "runir/runir.h"
#include "tests/tools/programs.h"

namespace runir {
namespace {

Document Text(const std::string& text) { return *Document::FromText(text, "a:b.mlir"); }

Invocation CallOf(const std::string& text, const std::string& input, const Options& options = {}) {
  return *PrepareCall(*Program::Load(Text(text), options), {.inputs = {input}});
}

TEST_CASE("an error gives its place and its op") {
  const Invocation call = CallOf(Unary("%y = math.sqrt %x : tensor<4xf32>"), "4xf32=1 -1 1 1");
  const absl::Status status = CallWatching(call, {.trap_nan = true}).status();
  REQUIRE(absl::IsAborted(status));
  const ErrorPlace place = PlaceOfError(status).value();
  CHECK(std::tie(place.file, place.line, place.column, place.op) ==
        std::tuple("a:b.mlir", 2, 6, "math.sqrt"));
  CHECK_FALSE(PlaceOfError(Program::Load("absent.mlir").status()));
  CHECK_FALSE(PlaceOfError(absl::OkStatus()));
}

TEST_CASE("an observer and a watch see the same call") {
  const Invocation call = CallOf(Unary("%y = arith.addf %x, %x : tensor<4xf32>"), "4xf32=1");
  std::string seen;
  const Watch watch = {
      .prints = {"%y"},
      .sets = {"%x=4xf32=3"},
      .on_print = [&](const std::string& name, int64_t, const Tensor&) { seen += name; }};
  CallOptions options;
  options.observer = [&](const Intermediate& where, Tensor&) {
    seen += where.name;
    return absl::OkStatus();
  };
  CHECK(FormatTensor(CallWatching(call, watch, options)->at(0)) == "4xf32=6 6 6 6");
  CHECK(seen == "xy%y");
}

TEST_CASE("a diff names the dump, the pass and the op") {
  DiffOptions options;
  options.options.make_up_missing = true;
  const Diff diff =
      *DiffLog(Text(Dump("After CSE", kLayer) + Dump("After Fuse", Edited(kLayer, "subf", "addf"))),
               options);
  CHECK(diff.first_difference == 2);
  CHECK(diff.blame.pass == "Fuse");
  CHECK(diff.culprit.value().op.value == "%2");
  CHECK(Report::Of(diff).ToText().find("The first difference is in dump 2") != std::string::npos);
  CHECK_FALSE(DiffEngines(Text(std::string(kLayer)), options)->first_difference);
}

TEST_CASE_METHOD(ScratchFolder, "a program with a custom op is recorded and tested") {
  Options options;
  float added = 1;
  options.custom_ops["mine.add"].run = [&](auto inputs, auto outputs, const auto&) {
    for (int i = 0; i < 4; ++i)
      outputs[0].template elements<float>()[i] = inputs[0].GetDouble(i) + added;
    return absl::OkStatus();
  };
  const Invocation call = CallOf(Unary(R"(%y = "mine.add"(%x) : (tensor<4xf32>) -> tensor<4xf32>)"),
                                 "4xf32=1 2 3 4", options);
  CHECK(FormatTensor(RecordGoldenCase(*this / "case", {call})->at(0)) == "4xf32=2 3 4 5");
  const std::vector<GoldenTest> tests = FindTests({path()})->at(0).tests;
  CHECK(Report::Of(*RunTests(tests, {{options}})).summary == "2 passed, 0 failed, 0 skipped");
  added = 2;
  CHECK(Report::Of(*RunTests(tests, {{options}})).summary == "0 passed, 2 failed, 0 skipped");
}

}  // namespace
}  // namespace runir

// Weights as they come. tests/runtime/data/write_parameters.py wrote the files.
#include <filesystem>
#include <vector>

#include "tests/cli/shell.h"

namespace runir {
namespace {

struct Weights : Shell {
  Weights() {
    std::filesystem::copy(std::filesystem::path(__FILE__).parent_path() / "../runtime/data", path(),
                          std::filesystem::copy_options::recursive);
  }

  // Runs a function that returns each weight, given as its key and its type.
  Outcome Show(const std::vector<std::pair<std::string, std::string>>& weights,
               const std::string& flags) const {
    std::string text;
    for (size_t index = 0; index < weights.size(); ++index) {
      text += "%" + std::to_string(index) +
              " = arith.constant #flow.parameter.named<\"model\"::\"" + weights[index].first +
              "\"> : tensor<" + weights[index].second + ">\n";
    }
    std::string names;
    std::string types;
    for (size_t index = 0; index < weights.size(); ++index) {
      names += (index > 0 ? ", %" : "%") + std::to_string(index);
      types += (index > 0 ? ", tensor<" : "tensor<") + weights[index].second + ">";
    }
    Write("p.mlir", "func.func @f() -> (" + types + ") {\n" + text + "return " + names + " : " +
                        types + "\n}\n");
    return Run("p.mlir " + flags);
  }

  Outcome ShowWrappedModel(const std::string& flags) const {
    return Show({{"net.model.embed.weight", "2x3xf32"},
                 {"net.model.norm.weight", "3xf32"},
                 {"net.head.weight", "2x3xf32"},
                 {"net.scale", "2xf32"}},
                flags);
  }
};

constexpr char kMendedKeys[] =
    "--parameters=model=sharded --parameter_alias='net.*=*' "
    "--parameter_alias='net.head.weight=model.embed.weight' --parameter_value='net.scale=2xf32=7 "
    "8'";

TEST_CASE_METHOD(Weights, "each format gives the values that its own tools stored") {
  const auto [file, key, value] = GENERATE(table<std::string, std::string, std::string>({
      {"converted.irpa", "matrix", "2x3xf32=[1 2 3][4 5 6]"},
      {"converted.irpa", "nibbles", "2x4xi4=[1 2 3 4][5 6 7 -8]"},
      {"converted.irpa", "nibbles", "2xi16=17185 -30875"},
      {"turbine.irpa", "matrix", "2x3xf16=[1 2 3][4 5 6]"},
      {"splats.irpa", "pairs", "8xui2=3 2 1 0 3 2 1 0"},
      {"blocks.gguf", "matrix", "2x3xf32=[1 2 3][4 5 6]"},
      {"bytes.safetensors", "nibbles", "2x2x2xui4=[[1 2][3 4]][[5 6][7 8]]"},
      {"bytes.safetensors", "nibbles", "2x2xf8E4M3FN=0.14 2.75 52 -0.0137"},
      {"bytes.safetensors", "nibbles", "2x2xf32=33 67 101 135"},
      {"sharded", "model.norm.weight", "3xf32=4 5 6"},
      {"sharded/model.safetensors.index.json", "model.embed.weight", "2x3xf32=[1 2 3][4 5 6]"},
  }));
  CHECK(Show({{key, value.substr(0, value.find('='))}},
             "--parameters=" + file + " --equality_mode=exact --expected_output='" + value + "'")
            .exit_code == 0);
}

TEST_CASE_METHOD(Weights, "splats fill their length, and blocks are bytes") {
  CHECK(Show({{"floats", "5x8xf32"}}, "--parameters=splats.irpa --expected_output=5x8xf32=1.5")
            .exit_code == 0);
  // A scale of 1 as an f16, and then the values.
  CHECK(Show({{"blocks", "1x34xi8"}}, "--parameters=blocks.gguf").Says("[0 60 96 97 98 "));
}

TEST_CASE_METHOD(Weights, "bytes must have the declared size and rows") {
  const auto [file, key, type, found] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"converted.irpa", "matrix", "24xf32", "is bytes as 24xui8"},
          {"turbine.irpa", "matrix", "3x2xbf16", "is 2x3xbf16"},
          {"splats.irpa", "floats", "4xf32", "is 160 bytes"},
          {"blocks.gguf", "blocks", "1x32xf32", "is Q8_0 as 1x34xui8"},
          {"bytes.safetensors", "nibbles", "4x2xi4", "is 2x2xui8"},
      }));
  CHECK(Show({{key, type}}, "--parameters=" + file).Says(found));
}

TEST_CASE_METHOD(Weights, "a cut or incomplete checkpoint is named") {
  const auto [file, kept] = GENERATE(table<std::string, int>({{"converted.irpa", 40},
                                                              {"converted.irpa", 330},
                                                              {"blocks.gguf", 70},
                                                              {"blocks.gguf", 330}}));
  Write(file, Read(file).substr(0, kept));
  const Outcome cut = Show({{"matrix", "2x3xf32"}}, "--parameters=" + file);
  CHECK(cut.exit_code == 2);
  CHECK(cut.Says("cannot read '" + file + "'"));
  CHECK(cut.Says("cut short"));
}

TEST_CASE_METHOD(Weights, "an index must find its shards beside it") {
  std::filesystem::remove(*this / "sharded/model-00002-of-00002.safetensors");
  CHECK(ShowWrappedModel("--parameters=sharded").Says("cannot open 'sharded/model-00002"));
  Write("index.json", R"({"weight_map": {"a": "../a.safetensors"}})");
  CHECK(ShowWrappedModel("--parameters=index.json").Says("not the name of a file beside"));
  Write("index.json", "{\"weight_map\": {\n\"a\": \"a.safetensors\",\n}}");
  CHECK(ShowWrappedModel("--parameters=index.json").Says("JSON: parse error at line 3, column 1"));
  std::filesystem::remove(*this / "sharded/model.safetensors.index.json");
  CHECK(Show({{"model.embed.weight", "2x3xf32"}}, "--parameters=sharded").Says("[4 5 6]"));
}

TEST_CASE_METHOD(Weights, "the error for missing keys lists them, and the flags that mend them") {
  const Outcome missing = ShowWrappedModel("--parameters=sharded");
  CHECK(missing.exit_code == 2);
  CHECK(missing.Says(
      "'model::net.model.embed.weight', 'model::net.model.norm.weight', 'model::net.head.weight', "
      "'model::net.scale'"));
  CHECK(missing.Says("--parameter_alias='net.*=*' finds 2 keys"));
  CHECK(missing.Says("--parameter_alias='net.head.weight=model.embed.weight' serves if"));
  CHECK(missing.Says("--parameter_value=net.scale="));
  CHECK(ShowWrappedModel(kMendedKeys)
            .Says("result[2]: 2x3xf32=[1 2 3][4 5 6]\nresult[3]: 2xf32=7 8"));

  CHECK(Show({{"norm.weight", "3xf32"}}, "--parameters=sharded").Says("='*=model.*' finds 1 key"));
  CHECK(Show({{"norm.weight", "3xf32"}}, "--parameters=sharded --parameter_alias='*=model.*'")
            .Says("3xf32=4 5 6"));
  CHECK(
      Show({{"matrix", "2x3xf32"}}, "--parameters=other=blocks.gguf").Says("in the scope 'other'"));
}

TEST_CASE_METHOD(Weights, "a supplied value stands in for the file's, and a bad alias is refused") {
  const auto show = [&](const std::string& flag) {
    return Show({{"matrix", "2x3xf32"}}, "--parameters=model=blocks.gguf " + flag);
  };
  CHECK(show("--parameter_value=matrix=6xf32=9").Says("[9 9 9]"));
  CHECK(show("--parameter_alias=matrix=absent").Says("no parameter has that name"));
  CHECK(show("--parameter_alias='a*=b'").Says("must end both sides"));
  CHECK(show("--parameter_alias=matrix").Says("needs a key"));
}

TEST_CASE_METHOD(Weights, "a recorded case keeps its shards, aliases and values") {
  ShowWrappedModel("");
  REQUIRE(Run("record p.mlir --to=case --parameters=splats.irpa " + std::string(kMendedKeys))
              .exit_code == 0);
  std::filesystem::remove_all(*this / "sharded");
  CHECK(Run("test case").exit_code == 0);
}

TEST_CASE_METHOD(Weights, "raw files of small elements are packed") {
  Write("p.mlir", "func.func @f(%x: tensor<4xi4>) -> tensor<4xi4> { return %x : tensor<4xi4> }");
  Write("in.bin", GENERATE("\x21\x43", "\x01\x02\x03\x04"));
  CHECK(Run("p.mlir --input=4xi4=@in.bin").Says("4xi4=1 2 3 4"));
  Run("p.mlir --input=4xi4=@in.bin --output=@out.bin");
  CHECK(Read("out.bin") == "\x21\x43");
}

}  // namespace
}  // namespace runir

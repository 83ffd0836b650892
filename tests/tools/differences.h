// Running `run-ir diff`, and reading what it found.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/tools/programs.h"

namespace runir {

using Json = nlohmann::json;

class Differences : public Shell {
 public:
  // With "exit" and "statuses" added.
  Json Result(const std::string& arguments) const {
    const Outcome outcome = Run("diff --json " + arguments);
    UNSCOPED_INFO(outcome.out);
    Json json = Json::parse(outcome.out);
    std::string statuses;
    for (const Json& dump : json["dumps"]) statuses += dump["status"].get<std::string>() + " ";
    json["statuses"] = statuses;
    json["exit"] = outcome.exit_code;
    return json;
  }

  Json OfLog(const std::string& log) const { return Result(Write("passes.log", log)); }
  Json OfFiles(std::string_view a, std::string_view b) const {
    return Result(Write("a.mlir", std::string(a)) + " " + Write("b.mlir", std::string(b)));
  }

  int ExitOf(std::string_view a, std::string_view b) const { return OfFiles(a, b)["exit"]; }
  // Of the second file.
  std::string ReasonOf(std::string_view a, std::string_view b) const {
    return OfFiles(a, b)["dumps"][1]["reason"];
  }

  const std::string negate = Unary("%y = arith.negf %x : tensor<4xf32>");
  const std::string square = Unary("%y = arith.mulf %x, %x : tensor<4xf32>");
};

}  // namespace runir

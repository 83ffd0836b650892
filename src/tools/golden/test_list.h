// Finding tests under paths.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runir/options.h"

namespace runir::tools {

// One file on one engine.
struct Test {
  enum class Kind : uint8_t {
    kCase,    // A form of a golden case.
    kChecks,  // A file with check.* ops.
    kSmoke,   // A file with no answer. It runs on both engines.
    kBroken,  // A case that cannot be read.
  };

  // Such as "cases/add/torch.mlir:jit".
  std::string name() const;

  Kind kind = Kind::kCase;
  std::string path;
  Engine engine = Engine::kJit;
  bool is_skipped = false;  // The case does not list that engine.
  absl::Status problem;     // Of a broken case.
};

// The tests of one case folder or one file.
struct TestGroup {
  std::string path;
  std::vector<Test> tests;
};

struct TestSearch {
  // Unset for each engine that a case lists.
  std::optional<Engine> engine;
  // Whether a file in a folder, with neither a case.json nor check.* ops, is a test.
  bool smoke = false;
};

struct TestList {
  std::vector<TestGroup> groups;  // In order of their paths.
  int files_without_answers = 0;  // Passed over.
};

// Each path is a file, or a folder to search. Throws a Failure if one cannot be read.
TestList FindTests(const std::vector<std::string>& paths, const TestSearch& search);

// Keeps the tests whose names hold one of the patterns, in which * and ? are wildcards.
void Filter(std::vector<TestGroup>& groups, const std::vector<std::string>& patterns);
// Keeps one of `count` shares of the groups. `number` is from 1.
void Shard(std::vector<TestGroup>& groups, int number, int count);

}  // namespace runir::tools

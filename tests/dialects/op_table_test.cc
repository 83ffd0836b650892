#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "src/dialects/builtin_ops.h"
#include "tests/support/catch.h"

namespace runir {
namespace {

constexpr char kPage[] = "docs/ops.md";
constexpr size_t kLineWidth = 100;

constexpr char kIntroduction[] = R"(# Supported ops

`RUNIR_UPDATE_DOCS=1 ctest --test-dir build -R dialects` writes this page from the op table.

Each op is listed under today's name, and runs on both engines. Older spellings, such as `addf` or
`linalg.init_tensor`, are read as these. So are the globals of `ml_program` and `iree_input` (as
`util.global`), `util.func` and `util.call` (as `func`), and `iree_input.tensor.*` and
`iree_tensor_ext.dispatch.*` (as `flow` or `hal`). `run-ir inspect FILE` lists the ops of a file
that cannot run, and [semantics.md](semantics.md) says what the ops do where MLIR leaves it open.
)";

std::string Section(const std::string& title, std::vector<std::string> names) {
  std::ranges::sort(names);
  std::string text = "\n## " + title + " (" + std::to_string(names.size()) + ")\n";
  size_t column = kLineWidth;
  for (const std::string& name : names) {
    const std::string word = "`" + name + "`";
    const bool fits = column + 1 + word.size() <= kLineWidth;
    text += (fits ? " " : "\n") + word;
    column = (fits ? column + 1 : 0) + word.size();
  }
  return text + "\n";
}

std::string MakePage(const lower::OpTable& table) {
  std::map<std::string, std::vector<std::string>> dialects;
  for (const auto& [name, definition] : table.ops()) {
    const size_t dot = name.find('.', name.starts_with("torch.aten.") ? name.find('.') + 1 : 0);
    dialects[name.substr(0, dot)].push_back(name.substr(dot + 1));
  }
  std::vector<std::string> externals;
  for (const auto& [name, definition] : table.externals()) externals.push_back("@" + name);

  std::string page = kIntroduction;
  for (const auto& [dialect, names] : dialects) page += Section(dialect, names);
  return page + Section("External functions", externals);
}

TEST_CASE("docs/ops.md lists the ops of the table") {
  const std::string page = MakePage(dialects::MakeOpTable());
  if (std::getenv("RUNIR_UPDATE_DOCS") != nullptr) std::ofstream(kPage) << page;
  const bool is_current = (std::stringstream() << std::ifstream(kPage).rdbuf()).str() == page;
  INFO("to rewrite it, run this test with RUNIR_UPDATE_DOCS=1");
  CHECK(is_current);
}

TEST_CASE("each op but torch's has a contract, so that no attribute is silently ignored") {
  const lower::OpTable table = dialects::MakeOpTable();
  for (const auto& [name, definition] : table.ops()) {
    INFO(name);
    if (!name.starts_with("torch")) CHECK(definition.contract.has_value());
  }
}

TEST_CASE("each op and external function states its facts") {
  const lower::OpTable table = dialects::MakeOpTable();
  for (const auto* rows : {&table.ops(), &table.externals()}) {
    for (const auto& [name, definition] : *rows) {
      INFO(name << ": see \"Its facts\" in docs/adding-an-op.md");
      const lower::OpFacts& facts = definition.facts;
      CHECK(facts.role != lower::Role::kUnstated);
      if (facts.role == lower::Role::kTranspose) CHECK((facts.permutation || facts.loops));
      if (facts.accumulates) CHECK(facts.has_outs);
      if (facts.runs_once) CHECK(facts.ties != lower::Ties::kNone);
      if (facts.stores_global) CHECK(!facts.global.empty());
    }
  }
}

// Whether a line of code has a string that starts an op's name, as "linalg." and "scf.for" do, or
// that ends one, as ".load" does.
bool NamesOp(std::string_view line, const lower::OpTable& table) {
  const std::vector<std::string> pieces =
      absl::StrSplit(std::string(line.substr(0, line.find("//"))), '"');
  for (size_t quoted = 1; quoted < pieces.size(); quoted += 2) {
    for (const std::string& word : std::vector<std::string>(absl::StrSplit(pieces[quoted], ' '))) {
      if (word.size() < 3 || word.find('.') == word.npos) continue;
      for (const auto& [name, definition] : table.ops()) {
        if (word[0] == '.' ? name.ends_with(word) : name.starts_with(word)) return true;
      }
    }
  }
  return false;
}

TEST_CASE("the folders that read facts name no op") {
  const lower::OpTable table = dialects::MakeOpTable();
  REQUIRE(NamesOp(R"(if (op.name.starts_with("linalg.")))", table));
  REQUIRE(NamesOp(R"(if (op.name.ends_with(".store")))", table));
  for (const char* folder : {"src/analysis", "src/api", "src/made_up", "src/tools"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (!entry.is_regular_file() || entry.path() == "src/made_up/format_1_facts.cc") continue;
      std::ifstream file(entry.path());
      for (std::string line; std::getline(file, line);) {
        if (NamesOp(line, table))
          FAIL_CHECK(entry.path() << " should ask for a fact instead: " << line);
      }
    }
  }
}

}  // namespace
}  // namespace runir

#include "src/tools/golden/test_list.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "src/tools/failure.h"
#include "src/tools/golden/case_folder.h"
#include "src/tools/graph.h"

namespace runir::tools {
namespace {

namespace fs = std::filesystem;

// A file that cannot be opened counts, so that it fails rather than goes unnoticed.
bool MayHoldChecks(const std::string& path) {
  const absl::StatusOr<Document> document = Document::Open(path);
  return !document.ok() || Mentions(*document, "check.expect");
}

bool IsCase(const fs::path& folder) {
  return fs::exists(folder / kManifestName) || fs::exists(NumberedPath(folder, "expected", 0));
}

class TestFinder {
 public:
  explicit TestFinder(const TestSearch& search) : search_(search) {}

  void AddPath(const fs::path& path) {
    if (fs::is_directory(path)) return AddFolder(path);
    if (path != "-" && !fs::exists(path)) FailUsage("there is no '{}'", path.string());
    const std::string folder = FolderOf(path);
    if (path.filename() == kManifestName) return AddCase(folder, FilesIn(folder, ".mlir"));
    // Named by itself, a self-checking file simply passes or fails.
    if (path.extension() == ".mlir" && fs::exists(NumberedPath(folder, "expected", 0))) {
      return AddCase(folder, {path});
    }
    AddFile(path, !search_.smoke || path == "-" || MayHoldChecks(path));
  }

  TestList Finish() { return std::move(list_); }

 private:
  void AddFolder(const fs::path& folder) {
    if (!visited_.insert(fs::canonical(folder)).second) return;
    if (IsCase(folder)) {
      AddCase(folder, FilesIn(folder, ".mlir"));
    } else {
      for (const std::string& path : FilesIn(folder, ".mlir")) {
        if (fs::is_directory(path)) continue;
        const bool has_checks = MayHoldChecks(path);
        has_checks || search_.smoke ? AddFile(path, has_checks)
                                    : void(++list_.files_without_answers);
      }
    }
    for (const std::string& path : FilesIn(folder, "")) {
      if (fs::is_directory(path)) AddFolder(path);
    }
  }

  void AddFile(const std::string& path, bool has_checks) {
    TestGroup& group = list_.groups.emplace_back(TestGroup{path});
    if (!has_checks) return group.tests.push_back({Test::Kind::kSmoke, path});
    // A pipe can be read only once.
    const bool is_file = fs::is_regular_file(path);
    AddTests(group, Test::Kind::kChecks, path,
             is_file ? Manifest().engines : std::vector{search_.engine.value_or(Engine::kJit)});
  }

  void AddCase(const std::string& folder, const std::vector<std::string>& forms) {
    TestGroup& group = list_.groups.emplace_back(TestGroup{folder});
    const absl::Status status = Attempt([&] {
      const Manifest manifest = ReadManifest(folder);
      if (forms.empty()) FailUsage("the case '{}' holds no .mlir file", folder);
      for (const std::string& form : forms) {
        AddTests(group, Test::Kind::kCase, form, manifest.engines);
      }
    });
    if (!status.ok())
      group.tests = {{.kind = Test::Kind::kBroken, .path = folder, .problem = status}};
  }

  void AddTests(TestGroup& group, Test::Kind kind, const std::string& path,
                const std::vector<Engine>& listed) const {
    for (const Engine engine : search_.engine ? std::vector{*search_.engine} : listed) {
      group.tests.push_back({kind, path, engine, std::ranges::count(listed, engine) == 0});
    }
  }

  const TestSearch& search_;
  TestList list_;
  std::set<fs::path> visited_;
};

}  // namespace

std::string Test::name() const {
  if (kind == Kind::kBroken) return path;
  return fmt::format("{}:{}", path, kind == Kind::kSmoke ? "smoke" : EngineName(engine));
}

TestList FindTests(const std::vector<std::string>& paths, const TestSearch& search) {
  TestFinder finder(search);
  Check(Attempt([&] {
    for (const std::string& path : paths) finder.AddPath(path);
  }));
  return finder.Finish();
}

void Filter(std::vector<TestGroup>& groups, const std::vector<std::string>& patterns) {
  if (patterns.empty()) return;
  for (TestGroup& group : groups) {
    std::erase_if(group.tests, [&](const Test& test) {
      const std::string name = test.name();
      return std::ranges::none_of(patterns, [&](const std::string& pattern) {
        return name.find(pattern) != std::string::npos ||
               fnmatch(("*" + pattern + "*").c_str(), name.c_str(), 0) == 0;
      });
    });
  }
  std::erase_if(groups, [](const TestGroup& group) { return group.tests.empty(); });
}

void Shard(std::vector<TestGroup>& groups, int number, int count) {
  std::vector<TestGroup> share;
  for (size_t index = number - 1; index < groups.size(); index += count) {
    share.push_back(std::move(groups[index]));
  }
  groups = std::move(share);
}

}  // namespace runir::tools

// Whatever the command writes is whole or absent.
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <set>
#include <string>

#include "tests/cli/shell.h"

namespace runir {
namespace {

// While it lives, writes fail as on a full disk once a file has that many bytes.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit = {bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

class Outputs : public Shell {
 protected:
  Outputs() {
    Write("a.mlir", R"(
func.func @main(%a: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.addf %a, %a : tensor<?xf32>
  return %0 : tensor<?xf32>
})");
    std::filesystem::create_directory(*this / "out");
  }

  Outcome RunOnFullDisk(const std::string& arguments) const {
    const FileSizeLimit limit(4096);
    return Run(arguments);
  }

  std::set<std::string> FilesWritten() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*this / "out")) {
      names.insert(entry.path().filename());
    }
    return names;
  }
};

TEST_CASE_METHOD(Outputs, "a full disk is an error, and leaves no file") {
  const std::string command =
      GENERATE("a.mlir --output=@out/a.npy", "a.mlir --output=+out/a.npy",
               "a.mlir --output=@out/a.bin", "a.mlir --output_dir=out/new/results",
               "a.mlir --trace=out/new/trace", "record a.mlir --to=out/new/case");
  const Outcome outcome = RunOnFullDisk(command + " --input=10000xf32=1");
  CHECK(outcome.exit_code == 2);
  CHECK(outcome.Says("cannot write"));
  CHECK(FilesWritten().empty());
}

TEST_CASE_METHOD(Outputs, "a full disk leaves the old file as it was") {
  REQUIRE(Run("a.mlir --input=2xf32=1 --output=@out/a.npy").exit_code == 0);
  const std::string before = Read("out/a.npy");
  const std::string output = GENERATE("@out/a.npy", "+out/a.npy");
  CHECK(RunOnFullDisk("a.mlir --input=10000xf32=1 --output=" + output).exit_code == 2);
  CHECK(Read("out/a.npy") == before);
}

TEST_CASE_METHOD(Outputs, "a full disk under stdout is an error") {
  CHECK(Run("a.mlir --input=2xf32=1 >/dev/full").exit_code == 2);
  CHECK(Run("inspect a.mlir --json >/dev/full").exit_code == 2);
}

TEST_CASE_METHOD(Outputs, "a folder that cannot be written is an error") {
  std::filesystem::permissions(*this / "out", std::filesystem::perms::owner_write,
                               std::filesystem::perm_options::remove);
  // Permissions do not stop root, but a file in the folder's place does.
  const std::string folder = geteuid() == 0 ? "a.mlir" : "out";
  const Outcome outcome = Run("a.mlir --input=2xf32=1 --output=@" + folder + "/a.npy");
  CHECK(outcome.exit_code == 2);
  CHECK(outcome.Says("cannot write '" + folder + "/a.npy'"));
}

TEST_CASE_METHOD(Outputs, "no output replaces a file that the command reads") {
  const std::string program = Read("a.mlir");
  Write("log.txt", program);
  std::filesystem::create_symlink("../log.txt", *this / "out/result_0.npy");
  const std::string command =
      GENERATE("log.txt --output=@out/../log.txt", "log.txt --output=+log.txt",
               "log.txt --output_dir=out", "- --output=@log.txt <log.txt",
               "log.txt --output=@a.mlir", "diff a.mlir log.txt --report=log.txt",
               "test --smoke a.mlir --junit=a.mlir", "test --smoke --report log.txt a.mlir");
  const Outcome outcome = Run(command);
  CHECK((outcome.exit_code == 2 && outcome.Says("cannot write a re")));
  CHECK((Read("a.mlir") == program && Read("log.txt") == program));
}

TEST_CASE_METHOD(Outputs, "results replace earlier ones, but not those that are expected") {
  for (int run = 0; run < 2; ++run) {
    CHECK(Run("a.mlir --output_dir=out --output=@y.npy").exit_code == 0);
    CHECK(Run("test --smoke a.mlir --junit=r.xml --report=r.html").exit_code == 0);
  }
  CHECK(Run("a.mlir --input=@y.npy --output=@y.npy").exit_code == 0);
  CHECK(Run("a.mlir --expected_output=@y.npy --output=@y.npy").exit_code == 2);
}

TEST_CASE_METHOD(Outputs, "an interrupt or a time limit leaves no part of a folder") {
  Write("endless.mlir",
        "func.func @f(%x: f32) -> f32 {\n  cf.br ^again\n^again:\n  cf.br ^again\n}");
  const std::string command =
      GENERATE("record endless.mlir --to=out/a", "endless.mlir --trace=out");
  // Interrupts the command as soon as it has made its hidden folder.
  CHECK(
      Run(command + " & while [ -z \"$(ls -A out)\" ] && kill -0 $!; do :; done; kill $!; wait $!")
          .exit_code == 128 + SIGTERM);
  CHECK(FilesWritten().empty());
  CHECK(Run(command + " --timeout=0.1").exit_code == 2);
  CHECK(FilesWritten().empty());
}

TEST_CASE_METHOD(Outputs, "a message's control characters do not reach the terminal") {
  Write("assert.mlir", R"(func.func @f() {
  %no = arith.constant false
  check.expect_false(%no) : i1
  cf.assert %no, "\1B[2J\0D\C2\9B\C3\A9"
  return
})");
  CHECK(Run(GENERATE("assert.mlir", "test assert.mlir")).Says("\\u001b[2J\\u000d\\u009b\u00e9"));
}

TEST_CASE_METHOD(Outputs, "a kill leaves the whole file or none") {
  constexpr size_t kBytes = 40'000'000;
  // Kills the command as soon as it has made any file.
  Run("a.mlir --input=10000000xf32=1 --output=@out/a.bin & "
      "while [ -z \"$(ls -A out)\" ] && kill -0 $!; do :; done; kill -KILL $!; wait");
  REQUIRE(!FilesWritten().empty());
  if (FilesWritten().contains("a.bin")) {
    CHECK(std::filesystem::file_size(*this / "out/a.bin") == kBytes);
  }
}

}  // namespace
}  // namespace runir

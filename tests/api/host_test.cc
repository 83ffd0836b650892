// The library in processes that fork, or that may not run generated code.
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "tests/api/support.h"

namespace runir {
namespace {

// Whether `body` gives true in a child process, and within a minute.
bool HoldsInChild(const std::function<bool()>& body) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(body() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

TEST_CASE("after a fork, the child can call and destroy a program") {
  std::optional<Function> square = Compile(kSquare, {.engine = EachEngine(), .threads = 4});
  const Tensor input = Value("1000000xf32=3");
  Ok(square->Call({input}));
  CHECK(HoldsInChild([&] {
    const absl::StatusOr<std::vector<Tensor>> results = square->Call({input});
    square.reset();
    return results.ok() && results->at(0).GetDouble(999999) == 9;
  }));
}

TEST_CASE("where generated code may not run, the interpreter does, with a note") {
  CHECK(HoldsInChild([] {
    sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const sock_fprog filter = {std::size(rules), rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
      return false;
    }
    std::string notes;
    const Function square =
        Compile(kSquare, {.threads = 1, .on_note = [&](std::string_view text) { notes += text; }});
    return Show(square.Call({Value("2xf32=3")})) == "2xf32=9 9" &&
           notes.find("the interpreter runs") != notes.npos;
  }));
}

}  // namespace
}  // namespace runir

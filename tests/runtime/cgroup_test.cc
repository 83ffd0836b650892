#include "runtime/cgroup.h"

#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace runir {
namespace {

struct Machine : ScratchFolder {
  void Set(const std::string& file, const std::string& contents) const {
    std::filesystem::create_directories(std::filesystem::path(*this / file).parent_path());
    Write(file, contents + "\n");
  }
};

TEST_CASE_METHOD(Machine, "the tightest of the nested groups of version 2 counts") {
  CHECK(ReadCgroupLimits(path()).cpus == INT64_MAX);
  Set("proc/self/cgroup", "0::/a/b");
  Set("sys/fs/cgroup/a/cpu.max", "250000 100000");
  Set("sys/fs/cgroup/a/memory.max", "max");
  Set("sys/fs/cgroup/a/b/cpu.max", "max 100000");
  Set("sys/fs/cgroup/a/b/memory.max", "4096");
  CHECK(ReadCgroupLimits(path()).cpus == 3);
  CHECK(ReadCgroupLimits(path()).memory_bytes == 4096);
}

TEST_CASE_METHOD(Machine, "groups of version 1 count, also at the top of a container's mount") {
  Set("proc/self/cgroup", "5:pids:/x\n4:memory:/a/b\n3:cpu,cpuacct:/docker/1\n0::/");
  Set("sys/fs/cgroup/memory/a/memory.limit_in_bytes", "8192");
  Set("sys/fs/cgroup/memory/a/b/memory.limit_in_bytes", "9223372036854771712");
  Set("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1");
  Set("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000");
  CHECK(ReadCgroupLimits(path()).cpus == INT64_MAX);
  Set("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000");
  CHECK(ReadCgroupLimits(path()).cpus == 2);
  CHECK(ReadCgroupLimits(path()).memory_bytes == 8192);
}

}  // namespace
}  // namespace runir

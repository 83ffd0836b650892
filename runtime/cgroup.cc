#include "runtime/cgroup.h"

#include <algorithm>
#include <fstream>

#include "runtime/dims.h"
#include "runtime/text.h"

namespace runir {
namespace {

// A file that is absent, or that holds "max" or -1, sets no limit.
void ObeyGroup(const std::string& folder, CgroupLimits& limits) {
  for (const char* file : {"/memory.max", "/memory.limit_in_bytes"}) {
    if (int64_t bytes = 0; std::ifstream(folder + file) >> bytes && bytes > 0) {
      limits.memory_bytes = std::min(limits.memory_bytes, bytes);
    }
  }
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0) limits.cpus = std::min(limits.cpus, CeilDiv(quota, period));
}

}  // namespace

CgroupLimits ReadCgroupLimits(const std::string& root) {
  CgroupLimits limits;
  std::ifstream groups(root + "/proc/self/cgroup");
  // Such as "4:cpu,cpuacct:/jobs/7", or "0::/jobs/7" in version 2.
  for (std::string line; std::getline(groups, line);) {
    const size_t first = line.find(':');
    const size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = line.substr(first + 1, second - first - 1);
    const auto is_limiting = [](std::string_view name) {
      return name == "cpu" || name == "memory";
    };
    if (!controllers.empty() && std::ranges::none_of(SplitWords(controllers, ","), is_limiting)) {
      continue;
    }
    // A container may see its own group at the top of the mount, and nothing under its path.
    const std::string mount = root + "/sys/fs/cgroup/" + controllers;
    for (std::string group = line.substr(second + 1); group.starts_with('/') && group != "/";
         group.erase(group.rfind('/'))) {
      ObeyGroup(mount + group, limits);
    }
    ObeyGroup(mount, limits);
  }
  return limits;
}

}  // namespace runir

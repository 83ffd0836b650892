// The limits that Linux's control groups, of version 1 or 2, put on this process.
#pragma once

#include <cstdint>
#include <string>

namespace runir {

// Each is the tightest of the process's own group and of those around it, or INT64_MAX.
struct CgroupLimits {
  int64_t cpus = INT64_MAX;  // The quota, rounded up.
  int64_t memory_bytes = INT64_MAX;
};

// `root` stands before the paths of /proc and /sys.
CgroupLimits ReadCgroupLimits(const std::string& root = "");

}  // namespace runir

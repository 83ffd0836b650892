#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "src/plan/run/segment.h"

namespace runir::plan {

// The segments compiled for one list of argument types and shapes. A segment that ends by reading
// a scalar has a child for each value seen. Many threads may use it at once.
class PlanTree {
 public:
  class Branch {
   public:
    explicit Branch(Segment segment) : segment_(std::move(segment)) {}
    const Segment& segment() const { return segment_; }

   private:
    friend PlanTree;
    Segment segment_;
    absl::flat_hash_map<uint64_t, std::shared_ptr<Branch>> children_;
  };

  // A segment that a call has run, and the bits that it then read.
  struct Visit {
    std::shared_ptr<Branch> branch;
    uint64_t bits;
  };

  // A call that reads more than this many scalars is not cached beyond them.
  static constexpr size_t kMaxDepth = 256;

  // Past `max_paths` paths from the root, it drops all but the newest.
  PlanTree(std::span<const Tensor> arguments, int max_paths);

  const std::vector<TensorType>& arguments() const { return arguments_; }
  bool Matches(std::span<const Tensor> arguments) const;

  // What follows the path, which starts at the root. Null if that is not compiled.
  std::shared_ptr<Branch> Find(std::span<const Visit> path) const;
  void Add(std::span<const Visit> path, std::shared_ptr<Branch> branch);

  // Held while compiling a missing segment, so that callers who all miss compile it once.
  std::mutex& compile_mutex() { return compile_mutex_; }

  void ClearProfile();
  void Describe(std::vector<PlanDescription>& descriptions) const;

 private:
  using Visitor = absl::FunctionRef<void(const Segment& segment, const std::string& signature)>;
  static void ForEach(const Branch& branch, const std::string& signature, Visitor visit);

  std::vector<TensorType> arguments_;
  int max_paths_;
  std::mutex compile_mutex_;
  mutable std::mutex mutex_;  // Guards what follows, and each branch's children.
  std::shared_ptr<Branch> root_;
  int paths_ = 1;
  int branches_ = 0;
};

}  // namespace runir::plan

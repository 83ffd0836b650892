// Packs constant operands of contractions, once for all the plans of a program.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "src/plan/dataflow/target.h"

namespace runir::plan {

// Constants made from other constants. It keeps none alive: the plans that use them do.
class DerivedConstants {
 public:
  ConstantPtr Find(const std::string& key) const;
  // `key` may name the `sources` by their addresses.
  void Add(std::string key, const ConstantPtr& constant, const std::vector<ConstantPtr>& sources);

 private:
  struct Entry {
    std::weak_ptr<const Constant> constant;
    std::vector<std::weak_ptr<const Constant>> sources;

    bool is_stale() const;
  };

  absl::flat_hash_map<std::string, Entry> entries_;
  size_t next_sweep_ = 64;
};

// Weights are decoded piece by piece straight into their panels, so they never exist in plain form.
// Those of one plan lie in one block, in their order of use: it takes huge pages, and prefetching
// runs on from one layer into the next.
class WeightPacker {
 public:
  explicit WeightPacker(DerivedConstants& known) : known_(known) {}

  // The node's access to the packed form of `rhs`. Its array has no constant until Pack.
  Access Request(Target& target, const Node& node, const Access& rhs, int column_axis);

  void Pack(Graph& graph, ThreadPool* pool);

 private:
  struct Job {
    std::string key;
    ConstantPtr source;
    ArrayId packed;
    std::vector<Step> steps;
  };

  DerivedConstants& known_;
  std::vector<Job> jobs_;
  absl::flat_hash_map<std::string, ArrayId> requested_;
};

}  // namespace runir::plan

// Packs constant operands of contractions, once for all the plans of a program.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "src/plan/kernels/codegen.h"
#include "src/plan/kernels/packing.h"
#include "src/plan/kernels/quantised.h"

namespace runir::plan {

// Constants made from other constants. It keeps none alive: the plans that use them do. Many
// threads may use it.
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

  mutable std::mutex mutex_;
  absl::flat_hash_map<std::string, Entry> entries_;
  size_t next_sweep_ = 64;
};

// Weights are decoded piece by piece straight into their panels, so they never exist in plain form.
// Those of one plan lie in one block, in their order of use: it takes huge pages, and prefetching
// runs on from one layer into the next.
class WeightPacker {
 public:
  WeightPacker(DerivedConstants& known, ThreadPool* pool) : known_(known), pool_(pool) {}

  // The nest's access to the packed form of `rhs`. Its array has no constant until Pack. With few
  // `rows`, it has the narrowest type that loses nothing.
  Access Request(Codegen& codegen, const Nest& nest, const Access& rhs, int column_axis,
                 int64_t rows);
  // The same for quantised weights, as words. Like that of the columns, the stride along the last
  // axis holds only for whole words.
  Access RequestCodes(Codegen& codegen, const Nest& nest, const Access& codes, int column_axis,
                      const CodeFormat& format);
  // The same for their scales or offsets, with a row for each run of the last axis.
  Access RequestParameter(Codegen& codegen, const Nest& nest, const Access& parameter,
                          int column_axis);
  // Weights in a form of the caller's own, which `make` gives, now, unless `key` is known.
  ConstantPtr Derive(std::string key, const ConstantPtr& source,
                     absl::FunctionRef<ConstantPtr(ThreadPool*)> make);
  bool IsFinite(const Constant& weights);

  void Pack(Graph& graph);
  // All the time spent reading weights.
  double seconds() const { return seconds_; }

 private:
  struct Job {
    std::string key;
    ConstantPtr source;
    ArrayId packed;
    std::vector<Step> steps;
    bool keeps_source = false;
    int member = 0;      // Of a family, if the source is one's.
    int64_t offset = 0;  // In the block.
  };
  // The panels of a ConstantFamily, as the arrays of those of its members.
  struct Family {
    std::string key;
    ConstantPtr source;
    ArrayId packed;
    std::vector<ArrayId> members;
    bool keeps_source = false;
  };

  // The panels' elements stand for values of the type `holds`. `choose_type` gives their own, and
  // is asked only if no plan has packed `from` yet. `format` is null but for codes.
  Access Add(Codegen& codegen, const Access& from, const Packing& packing, int column_axis,
             ElementType holds, const CodeFormat* format,
             absl::FunctionRef<ElementType(const Constant&)> choose_type);
  void PackJobs(Graph& graph);
  void RunJobs(std::span<const Job> jobs, char* block);
  ElementType NarrowestType(const Constant& weights);

  DerivedConstants& known_;
  ThreadPool* pool_;
  double seconds_ = 0;
  absl::flat_hash_map<const Constant*, ElementType> narrowest_types_;
  std::vector<Job> jobs_;
  std::vector<Family> families_;
  absl::flat_hash_map<std::string, ArrayId> requested_;
};

}  // namespace runir::plan

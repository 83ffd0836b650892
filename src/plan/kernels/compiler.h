// Compiles a fusion graph into steps.
#pragma once

#include <memory>
#include <vector>

#include "jit/target.h"
#include "src/plan/fuse/pass_log.h"
#include "src/plan/kernels/step.h"

namespace runir::plan {

struct Graph;

// Compiles for all the plans of one program, which thus share machine code and packed weights.
// Safe to use from many threads.
class GraphCompiler {
 public:
  explicit GraphCompiler(jit::Target target = jit::HostTarget());
  ~GraphCompiler();

  // Uses up the graph's nests. Its arrays keep their numbers, and new ones follow: temporaries and
  // packed weights. An array that constant folding computed, a result included, now has a constant,
  // and no step writes it. Arrays that no step mentions need no memory. Each result is whole and in
  // its original order. `pool`, which may be null, helps to decode and pack weights.
  std::vector<Step> Compile(Graph& graph, ThreadPool* pool, PassLog& log);

  // The time that Compile has spent so far on decoding, folding and packing weights.
  double packing_seconds() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace runir::plan

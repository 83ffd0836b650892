// Watching a call op by op, in terms of the graph. The tools and CallOptions::observer rest on it.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "runir/program.h"
#include "src/analysis/module_facts.h"
#include "src/lower/module_lowering.h"

namespace runir::api {

class LoadedProgram;

// An op that has just run, or an argument that has just got its value. There are none for the
// bodies of linalg ops.
class Event {
 public:
  virtual const analysis::ModuleFacts& facts() const = 0;
  // For an argument, the op whose region it enters.
  virtual const ir::Op& op() const = 0;
  virtual bool is_argument() const = 0;
  // The results, or the argument.
  virtual ir::ValueSpan defined() const = 0;
  // The buffers from outside the op that it may have written.
  virtual ir::ValueSpan written() const = 0;

  // These take a value that the op defines or uses, in its regions too.

  virtual bool HoldsTensor(const ir::Value& value) const = 0;
  // A scalar is 0-d, and a buffer gives its contents. No tensor if the value holds none.
  virtual Tensor Read(const ir::Value& value) const = 0;
  // The same for each item of a list.
  virtual std::vector<Tensor> ReadAll(const ir::Value& value) const = 0;
  // The same for all the views of one buffer. Null for other values.
  virtual const void* BufferOf(const ir::Value& value) const = 0;
  // `tensor` has the type and the shape that Read gives.
  virtual void Replace(const ir::Value& value, const Tensor& tensor) = 0;

 protected:
  ~Event() = default;
};

// It may throw an Error.
using Watcher = std::function<void(Event& event)>;

// On the interpreter, these show each event to `watch` and to options.observer. Either may be
// unset. All three arguments must outlive the result.
lower::Hooks WatchingHooks(const LoadedProgram& loaded, const CallOptions& options,
                           const Watcher& watch);
std::unique_ptr<prim::Executable> MakeWatched(const CompiledFunction& function,
                                              const CallOptions& options, const Watcher& watch);

absl::StatusOr<std::vector<Tensor>> CallWatched(const Function& function,
                                                std::span<const Tensor> inputs,
                                                const CallOptions& options, const Watcher& watch);

// A tensor that an op gave, or a buffer that it wrote.
struct Probe {
  const ir::Op* op = nullptr;
  const ir::Value* value = nullptr;
  Tensor tensor;
};

// Calls `function` on the program's own engine, and adds to `probes` what the chosen ops computed,
// in order. Those ops must not run inside a loop or a branch.
absl::StatusOr<std::vector<Tensor>> CallProbed(const Function& function,
                                               std::span<const Tensor> inputs,
                                               const CallOptions& options,
                                               const std::function<bool(const ir::Op&)>& is_chosen,
                                               std::vector<Probe>& probes);

}  // namespace runir::api

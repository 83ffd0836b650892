// Calls that look for faults, and show all that a caller could observe.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runir/program.h"
#include "src/api/loaded_program.h"
#include "src/api/placement.h"
#include "src/api/watcher.h"
#include "src/prim/retype.h"

namespace runir::api {

struct RunMode {
  Engine engine = Engine::kInterpreter;
  prim::UnsetFill unset_fill = prim::UnsetFill::kZero;
  std::optional<ElementType> float_type;  // See prim::Retype. No watcher can see such a call.
  bool echoes = false;  // Whether the program's on_print and on_note hear of the call.
  Placement placement;

  friend bool operator==(const RunMode&, const RunMode&) = default;
};

struct CallEffects {
  std::vector<Tensor> results;  // As Function::Call gives them.
  size_t returned_count = 0;    // Those that come first, and are no buffers or globals.
  std::map<int, Tensor> written_inputs;
  std::map<std::string, Tensor> written_globals;

  std::string printed;
  bool made_poison = false;  // Only the interpreter tells.
};

// A series of calls on globals of its own, in which it is a fault to use a buffer that has been
// freed, or to change a constant global. It shares the program's packed weights. One thread may use
// it at a time, and its methods throw.
class InstrumentedRun {
 public:
  // The hooks see the initializers too, but not a call that is watched.
  InstrumentedRun(Program program, RunMode mode, lower::Hooks hooks = {})
      : program_(std::move(program)), mode_(mode), hooks_(std::move(hooks)) {}

  const RunMode& mode() const { return mode_; }

  // With a watcher, it runs on the interpreter.
  CallEffects Call(const Function& function, std::span<const Tensor> inputs,
                   const CallOptions& options, const Watcher& watch = nullptr);

  // The next call finds the globals as the first did. What has been compiled is kept.
  void Reset() { globals_.initialized = false; }

  // Of the calls so far, if the mode has a float type.
  const prim::Roundings& roundings() const { return *roundings_; }

 private:
  prim::Computation Instrument(const CompiledFunction& function, lower::Hooks hooks) const;
  prim::Executable& ExecutableOf(const CompiledFunction& function);

  Program program_;
  RunMode mode_;
  lower::Hooks hooks_;
  GlobalState globals_;
  std::shared_ptr<prim::Roundings> roundings_ = std::make_shared<prim::Roundings>();
  std::map<const CompiledFunction*, std::unique_ptr<prim::Executable>> executables_;
};

}  // namespace runir::api

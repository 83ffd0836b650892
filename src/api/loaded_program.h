#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <string_view>
#include <vector>

#include "parser/document.h"
#include "runir/options.h"
#include "runtime/memory_limit.h"
#include "src/analysis/module_facts.h"
#include "src/api/data_supplier.h"
#include "src/api/dump_choice.h"
#include "src/api/function_choice.h"
#include "src/api/guard.h"
#include "src/lower/module_lowering.h"

namespace runir::plan {
class GraphCompiler;
}

namespace runir::api {

class CompiledFunction;

// The values of the globals that may be written.
struct GlobalState {
  struct Slot {
    Tensor value;
    bool is_initial = true;
    // The value before, whose memory the next may reuse.
    Tensor spare;
  };

  std::shared_timed_mutex mutex;
  std::atomic<bool> initialized = false;
  std::vector<Slot> slots;  // By position in lower::ModuleLowering::globals().
};

// What a Program and its Functions share. Its methods throw.
class LoadedProgram {
 public:
  // With `parsed`, the dump is not chosen or parsed again.
  LoadedProgram(const parser::Document& document, Options options,
                parser::Reach reach = parser::Reach::kWhole, const ChosenDump* parsed = nullptr);
  ~LoadedProgram();

  const parser::Document& document() const { return document_; }
  const Options& options() const { return options_; }
  const ChosenDump& chosen_dump() const { return dump_; }
  int dump() const { return dump_.number; }
  const ir::Module& module() const { return *dump_.module; }
  const analysis::ModuleFacts& facts() const { return facts_; }
  const lower::ModuleLowering& lowering() const { return lowering_; }
  const DataSupplier& supplier() const { return supplier_; }
  DataSupplier& supplier() { return supplier_; }
  const std::shared_ptr<plan::GraphCompiler>& compiler() const { return compiler_; }
  ThreadPool* pool() const { return options_.pool.get(); }
  int64_t LineOf(int64_t offset) const;

  CompiledFunction& GetFunction(const ir::Function& function);

  std::unique_ptr<prim::Executable> MakeExecutable(
      prim::Computation computation, Engine engine,
      std::unique_ptr<prim::Sectioner> sectioner = nullptr) const;

  // Gives the slots their initial values, and runs the initializers. `stand_in` gives what runs in
  // place of each, or null.
  void Initialize(GlobalState& globals, const CallEnvironment& environment,
                  absl::FunctionRef<prim::Executable*(CompiledFunction&)> stand_in);
  // Gives `fork`, or if that is null the program's own globals, for which it runs the initializers
  // the first time. Lock the mutex to use the slots.
  GlobalState& InitializedGlobals(const CallEnvironment& environment, GlobalState* fork);
  // What stands in for data that the text lacks. Only read it.
  Tensor DataOf(const lower::MissingData& missing) const;
  Tensor GetGlobal(std::string_view name, GlobalState* fork = nullptr);
  void SetGlobal(std::string_view name, const Tensor& value, GlobalState* fork = nullptr);
  std::shared_ptr<GlobalState> ForkGlobals(GlobalState* fork);

  // It refers to this and to `options`, and making it allocates nothing.
  CallEnvironment MakeEnvironment(const CallOptions& options) const;

  // api::Guard, under this program's memory limit.
  template <typename Body>
  auto Guard(Body body) const {
    const MemoryLimit::Scope scope(memory_limit_);
    return api::Guard(&module().source(), body);
  }

 private:
  int FindGlobal(std::string_view name) const;
  void Note(std::string_view text) const;

  parser::Document document_;
  Options options_;
  std::shared_ptr<MemoryLimit> memory_limit_;
  std::shared_ptr<const lower::OpTable> ops_;
  ChosenDump dump_;
  analysis::ModuleFacts facts_;
  DataSupplier supplier_;
  lower::ModuleLowering lowering_;
  std::shared_ptr<plan::GraphCompiler> compiler_;  // Null on the interpreter.
  GlobalState globals_;
  std::mutex functions_mutex_;
  std::map<const ir::Function*, std::unique_ptr<CompiledFunction>> functions_;
};

// Waits for the lock, but not past a cancellation or a deadline.
template <typename Lock>
Lock LockGlobals(GlobalState& globals, const CallEnvironment& environment) {
  Lock lock(globals.mutex, std::try_to_lock);
  while (!lock.owns_lock() &&
         !lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(5))) {
    environment.Poll();
  }
  return lock;
}

using ReadLock = std::shared_lock<std::shared_timed_mutex>;
using WriteLock = std::unique_lock<std::shared_timed_mutex>;

}  // namespace runir::api

// A module with meanings for its ops: what can run, and each function as a pure computation.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/ir/module.h"
#include "src/lower/dispatch.h"
#include "src/lower/op_table.h"
#include "src/lower/signature.h"
#include "src/lower/value.h"
#include "src/lower/writes.h"
#include "src/prim/engine.h"

namespace runir::lower {

// A constant, or a global's initial value, whose data the text lacks.
struct MissingData {
  const ir::Op* op = nullptr;              // The op that holds the constant, or the global.
  const ir::Elements* elements = nullptr;  // Null for a global with no initial value.
  std::string_view global;                 // The global's name, if it is one.
  ElementType type;
  Dims shape;  // A global's may hold ir::kDynamic.
};

// Gives the data, as prim::View::Of a constant, or any view of one. A view with no storage means
// zeros. It may throw. It is called at most once for each op, when the data is first used, and
// never from two threads at once.
using DataProvider = std::function<prim::View(const MissingData& missing)>;

// Gives the seed of random ops, each time that one draws. It may throw.
using SeedProvider = std::function<uint64_t()>;

struct Global {
  const ir::Op* op = nullptr;
  std::string_view name;
  ir::Type type;
  // Whether any function or initializer may write it. The others are constants.
  bool is_state = false;
};

// A reason why something cannot run.
struct Problem {
  ErrorKind kind = ErrorKind::kUnsupported;  // Or kInvalid.
  std::string message;                       // Such as "the op 'foo.bar' is not supported".
  int64_t count = 0;
  Origin first;
};

// What a function, and all that it calls, may do besides returning.
struct Effects {
  // Positions in Signature::inputs.
  std::vector<int> written_inputs;
  // Positions in ModuleLowering::globals(), ascending, of state alone. The written are among the
  // read.
  std::vector<int> globals_read;
  std::vector<int> globals_written;
  bool keeps_state = false;  // Whether any op has OpFacts::keeps_state.
  // From an input that it writes and also returns, which is not among `written_inputs`, to that
  // result.
  std::map<int, int> returned_inputs;
};

// Ways to watch or change values as a computation is built. Any may be unset. They also see ops in
// the body of a nest (Builder::in_body), and ops in a region once for each time that it is built.
struct Hooks {
  // Called after each op but a terminator. It may read the operands and results, build on them (to
  // see data, use Builder::Call), and call SetResult again.
  std::function<void(OpContext& context)> after_op;
  // Called as each argument of a function or a block gets its value, which it may change.
  std::function<void(const ir::Value& argument, Value& value, prim::Builder& builder)> on_argument;
  // Called with a value for each input of the signature. It may put buffers in other places, which
  // are then the ones that the caller sees.
  std::function<void(const Signature& signature, Values& inputs, prim::Builder& builder)> on_inputs;
  // Called for a dispatch on buffers of bytes, which it may change, and must then run.
  std::function<void(OpContext& context, Dispatch& dispatch, absl::FunctionRef<void()> run)>
      on_dispatch;
};

// Safe to share between threads. Its computations keep what they need of it alive.
class ModuleLowering {
 public:
  ModuleLowering(ir::ModulePtr module, std::shared_ptr<const OpTable> ops, Writes writes,
                 DataProvider provider = {}, SeedProvider seed = {});
  ~ModuleLowering();

  const ir::Module& module() const;

  // In order of declaration.
  const std::vector<Global>& globals() const;
  // A view of a constant. For state, the initializers must then run.
  prim::View InitialValue(int global) const;
  // The same as a row-major tensor, which must not be written.
  Tensor InitialTensor(int global) const;
  // To be run once each, in order, before any other function. They take and return nothing.
  std::vector<const ir::Function*> initializers() const;

  // Every op, type and callee that `function` can reach and that cannot run, in order of first
  // appearance. With null, those of the whole module.
  std::vector<Problem> FindProblems(const ir::Function* function) const;
  // The data that `function` can reach and that the text lacks, in order of the text. Constants
  // that nothing uses are left out.
  std::vector<MissingData> FindMissingData(const ir::Function& function) const;
  Signature SignatureOf(const ir::Function& function) const;
  Effects EffectsOf(const ir::Function& function) const;

  // Takes the signature's inputs, then `globals_read`. Gives the signature's results, then
  // `written_inputs`, then `globals_written`. Throws one Error that lists all the function's
  // problems, if it has any. The computation checks its arguments against the signature.
  prim::Computation MakeComputation(const ir::Function& function, Hooks hooks = {}) const;
  // What cuts that computation into sections, or null. It must not outlive this.
  std::unique_ptr<prim::Sectioner> MakeSectioner(const ir::Function& function) const;

 private:
  std::shared_ptr<class Linker> linker_;
};

}  // namespace runir::lower

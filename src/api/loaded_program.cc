#include "src/api/loaded_program.h"

#include <algorithm>

#include "jit/code.h"
#include "jit/target.h"
#include "runir/words.h"
#include "runtime/convert.h"
#include "runtime/thread_pool.h"
#include "src/analysis/writes.h"
#include "src/api/compiled_function.h"
#include "src/api/custom_ops.h"
#include "src/interp/interpreter.h"
#include "src/ir/encoded_type.h"
#include "src/plan/jit_executable.h"
#include "src/plan/kernels/compiler.h"

namespace runir::api {

LoadedProgram::LoadedProgram(const parser::Document& document, Options options, parser::Reach reach,
                             const ChosenDump* parsed)
    : document_(document),
      options_(std::move(options)),
      memory_limit_(std::make_shared<MemoryLimit>(options_.max_memory)),
      ops_(MakeOpTable(options_)),
      dump_(parsed != nullptr ? *parsed : ChooseDump(document, options_, ops_, reach)),
      facts_(module(), *ops_),
      supplier_(facts_, options_),
      lowering_(
          dump_.module, ops_, analysis::FindWrites(facts_),
          [this](const lower::MissingData& missing) { return supplier_.Provide(missing); },
          [this] { return supplier_.ProvideSeed(); }) {
  for (const std::string& note : document.notes()) Note(note);
  if (!dump_.note.empty()) Note(dump_.note);
  for (const std::string& note : module().notes()) Note(note);
  if (options_.engine == Engine::kJit && !jit::HostTarget().is_supported) {
    Note(
        "this CPU lacks AVX2, FMA or another part of x86-64-v3, so the interpreter runs in place "
        "of the JIT");
    options_.engine = Engine::kInterpreter;
  }
  if (options_.engine == Engine::kJit && !jit::Code::IsAllowed()) {
    Note(
        "this system does not let generated code run, so the interpreter runs in place of the JIT");
    options_.engine = Engine::kInterpreter;
  }
  if (options_.engine == Engine::kJit) compiler_ = std::make_shared<plan::GraphCompiler>();
  if (options_.pool == nullptr) {
    absl::StatusOr<std::shared_ptr<ThreadPool>> pool = MakeThreadPool(options_.threads);
    ThrowIfError(pool.status());
    options_.pool = *std::move(pool);
  }
}

LoadedProgram::~LoadedProgram() = default;

void LoadedProgram::Note(std::string_view text) const {
  if (options_.on_note) options_.on_note(text);
}

int64_t LoadedProgram::LineOf(int64_t offset) const {
  return offset < 0 ? 0 : module().source().Locate(offset).line;
}

CompiledFunction& LoadedProgram::GetFunction(const ir::Function& function) {
  const std::lock_guard lock(functions_mutex_);
  std::unique_ptr<CompiledFunction>& compiled = functions_[&function];
  if (compiled == nullptr) compiled = std::make_unique<CompiledFunction>(*this, function);
  return *compiled;
}

std::unique_ptr<prim::Executable> LoadedProgram::MakeExecutable(
    prim::Computation computation, Engine engine,
    std::unique_ptr<prim::Sectioner> sectioner) const {
  if (engine == Engine::kInterpreter || !jit::HostTarget().is_supported) {
    return interp::MakeExecutable(std::move(computation));
  }
  const plan::JitOptions options = {
      .threads = pool()->threads(),
      .max_cached_plans = std::max(options_.max_cached_plans, 1),
      .name_kernels_for_perf = options_.name_kernels_for_perf,
      .passes = {options_.on_pass, [this](int64_t offset) { return LineOf(offset); }}};
  return std::make_unique<plan::JitExecutable>(
      std::move(computation),
      compiler_ != nullptr ? compiler_ : std::make_shared<plan::GraphCompiler>(), options,
      std::move(sectioner));
}

void LoadedProgram::Initialize(GlobalState& globals, const CallEnvironment& environment,
                               absl::FunctionRef<prim::Executable*(CompiledFunction&)> stand_in) {
  globals.slots.assign(lowering_.globals().size(), {});
  for (int index = 0; index < std::ssize(globals.slots); ++index) {
    if (lowering_.globals()[index].is_state) {
      globals.slots[index].value = lowering_.InitialTensor(index);
    }
  }
  for (const ir::Function* initializer : lowering_.initializers()) {
    std::vector<Tensor> none;
    CompiledFunction& function = GetFunction(*initializer);
    function.RunOnGlobals({}, none, globals, environment, stand_in(function));
  }
  globals.initialized = true;
}

GlobalState& LoadedProgram::InitializedGlobals(const CallEnvironment& environment,
                                               GlobalState* fork) {
  if (fork != nullptr) return *fork;
  if (globals_.initialized) return globals_;
  const auto lock = LockGlobals<WriteLock>(globals_, environment);
  if (!globals_.initialized)
    Initialize(globals_, environment, [](CompiledFunction&) { return nullptr; });
  return globals_;
}

int LoadedProgram::FindGlobal(std::string_view name) const {
  if (name.starts_with('@')) name.remove_prefix(1);
  std::vector<std::string> names;
  for (const lower::Global& global : lowering_.globals()) {
    if (global.name == name) return static_cast<int>(names.size());
    names.emplace_back(global.name);
  }
  if (names.empty()) FailInvalid("the module has no globals");
  FailInvalid("there is no global @{}; did you mean @{}?", name, NearestName(name, names));
}

Tensor LoadedProgram::DataOf(const lower::MissingData& missing) const {
  return interp::ToTensor(supplier_.Provide(missing), pool());
}

Tensor LoadedProgram::GetGlobal(std::string_view name, GlobalState* fork) {
  const int index = FindGlobal(name);
  const CallOptions options;
  GlobalState& globals = InitializedGlobals(MakeEnvironment(options), fork);
  const ReadLock lock(globals.mutex);
  const Tensor& value = globals.slots[index].value;
  return value.has_value() ? value : lowering_.InitialTensor(index);
}

void LoadedProgram::SetGlobal(std::string_view name, const Tensor& value, GlobalState* fork) {
  const int index = FindGlobal(name);
  const lower::Global& global = lowering_.globals()[index];
  if (!global.is_state) {
    FailInvalid("no function writes @{}, so it is a constant: supply it as a parameter",
                global.name);
  }
  const ElementType type = ir::StoredTypeOrThrow(global.type);
  if (!value.has_value() || value.type().signless() != type.signless() ||
      !ir::AreCompatible(ir::StoredShape(global.type), value.shape())) {
    FailInvalid("@{} is {}, so it cannot hold {}", global.name, global.type.text(),
                value.TypeString());
  }
  const Tensor copy = TensorFromBytes(type, value.shape(), BytesOf(value));
  const CallOptions options;
  GlobalState& globals = InitializedGlobals(MakeEnvironment(options), fork);
  const WriteLock lock(globals.mutex);
  globals.slots[index] = {.value = copy, .is_initial = false};
}

std::shared_ptr<GlobalState> LoadedProgram::ForkGlobals(GlobalState* fork) {
  const CallOptions options;
  GlobalState& parent = InitializedGlobals(MakeEnvironment(options), fork);
  const ReadLock lock(parent.mutex);
  auto child = std::make_shared<GlobalState>();
  for (const GlobalState::Slot& slot : parent.slots)
    child->slots.push_back({slot.value, slot.is_initial});
  child->initialized = true;
  return child;
}

CallEnvironment LoadedProgram::MakeEnvironment(const CallOptions& options) const {
  CallEnvironment environment = {
      .pool = pool(), .cancelled = options.cancel, .deadline = options.deadline};
  if (options_.on_print) environment.print = std::cref(options_.on_print);
  if (options_.on_note) {
    environment.note = [this](Origin origin, std::string_view text) {
      Note(origin.known() ? fmt::format("{}: {}", module().source().Describe(origin.offset), text)
                          : std::string(text));
    };
  }
  if (options.on_check) {
    environment.checked = [this, &options](Origin origin, std::string_view failure) {
      if (options.on_check_place) options.on_check_place(origin.offset);
      options.on_check(failure.empty() ? absl::OkStatus()
                                       : LocatedStatus(absl::StatusCode::kAborted,
                                                       &module().source(), origin, failure));
    };
  }
  return environment;
}

}  // namespace runir::api

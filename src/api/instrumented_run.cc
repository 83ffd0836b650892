#include "src/api/instrumented_run.h"

#include "runtime/convert.h"
#include "src/api/access.h"
#include "src/api/compiled_function.h"
#include "src/interp/interpreter.h"

namespace runir::api {
namespace {

// A global that holds a buffer may be immutable, while the buffer is not.
bool IsDeclaredConstant(const lower::Global& global) {
  return global.op->Find("constant") ||
         (!global.op->Find("is_mutable") && !global.type.is(ir::TypeKind::kMemRef));
}

}  // namespace

prim::Computation InstrumentedRun::Instrument(const CompiledFunction& function,
                                              lower::Hooks hooks) const {
  const lower::ModuleLowering& lowering = function.program().lowering();
  if (mode_.placement != Placement())
    hooks.on_inputs = std::bind_front(&Placement::Apply, mode_.placement);
  prim::Computation computation =
      [plain = lowering.MakeComputation(function.graph(), std::move(hooks)),
       fill = mode_.unset_fill](prim::Builder& builder, std::vector<prim::View> arguments) {
        builder.set_instrumentation({.unset_fill = fill, .checks_buffers = true});
        return plain(builder, std::move(arguments));
      };
  if (!mode_.float_type) return computation;
  std::vector<ElementType> state_types;
  for (const int global : function.effects().globals_read) {
    state_types.push_back(lowering.InitialValue(global).type);
  }
  return prim::Retype(std::move(computation), *mode_.float_type, std::move(state_types),
                      roundings_);
}

prim::Executable& InstrumentedRun::ExecutableOf(const CompiledFunction& function) {
  std::unique_ptr<prim::Executable>& executable = executables_[&function];
  if (executable == nullptr) {
    executable = function.program().MakeExecutable(Instrument(function, hooks_), mode_.engine);
  }
  return *executable;
}

CallEffects InstrumentedRun::Call(const Function& function, std::span<const Tensor> inputs,
                                  const CallOptions& options, const Watcher& watch) {
  CompiledFunction& compiled = Access::StateOf(function);
  LoadedProgram& loaded = compiled.program();
  const lower::Effects& effects = compiled.effects();
  CallEffects seen;
  CallEnvironment environment = loaded.MakeEnvironment(options);
  const CallEnvironment plain = environment;
  environment.print = [&](std::string_view text) {
    seen.printed += text;
    if (mode_.echoes && plain.print) plain.print(text);
  };
  environment.note = [&](Origin origin, std::string_view text) {
    seen.made_poison = true;
    if (mode_.echoes && plain.note) plain.note(origin, text);
  };
  const absl::Status status = loaded.Guard([&] {
    environment.Poll();
    if (!effects.globals_read.empty() && !globals_.initialized) {
      loaded.Initialize(globals_, environment,
                        [this](CompiledFunction& each) { return &ExecutableOf(each); });
    }
    std::unique_ptr<prim::Executable> watched;
    if (watch || (options.observer && !mode_.float_type)) {
      watched = interp::MakeExecutable(Instrument(compiled, WatchingHooks(loaded, options, watch)));
    }
    std::map<int, Tensor> constants;
    for (const int global : effects.globals_written) {
      if (!mode_.float_type && IsDeclaredConstant(loaded.lowering().globals()[global]))
        constants[global] = globals_.slots[global].value;
    }
    compiled.CheckBuffers(inputs, seen.results);
    compiled.RunOnGlobals(inputs, seen.results, globals_, environment,
                          watched ? watched.get() : &ExecutableOf(compiled));
    for (const auto& [index, before] : constants) {
      if (BytesOf(globals_.slots[index].value) == BytesOf(before)) continue;
      const lower::Global& global = loaded.lowering().globals()[index];
      FailAt(ErrorKind::kFault, global.op->origin(), "@{} is a constant, but @{} writes it",
             global.name, compiled.info().name);
    }
  });
  ThrowIfError(NameDeadline(status, options));

  if (!compiled.reports_globals()) {
    auto written = seen.results.end() - std::ssize(effects.written_inputs);
    seen.returned_count = written - seen.results.begin();
    for (const int input : effects.written_inputs) seen.written_inputs[input] = *written++;
    for (const auto& [input, result] : effects.returned_inputs)
      seen.written_inputs[input] = seen.results[result];
  }
  for (const int global : effects.globals_written) {
    seen.written_globals.emplace(loaded.lowering().globals()[global].name,
                                 globals_.slots[global].value);
  }
  return seen;
}

}  // namespace runir::api

// runir._native. The package's Python files give it its public form, and _native.pyi its types.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "runir/runir.h"
#include "src/python/arrays.h"
#include "src/python/settings.h"

namespace runir::python {
namespace {

using nb::literals::operator""_a;
using Path = std::filesystem::path;

struct BoundProgram {
  Program program;
  Settings settings;
};

struct BoundFunction {
  Function function;
  Settings settings;
};

// An atol and an rtol, each in place of the default if it is set.
using Limits = std::pair<std::optional<double>, std::optional<double>>;

ToleranceOverride Override(const Limits& limits) {
  return [limits](ElementType, Tolerance defaults) {
    return Tolerance{limits.first.value_or(defaults.atol), limits.second.value_or(defaults.rtol)};
  };
}

Engine EngineNamed(const std::string& name) {
  for (const Engine engine : {Engine::kJit, Engine::kInterpreter}) {
    if (name == EngineName(engine)) return engine;
  }
  Raise(absl::InvalidArgumentError("the engine '" + name + "' is neither jit nor interp"));
}

void BindSettings(nb::module_& module) {
  nb::class_<Settings>(module, "Settings")
      .def(
          "__init__",
          [](Settings* self, const std::string& engine, int threads, int dump, uint64_t seed,
             bool make_up_missing, size_t max_memory, std::optional<double> timeout) {
            const Engine chosen = EngineNamed(engine);
            Options& options = (new (self) Settings)->options;
            options.engine = chosen;
            options.threads = threads;
            options.dump = dump;
            options.seed = seed;
            options.make_up_missing = make_up_missing;
            options.max_memory = max_memory;
            self->timeout = timeout;
          },
          "engine"_a, "threads"_a, "dump"_a, "seed"_a, "make_up_missing"_a, "max_memory"_a,
          "timeout"_a.none())
      .def("add_parameter",
           [](Settings& self, const std::string& key, nb::handle value) {
             self.options.parameters[key] = ToTensor(value);
           })
      .def("add_parameter_file",
           [](Settings& self, const Path& path) { self.options.parameter_files.push_back(path); })
      .def("add_parameter_alias",
           [](Settings& self, const std::string& key, const std::string& name) {
             self.options.parameter_aliases[key] = name;
           })
      .def_prop_ro("notes", [](const Settings& self) { return self.messages->notes(); });

  nb::class_<Document>(module, "Document")
      .def_static("open",
                  [](const Path& path, const Settings& settings) {
                    return settings.Get([&](const CallOptions&) {
                      return Document::Open(path, settings.options.max_memory);
                    });
                  })
      .def_static("from_text", [](const nb::bytes& text, const Settings& settings) {
        const std::string_view bytes(text.c_str(), text.size());
        return settings.Get(
            [&](const CallOptions&) { return Document::FromText(std::string(bytes)); });
      });
}

Tensor ToInput(const FunctionInfo& info, size_t index, nb::handle value) {
  if (index >= info.arguments.size()) return ToTensor(value);  // The call names the surplus.
  const ValueInfo& argument = info.arguments[index];
  Tensor tensor = ToTensor(value);
  const ElementType wanted = argument.element_type.value_or(tensor.type());
  const bool fits = !tensor.is_complex() || argument.type.find("complex<") != std::string::npos;
  if (fits && wanted.signless() == tensor.type().signless()) return tensor;
  absl::StatusOr<Tensor> converted =
      fits ? ConvertTensor(tensor, wanted) : absl::InvalidArgumentError("it is not real");
  if (converted.ok()) {
    converted->set_complex(tensor.is_complex());
    return *std::move(converted);
  }
  Raise(absl::InvalidArgumentError("the input for " + argument.name + " is " + tensor.TypeString() +
                                   ", but must be " + argument.type + ": " +
                                   std::string(converted.status().message())));
}

std::vector<Tensor> ToInputs(const Function& function, nb::handle values) {
  std::vector<Tensor> inputs;
  inputs.reserve(function.info().arguments.size());
  for (const nb::handle value : values) {
    inputs.push_back(ToInput(function.info(), inputs.size(), value));
  }
  return inputs;
}

nb::list CallFunction(const BoundFunction& self, const nb::tuple& positional,
                      const nb::dict& named) {
  const Function& function = self.function;
  const std::vector<Tensor> inputs = ToInputs(function, positional);
  const std::vector<ValueInfo>& arguments = function.info().arguments;
  if (named.size() == 0 || inputs.size() > arguments.size()) {
    return ToArrays(self.settings.Get(
        [&](const CallOptions& options) { return function.Call(inputs, options); }));
  }
  std::map<std::string, Tensor> by_name;
  for (size_t index = 0; index < inputs.size(); ++index) {
    by_name[arguments[index].name] = inputs[index];
  }
  for (const auto [key, value] : named) {
    const std::string name = nb::cast<std::string>(key);
    const Tensor input = ToInput(function.info(), Take(function.FindInput(name)), value);
    if (!by_name.emplace(name, input).second) {
      Raise(absl::InvalidArgumentError("there are two inputs for '" + name + "'"));
    }
  }
  return ToArrays(self.settings.Get(
      [&](const CallOptions& options) { return function.CallByName(by_name, options); }));
}

nb::list Describe(const std::vector<ValueInfo>& values) {
  nb::list descriptions;
  for (const ValueInfo& value : values) {
    descriptions.append(nb::make_tuple(ToText(value.name), ToText(value.type), value.shape));
  }
  return descriptions;
}

void BindProgram(nb::module_& module) {
  nb::class_<BoundFunction>(module, "Function")
      .def("call", CallFunction)
      .def("make_up_inputs",
           [](const BoundFunction& self) {
             return ToArrays(self.settings.Get(
                 [&](const CallOptions&) { return self.function.MakeUpInputs(); }));
           })
      .def_prop_ro("name", [](BoundFunction& self) { return ToText(self.function.info().name); })
      .def_prop_ro("arguments",
                   [](BoundFunction& self) { return Describe(self.function.info().arguments); })
      .def_prop_ro("results",
                   [](BoundFunction& self) { return Describe(self.function.info().results); });

  const auto inspect = [](const BoundProgram& self) {
    return self.settings.Get([&](const CallOptions&) { return self.program.Inspect(); });
  };
  nb::class_<BoundProgram>(module, "Program")
      .def_static("load",
                  [](const Document& document, const Settings& settings) {
                    const auto load = [&](const CallOptions&) {
                      return Program::Load(document, settings.options);
                    };
                    return BoundProgram{settings.Get(load), settings};
                  })
      .def("function",
           [](const BoundProgram& self, const std::string& name) {
             const auto get = [&](const CallOptions&) { return self.program.GetFunction(name); };
             return BoundFunction{self.settings.Get(get), self.settings};
           })
      .def("function_names",
           [inspect](const BoundProgram& self) {
             nb::list names;
             for (const FunctionInfo& info : inspect(self).functions)
               names.append(ToText(info.name));
             return names;
           })
      .def("lacks_weights",
           [inspect](const BoundProgram& self) {
             return !std::ranges::all_of(inspect(self).constants_without_data,
                                         &ConstantInfo::is_supplied);
           })
      .def("fork",
           [](const BoundProgram& self) {
             const auto fork = [&](const CallOptions&) { return self.program.Fork(); };
             return BoundProgram{self.settings.Get(fork), self.settings};
           })
      .def("get_global",
           [](const BoundProgram& self, const std::string& name) {
             return ToArray(self.settings.Get(
                 [&](const CallOptions&) { return self.program.GetGlobal(name); }));
           })
      .def("set_global", [](const BoundProgram& self, const std::string& name, nb::handle value) {
        const Tensor given = ToTensor(value);
        self.settings.Run([&](const CallOptions&) {
          absl::StatusOr<Tensor> tensor = self.program.GetGlobal(name);
          if (tensor.ok()) tensor = ConvertTensor(given, tensor->type());
          return tensor.ok() ? self.program.SetGlobal(name, *tensor) : tensor.status();
        });
      });
}

// As _reports.py takes it.
nb::tuple Show(const Report& report) {
  return nb::make_tuple(ToText(EscapeControlCharacters(report.ToText())), ToText(report.ToHtml()));
}

nb::tuple DiffDocuments(const Document& first, const std::optional<Document>& second,
                        const std::string& function, nb::handle inputs, int until,
                        const Settings& settings, const Limits& limits) {
  const CallRequest request = {function, {}, ToTensors(inputs)};
  const Diff diff = settings.Get([&](const CallOptions& call_options) {
    DiffOptions options = {{settings.options, call_options, Override(limits)}, {request}};
    options.options.dump_with_function = function;
    options.until = until;
    return second ? DiffFiles(first, *second, options) : DiffLog(first, options);
  });
  return nb::make_tuple(ToText(ToJson(diff)),
                        ToText(MadeUpToJson(diff.calls, settings.options.seed)),
                        Show(Report::Of(diff)));
}

nb::tuple CheckFunction(const BoundFunction& self, nb::handle inputs, nb::handle activations,
                        nb::handle results, const Limits& limits) {
  const Invocation call = {self.function, ToInputs(self.function, inputs)};
  Reference reference = {.results = ToTensors(results)};
  if (nb::isinstance<nb::list>(activations)) {
    for (const nb::handle pair : activations) {
      reference.activations.push_back({nb::cast<std::string>(pair[0]), ToTensor(pair[1])});
    }
  } else {
    reference.activations = Take(ReadActivations(nb::cast<Path>(activations)));
  }
  const ActivationCheck check = self.settings.Get([&](const CallOptions& options) {
    return CheckActivations(call, reference, options, Override(limits));
  });
  return nb::make_tuple(ToText(ToJson(check)), Show(Report::Of(check)));
}

void RecordCase(const BoundFunction& self, const Path& folder, const nb::list& input_sets,
                bool force, bool shares_parameters, bool answers_only, const Limits& limits) {
  const Invocation call = {self.function, ToInputs(self.function, input_sets[0])};
  RecordOptions options = {.force = force,
                           .tolerance = Override(limits),
                           .shares_parameters = shares_parameters,
                           .answers_only = answers_only};
  for (size_t set = 1; set < input_sets.size(); ++set) {
    options.further_inputs.push_back(ToInputs(self.function, input_sets[set]));
  }
  self.settings.Run([&](const CallOptions& call_options) {
    options.call_options = call_options;
    return RecordGoldenCase(folder, {call}, options).status();
  });
}

std::vector<GoldenTest> ListTests(const std::vector<Path>& paths,
                                  const std::optional<std::string>& engine,
                                  const std::optional<Document>& program) {
  TestSearch search = {.program = program};
  if (engine) search.engine = EngineNamed(*engine);
  std::vector<GoldenTest> tests;
  for (const TestGroup& group : Take(FindTests({paths.begin(), paths.end()}, search))) {
    tests.insert(tests.end(), group.tests.begin(), group.tests.end());
  }
  return tests;
}

nb::tuple RunListedTests(const std::vector<GoldenTest>& tests, const Settings& settings,
                         const Limits& limits) {
  const std::vector<TestOutcome> outcomes = settings.Get([&](const CallOptions& options) {
    const auto done = RunTests(tests, {{settings.options, options, Override(limits)}});
    return options.cancel != nullptr && *options.cancel ? absl::CancelledError() : done;
  });
  nb::list rows;
  for (const TestOutcome& outcome : outcomes) {
    for (const std::string& warning : outcome.warnings) settings.messages->AddNote(warning);
    rows.append(
        nb::make_tuple(ToText(outcome.name), StatusName(outcome),
                       ToText(EscapeControlCharacters(std::string(outcome.status.message()))),
                       ToText(EscapeControlCharacters(outcome.output))));
  }
  settings.messages->Deliver();
  return nb::make_tuple(rows, Show(Report::Of(outcomes)));
}

void BindTools(nb::module_& module) {
  nb::class_<GoldenTest>(module, "GoldenTest")
      .def_prop_ro("name", [](const GoldenTest& test) { return ToText(test.name()); })
      .def_prop_ro("is_case",
                   [](const GoldenTest& test) {
                     return test.kind == GoldenTest::Kind::kCase ||
                            test.kind == GoldenTest::Kind::kBroken;
                   })
      .def_prop_ro("engine", [](const GoldenTest& test) -> nb::object {
        return test.problem.ok() ? nb::cast(EngineName(test.engine)) : nb::none();
      });
  module.def("diff", DiffDocuments, "first"_a, "second"_a.none(), "function"_a, "inputs"_a,
             "until"_a, "settings"_a, "limits"_a);
  module.def("check", CheckFunction);
  module.def("record", RecordCase);
  module.def("find_tests", ListTests, "paths"_a, "engine"_a.none(), "program"_a.none());
  module.def("run_tests", RunListedTests);
}

}  // namespace
}  // namespace runir::python

NB_MODULE(_native, module) {
  // A program that a daemon thread or a traceback still holds at exit is no leak.
  nanobind::set_leak_warnings(false);
  runir::python::PrepareForSignalsAndForks();
  module.attr("version") = runir::Version();
  runir::python::BindSettings(module);
  runir::python::BindProgram(module);
  runir::python::BindTools(module);
}

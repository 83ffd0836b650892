#include "src/cli/session.h"

#include <cmath>
#include <cstdio>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "src/cli/console.h"
#include "src/cli/watchdog.h"

namespace runir::cli {
namespace {

constexpr double kLongestTimeout = 1e9;

size_t ParseSize(const std::string& text) {
  std::string digits = absl::AsciiStrToUpper(text);
  for (const char letter : {'B', 'I'}) {
    if (digits.ends_with(letter)) digits.pop_back();
  }
  const size_t unit =
      digits.empty() ? std::string::npos : std::string_view("KMGT").find(digits.back());
  if (unit != std::string::npos) digits.pop_back();
  double size = 0;
  const bool is_number = absl::SimpleAtod(digits, &size);
  size = std::ldexp(size, 10 * static_cast<int>(unit + 1));
  if (!is_number || !(size >= 1 && size < 0x1p63)) FailUsage("'{}' is not a size such as 4G", text);
  return static_cast<size_t>(size);
}

Engine ParseEngine(const std::string& text) {
  for (const Engine engine : {Engine::kJit, Engine::kInterpreter}) {
    if (text == EngineName(engine)) return engine;
  }
  FailUsage("'{}' is neither jit nor interp", text);
}

InputSet ParseInputSet(const std::string& text) {
  const auto* found = std::ranges::find(kInputSets, text, InputSetName);
  if (found == std::end(kInputSets)) FailUsage("'{}' is not tame, signed, edges or extremes", text);
  return *found;
}

}  // namespace

Flags Session::ProgramFlags() {
  using Text = const std::string&;
  return {
      {"--dump", "N|last", "The dump of a log to use. Default: the first that can run",
       [this](Text v) {
         options_.dump = v == "last" ? Options::kLastDump : ParseInteger(v, 1, INT32_MAX);
       }},
      {"--engine", "jit|interp", "Compiled kernels (the default), or the reference interpreter",
       [this](Text v) { chosen_engine_ = options_.engine = ParseEngine(v); }},
      {"--threads", "N", "Default: the CPUs that this process may use",
       [this](Text v) { options_.threads = ParseInteger(v, 1, 1024); }},
      {"--parameters", "[SCOPE=]FILE", "Weights: safetensors, its index or folder, .irpa or .gguf",
       [this](Text v) { options_.parameter_files.push_back(v); }},
      {"--parameter_alias", "KEY=NAME",
       "Reads KEY from the weight NAME. 'a.*=b.*' replaces a prefix",
       [this](Text v) { Check(AddParameterAlias(options_, v)); }},
      {"--parameter_value", "KEY=VALUE", "Supplies one weight: @f.npy, or such as 2xf32=1 2",
       [this](Text v) { Check(AddParameterValue(options_, v)); }},
      Switch("--make_up_missing", options_.make_up_missing,
             "Makes up the constants that --parameters lacks"),
      {"--seed", "N", "Seeds made-up inputs and constants. Default: 0",
       [this](Text v) { options_.seed = ParseInteger(v, 0, INT64_MAX); }},
      {"--timeout", "SECONDS", "Stops after this long",
       [this](Text v) { timeout_ = std::min(ParseNonNegative(v), kLongestTimeout); }},
      {"--max_memory", "SIZE", "Such as 4G. Default: what the machine or its cgroup has",
       [this](Text v) { options_.max_memory = ParseSize(v); }},
      Switch("--perf_map", options_.name_kernels_for_perf, "Names the kernels for perf"),
      Switch("--json", wants_json_, "Prints one JSON document on stdout"),
      // What TranslateFlags left out.
      {"--ignored_flags", "NAMES", "",
       [this](Text v) {
         Note("these flags of other tools are ignored, since the IR runs as it is, on the CPU: " +
              v);
       }},
  };
}

Flags Session::CallFlags() {
  const auto add_function = [this](const std::string& name) { AddFunction(requests_, name); };
  const auto add_input = [this](const std::string& v) { requests_.back().inputs.push_back(v); };
  Flags flags = {
      TextFlag("--module", "FILE", module_, "Another way to give the file"),
      {"--function", "NAME", "The function to run. If it repeats, they run in order", add_function},
      {"--input", "VALUE", "Once per argument: @f.npy, 2x2xi32=1 2 3 4, 4xf32=random, 1.5",
       add_input},
      {"--input_set", "NAME", "The kind of inputs to make up: tame, signed, edges or extremes",
       [this](const std::string& v) { chosen_input_set_ = ParseInputSet(v); }},
  };
  for (Flag& flag : ProgramFlags()) flags.push_back(std::move(flag));
  return flags;
}

std::optional<std::chrono::microseconds> Session::TakeTimeLimit() {
  if (timeout_ == 0) return std::nullopt;
  return std::chrono::microseconds(static_cast<int64_t>(std::exchange(timeout_, 0) * 1e6));
}

void Session::Start() {
  StartWatchdog(timeout_);
  if (const auto limit = TakeTimeLimit()) {
    call_options_.deadline = std::chrono::steady_clock::now() + *limit;
  }
  options_.make_up_missing |= options_.parameter_files.empty() && options_.parameters.empty();
  options_.dump_with_function = requests_.back().function;
  for (CallRequest& request : requests_) {
    request.input_set = chosen_input_set_.value_or(InputSet::kTame);
  }
  options_.on_note = [this](std::string_view text) { Note(text); };
  options_.on_print = [this](std::string_view text) {
    WriteProgramOutput(text, wants_json_ ? stderr : stdout);
    if (OutputHasFailed()) Exit(kExitSuccess);
  };
}

std::string Session::FileAmong(const std::vector<std::string>& operands) const {
  if (!module_.empty() && operands.empty()) return module_;
  if (operands.empty()) FailUsage("name a file to read; `run-ir --help` shows how");
  if (module_.empty() && operands.size() == 1) return operands[0];
  FailUsage("one file is enough, so '{}' is too many; a value with spaces needs quotes",
            operands[module_.empty() ? 1 : 0]);
}

const Program& Session::Load(const std::vector<std::string>& operands) {
  const std::string file = FileAmong(operands);
  Start();
  document_ = Take(Document::Open(file, options_.max_memory));
  program_ = Take(Program::Load(*document_, options_));
  const int count = document_->dump_count();
  const DumpInfo dump = document_->dumps()[program_->dump() - 1];
  const bool was_asked = options_.dump != Options::kFirstRunnableDump;
  if (count > 1 || was_asked || !dump.pass.empty()) {
    Note(fmt::format("using dump {} of {} ({}){}", dump.number, count, DescribeDump(dump),
                     count > 1 && !was_asked ? "; --dump=N chooses another" : ""));
  }
  return *program_;
}

const std::vector<Invocation>& Session::Prepare() {
  invocations_.clear();
  for (const CallRequest& request : requests_) {
    invocations_.push_back(Take(PrepareCall(*program_, request)));
  }
  return invocations_;
}

const Invocation& Session::RunUpToLast() {
  Prepare();
  for (size_t index = 0; index + 1 < invocations_.size(); ++index) {
    Take(invocations_[index].Call(call_options_));
  }
  return invocations_.back();
}

void Session::Note(std::string_view text) {
  const std::lock_guard lock(notes_mutex_);
  if (std::ranges::count(notes_, text) > 0) return;
  notes_.emplace_back(text);
  PrintNote(text);
}

Json Session::Summary() const {
  Json summary = Json::Object();
  if (program_) {
    summary.Set("file", document_->name())
        .Set("dump", program_->dump())
        .Set("dump_count", document_->dump_count())
        .Set("engine", EngineName(program_->engine()))
        .Set("threads", program_->threads());
  }
  if (!invocations_.empty()) summary.Set("function", invocations_.back().function.info().name);
  std::vector<CallData> calls;
  for (const Invocation& invocation : invocations_) calls.push_back(CallData::Of(invocation));
  return summary.Set("made_up", Json::Parse(MadeUpToJson(calls, options_.seed)))
      .Set("notes", notes_);
}

}  // namespace runir::cli

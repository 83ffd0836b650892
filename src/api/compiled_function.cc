#include "src/api/compiled_function.h"

#include <algorithm>
#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_set.h"
#include "runtime/convert.h"
#include "runtime/result_buffer.h"
#include "runtime/thread_pool.h"
#include "src/api/describe.h"
#include "src/api/watcher.h"
#include "src/ir/encoded_type.h"
#include "src/plan/jit_executable.h"

namespace runir::api {
namespace {

// A smaller global costs little to copy, and a call that fails then leaves it whole.
constexpr int64_t kLeastDonatedGlobalBytes = 64 << 10;

// Unlike moving an empty tensor in, this keeps the room for a shape.
void Release(Tensor& tensor) {
  const Tensor none;
  tensor = none;
}

bool Overlap(const Tensor& a, const Tensor& b) {
  const auto start_a = reinterpret_cast<uintptr_t>(a.data());
  const auto start_b = reinterpret_cast<uintptr_t>(b.data());
  return std::max(start_a, start_b) < std::min(start_a + a.byte_count(), start_b + b.byte_count());
}

bool IsSameMemory(const Tensor& a, const Tensor& b) {
  return a.data() == b.data() && a.byte_count() == b.byte_count() && a.byte_count() > 0;
}

void CheckMemory(const Tensor& tensor, std::string_view what, size_t index) {
  if (tensor.byte_count() == 0) return;
  if (tensor.data() == nullptr) FailInvalid("{} {} has no memory", what, index);
  if (reinterpret_cast<uintptr_t>(tensor.data()) & (tensor.type().bytes() - 1)) {
    FailInvalid("{} {} is not aligned to the size of its elements", what, index);
  }
}

// Gives the caller `value`: in its own buffer if it brought one.
void Deliver(const Tensor& value, std::vector<Tensor>& results, size_t index) {
  Tensor& result = results[index];
  if (!result.has_value()) {
    result = value;
    return;
  }
  CheckResultBuffer(result, index, value.type(), value.shape());
  if (result.data() != value.data() && value.byte_count() > 0) {
    std::memcpy(result.data(), value.data(), value.byte_count());
  }
}

}  // namespace

absl::Status NameDeadline(absl::Status status, const CallOptions& options) {
  const bool is_late = absl::IsResourceExhausted(status) && options.deadline &&
                       std::chrono::steady_clock::now() > *options.deadline;
  return is_late ? Reworded(status, absl::StatusCode::kDeadlineExceeded, "") : status;
}

CompiledFunction::CompiledFunction(LoadedProgram& program, const ir::Function& function)
    : program_(program), function_(function) {
  const lower::ModuleLowering& lowering = program.lowering();
  prim::Computation computation = lowering.MakeComputation(function);
  signature_ = program.lowering().SignatureOf(function);
  effects_ = lowering.EffectsOf(function);
  info_ = DescribeFunction(program, function);
  reports_globals_ = ReportsGlobals(signature_, effects_);
  std::vector<ir::Type> reported;
  for (const lower::TensorSpec& result : signature_.results) reported.push_back(result.tensor);
  for (const int input : effects_.written_inputs)
    reported.push_back(signature_.inputs[input].tensor);
  for (const int global : effects_.globals_written) {
    if (reports_globals_) reported.push_back(lowering.globals()[global].type);
  }
  for (int index = 0; index < std::ssize(reported) && !signature_.has_open_results; ++index) {
    if (ir::IsComplex(reported[index])) complex_results_.push_back(index);
  }
  // An initializer's needs are reviewed with those of the function that sets it off.
  if (std::ranges::count(lowering.initializers(), &function) == 0) {
    made_up_constants_ = program.supplier().Review(NeededData());
  }
  // A section may repeat an op, and a custom one may not be pure.
  const bool may_cut = program.compiler() != nullptr && program.options().custom_ops.empty();
  executable_ = program.MakeExecutable(std::move(computation), program.options().engine,
                                       may_cut ? lowering.MakeSectioner(function) : nullptr);
  if (program.compiler() != nullptr) jit_ = static_cast<plan::JitExecutable*>(executable_.get());
}

std::vector<lower::MissingData> CompiledFunction::NeededData() const {
  const lower::ModuleLowering& lowering = program_.lowering();
  std::vector<const ir::Function*> functions;
  if (!effects_.globals_read.empty()) functions = lowering.initializers();
  functions.push_back(&function_);
  std::vector<lower::MissingData> needed;
  absl::flat_hash_set<const ir::Op*> seen;
  for (const ir::Function* user : functions) {
    for (lower::MissingData& missing : lowering.FindMissingData(*user)) {
      if (seen.insert(missing.op).second) needed.push_back(std::move(missing));
    }
  }
  return needed;
}

void CompiledFunction::CheckInputCount(size_t count) const {
  const size_t wanted = signature_.inputs.size();
  if (count == wanted) return;
  FailAt(ErrorKind::kInvalid, {function_.op->offset}, "@{} takes {} input{}, but got {}",
         info_.name, wanted, wanted == 1 ? "" : "s", count);
}

void CompiledFunction::MarkComplex(std::vector<Tensor>& results) const {
  for (const int index : complex_results_) results.at(index).set_complex(true);
}

bool CompiledFunction::CheckBuffers(std::span<const Tensor> inputs,
                                    const std::vector<Tensor>& results) const {
  CheckInputCount(inputs.size());
  for (size_t index = 0; index < inputs.size(); ++index) {
    if (!inputs[index].has_value()) FailInvalid("input {} holds no tensor", index);
    CheckMemory(inputs[index], "input", index);
  }
  if (results.size() > info_.results.size() && !signature_.has_open_results) {
    FailInvalid("@{} has {} results, but got {} buffers", info_.name, info_.results.size(),
                results.size());
  }
  bool is_in_place = false;
  for (size_t index = 0; index < results.size(); ++index) {
    CheckMemory(results[index], "result", index);
    if (results[index].is_read_only()) FailInvalid("the buffer of result {} is read-only", index);
    const auto overlaps = [&](const Tensor& other) { return Overlap(results[index], other); };
    const auto is_same = [&](const Tensor& other) { return IsSameMemory(results[index], other); };
    const bool is_input = std::ranges::any_of(inputs, is_same);
    is_in_place |= is_input;
    if (std::ranges::count_if(inputs, overlaps) > is_input ||
        std::any_of(results.begin(), results.begin() + index, overlaps)) {
      FailInvalid("the buffer of result {} overlaps an input or another result", index);
    }
  }
  return is_in_place;
}

void CompiledFunction::Call(std::span<const Tensor> inputs, std::vector<Tensor>& results,
                            const CallOptions& options, GlobalState* fork,
                            prim::Executable* executable) {
  const bool is_in_place = CheckBuffers(inputs, results);
  const CallEnvironment environment = program_.MakeEnvironment(options);
  environment.Poll();
  const Watcher no_watcher;
  std::unique_ptr<prim::Executable> observed;
  if (options.observer && executable == nullptr) {
    observed = MakeWatched(*this, options, no_watcher);
    executable = observed.get();
  }
  if (effects_.globals_read.empty() && is_in_place) {
    GlobalState none;
    return RunOnGlobals(inputs, results, none, environment, executable);
  }
  if (effects_.globals_read.empty()) {
    return (executable != nullptr ? *executable : *executable_).Run(inputs, results, environment);
  }
  GlobalState& globals = program_.InitializedGlobals(environment, fork);
  if (effects_.globals_written.empty()) {
    const auto lock = LockGlobals<ReadLock>(globals, environment);
    return RunOnGlobals(inputs, results, globals, environment, executable);
  }
  const auto lock = LockGlobals<WriteLock>(globals, environment);
  RunOnGlobals(inputs, results, globals, environment, executable);
}

void CompiledFunction::FillArguments(std::span<const Tensor> inputs, const GlobalState& globals,
                                     std::vector<Tensor>& arguments) const {
  arguments.resize(inputs.size() + effects_.globals_read.size());
  auto next = std::ranges::copy(inputs, arguments.begin()).out;
  for (const int global : effects_.globals_read) *next++ = globals.slots[global].value;
}

// The caller's buffers, then for each written global its old memory, if nothing else holds that.
void CompiledFunction::FillOutputs(std::vector<Tensor>& results, GlobalState& globals,
                                   std::vector<Tensor>& outputs) const {
  if (signature_.has_open_results) return outputs.clear();
  const size_t returned = reports_globals_ ? 0 : info_.results.size();
  outputs.resize(returned + effects_.globals_written.size());
  std::copy_n(results.begin(), std::min(returned, results.size()), outputs.begin());
  for (size_t index = 0; index < effects_.globals_written.size(); ++index) {
    const int global = effects_.globals_written[index];
    GlobalState::Slot& slot = globals.slots[global];
    // What an earlier call reported is the global's own memory, and no buffer to write into.
    if (reports_globals_ && index < results.size() &&
        (results[index].data() == slot.value.data() ||
         results[index].data() == slot.spare.data())) {
      Release(results[index]);
    }
    const ir::Type type = program_.lowering().globals()[global].type;
    if (slot.spare.owner().use_count() == 1 && (!type.is_shaped() || type.has_static_shape())) {
      outputs[returned + index] = slot.spare;
    }
  }
}

// Marks the inputs that the caller gave as results, and the written globals that nothing else
// holds.
void CompiledFunction::Donate(std::span<const Tensor> inputs, const GlobalState& globals,
                              Frame& frame) const {
  frame.donated.assign(inputs.size(), false);
  for (Tensor& output : frame.outputs) {
    const auto is_output = [&](const Tensor& input) { return IsSameMemory(input, output); };
    const auto input = std::ranges::find_if(inputs, is_output);
    if (input == inputs.end()) continue;
    frame.donated[input - inputs.begin()] = true;
    Release(output);
  }
  for (const int global : effects_.globals_read) {
    const GlobalState::Slot& slot = globals.slots[global];
    frame.donated.push_back(!slot.is_initial && slot.value.owner().use_count() == 1 &&
                            slot.value.byte_count() >= kLeastDonatedGlobalBytes &&
                            std::ranges::binary_search(effects_.globals_written, global));
  }
}

void CompiledFunction::RunOnGlobals(std::span<const Tensor> inputs, std::vector<Tensor>& results,
                                    GlobalState& globals, const CallEnvironment& environment,
                                    prim::Executable* executable) {
  Frame frame = TakeFrame();
  const absl::Cleanup returner = [&] { ReturnFrame(std::move(frame)); };
  FillOutputs(results, globals, frame.outputs);
  Donate(inputs, globals, frame);
  FillArguments(inputs, globals, frame.arguments);
  (executable != nullptr ? *executable : *executable_)
      .RunDonating(frame.arguments, frame.donated, frame.outputs, environment);

  const size_t returned = frame.outputs.size() - effects_.globals_written.size();
  results.resize(reports_globals_ ? frame.outputs.size() : returned);
  // An output that was computed in an input must move out, unless that input is its own buffer.
  for (size_t index = 0; index < frame.outputs.size(); ++index) {
    Tensor& output = frame.outputs[index];
    if (index < returned && IsSameMemory(output, results[index])) continue;
    if (std::ranges::any_of(inputs, [&](const Tensor& input) { return Overlap(input, output); }))
      output = TensorFromBytes(output.type(), output.shape(), BytesOf(output));
  }
  for (size_t index = 0; index < results.size(); ++index) {
    Deliver(frame.outputs[index], results, index);
  }
  for (size_t index = 0; index < effects_.globals_written.size(); ++index) {
    GlobalState::Slot& slot = globals.slots[effects_.globals_written[index]];
    const Tensor& value = frame.outputs[returned + index];
    if (IsSameMemory(value, slot.value)) {
      Release(slot.spare);
    } else if (!std::exchange(slot.is_initial, false)) {
      slot.spare = slot.value;
    }
    slot.value = value;
  }
}

CompiledFunction::Frame CompiledFunction::TakeFrame() {
  const std::lock_guard lock(frames_mutex_);
  if (idle_frames_.empty()) return {};
  Frame frame = std::move(idle_frames_.back());
  idle_frames_.pop_back();
  return frame;
}

void CompiledFunction::ReturnFrame(Frame frame) {
  std::ranges::for_each(frame.arguments, Release);
  std::ranges::for_each(frame.outputs, Release);
  const std::lock_guard lock(frames_mutex_);
  idle_frames_.push_back(std::move(frame));
}

void CompiledFunction::Compile(std::span<const Tensor> inputs, const CallOptions& options,
                               GlobalState* fork) {
  CheckInputCount(inputs.size());
  if (!std::ranges::all_of(inputs, &Tensor::has_value)) FailInvalid("an input holds no tensor");
  if (jit_ == nullptr) return;
  const CallEnvironment environment = program_.MakeEnvironment(options);
  if (effects_.globals_read.empty()) {
    jit_->Prepare(inputs, environment);
    return;
  }
  GlobalState& globals = program_.InitializedGlobals(environment, fork);
  const auto lock = LockGlobals<ReadLock>(globals, environment);
  std::vector<Tensor> arguments;
  FillArguments(inputs, globals, arguments);
  jit_->Prepare(arguments, environment);
}

}  // namespace runir::api

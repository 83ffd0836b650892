#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "runir/tensor.h"

namespace runir {

enum class Engine : uint8_t {
  kJit,          // Needs AVX2 and FMA. Without them the interpreter runs, and a note says so.
  kInterpreter,  // The reference: slow, and rounds each op as written.
};

// Workers that sleep when idle. Programs and concurrent calls may share one pool; a call that finds
// it busy runs on its own thread.
class ThreadPool;

// `threads` counts the calling thread. Zero means the CPUs that this process may use.
absl::StatusOr<std::shared_ptr<ThreadPool>> MakeThreadPool(int threads = 0);

// The meaning of an op, or of an external function, that run-ir does not know. Scalars pass as 0-d
// tensors. Concurrent calls of a function run these concurrently.
struct CustomOp {
  // Numbers, strings and integer lists. An attribute of any other kind is given as its text.
  using Attribute = std::variant<int64_t, double, std::string, std::vector<int64_t>>;
  using Attributes = std::map<std::string, Attribute, std::less<>>;
  using Shapes = std::vector<std::vector<int64_t>>;

  // Reads `inputs`, and fills in `outputs`, which are allocated and zeroed.
  std::function<absl::Status(std::span<const Tensor> inputs, std::span<const Tensor> outputs,
                             const Attributes& attributes)>
      run;
  // Needed only if a result's type has a `?`.
  std::function<absl::StatusOr<Shapes>(const Shapes& inputs, const Attributes& attributes)>
      result_shapes;
};

struct Options {
  static constexpr int kFirstRunnableDump = 0;
  static constexpr int kLastDump = -1;

  Engine engine = Engine::kJit;
  // Zero means the CPUs that this process may use. Ignored if there is a `pool`.
  int threads = 0;
  std::shared_ptr<ThreadPool> pool;

  // Which dump of a log, from 1.
  int dump = kFirstRunnableDump;
  // If set, kFirstRunnableDump passes over dumps that lack this function.
  std::string dump_with_function;

  // Data for constants and globals that the text leaves without. The key is the parameter or
  // resource name, else the global's name, else the SSA name; "scope::key" serves one scope alone.
  // The tensors are not copied, and must not change while the program lives. They stand in for any
  // that the files hold under the same keys.
  std::map<std::string, Tensor, std::less<>> parameters;
  // The same from files, each "FILE" or "SCOPE=FILE": safetensors, the index or the folder of a
  // sharded checkpoint, .irpa or .gguf. They are mapped, not copied.
  std::vector<std::string> parameter_files;
  // From a key of the program to the stored name that serves it, such as {"lm_head.weight",
  // "embed_tokens.weight"}. A `*` at the end of both replaces a prefix, wherever that gives a
  // stored name: {"model.*", "*"} strips one, and {"*", "model.*"} adds one.
  std::map<std::string, std::string, std::less<>> parameter_aliases;
  // Whether a constant that is still without data is made up, rather than an error.
  bool make_up_missing = false;
  uint64_t seed = 0;  // Of made-up constants and inputs, and of random ops.
  // If not, an op that draws random numbers fails as one that is not supported.
  bool allow_random_ops = true;

  // By op name, or by "@name" for an external function.
  std::map<std::string, CustomOp, std::less<>> custom_ops;

  // The most bytes that the program's tensors may hold. Zero means what the machine or cgroup has.
  size_t max_memory = 0;
  // For each function, or each section of one that is cut, how many sets of input shapes keep their
  // compiled plans.
  int max_cached_plans = 64;
  // Lists the kernels in /tmp/perf-PID.map.
  bool name_kernels_for_perf = false;

  // These may be called from any thread that uses the program.
  // What a user should know, such as which dump was chosen, or what was made up.
  std::function<void(std::string_view text)> on_note;
  // Text that the program itself prints.
  std::function<void(std::string_view text)> on_print;
  // For work on run-ir itself: the program after each pass of the JIT, with the reasons for what
  // the pass declined. The JIT then also verifies each pass. The text's form may change between
  // releases, and the callback must not use the program.
  std::function<void(std::string_view pass, std::string_view text)> on_pass;
};

// A value that an op has just computed.
struct Intermediate {
  std::string_view function;  // Without the `@`.
  std::string_view name;      // Without the `%`: "5", or "5#1" for one of several results.
  std::string_view op;
  int64_t line = 0;
};

struct CallOptions {
  // The call ends with kCancelled soon after this becomes true.
  const std::atomic<bool>* cancel = nullptr;
  std::optional<std::chrono::steady_clock::time_point> deadline;

  // Sees each tensor and scalar outside the bodies of linalg ops, and may assign it another tensor
  // of the same type, but must not write to its elements. An error ends the call. A call with an
  // observer runs on the interpreter.
  std::function<absl::Status(const Intermediate& where, Tensor& value)> observer;
  // If set, the observer sees only the values for which this holds, and the rest cost nothing.
  std::function<bool(const Intermediate& where)> observer_filter;

  // Gets the outcome of each `check.*` op. If unset, a check that fails is a fault.
  std::function<void(const absl::Status& outcome)> on_check;
  // With `on_check`, also gets the place of each check that runs, as ErrorPlace::offset.
  std::function<void(int64_t offset)> on_check_place;
};

}  // namespace runir

// Plain descriptions of what a text holds, and of what was compiled from it. Lines count from 1.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runir/element_type.h"

namespace runir {

// Such as "0.1.0".
const char* Version();

struct DumpInfo {
  enum class When : uint8_t { kUnknown, kBeforePass, kAfterPass };

  int number = 1;    // From 1.
  std::string pass;  // Empty if it has no pass header.
  When when = When::kUnknown;
  bool pass_failed = false;
  bool is_cut = false;
  int64_t line = 0;
  // The one function, executable or global that the dump shows, without the `@`. For an
  // initializer, a global that it sets. Empty for a whole module or file, and for a fragment.
  std::string symbol;
  bool is_fragment = false;  // It holds only ops that belong to no function, or no IR at all.
};

// An argument, a result or a global.
struct ValueInfo {
  static constexpr int64_t kDynamic = -1;

  std::string name;  // Such as "%arg0" or "@weights". A returned value may have none.
  std::string type;  // In MLIR's syntax.
  std::optional<ElementType> element_type;    // Unset if the text does not tell.
  std::optional<std::vector<int64_t>> shape;  // Unset if there is no rank. Empty for a scalar.
};

struct FunctionInfo {
  std::string name;  // Without the `@`.
  int64_t line = 0;
  bool is_public = true;
  bool is_fragment = false;  // The text has only its ops.
  bool is_cut = false;       // The text ends inside it.
  std::vector<ValueInfo> arguments;
  // What it returns, then the buffer arguments that it writes. If there are none of either, the
  // globals that it stores to.
  std::vector<ValueInfo> results;
};

// A constant that is used, and that the text gives no data for.
struct ConstantInfo {
  std::string key;  // Its name among the parameters.
  std::string type;
  int64_t line = 0;
  bool is_supplied = false;  // By the parameters.
  bool is_guess = false;     // It feeds a shape, an axis or index arithmetic: made up, it is 1.
};

struct UnsupportedOp {
  std::string name;
  std::string reason;
  int64_t count = 0;
  int64_t first_line = 0;
};

struct ProgramInfo {
  std::vector<FunctionInfo> functions;
  std::vector<ValueInfo> globals;
  std::vector<ConstantInfo> constants_without_data;
  std::map<std::string, int64_t> op_counts;
  std::vector<UnsupportedOp> unsupported_ops;
  bool is_cut = false;
};

// Totals over all that the JIT has compiled for one function.
struct CompileStatistics {
  double seconds = 0;          // Includes `packing_seconds`.
  double packing_seconds = 0;  // Decoding, folding and packing weights.
  int64_t plans = 0;
  int64_t steps = 0;
  int64_t fallback_steps = 0;  // Left to the interpreter.
  int64_t scalar_steps = 0;    // Compiled without vector instructions.
  int64_t arena_bytes = 0;     // Of the plan that needs most.
};

// What the JIT compiled for one set of input shapes. Its wording may change between releases.
struct PlanInfo {
  struct Step {
    std::string kind;
    std::string description;
    int depth = 0;  // Within control flow.
    bool is_control = false;
    bool is_vectorized = false;
    double flops = 0;  // Of one run of the step, as is `bytes`.
    double bytes = 0;
    std::vector<int64_t> lines;  // Of the ops that it computes, ascending.
    std::vector<int> reads;      // Positions in `arrays`.
    std::vector<int> writes;
    std::vector<std::string> machine_code;  // The bytes of each routine.
    int64_t runs = 0;                       // While profiling, as is `seconds`.
    double seconds = 0;
  };

  struct Array {
    std::string type;
    std::string home;  // "constant", "input", "result" or "arena".
    int64_t bytes = 0;
    int64_t arena_offset = 0;
    int first_step = 0;
    int last_step = 0;
  };

  std::string signature;
  std::vector<Step> steps;
  std::vector<Array> arrays;
  int64_t arena_bytes = 0;
  int64_t scratch_bytes = 0;  // For each thread.
};

}  // namespace runir

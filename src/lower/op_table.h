#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "src/ir/op.h"

namespace runir::lower {

class OpContext;

// What an op means. It may be called from many threads at once.
using Handler = std::function<void(OpContext& context)>;

// Reads an op's attributes once, and gives the handler for that op. If it throws an Error, the op
// is among those that Program::FindProblems lists.
using Preparer = std::function<Handler(const ir::Op& op)>;

// What must be known of an op without running it.
struct OpTraits {
  // In `writes`: the operands of the second segment.
  static constexpr uint64_t kOuts = uint64_t{1} << 63;

  // Bit i is set if the op may write through operand i, should that be a mutable tensor or a list
  // of them. This decides which arguments and globals a function reports.
  uint64_t writes = 0;
  // Its results and its regions' arguments may refer to the same mutable tensors as its operands
  // and its regions' results do: views, casts, in-place ops, lists and control flow.
  bool aliases = false;
  // It runs at most one of its regions, once, and chooses it with OpContext::Branch. That region
  // may then reuse the storage of values that nothing needs afterwards.
  bool runs_once = false;
  // It ends a block, and its operands are the region's results or its successors' arguments.
  bool is_terminator = false;
  // A terminator whose region only lists updates: it gives the operands of the ops in there.
  bool yields_nested_operands = false;
  // It calls the function that this attribute names, or takes its address.
  std::string_view callee;
  // It uses the global that this attribute names. If `stores_global`, it replaces it; otherwise, if
  // it `aliases`, its result refers to it.
  std::string_view global;
  bool stores_global = false;
};

// What an op must look like. src/lower/contract.h has the notation, and checks it.
struct Contract {
  std::string_view types;       // Such as "tensor<T>, index... -> T". Empty allows any.
  std::string_view attributes;  // Those that it understands, separated by spaces.
  void (*check)(const ir::Op& op) = nullptr;  // Throws if anything else is wrong.
};

struct OpDefinition {
  // Checked before any of the op's function runs.
  void Expect(std::string_view types, std::string_view attributes = {},
              void (*check)(const ir::Op& op) = nullptr) {
    contract = {types, attributes, check};
  }

  Handler handler;  // Unset if there is a preparer. A terminator may have neither.
  Preparer preparer;
  OpTraits traits;
  std::optional<Contract> contract;
};

// The ops that can run, by canonical name. A later entry replaces an earlier one.
class OpTable {
 public:
  using Definitions = std::map<std::string, OpDefinition, std::less<>>;

  OpDefinition& Add(std::string_view name, Handler handler, OpTraits traits = {});
  OpDefinition& AddPrepared(std::string_view name, Preparer preparer, OpTraits traits = {});
  // A terminator, such as scf.yield, that only hands its operands to the op around it.
  void AddYield(std::string_view name);
  // Gives a meaning to calls of a function that the module only declares.
  OpDefinition& AddExternal(std::string_view function_name, Handler handler, OpTraits traits = {});

  // Null if there is none.
  const OpDefinition* Find(std::string_view name) const;
  const OpDefinition* FindExternal(std::string_view function_name) const;

  const Definitions& ops() const { return ops_; }
  const Definitions& externals() const { return externals_; }

 private:
  Definitions ops_;
  Definitions externals_;
};

}  // namespace runir::lower

#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "src/ir/op.h"
#include "src/lower/op_facts.h"

namespace runir::lower {

class OpContext;

// What an op means. It may be called from many threads at once.
using Handler = std::function<void(OpContext& context)>;

// Reads an op's attributes once, and gives the handler for that op. If it throws an Error, the op
// is among those that ModuleLowering::FindProblems lists.
using Preparer = std::function<Handler(const ir::Op& op)>;

// How an op takes complex tensors and scalars.
enum class Complexes : uint8_t {
  kByTypes,  // It takes the tensors if the types of its contract say `encoded`.
  kWhole,    // Its handler knows how both are held.
  kByParts,  // It only moves or adds elements, so its handler runs on each part as on real numbers.
};

// What an op must look like. src/lower/contract.h has the notation, and checks it.
struct Contract {
  std::string_view types;       // Such as "tensor<T>, index... -> T". Empty allows any.
  std::string_view attributes;  // Those that it understands, separated by spaces.
  void (*check)(const ir::Op& op) = nullptr;  // Throws if anything else is wrong.
  Complexes complexes = Complexes::kByTypes;
  bool takes_torch_quantized = false;
  // Whether a type of rank 0 may stand for a tensor whose rank its author did not know.
  bool has_open_ranks = false;
};

// A row of the op table.
struct OpDefinition {
  // Checked before any of the op's function runs.
  void Expect(std::string_view types, std::string_view attributes = {},
              void (*check)(const ir::Op& op) = nullptr) {
    contract = {types, attributes, check};
  }

  Handler handler;  // Unset if there is a preparer. A terminator may have neither.
  Preparer preparer;
  OpFacts facts;
  std::optional<Contract> contract;
};

inline std::string_view DialectOf(std::string_view name) { return name.substr(0, name.find('.')); }

// The ops that can run, by canonical name. A later entry replaces an earlier one.
class OpTable {
 public:
  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  // In no order: sorting thousands of names would take longer than running a small program.
  using Definitions = std::unordered_map<std::string, OpDefinition, NameHash, std::equal_to<>>;

  OpDefinition& Add(std::string_view name, Handler handler, const OpFacts& facts);
  OpDefinition& AddPrepared(std::string_view name, Preparer preparer, const OpFacts& facts);
  // A terminator, such as scf.yield, that only hands its operands to the op around it.
  void AddYield(std::string_view name);
  // Gives a meaning to calls of a function that the module only declares.
  OpDefinition& AddExternal(std::string_view function_name, Handler handler, const OpFacts& facts);

  // Of an op that has been added, to change. It is made if the op has none.
  Contract& ContractOf(std::string_view name);
  // Gives Rigor::kFramework to the ops of these dialects that have been added.
  void MarkFrameworks(std::initializer_list<std::string_view> dialects);
  // What to do about an op, or a whole dialect, that has no row.
  void AddAdvice(std::string_view name, std::string_view advice) { advice_[name] = advice; }

  // Empty if there is none for that op or for its dialect.
  std::string_view AdviceOn(std::string_view name) const;
  // Null if there is none.
  const OpDefinition* Find(std::string_view name) const;
  // What a call means if the module only declares its callee. `facts` are those of the op's row.
  const OpDefinition* FindExternal(const ir::Module& module, const ir::Op& op,
                                   const OpFacts& facts) const;

  const Definitions& ops() const { return ops_; }
  const Definitions& externals() const { return externals_; }

 private:
  Definitions ops_ = Definitions(4096);  // Growing would visit each built-in row several times.
  Definitions externals_;
  std::map<std::string_view, std::string_view> advice_;
};

}  // namespace runir::lower

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "src/analysis/module_facts.h"

namespace runir::analysis {

// What holds elements: an ir::Value, the ir::Op of a global, or an ir::Op that accumulates, which
// stands for the terms that it adds.
using Holder = const void*;

// Where each value of a module gets its elements from, through regions, calls, buffers and globals.
// It is a guide for guesses, and need not be exact.
class ValueFlow {
 public:
  enum class Link : uint8_t {
    kSame,        // The elements are copied.
    kKeepsSign,   // They are computed, and positive if all their sources are.
    kArithmetic,  // They are computed otherwise.
    kTest,        // The source is compared, or is a condition.
  };

  struct Source {
    Holder holder;
    Link link;
    bool is_integer;
  };

  // The facts must outlive it.
  explicit ValueFlow(const ModuleFacts& facts);
  // Within some of the module's functions.
  ValueFlow(const ModuleFacts& facts, std::span<const ir::Function* const> functions);

  std::span<const Source> SourcesOf(Holder holder) const;
  // The earliest value that `value` is a copy or a view of.
  const ir::Value& RootOf(const ir::Value& value) const;

 private:
  void Add(Holder to, const ir::Value* from, Link link);
  void AddEach(ir::ValueSpan to, ir::ValueSpan from);
  void AddFunction(const ir::Function& function);
  void AddOp(const ir::Op& op);
  void AddCall(const ir::Op& op, const ir::Region& code);
  void AddByRole(const ir::Op& op, const OpFacts& facts);
  void AddComputed(Holder to, Role role, ir::ValueSpan inputs);
  void AddBody(const ir::Op& op);
  void AddRegions(const ir::Op& op, lower::Ties ties);
  void AddDispatch(const ir::Op& op, const lower::DispatchBindings& bindings,
                   const ir::Block& code);
  void AddGlobalAccess(const ir::Op& op, const ir::Op* global);
  void SetRoot(const ir::Value* value, const ir::Value& copied);
  bool AreCopies(const ir::Value& a, const ir::Value& b) const { return &RootOf(a) == &RootOf(b); }
  bool IsSumOf(const ir::Value& sum, const ir::Value& first_term) const;

  const ModuleFacts& facts_;
  absl::flat_hash_map<Holder, std::vector<Source>> sources_;
  absl::flat_hash_map<const ir::Value*, const ir::Value*> roots_;
};

// Whether the type is, or holds, integers: lists and torch's scalars too.
bool HoldsIntegers(ir::Type type);

}  // namespace runir::analysis

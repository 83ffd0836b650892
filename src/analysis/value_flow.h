#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "src/analysis/op_roles.h"
#include "src/ir/module.h"

namespace runir::analysis {

// Where each value of a module gets its elements from, through regions, calls, buffers and globals.
// It is a guide for guesses, and need not be exact.
class ValueFlow {
 public:
  // An ir::Value, or the ir::Op of a global.
  using Node = const void*;

  enum class Link : uint8_t {
    kSame,        // The elements are copied.
    kKeepsSign,   // They are computed, and positive if all their sources are.
    kArithmetic,  // They are computed otherwise.
    kTest,        // The source is compared, or is a condition.
  };

  struct Source {
    Node node;
    Link link;
    bool is_integer;
  };

  explicit ValueFlow(const ir::Module& module);

  std::span<const Source> SourcesOf(Node node) const;
  // The earliest value that `value` is a copy or a view of.
  const ir::Value& RootOf(const ir::Value& value) const;
  Role role(const ir::Op& op) const { return roles_[op.name_id]; }

 private:
  void Add(Node to, const ir::Value* from, Link link);
  void AddEach(ir::ValueSpan to, ir::ValueSpan from);
  void AddOp(const ir::Op& op);
  void AddRegions(const ir::Op& op);
  void AddCall(const ir::Op& op, const ir::Region& code);
  void AddDispatch(const ir::Op& op, const ir::Block& code);
  void AddGlobalAccess(const ir::Op& op, const ir::Op* global);
  void AddComputed(Node to, const ir::Op& op, ir::ValueSpan operands);
  bool AreCopies(const ir::Value& a, const ir::Value& b) const { return &RootOf(a) == &RootOf(b); }

  const ir::Module& module_;
  std::vector<Role> roles_;  // By Op::name_id.
  absl::flat_hash_map<Node, std::vector<Source>> sources_;
  absl::flat_hash_map<const ir::Value*, const ir::Value*> roots_;
};

// Whether the type is, or holds, integers: lists and torch's scalars too.
bool HoldsIntegers(ir::Type type);

}  // namespace runir::analysis

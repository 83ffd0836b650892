#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "parser/op_draft.h"
#include "src/ir/arena.h"
#include "src/ir/op.h"

namespace runir::parser {

// What each `%name` means at the cursor. A name that is used before it is defined gets its value at
// once, and the definition then adopts that value, so that no use needs patching.
class ValueNames {
  struct Binding {
    std::string_view name;
    const ir::Value* const* values = nullptr;
    int32_t count = 0;
    int32_t next = -1;  // The one before it in its bucket.
  };
  using Undefined = absl::flat_hash_map<std::pair<std::string_view, int32_t>, Use>;

 public:
  // What a region may do with the names from outside it.
  enum class Outside : uint8_t {
    kShared,    // It uses them, and must not define them again.
    kUnknown,   // It may do either, since its op may be isolated.
    kIsolated,  // It sees none.
  };

  // The names of one region, which starts at `offset`.
  class Scope {
   public:
    Scope(ValueNames& names, int64_t offset, Outside outside);
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    ValueNames& names_;
    int32_t outer_first_;
    int32_t outer_first_visible_;
    int32_t outer_first_taken_;
    int64_t outer_offset_;
    bool was_in_function_;
    bool is_isolated_;
    Undefined outer_undefined_;
  };

  ValueNames(ir::Arena& arena, ir::Type unknown_type) : arena_(arena), unknown_(unknown_type) {}

  bool is_in_function() const { return is_in_function_; }
  bool IsDefined(std::string_view name) const { return Find(name, first_visible_) != nullptr; }
  // Sets the value and the type of `use`. Throws if the text gives the value another type.
  void Resolve(Use& use);
  // Makes a value of each type in `values`, which must outlive the name. The name may be empty.
  void Define(std::string_view name, int64_t offset, std::span<const ir::Type> types,
              std::span<const ir::Value*> values);

  // The first use of each value that is still undefined, in the order of the text.
  std::vector<Use> UndefinedUses() const;
  // Throws if there is any.
  void ExpectAllDefined() const;
  // For when the ops from `offset` on are dropped.
  void ForgetUsesFrom(int64_t offset);
  // For when all the ops so far are. Only between top-level ops.
  void Clear();

 private:
  size_t BucketOf(std::string_view name) const;
  // The latest binding of the name, among those from `first` on.
  const Binding* Find(std::string_view name, int32_t first) const;
  void Bind(const Binding& binding);
  void UnbindFrom(int32_t first);
  ir::Value* AdoptOrMake(std::string_view name, int32_t number, ir::Type type);
  std::string_view NumberedName(std::string_view name, int32_t number);
  void Agree(ir::Value& value, const Use& use) const;

  ir::Arena& arena_;
  ir::Type unknown_;
  // A stack of the definitions in the open scopes. Each bucket chains its own, latest first.
  std::vector<Binding> bindings_;
  std::vector<int32_t> buckets_ = std::vector<int32_t>(256, -1);
  int32_t first_in_scope_ = 0;
  int32_t first_visible_ = 0;
  int32_t first_taken_ = 0;  // Of those that must not be defined again.
  bool is_in_function_ = false;
  Undefined undefined_;
  int64_t scope_offset_ = 0;
};

}  // namespace runir::parser

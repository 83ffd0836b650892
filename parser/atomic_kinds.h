#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "src/ir/factory.h"

namespace runir::parser {

// LLVM 22 renumbered the kinds of memref.atomic_rmw and affine.parallel, and the generic form gives
// only the number. So all of a module's are read together: few numbers suit a type both ways.
class AtomicKinds {
 public:
  // In today's numbering. Nothing if there is no such kind.
  static std::optional<int> FromKeyword(std::string_view keyword);

  // A copy of `number` for Renumber to correct. Text without properties is older than LLVM 17.
  ir::Attribute Add(ir::Factory& make, ir::Attribute number, ir::Type type, bool has_properties);
  // Brings the copies to today's numbering. One that stays ambiguous becomes a string saying so.
  void Renumber(ir::Factory& make);

 private:
  std::vector<ir::Attribute> numbers_;
  bool may_be_old_ = true;
  bool may_be_new_ = true;
};

}  // namespace runir::parser

// The same weight of each of a model's layers, as one constant, so that one plan can serve them
// all.
#pragma once

#include <vector>

#include "runtime/constant.h"

namespace runir {

// It has its members' type and count, but no elements of its own. What derives from it is the
// family of what derives from each member. A plan thus cannot depend on any one layer's values: an
// attempt to read them throws NeedsMember, and each layer is then planned with its own.
class ConstantFamily : public Constant {
 public:
  struct NeedsMember {};

  // The members have one type and count. If they are all one constant, gives that.
  static ConstantPtr Join(std::vector<ConstantPtr> members);

  // Null if the constant is of another kind.
  static const ConstantFamily* Of(const ConstantPtr& constant) {
    return dynamic_cast<const ConstantFamily*>(constant.get());
  }

  explicit ConstantFamily(std::vector<ConstantPtr> members);

  const std::vector<ConstantPtr>& members() const { return members_; }

 private:
  std::vector<ConstantPtr> members_;
};

}  // namespace runir

#include "runtime/constant_family.h"

#include <algorithm>
#include <utility>

namespace runir {
namespace {

// Null unless all the members are stored alike.
ConstantPtr JoinStored(const std::vector<ConstantPtr>& members) {
  std::vector<ConstantPtr> all;
  for (const ConstantPtr& member : members) {
    const ConstantPtr& stored = all.emplace_back(member->stored());
    if (stored == nullptr || stored->type() != all[0]->type() || stored->count() != all[0]->count())
      return nullptr;
  }
  return ConstantFamily::Join(std::move(all));
}

}  // namespace

ConstantPtr ConstantFamily::Join(std::vector<ConstantPtr> members) {
  if (std::ranges::count(members, members[0]) == std::ssize(members)) return members[0];
  return std::make_shared<ConstantFamily>(std::move(members));
}

ConstantFamily::ConstantFamily(std::vector<ConstantPtr> members)
    : Constant(
          members[0]->type(), members[0]->count(),
          [](int64_t, int64_t, void*) { throw NeedsMember{}; }, JoinStored(members)),
      members_(std::move(members)) {}

}  // namespace runir

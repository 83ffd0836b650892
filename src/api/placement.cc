#include "src/api/placement.h"

#include <algorithm>

#include "src/lower/memref.h"

namespace runir::api {

void Placement::Apply(const lower::Signature& signature, lower::Values& inputs,
                      prim::Builder& builder) const {
  constexpr int64_t kGap = 3;
  for (size_t index = 0; has_gaps && index < inputs.size(); ++index) {
    const lower::TensorSpec& input = signature.inputs[index];
    if (!HasOpenLayout(input)) continue;
    inputs[index] = lower::AllocateAs(builder, lower::Load(builder, inputs[index].memref()),
                                      input.declared, kGap);
  }
  // An initializer has no inputs.
  if (shared && !inputs.empty()) inputs.at(shared->second) = inputs.at(shared->first);
}

bool HasOpenLayout(const lower::TensorSpec& input) {
  if (!input.declared.is(ir::TypeKind::kMemRef) ||
      !input.declared.layout().is(ir::AttributeKind::kStrided))
    return false;
  const ir::StridedLayout& layout = input.declared.layout().AsStrided();
  return layout.offset == ir::kDynamic || std::ranges::count(layout.strides, ir::kDynamic) > 0;
}

}  // namespace runir::api

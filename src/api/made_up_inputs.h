// Made-up inputs for a program's functions. These throw.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runir/function.h"
#include "src/made_up/inputs.h"

namespace runir::api {

// Each has a tensor for each wish. `versions` are as in CallRequest.
std::vector<made_up::Round> MakeUpRounds(const CompiledFunction& function, InputSet set,
                                         std::span<const made_up::InputWish> wishes,
                                         made_up::Rounds wanted,
                                         std::span<const Function> versions = {});

Tensor MakeUpInputAlone(const CompiledFunction& function, int index,
                        const std::optional<Dims>& shape);

// Whether any of those inputs can have made the op at `offset` fail.
bool MayBeDueTo(const CompiledFunction& function, std::span<const int> inputs, int64_t offset);

}  // namespace runir::api

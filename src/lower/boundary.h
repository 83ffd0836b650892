// How a function's arguments and results correspond to its caller's tensors.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/lower/signature.h"
#include "src/lower/value.h"

namespace runir::lower {

bool IsTorch(ir::Type type, std::string_view name);
bool IsTuple(ir::Type type);
bool IsBufferView(ir::Type type);
// A fence, a token, None and the like.
bool HoldsNoData(ir::Type type);
// False for an argument that no tensor can stand for, and that nothing uses.
bool TakesInput(const ir::Value& argument);
// Empty if a tensor can stand for each input. Otherwise only another function can call this one.
std::string WhyNoInputFits(const Signature& signature);

// Checks an input against its spec, and makes the value for it.
Value ImportInput(prim::Builder& b, const TensorSpec& spec, int position, prim::View input);
// The function's arguments, from one value for each input of its signature.
Values AssembleArguments(const ir::Function& function, Values inputs);
// Appends the tensors that a returned value holds.
void ExportResult(prim::Builder& b, Value value, std::vector<prim::View>& results);

// Whether such a tensor can be that input.
bool Fits(const TensorSpec& spec, ElementType type, const Dims& shape);

}  // namespace runir::lower

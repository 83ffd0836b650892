#pragma once

#include <functional>
#include <span>
#include <vector>

#include "src/lower/op_table.h"
#include "src/prim/backend.h"

namespace runir::lower {

// An op or an external function that is computed in C++, on either engine. Its operands arrive as
// tensors: scalars are 0-d, and memrefs give their contents.
struct HostOp {
  // Fills in the zeroed `outputs`: the op's results, then new contents for each written operand,
  // which start as a copy of the old.
  std::function<void(const ir::Op& op, std::span<const Tensor> inputs,
                     std::span<const Tensor> outputs, const CallEnvironment& environment)>
      function;
  // The results' shapes from the operands'. Needed only if the result types leave them open.
  std::function<std::vector<Dims>(const ir::Op& op, std::span<const Dims> operand_shapes)> shapes;
  OperandSet writes;  // The same as in the OpFacts.
};

// For OpTable::Add or OpTable::AddExternal.
Handler MakeHostHandler(HostOp host_op);

}  // namespace runir::lower

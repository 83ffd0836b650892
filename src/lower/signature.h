// A function's arguments and results, as the tensors that its caller passes.
#pragma once

#include <optional>
#include <vector>

#include "runtime/dims.h"
#include "src/ir/module.h"

namespace runir::lower {

class Linker;

struct TensorSpec {
  // The argument or the returned value; for a !hal.buffer_view, the tensor that is imported from it
  // or exported to it. May be null for a result.
  const ir::Value* value = nullptr;
  ir::Type declared;                // As the function has it.
  std::optional<ElementType> type;  // Nothing if the text does not say.
  std::optional<Dims> shape;        // Nothing if the rank is open. Extents may be ir::kDynamic.
  bool is_scalar = false;           // It passes as a 0-d tensor.
  bool is_mutable = false;          // A memref or a !torch.tensor.
  int argument = -1;                // Its place among the function's own arguments, if it is one.
  ir::Type tensor;                  // What `declared` stands for, if that is a buffer view.
};

// Tuples are flattened, as are lists that the function builds and returns. Fences, tokens and None
// are left out.
struct Signature {
  std::vector<TensorSpec> inputs;
  std::vector<TensorSpec> results;
  // A result is a list or an optional whose contents only running can tell, so `results` may have
  // the wrong length.
  bool has_open_results = false;
};

Signature FindSignature(const Linker& linker, const ir::Function& function);

}  // namespace runir::lower

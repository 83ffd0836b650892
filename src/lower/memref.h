// Reading and writing mutable tensors. Each of these faults on one that has been freed.
#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "src/ir/type.h"
#include "src/lower/value.h"

namespace runir::lower {

// A new row-major memref that starts with `contents`.
MemRef Allocate(prim::Builder& b, prim::View contents);
// The same, but with the strides and offset that a memref type states. Each that it leaves open
// steps over `gap` more elements than it must.
MemRef AllocateAs(prim::Builder& b, prim::View contents, ir::Type declared, int64_t gap = 0);

// Marks it as deallocated if the i1 holds. Its memory goes when the last reference does.
void Free(prim::Builder& b, const MemRef& memref, const ir::Value& name,
          const prim::Scalar& condition);
// `message` follows "the memory of %name".
void CheckLive(prim::Builder& b, const MemRef& memref, std::string_view message);

// The elements now. Later writes do not change them.
prim::View Load(prim::Builder& b, const MemRef& from);
// `values` has the memref's shape.
void Store(prim::Builder& b, const MemRef& to, prim::View values);

// These fault if an index is out of range.
prim::Scalar LoadElement(prim::Builder& b, const MemRef& from,
                         std::span<const prim::Scalar> indices);
void StoreElement(prim::Builder& b, const MemRef& to, std::span<const prim::Scalar> indices,
                  const prim::Scalar& element);

// Builder::Modify on the flat elements that the memref's layout and shift address.
void ModifyElements(prim::Builder& b, const MemRef& memref,
                    absl::FunctionRef<prim::View(prim::View elements)> update);

// A tensor as it is, the elements of a memref, or a scalar as a 0-d tensor.
prim::View ToTensor(prim::Builder& b, Value value);

}  // namespace runir::lower

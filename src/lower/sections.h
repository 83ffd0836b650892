// Cuts a function into sections, so that a new length changes the plans of only a few ops.
//
// In a decoder's step, the length of the cache reaches only each layer's attention. The function is
// cut before and after those ops. The sections in between have the same shapes at every length, and
// the attention sections are all alike, so one small plan serves every layer:
//
//     [embed, project] [attend] [feed forward, project] [attend] [feed forward, ...
//
// The sections in between differ only in their weights, and share a plan too. Where a length
// reaches everything, as that of a prompt does, the function is cut between its layers instead.
//
// Each section is planned for the shapes that it is really given. A wrong guess at what varies thus
// costs time, and never changes what is computed.
#pragma once

#include <memory>

#include "src/lower/module_lowering.h"

namespace runir::lower {

// `observe` gives the function's computation with those hooks. Null if no cut could serve.
std::unique_ptr<prim::Sectioner> MakeSectioner(std::shared_ptr<const Linker> linker,
                                               const ir::Function& function, Signature signature,
                                               Effects effects,
                                               std::function<prim::Computation(Hooks)> observe);

}  // namespace runir::lower

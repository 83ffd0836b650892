// Syntaxes that tensors and memrefs share.
#pragma once

#include "parser/op_parser.h"

namespace runir::parser {

// use `[` indices `]` attributes `:` type, giving an element.
void ParseElementRead(OpParser& p, OpDraft& op);
// use slice attributes `:` type `to` type
void ParseSliceRead(OpParser& p, OpDraft& op);
// use reassociation (`output_shape` mixed-list)? attributes `:` type `into` type
void ParseReassociation(OpParser& p, OpDraft& op);
// Until LLVM 13, one op both expanded and collapsed. Its name here must be that of the collapse.
void UpgradeOldReshape(OpParser& p, OpDraft& op);
// use `(` shape `)` attributes `:` function-type
void ParseReshape(OpParser& p, OpDraft& op);

}  // namespace runir::parser

// Each of these adds one dialect's ops, or one family of them, to the table.
#pragma once

#include "src/eval/op_table.h"

namespace runir::dialects {

void AddAffineOps(eval::OpTable& table);
void AddArithOps(eval::OpTable& table);  // And those of the index dialect.
void AddBufferizationOps(eval::OpTable& table);
void AddDmaOps(eval::OpTable& table);   // Those of memref and of affine.
void AddFuncOps(eval::OpTable& table);  // And those of builtin, cf and ub.
void AddHeirOps(eval::OpTable& table);
void AddMathOps(eval::OpTable& table);
void AddMemRefOps(eval::OpTable& table);
void AddPrintOps(eval::OpTable& table);
void AddScfOps(eval::OpTable& table);
void AddTensorOps(eval::OpTable& table);
void AddVectorOps(eval::OpTable& table);

void AddLinalgContractions(eval::OpTable& table);
void AddLinalgElementwiseOps(eval::OpTable& table);
void AddLinalgGenericOps(eval::OpTable& table);
void AddLinalgPackOps(eval::OpTable& table);

void AddAttentionOps(eval::OpTable& table);  // And linalg.softmax.
void AddCheckOps(eval::OpTable& table);
void AddDispatchOps(eval::OpTable& table);
void AddFlowOps(eval::OpTable& table);
void AddHalOps(eval::OpTable& table);
void AddLinalgExtOps(eval::OpTable& table);  // And those of tm_tensor.
void AddUtilOps(eval::OpTable& table);

}  // namespace runir::dialects

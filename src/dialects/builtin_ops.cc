#include "src/dialects/builtin_ops.h"

#include "src/dialects/dialects.h"
#include "src/dialects/torch/register.h"

namespace runir::dialects {

lower::OpTable MakeOpTable() {
  lower::OpTable table;
  AddAffineOps(table);
  AddAffineQuantizationOps(table);
  AddArithOps(table);
  AddAttentionOps(table);
  AddBufferizationOps(table);
  AddCheckOps(table);
  AddDispatchOps(table);
  AddDmaOps(table);
  AddFlowOps(table);
  AddFuncOps(table);
  AddHalOps(table);
  AddHeirOps(table);
  AddHloOps(table);
  AddLinalgContractions(table);
  AddLinalgElementwiseOps(table);
  AddLinalgExtConvolutions(table);
  AddLinalgExtOps(table);
  AddLinalgGenericOps(table);
  AddLinalgPackOps(table);
  AddMathOps(table);
  AddMemRefOps(table);
  AddOnnxOps(table);
  AddPrintOps(table);
  AddScfOps(table);
  AddTensorOps(table);
  AddTosaOps(table);
  AddUtilOps(table);
  AddVectorArithmetic(table);
  AddVectorMasks(table);
  AddVectorMemoryOps(table);
  AddVectorShuffles(table);
  AddExecutableOps(table);
  AddMicrokernels(table);
  AddStreamOps(table);
  AddStreamTensorOps(table);
  AddGpuOps(table);
  AddLlvmMemoryOps(table);
  AddLlvmValueOps(table);
  torch::RegisterOps(table);
  return table;
}

}  // namespace runir::dialects

#include "src/dialects/builtin_ops.h"

#include "runtime/text.h"
#include "src/dialects/dialects.h"
#include "src/dialects/torch/register.h"

namespace runir::dialects {
namespace {

// What to do about a dialect that has no ops here, or about one op.
constexpr std::pair<std::string_view, std::string_view> kAdvice[] = {
    {"krnl", "lower it with onnx-mlir-opt --convert-krnl-to-affine"},
    {"mod_arith", "lower it with heir-opt --mod-arith-to-arith"},
    {"polynomial", "lower it with heir-opt --polynomial-to-mod-arith --mod-arith-to-arith"},
    {"sparse_tensor",
     "lower it with mlir-opt --sparsification-and-bufferization "
     "--sparse-storage-specifier-to-llvm"},
    {"tf", "import the saved model with iree-import-tf, and print that with iree-ir-tool copy"},
    {"tfl", "convert the .tflite file with tosa-converter-for-tflite --text"},
    {"tt", "lower it with triton-shared-opt --triton-to-linalg"},
    {"vhlo",
     "lower it with stablehlo-opt --vhlo-to-version=target=current --vhlo-legalize-to-stablehlo"},
    {"stablehlo.infeed stablehlo.recv",
     "its data come from a host program or another device, so make them an argument"},
    {"stablehlo.outfeed stablehlo.send",
     "its data go to a host program or another device, so make them a result"},
};

}  // namespace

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
  AddComplexOps(table);
  torch::RegisterOps(table);
  table.MarkFrameworks({"chlo", "onnx", "stablehlo", "tm_tensor", "torch", "tosa"});
  for (const auto& [names, advice] : kAdvice) {
    for (const std::string_view name : SplitWords(names)) table.AddAdvice(name, advice);
  }
  return table;
}

}  // namespace runir::dialects

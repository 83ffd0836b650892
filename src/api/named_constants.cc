#include "src/api/named_constants.h"

#include "src/api/access.h"
#include "src/api/loaded_program.h"

namespace runir::api {

absl::StatusOr<std::map<std::string, Tensor>> MadeUpNamedConstants(const Program& program,
                                                                   const Function& function) {
  const LoadedProgram& loaded = Access::StateOf(program);
  return loaded.Guard([&] {
    std::map<std::string, Tensor> tensors;
    const ir::Function& graph = ChooseFunction(loaded.module(), function.info().name);
    for (const lower::MissingData& missing : loaded.lowering().FindMissingData(graph)) {
      if (missing.elements == nullptr || missing.elements->key.empty()) continue;
      const ConstantInfo info = loaded.supplier().Describe(missing);
      if (info.is_supplied || tensors.contains(info.key)) continue;
      const ConstantPtr constant = loaded.supplier().data_maker().MakeConstant(missing);
      void* data = const_cast<void*>(constant->Data(loaded.pool()));
      tensors[info.key] = Tensor::Wrap(missing.type, {constant->count()}, data, constant);
    }
    return tensors;
  });
}

}  // namespace runir::api

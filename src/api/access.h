// What lies behind the public handles, for the parts of run-ir that need source spans.
#pragma once

#include "parser/document.h"
#include "runir/document.h"
#include "runir/program.h"
#include "src/ir/module.h"

namespace runir::analysis {
class ModuleFacts;
}

namespace runir::made_up {
class DataMaker;
}

namespace runir::api {

class LoadedProgram;

struct Access {
  static const parser::Document& DocumentOf(const Document& document) { return *document.state_; }
  static Document DocumentOf(const Program& program);
  static LoadedProgram& StateOf(const Program& program) { return *program.state_; }
  static CompiledFunction& StateOf(const Function& function) { return *function.state_; }
  static GlobalState* GlobalsOf(const Function& function) { return function.globals_.get(); }
  static Program ProgramOf(const Function& function);
  static const ir::Module& ModuleOf(const Program& program);
  static const analysis::ModuleFacts& FactsOf(const Program& program);
  static made_up::DataMaker& DataMakerOf(const Program& program);

  // As parser::Document's. Dumps count from 1, and these throw if there is no such dump.
  static bool HaveSameText(const Document& document, int first, int second);
  static ir::TextRange RangeOf(const Document& document, int dump);
  // Program::Load, but if `options.dump` shows one symbol, with only what is within `reach`.
  // `parsed` is that dump, if the caller has it already.
  static absl::StatusOr<Program> LoadWithin(const Document& document, Options options,
                                            parser::Reach reach,
                                            const ir::ModulePtr& parsed = nullptr);
  // Another program with the same graph, which has used none of its weights yet.
  static absl::StatusOr<Program> Reload(const Program& program, Options options);
};

}  // namespace runir::api

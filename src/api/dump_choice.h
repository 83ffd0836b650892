#pragma once

#include <memory>
#include <string>
#include <vector>

#include "parser/document.h"
#include "runir/options.h"
#include "src/lower/op_table.h"

namespace runir::api {

struct ChosenDump {
  int number = 1;
  ir::ModulePtr module;
  std::string note;  // Why earlier dumps were passed over, if any were.
};

// The dump that `options` asks for, parsed. Throws if there is none. `reach` is for a dump that is
// asked for by its number.
ChosenDump ChooseDump(const parser::Document& document, const Options& options,
                      const std::shared_ptr<const lower::OpTable>& ops, parser::Reach reach);

}  // namespace runir::api

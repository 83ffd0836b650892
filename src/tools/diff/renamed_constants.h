// Following constants through a pass that drops their names.
//
// ONNX's importer makes every constant a named resource, be it a weight or an axis, and its
// lowering inlines them. Resources and inline constants are elided by different rules, so each side
// may hold data that the other lacks:
//
//   dense_resource<w> : tensor<8x8xf32>, with data   ->   dense_resource<__elided__>
//   dense_resource<axis> : tensor<si64>, without     ->   dense<0>
#pragma once

#include <string>
#include <vector>

#include "runir/options.h"
#include "src/ir/module.h"

namespace runir::tools {

struct Renaming {
  // A named constant whose data only the later version lacks.
  struct Hidden {
    const ir::Elements* earlier;
    const ir::Op* later;
  };
  // One whose data only the later version has.
  struct Revealed {
    const ir::Elements* earlier;
    ConstantPtr data;
  };

  // What gives the earlier version the revealed data.
  decltype(Options::parameters) RevealedParameters() const;

  std::vector<Hidden> hidden;
  std::vector<Revealed> revealed;
  // Whether the pass may have moved or folded some, so that a pair need not hold the same data.
  bool is_guess = false;
};

// Empty unless `later` has none of the names of `earlier`.
Renaming FindRenaming(const ir::Module& earlier, const ir::Module& later);

// Their names, in the order of the text.
std::vector<std::string> ResourcesWithoutData(const ir::Module& module);

}  // namespace runir::tools

#pragma once

#include "runir/options.h"
#include "src/api/watcher.h"
#include "src/ir/module.h"

namespace runir::api {

// Shows the event's values to options.observer, and takes its replacements.
void Observe(const ir::Module& module, const CallOptions& options, Event& event);

}  // namespace runir::api

// Showing what the JIT compiled, and where its time went.
#pragma once

#include <string>
#include <vector>

#include "runir/info.h"
#include "src/cli/json.h"

namespace runir::cli {

void PrintPlans(const std::vector<PlanInfo>& plans);
Json PlansToJson(const std::vector<PlanInfo>& plans);

// Steps that differ only in their place are summed. The slowest come first. Times are for one of
// the `calls`.
void PrintProfile(const std::vector<PlanInfo>& plans, int64_t calls);
Json ProfileToJson(const std::vector<PlanInfo>& plans, int64_t calls);

// One file of raw machine code for each routine. Gives their number.
int WriteMachineCode(const std::vector<PlanInfo>& plans, const std::string& folder);

}  // namespace runir::cli

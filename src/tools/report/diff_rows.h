// A diff's table, which a long log must not make long.
#pragma once

#include <string>
#include <vector>

#include "runir/report.h"

namespace runir::tools {

// Neighbours that say the same share a row. The longer the log, the less they need to have in
// common.
std::vector<Report::Row> FoldedRows(const Diff& diff);

// A line for each reason for which dumps were skipped, with their count. Empty if the rows show
// all.
std::string CountSkips(const Diff& diff);

}  // namespace runir::tools

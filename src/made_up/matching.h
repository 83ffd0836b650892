// Gives the weights of one version of a program to another, such as a later dump or a lowered form.
#pragma once

#include "src/made_up/data_maker.h"

namespace runir::made_up {

// The data that `from` has for each weight, laid out as `to` holds that weight. A weight that
// `from` lacks is left out.
WeightData CarryOver(const DataMaker& from, const DataMaker& to);

}  // namespace runir::made_up

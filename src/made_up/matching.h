// Gives the weights of one version of a program to another, such as a later dump or a lowered form.
//
// A weight with a name is known by it. For one without, there are two kinds of evidence: its place
// among the definitions, and the order of the first real uses. Take these three versions:
//
//   A: %p, %q = ...;  a = x * %p;  b = y * %q
//   B: %p, %q = ...;  b = y * %q;  a = x * %p     the ops have changed places, which is harmless
//   C: %p, %q = ...;  a = x * %q;  b = y * %p     the weights have, which is a fault
//
// Going by the uses would invent a fault in B and undo the one in C, so the definitions come first.
// But passes move definitions too. So a matching is a list of readings, each of which says what it
// would show if the versions agreed under it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "src/made_up/data_maker.h"

namespace runir::made_up {

// A constant without data, as one version holds it.
struct HeldWeight {
  const ir::Op* op = nullptr;
  std::string name;  // As NameOf gives it.
  ElementType type;
  Dims shape;
  Weight weight;
  ConstantPtr data;
};

// In the order of their definitions.
using HeldWeights = std::vector<HeldWeight>;

HeldWeights Hold(const DataMaker& data_maker, std::span<const lower::MissingData> constants);

// One way to tell which weight is which.
struct Reading {
  enum class Agreement : uint8_t {
    kIsSameness,
    kSettlesNothing,
    kShowsSwap,  // The evidence for an earlier reading is strong, so weights have changed places.
  };

  struct Link {
    int from = -1;        // -1 if the weight is new.
    bool is_raw = false;  // It has the same elements in the same order, however it is used.

    friend bool operator==(const Link&, const Link&) = default;
  };

  Agreement agreement = Agreement::kIsSameness;
  std::vector<Link> links;  // For each weight of the later version.
};

// What the user is told if two versions agree only under a reading of the last two kinds.
inline constexpr char kMovedOnPurpose[] =
    "it is the same only if its nameless weights were moved or transposed on purpose";
inline constexpr char kChangedPlaces[] =
    "\nNameless weights have changed places: swapped back, they give the same results.";

struct Matching {
  std::vector<Reading> readings;  // Never empty. The likeliest comes first.
  // Whether one of the readings must be right, as far as the weights that both versions have go.
  bool is_complete = true;
};

Matching MatchWeights(const HeldWeights& from, const HeldWeights& to);

// The data of `from`, laid out as `to` holds each weight. New weights are left out.
WeightData CarryOver(const HeldWeights& from, const HeldWeights& to, const Reading& reading);
// The constants without data that a module uses.
HeldWeights HoldUsed(const DataMaker& data_maker);

}  // namespace runir::made_up

// One function, through the versions.
#pragma once

#include <optional>
#include <string>

#include "src/tools/diff/weights.h"

namespace runir::tools {

// What became of one function in one version.
struct Outcome {
  // The one that comes last here speaks for the version.
  enum class Kind : uint8_t {
    kIrrelevant,  // Nothing that is compared has a part in it.
    kLeftOut,     // No version of it has run yet, or its results show nothing.
    kReference,
    kSame,
    kSkipped,
    kUnsettled,  // It runs, but cannot be held to the versions before. Later ones are held to it.
    kDiffers,
  };

  static Outcome Of(Kind kind, std::string reason) { return {kind, {.reason = std::move(reason)}}; }

  // Whether later versions are held to this one.
  bool is_accepted() const {
    return kind == Kind::kReference || kind == Kind::kSame || kind == Kind::kUnsettled;
  }

  Kind kind = Kind::kLeftOut;
  Judgement judgement;
};

// Subjects are dumps or files, counted from 0. Everything here throws an Error.
class Track {
 public:
  // The settings and the patience must outlive it. A track whose baseline has a flaw is of no
  // further use.
  Track(const Function& function, int subject, const DiffOptions& settings, Patience& patience);

  // Its latest.
  const std::string& name() const { return lineage_.good.version->info().name; }
  bool is_public() const { return lineage_.good.version->info().is_public; }
  const Baseline& baseline() const { return lineage_.baseline; }
  int last_good() const { return lineage_.last_good; }
  // The first subject that could not be held to those before it, and that later ones were held to.
  std::optional<int> broken_at() const { return lineage_.broken_at; }

  Outcome Compare(const Function& function, int subject);
  void AllowDroppedAsserts() { lineage_.baseline.AllowDroppedAsserts(); }
  // The subject has the text of the last good one.
  void Repeat(int subject) { lineage_.last_good = subject; }

 private:
  // Versions that have been found to be the same as each other.
  struct Lineage {
    WeightedVersion good;
    Baseline baseline;
    int last_good = 0;
    std::optional<int> broken_at;
  };

  Lineage Start(WeightedVersion version, int subject) const;
  Outcome StartAnew(WeightedVersion version, int subject, const std::string& reason);

  const DiffOptions* settings_;
  Patience* patience_;
  Lineage lineage_;
  // From before the signature changed, since a later pass may change it back.
  std::optional<Lineage> earlier_;
};

}  // namespace runir::tools

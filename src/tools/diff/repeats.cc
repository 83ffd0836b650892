#include "src/tools/diff/repeats.h"

#include "src/api/access.h"
#include "src/tools/status.h"

namespace runir::tools {

std::optional<Repeats::Latest> Repeats::Find(int subject) {
  if (!subjects_.is_log()) return std::nullopt;
  const Part part = PartOf(subject);
  const auto own = latest_.find(part);
  const bool is_whole = part.second.empty();
  if (own != latest_.end() && api::Access::HaveSameText(subjects_.document(subject),
                                                        subjects_.dump(own->second.subject).number,
                                                        subjects_.dump(subject).number)) {
    return own->second;
  }
  const auto module = latest_.find({});
  if (!is_sound_ || module == latest_.end() || subjects_.dump(subject).is_cut ||
      (is_whole ? has_changed_executable_ : own != latest_.end())) {
    return std::nullopt;
  }
  bool changes_nothing = false;
  Try([&] {
    changes_nothing = subjects_.ChangesNothing(subject, module->second.subject);
  }).IgnoreError();
  if (!changes_nothing) return std::nullopt;
  const Latest& whole = module->second;
  if (is_whole || whole.findings.size() == 1) return whole;
  // Giving each part the findings of every function would take quadratic time.
  Track* const track = examiner_.TrackNamed(part.second);
  return Latest{whole.subject, whole.is_valid, {{part.second, track, {Outcome::Kind::kSame}}}};
}

void Repeats::Remember(int subject, Findings findings, bool is_repeat, bool is_same) {
  const Part part = PartOf(subject);
  const auto& [executable, symbol] = part;
  if (symbol.empty() && !subjects_.dump(subject).is_fragment) {
    latest_.clear();
    has_changed_executable_ = false;
  }
  if (!executable.empty() && !is_repeat) {
    has_changed_executable_ = true;
    // What was found of its other parts held for the code around them as it was.
    auto other = latest_.lower_bound({executable, ""});
    while (other != latest_.end() && other->first.first == executable) other = latest_.erase(other);
  }
  is_sound_ = is_same && (is_sound_ || symbol.empty());
  // It lets go of the versions, and keeps the trials.
  for (Finding& finding : findings) {
    finding.outcome.judgement.good.version = nullptr;
    finding.outcome.judgement.bad.version = nullptr;
  }
  latest_[part] = {subject, examiner_.IsLastValid(subject), std::move(findings)};
}

}  // namespace runir::tools

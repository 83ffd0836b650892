// Most dumps of a log change nothing. Those take the findings of the dump that they repeat.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "src/tools/diff/examiner.h"

namespace runir::tools {

class Repeats {
 public:
  // The latest dump of a symbol, or of the whole module.
  struct Latest {
    int subject = 0;
    bool is_valid = false;
    Findings findings;
  };

  // Both must outlive it.
  Repeats(Subjects& subjects, const Examiner& examiner)
      : subjects_(subjects), examiner_(examiner) {}

  // The dump whose findings hold for this one too. Throws an Error.
  std::optional<Latest> Find(int subject);
  // For each subject in turn.
  void Remember(int subject, Findings findings, bool is_repeat, bool is_same);

 private:
  // An executable and a symbol, as in parser::Dump. A whole module has neither.
  using Part = std::pair<std::string, std::string>;

  Part PartOf(int subject) const {
    return {subjects_.ExecutableOf(subject), subjects_.SymbolOf(subject)};
  }

  Subjects& subjects_;
  const Examiner& examiner_;
  std::map<Part, Latest> latest_;
  bool is_sound_ = false;  // The last whole module and each dump since were the same.
  // Since the last whole module. The next must then run, since no dump has had them all as they
  // are.
  bool has_changed_executable_ = false;
};

}  // namespace runir::tools

// The versions that a diff compares: the dumps of a log, or two files.
#pragma once

#include <climits>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "runir/diff.h"
#include "src/ir/module.h"

namespace runir::tools {

// They are counted from 0. Everything here throws an Error.
class Subjects {
 public:
  // The settings must outlive these.
  static Subjects OfLog(const Document& log, const DiffOptions& settings);
  static Subjects OfFiles(const Document& first, const Document& second,
                          const DiffOptions& settings);

  bool is_log() const { return is_log_; }
  int size() const { return static_cast<int>(subjects_.size()); }
  const Document& document(int subject) const { return subjects_[subject].document; }
  const DumpInfo& dump(int subject) const { return subjects_[subject].dump; }

  // The one that a dump of a log shows. Empty for a whole module, and for a file.
  const std::string& SymbolOf(int subject) const;
  // The one that a dump of a log shows, or shows a part of. Else empty.
  std::string ExecutableOf(int subject) const;

  // With the data of its resources that a later version reveals.
  Program Load(int subject) const;
  // Only that executable, to replay its dispatches.
  Program LoadExecutable(int subject) const;
  // Whether a dump of a log has the graph that the program had before it, or, if it shows a part,
  // that which the part has in `module`, the last whole one. Its text may be another.
  bool ChangesNothing(int subject, int module);
  // Whether a pass whose job is to remove asserts has run by then.
  bool HasStrippedAsserts(int subject) const { return subject >= first_without_asserts_; }
  // Whether `program`, a dump of one symbol, names another that the log shows not to exist.
  bool NamesMissingSymbol(int subject, const Program& program);
  // Whether the program has made-up weights where another dump has real ones.
  bool LacksRealWeights(const Program& program);

 private:
  struct Subject {
    Document document;
    DumpInfo dump;
  };

  Subjects(bool is_log, const DiffOptions& settings) : is_log_(is_log), settings_(&settings) {}

  Program LoadWith(int subject, const Options& options) const;
  decltype(Options::parameters) RevealedAfter(int subject, const ir::Module& module) const;
  bool HasRealResources() const;
  bool IsMissing(int subject, const std::string& name) const;

  bool is_log_;
  const DiffOptions* settings_;
  std::vector<Subject> subjects_;
  std::pair<int, ir::ModulePtr> module_;   // The last whole one that was parsed.
  mutable std::set<std::string> settled_;  // The resources whose data have been looked for.
  mutable decltype(Options::parameters) revealed_;
  std::optional<bool> has_real_resources_;
  int first_without_asserts_ = INT_MAX;
  std::map<std::string, bool> is_missing_;  // By symbol.
};

// The options with which the tools load each version.
Options OptionsForDump(int dump, const DiffOptions& settings);

}  // namespace runir::tools

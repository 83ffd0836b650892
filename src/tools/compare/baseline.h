// One function's results, that other versions of it must give too.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runir/diff.h"
#include "src/tools/compare/results.h"
#include "src/tools/invocation.h"

namespace runir::tools {

// One dump of a document. With Options::kFirstRunnableDump, the one that would run by default.
struct Subject {
  Document document;
  int dump = Options::kFirstRunnableDump;
};

// A function of a newly loaded program, so that no earlier call has touched its globals.
struct ReadyCall {
  std::vector<Tensor> Run(const DiffOptions& settings) const;

  Program program;
  Invocation call;
};

// Everything here throws an Error.
Program Load(const Subject& subject, const DiffOptions& settings);

class Baseline {
 public:
  struct Judgement {
    bool differs() const { return !problem.empty() || !mismatches.empty(); }
    std::string Describe() const { return problem + tools::Describe(mismatches); }

    std::string problem;  // If the results cannot be compared one by one.
    std::vector<ResultMismatch> mismatches;
    double error = 0;  // The largest, as a share of its result's scale.
  };

  // Runs the function. `later` are the versions to come: where this one leaves the shape of a
  // made-up input open, and they do not, it takes theirs.
  Baseline(const Subject& subject, const std::string& function, std::span<const Subject> later,
           const DiffOptions& settings);

  const FunctionInfo& info() const { return data_.function; }
  const CallData& data() const { return data_; }
  double share() const { return share_; }
  // Why giving the same results would show nothing. Empty if it would show something.
  const std::string& weakness() const { return weakness_; }

  // Another version, with these inputs in the types that it takes.
  ReadyCall Prepare(const Subject& subject, const std::string& function,
                    std::optional<Engine> engine = std::nullopt) const;
  Judgement Judge(const FunctionInfo& info, std::vector<Tensor> results) const;

 private:
  bool AdoptShapes(Invocation& call, std::span<const Subject> later) const;
  void FindWeakness(const Subject& subject, const ReadyCall& ready);
  std::vector<bool> ResultsThatVary(const Subject& subject, const ReadyCall& ready) const;

  DiffOptions settings_;
  CallData data_;
  std::vector<Tensor> expected_;
  std::vector<Tolerance> tolerances_;
  double share_ = 0;
  std::string weakness_;
};

}  // namespace runir::tools

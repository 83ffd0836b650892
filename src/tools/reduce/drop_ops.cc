#include "src/tools/reduce/drop_ops.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "src/analysis/graph.h"
#include "src/analysis/writes.h"
#include "src/tools/compare/results.h"
#include "src/tools/extract/slice_text.h"
#include "src/tools/extract/value_sampler.h"
#include "src/tools/status.h"

namespace runir::tools::reduce {
namespace {

bool UsesBuffer(const ir::Op* op) {
  return std::ranges::any_of(analysis::Uses(*op), analysis::IsBuffer);
}

// Views hide which writes reach a buffer, so a slice that has one takes all the earlier writes.
Slice CutWithWriters(const Subject& subject, const ir::Block& block, OpList roots,
                     absl::FunctionRef<bool(const ir::Value&)> ends_at) {
  int64_t end = -1;
  for (const ir::Op* op : subject.Cut(block, roots, ends_at).ops) {
    if (UsesBuffer(op)) end = op->begin;
  }
  for (const ir::Op* op : block.ops) {
    if (op->begin < end && !analysis::BuffersWrittenBy(subject.facts(), *op).empty()) {
      roots.push_back(op);
    }
  }
  return subject.Cut(block, roots, ends_at);
}

Candidate CandidateOf(const Subject& subject, const Slice& slice, std::vector<Tensor> inputs,
                      SliceEdits edits = {}) {
  edits.function = subject.function().name;
  SliceText text = PrintSlice(subject.module(), slice, edits);
  return {.form = {subject.name(), std::move(text.text)},
          .function = text.function,
          .inputs = std::move(inputs)};
}

// All that the ops of a block define and use.
ValueList ValuesOf(const ir::Block& block) {
  ValueList values;
  for (const ir::Op* op : block.ops) {
    values.insert(values.end(), op->results.begin(), op->results.end());
    for (const ir::Value* use : analysis::Uses(*op)) values.push_back(use);
  }
  return values;
}

// The blocks that an op runs, but for those that compute single elements.
std::vector<const ir::Block*> BlocksRunBy(const analysis::ModuleFacts& facts, const ir::Op& op) {
  std::vector<const ir::Region*> regions(op.regions.begin(), op.regions.end());
  if (facts.MapsElements(op)) regions.clear();
  if (const ir::Function* callee = facts.CalleeOf(op)) regions.push_back(callee->body);
  std::vector<const ir::Block*> blocks;
  for (const ir::Region* region : regions) {
    blocks.insert(blocks.end(), region->blocks.begin(), region->blocks.end());
  }
  return blocks;
}

// Makes functions of some of one block's ops, which take what the others gave when it last ran.
class BlockCutter {
 public:
  BlockCutter(const Subject& subject, const ir::Block& block, const DropRules& rules,
              Referee& referee)
      : subject_(subject),
        block_(block),
        rules_(rules),
        referee_(referee),
        values_(ValuesOf(block)) {
    if (subject.run()) {
      subject.run()->Watch(0, [this](const api::Event& event) { See(event); });
    }
    for (const ir::Op* op : block.ops) {
      if (subject.IsFree(*op) || subject.facts().Of(*op).is_terminator) continue;
      // An op that passes handles or stores to a global is in no function that stands alone.
      if (Attempt([&] { subject.Cut(block, {op}, [](auto&) { return true; }); }).ok()) {
        kept_.push_back(op);
      }
      // The op after the last that ran is the one that faulted.
      if (subject.run() && !ran_.contains(op)) break;
    }
  }

  // Delta debugging: drops runs of ops, from half of them down to single ones.
  void Bisect() {
    for (size_t run = std::max<size_t>(kept_.size() / 2, 1); kept_.size() > 1; run /= 2) {
      for (size_t end = kept_.size(); end > 0 && kept_.size() > 1;) {
        const size_t begin = end - std::min(end, run);
        OpList fewer = kept_;
        fewer.erase(fewer.begin() + begin, fewer.begin() + end);
        if (Offer(fewer, {})) kept_ = std::move(fewer);
        end = begin;
      }
      if (run == 1) break;
    }
  }

  bool OfferAll() { return Offer(kept_, {}); }

  void Trim() {
    Style style;
    for (bool Style::* const option : {&Style::returns_only_ends, &Style::takes_weights}) {
      style.*option = true;
      style.*option = Offer(kept_, style);
    }
  }

  // Leaves one op out of a region, and lets an operand of the same type stand in for its result.
  void BypassInnerOp() {
    const int gains = referee_.gains();
    for (const ir::Op* outer : kept_) {
      ir::Walk(*outer, [&](const ir::Op& op) {
        if (&op == outer || op.results.size() != 1 || op.is_implied()) return;
        for (const ir::Value* operand : op.operands) {
          const bool fits = operand->type == op.results[0]->type || op.results[0]->use_count == 0;
          if (fits && referee_.gains() == gains)
            Offer(kept_, {.bypassed = &op, .stand_in = operand});
        }
      });
    }
  }

  const OpList& kept() const { return kept_; }

 private:
  struct Style {
    // By default it also returns what the ops that were dropped used, as that may decide fusion.
    bool returns_only_ends = false;
    bool takes_weights = false;  // Whether constant tensors become inputs.
    const ir::Op* bypassed = nullptr;
    const ir::Value* stand_in = nullptr;
  };

  struct Write {
    const ir::Op* op;
    Tensor contents;
  };

  void See(const api::Event& event) {
    values_.See(event);
    if (event.is_argument() || event.op().parent != &block_) return;
    if (!ran_.insert(&event.op()).second) {  // The block runs again.
      ran_ = {&event.op()};
      writes_.clear();
    }
    for (const ir::Value* buffer : event.written()) {
      writes_[buffer].push_back({&event.op(), CopyOfValue(event, *buffer)});
    }
  }

  bool Offer(const OpList& ops, const Style& style) {
    return !ops.empty() && referee_.Offer([&] { return Make(ops, style); });
  }

  Candidate Make(const OpList& ops, const Style& style) const {
    const auto ends_at = [&](const ir::Value& value) {
      if (subject_.IsFree(*value.op) && !(style.takes_weights && IsWeight(value))) return false;
      return rules_.passed.Allows(value) && rules_.may_replace(value);
    };
    Slice slice = rules_.may_change_values ? subject_.Cut(block_, ops, ends_at)
                                           : CutWithWriters(subject_, block_, ops, ends_at);
    slice.results = ResultsOf(slice, style);
    std::vector<Tensor> inputs;
    for (const ir::Value* argument : slice.arguments) {
      // Weights without data have to be inputs, but nothing forces a cut into a loop or a call.
      if (&block_ != &subject_.body() && !rules_.passed.Allows(*argument)) {
        FailInvalid("the original passes nothing like %{}", argument->name);
      }
      inputs.push_back(InputFor(*argument, slice));
    }
    return CandidateOf(subject_, slice, std::move(inputs),
                       {.bypassed = style.bypassed, .stand_in = style.stand_in});
  }

  ValueList ResultsOf(const Slice& slice, const Style& style) const {
    absl::flat_hash_map<const ir::Value*, int> inner_uses;
    for (const ir::Op* outer : slice.ops) {
      ir::Walk(*outer, [&](const ir::Op& op) {
        for (const ir::Value* operand : op.operands) ++inner_uses[operand];
      });
    }
    ValueList results;
    for (const ir::Op* op : slice.ops) {
      if (subject_.IsFree(*op)) continue;
      for (const ir::Value* value : op->results) {
        const int uses = inner_uses[value];
        if (uses < value->use_count && !(uses > 0 && style.returns_only_ends) &&
            rules_.passed.Allows(*value)) {
          results.push_back(value);
        }
      }
    }
    return results;
  }

  // A buffer holds what it did before the slice's first use of it.
  Tensor InputFor(const ir::Value& argument, const Slice& slice) const {
    Tensor input = values_.Of(argument);
    const auto writes = writes_.find(&argument);
    if (writes == writes_.end()) return input;
    const ir::Op* user = *std::ranges::find_if(slice.ops, [&](const ir::Op* op) {
      return std::ranges::count(analysis::Uses(*op), &argument) > 0;
    });
    for (const Write& write : writes->second) {
      if (write.op->begin < user->begin) input = write.contents;
    }
    return input;
  }

  const Subject& subject_;
  const ir::Block& block_;
  const DropRules& rules_;
  Referee& referee_;
  ValueSampler values_;
  absl::flat_hash_set<const ir::Op*> ran_;
  absl::flat_hash_map<const ir::Value*, std::vector<Write>> writes_;
  OpList kept_;
};

}  // namespace

void DropOps(const Subject& subject, const DropRules& rules, Referee& referee) {
  const int gains = referee.gains();
  const auto has_gained = [&] { return referee.gains() > gains; };
  const std::span<const ir::Block* const> blocks = subject.function().body->blocks;
  // The values of a later block come from branches, which a slice cannot follow.
  for (const ir::Block* block : blocks.first(rules.may_change_values ? blocks.size() : 1)) {
    BlockCutter cutter(subject, *block, rules, referee);
    cutter.Bisect();
    if (!has_gained()) cutter.OfferAll();
    if (!has_gained()) cutter.Trim();
    if (has_gained() || !rules.may_change_values) return;
    for (const ir::Op* op : cutter.kept()) {
      for (const ir::Block* inner : BlocksRunBy(subject.facts(), *op)) {
        BlockCutter(subject, *inner, rules, referee).OfferAll();
        if (has_gained()) return;
      }
    }
    cutter.BypassInnerOp();
    if (has_gained()) return;
  }
}

void KeepOneWrongResult(const Subject& subject, Referee& referee) {
  if (!subject.run() || subject.run()->observation().calls.empty() ||
      subject.function().body->blocks.size() > 1) {
    return;
  }
  const ir::Block& body = subject.body();
  const ir::ValueSpan returned = body.terminator().operands;
  const std::vector<Tensor>& actual = subject.run()->observation().calls[0].effects.results;
  if (actual.size() != subject.expected().size()) return;
  const std::vector<Tolerance> tolerances = subject.TolerancesFor(actual);
  for (const ResultMismatch& wrong : CompareResults(actual, subject.expected(), tolerances)) {
    if (wrong.index >= std::ssize(returned) || returned[wrong.index]->op == nullptr) continue;
    referee.Offer([&] {
      Slice slice =
          CutWithWriters(subject, body, {returned[wrong.index]->op}, [](auto&) { return false; });
      slice.results = {returned[wrong.index]};
      ValueSampler values(slice.arguments);
      subject.run()->Watch(0, [&](const api::Event& event) { values.See(event); });
      Candidate candidate = CandidateOf(subject, slice, values.Of(slice.arguments));
      Answers answers = OwnAnswers(candidate, Engine::kInterpreter, referee.settings()).value();
      if (!std::ranges::equal(answers.results, std::array{actual[wrong.index]}, HaveSameBits)) {
        FailInvalid("alone, these ops give another result");
      }
      const Tolerance tolerance = tolerances[wrong.index];
      candidate.answers = {
          .run = answers.run,
          .results = {subject.expected()[wrong.index]},
          .source = fmt::format("result {} of: {}", wrong.index, subject.manifest().source),
          .tolerance = [tolerance](ElementType, Tolerance) { return tolerance; }};
      return candidate;
    });
  }
}

}  // namespace runir::tools::reduce

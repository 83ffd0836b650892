#include "parser/parse.h"

#include <algorithm>
#include <memory>
#include <ranges>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "parser/callers.h"
#include "parser/fragment.h"
#include "parser/invalid_ir.h"
#include "parser/line_kinds.h"
#include "parser/op_parser.h"
#include "parser/overlay.h"
#include "parser/verifier.h"
#include "src/ir/arena.h"

namespace runir::parser {
namespace {

using OpList = std::vector<const ir::Op*>;

// Whether it belongs in a module, as opposed to a function.
bool IsDeclaration(const ir::Op* op) {
  if (!op->results.empty() || !op->operands.empty()) return false;
  return op->is_module() || op->name == "util.initializer" || op->Find("sym_name") ||
         op->name == "torch.global_slot.module_initializer";
}

bool HoldsCode(const ir::Op* op) {
  if (op->is_module()) return std::ranges::any_of(op->body().ops, HoldsCode);
  return op->name == "func.func" && !op->region().empty();
}

class ModuleReader {
 public:
  explicit ModuleReader(ir::Module::Contents& contents)
      : contents_(contents), p_(contents.source, *contents.arena) {}

  void Read(std::span<const Stretch> stretches, ResourceTables resources) {
    OpList ops = ReadBase(stretches.front());
    GatherFragment(ops);
    if (stretches.size() > 1) {
      Overlay overlay(p_, ops);
      for (const Stretch& stretch : stretches.subspan(1)) {
        p_.names().Clear();
        overlay.Lay(ReadStretch(stretch), stretch.symbol);
      }
      overlay.Finish();
    }
    if (stretches.back().gets_replayers) {
      AddReplayers(p_, ops);
    } else if (stretches.back().first_dump) {
      AddLaterDispatchCallers(p_, ops, stretches.back().first_dump);
    } else {
      AddDispatchCallers(p_, ops);
    }
    AddLlvmCallers(p_, ops);
    MakeRoot(ops);
    p_.BindResources(resources);
    p_.atomic_kinds().Renumber(p_.make());
    contents_.spans = std::move(p_.spans());
  }

  Outline ReadOutline(const Stretch& stretch) {
    Outline outline;
    for (const ir::Op* op : ReadBase(stretch)) {
      const ir::TextRange range = {op->begin, op->end};
      const Symbol symbol = IsDeclaration(op) ? DefinedSymbol(p_.source(), range) : Symbol();
      const bool is_global = !symbol.name.empty() && Contains(op->name, "global");
      outline.ops.push_back({range, symbol, is_global, op->is_module()});
    }
    outline.aliases = std::move(aliases_);
    return outline;
  }

  bool has_guessed() const { return p_.has_guessed(); }

 private:
  // The ops of the stretch, or those of the one module that it holds.
  OpList ReadBase(const Stretch& stretch) {
    OpList ops = ReadStretch(stretch);
    if (ops.size() != 1 || !ops[0]->is_module()) return ops;
    contents_.root = &Mutable(ops[0]);
    return {contents_.root->body().ops.begin(), contents_.root->body().ops.end()};
  }

  OpList ReadStretch(const Stretch& stretch) {
    OpList ops;
    for (const ir::TextRange& range : stretch.ranges) {
      p_.SetRange(range);
      if (stretch.kind == Stretch::Kind::kRecords) {
        ReadRecord(ops);
      } else if (stretch.kind == Stretch::Kind::kItems) {
        ReadItem(ops);
      } else {
        ReadText(ops);
      }
    }
    if (stretch.kind == Stretch::Kind::kRecords) OrderRecords(ops);
    return ops;
  }

  void ReadText(OpList& ops) {
    int64_t next_ir_line = -1;
    while (!p_.AtEnd()) {
      const int64_t start = p_.offset();
      if (start >= next_ir_line && !ops.empty() && !LooksLikeIr(p_.rest()) && !p_.At('%')) {
        next_ir_line = NextIrLine(p_, start);
        if (next_ir_line == p_.range_end() && p_.AtNewLine()) break;
      }
      const bool is_metadata = p_.At("{-#");
      try {
        ReadItem(ops);
      } catch (Error& error) {
        error.LocateAt({start});
        const bool is_cut = is_metadata ? p_.ran_out() || IsCutInsideBraces(p_)
                                        : !ops.empty() && IsCutAt(p_, error.origin().offset);
        if (error.kind() != ErrorKind::kInvalid || !is_cut) throw;
        p_.names().ForgetUsesFrom(start);
        contents_.is_cut = true;
        break;
      }
    }
    if (p_.cut_function() != nullptr) contents_.cut_function = p_.cut_function();
    contents_.is_cut |= p_.TakeCut();
  }

  void ReadItem(OpList& ops) {
    if (p_.At("{-#")) {
      p_.ParseFileMetadata();
    } else if (p_.At('#') || p_.At('!')) {
      const int64_t start = p_.offset();
      const std::string_view name =
          p_.rest().substr(0, 1 + LeadingName(p_.rest().substr(1)).size());
      p_.ParseAliasDefinition();
      aliases_[name] = {start, p_.token_end()};
    } else if (p_.At('}') && has_loose_ops_) {
      SkipStrayClose(ops);
    } else if (p_.At('^') && !has_loose_ops_) {
      // The arguments of a fragment's block are undefined values like any others.
      p_.ParsePrefixedName();
      if (p_.At('(')) p_.ParseArguments();
      p_.Expect(':');
    } else {
      ops.push_back(p_.ParseOp());
      has_loose_ops_ |= !IsDeclaration(ops.back());
    }
  }

  // The text began inside a region. Unless that is a function's, the ops so far are of no use.
  void SkipStrayClose(OpList& ops) {
    const std::string_view last = ops.empty() ? std::string_view() : ops.back()->name;
    const bool continues = LooksLikeIrAfterLine() && IsTerminator(last) && last != "func.return";
    if (continues) {
      contents_.notes.push_back(
          fmt::format("the text starts inside an op, so it is read from line {}",
                      p_.source().Locate(p_.offset()).line + 1));
      std::erase_if(ops, [](const ir::Op* op) { return !IsDeclaration(op); });
      p_.names().Clear();
    }
    p_.SetRange({std::min(p_.source().NextLine(p_.offset()), p_.range_end()), p_.range_end()});
  }

  bool LooksLikeIrAfterLine() const {
    const int64_t next = NextIrLine(p_, p_.offset());
    return !SkipSpaces(p_.source().text({next, p_.range_end()})).starts_with('}') &&
           next < p_.range_end();
  }

  void ReadRecord(OpList& ops) {
    const int64_t start = p_.offset();
    if (p_.At('%') && p_.names().IsDefined(LeadingName(p_.rest().substr(1)))) return;
    try {
      const ir::Op* op = p_.ParseOp();
      const std::string_view symbol = op->symbol();
      if (!p_.TakeCut() && !op->is_module() && (symbol.empty() || symbols_.insert(symbol).second)) {
        ops.push_back(op);
      }
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kInvalid) throw;
      p_.TakeCut();
      p_.names().ForgetUsesFrom(start);
      if (skipped_records_++ == 0) first_skipped_ = start;
    }
  }

  // A pass may visit an op before those that feed it. Only the last return is kept, at the end.
  void OrderRecords(OpList& ops) {
    absl::flat_hash_set<const ir::Op*> waiting(ops.begin(), ops.end());
    OpList ordered;
    const ir::Op* exit = nullptr;
    std::vector<std::pair<const ir::Op*, bool>> stack;  // With whether its feeders are placed.
    for (const ir::Op* op : std::views::reverse(ops)) stack.emplace_back(op, false);
    while (!stack.empty()) {
      const auto [op, is_ready] = stack.back();
      stack.pop_back();
      if (is_ready && IsTerminator(op->name)) {
        if (op->name == "func.return") exit = op;
      } else if (is_ready) {
        ordered.push_back(op);
      } else if (waiting.erase(op) != 0) {
        stack.emplace_back(op, true);
        ir::Walk(*op, [&](const ir::Op& user) {
          for (const ir::Value* operand : user.operands) stack.emplace_back(operand->op, false);
        });
      }
    }
    if (exit != nullptr) ordered.push_back(exit);
    ops = std::move(ordered);
    if (skipped_records_ == 0) return;
    contents_.notes.push_back(
        fmt::format("skipped {} logged op{} that could not be read, from line {}", skipped_records_,
                    skipped_records_ == 1 ? "" : "s", p_.source().Locate(first_skipped_).line));
  }

  // Beside functions, ops that need no inputs are the module's own, as in a torch object graph.
  void GatherFragment(OpList& ops) {
    const bool stands_alone =
        std::ranges::none_of(ops, HoldsCode) || !p_.names().UndefinedUses().empty();
    const auto loose = std::ranges::stable_partition(ops, IsDeclaration);
    if (loose.empty() || !stands_alone) return p_.names().ExpectAllDefined();
    const bool is_main_taken = std::ranges::count(ops, "main", &ir::Op::symbol) != 0;
    contents_.fragment = MakeFragment(p_, is_main_taken ? "fragment" : "main", loose);
    ops.erase(loose.begin(), loose.end());
    ops.push_back(contents_.fragment);
  }

  void MakeRoot(const OpList& ops) {
    if (contents_.root != nullptr) {
      Mutable(&contents_.root->body()).ops = p_.arena().Copy(ops);
      return;
    }
    OpDraft root = {.name = "builtin.module",
                    .offset = ops.empty() ? p_.offset() : ops.front()->begin,
                    .regions = {p_.MakeRegion({}, ops)}};
    contents_.root = p_.MakeOp(root);
  }

  ir::Module::Contents& contents_;
  OpParser p_;
  ir::TextMap<ir::TextRange> aliases_;
  bool has_loose_ops_ = false;
  absl::flat_hash_set<std::string_view> symbols_;  // Of the records so far.
  int skipped_records_ = 0;
  int64_t first_skipped_ = 0;
};

// It fails if a symbol is defined twice.
ir::ModulePtr MakeModule(ir::Module::Contents contents) {
  try {
    return std::make_shared<const ir::Module>(std::move(contents));
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kInvalid) throw;
    throw InvalidIr(error.message(), error.origin());
  }
}

}  // namespace

ResourceTable ParseResources(ir::SourcePtr source, ir::TextRange section) {
  if (section.size() == 0) return {};
  ir::Arena arena;
  AttributeParser parser(source, arena);
  parser.SetRange(section);
  parser.ParseFileMetadata();
  source->ReleasePages(section);
  return parser.resources();
}

Outline ParseOutline(ir::SourcePtr source, std::vector<ir::TextRange> ranges) {
  ir::Module::Contents contents = {.source = source, .arena = std::make_unique<ir::Arena>()};
  const Stretch stretch = {.ranges = std::move(ranges)};
  Outline outline = ModuleReader(contents).ReadOutline(stretch);
  for (const ir::TextRange range : stretch.ranges) source->ReleasePages(range);
  return outline;
}

ir::ModulePtr ParseModule(ir::SourcePtr source, std::span<const Stretch> stretches,
                          std::vector<std::string> notes, ResourceTables resources) {
  if (stretches.empty()) FailInternal("there is no text to parse");
  ir::Module::Contents contents = {
      .source = source, .arena = std::make_unique<ir::Arena>(), .notes = std::move(notes)};
  ModuleReader reader(contents);
  try {
    reader.Read(stretches, resources);
    ir::ModulePtr module = MakeModule(std::move(contents));
    Verify(*module);
    for (const Stretch& stretch : stretches) {
      for (const ir::TextRange range : stretch.ranges) source->ReleasePages(range);
    }
    return module;
  } catch (const InvalidIr& error) {
    // A wrong guess at an op's syntax can lose a definition, or mistake a scope.
    if (reader.has_guessed()) throw error.WithoutBlame();
    throw;
  }
}

}  // namespace runir::parser

#include "parser/document.h"

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <string_view>
#include <system_error>
#include <utility>

#include "parser/characters.h"
#include "parser/find/found_dump.h"
#include "parser/find/lines.h"
#include "parser/find/load.h"
#include "parser/find/scanner.h"
#include "parser/find/text.h"
#include "parser/invalid_ir.h"
#include "parser/parse.h"
#include "parser/pass_log.h"
#include "runtime/error.h"

namespace runir::parser {
namespace {

using Setting = FoundDump::Setting;

[[noreturn]] void FailWithoutIr(const ir::Source& source) {
  const std::string_view text = SkipSpaces(source.text());
  if (text.empty()) FailInvalid("'{}' is empty", source.name());
  FailInvalid("found no MLIR in '{}': no line starts a module, a function or an op. It begins:\n{}",
              source.name(), source.Excerpt(text.data() - source.text().data()));
}

// Where the IR came from, unless that is plain.
std::vector<std::string> DescribeOrigin(const ir::Source& source, const FoundDump& found) {
  const auto line = [&source](int64_t offset) { return source.Locate(offset).line; };
  std::vector<std::string> notes;
  if (found.setting == Setting::kQuoted || found.setting == Setting::kEchoed) {
    notes.push_back(
        fmt::format("read the op that a message quotes on line {}", line(found.dump.offset)));
  } else if (found.setting == Setting::kDebugRecords) {
    notes.push_back(fmt::format("read the {} ops that a --debug log shows from line {}",
                                found.ranges.size(), line(found.dump.offset)));
  } else if (found.setting == Setting::kAlone && found.is_amid_prose) {
    notes.push_back(fmt::format("read the IR on lines {} to {}, and not the text around it",
                                line(found.ranges.front().begin),
                                line(found.ranges.back().end - 1)));
  }
  if (found.lacks_cut_line) notes.emplace_back("the last line is cut short, and was left out");
  if (found.first_gap >= 0) {
    notes.push_back(fmt::format("passed over text between the ops that is not IR, first on line {}",
                                line(found.first_gap)));
  }
  return notes;
}

std::string DescribeLayers(const Layers& layers) {
  const FoundDump& top = *layers.dumps.back();
  std::string text =
      fmt::format("dump {} shows only {}@{}:", top.dump.number,
                  top.symbol.kind == Symbol::Kind::kInitializer ? "the initializer of "
                  : top.symbol.name == top.symbol.scope         ? "a part of "
                                                                : "",
                  top.symbol.name);
  const size_t others = layers.dumps.size() - 1;
  if (layers.module != nullptr && layers.module < &top) {
    return fmt::format("{} the rest of the module is from dump {}{}", text,
                       layers.module->dump.number, others > 0 ? " and later ones" : "");
  }
  if (others > 0) {
    text += fmt::format(" the functions around it are from dump {}{}{}",
                        layers.dumps.front()->dump.number, others > 1 ? " and later ones" : "",
                        layers.module != nullptr ? ", and" : "");
  }
  if (layers.module == nullptr) return text;
  return fmt::format("{} its globals are from dump {}", text, layers.module->dump.number);
}

// Several initializers may go by one name, and the dump of one would then be left out.
void ExpectInitializerPlaced(const ir::Module& module, const FoundDump& found) {
  const auto is_from_dump = [&](const ir::Function& initializer) {
    return initializer.op->offset >= found.dump.offset &&
           initializer.op->offset < found.ranges.back().end;
  };
  if (!found.is_one_symbol() || found.symbol.kind != Symbol::Kind::kInitializer) return;
  if (std::ranges::any_of(module.initializers(), is_from_dump)) return;
  FailAt(ErrorKind::kUnsupported, {found.ranges.front().begin},
         "several initializers set @{}, and the log does not tell which this is",
         found.symbol.name);
}

ir::ModulePtr ParseLayers(const ir::SourcePtr& source, const Layers& layers,
                          std::vector<std::string> notes,
                          const std::function<const ir::Module*()>& first_dump) {
  std::vector<Stretch> stretches;
  if (layers.module != nullptr) stretches.push_back(layers.base);
  for (const FoundDump* layer : layers.dumps) {
    const bool has_records = layer->setting == Setting::kDebugRecords;
    stretches.push_back(
        {has_records ? Stretch::Kind::kRecords : Stretch::Kind::kText, layer->ranges,
         layer->setting == Setting::kUnderPass && layer->dump.number > 1 ? first_dump : nullptr,
         layer->symbol, layers.gets_replayers});
  }
  if (stretches.size() > 1) notes.push_back(DescribeLayers(layers));
  const FoundDump& top = *layers.dumps.back();
  try {
    return ParseModule(source, stretches, notes, layers.resources);
  } catch (const Error& error) {
    // What is left of the last line may look like a whole op, and a wrong one.
    ir::TextRange& range = stretches.back().ranges.back();
    const size_t newline = TrimEnd(source->text(range)).rfind('\n');
    const bool is_line_whole = source->text(range).ends_with(">\n");
    const bool may_end_in_op = top.dump.is_cut && !top.lacks_cut_line && !is_line_whole;
    if (!may_end_in_op || error.kind() != ErrorKind::kInvalid || newline == kNowhere) throw;
    range.end = range.begin + static_cast<int64_t>(newline) + 1;
    return ParseModule(source, stretches, std::move(notes), layers.resources);
  }
}

}  // namespace

struct Document::State {
  explicit State(LoadedText loaded)
      : source(std::move(loaded.source)),
        notes(std::move(loaded.notes)),
        found(FindDumps(*source)),
        log(source, found) {
    if (found.empty()) FailWithoutIr(*source);
    for (const FoundDump& each : found) dumps.push_back(each.dump);
    // Touching the ends of each blob has mapped the pages around them.
    if (!source->blobs().empty()) source->ReleasePages({0, std::ssize(source->text())});
  }

  const FoundDump& Find(int number) const {
    if (number < 1 || number > std::ssize(found)) {
      FailInvalid("there is no dump {}: '{}' holds {}", number, source->name(), found.size());
    }
    return found[number - 1];
  }

  ir::ModulePtr Parse(const FoundDump& dump, Reach reach) const {
    std::vector<std::string> remarks = DescribeOrigin(*source, dump);
    const auto first_dump = [this] { return LoneFirstDump(); };
    if (dump.is_one_symbol() && reach != Reach::kAlone) {
      try {
        ir::ModulePtr module = ParseLayers(source, log.LayersAt(dump, reach), remarks, first_dump);
        ExpectInitializerPlaced(*module, dump);
        return module;
      } catch (const Error& error) {
        // A pass that the log does not show may have changed the rest since it was printed.
        const int64_t offset = error.origin().offset;
        const bool is_own = offset >= dump.dump.offset && offset <= dump.ranges.back().end;
        if (is_own || error.kind() == ErrorKind::kLimit || !dump.symbol.scope.empty()) throw;
        remarks.push_back(
            fmt::format("dump {} is read alone: the dumps around it do not fit it ({})",
                        dump.dump.number, error.message()));
      }
    }
    return ParseLayers(source, log.LayersAt(dump, Reach::kAlone), std::move(remarks), first_dump);
  }

  // Null unless it is a dispatch without host code.
  const ir::Module* LoneFirstDump() const {
    std::call_once(first_parsed, [this] {
      try {
        ir::ModulePtr module = Parse(found.front(), Reach::kWhole);
        if (std::ranges::count(module->op_names(), "hal.executable.run") > 0)
          lone_first = std::move(module);
      } catch (const Error& error) {
        if (error.kind() == ErrorKind::kLimit) throw;
      }
    });
    return lone_first.get();
  }

  // Given that it is InvalidIr within `reach`. The fault may be in what the text lacks, or in a
  // callee that is older than the dump.
  bool IsInvalidAlone(const FoundDump& dump, Reach reach) const {
    if (dump.dump.is_cut || dump.first_gap >= 0) return false;
    if (!dump.is_one_symbol() || reach == Reach::kAlone) return true;
    try {
      Parse(dump, Reach::kAlone);
      return false;
    } catch (const Error& error) {
      return dynamic_cast<const InvalidIr*>(&error) != nullptr;
    }
  }

  ir::SourcePtr source;
  std::vector<std::string> notes;
  std::vector<FoundDump> found;
  PassLog log;
  std::vector<Dump> dumps;
  mutable std::once_flag first_parsed;
  mutable ir::ModulePtr lone_first;
};

Document Document::Open(const std::string& path) {
  std::error_code ignored;
  const bool is_folder = path != "-" && std::filesystem::is_directory(path, ignored);
  return Document(
      std::make_shared<State>(is_folder ? LoadFolder(path) : Load(ir::Source::Open(path))));
}

Document Document::FromText(std::string name, std::string text) {
  return Document(std::make_shared<State>(
      Load(std::make_shared<ir::Source>(std::move(name), std::move(text)))));
}

const ir::Source& Document::source() const { return *state_->source; }

std::span<const Dump> Document::dumps() const { return state_->dumps; }

std::span<const std::string> Document::notes() const { return state_->notes; }

ir::ModulePtr Document::Parse(int number, Reach reach) const {
  const FoundDump& found = state_->Find(number);
  if (!found.has_ops()) {
    FailAt(ErrorKind::kInvalid, {found.dump.offset}, "dump {} has no IR under its header", number);
  }
  try {
    return state_->Parse(found, reach);
  } catch (const InvalidIr& error) {
    if (!state_->IsInvalidAlone(found, reach)) throw error.WithoutBlame();
    throw;
  }
}

bool Document::HaveSameText(int first, int second) const {
  const std::vector<ir::TextRange>& a = state_->Find(first).ranges;
  const std::vector<ir::TextRange>& b = state_->Find(second).ranges;
  const auto text = [this](ir::TextRange range) { return TrimEnd(source().text(range)); };
  // Sizes tell most dumps apart, without reading their weights.
  const auto size = [&](ir::TextRange range) { return text(range).size(); };
  if (!std::ranges::equal(a, b, {}, size, size)) return false;
  const bool are_same = std::ranges::equal(a, b, {}, text, text);
  source().ReleasePages(RangeOf(first));
  source().ReleasePages(RangeOf(second));
  return are_same;
}

ir::TextRange Document::RangeOf(int number) const {
  const FoundDump& found = state_->Find(number);
  return {found.dump.offset, found.ranges.empty() ? found.dump.offset : found.ranges.back().end};
}

int64_t Document::FindReportedError() const {
  std::vector<ir::TextRange> code;
  for (const FoundDump& found : state_->found) {
    code.insert(code.end(), found.ranges.begin(), found.ranges.end());
  }
  std::ranges::sort(code, {}, &ir::TextRange::begin);
  code.push_back({std::ssize(source().text()), std::ssize(source().text())});
  int64_t offset = 0;
  for (const ir::TextRange range : code) {
    for (; offset < range.begin; offset = source().NextLine(offset)) {
      const std::string_view line =
          SkipSpaces(source().LineFrom(offset).substr(0, range.begin - offset));
      if (!line.starts_with("//") && ReportsError(line)) return offset;
    }
    offset = std::max(offset, range.end);
  }
  return -1;
}

}  // namespace runir::parser

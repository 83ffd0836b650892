#include "parser/document.h"

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#include "parser/characters.h"
#include "parser/find/found_dump.h"
#include "parser/find/load.h"
#include "parser/find/overlay.h"
#include "parser/find/scanner.h"
#include "parser/find/text.h"
#include "parser/parse.h"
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

std::string DescribeLayers(std::span<const FoundDump* const> layers) {
  const FoundDump& top = *layers.back();
  const FoundDump& base = *layers.front();
  const char* const rest =
      base.has_module ? "the rest of the module is" : "the functions around it are";
  return fmt::format("dump {} shows only @{}: {} from dump {}{}", top.dump.number, top.symbol, rest,
                     base.dump.number, layers.size() > 2 ? " and later ones" : "");
}

ir::ModulePtr ParseLayers(const ir::SourcePtr& source, std::span<const FoundDump* const> layers,
                          ir::TextRange later_resources, std::vector<std::string> notes) {
  std::vector<Stretch> stretches;
  for (const FoundDump* layer : layers) {
    const bool has_records = layer->setting == Setting::kDebugRecords;
    stretches.push_back(
        {has_records ? Stretch::Kind::kRecords : Stretch::Kind::kText, layer->ranges});
  }
  if (later_resources.size() > 0) {
    stretches.front().ranges.insert(stretches.front().ranges.begin(), later_resources);
  }
  if (!layers.back()->dump.is_cut || layers.back()->lacks_cut_line)
    return ParseModule(source, stretches, std::move(notes));
  try {
    return ParseModule(source, stretches, notes);
  } catch (const Error& error) {
    // What is left of the last line may look like a whole op, and a wrong one.
    ir::TextRange& range = stretches.back().ranges.back();
    const size_t newline = TrimEnd(source->text(range)).rfind('\n');
    if (error.kind() != ErrorKind::kInvalid || newline == kNowhere) throw;
    range.end = range.begin + static_cast<int64_t>(newline) + 1;
    return ParseModule(source, stretches, std::move(notes));
  }
}

}  // namespace

struct Document::State {
  explicit State(LoadedText loaded)
      : source(std::move(loaded.source)),
        notes(std::move(loaded.notes)),
        found(FindDumps(*source)) {
    if (found.empty()) FailWithoutIr(*source);
    for (const FoundDump& each : found) dumps.push_back(each.dump);
    // Touching the ends of each blob has mapped the pages around them.
    if (!source->blobs().empty()) source->ReleasePages({0, std::ssize(source->text())});
  }

  ir::SourcePtr source;
  std::vector<std::string> notes;
  std::vector<FoundDump> found;
  std::vector<Dump> dumps;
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

ir::ModulePtr Document::Parse(int number) const {
  if (number < 1 || number > std::ssize(state_->found)) {
    FailInvalid("there is no dump {}: '{}' holds {}", number, source().name(), dumps().size());
  }
  const FoundDump& found = state_->found[number - 1];
  if (!found.has_ops()) {
    FailAt(ErrorKind::kInvalid, {found.dump.offset}, "dump {} has no IR under its header", number);
  }
  const std::vector<const FoundDump*> layers = FindLayers(source(), state_->found, number - 1);
  std::vector<std::string> notes = DescribeOrigin(source(), found);
  const ir::TextRange resources = FindLaterResources(state_->found, number - 1);
  if (layers.size() > 1) {
    notes.push_back(DescribeLayers(layers));
    try {
      return ParseLayers(state_->source, layers, resources, notes);
    } catch (const Error& error) {
      // A pass that the log does not show may have changed the rest since it was printed.
      if (error.kind() == ErrorKind::kLimit || error.origin().offset >= found.dump.offset) throw;
      notes.back() = fmt::format("dump {} is read alone: the dumps before it do not fit it ({})",
                                 number, error.message());
    }
  }
  return ParseLayers(state_->source, std::span(layers).last(1), resources, std::move(notes));
}

}  // namespace runir::parser

#include "parser/find/load.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>
#include <utility>

#include "parser/find/blobs.h"
#include "parser/find/cleanup.h"
#include "parser/find/text.h"
#include "runtime/error.h"
#include "runtime/formats/file_kind.h"
#include "runtime/formats/inflate.h"
#include "runtime/memory_limit.h"
#include "runtime/text.h"

namespace runir::parser {
namespace {

namespace fs = std::filesystem;

// "3_0_cse.mlir" has a counter for each level of nesting, and "name.2.abi.mlir" a phase's number.
std::vector<int64_t> SequenceNumbers(std::string_view file_name) {
  std::vector<int64_t> numbers;
  for (std::string_view rest = file_name; const std::optional<int64_t> number = TakeNumber(rest);) {
    numbers.push_back(*number);
    if (!TakePrefix(rest, "_")) break;
  }
  for (size_t dot = file_name.find('.'); dot != kNowhere; dot = file_name.find('.', dot + 1)) {
    std::string_view rest = file_name.substr(dot + 1);
    const std::optional<int64_t> phase = TakeNumber(rest);
    if (phase && rest.starts_with('.')) numbers = {*phase};
  }
  return numbers;
}

std::vector<std::string> ListDumpFiles(const std::string& folder) {
  std::vector<std::pair<std::vector<int64_t>, std::string>> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().extension() != ".mlir" || !entry->is_regular_file(ignored)) continue;
    std::vector<int64_t> numbers = SequenceNumbers(entry->path().filename().native());
    if (!numbers.empty()) files.emplace_back(std::move(numbers), entry->path().native());
  }
  if (error) FailInvalid("cannot read '{}': {}", folder, error.message());
  if (files.empty()) {
    FailInvalid(
        "'{}' is a folder, and holds no numbered dumps such as --mlir-print-ir-tree-dir "
        "writes. Name one file",
        folder);
  }
  std::ranges::sort(files);
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (auto& file : files) paths.push_back(std::move(file.second));
  return paths;
}

}  // namespace

LoadedText Load(std::shared_ptr<ir::Source> source) {
  const std::string name = source->name();
  std::vector<std::string> notes;
  if (std::optional<Inflated> unzipped = Gunzip(source->text())) {
    if (!unzipped->damage.empty())
      FailInvalid("'{}' is a damaged gzip file: {}", name, unzipped->damage);
    if (unzipped->is_cut) notes.emplace_back("the gzip data ends early: read as far as it goes");
    source = std::make_shared<ir::Source>(name, std::move(unzipped->bytes));
  }
  if (std::optional<std::string> text = WideToUtf8(name, source->text())) {
    source = std::make_shared<ir::Source>(name, *std::move(text));
  }
  RefuseOtherKinds(name, source->text(), WantedFile::kIr);
  source->set_blobs(FindBlobs(*source));

  const auto apply = [&](std::optional<std::string> (*clean)(const ir::Source&)) {
    std::optional<std::string> text = clean(*source);
    if (!text) return false;
    source = std::make_shared<ir::Source>(name, *std::move(text));
    source->set_blobs(FindBlobs(*source));
    return true;
  };
  apply(CleanCharacters);
  apply(UndoEscapes);
  if (apply(BlankLinePrefixes)) {
    // Some of the lines may have a second prefix, as in a quoted reply within a log.
    apply(BlankLinePrefixes);
    notes.emplace_back("ignored the prefix that the lines of IR share");
  }
  return {std::move(source), std::move(notes)};
}

LoadedText LoadFolder(const std::string& path) {
  std::string text;
  std::vector<ir::Source::Part> parts;
  for (std::string& file : ListDumpFiles(path)) {
    const LoadedText loaded = Load(ir::Source::Open(file));
    MemoryLimit::CheckCurrent(text.size() + loaded.source->text().size());
    parts.push_back({std::move(file), std::ssize(text)});
    text += loaded.source->text();
    if (!text.ends_with('\n')) text += '\n';
  }
  std::string note = fmt::format("read {} files in the order of their numbers", parts.size());
  auto source = std::make_shared<ir::Source>(path, std::move(text), std::move(parts));
  source->set_blobs(FindBlobs(*source));
  return {std::move(source), {std::move(note)}};
}

}  // namespace runir::parser

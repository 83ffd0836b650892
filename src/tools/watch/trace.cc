#include "src/tools/watch/trace.h"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "absl/strings/ascii.h"
#include "runir/tensor_io.h"
#include "runir/words.h"
#include "src/analysis/graph.h"
#include "src/tools/graph.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

constexpr char kIndexName[] = "index.csv";
constexpr char kHeader[] = "file,function,value,op,line,shape,type,min,max,mean,not_finite\n";
// A value in a loop may be computed millions of times.
constexpr int64_t kMostSaves = 64;

// The minimum, maximum and mean of the finite elements, and the count of the others.
std::string Summarise(const Tensor& tensor) {
  double least = INFINITY;
  double most = -INFINITY;
  double sum = 0;
  int64_t finite = 0;
  for (int64_t position = 0; position < tensor.element_count(); ++position) {
    const double value = tensor.GetDouble(position);
    if (!std::isfinite(value)) continue;
    least = std::min(least, value);
    most = std::max(most, value);
    sum += value;
    ++finite;
  }
  if (finite == 0) return fmt::format(",,,{}", tensor.element_count());
  return fmt::format("{:.9g},{:.9g},{:.9g},{}", least, most, sum / static_cast<double>(finite),
                     tensor.element_count() - finite);
}

// The files of the trace that `folder` holds, which must otherwise be empty.
FileNames FilesOfOldTrace(const std::string& folder) {
  const FileNames present = NamesIn(folder);
  if (present.empty()) return {};
  std::ifstream index(folder + "/" + kIndexName);
  std::string line;
  // A folder of something else may have an index.csv too.
  if (!std::getline(index, line) || line + "\n" != kHeader) {
    FailInvalid("'{}' holds other files than a trace; name a new or empty folder", folder);
  }
  FileNames files = {kIndexName};
  while (std::getline(index, line)) {
    const std::string name = line.substr(0, line.find(','));
    if (name.ends_with(".npy") && present.contains(name)) files.insert(name);
  }
  return files;
}

// Spreadsheets would take some first characters for the start of a formula, unless a ' comes first.
std::string CsvField(std::string_view name) {
  const std::string text =
      (name.find_first_of("=+-@") == 0 ? "'" : "") + EscapeControlCharacters(name, /*kept=*/"");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string field = "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

}  // namespace

Trace::Trace(const ir::Module& module, const std::string& folder)
    : module_(module),
      name_(folder),
      old_files_(FilesOfOldTrace(folder)),
      folder_(folder),
      index_(kHeader) {}

void Trace::See(const api::Event& event) {
  const ir::Op& op = event.op();
  // Constants are in the text or in the parameters already, and are most of a model's bytes.
  if (!event.is_argument() && op.operands.empty() && op.regions.empty()) return;
  for (const ir::ValueSpan values : {event.defined(), event.written()}) {
    for (const ir::Value* value : values) {
      ++times_[{&op, value}] > kMostSaves ? void(++left_out_) : Save(event, *value);
    }
  }
}

void Trace::Save(const api::Event& event, const ir::Value& value) {
  constexpr size_t kLongestName = 60;
  const Tensor tensor = event.Read(value);
  if (!tensor.has_value()) return;
  std::string name(value.name.substr(0, kLongestName));
  std::ranges::replace_if(name, [](char letter) { return !absl::ascii_isalnum(letter); }, '_');
  const std::string file = fmt::format("{:05}_{}.npy", saved_++, name);
  Check(WriteNpy(folder_ / file, {tensor}));

  const ir::Op& op = event.op();
  const ir::Function* function = analysis::FunctionAround(module_, op);
  std::string shape;
  for (const int64_t extent : tensor.shape()) {
    shape += fmt::format("{}{}", shape.empty() ? "" : "x", extent);
  }
  index_ += fmt::format("{},{},%{},{},{},{},{},{}\n", file,
                        CsvField(function != nullptr ? function->name : ""), value.name,
                        event.is_argument() ? "argument" : CsvField(op.name),
                        module_.source().Locate(std::max<int64_t>(op.offset, 0)).line, shape,
                        tensor.type().ToString(), Summarise(tensor));
}

std::string Trace::Commit() {
  Check(WriteFile(folder_ / kIndexName, index_));
  folder_.Commit(old_files_);
  const std::string note = fmt::format("saved {} in '{}', where {} lists them",
                                       Counted(saved_, "value"), name_, kIndexName);
  if (left_out_ == 0) return note;
  return fmt::format("{}; of a value that is computed again and again, only the first {} are saved",
                     note, kMostSaves);
}

}  // namespace runir::tools

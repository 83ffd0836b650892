#include "tests/fuzz/targets.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "parser/characters.h"
#include "parser/find/blobs.h"
#include "parser/find/load.h"
#include "parser/find/scanner.h"
#include "parser/parse.h"
#include "parser/pass_log.h"
#include "runir/runir.h"
#include "runtime/convert.h"
#include "runtime/error.h"
#include "runtime/formats/gguf.h"
#include "runtime/formats/irpa.h"
#include "runtime/formats/npy.h"
#include "runtime/formats/safetensors.h"
#include "runtime/memory_limit.h"
#include "runtime/tensor_text.h"
#include "src/analysis/writes.h"
#include "src/api/parameter_fit.h"
#include "src/dialects/builtin_ops.h"
#include "src/lower/module_lowering.h"

namespace runir::fuzz {
namespace {

constexpr size_t kMemoryLimit = size_t{4} << 20;
constexpr int64_t kMostBytes = int64_t{1} << 40;
constexpr int64_t kShownElements = 64;
constexpr std::chrono::milliseconds kCallTime(100);

void Require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

void ReadBothEnds(const Constant& constant) {
  std::array<uint64_t, kShownElements> buffer{};
  const int64_t count = std::min(constant.count(), kShownElements);
  constant.Read(0, count, buffer.data());
  constant.Read(constant.count() - count, count, buffer.data());
}

void ReadIr(std::string_view input) {
  const auto source = std::make_shared<ir::Source>("input", std::string(input));
  source->set_blobs(parser::FindBlobs(*source));
  const parser::Stretch stretch = {.ranges = {{0, std::ssize(input)}}};
  try {
    const ir::ModulePtr module = parser::ParseModule(source, {&stretch, 1});
    ir::Walk(module->root(), [&](const ir::Op& op) {
      Require(op.offset <= std::ssize(input), "an op lies in the text");
      for (const ir::Value* operand : op.operands) Require(operand != nullptr, "uses resolve");
      for (const ir::NamedAttribute& named : op.attributes) {
        if (named.value.kind() != ir::AttributeKind::kElements) continue;
        if (const ConstantPtr& data = named.value.AsElements().data) ReadBothEnds(*data);
      }
    });
    static const auto ops = std::make_shared<const lower::OpTable>(dialects::MakeOpTable());
    lower::ModuleLowering(module, ops, analysis::FindWrites({*module, *ops})).FindProblems(nullptr);
  } catch (const Error& error) {
    Require(error.origin().offset <= std::ssize(input), "an error lies in the text");
    source->Excerpt(error.origin().offset);
    throw;
  }
}

template <typename T>
bool Succeeded(const absl::StatusOr<T>& outcome) {
  if (absl::IsInternal(outcome.status())) throw std::logic_error(outcome.status().ToString());
  return outcome.ok();
}

void RunIr(std::string_view input) {
  // The search for inputs that fit can take longer than all else, so both engines share one.
  absl::StatusOr<std::vector<Tensor>> inputs;
  for (const Engine engine : {Engine::kInterpreter, Engine::kJit}) {
    const absl::StatusOr<Program> program = Program::FromText(
        std::string(input),
        {.engine = engine, .threads = 1, .make_up_missing = true, .max_memory = kMemoryLimit});
    if (!Succeeded(program)) return;
    const absl::StatusOr<ProgramInfo> info = program->Inspect();
    if (!Succeeded(info) || info->functions.empty()) return;
    const absl::StatusOr<Function> function = program->GetFunction(info->functions.back().name);
    if (!Succeeded(function)) return;
    if (!inputs.ok()) inputs = function->MakeUpInputs();
    if (!Succeeded(inputs)) return;
    Succeeded(function->Call(*inputs, {.deadline = std::chrono::steady_clock::now() + kCallTime}));
  }
}

void ScanLog(std::string_view input) {
  const parser::LoadedText loaded =
      parser::Load(std::make_shared<ir::Source>("input", std::string(input)));
  const std::string_view text = loaded.source->text();
  const bool is_encoded = input.starts_with("\x1F\x8B") || parser::Contains(input, {"\0", 1}) ||
                          input.starts_with("\xFF\xFE") || input.starts_with("\xFE\xFF");
  if (!is_encoded && !parser::Contains(input, "\r")) {
    Require(std::ranges::count(text, '\n') == std::ranges::count(input, '\n'), "lines are kept");
  }
  const std::vector<parser::FoundDump> dumps = parser::FindDumps(*loaded.source);
  const parser::PassLog log(loaded.source, dumps);
  for (const parser::FoundDump& found : dumps) {
    for (const ir::TextRange range : found.ranges) {
      Require(range.begin >= 0 && range.begin < range.end && range.end <= std::ssize(text),
              "a dump lies in the text");
    }
    for (const parser::Reach reach : {parser::Reach::kWhole, parser::Reach::kConnected}) {
      Require(log.LayersAt(found, reach).dumps.back() == &found, "a dump is its own top layer");
    }
  }
}

void ReadNpy(std::string_view input) {
  for (const NamedArray& array : DecodeNpy(input)) TensorToText(array.tensor, kShownElements);
}

template <auto kDecode>
void ReadParameters(std::string_view input) {
  for (const StoredTensor& stored : kDecode({input, nullptr})) {
    if (stored.tensor.has_value()) TensorToText(stored.tensor, kShownElements);
    for (const ElementType type : {kI1, ElementType::Int(4), kF32}) {
      const int64_t bytes =
          stored.is_untyped ? std::min(api::StoredByteCount(stored), kMostBytes) : 0;
      const int64_t count = IsPacked(type) ? 2 * bytes : bytes / type.bytes();
      if (api::IsReadAsBytes(stored, type, {count})) {
        ReadBothEnds(*api::ConstantFromBytes(stored, type, count));
      }
    }
  }
}

void ReadIndex(std::string_view input) {
  for (const std::string& shard : DecodeSafetensorsIndex(input)) {
    Require(!parser::Contains(shard, "/"), "a shard is beside its index");
  }
}

void ReadInputFlag(std::string_view input) {
  if (parser::Contains(input, "@")) return;  // It would name a file.
  const Tensor tensor = ParseTensorText(input, std::nullopt);
  if (tensor.element_count() > kShownElements) return;
  const std::string text = TensorToText(tensor, kShownElements);
  try {
    Require(TensorToText(ParseTensorText(text, std::nullopt), kShownElements) == text,
            "a printed tensor reads back the same");
  } catch (const Error&) {
    Require(false, "a printed tensor can be read");
  }
}

struct Target {
  std::string_view name;
  void (*read)(std::string_view input);
};

constexpr Target kTargets[] = {{"ir", ReadIr},
                               {"run", RunIr},
                               {"log", ScanLog},
                               {"npy", ReadNpy},
                               {"safetensors", ReadParameters<DecodeSafetensors>},
                               {"index", ReadIndex},
                               {"irpa", ReadParameters<DecodeIrpa>},
                               {"gguf", ReadParameters<DecodeGguf>},
                               {"input", ReadInputFlag}};

}  // namespace

void RunTarget(std::string_view target, std::string_view input) {
  const Target* const found = std::ranges::find(kTargets, target, &Target::name);
  Require(found != std::end(kTargets), "the target exists");
  const auto limit = std::make_shared<MemoryLimit>(kMemoryLimit);
  const MemoryLimit::Scope scope(limit);
  try {
    found->read(input);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kInternal) throw;
  }
}

}  // namespace runir::fuzz

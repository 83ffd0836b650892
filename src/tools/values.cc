// The values of --input and --expected_output.
#include <algorithm>
#include <map>

#include "runir/requests.h"
#include "runir/tensor_io.h"
#include "runir/words.h"
#include "src/tools/status.h"

namespace runir::tools {
namespace {

using Kind = GivenValue::Kind;

constexpr std::string_view kRandomSuffix = "=random";

// Such as "2x3xf32", if the type leaves nothing open.
std::optional<std::string> StaticType(const ValueInfo* target) {
  if (target == nullptr || !target->element_type || !target->shape ||
      std::ranges::count(*target->shape, ValueInfo::kDynamic) > 0) {
    return std::nullopt;
  }
  return Tensor::Wrap(*target->element_type, *target->shape, nullptr).TypeString();
}

class ValueReader {
 public:
  explicit ValueReader(const std::vector<ValueInfo>& targets) : targets_(targets) {}

  void Read(const std::string& text) {
    const ValueInfo* target =
        values_.size() < targets_.size() ? &targets_[values_.size()] : nullptr;
    if (text == "(ignored)" || text == "random") {
      values_.push_back({text == "random" ? Kind::kRandom : Kind::kIgnored});
    } else if (text.ends_with(kRandomSuffix)) {
      values_.push_back({Kind::kRandom, Take(ParseTensorType(text.substr(0, text.rfind('='))))});
    } else if (text.starts_with('@') && text.ends_with(".bin") && StaticType(target)) {
      values_.push_back({Kind::kText, Take(ParseTensor(*StaticType(target) + "=" + text))});
    } else if (text.size() > 1 && text.find_first_of("@+*") == 0 && !ParseTensor(text).ok()) {
      ReadArrays(text[0], text.substr(1));
    } else if (text.find('=') == text.npos && (text.ends_with(".npy") || text.ends_with(".npz"))) {
      FailInvalid("a file's name needs an @ before it: '@{}'", text);
    } else {
      const auto scalar_type = target != nullptr ? target->element_type : std::nullopt;
      values_.push_back({Kind::kText, Take(ParseTensor(text, scalar_type))});
    }
  }

  std::vector<GivenValue> Finish() { return std::move(values_); }

 private:
  struct File {
    std::vector<Tensor> arrays;
    size_t next = 0;
  };

  void ReadArrays(char mode, const std::string& path) {
    const auto [entry, is_new] = files_.try_emplace(path);
    File& file = entry->second;
    if (is_new) file.arrays = Take(ReadNpy(path));
    if (mode == '@') file.next = 0;
    if (file.next == file.arrays.size()) {
      FailInvalid("'{}' holds only {}", path, Counted(file.arrays.size(), "array"));
    }
    const bool takes_all = mode == '*' || (mode == '@' && path.ends_with(".npz"));
    const size_t end = takes_all ? file.arrays.size() : file.next + 1;
    while (file.next < end) values_.push_back({Kind::kArray, file.arrays[file.next++]});
  }

  const std::vector<ValueInfo>& targets_;
  std::map<std::string, File> files_;
  std::vector<GivenValue> values_;
};

}  // namespace
}  // namespace runir::tools

namespace runir {

absl::StatusOr<std::vector<GivenValue>> ReadValues(std::string_view flag,
                                                   const std::vector<std::string>& texts,
                                                   const std::vector<ValueInfo>& targets) {
  tools::ValueReader reader(targets);
  const absl::Status status = tools::Attempt([&] {
    for (const std::string& text : texts) reader.Read(text);
  });
  if (!status.ok()) return api::Reworded(status, status.code(), fmt::format("{}: ", flag));
  return reader.Finish();
}

}  // namespace runir

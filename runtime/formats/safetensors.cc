#include "runtime/formats/safetensors.h"

#include <nlohmann/json.hpp>

#include "runtime/convert.h"
#include "runtime/dims.h"
#include "runtime/element_bits.h"
#include "runtime/error.h"
#include "runtime/float_format.h"

namespace runir {
namespace {

using Json = nlohmann::json;

constexpr size_t kLengthBytes = 8;

std::optional<ElementType> TypeOf(std::string_view dtype) {
  for (const FloatFormat& format : kFloatFormats) {
    const bool is_packed = format.type.bits < 8;
    if (!dtype.empty() && dtype == format.safetensors && !is_packed) return format.type;
  }
  constexpr std::pair<std::string_view, std::string_view> kTypes[] = {
      {"BOOL", "i1"}, {"I8", "i8"},    {"I16", "i16"},  {"I32", "i32"}, {"I64", "i64"},
      {"U8", "ui8"},  {"U16", "ui16"}, {"U32", "ui32"}, {"U64", "ui64"}};
  for (const auto& [known, name] : kTypes) {
    if (dtype == known) return ElementType::Parse(name);
  }
  return std::nullopt;
}

Dims CountsOf(const Json& entry, const char* key) {
  const auto list = entry.find(key);
  if (list == entry.end() || !list->is_array()) FailInvalid("it has no list '{}'", key);
  Dims counts;
  for (const Json& count : *list) {
    if (!count.is_number_unsigned() || count.get<int64_t>() < 0) {
      FailInvalid("its '{}' holds something other than counts", key);
    }
    counts.push_back(count.get<int64_t>());
  }
  return counts;
}

StoredTensor DecodeEntry(const std::string& name, const Json& entry, const FileBytes& data) {
  const auto dtype = entry.find("dtype");
  if (dtype == entry.end() || !dtype->is_string()) FailInvalid("it has no 'dtype'");
  const Dims shape = CountsOf(entry, "shape");
  const Dims range = CountsOf(entry, "data_offsets");
  if (range.size() != 2 || range[0] > range[1] || range[1] > std::ssize(data.bytes)) {
    FailInvalid("its offsets {} lie outside the {} bytes of data: the file may be cut short",
                DimsToString(range), data.bytes.size());
  }
  StoredTensor stored = {name, dtype->get<std::string>()};
  const std::optional<ElementType> type = TypeOf(stored.dtype);
  if (!type) return stored;

  const std::string_view bytes = data.bytes.substr(range[0], range[1] - range[0]);
  const bool usable = std::ssize(bytes) == ElementCount(shape) * type->bytes() &&
                      reinterpret_cast<uintptr_t>(bytes.data()) % type->bytes() == 0 &&
                      !type->is_bool();
  stored.tensor = usable ? Tensor::Wrap(*type, shape, const_cast<char*>(bytes.data()), data.owner)
                         : TensorFromBytes(*type, shape, bytes);
  return stored;
}

}  // namespace

std::vector<StoredTensor> DecodeSafetensors(const FileBytes& file) {
  if (file.bytes.size() <= kLengthBytes || file.bytes[kLengthBytes] != '{') {
    FailInvalid("this is not a safetensors file");
  }
  const uint64_t length = LoadBits(file.bytes.data(), 0, kLengthBytes);
  const std::string_view rest = file.bytes.substr(kLengthBytes);
  if (length > rest.size()) FailInvalid("the safetensors header is cut short");
  const Json header =
      Json::parse(rest.data(), rest.data() + length, nullptr, /*allow_exceptions=*/false);
  if (!header.is_object()) FailInvalid("the safetensors header is not valid JSON");

  const FileBytes data = {rest.substr(length), file.owner};
  std::vector<StoredTensor> tensors;
  for (const auto& [name, entry] : header.get_ref<const Json::object_t&>()) {
    if (name == "__metadata__") continue;
    try {
      tensors.push_back(DecodeEntry(name, entry, data));
    } catch (const Error& error) {
      FailAt(error.kind(), {}, "the tensor '{}' is invalid: {}", name, error.message());
    }
  }
  return tensors;
}

}  // namespace runir

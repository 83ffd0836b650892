#include "runtime/formats/safetensors.h"

#include <nlohmann/json.hpp>

#include "runtime/convert.h"
#include "runtime/dims.h"
#include "runtime/element_bits.h"
#include "runtime/error.h"
#include "runtime/float_format.h"
#include "runtime/formats/json_error.h"

namespace runir {
namespace {

using Json = nlohmann::json;

constexpr size_t kLengthBytes = 8;

std::optional<ElementType> TypeOf(std::string_view dtype) {
  for (const FloatFormat& format : kFloatFormats) {
    if (!dtype.empty() && dtype == format.safetensors) return format.type;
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
  Dims shape = CountsOf(entry, "shape");
  const Dims range = CountsOf(entry, "data_offsets");
  if (range.size() != 2 || range[0] > range[1] || range[1] > std::ssize(data.bytes)) {
    FailInvalid("its offsets {} lie outside the {} bytes of data: the file may be cut short",
                DimsToString(range), data.bytes.size());
  }
  StoredTensor stored = {name, dtype->get<std::string>()};
  const bool is_complex = stored.dtype == "C64";
  if (is_complex) shape.push_back(2);
  const std::optional<ElementType> type = is_complex ? kF32 : TypeOf(stored.dtype);
  const FileBytes bytes = {data.bytes.substr(range[0], range[1] - range[0]), data.owner};
  if (type && IsPacked(*type)) {
    stored.tensor = MappedTensor(kByte, Dims{std::ssize(bytes.bytes)}, bytes);
    stored.is_untyped = true;
  } else if (type && (type->bits >= 8 || type->is_bool())) {
    stored.tensor = MappedTensor(*type, shape, bytes);
  }
  return stored;
}

Json ParseJson(std::string_view text, std::string_view what) {
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    FailInvalid("{} is not valid JSON: {}", what, CauseOf(error));
  }
}

}  // namespace

std::vector<StoredTensor> DecodeSafetensors(const FileBytes& file) {
  if (file.bytes.size() <= kLengthBytes || file.bytes[kLengthBytes] != '{') {
    FailInvalid("this is not a safetensors file");
  }
  const uint64_t length = LoadBits(file.bytes.data(), 0, kLengthBytes);
  const std::string_view rest = file.bytes.substr(kLengthBytes);
  if (length > rest.size()) FailInvalid("the safetensors header is cut short");
  const Json header = ParseJson(rest.substr(0, length), "the safetensors header");

  const FileBytes data = {rest.substr(length), file.owner};
  std::vector<StoredTensor> tensors;
  for (const auto& entry : header.get_ref<const Json::object_t&>()) {
    if (entry.first == "__metadata__") continue;
    NamingTensor(entry.first,
                 [&] { tensors.push_back(DecodeEntry(entry.first, entry.second, data)); });
  }
  return tensors;
}

std::set<std::string> DecodeSafetensorsIndex(std::string_view text) {
  const Json index = ParseJson(text, "it");
  const auto shards = index.find("weight_map");
  if (shards == index.end() || !shards->is_object() || shards->empty()) {
    FailInvalid("it is not the index of a safetensors checkpoint, since it has no \"weight_map\"");
  }
  std::set<std::string> names;
  for (const auto& [key, shard] : shards->get_ref<const Json::object_t&>()) {
    const std::string name = shard.is_string() ? shard.get<std::string>() : "";
    if (name.empty() || name.find('/') != std::string::npos) {
      FailInvalid("the shard of '{}' is not the name of a file beside the index", key);
    }
    names.insert(name);
  }
  return names;
}

}  // namespace runir

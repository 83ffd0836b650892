#include "parser/find/encodings.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "runtime/error.h"
#include "runtime/memory_limit.h"

namespace runir::parser {
namespace {

constexpr std::string_view kGzipMagic = "\x1F\x8B";

struct WideEncoding {
  size_t unit_bytes;
  bool is_big_endian;

  uint32_t Unit(std::string_view bytes, size_t index) const {
    uint32_t unit = 0;
    for (size_t i = 0; i < unit_bytes; ++i) {
      const size_t byte = index * unit_bytes + (is_big_endian ? i : unit_bytes - 1 - i);
      unit = unit << 8 | static_cast<uint8_t>(bytes[byte]);
    }
    return unit;
  }

  // Without a mark, the text must begin with ASCII.
  bool Matches(std::string_view bytes) const {
    constexpr size_t kCheckedUnits = 8;
    if (bytes.size() >= unit_bytes && Unit(bytes, 0) == 0xFEFF) return true;
    if (bytes.size() < kCheckedUnits * unit_bytes) return false;
    for (size_t i = 0; i < kCheckedUnits; ++i) {
      if (Unit(bytes, i) < '\t' || Unit(bytes, i) > '~') return false;
    }
    return true;
  }
};

constexpr WideEncoding kWideEncodings[] = {{4, false}, {4, true}, {2, false}, {2, true}};

void AppendUtf8(uint32_t code, std::string& text) {
  if (code > 0x10FFFF) code = 0xFFFD;
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr uint8_t kLeads[] = {0x00, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLeads[more] | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

}  // namespace

std::optional<Unzipped> Gunzip(std::string_view name, std::string_view bytes) {
  if (!bytes.starts_with(kGzipMagic)) return std::nullopt;
  z_stream stream{};
  if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const absl::Cleanup closer = [&stream] { inflateEnd(&stream); };
  std::string text;
  size_t size = 0;
  int status = Z_OK;
  while (status == Z_OK) {
    if (size == text.size()) {
      const size_t larger = std::max(2 * size, 3 * bytes.size());
      MemoryLimit::CheckCurrent(size + larger);
      text.resize(larger);
    }
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = std::min<size_t>(bytes.size(), UINT_MAX);
    stream.next_out = reinterpret_cast<Bytef*>(text.data() + size);
    stream.avail_out = std::min<size_t>(text.size() - size, UINT_MAX);
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.remove_prefix(reinterpret_cast<const char*>(stream.next_in) - bytes.data());
    size = reinterpret_cast<char*>(stream.next_out) - text.data();
    if (status == Z_STREAM_END && bytes.starts_with(kGzipMagic)) status = inflateReset(&stream);
  }
  if (status != Z_STREAM_END && status != Z_BUF_ERROR) {
    FailInvalid("'{}' is a damaged gzip file: {}", name, stream.msg ? stream.msg : zError(status));
  }
  text.resize(size);
  return Unzipped{std::move(text), status != Z_STREAM_END};
}

// Not iconv: that loads its converters at run time, from files that slim systems leave out.
std::optional<std::string> WideToUtf8(std::string_view bytes) {
  for (const WideEncoding& encoding : kWideEncodings) {
    if (!encoding.Matches(bytes)) continue;
    const size_t count = bytes.size() / encoding.unit_bytes;
    std::string text;
    text.reserve(count);
    for (size_t i = 0; i < count; ++i) {
      uint32_t code = encoding.Unit(bytes, i);
      if (code >> 10 == 0x36 && i + 1 < count && encoding.Unit(bytes, i + 1) >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (encoding.Unit(bytes, ++i) & 0x3FF));
      }
      if (code != 0xFEFF) AppendUtf8(code, text);
    }
    return text;
  }
  return std::nullopt;
}

}  // namespace runir::parser

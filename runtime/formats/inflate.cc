#include "runtime/formats/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <new>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "runtime/memory_limit.h"

namespace runir {
namespace {

constexpr std::string_view kGzipMagic = "\x1F\x8B";
constexpr int kGzipWindow = 16 + MAX_WBITS;  // Zlib's way to ask for each framing.
constexpr int kRawWindow = -MAX_WBITS;

Inflated Inflate(std::string_view bytes, int window, size_t first_size) {
  z_stream stream{};
  if (inflateInit2(&stream, window) != Z_OK) throw std::bad_alloc();
  const absl::Cleanup closer = [&stream] { inflateEnd(&stream); };
  std::string text;
  size_t size = 0;
  int status = Z_OK;
  while (status == Z_OK) {
    if (size == text.size()) {
      const size_t larger = std::max(2 * size, first_size);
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
    const bool goes_on = window == kGzipWindow && bytes.starts_with(kGzipMagic);
    if (status == Z_STREAM_END && goes_on) status = inflateReset(&stream);
  }
  text.resize(size);
  Inflated inflated = {std::move(text), status == Z_BUF_ERROR};
  if (status != Z_STREAM_END && !inflated.is_cut)
    inflated.damage = stream.msg ? stream.msg : zError(status);
  return inflated;
}

}  // namespace

std::optional<Inflated> Gunzip(std::string_view bytes) {
  if (!bytes.starts_with(kGzipMagic)) return std::nullopt;
  return Inflate(bytes, kGzipWindow, 3 * bytes.size());
}

Inflated InflateRaw(std::string_view bytes, size_t size) {
  return Inflate(bytes, kRawWindow, size + 1);  // The spare byte saves growing to find the end.
}

}  // namespace runir

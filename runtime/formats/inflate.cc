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
constexpr int kGzipWindow = 16 + MAX_WBITS;  // Zlib's way to ask for gzip.

}  // namespace

std::optional<Inflated> Gunzip(std::string_view bytes) {
  if (!bytes.starts_with(kGzipMagic)) return std::nullopt;
  z_stream stream{};
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) throw std::bad_alloc();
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
  text.resize(size);
  Inflated inflated = {std::move(text), status == Z_BUF_ERROR};
  if (status != Z_STREAM_END && !inflated.is_cut)
    inflated.damage = stream.msg ? stream.msg : zError(status);
  return inflated;
}

}  // namespace runir

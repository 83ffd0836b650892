// Not minizip: the one in Debian 12 misreads Zip64, which NumPy writes past 2 GiB.
// Not libzip: Debian has it only as a shared library, which needs OpenSSL.
#include "runtime/formats/zip.h"

#include <zlib.h>

#include "runtime/element_bits.h"
#include "runtime/error.h"
#include "runtime/formats/inflate.h"

namespace runir {
namespace {

constexpr std::string_view kEndOfDirectory = "PK\5\6";
constexpr std::string_view kWideEndOfDirectory = "PK\6\6";
constexpr std::string_view kDirectoryEntry = "PK\1\2";
constexpr uint64_t kSeeWideField = UINT32_MAX;
constexpr uint64_t kMaxDeflateRatio = 1032;

struct Member {
  uint64_t method;
  uint64_t checksum;
  uint64_t size;
  uint64_t stored_size;
  uint64_t offset;
};

[[noreturn]] void FailDamaged() { FailInvalid("the zip archive is damaged or cut short"); }

std::string_view Part(std::string_view bytes, uint64_t offset, uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) FailDamaged();
  return bytes.substr(offset, size);
}

uint64_t Field(std::string_view bytes, uint64_t offset, int width) {
  return LoadBits(Part(bytes, offset, width).data(), 0, width);
}

uint64_t FindDirectory(std::string_view archive) {
  const size_t end = archive.rfind(kEndOfDirectory);
  if (end == std::string_view::npos) FailDamaged();
  const uint64_t start = Field(archive, end + 16, 4);
  if (start != kSeeWideField) return start;
  const size_t wide_end = archive.rfind(kWideEndOfDirectory, end);
  if (wide_end == std::string_view::npos) FailDamaged();
  return Field(archive, wide_end + 48, 8);
}

// Zip64 keeps the fields that do not fit 32 bits in extension 1.
void ReadWideFields(std::string_view extensions, Member& member) {
  for (size_t at = 0; at + 4 <= extensions.size(); at += 4 + Field(extensions, at + 2, 2)) {
    if (Field(extensions, at, 2) != 1) continue;
    size_t next = at + 4;
    for (uint64_t* field : {&member.size, &member.stored_size, &member.offset}) {
      if (*field != kSeeWideField) continue;
      *field = Field(extensions, next, 8);
      next += 8;
    }
  }
}

void VisitMember(std::string_view archive, const Member& member,
                 absl::FunctionRef<void(std::string_view)> visit) {
  const std::string_view header = Part(archive, member.offset, 30);
  std::string_view contents =
      Part(archive, member.offset + header.size() + Field(header, 26, 2) + Field(header, 28, 2),
           member.stored_size);
  Inflated inflated;
  if (member.method == Z_DEFLATED) {
    if (member.size / kMaxDeflateRatio > contents.size()) FailDamaged();
    inflated = InflateRaw(contents, member.size);
    if (inflated.is_cut || !inflated.damage.empty()) FailDamaged();
    contents = inflated.bytes;
  } else if (member.method != 0) {
    FailUnsupported("zip compression method {} is not supported", member.method);
  }
  if (crc32_z(0, reinterpret_cast<const Bytef*>(contents.data()), contents.size()) !=
      member.checksum) {
    FailDamaged();
  }
  visit(contents);
}

}  // namespace

void ForEachZipMember(std::string_view archive,
                      absl::FunctionRef<void(std::string_view contents)> visit) {
  for (uint64_t at = FindDirectory(archive); Part(archive, at, 4) == kDirectoryEntry;) {
    const std::string_view entry = Part(archive, at, 46);
    Member member = {.method = Field(entry, 10, 2),
                     .checksum = Field(entry, 16, 4),
                     .size = Field(entry, 24, 4),
                     .stored_size = Field(entry, 20, 4),
                     .offset = Field(entry, 42, 4)};
    const uint64_t extensions = at + entry.size() + Field(entry, 28, 2);
    ReadWideFields(Part(archive, extensions, Field(entry, 30, 2)), member);
    VisitMember(archive, member, visit);
    at = extensions + Field(entry, 30, 2) + Field(entry, 32, 2);
  }
}

}  // namespace runir

#include "runtime/formats/zip.h"

#include <zip.h>

#include <cstdint>
#include <memory>
#include <tuple>

#include "absl/cleanup/cleanup.h"
#include "runtime/error.h"
#include "runtime/memory.h"

namespace runir {
namespace {

using ZipArchive = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using ZipMember = std::unique_ptr<zip_file_t, decltype(&zip_fclose)>;

[[noreturn]] void FailZip(zip_error_t* error) {
  if (zip_error_code_zip(error) == ZIP_ER_COMPNOTSUPP) {
    FailUnsupported("the zip archive's compression method is not supported");
  }
  FailInvalid("the zip archive is damaged or cut short: {}", zip_error_strerror(error));
}

ZipArchive OpenZip(std::string_view bytes) {
  zip_error_t error;
  zip_error_init(&error);
  const absl::Cleanup error_closer = [&error] { zip_error_fini(&error); };
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  ZipArchive archive(source ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr,
                     zip_discard);
  if (archive == nullptr) {
    zip_source_free(source);  // Only an open archive owns its source.
    FailZip(&error);
  }
  return archive;
}

}  // namespace

void ForEachZipMember(
    std::string_view archive,
    absl::FunctionRef<void(std::string_view name, std::string_view contents)> visit) {
  const ZipArchive zip = OpenZip(archive);
  for (int64_t i = 0; i < zip_get_num_entries(zip.get(), 0); ++i) {
    zip_stat_t entry;
    const ZipMember member(zip_fopen_index(zip.get(), i, 0), zip_fclose);
    if (member == nullptr || zip_stat_index(zip.get(), i, 0, &entry) != 0) {
      FailZip(zip_get_error(zip.get()));
    }
    const std::shared_ptr<void> contents = AllocateBytes(entry.size);
    const int64_t size = zip_fread(member.get(), contents.get(), entry.size);
    char beyond = 0;  // The checksum is compared by the read that meets the end.
    if (size != entry.size || zip_fread(member.get(), &beyond, 1) != 0) {
      FailZip(zip_file_get_error(member.get()));
    }
    visit(entry.name, {static_cast<const char*>(contents.get()), entry.size});
  }
}

std::string EncodeZip(const ZipMembers& members) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  ZipArchive zip(buffer ? zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr) : nullptr,
                 zip_discard);
  if (zip == nullptr) throw std::bad_alloc();
  zip_source_keep(buffer.get());  // The archive owns it too.
  const auto check = [&zip](bool is_done) {
    if (!is_done) FailInvalid("cannot make a zip archive: {}", zip_strerror(zip.get()));
  };
  for (const auto& [name, contents] : members) {
    zip_source_t* source = zip_source_buffer(zip.get(), contents.data(), contents.size(), 0);
    const int64_t index = source ? zip_file_add(zip.get(), name.c_str(), source, 0) : -1;
    if (index < 0) zip_source_free(source);
    check(index >= 0 && zip_set_file_compression(zip.get(), index, ZIP_CM_STORE, 0) == 0);
  }
  check(zip_close(zip.get()) == 0);
  std::ignore = zip.release();  // Closing it has freed it.
  zip_stat_t made;
  if (zip_source_stat(buffer.get(), &made) != 0 || zip_source_open(buffer.get()) != 0) {
    FailZip(zip_source_error(buffer.get()));
  }
  std::string bytes(made.size, '\0');
  if (zip_source_read(buffer.get(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
    FailZip(zip_source_error(buffer.get()));
  }
  return bytes;
}

}  // namespace runir

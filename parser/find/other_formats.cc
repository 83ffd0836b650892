#include "parser/find/other_formats.h"

#include <strings.h>

#include <algorithm>
#include <cstddef>

#include "parser/characters.h"
#include "runtime/error.h"

namespace runir::parser {
namespace {

using std::string_view_literals::operator""sv;

constexpr size_t kHeadBytes = 1024;

struct Format {
  bool (*matches)(std::string_view head);
  std::string_view what;
  std::string_view advice;
};

bool HasAt(std::string_view head, size_t offset, std::string_view magic) {
  return head.size() >= offset && head.substr(offset).starts_with(magic);
}

bool IsBinary(std::string_view head) {
  // A log may hold a few odd bytes.
  const size_t odd = std::ranges::count_if(
      head, [](char c) { return c >= 0 && c < ' ' && !IsSpace(c) && c != '\x1B' && c != '\b'; });
  return odd * 16 > head.size();
}

bool IsVmfb(std::string_view head) {
  // A flatbuffer, with or without a size before it, alone or in a zip archive.
  return (IsBinary(head) && (HasAt(head, 4, "IREE") || HasAt(head, 8, "IREE"))) ||
         (head.starts_with("PK\3\4") && Contains(head, "module.fb"));
}

// A ModelProto begins with its small version number, and then has one of these fields.
bool IsOnnx(std::string_view head) {
  return head.size() > 2 && head[0] == '\x08' && head[1] > 0 && head[1] < ' ' &&
         Contains("\x12\x1A\x22\x28\x32\x3A\x42", head.substr(2, 1));
}

bool IsHtml(std::string_view head) {
  if (head.starts_with("\xEF\xBB\xBF")) head.remove_prefix(3);
  head = SkipSpaces(head);
  const auto opens_with = [head](std::string_view tag) {
    return head.size() >= tag.size() && strncasecmp(head.data(), tag.data(), tag.size()) == 0;
  };
  return opens_with("<!doctype html") || opens_with("<html") || opens_with("<head") ||
         (head.starts_with("<?xml") && Contains(head, "<Error>"));
}

constexpr std::string_view kUnpack = "Unpack it first; only gzip is read directly";

constexpr Format kFormats[] = {
    {[](std::string_view head) { return head.starts_with("ML\xEFR"); }, "MLIR bytecode",
     "Turn it into text with the tool that wrote it, as in `mlir-opt FILE -o text.mlir` or "
     "`iree-opt FILE -o text.mlir`"},
    {IsVmfb, "a compiled IREE module (.vmfb)", "Give the .mlir file that it was compiled from"},
    {[](std::string_view head) { return head.starts_with("IRPA"); },
     "an IREE parameter archive (.irpa)",
     "Give the .mlir file, and its weights as a safetensors file with --parameters"},
    {IsOnnx, "an ONNX model",
     "Import it with `torch-mlir-import-onnx`, then lower it with `torch-mlir-opt "
     "--torch-onnx-to-torch-backend-pipeline`"},
    {[](std::string_view head) { return head.starts_with("version https://git-lfs"); },
     "a Git LFS pointer", "Fetch the real file with `git lfs pull`"},
    {IsHtml, "an HTML page",
     "The download may have failed or fetched the page around the file: use its Raw link"},
    {[](std::string_view head) { return head.starts_with("\x93NUMPY"); }, "a NumPy array",
     "Give the .mlir file, and this one with --input=@FILE"},
    {[](std::string_view head) { return HasAt(head, 5, "\0\0\0{\""sv); }, "a safetensors file",
     "Give the .mlir file, and this one with --parameters=FILE"},
    {[](std::string_view head) { return head.starts_with("PK\3\4"); }, "a zip archive", kUnpack},
    {[](std::string_view head) { return HasAt(head, 257, "ustar") && IsBinary(head); },
     "a tar archive", "Unpack it first"},
    {[](std::string_view head) {
       return head.starts_with("\x28\xB5\x2F\xFD") || head.starts_with("\3757zXZ") ||
              (head.starts_with("BZh") && HasAt(head, 4, "1AY&SY"));
     },
     "compressed with zstd, xz or bzip2", kUnpack},
    {[](std::string_view head) {
       return head.starts_with("; ModuleID =") || head.starts_with("BC\xC0\xDE");
     },
     "LLVM IR", "Give a dump from before the translation to LLVM"},
    {IsBinary, "a binary file", "Give the IR as text"},
};

}  // namespace

void RefuseOtherFormats(std::string_view name, std::string_view bytes) {
  for (const Format& format : kFormats) {
    if (format.matches(bytes.substr(0, kHeadBytes))) {
      FailInvalid("'{}' is {}, not MLIR text. {}", name, format.what, format.advice);
    }
  }
}

}  // namespace runir::parser

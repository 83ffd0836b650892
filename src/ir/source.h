#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace runir::ir {

// Bytes [begin, end) of a source's text.
struct TextRange {
  int64_t begin = 0;
  int64_t end = 0;

  int64_t size() const { return end - begin; }
};

struct Location {
  std::string_view file;
  int64_t line = 0;  // From 1, as is the column.
  int64_t column = 0;
};

// The text that a module was read from. Every offset in the graph counts bytes of `text()`, whose
// lines are those of the user's file. Safe to share between threads.
class Source {
 public:
  // One of several files that were joined into one text.
  struct Part {
    std::string name;
    int64_t offset = 0;
  };

  // Maps a regular file, and reads anything else. "-" is standard input. Throws if it cannot.
  static std::shared_ptr<Source> Open(const std::string& path);

  Source(std::string name, std::string text, std::vector<Part> parts = {});
  ~Source();

  const std::string& name() const { return name_; }
  // A zero byte follows the text.
  std::string_view text() const { return text_; }
  std::string_view text(TextRange range) const { return text_.substr(range.begin, range.size()); }

  // Lines are counted on the first call.
  Location Locate(int64_t offset) const;
  // "file:line:column".
  std::string Describe(int64_t offset) const;
  // The line at `offset`, shortened if it is long, and under it a caret. No final newline.
  std::string Excerpt(int64_t offset) const;

  // The digits of the long hex strings, in order. Scans step over them, so that a file's weights
  // are not paged in before they are needed.
  std::span<const TextRange> blobs() const { return blobs_; }
  void set_blobs(std::vector<TextRange> blobs) { blobs_ = std::move(blobs); }
  // The text around the blobs.
  std::vector<TextRange> RangesBetweenBlobs() const;

  // Some of the text, without making its pages resident: `buffer` holds `range.size()` bytes, and
  // is used if the text is a mapped file.
  std::string_view Peek(TextRange range, char* buffer) const;
  // Gives back the pages of a mapped file. They return when next touched.
  void ReleasePages(TextRange range) const;

 private:
  Source(std::string name, int descriptor, int64_t size);

  std::string name_;
  std::string owned_;
  std::string_view text_;
  int descriptor_ = -1;  // Of the mapped file.
  std::vector<Part> parts_;
  std::vector<TextRange> blobs_;
  mutable std::once_flag lines_counted_;
  mutable std::vector<int64_t> line_starts_;
};

using SourcePtr = std::shared_ptr<const Source>;

}  // namespace runir::ir

// Distributions ship fmt only as a shared library. This puts the one routine behind fmt::format
// into the program itself.
#undef FMT_SHARED
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace runir {

extern std::string (*const kInlinedFormat)(fmt::string_view, fmt::format_args);
std::string (*const kInlinedFormat)(fmt::string_view, fmt::format_args) = fmt::vformat;

}  // namespace runir

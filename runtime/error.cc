#include "runtime/error.h"

namespace runir {

void Throw(ErrorKind kind, Origin origin, fmt::string_view format, fmt::format_args args) {
  throw Error(kind, fmt::vformat(format, args), origin);
}

}  // namespace runir

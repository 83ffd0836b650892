// Names the files that get mistaken for the ones that run-ir reads.
#pragma once

#include <cstdint>
#include <string_view>

namespace runir {

enum class WantedFile : uint8_t { kIr, kParameters, kArray };

// If `bytes` is a known kind of file other than the one wanted, throws an error that says what it
// is and what to do instead.
void RefuseOtherKinds(std::string_view path, std::string_view bytes, WantedFile wanted);

}  // namespace runir

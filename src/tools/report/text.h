#pragma once

#include <string>
#include <string_view>

namespace runir::tools {

// The first line of a message, and the second if the first only leads up to it.
std::string Headline(std::string_view message);

// Makes any bytes safe as text or as an attribute's value, in HTML and in XML.
std::string EscapeMarkup(std::string_view text);

}  // namespace runir::tools

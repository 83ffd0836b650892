// A custom syntax that is stated as a line of words, much as MLIR's assembly formats are.
//
// Operands go into groups, numbered in the order that the generic form has them. N is a digit.
//
//   %N        a use                      $result       a result's type
//   *N        uses, with commas          $tied         the same, perhaps after `%operand as`
//   [N]       `[` indices `]`            $like=N       a result of the type of group N
//   {N}       IREE's extents, if any     $element=N    a result of that type's elements
//   :N        the types of group N       $flag=word    that word, if it is next
//   ?( ... )? left out unless what       $on           IREE's `on(affinity)`, if it is next
//             starts it is next          $await=N      IREE's `await(uses) =>`, if it is next
//   $skip     a pair of brackets         $attributes   any attributes
//
// `$type=name`, `$value=name`, `$symbol=name`, `$ints=name`, `$int=name`, `$word=name`,
// `$enum=name` and `$flags=name` each read the attribute `name`; the last two are in angle
// brackets. Any other word stands for itself. Attributes may come before a `:`, and last.
#pragma once

#include <algorithm>
#include <string_view>

#include "parser/syntax/common.h"

namespace runir::parser {

void ParseFormat(OpParser& p, OpDraft& op, std::string_view format);

template <size_t kSize>
struct FormatText {
  constexpr FormatText(const char (&literal)[kSize]) { std::copy_n(literal, kSize, text); }
  char text[kSize] = {};
};

// For an op's row.
template <FormatText kFormat>
void Format(OpParser& p, OpDraft& op) {
  ParseFormat(p, op, kFormat.text);
}

// (`on` `(` affinity `)`)?. Everything runs on one device, so it is dropped.
void SkipAffinity(OpParser& p);
// (`await` `(` uses `)` `=>`?)?
Uses ParseAwait(OpParser& p);

}  // namespace runir::parser

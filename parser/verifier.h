// Checks the structure that every walker of the graph relies on: dominance, terminators, the
// arguments of blocks, and the types that branches, yields, returns and calls pass on. Each op's
// rules are in its row of the syntax table. What depends on its meaning is checked when it is
// lowered.
#pragma once

#include <span>
#include <string_view>

#include "parser/attribute_parser.h"
#include "src/ir/module.h"

namespace runir::parser {

// Throws a located InvalidIr.
void Verify(const ir::Module& module);

// Whether ops of this canonical name hand values to the op around them, and so end a block.
bool IsTerminator(std::string_view op_name);

// The rest is for Syntax::verify.

template <typename... Args>
[[noreturn]] void FailOp(const ir::Op& op, fmt::format_string<Args...> format, Args&&... args) {
  FailAt(ErrorKind::kInvalid, op.origin(), "'{}' {}", op.name,
         fmt::vformat(format, fmt::make_format_args(args...)));
}

Types TypesOfValues(ir::ValueSpan values);
// All but the first `count`, which must exist. `noun` names them in the error.
ir::ValueSpan DropFront(const ir::Op& op, ir::ValueSpan values, size_t count,
                        std::string_view noun);
// In the error, `what` names the values, and `whose` the types that they should have.
void VerifyTypes(const ir::Op& op, ir::ValueSpan values, std::string_view what,
                 std::span<const ir::Type> types, std::string_view whose);
// The block must yield the op's results.
void VerifyYields(const ir::Op& op, const ir::Block& block);
// The op must be a loop whose body takes a counter and then values like its results.
void VerifyCarries(const ir::Op& op, ir::ValueSpan initial_values);
// Each region must take nothing, and yield the op's results.
void VerifyAlternatives(const ir::Module& module, const ir::Op& op);

}  // namespace runir::parser

#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "parser/syntax/syntax.h"

namespace runir::parser {

class SyntaxTable {
 public:
  // `names` are separated by spaces, and each follows `prefix`. Gives the last one's row.
  Syntax& Add(std::string_view prefix, std::string_view names, SyntaxStep parse,
              SyntaxStep upgrade = nullptr);
  // For all the names that start with `prefix` and have no entry. The first that matches counts.
  void AddFamily(std::string_view prefix, Syntax syntax);
  // Another spelling of `name`, which is read as that is unless told otherwise.
  void Alias(std::string_view spelling, std::string_view name, SyntaxStep parse = nullptr,
             SyntaxStep upgrade = nullptr);
  // The same for each of `names`, which only moved from one prefix to another.
  void Move(std::string_view old_prefix, std::string_view prefix, std::string_view names);

  // Sets Syntax::may_be_guessed for each spelling so far that starts with `prefix`.
  void AllowGuesses(std::string_view prefix);

  const Syntax& Find(std::string_view spelling) const;
  // The two joined, for as long as the table lives.
  std::string_view Keep(std::string_view prefix, std::string_view name);

 private:
  std::deque<std::string> names_;
  // Sized for all the dialects, since growing would take most of a small file's time to parse.
  absl::flat_hash_map<std::string_view, Syntax> syntaxes_{2047};
  std::vector<std::pair<std::string_view, Syntax>> families_;
};

void AddAffineSyntax(SyntaxTable& table);
void AddArithSyntax(SyntaxTable& table);
void AddExecutableSyntax(SyntaxTable& table);
void AddFlowSyntax(SyntaxTable& table);
void AddComplexSyntax(SyntaxTable& table);
void AddShapeSyntax(SyntaxTable& table);
void AddFuncSyntax(SyntaxTable& table);
void AddGlobalSyntax(SyntaxTable& table);
void AddGpuSyntax(SyntaxTable& table);
void AddHeirSyntax(SyntaxTable& table);
void AddHloSyntax(SyntaxTable& table);
void AddIreeSyntax(SyntaxTable& table);
void AddLinalgSyntax(SyntaxTable& table);
void AddLlvmSyntax(SyntaxTable& table);
void AddMemRefSyntax(SyntaxTable& table);
void AddScfSyntax(SyntaxTable& table);
void AddStreamSyntax(SyntaxTable& table);
void AddTensorSyntax(SyntaxTable& table);
void AddTorchSyntax(SyntaxTable& table);
void AddTosaSyntax(SyntaxTable& table);
void AddVectorSyntax(SyntaxTable& table);

}  // namespace runir::parser

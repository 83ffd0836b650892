#include "src/api/function_choice.h"

#include <algorithm>
#include <map>

#include "runir/requests.h"
#include "runir/words.h"
#include "runtime/text.h"
#include "src/ir/guessed_op.h"

namespace runir::api {
namespace {

constexpr size_t kMostNamesListed = 30;
// RUN lines are looked for this far, so that a large file is not read for them.
constexpr size_t kLitHeaderBytes = 64 << 10;

std::string ListNames(const std::vector<const ir::Function*>& functions) {
  std::string list;
  for (size_t index = 0; index < functions.size(); ++index) {
    if (index == kMostNamesListed)
      return fmt::format("{} and {} more", list, functions.size() - index);
    list += fmt::format("{}@{}", index > 0 ? ", " : "", functions[index]->name);
  }
  return list;
}

// IREE's tools also take "module.function".
std::string_view Unqualified(std::string_view name) { return name.substr(name.find('.') + 1); }

const ir::Function& FindNamed(const std::vector<const ir::Function*>& functions,
                              std::string_view name) {
  for (const std::string_view wanted : {name, Unqualified(name)}) {
    const auto found = std::ranges::find(functions, wanted, &ir::Function::name);
    if (found != functions.end()) return **found;
  }
  std::vector<std::string> names;
  for (const ir::Function* function : functions) names.emplace_back(function->name);
  const std::string nearest = NearestName(name, names, std::max<size_t>(2, name.size() / 3));
  FailInvalid("there is no function @{}{} The module defines {}", name,
              nearest.empty() ? "." : fmt::format("; did you mean @{}?", nearest),
              ListNames(functions));
}

// The first symbol of the module that a lit test's RUN lines give to a runner, as in `-e entry`,
// perhaps by way of `DEFINE: %{entry} = main`. Empty if there is none.
std::string_view EntryOfRunLine(const ir::Module& module) {
  std::vector<std::string_view> entries;
  std::multimap<std::string_view, std::string_view> definitions;
  bool follows_flag = false;  // A command may go on in the next line.
  for (const std::string_view line :
       SplitWords(module.source().text().substr(0, kLitHeaderBytes), "\r\n")) {
    const size_t start = std::min(line.find("RUN:"), line.find("DEFINE:"));
    if (start == line.npos) continue;
    const WordList words = SplitWords(line.substr(line.find(':', start) + 1), " \t=\"'\\");
    if (line[start] == 'D' && words.size() > 1) definitions.emplace(words[0], words[1]);
    for (const std::string_view word : words) {
      if (follows_flag) entries.push_back(word);
      follows_flag =
          word.starts_with('-') &&
          std::ranges::count(TranslateFlags({std::string(word)}).words, "--function") > 0;
    }
  }
  const auto is_defined = [&](std::string_view name) {
    return module.FindSymbol(name) != nullptr || module.FindSymbol(Unqualified(name)) != nullptr;
  };
  for (const std::string_view entry : entries) {
    if (is_defined(entry)) return entry;
    for (auto [definition, end] = definitions.equal_range(entry); definition != end; ++definition) {
      if (is_defined(definition->second)) return definition->second;
    }
  }
  return {};
}

[[noreturn]] void FailForeign(const ir::Op& op) {
  if (ir::HasSyntaxError(op)) ir::FailCustomSyntax(op);
  FailAt(ErrorKind::kUnsupported, op.origin(), "the op '{}' is not supported", op.name);
}

}  // namespace

std::vector<const ir::Function*> DefinedFunctions(const ir::Module& module) {
  std::vector<const ir::Function*> defined;
  for (const ir::Function& function : module.functions()) {
    if (function.body != nullptr) defined.push_back(&function);
  }
  return defined;
}

std::vector<const ir::Op*> ForeignFunctions(const ir::Module& module) {
  std::vector<const ir::Op*> foreign;
  const bool has_none = DefinedFunctions(module).empty();
  ir::Walk(module.root(), [&](const ir::Op& op) {
    const ir::Op* outer = op.parent_op();
    if (has_none && op.is_guessed && outer->is_module()) return foreign.push_back(&op);
    if (op.regions.empty() || op.regions[0]->empty()) return;
    if (!op.is_function() && (op.name.ends_with("func") || op.name.ends_with(".function"))) {
      foreign.push_back(&op);
    }
    while (op.is_function() && outer != nullptr && !outer->is_guessed) outer = outer->parent_op();
    if (op.is_function() && outer != nullptr) foreign.push_back(outer);
  });
  return foreign;
}

const ir::Function& ChooseFunction(const ir::Module& module, std::string_view name) {
  // The tools ask for each function of a large module by name, so that must not walk the module.
  const ir::Function* named = name.empty() ? nullptr : module.FindFunction(name);
  if (named != nullptr && named->body != nullptr && named->op->parent_op() == &module.root()) {
    return *named;
  }
  const std::vector<const ir::Function*> functions = DefinedFunctions(module);
  const std::vector<const ir::Op*> foreign = ForeignFunctions(module);
  if (functions.empty() && !foreign.empty()) FailForeign(*foreign.front());
  if (functions.empty()) FailInvalid("'{}' defines no function to run", module.source().name());
  if (name.starts_with('@')) name.remove_prefix(1);
  if (name.empty() && functions.size() + foreign.size() > 1) name = EntryOfRunLine(module);
  for (const ir::Op* op : foreign) {
    if (op->symbol() == (name.empty() ? "main" : name) &&
        module.FindFunction(op->symbol()) == nullptr) {
      FailForeign(*op);
    }
  }
  if (!name.empty()) return FindNamed(functions, name);
  if (functions.size() == 1) return *functions.front();
  if (std::ranges::count(functions, true, &ir::Function::is_public) == 1) {
    return **std::ranges::find(functions, true, &ir::Function::is_public);
  }
  for (const std::string_view usual : {"main", "forward"}) {
    const auto found = std::ranges::find(functions, usual, &ir::Function::name);
    if (found != functions.end()) return **found;
  }
  FailInvalid("name the function to run: the module defines {}", ListNames(functions));
}

}  // namespace runir::api

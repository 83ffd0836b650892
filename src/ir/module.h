#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "src/ir/op.h"
#include "src/ir/source.h"

namespace runir::ir {

class Arena;

// A `func.func`, or a `util.initializer` (which has no name and no type).
struct Function {
  // Where nested modules share a name, it follows the module's name or else a number: `b.f`, `2.f`.
  std::string_view name;
  const Op* op = nullptr;
  Type type;
  const Region* body = nullptr;  // Null for a declaration.
  int32_t value_count = 0;       // Of all the values in it, at any depth.
  bool is_public = true;
  // The text has only its ops: the parser chose its arguments and its results.
  bool is_fragment = false;
  // The text ends inside it: it keeps its whole ops, and the parser chose its results.
  bool is_cut = false;
  // Of a dispatch's code: its export or its dispatch_config, whose body counts the workgroups.
  const Function* launch = nullptr;
};

// Whether it holds the code of dispatches, or a variant of that code for one target.
bool IsExecutable(const Op& op);

// Where things stand in the source, for tools that cut and splice it. Each list is in the order of
// the text. An op's own span is in the Op.
struct Spans {
  struct Alias {
    std::string_view name;  // With its `#` or `!`.
    TextRange definition;
  };

  struct Resource {
    std::string_view key;
    TextRange digits;  // Without the `0x`.
  };

  std::vector<TextRange> uses;       // Each `%name` or `%name#1` that is an operand.
  std::vector<TextRange> locations;  // Each `loc(...)`, with the spaces before it.
  std::vector<Alias> aliases;        // Of attributes and types, but not of locations.
  std::vector<Resource> resources;   // Those that constants use, in the order of their first uses.
};

// One parsed program. Immutable, and safe to share between threads.
class Module {
 public:
  // What the parser hands over. `arena` owns everything that `root` reaches.
  struct Contents {
    SourcePtr source;
    std::unique_ptr<Arena> arena;
    Op* root = nullptr;
    const Op* fragment = nullptr;
    const Op* cut_function = nullptr;
    bool is_cut = false;
    std::vector<std::string> notes;
    Spans spans;
  };

  // Numbers the values and the op names, and lists the symbols.
  explicit Module(Contents contents);
  ~Module();

  const Source& source() const { return *contents_.source; }
  const SourcePtr& shared_source() const { return contents_.source; }

  const Spans& spans() const { return contents_.spans; }

  // A `builtin.module`, whether or not the text has one.
  const Op& root() const { return *contents_.root; }
  // Each of these is in the order of the text, and covers nested `builtin.module`s.
  std::span<const Function> functions() const { return functions_; }
  std::span<const Function> initializers() const { return initializers_; }
  std::span<const Function> launches() const { return launches_; }  // See Function::launch.
  std::span<const Op* const> globals() const { return globals_; }   // util.global and memref.global

  // By name, without the `@`. Null if there is none. Given the op that refers to it, the search
  // starts in that op's own module, which matters only if nested modules reuse a name.
  const Op* FindSymbol(std::string_view name, const Op* user = nullptr) const;
  const Function* FindFunction(std::string_view name, const Op* user = nullptr) const;

  // The distinct names of the ops. See Op::name_id.
  std::span<const std::string_view> op_names() const { return op_names_; }

  // Whether the text ends before the module does.
  bool is_cut() const { return contents_.is_cut; }
  // What the user should know about how the text was read, such as that a function was made up.
  std::span<const std::string> notes() const { return contents_.notes; }

 private:
  class Indexer;
  struct Symbols;

  Contents contents_;
  std::vector<Function> functions_;
  std::vector<Function> initializers_;
  std::vector<Function> launches_;
  std::vector<const Op*> globals_;
  std::vector<std::string_view> op_names_;
  std::unique_ptr<Symbols> symbols_;
};

using ModulePtr = std::shared_ptr<const Module>;

}  // namespace runir::ir

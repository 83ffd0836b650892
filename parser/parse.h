// From stretches of text to a module. parser/document.h finds the stretches.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "parser/find/symbols.h"
#include "src/ir/module.h"
#include "src/ir/source.h"
#include "src/ir/text_map.h"

namespace runir::parser {

// The text of one dump.
struct Stretch {
  enum class Kind : uint8_t {
    // The ranges hold, in any order, alias definitions, resource sections and ops: modules,
    // functions, globals, or the ops of a fragment.
    kText,
    // Each range starts with one op, and the rest of it is ignored, as in a --debug log. The ops
    // are a fragment. A record is skipped if it repeats a result's name, or is not a whole op.
    kRecords,
    // Each range is exactly one alias definition or one op, as an Outline gives them.
    kItems,
  };

  Kind kind = Kind::kText;
  // Read in order. Each begins between top-level items; comments and blank lines may come first.
  //
  // A range may run on into prose: reading stops quietly at whatever does not parse, provided that
  // no later line of the range looks like IR. If that happens inside an op, the text was cut: that
  // op is dropped, what encloses it is closed, and a function left without its return gives back
  // its unused values.
  std::vector<ir::TextRange> ranges;
  // Set for a later dump of a log: see AddLaterDispatchCallers.
  std::function<const ir::Module*()> first_dump;
  Symbol symbol;                // The one that it shows, if it is laid over others.
  bool gets_replayers = false;  // See Reach::kExecutable.
};

// The hex digits of resources, by their keys.
using ResourceTable = absl::flat_hash_map<std::string, ir::TextRange>;
using ResourceTables = std::span<const ResourceTable>;

// Reads the `{-# ... #-}` that `section` holds, unless it is empty.
ResourceTable ParseResources(ir::SourcePtr source, ir::TextRange section);

// Where the parts of a module lie, so that some can be read without the others.
struct Outline {
  struct Op {
    ir::TextRange range;
    Symbol symbol;
    bool is_global = false;
    bool is_module = false;
  };

  ir::TextMap<ir::TextRange> aliases;  // By name, with its `#` or `!`.
  std::vector<Op> ops;                 // Those directly in the module, in order.
};

// `ranges` are those of a Stretch::Kind::kText. Throws if they do not parse, but verifies nothing.
Outline ParseOutline(ir::SourcePtr source, std::vector<ir::TextRange> ranges);

// Parses and verifies a module. Each stretch after the first is laid over those before it: its
// functions and globals replace those of the same name, or else are added.
//
// Ops outside any function are a fragment, and become the function @main. The values that they use
// but do not define are its arguments, in order of first use. The results that nothing uses, but
// for constants, are its results.
//
// `notes` become the first of Module::notes. A resource that the stretches lack is looked for in
// `resources`. Throws runir::Error, with an offset in `source`.
// Set Source::blobs first, or else hex strings are scanned for their ends, and so paged in.
ir::ModulePtr ParseModule(ir::SourcePtr source, std::span<const Stretch> stretches,
                          std::vector<std::string> notes = {}, ResourceTables resources = {});

}  // namespace runir::parser

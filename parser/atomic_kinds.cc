#include "parser/atomic_kinds.h"

#include <algorithm>
#include <span>

#include "parser/op_draft.h"

namespace runir::parser {
namespace {

constexpr std::string_view kOld[] = {"addf", "addi",     "assign", "maximumf", "maxs",
                                     "maxu", "minimumf", "mins",   "minu",     "mulf",
                                     "muli", "ori",      "andi",   "maxnumf",  "minnumf"};
constexpr std::string_view kNew[] = {"addf", "addi", "andi",     "assign",  "maximumf", "maxnumf",
                                     "maxs", "maxu", "minimumf", "minnumf", "mins",     "minu",
                                     "mulf", "muli", "ori",      "xori"};

bool Suits(std::span<const std::string_view> kinds, uint64_t number, bool is_float) {
  return number < kinds.size() &&
         (kinds[number] == "assign" || kinds[number].ends_with('f') == is_float);
}

}  // namespace

std::optional<int> AtomicKinds::FromKeyword(std::string_view keyword) {
  if (keyword == "maxf" || keyword == "minf") keyword = keyword == "maxf" ? "maximumf" : "minimumf";
  const auto* found = std::ranges::find(kNew, keyword);
  return found == std::end(kNew) ? std::nullopt : std::optional<int>(found - kNew);
}

ir::Attribute AtomicKinds::Add(ir::Factory& make, ir::Attribute number, ir::Type type,
                               bool has_properties) {
  if (!number.is(ir::AttributeKind::kInteger)) return number;
  const bool is_float = type.scalar() && type.scalar()->is_float();
  may_be_old_ &= Suits(kOld, number.AsInt(), is_float);
  may_be_new_ &= has_properties && Suits(kNew, number.AsInt(), is_float);
  return numbers_.emplace_back(make.Int(number.AsInt()));
}

void AtomicKinds::Renumber(ir::Factory& make) {
  for (const ir::Attribute attribute : numbers_) {
    const int64_t number = attribute.AsInt();
    if (may_be_new_ && (!may_be_old_ || kOld[number] == kNew[number])) continue;
    ir::AttributeStorage& storage = Mutable(attribute.storage());
    if (may_be_old_ && !may_be_new_) {
      storage.bits = FromKeyword(kOld[number]).value_or(0);
    } else {
      const std::string text = may_be_old_ ? fmt::format("{}: {} before LLVM 22, but {} since",
                                                         number, kOld[number], kNew[number])
                                           : fmt::format("{}", number);
      storage = *make.String(make.arena().CopyText(text)).storage();
    }
  }
}

}  // namespace runir::parser

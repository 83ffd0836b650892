#include "parser/syntax/format.h"

#include <array>

#include "runtime/text.h"

namespace runir::parser {
namespace {

class FormatReader {
 public:
  FormatReader(OpParser& p, OpDraft& op) : p_(p), op_(op) {}

  void Read(std::string_view format) {
    const WordList words = SplitWords(format);
    for (auto word = words.begin(); word != words.end(); ++word) {
      if (*word == "?(") {
        if (!IsNext(word[1])) word = std::find(word, words.end(), ")?");
      } else if (*word != ")?") {
        ReadWord(*word);
      }
    }
    p_.ParseAttributes(op_);
    if (!p_.AtNewLine()) p_.ParseKeywordAttributes(op_);

    for (const Uses& group : groups_) op_.Add(group);
  }

 private:
  Uses& Group(char digit) { return groups_.at(digit - '0'); }

  bool IsNext(std::string_view word) {
    if (word[0] == '%' || word[0] == '*') return p_.AtUse();
    if (word[0] == '[') return p_.At('[');
    return IsLetter(word[0]) ? p_.PeekWord() == word : p_.At(word);
  }

  void ReadWord(std::string_view word) {
    if (word[0] == '$') {
      const size_t equals = std::min(word.find('='), word.size());
      return ReadDirective(word.substr(1, equals - 1),
                           word.substr(std::min(equals + 1, word.size())));
    }
    if (word.size() > 1 && IsDigit(word[1])) return ReadOperands(word[0], Group(word[1]));
    if (word == ":") p_.ParseAttributes(op_);
    IsLetter(word[0]) ? p_.ExpectWord(word) : p_.Expect(word);
  }

  void ReadOperands(char kind, Uses& group) {
    if (kind == '%') return group.push_back(p_.ParseUse());
    if (kind == '{') return ParseExtents(p_, group);
    if (kind != ':') {
      for (const Use& use : kind == '[' ? p_.ParseIndices() : p_.ParseUses()) group.push_back(use);
      return;
    }
    for (Use& use : group) {
      if (&use != &group.front()) p_.Expect(',');
      use.type = p_.ParseType();
    }
  }

  void ReadDirective(std::string_view directive, std::string_view name) {
    if (directive == "result" || directive == "tied") {
      if (directive == "tied" && p_.At('%')) {
        p_.ParseUse();
        p_.ExpectWord("as");
      }
      op_.results.push_back(p_.ParseType());
    } else if (directive == "like" || directive == "element") {
      const ir::Type type = Group(name[0]).front().type;
      op_.results.push_back(directive == "like" ? type : ElementOf(op_, type));
    } else if (directive == "flag") {
      p_.AcceptFlag(op_, name);
    } else if (directive == "on") {
      SkipAffinity(p_);
    } else if (directive == "await") {
      Group(name[0]) = ParseAwait(p_);
    } else if (directive == "skip") {
      if (!p_.At('(') && !p_.At('[') && !p_.At('<') && !p_.At('{')) p_.FailExpected("a bracket");
      p_.SkipBrackets();
    } else if (directive == "flags") {
      op_.Set(name, p_.ParseDialectAttribute(name));
    } else if (directive == "attributes") {
      p_.ParseAttributes(op_);
    } else if (directive == "symbol") {
      ParseSymbol(p_, op_, name);
    } else {
      op_.Set(name, ReadAttribute(directive, name));
    }
  }

  ir::Attribute ReadAttribute(std::string_view kind, std::string_view name) {
    if (kind == "type") return p_.make().OfType(p_.ParseType());
    if (kind == "value") return p_.ParseAttribute();
    if (kind == "ints") return p_.ParseIntList();
    if (kind == "int") return p_.make().Int(p_.ParseInteger());
    if (kind == "enum" && p_.At('<')) return p_.ParseDialectAttribute(name);
    if (kind == "enum" && p_.At('#')) return p_.ParseAttributeOfType({});
    return p_.make().String(p_.ParseKeyword("a keyword"));
  }

  OpParser& p_;
  OpDraft& op_;
  std::array<Uses, 10> groups_;
};

}  // namespace

void ParseFormat(OpParser& p, OpDraft& op, std::string_view format) {
  FormatReader(p, op).Read(format);
}

void SkipAffinity(OpParser& p) {
  if (p.At("on(") && p.AcceptWord("on")) p.SkipBrackets();
}

Uses ParseAwait(OpParser& p) {
  if (!p.AcceptWord("await")) return {};
  const Uses timepoints = p.ParseUses('(', ')');
  p.Accept("=>");
  return timepoints;
}

}  // namespace runir::parser

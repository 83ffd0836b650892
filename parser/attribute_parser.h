#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "parser/lexer.h"
#include "parser/parse.h"
#include "src/ir/factory.h"
#include "src/ir/text_map.h"

namespace runir::parser {

using Types = absl::InlinedVector<ir::Type, 8>;
using NamedAttributes = absl::InlinedVector<ir::NamedAttribute, 4>;
using Ints = absl::InlinedVector<int64_t, 8>;

// The part of the grammar that knows nothing of ops: types, attributes, aliases and resources.
// Its parts are in types.cc, attributes.cc, dialect_attributes.cc, affine.cc and elements.cc.
class AttributeParser : public Lexer {
 public:
  AttributeParser(ir::SourcePtr source, ir::Arena& arena);

  // Whatever this makes next is located at the cursor.
  ir::Factory& make() {
    factory_.set_offset(offset());
    return factory_;
  }
  ir::Arena& arena() { return factory_.arena(); }
  ir::Type index_type() { return factory_.Scalar(kIndex); }
  ir::Type bool_type() { return factory_.Scalar(kI1); }

  ir::Type ParseType();
  ir::Type ParseColonType();
  // A type that must be shaped, or a function type.
  ir::Type ParseShapedType();
  ir::Type ParseFunctionType();
  // type (`,` type)*
  Types ParseTypes();
  // (`->` (`(` types? `)` | types))?
  Types ParseArrowTypes();

  ir::Attribute ParseAttribute();
  // An attribute that no `: type` follows. Numbers and elements take `type`, if it is not null.
  ir::Attribute ParseAttributeOfType(ir::Type type);
  // A constant of a type with a static shape, whose data the text lacks.
  ir::Attribute ElementsWithoutData(ir::Type type) {
    return factory_.OfElements(NewElements(type));
  }
  // The dialect attribute of that name, whose brackets are next.
  ir::Attribute ParseDialectAttribute(std::string_view name);
  void ParseDictionary(NamedAttributes& entries);
  // Whether the `{` that is next opens a dictionary, rather than a region.
  bool AtDictionary();
  // Whether a word is next that begins neither an attribute nor a type.
  bool AtKeyword() const;
  std::string_view ParseString();
  std::string_view ParseSymbolName();
  // A bare word, or in older text a string.
  std::string_view ParseKeyword(std::string_view what);

  // (dims)[symbols] -> (results)
  const ir::AffineMap* ParseAffineMapBody();
  // `parse_operand` reads a dimension or a symbol.
  const ir::AffineExpr* ParseAffineExpr(absl::FunctionRef<const ir::AffineExpr*()> parse_operand);

  // #name = attribute, or !name = type
  void ParseAliasDefinition();
  // {-# ... #-}
  void ParseFileMetadata();
  // The blobs read so far.
  const ResourceTable& resources() const { return resource_blobs_; }
  // Gives each `dense_resource` constant read so far its blob: one that was read, or else the first
  // among `others`.
  void BindResources(ResourceTables others);

 private:
  struct Number;
  struct Literal;
  using AffineOperandParser = absl::FunctionRef<const ir::AffineExpr*()>;

  ir::Type ParseUncachedType();
  ir::Type ParseScalarType(std::string_view word);
  ir::Type ParseShapedBody(ir::TypeKind kind);
  std::optional<Ints> ParseDimensions();
  ir::Attribute ParseMemRefLayout(std::string& suffix);
  ir::Type ParseDialectType();
  ir::Type ParseTorchType(std::string_view name);
  ir::Type ParseTorchTensorType(ir::TypeKind kind);
  ir::Type ParseTorchParameter();
  ir::Type ParseDispatchTensorType();
  ir::Type ParseLlvmType(std::string_view name);
  ir::Type ParseLlvmMember();
  int64_t ParseIntegerOrDynamic();

  // `type` is null if a `: type` may follow.
  ir::Attribute ParseAnyAttribute(std::optional<ir::Type> type);
  ir::Attribute ParseWordAttribute(std::optional<ir::Type> type);
  ir::Attribute ParseHashAttribute(std::optional<ir::Type> type);
  ir::Attribute ParseNumberAttribute(std::optional<ir::Type> type);
  ir::Attribute ParseSymbolAttribute();
  ir::Attribute ParseDenseArray();
  ir::Attribute ParseStridedLayout();
  Number ParseNumber();
  static uint64_t BitsOf(const Number& number, ElementType type);

  const ir::DialectBody* ParseDialectBody();
  void ParseParameter(NamedAttributes& parameters);
  ir::Attribute ParseParameterValue(std::string_view key);
  std::string_view SkipParameter();

  const ir::AffineMap* ParseAffineMapAttribute();
  const ir::IntegerSet* ParseIntegerSetBody();
  const ir::AffineExpr* ParseAffineProduct(AffineOperandParser parse_operand);
  const ir::AffineExpr* ParseAffineFactor(AffineOperandParser parse_operand);
  const ir::AffineExpr* Combine(ir::AffineExpr::Kind kind, const ir::AffineExpr* lhs,
                                const ir::AffineExpr* rhs);
  const ir::AffineExpr* Negate(const ir::AffineExpr* expr);

  ir::Elements* NewElements(std::optional<ir::Type> type);
  ir::Attribute ParseDense(std::optional<ir::Type> type);
  ir::Attribute ParseSparse(std::optional<ir::Type> type);
  ir::Attribute ParseDenseResource(std::optional<ir::Type> type);
  ir::Attribute ParseNamedParameter(std::optional<ir::Type> type);
  ir::Attribute ParseComposite();
  void SkipLiteralsAndClose();
  void ParseDenseValue(ir::Elements& elements);
  Literal ParseLiteral(ElementType type);
  void ParseLiteralLevel(ElementType type, size_t level, Literal& literal);
  ir::TextRange ParseHexString();
  void ParseResourceGroup(bool is_builtin);

  ir::SourcePtr shared_source_;
  ir::Factory factory_;
  ir::TextMap<ir::Attribute> attribute_aliases_;
  ir::TextMap<ir::Type> type_aliases_;
  // Dumps repeat the same few types, maps and dialect attributes, so each spelling is parsed once.
  ir::TextMap<ir::Type> types_by_text_;
  ir::TextMap<const ir::AffineMap*> maps_by_text_;
  ir::TextMap<const ir::DialectBody*> bodies_by_text_;
  std::vector<ir::Elements*> resource_uses_;
  ResourceTable resource_blobs_;
};

// A literal as written, before its type is known.
struct AttributeParser::Number {
  int64_t offset = 0;
  std::string_view text;  // Without the sign.
  bool is_negative = false;
  bool is_float = false;
};

}  // namespace runir::parser

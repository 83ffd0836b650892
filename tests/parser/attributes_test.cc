// Types, attributes, affine maps and the data of constants.
#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "parser/characters.h"
#include "parser/hex.h"
#include "runtime/dims.h"
#include "runtime/element_bits.h"
#include "runtime/error.h"
#include "tests/parser/support.h"
#include "tests/support/catch.h"

namespace runir::parser {
namespace {

using Bits = std::vector<uint64_t>;

struct Parsed {
  explicit Parsed(const std::string& text, const std::string& after = "")
      : module(ParseText("module attributes {a = " + text + "} {}\n" + after)),
        attribute(module->root().attribute("a")) {}

  // Read one at a time, so that every starting position is tried.
  Bits bits() const {
    const Constant& data = *attribute.AsElements().data;
    Bits elements(data.count());
    std::vector<uint64_t> whole(data.count());
    data.Read(0, data.count(), whole.data());
    for (int64_t i = 0; i < data.count(); ++i) {
      data.Read(i, 1, &elements[i]);
      CHECK(elements[i] == LoadBits(whole.data(), i, data.type().bytes()));
    }
    return elements;
  }

  ir::ModulePtr module;
  ir::Attribute attribute;
};

TEST_CASE("a type has today's spelling") {
  const auto [text, today] = GENERATE(values<std::pair<std::string, std::string>>({
      {"tensor< 0x4 x ?xsi7>", "tensor<0x4x?xsi7>"},
      {"tensor<*xcomplex<f32>>", "tensor<*xcomplex<f32>>"},
      {"memref<2xf8E4M3FN, affine_map<(i) -> (i)>, 0>", "memref<2xf8E4M3FN>"},
      {"memref<2x3xi128, offset: ?, strides: [3, 1], 2>",
       "memref<2x3xi128, strided<[3, 1], offset: ?>, 2 : i64>"},
      {"(tuple<i1, none>) -> (index)", "(tuple<i1, none>) -> index"},
      {"!torch.list<optional<vtensor<[?,2],unk>>>",
       "!torch.list<!torch.optional<!torch.vtensor<[?,2],unk>>>"},
      {"!torch.tensor<*,unk>", "!torch.tensor"},
      {"!flow.dispatch.tensor<readonly:4xf32>", "!flow.dispatch.tensor<readonly:tensor<4xf32>>"},
      {"!other.type<(a) -> \">\">", "!other.type<(a) -> \">\">"},
  }));
  CHECK(Parsed(text).attribute.AsType().text() == today);
}

TEST_CASE("numbers take the bits of their type") {
  CHECK(Parsed("-128 : i8").attribute.AsInt() == -128);
  CHECK(Parsed("255 : i8").attribute.AsInt() == -1);
  CHECK(Parsed("255 : ui8").attribute.AsInt() == 255);
  CHECK(Parsed("-9223372036854775808").attribute.AsInt() == INT64_MIN);
  CHECK(Parsed("0.1 : f32").attribute.AsBits() == 0x3DCCCCCD);
  CHECK(Parsed("-0.0 : f16").attribute.AsBits() == 0x8000);
  CHECK(Parsed("1.0e400").attribute.AsBits() == 0x7FF0000000000000);
  CHECK(Parsed("0x7FC1 : bf16").attribute.AsBits() == 0x7FC1);
  CHECK(Parsed(R"("a\22\n\\")").attribute.AsString() == "a\"\n\\");
  CHECK(Parsed(R"(@a::@"b c")").attribute.AsSymbol() == "a::b c");
}

TEST_CASE("affine expressions bind and round as MLIR's do") {
  const Parsed parsed(
      "affine_map<(i, j)[n] -> (i - j * 2 + n, -i floordiv 2, -i ceildiv 2, -i mod 4)>");
  std::vector<int64_t> results;
  for (const ir::AffineExpr* result : parsed.attribute.AsAffineMap().results) {
    results.push_back(result->Evaluate(std::array<int64_t, 2>{7, 3}, std::array<int64_t, 1>{10}));
  }
  CHECK(results == std::vector<int64_t>{11, -4, -3, 1});
}

TEST_CASE("every spelling of a constant gives its elements") {
  const auto [text, bits] = GENERATE(values<std::pair<std::string, Bits>>({
      {"dense<[[1, -1], [2, 0x10]]> : tensor<2x2xi16>", {1, 0xFFFF, 2, 16}},
      {"dense<1.5> : tensor<3xf16>", {0x3E00, 0x3E00, 0x3E00}},
      {"dense<> : tensor<0x3xf32>", {}},
      {"dense<[true, false]> : vector<2xi1>", {1, 0}},
      {"dense<tensor<2xi8> : [1 : i8, 2 : i8]>", {1, 2}},
      {R"(dense<"0x0100fFfF"> : tensor<2xi16>)", {1, 0xFFFF}},
      {R"(dense<"0x0201"> : tensor<2xi16>)", {0x102, 0x102}},
      {R"(dense<"0x010203040506"> : tensor<2xi24>)", {0x030201, 0x060504}},
      {R"(dense<"0x05"> : tensor<3xi1>)", {1, 0, 1}},
      {R"(dense<"0x050000"> : tensor<3xi1>)", {1, 0, 1}},
      {R"(dense<"0x010001"> : tensor<3xi1>)", {1, 0, 1}},
      {"sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>", {0, 5, 6, 0}},
      {"sparse<1, 3> : tensor<2x2xi8>", {0, 0, 0, 3}},
      {"dense_resource<a.b> : tensor<2xi8>", {7, 9}},
  }));
  CAPTURE(text);
  CHECK(Parsed(text, R"({-# dialect_resources: {builtin: {a.b: "0x040000000709"}} #-})").bits() ==
        bits);
}

TEST_CASE("a dialect attribute has keyed parameters, as the dictionary of older dumps does") {
  const Parsed parsed(
      GENERATE("#stablehlo.dot<lhs_batching_dimensions = [0], rhs_dimensions = [1, 2]>",
               "#mhlo.dot<\n  lhs_batching_dimensions = [0],\n  rhs_dimensions = [1, 2]\n>",
               "{lhs_batching_dimensions = dense<0> : tensor<1xi64>, rhs_dimensions = [1, 2]}"));
  CHECK(parsed.attribute.Parameter("lhs_batching_dimensions").AsInts() == Dims{0});
  CHECK(parsed.attribute.Parameter("rhs_dimensions").AsInts() == Dims{1, 2});
  CHECK(!parsed.attribute.Parameter("index_vector_dim"));
}

TEST_CASE("a dialect attribute's parameters may be keywords, types, maps and other attributes") {
  const Parsed encoding(
      "#iree_encoding.encoding<operand_index = 1 : index, op_type =  matmul, "
      "element_types = [f32, i8], maps = [affine_map<(d0, d1) -> (d1)>], sizes = [?, 4]>");
  CHECK(encoding.attribute.Parameter("operand_index").AsInt() == 1);
  CHECK(encoding.attribute.Parameter("op_type").AsEnum() == "matmul");
  CHECK(encoding.attribute.Parameter("element_types").AsArray()[1].AsType().scalar() == kI8);
  CHECK(encoding.attribute.Parameter("maps").AsArray()[0].AsAffineMap().dim_count == 2);
  CHECK(encoding.attribute.Parameter("sizes").AsInts() == Dims{ir::kDynamic, 4});

  const Parsed layout(
      R"(#hal.pipeline.layout<constants = 2, bindings = [)"
      R"(#hal.pipeline.binding<storage_buffer, "ReadOnly|Indirect">, <uniform_buffer>], flags = Indirect>)");
  const std::span<const ir::Attribute> bindings = layout.attribute.Parameter("bindings").AsArray();
  CHECK(bindings[0].dialect_name() == "hal.pipeline.binding");
  CHECK(bindings[0].Parameter(1).AsString() == "ReadOnly|Indirect");
  CHECK(!bindings[0].Parameter(2));
  CHECK(bindings[1].AsEnum() == "uniform_buffer");
  CHECK(layout.attribute.Parameter("flags").AsEnum() == "Indirect");

  const Parsed raw("#stablehlo.conv<raw input_batch_dimension = 3>");
  CHECK(raw.attribute.HasFlag("raw"));
  CHECK(raw.attribute.Parameter("input_batch_dimension").AsInt() == 3);
}

TEST_CASE("an enum has one keyword in any spelling, and a set of flags has several") {
  CHECK(Parsed(GENERATE("#a.direction<EQ>", "#a<direction EQ>", R"(#a<"direction EQ">)", R"("EQ")"))
            .attribute.AsEnum() == "EQ");
  const Parsed flags("#arith.fastmath<nnan,contract>");
  CHECK(flags.attribute.HasFlag("contract"));
  CHECK(!flags.attribute.HasFlag("nan"));
  CHECK_THROWS_AS(flags.attribute.AsEnum(), Error);
}

TEST_CASE("a parameter in a dialect's own grammar stays text, and the others are still read") {
  const std::string odd = GENERATE("[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]", "384xi8",
                                   "#undefined", R"(["data"=2, "a,b"=2])", "(a, b) -> c", "A|B",
                                   "99999999999999999999", "{x <= 3, y}", "");
  const std::string text = "#a.b<first = " + odd + ", second = 7>";
  CAPTURE(text);
  const Parsed parsed(text);
  CHECK(parsed.attribute.ToString() == text);
  CHECK(parsed.attribute.Parameter("first").ToString() == odd);
  CHECK_THROWS_AS(parsed.attribute.Parameter("first").AsInts(), Error);
  CHECK(parsed.attribute.Parameter("second").AsInt() == 7);
}

TEST_CASE("a constant without data keeps its type, and any name of its own") {
  const auto [text, key] = GENERATE(values<std::pair<std::string, std::string>>({
      {R"(opaque<"elided_large_const", "0xDEADBEEF">)", ""},
      {"dense_resource<__elided__>", ""},
      {"dense_resource<weight>", "weight"},
      {R"(#stream.parameter.named<"model"::"weight">)", "weight"},
      {"#util.byte_pattern<3>", ""},
  }));
  const Parsed parsed(text + " : tensor<9xf32>");
  CHECK(parsed.attribute.AsElements().data == nullptr);
  CHECK(parsed.attribute.AsElements().key == key);
  CHECK(parsed.attribute.type().text() == "tensor<9xf32>");
}

TEST_CASE("hex is decoded at every length, and any other character is caught in any place") {
  std::string digits;
  std::vector<uint8_t> expected;
  for (int i = 0; i < 100; ++i) {
    expected.push_back(i * 37 + 11);
    digits += fmt::format(fmt::runtime(i % 2 == 0 ? "{:02x}" : "{:02X}"), expected.back());
    std::vector<uint8_t> bytes(expected.size());
    REQUIRE(DecodeHex(digits, bytes.data()));
    REQUIRE(bytes == expected);
  }
  for (int code = 0; code < 256; ++code) {
    for (const size_t position : {0, 31, 32, 63, 64, 191, 192, 199}) {
      std::string changed = digits;
      changed[position] = static_cast<char>(code);
      const bool is_digit = Contains("0123456789abcdefABCDEF", changed.substr(position, 1));
      REQUIRE(DecodeHex(changed, expected.data()) == is_digit);
    }
  }
}

TEST_CASE("a bad digit is reported when its constant is read") {
  const Parsed parsed(R"(dense<"0x010g"> : tensor<2xi8>)");
  CHECK_THROWS_WITH(parsed.bits(), "this constant holds a character that is not a hex digit");
}

}  // namespace
}  // namespace runir::parser

// NumPy and the safetensors package wrote the files in data/. Unless named for a type, each holds
// arange(24) as 2x3x4xf32; those with three arrays go on with [True, False] and the int64 -7.
#include <sys/resource.h>

#include <csignal>

#include "runtime/convert.h"
#include "runtime/error.h"
#include "runtime/file.h"
#include "runtime/formats/npy.h"
#include "runtime/formats/safetensors.h"
#include "runtime/formats/zip.h"
#include "runtime/tensor_text.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"

namespace runir {
namespace {

constexpr char kFirst[] =
    "2x3x4xf32=[[0 1 2 3][4 5 6 7][8 9 10 11]][[12 13 14 15][16 17 18 19][20 21 22 23]]";

FileBytes Data(const std::string& name) { return MapFile("tests/runtime/data/" + name); }
Tensor Parse(std::string_view text) { return ParseTensorText(text, std::nullopt); }
std::string Text(const Tensor& tensor) { return TensorToText(tensor, 100); }
std::string Text(const NamedArray& array) { return Text(array.tensor); }

TEST_CASE("npy files read in every version, byte order and axis order") {
  const std::string name =
      GENERATE("plain.npy", "version2.npy", "version3.npy", "fortran_big_endian.npy");
  CAPTURE(name);
  const std::vector<NamedArray> arrays = DecodeNpy(Data(name).bytes);
  REQUIRE(arrays.size() == 1);
  CHECK(Text(arrays[0]) == kFirst);
}

TEST_CASE("concatenated arrays and npz members read in order") {
  const std::string name = GENERATE("three.npy", "stored.npz", "deflated.npz", "zip64.npz");
  CAPTURE(name);
  const std::vector<NamedArray> arrays = DecodeNpy(Data(name).bytes);
  REQUIRE(arrays.size() == 3);
  CHECK(Text(arrays[0]) == kFirst);
  CHECK(Text(arrays[1]) == "2xi1=1 0");
  CHECK(Text(arrays[2]) == "i64=-7");
}

TEST_CASE("written npy files equal NumPy's byte for byte") {
  const ScratchFolder folder;
  const Tensor arrays[] = {Parse(kFirst), Parse("2xi1=1 0"), Parse("index=-7")};
  WriteNpyFile(folder / "out.npy", arrays);
  CHECK(folder.Read("out.npy") == Data("three.npy").bytes);
}

TEST_CASE("types that NumPy lacks widen") {
  const ScratchFolder folder;
  const Tensor arrays[] = {Parse("2xbf16=1.5 -2"), Parse("2xi4=-3 7"), Parse("2xui4=15 0")};
  WriteNpyFile(folder / "out.npy", arrays);
  const std::vector<NamedArray> read = DecodeNpy(folder.Read("out.npy"));
  CHECK(Text(read.at(0)) == "2xf32=1.5 -2");
  CHECK(Text(read.at(1)) == "2xi8=-3 7");
  CHECK(Text(read.at(2)) == "2xui8=15 0");
}

TEST_CASE("floats of 8 bits read from npy and safetensors") {
  CHECK(Text(DecodeNpy(Data("f8e5m2.npy").bytes).at(0)) == "3xf8E5M2=1.5 -inf 57344");
  CHECK(Text(DecodeSafetensors(Data("f8e5m2.safetensors")).at(0).tensor) ==
        "3xf8E5M2=1.5 -inf 57344");
}

TEST_CASE("a file cut anywhere is an error") {
  const std::string name = GENERATE("plain.npy", "deflated.npz", "three.safetensors");
  const FileBytes whole = Data(name);
  for (size_t size = 0; size < whole.bytes.size() - (name.ends_with("npz") ? 2 : 0); ++size) {
    CAPTURE(name, size);
    const std::string cut(whole.bytes.substr(0, size));
    if (name.ends_with("safetensors")) {
      CHECK_THROWS_AS(DecodeSafetensors({cut}), Error);
    } else {
      CHECK_THROWS_AS(DecodeNpy(cut), Error);
    }
  }
}

TEST_CASE("a zip archive's members have their names") {
  std::string names;
  ForEachZipMember(Data("zip64.npz").bytes, [&](std::string_view name, std::string_view) {
    names += std::string(name) + " ";
  });
  CHECK(names == "arr_0.npy arr_1.npy arr_2.npy ");
}

TEST_CASE("a changed byte in an npz member is noticed") {
  std::string bytes(Data("stored.npz").bytes);
  bytes[bytes.find("NUMPY") + 130] ^= 1;
  CHECK_THROWS_AS(DecodeNpy(bytes), Error);
}

TEST_CASE("safetensors are read in place") {
  const FileBytes file = Data("three.safetensors");
  const std::vector<StoredTensor> stored = DecodeSafetensors(file);
  REQUIRE(stored.size() == 3);
  CHECK(stored[0].name == "a");
  CHECK(Text(stored[0].tensor) == kFirst);
  CHECK(Text(stored[1].tensor) == "2xi1=1 0");
  CHECK(Text(stored[2].tensor) == "i64=-7");
  CHECK(stored[0].tensor.owner() == file.owner);
}

TEST_CASE("a safetensors entry must fit its data") {
  const std::string header = GENERATE(R"({"a":{"dtype":"F32","shape":[3],"data_offsets":[0,8]}})",
                                      R"({"a":{"dtype":"F32","shape":[-2],"data_offsets":[0,8]}})",
                                      R"({"a":{"dtype":"F32","shape":[2],"data_offsets":[8,0]}})",
                                      R"({"a":{"dtype":"F32","shape":[2]}})", R"({"a":1})");
  const std::string file = char(header.size()) + std::string(7, 0) + header + std::string(8, 0);
  CHECK_THROWS_AS(DecodeSafetensors({file}), Error);
}

TEST_CASE("values read in iree-run-module's syntax") {
  const auto [text, printed] = GENERATE(table<std::string, std::string>({
      {"2x2xi32=1 2 3 4", "2x2xi32=[1 2][3 4]"},
      {"\"2x2xi32=[[1, 2], [3, 4]]\"", "2x2xi32=[1 2][3 4]"},
      {"3xf32=1", "3xf32=1 1 1"},
      {"2xf64", "2xf64=0 0"},
      {"0xf32", "0xf32="},
      {"2x0xi8", "2x0xi8="},
      {"3.14", "f32=3.14"},
      {"-5", "i32=-5"},
      {"3xi8=255 -128 0x7f", "3xi8=-1 -128 127"},
      {"ui64=18446744073709551615", "ui64=18446744073709551615"},
      {"2xi1=true false", "2xi1=1 0"},
      {"4xf16=0.1 65504 1e9 -0", "4xf16=0.1 65500 inf -0"},
      {"4xf8E4M3FN=0.3 450 470 -0", "4xf8E4M3FN=0.3125 448 nan -0"},
      {"3xf6E2M3FN=7.5 inf -0.06", "3xf6E2M3FN=7.5 7.5 -0"},
      {"3xf32=nan -inf 1e-45", "3xf32=nan -inf 1e-45"},
  }));
  CHECK(Text(Parse(text)) == printed);
  CHECK(BytesOf(Parse(printed)) == BytesOf(Parse(text)));
}

TEST_CASE("bad values are errors") {
  const std::string text =
      GENERATE("3xf32=1 2", "i8=256", "i8=-129", "i32=1.5", "2xf33=1", "f32=x", "?xf32=1",
               "f4E2M1FN=nan", "-1xf32", "", "99999999999x99999999999xf32");
  CAPTURE(text);
  CHECK_THROWS_AS(Parse(text), Error);
}

TEST_CASE("a large tensor prints as a summary") {
  CHECK(TensorToText(Parse("5xf32=1 2 6 nan inf"), 2) ==
        "5xf32=1 2 ... (5 elements, min 1, max 6, mean 3, 1 NaN, 1 infinite)");
}

TEST_CASE("values convert only if they fit") {
  CHECK(Text(ConvertElements(Parse("2xi64=-1 200"), kI8)) == "2xi8=-1 -56");
  CHECK(Text(ConvertElements(Parse("ui8=200"), kI32)) == "i32=200");
  CHECK_THROWS_AS(ConvertElements(Parse("i64=256"), kI8), Error);
  CHECK_THROWS_AS(ConvertElements(Parse("i64=200"), ElementType::Signed(8)), Error);
  CHECK_THROWS_AS(ConvertElements(Parse("i32=16777217"), kF32), Error);
  CHECK_THROWS_AS(ConvertElements(Parse("f32=1"), kI32), Error);
  CHECK_THROWS_AS(ConvertElements(Parse("f32=nan"), *ElementType::Parse("f4E2M1FN")), Error);
}

TEST_CASE("a write that fails leaves the old file, and nothing else") {
  const ScratchFolder folder;
  const std::string path = folder.Write("out", "old");
  const std::string large(4096, 'x');
  const std::string_view pieces[] = {large};
  rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small = {100, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  bool failed = false;
  try {
    WriteWholeFile(path, pieces);
  } catch (const Error&) {
    failed = true;
  }
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);

  CHECK(failed);
  CHECK(folder.Read("out") == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

}  // namespace
}  // namespace runir

// A pass that generalises a named linalg op must not change the data that is made up around it, or
// `diff` would blame that pass. Each generic form here is as MLIR defines the op. Running both
// forms also shows that they are the same op.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "src/dialects/builtin_ops.h"
#include "tests/api/support.h"

namespace runir {
namespace {

using Words = std::vector<std::string>;

struct NamedOp {
  std::string name;
  // The axes of each operand, with a letter for each loop. In the first, `h` stands for h + H if
  // the second has an H.
  std::string axes;
  // Steps, separated by ";", from the elements %a, %b... and %out to %r. Empty if it takes no such
  // type.
  std::string for_floats;
  std::string for_integers;
  bool casts = false;  // Whether its inputs may have another type than its output.
  std::string before_ins;
  std::string after_outs;
};

constexpr char kContractions[] =
    "dot:k,k, matvec:mk,k,m vecmat:k,kn,n matmul:mk,kn,mn batch_matvec:bmk,bk,bm "
    "batch_vecmat:bk,bkn,bn "
    "batch_matmul:bmk,bkn,bmn batch_reduce_matmul:bmk,bkn,mn mmt4d:mkil,nkjl,mnij "
    "batch_mmt4d:bmkil,bnkjl,bmnij conv_1d:w,W,w conv_2d:hw,HW,hw conv_3d:dhw,DHW,dhw "
    "conv_1d_nwc_wcf:nwc,Wcf,nwf conv_1d_ncw_fcw:ncw,fcW,nfw conv_2d_nhwc_hwcf:nhwc,HWcf,nhwf "
    "conv_2d_nhwc_fhwc:nhwc,fHWc,nhwf conv_2d_nchw_fchw:nchw,fcHW,nfhw "
    "conv_2d_ngchw_gfchw:ngchw,gfcHW,ngfhw conv_2d_ngchw_fgchw:ngchw,fgcHW,ngfhw "
    "conv_2d_nhwgc_gfhwc:nhwgc,gfHWc,nhwgf conv_3d_ndhwc_dhwcf:ndhwc,DHWcf,ndhwf "
    "conv_3d_ncdhw_fcdhw:ncdhw,fcDHW,nfdhw depthwise_conv_1d_nwc_wc:nwc,Wc,nwc "
    "depthwise_conv_1d_ncw_cw:ncw,cW,ncw depthwise_conv_1d_nwc_wcm:nwc,Wcm,nwcm "
    "depthwise_conv_2d_nhwc_hwc:nhwc,HWc,nhwc depthwise_conv_2d_nchw_chw:nchw,cHW,nchw "
    "depthwise_conv_2d_nhwc_hwcm:nhwc,HWcm,nhwcm depthwise_conv_3d_ndhwc_dhwc:ndhwc,DHWc,ndhwc "
    "depthwise_conv_3d_ncdhw_cdhw:ncdhw,cDHW,ncdhw "
    "depthwise_conv_3d_ndhwc_dhwcm:ndhwc,DHWcm,ndhwcm "
    "conv_1d_nwc:nwc,fWc,nwf conv_3d_ndhwc:ndhwc,fDHWc,ndhwf "
    "conv_1d_input_ncw_filter_wcf:ncw,Wcf,nfw "
    "conv_2d_input_nchw_filter_hwcf:nchw,HWcf,nfhw "
    "conv_3d_input_ncdhw_filter_dhwcf:ncdhw,DHWcf,nfdhw";

void AddContractions(const lower::OpTable& table, std::vector<NamedOp>& ops) {
  const std::string floats = "p = arith.mulf %a, %b;r = arith.addf %out, %p";
  const std::string integers = "p = arith.muli %a, %b;r = arith.addi %out, %p";
  for (const std::string& row : Words(absl::StrSplit(kContractions, ' '))) {
    const Words parts = absl::StrSplit(row, ':');
    ops.push_back({parts[0], parts[1], floats, integers, true});
    for (const std::string& quantized : {"quantized_" + parts[0], parts[0] + "_q"}) {
      if (table.Find("linalg." + quantized) == nullptr) continue;
      ops.push_back({quantized, std::string(parts[1]).insert(parts[1].rfind(','), ",,"), "",
                     "x = arith.subi %a, %c;y = arith.subi %b, %d;p = arith.muli %x, %y;r = "
                     "arith.addi %out, %p"});
    }
  }
  const std::string maps =
      "indexing_maps = [affine_map<(m, n, k) -> (k, m)>, "
      "affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]";
  for (const char* name : {"contract", "matmul"})
    ops.push_back({name, "km,nk,mn", floats, integers, true, maps});
}

void AddPools(std::vector<NamedOp>& ops) {
  const std::vector<Words> poolings = {{"sum", "addf", "addi"},
                                       {"max", "maximumf", "maxsi"},
                                       {"min", "minimumf", "minsi"},
                                       {"max_unsigned", "", "maxui"},
                                       {"min_unsigned", "", "minui"}};
  for (const Words& pooling : poolings) {
    const auto add = [&](const std::string& layout, const std::string& axes) {
      const auto body = [](const std::string& op) {
        return op.empty() ? op : "r = arith." + op + " %out, %a";
      };
      ops.push_back(
          {"pooling_" + layout + pooling[0], axes, body(pooling[1]), body(pooling[2]), true});
    };
    add("nwc_", "nwc,W,nwc");
    add("ncw_", "ncw,W,ncw");
    add("nhwc_", "nhwc,HW,nhwc");
    add("nchw_", "nchw,HW,nchw");
    add("ndhwc_", "ndhwc,DHW,ndhwc");
    if (!pooling[1].empty()) add("", "hw,HW,hw");
  }
}

void AddElementwiseOps(const lower::OpTable& table, std::vector<NamedOp>& ops) {
  std::vector<Words> kinds = {
      {"abs", "r = math.absf %a", "r = math.absi %a"},
      {"negf", "r = arith.negf %a", ""},
      {"reciprocal", "one = arith.constant 1.0;r = arith.divf %one, %a", ""},
      {"square", "r = arith.mulf %a, %a", "r = arith.muli %a, %a"},
      {"soft_plus",
       "one = arith.constant 1.0;e = math.exp %a;s = arith.addf %one, %e;r = math.log %s", ""},
      {"powf", "r = math.powf %a, %b", ""},
      {"select", "r = arith.select %a, %b, %c", "r = arith.select %a, %b, %c"}};
  for (const char* name :
       {"exp", "log",  "ceil", "floor", "round", "sqrt",  "rsqrt", "tanh", "erf",   "sin",  "cos",
        "tan", "asin", "acos", "atan",  "asinh", "acosh", "atanh", "log2", "log10", "log1p"}) {
    kinds.push_back({name, fmt::format("r = math.{} %a", name), ""});
  }
  for (const char* row :
       {"add addf addi", "sub subf subi", "mul mulf muli", "div divf divsi",
        "div_unsigned divf divui", "max_signed maximumf maxsi", "min_signed minimumf minsi",
        "max_unsigned maximumf maxui", "min_unsigned minimumf minui"}) {
    const Words words = absl::StrSplit(row, ' ');
    kinds.push_back(
        {words[0], "r = arith." + words[1] + " %a, %b", "r = arith." + words[2] + " %a, %b"});
  }
  for (const Words& kind : kinds) {
    const auto takes = [&](const char* input) { return kind[1].find(input) != std::string::npos; };
    const std::string axes = takes("%c") ? "mn,mn,mn,mn" : takes("%b") ? "mn,mn,mn" : "mn,mn";
    const std::string own = absl::StrReplaceAll(kind[0], {{"_signed", ""}, {"plus", "plus_2d"}});
    if (table.Find("linalg." + own) != nullptr) ops.push_back({own, axes, kind[1], kind[2]});
    ops.push_back({"elementwise", axes, kind[1], kind[2], false,
                   "kind=#linalg.elementwise_kind<" + kind[0] + ">"});
    if (takes("%c")) continue;
    const std::string arity = takes("%b") ? "binary" : "unary";
    ops.push_back({"elemwise_" + arity, axes, kind[1], kind[2], true,
                   fmt::format("{{fun = #linalg.{}_fn<{}>}}", arity, kind[0])});
  }
}

std::vector<NamedOp> AllNamedOps(const lower::OpTable& table) {
  const std::string copy = "r = %a";
  std::vector<NamedOp> ops = {
      {"copy", "mn,mn", copy, copy, true},
      {"fill", ",mn", copy, copy, true},
      {"transpose", "abc,bca", copy, copy, false, "", "permutation = [1, 2, 0]"},
      {"broadcast", "ac,abc", copy, copy, false, "", "dimensions = [1]"},
      {"map", "mn,mn,mn", "r = arith.subf %a, %b", "", false, "{ arith.subf }"},
      {"reduce", "mn,m", "r = arith.addf %out, %a", "", false, "{ arith.addf }",
       "dimensions = [1]"},
      {"fill_rng_2d", ",,,mn",
       "i = linalg.index 0 : index;j = linalg.index 1 : index;times = arith.constant 1103515245 : "
       "i32;"
       "plus = arith.constant 12345 : i32;row = arith.index_cast %i : index to i32;"
       "column = arith.index_cast %j : index to i32;s0 = arith.addi %row, %c : i32;"
       "s1 = arith.muli %s0, %times : i32;s2 = arith.addi %s1, %plus : i32;s3 = arith.addi "
       "%column, %s2 : i32;"
       "s4 = arith.muli %s3, %times : i32;s5 = arith.addi %s4, %plus : i32;width = arith.subf %b, "
       "%a : f64;"
       "unit = arith.constant 2.3283064e-10 : f64;half = arith.constant 2147483647.0 : f64;"
       "scale = arith.mulf %width, %unit : f64;x = arith.sitofp %s5 : i32 to f64;y = arith.addf "
       "%x, %half : f64;"
       "z = arith.mulf %y, %scale : f64;w = arith.addf %z, %a : f64;r = arith.truncf %w : f64 to "
       "f32"}};
  AddContractions(table, ops);
  AddPools(ops);
  AddElementwiseOps(table, ops);
  return ops;
}

struct Setting {
  std::string input;  // Element types.
  std::string output;
  std::string container;
  std::string use;  // What is done with the op's result %y, which decides what its inputs need.
};

// A function that gives the op a constant without data for each operand, and returns them all.
class FormWriter {
 public:
  FormWriter(const NamedOp& op, const Setting& setting)
      : op_(op), setting_(setting), axes_(absl::StrSplit(op.axes, ',')), out_(axes_.size() - 1) {
    elements_.assign(out_, setting.input);
    elements_.push_back(setting.output);
    if (op.for_floats.find("select") != std::string::npos) elements_[0] = "i1";
    if (op.name == "fill_rng_2d") elements_ = {"f64", "f64", "i32", "f32"};
    for (const char loop : axes_.back() + axes_[1] + op.axes) {
      if (loop != ',' && loops_.find(loop) == std::string::npos) loops_ += loop;
    }
  }

  std::string Named() const {
    const std::string text =
        fmt::format("linalg.{} {} {} {}", op_.name, op_.before_ins, Operands(), op_.after_outs);
    const bool states_result = op_.after_outs.empty() && op_.name != "map";
    return InFunction(text + (states_result ? Result() : ""));
  }

  std::string Generic() const {
    Words maps;
    Words arguments;
    Words iterators;
    for (size_t i = 0; i <= out_; ++i) {
      Words indices;
      for (const char loop : axes_[i]) {
        indices.push_back(Slides(i, loop) ? fmt::format("{} + {}", loop, char(std::toupper(loop)))
                                          : std::string(1, loop));
      }
      maps.push_back(fmt::format("affine_map<({}) -> ({})>", fmt::join(loops_, ", "),
                                 fmt::join(indices, ", ")));
      arguments.push_back(fmt::format("%in{}: {}", i, elements_[i]));
    }
    for (const char loop : loops_) {
      iterators.push_back(axes_.back().find(loop) == std::string::npos ? "\"reduction\""
                                                                       : "\"parallel\"");
    }
    return InFunction(fmt::format(
        "linalg.generic {{indexing_maps = [{}], iterator_types = [{}]}} {} {{\n^bb0({}):\n{}}}{}",
        fmt::join(maps, ", "), fmt::join(iterators, ", "), Operands(), fmt::join(arguments, ", "),
        Body(), Result()));
  }

 private:
  bool Slides(size_t operand, char loop) const {
    return operand == 0 && axes_[1].find(char(std::toupper(loop))) != std::string::npos;
  }

  std::string Type(size_t operand, const std::string& container) const {
    std::string extents;
    for (const char loop : axes_[operand]) extents += Slides(operand, loop) ? "3x" : "2x";
    return fmt::format("{}<{}{}>", container, extents, elements_[operand]);
  }

  bool on_tensors() const { return setting_.container == "tensor"; }
  std::string Result() const { return on_tensors() ? " -> " + Type(out_, "tensor") : ""; }

  std::string Operands() const {
    Words names;
    Words types;
    for (size_t i = 0; i <= out_; ++i) {
      names.push_back(fmt::format("%{}{}", setting_.container, i));
      types.push_back(Type(i, setting_.container));
    }
    return fmt::format("ins({} : {}) outs({} : {})",
                       fmt::join(names.begin(), names.end() - 1, ", "),
                       fmt::join(types.begin(), types.end() - 1, ", "), names.back(), types.back());
  }

  std::string Body() const {
    const std::string& type = setting_.output;
    std::string steps = type[0] == 'f' ? op_.for_floats : op_.for_integers;
    std::string body;
    for (size_t i = 0; i < out_; ++i) {
      const std::string name = fmt::format("%{}", char('a' + i));
      const bool is_cast =
          op_.casts && elements_[i] != type && steps.find(name) != std::string::npos;
      if (is_cast) {
        body += fmt::format("%cast{0} = arith.{1} %in{0} : {2} to {3}\n", i,
                            elements_[i][0] == 'f' ? "extf" : "sitofp", elements_[i], type);
      }
      const std::string element = fmt::format("%{}{}", is_cast ? "cast" : "in", i);
      steps = absl::StrReplaceAll(
          steps + ";",
          {{name + ",", element + ","}, {name + ";", element + ";"}, {name + " ", element + " "}});
    }
    std::string result = "%r";
    for (const std::string& step : Words(absl::StrSplit(steps, ';', absl::SkipEmpty()))) {
      if (step.starts_with("r = %")) {
        result = step.substr(4);
      } else {
        body += "%" + step + (step.find(':') == std::string::npos ? " : " + type : "") + "\n";
      }
    }
    return absl::StrReplaceAll(body, {{"%out", fmt::format("%in{}", out_)}}) +
           fmt::format("linalg.yield {} : {}\n", result, type);
  }

  std::string InFunction(const std::string& op) const {
    const std::string result = Type(out_, "tensor");
    std::string text;
    Words names = {"%used"};
    Words types = {result};
    for (size_t i = 0; i <= out_; ++i) {
      names.push_back(fmt::format("%tensor{}", i));
      types.push_back(Type(i, "tensor"));
      text += fmt::format("{} = arith.constant dense_resource<__elided__> : {}\n", names.back(),
                          types.back());
      if (on_tensors()) continue;
      text += fmt::format("%memref{} = bufferization.to_buffer {} : {} to {}\n", i, names.back(),
                          types.back(), Type(i, "memref"));
    }
    text += on_tensors() ? "%y = " + op
                         : fmt::format("{}\n%y = bufferization.to_tensor %memref{} : {} to {}", op,
                                       out_, Type(out_, "memref"), result);
    return fmt::format(
        "func.func @main() -> ({0}) {{\n{1}\n{2}\nreturn {3} : {0}\n}}", fmt::join(types, ", "),
        text, absl::StrReplaceAll(setting_.use, {{"TYPE", result}}), fmt::join(names, ", "));
  }

  const NamedOp& op_;
  const Setting& setting_;
  const Words axes_;
  const size_t out_;
  Words elements_;
  std::string loops_;
};

std::vector<Setting> SettingsFor(const NamedOp& op) {
  std::vector<Setting> settings;
  for (const char* container : {"tensor", "memref"}) {
    for (const char* use : {"%used = arith.negf %y : TYPE", "%used = math.sqrt %y : TYPE",
                            "%used = arith.addf %y, %y : TYPE"}) {
      if (op.for_floats.empty()) continue;
      settings.push_back({"f32", "f32", container, use});
      if (!op.casts) continue;
      settings.push_back({"f16", "f32", container, use});
      settings.push_back({"i16", "f32", container, use});
    }
    for (const char* use : {"%used = math.absi %y : TYPE", "%used = arith.shli %y, %y : TYPE"}) {
      if (!op.for_integers.empty()) settings.push_back({"i32", "i32", container, use});
    }
  }
  return settings;
}

TEST_CASE("each named linalg op gets the same made-up data as its generic form") {
  const lower::OpTable table = dialects::MakeOpTable();
  const Options options = {.engine = Engine::kInterpreter, .threads = 1, .make_up_missing = true};
  std::set<std::string> tested = {"linalg.generic"};
  for (const NamedOp& op : AllNamedOps(table)) {
    tested.insert("linalg." + op.name);
    for (const Setting& setting : SettingsFor(op)) {
      const FormWriter writer(op, setting);
      const std::string named = writer.Named();
      const std::string generic = writer.Generic();
      CAPTURE(named, generic);
      CHECK(Show(Ok(Compile(named, options).Call({}))) ==
            Show(Ok(Compile(generic, options).Call({}))));
    }
  }
  for (const auto& [name, definition] : table.ops()) {
    INFO(name << " needs a row in this test");
    if (definition.facts.ties == lower::Ties::kElements) CHECK(tested.contains(name));
  }
}

}  // namespace
}  // namespace runir

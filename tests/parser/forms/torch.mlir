func.func @torch(%t: !torch.vtensor<[?,2],f32>, %n: !torch.int, %i: i64) -> !torch.vtensor<[?,2],f32> {
  %none = torch.constant.none
  %true = torch.constant.bool true
  %one = torch.constant.int -1
  %half = torch.constant.float 5.000000e-01
  %text = torch.constant.str "tanh"
  %cpu = torch.constant.device "cpu"
  %w = torch.vtensor.literal(dense<[1.0, 2.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %s = torch.symbolic_int "s0" {min_val = 1, max_val = 8} : !torch.int
  torch.bind_symbolic_shape %t, [%s], affine_map<()[s0] -> (s0, 2)> : !torch.vtensor<[?,2],f32>
  %0 = torch.aten.add.Tensor %t, %w, %one : !torch.vtensor<[?,2],f32>, !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[?,2],f32>
  %1 = torch.operator "torch.aten.relu"(%0) : (!torch.vtensor<[?,2],f32>) -> !torch.vtensor<[?,2],f32>
  %2 = torch.prim.ListConstruct %n, %one : (!torch.int, !torch.int) -> !torch.list<int>
  %3:2 = torch.prim.ListUnpack %2 : !torch.list<int> -> !torch.int, !torch.int
  %4 = torch.prim.TupleConstruct %n, %half : !torch.int, !torch.float -> !torch.tuple<int, float>
  %5 = torch.prim.DictConstruct keys(%text : !torch.str) values(%n : !torch.int) -> !torch.dict<str, int>
  %6 = torch.derefine %none : !torch.none to !torch.optional<int>
  %7 = torch.copy.to_tensor %1 : !torch.tensor<[?,2],f32>
  torch.overwrite.tensor.contents %t overwrites %7 : !torch.vtensor<[?,2],f32>, !torch.tensor<[?,2],f32>
  torch.runtime.assert %true, "never"
  torch.prim.Print(%text) : !torch.str
  %8 = torch_c.from_i64 %i
  %9 = torch.prim.Loop %8, %true, init(%n) {
  ^bb0(%trip: !torch.int, %carried: !torch.int):
    %10 = torch.prim.If %true -> (!torch.int) {
      torch.prim.If.yield %trip : !torch.int
    } else {
      torch.prim.If.yield %carried : !torch.int
    }
    torch.prim.Loop.condition %true, iter(%10 : !torch.int)
  } : (!torch.int, !torch.bool, !torch.int) -> !torch.int
  %11 = torch.shape.calculate {
    %12 = torch.copy.to_vtensor %7 : !torch.vtensor<[?,2],f32>
    torch.shape.calculate.yield %12 : !torch.vtensor<[?,2],f32>
  } shapes {
    torch.shape.calculate.yield.shapes %2 : !torch.list<int>
  } : !torch.vtensor<[?,2],f32>
  return %11 : !torch.vtensor<[?,2],f32>
}
torch.class_type @c {
  torch.attr private "n" : !torch.int
  torch.method "forward", @forward
}
func.func private @forward(%self: !torch.nn.Module<"c">) {
  %0 = torch.prim.GetAttr %self["n"] : !torch.nn.Module<"c"> -> !torch.int
  torch.prim.SetAttr %self["n"] = %0 : !torch.nn.Module<"c">, !torch.int
  %1 = torch.prim.CallMethod %self["forward"] (%0) : !torch.nn.Module<"c">, (!torch.int) -> !torch.none
  return
}
%three = torch.constant.int 3
%object = torch.nn_module {
  torch.slot "n", %three : !torch.int
} : !torch.nn.Module<"c">

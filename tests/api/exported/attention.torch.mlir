module {
  func.func @main(%arg0: !torch.vtensor<[1,2,24,16],f32>, %arg1: !torch.vtensor<[1,2,24,16],f32>, %arg2: !torch.vtensor<[1,2,24,16],f32>, %arg3: !torch.vtensor<[1,1,24,24],f32>) -> !torch.vtensor<[1,2,24,16],f32> {
    %0 = torch.vtensor.literal(dense<0.000000e+00> : tensor<1x2x24x24xf32>) : !torch.vtensor<[1,2,24,24],f32>
    %none = torch.constant.none
    %float1.000000e00 = torch.constant.float 1.000000e+00
    %true = torch.constant.bool true
    %float-Inf = torch.constant.float 0xFFF0000000000000
    %int-1 = torch.constant.int -1
    %int16 = torch.constant.int 16
    %int24 = torch.constant.int 24
    %int2 = torch.constant.int 2
    %int3 = torch.constant.int 3
    %int1 = torch.constant.int 1
    %int0 = torch.constant.int 0
    %float5.000000e-01 = torch.constant.float 5.000000e-01
    %1 = torch.aten.mul.Scalar %arg0, %float5.000000e-01 : !torch.vtensor<[1,2,24,16],f32>, !torch.float -> !torch.vtensor<[1,2,24,16],f32>
    %2 = torch.prim.ListConstruct %int0, %int1, %int3, %int2 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %3 = torch.aten.permute %arg1, %2 : !torch.vtensor<[1,2,24,16],f32>, !torch.list<int> -> !torch.vtensor<[1,2,16,24],f32>
    %4 = torch.aten.mul.Scalar %3, %float5.000000e-01 : !torch.vtensor<[1,2,16,24],f32>, !torch.float -> !torch.vtensor<[1,2,16,24],f32>
    %5 = torch.prim.ListConstruct %int2, %int24, %int16 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %6 = torch.aten.view %1, %5 : !torch.vtensor<[1,2,24,16],f32>, !torch.list<int> -> !torch.vtensor<[2,24,16],f32>
    %7 = torch.prim.ListConstruct %int2, %int16, %int24 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %8 = torch.aten.view %4, %7 : !torch.vtensor<[1,2,16,24],f32>, !torch.list<int> -> !torch.vtensor<[2,16,24],f32>
    %9 = torch.aten.bmm %6, %8 : !torch.vtensor<[2,24,16],f32>, !torch.vtensor<[2,16,24],f32> -> !torch.vtensor<[2,24,24],f32>
    %10 = torch.prim.ListConstruct %int1, %int2, %int24, %int24 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %11 = torch.aten.view %9, %10 : !torch.vtensor<[2,24,24],f32>, !torch.list<int> -> !torch.vtensor<[1,2,24,24],f32>
    %12 = torch.aten.add.Tensor %11, %arg3, %int1 : !torch.vtensor<[1,2,24,24],f32>, !torch.vtensor<[1,1,24,24],f32>, !torch.int -> !torch.vtensor<[1,2,24,24],f32>
    %values, %indices = torch.aten.max.dim %12, %int-1, %true : !torch.vtensor<[1,2,24,24],f32>, !torch.int, !torch.bool -> !torch.vtensor<[1,2,24,1],f32>, !torch.vtensor<[1,2,24,1],si64>
    %13 = torch.aten.sub.Tensor %12, %values, %float1.000000e00 : !torch.vtensor<[1,2,24,24],f32>, !torch.vtensor<[1,2,24,1],f32>, !torch.float -> !torch.vtensor<[1,2,24,24],f32>
    %14 = torch.aten.exp %13 : !torch.vtensor<[1,2,24,24],f32> -> !torch.vtensor<[1,2,24,24],f32>
    %15 = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
    %16 = torch.aten.sum.dim_IntList %14, %15, %true, %none : !torch.vtensor<[1,2,24,24],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,2,24,1],f32>
    %17 = torch.aten.div.Tensor %14, %16 : !torch.vtensor<[1,2,24,24],f32>, !torch.vtensor<[1,2,24,1],f32> -> !torch.vtensor<[1,2,24,24],f32>
    %18 = torch.aten.eq.Scalar %12, %float-Inf : !torch.vtensor<[1,2,24,24],f32>, !torch.float -> !torch.vtensor<[1,2,24,24],i1>
    %19 = torch.aten.all.dim %18, %int-1, %true : !torch.vtensor<[1,2,24,24],i1>, !torch.int, !torch.bool -> !torch.vtensor<[1,2,24,1],i1>
    %20 = torch.aten.where.self %19, %0, %17 : !torch.vtensor<[1,2,24,1],i1>, !torch.vtensor<[1,2,24,24],f32>, !torch.vtensor<[1,2,24,24],f32> -> !torch.vtensor<[1,2,24,24],f32>
    %21 = torch.prim.ListConstruct %int2, %int24, %int24 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %22 = torch.aten.view %20, %21 : !torch.vtensor<[1,2,24,24],f32>, !torch.list<int> -> !torch.vtensor<[2,24,24],f32>
    %23 = torch.prim.ListConstruct %int2, %int24, %int16 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %24 = torch.aten.view %arg2, %23 : !torch.vtensor<[1,2,24,16],f32>, !torch.list<int> -> !torch.vtensor<[2,24,16],f32>
    %25 = torch.aten.bmm %22, %24 : !torch.vtensor<[2,24,24],f32>, !torch.vtensor<[2,24,16],f32> -> !torch.vtensor<[2,24,16],f32>
    %26 = torch.prim.ListConstruct %int1, %int2, %int24, %int16 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %27 = torch.aten.view %25, %26 : !torch.vtensor<[2,24,16],f32>, !torch.list<int> -> !torch.vtensor<[1,2,24,16],f32>
    %28 = torch.prim.ListConstruct %int2, %int0, %int1, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %29 = torch.aten.permute %27, %28 : !torch.vtensor<[1,2,24,16],f32>, !torch.list<int> -> !torch.vtensor<[24,1,2,16],f32>
    %30 = torch.prim.ListConstruct %int1, %int2, %int0, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %31 = torch.aten.permute %29, %30 : !torch.vtensor<[24,1,2,16],f32>, !torch.list<int> -> !torch.vtensor<[1,2,24,16],f32>
    return %31 : !torch.vtensor<[1,2,24,16],f32>
  }
}

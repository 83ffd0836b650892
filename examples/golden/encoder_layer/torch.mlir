module {
  func.func @main(%arg0: !torch.vtensor<[1,5],si64>) -> !torch.vtensor<[1,5,16],f32> {
    %0 = torch.vtensor.literal(dense<0.000000e+00> : tensor<1x2x5x5xf32>) : !torch.vtensor<[1,2,5,5],f32>
    %1 = torch.vtensor.literal(dense<0.000000e+00> : tensor<f32>) : !torch.vtensor<[],f32>
    %2 = torch.vtensor.literal(dense<0xFF800000> : tensor<f32>) : !torch.vtensor<[],f32>
    %int6 = torch.constant.int 6
    %float1.000000e00 = torch.constant.float 1.000000e+00
    %int7 = torch.constant.int 7
    %3 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32_10> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %4 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32_9> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %5 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32_8> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %6 = torch.vtensor.literal(dense_resource<torch_tensor_16_32_torch.float32> : tensor<16x32xf32>) : !torch.vtensor<[16,32],f32>
    %str = torch.constant.str "none"
    %int32 = torch.constant.int 32
    %7 = torch.vtensor.literal(dense_resource<torch_tensor_32_torch.float32> : tensor<32xf32>) : !torch.vtensor<[32],f32>
    %8 = torch.vtensor.literal(dense_resource<torch_tensor_32_16_torch.float32> : tensor<32x16xf32>) : !torch.vtensor<[32,16],f32>
    %9 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32_7> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %10 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32_6> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %11 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32_5> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %12 = torch.vtensor.literal(dense_resource<torch_tensor_16_16_torch.float32_4> : tensor<16x16xf32>) : !torch.vtensor<[16,16],f32>
    %float5.946040e-01 = torch.constant.float 0.59460355750136051
    %float-Inf = torch.constant.float 0xFFF0000000000000
    %13 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32_4> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %14 = torch.vtensor.literal(dense_resource<torch_tensor_16_16_torch.float32_3> : tensor<16x16xf32>) : !torch.vtensor<[16,16],f32>
    %15 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32_3> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %16 = torch.vtensor.literal(dense_resource<torch_tensor_16_16_torch.float32_2> : tensor<16x16xf32>) : !torch.vtensor<[16,16],f32>
    %int8 = torch.constant.int 8
    %17 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32_2> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %18 = torch.vtensor.literal(dense_resource<torch_tensor_16_16_torch.float32_1> : tensor<16x16xf32>) : !torch.vtensor<[16,16],f32>
    %int16 = torch.constant.int 16
    %int3 = torch.constant.int 3
    %none = torch.constant.none
    %19 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32_1> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %20 = torch.vtensor.literal(dense_resource<torch_tensor_16_torch.float32> : tensor<16xf32>) : !torch.vtensor<[16],f32>
    %float9.999990e-13 = torch.constant.float 9.9999999999999998E-13
    %true = torch.constant.bool true
    %int2 = torch.constant.int 2
    %21 = torch.vtensor.literal(dense_resource<torch_tensor_8_16_torch.float32> : tensor<8x16xf32>) : !torch.vtensor<[8,16],f32>
    %22 = torch.vtensor.literal(dense_resource<torch_tensor_2_16_torch.float32> : tensor<2x16xf32>) : !torch.vtensor<[2,16],f32>
    %23 = torch.vtensor.literal(dense_resource<torch_tensor_16_16_torch.float32> : tensor<16x16xf32>) : !torch.vtensor<[16,16],f32>
    %false = torch.constant.bool false
    %int-1 = torch.constant.int -1
    %24 = torch.vtensor.literal(dense_resource<torch_tensor_1_8_torch.int64_1> : tensor<1x8xsi64>) : !torch.vtensor<[1,8],si64>
    %25 = torch.vtensor.literal(dense_resource<torch_tensor_1_8_torch.int64> : tensor<1x8xsi64>) : !torch.vtensor<[1,8],si64>
    %int1 = torch.constant.int 1
    %int0 = torch.constant.int 0
    %int5 = torch.constant.int 5
    %26 = torch.aten.slice.Tensor %25, %int1, %int0, %int5, %int1 : !torch.vtensor<[1,8],si64>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1,5],si64>
    %27 = torch.aten.gather %24, %int1, %26, %false : !torch.vtensor<[1,8],si64>, !torch.int, !torch.vtensor<[1,5],si64>, !torch.bool -> !torch.vtensor<[1,5],si64>
    %28 = torch.aten.embedding %23, %arg0, %int0, %false, %false : !torch.vtensor<[16,16],f32>, !torch.vtensor<[1,5],si64>, !torch.int, !torch.bool, !torch.bool -> !torch.vtensor<[1,5,16],f32>
    %29 = torch.aten.embedding %22, %27, %int-1, %false, %false : !torch.vtensor<[2,16],f32>, !torch.vtensor<[1,5],si64>, !torch.int, !torch.bool, !torch.bool -> !torch.vtensor<[1,5,16],f32>
    %30 = torch.aten.add.Tensor %28, %29, %int1 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[1,5,16],f32>, !torch.int -> !torch.vtensor<[1,5,16],f32>
    %31 = torch.aten.embedding %21, %26, %int-1, %false, %false : !torch.vtensor<[8,16],f32>, !torch.vtensor<[1,5],si64>, !torch.int, !torch.bool, !torch.bool -> !torch.vtensor<[1,5,16],f32>
    %32 = torch.aten.add.Tensor %30, %31, %int1 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[1,5,16],f32>, !torch.int -> !torch.vtensor<[1,5,16],f32>
    %33 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
    %34 = torch.aten.to.dtype %32, %int7, %false, %false, %none : !torch.vtensor<[1,5,16],f32>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,5,16],f64>
    %35 = torch.aten.sum.dim_IntList %34, %33, %true, %none : !torch.vtensor<[1,5,16],f64>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f64>
    %36 = torch.aten.div.Scalar %35, %int16 : !torch.vtensor<[1,5,1],f64>, !torch.int -> !torch.vtensor<[1,5,1],f64>
    %37 = torch.aten.sub.Tensor %34, %36, %float1.000000e00 : !torch.vtensor<[1,5,16],f64>, !torch.vtensor<[1,5,1],f64>, !torch.float -> !torch.vtensor<[1,5,16],f64>
    %38 = torch.aten.mul.Tensor %37, %37 : !torch.vtensor<[1,5,16],f64>, !torch.vtensor<[1,5,16],f64> -> !torch.vtensor<[1,5,16],f64>
    %39 = torch.aten.sum.dim_IntList %38, %33, %true, %none : !torch.vtensor<[1,5,16],f64>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f64>
    %40 = torch.aten.div.Scalar %39, %int16 : !torch.vtensor<[1,5,1],f64>, !torch.int -> !torch.vtensor<[1,5,1],f64>
    %41 = torch.aten.to.dtype %40, %int6, %false, %false, %none : !torch.vtensor<[1,5,1],f64>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f32>
    %42 = torch.aten.sum.dim_IntList %32, %33, %true, %none : !torch.vtensor<[1,5,16],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f32>
    %43 = torch.aten.div.Scalar %42, %int16 : !torch.vtensor<[1,5,1],f32>, !torch.int -> !torch.vtensor<[1,5,1],f32>
    %44 = torch.aten.add.Scalar %41, %float9.999990e-13, %int1 : !torch.vtensor<[1,5,1],f32>, !torch.float, !torch.int -> !torch.vtensor<[1,5,1],f32>
    %45 = torch.aten.rsqrt %44 : !torch.vtensor<[1,5,1],f32> -> !torch.vtensor<[1,5,1],f32>
    %46 = torch.aten.sub.Tensor %32, %43, %int1 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[1,5,1],f32>, !torch.int -> !torch.vtensor<[1,5,16],f32>
    %47 = torch.aten.mul.Tensor %46, %45 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[1,5,1],f32> -> !torch.vtensor<[1,5,16],f32>
    %48 = torch.aten.mul.Tensor %47, %20 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[16],f32> -> !torch.vtensor<[1,5,16],f32>
    %49 = torch.aten.add.Tensor %48, %19, %int1 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[1,5,16],f32>
    %cpu = torch.constant.device "cpu"
    %50 = torch.aten.arange.start_step %int0, %int5, %int1, %none, %int0, %cpu, %false : !torch.int, !torch.int, !torch.int, !torch.none, !torch.int, !torch.Device, !torch.bool -> !torch.vtensor<[5],si64>
    %51 = torch.aten.add.Scalar %50, %int0, %int1 : !torch.vtensor<[5],si64>, !torch.int, !torch.int -> !torch.vtensor<[5],si64>
    %52 = torch.aten.unsqueeze %51, %int0 : !torch.vtensor<[5],si64>, !torch.int -> !torch.vtensor<[1,5],si64>
    %53 = torch.aten.unsqueeze %52, %int1 : !torch.vtensor<[1,5],si64>, !torch.int -> !torch.vtensor<[1,1,5],si64>
    %54 = torch.aten.unsqueeze %53, %int3 : !torch.vtensor<[1,1,5],si64>, !torch.int -> !torch.vtensor<[1,1,5,1],si64>
    %55 = torch.aten.ge.Scalar %54, %int0 : !torch.vtensor<[1,1,5,1],si64>, !torch.int -> !torch.vtensor<[1,1,5,1],i1>
    %56 = torch.prim.ListConstruct %int1, %int-1, %int5, %int5 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %57 = torch.aten.broadcast_to %55, %56 : !torch.vtensor<[1,1,5,1],i1>, !torch.list<int> -> !torch.vtensor<[1,1,5,5],i1>
    %58 = torch.prim.ListConstruct %int5, %int16 : (!torch.int, !torch.int) -> !torch.list<int>
    %59 = torch.aten.view %49, %58 : !torch.vtensor<[1,5,16],f32>, !torch.list<int> -> !torch.vtensor<[5,16],f32>
    %60 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
    %61 = torch.aten.permute %18, %60 : !torch.vtensor<[16,16],f32>, !torch.list<int> -> !torch.vtensor<[16,16],f32>
    %62 = torch.aten.mm %59, %61 : !torch.vtensor<[5,16],f32>, !torch.vtensor<[16,16],f32> -> !torch.vtensor<[5,16],f32>
    %63 = torch.aten.mul.Scalar %62, %int1 : !torch.vtensor<[5,16],f32>, !torch.int -> !torch.vtensor<[5,16],f32>
    %64 = torch.aten.mul.Scalar %17, %int1 : !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[16],f32>
    %65 = torch.aten.add.Tensor %63, %64, %int1 : !torch.vtensor<[5,16],f32>, !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[5,16],f32>
    %66 = torch.prim.ListConstruct %int1, %int5, %int16 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %67 = torch.aten.view %65, %66 : !torch.vtensor<[5,16],f32>, !torch.list<int> -> !torch.vtensor<[1,5,16],f32>
    %68 = torch.prim.ListConstruct %int1, %int5, %int-1, %int8 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %69 = torch.aten.view %67, %68 : !torch.vtensor<[1,5,16],f32>, !torch.list<int> -> !torch.vtensor<[1,5,2,8],f32>
    %70 = torch.prim.ListConstruct %int0, %int2, %int1, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %71 = torch.aten.permute %69, %70 : !torch.vtensor<[1,5,2,8],f32>, !torch.list<int> -> !torch.vtensor<[1,2,5,8],f32>
    %72 = torch.prim.ListConstruct %int5, %int16 : (!torch.int, !torch.int) -> !torch.list<int>
    %73 = torch.aten.view %49, %72 : !torch.vtensor<[1,5,16],f32>, !torch.list<int> -> !torch.vtensor<[5,16],f32>
    %74 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
    %75 = torch.aten.permute %16, %74 : !torch.vtensor<[16,16],f32>, !torch.list<int> -> !torch.vtensor<[16,16],f32>
    %76 = torch.aten.mm %73, %75 : !torch.vtensor<[5,16],f32>, !torch.vtensor<[16,16],f32> -> !torch.vtensor<[5,16],f32>
    %77 = torch.aten.mul.Scalar %76, %int1 : !torch.vtensor<[5,16],f32>, !torch.int -> !torch.vtensor<[5,16],f32>
    %78 = torch.aten.mul.Scalar %15, %int1 : !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[16],f32>
    %79 = torch.aten.add.Tensor %77, %78, %int1 : !torch.vtensor<[5,16],f32>, !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[5,16],f32>
    %80 = torch.prim.ListConstruct %int1, %int5, %int16 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %81 = torch.aten.view %79, %80 : !torch.vtensor<[5,16],f32>, !torch.list<int> -> !torch.vtensor<[1,5,16],f32>
    %82 = torch.prim.ListConstruct %int1, %int5, %int-1, %int8 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %83 = torch.aten.view %81, %82 : !torch.vtensor<[1,5,16],f32>, !torch.list<int> -> !torch.vtensor<[1,5,2,8],f32>
    %84 = torch.prim.ListConstruct %int0, %int2, %int1, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %85 = torch.aten.permute %83, %84 : !torch.vtensor<[1,5,2,8],f32>, !torch.list<int> -> !torch.vtensor<[1,2,5,8],f32>
    %86 = torch.prim.ListConstruct %int5, %int16 : (!torch.int, !torch.int) -> !torch.list<int>
    %87 = torch.aten.view %49, %86 : !torch.vtensor<[1,5,16],f32>, !torch.list<int> -> !torch.vtensor<[5,16],f32>
    %88 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
    %89 = torch.aten.permute %14, %88 : !torch.vtensor<[16,16],f32>, !torch.list<int> -> !torch.vtensor<[16,16],f32>
    %90 = torch.aten.mm %87, %89 : !torch.vtensor<[5,16],f32>, !torch.vtensor<[16,16],f32> -> !torch.vtensor<[5,16],f32>
    %91 = torch.aten.mul.Scalar %90, %int1 : !torch.vtensor<[5,16],f32>, !torch.int -> !torch.vtensor<[5,16],f32>
    %92 = torch.aten.mul.Scalar %13, %int1 : !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[16],f32>
    %93 = torch.aten.add.Tensor %91, %92, %int1 : !torch.vtensor<[5,16],f32>, !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[5,16],f32>
    %94 = torch.prim.ListConstruct %int1, %int5, %int16 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %95 = torch.aten.view %93, %94 : !torch.vtensor<[5,16],f32>, !torch.list<int> -> !torch.vtensor<[1,5,16],f32>
    %96 = torch.prim.ListConstruct %int1, %int5, %int-1, %int8 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %97 = torch.aten.view %95, %96 : !torch.vtensor<[1,5,16],f32>, !torch.list<int> -> !torch.vtensor<[1,5,2,8],f32>
    %98 = torch.prim.ListConstruct %int0, %int2, %int1, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %99 = torch.aten.permute %97, %98 : !torch.vtensor<[1,5,2,8],f32>, !torch.list<int> -> !torch.vtensor<[1,2,5,8],f32>
    %100 = torch.aten.where.self %57, %1, %2 : !torch.vtensor<[1,1,5,5],i1>, !torch.vtensor<[],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[1,1,5,5],f32>
    %101 = torch.aten.mul.Scalar %71, %float5.946040e-01 : !torch.vtensor<[1,2,5,8],f32>, !torch.float -> !torch.vtensor<[1,2,5,8],f32>
    %102 = torch.prim.ListConstruct %int0, %int1, %int3, %int2 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %103 = torch.aten.permute %85, %102 : !torch.vtensor<[1,2,5,8],f32>, !torch.list<int> -> !torch.vtensor<[1,2,8,5],f32>
    %104 = torch.aten.mul.Scalar %103, %float5.946040e-01 : !torch.vtensor<[1,2,8,5],f32>, !torch.float -> !torch.vtensor<[1,2,8,5],f32>
    %105 = torch.prim.ListConstruct %int2, %int5, %int8 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %106 = torch.aten.view %101, %105 : !torch.vtensor<[1,2,5,8],f32>, !torch.list<int> -> !torch.vtensor<[2,5,8],f32>
    %107 = torch.prim.ListConstruct %int2, %int8, %int5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %108 = torch.aten.view %104, %107 : !torch.vtensor<[1,2,8,5],f32>, !torch.list<int> -> !torch.vtensor<[2,8,5],f32>
    %109 = torch.aten.bmm %106, %108 : !torch.vtensor<[2,5,8],f32>, !torch.vtensor<[2,8,5],f32> -> !torch.vtensor<[2,5,5],f32>
    %110 = torch.prim.ListConstruct %int1, %int2, %int5, %int5 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %111 = torch.aten.view %109, %110 : !torch.vtensor<[2,5,5],f32>, !torch.list<int> -> !torch.vtensor<[1,2,5,5],f32>
    %112 = torch.aten.add.Tensor %111, %100, %int1 : !torch.vtensor<[1,2,5,5],f32>, !torch.vtensor<[1,1,5,5],f32>, !torch.int -> !torch.vtensor<[1,2,5,5],f32>
    %values, %indices = torch.aten.max.dim %112, %int-1, %true : !torch.vtensor<[1,2,5,5],f32>, !torch.int, !torch.bool -> !torch.vtensor<[1,2,5,1],f32>, !torch.vtensor<[1,2,5,1],si64>
    %113 = torch.aten.sub.Tensor %112, %values, %float1.000000e00 : !torch.vtensor<[1,2,5,5],f32>, !torch.vtensor<[1,2,5,1],f32>, !torch.float -> !torch.vtensor<[1,2,5,5],f32>
    %114 = torch.aten.exp %113 : !torch.vtensor<[1,2,5,5],f32> -> !torch.vtensor<[1,2,5,5],f32>
    %115 = torch.prim.ListConstruct %int-1 : (!torch.int) -> !torch.list<int>
    %116 = torch.aten.sum.dim_IntList %114, %115, %true, %none : !torch.vtensor<[1,2,5,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,2,5,1],f32>
    %117 = torch.aten.div.Tensor %114, %116 : !torch.vtensor<[1,2,5,5],f32>, !torch.vtensor<[1,2,5,1],f32> -> !torch.vtensor<[1,2,5,5],f32>
    %118 = torch.aten.eq.Scalar %112, %float-Inf : !torch.vtensor<[1,2,5,5],f32>, !torch.float -> !torch.vtensor<[1,2,5,5],i1>
    %119 = torch.aten.all.dim %118, %int-1, %true : !torch.vtensor<[1,2,5,5],i1>, !torch.int, !torch.bool -> !torch.vtensor<[1,2,5,1],i1>
    %120 = torch.aten.where.self %119, %0, %117 : !torch.vtensor<[1,2,5,1],i1>, !torch.vtensor<[1,2,5,5],f32>, !torch.vtensor<[1,2,5,5],f32> -> !torch.vtensor<[1,2,5,5],f32>
    %121 = torch.prim.ListConstruct %int2, %int5, %int5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %122 = torch.aten.view %120, %121 : !torch.vtensor<[1,2,5,5],f32>, !torch.list<int> -> !torch.vtensor<[2,5,5],f32>
    %123 = torch.prim.ListConstruct %int2, %int5, %int8 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %124 = torch.aten.view %99, %123 : !torch.vtensor<[1,2,5,8],f32>, !torch.list<int> -> !torch.vtensor<[2,5,8],f32>
    %125 = torch.aten.bmm %122, %124 : !torch.vtensor<[2,5,5],f32>, !torch.vtensor<[2,5,8],f32> -> !torch.vtensor<[2,5,8],f32>
    %126 = torch.prim.ListConstruct %int1, %int2, %int5, %int8 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %127 = torch.aten.view %125, %126 : !torch.vtensor<[2,5,8],f32>, !torch.list<int> -> !torch.vtensor<[1,2,5,8],f32>
    %128 = torch.prim.ListConstruct %int2, %int0, %int1, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %129 = torch.aten.permute %127, %128 : !torch.vtensor<[1,2,5,8],f32>, !torch.list<int> -> !torch.vtensor<[5,1,2,8],f32>
    %130 = torch.prim.ListConstruct %int1, %int2, %int0, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %131 = torch.aten.permute %129, %130 : !torch.vtensor<[5,1,2,8],f32>, !torch.list<int> -> !torch.vtensor<[1,2,5,8],f32>
    %132 = torch.prim.ListConstruct %int1, %int2, %int5, %int8 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %133 = torch.aten.view %131, %132 : !torch.vtensor<[1,2,5,8],f32>, !torch.list<int> -> !torch.vtensor<[1,2,5,8],f32>
    %134 = torch.prim.ListConstruct %int0, %int2, %int1, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %135 = torch.aten.permute %133, %134 : !torch.vtensor<[1,2,5,8],f32>, !torch.list<int> -> !torch.vtensor<[1,5,2,8],f32>
    %136 = torch.prim.ListConstruct %int1, %int5, %int-1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %137 = torch.aten.view %135, %136 : !torch.vtensor<[1,5,2,8],f32>, !torch.list<int> -> !torch.vtensor<[1,5,16],f32>
    %138 = torch.prim.ListConstruct %int5, %int16 : (!torch.int, !torch.int) -> !torch.list<int>
    %139 = torch.aten.view %137, %138 : !torch.vtensor<[1,5,16],f32>, !torch.list<int> -> !torch.vtensor<[5,16],f32>
    %140 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
    %141 = torch.aten.permute %12, %140 : !torch.vtensor<[16,16],f32>, !torch.list<int> -> !torch.vtensor<[16,16],f32>
    %142 = torch.aten.mm %139, %141 : !torch.vtensor<[5,16],f32>, !torch.vtensor<[16,16],f32> -> !torch.vtensor<[5,16],f32>
    %143 = torch.aten.mul.Scalar %142, %int1 : !torch.vtensor<[5,16],f32>, !torch.int -> !torch.vtensor<[5,16],f32>
    %144 = torch.aten.mul.Scalar %11, %int1 : !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[16],f32>
    %145 = torch.aten.add.Tensor %143, %144, %int1 : !torch.vtensor<[5,16],f32>, !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[5,16],f32>
    %146 = torch.prim.ListConstruct %int1, %int5, %int16 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %147 = torch.aten.view %145, %146 : !torch.vtensor<[5,16],f32>, !torch.list<int> -> !torch.vtensor<[1,5,16],f32>
    %148 = torch.aten.add.Tensor %147, %49, %int1 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[1,5,16],f32>, !torch.int -> !torch.vtensor<[1,5,16],f32>
    %149 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
    %150 = torch.aten.to.dtype %148, %int7, %false, %false, %none : !torch.vtensor<[1,5,16],f32>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,5,16],f64>
    %151 = torch.aten.sum.dim_IntList %150, %149, %true, %none : !torch.vtensor<[1,5,16],f64>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f64>
    %152 = torch.aten.div.Scalar %151, %int16 : !torch.vtensor<[1,5,1],f64>, !torch.int -> !torch.vtensor<[1,5,1],f64>
    %153 = torch.aten.sub.Tensor %150, %152, %float1.000000e00 : !torch.vtensor<[1,5,16],f64>, !torch.vtensor<[1,5,1],f64>, !torch.float -> !torch.vtensor<[1,5,16],f64>
    %154 = torch.aten.mul.Tensor %153, %153 : !torch.vtensor<[1,5,16],f64>, !torch.vtensor<[1,5,16],f64> -> !torch.vtensor<[1,5,16],f64>
    %155 = torch.aten.sum.dim_IntList %154, %149, %true, %none : !torch.vtensor<[1,5,16],f64>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f64>
    %156 = torch.aten.div.Scalar %155, %int16 : !torch.vtensor<[1,5,1],f64>, !torch.int -> !torch.vtensor<[1,5,1],f64>
    %157 = torch.aten.to.dtype %156, %int6, %false, %false, %none : !torch.vtensor<[1,5,1],f64>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f32>
    %158 = torch.aten.sum.dim_IntList %148, %149, %true, %none : !torch.vtensor<[1,5,16],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f32>
    %159 = torch.aten.div.Scalar %158, %int16 : !torch.vtensor<[1,5,1],f32>, !torch.int -> !torch.vtensor<[1,5,1],f32>
    %160 = torch.aten.add.Scalar %157, %float9.999990e-13, %int1 : !torch.vtensor<[1,5,1],f32>, !torch.float, !torch.int -> !torch.vtensor<[1,5,1],f32>
    %161 = torch.aten.rsqrt %160 : !torch.vtensor<[1,5,1],f32> -> !torch.vtensor<[1,5,1],f32>
    %162 = torch.aten.sub.Tensor %148, %159, %int1 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[1,5,1],f32>, !torch.int -> !torch.vtensor<[1,5,16],f32>
    %163 = torch.aten.mul.Tensor %162, %161 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[1,5,1],f32> -> !torch.vtensor<[1,5,16],f32>
    %164 = torch.aten.mul.Tensor %163, %10 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[16],f32> -> !torch.vtensor<[1,5,16],f32>
    %165 = torch.aten.add.Tensor %164, %9, %int1 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[1,5,16],f32>
    %166 = torch.prim.ListConstruct %int5, %int16 : (!torch.int, !torch.int) -> !torch.list<int>
    %167 = torch.aten.view %165, %166 : !torch.vtensor<[1,5,16],f32>, !torch.list<int> -> !torch.vtensor<[5,16],f32>
    %168 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
    %169 = torch.aten.permute %8, %168 : !torch.vtensor<[32,16],f32>, !torch.list<int> -> !torch.vtensor<[16,32],f32>
    %170 = torch.aten.mm %167, %169 : !torch.vtensor<[5,16],f32>, !torch.vtensor<[16,32],f32> -> !torch.vtensor<[5,32],f32>
    %171 = torch.aten.mul.Scalar %170, %int1 : !torch.vtensor<[5,32],f32>, !torch.int -> !torch.vtensor<[5,32],f32>
    %172 = torch.aten.mul.Scalar %7, %int1 : !torch.vtensor<[32],f32>, !torch.int -> !torch.vtensor<[32],f32>
    %173 = torch.aten.add.Tensor %171, %172, %int1 : !torch.vtensor<[5,32],f32>, !torch.vtensor<[32],f32>, !torch.int -> !torch.vtensor<[5,32],f32>
    %174 = torch.prim.ListConstruct %int1, %int5, %int32 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %175 = torch.aten.view %173, %174 : !torch.vtensor<[5,32],f32>, !torch.list<int> -> !torch.vtensor<[1,5,32],f32>
    %176 = torch.aten.gelu %175, %str : !torch.vtensor<[1,5,32],f32>, !torch.str -> !torch.vtensor<[1,5,32],f32>
    %177 = torch.prim.ListConstruct %int5, %int32 : (!torch.int, !torch.int) -> !torch.list<int>
    %178 = torch.aten.view %176, %177 : !torch.vtensor<[1,5,32],f32>, !torch.list<int> -> !torch.vtensor<[5,32],f32>
    %179 = torch.prim.ListConstruct %int1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
    %180 = torch.aten.permute %6, %179 : !torch.vtensor<[16,32],f32>, !torch.list<int> -> !torch.vtensor<[32,16],f32>
    %181 = torch.aten.mm %178, %180 : !torch.vtensor<[5,32],f32>, !torch.vtensor<[32,16],f32> -> !torch.vtensor<[5,16],f32>
    %182 = torch.aten.mul.Scalar %181, %int1 : !torch.vtensor<[5,16],f32>, !torch.int -> !torch.vtensor<[5,16],f32>
    %183 = torch.aten.mul.Scalar %5, %int1 : !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[16],f32>
    %184 = torch.aten.add.Tensor %182, %183, %int1 : !torch.vtensor<[5,16],f32>, !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[5,16],f32>
    %185 = torch.prim.ListConstruct %int1, %int5, %int16 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
    %186 = torch.aten.view %184, %185 : !torch.vtensor<[5,16],f32>, !torch.list<int> -> !torch.vtensor<[1,5,16],f32>
    %187 = torch.aten.add.Tensor %186, %165, %int1 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[1,5,16],f32>, !torch.int -> !torch.vtensor<[1,5,16],f32>
    %188 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
    %189 = torch.aten.to.dtype %187, %int7, %false, %false, %none : !torch.vtensor<[1,5,16],f32>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,5,16],f64>
    %190 = torch.aten.sum.dim_IntList %189, %188, %true, %none : !torch.vtensor<[1,5,16],f64>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f64>
    %191 = torch.aten.div.Scalar %190, %int16 : !torch.vtensor<[1,5,1],f64>, !torch.int -> !torch.vtensor<[1,5,1],f64>
    %192 = torch.aten.sub.Tensor %189, %191, %float1.000000e00 : !torch.vtensor<[1,5,16],f64>, !torch.vtensor<[1,5,1],f64>, !torch.float -> !torch.vtensor<[1,5,16],f64>
    %193 = torch.aten.mul.Tensor %192, %192 : !torch.vtensor<[1,5,16],f64>, !torch.vtensor<[1,5,16],f64> -> !torch.vtensor<[1,5,16],f64>
    %194 = torch.aten.sum.dim_IntList %193, %188, %true, %none : !torch.vtensor<[1,5,16],f64>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f64>
    %195 = torch.aten.div.Scalar %194, %int16 : !torch.vtensor<[1,5,1],f64>, !torch.int -> !torch.vtensor<[1,5,1],f64>
    %196 = torch.aten.to.dtype %195, %int6, %false, %false, %none : !torch.vtensor<[1,5,1],f64>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f32>
    %197 = torch.aten.sum.dim_IntList %187, %188, %true, %none : !torch.vtensor<[1,5,16],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,5,1],f32>
    %198 = torch.aten.div.Scalar %197, %int16 : !torch.vtensor<[1,5,1],f32>, !torch.int -> !torch.vtensor<[1,5,1],f32>
    %199 = torch.aten.add.Scalar %196, %float9.999990e-13, %int1 : !torch.vtensor<[1,5,1],f32>, !torch.float, !torch.int -> !torch.vtensor<[1,5,1],f32>
    %200 = torch.aten.rsqrt %199 : !torch.vtensor<[1,5,1],f32> -> !torch.vtensor<[1,5,1],f32>
    %201 = torch.aten.sub.Tensor %187, %198, %int1 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[1,5,1],f32>, !torch.int -> !torch.vtensor<[1,5,16],f32>
    %202 = torch.aten.mul.Tensor %201, %200 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[1,5,1],f32> -> !torch.vtensor<[1,5,16],f32>
    %203 = torch.aten.mul.Tensor %202, %4 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[16],f32> -> !torch.vtensor<[1,5,16],f32>
    %204 = torch.aten.add.Tensor %203, %3, %int1 : !torch.vtensor<[1,5,16],f32>, !torch.vtensor<[16],f32>, !torch.int -> !torch.vtensor<[1,5,16],f32>
    return %204 : !torch.vtensor<[1,5,16],f32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_16_torch.float32_10: "0x0400000017E1AE3E2335EC3E6C84F8BD41EF0C3F6C667ABEAD5B83BD14A762BEAA400B3F54D2773EE829ADBDC7B6C93DC2AE93BD33860F3E0B1AE4BEB80547BE920D5ABD",
      torch_tensor_16_torch.float32_9: "0x040000003CEF943F0AD1893E2BCCA63FC24F873F60D23C3F3030413F7427FB3EA37B2F3FFD2E8E3F4322783F0B67C93F1CC0973FE1178E3F6E10823FACA38D3F807A443F",
      torch_tensor_16_torch.float32_8: "0x040000000C84E53E8AD2C53E29CD9EBE3826A83D561D903D1BE2C9BE32F29ABEF1166ABE807BCF3DB86B9ABECF46D5BCFF69F6BEE078073E6345023F0FC5FCBB2BD23E3E",
      torch_tensor_16_32_torch.float32: "0x04000000D2FB0C3F660219BFC722EFBDCDFFE73EEEF82DBD5A04A33E2B3AF7BD576402BFEC9AA1BDC9501B3F6BB10FBEDBB7813E9875663DCDD7473E1CB990BE44918FBED3BF44BE5E6697BE80AE753E006F633EA46A133FEA242ABE0CCF9C3E826F29BE7C096ABEE16CAFBE7D7F263FC8FC89BB0C40A23EDFF1D2BE64604DBDF0E0AD3CF1DB9EBD32FD493E65C2663E7C043DBE06C056BD7E77873CE7E01FBE3CD7ACBE43A9F9BEEF4957BEB0C5843DA030093E9D31EF3DF69EE2BEFF5C5A3E7EF6B73C0AB20E3E35F527BD3AD824BEBC7E98BD8680103F2B08C73E2AD1E33DA7E6613ECCFC353ECE5C983E05BB88BE9AC0A0BDA29CD7BBABB19FBE2F42323D0D3E87BE832C79BD0625073F80490F3D978E0C3EE62E45BE2945823E1D6BBCBEC09003BF4216FEBE5A64F4BDA17A0C3FFFEF043F0F4EDF3EE894C1BEC05E8B3E81FA22BF4C1E793DC0DBBABEFA16053E880ABE3D64ED0FBE3DBD07BEF01941BC5C96B8BCCAE9AABE7AB8BBBE8118EC3EE3BED7BDC49417BF1691D33E936AA13EA26D83BEA8E595BE168B8E3E7773A6BE494A823E9A0E1F3ED02B2ABE896DF4BE994BDE3EB84A013E7838E6BDCF1E7F3E83314ABEDE02E5BDFC509C3D922D853E2EE88EBD0440B33EBE7598BE5ECD93BEEA2796BE1C319CBC3C8F59BE025C003E920A6E3EBDEBAFBED83DA93D6E8C383D65708B3E49683F3FCCE2833E0C3EB13E3A48633E55F50DBF03EB0A3E52F0633DC5EAE0BEF1BFC33E410C6F3E5AF823BFADF72FBDEFAAC7BE07F21F3D1DB5103F3CD6F1BDE7328C3E00F911BFDDC8663EF58DFA3D1B3008BEFE9F39BE66F19D3E1C1454BE5F0CFF3E0C38D0BEAE0B513EC9E3FA3EB6F1F33EDFDDE43E8CD01DBE70A170BEF88F263E6919A63E67D76D3DD8D005BE51B7CD3E520CAEBE7858B8BED83B503DEB7079BCC68B0A3F6B0CA33EF14B8FBD5FFEFB3ED2080D3CE54C51BF128810BE6DCCC9BDFB4DB53E98D08BBE09F0BEBD56764ABC5703803DE0510ABECDA9FDBEB7F40DBF3052EBBDD024183FCD2AE0BD8A360C3F6639133F01221FBE21D36ABEEC7A863E2E21BA3D80102E3E05C79DBE2A59BDBC9E10C8BD6E6CA33ED5C395BE4EB1F9BE4C0F9D3EC9833CBE10456A3DEA2F6ABE91D498BEDEC1563D243656BDDC4222BE42C76EBEB7887ABE46933BBC6045EC3E18CCF8BEBBA0A23EF87281BEAFB0A9BD0BBF00BDCA70353D7D0FC4BED49F3DBE648B5ABE5C6280BEC043973EB782DCBE2C51633E175F893E7EF12BBE4B4BDDBEDAF5193E803802BDF869B63E78C6E13BD650DFBE2BD12A3DCBA3BB3EE8334EBE5EED633E94C57F3D0698993E7AB6803E8C53AB3E6C7BCD3E22F3D53D583CC83DAF2EB8BEAE84C9BE14BEB43EFD70CC3E2C03043FB853D63DCE90E3BE72CD2FBFE6F31B3EF657FE3D1CE739BE7F66EBBE486B6B3E5D0E513CCF552FBFA5B6463DAAE90D3E84D1603E7944633E59A274BEE4CA853E72822DBEAF3E64BE8D3CE2BE4FD505BF386BED3E1D2FAA3EB0C68F3D1A97DFBD15260EBFE534FCBE388C1B3E47C00B3F9BADC6BD267BF13EC225ECBD8E73C23E21FB0B3D5DB22DBE535F2CBE8834B9BEA1AA673E68C8723DBC9B84BEA4CA983DC65F62BDCF26DB3E40A861BAF919483D9F510DBE402AABBE4BD0D43EB2B37CBE0D4591BE643D703DF7EE9B3EFD9C53BE40224BBE758A933DEF14733EE6BDF4BE886749BE2DA803BF0A37DF3ECFE98E3E9DD87F3E6F488ABD1D4BFDBE6105083FDACD043DAC08EB3E4E0F5EBE4305483F59E280BDEFE44DBE997DB33C02EDCF3DA3E9AA3C432F95BE8FB40FBF8D7FA9BED05F29BF2946263EA80A4B3E68FF073EF5C11F3EB693A9BE006EDABE2B0B08BE46EFBFBBB2F00D3E64F8C23CD2EBABBEA4B5C53E61E4273F6AF80A3E59948BBE780CC7BCAD98603D573200BEBEC3CBBD94F1123FE407B53D8FB146BD84A018BDF54C2A3F7CC5043E00D7943E05D9073EAADDA53E5A6B98BEE391AF3EF460CB3C8DFD46BDDFCF61BE24A6DF3CD2F823BF923294BEBBCCD23D01E605BF27F6923E00D06838DE6419BE0064433D293354BD900A68BE304D11BF23AF25BE49AFC1BE2EAB003FA83484BEE4F9A4BE5EC8353F02C3233F74B104BD45B62B3ED532E9BD26ACBABE20EE6ABE17570BBFAF4A46BEB0C96ABDCDE31BBE0427293E56D29A3E2A84F73C10B10A3EE273A13ECCAE873EDFCF28BD6550D6BE19FB03BF8A19BFBC73601F3F393898BE8D16023D03B8AB3E605BF83E54F52E3EB5AF7DBE6E6D0FBED491B1BE4D32AB3D4253003EDCA3153E5EADA73EB931953DD92049BE863BA03EF0888EBE8A21923E60B854BE27750D3E26138D3CF47765BE3D1778BEA4316ABEB2CA5C3FF5BF9A3E0247133E52930E3F05BA9ABE5201063E5EA887BE3EFDA63ED8FE1FBFBD57A7BE43B611BE2893373E812E95BED495D93DDAF6B8BEB569FFBD68491C3E7AF84D3EECB936BDC57D3DBD45D3EE3EA22EB73E158A26BD1756193FD7C996BEC52CB23DA50FEF3E5318CEBEEA504CBC16E85C3E280EBCBD97D489BD8A403CBFF3D314BE66DBC63E8F03853F16381FBD6E7483BC1CE271BD154FE3BE3660E2BC0850C33E6B85C93ECFC3033F03C0453DCDB90CBE821798BEDCFB203D0BAFDDBD7188DDBEBB1E2BBED934F53E8958183DD0AA283F5150793D06713A3EC071083E5FC84B3EE459FCBEAAEDF63E51767A3E7B77393FA6A5A73CAFD37CBE62A09E3D560D033EF8E12C3B0648F6BDE4A2003F0A3B9ABE4CC2C8BB439B29BE421B5BBE02DF253E5B86C53DB0FAC63D1F9898BD2A199A3D53B2A8BEC13B75BDBFC1153FCF6BAEBE4D0D703EAF6093BE3058A1BB5460823EB176CABE5DAF55BF0A1109BF96424B3DD7B22ABE6E9244BD9303803E0E3491BE",
      torch_tensor_32_torch.float32: "0x0400000088179EBB1F5C733EEA59B8BDDA61D93D63F760BD88481DBEDBCFFA3E29F469BED892353E2BC75BBEDD13163FC30A2D3EB211843E58DC8D3E287914BF1BD06ABD0C091F3F6DBA2C3EDEA839BE2ED15F3EDAA0133D7E75DA3E0C4F93BE6B575CBD4F4B01BC64E40EBD6F8DAABC2372C0BE845DBDBEF15CA73EC642C23E0E0ED33E",
      torch_tensor_32_16_torch.float32: "0x040000003EFFD3BCECE106BF7F42C2BE46F11F3DFC6D9F3E119E62BEBA8BB53EAA0682BED173A6BE925E55BD940EC8BDBEE0D43EA089B43D0AADAABC73D553BD508EF03EFDA622BCA1AB46BD755B16BFCC50AB3B344299BB1B2EFB3C1BFB85BE1E01053FB5CA1BBE42ABEABD05B8673D544DA93DEC45B0BD9F475A3E5BBDD43E10D661BC86F0AABE8334A8BEDCB7893EBC98923D804320BD621EB6BD9559F53D9391833E6BF2803F744EA0BD9732983EE0D2083FAA4DFB3E1C99343ED0250DBD41CBBDBE1B96853EB33007BEECACE83D6628ED3E58355BBEC5C403BF40539F3C758285BE6B69CEBE6617D7BE80754ABA95C1E3BD53AB0DBEFB194CBE676FA03EC2656CBED4250CBFF0E97A3ECE4BD3BD5EEC6D3E727CC03CBAAD163EDAF6443E6FB5AB3E497AC43DF0A12D3E099303BF37C200BFB5990D3EDC8CFABD852ACCBE4BE1D2BD293099BE3A8E183E9D675F3C7D8B993E7B51BCBEC6C339BF78C09BBE17FDAEBEBC94BBBE2339CD3EAAC3E93D5BAE413D6B1D71BE1D63EA3D156DD53D3908B5BDE9E2D4BE4699CA3EC21569BE4310DB3C22D7A3BE7B3919BFB0DE43BE4E1CFE3C2956143F8096FA3A379E083F5DE8273EF11D98BDFF5EEDBCAAF6613CAD84AF3E48D0FEBB11374B3EF977B33ED9CEF53E3BA71A3E622BD13EF6F1A8BED615883EA7AA2EBE4AAFD43D9D1776BE960BBEBC5580063EB8B2163E55FCB43D45C2113E48F44A3C34D6AA3B9E6EFEBCE6F4933DFE4A21BE44A0153DEB70CC3EC0C0F5BE0B439BBD2085E9BEC26203BFBB74A83E20AA4BBE110C783C16E9873DEC3D673F36FAA7BDBAC096BE514F17BE128D2E3E1ADF4DBC471B89BE596ACA3DC2C3FEBDA35047BE900ABE3EA93ED73D603DDC3DCD2C203E3BD685BE0777793E6CE089BE2C54CD3E63C5B5BEAA756CBEAC0D69BDA05CFF3A8B4D0CBEB7AAE33E81E61FBECC9D263ED8C29A3E45FB20BEE1E800BE50C9DF39D018C53E0178553EE3B6393F8CAA04BEFB59C23EB0FC35BE69E44D3EC6EFBEBE4DEEE4BE136EBCBE156B013EBAD1AFBE56EB25BF885ABD3BFC8A28BEA31E653FBA8AA6BE398A083EC4A043BE162E233E9346943D7DB6AA3E2B82753E8B718CBF84A559BEEB1854BE1E400C3D9FAF4A3E61FB7C3EA70F04BE0720763E2B2C03BF907EBF3E5C96F13DA8F329BF56DE263D55ECBA3EBBDDF33ED358213E5ECC013E9B24D4BE38D7F2BCD220853DEB57D13EDA2380BE004CBC3E6A86293F5094AEBD3C5A683E134DADBE27837ABE2006393F38CCD5BD54A30DBEC3D03B3D664DF93E04BE393D24E2D93EC7F78CBE98198DBB0CA843BE04843B3E0271AB3EF858CBBEDFD9BCBE3A5B3CBE1974B13DAE82A7BE8223163ED883DDBB3FF64A3F9B6E703EC3A5A3BE928F0E3EC90CC63E14C337BEE8A13ABE290A08BE15FC08BFB3F880BE4B09443DC78397BEE60F3ABE807C9D3EC71F62BE4DA248BE9A3359BEF8C1483C5B6719BE86F4C6BD141E25BEC251ADBE2F1BBCBEE5F6C53C6445933E73AD813EAEE9C73D814FD5BE3FA3B0BEA644A93D04EEA6BD7593F43DBD2FBCBE1136A2BDC992B4BC2BFD46BD654EE9BE2EE935BD08C436BD093723BFAF9955BE5888493EBFEE97BE6DF5A53ED7B3D43CEE0B323E6CBDE8BD5860123CC2F238BEEC2C8C3C3BC28EBE0386D5BE16EF34BE328CA9BEB80B0D3F8691723DBC92263E38D5A1BEF66501BE73A85F3EA90D91BE38AEF9BECEA0C9BD8AB3B03EF3507E3E577055BE2314DF3E4D7EED3D62F0D83D4136B33D176F053F7D7485BDEE458E3CEB70A4BEC297883E696903BF4092A43D271A1BBE9A7EDF3DE768503E6A6060BE86DD623D30572B3E623DEA3C1041023E39D3CFBEF233E5BDFC89DE3D86796CBEC2621D3FE1E913BF7C4B04BF7794A83ECDB77A3ED2D51FBE640CD93D6496493DA4AAE23E90589FBED21AA8BE9FF7F9BD69B910BEAA17F73EC32239BE278E07BE4607EDBEC1C604BE5CB7F2BD2D31F1BD25849BBE24FE1B3EA17089BC0DB6983E89F4A4BDAEBEAD3E8919933E25E32CBEF63C8DBE8F8A48BDEC1096BC2945FB3D97E7F53E61F40CBEE11FBC3E015ECCBC04ADBABD6E4DC23E24B4C8BE67C7EF3E408E05BFA895623D7058B13D7EEE733D438EF73D425E89BECE804DBE772A9BBD9561803EC111773E281103BF048F9DBDD44968BF372C013F32A3ABBD7237A1BE51CD2D3D47C9973DBE7FDEBC7DEDAF3D5F62513EC0833BBEBA2E143FB34503BE88A5D33EF9CD71BE1EF1583E866512BF60A8853EBA04DB3D9DAF2E3E9F5A1BBE62AD92BE8889383DE5A96BBE3CADD03DDF4116BE3317B73DF65DDB3E6D2274BD538E03BFF169C93E671F8CBEAECE83BE9218ADBE3EA01EBD004860BA055FD6BE31E3EBBC09910B3F4764733DC64968BE1645E53E36B16A3EE71C603D1C87E93E009F64BE848E83BEF4D1613ED7919C3D7404B4BE421B73BE64CC59BE59A201BD6D2F7DBD6CD7C1BE3BB4ACBEA6379E3E1B281B3E6D6708BC22AFFDBDDB6821BE554FA93C213D9EBD7176763DF018C0BD75BD4A3DAD639F3E1A44C43E0C484F3BA721CDBECA4B133FC9E4C43D018CE6BED5E2D7BE622404BFAAF0DCBECEC24ABCA99A453EA05E92BEBE7A63BDF8A4EF3D1A0843BE229B4F3EAAC694BED76F3ABDE4F5953EA72D2D3E7913B13EA6B4713C9432D73EBFE2CF3E582E32BE4DFB5BBE52451DBE3B38C23E6173393E92D0C1BC11B49BBD9D34B9BEC45C24BE6423D73D0BE4AEBE5C6A8BBEA300FA3D94FE45BFDDA0363E00548E3E815095BE626D9ABE7553823E684095BEB955A33E2EC3083EF2FC8A3D188FAB3E46ACB03E420CAB3E81E0413C86780A3FA360D4BD07F4A1BE23E0FD3E5620713ED2B005BD3CFA223D6F205EBE96685EBFDECFFB3D3E8CE23D",
      torch_tensor_16_torch.float32_7: "0x040000005FBE133E3D17813EAE846FBD0C8E983DCCC623BEC4A1E3BE9AFFB8BE36A73F3E679E1FBFBE36D2BE8443CFBEDC346DBE479C53BE0A1E4DBEA8F1EE3E1A2838BE",
      torch_tensor_16_torch.float32_6: "0x04000000527E163F95E64B3FFDB8133FBE5E253FE0AA673FCC099C3FE624043F1385433FFEE05F3F4065283F2EA88B3F159F9B3F972E6D3F4A37223F28B0363ED7521B3F",
      torch_tensor_16_torch.float32_5: "0x0400000091822EBDAC2310BFBE0ECD3E00C6313F338B63BE1E0FD9BE1BBD143EBA6F7A3E0E45F2BD41F9433EC10C05BCE4E4873E75900B3FDB8DA4BD1049B1BE079C84BD",
      torch_tensor_16_16_torch.float32_4: "0x040000001AE4A7BDEA001DBE4CF4883EEC4B93BECE58A0BD9AD2E23EC7909A3DDE5655BC47CB72BEE4A0D23C71BDAB3E6681C7BE860C0D3ECA2BF93DB08092BD6F6739BE1D5A643EF22E43BC6F4CB7BD4C44A0BE57A704BE4DB83E3E43B47FBFA6CA223E2F38FDBD7579BABCF59B04BF91CE67BD8B8FC13D60438CBDB288313ECBD13BBED0EDAB3E73449CBE397276BDFCC962BC7460353F51B2823E5B072CBE7C552F3ED386083F904F733E2759963E9DEE8B3D693DC93ED3B718BFBD0EE2BED9F5343E1C54D13C99B0B43ED6C7603EF019033F7654F03EC89E7C3E9F34663E5A91563EEBBCA93E02E1B03D2F93853E71FB143E2C0F753B418B433E1DF05F3F19A81C3DD77DD83EB13EF3BE51E34F3DB1D4E2BECA47223E9FCD3E3E6EC7EEBEDF49DDBE7691E5BD0EA8C03EF704143E47672D3EEEFA0CBED119923D4DF6C43E9B56A33DBAD1D8BEFEEB2B3F93E0A0BE55CF2ABE1B32ACBEBA33E3BE4071A93DB2FE003EB717E83EEEF6533C7ABB60BEB4351EBE40D4B1BD368E67BC396118BEF05E703E83DE313CB76AF63B24B794BE94D3CF3D5BC967BD902C52BE10C83DBC93B6743EA78CB3BE33FA15BE129532BECF3D5EBF0FE214BF38C4063F1939A7BD69E20BBFA4AB043EA8C31C3EF189753E5DA3003F36B88CBED6E778BD4667623E3A8A073F8AC8203FAB32ABBE70EADEBDC203893DB46E0CBFCF5DB63EA729BEBD0031F23E4CDC8CBDA14EF0BDC0BDD43EAB58DABD6977493EFD5BD5BE2917E73DD01515BE940412BD3E0D1EBFC25E203E32E46F3D4237193EA7EBDF3EC3CD873ECE37BEBDCC3E5F3E116C5BBEE94EA73E4A8AC93E1ABE023E4FA53F3EEF28AC3EC205FA3DD97B70BE710D213DCA419BBD193F92BEF26425BF95BEC53E1D95C4BED3A59C3DA1818C3E7760E83D602EDA3CC8BB3F3C444033BD744476BD571607BF0355EE3E79DC20BEDCDEC3BD18F0C13E0B4840BE7EF7223DF177173E4AA1E3BD9C432F3D2CC0AEBE31CB7E3EB3759ABEE2E8A5BEC8E381BD91118A3E18ED733E5FCE5ABEFC5EDEBE234F0ABFE01452BACC6EB4BE43EDB3BD46289CBD933726BE4504623E8206A13E3E13023EA48DECBD20C6BE3B45CEE13E233EA9BE81C840BEB4DBF9BC8DBEA0BE3428E73DAE020C3DDCB081BC5605F6BE3A2BDC3BF89907BEF74748BE8AB1BABE36A2ABBE6CAA783DB1F1533E3385243EE35BEA3E3C415D3DE9F8C3BE8E73793DF4BD5CBFF19D8A3DFF8B03BEC46F8ABED37C22BEAF9BBBBE311A85BEF46134BD2DEC09BE7CFF28BEB8BE50BD3407B63EF750EE3D98AB043E49C2223EF88403BF087C8BBD7CE9963E6C4321BE942C973D534A3CBD1D244C3EC19C0E3F205BF13C98D5DF3D2302EBBE24EE073F9CEB673E7112FFBE67C0913E207017BB57CBC13E7A56BBBDC64C2CBD58F36A3F09AF24BE4639843CE441853DE994EA3E",
      torch_tensor_16_torch.float32_4: "0x04000000E356A73E15E7EDBE451AE8BE482A37BF9433F13ED2142A3EA269D6BD1FBBB73D1534D3BD30E18D3D2AAA693C83C1CF3D252BC8BE019AECBE447003BE44479ABE",
      torch_tensor_16_16_torch.float32_3: "0x040000001645273F9EFFB0BE9ADDF7BE818674BEC41D9C3BD947C23E9287943E60EF4C3E61D0E1BD22BB533EE23484BE23964A3E8334EB3D4AEF92BE677B26BEFEF03DBE68D2C8BDFFFBA4BDCA0C033DB6587BBEC1D59D3EA572BBBDCE94D6BEC4A8A9BD754041BE0F97B13E13D1A0BEDECB803E7E44BCBD2AF94B3D9AE715BDB53ABA3E933000BFD8BA973C3021DC3E5C9246BE072DB1BEA5484E3E0C25603D4C1106BFDAA8093ED175233E6DFBDD3C8307D53E22E9D7BE644FEC3DED1BD5BEF930EDBD629E33BD7449663D9A17A73E4815CC3D3DD0A6BD3E88C5BC0378BBBE26D4893EC37C1B3FB287E03E32DF30BF1C4DDD3E3D1EAFBE96AC693E64F5853D705FAD3E02C5E33EE0B830BFDCAD0ABE3B4B31BEE3088BBE3334003E2E7EFBBE0CE60F3E1AF18DBEB8A25D3E332D9EBD2AEAB13EC4EDDC3EBB449EBEB19B1B3EA2C36BBF166AB73DA8F604BEEFD85ABD5793C33DBCCED5BE3ADEACBEC2252F3D0B474CBE84AA953E7BB116BE753C6F3EB543643E7E2A7A3ECE7790BEF9234C3F88CC52BEAF05A13EF0CCCDBE4A43AD3CEEEEEF3E3407AABE4FE8F1BD7362CA3E7504B3BE3CE8093F188BF13E46A828BED67FAA3D31CE70BD64A59C3E9FEA873E9044533EAE50123F4E866EBE0316453E5D720F3DD18FEC3C4850B9BD4F18D7BD5233FF3E8BB1F6BEE46F63BE58C502BEE40B03BF4E5EB1BEFF18AABED6BF6B3EAE03693E5838663E48D61FBF7BE854BE0E666A3D38BACFBE1F2312BF08ADDF3C3E410F3E99C86FBE7F6893BEB33B96BE1E614DBEB74AD03D5FB192BDDB34AC3D4A85C4BEA0253DBD41250C3CC71A913E8ACB1FBC308D623E421EE53B0DBA5BBE78C95CBE65D7823E999C883E7C707ABECF2181BE92B468BE9F364D3EF761F9BD1A3931BD1901203DB6B8C0BEB069083FBA4D46BE85E5AE3E24D6F33D6BF5C7BED691A73E7753F03D8F81DEBDC4033F3ED179303E1BE4183E50ECC0BE1BD719BEA09D1BBECEB24C3E4DD8AD3EC320423ED6F2293DC5AA2B3E100B793E60148FBC6CB522BFE58D833D3DB63F3DF678763E282F2F3EEAE569BED7F632BE2A16F03DA30E013F520D213EAC985CBE3CFA33BE6A98A53EF38C783EA30C6C3E3599913EAAB5443D921AABBE213E1C3E0E4A183FD0C384BD8843B6BE3DA4F7BEFA5D863EC6C592BE9446ED3E8378D43D859D5C3D03F416BECC339EBEC46345BCF1CB8CBD0F19FDBD7EAD0EBEE6EDDC3E7DBD8ABECD2F2ABEFF371C3E799AD2BE53CB29BEB29C923DB68F0EBD5CD8ABBE901308BD22CC12BF9B37423EBA7250BE2AC94DBED0C40FBEF75821BFCCF950BD480D303FE5F190BE1611753D600AD4BE12DA03BFF3D914BE00317EBA9F8E8E3CA6007EBE1A9AB93D48D4BCBE59FF583E8FF9B4BDAE20D2BEB87131BFB4469E3EEF09603EA4371E3F56373A3EC9E9D4BE57A8A63C700C28BD",
      torch_tensor_16_torch.float32_3: "0x04000000B199A73E6AC895BAA754773E107B1F3E91C8C73CD872163E8CD70B3E5C06B9BD0C2C9C3C0C30903E58BE353EC46A82BE3AED5EBE79DB883EDD74BC3DA76D7ABD",
      torch_tensor_16_16_torch.float32_2: "0x0400000048944BBEF27A273ECC4D95BE75161CBFE7E3633EDBE86BBD41C9F23E3357E2BE86B5B3BE482AEDBE3FE4683B5115AC3E52F4893D3D4CEDBE3337E33E8A3356BC3B9239BE6C62AB3E78C2AE3EF4F9193EC02C2EBED135C4BDEA4310BFFCE28B3E085C4F3C0C943DBE7078A5BE97EB873E601384BEE252023D28341CBEA8CFD13A9B7B5A3D69AE0EBFDF5FD2BE61C596BDD8C9853E209171BD203DA0BD78DC44BD8B8E863C868EFD3D16F3D2BE32E4A4BEDD9A9E3DEF60BF3EBE964DBE5F51283F43EC36BDBB29ADBCD4A8EA3E8EC568BE6BFA7E3EFF403CBEFFD6703EA986A83C15DD80BE7C05463E668B8A3D2C66B6BEECD98F3EA7B291BE486969BDB00A313E2DB79B3EFB8F3F3E946373BD603D9CBEDE461D3CDF50F03D9500153F6CDD37BD62471FBE1846723E704794BEABE400BD3957B43E32F9B8BDB98F99BE56BD133EEC9AB73DE25A9E3BC96A6BBEA405C83D005FB4BE515DDEBD6386B43DBB6B05BEE0A9E83DE10C433E7D1C0A3E1BD7223DE356F93ED35DB7BE2CB09A3DBF1A483FE2D981BEA2C9B43CBAE198BEAB789A3D255BC83ED6725DBEEEB8933E67A9ACBEAEFBEABE5C412A3FF75D5A3E9C71D1BE627485BE95870ABE736F123D26CFD93E5895383D663C07BF19CAB53E22F3923E208F16BE6EF4713EB9AD94BE2F824F3CCCD9133D9490DF3CD1C2653E0AE69BBEDF1E793E38C7B8BCCEC61D3EDAE1A6BE6B98EFBE61DACBBCC8A5853D4E01B13E558FA03D562EE93E8E53E23C6375E33EA8D027BE6F0A50BDFABE38BEBCCF36BE59ABF13ECD7B713E552A013EDEF2EBBE45361CBE1B24B33EAAFFA53D05BEC93C9CCD943E44C116BFFFDC27BEDE7333BEE6048A3EE2C7093EDF97613EC8519EBEE77D2D3E10C659BE43E9D63E7591EF3E68F114BC61E98ABC6275F03D38AEB23B4600B23D4885B93C6BE16FBDF76DB93E5E3DC1BE2EFED63DF7E39C3EAF59B1BEF6D42EBEB8D4A63E10AC8BBD0F3F7DBC78E9533E0114313E1B82E1BE6BA1053F8F940B3F69A3503E02FEAEBEE6B36B3C01BDC83D48BAAFBD9553553E73D0593E08E243BEFB9B9A3D927B95BD0A2A4BBEC46507BEE5DD1E3E267375BE0BDCA7BD4C42063E6CBF75BCA0DD543EBB7667BD783402BD2978F0BEB8F88C3EC58A3E3E7F4CCEBEF5203B3F08684ABE9A7F69BE6FDB15BD80C6CBBD543008BFA666863E805D073B8BB28DBE079DD2BE6F5437BE8676A13E960ADE3B2985E03CB087163F1B0B4A3E2065CC3E1E04BABE03B2593E67AF6ABDF28C45BF8F8B363E08A44DBC326819BD26AC01BF82FD6FBD7482333E475DB03E0E81ABBEAD418A3E35D301BEC7FB083FED9ECABD71DD9BBED1F2463E3E5BAF3DFE25983DF770733EC28A1D3F4AB18CBE4517A33D56497A3D00F5DD3C36EED23E8EDD04BE72E2E4BD0E9103BFCA60F8BD76C2ABBEAA0F38BE4ACD35BE",
      torch_tensor_16_torch.float32_2: "0x04000000C34E8ABD333684BEDE7A833E6166453D98E0123F3BA0503D5BF678BAB8781A3EC2468FBDBEFC1F3ECC6F813EC2E5A7BDB1E315BE30CEDABCF9F57FBEE4598BBE",
      torch_tensor_16_16_torch.float32_1: "0x04000000EADDF1BE06529B3E330080BDEF82BCBE5AB92CBD944733BD752C62BDAAAFBEBEEFD4A8BD418C55BEC6E9683EACBAA23E7E1849BEF4BB2BBE1D0C5ABE47E60A3FE463B7BE2BF9AF3E361AE53EA200EBBE862C28BE870040BCEB328FBEEF294EBEB64D90BE118769BE99742C3E0D08BC3EEF65FCBD15D1053EADCA393EC44883BED0D8A7BA72B1EC3DEB4A07BE405B2DBE5CC0ADBDFCC089BEFA40BABECD9B85BE7833C93BC325DCBD34431E3D10DF393DC08F0E3EE4D57A3DF9CC5FBED7E9973D3ABF04BF3B8CECBD66569ABE00CD303F8B3C15BF76BC7C3E5DC0AB3DA8A60FBF362DCA3C8EE6ABBE5C05CE3DB9DD653ECEB7593EF95B15BE9F17F5BE92F1F9BEA4A7D23EE0CC2CBEF58FB4BE5A373EBEC96B27BED6A7A8BD42EBED3C8EAA253DBF987F3EB25FD53E62B5A6BE09914E3CC4CB203E6C50E6BEA2EA983D73A501BD328F5C3DE0A09FBEB4970BBED441803BE24D0FBFB282E73D1ED3CC3EF68DC73CC43DE53D0499BE3D68E02C3E0DE0FFBD2EF3EC3DEE245D3C5C19093FC8CEA33DE0F658BEAC2144BE50819CBECB9D75BEE6FF843EFD6C55BE3E702E3EE1560FBF142BFEBDF4EAF63C5AF8E93E9C0C80BEB3EF9B3D3027DC3D83D0BA3ECD18893E0AB57B3CFEE3BEBEE41C953E633EE13DB5B08FBDAB2AA23E1B3FDCBCA2301EBE52F3123E40E0B7BE8A5960BC1DAADDBD04F52E3C9AC9C63E47DDC4BE10EB2E3E60D057BEC43900BEECCE8EBE150082BEEAAE04BE95F5E8BEB932D5BD9346CD3EF0D7E83DDCC6813E669E88BD9CC740BE202DC4BD4E4156BE6859FBBD72FB6CBE864C063FA59A95BE47E73DBDAE5851BD671683BD8B75A1BEDE3E61BE3C74B73E40AD61BDCAA29D3DF9B9083EC16CDDBEBF832C3ED4B1E2BD2DAA5DBE8E9DCB3CEA613CBDF84875BDC2788FBE3AFA9F3DAA8E413E87A75E3EA300DDBC6EFCE9BD5910963ED00301BFF79D03BFEF1ACCBE97C6A0BE180588BE25B2E83E9669E93D40ED963CD2A953BD24465DBEB756D13D7C3D073E41CC17BD8CE999BDDA3FE0BE127B5BBDD220A03E08DC033F8F4AA7BECA0ED43D4667233E3DD9C83D9CC755BE904FF4BDEEEA5D3D34D064BEC5A328BE6937D93E7865DCBDA958D2BC4B6812BD6FF8143EBFB91BBF1C880CBEAC87B8BE1202DB3E26B769BD402698BC87F5AC3E48F5C7BE313B23BEAEA4153E02792BBE56EA25BFB926863E23C81A3DEAC51F3E19F755BEA150ABBD46501B3D28483E3F85727B3E458BFCBDDD98ADBE81AC8ABE1418BCBE341A7A3C9A6D973E6BC8653EEC9CA83EA04475BEC872BBBEB7B20FBE6D350ABE14421E3E1291A6BE6BBA8ABE620D343EB9794EBF8DF07A3E3CF3E4BDE76DB1BE7391CC3E382DC0BE205F943E99ACA93EC415B5BEEBF4D23C14E4913C60F61DBE5D2AE9BEB75BA8BE46E1B13E391B0FBFA285973EF26B9ABED490723D",
      torch_tensor_16_torch.float32_1: "0x04000000021815BE187EBFBE114583BE79DEC23E754B243C2DCB2E3ED91F8B3D2281F63EAD2A1ABE5A3746BE92BCEBBDB02B9B3D23A61CBEC848013F64C9E43E2330F3BD",
      torch_tensor_16_torch.float32: "0x0400000047B29C3FA7C5783FAFCE9F3F0049A73F03D63C3F200BD33F6C31523F04E2DD3E8210663FEEABC43F68336A3E547B6E3F89CF853F0692833F4AB6A43FE093313F",
      torch_tensor_8_16_torch.float32: "0x0400000014EE00BFB113C93EDE900B3D7977B63EDAE147BDD910973DB58D603E0F8E173EFEFC353B7CB2B53ECF929D3EAEDB38BEB952133F66B4B0BEC2584EBE3A2AC23EAE871B3E633D883CAA24033F91FE08BFE2EC033F589B3B3FC0E4B7BE997D3BBED85AA1BE732A313F274DD4BE4C081DBEA97CFD3DC74BE13E46B6FB3E3FE8C93CFCC721BDF767163ED216A23D37E3DBBE20BFEE3CEFB5373E49C0AC3DCC7F0A3F72B7C03EBAE7DBBDA021E53D4DA1FDBCCA99793EF9D78FBE9DAC36BD38E6343D4370B9BE9A6087BE29C446BE8F79213F45A6A3BE0483DB3DFA6667BE567B98BDDD5FA53E8B06AD3E0B989BBEF4AD8F3DB183B83E3CFC183F8809D4BBFD2CF3BEAD634BBEA4F3D2BE5D03A23E1A7C59BEA0A397BD2EFA393EA9C612BF4770C8BDA4D6873D0E3D993EEFEDFA3DB9602EBF3680583E44C67B3D4225743EA99BABBD7B4DF9BEF69D1D3E200659BECA4CBB3DDFD5DEBE8FF4A03D950F133F112941BDB03AA1BEACB22FBD262A7D3E7AA92D3EE3D79E3E684F9D3E308B9EBCA69EF53ECCB234BD6491C4BDE8B293BE0CF5B43D82F078BEF29DE63DE7DC7BBD17F1DA3DF98A1E3EEA9AFD3D82EC58BE948F0A3F0150A2BD6C1A26BD15D3EABD57C630BDAEF2173DFE0745BD167FBABDB3C2C0BD30ECC7BE42F702BFF915533EF119F53E1DFA0EBE125D483E5897403EBA5293BE170969BD02C80CBF8B13233F9E0F86BD",
      torch_tensor_2_16_torch.float32: "0x04000000DBC8073F28D2E3BD5970E13E9A0C6C3D2B8B103F393D8EBE194F583D08B341BDC065DC3E46173CBE407773BBB2DB0C3E0E0F93BDAF76A4BD741041BEFC601CBEE3BEE2BD78DB62BEF1A1BABEFD29D4BEEC7F393E2C0514BFAB56533E80D75EBE3F9FD43E74CB1CBD624AD9BE548918BEA15C9EBE4AB958BE333D7EBEC9E69D3E",
      torch_tensor_16_16_torch.float32: "0x04000000B2776CBE74F620BE195D493EC6DBC53DF31AF2BE7597BEBEFE918A3EF630253E9C55F03EC940E7BC909CD03D5493073E6F582D3F6043EABD8B7A133E93EA893EF2305B3DFC1B9D3DD5F908BFEBA3D7BEF3D69EBDEEFF2FBFBB8B22BF0E34CC3E3CC3573F834733BD180906BE425123BE064192BE59386E3E031186BEE1EBC4BDF5E9F23D5EE57ABE62924BBC64C8983E2405893E4101B73EE18367BEA6DA303F939DA73E036FF33D2215ADBE83CF933E6F86AFBE24DCB1BE79678BBD37191ABE8C18F6BE35DA093E123BC53E32E2EA3D669782BE0E7AAB3E1C530C3F6F85C13E113CA73D9D51B2BDA870D83BF7BB1DBFFE3E14BEFDEA133F5BCF7D3EE59882BEB187893EC58DCDBEE0181D3D19B9473D1145653EAA1E9C3E085156BC1C22E13D7A533BBD8257AFBB365B8E3E18CD49BEB3DE953C5AFA70BEE5BC953EB6F72B3E703E42BE18AB4D3E017E873E0F046ABEB5EDE2BD612A66BEEECE4DBDD078F0BD3BAA3FBE340E38BD46DFAFBD7E94A43ED97FDD3D2D63703E0EABD6BE0C90BC3DF5878FBE03ABD7BE3ED5023F68CE913DB2CE14BF265963BEC9BCA33EF8ECB3BE501F753E70C809BEE78092BE3BC404BFA4FB133FB43DAFBEC3F30C3E8F4AD7BD5631863E7CBE6ABE223F57BEE988B0BCF0DBE5BE0B08333EB0A9043E1AADCF3D73230B3D3D1E853EF6F3E8BD67BE88BE6800A83E45D845BEE503DC3E1E411F3F6469A6BD42E0A73EF2DAC03D9A5C84BEA8213A3DF01B9C3BDC701ABDE2E6BFBE122FBEBDCE878ABD52809ABC322495BE715A13BE5D379FBEC9F26EBE6015C5BEF257C93CE475143E736816BF7ACF993EB824BF3D408DD3BBB5BD04BFBFA68D3EC007023E605A123F26AC01BEA87E7BBDB804B03E1B8E143E6BA6E4BD6A22C4BEA26DF13CE3DCFDBE95754EBE3A4FECBE2013B2BD821129BECBB242BEBEB5693D797A1CBE00609A3D5B3C643EF5B430BF67396D3ED19C00BF42E9F7BDD29771BC865E36BE1405EA3DA0E46ABE31FB9C3E2642613D7AA7A8BEBC1A7F3D9CC522BF94E336BDC7E2C0BEB2BECB3D04C604BDCB09123E49E7563FC5C74C3CC57D243E6084B2BE4D3CB0BDE5CCFA3E203192BD37563FBEC49290BE89F09BBD7E01C93E108287BEC6A9C4BDBC3D55BF1D5A873EF4A0B43DCE9467BE508A243E8089C2BDE33822BE23D5003EB91F67BE6CDB66BE712E553CA4FD9F3EDE059DBE2800A53C0644B13D6FFE81BEF666B5BDEC5C0EBE1108AFBBE3CA3FBFB0962B3E07AB203FF8BF12BEFAC6C5BD1CE4EBBDF634743E3C757A3E415B783DA435A0BEBA8B5A3DA81657BEF84D07BE52E585BE52604ABE8A5219BDA29602BFE80E9D3E20EC1A3D31D5E43EC3D531BEED5864BF423CEA3E7E03F6BBA43872BECC3B05BF4A3B093E4F7D0B3F0C28DE3ED69BF5BD1F0338BFCDAD9BBEA15E7A3E1436773C8ABFB43E",
      torch_tensor_1_8_torch.int64_1: "0x0800000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_1_8_torch.int64: "0x0800000000000000000000000100000000000000020000000000000003000000000000000400000000000000050000000000000006000000000000000700000000000000"
    }
  }
#-}

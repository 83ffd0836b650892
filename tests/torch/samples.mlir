// Samples of PyTorch's OpInfo database, with its results. Written by opinfo/pick.py.
// -----
// H/bool/0/whole
// input: 10x10xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1
// expected: 10x10xi1=1 1 0 1 1 1 0 1 1 0 1 1 0 0 1 1 1 1 0 1 0 0 0 0 0 1 0 1 1 1 1 0 0 1 1 1 0 1 0 1 0 1 1 0 1 0 1 1 0 0 0 0 0 1 0 1 1 1 0 1 0 0 1 0 1 0 1 1 0 0 1 0 1 0 0 1 0 0 0 0 1 0 0 0 1 1 0 1 0 1 1 0 0 1 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[10,10],i1>) -> !torch.vtensor<[10,10],i1> {
  %0 = torch.operator "torch.aten.matrix_H"(%arg0) : (!torch.vtensor<[10,10],i1>) -> !torch.vtensor<[10,10],i1> 
  return %0 : !torch.vtensor<[10,10],i1>
}
// -----
// T/bool/0/whole
// input: 10x10xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1
// expected: 10x10xi1=1 1 0 1 1 1 0 1 1 0 1 1 0 0 1 1 1 1 0 1 0 0 0 0 0 1 0 1 1 1 1 0 0 1 1 1 0 1 0 1 0 1 1 0 1 0 1 1 0 0 0 0 0 1 0 1 1 1 0 1 0 0 1 0 1 0 1 1 0 0 1 0 1 0 0 1 0 0 0 0 1 0 0 0 1 1 0 1 0 1 1 0 0 1 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[10,10],i1>) -> !torch.vtensor<[10,10],i1> {
  %0 = torch.aten.numpy_T %arg0 : !torch.vtensor<[10,10],i1> -> !torch.vtensor<[10,10],i1>
  return %0 : !torch.vtensor<[10,10],i1>
}
// -----
// __getitem__/bool/13/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// input: 2xi64=0 1
// expected: 2x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>, %arg1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,5,5],i1> {
  %0 = torch.prim.ListConstruct %arg1 : (!torch.vtensor<[2],si64>) -> !torch.list<optional<vtensor>>
  %1 = torch.aten.index.Tensor %arg0, %0 : !torch.vtensor<[5,5,5],i1>, !torch.list<optional<vtensor>> -> !torch.vtensor<[2,5,5],i1>
  return %1 : !torch.vtensor<[2,5,5],i1>
}
// -----
// __rmod__/int64/3/whole
// input: i64=1
// input: 10x5xi64=-8 6 9 1 1 5 5 7 6 5 1 -5 2 -1 8 -4 1 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// expected: 10x5xi64=-7 1 1 0 0 1 1 1 1 1 0 -4 1 0 1 -3 0 -5 1 -4 1 1 -4 -1 -1 0 -6 -3 -5 -6 0 -4 1 -5 -5 1 1 1 1 1 1 0 1 1 -4 -6 -3 1 1 1
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[10,5],si64>) -> !torch.vtensor<[10,5],si64> {
  %0 = torch.aten.remainder.Tensor %arg0, %arg1 : !torch.vtensor<[],si64>, !torch.vtensor<[10,5],si64> -> !torch.vtensor<[10,5],si64>
  return %0 : !torch.vtensor<[10,5],si64>
}
// -----
// __ror__/int64/3/whole
// input: 10x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=1
// expected: 10x5xi64=-7 7 9 1 1 5 5 7 7 5 1 -5 3 -1 9 -3 1 -5 3 -5 9 3 -5 -1 -1 1 -7 -3 -5 -7 -1 -5 3 -5 -5 7 9 9 3 5 9 1 7 9 -5 -7 -3 5 7 5
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],si64> {
  %0 = torch.aten.bitwise_or.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[10,5],si64>
  return %0 : !torch.vtensor<[10,5],si64>
}
// -----
// __rpow__/int64/1/whole
// input: i64=5
// input: 5xi64=-8 6 9 0 0
// expected: 5xi64=0 15625 1953125 1 1
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[5],si64>) -> !torch.vtensor<[5],si64> {
  %0 = torch.aten.pow.Tensor_Tensor %arg0, %arg1 : !torch.vtensor<[],si64>, !torch.vtensor<[5],si64> -> !torch.vtensor<[5],si64>
  return %0 : !torch.vtensor<[5],si64>
}
// -----
// __rxor__/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=0 0 1 0 1 1 1 0 0 0 0 0 1 1 0 1 1 1 1 1 1 1 1 1 0 1 0 0 1 1 0 1 1 0 1 0 1 1 1 0 0 0 1 0 0 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.bitwise_xor.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// _native_batch_norm_legit/float32/1/whole
// input: 3x2x4xf32=3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851
// input: 2xf32=-8.478374 -1.7658259
// input: 2xf32=-4.3228045 -2.400456
// input: 2xf32=0.5247066 6.3058023
// input: 2xf32=0.4661765 4.213253
// expected: 3x2x4xf32=-36.65543 39.86337 -61.22007 -11.902806 -1.2317742 -1.9433424 6.442186 0.21048889 50.544445 -32.83876 60.584515 -49.502663 1.4568521 6.0542574 6.8219457 1.0211161 -102.079155 -51.43935 12.984451 7.6172214 -1.3764644 8.405378 0.45029962 5.589791
// expected: 0xf32
// expected: 0xf32
func.func @sample(%arg0: !torch.vtensor<[3,2,4],f32>, %arg1: !torch.vtensor<[2],f32>, %arg2: !torch.vtensor<[2],f32>, %arg3: !torch.vtensor<[2],f32>, %arg4: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[3,2,4],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[0],f32>) {
  %false = torch.constant.bool false
  %float-1.200000e00 = torch.constant.float -1.200000e+00
  %float1.000000e-05 = torch.constant.float 1.000000e-05
  %0:3 = torch.operator "torch.aten._native_batch_norm_legit"(%arg0, %arg1, %arg2, %arg3, %arg4, %false, %float-1.200000e00, %float1.000000e-05) : (!torch.vtensor<[3,2,4],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.bool, !torch.float, !torch.float) -> (!torch.vtensor<[3,2,4],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[0],f32>) 
  return %0#0, %0#1, %0#2 : !torch.vtensor<[3,2,4],f32>, !torch.vtensor<[0],f32>, !torch.vtensor<[0],f32>
}
// -----
// _native_batch_norm_legit/float32/9/grad
// input: 1x2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// expected: 1x2x3xf32=-0.055121668 -0.08958287 0.1447045 0.09305759 -0.048387703 -0.0446699
func.func @sample(%arg0: !torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,3],f32> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %true = torch.constant.bool true
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %float1.000000e-05 = torch.constant.float 1.000000e-05
  %0:3 = torch.operator "torch.aten._native_batch_norm_legit.no_stats"(%arg0, %none, %none_0, %true, %float5.000000e-01, %float1.000000e-05) : (!torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none, !torch.bool, !torch.float, !torch.float) -> (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) 
  %1 = torch.aten.detach %0#0 : !torch.vtensor<[1,2,3],f32> -> !torch.vtensor<[1,2,3],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[1,2,3],f32> -> !torch.vtensor<[1,2,3],f32>
  %none_1 = torch.constant.none
  %none_2 = torch.constant.none
  %none_3 = torch.constant.none
  %true_4 = torch.constant.bool true
  %float1.000000e-05_5 = torch.constant.float 1.000000e-05
  %true_6 = torch.constant.bool true
  %false = torch.constant.bool false
  %false_7 = torch.constant.bool false
  %3 = torch.prim.ListConstruct %true_6, %false, %false_7 : (!torch.bool, !torch.bool, !torch.bool) -> !torch.list<bool>
  %result0, %result1, %result2 = torch.aten.native_batch_norm_backward %2, %arg0, %none_1, %none_2, %none_3, %0#1, %0#2, %true_4, %float1.000000e-05_5, %3 : !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none, !torch.none, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.bool, !torch.float, !torch.list<bool> -> !torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none
  return %result0 : !torch.vtensor<[1,2,3],f32>
}
// -----
// _native_batch_norm_legit/float32/9/whole
// input: 1x2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// expected: 1x2x3xf32=-1.3096466 1.1170108 0.19263585 -0.03261181 -1.208113 1.2407248
// expected: 2xf32=-4.855668 -2.2464793
// expected: 2xf32=0.36151063 0.21179701
func.func @sample(%arg0: !torch.vtensor<[1,2,3],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %true = torch.constant.bool true
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %float1.000000e-05 = torch.constant.float 1.000000e-05
  %0:3 = torch.operator "torch.aten._native_batch_norm_legit.no_stats"(%arg0, %none, %none_0, %true, %float5.000000e-01, %float1.000000e-05) : (!torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none, !torch.bool, !torch.float, !torch.float) -> (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) 
  return %0#0, %0#1, %0#2 : !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
}
// -----
// acos/float32/0/whole
// input: 20xf32=-0.9420321 -0.1962009 -0.48030683 -0.26671463 -0.8833897 0.40128544 -0.8963962 -0.0637209 0.34760877 -0.3370727 0.5674104 0.12612514 0.5496955 0.6415987 -0.4414425 0.36341852 -0.43264577 0.3134577 -0.5224831 0.46256438
// expected: 20xf32=2.7994325 1.7682784 2.0718007 1.8407788 2.653843 1.1578765 2.6823676 1.6345605 1.2157767 1.9146023 0.96743876 1.4443344 0.98879665 0.8742156 2.028002 1.1988616 2.0182216 1.2519643 2.1205568 1.0899109
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.acos %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// acosh/float32/0/grad
// input: 20xf32=1.2318437 4.2151947 3.0787609 3.9331372 1.4664153 6.6051607 1.4143887 4.745119 6.3904524 3.6517024 7.2696667 5.50451 7.1988063 7.5664225 3.2342196 6.453692 3.2694068 6.2538466 2.9100542 6.850279
// expected: 20xf32=1.0910038 -0.1269507 -0.074742734 -0.12028088 0.55607736 -0.12924626 0.63579935 -0.13356633 -0.13077845 -0.11041858 -0.123850785 -0.13501935 -0.12445997 -0.121243455 -0.08713864 -0.13034144 -0.08961752 -0.13167632 -0.05815345 -0.12735127
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.acosh %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %3 = torch.aten.mul.Tensor %arg0, %arg0 : !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %4 = torch.aten.sub.Scalar %3, %int1, %int1_0 : !torch.vtensor<[20],f32>, !torch.int, !torch.int -> !torch.vtensor<[20],f32>
  %5 = torch.aten.rsqrt %4 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %6 = torch.aten.mul.Tensor %2, %5 : !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  return %6 : !torch.vtensor<[20],f32>
}
// -----
// acosh/int64/0/whole
// input: 20xi64=7 4 4 3 9 8 7 7 8 4 4 2 8 5 1 7 7 7 1 4
// expected: 20xf32=2.633916 2.063437 2.063437 1.7627472 2.887271 2.7686594 2.633916 2.633916 2.7686594 2.063437 2.063437 1.316958 2.7686594 2.2924316 0.0 2.633916 2.633916 2.633916 0.0 2.063437
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.acosh %arg0 : !torch.vtensor<[20],si64> -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// addbmm/int64/4/whole
// input: i64=-8
// input: 5x5x5xi64=6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4 1 2 -8 8 5 5 -7 -8 7 0 6 -6 8 5 -2 -4 8 -7 1 -4 0 -8 4 0 -9 -6
// input: 5x5x10xi64=9 -2 -5 2 7 0 6 1 -3 3 0 0 -4 5 -5 -8 6 2 5 2 1 -7 -3 -5 -4 2 -9 5 -7 -9 6 -9 2 -1 4 2 -8 -6 -3 5 2 5 -4 -6 5 -8 0 3 8 -9 -4 -3 -8 0 8 5 4 2 -4 3 -5 -1 7 -7 5 9 -7 0 5 -8 -2 5 7 -5 -6 -1 -5 -3 2 -5 -1 -1 0 5 5 0 8 8 -5 -6 0 -3 3 0 2 -8 -1 2 7 -6 4 8 4 -1 -4 -6 -6 -5 4 2 -1 -8 -2 6 7 7 5 -4 -3 7 5 8 -2 5 5 1 -7 -4 -3 -1 -9 0 -1 1 -5 -1 -9 6 3 1 8 1 7 -7 0 1 7 -6 -1 8 7 -5 2 7 -1 0 -6 3 -5 6 -4 -4 6 -7 -7 5 -4 7 3 5 -8 1 -1 8 3 -8 5 -3 -6 -2 -3 -9 -8 9 8 -3 9 4 -8 -9 4 -4 -3 -6 -5 5 8 1 0 -6 6 3 -3 -4 0 -6 8 4 8 6 5 6 3 1 -4 -4 -9 -9 5 4 7 -4 0 5 7 -8 -5 -5 6 -9 7 -7 -8 -1 -6 4 -3 0 -3 6 3 -5 -2 -7 -5 -6 9 4 8 6
// expected: 5x10xi64=103 -91 -203 63 -55 -293 46 73 164 38 72 -256 -101 54 58 -219 71 -32 9 -232 -103 -103 154 9 100 100 -307 -129 76 -128 -70 360 65 -340 51 4 -111 -36 184 -171 -134 75 277 -24 32 -2 -43 -14 -106 -285
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[5,5,5],si64>, %arg2: !torch.vtensor<[5,5,10],si64>) -> !torch.vtensor<[5,10],si64> {
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %0 = torch.aten.addbmm %arg0, %arg1, %arg2, %int1, %int1_0 : !torch.vtensor<[],si64>, !torch.vtensor<[5,5,5],si64>, !torch.vtensor<[5,5,10],si64>, !torch.int, !torch.int -> !torch.vtensor<[5,10],si64>
  return %0 : !torch.vtensor<[5,10],si64>
}
// -----
// addcdiv/float32/8/whole
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: f32=4.319086
// input: f32=-0.86907756
// expected: 5x5xf32=-13.44811 -6.735562 -9.292541 -7.370192 -12.920322 -1.3581309 -13.037383 -5.54323 -1.8412256 -8.003421 0.13700867 -3.8345985 -0.022427559 0.8047104 -8.942759 -1.6989367 -8.863586 -2.1485887 -9.672132 -0.8066149 -3.1477287 -8.491824 -9.384197 -2.6412225 3.4274635
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[],f32>, %arg2: !torch.vtensor<[],f32>) -> !torch.vtensor<[5,5],f32> {
  %int1 = torch.constant.int 1
  %0 = torch.aten.addcdiv %arg0, %arg1, %arg2, %int1 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[],f32>, !torch.vtensor<[],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// addcmul/int64/8/whole
// input: 5x5xi64=-8 6 9 1 1 5 5 7 6 5 1 -5 2 -1 8 -4 1 -6 3 -5 9 2 -5 -2 -2
// input: i64=1
// input: i64=-7
// expected: 5x5xi64=-15 -1 2 -6 -6 -2 -2 0 -1 -2 -6 -12 -5 -8 1 -11 -6 -13 -4 -12 2 -5 -12 -9 -9
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>, %arg1: !torch.vtensor<[],si64>, %arg2: !torch.vtensor<[],si64>) -> !torch.vtensor<[5,5],si64> {
  %int1 = torch.constant.int 1
  %0 = torch.aten.addcmul %arg0, %arg1, %arg2, %int1 : !torch.vtensor<[5,5],si64>, !torch.vtensor<[],si64>, !torch.vtensor<[],si64>, !torch.int -> !torch.vtensor<[5,5],si64>
  return %0 : !torch.vtensor<[5,5],si64>
}
// -----
// addmm/int64/3/whole
// input: i64=-8
// input: 2x2xi64=6 9 0 0
// input: 2x3xi64=5 5 7 6 5 1
// expected: 2x3xi64=144 126 78 -24 -24 -24
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[2,2],si64>, %arg2: !torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2,3],si64> {
  %int3 = torch.constant.int 3
  %int2 = torch.constant.int 2
  %0 = torch.aten.addmm %arg0, %arg1, %arg2, %int3, %int2 : !torch.vtensor<[],si64>, !torch.vtensor<[2,2],si64>, !torch.vtensor<[2,3],si64>, !torch.int, !torch.int -> !torch.vtensor<[2,3],si64>
  return %0 : !torch.vtensor<[2,3],si64>
}
// -----
// addmv/int64/4/whole
// input: i64=-8
// input: 5x10xi64=6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1
// input: 10xi64=-1 -2 -3 7 -2 6 -1 -5 -9 -6
// expected: 5xi64=-100 42 51 -107 -182
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[5,10],si64>, %arg2: !torch.vtensor<[10],si64>) -> !torch.vtensor<[5],si64> {
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %0 = torch.operator "torch.aten.addmv"(%arg0, %arg1, %arg2, %int1, %int1_0) : (!torch.vtensor<[],si64>, !torch.vtensor<[5,10],si64>, !torch.vtensor<[10],si64>, !torch.int, !torch.int) -> !torch.vtensor<[5],si64> 
  return %0 : !torch.vtensor<[5],si64>
}
// -----
// addr/bool/2/whole
// input: 5x10xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: 5xi1=1 1 1 1 0
// input: 10xi1=1 0 1 1 0 0 1 0 0 1
// expected: 5x10xi1=1 1 1 1 0 0 1 1 1 1 1 1 1 1 1 0 1 0 0 1 1 0 1 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[5,10],i1>, %arg1: !torch.vtensor<[5],i1>, %arg2: !torch.vtensor<[10],i1>) -> !torch.vtensor<[5,10],i1> {
  %int3 = torch.constant.int 3
  %int2 = torch.constant.int 2
  %0 = torch.operator "torch.aten.addr"(%arg0, %arg1, %arg2, %int3, %int2) : (!torch.vtensor<[5,10],i1>, !torch.vtensor<[5],i1>, !torch.vtensor<[10],i1>, !torch.int, !torch.int) -> !torch.vtensor<[5,10],i1> 
  return %0 : !torch.vtensor<[5,10],i1>
}
// -----
// alias_copy/bool/0/whole
// input: 5xi1=1 1 0 1 0
// expected: 5xi1=1 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[5],i1>) -> !torch.vtensor<[5],i1> {
  %0 = torch.aten.alias_copy %arg0 : !torch.vtensor<[5],i1> -> !torch.vtensor<[5],i1>
  return %0 : !torch.vtensor<[5],i1>
}
// -----
// all/bool/19/whole
// input: 3x2x1x2xi1=1 1 0 1 0 0 0 1 1 1 1 1
// expected: 3x1xi1=0 0 1
func.func @sample(%arg0: !torch.vtensor<[3,2,1,2],i1>) -> !torch.vtensor<[3,1],i1> {
  %int1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int1, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %1 = torch.operator "torch.aten.all.dims"(%arg0, %0, %false) : (!torch.vtensor<[3,2,1,2],i1>, !torch.list<int>, !torch.bool) -> !torch.vtensor<[3,1],i1> 
  return %1 : !torch.vtensor<[3,1],i1>
}
// -----
// all/bool/8/whole
// input: 3x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1
// expected: i1=0
func.func @sample(%arg0: !torch.vtensor<[3,5],i1>) -> !torch.vtensor<[],i1> {
  %0 = torch.aten.all %arg0 : !torch.vtensor<[3,5],i1> -> !torch.vtensor<[],i1>
  return %0 : !torch.vtensor<[],i1>
}
// -----
// all/int64/10/whole
// input: 3x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8
// expected: 3xi1=0 1 1
func.func @sample(%arg0: !torch.vtensor<[3,5],si64>) -> !torch.vtensor<[3],i1> {
  %int-1 = torch.constant.int -1
  %false = torch.constant.bool false
  %0 = torch.aten.all.dim %arg0, %int-1, %false : !torch.vtensor<[3,5],si64>, !torch.int, !torch.bool -> !torch.vtensor<[3],i1>
  return %0 : !torch.vtensor<[3],i1>
}
// -----
// amax/int64/9/whole
// input: 3x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8
// expected: 1x5xi64=5 6 9 6 8
func.func @sample(%arg0: !torch.vtensor<[3,5],si64>) -> !torch.vtensor<[1,5],si64> {
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %1 = torch.aten.amax %arg0, %0, %true : !torch.vtensor<[3,5],si64>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,5],si64>
  return %1 : !torch.vtensor<[1,5],si64>
}
// -----
// amin/int64/9/whole
// input: 3x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8
// expected: 1x5xi64=-8 -5 2 -1 0
func.func @sample(%arg0: !torch.vtensor<[3,5],si64>) -> !torch.vtensor<[1,5],si64> {
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %1 = torch.aten.amin %arg0, %0, %true : !torch.vtensor<[3,5],si64>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,5],si64>
  return %1 : !torch.vtensor<[1,5],si64>
}
// -----
// aminmax/int64/1/whole
// input: 5x5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4 1 2 -8 8 5 5 -7 -8 7 0 6 -6 8 5 -2 -4 8 -7 1 -4 0 -8 4 0 -9
// expected: 5x5xi64=-8 -5 -6 -2 -5 -7 -7 -4 -6 -7 -6 -5 -9 -5 -9 -5 -9 -6 -3 -8 -4 -8 -8 0 -9
// expected: 5x5xi64=9 6 9 6 8 9 9 9 8 5 5 6 3 7 7 5 4 5 7 4 6 8 8 8 5
func.func @sample(%arg0: !torch.vtensor<[5,5,5],si64>) -> (!torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>) {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %min, %max = torch.aten.aminmax %arg0, %int1, %false : !torch.vtensor<[5,5,5],si64>, !torch.int, !torch.bool -> !torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>
  return %min, %max : !torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>
}
// -----
// any/bool/3/whole
// input: i1=1
// expected: i1=1
func.func @sample(%arg0: !torch.vtensor<[],i1>) -> !torch.vtensor<[],i1> {
  %0 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %false = torch.constant.bool false
  %1 = torch.aten.any.dims %arg0, %0, %false : !torch.vtensor<[],i1>, !torch.list<int>, !torch.bool -> !torch.vtensor<[],i1>
  return %1 : !torch.vtensor<[],i1>
}
// -----
// arange/float32/22/whole
// expected: 4xf32=0.0 1.0 2.0 3.0
func.func @sample() -> !torch.vtensor<[4],f32> {
  %float3.100000e00 = torch.constant.float 3.100000e+00
  %int6 = torch.constant.int 6
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.aten.arange %float3.100000e00, %int6, %none, %cpu, %false : !torch.float, !torch.int, !torch.none, !torch.Device, !torch.bool -> !torch.vtensor<[4],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  return %1 : !torch.vtensor<[4],f32>
}
// -----
// arange/float32/23/whole
// expected: 4xf32=0.0 1.0 2.0 3.0
func.func @sample() -> !torch.vtensor<[4],f32> {
  %int0 = torch.constant.int 0
  %float3.100000e00 = torch.constant.float 3.100000e+00
  %int6 = torch.constant.int 6
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.aten.arange.start %int0, %float3.100000e00, %int6, %none, %cpu, %false : !torch.int, !torch.float, !torch.int, !torch.none, !torch.Device, !torch.bool -> !torch.vtensor<[4],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  return %1 : !torch.vtensor<[4],f32>
}
// -----
// arange/int64/1/whole
// expected: 5xi64=2 1 0 -1 -2
func.func @sample() -> !torch.vtensor<[5],si64> {
  %int2 = torch.constant.int 2
  %int-3 = torch.constant.int -3
  %int-1 = torch.constant.int -1
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.aten.arange.start_step %int2, %int-3, %int-1, %int4, %none, %cpu, %false : !torch.int, !torch.int, !torch.int, !torch.int, !torch.none, !torch.Device, !torch.bool -> !torch.vtensor<[5],si64>
  %1 = torch.aten.detach %0 : !torch.vtensor<[5],si64> -> !torch.vtensor<[5],si64>
  return %1 : !torch.vtensor<[5],si64>
}
// -----
// argmax/int64/7/whole
// input: 3x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8
// expected: 1x5xi64=1 0 0 1 2
func.func @sample(%arg0: !torch.vtensor<[3,5],si64>) -> !torch.vtensor<[1,5],si64> {
  %int0 = torch.constant.int 0
  %true = torch.constant.bool true
  %0 = torch.aten.argmax %arg0, %int0, %true : !torch.vtensor<[3,5],si64>, !torch.int, !torch.bool -> !torch.vtensor<[1,5],si64>
  return %0 : !torch.vtensor<[1,5],si64>
}
// -----
// argmin/int64/10/whole
// input: 3x2x1x2xi64=-8 6 9 0 0 5 5 7 6 5 1 -5
// expected: 1x2x1x2xi64=0 1 2 2
func.func @sample(%arg0: !torch.vtensor<[3,2,1,2],si64>) -> !torch.vtensor<[1,2,1,2],si64> {
  %int0 = torch.constant.int 0
  %true = torch.constant.bool true
  %0 = torch.aten.argmin %arg0, %int0, %true : !torch.vtensor<[3,2,1,2],si64>, !torch.int, !torch.bool -> !torch.vtensor<[1,2,1,2],si64>
  return %0 : !torch.vtensor<[1,2,1,2],si64>
}
// -----
// argsort/float32/25/whole
// input: 5x5x5xf32=25.0 40.0 59.0 16.0 73.0 9.0 47.0 110.0 24.0 86.0 108.0 72.0 62.0 123.0 17.0 117.0 41.0 3.0 36.0 79.0 23.0 45.0 49.0 6.0 103.0 57.0 120.0 124.0 34.0 2.0 114.0 89.0 46.0 76.0 101.0 80.0 37.0 67.0 11.0 48.0 5.0 44.0 109.0 54.0 75.0 42.0 8.0 18.0 88.0 28.0 21.0 106.0 95.0 96.0 119.0 56.0 39.0 55.0 122.0 87.0 33.0 104.0 29.0 83.0 14.0 53.0 10.0 63.0 32.0 4.0 30.0 38.0 27.0 112.0 68.0 84.0 7.0 105.0 111.0 91.0 12.0 121.0 90.0 31.0 65.0 113.0 61.0 97.0 77.0 81.0 15.0 102.0 70.0 60.0 78.0 58.0 50.0 107.0 69.0 71.0 85.0 116.0 92.0 51.0 1.0 43.0 66.0 82.0 22.0 115.0 52.0 74.0 99.0 64.0 13.0 0.0 35.0 98.0 26.0 94.0 20.0 19.0 100.0 118.0 93.0
// expected: 5x5x5xi64=4 1 1 3 2 1 3 0 2 4 3 2 4 0 3 0 3 1 3 4 3 3 3 4 0 3 4 3 2 3 2 1 3 1 1 0 4 3 2 1 2 1 4 1 0 1 0 4 2 4 1 2 2 4 0 4 4 4 3 2 1 0 1 3 0 3 0 3 0 3 2 2 0 1 3 0 0 4 1 1 3 0 2 0 0 4 3 0 4 2 1 4 2 2 1 0 4 2 3 2 2 3 0 0 4 0 2 1 4 3 2 1 2 1 4 4 2 0 4 2 4 1 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],f32>) -> !torch.vtensor<[5,5,5],si64> {
  %int0 = torch.constant.int 0
  %true = torch.constant.bool true
  %0 = torch.aten.argsort %arg0, %int0, %true : !torch.vtensor<[5,5,5],f32>, !torch.int, !torch.bool -> !torch.vtensor<[5,5,5],si64>
  return %0 : !torch.vtensor<[5,5,5],si64>
}
// -----
// argsort/float32/28/core
// input: 5x5x5xf32=25.0 40.0 59.0 16.0 73.0 9.0 47.0 110.0 24.0 86.0 108.0 72.0 62.0 123.0 17.0 117.0 41.0 3.0 36.0 79.0 23.0 45.0 49.0 6.0 103.0 57.0 120.0 124.0 34.0 2.0 114.0 89.0 46.0 76.0 101.0 80.0 37.0 67.0 11.0 48.0 5.0 44.0 109.0 54.0 75.0 42.0 8.0 18.0 88.0 28.0 21.0 106.0 95.0 96.0 119.0 56.0 39.0 55.0 122.0 87.0 33.0 104.0 29.0 83.0 14.0 53.0 10.0 63.0 32.0 4.0 30.0 38.0 27.0 112.0 68.0 84.0 7.0 105.0 111.0 91.0 12.0 121.0 90.0 31.0 65.0 113.0 61.0 97.0 77.0 81.0 15.0 102.0 70.0 60.0 78.0 58.0 50.0 107.0 69.0 71.0 85.0 116.0 92.0 51.0 1.0 43.0 66.0 82.0 22.0 115.0 52.0 74.0 99.0 64.0 13.0 0.0 35.0 98.0 26.0 94.0 20.0 19.0 100.0 118.0 93.0
// expected: 5x5x5xi64=4 1 1 3 2 1 3 0 2 4 3 2 4 0 3 0 3 1 3 4 3 3 3 4 0 3 4 3 2 3 2 1 3 1 1 0 4 3 2 1 2 1 4 1 0 1 0 4 2 4 1 2 2 4 0 4 4 4 3 2 1 0 1 3 0 3 0 3 0 3 2 2 0 1 3 0 0 4 1 1 3 0 2 0 0 4 3 0 4 2 1 4 2 2 1 0 4 2 3 2 2 3 0 0 4 0 2 1 4 3 2 1 2 1 4 4 2 0 4 2 4 1 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],f32>) -> !torch.vtensor<[5,5,5],si64> {
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %true = torch.constant.bool true
  %0:2 = torch.operator "torch.aten.sort.stable"(%arg0, %false, %int0, %true) : (!torch.vtensor<[5,5,5],f32>, !torch.bool, !torch.int, !torch.bool) -> (!torch.vtensor<[5,5,5],f32>, !torch.vtensor<[5,5,5],si64>) 
  return %0#1 : !torch.vtensor<[5,5,5],si64>
}
// -----
// argsort/float32/28/whole
// input: 5x5x5xf32=25.0 40.0 59.0 16.0 73.0 9.0 47.0 110.0 24.0 86.0 108.0 72.0 62.0 123.0 17.0 117.0 41.0 3.0 36.0 79.0 23.0 45.0 49.0 6.0 103.0 57.0 120.0 124.0 34.0 2.0 114.0 89.0 46.0 76.0 101.0 80.0 37.0 67.0 11.0 48.0 5.0 44.0 109.0 54.0 75.0 42.0 8.0 18.0 88.0 28.0 21.0 106.0 95.0 96.0 119.0 56.0 39.0 55.0 122.0 87.0 33.0 104.0 29.0 83.0 14.0 53.0 10.0 63.0 32.0 4.0 30.0 38.0 27.0 112.0 68.0 84.0 7.0 105.0 111.0 91.0 12.0 121.0 90.0 31.0 65.0 113.0 61.0 97.0 77.0 81.0 15.0 102.0 70.0 60.0 78.0 58.0 50.0 107.0 69.0 71.0 85.0 116.0 92.0 51.0 1.0 43.0 66.0 82.0 22.0 115.0 52.0 74.0 99.0 64.0 13.0 0.0 35.0 98.0 26.0 94.0 20.0 19.0 100.0 118.0 93.0
// expected: 5x5x5xi64=4 1 1 3 2 1 3 0 2 4 3 2 4 0 3 0 3 1 3 4 3 3 3 4 0 3 4 3 2 3 2 1 3 1 1 0 4 3 2 1 2 1 4 1 0 1 0 4 2 4 1 2 2 4 0 4 4 4 3 2 1 0 1 3 0 3 0 3 0 3 2 2 0 1 3 0 0 4 1 1 3 0 2 0 0 4 3 0 4 2 1 4 2 2 1 0 4 2 3 2 2 3 0 0 4 0 2 1 4 3 2 1 2 1 4 4 2 0 4 2 4 1 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],f32>) -> !torch.vtensor<[5,5,5],si64> {
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %true = torch.constant.bool true
  %0 = torch.operator "torch.aten.argsort.stable"(%arg0, %false, %int0, %true) : (!torch.vtensor<[5,5,5],f32>, !torch.bool, !torch.int, !torch.bool) -> !torch.vtensor<[5,5,5],si64> 
  return %0 : !torch.vtensor<[5,5,5],si64>
}
// -----
// argwhere/bool/2/whole
// input: 5x5xi1=1 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 1 0 0 1 0 1 0 0 0
// expected: 5x2xi64=0 0 0 4 3 1 3 4 4 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,2],si64> {
  %0 = torch.operator "torch.aten.argwhere"(%arg0) : (!torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,2],si64> 
  return %0 : !torch.vtensor<[5,2],si64>
}
// -----
// as_strided_copy/bool/1/whole
// input: 3x3xi1=1 1 0 1 0 0 0 1 1
// expected: 2x2xi1=1 0 1 1
func.func @sample(%arg0: !torch.vtensor<[3,3],i1>) -> !torch.vtensor<[2,2],i1> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int2_1 = torch.constant.int 2
  %1 = torch.prim.ListConstruct %int1, %int2_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %2 = torch.aten.as_strided_copy %arg0, %0, %1, %int0 : !torch.vtensor<[3,3],i1>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[2,2],i1>
  return %2 : !torch.vtensor<[2,2],i1>
}
// -----
// as_strided_scatter/bool/2/whole
// input: 3x3xi1=1 1 0 1 0 0 0 1 1
// input: 2x2xi1=1 1 1 0
// expected: 3x3xi1=1 1 1 0 0 0 0 1 1
func.func @sample(%arg0: !torch.vtensor<[3,3],i1>, %arg1: !torch.vtensor<[2,2],i1>) -> !torch.vtensor<[3,3],i1> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int2_1 = torch.constant.int 2
  %1 = torch.prim.ListConstruct %int1, %int2_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %2 = torch.aten.as_strided_scatter %arg0, %arg1, %0, %1, %int0 : !torch.vtensor<[3,3],i1>, !torch.vtensor<[2,2],i1>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[3,3],i1>
  return %2 : !torch.vtensor<[3,3],i1>
}
// -----
// atan2/int64/1/whole
// input: 5xi64=-8 6 9 0 0
// input: i64=5
// expected: 5xf32=-1.012197 0.8760581 1.0636978 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[5],f32> {
  %0 = torch.aten.atan2 %arg0, %arg1 : !torch.vtensor<[5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[5],f32>
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// atleast_1d/bool/2/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> {
  %0 = torch.aten.atleast_1d %arg0 : !torch.vtensor<[5,5],i1> -> !torch.vtensor<[5,5],i1>
  return %0 : !torch.vtensor<[5,5],i1>
}
// -----
// atleast_2d/bool/2/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> {
  %0 = torch.aten.atleast_2d %arg0 : !torch.vtensor<[5,5],i1> -> !torch.vtensor<[5,5],i1>
  return %0 : !torch.vtensor<[5,5],i1>
}
// -----
// atleast_3d/bool/2/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5x1xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5,1],i1> {
  %0 = torch.operator "torch.aten.atleast_3d"(%arg0) : (!torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5,1],i1> 
  return %0 : !torch.vtensor<[5,5,1],i1>
}
// -----
// bincount/int64/8/whole
// input: 10xi64=5 1 6 5 6 4 2 5 5 9
// expected: 10xi64=0 1 1 0 1 4 2 0 0 1
func.func @sample(%arg0: !torch.vtensor<[10],si64>) -> !torch.vtensor<[10],si64> {
  %none = torch.constant.none
  %int0 = torch.constant.int 0
  %0 = torch.aten.bincount %arg0, %none, %int0 : !torch.vtensor<[10],si64>, !torch.none, !torch.int -> !torch.vtensor<[10],si64>
  return %0 : !torch.vtensor<[10],si64>
}
// -----
// bitwise_and/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.bitwise_and.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// bitwise_left_shift/int64/3/whole
// input: 10x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=9
// expected: 10x5xi64=-4096 3072 4608 0 0 2560 2560 3584 3072 2560 512 -2560 1024 -512 4096 -2048 0 -3072 1536 -2560 4608 1024 -2560 -1024 -1024 512 -3584 -2048 -3072 -3584 -512 -2560 1024 -3072 -3072 3072 4608 4608 1024 2560 4608 512 3584 4096 -2560 -3584 -2048 2048 3584 2560
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],si64> {
  %0 = torch.aten.bitwise_left_shift.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[10,5],si64>
  return %0 : !torch.vtensor<[10,5],si64>
}
// -----
// bitwise_not/bool/0/whole
// input: 20xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0
// expected: 20xi1=0 0 1 0 1 1 1 0 0 0 0 0 1 1 0 1 1 1 1 1
func.func @sample(%arg0: !torch.vtensor<[20],i1>) -> !torch.vtensor<[20],i1> {
  %0 = torch.aten.bitwise_not %arg0 : !torch.vtensor<[20],i1> -> !torch.vtensor<[20],i1>
  return %0 : !torch.vtensor<[20],i1>
}
// -----
// bitwise_right_shift/int64/2/whole
// input: 5x1xi64=-8 6 9 0 0
// input: 5xi64=4 2 5 5 9
// expected: 5x5xi64=-1 -2 -1 -1 -1 0 1 0 0 0 0 2 0 0 0 0 0 0 0 0 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[5,1],si64>, %arg1: !torch.vtensor<[5],si64>) -> !torch.vtensor<[5,5],si64> {
  %0 = torch.aten.bitwise_right_shift.Tensor %arg0, %arg1 : !torch.vtensor<[5,1],si64>, !torch.vtensor<[5],si64> -> !torch.vtensor<[5,5],si64>
  return %0 : !torch.vtensor<[5,5],si64>
}
// -----
// blackman_window/float32/0/whole
// expected: 5xf32=-2.9802322e-08 0.20077014 0.8492298 0.8492298 0.20077008
func.func @sample() -> !torch.vtensor<[5],f32> {
  %int5 = torch.constant.int 5
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.blackman_window"(%int5, %none, %none_0, %cpu, %false) : (!torch.int, !torch.none, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[5],f32> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  return %1 : !torch.vtensor<[5],f32>
}
// -----
// blackman_window/float32/1/whole
// expected: 6xf32=-2.9802322e-08 0.20077014 0.8492298 0.8492298 0.20077008 -2.9802322e-08
func.func @sample() -> !torch.vtensor<[6],f32> {
  %int6 = torch.constant.int 6
  %false = torch.constant.bool false
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false_1 = torch.constant.bool false
  %0 = torch.operator "torch.aten.blackman_window.periodic"(%int6, %false, %none, %none_0, %cpu, %false_1) : (!torch.int, !torch.bool, !torch.none, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[6],f32> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[6],f32> -> !torch.vtensor<[6],f32>
  return %1 : !torch.vtensor<[6],f32>
}
// -----
// broadcast_to/bool/1/whole
// input: 5x1x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5x5xi1=1 1 0 1 0 1 1 0 1 0 1 1 0 1 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 1 0 0 1 1 1 0 0 1 1 1 0 0 1 1 1 0 0 1 1 1 1 1 0 0 1 1 1 0 0 1 1 1 0 0 1 1 1 0 0 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,1,5],i1>) -> !torch.vtensor<[5,5,5],i1> {
  %int5 = torch.constant.int 5
  %int5_0 = torch.constant.int 5
  %int5_1 = torch.constant.int 5
  %0 = torch.prim.ListConstruct %int5, %int5_0, %int5_1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.broadcast_to %arg0, %0 : !torch.vtensor<[5,1,5],i1>, !torch.list<int> -> !torch.vtensor<[5,5,5],i1>
  return %1 : !torch.vtensor<[5,5,5],i1>
}
// -----
// bucketize/int64/9/whole
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// input: 5xi64=-7 -7 -6 -4 1
// expected: 5x5xi64=0 5 5 4 4 5 5 5 5 5 5 3 5 4 5 4 4 3 5 3 5 5 3 4 4
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>, %arg1: !torch.vtensor<[5],si64>) -> !torch.vtensor<[5,5],si64> {
  %false = torch.constant.bool false
  %true = torch.constant.bool true
  %0 = torch.aten.bucketize.Tensor %arg0, %arg1, %false, %true : !torch.vtensor<[5,5],si64>, !torch.vtensor<[5],si64>, !torch.bool, !torch.bool -> !torch.vtensor<[5,5],si64>
  return %0 : !torch.vtensor<[5,5],si64>
}
// -----
// cat/bool/8/whole
// input: 2x2x2x2xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0
// expected: 2x2x2x2xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0
func.func @sample(%arg0: !torch.vtensor<[2,2,2,2],i1>) -> !torch.vtensor<[2,2,2,2],i1> {
  %0 = torch.prim.ListConstruct %arg0 : (!torch.vtensor<[2,2,2,2],i1>) -> !torch.list<vtensor>
  %int1 = torch.constant.int 1
  %1 = torch.aten.cat %0, %int1 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[2,2,2,2],i1>
  return %1 : !torch.vtensor<[2,2,2,2],i1>
}
// -----
// cdist/float32/126/core
// input: 2x1x1x2xf32=-8.478374 -1.7658259 -4.3228045 -2.400456
// input: 1x2x2xf32=-7.950587 3.6116052 -8.067647 -0.57349384
// expected: 2x1x1x2xf32=5.377431 1.192332 6.012061 3.7448425
func.func @sample(%arg0: !torch.vtensor<[2,1,1,2],f32>, %arg1: !torch.vtensor<[1,2,2],f32>) -> !torch.vtensor<[2,1,1,2],f32> {
  %floatInf = torch.constant.float 0x7FF0000000000000
  %int1 = torch.constant.int 1
  %0 = torch.operator "torch.aten._cdist_forward"(%arg0, %arg1, %floatInf, %int1) : (!torch.vtensor<[2,1,1,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.float, !torch.int) -> !torch.vtensor<[2,1,1,2],f32> 
  return %0 : !torch.vtensor<[2,1,1,2],f32>
}
// -----
// cdist/float32/126/whole
// input: 2x1x1x2xf32=-8.478374 -1.7658259 -4.3228045 -2.400456
// input: 1x2x2xf32=-7.950587 3.6116052 -8.067647 -0.57349384
// expected: 2x1x1x2xf32=5.377431 1.192332 6.012061 3.7448425
func.func @sample(%arg0: !torch.vtensor<[2,1,1,2],f32>, %arg1: !torch.vtensor<[1,2,2],f32>) -> !torch.vtensor<[2,1,1,2],f32> {
  %floatInf = torch.constant.float 0x7FF0000000000000
  %int1 = torch.constant.int 1
  %0 = torch.operator "torch.aten.cdist"(%arg0, %arg1, %floatInf, %int1) : (!torch.vtensor<[2,1,1,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.float, !torch.int) -> !torch.vtensor<[2,1,1,2],f32> 
  return %0 : !torch.vtensor<[2,1,1,2],f32>
}
// -----
// cdist/float32/37/core
// input: 1x2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// input: 1x2x3xf32=-8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// expected: 1x2x2xf32=7.557278 10.327924 9.3151455 13.305178
func.func @sample(%arg0: !torch.vtensor<[1,2,3],f32>, %arg1: !torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,2],f32> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int1, %int2, %int3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %1 = torch.aten.expand %arg0, %0, %false : !torch.vtensor<[1,2,3],f32>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,2,3],f32>
  %int1_0 = torch.constant.int 1
  %int2_1 = torch.constant.int 2
  %int3_2 = torch.constant.int 3
  %2 = torch.prim.ListConstruct %int1_0, %int2_1, %int3_2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.aten.view %1, %2 : !torch.vtensor<[1,2,3],f32>, !torch.list<int> -> !torch.vtensor<[1,2,3],f32>
  %int1_3 = torch.constant.int 1
  %int2_4 = torch.constant.int 2
  %int3_5 = torch.constant.int 3
  %4 = torch.prim.ListConstruct %int1_3, %int2_4, %int3_5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %false_6 = torch.constant.bool false
  %5 = torch.aten.expand %arg1, %4, %false_6 : !torch.vtensor<[1,2,3],f32>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,2,3],f32>
  %int1_7 = torch.constant.int 1
  %int2_8 = torch.constant.int 2
  %int3_9 = torch.constant.int 3
  %6 = torch.prim.ListConstruct %int1_7, %int2_8, %int3_9 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.aten.view %5, %6 : !torch.vtensor<[1,2,3],f32>, !torch.list<int> -> !torch.vtensor<[1,2,3],f32>
  %8 = torch.operator "torch.aten._euclidean_dist"(%arg0, %arg1) : (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,2],f32> 
  %int1_10 = torch.constant.int 1
  %int2_11 = torch.constant.int 2
  %int2_12 = torch.constant.int 2
  %9 = torch.prim.ListConstruct %int1_10, %int2_11, %int2_12 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %10 = torch.aten.view %8, %9 : !torch.vtensor<[1,2,2],f32>, !torch.list<int> -> !torch.vtensor<[1,2,2],f32>
  return %10 : !torch.vtensor<[1,2,2],f32>
}
// -----
// chunk/bool/0/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 3x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1
// expected: 2x5x5xi1=1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> (!torch.vtensor<[3,5,5],i1>, !torch.vtensor<[2,5,5],i1>) {
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %0 = torch.aten.chunk %arg0, %int2, %int0 : !torch.vtensor<[5,5,5],i1>, !torch.int, !torch.int -> !torch.list<vtensor>
  %1:2 = torch.prim.ListUnpack %0 : !torch.list<vtensor> -> !torch.vtensor<[3,5,5],i1>, !torch.vtensor<[2,5,5],i1>
  return %1#0, %1#1 : !torch.vtensor<[3,5,5],i1>, !torch.vtensor<[2,5,5],i1>
}
// -----
// clamp_max/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.clamp_max.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// clamp_min/int64/3/whole
// input: 10x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=1
// expected: 10x5xi64=1 6 9 1 1 5 5 7 6 5 1 1 2 1 8 1 1 1 3 1 9 2 1 1 1 1 1 1 1 1 1 1 2 1 1 6 9 9 2 5 9 1 7 8 1 1 1 4 7 5
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],si64> {
  %0 = torch.aten.clamp_min.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[10,5],si64>
  return %0 : !torch.vtensor<[10,5],si64>
}
// -----
// column_stack/bool/1/whole
// input: 5xi1=1 1 0 1 0
// input: 5x5xi1=0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0
// expected: 5x6xi1=1 0 0 1 1 1 1 1 1 0 0 1 0 0 0 0 0 0 1 0 0 0 0 1 0 0 1 1 0 0
func.func @sample(%arg0: !torch.vtensor<[5],i1>, %arg1: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,6],i1> {
  %0 = torch.prim.ListConstruct %arg0, %arg1 : (!torch.vtensor<[5],i1>, !torch.vtensor<[5,5],i1>) -> !torch.list<vtensor>
  %1 = torch.aten.column_stack %0 : !torch.list<vtensor> -> !torch.vtensor<[5,6],i1>
  return %1 : !torch.vtensor<[5,6],i1>
}
// -----
// constant_pad_nd/int64/35/whole
// input: 1x3x3xi64=-8 6 9 0 0 5 5 7 6
// expected: 1x3x4xi64=-8 6 9 2 0 0 5 2 5 7 6 2
func.func @sample(%arg0: !torch.vtensor<[1,3,3],si64>) -> !torch.vtensor<[1,3,4],si64> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int0, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2 = torch.constant.int 2
  %1 = torch.aten.constant_pad_nd %arg0, %0, %int2 : !torch.vtensor<[1,3,3],si64>, !torch.list<int>, !torch.int -> !torch.vtensor<[1,3,4],si64>
  return %1 : !torch.vtensor<[1,3,4],si64>
}
// -----
// conv_tbc/float32/0/whole
// input: 4x2x2xf32=-0.111718565 -0.4965901 0.1630737 -0.88168776 0.053900193 0.6683737 -0.059657607 -0.46749794 -0.21525294 0.8839616 -0.7584169 -0.3688679 -0.3423936 -1.4019718 0.32064798 -1.0218575
// input: 3x2x2xf32=-0.26686057 2.1784658 0.1021373 -0.2590097 -0.1549004 -1.3705889 -0.13192043 0.8848398 -0.2610768 0.61041707 -0.009842321 -1.4473404
// input: 2xf32=-0.20389928 0.87375337
// expected: 4x2x2xf32=-0.1417341 -0.34699178 -0.09267036 0.5103066 -0.27383035 -0.13425875 -0.064921334 1.1964016 -0.13009739 3.715373 -0.14324401 3.2526712 0.18181434 -0.595362 0.045952484 -2.0265484
func.func @sample(%arg0: !torch.vtensor<[4,2,2],f32>, %arg1: !torch.vtensor<[3,2,2],f32>, %arg2: !torch.vtensor<[2],f32>) -> !torch.vtensor<[4,2,2],f32> {
  %int1 = torch.constant.int 1
  %0 = torch.aten.conv_tbc %arg0, %arg1, %arg2, %int1 : !torch.vtensor<[4,2,2],f32>, !torch.vtensor<[3,2,2],f32>, !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[4,2,2],f32>
  return %0 : !torch.vtensor<[4,2,2],f32>
}
// -----
// copysign/float32/9/whole
// input: 5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587
// expected: 5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587
func.func @sample(%arg0: !torch.vtensor<[5],f32>) -> !torch.vtensor<[5],f32> {
  %float-3.140000e00 = torch.constant.float -3.140000e+00
  %0 = torch.operator "torch.aten.copysign.Scalar"(%arg0, %float-3.140000e00) : (!torch.vtensor<[5],f32>, !torch.float) -> !torch.vtensor<[5],f32> 
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// copysign/int64/3/whole
// input: 10x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=1
// expected: 10x5xf32=8.0 6.0 9.0 0.0 0.0 5.0 5.0 7.0 6.0 5.0 1.0 5.0 2.0 1.0 8.0 4.0 0.0 6.0 3.0 5.0 9.0 2.0 5.0 2.0 2.0 1.0 7.0 4.0 6.0 7.0 1.0 5.0 2.0 6.0 6.0 6.0 9.0 9.0 2.0 5.0 9.0 1.0 7.0 8.0 5.0 7.0 4.0 4.0 7.0 5.0
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],f32> {
  %0 = torch.aten.copysign.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[10,5],f32>
  return %0 : !torch.vtensor<[10,5],f32>
}
// -----
// cosh/float32/0/grad
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=189.47942 2.8126645 -37.692226 -4.0979137 -268.84927 17.540613 -673.2133 -0.23677279 4.919597 5.7195954 52.12049 -0.2025404 19.760519 -116.30476 -3.2243173 10.70933 -20.623285 -4.54284 -7.2573953 23.988955
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.cosh %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %3 = torch.aten.sinh %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %4 = torch.aten.mul.Tensor %2, %3 : !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  return %4 : !torch.vtensor<[20],f32>
}
// -----
// count_nonzero/bool/14/whole
// input: 3x2x1x2xi1=1 1 0 1 0 0 0 1 1 1 1 1
// expected: 2x1x2xi64=2 2 1 3
func.func @sample(%arg0: !torch.vtensor<[3,2,1,2],i1>) -> !torch.vtensor<[2,1,2],si64> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.count_nonzero %arg0, %int0 : !torch.vtensor<[3,2,1,2],i1>, !torch.int -> !torch.vtensor<[2,1,2],si64>
  return %0 : !torch.vtensor<[2,1,2],si64>
}
// -----
// count_nonzero/bool/19/whole
// input: 3x2x1x2xi1=1 1 0 1 0 0 0 1 1 1 1 1
// expected: 3x1xi64=3 1 4
func.func @sample(%arg0: !torch.vtensor<[3,2,1,2],i1>) -> !torch.vtensor<[3,1],si64> {
  %int1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int1, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.count_nonzero.dim_IntList %arg0, %0 : !torch.vtensor<[3,2,1,2],i1>, !torch.list<int> -> !torch.vtensor<[3,1],si64>
  return %1 : !torch.vtensor<[3,1],si64>
}
// -----
// cov/int64/21/core
// input: 2xi32=7 4
// input: 3x2xi64=-8 6 9 0 0 5
// expected: 3x3xf32=45.355373 -29.157024 16.198347 -29.157024 18.743803 -10.413223 16.198347 -10.413223 5.785124
func.func @sample(%arg0: !torch.vtensor<[2],si32>, %arg1: !torch.vtensor<[3,2],si64>) -> !torch.vtensor<[3,3],f32> {
  %0 = torch.aten.min %arg0 : !torch.vtensor<[2],si32> -> !torch.vtensor<[],si32>
  %int0 = torch.constant.int 0
  %1 = torch.aten.ge.Scalar %0, %int0 : !torch.vtensor<[],si32>, !torch.int -> !torch.vtensor<[],i1>
  %2 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int11 = torch.constant.int 11
  %int0_0 = torch.constant.int 0
  %cpu = torch.constant.device "cpu"
  %none = torch.constant.none
  %3 = torch.aten.new_ones %1, %2, %int11, %int0_0, %cpu, %none : !torch.vtensor<[],i1>, !torch.list<int>, !torch.int, !torch.int, !torch.Device, !torch.none -> !torch.vtensor<[],i1>
  %4 = torch.operator "torch.aten.equal"(%1, %3) : (!torch.vtensor<[],i1>, !torch.vtensor<[],i1>) -> !torch.bool 
  %none_1 = torch.constant.none
  %5 = torch.aten.sum %arg0, %none_1 : !torch.vtensor<[2],si32>, !torch.none -> !torch.vtensor<[],si64>
  %int0_2 = torch.constant.int 0
  %6 = torch.aten.ne.Scalar %5, %int0_2 : !torch.vtensor<[],si64>, !torch.int -> !torch.vtensor<[],i1>
  %7 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int11_3 = torch.constant.int 11
  %int0_4 = torch.constant.int 0
  %cpu_5 = torch.constant.device "cpu"
  %none_6 = torch.constant.none
  %8 = torch.aten.new_ones %6, %7, %int11_3, %int0_4, %cpu_5, %none_6 : !torch.vtensor<[],i1>, !torch.list<int>, !torch.int, !torch.int, !torch.Device, !torch.none -> !torch.vtensor<[],i1>
  %9 = torch.operator "torch.aten.equal"(%6, %8) : (!torch.vtensor<[],i1>, !torch.vtensor<[],i1>) -> !torch.bool 
  %10 = torch.aten.mul.Tensor %arg1, %arg0 : !torch.vtensor<[3,2],si64>, !torch.vtensor<[2],si32> -> !torch.vtensor<[3,2],si64>
  %int1 = torch.constant.int 1
  %11 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %none_7 = torch.constant.none
  %12 = torch.aten.sum.dim_IntList %10, %11, %false, %none_7 : !torch.vtensor<[3,2],si64>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[3],si64>
  %13 = torch.aten.div.Tensor %12, %5 : !torch.vtensor<[3],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[3],f32>
  %int0_8 = torch.constant.int 0
  %14 = torch.aten.le.Scalar %5, %int0_8 : !torch.vtensor<[],si64>, !torch.int -> !torch.vtensor<[],i1>
  %15 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int11_9 = torch.constant.int 11
  %int0_10 = torch.constant.int 0
  %cpu_11 = torch.constant.device "cpu"
  %none_12 = torch.constant.none
  %16 = torch.aten.new_ones %14, %15, %int11_9, %int0_10, %cpu_11, %none_12 : !torch.vtensor<[],i1>, !torch.list<int>, !torch.int, !torch.int, !torch.Device, !torch.none -> !torch.vtensor<[],i1>
  %17 = torch.operator "torch.aten.equal"(%14, %16) : (!torch.vtensor<[],i1>, !torch.vtensor<[],i1>) -> !torch.bool 
  %int1_13 = torch.constant.int 1
  %18 = torch.aten.unsqueeze %13, %int1_13 : !torch.vtensor<[3],f32>, !torch.int -> !torch.vtensor<[3,1],f32>
  %int1_14 = torch.constant.int 1
  %19 = torch.aten.sub.Tensor %arg1, %18, %int1_14 : !torch.vtensor<[3,2],si64>, !torch.vtensor<[3,1],f32>, !torch.int -> !torch.vtensor<[3,2],f32>
  %20 = torch.aten.mul.Tensor %19, %arg0 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[2],si32> -> !torch.vtensor<[3,2],f32>
  %21 = torch.aten.t %20 : !torch.vtensor<[3,2],f32> -> !torch.vtensor<[2,3],f32>
  %22 = torch.aten.mm %19, %21 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[2,3],f32> -> !torch.vtensor<[3,3],f32>
  %23 = torch.aten.div.Tensor %22, %5 : !torch.vtensor<[3,3],f32>, !torch.vtensor<[],si64> -> !torch.vtensor<[3,3],f32>
  %24 = torch.aten.squeeze %23 : !torch.vtensor<[3,3],f32> -> !torch.vtensor<[3,3],f32>
  return %24 : !torch.vtensor<[3,3],f32>
}
// -----
// cross/int64/2/core
// input: 1x3xi64=-8 6 9
// input: 5x3xi64=0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6
// expected: 5x3xi64=30 40 0 -27 93 -86 -39 5 -38 57 82 -4 -36 -84 24
func.func @sample(%arg0: !torch.vtensor<[1,3],si64>, %arg1: !torch.vtensor<[5,3],si64>) -> !torch.vtensor<[5,3],si64> {
  %int-1 = torch.constant.int -1
  %0 = torch.aten.linalg_cross %arg0, %arg1, %int-1 : !torch.vtensor<[1,3],si64>, !torch.vtensor<[5,3],si64>, !torch.int -> !torch.vtensor<[5,3],si64>
  return %0 : !torch.vtensor<[5,3],si64>
}
// -----
// cross/int64/2/whole
// input: 1x3xi64=-8 6 9
// input: 5x3xi64=0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6
// expected: 5x3xi64=30 40 0 -27 93 -86 -39 5 -38 57 82 -4 -36 -84 24
func.func @sample(%arg0: !torch.vtensor<[1,3],si64>, %arg1: !torch.vtensor<[5,3],si64>) -> !torch.vtensor<[5,3],si64> {
  %int-1 = torch.constant.int -1
  %0 = torch.operator "torch.aten.cross"(%arg0, %arg1, %int-1) : (!torch.vtensor<[1,3],si64>, !torch.vtensor<[5,3],si64>, !torch.int) -> !torch.vtensor<[5,3],si64> 
  return %0 : !torch.vtensor<[5,3],si64>
}
// -----
// cummax/bool/0/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 1 1 1 1 0 1 0 1 1 1 1 1 0 0 1 1 1 0 1 1 0 1 0 1 1 1 1 1 1 0 1 0 1 1 1 1 1 0 0 1 1 1 0 1 1 1 1 1 1 1 1 1 1 1 0 1 0 1 1 1 1 1 0 0 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 0 0 1 1 1 1 1 1 1 1 1 1 1
// expected: 5x5x5xi64=0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 0 1 1 1 0 1 0 1 0 1 1 1 1 1 1 1 1 1 1 1 1 0 2 2 2 2 2 2 2 2 2 0 1 2 2 2 2 2 2 2 1 1 2 2 2 2 2 3 3 2 3 3 3 3 3 2 0 1 2 3 3 2 2 3 3 3 1 3 2 2 3 3 3 4 2 4 4 3 4 3 2 0 4 4 4 4 2 2 3 4 4 4 4 2 4 3 4
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> (!torch.vtensor<[5,5,5],i1>, !torch.vtensor<[5,5,5],si64>) {
  %int0 = torch.constant.int 0
  %0:2 = torch.operator "torch.aten.cummax"(%arg0, %int0) : (!torch.vtensor<[5,5,5],i1>, !torch.int) -> (!torch.vtensor<[5,5,5],i1>, !torch.vtensor<[5,5,5],si64>) 
  return %0#0, %0#1 : !torch.vtensor<[5,5,5],i1>, !torch.vtensor<[5,5,5],si64>
}
// -----
// cummin/bool/0/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 0 0 0 0 0 0 1 0 1 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// expected: 5x5x5xi64=0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 0 1 1 0 1 1 1 1 1 1 1 1 1 0 0 1 0 0 1 0 1 0 1 1 2 0 1 2 0 2 1 2 2 2 1 2 2 2 0 0 2 2 2 1 0 1 0 1 1 3 3 1 3 0 3 1 3 3 3 3 3 3 3 3 0 2 2 3 1 3 3 0 1 4 4 4 1 3 4 3 4 4 4 3 3 4 4 4 4 4 2 2 3 1 4 3 4 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> (!torch.vtensor<[5,5,5],i1>, !torch.vtensor<[5,5,5],si64>) {
  %int0 = torch.constant.int 0
  %0:2 = torch.operator "torch.aten.cummin"(%arg0, %int0) : (!torch.vtensor<[5,5,5],i1>, !torch.int) -> (!torch.vtensor<[5,5,5],i1>, !torch.vtensor<[5,5,5],si64>) 
  return %0#0, %0#1 : !torch.vtensor<[5,5,5],i1>, !torch.vtensor<[5,5,5],si64>
}
// -----
// diag/bool/14/whole
// input: 5x3xi1=0 0 1 1 1 1 0 1 0 1 0 1 0 1 0
// expected: 2xi1=0 1
func.func @sample(%arg0: !torch.vtensor<[5,3],i1>) -> !torch.vtensor<[2],i1> {
  %int1 = torch.constant.int 1
  %0 = torch.aten.diag %arg0, %int1 : !torch.vtensor<[5,3],i1>, !torch.int -> !torch.vtensor<[2],i1>
  return %0 : !torch.vtensor<[2],i1>
}
// -----
// diag/float32/7/grad
// input: 3x5xf32=2.609019 4.003563 -1.0514216 -2.4590802 6.872915 8.773388 4.1688128 -3.9342148 -7.8285956 -8.883143 0.06226051 -3.453124 -2.264795 -1.2656143 8.511414
// expected: 3x5xf32=0.0 0.0 0.49633738 0.0 0.0 0.0 0.0 0.0 0.02538327 0.0 0.0 0.0 0.0 0.0 -0.6110861
func.func @sample(%arg0: !torch.vtensor<[3,5],f32>) -> !torch.vtensor<[3,5],f32> {
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %0 = torch.aten.diagonal_copy %arg0, %int2, %int0, %int1 : !torch.vtensor<[3,5],f32>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32>
  %int3 = torch.constant.int 3
  %int5 = torch.constant.int 5
  %3 = torch.prim.ListConstruct %int3, %int5 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2_0 = torch.constant.int 2
  %int0_1 = torch.constant.int 0
  %int1_2 = torch.constant.int 1
  %4 = torch.operator "torch.aten.diagonal_backward"(%2, %3, %int2_0, %int0_1, %int1_2) : (!torch.vtensor<[3],f32>, !torch.list<int>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[3,5],f32> 
  return %4 : !torch.vtensor<[3,5],f32>
}
// -----
// diag_embed/bool/8/whole
// input: 5x3xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1
// expected: 5x3x3xi1=1 0 0 0 1 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 1 1 0 0 0 1 0 0 0 1 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,3],i1>) -> !torch.vtensor<[5,3,3],i1> {
  %int0 = torch.constant.int 0
  %int-2 = torch.constant.int -2
  %int-1 = torch.constant.int -1
  %0 = torch.aten.diag_embed %arg0, %int0, %int-2, %int-1 : !torch.vtensor<[5,3],i1>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[5,3,3],i1>
  return %0 : !torch.vtensor<[5,3,3],i1>
}
// -----
// diagflat/bool/2/whole
// input: 2x2xi1=1 1 0 1
// expected: 4x4xi1=1 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[2,2],i1>) -> !torch.vtensor<[4,4],i1> {
  %int0 = torch.constant.int 0
  %0 = torch.operator "torch.aten.diagflat"(%arg0, %int0) : (!torch.vtensor<[2,2],i1>, !torch.int) -> !torch.vtensor<[4,4],i1> 
  return %0 : !torch.vtensor<[4,4],i1>
}
// -----
// diagonal/bool/5/whole
// input: 3x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1
// expected: 3xi1=0 1 1
func.func @sample(%arg0: !torch.vtensor<[3,5],i1>) -> !torch.vtensor<[3],i1> {
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %0 = torch.aten.diagonal %arg0, %int2, %int0, %int1 : !torch.vtensor<[3,5],i1>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3],i1>
  return %0 : !torch.vtensor<[3],i1>
}
// -----
// diagonal_scatter/bool/9/whole
// input: 5x3xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1
// input: 1xi1=0
// expected: 5x3xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,3],i1>, %arg1: !torch.vtensor<[1],i1>) -> !torch.vtensor<[5,3],i1> {
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %0 = torch.aten.diagonal_scatter %arg0, %arg1, %int2, %int0, %int1 : !torch.vtensor<[5,3],i1>, !torch.vtensor<[1],i1>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[5,3],i1>
  return %0 : !torch.vtensor<[5,3],i1>
}
// -----
// diff/bool/12/core
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %none_2 = torch.constant.none
  %none_3 = torch.constant.none
  %0 = torch.aten.zeros_like %arg0, %none, %none_0, %none_1, %none_2, %none_3 : !torch.vtensor<[5,5],i1>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[5,5],i1>
  %false = torch.constant.bool false
  %1 = torch.aten.copy %0, %arg0, %false : !torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],i1>, !torch.bool -> !torch.vtensor<[5,5],i1>
  return %1 : !torch.vtensor<[5,5],i1>
}
// -----
// diff/bool/16/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 1x5xi1=1 1 0 1 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[1,5],i1> {
  %int4 = torch.constant.int 4
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %0 = torch.operator "torch.aten.diff"(%arg0, %int4, %int0, %none, %none_0) : (!torch.vtensor<[5,5],i1>, !torch.int, !torch.int, !torch.none, !torch.none) -> !torch.vtensor<[1,5],i1> 
  return %0 : !torch.vtensor<[1,5],i1>
}
// -----
// digamma/int64/0/whole
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xf32=nan 1.7061176 2.1406415 -inf -inf 1.5061177 1.5061177 1.8727844 1.7061176 1.5061177 -0.5772159 nan 0.4227842 nan 2.0156415 nan -inf nan 0.9227842 nan
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.operator "torch.aten.digamma"(%arg0) : (!torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> 
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// dist/float32/36/whole
// input: f32=-8.478374
// input: f32=-1.7658259
// expected: f32=6.712548
func.func @sample(%arg0: !torch.vtensor<[],f32>, %arg1: !torch.vtensor<[],f32>) -> !torch.vtensor<[],f32> {
  %int2 = torch.constant.int 2
  %0 = torch.operator "torch.aten.dist"(%arg0, %arg1, %int2) : (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>, !torch.int) -> !torch.vtensor<[],f32> 
  return %0 : !torch.vtensor<[],f32>
}
// -----
// div.floor_rounding/int64/3/whole
// input: 10x5xi64=-8 6 9 1 1 5 5 7 6 5 1 -5 2 -1 8 -4 1 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=1
// expected: 10x5xi64=-8 6 9 1 1 5 5 7 6 5 1 -5 2 -1 8 -4 1 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],si64> {
  %str = torch.constant.str "floor"
  %0 = torch.aten.div.Tensor_mode %arg0, %arg1, %str : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64>, !torch.str -> !torch.vtensor<[10,5],si64>
  return %0 : !torch.vtensor<[10,5],si64>
}
// -----
// dot/float32/0/grad
// input: 5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587
// input: 5xf32=3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847
// expected: 5xf32=-3.286959 7.342448 0.5219426 -2.8472893 2.7609875
// expected: 5xf32=7.7162547 1.6070962 3.9342287 2.1846795 7.2359104
func.func @sample(%arg0: !torch.vtensor<[5],f32>, %arg1: !torch.vtensor<[5],f32>) -> (!torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>) {
  %0 = torch.aten.dot %arg0, %arg1 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32> -> !torch.vtensor<[],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %3 = torch.aten.mul.Tensor %2, %arg1 : !torch.vtensor<[],f32>, !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %4 = torch.aten.mul.Tensor %2, %arg0 : !torch.vtensor<[],f32>, !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  return %3, %4 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>
}
// -----
// dstack/bool/1/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// input: 5x5xi1=0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: 5x5xi1=1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1
// expected: 5x5x3xi1=1 0 1 1 1 1 0 1 1 1 0 1 0 0 0 0 1 1 0 0 0 1 0 1 1 1 1 1 0 0 1 1 0 1 0 1 0 0 0 0 0 0 1 1 1 0 1 1 0 1 1 0 0 0 0 1 0 0 1 0 0 0 1 0 1 1 0 0 1 0 1 1 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>, %arg1: !torch.vtensor<[5,5],i1>, %arg2: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5,3],i1> {
  %0 = torch.prim.ListConstruct %arg0, %arg1, %arg2 : (!torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],i1>) -> !torch.list<vtensor>
  %1 = torch.operator "torch.aten.dstack"(%0) : (!torch.list<vtensor>) -> !torch.vtensor<[5,5,3],i1> 
  return %1 : !torch.vtensor<[5,5,3],i1>
}
// -----
// einsum/int64/10/whole
// input: 1x2x3xi64=0 -6 3 -5 9 2
// input: 3xi64=-8 6 9
// expected: 2x3xi64=24 -18 -27 -48 36 54
func.func @sample(%arg0: !torch.vtensor<[1,2,3],si64>, %arg1: !torch.vtensor<[3],si64>) -> !torch.vtensor<[2,3],si64> {
  %str = torch.constant.str "...ik, ...j -> ij"
  %0 = torch.prim.ListConstruct %arg0, %arg1 : (!torch.vtensor<[1,2,3],si64>, !torch.vtensor<[3],si64>) -> !torch.list<vtensor>
  %none = torch.constant.none
  %1 = torch.aten.einsum %str, %0, %none : !torch.str, !torch.list<vtensor>, !torch.none -> !torch.vtensor<[2,3],si64>
  return %1 : !torch.vtensor<[2,3],si64>
}
// -----
// erfc/int64/0/whole
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xf32=2.0 2.1519737e-17 4.1370317e-37 1.0 1.0 1.5374598e-12 1.5374598e-12 4.1838257e-23 2.1519737e-17 1.5374598e-12 0.1572992 2.0 0.004677735 1.8427008 1.1224297e-29 2.0 1.0 2.0 2.2090497e-05 2.0
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.operator "torch.aten.erfc"(%arg0) : (!torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> 
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// exp2/int64/0/whole
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xf32=0.00390625 64.0 512.0 1.0 1.0 32.0 32.0 128.0 64.0 32.0 2.0 0.03125 4.0 0.5 256.0 0.0625 1.0 0.015625 8.0 0.03125
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.exp2 %arg0 : !torch.vtensor<[20],si64> -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// expand_as/bool/0/whole
// input: 5x1x1xi1=1 1 0 1 0
// input: 5x5x5xi1=0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1 0 1 0 1 0
// expected: 5x5x5xi1=1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[5,1,1],i1>, %arg1: !torch.vtensor<[5,5,5],i1>) -> !torch.vtensor<[5,5,5],i1> {
  %0 = torch.aten.expand_as %arg0, %arg1 : !torch.vtensor<[5,1,1],i1>, !torch.vtensor<[5,5,5],i1> -> !torch.vtensor<[5,5,5],i1>
  return %0 : !torch.vtensor<[5,5,5],i1>
}
// -----
// expand_copy/bool/3/whole
// input: 5x1x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5x5xi1=1 1 0 1 0 1 1 0 1 0 1 1 0 1 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 1 0 0 1 1 1 0 0 1 1 1 0 0 1 1 1 0 0 1 1 1 1 1 0 0 1 1 1 0 0 1 1 1 0 0 1 1 1 0 0 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,1,5],i1>) -> !torch.vtensor<[5,5,5],i1> {
  %int-1 = torch.constant.int -1
  %int5 = torch.constant.int 5
  %int5_0 = torch.constant.int 5
  %0 = torch.prim.ListConstruct %int-1, %int5, %int5_0 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %1 = torch.aten.expand_copy %arg0, %0, %false : !torch.vtensor<[5,1,5],i1>, !torch.list<int>, !torch.bool -> !torch.vtensor<[5,5,5],i1>
  return %1 : !torch.vtensor<[5,5,5],i1>
}
// -----
// eye/bool/13/whole
// expected: 1x2xi1=1 0
func.func @sample() -> !torch.vtensor<[1,2],i1> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int11 = torch.constant.int 11
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.aten.eye.m %int1, %int2, %int11, %none, %cpu, %false : !torch.int, !torch.int, !torch.int, !torch.none, !torch.Device, !torch.bool -> !torch.vtensor<[1,2],i1>
  %1 = torch.aten.detach %0 : !torch.vtensor<[1,2],i1> -> !torch.vtensor<[1,2],i1>
  return %1 : !torch.vtensor<[1,2],i1>
}
// -----
// eye/bool/20/whole
// expected: 2x2xi1=1 0 0 1
func.func @sample() -> !torch.vtensor<[2,2],i1> {
  %int2 = torch.constant.int 2
  %int11 = torch.constant.int 11
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.aten.eye %int2, %int11, %none, %cpu, %false : !torch.int, !torch.int, !torch.none, !torch.Device, !torch.bool -> !torch.vtensor<[2,2],i1>
  %1 = torch.aten.detach %0 : !torch.vtensor<[2,2],i1> -> !torch.vtensor<[2,2],i1>
  return %1 : !torch.vtensor<[2,2],i1>
}
// -----
// fake_quantize_per_channel/float32/0/core
// input: 2x4xf32=0.046130463 0.40240282 -1.0115291 0.21673824 -0.6122731 0.50361073 0.2309668 0.6930773
// input: 2xf32=0.1 0.3
// input: 2xi32=1 -2
// expected: 2x4xf32=0.0 0.4 -0.90000004 0.2 -0.6 0.6 0.3 0.6
func.func @sample(%arg0: !torch.vtensor<[2,4],f32>, %arg1: !torch.vtensor<[2],f32>, %arg2: !torch.vtensor<[2],si32>) -> !torch.vtensor<[2,4],f32> {
  %int0 = torch.constant.int 0
  %int-8 = torch.constant.int -8
  %int7 = torch.constant.int 7
  %output, %mask = torch.aten.fake_quantize_per_channel_affine_cachemask %arg0, %arg1, %arg2, %int0, %int-8, %int7 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],si32>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>, !torch.vtensor<[2,4],i1>
  return %output : !torch.vtensor<[2,4],f32>
}
// -----
// fake_quantize_per_channel/float32/0/whole
// input: 2x4xf32=0.046130463 0.40240282 -1.0115291 0.21673824 -0.6122731 0.50361073 0.2309668 0.6930773
// input: 2xf32=0.1 0.3
// input: 2xi32=1 -2
// expected: 2x4xf32=0.0 0.4 -0.90000004 0.2 -0.6 0.6 0.3 0.6
func.func @sample(%arg0: !torch.vtensor<[2,4],f32>, %arg1: !torch.vtensor<[2],f32>, %arg2: !torch.vtensor<[2],si32>) -> !torch.vtensor<[2,4],f32> {
  %int0 = torch.constant.int 0
  %int-8 = torch.constant.int -8
  %int7 = torch.constant.int 7
  %0 = torch.aten.fake_quantize_per_channel_affine %arg0, %arg1, %arg2, %int0, %int-8, %int7 : !torch.vtensor<[2,4],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],si32>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>
  return %0 : !torch.vtensor<[2,4],f32>
}
// -----
// fake_quantize_per_tensor/float32/0/core
// input: 2x4xf32=0.046130463 0.40240282 -1.0115291 0.21673824 -0.6122731 0.50361073 0.2309668 0.6930773
// expected: 2x4xf32=0.0 0.4 -1.0 0.2 -0.6 0.4 0.2 0.4
func.func @sample(%arg0: !torch.vtensor<[2,4],f32>) -> !torch.vtensor<[2,4],f32> {
  %float1.000000e-01 = torch.constant.float 1.000000e-01
  %int3 = torch.constant.int 3
  %int-8 = torch.constant.int -8
  %int7 = torch.constant.int 7
  %output, %mask = torch.aten.fake_quantize_per_tensor_affine_cachemask %arg0, %float1.000000e-01, %int3, %int-8, %int7 : !torch.vtensor<[2,4],f32>, !torch.float, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>, !torch.vtensor<[2,4],i1>
  return %output : !torch.vtensor<[2,4],f32>
}
// -----
// fake_quantize_per_tensor/float32/0/whole
// input: 2x4xf32=0.046130463 0.40240282 -1.0115291 0.21673824 -0.6122731 0.50361073 0.2309668 0.6930773
// expected: 2x4xf32=0.0 0.4 -1.0 0.2 -0.6 0.4 0.2 0.4
func.func @sample(%arg0: !torch.vtensor<[2,4],f32>) -> !torch.vtensor<[2,4],f32> {
  %float1.000000e-01 = torch.constant.float 1.000000e-01
  %int3 = torch.constant.int 3
  %int-8 = torch.constant.int -8
  %int7 = torch.constant.int 7
  %0 = torch.aten.fake_quantize_per_tensor_affine %arg0, %float1.000000e-01, %int3, %int-8, %int7 : !torch.vtensor<[2,4],f32>, !torch.float, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[2,4],f32>
  return %0 : !torch.vtensor<[2,4],f32>
}
// -----
// fft.fftshift/bool/3/core
// input: 5x6xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0
// expected: 5x6xi1=0 0 0 0 0 0 1 0 0 1 0 1 1 0 0 1 1 0 1 1 1 0 1 1 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,6],i1>) -> !torch.vtensor<[5,6],i1> {
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int2, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int0, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %2 = torch.aten.roll %arg0, %0, %1 : !torch.vtensor<[5,6],i1>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[5,6],i1>
  return %2 : !torch.vtensor<[5,6],i1>
}
// -----
// flash_attention/float32/1/grad
// input: 1x2x2x2xf32=0.046130463 0.40240282 -1.0115291 0.21673824 -0.6122731 0.50361073 0.2309668 0.6930773
// input: 1x1x3x2xf32=-0.26686057 2.1784658 0.1021373 -0.2590097 -0.1549004 -1.3705889
// input: 1x1x3x2xf32=-0.13192043 0.8848398 -0.2610768 0.61041707 -0.009842321 -1.4473404
// expected: 1x2x2x2xf32=-0.01545649 0.70683783 -0.01302636 0.8584732 -0.018622752 0.64183474 -0.018252177 0.49223667
// expected: 1x1x3x2xf32=-0.29753536 0.31470096 -0.05315184 0.016192693 0.35068715 -0.3308937
// expected: 1x1x3x2xf32=2.2770276 2.1001396 0.9511962 0.885982 0.732396 0.6886003
func.func @sample(%arg0: !torch.vtensor<[1,2,2,2],f32>, %arg1: !torch.vtensor<[1,1,3,2],f32>, %arg2: !torch.vtensor<[1,1,3,2],f32>) -> (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>) {
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %0:2 = torch.operator "torch.aten._scaled_dot_product_flash_attention_for_cpu"(%arg0, %arg1, %arg2, %float0.000000e00, %false, %none, %none_0) : (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.float, !torch.bool, !torch.none, !torch.none) -> (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2],f32>) 
  %1 = torch.aten.detach %0#0 : !torch.vtensor<[1,2,2,2],f32> -> !torch.vtensor<[1,2,2,2],f32>
  %2 = torch.aten.detach %0#0 : !torch.vtensor<[1,2,2,2],f32> -> !torch.vtensor<[1,2,2,2],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[1,2,2,2],f32> -> !torch.vtensor<[1,2,2,2],f32>
  %4 = torch.aten.detach %1 : !torch.vtensor<[1,2,2,2],f32> -> !torch.vtensor<[1,2,2,2],f32>
  %float0.000000e00_1 = torch.constant.float 0.000000e+00
  %false_2 = torch.constant.bool false
  %none_3 = torch.constant.none
  %none_4 = torch.constant.none
  %5:3 = torch.operator "torch.aten._scaled_dot_product_flash_attention_for_cpu_backward"(%3, %arg0, %arg1, %arg2, %4, %0#1, %float0.000000e00_1, %false_2, %none_3, %none_4) : (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.float, !torch.bool, !torch.none, !torch.none) -> (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>) 
  return %5#0, %5#1, %5#2 : !torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>
}
// -----
// flatten/bool/2/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 25xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[25],i1> {
  %int0 = torch.constant.int 0
  %int-1 = torch.constant.int -1
  %0 = torch.aten.flatten.using_ints %arg0, %int0, %int-1 : !torch.vtensor<[5,5],i1>, !torch.int, !torch.int -> !torch.vtensor<[25],i1>
  return %0 : !torch.vtensor<[25],i1>
}
// -----
// flip/bool/9/whole
// input: 5x0x10xi1
// expected: 5x0x10xi1
func.func @sample(%arg0: !torch.vtensor<[5,0,10],i1>) -> !torch.vtensor<[5,0,10],i1> {
  %0 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %1 = torch.aten.flip %arg0, %0 : !torch.vtensor<[5,0,10],i1>, !torch.list<int> -> !torch.vtensor<[5,0,10],i1>
  return %1 : !torch.vtensor<[5,0,10],i1>
}
// -----
// fliplr/bool/1/whole
// input: 5x0x10xi1
// expected: 5x0x10xi1
func.func @sample(%arg0: !torch.vtensor<[5,0,10],i1>) -> !torch.vtensor<[5,0,10],i1> {
  %0 = torch.aten.fliplr %arg0 : !torch.vtensor<[5,0,10],i1> -> !torch.vtensor<[5,0,10],i1>
  return %0 : !torch.vtensor<[5,0,10],i1>
}
// -----
// flipud/bool/1/whole
// input: 5x0x10xi1
// expected: 5x0x10xi1
func.func @sample(%arg0: !torch.vtensor<[5,0,10],i1>) -> !torch.vtensor<[5,0,10],i1> {
  %0 = torch.aten.flipud %arg0 : !torch.vtensor<[5,0,10],i1> -> !torch.vtensor<[5,0,10],i1>
  return %0 : !torch.vtensor<[5,0,10],i1>
}
// -----
// float_power/int64/3/whole
// input: 10x5xi64=5 1 6 5 6 4 2 5 5 9 3 1 4 2 3 2 6 8 2 2 8 2 0 4 9 2 1 9 2 2 9 4 4 7 2 5 8 6 6 7 1 5 2 1 7 4 3 0 7 6
// input: i64=9
// expected: 10x5xf64=1953125.0 1.0 10077696.0 1953125.0 10077696.0 262144.0 512.0 1953125.0 1953125.0 387420489.0 19683.0 1.0 262144.0 512.0 19683.0 512.0 10077696.0 134217728.0 512.0 512.0 134217728.0 512.0 0.0 262144.0 387420489.0 512.0 1.0 387420489.0 512.0 512.0 387420489.0 262144.0 262144.0 40353607.0 512.0 1953125.0 134217728.0 10077696.0 10077696.0 40353607.0 1.0 1953125.0 512.0 1.0 40353607.0 262144.0 19683.0 0.0 40353607.0 10077696.0
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],f64> {
  %0 = torch.aten.float_power.Tensor_Tensor %arg0, %arg1 : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[10,5],f64>
  return %0 : !torch.vtensor<[10,5],f64>
}
// -----
// floor_divide/int64/3/whole
// input: 10x5xi64=-8 6 9 1 1 5 5 7 6 5 1 -5 2 -1 8 -4 1 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=1
// expected: 10x5xi64=-8 6 9 1 1 5 5 7 6 5 1 -5 2 -1 8 -4 1 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],si64> {
  %0 = torch.aten.floor_divide %arg0, %arg1 : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[10,5],si64>
  return %0 : !torch.vtensor<[10,5],si64>
}
// -----
// fmax/int64/3/whole
// input: 10x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=1
// expected: 10x5xi64=1 6 9 1 1 5 5 7 6 5 1 1 2 1 8 1 1 1 3 1 9 2 1 1 1 1 1 1 1 1 1 1 2 1 1 6 9 9 2 5 9 1 7 8 1 1 1 4 7 5
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],si64> {
  %0 = torch.aten.fmax %arg0, %arg1 : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[10,5],si64>
  return %0 : !torch.vtensor<[10,5],si64>
}
// -----
// fmin/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.fmin %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// fmod/int64/2/whole
// input: 5x1xi64=-8 6 9 1 1
// input: 5xi64=5 5 7 6 5
// expected: 5x5xi64=-3 -3 -1 -2 -3 1 1 6 0 1 4 4 2 3 4 1 1 1 1 1 1 1 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5,1],si64>, %arg1: !torch.vtensor<[5],si64>) -> !torch.vtensor<[5,5],si64> {
  %0 = torch.aten.fmod.Tensor %arg0, %arg1 : !torch.vtensor<[5,1],si64>, !torch.vtensor<[5],si64> -> !torch.vtensor<[5,5],si64>
  return %0 : !torch.vtensor<[5,5],si64>
}
// -----
// full_like/bool/1/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5xi1=1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> {
  %true = torch.constant.bool true
  %0 = torch.aten.Int.bool %true : !torch.bool -> !torch.int
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %false = torch.constant.bool false
  %none_2 = torch.constant.none
  %1 = torch.aten.full_like %arg0, %0, %none, %none_0, %none_1, %false, %none_2 : !torch.vtensor<[5,5],i1>, !torch.int, !torch.none, !torch.none, !torch.none, !torch.bool, !torch.none -> !torch.vtensor<[5,5],i1>
  %2 = torch.aten.detach %1 : !torch.vtensor<[5,5],i1> -> !torch.vtensor<[5,5],i1>
  return %2 : !torch.vtensor<[5,5],i1>
}
// -----
// ge/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.ge.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// grid_sampler_3d/float32/0/whole
// input: 1x1x2x2x2xf32=-0.9420415 -0.19620287 -0.48031163 -0.2667173 -0.88339853 0.40128946 -0.8964052 -0.06372154
// input: 1x1x1x1x3xf32=1.390449 -1.3483043 2.2696643
// expected: 1x1x1x1x1xf32=0.0
func.func @sample(%arg0: !torch.vtensor<[1,1,2,2,2],f32>, %arg1: !torch.vtensor<[1,1,1,1,3],f32>) -> !torch.vtensor<[1,1,1,1,1],f32> {
  %int0 = torch.constant.int 0
  %int0_0 = torch.constant.int 0
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.grid_sampler_3d"(%arg0, %arg1, %int0, %int0_0, %false) : (!torch.vtensor<[1,1,2,2,2],f32>, !torch.vtensor<[1,1,1,1,3],f32>, !torch.int, !torch.int, !torch.bool) -> !torch.vtensor<[1,1,1,1,1],f32> 
  return %0 : !torch.vtensor<[1,1,1,1,1],f32>
}
// -----
// grouped_mm/float32/1/whole
// input: 2x2x4xf32=-0.111718565 -0.4965901 0.1630737 -0.88168776 0.053900193 0.6683737 -0.059657607 -0.46749794 -0.21525294 0.8839616 -0.7584169 -0.3688679 -0.3423936 -1.4019718 0.32064798 -1.0218575
// input: 2x4x4xf32=0.7988326 -0.09228753 -0.7049197 -1.6023622 0.2890972 0.48987085 -0.38527462 -0.7120346 -0.1706135 -1.4594387 0.22065908 0.24625207 -1.3248119 0.69698054 -0.6630539 1.2157569 -1.4948758 0.8809611 -1.1786475 -0.933995 -0.5675455 -0.27722767 -2.1833978 0.36682636 0.9380274 0.007816485 -0.31386048 -1.1567043 1.8408576 -1.0174322 1.2192405 0.16012676
// expected: 2x2x4xf32=0.9074406 -1.08547 0.89066637 -0.49915785 0.8658074 0.083672136 0.0013096035 -1.1453274 -1.5703611 -0.06531817 -1.8880341 1.3435041 -0.2727989 1.129207 2.1180947 -0.7290079
func.func @sample(%arg0: !torch.vtensor<[2,2,4],f32>, %arg1: !torch.vtensor<[2,4,4],f32>) -> !torch.vtensor<[2,2,4],f32> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %0 = torch.operator "torch.aten._grouped_mm"(%arg0, %arg1, %none, %none_0, %none_1) : (!torch.vtensor<[2,2,4],f32>, !torch.vtensor<[2,4,4],f32>, !torch.none, !torch.none, !torch.none) -> !torch.vtensor<[2,2,4],f32> 
  return %0 : !torch.vtensor<[2,2,4],f32>
}
// -----
// gru/float32/0/whole
// input: 3x2x3xf32=-0.19473624 -0.2414866 -0.8554926 -0.7208059 1.3754544 0.9988473 0.15494896 -0.6526154 0.71795523 -0.4495147 0.6896861 -0.58444244 0.90778357 0.48482215 -0.15836109 1.3226268 -2.679645 -0.12967427
// input: 1x2x2xf32=-2.51222 1.382302 0.98467267 1.4718993
// input: 6x3xf32=-0.111718565 -0.4965901 -0.7049197 -1.6023622 0.2890972 0.48987085 -0.38527462 -0.7120346 0.63691264 -0.7140801 0.22065908 0.24625207 -1.3248119 0.69698054 -0.6630539 1.2157569 -2.5273352 1.4777843
// input: 6x2xf32=0.53564847 1.5738583 -0.48642614 -0.6621934 -0.47898382 0.85389864 -0.22851154 0.30810612 1.1171213 0.15849662 -0.8696229 1.8683128
// input: 6xf32=-2.6252804 0.56887716 -0.3702248 1.7509025 -0.81472135 0.35588047
// input: 6xf32=0.42213416 -0.046561114 0.816946 0.8579304 -0.21074513 1.1399355
// expected: 3x2x2xf32=-2.3870182 1.3708462 0.9108358 1.4381006 -2.3505383 1.3599632 0.8958696 1.3442117 -2.1763077 1.3408887 0.7496823 1.2675911
// expected: 1x2x2xf32=-2.1763077 1.3408887 0.7496823 1.2675911
func.func @sample(%arg0: !torch.vtensor<[3,2,3],f32>, %arg1: !torch.vtensor<[1,2,2],f32>, %arg2: !torch.vtensor<[6,3],f32>, %arg3: !torch.vtensor<[6,2],f32>, %arg4: !torch.vtensor<[6],f32>, %arg5: !torch.vtensor<[6],f32>) -> (!torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>) {
  %0 = torch.prim.ListConstruct %arg2, %arg3, %arg4, %arg5 : (!torch.vtensor<[6,3],f32>, !torch.vtensor<[6,2],f32>, !torch.vtensor<[6],f32>, !torch.vtensor<[6],f32>) -> !torch.list<vtensor>
  %true = torch.constant.bool true
  %int1 = torch.constant.int 1
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %false_0 = torch.constant.bool false
  %false_1 = torch.constant.bool false
  %1:2 = torch.operator "torch.aten.gru.input"(%arg0, %arg1, %0, %true, %int1, %float0.000000e00, %false, %false_0, %false_1) : (!torch.vtensor<[3,2,3],f32>, !torch.vtensor<[1,2,2],f32>, !torch.list<vtensor>, !torch.bool, !torch.int, !torch.float, !torch.bool, !torch.bool, !torch.bool) -> (!torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>) 
  return %1#0, %1#1 : !torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>
}
// -----
// gru_cell/float32/1/whole
// input: 2x3xf32=-0.6122731 0.50361073 0.2309668 0.6930773 -0.26686057 2.1784658
// input: 2x2xf32=0.046130463 0.40240282 -1.0115291 0.21673824
// input: 6x3xf32=0.2890972 0.48987085 -2.1833978 0.36682636 0.76669973 0.019035403 0.021997431 1.1531999 -0.33933246 0.15588196 1.2192405 0.16012676 -0.6857024 -0.049637046 -1.248502 -0.8508586 -0.7689918 -1.5605729
// input: 6x2xf32=-0.8696229 1.8683128 -2.6252804 0.56887716 -0.3702248 1.7509025 -0.81472135 0.35588047 0.42213416 -0.046561114 0.816946 0.8579304
// expected: 2x2xf32=0.06035727 0.2622451 -1.003066 -0.10263747
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>, %arg1: !torch.vtensor<[2,2],f32>, %arg2: !torch.vtensor<[6,3],f32>, %arg3: !torch.vtensor<[6,2],f32>) -> !torch.vtensor<[2,2],f32> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %0 = torch.operator "torch.aten.gru_cell"(%arg0, %arg1, %arg2, %arg3, %none, %none_0) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[6,3],f32>, !torch.vtensor<[6,2],f32>, !torch.none, !torch.none) -> !torch.vtensor<[2,2],f32> 
  return %0 : !torch.vtensor<[2,2],f32>
}
// -----
// gt/int64/3/whole
// input: 10x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=1
// expected: 10x5xi1=0 1 1 0 0 1 1 1 1 1 0 0 1 0 1 0 0 0 1 0 1 1 0 0 0 0 0 0 0 0 0 0 1 0 0 1 1 1 1 1 1 0 1 1 0 0 0 1 1 1
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.gt.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// hamming_window/float32/0/whole
// expected: 5xf32=0.08000001 0.3978522 0.9121479 0.9121478 0.39785212
func.func @sample() -> !torch.vtensor<[5],f32> {
  %int5 = torch.constant.int 5
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.hamming_window"(%int5, %none, %none_0, %cpu, %false) : (!torch.int, !torch.none, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[5],f32> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  return %1 : !torch.vtensor<[5],f32>
}
// -----
// hamming_window/float32/1/whole
// expected: 6xf32=0.08000001 0.3978522 0.9121479 0.9121478 0.39785212 0.08000001
func.func @sample() -> !torch.vtensor<[6],f32> {
  %int6 = torch.constant.int 6
  %false = torch.constant.bool false
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false_1 = torch.constant.bool false
  %0 = torch.operator "torch.aten.hamming_window.periodic"(%int6, %false, %none, %none_0, %cpu, %false_1) : (!torch.int, !torch.bool, !torch.none, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[6],f32> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[6],f32> -> !torch.vtensor<[6],f32>
  return %1 : !torch.vtensor<[6],f32>
}
// -----
// hann_window/float32/0/whole
// expected: 5xf32=0.0 0.34549153 0.9045085 0.9045085 0.34549144
func.func @sample() -> !torch.vtensor<[5],f32> {
  %int5 = torch.constant.int 5
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.hann_window"(%int5, %none, %none_0, %cpu, %false) : (!torch.int, !torch.none, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[5],f32> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  return %1 : !torch.vtensor<[5],f32>
}
// -----
// hann_window/float32/1/whole
// expected: 6xf32=0.0 0.34549153 0.9045085 0.9045085 0.34549144 0.0
func.func @sample() -> !torch.vtensor<[6],f32> {
  %int6 = torch.constant.int 6
  %false = torch.constant.bool false
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false_1 = torch.constant.bool false
  %0 = torch.aten.hann_window.periodic %int6, %false, %none, %none_0, %cpu, %false_1 : !torch.int, !torch.bool, !torch.none, !torch.none, !torch.Device, !torch.bool -> !torch.vtensor<[6],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[6],f32> -> !torch.vtensor<[6],f32>
  return %1 : !torch.vtensor<[6],f32>
}
// -----
// heaviside/bool/1/whole
// input: 5xi1=1 1 0 1 0
// input: i1=0
// expected: 5xi1=1 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[5],i1> {
  %0 = torch.aten.heaviside %arg0, %arg1 : !torch.vtensor<[5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[5],i1>
  return %0 : !torch.vtensor<[5],i1>
}
// -----
// histc/float32/39/whole
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// expected: 10xf32=3.0 0.0 6.0 3.0 1.0 1.0 5.0 3.0 2.0 1.0
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[10],f32> {
  %int10 = torch.constant.int 10
  %int0 = torch.constant.int 0
  %int0_0 = torch.constant.int 0
  %0 = torch.operator "torch.aten.histc"(%arg0, %int10, %int0, %int0_0) : (!torch.vtensor<[5,5],f32>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[10],f32> 
  return %0 : !torch.vtensor<[10],f32>
}
// -----
// hstack/bool/1/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// input: 5x5xi1=0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: 5x5xi1=1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1
// expected: 5x15xi1=1 1 0 1 0 0 1 1 0 0 1 1 1 1 0 0 0 1 1 1 1 0 0 1 0 1 0 1 1 0 1 1 0 0 1 1 0 0 0 1 0 1 0 0 1 0 0 0 0 0 1 1 0 1 1 1 1 0 0 0 0 0 0 0 1 0 1 0 1 0 1 1 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>, %arg1: !torch.vtensor<[5,5],i1>, %arg2: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,15],i1> {
  %0 = torch.prim.ListConstruct %arg0, %arg1, %arg2 : (!torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],i1>) -> !torch.list<vtensor>
  %1 = torch.aten.hstack %0 : !torch.list<vtensor> -> !torch.vtensor<[5,15],i1>
  return %1 : !torch.vtensor<[5,15],i1>
}
// -----
// hypot/float32/1/whole
// input: 5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587
// input: f32=3.6116052
// expected: 5xf32=9.215558 4.0201783 5.632968 4.3365746 8.732441
func.func @sample(%arg0: !torch.vtensor<[5],f32>, %arg1: !torch.vtensor<[],f32>) -> !torch.vtensor<[5],f32> {
  %0 = torch.operator "torch.aten.hypot"(%arg0, %arg1) : (!torch.vtensor<[5],f32>, !torch.vtensor<[],f32>) -> !torch.vtensor<[5],f32> 
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// index_add/int64/7/whole
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// input: 5xi64=2 0 1 3 4
// input: 5x5xi64=-7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3
// expected: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>, %arg1: !torch.vtensor<[5],si64>, %arg2: !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[5,5],si64> {
  %int-1 = torch.constant.int -1
  %int0 = torch.constant.int 0
  %0 = torch.operator "torch.aten.index_add"(%arg0, %int-1, %arg1, %arg2, %int0) : (!torch.vtensor<[5,5],si64>, !torch.int, !torch.vtensor<[5],si64>, !torch.vtensor<[5,5],si64>, !torch.int) -> !torch.vtensor<[5,5],si64> 
  return %0 : !torch.vtensor<[5,5],si64>
}
// -----
// index_copy/bool/2/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// input: 5xi64=2 0 1 3 4
// input: 5x5xi1=0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1
// expected: 5x5xi1=1 0 0 0 1 1 0 0 0 0 1 1 1 0 1 0 1 1 0 1 1 1 0 1 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>, %arg1: !torch.vtensor<[5],si64>, %arg2: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> {
  %int-1 = torch.constant.int -1
  %0 = torch.operator "torch.aten.index_copy"(%arg0, %int-1, %arg1, %arg2) : (!torch.vtensor<[5,5],i1>, !torch.int, !torch.vtensor<[5],si64>, !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> 
  return %0 : !torch.vtensor<[5,5],i1>
}
// -----
// index_fill/float32/5/grad
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: 5xi64=2 1 4 2 2
// input: f32=-1.7658259
// expected: 5x5xf32=-0.584604 0.0 0.0 -0.7377016 0.0 -0.89156264 0.0 0.0 -0.9999144 0.0 0.3842135 0.0 0.0 0.8733595 0.0 -0.9916644 0.0 0.0 -0.009993375 0.0 -0.24857722 0.0 0.0 -0.68726504 0.0
// expected: f32=-2.9069326
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5],si64>, %arg2: !torch.vtensor<[],f32>) -> (!torch.vtensor<[5,5],f32>, !torch.vtensor<[],f32>) {
  %int-1 = torch.constant.int -1
  %0 = torch.operator "torch.aten.index_fill.int_Tensor"(%arg0, %int-1, %arg1, %arg2) : (!torch.vtensor<[5,5],f32>, !torch.int, !torch.vtensor<[5],si64>, !torch.vtensor<[],f32>) -> !torch.vtensor<[5,5],f32> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %int-1_0 = torch.constant.int -1
  %int0 = torch.constant.int 0
  %3 = torch.operator "torch.aten.index_fill.int_Scalar"(%2, %int-1_0, %arg1, %int0) : (!torch.vtensor<[5,5],f32>, !torch.int, !torch.vtensor<[5],si64>, !torch.int) -> !torch.vtensor<[5,5],f32> 
  %false = torch.constant.bool false
  %false_1 = torch.constant.bool false
  %4:2 = torch.operator "torch.aten._unique"(%arg1, %false, %false_1) : (!torch.vtensor<[5],si64>, !torch.bool, !torch.bool) -> (!torch.vtensor<[3],si64>, !torch.vtensor<[0],si64>) 
  %int-1_2 = torch.constant.int -1
  %5 = torch.aten.index_select %2, %int-1_2, %4#0 : !torch.vtensor<[5,5],f32>, !torch.int, !torch.vtensor<[3],si64> -> !torch.vtensor<[5,3],f32>
  %none = torch.constant.none
  %6 = torch.aten.sum %5, %none : !torch.vtensor<[5,3],f32>, !torch.none -> !torch.vtensor<[],f32>
  return %3, %6 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[],f32>
}
// -----
// index_put/bool/3/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// input: 5xi1=0 0 0 0 0
// input: 5xi1=0 1 1 0 0
// expected: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>, %arg1: !torch.vtensor<[5],i1>, %arg2: !torch.vtensor<[5],i1>) -> !torch.vtensor<[5,5],i1> {
  %0 = torch.prim.ListConstruct %arg1 : (!torch.vtensor<[5],i1>) -> !torch.list<optional<vtensor>>
  %true = torch.constant.bool true
  %1 = torch.aten.index_put %arg0, %0, %arg2, %true : !torch.vtensor<[5,5],i1>, !torch.list<optional<vtensor>>, !torch.vtensor<[5],i1>, !torch.bool -> !torch.vtensor<[5,5],i1>
  return %1 : !torch.vtensor<[5,5],i1>
}
// -----
// index_reduce.amax/int64/4/whole
// input: 5x5xi64=-6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2
// input: 10xi64=0 1 1 0 1 4 2 0 0 4
// input: 5x10xi64=1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9
// expected: 5x5xi64=3 8 3 -2 1 9 2 -5 7 4 9 2 9 -5 6 9 7 -4 1 5 1 7 6 7 2
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>, %arg1: !torch.vtensor<[10],si64>, %arg2: !torch.vtensor<[5,10],si64>) -> !torch.vtensor<[5,5],si64> {
  %int1 = torch.constant.int 1
  %str = torch.constant.str "amax"
  %true = torch.constant.bool true
  %0 = torch.operator "torch.aten.index_reduce"(%arg0, %int1, %arg1, %arg2, %str, %true) : (!torch.vtensor<[5,5],si64>, !torch.int, !torch.vtensor<[10],si64>, !torch.vtensor<[5,10],si64>, !torch.str, !torch.bool) -> !torch.vtensor<[5,5],si64> 
  return %0 : !torch.vtensor<[5,5],si64>
}
// -----
// inner/int64/1/whole
// input: i64=-8
// input: 5x5xi64=6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1
// expected: 5x5xi64=-48 -72 0 0 -40 -40 -56 -48 -40 -8 40 -16 8 -64 32 0 48 -24 40 -72 -16 40 16 16 -8
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[5,5],si64> {
  %0 = torch.operator "torch.aten.inner"(%arg0, %arg1) : (!torch.vtensor<[],si64>, !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[5,5],si64> 
  return %0 : !torch.vtensor<[5,5],si64>
}
// -----
// isclose/bool/10/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// input: 5x5xi1=0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// expected: 5x5xi1=0 1 0 0 1 0 1 0 1 0 1 0 1 1 1 0 0 1 0 0 1 0 1 0 0
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>, %arg1: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> {
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %float0.000000e00_0 = torch.constant.float 0.000000e+00
  %true = torch.constant.bool true
  %0 = torch.aten.isclose %arg0, %arg1, %float0.000000e00, %float0.000000e00_0, %true : !torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],i1>, !torch.float, !torch.float, !torch.bool -> !torch.vtensor<[5,5],i1>
  return %0 : !torch.vtensor<[5,5],i1>
}
// -----
// isclose/bool/9/core
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// input: 5x5xi1=0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// expected: 5x5xi1=0 1 0 0 1 0 1 0 1 0 1 0 1 1 1 0 0 1 0 0 1 0 1 0 0
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>, %arg1: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> {
  %0 = torch.aten.eq.Tensor %arg0, %arg1 : !torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],i1> -> !torch.vtensor<[5,5],i1>
  return %0 : !torch.vtensor<[5,5],i1>
}
// -----
// isfinite/bool/2/whole
// input: i1=1
// expected: i1=1
func.func @sample(%arg0: !torch.vtensor<[],i1>) -> !torch.vtensor<[],i1> {
  %0 = torch.aten.isfinite %arg0 : !torch.vtensor<[],i1> -> !torch.vtensor<[],i1>
  return %0 : !torch.vtensor<[],i1>
}
// -----
// isin/int64/1/whole
// input: 5xi64=-8 6 9 0 0
// input: 20xi64=5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// expected: 5xi1=0 1 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5],si64>, %arg1: !torch.vtensor<[20],si64>) -> !torch.vtensor<[5],i1> {
  %false = torch.constant.bool false
  %false_0 = torch.constant.bool false
  %0 = torch.operator "torch.aten.isin.Tensor_Tensor"(%arg0, %arg1, %false, %false_0) : (!torch.vtensor<[5],si64>, !torch.vtensor<[20],si64>, !torch.bool, !torch.bool) -> !torch.vtensor<[5],i1> 
  return %0 : !torch.vtensor<[5],i1>
}
// -----
// isreal/bool/2/core
// input: i1=1
// expected: i1=1
func.func @sample(%arg0: !torch.vtensor<[],i1>) -> !torch.vtensor<[],i1> {
  %int11 = torch.constant.int 11
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %int1 = torch.constant.int 1
  %0 = torch.aten.ones_like %arg0, %int11, %none, %none_0, %none_1, %int1 : !torch.vtensor<[],i1>, !torch.int, !torch.none, !torch.none, !torch.none, !torch.int -> !torch.vtensor<[],i1>
  return %0 : !torch.vtensor<[],i1>
}
// -----
// kthvalue/float32/1/whole
// input: 5x5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519 -1.8878138 3.9577925 4.6711516 0.5595957 2.609019 4.003563 -1.0514216 -2.4590802 6.872915 8.773388 4.1688128 -3.9342148 -7.8285956 -8.883143 0.06226051 -3.453124 -2.264795 -1.2656143 8.511414 8.530888 -0.84146476 -2.702526 4.3707314 -0.7181722 -8.563591 2.933708 8.61619 -7.134056 -1.9437636
// expected: 5x5xf32=1.8220074 -3.8938508 -4.3228045 -2.400456 -3.973022 2.9920397 -2.9821851 -1.3228505 2.5540218 -6.255068 -2.1172466 -2.2159457 -4.426131 -3.765461 -1.4470239 -4.2586794 -1.8878138 -7.362712 -4.818963 -6.458772 0.06226051 -0.84146476 -2.702526 -7.134056 -1.9437636
// expected: 5x5xi64=4 3 0 0 2 1 1 2 3 0 3 4 1 3 3 0 4 3 3 0 2 3 3 4 4
func.func @sample(%arg0: !torch.vtensor<[5,5,5],f32>) -> (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],si64>) {
  %int2 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %values, %indices = torch.aten.kthvalue %arg0, %int2, %int1, %false : !torch.vtensor<[5,5,5],f32>, !torch.int, !torch.int, !torch.bool -> !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],si64>
  return %values, %indices : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],si64>
}
// -----
// ldexp/float32/3/grad
// input: 10x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907
// input: f32=4.5504694
// expected: 10x5xf32=-17.092243 -20.124117 16.899408 22.394707 -13.59063 -23.001152 19.9333 15.068854 -11.58347 -9.178804 22.482468 2.429411 -22.325472 -22.847082 9.615281 7.4689746 -23.20894 -23.2214 -22.786385 -23.11464 6.556657 15.436058 -22.823845 -9.422694 -9.597593 18.247986 1.2943146 -16.126307 20.66542 -11.046944 12.711905 16.879911 -20.55122 23.1072 -12.590679 -11.849109 21.383743 21.419485 -16.946293 -18.764137 23.358631 -23.031578 4.470069 -23.140667 -19.983282 21.81156 -21.85381 11.567636 2.8175504 -7.9198627
// expected: f32=48.911026
func.func @sample(%arg0: !torch.vtensor<[10,5],f32>, %arg1: !torch.vtensor<[],f32>) -> (!torch.vtensor<[10,5],f32>, !torch.vtensor<[],f32>) {
  %0 = torch.aten.ldexp.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[10,5],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[10,5],f32> -> !torch.vtensor<[10,5],f32>
  %2 = torch.aten.detach %0 : !torch.vtensor<[10,5],f32> -> !torch.vtensor<[10,5],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[10,5],f32> -> !torch.vtensor<[10,5],f32>
  %4 = torch.aten.detach %1 : !torch.vtensor<[10,5],f32> -> !torch.vtensor<[10,5],f32>
  %5 = torch.aten.mul.Tensor %3, %4 : !torch.vtensor<[10,5],f32>, !torch.vtensor<[10,5],f32> -> !torch.vtensor<[10,5],f32>
  %float6.931470e-01 = torch.constant.float 0.69314718055994529
  %6 = torch.aten.mul.Scalar %5, %float6.931470e-01 : !torch.vtensor<[10,5],f32>, !torch.float -> !torch.vtensor<[10,5],f32>
  %int2 = torch.constant.int 2
  %7 = torch.aten.pow.Scalar %int2, %arg1 : !torch.int, !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %8 = torch.aten.mul.Tensor %3, %7 : !torch.vtensor<[10,5],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[10,5],f32>
  %none = torch.constant.none
  %9 = torch.aten.sum %6, %none : !torch.vtensor<[10,5],f32>, !torch.none -> !torch.vtensor<[],f32>
  return %8, %9 : !torch.vtensor<[10,5],f32>, !torch.vtensor<[],f32>
}
// -----
// le/int64/3/whole
// input: 10x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=1
// expected: 10x5xi1=1 0 0 1 1 0 0 0 0 0 1 1 0 1 0 1 1 1 0 1 0 0 1 1 1 1 1 1 1 1 1 1 0 1 1 0 0 0 0 0 0 1 0 0 1 1 1 0 0 0
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.le.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// lerp/float32/3/whole
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: f32=4.319086
// expected: 5x5xf32=-3.3593895 0.6681389 -0.8660482 0.2873609 -3.0427177 3.8945975 -3.1129537 1.3835382 3.6047406 -0.09257636 4.7916813 2.4087172 4.6960196 5.192302 -0.65617853 3.690114 -0.6086762 3.420323 -1.0938028 4.2255073 2.820839 -0.38561836 -0.9210422 3.1247425 6.765954
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[],f32>) -> !torch.vtensor<[5,5],f32> {
  %float4.000000e-01 = torch.constant.float 4.000000e-01
  %0 = torch.aten.lerp.Scalar %arg0, %arg1, %float4.000000e-01 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[],f32>, !torch.float -> !torch.vtensor<[5,5],f32>
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// lgamma/int64/0/whole
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xf32=inf 4.787492 10.604603 inf inf 3.1780539 3.1780539 6.5792513 4.787492 3.1780539 0.0 inf 0.0 inf 8.525162 inf inf inf 0.6931472 inf
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.operator "torch.aten.lgamma"(%arg0) : (!torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> 
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// linalg.det/float32/0/core
// input: 0x0xf32
// expected: f32=1.0
func.func @sample(%arg0: !torch.vtensor<[0,0],f32>) -> !torch.vtensor<[],f32> {
  %result, %LU, %pivots = torch.aten._linalg_det %arg0 : !torch.vtensor<[0,0],f32> -> !torch.vtensor<[],f32>, !torch.vtensor<[0,0],f32>, !torch.vtensor<[0],si32>
  return %result : !torch.vtensor<[],f32>
}
// -----
// linalg.det/float32/0/whole
// input: 0x0xf32
// expected: f32=1.0
func.func @sample(%arg0: !torch.vtensor<[0,0],f32>) -> !torch.vtensor<[],f32> {
  %0 = torch.aten.linalg_det %arg0 : !torch.vtensor<[0,0],f32> -> !torch.vtensor<[],f32>
  return %0 : !torch.vtensor<[],f32>
}
// -----
// linalg.diagonal/bool/11/whole
// input: 5x3xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1
// expected: 2xi1=1 0
func.func @sample(%arg0: !torch.vtensor<[5,3],i1>) -> !torch.vtensor<[2],i1> {
  %int1 = torch.constant.int 1
  %int-2 = torch.constant.int -2
  %int-1 = torch.constant.int -1
  %0 = torch.operator "torch.aten.linalg_diagonal"(%arg0, %int1, %int-2, %int-1) : (!torch.vtensor<[5,3],i1>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[2],i1> 
  return %0 : !torch.vtensor<[2],i1>
}
// -----
// linalg.inv/float32/0/whole
// input: 5x5xf32=-1.1149496 -0.38560084 -0.10229862 -0.005910188 -0.7137889 0.55517125 -0.8852278 -0.4478596 0.1239229 -0.35154295 -0.0759815 -0.083810076 0.6580988 0.58918154 0.046394154 0.10457331 -0.5270009 0.6050936 -0.3111862 0.4468814 -0.0015429854 -0.5041622 -0.08917081 0.5436403 0.78147054
// expected: 5x5xf32=-0.664312 0.5018674 0.21711643 -0.032314036 -0.37542427 -0.32229578 -0.5410333 0.043024477 -0.5361685 -0.23371318 -0.059112284 -0.12317427 0.8055056 0.6015467 -0.50121593 -0.051292118 0.16277255 0.8698557 -0.7728444 0.41668034 -0.18030238 -0.47534415 -0.4850275 0.26030916 0.7810574
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %0 = torch.operator "torch.aten.linalg_inv"(%arg0) : (!torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> 
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// linalg.matrix_norm/float32/35/whole
// input: 2x3x2xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// expected: 3xf32=11.849758 6.590876 10.179534
func.func @sample(%arg0: !torch.vtensor<[2,3,2],f32>) -> !torch.vtensor<[3],f32> {
  %str = torch.constant.str "fro"
  %int-1 = torch.constant.int -1
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int-1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %none = torch.constant.none
  %1 = torch.operator "torch.aten.linalg_matrix_norm.str_ord"(%arg0, %str, %0, %false, %none) : (!torch.vtensor<[2,3,2],f32>, !torch.str, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[3],f32> 
  return %1 : !torch.vtensor<[3],f32>
}
// -----
// linalg.matrix_norm/float32/51/whole
// input: 2x3x2xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// expected: 3xf32=10.2442 6.7232604 11.562192
func.func @sample(%arg0: !torch.vtensor<[2,3,2],f32>) -> !torch.vtensor<[3],f32> {
  %int1 = torch.constant.int 1
  %int-1 = torch.constant.int -1
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int-1, %int0 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %none = torch.constant.none
  %1 = torch.operator "torch.aten.linalg_matrix_norm"(%arg0, %int1, %0, %false, %none) : (!torch.vtensor<[2,3,2],f32>, !torch.int, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[3],f32> 
  return %1 : !torch.vtensor<[3],f32>
}
// -----
// linalg.matrix_power/float32/16/core
// input: 2x2x2xf32=-1.3489628 -0.047013342 -0.5427608 -0.7602262 -0.9953112 0.6596265 -1.0904889 -0.28200716
// expected: 2x2x2xf32=0.603461 -0.09916005 -1.1447854 1.8452182 -0.639787 0.8425526 -1.3929008 0.27132893
func.func @sample(%arg0: !torch.vtensor<[2,2,2],f32>) -> !torch.vtensor<[2,2,2],f32> {
  %false = torch.constant.bool false
  %0:2 = torch.operator "torch.aten.linalg_inv_ex"(%arg0, %false) : (!torch.vtensor<[2,2,2],f32>, !torch.bool) -> (!torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2],si32>) 
  %str = torch.constant.str "linalg.inv"
  %false_0 = torch.constant.bool false
  torch.operator "torch.aten._linalg_check_errors"(%0#1, %str, %false_0) : (!torch.vtensor<[2],si32>, !torch.str, !torch.bool) -> () 
  %int2 = torch.constant.int 2
  %int2_1 = torch.constant.int 2
  %int2_2 = torch.constant.int 2
  %1 = torch.prim.ListConstruct %int2, %int2_1, %int2_2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %false_3 = torch.constant.bool false
  %2 = torch.aten.expand %0#0, %1, %false_3 : !torch.vtensor<[2,2,2],f32>, !torch.list<int>, !torch.bool -> !torch.vtensor<[2,2,2],f32>
  %int2_4 = torch.constant.int 2
  %int2_5 = torch.constant.int 2
  %int2_6 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %int2_4, %int2_5, %int2_6 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.aten.view %2, %3 : !torch.vtensor<[2,2,2],f32>, !torch.list<int> -> !torch.vtensor<[2,2,2],f32>
  %int2_7 = torch.constant.int 2
  %int2_8 = torch.constant.int 2
  %int2_9 = torch.constant.int 2
  %5 = torch.prim.ListConstruct %int2_7, %int2_8, %int2_9 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %false_10 = torch.constant.bool false
  %6 = torch.aten.expand %0#0, %5, %false_10 : !torch.vtensor<[2,2,2],f32>, !torch.list<int>, !torch.bool -> !torch.vtensor<[2,2,2],f32>
  %int2_11 = torch.constant.int 2
  %int2_12 = torch.constant.int 2
  %int2_13 = torch.constant.int 2
  %7 = torch.prim.ListConstruct %int2_11, %int2_12, %int2_13 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %8 = torch.aten.view %6, %7 : !torch.vtensor<[2,2,2],f32>, !torch.list<int> -> !torch.vtensor<[2,2,2],f32>
  %9 = torch.aten.bmm %4, %8 : !torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2,2,2],f32> -> !torch.vtensor<[2,2,2],f32>
  %int2_14 = torch.constant.int 2
  %int2_15 = torch.constant.int 2
  %int2_16 = torch.constant.int 2
  %10 = torch.prim.ListConstruct %int2_14, %int2_15, %int2_16 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %11 = torch.aten._unsafe_view %9, %10 : !torch.vtensor<[2,2,2],f32>, !torch.list<int> -> !torch.vtensor<[2,2,2],f32>
  return %11 : !torch.vtensor<[2,2,2],f32>
}
// -----
// linalg.matrix_rank/float32/49/core
// input: f32=1.0
// expected: i64=0
func.func @sample(%arg0: !torch.vtensor<[],f32>) -> !torch.vtensor<[],si64> {
  %0 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int4 = torch.constant.int 4
  %int0 = torch.constant.int 0
  %cpu = torch.constant.device "cpu"
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %1 = torch.aten.empty.memory_format %0, %int4, %int0, %cpu, %none, %none_0 : !torch.list<int>, !torch.int, !torch.int, !torch.Device, !torch.none, !torch.none -> !torch.vtensor<[],si64>
  %2 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %int7 = torch.constant.int 7
  %int0_1 = torch.constant.int 0
  %cpu_2 = torch.constant.device "cpu"
  %none_3 = torch.constant.none
  %3 = torch.aten.full %2, %float0.000000e00, %int7, %int0_1, %cpu_2, %none_3 : !torch.list<int>, !torch.float, !torch.int, !torch.int, !torch.Device, !torch.none -> !torch.vtensor<[],f64>
  %4 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int7_4 = torch.constant.int 7
  %int0_5 = torch.constant.int 0
  %cpu_6 = torch.constant.device "cpu"
  %none_7 = torch.constant.none
  %5 = torch.aten.zeros %4, %int7_4, %int0_5, %cpu_6, %none_7 : !torch.list<int>, !torch.int, !torch.int, !torch.Device, !torch.none -> !torch.vtensor<[],f64>
  %int0_8 = torch.constant.int 0
  %6 = torch.aten.gt.Scalar %arg0, %int0_8 : !torch.vtensor<[],f32>, !torch.int -> !torch.vtensor<[],i1>
  %7 = torch.aten.where.self %6, %5, %3 : !torch.vtensor<[],i1>, !torch.vtensor<[],f64>, !torch.vtensor<[],f64> -> !torch.vtensor<[],f64>
  %int0_9 = torch.constant.int 0
  %8 = torch.aten.fill.Scalar %1, %int0_9 : !torch.vtensor<[],si64>, !torch.int -> !torch.vtensor<[],si64>
  return %8 : !torch.vtensor<[],si64>
}
// -----
// linalg.norm/float32/114/whole
// input: 0x5x5xf32
// expected: f32=0.0
func.func @sample(%arg0: !torch.vtensor<[0,5,5],f32>) -> !torch.vtensor<[],f32> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %false = torch.constant.bool false
  %none_1 = torch.constant.none
  %0 = torch.aten.linalg_norm %arg0, %none, %none_0, %false, %none_1 : !torch.vtensor<[0,5,5],f32>, !torch.none, !torch.none, !torch.bool, !torch.none -> !torch.vtensor<[],f32>
  return %0 : !torch.vtensor<[],f32>
}
// -----
// linalg.norm/float32/64/whole
// input: 0x0xf32
// expected: f32=0.0
func.func @sample(%arg0: !torch.vtensor<[0,0],f32>) -> !torch.vtensor<[],f32> {
  %str = torch.constant.str "fro"
  %none = torch.constant.none
  %false = torch.constant.bool false
  %none_0 = torch.constant.none
  %0 = torch.operator "torch.aten.linalg_norm.ord_str"(%arg0, %str, %none, %false, %none_0) : (!torch.vtensor<[0,0],f32>, !torch.str, !torch.none, !torch.bool, !torch.none) -> !torch.vtensor<[],f32> 
  return %0 : !torch.vtensor<[],f32>
}
// -----
// linalg.slogdet/float32/0/core
// input: 0x0xf32
// expected: f32=1.0
// expected: f32=0.0
func.func @sample(%arg0: !torch.vtensor<[0,0],f32>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) {
  %0:4 = torch.operator "torch.aten._linalg_slogdet"(%arg0) : (!torch.vtensor<[0,0],f32>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>, !torch.vtensor<[0,0],f32>, !torch.vtensor<[0],si32>) 
  return %0#0, %0#1 : !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
}
// -----
// linalg.slogdet/float32/0/whole
// input: 0x0xf32
// expected: f32=1.0
// expected: f32=0.0
func.func @sample(%arg0: !torch.vtensor<[0,0],f32>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) {
  %sign, %logabsdet = torch.aten.linalg_slogdet %arg0 : !torch.vtensor<[0,0],f32> -> !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
  return %sign, %logabsdet : !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
}
// -----
// linalg.solve/float32/0/whole
// input: 5x5xf32=-1.1149496 -0.38560084 -0.10229862 -0.005910188 -0.7137889 0.55517125 -0.8852278 -0.4478596 0.1239229 -0.35154295 -0.0759815 -0.083810076 0.6580988 0.58918154 0.046394154 0.10457331 -0.5270009 0.6050936 -0.3111862 0.4468814 -0.0015429854 -0.5041622 -0.08917081 0.5436403 0.78147054
// input: 5xf32=4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068
// expected: 5xf32=-1.2172266 -2.2214959 5.7122073 -7.302837 -3.7077048
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5],f32>) -> !torch.vtensor<[5],f32> {
  %true = torch.constant.bool true
  %0 = torch.operator "torch.aten.linalg_solve"(%arg0, %arg1, %true) : (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5],f32>, !torch.bool) -> !torch.vtensor<[5],f32> 
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// linalg.solve_ex/float32/0/core
// input: 5x5xf32=-1.1149496 -0.38560084 -0.10229862 -0.005910188 -0.7137889 0.55517125 -0.8852278 -0.4478596 0.1239229 -0.35154295 -0.0759815 -0.083810076 0.6580988 0.58918154 0.046394154 0.10457331 -0.5270009 0.6050936 -0.3111862 0.4468814 -0.0015429854 -0.5041622 -0.08917081 0.5436403 0.78147054
// input: 5xf32=4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068
// expected: 5xf32=-1.2172266 -2.2214959 5.7122073 -7.302837 -3.7077048
// expected: i32=0
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5],f32>) -> (!torch.vtensor<[5],f32>, !torch.vtensor<[],si32>) {
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %0:4 = torch.operator "torch.aten._linalg_solve_ex"(%arg0, %arg1, %true, %false) : (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5],f32>, !torch.bool, !torch.bool) -> (!torch.vtensor<[5],f32>, !torch.vtensor<[5,5],f32>, !torch.vtensor<[5],si32>, !torch.vtensor<[],si32>) 
  return %0#0, %0#3 : !torch.vtensor<[5],f32>, !torch.vtensor<[],si32>
}
// -----
// linalg.solve_ex/float32/0/whole
// input: 5x5xf32=-1.1149496 -0.38560084 -0.10229862 -0.005910188 -0.7137889 0.55517125 -0.8852278 -0.4478596 0.1239229 -0.35154295 -0.0759815 -0.083810076 0.6580988 0.58918154 0.046394154 0.10457331 -0.5270009 0.6050936 -0.3111862 0.4468814 -0.0015429854 -0.5041622 -0.08917081 0.5436403 0.78147054
// input: 5xf32=4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068
// expected: 5xf32=-1.2172266 -2.2214959 5.7122073 -7.302837 -3.7077048
// expected: i32=0
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5],f32>) -> (!torch.vtensor<[5],f32>, !torch.vtensor<[],si32>) {
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %0:2 = torch.operator "torch.aten.linalg_solve_ex"(%arg0, %arg1, %true, %false) : (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5],f32>, !torch.bool, !torch.bool) -> (!torch.vtensor<[5],f32>, !torch.vtensor<[],si32>) 
  return %0#0, %0#1 : !torch.vtensor<[5],f32>, !torch.vtensor<[],si32>
}
// -----
// linalg.vecdot/float32/40/whole
// input: 5x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022
// input: 5x3xf32=3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068
// expected: 5xf32=-33.050465 -15.230993 38.231407 -4.4045086 52.22949
func.func @sample(%arg0: !torch.vtensor<[5,3],f32>, %arg1: !torch.vtensor<[5,3],f32>) -> !torch.vtensor<[5],f32> {
  %int1 = torch.constant.int 1
  %0 = torch.operator "torch.aten.linalg_vecdot"(%arg0, %arg1, %int1) : (!torch.vtensor<[5,3],f32>, !torch.vtensor<[5,3],f32>, !torch.int) -> !torch.vtensor<[5],f32> 
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// linspace.tensor_overload/int64/106/whole
// input: f32=4.3
// expected: 50xi64=4 3 3 3 3 3 3 3 3 3 3 3 3 2 2 2 2 2 2 2 2 2 2 2 2 1 1 1 1 1 1 1 1 1 1 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[],f32>) -> !torch.vtensor<[50],si64> {
  %int0 = torch.constant.int 0
  %int50 = torch.constant.int 50
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.linspace.Tensor_Scalar"(%arg0, %int0, %int50, %int4, %none, %cpu, %false) : (!torch.vtensor<[],f32>, !torch.int, !torch.int, !torch.int, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[50],si64> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[50],si64> -> !torch.vtensor<[50],si64>
  return %1 : !torch.vtensor<[50],si64>
}
// -----
// linspace.tensor_overload/int64/78/whole
// input: i64=0
// input: i64=4
// expected: 50xi64=0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3 3 3 3 3 4
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[50],si64> {
  %int50 = torch.constant.int 50
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.linspace.Tensor_Tensor"(%arg0, %arg1, %int50, %int4, %none, %cpu, %false) : (!torch.vtensor<[],si64>, !torch.vtensor<[],si64>, !torch.int, !torch.int, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[50],si64> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[50],si64> -> !torch.vtensor<[50],si64>
  return %1 : !torch.vtensor<[50],si64>
}
// -----
// linspace.tensor_overload/int64/80/whole
// input: i64=4
// expected: 50xi64=0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3 3 3 3 3 4
func.func @sample(%arg0: !torch.vtensor<[],si64>) -> !torch.vtensor<[50],si64> {
  %int0 = torch.constant.int 0
  %int50 = torch.constant.int 50
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.linspace.Scalar_Tensor"(%int0, %arg0, %int50, %int4, %none, %cpu, %false) : (!torch.int, !torch.vtensor<[],si64>, !torch.int, !torch.int, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[50],si64> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[50],si64> -> !torch.vtensor<[50],si64>
  return %1 : !torch.vtensor<[50],si64>
}
// -----
// log10/int64/0/whole
// input: 20xi64=5 1 6 5 6 4 2 5 5 9 3 1 4 2 3 2 6 8 2 2
// expected: 20xf32=0.69897 0.0 0.7781513 0.69897 0.7781513 0.60206 0.30103 0.69897 0.69897 0.9542425 0.47712126 0.0 0.60206 0.30103 0.47712126 0.30103 0.7781513 0.90309 0.30103 0.30103
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.log10 %arg0 : !torch.vtensor<[20],si64> -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// log2/int64/0/whole
// input: 20xi64=5 1 6 5 6 4 2 5 5 9 3 1 4 2 3 2 6 8 2 2
// expected: 20xf32=2.321928 0.0 2.5849626 2.321928 2.5849626 2.0 1.0 2.321928 2.321928 3.169925 1.5849625 0.0 2.0 1.0 1.5849625 1.0 2.5849626 3.0 1.0 1.0
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.log2 %arg0 : !torch.vtensor<[20],si64> -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// log_softmax/float32/1/whole
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// expected: 5x5xf32=-13.936572 -2.9696584 -9.386541 -8.273047 -16.36219 -1.8465931 -9.27148 -5.637231 -2.744082 -11.445289 -0.35145354 -0.068694726 -0.11642854 -0.09814585 -12.384626 -2.187399 -5.097683 -2.2425897 -10.574987 -4.2484827 -3.636191 -4.72592 -9.478198 -3.5440788 -0.014404127
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %int0 = torch.constant.int 0
  %none = torch.constant.none
  %0 = torch.aten.log_softmax.int %arg0, %int0, %none : !torch.vtensor<[5,5],f32>, !torch.int, !torch.none -> !torch.vtensor<[5,5],f32>
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// logaddexp/float32/1/whole
// input: 5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587
// input: f32=3.6116052
// expected: 5xf32=3.611611 3.6162143 3.6119633 3.614051 3.6116147
func.func @sample(%arg0: !torch.vtensor<[5],f32>, %arg1: !torch.vtensor<[],f32>) -> !torch.vtensor<[5],f32> {
  %0 = torch.aten.logaddexp %arg0, %arg1 : !torch.vtensor<[5],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[5],f32>
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// logaddexp2/float32/0/whole
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: 5x5xf32=4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907
// expected: 5x5xf32=4.3192887 -0.24887039 -0.34241843 5.123359 -5.866885 4.334829 -2.9403076 5.2332344 3.1462228 0.5689618 5.4154015 6.2279706 4.965881 8.4552355 -3.861808 3.3191054 -3.8518379 3.1282716 2.5634267 4.169552 4.077054 -1.1494555 -4.284438 6.968646 8.58481
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %0 = torch.aten.logaddexp2 %arg0, %arg1 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// logcumsumexp/float32/2/whole
// input: f32=-8.478374
// expected: f32=-8.478374
func.func @sample(%arg0: !torch.vtensor<[],f32>) -> !torch.vtensor<[],f32> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.logcumsumexp %arg0, %int0 : !torch.vtensor<[],f32>, !torch.int -> !torch.vtensor<[],f32>
  return %0 : !torch.vtensor<[],f32>
}
// -----
// logdet/float32/0/whole
// input: 0x0xf32
// expected: f32=0.0
func.func @sample(%arg0: !torch.vtensor<[0,0],f32>) -> !torch.vtensor<[],f32> {
  %0 = torch.operator "torch.aten.logdet"(%arg0) : (!torch.vtensor<[0,0],f32>) -> !torch.vtensor<[],f32> 
  return %0 : !torch.vtensor<[],f32>
}
// -----
// logical_and/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.logical_and %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// logical_not/bool/0/whole
// input: 20xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0
// expected: 20xi1=0 0 1 0 1 1 1 0 0 0 0 0 1 1 0 1 1 1 1 1
func.func @sample(%arg0: !torch.vtensor<[20],i1>) -> !torch.vtensor<[20],i1> {
  %0 = torch.aten.logical_not %arg0 : !torch.vtensor<[20],i1> -> !torch.vtensor<[20],i1>
  return %0 : !torch.vtensor<[20],i1>
}
// -----
// logical_or/bool/1/whole
// input: 5xi1=1 1 0 1 0
// input: i1=0
// expected: 5xi1=1 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[5],i1> {
  %0 = torch.aten.logical_or %arg0, %arg1 : !torch.vtensor<[5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[5],i1>
  return %0 : !torch.vtensor<[5],i1>
}
// -----
// logical_xor/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=0 0 1 0 1 1 1 0 0 0 0 0 1 1 0 1 1 1 1 1 1 1 1 1 0 1 0 0 1 1 0 1 1 0 1 0 1 1 1 0 0 0 1 0 0 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.logical_xor %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// logit/float32/1/grad
// input: 5x5x5xf32=0.028988661 0.4019005 0.25984898 0.366644 0.058309566 0.7006407 0.051806353 0.46813986 0.6738026 0.33146533 0.7837023 0.56306195 0.77484494 0.82079613 0.27928096 0.68170744 0.28367928 0.65672725 0.23876104 0.73127985 0.6012206 0.30433235 0.25475705 0.62935925 0.9665017 0.7399444 0.45171887 0.4757313 0.7841886 0.15250316 0.6662211 0.33432636 0.78928465 0.32164326 0.52472323 0.6688373 0.8436078 0.42650977 0.95613676 0.07698541 0.41081265 0.0014220653 0.54141915 0.64188725 0.2976007 0.70765746 0.4189471 0.06551479 0.8838588 0.80827546 0.7527988 0.8988231 0.6838563 0.76583964 0.9149083 0.39926067 0.110055014 0.25410876 0.43325597 0.44505775 0.4966113 0.78653014 0.6603923 0.13031149 0.3498003 0.38237754 0.8043007 0.31861404 0.2908119 0.4196114 0.372817 0.37689435 0.010789225 0.9454847 0.7661063 0.26341143 0.18803987 0.5173944 0.7848812 0.14118649 0.31116366 0.70913374 0.17749913 0.44432607 0.12295857 0.9637499 0.76951474 0.037846748 0.22394863 0.6772375 0.527402 0.63250196 0.090968624 0.23228519 0.7268642 0.118756585 0.39512354 0.71987295 0.75950325 0.531088 0.6449426 0.7224157 0.44158885 0.36338714 0.8818209 0.98740065 0.73159605 0.28143686 0.065086715 0.006501889 0.50345886 0.30816358 0.37418056 0.4296895 0.9728468 0.97392875 0.45325288 0.34986264 0.7428135 0.46010232 0.024254479 0.6629805 0.9786676 0.10367149 0.39201528
// expected: 5x5x5xf32=0.0 3.835697 2.6017308 3.6787932 0.0 3.1453671 0.0 3.9836488 3.4041684 3.4469612 1.6496876 3.934653 1.8840743 0.0 2.8978264 3.3353503 2.956659 3.5346687 2.1997423 2.7446733 3.8243306 3.1989796 2.5131643 3.6999595 0.0 2.605221 3.962117 3.9905396 1.6360838 0.0 3.4650187 3.4692278 1.4886017 3.3652184 3.9901803 3.4445665 0.0 3.9103975 0.0 0.0 3.865729 0.0 3.9722347 3.6303606 3.1257262 3.064781 3.8901427 0.0 0.0 0.0 2.3721404 0.0 3.3156362 2.0985308 0.0 3.8261125 0.0 2.5015256 3.9265633 3.950716 3.9998164 1.569453 3.5086064 0.0 3.5786424 3.7568653 0.0 3.3382611 3.0463934 3.892014 3.711093 3.731228 0.0 0.0 2.0924973 2.660805 0.0 3.9951491 1.6165726 0.0 3.268205 3.0470514 0.0 3.949367 0.0 0.0 2.0137239 0.0 1.8535844 3.374964 3.9879258 3.6833954 0.0 2.0557113 2.8108385 0.0 3.8104367 2.9093602 2.2365603 3.9844365 3.6118886 2.874381 3.9441493 3.6608367 0.0 0.0 2.7398126 2.9270096 0.0 0.0 3.9998085 3.2384136 3.71793 3.918237 0.0 0.0 3.964521 3.5790477 2.556043 3.974259 0.0 3.4895828 0.0 0.0 3.7981203
func.func @sample(%arg0: !torch.vtensor<[5,5,5],f32>) -> !torch.vtensor<[5,5,5],f32> {
  %float2.000000e-01 = torch.constant.float 2.000000e-01
  %0 = torch.aten.logit %arg0, %float2.000000e-01 : !torch.vtensor<[5,5,5],f32>, !torch.float -> !torch.vtensor<[5,5,5],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[5,5,5],f32> -> !torch.vtensor<[5,5,5],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[5,5,5],f32> -> !torch.vtensor<[5,5,5],f32>
  %float2.000000e-01_0 = torch.constant.float 2.000000e-01
  %3 = torch.operator "torch.aten.logit_backward"(%2, %arg0, %float2.000000e-01_0) : (!torch.vtensor<[5,5,5],f32>, !torch.vtensor<[5,5,5],f32>, !torch.float) -> !torch.vtensor<[5,5,5],f32> 
  return %3 : !torch.vtensor<[5,5,5],f32>
}
// -----
// logspace.tensor_overload/int64/231/whole
// input: i64=0
// input: i64=2
// expected: 4xi64=1 2 4 9
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[4],si64> {
  %int4 = torch.constant.int 4
  %float3.000000e00 = torch.constant.float 3.000000e+00
  %int4_0 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.logspace.Tensor_Tensor"(%arg0, %arg1, %int4, %float3.000000e00, %int4_0, %none, %cpu, %false) : (!torch.vtensor<[],si64>, !torch.vtensor<[],si64>, !torch.int, !torch.float, !torch.int, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[4],si64> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[4],si64> -> !torch.vtensor<[4],si64>
  return %1 : !torch.vtensor<[4],si64>
}
// -----
// logspace.tensor_overload/int64/232/whole
// input: i64=0
// expected: 4xi64=1 2 4 9
func.func @sample(%arg0: !torch.vtensor<[],si64>) -> !torch.vtensor<[4],si64> {
  %int2 = torch.constant.int 2
  %int4 = torch.constant.int 4
  %float3.000000e00 = torch.constant.float 3.000000e+00
  %int4_0 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.logspace.Tensor_Scalar"(%arg0, %int2, %int4, %float3.000000e00, %int4_0, %none, %cpu, %false) : (!torch.vtensor<[],si64>, !torch.int, !torch.int, !torch.float, !torch.int, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[4],si64> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[4],si64> -> !torch.vtensor<[4],si64>
  return %1 : !torch.vtensor<[4],si64>
}
// -----
// logspace.tensor_overload/int64/233/whole
// input: i64=2
// expected: 4xi64=1 2 4 9
func.func @sample(%arg0: !torch.vtensor<[],si64>) -> !torch.vtensor<[4],si64> {
  %int0 = torch.constant.int 0
  %int4 = torch.constant.int 4
  %float3.000000e00 = torch.constant.float 3.000000e+00
  %int4_0 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.logspace.Scalar_Tensor"(%int0, %arg0, %int4, %float3.000000e00, %int4_0, %none, %cpu, %false) : (!torch.int, !torch.vtensor<[],si64>, !torch.int, !torch.float, !torch.int, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[4],si64> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[4],si64> -> !torch.vtensor<[4],si64>
  return %1 : !torch.vtensor<[4],si64>
}
// -----
// logspace/int64/77/whole
// expected: 4xi64=1 2 4 9
func.func @sample() -> !torch.vtensor<[4],si64> {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %int4 = torch.constant.int 4
  %float3.000000e00 = torch.constant.float 3.000000e+00
  %int4_0 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.logspace"(%int0, %int2, %int4, %float3.000000e00, %int4_0, %none, %cpu, %false) : (!torch.int, !torch.int, !torch.int, !torch.float, !torch.int, !torch.none, !torch.Device, !torch.bool) -> !torch.vtensor<[4],si64> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[4],si64> -> !torch.vtensor<[4],si64>
  return %1 : !torch.vtensor<[4],si64>
}
// -----
// logsumexp/int64/2/whole
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// expected: 5xf32=9.048822 7.573172 8.00351 3.0498922 9.000946
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[5],f32> {
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %1 = torch.aten.logsumexp %arg0, %0, %false : !torch.vtensor<[5,5],si64>, !torch.list<int>, !torch.bool -> !torch.vtensor<[5],f32>
  return %1 : !torch.vtensor<[5],f32>
}
// -----
// lstm/float32/0/core
// input: 1x2x2xf32=0.18156357 -0.6796759 -0.25672486 -1.8188878
// input: 1x2x2xf32=0.21108878 0.33715656 0.66380423 1.0396824
// input: 3x2x3xf32=-1.4538091 -2.6740067 0.71795523 -0.4495147 -0.7186075 0.68392867 -0.34576055 0.18575911 -0.26321584 -0.5432299 -2.679645 -0.12967427 -0.691959 1.1863545 0.27447113 -0.33877358 -2.015455 0.696368
// input: 8x3xf32=-0.111718565 -0.4965901 0.1630737 -0.88168776 0.053900193 0.6683737 -0.059657607 -0.46749794 0.63691264 -0.7140801 -1.0831244 -0.5547242 0.971685 -0.51500916 1.4255266 0.79868543 -2.5273352 1.4777843 -0.16962363 -0.99185735 -1.4569085 0.25629175 -0.40304697 0.41952738
// input: 8x2xf32=0.76669973 0.019035403 0.021997431 1.1531999 -0.33933246 0.15588196 0.89663905 -0.29679114 -0.6857024 -0.049637046 -1.248502 -0.8508586 -0.7689918 -1.5605729 -0.53090477 0.21775073
// input: 8xf32=0.8184132 -0.7648915 0.8041676 -0.1383191 0.31956738 -1.0187279 -1.3147458 2.5227726
// input: 8xf32=0.45009282 0.27092275 -0.80871844 -0.021699585 -1.0413064 0.07024591 0.57965475 -0.059910405
// expected: 3x2x2xf32=0.2911237 0.6955958 0.5803107 0.6586865 -0.07768719 -0.11775741 0.102994815 0.8655229 -0.08741556 -0.46180952 0.15921001 0.93974376
// expected: 1x2x2xf32=-0.08741556 -0.46180952 0.15921001 0.93974376
// expected: 1x2x2xf32=-0.87185055 -0.5877822 0.77296764 2.0147746
func.func @sample(%arg0: !torch.vtensor<[1,2,2],f32>, %arg1: !torch.vtensor<[1,2,2],f32>, %arg2: !torch.vtensor<[3,2,3],f32>, %arg3: !torch.vtensor<[8,3],f32>, %arg4: !torch.vtensor<[8,2],f32>, %arg5: !torch.vtensor<[8],f32>, %arg6: !torch.vtensor<[8],f32>) -> (!torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>) {
  %int0 = torch.constant.int 0
  %int0_0 = torch.constant.int 0
  %0 = torch.aten.select.int %arg0, %int0, %int0_0 : !torch.vtensor<[1,2,2],f32>, !torch.int, !torch.int -> !torch.vtensor<[2,2],f32>
  %int0_1 = torch.constant.int 0
  %int0_2 = torch.constant.int 0
  %1 = torch.aten.select.int %arg1, %int0_1, %int0_2 : !torch.vtensor<[1,2,2],f32>, !torch.int, !torch.int -> !torch.vtensor<[2,2],f32>
  %false = torch.constant.bool false
  %2 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int2 = torch.constant.int 2
  %int2_3 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %true = torch.constant.bool true
  %false_4 = torch.constant.bool false
  %false_5 = torch.constant.bool false
  %false_6 = torch.constant.bool false
  %3:4 = torch.operator "torch.aten.mkldnn_rnn_layer"(%arg2, %arg3, %arg4, %arg5, %arg6, %0, %1, %false, %2, %int2, %int2_3, %int1, %true, %false_4, %false_5, %false_6) : (!torch.vtensor<[3,2,3],f32>, !torch.vtensor<[8,3],f32>, !torch.vtensor<[8,2],f32>, !torch.vtensor<[8],f32>, !torch.vtensor<[8],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>, !torch.bool, !torch.list<int>, !torch.int, !torch.int, !torch.int, !torch.bool, !torch.bool, !torch.bool, !torch.bool) -> (!torch.vtensor<[3,2,2],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[28672],ui8>) 
  %4 = torch.prim.ListConstruct %3#1 : (!torch.vtensor<[2,2],f32>) -> !torch.list<vtensor>
  %int0_7 = torch.constant.int 0
  %5 = torch.aten.stack %4, %int0_7 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[1,2,2],f32>
  %6 = torch.prim.ListConstruct %3#2 : (!torch.vtensor<[2,2],f32>) -> !torch.list<vtensor>
  %int0_8 = torch.constant.int 0
  %7 = torch.aten.stack %6, %int0_8 : !torch.list<vtensor>, !torch.int -> !torch.vtensor<[1,2,2],f32>
  return %3#0, %5, %7 : !torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>
}
// -----
// lstm/float32/0/whole
// input: 3x2x3xf32=-1.4538091 -2.6740067 0.71795523 -0.4495147 -0.7186075 0.68392867 -0.34576055 0.18575911 -0.26321584 -0.5432299 -2.679645 -0.12967427 -0.691959 1.1863545 0.27447113 -0.33877358 -2.015455 0.696368
// input: 1x2x2xf32=0.18156357 -0.6796759 -0.25672486 -1.8188878
// input: 1x2x2xf32=0.21108878 0.33715656 0.66380423 1.0396824
// input: 8x3xf32=-0.111718565 -0.4965901 0.1630737 -0.88168776 0.053900193 0.6683737 -0.059657607 -0.46749794 0.63691264 -0.7140801 -1.0831244 -0.5547242 0.971685 -0.51500916 1.4255266 0.79868543 -2.5273352 1.4777843 -0.16962363 -0.99185735 -1.4569085 0.25629175 -0.40304697 0.41952738
// input: 8x2xf32=0.76669973 0.019035403 0.021997431 1.1531999 -0.33933246 0.15588196 0.89663905 -0.29679114 -0.6857024 -0.049637046 -1.248502 -0.8508586 -0.7689918 -1.5605729 -0.53090477 0.21775073
// input: 8xf32=0.8184132 -0.7648915 0.8041676 -0.1383191 0.31956738 -1.0187279 -1.3147458 2.5227726
// input: 8xf32=0.45009282 0.27092275 -0.80871844 -0.021699585 -1.0413064 0.07024591 0.57965475 -0.059910405
// expected: 3x2x2xf32=0.2911237 0.6955958 0.5803107 0.6586865 -0.07768719 -0.11775741 0.102994815 0.8655229 -0.08741556 -0.46180952 0.15921001 0.93974376
// expected: 1x2x2xf32=-0.08741556 -0.46180952 0.15921001 0.93974376
// expected: 1x2x2xf32=-0.87185055 -0.5877822 0.77296764 2.0147746
func.func @sample(%arg0: !torch.vtensor<[3,2,3],f32>, %arg1: !torch.vtensor<[1,2,2],f32>, %arg2: !torch.vtensor<[1,2,2],f32>, %arg3: !torch.vtensor<[8,3],f32>, %arg4: !torch.vtensor<[8,2],f32>, %arg5: !torch.vtensor<[8],f32>, %arg6: !torch.vtensor<[8],f32>) -> (!torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>) {
  %0 = torch.prim.ListConstruct %arg1, %arg2 : (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>) -> !torch.list<vtensor>
  %1 = torch.prim.ListConstruct %arg3, %arg4, %arg5, %arg6 : (!torch.vtensor<[8,3],f32>, !torch.vtensor<[8,2],f32>, !torch.vtensor<[8],f32>, !torch.vtensor<[8],f32>) -> !torch.list<vtensor>
  %true = torch.constant.bool true
  %int1 = torch.constant.int 1
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %false_0 = torch.constant.bool false
  %false_1 = torch.constant.bool false
  %2:3 = torch.operator "torch.aten.lstm.input"(%arg0, %0, %1, %true, %int1, %float0.000000e00, %false, %false_0, %false_1) : (!torch.vtensor<[3,2,3],f32>, !torch.list<vtensor>, !torch.list<vtensor>, !torch.bool, !torch.int, !torch.float, !torch.bool, !torch.bool, !torch.bool) -> (!torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>) 
  return %2#0, %2#1, %2#2 : !torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[1,2,2],f32>
}
// -----
// lstm_cell/float32/1/whole
// input: 2x3xf32=-0.26686057 2.1784658 0.1021373 -0.2590097 -0.1549004 -1.3705889
// input: 2x2xf32=0.046130463 0.40240282 -1.0115291 0.21673824
// input: 2x2xf32=-0.6122731 0.50361073 0.2309668 0.6930773
// input: 8x3xf32=0.971685 -0.51500916 1.4255266 0.79868543 -1.4948758 0.8809611 -1.1786475 -0.933995 -1.517266 0.38774267 -1.1848555 0.6896739 -0.28333244 -0.5659511 0.3566185 -0.45348826 0.0323107 -1.6592768 -1.8773292 0.737246 0.39101982 0.5157877 -1.0042479 0.98596495
// input: 8x2xf32=0.31467846 -1.0369008 0.21004197 0.61442745 -0.05519422 -0.61254483 0.7500115 -0.73458743 0.7669646 -0.11378122 -0.94281924 0.7540221 0.13648999 -2.3331661 1.530786 0.26799256
// expected: 2x2xf32=-0.15025441 0.004400504 0.048960842 0.01742693
// expected: 2x2xf32=-0.1973868 0.038472593 0.16011421 0.32023507
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>, %arg1: !torch.vtensor<[2,2],f32>, %arg2: !torch.vtensor<[2,2],f32>, %arg3: !torch.vtensor<[8,3],f32>, %arg4: !torch.vtensor<[8,2],f32>) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>) {
  %0 = torch.prim.ListConstruct %arg1, %arg2 : (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>) -> !torch.list<vtensor>
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %1:2 = torch.operator "torch.aten.lstm_cell"(%arg0, %0, %arg3, %arg4, %none, %none_0) : (!torch.vtensor<[2,3],f32>, !torch.list<vtensor>, !torch.vtensor<[8,3],f32>, !torch.vtensor<[8,2],f32>, !torch.none, !torch.none) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>) 
  return %1#0, %1#1 : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],f32>
}
// -----
// lt/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=0 0 1 0 1 1 1 0 0 0 0 0 1 1 0 1 1 1 1 1 1 1 1 1 0 1 0 0 1 1 0 1 1 0 1 0 1 1 1 0 0 0 1 0 0 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.lt.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// mH/bool/0/core
// input: 1x2x3xi1=1 1 0 1 0 0
// expected: 1x3x2xi1=1 1 1 0 0 0
func.func @sample(%arg0: !torch.vtensor<[1,2,3],i1>) -> !torch.vtensor<[1,3,2],i1> {
  %int-2 = torch.constant.int -2
  %int-1 = torch.constant.int -1
  %0 = torch.aten.transpose.int %arg0, %int-2, %int-1 : !torch.vtensor<[1,2,3],i1>, !torch.int, !torch.int -> !torch.vtensor<[1,3,2],i1>
  return %0 : !torch.vtensor<[1,3,2],i1>
}
// -----
// mH/bool/0/whole
// input: 1x2x3xi1=1 1 0 1 0 0
// expected: 1x3x2xi1=1 1 1 0 0 0
func.func @sample(%arg0: !torch.vtensor<[1,2,3],i1>) -> !torch.vtensor<[1,3,2],i1> {
  %0 = torch.operator "torch.aten.mH"(%arg0) : (!torch.vtensor<[1,2,3],i1>) -> !torch.vtensor<[1,3,2],i1> 
  return %0 : !torch.vtensor<[1,3,2],i1>
}
// -----
// mT/bool/0/whole
// input: 1x2x3xi1=1 1 0 1 0 0
// expected: 1x3x2xi1=1 1 1 0 0 0
func.func @sample(%arg0: !torch.vtensor<[1,2,3],i1>) -> !torch.vtensor<[1,3,2],i1> {
  %0 = torch.operator "torch.aten.mT"(%arg0) : (!torch.vtensor<[1,2,3],i1>) -> !torch.vtensor<[1,3,2],i1> 
  return %0 : !torch.vtensor<[1,3,2],i1>
}
// -----
// masked.cumprod/int64/2/core
// input: i64=1
// input: 5x5xi1=0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// expected: 5x5xi64=1 6 54 54 54 5 5 5 30 30 1 1 1 1 8 -4 0 0 0 0 1 2 2 -4 -4
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[5,5],i1>, %arg2: !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[5,5],si64> {
  %0 = torch.operator "torch.aten.lift_fresh"(%arg0) : (!torch.vtensor<[],si64>) -> !torch.vtensor<[],si64> 
  %1 = torch.aten.where.self %arg1, %arg2, %0 : !torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[5,5],si64>
  %int1 = torch.constant.int 1
  %int4 = torch.constant.int 4
  %2 = torch.aten.cumprod %1, %int1, %int4 : !torch.vtensor<[5,5],si64>, !torch.int, !torch.int -> !torch.vtensor<[5,5],si64>
  return %2 : !torch.vtensor<[5,5],si64>
}
// -----
// masked.cumsum/int64/1/core
// input: i64=0
// input: 5x5xi1=0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// expected: 5x5xi64=0 6 9 0 0 5 6 9 6 0 6 6 9 6 8 2 6 9 9 3 2 8 9 7 3
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[5,5],i1>, %arg2: !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[5,5],si64> {
  %0 = torch.operator "torch.aten.lift_fresh"(%arg0) : (!torch.vtensor<[],si64>) -> !torch.vtensor<[],si64> 
  %1 = torch.aten.where.self %arg1, %arg2, %0 : !torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[5,5],si64>
  %int0 = torch.constant.int 0
  %int4 = torch.constant.int 4
  %2 = torch.aten.cumsum %1, %int0, %int4 : !torch.vtensor<[5,5],si64>, !torch.int, !torch.int -> !torch.vtensor<[5,5],si64>
  return %2 : !torch.vtensor<[5,5],si64>
}
// -----
// masked.normalize/float32/19/core
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// expected: 5x5xf32=-4.6533146 -1.555605 -7.537665 -1.0308962 -2.620769 1.9822121 -7.107197 -1.0 1.3435655 -1.0 2.8028123 1.0 8.626612 2.479885 -1.3096358 1.7951626 -3.4302895 4.919229 -2.0194838 1.3722986 1.0 -3.1027849 -7.6974864 1.0 2.767987
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %float-Inf = torch.constant.float 0xFFF0000000000000
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %int6 = torch.constant.int 6
  %1 = torch.aten.linalg_vector_norm %arg0, %float-Inf, %0, %true, %int6 : !torch.vtensor<[5,5],f32>, !torch.float, !torch.list<int>, !torch.bool, !torch.int -> !torch.vtensor<[1,5],f32>
  %2 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %float9.999990e-13 = torch.constant.float 9.9999999999999998E-13
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %false = torch.constant.bool false
  %3 = torch.aten.new_full %1, %2, %float9.999990e-13, %none, %none_0, %none_1, %false : !torch.vtensor<[1,5],f32>, !torch.list<int>, !torch.float, !torch.none, !torch.none, !torch.none, !torch.bool -> !torch.vtensor<[],f32>
  %4 = torch.aten.maximum %1, %3 : !torch.vtensor<[1,5],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[1,5],f32>
  %5 = torch.aten.div.Tensor %arg0, %4 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[1,5],f32> -> !torch.vtensor<[5,5],f32>
  return %5 : !torch.vtensor<[5,5],f32>
}
// -----
// masked.prod/int64/18/core
// input: 3x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8
// expected: 1x5xi64=-40 -150 126 0 0
func.func @sample(%arg0: !torch.vtensor<[3,5],si64>) -> !torch.vtensor<[1,5],si64> {
  %int0 = torch.constant.int 0
  %true = torch.constant.bool true
  %none = torch.constant.none
  %0 = torch.aten.prod.dim_int %arg0, %int0, %true, %none : !torch.vtensor<[3,5],si64>, !torch.int, !torch.bool, !torch.none -> !torch.vtensor<[1,5],si64>
  return %0 : !torch.vtensor<[1,5],si64>
}
// -----
// masked.std/int64/11/core
// input: 5xi64=-8 6 9 0 0
// expected: f32=5.8514953
func.func @sample(%arg0: !torch.vtensor<[5],si64>) -> !torch.vtensor<[],f32> {
  %int5 = torch.constant.int 5
  %0 = torch.prim.ListConstruct %int5 : (!torch.int) -> !torch.list<int>
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %1 = torch.aten.ones %0, %int4, %none, %cpu, %false : !torch.list<int>, !torch.int, !torch.none, !torch.Device, !torch.bool -> !torch.vtensor<[5],si64>
  %2 = torch.aten.detach %1 : !torch.vtensor<[5],si64> -> !torch.vtensor<[5],si64>
  %int0 = torch.constant.int 0
  %3 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %int4_0 = torch.constant.int 4
  %4 = torch.aten.sum.dim_IntList %2, %3, %true, %int4_0 : !torch.vtensor<[5],si64>, !torch.list<int>, !torch.bool, !torch.int -> !torch.vtensor<[1],si64>
  %int0_1 = torch.constant.int 0
  %5 = torch.prim.ListConstruct %int0_1 : (!torch.int) -> !torch.list<int>
  %true_2 = torch.constant.bool true
  %int6 = torch.constant.int 6
  %6 = torch.aten.sum.dim_IntList %arg0, %5, %true_2, %int6 : !torch.vtensor<[5],si64>, !torch.list<int>, !torch.bool, !torch.int -> !torch.vtensor<[1],f32>
  %7 = torch.aten.div.Tensor %6, %4 : !torch.vtensor<[1],f32>, !torch.vtensor<[1],si64> -> !torch.vtensor<[1],f32>
  %int1 = torch.constant.int 1
  %8 = torch.aten.sub.Tensor %arg0, %7, %int1 : !torch.vtensor<[5],si64>, !torch.vtensor<[1],f32>, !torch.int -> !torch.vtensor<[5],f32>
  %9 = torch.aten.mul.Tensor %8, %8 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %int0_3 = torch.constant.int 0
  %10 = torch.prim.ListConstruct %int0_3 : (!torch.int) -> !torch.list<int>
  %false_4 = torch.constant.bool false
  %int6_5 = torch.constant.int 6
  %11 = torch.aten.sum.dim_IntList %9, %10, %false_4, %int6_5 : !torch.vtensor<[5],f32>, !torch.list<int>, !torch.bool, !torch.int -> !torch.vtensor<[],f32>
  %12 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %13 = torch.aten.view %4, %12 : !torch.vtensor<[1],si64>, !torch.list<int> -> !torch.vtensor<[],si64>
  %14 = torch.aten.div.Tensor %11, %13 : !torch.vtensor<[],f32>, !torch.vtensor<[],si64> -> !torch.vtensor<[],f32>
  %15 = torch.aten.sqrt %14 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  return %15 : !torch.vtensor<[],f32>
}
// -----
// masked.var/int64/9/whole
// input: 5xi64=-4 -6 -6 -5 4
// expected: 1xf32=17.8
func.func @sample(%arg0: !torch.vtensor<[5],si64>) -> !torch.vtensor<[1],f32> {
  %int5 = torch.constant.int 5
  %0 = torch.prim.ListConstruct %int5 : (!torch.int) -> !torch.list<int>
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %1 = torch.aten.ones %0, %int4, %none, %cpu, %false : !torch.list<int>, !torch.int, !torch.none, !torch.Device, !torch.bool -> !torch.vtensor<[5],si64>
  %2 = torch.aten.detach %1 : !torch.vtensor<[5],si64> -> !torch.vtensor<[5],si64>
  %int0 = torch.constant.int 0
  %3 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %int4_0 = torch.constant.int 4
  %4 = torch.aten.sum.dim_IntList %2, %3, %true, %int4_0 : !torch.vtensor<[5],si64>, !torch.list<int>, !torch.bool, !torch.int -> !torch.vtensor<[1],si64>
  %int0_1 = torch.constant.int 0
  %5 = torch.prim.ListConstruct %int0_1 : (!torch.int) -> !torch.list<int>
  %true_2 = torch.constant.bool true
  %int6 = torch.constant.int 6
  %6 = torch.aten.sum.dim_IntList %arg0, %5, %true_2, %int6 : !torch.vtensor<[5],si64>, !torch.list<int>, !torch.bool, !torch.int -> !torch.vtensor<[1],f32>
  %7 = torch.operator "torch.aten.divide.Tensor"(%6, %4) : (!torch.vtensor<[1],f32>, !torch.vtensor<[1],si64>) -> !torch.vtensor<[1],f32> 
  %int1 = torch.constant.int 1
  %8 = torch.operator "torch.aten.subtract.Tensor"(%arg0, %7, %int1) : (!torch.vtensor<[5],si64>, !torch.vtensor<[1],f32>, !torch.int) -> !torch.vtensor<[5],f32> 
  %9 = torch.aten.mul.Tensor %8, %8 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %int0_3 = torch.constant.int 0
  %10 = torch.prim.ListConstruct %int0_3 : (!torch.int) -> !torch.list<int>
  %true_4 = torch.constant.bool true
  %int6_5 = torch.constant.int 6
  %11 = torch.aten.sum.dim_IntList %9, %10, %true_4, %int6_5 : !torch.vtensor<[5],f32>, !torch.list<int>, !torch.bool, !torch.int -> !torch.vtensor<[1],f32>
  %int6_6 = torch.constant.int 6
  %false_7 = torch.constant.bool false
  %false_8 = torch.constant.bool false
  %none_9 = torch.constant.none
  %12 = torch.aten.to.dtype %4, %int6_6, %false_7, %false_8, %none_9 : !torch.vtensor<[1],si64>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1],f32>
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %13 = torch.prim.NumToTensor.Scalar %float1.000000e00 : !torch.float -> !torch.vtensor<[],f32>
  %int1_10 = torch.constant.int 1
  %14 = torch.operator "torch.aten.subtract.Tensor"(%12, %13, %int1_10) : (!torch.vtensor<[1],f32>, !torch.vtensor<[],f32>, !torch.int) -> !torch.vtensor<[1],f32> 
  %15 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %none_11 = torch.constant.none
  %none_12 = torch.constant.none
  %none_13 = torch.constant.none
  %false_14 = torch.constant.bool false
  %16 = torch.aten.new_zeros %14, %15, %none_11, %none_12, %none_13, %false_14 : !torch.vtensor<[1],f32>, !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.bool -> !torch.vtensor<[],f32>
  %17 = torch.aten.maximum %14, %16 : !torch.vtensor<[1],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[1],f32>
  %18 = torch.operator "torch.aten.divide.Tensor"(%11, %17) : (!torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>) -> !torch.vtensor<[1],f32> 
  %int6_15 = torch.constant.int 6
  %false_16 = torch.constant.bool false
  %false_17 = torch.constant.bool false
  %none_18 = torch.constant.none
  %19 = torch.aten.to.dtype %18, %int6_15, %false_16, %false_17, %none_18 : !torch.vtensor<[1],f32>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[1],f32>
  return %19 : !torch.vtensor<[1],f32>
}
// -----
// masked_fill/bool/6/whole
// input: 5xi1=1 1 0 1 0
// input: 5x5xi1=1 0 0 0 0 1 0 0 0 1 1 0 1 0 0 0 0 0 1 1 1 0 0 1 0
// input: i1=1
// expected: 5x5xi1=1 1 0 1 0 1 1 0 1 1 1 1 1 1 0 1 1 0 1 1 1 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[5],i1>, %arg1: !torch.vtensor<[5,5],i1>, %arg2: !torch.vtensor<[],i1>) -> !torch.vtensor<[5,5],i1> {
  %0 = torch.aten.masked_fill.Tensor %arg0, %arg1, %arg2 : !torch.vtensor<[5],i1>, !torch.vtensor<[5,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[5,5],i1>
  return %0 : !torch.vtensor<[5,5],i1>
}
// -----
// masked_scatter/bool/2/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// input: i1=0
// input: 5x5xi1=1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1
// expected: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>, %arg1: !torch.vtensor<[],i1>, %arg2: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> {
  %0 = torch.aten.masked_scatter %arg0, %arg1, %arg2 : !torch.vtensor<[5,5],i1>, !torch.vtensor<[],i1>, !torch.vtensor<[5,5],i1> -> !torch.vtensor<[5,5],i1>
  return %0 : !torch.vtensor<[5,5],i1>
}
// -----
// masked_select/bool/2/whole
// input: 10xi1=1 1 0 1 0 0 0 1 1 1
// input: 10x10xi1=1 0 0 0 0 0 1 0 1 0 0 1 1 0 0 0 0 0 1 0 1 1 0 1 0 0 0 1 0 1 1 1 1 1 0 1 1 0 1 0 0 0 0 0 0 1 1 1 1 0 0 0 0 0 1 1 0 1 1 1 1 1 1 0 1 0 1 1 1 1 1 0 1 1 1 0 0 1 1 0 1 0 0 0 0 0 1 0 1 1 0 0 0 1 1 0 0 1 1 0
// expected: 49xi1=1 0 1 1 0 1 1 1 1 1 1 1 1 0 1 0 0 1 0 0 1 1 0 0 1 1 1 1 1 0 0 0 1 1 1 1 0 1 0 1 1 1 0 1 1 1 0 1 1
func.func @sample(%arg0: !torch.vtensor<[10],i1>, %arg1: !torch.vtensor<[10,10],i1>) -> !torch.vtensor<[49],i1> {
  %0 = torch.aten.masked_select %arg0, %arg1 : !torch.vtensor<[10],i1>, !torch.vtensor<[10,10],i1> -> !torch.vtensor<[49],i1>
  return %0 : !torch.vtensor<[49],i1>
}
// -----
// math_attention/float32/1/whole
// input: 1x2x2x2xf32=0.046130463 0.40240282 -1.0115291 0.21673824 -0.6122731 0.50361073 0.2309668 0.6930773
// input: 1x1x3x2xf32=-0.26686057 2.1784658 0.1021373 -0.2590097 -0.1549004 -1.3705889
// input: 1x1x3x2xf32=-0.13192043 0.8848398 -0.2610768 0.61041707 -0.009842321 -1.4473404
// expected: 1x2x2x2xf32=-0.14298171 0.35505164 -0.13330832 0.20927724 -0.14012589 0.43861794 -0.14505287 0.5479919
// expected: 1x2x2x3xf32=0.5343454 0.27029535 0.19535924 0.48439857 0.25606173 0.25953972 0.6146261 0.21991877 0.16545513 0.66643107 0.21435714 0.11921185
func.func @sample(%arg0: !torch.vtensor<[1,2,2,2],f32>, %arg1: !torch.vtensor<[1,1,3,2],f32>, %arg2: !torch.vtensor<[1,1,3,2],f32>) -> (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2,3],f32>) {
  %none = torch.constant.none
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %true = torch.constant.bool true
  %0:2 = torch.operator "torch.aten._scaled_dot_product_attention_math"(%arg0, %arg1, %arg2, %none, %float0.000000e00, %false, %none_0, %none_1, %true) : (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.vtensor<[1,1,3,2],f32>, !torch.none, !torch.float, !torch.bool, !torch.none, !torch.none, !torch.bool) -> (!torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2,3],f32>) 
  return %0#0, %0#1 : !torch.vtensor<[1,2,2,2],f32>, !torch.vtensor<[1,2,2,3],f32>
}
// -----
// matmul/int64/2/whole
// input: 10xi64=-8 6 9 0 0 5 5 7 6 5
// input: 10x5xi64=1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9
// expected: 5xi64=71 104 -6 64 -80
func.func @sample(%arg0: !torch.vtensor<[10],si64>, %arg1: !torch.vtensor<[10,5],si64>) -> !torch.vtensor<[5],si64> {
  %0 = torch.aten.matmul %arg0, %arg1 : !torch.vtensor<[10],si64>, !torch.vtensor<[10,5],si64> -> !torch.vtensor<[5],si64>
  return %0 : !torch.vtensor<[5],si64>
}
// -----
// max.binary/int64/3/whole
// input: 10x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=1
// expected: 10x5xi64=1 6 9 1 1 5 5 7 6 5 1 1 2 1 8 1 1 1 3 1 9 2 1 1 1 1 1 1 1 1 1 1 2 1 1 6 9 9 2 5 9 1 7 8 1 1 1 4 7 5
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],si64> {
  %0 = torch.aten.max.other %arg0, %arg1 : !torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[10,5],si64>
  return %0 : !torch.vtensor<[10,5],si64>
}
// -----
// max.reduction_no_dim/bool/1/whole
// input: i1=1
// expected: i1=1
func.func @sample(%arg0: !torch.vtensor<[],i1>) -> !torch.vtensor<[],i1> {
  %0 = torch.aten.max %arg0 : !torch.vtensor<[],i1> -> !torch.vtensor<[],i1>
  return %0 : !torch.vtensor<[],i1>
}
// -----
// max.reduction_with_dim/int64/0/whole
// input: 5x5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4 1 2 -8 8 5 5 -7 -8 7 0 6 -6 8 5 -2 -4 8 -7 1 -4 0 -8 4 0 -9
// expected: 5x5xi64=9 6 9 6 8 9 9 9 8 5 5 6 3 7 7 5 4 5 7 4 6 8 8 8 5
// expected: 5x5xi64=4 0 0 1 2 3 2 2 3 2 4 1 2 3 0 0 4 4 1 4 2 3 2 0 0
func.func @sample(%arg0: !torch.vtensor<[5,5,5],si64>) -> (!torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>) {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %values, %indices = torch.aten.max.dim %arg0, %int1, %false : !torch.vtensor<[5,5,5],si64>, !torch.int, !torch.bool -> !torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>
  return %values, %indices : !torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>
}
// -----
// mean/float32/14/whole
// input: 3x2x1x2xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// expected: 1x2x1x2xf32=-4.4334836 -0.39596847 -2.4279022 -0.6129374
func.func @sample(%arg0: !torch.vtensor<[3,2,1,2],f32>) -> !torch.vtensor<[1,2,1,2],f32> {
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %1 = torch.aten.mean.dim %arg0, %0, %true, %none : !torch.vtensor<[3,2,1,2],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,2,1,2],f32>
  return %1 : !torch.vtensor<[1,2,1,2],f32>
}
// -----
// mean/float32/9/grad
// input: 3x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022
// expected: 3x5xf32=0.33226743 -0.32360843 0.33328515 -0.18730634 0.08999453 0.33226743 -0.32360843 0.33328515 -0.18730634 0.08999453 0.33226743 -0.32360843 0.33328515 -0.18730634 0.08999453
func.func @sample(%arg0: !torch.vtensor<[3,5],f32>) -> !torch.vtensor<[3,5],f32> {
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %1 = torch.aten.mean.dim %arg0, %0, %true, %none : !torch.vtensor<[3,5],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[1,5],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[1,5],f32> -> !torch.vtensor<[1,5],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[1,5],f32> -> !torch.vtensor<[1,5],f32>
  %int3 = torch.constant.int 3
  %int5 = torch.constant.int 5
  %4 = torch.prim.ListConstruct %int3, %int5 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %5 = torch.aten.expand %3, %4, %false : !torch.vtensor<[1,5],f32>, !torch.list<int>, !torch.bool -> !torch.vtensor<[3,5],f32>
  %int3_0 = torch.constant.int 3
  %6 = torch.aten.div.Scalar %5, %int3_0 : !torch.vtensor<[3,5],f32>, !torch.int -> !torch.vtensor<[3,5],f32>
  return %6 : !torch.vtensor<[3,5],f32>
}
// -----
// median/float32/0/whole
// input: f32=-8.478374
// expected: f32=-8.478374
func.func @sample(%arg0: !torch.vtensor<[],f32>) -> !torch.vtensor<[],f32> {
  %0 = torch.operator "torch.aten.median"(%arg0) : (!torch.vtensor<[],f32>) -> !torch.vtensor<[],f32> 
  return %0 : !torch.vtensor<[],f32>
}
// -----
// median/float32/7/whole
// input: 3x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022
// expected: 1x5xf32=3.6116052 -1.7658259 -0.57349384 3.1285105 -3.973022
// expected: 1x5xi64=1 0 1 1 2
func.func @sample(%arg0: !torch.vtensor<[3,5],f32>) -> (!torch.vtensor<[1,5],f32>, !torch.vtensor<[1,5],si64>) {
  %int0 = torch.constant.int 0
  %true = torch.constant.bool true
  %0:2 = torch.operator "torch.aten.median.dim"(%arg0, %int0, %true) : (!torch.vtensor<[3,5],f32>, !torch.int, !torch.bool) -> (!torch.vtensor<[1,5],f32>, !torch.vtensor<[1,5],si64>) 
  return %0#0, %0#1 : !torch.vtensor<[1,5],f32>, !torch.vtensor<[1,5],si64>
}
// -----
// meshgrid.list_of_tensors/bool/2/whole
// input: 3xi1=1 1 0
// expected: 3xi1=1 1 0
func.func @sample(%arg0: !torch.vtensor<[3],i1>) -> !torch.vtensor<[3],i1> {
  %0 = torch.prim.ListConstruct %arg0 : (!torch.vtensor<[3],i1>) -> !torch.list<vtensor>
  %str = torch.constant.str "xy"
  %1 = torch.aten.meshgrid.indexing %0, %str : !torch.list<vtensor>, !torch.str -> !torch.list<vtensor>
  %2 = torch.prim.ListUnpack %1 : !torch.list<vtensor> -> !torch.vtensor<[3],i1>
  return %2 : !torch.vtensor<[3],i1>
}
// -----
// min.binary/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.min.other %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// min.reduction_no_dim/bool/1/whole
// input: i1=1
// expected: i1=1
func.func @sample(%arg0: !torch.vtensor<[],i1>) -> !torch.vtensor<[],i1> {
  %0 = torch.aten.min %arg0 : !torch.vtensor<[],i1> -> !torch.vtensor<[],i1>
  return %0 : !torch.vtensor<[],i1>
}
// -----
// min.reduction_with_dim/int64/0/whole
// input: 5x5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4 1 2 -8 8 5 5 -7 -8 7 0 6 -6 8 5 -2 -4 8 -7 1 -4 0 -8 4 0 -9
// expected: 5x5xi64=-8 -5 -6 -2 -5 -7 -7 -4 -6 -7 -6 -5 -9 -5 -9 -5 -9 -6 -3 -8 -4 -8 -8 0 -9
// expected: 5x5xi64=0 2 3 4 3 4 0 0 0 0 2 4 4 1 1 4 3 3 2 3 3 4 0 4 4
func.func @sample(%arg0: !torch.vtensor<[5,5,5],si64>) -> (!torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>) {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %values, %indices = torch.aten.min.dim %arg0, %int1, %false : !torch.vtensor<[5,5,5],si64>, !torch.int, !torch.bool -> !torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>
  return %values, %indices : !torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>
}
// -----
// minimum/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.minimum %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// movedim/bool/0/core
// input: 4x3x2x1xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0
// expected: 1x2x3x4xi1=1 0 0 0 0 1 1 0 0 1 0 0 1 1 0 0 1 1 0 0 0 1 0 0
func.func @sample(%arg0: !torch.vtensor<[4,3,2,1],i1>) -> !torch.vtensor<[1,2,3,4],i1> {
  %int3 = torch.constant.int 3
  %int2 = torch.constant.int 2
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int3, %int2, %int1, %int0 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.permute %arg0, %0 : !torch.vtensor<[4,3,2,1],i1>, !torch.list<int> -> !torch.vtensor<[1,2,3,4],i1>
  return %1 : !torch.vtensor<[1,2,3,4],i1>
}
// -----
// movedim/bool/0/whole
// input: 4x3x2x1xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0
// expected: 1x2x3x4xi1=1 0 0 0 0 1 1 0 0 1 0 0 1 1 0 0 1 1 0 0 0 1 0 0
func.func @sample(%arg0: !torch.vtensor<[4,3,2,1],i1>) -> !torch.vtensor<[1,2,3,4],i1> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int0, %int1, %int2, %int3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int3_0 = torch.constant.int 3
  %int2_1 = torch.constant.int 2
  %int1_2 = torch.constant.int 1
  %int0_3 = torch.constant.int 0
  %1 = torch.prim.ListConstruct %int3_0, %int2_1, %int1_2, %int0_3 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %2 = torch.operator "torch.aten.movedim.intlist"(%arg0, %0, %1) : (!torch.vtensor<[4,3,2,1],i1>, !torch.list<int>, !torch.list<int>) -> !torch.vtensor<[1,2,3,4],i1> 
  return %2 : !torch.vtensor<[1,2,3,4],i1>
}
// -----
// mv/int64/0/whole
// input: 5x10xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: 10xi64=1 -1 -2 -3 7 -2 6 -1 -5 -9
// expected: 5xi64=-94 105 62 -46 -159
func.func @sample(%arg0: !torch.vtensor<[5,10],si64>, %arg1: !torch.vtensor<[10],si64>) -> !torch.vtensor<[5],si64> {
  %0 = torch.aten.mv %arg0, %arg1 : !torch.vtensor<[5,10],si64>, !torch.vtensor<[10],si64> -> !torch.vtensor<[5],si64>
  return %0 : !torch.vtensor<[5],si64>
}
// -----
// nan_to_num/bool/0/whole
// input: 20xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0
// expected: 20xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[20],i1>) -> !torch.vtensor<[20],i1> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %0 = torch.aten.nan_to_num %arg0, %none, %none_0, %none_1 : !torch.vtensor<[20],i1>, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[20],i1>
  return %0 : !torch.vtensor<[20],i1>
}
// -----
// nanmean/float32/18/whole
// input: 3x2x1x2xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// expected: 1x2x1x2xf32=-4.4334836 -0.39596847 -2.4279022 -0.6129374
func.func @sample(%arg0: !torch.vtensor<[3,2,1,2],f32>) -> !torch.vtensor<[1,2,1,2],f32> {
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %1 = torch.operator "torch.aten.nanmean"(%arg0, %0, %true, %none) : (!torch.vtensor<[3,2,1,2],f32>, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[1,2,1,2],f32> 
  return %1 : !torch.vtensor<[1,2,1,2],f32>
}
// -----
// nansum/int64/12/whole
// input: 3x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8
// expected: 1x5xi64=-2 6 18 5 13
func.func @sample(%arg0: !torch.vtensor<[3,5],si64>) -> !torch.vtensor<[1,5],si64> {
  %int0 = torch.constant.int 0
  %0 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %1 = torch.operator "torch.aten.nansum"(%arg0, %0, %true, %none) : (!torch.vtensor<[3,5],si64>, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[1,5],si64> 
  return %1 : !torch.vtensor<[1,5],si64>
}
// -----
// narrow/bool/0/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 5x2x5xi1=1 1 0 0 1 0 0 0 0 0 1 0 0 0 1 1 1 0 1 1 0 1 0 0 1 1 1 0 0 0 0 0 0 0 0 0 1 1 1 0 1 1 0 0 0 0 0 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> !torch.vtensor<[5,2,5],i1> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.aten.narrow %arg0, %int1, %int2, %int2_0 : !torch.vtensor<[5,5,5],i1>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[5,2,5],i1>
  return %0 : !torch.vtensor<[5,2,5],i1>
}
// -----
// narrow/bool/1/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// input: i64=2
// expected: 5x2x5xi1=1 1 0 0 1 0 0 0 0 0 1 0 0 0 1 1 1 0 1 1 0 1 0 0 1 1 1 0 0 0 0 0 0 0 0 0 1 1 1 0 1 1 0 0 0 0 0 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[5,2,5],i1> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.aten.narrow.Tensor %arg0, %int1, %arg1, %int2 : !torch.vtensor<[5,5,5],i1>, !torch.int, !torch.vtensor<[],si64>, !torch.int -> !torch.vtensor<[5,2,5],i1>
  return %0 : !torch.vtensor<[5,2,5],i1>
}
// -----
// narrow/bool/3/core
// input: i64=2
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 5x5x2xi1=0 1 1 1 0 0 0 0 0 0 1 0 0 1 0 0 0 1 0 1 1 1 1 1 0 0 0 0 1 1 0 1 1 0 0 0 1 1 0 1 0 1 0 0 0 0 1 1 1 0
func.func @sample(%arg0: !torch.vtensor<[],si64>, %arg1: !torch.vtensor<[5,5,5],i1>) -> !torch.vtensor<[5,5,2],i1> {
  %0 = torch.aten.Int.Tensor %arg0 : !torch.vtensor<[],si64> -> !torch.int
  %int-1 = torch.constant.int -1
  %int2 = torch.constant.int 2
  %int4 = torch.constant.int 4
  %int1 = torch.constant.int 1
  %1 = torch.aten.slice.Tensor %arg1, %int-1, %int2, %int4, %int1 : !torch.vtensor<[5,5,5],i1>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[5,5,2],i1>
  return %1 : !torch.vtensor<[5,5,2],i1>
}
// -----
// narrow_copy/bool/0/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 5x2x5xi1=1 1 0 0 1 0 0 0 0 0 1 0 0 0 1 1 1 0 1 1 0 1 0 0 1 1 1 0 0 0 0 0 0 0 0 0 1 1 1 0 1 1 0 0 0 0 0 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> !torch.vtensor<[5,2,5],i1> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.operator "torch.aten.narrow_copy"(%arg0, %int1, %int2, %int2_0) : (!torch.vtensor<[5,5,5],i1>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[5,2,5],i1> 
  return %0 : !torch.vtensor<[5,2,5],i1>
}
// -----
// native_batch_norm/float32/9/whole
// input: 1x2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// expected: 1x2x3xf32=-1.3096466 1.1170108 0.19263585 -0.03261181 -1.208113 1.2407248
// expected: 2xf32=-4.855668 -2.2464793
// expected: 2xf32=0.36151063 0.21179701
func.func @sample(%arg0: !torch.vtensor<[1,2,3],f32>) -> (!torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %none_2 = torch.constant.none
  %true = torch.constant.bool true
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %float1.000000e-05 = torch.constant.float 1.000000e-05
  %result0, %result1, %result2 = torch.aten.native_batch_norm %arg0, %none, %none_0, %none_1, %none_2, %true, %float5.000000e-01, %float1.000000e-05 : !torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.bool, !torch.float, !torch.float -> !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
  return %result0, %result1, %result2 : !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
}
// -----
// native_layer_norm/float32/3/grad
// input: 1x2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// expected: 1x2x3xf32=-0.08927241 0.08934011 0.088446744 0.097486876 -0.057685345 -0.12831602
func.func @sample(%arg0: !torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,3],f32> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int1, %int2, %int3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %result0, %result1, %result2 = torch.aten.native_layer_norm %arg0, %0, %none, %none_0, %float5.000000e-01 : !torch.vtensor<[1,2,3],f32>, !torch.list<int>, !torch.none, !torch.none, !torch.float -> !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>
  %1 = torch.aten.detach %result0 : !torch.vtensor<[1,2,3],f32> -> !torch.vtensor<[1,2,3],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[1,2,3],f32> -> !torch.vtensor<[1,2,3],f32>
  %int1_1 = torch.constant.int 1
  %int2_2 = torch.constant.int 2
  %int3_3 = torch.constant.int 3
  %3 = torch.prim.ListConstruct %int1_1, %int2_2, %int3_3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %none_4 = torch.constant.none
  %none_5 = torch.constant.none
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %false_6 = torch.constant.bool false
  %4 = torch.prim.ListConstruct %true, %false, %false_6 : (!torch.bool, !torch.bool, !torch.bool) -> !torch.list<bool>
  %result0_7, %result1_8, %result2_9 = torch.aten.native_layer_norm_backward %2, %arg0, %3, %result1, %result2, %none_4, %none_5, %4 : !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.list<int>, !torch.vtensor<[1,1,1],f32>, !torch.vtensor<[1,1,1],f32>, !torch.none, !torch.none, !torch.list<bool> -> !torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none
  return %result0_7 : !torch.vtensor<[1,2,3],f32>
}
// -----
// ne/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: i1=1
// expected: 10x5xi1=0 0 1 0 1 1 1 0 0 0 0 0 1 1 0 1 1 1 1 1 1 1 1 1 0 1 0 0 1 1 0 1 1 0 1 0 1 1 1 0 0 0 1 0 0 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[10,5],i1> {
  %0 = torch.aten.ne.Tensor %arg0, %arg1 : !torch.vtensor<[10,5],i1>, !torch.vtensor<[],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// nn.functional.adaptive_avg_pool3d/float32/0/grad
// input: 0x8x8x8x8xf32
// expected: 0x8x8x8x8xf32
func.func @sample(%arg0: !torch.vtensor<[0,8,8,8,8],f32>) -> !torch.vtensor<[0,8,8,8,8],f32> {
  %int5 = torch.constant.int 5
  %int7 = torch.constant.int 7
  %int4 = torch.constant.int 4
  %0 = torch.prim.ListConstruct %int5, %int7, %int4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten._adaptive_avg_pool3d %arg0, %0 : !torch.vtensor<[0,8,8,8,8],f32>, !torch.list<int> -> !torch.vtensor<[0,8,5,7,4],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[0,8,5,7,4],f32> -> !torch.vtensor<[0,8,5,7,4],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[0,8,5,7,4],f32> -> !torch.vtensor<[0,8,5,7,4],f32>
  %4 = torch.aten._adaptive_avg_pool3d_backward %3, %arg0 : !torch.vtensor<[0,8,5,7,4],f32>, !torch.vtensor<[0,8,8,8,8],f32> -> !torch.vtensor<[0,8,8,8,8],f32>
  return %4 : !torch.vtensor<[0,8,8,8,8],f32>
}
// -----
// nn.functional.adaptive_avg_pool3d/float32/0/whole
// input: 0x8x8x8x8xf32
// expected: 0x8x5x7x4xf32
func.func @sample(%arg0: !torch.vtensor<[0,8,8,8,8],f32>) -> !torch.vtensor<[0,8,5,7,4],f32> {
  %int5 = torch.constant.int 5
  %int7 = torch.constant.int 7
  %int4 = torch.constant.int 4
  %0 = torch.prim.ListConstruct %int5, %int7, %int4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.adaptive_avg_pool3d %arg0, %0 : !torch.vtensor<[0,8,8,8,8],f32>, !torch.list<int> -> !torch.vtensor<[0,8,5,7,4],f32>
  return %1 : !torch.vtensor<[0,8,5,7,4],f32>
}
// -----
// nn.functional.adaptive_max_pool1d/float32/7/whole
// input: 4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994
// expected: 4x1xf32=-1.7658259 3.6116052 5.106745 5.7744465
func.func @sample(%arg0: !torch.vtensor<[4,4],f32>) -> !torch.vtensor<[4,1],f32> {
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %result0, %result1 = torch.aten.adaptive_max_pool1d %arg0, %0 : !torch.vtensor<[4,4],f32>, !torch.list<int> -> !torch.vtensor<[4,1],f32>, !torch.vtensor<[4,1],si64>
  return %result0 : !torch.vtensor<[4,1],f32>
}
// -----
// nn.functional.adaptive_max_pool2d/float32/9/grad
// input: 4x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526
// expected: 4x4x4xf32=0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.8733595 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 -0.51689345 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 -0.3491314 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.37600622 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[4,4,4],f32>) -> !torch.vtensor<[4,4,4],f32> {
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1, %int1_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %result0, %result1 = torch.aten.adaptive_max_pool2d %arg0, %0 : !torch.vtensor<[4,4,4],f32>, !torch.list<int> -> !torch.vtensor<[4,1,1],f32>, !torch.vtensor<[4,1,1],si64>
  %1 = torch.aten.detach %result0 : !torch.vtensor<[4,1,1],f32> -> !torch.vtensor<[4,1,1],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[4,1,1],f32> -> !torch.vtensor<[4,1,1],f32>
  %3 = torch.operator "torch.aten.adaptive_max_pool2d_backward"(%2, %arg0, %result1) : (!torch.vtensor<[4,1,1],f32>, !torch.vtensor<[4,4,4],f32>, !torch.vtensor<[4,1,1],si64>) -> !torch.vtensor<[4,4,4],f32> 
  return %3 : !torch.vtensor<[4,4,4],f32>
}
// -----
// nn.functional.adaptive_max_pool3d/float32/7/whole
// input: 4x4x3x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519 -1.8878138 3.9577925 4.6711516 0.5595957 2.609019 4.003563 -1.0514216 -2.4590802 6.872915 8.773388 4.1688128 -3.9342148 -7.8285956 -8.883143 0.06226051 -3.453124 -2.264795 -1.2656143 8.511414 8.530888 -0.84146476 -2.702526 4.3707314 -0.7181722 -8.563591 2.933708 8.61619 -7.134056 -1.9437636 1.9517877 -7.328783 -7.705446 6.7188015 -3.1868591 5.2499466 0.804579 2.1958847 -5.998164 -1.92216 5.936859 4.127968 -2.602128 1.1071697 6.890564 -7.885776 5.7811337 -2.7048607 -1.830922 4.2827387 -7.476827 -1.3596268 8.600601 3.2391686 -3.327921 -1.960388 7.097624 3.4002695 6.1008606 -5.7955594 2.5947282 1.6088233 1.5688359 8.356966 4.982142 6.2037253 3.9518101 3.7825584 -1.5654788 -7.943258 -7.602569 -5.6054306 -5.8269873 4.2368 2.7860856 -2.5662603 -6.8558335 8.860183 6.763072 4.280237 8.908514 -4.791671 -5.1253195 -5.2680798 -0.43572807 -7.9446483 7.124773 0.23152184 4.4819574 -4.9425397 -0.92719674 1.1837447 -2.4633484 8.4951 -4.1118693 2.794467 -6.106578 -1.0652694 -2.387696 3.8831198 6.2868824 2.188868 -0.81715536 -2.3046193 7.056263 -2.126597 6.497251 -4.004391 7.417506 8.963968 6.169381 5.161906 3.349812 -4.4252768 0.107412815 3.0989857 -2.3516922 1.6134077 5.2710867 -8.338795 -8.19182 -5.3852715 1.09787 -1.6682214 1.9394281 -2.140213 -5.8917413 1.1949295 6.095583 -5.403925 7.8891826 2.2150197 8.874296 -8.249293 -8.614899 3.0533762 -8.396015 -7.3754673 4.5763516 4.368869 -8.200987 6.476207 -1.7500169 6.681774 -5.281617
// expected: 4x1x1x1xf32=8.3972 8.773388 8.908514 8.963968
func.func @sample(%arg0: !torch.vtensor<[4,4,3,5],f32>) -> !torch.vtensor<[4,1,1,1],f32> {
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %int1_1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1, %int1_0, %int1_1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %result0, %result1 = torch.aten.adaptive_max_pool3d %arg0, %0 : !torch.vtensor<[4,4,3,5],f32>, !torch.list<int> -> !torch.vtensor<[4,1,1,1],f32>, !torch.vtensor<[4,1,1,1],si64>
  return %result0 : !torch.vtensor<[4,1,1,1],f32>
}
// -----
// nn.functional.avg_pool1d/int64/5/whole
// input: 1x2x9xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6
// expected: 1x2x3xi64=1 4 3 0 0 0
func.func @sample(%arg0: !torch.vtensor<[1,2,9],si64>) -> !torch.vtensor<[1,2,3],si64> {
  %int7 = torch.constant.int 7
  %0 = torch.prim.ListConstruct %int7 : (!torch.int) -> !torch.list<int>
  %int3 = torch.constant.int 3
  %1 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %int2 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %true = torch.constant.bool true
  %3 = torch.aten.avg_pool1d %arg0, %0, %1, %2, %false, %true : !torch.vtensor<[1,2,9],si64>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool -> !torch.vtensor<[1,2,3],si64>
  return %3 : !torch.vtensor<[1,2,3],si64>
}
// -----
// nn.functional.avg_pool2d/float32/4/grad
// input: 1x1x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994
// expected: 1x1x4x4xf32=-0.2666052 -0.2666052 -0.08546881 -0.08546881 -0.2666052 -0.2666052 -0.08546881 -0.08546881 -0.32053876 -0.32053876 0.4658442 0.4658442 -0.32053876 -0.32053876 0.4658442 0.4658442
func.func @sample(%arg0: !torch.vtensor<[1,1,4,4],f32>) -> !torch.vtensor<[1,1,4,4],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int0 = torch.constant.int 0
  %2 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %true = torch.constant.bool true
  %int-2 = torch.constant.int -2
  %3 = torch.aten.avg_pool2d %arg0, %0, %1, %2, %false, %true, %int-2 : !torch.vtensor<[1,1,4,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.int -> !torch.vtensor<[1,1,2,2],f32>
  %4 = torch.aten.detach %3 : !torch.vtensor<[1,1,2,2],f32> -> !torch.vtensor<[1,1,2,2],f32>
  %5 = torch.aten.cos %4 : !torch.vtensor<[1,1,2,2],f32> -> !torch.vtensor<[1,1,2,2],f32>
  %int2_1 = torch.constant.int 2
  %int2_2 = torch.constant.int 2
  %6 = torch.prim.ListConstruct %int2_1, %int2_2 : (!torch.int, !torch.int) -> !torch.list<int>
  %7 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int0_3 = torch.constant.int 0
  %8 = torch.prim.ListConstruct %int0_3 : (!torch.int) -> !torch.list<int>
  %false_4 = torch.constant.bool false
  %true_5 = torch.constant.bool true
  %int-2_6 = torch.constant.int -2
  %9 = torch.aten.avg_pool2d_backward %5, %arg0, %6, %7, %8, %false_4, %true_5, %int-2_6 : !torch.vtensor<[1,1,2,2],f32>, !torch.vtensor<[1,1,4,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.int -> !torch.vtensor<[1,1,4,4],f32>
  return %9 : !torch.vtensor<[1,1,4,4],f32>
}
// -----
// nn.functional.avg_pool3d/float32/7/grad
// input: 0x1x4x5x4xf32
// expected: 0x1x4x5x4xf32
func.func @sample(%arg0: !torch.vtensor<[0,1,4,5,4],f32>) -> !torch.vtensor<[0,1,4,5,4],f32> {
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int2, %int3, %int1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int2_0 = torch.constant.int 2
  %int1_1 = torch.constant.int 1
  %int2_2 = torch.constant.int 2
  %1 = torch.prim.ListConstruct %int2_0, %int1_1, %int2_2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %int0_3 = torch.constant.int 0
  %int0_4 = torch.constant.int 0
  %2 = torch.prim.ListConstruct %int0, %int0_3, %int0_4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %true = torch.constant.bool true
  %none = torch.constant.none
  %3 = torch.aten.avg_pool3d %arg0, %0, %1, %2, %false, %true, %none : !torch.vtensor<[0,1,4,5,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[0,1,2,3,2],f32>
  %4 = torch.aten.detach %3 : !torch.vtensor<[0,1,2,3,2],f32> -> !torch.vtensor<[0,1,2,3,2],f32>
  %5 = torch.aten.cos %4 : !torch.vtensor<[0,1,2,3,2],f32> -> !torch.vtensor<[0,1,2,3,2],f32>
  %int2_5 = torch.constant.int 2
  %int3_6 = torch.constant.int 3
  %int1_7 = torch.constant.int 1
  %6 = torch.prim.ListConstruct %int2_5, %int3_6, %int1_7 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int2_8 = torch.constant.int 2
  %int1_9 = torch.constant.int 1
  %int2_10 = torch.constant.int 2
  %7 = torch.prim.ListConstruct %int2_8, %int1_9, %int2_10 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int0_11 = torch.constant.int 0
  %int0_12 = torch.constant.int 0
  %int0_13 = torch.constant.int 0
  %8 = torch.prim.ListConstruct %int0_11, %int0_12, %int0_13 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %false_14 = torch.constant.bool false
  %true_15 = torch.constant.bool true
  %none_16 = torch.constant.none
  %9 = torch.aten.avg_pool3d_backward %5, %arg0, %6, %7, %8, %false_14, %true_15, %none_16 : !torch.vtensor<[0,1,2,3,2],f32>, !torch.vtensor<[0,1,4,5,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[0,1,4,5,4],f32>
  return %9 : !torch.vtensor<[0,1,4,5,4],f32>
}
// -----
// nn.functional.batch_norm/float32/11/whole
// input: 1x2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// expected: 1x2x3xf32=-1.3096466 1.1170108 0.19263585 -0.03261181 -1.208113 1.2407248
func.func @sample(%arg0: !torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,3],f32> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %none_2 = torch.constant.none
  %true = torch.constant.bool true
  %float1.000000e-01 = torch.constant.float 1.000000e-01
  %float1.000000e-05 = torch.constant.float 1.000000e-05
  %true_3 = torch.constant.bool true
  %0 = torch.aten.batch_norm %arg0, %none, %none_0, %none_1, %none_2, %true, %float1.000000e-01, %float1.000000e-05, %true_3 : !torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.bool, !torch.float, !torch.float, !torch.bool -> !torch.vtensor<[1,2,3],f32>
  return %0 : !torch.vtensor<[1,2,3],f32>
}
// -----
// nn.functional.bilinear/int64/8/core
// input: 3xi64=1 1 0
// input: 4xi64=-1 -2 -2 -2
// input: 5x3x4xi64=-1 1 -1 1 -1 0 0 1 0 -2 -2 0 0 0 -2 -2 -2 -1 -2 -1 1 0 0 1 0 -2 1 -2 -1 0 0 0 1 1 1 -2 -1 1 -2 1 0 1 -2 -1 1 1 1 0 -1 0 1 1 -2 0 1 0 -2 -1 1 -1
// expected: 5xi64=-2 18 7 5 -3
func.func @sample(%arg0: !torch.vtensor<[3],si64>, %arg1: !torch.vtensor<[4],si64>, %arg2: !torch.vtensor<[5,3,4],si64>) -> !torch.vtensor<[5],si64> {
  %int-1 = torch.constant.int -1
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int-1, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.view %arg0, %0 : !torch.vtensor<[3],si64>, !torch.list<int> -> !torch.vtensor<[1,3],si64>
  %int-1_0 = torch.constant.int -1
  %int4 = torch.constant.int 4
  %2 = torch.prim.ListConstruct %int-1_0, %int4 : (!torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.aten.view %arg1, %2 : !torch.vtensor<[4],si64>, !torch.list<int> -> !torch.vtensor<[1,4],si64>
  %int1 = torch.constant.int 1
  %int3_1 = torch.constant.int 3
  %4 = torch.prim.ListConstruct %int1, %int3_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %5 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %int1_2 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %6 = torch.prim.ListConstruct %int1_2, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2_3 = torch.constant.int 2
  %int3_4 = torch.constant.int 3
  %7 = torch.prim.ListConstruct %int2_3, %int3_4 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1_5 = torch.constant.int 1
  %8 = torch.aten._trilinear %1, %arg2, %3, %4, %5, %6, %7, %int1_5 : !torch.vtensor<[1,3],si64>, !torch.vtensor<[5,3,4],si64>, !torch.vtensor<[1,4],si64>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[1,5],si64>
  %int5 = torch.constant.int 5
  %9 = torch.prim.ListConstruct %int5 : (!torch.int) -> !torch.list<int>
  %10 = torch.aten.view %8, %9 : !torch.vtensor<[1,5],si64>, !torch.list<int> -> !torch.vtensor<[5],si64>
  return %10 : !torch.vtensor<[5],si64>
}
// -----
// nn.functional.bilinear/int64/8/whole
// input: 3xi64=1 1 0
// input: 4xi64=-1 -2 -2 -2
// input: 5x3x4xi64=-1 1 -1 1 -1 0 0 1 0 -2 -2 0 0 0 -2 -2 -2 -1 -2 -1 1 0 0 1 0 -2 1 -2 -1 0 0 0 1 1 1 -2 -1 1 -2 1 0 1 -2 -1 1 1 1 0 -1 0 1 1 -2 0 1 0 -2 -1 1 -1
// expected: 5xi64=-2 18 7 5 -3
func.func @sample(%arg0: !torch.vtensor<[3],si64>, %arg1: !torch.vtensor<[4],si64>, %arg2: !torch.vtensor<[5,3,4],si64>) -> !torch.vtensor<[5],si64> {
  %none = torch.constant.none
  %0 = torch.aten.bilinear %arg0, %arg1, %arg2, %none : !torch.vtensor<[3],si64>, !torch.vtensor<[4],si64>, !torch.vtensor<[5,3,4],si64>, !torch.none -> !torch.vtensor<[5],si64>
  return %0 : !torch.vtensor<[5],si64>
}
// -----
// nn.functional.binary_cross_entropy/float32/6/grad
// input: 5x5xf32=0.028980212 0.40189916 0.25984493 0.36664197 0.058301676 0.700645 0.051798336 0.46813977 0.6738064 0.33146262 0.7837082 0.5630636 0.7748507 0.82080275 0.27927727 0.6817114 0.28367567 0.6567308 0.23875658 0.73128474 0.60122305 0.30432913 0.2547529 0.6293622 0.9665111
// input: 5x5xf32=0.73994946 0.45171845 0.47573134 0.7841945 0.15249707 0.6662247 0.3343237 0.7892906 0.3216404 0.52472425 0.668841 0.8436148 0.42650887 0.95614594 0.07697788 0.41081148 0.0014130923 0.54142046 0.64189047 0.29759732 0.7076619 0.41894606 0.06550703 0.8838666 0.80828184
// expected: 5x5xf32=-22.949722 -0.18826185 -1.0196347 -1.6333376 -1.5584508 0.14906873 -5.225131 -1.1716348 1.4554362 -0.7922124 0.6155423 -1.03584 1.8137329 -0.83583885 0.9129501 1.1340793 1.261763 0.46462455 -2.0147755 2.0047226 -0.40326536 -0.49176514 0.9054474 -0.9910628 4.440531
// expected: 5x5xf32=3.1899054 0.3611245 0.9508445 0.49655294 2.5270967 -0.77244025 2.6407819 0.11591882 -0.65896887 0.63728213 -1.1694256 -0.2303637 -1.1226438 -1.3823328 0.8611667 -0.6918476 0.8414118 -0.5893045 1.053247 -0.90940154 -0.37293822 0.7509989 0.97504956 -0.48095813 -3.0543282
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5,5],f32>) -> (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>) {
  %none = torch.constant.none
  %int2 = torch.constant.int 2
  %0 = torch.aten.binary_cross_entropy %arg0, %arg1, %none, %int2 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.none, !torch.int -> !torch.vtensor<[],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %none_0 = torch.constant.none
  %int2_1 = torch.constant.int 2
  %3 = torch.aten.binary_cross_entropy_backward %2, %arg0, %arg1, %none_0, %int2_1 : !torch.vtensor<[],f32>, !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.none, !torch.int -> !torch.vtensor<[5,5],f32>
  %none_2 = torch.constant.none
  %4 = torch.aten.logit %arg0, %none_2 : !torch.vtensor<[5,5],f32>, !torch.none -> !torch.vtensor<[5,5],f32>
  %5 = torch.aten.neg %4 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %6 = torch.aten.mul.Tensor %5, %2 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[5,5],f32>
  return %3, %6 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.binary_cross_entropy_with_logits/float32/7/whole
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: 5x5xf32=0.7399492 0.4517179 0.47573084 0.78419435 0.15249622 0.6662244 0.33432305 0.7892904 0.32163972 0.52472377 0.6688407 0.8436147 0.4265083 0.9561459 0.076976955 0.4108109 0.0014120936 0.54142 0.6418901 0.29759663 0.7076616 0.4189455 0.0655061 0.8838665 0.80828166
// expected: 5x5xf32=6.273774 0.95555204 2.0696669 1.9692222 1.2127867 1.2321157 2.697514 0.899614 2.165109 1.6388617 1.6971835 0.4561939 2.844318 0.25633436 0.3244729 1.9643921 0.025660515 1.3515544 3.027454 2.9396293 0.68252784 1.5046728 0.3012023 0.3633991 1.6101226
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %int0 = torch.constant.int 0
  %0 = torch.aten.binary_cross_entropy_with_logits %arg0, %arg1, %none, %none_0, %int0 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.none, !torch.none, !torch.int -> !torch.vtensor<[5,5],f32>
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.celu/float32/0/grad
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=0.00011237418 0.11556634 0.007313212 0.055700805 0.00019053693 -0.89156264 0.00016947836 0.5107252 -0.9999144 0.027928066 0.3842135 0.42200762 0.23276475 0.8733595 0.010462703 -0.9916644 0.011350951 -0.9490953 0.0049715163 -0.52206284
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %0 = torch.aten.celu %arg0, %float1.000000e00 : !torch.vtensor<[20],f32>, !torch.float -> !torch.vtensor<[20],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %float1.000000e00_0 = torch.constant.float 1.000000e+00
  %int1 = torch.constant.int 1
  %float1.000000e00_1 = torch.constant.float 1.000000e+00
  %false = torch.constant.bool false
  %3 = torch.aten.elu_backward %2, %float1.000000e00_0, %int1, %float1.000000e00_1, %false, %arg0 : !torch.vtensor<[20],f32>, !torch.float, !torch.int, !torch.float, !torch.bool, !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  return %3 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.celu/float32/0/whole
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=-0.9997921 -0.8289545 -0.9867374 -0.9093234 -0.99964756 3.6116052 -0.9996865 -0.43644696 3.1285105 -0.95186204 5.106745 1.1351377 4.9473085 5.7744465 -0.9811835 3.2707994 -0.9796332 2.8211474 -0.9909265 4.163121
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %0 = torch.aten.celu %arg0, %float1.000000e00 : !torch.vtensor<[20],f32>, !torch.float -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.conv1d/int64/3/whole
// input: 4x8xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5
// input: 2x2x3xi64=2 -6 -6 6 9 9 2 5 9 1 7 8
// input: 2xi64=-5 -7
// expected: 2x2xi64=-41 79 -107 -58
func.func @sample(%arg0: !torch.vtensor<[4,8],si64>, %arg1: !torch.vtensor<[2,2,3],si64>, %arg2: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,2],si64> {
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %int2 = torch.constant.int 2
  %2 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int2_0 = torch.constant.int 2
  %3 = torch.aten.conv1d %arg0, %arg1, %arg2, %0, %1, %2, %int2_0 : !torch.vtensor<[4,8],si64>, !torch.vtensor<[2,2,3],si64>, !torch.vtensor<[2],si64>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[2,2],si64>
  return %3 : !torch.vtensor<[2,2],si64>
}
// -----
// nn.functional.conv1d/int64/7/whole
// input: 2x4xi64=-8 6 9 0 0 5 5 7
// input: 2x1x4xi64=6 5 1 -5 2 -1 8 -4
// input: 2xi64=0 -6
// expected: 2x4xi64=6 -31 30 -3 6 34 45 -11
func.func @sample(%arg0: !torch.vtensor<[2,4],si64>, %arg1: !torch.vtensor<[2,1,4],si64>, %arg2: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,4],si64> {
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %str = torch.constant.str "same"
  %int2 = torch.constant.int 2
  %1 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int2_0 = torch.constant.int 2
  %2 = torch.aten.conv1d.padding %arg0, %arg1, %arg2, %0, %str, %1, %int2_0 : !torch.vtensor<[2,4],si64>, !torch.vtensor<[2,1,4],si64>, !torch.vtensor<[2],si64>, !torch.list<int>, !torch.str, !torch.list<int>, !torch.int -> !torch.vtensor<[2,4],si64>
  return %2 : !torch.vtensor<[2,4],si64>
}
// -----
// nn.functional.conv2d/int64/11/whole
// input: 4x5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4
// input: 1x4x2x3xi64=1 2 -8 8 5 5 -7 -8 7 0 6 -6 8 5 -2 -4 8 -7 1 -4 0 -8 4 0
// input: 1xi64=-9
// expected: 1x2x2xi64=105 156 -241 20
func.func @sample(%arg0: !torch.vtensor<[4,5,5],si64>, %arg1: !torch.vtensor<[1,4,2,3],si64>, %arg2: !torch.vtensor<[1],si64>) -> !torch.vtensor<[1,2,2],si64> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %str = torch.constant.str "valid"
  %int1 = torch.constant.int 1
  %int1_1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int1, %int1_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1_2 = torch.constant.int 1
  %2 = torch.aten.conv2d.padding %arg0, %arg1, %arg2, %0, %str, %1, %int1_2 : !torch.vtensor<[4,5,5],si64>, !torch.vtensor<[1,4,2,3],si64>, !torch.vtensor<[1],si64>, !torch.list<int>, !torch.str, !torch.list<int>, !torch.int -> !torch.vtensor<[1,2,2],si64>
  return %2 : !torch.vtensor<[1,2,2],si64>
}
// -----
// nn.functional.conv2d/int64/9/whole
// input: 2x4x3xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2
// input: 4x2x3x4xi64=-2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4 1 2 -8 8 5 5 -7 -8 7 0 6 -6 8 5 -2 -4 8 -7 1 -4
// expected: 4x2x1xi64=98 -186 -26 10 10 -107 0 94
func.func @sample(%arg0: !torch.vtensor<[2,4,3],si64>, %arg1: !torch.vtensor<[4,2,3,4],si64>) -> !torch.vtensor<[4,2,1],si64> {
  %none = torch.constant.none
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int1_1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int1, %int1_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1_2 = torch.constant.int 1
  %int1_3 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %int1_2, %int1_3 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1_4 = torch.constant.int 1
  %3 = torch.aten.conv2d %arg0, %arg1, %none, %0, %1, %2, %int1_4 : !torch.vtensor<[2,4,3],si64>, !torch.vtensor<[4,2,3,4],si64>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[4,2,1],si64>
  return %3 : !torch.vtensor<[4,2,1],si64>
}
// -----
// nn.functional.conv3d/int64/1/whole
// input: 1x4x4x4xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2
// input: 1x1x1x1x1xi64=1
// input: 1xi64=-3
// expected: 1x4x4x4xi64=-11 3 6 -3 -3 2 2 4 3 2 -2 -8 -1 -4 5 -7 -3 -9 0 -8 6 -1 -8 -5 -5 -2 -10 -7 -9 -10 -4 -8 -1 -9 -9 3 6 6 -1 2 6 -2 4 5 -8 -10 -7 1 4 2 -2 -4 -5 -6 4 -5 3 -4 -8 -12 -9 -1 0 -5
func.func @sample(%arg0: !torch.vtensor<[1,4,4,4],si64>, %arg1: !torch.vtensor<[1,1,1,1,1],si64>, %arg2: !torch.vtensor<[1],si64>) -> !torch.vtensor<[1,4,4,4],si64> {
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %int1_1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1, %int1_0, %int1_1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %str = torch.constant.str "same"
  %int1_2 = torch.constant.int 1
  %int1_3 = torch.constant.int 1
  %int1_4 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int1_2, %int1_3, %int1_4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int1_5 = torch.constant.int 1
  %2 = torch.aten.conv3d.padding %arg0, %arg1, %arg2, %0, %str, %1, %int1_5 : !torch.vtensor<[1,4,4,4],si64>, !torch.vtensor<[1,1,1,1,1],si64>, !torch.vtensor<[1],si64>, !torch.list<int>, !torch.str, !torch.list<int>, !torch.int -> !torch.vtensor<[1,4,4,4],si64>
  return %2 : !torch.vtensor<[1,4,4,4],si64>
}
// -----
// nn.functional.conv3d/int64/19/whole
// input: 9x3x1x9xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4 1 2 -8 8 5 5 -7 -8 7 0 6 -6 8 5 -2 -4 8 -7 1 -4 0 -8 4 0 -9 -6 9 -2 -5 2 7 0 6 1 -3 3 0 0 -4 5 -5 -8 6 2 5 2 1 -7 -3 -5 -4 2 -9 5 -7 -9 6 -9 2 -1 4 2 -8 -6 -3 5 2 5 -4 -6 5 -8 0 3 8 -9 -4 -3 -8 0 8 5 4 2 -4 3 -5 -1 7 -7 5 9 -7 0 5 -8 -2 5 7 -5 -6 -1 -5 -3 2 -5 -1 -1 0 5 5 0 8 8 -5 -6 0 -3 3 0 2 -8 -1 2 7 -6 4 8 4 -1 -4 -6 -6 -5 4 2 -1 -8 -2 6 7 7 5
// input: 3x3x3x1x9xi64=-4 -3 7 5 8 -2 5 5 1 -7 -4 -3 -1 -9 0 -1 1 -5 -1 -9 6 3 1 8 1 7 -7 0 1 7 -6 -1 8 7 -5 2 7 -1 0 -6 3 -5 6 -4 -4 6 -7 -7 5 -4 7 3 5 -8 1 -1 8 3 -8 5 -3 -6 -2 -3 -9 -8 9 8 -3 9 4 -8 -9 4 -4 -3 -6 -5 5 8 1 0 -6 6 3 -3 -4 0 -6 8 4 8 6 5 6 3 1 -4 -4 -9 -9 5 4 7 -4 0 5 7 -8 -5 -5 6 -9 7 -7 -8 -1 -6 4 -3 0 -3 6 3 -5 -2 -7 -5 -6 9 4 8 6 -8 9 5 -4 5 -6 4 2 -6 5 -3 -7 -3 2 5 7 8 -7 -9 -6 -8 5 7 4 -3 -7 -5 9 6 -7 0 -7 -3 2 9 -5 -9 6 0 2 9 -8 -9 1 -4 -2 -5 -1 0 -9 -3 7 7 -2 7 8 1 -9 2 0 -9 -6 8 -5 8 -2 -3 2 0 3 6 -3 2 8 2 9 6 5 4 -2 2 -5 1 -9 7 -1 2 -7 -5 -3 0 -6 -7 -2 -3 5 5 4 -8 -5 7 1 -8 9 5 1 9 -4 1 2
// input: 3xi64=-1 7 -9
// expected: 3x1x1x1xi64=468 -206 197
func.func @sample(%arg0: !torch.vtensor<[9,3,1,9],si64>, %arg1: !torch.vtensor<[3,3,3,1,9],si64>, %arg2: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3,1,1,1],si64> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %int2_1 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0, %int2_1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %int0_2 = torch.constant.int 0
  %int0_3 = torch.constant.int 0
  %1 = torch.prim.ListConstruct %int0, %int0_2, %int0_3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int1_4 = torch.constant.int 1
  %int1_5 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %int1, %int1_4, %int1_5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int3 = torch.constant.int 3
  %3 = torch.aten.conv3d %arg0, %arg1, %arg2, %0, %1, %2, %int3 : !torch.vtensor<[9,3,1,9],si64>, !torch.vtensor<[3,3,3,1,9],si64>, !torch.vtensor<[3],si64>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int -> !torch.vtensor<[3,1,1,1],si64>
  return %3 : !torch.vtensor<[3,1,1,1],si64>
}
// -----
// nn.functional.conv_transpose1d/float32/6/grad
// input: 1x1x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456
// input: 1x2x3xf32=-7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847
// expected: 1x1x4xf32=-2.6809008 0.70044756 6.745067 -3.2660728
// expected: 1x2x3xf32=1.1056851 -1.6421503 -4.4220324 0.8062748 -6.087435 0.4191233
func.func @sample(%arg0: !torch.vtensor<[1,1,4],f32>, %arg1: !torch.vtensor<[1,2,3],f32>) -> (!torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,2,3],f32>) {
  %none = torch.constant.none
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %int1_0 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %int1_0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %int1_1 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %int1_1 : (!torch.int) -> !torch.list<int>
  %int1_2 = torch.constant.int 1
  %4 = torch.aten.convolution %arg0, %arg1, %none, %0, %1, %2, %true, %3, %int1_2 : !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,2,3],f32>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int -> !torch.vtensor<[1,2,8],f32>
  %5 = torch.aten.detach %4 : !torch.vtensor<[1,2,8],f32> -> !torch.vtensor<[1,2,8],f32>
  %6 = torch.aten.cos %5 : !torch.vtensor<[1,2,8],f32> -> !torch.vtensor<[1,2,8],f32>
  %int0 = torch.constant.int 0
  %7 = torch.prim.ListConstruct %int0 : (!torch.int) -> !torch.list<int>
  %int2_3 = torch.constant.int 2
  %8 = torch.prim.ListConstruct %int2_3 : (!torch.int) -> !torch.list<int>
  %int1_4 = torch.constant.int 1
  %9 = torch.prim.ListConstruct %int1_4 : (!torch.int) -> !torch.list<int>
  %int1_5 = torch.constant.int 1
  %10 = torch.prim.ListConstruct %int1_5 : (!torch.int) -> !torch.list<int>
  %true_6 = torch.constant.bool true
  %int1_7 = torch.constant.int 1
  %11 = torch.prim.ListConstruct %int1_7 : (!torch.int) -> !torch.list<int>
  %int1_8 = torch.constant.int 1
  %true_9 = torch.constant.bool true
  %true_10 = torch.constant.bool true
  %false = torch.constant.bool false
  %12 = torch.prim.ListConstruct %true_9, %true_10, %false : (!torch.bool, !torch.bool, !torch.bool) -> !torch.list<bool>
  %result0, %result1, %result2 = torch.aten.convolution_backward %6, %arg0, %arg1, %7, %8, %9, %10, %true_6, %11, %int1_8, %12 : !torch.vtensor<[1,2,8],f32>, !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,2,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.list<int>, !torch.int, !torch.list<bool> -> !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,2,3],f32>, !torch.none
  return %result0, %result1 : !torch.vtensor<[1,1,4],f32>, !torch.vtensor<[1,2,3],f32>
}
// -----
// nn.functional.conv_transpose1d/int64/7/whole
// input: 1x4xi64=-8 6 9 0
// input: 1x2x3xi64=0 5 5 7 6 5
// expected: 2x8xi64=-40 -40 30 30 45 45 0 0 -48 2 36 93 54 45 0 0
func.func @sample(%arg0: !torch.vtensor<[1,4],si64>, %arg1: !torch.vtensor<[1,2,3],si64>) -> !torch.vtensor<[2,8],si64> {
  %none = torch.constant.none
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %int1_0 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %int1_0 : (!torch.int) -> !torch.list<int>
  %int1_1 = torch.constant.int 1
  %int1_2 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %int1_2 : (!torch.int) -> !torch.list<int>
  %4 = torch.aten.conv_transpose1d %arg0, %arg1, %none, %0, %1, %2, %int1_1, %3 : !torch.vtensor<[1,4],si64>, !torch.vtensor<[1,2,3],si64>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int, !torch.list<int> -> !torch.vtensor<[2,8],si64>
  return %4 : !torch.vtensor<[2,8],si64>
}
// -----
// nn.functional.conv_transpose2d/int64/7/whole
// input: 1x4x3xi64=-8 6 9 0 0 5 5 7 6 5 1 -5
// input: 1x2x3x4xi64=2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6
// expected: 2x8x7xi64=48 -24 4 18 -84 27 -45 -16 94 28 61 1 -5 -38 0 0 0 0 -30 15 -25 -5 54 -27 113 -24 23 -34 -30 15 -67 21 -71 18 -30 5 80 -17 17 -1 -70 8 -30 15 -31 3 25 -15 25 10 -16 -8 -50 -12 25 10 56 -28 -2 -60 -93 -9 -45 48 60 -84 -28 -13 -89 34 0 0 0 -30 -35 -5 -25 5 -49 -13 -51 -52 -72 6 -35 -47 -74 -43 -77 -6 -30 -25 -53 -31 -27 -3 -1 56 -35 -11 -32 29 30 5 25 -30 -28 24 -16 36 30 -30
func.func @sample(%arg0: !torch.vtensor<[1,4,3],si64>, %arg1: !torch.vtensor<[1,2,3,4],si64>) -> !torch.vtensor<[2,8,7],si64> {
  %none = torch.constant.none
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int1_1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int1, %int1_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1_2 = torch.constant.int 1
  %int1_3 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %int1_2, %int1_3 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1_4 = torch.constant.int 1
  %int1_5 = torch.constant.int 1
  %int1_6 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %int1_5, %int1_6 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.aten.conv_transpose2d.input %arg0, %arg1, %none, %0, %1, %2, %int1_4, %3 : !torch.vtensor<[1,4,3],si64>, !torch.vtensor<[1,2,3,4],si64>, !torch.none, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int, !torch.list<int> -> !torch.vtensor<[2,8,7],si64>
  return %4 : !torch.vtensor<[2,8,7],si64>
}
// -----
// nn.functional.conv_transpose3d/int64/5/whole
// input: 1x4x5x2xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5
// input: 1x1x4x3x1xi64=9 1 7 8 -5 -7 -4 4 7 5 1 -1
// input: 1xi64=-2
// expected: 1x12x14x2xi64=-2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -11 -2 -37 -2 2 -2 -3 -2 -77 -2 -31 -2 -14 -2 -43 -2 -65 -2 -32 -2 -93 -2 -2 -2 -72 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -28 -2 49 -2 -45 -2 1 -2 -23 -2 39 -2 -132 -2 52 -2 68 -2 36 -2 61 -2 -2 -2 19 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -68 -2 -31 -2 101 -2 -2 -2 16 -2 -12 -2 -3 -2 10 -2 0 -2 23 -2 40 -2 -2 -2 42 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -47 -2 26 -2 22 -2 19 -2 110 -2 -32 -2 70 -2 -69 -2 -33 -2 -60 -2 -87 -2 -2 -2 -81 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 12 -2 -20 -2 -21 -2 -28 -2 -95 -2 23 -2 -97 -2 30 -2 39 -2 11 -2 65 -2 -2 -2 40 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -2 -32 -2 -7 -2 28 -2 -8 -2 48 -2 4 -2 29 -2 7 -2 -8 -2 3 -2 -11 -2 -2 -2 -7
func.func @sample(%arg0: !torch.vtensor<[1,4,5,2],si64>, %arg1: !torch.vtensor<[1,1,4,3,1],si64>, %arg2: !torch.vtensor<[1],si64>) -> !torch.vtensor<[1,12,14,2],si64> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %int2_1 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0, %int2_1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int1_2 = torch.constant.int 1
  %int1_3 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int1, %int1_2, %int1_3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int1_4 = torch.constant.int 1
  %int1_5 = torch.constant.int 1
  %int1_6 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %int1_4, %int1_5, %int1_6 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int1_7 = torch.constant.int 1
  %int2_8 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int2_9 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %int2_8, %int3, %int2_9 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.aten.conv_transpose3d.input %arg0, %arg1, %arg2, %0, %1, %2, %int1_7, %3 : !torch.vtensor<[1,4,5,2],si64>, !torch.vtensor<[1,1,4,3,1],si64>, !torch.vtensor<[1],si64>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.int, !torch.list<int> -> !torch.vtensor<[1,12,14,2],si64>
  return %4 : !torch.vtensor<[1,12,14,2],si64>
}
// -----
// nn.functional.cosine_embedding_loss/int64/0/whole
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// input: 5x5xi64=1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: 5xi64=1 1 1 1 -1
// expected: 5xf32=1.5202005 1.6418799 0.8842358 1.2108325 0.0
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>, %arg1: !torch.vtensor<[5,5],si64>, %arg2: !torch.vtensor<[5],si64>) -> !torch.vtensor<[5],f32> {
  %float9.329070e-01 = torch.constant.float 0.93290707138427753
  %int0 = torch.constant.int 0
  %0 = torch.aten.cosine_embedding_loss %arg0, %arg1, %arg2, %float9.329070e-01, %int0 : !torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>, !torch.vtensor<[5],si64>, !torch.float, !torch.int -> !torch.vtensor<[5],f32>
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// nn.functional.cosine_similarity/float32/8/whole
// input: 2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// input: 2x1x3xf32=-8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// expected: 2x2xf32=0.6658381 0.44851124 0.20152628 -0.53352654
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>, %arg1: !torch.vtensor<[2,1,3],f32>) -> !torch.vtensor<[2,2],f32> {
  %int-1 = torch.constant.int -1
  %float1.000000e-08 = torch.constant.float 1.000000e-08
  %0 = torch.aten.cosine_similarity %arg0, %arg1, %int-1, %float1.000000e-08 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1,3],f32>, !torch.int, !torch.float -> !torch.vtensor<[2,2],f32>
  return %0 : !torch.vtensor<[2,2],f32>
}
// -----
// nn.functional.cross_entropy/float32/4/grad
// input: 2x3x1x2xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// input: 2x1x2xi64=1 1 0 0
// expected: 2x3x1x2xf32=0.0021255529 0.0006482427 -0.005728742 -0.1409704 0.0036031865 0.14032213 -0.1413138 -0.119924925 0.017170643 0.0018270294 0.12414315 0.11809789
func.func @sample(%arg0: !torch.vtensor<[2,3,1,2],f32>, %arg1: !torch.vtensor<[2,1,2],si64>) -> !torch.vtensor<[2,3,1,2],f32> {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %0 = torch.aten._log_softmax %arg0, %int1, %false : !torch.vtensor<[2,3,1,2],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,3,1,2],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[2,3,1,2],f32> -> !torch.vtensor<[2,3,1,2],f32>
  %none = torch.constant.none
  %int1_0 = torch.constant.int 1
  %int-100 = torch.constant.int -100
  %output, %total_weight = torch.aten.nll_loss2d_forward %0, %arg1, %none, %int1_0, %int-100 : !torch.vtensor<[2,3,1,2],f32>, !torch.vtensor<[2,1,2],si64>, !torch.none, !torch.int, !torch.int -> !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
  %2 = torch.aten.detach %output : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %none_1 = torch.constant.none
  %int1_2 = torch.constant.int 1
  %int-100_3 = torch.constant.int -100
  %4 = torch.aten.nll_loss2d_backward %3, %0, %arg1, %none_1, %int1_2, %int-100_3, %total_weight : !torch.vtensor<[],f32>, !torch.vtensor<[2,3,1,2],f32>, !torch.vtensor<[2,1,2],si64>, !torch.none, !torch.int, !torch.int, !torch.vtensor<[],f32> -> !torch.vtensor<[2,3,1,2],f32>
  %5 = torch.aten.detach %1 : !torch.vtensor<[2,3,1,2],f32> -> !torch.vtensor<[2,3,1,2],f32>
  %int1_4 = torch.constant.int 1
  %int6 = torch.constant.int 6
  %6 = torch.aten._log_softmax_backward_data %4, %5, %int1_4, %int6 : !torch.vtensor<[2,3,1,2],f32>, !torch.vtensor<[2,3,1,2],f32>, !torch.int, !torch.int -> !torch.vtensor<[2,3,1,2],f32>
  return %6 : !torch.vtensor<[2,3,1,2],f32>
}
// -----
// nn.functional.cross_entropy/float32/8/grad
// input: 2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// input: 2xi64=0 0
// expected: 2x3xf32=-0.4959488 0.4602608 0.035688 -0.4952953 4.714806e-06 0.49529055
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>, %arg1: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,3],f32> {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %0 = torch.aten._log_softmax %arg0, %int1, %false : !torch.vtensor<[2,3],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,3],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[2,3],f32> -> !torch.vtensor<[2,3],f32>
  %none = torch.constant.none
  %int1_0 = torch.constant.int 1
  %int-100 = torch.constant.int -100
  %output, %total_weight = torch.aten.nll_loss_forward %0, %arg1, %none, %int1_0, %int-100 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2],si64>, !torch.none, !torch.int, !torch.int -> !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
  %2 = torch.aten.detach %output : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %none_1 = torch.constant.none
  %int1_2 = torch.constant.int 1
  %int-100_3 = torch.constant.int -100
  %4 = torch.aten.nll_loss_backward %3, %0, %arg1, %none_1, %int1_2, %int-100_3, %total_weight : !torch.vtensor<[],f32>, !torch.vtensor<[2,3],f32>, !torch.vtensor<[2],si64>, !torch.none, !torch.int, !torch.int, !torch.vtensor<[],f32> -> !torch.vtensor<[2,3],f32>
  %5 = torch.aten.detach %1 : !torch.vtensor<[2,3],f32> -> !torch.vtensor<[2,3],f32>
  %int1_4 = torch.constant.int 1
  %int6 = torch.constant.int 6
  %6 = torch.aten._log_softmax_backward_data %4, %5, %int1_4, %int6 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,3],f32>, !torch.int, !torch.int -> !torch.vtensor<[2,3],f32>
  return %6 : !torch.vtensor<[2,3],f32>
}
// -----
// nn.functional.elu/float32/0/whole
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=-0.9997921 -0.8289545 -0.9867374 -0.9093234 -0.99964756 3.6116052 -0.9996865 -0.43644696 3.1285105 -0.95186204 5.106745 1.1351377 4.9473085 5.7744465 -0.9811835 3.2707994 -0.9796332 2.8211474 -0.9909265 4.163121
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %0 = torch.aten.elu %arg0, %float1.000000e00, %int1, %int1_0 : !torch.vtensor<[20],f32>, !torch.float, !torch.int, !torch.int -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.embedding/float32/3/grad
// input: 5x5xf32=-7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985
// input: 2x2xi64=2 1 1 2
// expected: 5x5xf32=0.0 0.0 0.0 0.0 0.0 -1.9883672 0.768427 0.84401524 0.4655295 1.746719 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[2,2],si64>) -> !torch.vtensor<[5,5],f32> {
  %int2 = torch.constant.int 2
  %false = torch.constant.bool false
  %false_0 = torch.constant.bool false
  %0 = torch.aten.embedding %arg0, %arg1, %int2, %false, %false_0 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[2,2],si64>, !torch.int, !torch.bool, !torch.bool -> !torch.vtensor<[2,2,5],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[2,2,5],f32> -> !torch.vtensor<[2,2,5],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[2,2,5],f32> -> !torch.vtensor<[2,2,5],f32>
  %int5 = torch.constant.int 5
  %int2_1 = torch.constant.int 2
  %false_2 = torch.constant.bool false
  %3 = torch.aten.embedding_dense_backward %2, %arg1, %int5, %int2_1, %false_2 : !torch.vtensor<[2,2,5],f32>, !torch.vtensor<[2,2],si64>, !torch.int, !torch.int, !torch.bool -> !torch.vtensor<[5,5],f32>
  return %3 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.embedding_bag/float32/18/core
// input: 5x5xf32=-8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397
// input: 6xi64=4 1 1 0 4 4
// input: 2xi64=0 3
// expected: 2x5xf32=2.2702754 9.894617 11.548893 -7.946044 6.541599 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[6],si64>, %arg2: !torch.vtensor<[2],si64>) -> !torch.vtensor<[2,5],f32> {
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %false_0 = torch.constant.bool false
  %none = torch.constant.none
  %false_1 = torch.constant.bool false
  %int4 = torch.constant.int 4
  %result0, %result1, %result2, %result3 = torch.aten.embedding_bag.padding_idx %arg0, %arg1, %arg2, %false, %int0, %false_0, %none, %false_1, %int4 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[6],si64>, !torch.vtensor<[2],si64>, !torch.bool, !torch.int, !torch.bool, !torch.none, !torch.bool, !torch.int -> !torch.vtensor<[2,5],f32>, !torch.vtensor<[6],si64>, !torch.vtensor<[2],si64>, !torch.vtensor<[2],si64>
  return %result0 : !torch.vtensor<[2,5],f32>
}
// -----
// nn.functional.gaussian_nll_loss/float32/136/whole
// input: 5x1xf32=6.029397 3.075475 7.1246843 2.9625933 4.7700415
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: 5xf32=4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068
// expected: 5x5xf32=14.479696 0.9650099 2.1505783 5.582836 1.1367209 0.64310396 8.986347 0.56476545 1.2036015 2.2488365 1.025322 1.2636814 3.016196 1.0122551 1.3472539 0.7284959 2.0871615 2.334455 16.81105 18.861217 1.4347779 1.5189556 2.439594 1.5953512 23.285063
func.func @sample(%arg0: !torch.vtensor<[5,1],f32>, %arg1: !torch.vtensor<[5,5],f32>, %arg2: !torch.vtensor<[5],f32>) -> !torch.vtensor<[5,5],f32> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.lt.Scalar %arg0, %int0 : !torch.vtensor<[5,1],f32>, !torch.int -> !torch.vtensor<[5,1],i1>
  %1 = torch.aten.any %0 : !torch.vtensor<[5,1],i1> -> !torch.vtensor<[],i1>
  %2 = torch.operator "torch.aten.is_nonzero"(%1) : (!torch.vtensor<[],i1>) -> !torch.bool 
  %none = torch.constant.none
  %3 = torch.aten.clone %arg0, %none : !torch.vtensor<[5,1],f32>, !torch.none -> !torch.vtensor<[5,1],f32>
  %float9.999990e-07 = torch.constant.float 9.9999999999999995E-7
  %none_0 = torch.constant.none
  %4 = torch.aten.clamp %3, %float9.999990e-07, %none_0 : !torch.vtensor<[5,1],f32>, !torch.float, !torch.none -> !torch.vtensor<[5,1],f32>
  %5 = torch.aten.log %4 : !torch.vtensor<[5,1],f32> -> !torch.vtensor<[5,1],f32>
  %int1 = torch.constant.int 1
  %6 = torch.aten.sub.Tensor %arg1, %arg2, %int1 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  %int2 = torch.constant.int 2
  %7 = torch.aten.pow.Tensor_Scalar %6, %int2 : !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  %8 = torch.aten.div.Tensor %7, %4 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,1],f32> -> !torch.vtensor<[5,5],f32>
  %int1_1 = torch.constant.int 1
  %9 = torch.aten.add.Tensor %5, %8, %int1_1 : !torch.vtensor<[5,1],f32>, !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %10 = torch.aten.mul.Scalar %9, %float5.000000e-01 : !torch.vtensor<[5,5],f32>, !torch.float -> !torch.vtensor<[5,5],f32>
  return %10 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.gelu/float32/1/grad
// input: 10x10xf32=-2.8261247 -0.5886086 -1.4409349 -0.80015194 -2.6501956 1.2038684 -2.6892157 -0.19116461 1.0428368 -1.0112282 1.7022482 0.37837923 1.6491029 1.9248154 -1.3243407 1.0902665 -1.2979503 0.9403825 -1.5674651 1.387707 0.6073358 -1.1740294 -1.471487 0.7761712 2.7990665 1.4396954 -0.28969252 -0.14561498 1.7051661 -2.0850227 0.9973465 -0.9940617 1.7357426 -1.0701617 0.14834261 1.0130442 2.0616882 -0.44095016 2.7368753 -2.5381384 -0.5351347 -2.9915276 0.2485199 0.85134065 -1.2144202 1.2459698 -0.48632705 -2.6069634 2.3031988 1.84969 1.5168232 2.3929863 1.10316 1.59507 2.4894998 -0.60444796 -2.3397167 -1.475377 -0.40047204 -0.32965994 -0.020332575 1.7192155 0.962373 -2.2181754 -0.90121615 -0.7057489 1.8258408 -1.0883374 -1.2551537 -0.4823413 -0.76311314 -0.73864853 -2.9353232 2.6729617 1.59667 -1.4195598 -1.8717982 0.10436869 1.7093214 -2.152924 -1.1330405 1.2548275 -1.9350439 -0.33405018 -2.2622938 2.782555 1.617121 -2.772975 -1.6563413 1.0634465 0.16441512 0.79502785 -2.4542375 -1.606321 1.3612125 -2.287506 -0.62927127 1.3192642 1.5570506 0.1865319
// expected: 10x10xf32=-0.018244747 0.07969326 -0.12814052 -0.019361807 -0.02760937 0.54074144 -0.025284003 0.3481764 0.689617 -0.08457279 -0.06224559 0.7643657 0.0040195044 -0.32526916 -0.12609744 0.65005136 -0.12476291 0.76089257 -0.1243949 0.33138683 0.8400643 -0.11352921 -0.12774459 0.82999754 -0.957961 0.26754636 0.27351427 0.3838405 -0.06585732 -0.07689184 0.7237614 -0.08048139 -0.103504315 -0.09706852 0.6153707 0.712416 -0.47010234 0.16830555 -0.9367671 -0.03511204 0.11002039 -0.011855606 0.6865893 0.8055688 -0.11813779 0.49577203 0.13947155 -0.030357989 -0.68614596 -0.23977998 0.17095503 -0.75271547 0.6386351 0.07206894 -0.81575936 0.0711099 -0.051386382 -0.12766919 0.19515033 0.24447243 0.483755 -0.08320221 0.74732316 -0.06305379 -0.054691933 0.020648072 -0.21186166 -0.100449525 -0.121840104 0.14194913 -0.004475053 0.005932202 -0.013788847 -0.91111463 0.07004797 -0.1282023 -0.09955486 0.58204013 -0.070995234 -0.069731 -0.10784965 0.4860483 -0.092951715 0.24133268 -0.05868999 -0.95269686 0.044241153 -0.020776134 -0.11892664 0.67290473 0.6272845 0.8250317 -0.041537095 -0.122249156 0.36333737 -0.056259293 0.058031674 0.41290578 0.12013454 0.64340454
func.func @sample(%arg0: !torch.vtensor<[10,10],f32>) -> !torch.vtensor<[10,10],f32> {
  %str = torch.constant.str "tanh"
  %0 = torch.aten.gelu %arg0, %str : !torch.vtensor<[10,10],f32>, !torch.str -> !torch.vtensor<[10,10],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[10,10],f32> -> !torch.vtensor<[10,10],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[10,10],f32> -> !torch.vtensor<[10,10],f32>
  %str_0 = torch.constant.str "tanh"
  %3 = torch.aten.gelu_backward %2, %arg0, %str_0 : !torch.vtensor<[10,10],f32>, !torch.vtensor<[10,10],f32>, !torch.str -> !torch.vtensor<[10,10],f32>
  return %3 : !torch.vtensor<[10,10],f32>
}
// -----
// nn.functional.glu/float32/6/grad
// input: 2x4xf32=-1.884083 -0.39240575 -0.96062326 -0.5334346 -1.7667971 0.8025789 -1.7928104 -0.12744308
// expected: 2x4xf32=0.14045876 0.66533047 0.14138906 0.4536572 -0.22601472 -0.08079735 -0.116436 -0.12869799
func.func @sample(%arg0: !torch.vtensor<[2,4],f32>) -> !torch.vtensor<[2,4],f32> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.glu %arg0, %int0 : !torch.vtensor<[2,4],f32>, !torch.int -> !torch.vtensor<[1,4],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[1,4],f32> -> !torch.vtensor<[1,4],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[1,4],f32> -> !torch.vtensor<[1,4],f32>
  %int0_0 = torch.constant.int 0
  %3 = torch.operator "torch.aten.glu_backward"(%2, %arg0, %int0_0) : (!torch.vtensor<[1,4],f32>, !torch.vtensor<[2,4],f32>, !torch.int) -> !torch.vtensor<[2,4],f32> 
  return %3 : !torch.vtensor<[2,4],f32>
}
// -----
// nn.functional.group_norm/float32/0/whole
// input: 1x6x3xf32=4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068
// input: 6xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// input: 6xf32=-8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// expected: 1x6x3xf32=-16.171232 -17.930174 2.7982066 -1.5187297 1.6545172 -1.3195773 9.459419 -0.15295441 2.3853817 -0.9491315 -0.48870578 -3.9677875 -8.357934 -1.3888154 7.4772763 0.39384305 4.7040286 -4.1227403
func.func @sample(%arg0: !torch.vtensor<[1,6,3],f32>, %arg1: !torch.vtensor<[6],f32>, %arg2: !torch.vtensor<[6],f32>) -> !torch.vtensor<[1,6,3],f32> {
  %int2 = torch.constant.int 2
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %true = torch.constant.bool true
  %0 = torch.aten.group_norm %arg0, %int2, %arg1, %arg2, %float5.000000e-01, %true : !torch.vtensor<[1,6,3],f32>, !torch.int, !torch.vtensor<[6],f32>, !torch.vtensor<[6],f32>, !torch.float, !torch.bool -> !torch.vtensor<[1,6,3],f32>
  return %0 : !torch.vtensor<[1,6,3],f32>
}
// -----
// nn.functional.group_norm/float32/1/grad
// input: 1x6x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474
// input: 6xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// input: 6xf32=-8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// expected: 1x6x3xf32=1.3349307 0.8768294 -1.5441037 -0.4784068 -0.254435 0.18769783 0.05520937 -0.9052398 0.72751784 -0.70352256 -0.6669178 0.41721806 1.1981926 0.94612205 1.7886467 -1.161064 -0.8245772 -0.99409795
func.func @sample(%arg0: !torch.vtensor<[1,6,3],f32>, %arg1: !torch.vtensor<[6],f32>, %arg2: !torch.vtensor<[6],f32>) -> !torch.vtensor<[1,6,3],f32> {
  %int1 = torch.constant.int 1
  %int6 = torch.constant.int 6
  %int3 = torch.constant.int 3
  %int2 = torch.constant.int 2
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %result0, %result1, %result2 = torch.aten.native_group_norm %arg0, %arg1, %arg2, %int1, %int6, %int3, %int2, %float5.000000e-01 : !torch.vtensor<[1,6,3],f32>, !torch.vtensor<[6],f32>, !torch.vtensor<[6],f32>, !torch.int, !torch.int, !torch.int, !torch.int, !torch.float -> !torch.vtensor<[1,6,3],f32>, !torch.vtensor<[1,2],f32>, !torch.vtensor<[1,2],f32>
  %0 = torch.aten.detach %result1 : !torch.vtensor<[1,2],f32> -> !torch.vtensor<[1,2],f32>
  %1 = torch.aten.detach %result2 : !torch.vtensor<[1,2],f32> -> !torch.vtensor<[1,2],f32>
  %2 = torch.aten.detach %result0 : !torch.vtensor<[1,6,3],f32> -> !torch.vtensor<[1,6,3],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[1,6,3],f32> -> !torch.vtensor<[1,6,3],f32>
  %4 = torch.aten.detach %0 : !torch.vtensor<[1,2],f32> -> !torch.vtensor<[1,2],f32>
  %5 = torch.aten.detach %1 : !torch.vtensor<[1,2],f32> -> !torch.vtensor<[1,2],f32>
  %int1_0 = torch.constant.int 1
  %int6_1 = torch.constant.int 6
  %int3_2 = torch.constant.int 3
  %int2_3 = torch.constant.int 2
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %false_4 = torch.constant.bool false
  %6 = torch.prim.ListConstruct %true, %false, %false_4 : (!torch.bool, !torch.bool, !torch.bool) -> !torch.list<bool>
  %result0_5, %result1_6, %result2_7 = torch.aten.native_group_norm_backward %3, %arg0, %4, %5, %arg1, %int1_0, %int6_1, %int3_2, %int2_3, %6 : !torch.vtensor<[1,6,3],f32>, !torch.vtensor<[1,6,3],f32>, !torch.vtensor<[1,2],f32>, !torch.vtensor<[1,2],f32>, !torch.vtensor<[6],f32>, !torch.int, !torch.int, !torch.int, !torch.int, !torch.list<bool> -> !torch.vtensor<[1,6,3],f32>, !torch.none, !torch.none
  return %result0_5 : !torch.vtensor<[1,6,3],f32>
}
// -----
// nn.functional.hardshrink/float32/1/grad
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// expected: 5x5xf32=-0.584604 -0.19379552 -0.3798041 -0.7377016 -0.09645497 -0.89156264 -0.21204332 0.84001046 -0.9999144 -0.9941836 0.3842135 0.42200762 0.23276475 0.8733595 -0.6738203 -0.9916644 -0.7301478 -0.9490953 -0.009993375 -0.52206284 -0.24857722 -0.92848074 -0.29353997 -0.68726504 -0.51689345
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %0 = torch.aten.hardshrink %arg0, %float0.000000e00 : !torch.vtensor<[5,5],f32>, !torch.float -> !torch.vtensor<[5,5],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %float0.000000e00_0 = torch.constant.float 0.000000e+00
  %3 = torch.operator "torch.aten.hardshrink_backward"(%2, %arg0, %float0.000000e00_0) : (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.float) -> !torch.vtensor<[5,5],f32> 
  return %3 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.hardsigmoid/float32/0/grad
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=0.0 0.1631532 0.0 0.16583529 0.0 0.0 0.0 0.15322195 0.0 0.0 0.0 0.12862694 0.0 0.0 0.0 0.0 0.0 0.0941903 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.hardsigmoid %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %3 = torch.operator "torch.aten.hardsigmoid_backward"(%2, %arg0) : (!torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> 
  return %3 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.hardswish/float32/0/grad
// input: 10x10xf32=-4.7102075 -0.9810144 -2.4015582 -1.3335866 -4.4169927 2.0064473 -4.482026 -0.3186077 1.7380613 -1.6853803 2.8370805 0.63063204 2.7485049 3.2080257 -2.2072344 1.8171108 -2.1632504 1.5673041 -2.6124418 2.312845 1.0122263 -1.9567156 -2.4524784 1.2936187 4.6651106 2.3994923 -0.48282087 -0.24269164 2.8419435 -3.4750378 1.6622442 -1.6567695 2.8929043 -1.7836028 0.24723768 1.6884071 3.436147 -0.7349169 4.5614586 -4.2302303 -0.8918911 -4.985879 0.41419983 1.4189011 -2.0240335 2.0766163 -0.8105451 -4.344939 3.838665 3.0828166 2.5280385 3.9883108 1.8386 2.6584501 4.149166 -1.0074133 -3.8995278 -2.4589615 -0.6674534 -0.54943323 -0.033887625 2.8653593 1.603955 -3.696959 -1.5020269 -1.1762482 3.043068 -1.8138957 -2.0919228 -0.80390215 -1.2718552 -1.2310809 -4.8922057 4.4549365 2.6611166 -2.365933 -3.1196637 0.17394781 2.8488688 -3.5882068 -1.8884009 2.0913792 -3.2250733 -0.5567503 -3.7704897 4.637592 2.6952016 -4.621625 -2.7605689 1.7724109 0.2740252 1.3250464 -4.0903955 -2.6772017 2.2686875 -3.8125105 -1.0487854 2.1987736 2.5950842 0.3108865
// expected: 10x10xf32=0.0 0.16365469 -0.2919393 0.05170956 0.0 -0.12063925 0.0 0.38981232 0.2126246 -0.057627965 -1.3417325 0.6591255 -1.2371308 -0.99779415 -0.22579037 0.12349827 -0.21109883 0.37709248 -0.36554694 -0.58370286 0.65278584 -0.14351167 -0.30957505 0.5598983 -0.04726078 -0.7216016 0.33212772 0.41649893 -1.3469949 0.0 0.29045525 -0.048703086 -1.3987598 -0.08842111 0.5772065 0.2644582 -0.95693165 0.24527529 -0.150358 0.0 0.19283153 0.0 0.6204257 0.48833635 -0.1652961 -0.22074829 0.2198388 0.0 -0.76672494 -0.9982732 -0.9234288 -0.6624452 0.097903326 -1.116382 -0.533914 0.15509175 0.0 -0.31182805 0.26822546 0.3089111 0.48863554 -1.3715626 0.3450822 0.0 -0.00062866847 0.101093 -0.9951504 -0.09797697 -0.18750101 0.22206044 0.07100245 0.08380008 0.0 -0.2546178 -1.1201301 -0.27966917 0.0 0.55562204 -1.3543948 0.0 -0.12162405 -0.24237227 0.0 0.3063708 0.0 -0.074727416 -1.1671695 0.0 -0.4176426 0.17488062 0.5847433 0.5438101 0.0 -0.3883373 -0.51381284 0.0 0.14174125 -0.40459982 -1.0247582 0.59476817
func.func @sample(%arg0: !torch.vtensor<[10,10],f32>) -> !torch.vtensor<[10,10],f32> {
  %0 = torch.aten.hardswish %arg0 : !torch.vtensor<[10,10],f32> -> !torch.vtensor<[10,10],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[10,10],f32> -> !torch.vtensor<[10,10],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[10,10],f32> -> !torch.vtensor<[10,10],f32>
  %3 = torch.operator "torch.aten.hardswish_backward"(%2, %arg0) : (!torch.vtensor<[10,10],f32>, !torch.vtensor<[10,10],f32>) -> !torch.vtensor<[10,10],f32> 
  return %3 : !torch.vtensor<[10,10],f32>
}
// -----
// nn.functional.hinge_embedding_loss/float32/3/core
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: 5x5xf32=1.0 1.0 1.0 1.0 1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 1.0 1.0 -1.0 -1.0 -1.0 1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 1.0 1.0
// expected: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 4.784559 16.46381 8.969658 5.2676535 11.429849 3.2894192 1.1351377 4.9473085 2.6217175 12.369186 5.1253643 -3.8938508 5.5750165 13.098559 4.2330427 6.5741568 11.918252 12.810625 2.3285136 8.3972
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %none_2 = torch.constant.none
  %int0 = torch.constant.int 0
  %0 = torch.aten.zeros_like %arg0, %none, %none_0, %none_1, %none_2, %int0 : !torch.vtensor<[5,5],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.int -> !torch.vtensor<[5,5],f32>
  %none_3 = torch.constant.none
  %none_4 = torch.constant.none
  %none_5 = torch.constant.none
  %none_6 = torch.constant.none
  %int1 = torch.constant.int 1
  %1 = torch.aten.empty_like %arg0, %none_3, %none_4, %none_5, %none_6, %int1 : !torch.vtensor<[5,5],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.int -> !torch.vtensor<[5,5],f32>
  %float8.396160e00 = torch.constant.float 8.3961636424584966
  %2 = torch.aten.fill.Scalar %1, %float8.396160e00 : !torch.vtensor<[5,5],f32>, !torch.float -> !torch.vtensor<[5,5],f32>
  %int1_7 = torch.constant.int 1
  %3 = torch.aten.sub.Tensor %2, %arg0, %int1_7 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  %int0_8 = torch.constant.int 0
  %4 = torch.aten.clamp_min %3, %int0_8 : !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  %int1_9 = torch.constant.int 1
  %5 = torch.aten.ne.Scalar %arg1, %int1_9 : !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],i1>
  %6 = torch.aten.where.self %5, %4, %0 : !torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %int-1 = torch.constant.int -1
  %7 = torch.aten.ne.Scalar %arg1, %int-1 : !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],i1>
  %8 = torch.aten.where.self %7, %arg0, %0 : !torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %int1_10 = torch.constant.int 1
  %9 = torch.aten.add.Tensor %6, %8, %int1_10 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  return %9 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.hinge_embedding_loss/float32/3/whole
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: 5x5xf32=1.0 1.0 1.0 1.0 1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 1.0 1.0 -1.0 -1.0 -1.0 1.0 -1.0 -1.0 -1.0 -1.0 -1.0 -1.0 1.0 1.0
// expected: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 4.784559 16.46381 8.969658 5.2676535 11.429849 3.2894192 1.1351377 4.9473085 2.6217175 12.369186 5.1253643 -3.8938508 5.5750165 13.098559 4.2330427 6.5741568 11.918252 12.810625 2.3285136 8.3972
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %float8.396160e00 = torch.constant.float 8.3961636424584966
  %int0 = torch.constant.int 0
  %0 = torch.operator "torch.aten.hinge_embedding_loss"(%arg0, %arg1, %float8.396160e00, %int0) : (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.float, !torch.int) -> !torch.vtensor<[5,5],f32> 
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.huber_loss/float32/5/grad
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: 5x5xf32=4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907
// input: f32=1.1171213
// expected: 5x5xf32=-9.71685 -1.0017767 -4.3410883 -8.396234 -1.8941004 0.69212985 -5.6810775 -6.4577675 7.081427 -3.886144 2.3097737 -5.641381 7.004528 -2.7215078 4.0678773 5.447311 5.675794 2.3186834 -8.106298 8.720675 -2.1402948 -2.304741 3.805395 -5.1176257 3.1817064
// expected: 5x5xf32=9.71685 1.0017767 4.3410883 8.396234 1.8941004 -0.69212985 5.6810775 6.4577675 -7.081427 3.886144 -2.3097737 5.641381 -7.004528 2.7215078 -4.0678773 -5.447311 -5.675794 -2.3186834 8.106298 -8.720675 2.1402948 2.304741 -3.805395 5.1176257 -3.1817064
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5,5],f32>, %arg2: !torch.vtensor<[],f32>) -> (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>) {
  %int2 = torch.constant.int 2
  %float8.698110e00 = torch.constant.float 8.698115367693557
  %0 = torch.operator "torch.aten.huber_loss"(%arg0, %arg1, %int2, %float8.698110e00) : (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int, !torch.float) -> !torch.vtensor<[],f32> 
  %int2_0 = torch.constant.int 2
  %float8.698110e00_1 = torch.constant.float 8.698115367693557
  %1 = torch.operator "torch.aten.huber_loss_backward"(%arg2, %arg0, %arg1, %int2_0, %float8.698110e00_1) : (!torch.vtensor<[],f32>, !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int, !torch.float) -> !torch.vtensor<[5,5],f32> 
  %int2_2 = torch.constant.int 2
  %float8.698110e00_3 = torch.constant.float 8.698115367693557
  %2 = torch.operator "torch.aten.huber_loss_backward"(%arg2, %arg1, %arg0, %int2_2, %float8.698110e00_3) : (!torch.vtensor<[],f32>, !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int, !torch.float) -> !torch.vtensor<[5,5],f32> 
  return %1, %2 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.instance_norm/float32/8/whole
// input: 1x2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// expected: 1x2x3xf32=-1.3096466 1.1170108 0.19263585 -0.03261181 -1.208113 1.2407248
func.func @sample(%arg0: !torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,3],f32> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %none_1 = torch.constant.none
  %none_2 = torch.constant.none
  %true = torch.constant.bool true
  %float1.000000e-01 = torch.constant.float 1.000000e-01
  %float1.000000e-05 = torch.constant.float 1.000000e-05
  %true_3 = torch.constant.bool true
  %0 = torch.aten.instance_norm %arg0, %none, %none_0, %none_1, %none_2, %true, %float1.000000e-01, %float1.000000e-05, %true_3 : !torch.vtensor<[1,2,3],f32>, !torch.none, !torch.none, !torch.none, !torch.none, !torch.bool, !torch.float, !torch.float, !torch.bool -> !torch.vtensor<[1,2,3],f32>
  return %0 : !torch.vtensor<[1,2,3],f32>
}
// -----
// nn.functional.interpolate.area/float32/0/grad
// input: 2x3x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136
// expected: 2x3x4xf32=0.19917208 -0.29846406 -0.9855808 -0.48794463 -0.28178224 -0.5872432 -0.49639583 -0.19093487 0.4994381 0.754043 -0.24528852 -0.4998934 0.30199122 0.6125172 0.7800215 0.46949553 0.42978933 0.72443134 0.7765758 0.4819338 0.32997644 -0.0086838305 -0.08683354 0.25182673
func.func @sample(%arg0: !torch.vtensor<[2,3,4],f32>) -> !torch.vtensor<[2,3,4],f32> {
  %int-2 = torch.constant.int -2
  %0 = torch.aten.unsqueeze %arg0, %int-2 : !torch.vtensor<[2,3,4],f32>, !torch.int -> !torch.vtensor<[2,3,1,4],f32>
  %int1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %1 = torch.prim.ListConstruct %int1, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %2 = torch.aten._adaptive_avg_pool2d %0, %1 : !torch.vtensor<[2,3,1,4],f32>, !torch.list<int> -> !torch.vtensor<[2,3,1,3],f32>
  %int-2_0 = torch.constant.int -2
  %3 = torch.aten.squeeze.dim %2, %int-2_0 : !torch.vtensor<[2,3,1,3],f32>, !torch.int -> !torch.vtensor<[2,3,3],f32>
  %4 = torch.aten.detach %3 : !torch.vtensor<[2,3,3],f32> -> !torch.vtensor<[2,3,3],f32>
  %5 = torch.aten.cos %4 : !torch.vtensor<[2,3,3],f32> -> !torch.vtensor<[2,3,3],f32>
  %int2 = torch.constant.int 2
  %6 = torch.aten.unsqueeze %5, %int2 : !torch.vtensor<[2,3,3],f32>, !torch.int -> !torch.vtensor<[2,3,1,3],f32>
  %7 = torch.aten._adaptive_avg_pool2d_backward %6, %0 : !torch.vtensor<[2,3,1,3],f32>, !torch.vtensor<[2,3,1,4],f32> -> !torch.vtensor<[2,3,1,4],f32>
  %int-2_1 = torch.constant.int -2
  %8 = torch.aten.squeeze.dim %7, %int-2_1 : !torch.vtensor<[2,3,1,4],f32>, !torch.int -> !torch.vtensor<[2,3,4],f32>
  return %8 : !torch.vtensor<[2,3,4],f32>
}
// -----
// nn.functional.interpolate.area/float32/11/whole
// input: 2x3x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519
// expected: 2x3x2x2xf32=-3.6457953 -3.8411002 2.7041452 1.3849149 -0.693196 -0.65630543 2.8941789 -0.324017 1.7147391 1.0200928 -2.6213346 -1.4950725 5.138339 4.3461466 -1.5871578 -1.4894507 -2.5083451 -0.5731938 -1.5223433 -0.1998694 0.48153627 -2.568711 -3.4900897 0.024861932
func.func @sample(%arg0: !torch.vtensor<[2,3,4,4],f32>) -> !torch.vtensor<[2,3,2,2],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.adaptive_avg_pool2d %arg0, %0 : !torch.vtensor<[2,3,4,4],f32>, !torch.list<int> -> !torch.vtensor<[2,3,2,2],f32>
  return %1 : !torch.vtensor<[2,3,2,2],f32>
}
// -----
// nn.functional.interpolate.area/float32/3/whole
// input: 2x3x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136
// expected: 2x3x2xf32=-5.1221 -3.3616302 -2.1694908 -4.3205705 0.047412872 3.1209412 5.3608775 -0.3511113 -0.5363517 -0.2696371 -0.8500403 -1.0429738
func.func @sample(%arg0: !torch.vtensor<[2,3,4],f32>) -> !torch.vtensor<[2,3,2],f32> {
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %1 = torch.aten.adaptive_avg_pool1d %arg0, %0 : !torch.vtensor<[2,3,4],f32>, !torch.list<int> -> !torch.vtensor<[2,3,2],f32>
  return %1 : !torch.vtensor<[2,3,2],f32>
}
// -----
// nn.functional.interpolate.bicubic/float32/7/grad
// input: 2x3x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519
// expected: 2x3x4x4xf32=-0.584604 0.0 0.0 -0.7377016 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.23276475 0.0 0.0 -0.9916644 -0.7301478 0.0 0.0 -0.52206284 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.39228055 0.0 0.0 -0.9873215 0.47488973 0.0 0.0 -0.99475557 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 -0.87678176 0.0 0.0 0.033085167 0.8101364 0.0 0.0 0.6249147 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.9981402 0.0 0.0 0.9318416 -0.90562546 0.0 0.0 -0.99239343 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.78519166 0.0 0.0 0.9846242 -0.96702224 0.0 0.0 0.5384914 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.47174582 0.0 0.0 0.83682775
func.func @sample(%arg0: !torch.vtensor<[2,3,4,4],f32>) -> !torch.vtensor<[2,3,4,4],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %none_1 = torch.constant.none
  %1 = torch.operator "torch.aten.upsample_bicubic2d"(%arg0, %0, %true, %none, %none_1) : (!torch.vtensor<[2,3,4,4],f32>, !torch.list<int>, !torch.bool, !torch.none, !torch.none) -> !torch.vtensor<[2,3,2,2],f32> 
  %2 = torch.aten.detach %1 : !torch.vtensor<[2,3,2,2],f32> -> !torch.vtensor<[2,3,2,2],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[2,3,2,2],f32> -> !torch.vtensor<[2,3,2,2],f32>
  %int2_2 = torch.constant.int 2
  %int2_3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %int2_2, %int2_3 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2_4 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %int4_5 = torch.constant.int 4
  %5 = torch.prim.ListConstruct %int2_4, %int3, %int4, %int4_5 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %true_6 = torch.constant.bool true
  %none_7 = torch.constant.none
  %none_8 = torch.constant.none
  %6 = torch.operator "torch.aten.upsample_bicubic2d_backward"(%3, %4, %5, %true_6, %none_7, %none_8) : (!torch.vtensor<[2,3,2,2],f32>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.none, !torch.none) -> !torch.vtensor<[2,3,4,4],f32> 
  return %6 : !torch.vtensor<[2,3,4,4],f32>
}
// -----
// nn.functional.interpolate.bicubic/float32/7/whole
// input: 2x3x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519
// expected: 2x3x2x2xf32=-8.478374 -2.400456 4.9473085 3.2707994 -3.8938508 4.163121 5.1154985 -2.9821851 5.2072277 3.0391326 -3.6432605 -7.8208904 6.909597 7.1789594 -0.060997725 -6.654526 -2.7036486 -3.2650123 -5.6153946 -6.458772 -3.3991218 -1.0021505 -7.362712 -6.862519
func.func @sample(%arg0: !torch.vtensor<[2,3,4,4],f32>) -> !torch.vtensor<[2,3,2,2],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %1 = torch.operator "torch.aten.upsample_bicubic2d.vec"(%arg0, %0, %true, %none) : (!torch.vtensor<[2,3,4,4],f32>, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[2,3,2,2],f32> 
  return %1 : !torch.vtensor<[2,3,2,2],f32>
}
// -----
// nn.functional.interpolate.bilinear/float32/7/grad
// input: 2x3x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519
// expected: 2x3x4x4xf32=-0.584604 0.0 0.0 -0.7377016 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.23276475 0.0 0.0 -0.9916644 -0.7301478 0.0 0.0 -0.52206284 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.39228055 0.0 0.0 -0.9873215 0.47488973 0.0 0.0 -0.99475557 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 -0.87678176 0.0 0.0 0.033085167 0.8101364 0.0 0.0 0.6249147 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.9981402 0.0 0.0 0.9318416 -0.90562546 0.0 0.0 -0.99239343 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.78519166 0.0 0.0 0.9846242 -0.96702224 0.0 0.0 0.5384914 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.47174582 0.0 0.0 0.83682775
func.func @sample(%arg0: !torch.vtensor<[2,3,4,4],f32>) -> !torch.vtensor<[2,3,4,4],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %none_1 = torch.constant.none
  %1 = torch.aten.upsample_bilinear2d %arg0, %0, %true, %none, %none_1 : !torch.vtensor<[2,3,4,4],f32>, !torch.list<int>, !torch.bool, !torch.none, !torch.none -> !torch.vtensor<[2,3,2,2],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[2,3,2,2],f32> -> !torch.vtensor<[2,3,2,2],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[2,3,2,2],f32> -> !torch.vtensor<[2,3,2,2],f32>
  %int2_2 = torch.constant.int 2
  %int2_3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %int2_2, %int2_3 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2_4 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %int4_5 = torch.constant.int 4
  %5 = torch.prim.ListConstruct %int2_4, %int3, %int4, %int4_5 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %true_6 = torch.constant.bool true
  %none_7 = torch.constant.none
  %none_8 = torch.constant.none
  %6 = torch.operator "torch.aten.upsample_bilinear2d_backward"(%3, %4, %5, %true_6, %none_7, %none_8) : (!torch.vtensor<[2,3,2,2],f32>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.none, !torch.none) -> !torch.vtensor<[2,3,4,4],f32> 
  return %6 : !torch.vtensor<[2,3,4,4],f32>
}
// -----
// nn.functional.interpolate.bilinear/float32/7/whole
// input: 2x3x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519
// expected: 2x3x2x2xf32=-8.478374 -2.400456 4.9473085 3.2707994 -3.8938508 4.163121 5.1154985 -2.9821851 5.2072277 3.0391326 -3.6432605 -7.8208904 6.909597 7.1789594 -0.060997725 -6.654526 -2.7036486 -3.2650123 -5.6153946 -6.458772 -3.3991218 -1.0021505 -7.362712 -6.862519
func.func @sample(%arg0: !torch.vtensor<[2,3,4,4],f32>) -> !torch.vtensor<[2,3,2,2],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %1 = torch.aten.upsample_bilinear2d.vec %arg0, %0, %true, %none : !torch.vtensor<[2,3,4,4],f32>, !torch.list<int>, !torch.bool, !torch.none -> !torch.vtensor<[2,3,2,2],f32>
  return %1 : !torch.vtensor<[2,3,2,2],f32>
}
// -----
// nn.functional.interpolate.linear/float32/5/grad
// input: 2x3x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136
// expected: 2x3x4xf32=-0.584604 0.0 0.0 -0.7377016 -0.09645497 0.0 0.0 0.84001046 -0.9999144 0.0 0.0 0.42200762 0.23276475 0.0 0.0 -0.9916644 -0.7301478 0.0 0.0 -0.52206284 -0.24857722 0.0 0.0 -0.68726504
func.func @sample(%arg0: !torch.vtensor<[2,3,4],f32>) -> !torch.vtensor<[2,3,4],f32> {
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %1 = torch.operator "torch.aten.upsample_linear1d"(%arg0, %0, %true, %none) : (!torch.vtensor<[2,3,4],f32>, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[2,3,2],f32> 
  %2 = torch.aten.detach %1 : !torch.vtensor<[2,3,2],f32> -> !torch.vtensor<[2,3,2],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[2,3,2],f32> -> !torch.vtensor<[2,3,2],f32>
  %int2_0 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %int2_0 : (!torch.int) -> !torch.list<int>
  %int2_1 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %5 = torch.prim.ListConstruct %int2_1, %int3, %int4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %true_2 = torch.constant.bool true
  %none_3 = torch.constant.none
  %6 = torch.operator "torch.aten.upsample_linear1d_backward"(%3, %4, %5, %true_2, %none_3) : (!torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[2,3,4],f32> 
  return %6 : !torch.vtensor<[2,3,4],f32>
}
// -----
// nn.functional.interpolate.linear/float32/5/whole
// input: 2x3x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136
// expected: 2x3x2xf32=-8.478374 -2.400456 -7.950587 -0.57349384 3.1285105 1.1351377 4.9473085 3.2707994 -3.8938508 4.163121 1.8220074 2.3285136
func.func @sample(%arg0: !torch.vtensor<[2,3,4],f32>) -> !torch.vtensor<[2,3,2],f32> {
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %none = torch.constant.none
  %1 = torch.operator "torch.aten.upsample_linear1d.vec"(%arg0, %0, %true, %none) : (!torch.vtensor<[2,3,4],f32>, !torch.list<int>, !torch.bool, !torch.none) -> !torch.vtensor<[2,3,2],f32> 
  return %1 : !torch.vtensor<[2,3,2],f32>
}
// -----
// nn.functional.interpolate.nearest-exact/float32/11/grad
// input: 2x3x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519
// expected: 2x3x4x4xf32=-0.584604 0.0 -0.3798041 0.0 0.0 0.0 0.0 0.0 -0.9999144 0.0 0.3842135 0.0 0.0 0.0 0.0 0.0 -0.7301478 0.0 -0.009993375 0.0 0.0 0.0 0.0 0.0 -0.51689345 0.0 0.6455313 0.0 0.0 0.0 0.0 0.0 0.47488973 0.0 0.9025987 0.0 0.0 0.0 0.0 0.0 -0.034600783 0.0 0.7347083 0.0 0.0 0.0 0.0 0.0 0.8101364 0.0 -0.16121298 0.0 0.0 0.0 0.0 0.0 0.74118364 0.0 0.3610375 0.0 0.0 0.0 0.0 0.0 -0.90562546 0.0 0.6926332 0.0 0.0 0.0 0.0 0.0 -0.8145706 0.0 0.07754307 0.0 0.0 0.0 0.0 0.0 -0.96702224 0.0 0.8878921 0.0 0.0 0.0 0.0 0.0 0.25382695 0.0 0.88080084 0.0 0.0 0.0 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[2,3,4,4],f32>) -> !torch.vtensor<[2,3,4,4],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %float6.000000e-01 = torch.constant.float 6.000000e-01
  %float6.000000e-01_1 = torch.constant.float 6.000000e-01
  %1 = torch.operator "torch.aten._upsample_nearest_exact2d"(%arg0, %0, %float6.000000e-01, %float6.000000e-01_1) : (!torch.vtensor<[2,3,4,4],f32>, !torch.list<int>, !torch.float, !torch.float) -> !torch.vtensor<[2,3,2,2],f32> 
  %2 = torch.aten.detach %1 : !torch.vtensor<[2,3,2,2],f32> -> !torch.vtensor<[2,3,2,2],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[2,3,2,2],f32> -> !torch.vtensor<[2,3,2,2],f32>
  %int2_2 = torch.constant.int 2
  %int2_3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %int2_2, %int2_3 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2_4 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %int4_5 = torch.constant.int 4
  %5 = torch.prim.ListConstruct %int2_4, %int3, %int4, %int4_5 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %float6.000000e-01_6 = torch.constant.float 6.000000e-01
  %float6.000000e-01_7 = torch.constant.float 6.000000e-01
  %6 = torch.operator "torch.aten._upsample_nearest_exact2d_backward"(%3, %4, %5, %float6.000000e-01_6, %float6.000000e-01_7) : (!torch.vtensor<[2,3,2,2],f32>, !torch.list<int>, !torch.list<int>, !torch.float, !torch.float) -> !torch.vtensor<[2,3,4,4],f32> 
  return %6 : !torch.vtensor<[2,3,4,4],f32>
}
// -----
// nn.functional.interpolate.nearest-exact/float32/13/whole
// input: 2x3x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519
// expected: 2x3x2x2xf32=3.6116052 -0.57349384 5.7744465 3.2707994 -3.522088 2.3285136 -6.255068 -2.9821851 -1.3228505 -7.6144147 3.7379093 -7.8208904 4.78521 -1.8133439 5.1576467 -6.654526 -1.4470239 -2.2159457 0.31310606 -6.458772 8.347666 -8.318925 -4.818963 -6.862519
func.func @sample(%arg0: !torch.vtensor<[2,3,4,4],f32>) -> !torch.vtensor<[2,3,2,2],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %1 = torch.operator "torch.aten._upsample_nearest_exact2d.vec"(%arg0, %0, %none) : (!torch.vtensor<[2,3,4,4],f32>, !torch.list<int>, !torch.none) -> !torch.vtensor<[2,3,2,2],f32> 
  return %1 : !torch.vtensor<[2,3,2,2],f32>
}
// -----
// nn.functional.interpolate.nearest-exact/float32/5/grad
// input: 2x3x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136
// expected: 2x3x4xf32=0.0 -0.19379552 0.0 -0.7377016 0.0 -0.89156264 0.0 0.84001046 0.0 -0.9941836 0.0 0.42200762 0.0 0.8733595 0.0 -0.9916644 0.0 -0.9490953 0.0 -0.52206284 0.0 -0.92848074 0.0 -0.68726504
func.func @sample(%arg0: !torch.vtensor<[2,3,4],f32>) -> !torch.vtensor<[2,3,4],f32> {
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %1 = torch.operator "torch.aten._upsample_nearest_exact1d"(%arg0, %0, %none) : (!torch.vtensor<[2,3,4],f32>, !torch.list<int>, !torch.none) -> !torch.vtensor<[2,3,2],f32> 
  %2 = torch.aten.detach %1 : !torch.vtensor<[2,3,2],f32> -> !torch.vtensor<[2,3,2],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[2,3,2],f32> -> !torch.vtensor<[2,3,2],f32>
  %int2_0 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %int2_0 : (!torch.int) -> !torch.list<int>
  %int2_1 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %5 = torch.prim.ListConstruct %int2_1, %int3, %int4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %none_2 = torch.constant.none
  %6 = torch.operator "torch.aten._upsample_nearest_exact1d_backward"(%3, %4, %5, %none_2) : (!torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.list<int>, !torch.none) -> !torch.vtensor<[2,3,4],f32> 
  return %6 : !torch.vtensor<[2,3,4],f32>
}
// -----
// nn.functional.interpolate.nearest-exact/float32/5/whole
// input: 2x3x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136
// expected: 2x3x2xf32=-1.7658259 -2.400456 3.6116052 -0.57349384 -3.0336847 1.1351377 5.7744465 3.2707994 2.8211474 4.163121 -3.522088 2.3285136
func.func @sample(%arg0: !torch.vtensor<[2,3,4],f32>) -> !torch.vtensor<[2,3,2],f32> {
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %1 = torch.operator "torch.aten._upsample_nearest_exact1d.vec"(%arg0, %0, %none) : (!torch.vtensor<[2,3,4],f32>, !torch.list<int>, !torch.none) -> !torch.vtensor<[2,3,2],f32> 
  return %1 : !torch.vtensor<[2,3,2],f32>
}
// -----
// nn.functional.interpolate.nearest/float32/13/whole
// input: 2x3x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519
// expected: 2x3x2x2xf32=-8.478374 -4.3228045 3.1285105 5.106745 -3.8938508 -4.7023954 8.3972 -0.86907756 5.2072277 0.44502783 -1.605404 0.7455597 6.909597 4.5504694 -7.01915 -1.2014161 -2.7036486 5.4775224 -8.80597 4.79001 -3.3991218 -5.805132 -4.9690237 0.49324536
func.func @sample(%arg0: !torch.vtensor<[2,3,4,4],f32>) -> !torch.vtensor<[2,3,2,2],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %1 = torch.aten.upsample_nearest2d.vec %arg0, %0, %none : !torch.vtensor<[2,3,4,4],f32>, !torch.list<int>, !torch.none -> !torch.vtensor<[2,3,2,2],f32>
  return %1 : !torch.vtensor<[2,3,2,2],f32>
}
// -----
// nn.functional.interpolate.nearest/float32/5/grad
// input: 2x3x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136
// expected: 2x3x4xf32=-0.584604 0.0 -0.3798041 0.0 -0.09645497 0.0 -0.21204332 0.0 -0.9999144 0.0 0.3842135 0.0 0.23276475 0.0 -0.6738203 0.0 -0.7301478 0.0 -0.009993375 0.0 -0.24857722 0.0 -0.29353997 0.0
func.func @sample(%arg0: !torch.vtensor<[2,3,4],f32>) -> !torch.vtensor<[2,3,4],f32> {
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %1 = torch.aten.upsample_nearest1d %arg0, %0, %none : !torch.vtensor<[2,3,4],f32>, !torch.list<int>, !torch.none -> !torch.vtensor<[2,3,2],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[2,3,2],f32> -> !torch.vtensor<[2,3,2],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[2,3,2],f32> -> !torch.vtensor<[2,3,2],f32>
  %int2_0 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %int2_0 : (!torch.int) -> !torch.list<int>
  %int2_1 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %5 = torch.prim.ListConstruct %int2_1, %int3, %int4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %none_2 = torch.constant.none
  %6 = torch.operator "torch.aten.upsample_nearest1d_backward"(%3, %4, %5, %none_2) : (!torch.vtensor<[2,3,2],f32>, !torch.list<int>, !torch.list<int>, !torch.none) -> !torch.vtensor<[2,3,4],f32> 
  return %6 : !torch.vtensor<[2,3,4],f32>
}
// -----
// nn.functional.interpolate.nearest/float32/5/whole
// input: 2x3x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136
// expected: 2x3x2xf32=-8.478374 -4.3228045 -7.950587 -8.067647 3.1285105 5.106745 4.9473085 -3.973022 -3.8938508 -4.7023954 1.8220074 -4.414461
func.func @sample(%arg0: !torch.vtensor<[2,3,4],f32>) -> !torch.vtensor<[2,3,2],f32> {
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %none = torch.constant.none
  %1 = torch.aten.upsample_nearest1d.vec %arg0, %0, %none : !torch.vtensor<[2,3,4],f32>, !torch.list<int>, !torch.none -> !torch.vtensor<[2,3,2],f32>
  return %1 : !torch.vtensor<[2,3,2],f32>
}
// -----
// nn.functional.kl_div/float32/8/core
// input: 2x3xf32=-5.7471747 -2.0000985 -0.14909616 -4.213747 -0.14353219 -2.1293359
// input: 2x3xf32=-3.628834 -0.2725602 -1.5510496 -3.0572681 -5.832333 -0.051237725
// expected: 2x3xf32=-0.0067612897 -0.23377386 1.2077637 -0.017105296 4.928168 -0.24711962
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>, %arg1: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %int1 = torch.constant.int 1
  %0 = torch.aten.sub.Tensor %arg0, %arg1, %int1 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,3],f32>, !torch.int -> !torch.vtensor<[2,3],f32>
  %1 = torch.aten.exp %arg0 : !torch.vtensor<[2,3],f32> -> !torch.vtensor<[2,3],f32>
  %2 = torch.aten.mul.Tensor %1, %0 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,3],f32> -> !torch.vtensor<[2,3],f32>
  return %2 : !torch.vtensor<[2,3],f32>
}
// -----
// nn.functional.kl_div/float32/8/whole
// input: 2x3xf32=-3.628834 -0.2725602 -1.5510496 -3.0572681 -5.832333 -0.051237725
// input: 2x3xf32=-5.7471747 -2.0000985 -0.14909616 -4.213747 -0.14353219 -2.1293359
// expected: 2x3xf32=-0.0067612897 -0.23377386 1.2077637 -0.017105296 4.928168 -0.24711962
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>, %arg1: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,3],f32> {
  %int0 = torch.constant.int 0
  %true = torch.constant.bool true
  %0 = torch.aten.kl_div %arg0, %arg1, %int0, %true : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,3],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2,3],f32>
  return %0 : !torch.vtensor<[2,3],f32>
}
// -----
// nn.functional.l1_loss/float32/3/grad
// input: 5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587
// input: 5xf32=3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847
// expected: 5xf32=-0.8886555 0.9998264 0.82095325 -0.7288066 -0.20309041
// expected: 5xf32=0.8886555 -0.9998264 -0.82095325 0.7288066 0.20309041
func.func @sample(%arg0: !torch.vtensor<[5],f32>, %arg1: !torch.vtensor<[5],f32>) -> (!torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>) {
  %int1 = torch.constant.int 1
  %0 = torch.aten.sub.Tensor %arg0, %arg1, %int1 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>, !torch.int -> !torch.vtensor<[5],f32>
  %1 = torch.aten.abs %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %4 = torch.aten.sgn %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %5 = torch.aten.mul.Tensor %3, %4 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %6 = torch.aten.neg %5 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  return %5, %6 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>
}
// -----
// nn.functional.l1_loss/float32/3/whole
// input: 5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587
// input: 5xf32=3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847
// expected: 5xf32=12.089979 6.301821 3.7493105 5.5289664 4.916902
func.func @sample(%arg0: !torch.vtensor<[5],f32>, %arg1: !torch.vtensor<[5],f32>) -> !torch.vtensor<[5],f32> {
  %0 = torch.prim.ListConstruct %arg0, %arg1 : (!torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>) -> !torch.list<vtensor>
  %1 = torch.aten.broadcast_tensors %0 : !torch.list<vtensor> -> !torch.list<vtensor>
  %2:2 = torch.prim.ListUnpack %1 : !torch.list<vtensor> -> !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>
  %int0 = torch.constant.int 0
  %3 = torch.aten.l1_loss %2#0, %2#1, %int0 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>, !torch.int -> !torch.vtensor<[5],f32>
  return %3 : !torch.vtensor<[5],f32>
}
// -----
// nn.functional.layer_norm/float32/0/whole
// input: 1x2x3xf32=4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474
// input: 1x2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// input: 1x2x3xf32=-8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// expected: 1x2x3xf32=-15.352344 -2.4538102 9.000603 -4.09571 15.750326 2.329287
func.func @sample(%arg0: !torch.vtensor<[1,2,3],f32>, %arg1: !torch.vtensor<[1,2,3],f32>, %arg2: !torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,3],f32> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int1, %int2, %int3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %true = torch.constant.bool true
  %1 = torch.aten.layer_norm %arg0, %0, %arg1, %arg2, %float5.000000e-01, %true : !torch.vtensor<[1,2,3],f32>, !torch.list<int>, !torch.vtensor<[1,2,3],f32>, !torch.vtensor<[1,2,3],f32>, !torch.float, !torch.bool -> !torch.vtensor<[1,2,3],f32>
  return %1 : !torch.vtensor<[1,2,3],f32>
}
// -----
// nn.functional.leaky_relu/float32/0/grad
// input: 10x10xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519 -1.8878138 3.9577925 4.6711516 0.5595957
// expected: 10x10xf32=0.00996408 0.009998441 0.009990658 0.009997119 0.00996841 -0.89156264 0.009967474 0.009999835 -0.9999144 0.009995398 0.3842135 0.42200762 0.23276475 0.8733595 0.009992108 -0.9916644 0.00999242 -0.9490953 0.009988946 -0.52206284 -0.24857722 0.009993798 0.009990257 -0.68726504 -0.51689345 -0.38324124 0.009999622 0.009999905 0.39228055 0.009980443 -0.9888378 0.009995554 0.47488973 0.009994847 0.9025987 -0.99475557 0.99518996 0.009999124 -0.3491314 0.0099710245 0.009998711 0.009959755 0.7347083 -0.8322897 0.009993364 -0.8274098 0.009998935 0.009969432 0.8101364 0.74242365 -0.16121298 0.6249147 -0.98594 0.07275681 0.37600622 0.009998356 0.009975376 0.009990206 0.009999278 0.009999511 0.009999998 0.43069044 -0.96779597 0.009977867 0.009996345 0.009997759 0.6926332 0.00999467 0.009992911 0.009998953 0.00999738 0.009997545 0.009961252 -0.16415761 0.07754307 0.009990932 0.009984237 0.95138144 0.4037161 0.009979149 0.009994224 -0.81219596 0.009983155 0.009999498 0.0099769775 -0.47387335 0.13852727 0.009965417 0.009987657 -0.9988121 0.88080084 -0.7272366 0.009972907 0.009988391 -0.58813566 0.0099764615 0.009998218 -0.6849947 -0.041225657 0.8474698
func.func @sample(%arg0: !torch.vtensor<[10,10],f32>) -> !torch.vtensor<[10,10],f32> {
  %float1.000000e-02 = torch.constant.float 1.000000e-02
  %0 = torch.aten.leaky_relu %arg0, %float1.000000e-02 : !torch.vtensor<[10,10],f32>, !torch.float -> !torch.vtensor<[10,10],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[10,10],f32> -> !torch.vtensor<[10,10],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[10,10],f32> -> !torch.vtensor<[10,10],f32>
  %float1.000000e-02_0 = torch.constant.float 1.000000e-02
  %false = torch.constant.bool false
  %3 = torch.aten.leaky_relu_backward %2, %arg0, %float1.000000e-02_0, %false : !torch.vtensor<[10,10],f32>, !torch.vtensor<[10,10],f32>, !torch.float, !torch.bool -> !torch.vtensor<[10,10],f32>
  return %3 : !torch.vtensor<[10,10],f32>
}
// -----
// nn.functional.linear_cross_entropy/float32/29/whole
// input: 8x3xf32=1.099402 1.2832103 -0.8828938 0.7268443 -0.8653002 0.62692165 -1.0449767 0.925138 0.40489054 -0.78268623 -0.98099136 0.5174475 1.8660443 0.9597969 -0.19312835 -0.097076654 1.1367774 -1.3900151 0.6648977 -0.6627078 1.1571617 -0.71344113 0.09889507 0.6753628
// input: 4x3xf32=1.3744588 -0.29396677 1.8245835 -1.6920922 -0.35675645 -1.9943516 0.16567993 0.56756043 -0.80961347 0.8306465 -0.32421803 -1.7379756
// input: 8xi64=3 0 1 3 3 3 2 1
// expected: 8xf32=0.6002316 0.11533928 0.6037758 2.5380087 1.1003745 1.2736783 4.4476867 1.2039982
func.func @sample(%arg0: !torch.vtensor<[8,3],f32>, %arg1: !torch.vtensor<[4,3],f32>, %arg2: !torch.vtensor<[8],si64>) -> !torch.vtensor<[8],f32> {
  %none = torch.constant.none
  %0 = torch.aten.linear %arg0, %arg1, %none : !torch.vtensor<[8,3],f32>, !torch.vtensor<[4,3],f32>, !torch.none -> !torch.vtensor<[8,4],f32>
  %int8 = torch.constant.int 8
  %int4 = torch.constant.int 4
  %1 = torch.prim.ListConstruct %int8, %int4 : (!torch.int, !torch.int) -> !torch.list<int>
  %2 = torch.aten.reshape %0, %1 : !torch.vtensor<[8,4],f32>, !torch.list<int> -> !torch.vtensor<[8,4],f32>
  %none_0 = torch.constant.none
  %int0 = torch.constant.int 0
  %int-100 = torch.constant.int -100
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %3 = torch.aten.cross_entropy_loss %2, %arg2, %none_0, %int0, %int-100, %float0.000000e00 : !torch.vtensor<[8,4],f32>, !torch.vtensor<[8],si64>, !torch.none, !torch.int, !torch.int, !torch.float -> !torch.vtensor<[8],f32>
  return %3 : !torch.vtensor<[8],f32>
}
// -----
// nn.functional.logsigmoid/float32/0/grad
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=-0.58465105 -0.2951596 -0.362772 -0.7274849 -0.0967716 0.026288847 -0.21228337 0.33448082 0.04190792 -0.9523046 0.006019203 0.23383118 0.007052233 0.0030962846 -0.6477415 0.03656123 -0.7019277 0.056098104 -0.00095217524 0.015318721
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %output, %buffer = torch.aten.log_sigmoid_forward %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>
  %0 = torch.aten.detach %output : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %1 = torch.aten.cos %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %2 = torch.aten.log_sigmoid_backward %1, %arg0, %buffer : !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  return %2 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.logsigmoid/float32/0/whole
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=-8.478581 -1.9237227 -4.33598 -2.4872541 -7.950939 -0.026650168 -8.067961 -1.0204546 -0.04285158 -3.0807 -0.0060375016 -0.27867505 -0.0070773955 -0.003101103 -3.9916637 -0.037272718 -3.914013 -0.057832576 -4.711428 -0.01543912
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.log_sigmoid %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.margin_ranking_loss/int64/14/whole
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// input: 5x5xi64=1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: 5x5xi64=1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4
// expected: 5x5xf32=9.0 13.0 26.0 18.0 0.0 12.0 0.0 5.0 60.0 99.0 0.0 28.0 21.0 0.0 0.0 0.0 0.0 0.0 35.0 0.0 0.0 30.0 0.0 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>, %arg1: !torch.vtensor<[5,5],si64>, %arg2: !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[5,5],f32> {
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %int0 = torch.constant.int 0
  %0 = torch.operator "torch.aten.margin_ranking_loss"(%arg0, %arg1, %arg2, %float0.000000e00, %int0) : (!torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>, !torch.float, !torch.int) -> !torch.vtensor<[5,5],f32> 
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.max_pool1d/float32/604/whole
// input: 2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// expected: 2x2xf32=-1.7658259 -4.3228045 -2.400456 3.6116052
// expected: 2x2xi64=1 2 0 2
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>) {
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %1 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %int1_0 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %int1_0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %result0, %result1 = torch.aten.max_pool1d_with_indices %arg0, %0, %1, %2, %3, %true : !torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>
  return %result0, %result1 : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,2],si64>
}
// -----
// nn.functional.max_pool1d/float32/605/whole
// input: 2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// expected: 2x2xf32=-1.7658259 -4.3228045 -2.400456 3.6116052
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>) -> !torch.vtensor<[2,2],f32> {
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int3 : (!torch.int) -> !torch.list<int>
  %1 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %int1_0 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %int1_0 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %4 = torch.aten.max_pool1d %arg0, %0, %1, %2, %3, %true : !torch.vtensor<[2,3],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[2,2],f32>
  return %4 : !torch.vtensor<[2,2],f32>
}
// -----
// nn.functional.max_pool2d/float32/2/grad
// input: 1x2x3x6xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326
// expected: 1x2x3x6xf32=0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.768427 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 -0.51689345 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.47488973 0.0 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[1,2,3,6],f32>) -> !torch.vtensor<[1,2,3,6],f32> {
  %int3 = torch.constant.int 3
  %int3_0 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int3, %int3_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2 = torch.constant.int 2
  %int2_1 = torch.constant.int 2
  %1 = torch.prim.ListConstruct %int2, %int2_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %int0_2 = torch.constant.int 0
  %2 = torch.prim.ListConstruct %int0, %int0_2 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int2_3 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %int1, %int2_3 : (!torch.int, !torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %result0, %result1 = torch.aten.max_pool2d_with_indices %arg0, %0, %1, %2, %3, %true : !torch.vtensor<[1,2,3,6],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,1,2],si64>
  %4 = torch.aten.detach %result0 : !torch.vtensor<[1,2,1,2],f32> -> !torch.vtensor<[1,2,1,2],f32>
  %5 = torch.aten.cos %4 : !torch.vtensor<[1,2,1,2],f32> -> !torch.vtensor<[1,2,1,2],f32>
  %int3_4 = torch.constant.int 3
  %int3_5 = torch.constant.int 3
  %6 = torch.prim.ListConstruct %int3_4, %int3_5 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2_6 = torch.constant.int 2
  %int2_7 = torch.constant.int 2
  %7 = torch.prim.ListConstruct %int2_6, %int2_7 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0_8 = torch.constant.int 0
  %int0_9 = torch.constant.int 0
  %8 = torch.prim.ListConstruct %int0_8, %int0_9 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1_10 = torch.constant.int 1
  %int2_11 = torch.constant.int 2
  %9 = torch.prim.ListConstruct %int1_10, %int2_11 : (!torch.int, !torch.int) -> !torch.list<int>
  %true_12 = torch.constant.bool true
  %10 = torch.aten.max_pool2d_with_indices_backward %5, %arg0, %6, %7, %8, %9, %true_12, %result1 : !torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,3,6],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool, !torch.vtensor<[1,2,1,2],si64> -> !torch.vtensor<[1,2,3,6],f32>
  return %10 : !torch.vtensor<[1,2,3,6],f32>
}
// -----
// nn.functional.max_pool2d/int64/1249/whole
// input: 2x3x6xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6
// expected: 2x1x3xi64=7 9 5 3 9 6
func.func @sample(%arg0: !torch.vtensor<[2,3,6],si64>) -> !torch.vtensor<[2,1,3],si64> {
  %int3 = torch.constant.int 3
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int3, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int0 = torch.constant.int 0
  %int0_0 = torch.constant.int 0
  %2 = torch.prim.ListConstruct %int0, %int0_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int1_1 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %int1, %int1_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %4 = torch.aten.max_pool2d %arg0, %0, %1, %2, %3, %true : !torch.vtensor<[2,3,6],si64>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[2,1,3],si64>
  return %4 : !torch.vtensor<[2,1,3],si64>
}
// -----
// nn.functional.max_pool3d/int64/403/core
// input: 2x3x6x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4 1 2 -8 8 5 5 -7 -8 7 0 6 -6 8 5 -2 -4 8 -7 1 -4 0 -8 4 0 -9 -6 9 -2 -5 2 7 0 6 1 -3 3 0 0 -4 5 -5 -8 6 2 5 2 1 -7 -3 -5 -4 2 -9 5 -7 -9 6 -9 2 -1 4 2 -8 -6 -3 5 2 5 -4 -6 5 -8 0 3 8 -9 -4 -3 -8 0
// expected: 2x1x2x2xi64=9 8 6 7 8 8 8 7
func.func @sample(%arg0: !torch.vtensor<[2,3,6,5],si64>) -> !torch.vtensor<[2,1,2,2],si64> {
  %int3 = torch.constant.int 3
  %int3_0 = torch.constant.int 3
  %int3_1 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int3, %int3_0, %int3_1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int0 = torch.constant.int 0
  %int0_2 = torch.constant.int 0
  %int0_3 = torch.constant.int 0
  %2 = torch.prim.ListConstruct %int0, %int0_2, %int0_3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int1_4 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %int1, %int2, %int1_4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %result0, %result1 = torch.aten.max_pool3d_with_indices %arg0, %0, %1, %2, %3, %true : !torch.vtensor<[2,3,6,5],si64>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[2,1,2,2],si64>, !torch.vtensor<[2,1,2,2],si64>
  return %result0 : !torch.vtensor<[2,1,2,2],si64>
}
// -----
// nn.functional.max_pool3d/int64/403/whole
// input: 2x3x6x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4 1 2 -8 8 5 5 -7 -8 7 0 6 -6 8 5 -2 -4 8 -7 1 -4 0 -8 4 0 -9 -6 9 -2 -5 2 7 0 6 1 -3 3 0 0 -4 5 -5 -8 6 2 5 2 1 -7 -3 -5 -4 2 -9 5 -7 -9 6 -9 2 -1 4 2 -8 -6 -3 5 2 5 -4 -6 5 -8 0 3 8 -9 -4 -3 -8 0
// expected: 2x1x2x2xi64=9 8 6 7 8 8 8 7
func.func @sample(%arg0: !torch.vtensor<[2,3,6,5],si64>) -> !torch.vtensor<[2,1,2,2],si64> {
  %int3 = torch.constant.int 3
  %int3_0 = torch.constant.int 3
  %int3_1 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int3, %int3_0, %int3_1 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int0 = torch.constant.int 0
  %int0_2 = torch.constant.int 0
  %int0_3 = torch.constant.int 0
  %2 = torch.prim.ListConstruct %int0, %int0_2, %int0_3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int1_4 = torch.constant.int 1
  %3 = torch.prim.ListConstruct %int1, %int2, %int1_4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %4 = torch.aten.max_pool3d %arg0, %0, %1, %2, %3, %true : !torch.vtensor<[2,3,6,5],si64>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.bool -> !torch.vtensor<[2,1,2,2],si64>
  return %4 : !torch.vtensor<[2,1,2,2],si64>
}
// -----
// nn.functional.max_unpool2d/float32/3/whole
// input: 1x2x1x2xf32=8.61619 8.61619 6.890564 6.7188015
// input: 1x2x1x2xi64=14 14 13 2
// expected: 1x2x3x6xf32=0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 8.61619 0.0 0.0 0.0 0.0 0.0 6.7188015 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 6.890564 0.0 0.0 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[1,2,1,2],f32>, %arg1: !torch.vtensor<[1,2,1,2],si64>) -> !torch.vtensor<[1,2,3,6],f32> {
  %int3 = torch.constant.int 3
  %int6 = torch.constant.int 6
  %0 = torch.prim.ListConstruct %int3, %int6 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.max_unpool2d %arg0, %arg1, %0 : !torch.vtensor<[1,2,1,2],f32>, !torch.vtensor<[1,2,1,2],si64>, !torch.list<int> -> !torch.vtensor<[1,2,3,6],f32>
  return %1 : !torch.vtensor<[1,2,3,6],f32>
}
// -----
// nn.functional.max_unpool3d/float32/6/whole
// input: 1x2x1x2x1xf32=8.209088 8.072272 8.8199625 8.782384
// input: 1x2x1x2x1xi64=7 27 1 82
// expected: 1x2x3x6x5xf32=0.0 0.0 0.0 0.0 0.0 0.0 0.0 8.209088 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 8.072272 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 8.8199625 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 8.782384 0.0 0.0 0.0 0.0 0.0 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[1,2,1,2,1],f32>, %arg1: !torch.vtensor<[1,2,1,2,1],si64>) -> !torch.vtensor<[1,2,3,6,5],f32> {
  %int3 = torch.constant.int 3
  %int6 = torch.constant.int 6
  %int5 = torch.constant.int 5
  %0 = torch.prim.ListConstruct %int3, %int6, %int5 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int3_0 = torch.constant.int 3
  %int3_1 = torch.constant.int 3
  %int3_2 = torch.constant.int 3
  %1 = torch.prim.ListConstruct %int3_0, %int3_1, %int3_2 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %int0_3 = torch.constant.int 0
  %int0_4 = torch.constant.int 0
  %2 = torch.prim.ListConstruct %int0, %int0_3, %int0_4 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %3 = torch.aten.max_unpool3d %arg0, %arg1, %0, %1, %2 : !torch.vtensor<[1,2,1,2,1],f32>, !torch.vtensor<[1,2,1,2,1],si64>, !torch.list<int>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[1,2,3,6,5],f32>
  return %3 : !torch.vtensor<[1,2,3,6,5],f32>
}
// -----
// nn.functional.mish/float32/0/grad
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=-0.0015545307 -0.09138885 -0.04332649 -0.10909273 -0.002448836 -0.90126014 -0.0022150984 0.24188158 -1.0172131 -0.09110701 0.38412645 0.5703211 0.23249006 0.87348187 -0.054562658 -1.0068041 -0.057354048 -0.96893805 -0.033217814 -0.5254975
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.mish %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %3 = torch.operator "torch.aten.mish_backward"(%2, %arg0) : (!torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> 
  return %3 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.mse_loss/float32/4/grad
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: 5x5xf32=4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907
// expected: 5x5xf32=-0.47957048 -0.033604637 -0.14562197 -0.28165194 -0.06353767 0.023217522 -0.19057198 -0.21662606 0.23754673 -0.13036086 0.07748145 -0.18924035 0.23496716 -0.09129308 0.1364571 0.18273026 0.19039471 0.07778032 -0.2719261 0.2925354 -0.071796276 -0.07731262 0.12765212 -0.17167096 0.10673047
// expected: 5x5xf32=0.47957048 0.033604637 0.14562197 0.28165194 0.06353767 -0.023217522 0.19057198 0.21662606 -0.23754673 0.13036086 -0.07748145 0.18924035 -0.23496716 0.09129308 -0.1364571 -0.18273026 -0.19039471 -0.07778032 0.2719261 -0.2925354 0.071796276 0.07731262 -0.12765212 0.17167096 -0.10673047
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5,5],f32>) -> (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>) {
  %int1 = torch.constant.int 1
  %0 = torch.aten.mse_loss %arg0, %arg1, %int1 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %int1_0 = torch.constant.int 1
  %3 = torch.aten.mse_loss_backward %2, %arg0, %arg1, %int1_0 : !torch.vtensor<[],f32>, !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  %int1_1 = torch.constant.int 1
  %4 = torch.aten.mse_loss_backward %2, %arg1, %arg0, %int1_1 : !torch.vtensor<[],f32>, !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  return %3, %4 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.nll_loss/float32/18/whole
// input: 2x3x2x2xf32=3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851
// input: 2x2x2xi64=0 0 0 2 2 1 0 0
// expected: 2x2x2xf32=-3.1285105 3.0336847 -5.106745 -4.163121 -5.1154985 0.0 4.414461 -2.3285136
func.func @sample(%arg0: !torch.vtensor<[2,3,2,2],f32>, %arg1: !torch.vtensor<[2,2,2],si64>) -> !torch.vtensor<[2,2,2],f32> {
  %none = torch.constant.none
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %0 = torch.operator "torch.aten.nll_loss_nd"(%arg0, %arg1, %none, %int0, %int1) : (!torch.vtensor<[2,3,2,2],f32>, !torch.vtensor<[2,2,2],si64>, !torch.none, !torch.int, !torch.int) -> !torch.vtensor<[2,2,2],f32> 
  return %0 : !torch.vtensor<[2,2,2],f32>
}
// -----
// nn.functional.one_hot/int64/0/whole
// input: i64=5
// expected: 6xi64=0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[],si64>) -> !torch.vtensor<[6],si64> {
  %int-1 = torch.constant.int -1
  %0 = torch.aten.one_hot %arg0, %int-1 : !torch.vtensor<[],si64>, !torch.int -> !torch.vtensor<[6],si64>
  return %0 : !torch.vtensor<[6],si64>
}
// -----
// nn.functional.pad.circular/bool/1/whole
// input: 1x3x3xi1=1 1 0 1 0 0 0 1 1
// expected: 1x3x6xi1=0 1 1 0 1 1 0 1 0 0 1 0 1 0 1 1 0 1
func.func @sample(%arg0: !torch.vtensor<[1,3,3],i1>) -> !torch.vtensor<[1,3,6],i1> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %str = torch.constant.str "circular"
  %none = torch.constant.none
  %1 = torch.aten.pad %arg0, %0, %str, %none : !torch.vtensor<[1,3,3],i1>, !torch.list<int>, !torch.str, !torch.none -> !torch.vtensor<[1,3,6],i1>
  return %1 : !torch.vtensor<[1,3,6],i1>
}
// -----
// nn.functional.pad.reflect/float32/10/grad
// input: 1x3x3x3x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218
// expected: 1x3x3x3x3xf32=-0.584604 -0.58138657 -0.3798041 -2.2131047 -0.86809474 -2.6746879 -0.21204332 2.5200315 -0.9999144 -2.9825509 3.4579213 1.2660229 2.0948827 23.58071 -6.0643835 -2.9749932 -6.57133 -2.847286 -0.009993375 -1.5661886 -0.24857722 -2.7854424 -2.6418598 -2.0617952 -0.51689345 -1.1497238 0.6455313 0.90609103 1.1768416 0.9996047 -2.9665134 -8.885893 1.4246691 -0.99762785 2.707796 -0.99475557 2.98557 2.2087185 -1.0473943 2.1355376 -0.9342213 -8.103259 2.204125 -7.4906073 -2.6303453 -0.8274098 0.33474696 0.033085167 2.4304092 6.6818123 -0.48363894 0.6249147 -2.95782 0.07275681 0.37600622 -0.7205292 0.74118364 -0.84709406 3.2493374 1.6486275 0.9981402 1.2920713 -0.96779597 2.7955248 -8.150629 -1.5589732 6.233699 -26.794622 -7.3046217 0.37037003 -5.924599 -1.8039534 -0.8145706 -0.49247283 0.07754307 -1.3149085 7.0667243 2.8541443 0.4037161 2.9538727 -0.96702224
func.func @sample(%arg0: !torch.vtensor<[1,3,3,3,3],f32>) -> !torch.vtensor<[1,3,3,3,3],f32> {
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %int1_1 = torch.constant.int 1
  %int1_2 = torch.constant.int 1
  %int1_3 = torch.constant.int 1
  %int1_4 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1, %int1_0, %int1_1, %int1_2, %int1_3, %int1_4 : (!torch.int, !torch.int, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.reflection_pad3d %arg0, %0 : !torch.vtensor<[1,3,3,3,3],f32>, !torch.list<int> -> !torch.vtensor<[1,3,5,5,5],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[1,3,5,5,5],f32> -> !torch.vtensor<[1,3,5,5,5],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[1,3,5,5,5],f32> -> !torch.vtensor<[1,3,5,5,5],f32>
  %int1_5 = torch.constant.int 1
  %int1_6 = torch.constant.int 1
  %int1_7 = torch.constant.int 1
  %int1_8 = torch.constant.int 1
  %int1_9 = torch.constant.int 1
  %int1_10 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %int1_5, %int1_6, %int1_7, %int1_8, %int1_9, %int1_10 : (!torch.int, !torch.int, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.operator "torch.aten.reflection_pad3d_backward"(%3, %arg0, %4) : (!torch.vtensor<[1,3,5,5,5],f32>, !torch.vtensor<[1,3,3,3,3],f32>, !torch.list<int>) -> !torch.vtensor<[1,3,3,3,3],f32> 
  return %5 : !torch.vtensor<[1,3,3,3,3],f32>
}
// -----
// nn.functional.pad.reflect/float32/4/grad
// input: 1x3x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105
// expected: 1x3x3xf32=-1.169208 -0.58138657 -0.3798041 -1.4754032 -0.2893649 -0.89156264 -0.42408663 2.5200315 -0.9999144
func.func @sample(%arg0: !torch.vtensor<[1,3,3],f32>) -> !torch.vtensor<[1,3,3],f32> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.reflection_pad1d %arg0, %0 : !torch.vtensor<[1,3,3],f32>, !torch.list<int> -> !torch.vtensor<[1,3,6],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[1,3,6],f32> -> !torch.vtensor<[1,3,6],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[1,3,6],f32> -> !torch.vtensor<[1,3,6],f32>
  %int1_0 = torch.constant.int 1
  %int2_1 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %int1_0, %int2_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.operator "torch.aten.reflection_pad1d_backward"(%3, %arg0, %4) : (!torch.vtensor<[1,3,6],f32>, !torch.vtensor<[1,3,3],f32>, !torch.list<int>) -> !torch.vtensor<[1,3,3],f32> 
  return %5 : !torch.vtensor<[1,3,3],f32>
}
// -----
// nn.functional.pad.reflect/float32/6/grad
// input: 1x3x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105
// expected: 1x3x3xf32=-1.169208 -0.38759103 -0.3798041 -2.9508064 -0.38581988 -1.7831253 -0.42408663 1.6800209 -0.9999144
func.func @sample(%arg0: !torch.vtensor<[1,3,3],f32>) -> !torch.vtensor<[1,3,3],f32> {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %int0_0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int0, %int2, %int0_0, %int1 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.reflection_pad2d %arg0, %0 : !torch.vtensor<[1,3,3],f32>, !torch.list<int> -> !torch.vtensor<[1,4,5],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[1,4,5],f32> -> !torch.vtensor<[1,4,5],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[1,4,5],f32> -> !torch.vtensor<[1,4,5],f32>
  %int0_1 = torch.constant.int 0
  %int2_2 = torch.constant.int 2
  %int0_3 = torch.constant.int 0
  %int1_4 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %int0_1, %int2_2, %int0_3, %int1_4 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.operator "torch.aten.reflection_pad2d_backward"(%3, %arg0, %4) : (!torch.vtensor<[1,4,5],f32>, !torch.vtensor<[1,3,3],f32>, !torch.list<int>) -> !torch.vtensor<[1,3,3],f32> 
  return %5 : !torch.vtensor<[1,3,3],f32>
}
// -----
// nn.functional.pad.replicate/float32/10/grad
// input: 1x3x3x3x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218
// expected: 1x3x3x3x3xf32=-4.676832 -0.77518207 -3.0384328 -2.9508064 -0.19290994 -3.5662506 -1.6963464 3.3600419 -7.9993143 -3.9767344 0.768427 1.6880305 0.4655295 0.8733595 -1.3476406 -3.9666576 -1.4602956 -3.7963812 -0.079947 -2.0882514 -1.9886178 -3.713923 -0.58707994 -2.7490602 -4.1351476 -1.532965 5.16425 7.2487288 1.5691222 7.9968376 -3.955351 -1.974643 1.8995589 -7.9810224 3.6103947 -7.958045 3.9807599 0.4908263 -1.3965256 0.47456393 -0.034600783 -1.8007243 2.9388332 -1.6645794 -3.507127 -6.6192784 0.44632927 0.26468134 3.2405455 1.4848473 -0.6448519 4.9993176 -3.94376 0.58205456 3.0080495 -0.9607056 5.9294696 -1.1294588 0.722075 2.19817 7.985122 1.7227618 -7.7423673 3.7273664 -1.8112509 -2.078631 1.3852664 -0.99239343 -1.6232495 0.49382672 -1.3165776 -2.4052713 -6.5165644 -0.65663046 0.6203446 -1.7532113 1.5703833 3.8055258 3.2297287 3.9384968 -7.7361784
func.func @sample(%arg0: !torch.vtensor<[1,3,3,3,3],f32>) -> !torch.vtensor<[1,3,3,3,3],f32> {
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %int1_1 = torch.constant.int 1
  %int1_2 = torch.constant.int 1
  %int1_3 = torch.constant.int 1
  %int1_4 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1, %int1_0, %int1_1, %int1_2, %int1_3, %int1_4 : (!torch.int, !torch.int, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.replication_pad3d %arg0, %0 : !torch.vtensor<[1,3,3,3,3],f32>, !torch.list<int> -> !torch.vtensor<[1,3,5,5,5],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[1,3,5,5,5],f32> -> !torch.vtensor<[1,3,5,5,5],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[1,3,5,5,5],f32> -> !torch.vtensor<[1,3,5,5,5],f32>
  %int1_5 = torch.constant.int 1
  %int1_6 = torch.constant.int 1
  %int1_7 = torch.constant.int 1
  %int1_8 = torch.constant.int 1
  %int1_9 = torch.constant.int 1
  %int1_10 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %int1_5, %int1_6, %int1_7, %int1_8, %int1_9, %int1_10 : (!torch.int, !torch.int, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.operator "torch.aten.replication_pad3d_backward"(%3, %arg0, %4) : (!torch.vtensor<[1,3,5,5,5],f32>, !torch.vtensor<[1,3,3,3,3],f32>, !torch.list<int>) -> !torch.vtensor<[1,3,3,3,3],f32> 
  return %5 : !torch.vtensor<[1,3,3,3,3],f32>
}
// -----
// nn.functional.pad.replicate/float32/4/grad
// input: 1x3x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105
// expected: 1x3x3xf32=-1.169208 -0.19379552 -1.1394123 -1.4754032 -0.09645497 -2.6746879 -0.42408663 0.84001046 -2.9997432
func.func @sample(%arg0: !torch.vtensor<[1,3,3],f32>) -> !torch.vtensor<[1,3,3],f32> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.replication_pad1d %arg0, %0 : !torch.vtensor<[1,3,3],f32>, !torch.list<int> -> !torch.vtensor<[1,3,6],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[1,3,6],f32> -> !torch.vtensor<[1,3,6],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[1,3,6],f32> -> !torch.vtensor<[1,3,6],f32>
  %int1_0 = torch.constant.int 1
  %int2_1 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %int1_0, %int2_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.operator "torch.aten.replication_pad1d_backward"(%3, %arg0, %4) : (!torch.vtensor<[1,3,6],f32>, !torch.vtensor<[1,3,3],f32>, !torch.list<int>) -> !torch.vtensor<[1,3,3],f32> 
  return %5 : !torch.vtensor<[1,3,3],f32>
}
// -----
// nn.functional.pad.replicate/float32/6/grad
// input: 1x3x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105
// expected: 1x3x3xf32=-0.584604 -0.19379552 -1.1394123 -0.7377016 -0.09645497 -2.6746879 -0.42408663 1.6800209 -5.999486
func.func @sample(%arg0: !torch.vtensor<[1,3,3],f32>) -> !torch.vtensor<[1,3,3],f32> {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %int0_0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int0, %int2, %int0_0, %int1 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.replication_pad2d %arg0, %0 : !torch.vtensor<[1,3,3],f32>, !torch.list<int> -> !torch.vtensor<[1,4,5],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[1,4,5],f32> -> !torch.vtensor<[1,4,5],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[1,4,5],f32> -> !torch.vtensor<[1,4,5],f32>
  %int0_1 = torch.constant.int 0
  %int2_2 = torch.constant.int 2
  %int0_3 = torch.constant.int 0
  %int1_4 = torch.constant.int 1
  %4 = torch.prim.ListConstruct %int0_1, %int2_2, %int0_3, %int1_4 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %5 = torch.operator "torch.aten.replication_pad2d_backward"(%3, %arg0, %4) : (!torch.vtensor<[1,4,5],f32>, !torch.vtensor<[1,3,3],f32>, !torch.list<int>) -> !torch.vtensor<[1,3,3],f32> 
  return %5 : !torch.vtensor<[1,3,3],f32>
}
// -----
// nn.functional.pairwise_distance/float32/3/grad
// input: 2x3xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052
// input: 2x3xf32=-8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377
// expected: 2x3xf32=-0.015889864 -0.04612808 -0.28827128 0.035183996 -0.72550136 0.13759944
// expected: 2x3xf32=0.015889864 0.04612808 0.28827128 -0.035183996 0.72550136 -0.13759944
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>, %arg1: !torch.vtensor<[2,3],f32>) -> (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,3],f32>) {
  %int1 = torch.constant.int 1
  %0 = torch.aten.sub.Tensor %arg0, %arg1, %int1 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,3],f32>, !torch.int -> !torch.vtensor<[2,3],f32>
  %float9.999990e-07 = torch.constant.float 9.9999999999999995E-7
  %int1_0 = torch.constant.int 1
  %1 = torch.aten.add.Scalar %0, %float9.999990e-07, %int1_0 : !torch.vtensor<[2,3],f32>, !torch.float, !torch.int -> !torch.vtensor<[2,3],f32>
  %float2.000000e00 = torch.constant.float 2.000000e+00
  %int1_1 = torch.constant.int 1
  %2 = torch.prim.ListConstruct %int1_1 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %3 = torch.aten.norm.ScalarOpt_dim %1, %float2.000000e00, %2, %true : !torch.vtensor<[2,3],f32>, !torch.float, !torch.list<int>, !torch.bool -> !torch.vtensor<[2,1],f32>
  %4 = torch.aten.detach %3 : !torch.vtensor<[2,1],f32> -> !torch.vtensor<[2,1],f32>
  %5 = torch.aten.detach %3 : !torch.vtensor<[2,1],f32> -> !torch.vtensor<[2,1],f32>
  %6 = torch.aten.cos %5 : !torch.vtensor<[2,1],f32> -> !torch.vtensor<[2,1],f32>
  %7 = torch.aten.detach %4 : !torch.vtensor<[2,1],f32> -> !torch.vtensor<[2,1],f32>
  %8 = torch.aten.div.Tensor %1, %7 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],f32> -> !torch.vtensor<[2,3],f32>
  %int0 = torch.constant.int 0
  %9 = torch.aten.eq.Scalar %7, %int0 : !torch.vtensor<[2,1],f32>, !torch.int -> !torch.vtensor<[2,1],i1>
  %int0_2 = torch.constant.int 0
  %10 = torch.aten.masked_fill.Scalar %8, %9, %int0_2 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,1],i1>, !torch.int -> !torch.vtensor<[2,3],f32>
  %11 = torch.aten.mul.Tensor %6, %10 : !torch.vtensor<[2,1],f32>, !torch.vtensor<[2,3],f32> -> !torch.vtensor<[2,3],f32>
  %12 = torch.aten.neg %11 : !torch.vtensor<[2,3],f32> -> !torch.vtensor<[2,3],f32>
  return %11, %12 : !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,3],f32>
}
// -----
// nn.functional.pairwise_distance/int64/1/whole
// input: 2x3xi64=-8 6 9 0 0 5
// input: 2x3xi64=5 7 6 5 1 -5
// expected: 2xf32=13.379087 11.224973
func.func @sample(%arg0: !torch.vtensor<[2,3],si64>, %arg1: !torch.vtensor<[2,3],si64>) -> !torch.vtensor<[2],f32> {
  %float2.000000e00 = torch.constant.float 2.000000e+00
  %float9.999990e-07 = torch.constant.float 9.9999999999999995E-7
  %false = torch.constant.bool false
  %0 = torch.operator "torch.aten.pairwise_distance"(%arg0, %arg1, %float2.000000e00, %float9.999990e-07, %false) : (!torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>, !torch.float, !torch.float, !torch.bool) -> !torch.vtensor<[2],f32> 
  return %0 : !torch.vtensor<[2],f32>
}
// -----
// nn.functional.pixel_shuffle/bool/0/whole
// input: 1x9x2x2xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1
// expected: 1x9x2x2xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[1,9,2,2],i1>) -> !torch.vtensor<[1,9,2,2],i1> {
  %int1 = torch.constant.int 1
  %0 = torch.aten.pixel_shuffle %arg0, %int1 : !torch.vtensor<[1,9,2,2],i1>, !torch.int -> !torch.vtensor<[1,9,2,2],i1>
  return %0 : !torch.vtensor<[1,9,2,2],i1>
}
// -----
// nn.functional.pixel_unshuffle/bool/0/whole
// input: 1x1x6x6xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1
// expected: 1x1x6x6xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[1,1,6,6],i1>) -> !torch.vtensor<[1,1,6,6],i1> {
  %int1 = torch.constant.int 1
  %0 = torch.aten.pixel_unshuffle %arg0, %int1 : !torch.vtensor<[1,1,6,6],i1>, !torch.int -> !torch.vtensor<[1,1,6,6],i1>
  return %0 : !torch.vtensor<[1,1,6,6],i1>
}
// -----
// nn.functional.poisson_nll_loss/int64/26/whole
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// input: 5x5xi64=9 3 3 9 0 1 2 9 7 8 6 3 4 8 5 1 5 6 4 2 9 3 5 9 7
// expected: 5x5xf32=72.000336 385.4288 8076.084 1.0 1.0 143.41316 138.41316 1033.6332 361.4288 108.41316 -3.2817183 15.006738 -0.6109438 8.36788 2940.958 4.018316 1.0 36.00248 8.085537 10.006738 8022.084 1.3890562 25.006739 18.135336 14.135335
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>, %arg1: !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[5,5],f32> {
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %float1.000000e-08 = torch.constant.float 1.000000e-08
  %int0 = torch.constant.int 0
  %0 = torch.aten.poisson_nll_loss %arg0, %arg1, %true, %false, %float1.000000e-08, %int0 : !torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>, !torch.bool, !torch.bool, !torch.float, !torch.int -> !torch.vtensor<[5,5],f32>
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.prelu/float32/0/grad
// input: f32=0.028979242
// input: 20xf32=-1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074
// expected: 20xf32=0.028941307 0.028752154 0.028909152 0.028213456 -0.89156264 0.028190844 0.028975239 -0.9999144 0.028867325 0.3842135 0.42200762 0.23276475 0.8733595 0.028787376 -0.9916644 0.02879494 -0.9490953 0.028710585 -0.52206284 -0.24857722
func.func @sample(%arg0: !torch.vtensor<[],f32>, %arg1: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %1 = torch.aten.view %arg0, %0 : !torch.vtensor<[],f32>, !torch.list<int> -> !torch.vtensor<[1],f32>
  %2 = torch.operator "torch.aten._prelu_kernel"(%arg1, %1) : (!torch.vtensor<[20],f32>, !torch.vtensor<[1],f32>) -> !torch.vtensor<[20],f32> 
  %3 = torch.aten.detach %2 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %4 = torch.aten.cos %3 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %5:2 = torch.operator "torch.aten._prelu_kernel_backward"(%4, %arg1, %1) : (!torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>, !torch.vtensor<[1],f32>) -> (!torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>) 
  return %5#0 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.prelu/float32/14/whole
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: f32=0.0
// expected: 5x5xf32=-0.0 -0.0 -0.0 -0.0 -0.0 3.6116052 -0.0 -0.0 3.1285105 -0.0 5.106745 1.1351377 4.9473085 5.7744465 -0.0 3.2707994 -0.0 2.8211474 -0.0 4.163121 1.8220074 -0.0 -0.0 2.3285136 8.3972
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[],f32>) -> !torch.vtensor<[5,5],f32> {
  %0 = torch.aten.prelu %arg0, %arg1 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[],f32> -> !torch.vtensor<[5,5],f32>
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.relu/float32/2/grad
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// expected: 5x5xf32=0.0 0.0 0.0 0.0 0.0 -0.89156264 0.0 0.0 -0.9999144 0.0 0.3842135 0.42200762 0.23276475 0.8733595 0.0 -0.9916644 0.0 -0.9490953 0.0 -0.52206284 -0.24857722 0.0 0.0 -0.68726504 -0.51689345
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %0 = torch.aten.relu %arg0 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %2 = torch.aten.detach %0 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %4 = torch.aten.detach %1 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %int0 = torch.constant.int 0
  %5 = torch.aten.threshold_backward %3, %4, %int0 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  return %5 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.relu6/float32/0/grad
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=0.0 0.0 0.0 0.0 0.0 -0.89156264 0.0 0.0 -0.9999144 0.0 0.3842135 0.42200762 0.23276475 0.8733595 0.0 -0.9916644 0.0 -0.9490953 0.0 -0.52206284
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %int0 = torch.constant.int 0
  %int6 = torch.constant.int 6
  %0 = torch.aten.hardtanh %arg0, %int0, %int6 : !torch.vtensor<[20],f32>, !torch.int, !torch.int -> !torch.vtensor<[20],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %int0_0 = torch.constant.int 0
  %int6_1 = torch.constant.int 6
  %3 = torch.aten.hardtanh_backward %2, %arg0, %int0_0, %int6_1 : !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>, !torch.int, !torch.int -> !torch.vtensor<[20],f32>
  return %3 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.relu6/int64/0/whole
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xi64=0 6 6 0 0 5 5 6 6 5 1 0 2 0 6 0 0 0 3 0
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],si64> {
  %0 = torch.aten.relu6 %arg0 : !torch.vtensor<[20],si64> -> !torch.vtensor<[20],si64>
  return %0 : !torch.vtensor<[20],si64>
}
// -----
// nn.functional.rms_norm/float32/0/whole
// input: 1x2x3xf32=43.263565 463.35248 670.87036 325.44513 781.7614 559.1308
// input: 1x2x3xf32=20.240055 396.51566 253.18279 360.9411 49.82544 697.95056
// expected: 1x2x3xf32=1.6468517 345.53522 319.4429 220.91977 73.25645 733.9366
func.func @sample(%arg0: !torch.vtensor<[1,2,3],f32>, %arg1: !torch.vtensor<[1,2,3],f32>) -> !torch.vtensor<[1,2,3],f32> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int1, %int2, %int3 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %1 = torch.aten.rms_norm %arg0, %0, %arg1, %float5.000000e-01 : !torch.vtensor<[1,2,3],f32>, !torch.list<int>, !torch.vtensor<[1,2,3],f32>, !torch.float -> !torch.vtensor<[1,2,3],f32>
  return %1 : !torch.vtensor<[1,2,3],f32>
}
// -----
// nn.functional.selu/float32/0/whole
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=-1.7577338 -1.4573843 -1.7347823 -1.5986809 -1.7574797 3.7947173 -1.7575481 -0.7673171 3.2871292 -1.673468 5.365662 1.1926904 5.198142 6.067217 -1.7250181 3.4366322 -1.7222924 2.9641826 -1.7421472 4.3741956
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.selu %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.silu/float32/0/grad
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=-0.001554186 -0.07173191 -0.04268331 -0.09785766 -0.0024479115 -0.9920778 -0.0022143554 0.2233705 -1.0725129 -0.0861592 0.36438286 0.6307627 0.20418061 0.8772442 -0.053409316 -1.0786536 -0.05604092 -0.9703823 -0.032882042 -0.6026843
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.silu %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %3 = torch.operator "torch.aten.silu_backward"(%2, %arg0) : (!torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> 
  return %3 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.smooth_l1_loss/float32/4/grad
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// input: 5x5xf32=4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907
// expected: 5x5xf32=0.029529875 0.026480865 0.029529875 0.029529875 0.029529875 -0.018295692 0.029529875 0.029529875 -0.029529875 0.029529875 -0.029529875 0.029529875 -0.029529875 0.029529875 -0.029529875 -0.029529875 -0.029529875 -0.029529875 0.029529875 -0.029529875 0.029529875 0.029529875 -0.029529875 0.029529875 -0.029529875
// expected: 5x5xf32=-0.029529875 -0.026480865 -0.029529875 -0.029529875 -0.029529875 0.018295692 -0.029529875 -0.029529875 0.029529875 -0.029529875 0.029529875 -0.029529875 0.029529875 -0.029529875 0.029529875 0.029529875 0.029529875 0.029529875 -0.029529875 0.029529875 -0.029529875 -0.029529875 0.029529875 -0.029529875 0.029529875
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>, %arg1: !torch.vtensor<[5,5],f32>) -> (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>) {
  %int1 = torch.constant.int 1
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %0 = torch.operator "torch.aten.smooth_l1_loss"(%arg0, %arg1, %int1, %float1.000000e00) : (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int, !torch.float) -> !torch.vtensor<[],f32> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %int1_0 = torch.constant.int 1
  %float1.000000e00_1 = torch.constant.float 1.000000e+00
  %3 = torch.operator "torch.aten.smooth_l1_loss_backward"(%2, %arg0, %arg1, %int1_0, %float1.000000e00_1) : (!torch.vtensor<[],f32>, !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int, !torch.float) -> !torch.vtensor<[5,5],f32> 
  %int1_2 = torch.constant.int 1
  %float1.000000e00_3 = torch.constant.float 1.000000e+00
  %4 = torch.operator "torch.aten.smooth_l1_loss_backward"(%2, %arg1, %arg0, %int1_2, %float1.000000e00_3) : (!torch.vtensor<[],f32>, !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.int, !torch.float) -> !torch.vtensor<[5,5],f32> 
  return %3, %4 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.soft_margin_loss/float32/3/whole
// input: 5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587
// input: 5xf32=3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847
// expected: 5xf32=30.620537 6.5015195e-07 0.08049044 7.510399 3.349672e-11
func.func @sample(%arg0: !torch.vtensor<[5],f32>, %arg1: !torch.vtensor<[5],f32>) -> !torch.vtensor<[5],f32> {
  %int0 = torch.constant.int 0
  %0 = torch.operator "torch.aten.soft_margin_loss"(%arg0, %arg1, %int0) : (!torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>, !torch.int) -> !torch.vtensor<[5],f32> 
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// nn.functional.softplus/float32/0/grad
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=8.9881e-12 0.004979276 2.3328598e-06 0.00074500986 4.378364e-11 -0.89156264 3.0817394e-11 0.15158056 -0.9999144 0.00011153571 0.3842135 0.42200762 0.23276475 0.8733595 6.662124e-06 -0.9916644 8.448164e-06 -0.9490953 7.470102e-07 -0.52206284
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %int3 = torch.constant.int 3
  %float2.000000e-01 = torch.constant.float 2.000000e-01
  %0 = torch.aten.softplus %arg0, %int3, %float2.000000e-01 : !torch.vtensor<[20],f32>, !torch.int, !torch.float -> !torch.vtensor<[20],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %int3_0 = torch.constant.int 3
  %float2.000000e-01_1 = torch.constant.float 2.000000e-01
  %3 = torch.aten.softplus_backward %2, %arg0, %int3_0, %float2.000000e-01_1 : !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>, !torch.int, !torch.float -> !torch.vtensor<[20],f32>
  return %3 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.softshrink/float32/1/grad
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// expected: 5x5xf32=-0.12407135 0.30026498 -0.77681017 -0.323721 0.39254296 -0.9995504 0.282438 0.99730057 -0.8712357 -0.8208447 -0.105447814 0.80499 -0.2619869 0.5329283 -0.9455782 -0.9320402 -0.9683513 -0.6818956 -0.4881716 -0.86705863 0.24623033 -0.9928678 -0.71591085 -0.2548739 -0.043204546
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %0 = torch.aten.softshrink %arg0, %float5.000000e-01 : !torch.vtensor<[5,5],f32>, !torch.float -> !torch.vtensor<[5,5],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  %float5.000000e-01_0 = torch.constant.float 5.000000e-01
  %3 = torch.operator "torch.aten.softshrink_backward"(%2, %arg0, %float5.000000e-01_0) : (!torch.vtensor<[5,5],f32>, !torch.vtensor<[5,5],f32>, !torch.float) -> !torch.vtensor<[5,5],f32> 
  return %3 : !torch.vtensor<[5,5],f32>
}
// -----
// nn.functional.tanhshrink/float32/0/grad
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=0.36683828 0.60511523 -0.9828708 0.14845766 0.785432 -0.86103344 0.70776844 0.26782757 -0.52842355 -0.44650894 -0.569148 0.626567 -0.6923825 0.062034324 -0.98454875 -0.64270204 -0.968064 -0.25099778 -0.84646213 -0.9987901
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.tanh %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %int1 = torch.constant.int 1
  %2 = torch.aten.sub.Tensor %arg0, %0, %int1 : !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>, !torch.int -> !torch.vtensor<[20],f32>
  %3 = torch.aten.detach %2 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %4 = torch.aten.cos %3 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %5 = torch.aten.neg %4 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %6 = torch.aten.detach %1 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %7 = torch.aten.tanh_backward %5, %6 : !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %int1_0 = torch.constant.int 1
  %8 = torch.aten.add.Tensor %4, %7, %int1_0 : !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32>, !torch.int -> !torch.vtensor<[20],f32>
  return %8 : !torch.vtensor<[20],f32>
}
// -----
// nn.functional.threshold/int64/2/whole
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// expected: 5x5xi64=-7 6 9 -7 -7 5 5 7 6 5 -7 -7 2 -7 8 -7 -7 -7 3 -7 9 2 -7 -7 -7
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[5,5],si64> {
  %int1 = torch.constant.int 1
  %int-7 = torch.constant.int -7
  %0 = torch.aten.threshold %arg0, %int1, %int-7 : !torch.vtensor<[5,5],si64>, !torch.int, !torch.int -> !torch.vtensor<[5,5],si64>
  return %0 : !torch.vtensor<[5,5],si64>
}
// -----
// nn.functional.triplet_margin_loss/int64/6/whole
// input: 5x10xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: 5x10xi64=1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4
// input: 5x10xi64=1 2 -8 8 5 5 -7 -8 7 0 6 -6 8 5 -2 -4 8 -7 1 -4 0 -8 4 0 -9 -6 9 -2 -5 2 7 0 6 1 -3 3 0 0 -4 5 -5 -8 6 2 5 2 1 -7 -3 -5
// expected: 5xf32=0.0 0.66051483 0.0 4.9162903 0.0
func.func @sample(%arg0: !torch.vtensor<[5,10],si64>, %arg1: !torch.vtensor<[5,10],si64>, %arg2: !torch.vtensor<[5,10],si64>) -> !torch.vtensor<[5],f32> {
  %float1.000000e00 = torch.constant.float 1.000000e+00
  %float2.000000e00 = torch.constant.float 2.000000e+00
  %float9.999990e-07 = torch.constant.float 9.9999999999999995E-7
  %false = torch.constant.bool false
  %int0 = torch.constant.int 0
  %0 = torch.operator "torch.aten.triplet_margin_loss"(%arg0, %arg1, %arg2, %float1.000000e00, %float2.000000e00, %float9.999990e-07, %false, %int0) : (!torch.vtensor<[5,10],si64>, !torch.vtensor<[5,10],si64>, !torch.vtensor<[5,10],si64>, !torch.float, !torch.float, !torch.float, !torch.bool, !torch.int) -> !torch.vtensor<[5],f32> 
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// nn.functional.unfold/float32/1/grad
// input: 0x1x5x5xf32
// expected: 0x1x5x5xf32
func.func @sample(%arg0: !torch.vtensor<[0,1,5,5],f32>) -> !torch.vtensor<[0,1,5,5],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %int1_1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int1, %int1_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %int0_2 = torch.constant.int 0
  %2 = torch.prim.ListConstruct %int0, %int0_2 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2_3 = torch.constant.int 2
  %int2_4 = torch.constant.int 2
  %3 = torch.prim.ListConstruct %int2_3, %int2_4 : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = torch.aten.im2col %arg0, %0, %1, %2, %3 : !torch.vtensor<[0,1,5,5],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[0,4,4],f32>
  %5 = torch.aten.detach %4 : !torch.vtensor<[0,4,4],f32> -> !torch.vtensor<[0,4,4],f32>
  %6 = torch.aten.cos %5 : !torch.vtensor<[0,4,4],f32> -> !torch.vtensor<[0,4,4],f32>
  %int5 = torch.constant.int 5
  %int5_5 = torch.constant.int 5
  %7 = torch.prim.ListConstruct %int5, %int5_5 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2_6 = torch.constant.int 2
  %int2_7 = torch.constant.int 2
  %8 = torch.prim.ListConstruct %int2_6, %int2_7 : (!torch.int, !torch.int) -> !torch.list<int>
  %int1_8 = torch.constant.int 1
  %int1_9 = torch.constant.int 1
  %9 = torch.prim.ListConstruct %int1_8, %int1_9 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0_10 = torch.constant.int 0
  %int0_11 = torch.constant.int 0
  %10 = torch.prim.ListConstruct %int0_10, %int0_11 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2_12 = torch.constant.int 2
  %int2_13 = torch.constant.int 2
  %11 = torch.prim.ListConstruct %int2_12, %int2_13 : (!torch.int, !torch.int) -> !torch.list<int>
  %12 = torch.aten.col2im %6, %7, %8, %9, %10, %11 : !torch.vtensor<[0,4,4],f32>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int>, !torch.list<int> -> !torch.vtensor<[0,1,5,5],f32>
  return %12 : !torch.vtensor<[0,1,5,5],f32>
}
// -----
// nn.functional.upsample_nearest/float32/7/grad
// input: 2x3x4x4xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519
// expected: 2x3x4x4xf32=-0.584604 -0.19379552 0.0 0.0 -0.09645497 -0.89156264 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 -0.7301478 -0.9490953 0.0 0.0 -0.24857722 -0.92848074 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.47488973 -0.99762785 0.0 0.0 0.99518996 0.24541315 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.8101364 0.74242365 0.0 0.0 -0.98594 0.07275681 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 -0.90562546 -0.51965773 0.0 0.0 -0.81162477 0.12345668 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 -0.96702224 -0.81219596 0.0 0.0 0.87580454 -0.47387335 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[2,3,4,4],f32>) -> !torch.vtensor<[2,3,4,4],f32> {
  %int2 = torch.constant.int 2
  %int2_0 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int2, %int2_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %float6.000000e-01 = torch.constant.float 6.000000e-01
  %float6.000000e-01_1 = torch.constant.float 6.000000e-01
  %1 = torch.aten.upsample_nearest2d %arg0, %0, %float6.000000e-01, %float6.000000e-01_1 : !torch.vtensor<[2,3,4,4],f32>, !torch.list<int>, !torch.float, !torch.float -> !torch.vtensor<[2,3,2,2],f32>
  %2 = torch.aten.detach %1 : !torch.vtensor<[2,3,2,2],f32> -> !torch.vtensor<[2,3,2,2],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[2,3,2,2],f32> -> !torch.vtensor<[2,3,2,2],f32>
  %int2_2 = torch.constant.int 2
  %int2_3 = torch.constant.int 2
  %4 = torch.prim.ListConstruct %int2_2, %int2_3 : (!torch.int, !torch.int) -> !torch.list<int>
  %int2_4 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int4 = torch.constant.int 4
  %int4_5 = torch.constant.int 4
  %5 = torch.prim.ListConstruct %int2_4, %int3, %int4, %int4_5 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %float6.000000e-01_6 = torch.constant.float 6.000000e-01
  %float6.000000e-01_7 = torch.constant.float 6.000000e-01
  %6 = torch.aten.upsample_nearest2d_backward %3, %4, %5, %float6.000000e-01_6, %float6.000000e-01_7 : !torch.vtensor<[2,3,2,2],f32>, !torch.list<int>, !torch.list<int>, !torch.float, !torch.float -> !torch.vtensor<[2,3,4,4],f32>
  return %6 : !torch.vtensor<[2,3,4,4],f32>
}
// -----
// nonzero/int64/11/core
// input: 5x5xi64=2 -1 0 0 0 -6 0 0 9 0 -5 0 -2 0 0 0 0 -7 0 -5 0 0 -6 6 0
// expected: 10xi64=0 0 1 1 2 2 3 3 4 4
// expected: 10xi64=0 1 0 3 0 2 2 4 2 3
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>) -> (!torch.vtensor<[10],si64>, !torch.vtensor<[10],si64>) {
  %0 = torch.aten.nonzero %arg0 : !torch.vtensor<[5,5],si64> -> !torch.vtensor<[10,2],si64>
  %int1 = torch.constant.int 1
  %1 = torch.aten.unbind.int %0, %int1 : !torch.vtensor<[10,2],si64>, !torch.int -> !torch.list<vtensor>
  %2:2 = torch.prim.ListUnpack %1 : !torch.list<vtensor> -> !torch.vtensor<[10],si64>, !torch.vtensor<[10],si64>
  return %2#0, %2#1 : !torch.vtensor<[10],si64>, !torch.vtensor<[10],si64>
}
// -----
// nonzero/int64/11/whole
// input: 5x5xi64=2 -1 0 0 0 -6 0 0 9 0 -5 0 -2 0 0 0 0 -7 0 -5 0 0 -6 6 0
// expected: 10xi64=0 0 1 1 2 2 3 3 4 4
// expected: 10xi64=0 1 0 3 0 2 2 4 2 3
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>) -> (!torch.vtensor<[10],si64>, !torch.vtensor<[10],si64>) {
  %0 = torch.aten.nonzero_numpy %arg0 : !torch.vtensor<[5,5],si64> -> !torch.list<vtensor>
  %1:2 = torch.prim.ListUnpack %0 : !torch.list<vtensor> -> !torch.vtensor<[10],si64>, !torch.vtensor<[10],si64>
  return %1#0, %1#1 : !torch.vtensor<[10],si64>, !torch.vtensor<[10],si64>
}
// -----
// nonzero_static/bool/27/whole
// input: 5x5xi1=0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 1 0
// expected: 3x2xi64=2 2 4 3 -1 -1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[3,2],si64> {
  %int3 = torch.constant.int 3
  %int-1 = torch.constant.int -1
  %0 = torch.aten.nonzero_static %arg0, %int3, %int-1 : !torch.vtensor<[5,5],i1>, !torch.int, !torch.int -> !torch.vtensor<[3,2],si64>
  return %0 : !torch.vtensor<[3,2],si64>
}
// -----
// outer/bool/0/whole
// input: 5xi1=1 1 0 1 0
// input: 10xi1=0 0 1 1 1 1 1 0 0 1
// expected: 5x10xi1=0 0 1 1 1 1 1 0 0 1 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[5],i1>, %arg1: !torch.vtensor<[10],i1>) -> !torch.vtensor<[5,10],i1> {
  %0 = torch.aten.outer %arg0, %arg1 : !torch.vtensor<[5],i1>, !torch.vtensor<[10],i1> -> !torch.vtensor<[5,10],i1>
  return %0 : !torch.vtensor<[5,10],i1>
}
// -----
// permute_copy/bool/0/whole
// input: 1x2x3x4xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0
// expected: 1x3x4x2xi1=1 0 1 0 0 1 1 0 0 0 0 0 0 0 1 0 1 0 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[1,2,3,4],i1>) -> !torch.vtensor<[1,3,4,2],i1> {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int0, %int2, %int3, %int1 : (!torch.int, !torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.permute_copy %arg0, %0 : !torch.vtensor<[1,2,3,4],i1>, !torch.list<int> -> !torch.vtensor<[1,3,4,2],i1>
  return %1 : !torch.vtensor<[1,3,4,2],i1>
}
// -----
// prod/bool/6/whole
// input: i1=0
// expected: i64=0
func.func @sample(%arg0: !torch.vtensor<[],i1>) -> !torch.vtensor<[],si64> {
  %none = torch.constant.none
  %0 = torch.aten.prod %arg0, %none : !torch.vtensor<[],i1>, !torch.none -> !torch.vtensor<[],si64>
  return %0 : !torch.vtensor<[],si64>
}
// -----
// put/bool/26/whole
// input: 3x2xi1=0 1 0 0 0 1
// input: 0xi64
// input: 0xi1
// expected: 3x2xi1=0 1 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[3,2],i1>, %arg1: !torch.vtensor<[0],si64>, %arg2: !torch.vtensor<[0],i1>) -> !torch.vtensor<[3,2],i1> {
  %true = torch.constant.bool true
  %0 = torch.operator "torch.aten.put"(%arg0, %arg1, %arg2, %true) : (!torch.vtensor<[3,2],i1>, !torch.vtensor<[0],si64>, !torch.vtensor<[0],i1>, !torch.bool) -> !torch.vtensor<[3,2],i1> 
  return %0 : !torch.vtensor<[3,2],i1>
}
// -----
// quantile/float32/7/core
// input: 2xf32=-8.478374 -1.7658259
// expected: f32=-5.1221
func.func @sample(%arg0: !torch.vtensor<[2],f32>) -> !torch.vtensor<[],f32> {
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %int6 = torch.constant.int 6
  %int0 = torch.constant.int 0
  %cpu = torch.constant.device "cpu"
  %none = torch.constant.none
  %0 = torch.aten.scalar_tensor %float5.000000e-01, %int6, %int0, %cpu, %none : !torch.float, !torch.int, !torch.int, !torch.Device, !torch.none -> !torch.vtensor<[],f32>
  %int-1 = torch.constant.int -1
  %false = torch.constant.bool false
  %values, %indices = torch.aten.sort %arg0, %int-1, %false : !torch.vtensor<[2],f32>, !torch.int, !torch.bool -> !torch.vtensor<[2],f32>, !torch.vtensor<[2],si64>
  %int2 = torch.constant.int 2
  %1 = torch.prim.ListConstruct %int2 : (!torch.int) -> !torch.list<int>
  %2 = torch.aten.view %values, %1 : !torch.vtensor<[2],f32>, !torch.list<int> -> !torch.vtensor<[2],f32>
  %int1 = torch.constant.int 1
  %3 = torch.aten.mul.Scalar %0, %int1 : !torch.vtensor<[],f32>, !torch.int -> !torch.vtensor<[],f32>
  %4 = torch.aten.isnan %2 : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],i1>
  %int-1_0 = torch.constant.int -1
  %true = torch.constant.bool true
  %5 = torch.aten.any.dim %4, %int-1_0, %true : !torch.vtensor<[2],i1>, !torch.int, !torch.bool -> !torch.vtensor<[1],i1>
  %int1_1 = torch.constant.int 1
  %6 = torch.prim.ListConstruct %int1_1 : (!torch.int) -> !torch.list<int>
  %false_2 = torch.constant.bool false
  %7 = torch.aten.expand %3, %6, %false_2 : !torch.vtensor<[],f32>, !torch.list<int>, !torch.bool -> !torch.vtensor<[1],f32>
  %int1_3 = torch.constant.int 1
  %8 = torch.aten.masked_fill.Scalar %7, %5, %int1_3 : !torch.vtensor<[1],f32>, !torch.vtensor<[1],i1>, !torch.int -> !torch.vtensor<[1],f32>
  %int4 = torch.constant.int 4
  %int0_4 = torch.constant.int 0
  %cpu_5 = torch.constant.device "cpu"
  %none_6 = torch.constant.none
  %false_7 = torch.constant.bool false
  %none_8 = torch.constant.none
  %9 = torch.aten._to_copy %8, %int4, %int0_4, %cpu_5, %none_6, %false_7, %none_8 : !torch.vtensor<[1],f32>, !torch.int, !torch.int, !torch.Device, !torch.none, !torch.bool, !torch.none -> !torch.vtensor<[1],si64>
  %int-1_9 = torch.constant.int -1
  %false_10 = torch.constant.bool false
  %10 = torch.aten.gather %2, %int-1_9, %9, %false_10 : !torch.vtensor<[2],f32>, !torch.int, !torch.vtensor<[1],si64>, !torch.bool -> !torch.vtensor<[1],f32>
  %int1_11 = torch.constant.int 1
  %11 = torch.aten.sub.Tensor %8, %9, %int1_11 : !torch.vtensor<[1],f32>, !torch.vtensor<[1],si64>, !torch.int -> !torch.vtensor<[1],f32>
  %12 = torch.aten.ceil %8 : !torch.vtensor<[1],f32> -> !torch.vtensor<[1],f32>
  %int4_12 = torch.constant.int 4
  %int0_13 = torch.constant.int 0
  %cpu_14 = torch.constant.device "cpu"
  %none_15 = torch.constant.none
  %false_16 = torch.constant.bool false
  %none_17 = torch.constant.none
  %13 = torch.aten._to_copy %12, %int4_12, %int0_13, %cpu_14, %none_15, %false_16, %none_17 : !torch.vtensor<[1],f32>, !torch.int, !torch.int, !torch.Device, !torch.none, !torch.bool, !torch.none -> !torch.vtensor<[1],si64>
  %int-1_18 = torch.constant.int -1
  %false_19 = torch.constant.bool false
  %14 = torch.aten.gather %2, %int-1_18, %13, %false_19 : !torch.vtensor<[2],f32>, !torch.int, !torch.vtensor<[1],si64>, !torch.bool -> !torch.vtensor<[1],f32>
  %15 = torch.aten.lerp.Tensor %10, %14, %11 : !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32> -> !torch.vtensor<[1],f32>
  %int-1_20 = torch.constant.int -1
  %16 = torch.aten.squeeze.dim %15, %int-1_20 : !torch.vtensor<[1],f32>, !torch.int -> !torch.vtensor<[],f32>
  return %16 : !torch.vtensor<[],f32>
}
// -----
// ravel/bool/0/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 125xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> !torch.vtensor<[125],i1> {
  %0 = torch.operator "torch.aten.ravel"(%arg0) : (!torch.vtensor<[5,5,5],i1>) -> !torch.vtensor<[125],i1> 
  return %0 : !torch.vtensor<[125],i1>
}
// -----
// real/bool/0/whole
// input: 20xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0
// expected: 20xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[20],i1>) -> !torch.vtensor<[20],i1> {
  %0 = torch.aten.real %arg0 : !torch.vtensor<[20],i1> -> !torch.vtensor<[20],i1>
  return %0 : !torch.vtensor<[20],i1>
}
// -----
// reciprocal/int64/0/whole
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xf32=-0.125 0.16666667 0.11111111 inf inf 0.2 0.2 0.14285715 0.16666667 0.2 1.0 -0.2 0.5 -1.0 0.125 -0.25 inf -0.16666667 0.33333334 -0.2
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.reciprocal %arg0 : !torch.vtensor<[20],si64> -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// renorm/float32/2/whole
// input: 5x5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798 -0.060997725 5.1576467 2.887119 -6.654526 -2.7036486 -2.1172466 5.4775224 -3.2650123 -3.765461 -1.4470239 -2.2893395 -2.2159457 -8.80597 8.018886 4.79001 -4.2586794 -5.6153946 0.31310606 5.127964 -6.458772 -3.3991218 3.7644825 -5.805132 -1.0021505 -6.7868814 8.347666 4.851363 -8.318925 -4.9690237 3.1903396 0.49324536 2.3850837 -7.362712 -4.818963 4.083637 -6.862519 -1.8878138 3.9577925 4.6711516 0.5595957 2.609019 4.003563 -1.0514216 -2.4590802 6.872915 8.773388 4.1688128 -3.9342148 -7.8285956 -8.883143 0.06226051 -3.453124 -2.264795 -1.2656143 8.511414 8.530888 -0.84146476 -2.702526 4.3707314 -0.7181722 -8.563591 2.933708 8.61619 -7.134056 -1.9437636
// expected: 5x5x5xf32=-0.2525458 -0.053076427 -0.13016169 -0.0640649 -0.20485704 0.10757909 -0.24249384 -0.017268172 0.083495684 -0.07816677 0.1521149 0.034119476 0.1489658 0.1541121 -0.102369994 0.097427495 -0.11703968 0.08494608 -0.12550053 0.10726815 0.054272242 -0.1058654 -0.13292152 0.062144857 0.21636459 0.12865287 -0.026122356 -0.013153608 0.13652569 -0.16116983 0.08912406 -0.08963723 0.15679209 -0.08568347 0.011466712 0.09052682 0.18590797 -0.039831653 0.21913041 -0.19619514 -0.047820263 -0.2697541 0.022449154 0.068163365 -0.09387327 0.11134132 -0.043853424 -0.23549071 0.18440773 0.14297889 0.13554509 0.21578205 0.09965001 0.12771073 0.19243544 -0.05401418 -0.21097855 -0.13327289 -0.03206416 -0.02548233 -0.0018169427 0.1550263 0.08693252 -0.17760023 -0.069662966 -0.06306655 0.164641 -0.09831107 -0.10049502 -0.037284423 -0.06819269 -0.06660593 -0.26515192 0.21401313 0.12342074 -0.12685353 -0.1687851 0.009427772 0.13685837 -0.16641852 -0.10124984 0.113151185 -0.17479527 -0.026746033 -0.17487268 0.2486524 0.14582017 -0.25048676 -0.13261648 0.08220318 0.014692328 0.07168981 -0.22169474 -0.12861155 0.10522014 -0.20441425 -0.05674309 0.119171 0.12466667 0.0144187 0.077715 0.12033736 -0.031658802 -0.0656295 0.17708944 0.2613334 0.12530437 -0.118461065 -0.20893455 -0.22888556 0.0018545574 -0.1037925 -0.06819405 -0.03377752 0.21930747 0.25411004 -0.025292384 -0.08137434 0.11664886 -0.018504625 -0.2550842 0.088180125 0.25943756 -0.19039823 -0.050083555
func.func @sample(%arg0: !torch.vtensor<[5,5,5],f32>) -> !torch.vtensor<[5,5,5],f32> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %0 = torch.aten.renorm %arg0, %int1, %int2, %int3 : !torch.vtensor<[5,5,5],f32>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[5,5,5],f32>
  return %0 : !torch.vtensor<[5,5,5],f32>
}
// -----
// repeat_interleave/bool/1/whole
// input: 2x3x4xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0
// expected: 48xi1=1 1 1 1 0 0 1 1 0 0 0 0 0 0 1 1 1 1 1 1 1 1 1 1 0 0 0 0 1 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[2,3,4],i1>) -> !torch.vtensor<[48],i1> {
  %int2 = torch.constant.int 2
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %0 = torch.aten.repeat_interleave.self_int %arg0, %int2, %none, %none_0 : !torch.vtensor<[2,3,4],i1>, !torch.int, !torch.none, !torch.none -> !torch.vtensor<[48],i1>
  return %0 : !torch.vtensor<[48],i1>
}
// -----
// repeat_interleave/bool/3/core
// input: 3xi64=0 1 2
// input: 2x3x4xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0
// expected: 2x3x4xi1=0 0 0 1 1 1 1 1 1 1 1 1 0 0 0 0 0 0 0 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[3],si64>, %arg1: !torch.vtensor<[2,3,4],i1>) -> !torch.vtensor<[2,3,4],i1> {
  %none = torch.constant.none
  %0 = torch.aten.repeat_interleave.Tensor %arg0, %none : !torch.vtensor<[3],si64>, !torch.none -> !torch.vtensor<[3],si64>
  %int1 = torch.constant.int 1
  %1 = torch.aten.index_select %arg1, %int1, %0 : !torch.vtensor<[2,3,4],i1>, !torch.int, !torch.vtensor<[3],si64> -> !torch.vtensor<[2,3,4],i1>
  return %1 : !torch.vtensor<[2,3,4],i1>
}
// -----
// repeat_interleave/bool/3/whole
// input: 2x3x4xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0
// input: 3xi64=0 1 2
// expected: 2x3x4xi1=0 0 0 1 1 1 1 1 1 1 1 1 0 0 0 0 0 0 0 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[2,3,4],i1>, %arg1: !torch.vtensor<[3],si64>) -> !torch.vtensor<[2,3,4],i1> {
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %0 = torch.operator "torch.aten.repeat_interleave.self_Tensor"(%arg0, %arg1, %int1, %none) : (!torch.vtensor<[2,3,4],i1>, !torch.vtensor<[3],si64>, !torch.int, !torch.none) -> !torch.vtensor<[2,3,4],i1> 
  return %0 : !torch.vtensor<[2,3,4],i1>
}
// -----
// reshape_as/bool/2/whole
// input: 5xi1=0 0 1 1 1
// input: 5xi1=1 1 0 1 0
// expected: 5xi1=0 0 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5],i1>, %arg1: !torch.vtensor<[5],i1>) -> !torch.vtensor<[5],i1> {
  %0 = torch.aten.reshape_as %arg0, %arg1 : !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1> -> !torch.vtensor<[5],i1>
  return %0 : !torch.vtensor<[5],i1>
}
// -----
// resolve_conj/bool/0/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> {
  %0 = torch.operator "torch.aten.resolve_conj"(%arg0) : (!torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> 
  return %0 : !torch.vtensor<[5,5],i1>
}
// -----
// resolve_neg/bool/0/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> {
  %0 = torch.operator "torch.aten.resolve_neg"(%arg0) : (!torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],i1> 
  return %0 : !torch.vtensor<[5,5],i1>
}
// -----
// rnn_relu/float32/0/whole
// input: 3x2x3xf32=-0.33933246 0.15588196 -1.0248498 -0.37806156 0.9257424 0.9246961 0.18253565 -0.07369776 0.31467846 -1.0369008 1.0533899 0.3691785 0.06279586 -0.32967463 -1.7969683 0.87281775 0.7669646 -0.11378122
// input: 1x2x2xf32=-0.13192043 0.8848398 -0.2610768 0.61041707
// input: 2x3xf32=0.046130463 0.40240282 -1.0115291 0.21673824 -0.6122731 0.50361073
// input: 2x2xf32=0.2309668 0.6930773 -0.26686057 2.1784658
// input: 2xf32=0.1021373 -0.2590097
// input: 2xf32=-0.1549004 -1.3705889
// expected: 3x2x2xf32=1.613769 0.0 0.0 0.0 0.0 0.0 0.0 0.0 1.6351575 0.0 0.41122213 0.0
// expected: 1x2x2xf32=1.6351575 0.0 0.41122213 0.0
func.func @sample(%arg0: !torch.vtensor<[3,2,3],f32>, %arg1: !torch.vtensor<[1,2,2],f32>, %arg2: !torch.vtensor<[2,3],f32>, %arg3: !torch.vtensor<[2,2],f32>, %arg4: !torch.vtensor<[2],f32>, %arg5: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>) {
  %0 = torch.prim.ListConstruct %arg2, %arg3, %arg4, %arg5 : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.list<vtensor>
  %true = torch.constant.bool true
  %int1 = torch.constant.int 1
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %false_0 = torch.constant.bool false
  %false_1 = torch.constant.bool false
  %1:2 = torch.operator "torch.aten.rnn_relu.input"(%arg0, %arg1, %0, %true, %int1, %float0.000000e00, %false, %false_0, %false_1) : (!torch.vtensor<[3,2,3],f32>, !torch.vtensor<[1,2,2],f32>, !torch.list<vtensor>, !torch.bool, !torch.int, !torch.float, !torch.bool, !torch.bool, !torch.bool) -> (!torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>) 
  return %1#0, %1#1 : !torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>
}
// -----
// rnn_relu_cell/float32/1/whole
// input: 2x3xf32=-0.6122731 0.50361073 0.2309668 0.6930773 -0.26686057 2.1784658
// input: 2x2xf32=0.046130463 0.40240282 -1.0115291 0.21673824
// input: 2x3xf32=0.1021373 -0.2590097 -0.1549004 -1.3705889 -0.13192043 0.8848398
// input: 2x2xf32=-0.2610768 0.61041707 -0.009842321 -1.4473404
// expected: 2x2xf32=0.0048371255 0.39423895 0.19885081 0.7091352
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>, %arg1: !torch.vtensor<[2,2],f32>, %arg2: !torch.vtensor<[2,3],f32>, %arg3: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %0 = torch.operator "torch.aten.rnn_relu_cell"(%arg0, %arg1, %arg2, %arg3, %none, %none_0) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,2],f32>, !torch.none, !torch.none) -> !torch.vtensor<[2,2],f32> 
  return %0 : !torch.vtensor<[2,2],f32>
}
// -----
// rnn_tanh/float32/0/whole
// input: 3x2x3xf32=-0.33933246 0.15588196 -1.0248498 -0.37806156 0.9257424 0.9246961 0.18253565 -0.07369776 0.31467846 -1.0369008 1.0533899 0.3691785 0.06279586 -0.32967463 -1.7969683 0.87281775 0.7669646 -0.11378122
// input: 1x2x2xf32=-0.13192043 0.8848398 -0.2610768 0.61041707
// input: 2x3xf32=0.046130463 0.40240282 -1.0115291 0.21673824 -0.6122731 0.50361073
// input: 2x2xf32=0.2309668 0.6930773 -0.26686057 2.1784658
// input: 2xf32=0.1021373 -0.2590097
// input: 2xf32=-0.1549004 -1.3705889
// expected: 3x2x2xf32=0.92371505 -0.33807266 -0.26387858 -0.39119944 -0.39124417 -0.9826542 -0.36463574 -0.9959101 0.6981784 -0.99967045 -0.3480641 -0.9993803
// expected: 1x2x2xf32=0.6981784 -0.99967045 -0.3480641 -0.9993803
func.func @sample(%arg0: !torch.vtensor<[3,2,3],f32>, %arg1: !torch.vtensor<[1,2,2],f32>, %arg2: !torch.vtensor<[2,3],f32>, %arg3: !torch.vtensor<[2,2],f32>, %arg4: !torch.vtensor<[2],f32>, %arg5: !torch.vtensor<[2],f32>) -> (!torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>) {
  %0 = torch.prim.ListConstruct %arg2, %arg3, %arg4, %arg5 : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) -> !torch.list<vtensor>
  %true = torch.constant.bool true
  %int1 = torch.constant.int 1
  %float0.000000e00 = torch.constant.float 0.000000e+00
  %false = torch.constant.bool false
  %false_0 = torch.constant.bool false
  %false_1 = torch.constant.bool false
  %1:2 = torch.operator "torch.aten.rnn_tanh.input"(%arg0, %arg1, %0, %true, %int1, %float0.000000e00, %false, %false_0, %false_1) : (!torch.vtensor<[3,2,3],f32>, !torch.vtensor<[1,2,2],f32>, !torch.list<vtensor>, !torch.bool, !torch.int, !torch.float, !torch.bool, !torch.bool, !torch.bool) -> (!torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>) 
  return %1#0, %1#1 : !torch.vtensor<[3,2,2],f32>, !torch.vtensor<[1,2,2],f32>
}
// -----
// rnn_tanh_cell/float32/1/whole
// input: 2x3xf32=-0.6122731 0.50361073 0.2309668 0.6930773 -0.26686057 2.1784658
// input: 2x2xf32=0.046130463 0.40240282 -1.0115291 0.21673824
// input: 2x3xf32=0.1021373 -0.2590097 -0.1549004 -1.3705889 -0.13192043 0.8848398
// input: 2x2xf32=-0.2610768 0.61041707 -0.009842321 -1.4473404
// expected: 2x2xf32=0.004837088 0.37500882 0.19627064 0.61013424
func.func @sample(%arg0: !torch.vtensor<[2,3],f32>, %arg1: !torch.vtensor<[2,2],f32>, %arg2: !torch.vtensor<[2,3],f32>, %arg3: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[2,2],f32> {
  %none = torch.constant.none
  %none_0 = torch.constant.none
  %0 = torch.operator "torch.aten.rnn_tanh_cell"(%arg0, %arg1, %arg2, %arg3, %none, %none_0) : (!torch.vtensor<[2,3],f32>, !torch.vtensor<[2,2],f32>, !torch.vtensor<[2,3],f32>, !torch.vtensor<[2,2],f32>, !torch.none, !torch.none) -> !torch.vtensor<[2,2],f32> 
  return %0 : !torch.vtensor<[2,2],f32>
}
// -----
// rot90/bool/17/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> !torch.vtensor<[5,5,5],i1> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int1, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.rot90 %arg0, %int0, %0 : !torch.vtensor<[5,5,5],i1>, !torch.int, !torch.list<int> -> !torch.vtensor<[5,5,5],i1>
  return %1 : !torch.vtensor<[5,5,5],i1>
}
// -----
// round.decimals_0/float32/0/whole
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=-8.0 -2.0 -4.0 -2.0 -8.0 4.0 -8.0 -1.0 3.0 -3.0 5.0 1.0 5.0 6.0 -4.0 3.0 -4.0 3.0 -5.0 4.0
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.round.decimals %arg0, %int0 : !torch.vtensor<[20],f32>, !torch.int -> !torch.vtensor<[20],f32>
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// rsub/int64/9/whole
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// input: 5x5xi64=1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// expected: 5x5xi64=17 -19 -22 -6 -7 -11 -15 -12 -18 -16 4 19 5 4 -11 17 1 19 2 5 -25 -8 14 11 9
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>, %arg1: !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[5,5],si64> {
  %int2 = torch.constant.int 2
  %0 = torch.operator "torch.aten.rsub.Tensor"(%arg0, %arg1, %int2) : (!torch.vtensor<[5,5],si64>, !torch.vtensor<[5,5],si64>, !torch.int) -> !torch.vtensor<[5,5],si64> 
  return %0 : !torch.vtensor<[5,5],si64>
}
// -----
// scatter/bool/16/whole
// input: i1=1
// input: i64=0
// expected: i1=1
func.func @sample(%arg0: !torch.vtensor<[],i1>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[],i1> {
  %int0 = torch.constant.int 0
  %float2.500000e00 = torch.constant.float 2.500000e+00
  %0 = torch.aten.scatter.value %arg0, %int0, %arg1, %float2.500000e00 : !torch.vtensor<[],i1>, !torch.int, !torch.vtensor<[],si64>, !torch.float -> !torch.vtensor<[],i1>
  return %0 : !torch.vtensor<[],i1>
}
// -----
// scatter/bool/17/whole
// input: i1=1
// input: i64=0
// expected: i1=1
func.func @sample(%arg0: !torch.vtensor<[],i1>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[],i1> {
  %int0 = torch.constant.int 0
  %float2.500000e00 = torch.constant.float 2.500000e+00
  %str = torch.constant.str "add"
  %0 = torch.operator "torch.aten.scatter.value_reduce"(%arg0, %int0, %arg1, %float2.500000e00, %str) : (!torch.vtensor<[],i1>, !torch.int, !torch.vtensor<[],si64>, !torch.float, !torch.str) -> !torch.vtensor<[],i1> 
  return %0 : !torch.vtensor<[],i1>
}
// -----
// scatter/bool/8/whole
// input: 10x5xi1=1 1 0 0 0 1 0 1 0 1 1 1 1 0 1 1 1 0 0 1 0 1 0 1 1 0 1 1 0 0 0 0 1 1 1 1 0 1 0 1 0 0 1 0 1 0 1 1 1 0
// input: 10x2xi64=2 1 0 2 7 5 5 7 8 3 4 9 1 6 9 8 3 4 6 0
// input: 10x2xi1=0 1 0 0 0 0 1 0 1 0 0 1 1 0 0 1 0 1 0 0
// expected: 10x5xi1=0 0 0 0 0 1 1 1 0 1 0 0 1 0 1 0 0 0 0 1 0 1 0 1 1 1 0 1 0 0 0 0 1 1 1 0 0 1 0 1 1 1 1 0 1 0 1 1 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[10,2],si64>, %arg2: !torch.vtensor<[10,2],i1>) -> !torch.vtensor<[10,5],i1> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.scatter.src %arg0, %int0, %arg1, %arg2 : !torch.vtensor<[10,5],i1>, !torch.int, !torch.vtensor<[10,2],si64>, !torch.vtensor<[10,2],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// scatter/bool/9/whole
// input: 10x5xi1=1 1 0 0 0 1 0 1 0 1 1 1 1 0 1 1 1 0 0 1 0 1 0 1 1 0 1 1 0 0 0 0 1 1 1 1 0 1 0 1 0 0 1 0 1 0 1 1 1 0
// input: 10x2xi64=2 1 0 2 7 5 5 7 8 3 4 9 1 6 9 8 3 4 6 0
// input: 10x2xi1=0 1 0 0 0 0 1 0 1 0 0 1 1 0 0 1 0 1 0 0
// expected: 10x5xi1=1 1 0 0 0 1 1 1 0 1 1 1 1 0 1 1 1 0 0 1 0 1 0 1 1 1 1 1 0 0 0 0 1 1 1 1 0 1 0 1 1 1 1 0 1 0 1 1 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[10,2],si64>, %arg2: !torch.vtensor<[10,2],i1>) -> !torch.vtensor<[10,5],i1> {
  %int0 = torch.constant.int 0
  %str = torch.constant.str "add"
  %0 = torch.aten.scatter.reduce %arg0, %int0, %arg1, %arg2, %str : !torch.vtensor<[10,5],i1>, !torch.int, !torch.vtensor<[10,2],si64>, !torch.vtensor<[10,2],i1>, !torch.str -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// scatter_add/bool/3/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: 10x2xi64=9 8 4 2 5 5 0 7 6 4 1 1 8 9 2 6 3 0 7 3
// input: 10x2xi1=0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0
// expected: 10x5xi1=1 1 0 1 0 1 0 1 1 1 1 1 0 0 1 0 0 0 0 0 1 0 0 0 1 1 1 1 0 0 1 0 0 1 0 1 1 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[10,2],si64>, %arg2: !torch.vtensor<[10,2],i1>) -> !torch.vtensor<[10,5],i1> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.scatter_add %arg0, %int0, %arg1, %arg2 : !torch.vtensor<[10,5],i1>, !torch.int, !torch.vtensor<[10,2],si64>, !torch.vtensor<[10,2],i1> -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// scatter_reduce.sum/bool/10/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: 10x2xi64=8 2 7 4 2 8 5 6 6 9 1 7 9 0 0 5 4 3 3 1
// input: 10x2xi1=1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0
// expected: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 1 1 0 0 1 0 1 1 0 0 1 1 0 1 0 1 1 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>, %arg1: !torch.vtensor<[10,2],si64>, %arg2: !torch.vtensor<[10,2],i1>) -> !torch.vtensor<[10,5],i1> {
  %int0 = torch.constant.int 0
  %str = torch.constant.str "sum"
  %true = torch.constant.bool true
  %0 = torch.aten.scatter_reduce.two %arg0, %int0, %arg1, %arg2, %str, %true : !torch.vtensor<[10,5],i1>, !torch.int, !torch.vtensor<[10,2],si64>, !torch.vtensor<[10,2],i1>, !torch.str, !torch.bool -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// searchsorted/int64/265/whole
// input: 20xi64=-8 -6 -5 -5 -4 -1 0 0 0 1 2 3 5 5 5 6 6 7 8 9
// expected: i32=19
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[],si32> {
  %int9 = torch.constant.int 9
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %str = torch.constant.str "left"
  %none = torch.constant.none
  %0 = torch.operator "torch.aten.searchsorted.Scalar"(%arg0, %int9, %true, %false, %str, %none) : (!torch.vtensor<[20],si64>, !torch.int, !torch.bool, !torch.bool, !torch.str, !torch.none) -> !torch.vtensor<[],si32> 
  return %0 : !torch.vtensor<[],si32>
}
// -----
// searchsorted/int64/65/whole
// input: 10xi64=-8 0 0 5 5 5 6 6 7 9
// input: 10x10xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5 1 -1 -2 -3 7 -2 6 -1 -5 -9 -6 2 3 -2 1 -3 -3 -5 7 4 5 -5 -9 -5 -4 5 0 -4 1 -2 -4 -1 -2 7 2 3 -1 1 -3 -3 1 -9 -6 -1 -8 -5 4 5 5 4
// expected: 10x10xi32=0 6 9 1 1 3 3 8 6 3 3 1 3 1 9 1 1 1 3 1 9 3 1 1 1 3 1 1 1 1 1 1 3 1 1 6 9 9 3 3 9 3 8 9 1 1 1 3 8 3 3 1 1 1 8 1 6 1 1 0 1 3 3 1 3 1 1 1 8 3 3 1 0 1 1 3 1 1 3 1 1 1 1 8 3 3 1 3 1 1 3 0 1 1 0 1 3 3 3 3
func.func @sample(%arg0: !torch.vtensor<[10],si64>, %arg1: !torch.vtensor<[10,10],si64>) -> !torch.vtensor<[10,10],si32> {
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %str = torch.constant.str "left"
  %none = torch.constant.none
  %0 = torch.operator "torch.aten.searchsorted.Tensor"(%arg0, %arg1, %true, %false, %str, %none) : (!torch.vtensor<[10],si64>, !torch.vtensor<[10,10],si64>, !torch.bool, !torch.bool, !torch.str, !torch.none) -> !torch.vtensor<[10,10],si32> 
  return %0 : !torch.vtensor<[10,10],si32>
}
// -----
// select/float32/4/grad
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// expected: 5x5xf32=0.0 0.0 -0.3798041 0.0 0.0 0.0 0.0 0.84001046 0.0 0.0 0.0 0.0 0.23276475 0.0 0.0 0.0 0.0 -0.9490953 0.0 0.0 0.0 0.0 -0.29353997 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %int-1 = torch.constant.int -1
  %int2 = torch.constant.int 2
  %0 = torch.aten.select.int %arg0, %int-1, %int2 : !torch.vtensor<[5,5],f32>, !torch.int, !torch.int -> !torch.vtensor<[5],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %int5 = torch.constant.int 5
  %int5_0 = torch.constant.int 5
  %3 = torch.prim.ListConstruct %int5, %int5_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %int-1_1 = torch.constant.int -1
  %int2_2 = torch.constant.int 2
  %4 = torch.operator "torch.aten.select_backward"(%2, %3, %int-1_1, %int2_2) : (!torch.vtensor<[5],f32>, !torch.list<int>, !torch.int, !torch.int) -> !torch.vtensor<[5,5],f32> 
  return %4 : !torch.vtensor<[5,5],f32>
}
// -----
// select_scatter/bool/4/whole
// input: 5xi1=1 1 0 1 0
// input: i1=0
// expected: 5xi1=1 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[5],i1>, %arg1: !torch.vtensor<[],i1>) -> !torch.vtensor<[5],i1> {
  %int0 = torch.constant.int 0
  %int2 = torch.constant.int 2
  %0 = torch.aten.select_scatter %arg0, %arg1, %int0, %int2 : !torch.vtensor<[5],i1>, !torch.vtensor<[],i1>, !torch.int, !torch.int -> !torch.vtensor<[5],i1>
  return %0 : !torch.vtensor<[5],i1>
}
// -----
// sigmoid/float32/0/grad
// input: 20xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121
// expected: 20xf32=0.00020783016 0.123399906 0.0129166115 0.07596273 0.00035220696 0.014397092 0.0003133236 0.21570839 0.023112027 0.043771595 0.003262876 0.13382097 0.0038250291 0.0016757828 0.018124769 0.020116756 0.019557934 0.031115761 0.008910713 0.008344455
func.func @sample(%arg0: !torch.vtensor<[20],f32>) -> !torch.vtensor<[20],f32> {
  %0 = torch.aten.sigmoid %arg0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %2 = torch.aten.detach %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %4 = torch.aten.detach %1 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %5 = torch.aten.sigmoid_backward %3, %4 : !torch.vtensor<[20],f32>, !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  return %5 : !torch.vtensor<[20],f32>
}
// -----
// signal.windows.bartlett/float32/11/whole
// expected: 5xf32=0.0 0.39999998 0.8 0.79999995 0.39999998
func.func @sample() -> !torch.vtensor<[5],f32> {
  %int-1 = torch.constant.int -1
  %float6.000000e-01 = torch.constant.float 0.60000000000000009
  %int5 = torch.constant.int 5
  %int6 = torch.constant.int 6
  %int0 = torch.constant.int 0
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.aten.linspace %int-1, %float6.000000e-01, %int5, %int6, %int0, %cpu, %false : !torch.int, !torch.float, !torch.int, !torch.int, !torch.int, !torch.Device, !torch.bool -> !torch.vtensor<[5],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %2 = torch.aten.abs %1 : !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %3 = torch.aten.rsub.Scalar %2, %int1, %int1_0 : !torch.vtensor<[5],f32>, !torch.int, !torch.int -> !torch.vtensor<[5],f32>
  return %3 : !torch.vtensor<[5],f32>
}
// -----
// signal.windows.cosine/float32/9/whole
// expected: 4xf32=0.309017 0.80901694 1.0 0.809017
func.func @sample() -> !torch.vtensor<[4],f32> {
  %float3.141590e-01 = torch.constant.float 0.31415926535897931
  %float2.199110e00 = torch.constant.float 2.1991148575128552
  %int4 = torch.constant.int 4
  %int6 = torch.constant.int 6
  %int0 = torch.constant.int 0
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.aten.linspace %float3.141590e-01, %float2.199110e00, %int4, %int6, %int0, %cpu, %false : !torch.float, !torch.float, !torch.int, !torch.int, !torch.int, !torch.Device, !torch.bool -> !torch.vtensor<[4],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  %2 = torch.aten.sin %1 : !torch.vtensor<[4],f32> -> !torch.vtensor<[4],f32>
  return %2 : !torch.vtensor<[4],f32>
}
// -----
// sinc/int64/0/whole
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xf32=2.7827534e-08 2.5305382e-09 -2.5305382e-09 1.0 1.0 -4.300573e-08 -4.300573e-08 -6.035224e-08 2.5305382e-09 -4.300573e-08 -2.7827534e-08 -4.300573e-08 2.7827534e-08 -2.7827534e-08 2.7827534e-08 2.7827534e-08 1.0 2.5305382e-09 -2.5305382e-09 -4.300573e-08
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.operator "torch.aten.sinc"(%arg0) : (!torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> 
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// softmax.with_dtype/bool/2/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5xf64=0.2676832288953427 0.2676832288953427 0.09847515665698595 0.2676832288953427 0.09847515665698595 0.09847515665698595 0.09847515665698595 0.2676832288953427 0.2676832288953427 0.2676832288953427 0.2676832288953427 0.2676832288953427 0.09847515665698595 0.09847515665698595 0.2676832288953427 0.2 0.2 0.2 0.2 0.2 0.14884758120207758 0.14884758120207758 0.14884758120207758 0.14884758120207758 0.40460967519168967
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,5],f64> {
  %int1 = torch.constant.int 1
  %int7 = torch.constant.int 7
  %0 = torch.aten.softmax.int %arg0, %int1, %int7 : !torch.vtensor<[5,5],i1>, !torch.int, !torch.int -> !torch.vtensor<[5,5],f64>
  return %0 : !torch.vtensor<[5,5],f64>
}
// -----
// softmax/float32/2/core
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// expected: 5x5xf32=0.0007545646 0.6207531 0.04813236 0.32908082 0.00127912 0.61221963 5.1840866e-06 0.0093184095 0.37766078 0.000795966 0.26168883 0.0049310355 0.22312227 0.5102281 2.9818953e-05 0.24511252 0.00018958208 0.15634505 8.4459985e-05 0.5982683 0.0013893716 6.636015e-06 2.7186586e-06 0.0023056394 0.99629563
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %0 = torch.aten._softmax %arg0, %int1, %false : !torch.vtensor<[5,5],f32>, !torch.int, !torch.bool -> !torch.vtensor<[5,5],f32>
  return %0 : !torch.vtensor<[5,5],f32>
}
// -----
// special.entr/int64/0/whole
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xf32=-inf -10.750557 -19.77502 0.0 0.0 -8.04719 -8.04719 -13.62137 -10.750557 -8.04719 -0.0 -inf -1.3862944 -inf -16.635532 -inf 0.0 -inf -3.295837 -inf
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.operator "torch.aten.special_entr"(%arg0) : (!torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> 
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// special.ndtr/int64/0/core
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xf32=0.0 1.0 1.0 0.5 0.5 0.9999997 0.9999997 1.0 1.0 0.9999997 0.8413447 2.9802322e-07 0.97724986 0.15865526 1.0 3.167987e-05 0.5 0.0 0.9986501 2.9802322e-07
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %float7.071070e-01 = torch.constant.float 0.70710678118654757
  %0 = torch.aten.mul.Scalar %arg0, %float7.071070e-01 : !torch.vtensor<[20],si64>, !torch.float -> !torch.vtensor<[20],f32>
  %1 = torch.aten.erf %0 : !torch.vtensor<[20],f32> -> !torch.vtensor<[20],f32>
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %2 = torch.aten.add.Scalar %1, %int1, %int1_0 : !torch.vtensor<[20],f32>, !torch.int, !torch.int -> !torch.vtensor<[20],f32>
  %float5.000000e-01 = torch.constant.float 5.000000e-01
  %3 = torch.aten.mul.Scalar %2, %float5.000000e-01 : !torch.vtensor<[20],f32>, !torch.float -> !torch.vtensor<[20],f32>
  return %3 : !torch.vtensor<[20],f32>
}
// -----
// special.ndtr/int64/0/whole
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xf32=0.0 1.0 1.0 0.5 0.5 0.9999997 0.9999997 1.0 1.0 0.9999997 0.8413447 2.9802322e-07 0.97724986 0.15865526 1.0 3.167987e-05 0.5 0.0 0.9986501 2.9802322e-07
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> {
  %0 = torch.operator "torch.aten.special_ndtr"(%arg0) : (!torch.vtensor<[20],si64>) -> !torch.vtensor<[20],f32> 
  return %0 : !torch.vtensor<[20],f32>
}
// -----
// special.xlog1py/int64/1/whole
// input: 5xi64=-8 6 9 0 0
// input: i64=4
// expected: 5xf32=-12.875504 9.656628 14.4849415 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[5],f32> {
  %0 = torch.operator "torch.aten.special_xlog1py"(%arg0, %arg1) : (!torch.vtensor<[5],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[5],f32> 
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// split.list_args/bool/0/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 1x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 3x5x5xi1=0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1
// expected: 1x5x5xi1=0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> (!torch.vtensor<[1,5,5],i1>, !torch.vtensor<[3,5,5],i1>, !torch.vtensor<[1,5,5],i1>) {
  %int1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %int1_0 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1, %int3, %int1_0 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %1 = torch.aten.split_with_sizes %arg0, %0, %int0 : !torch.vtensor<[5,5,5],i1>, !torch.list<int>, !torch.int -> !torch.list<vtensor>
  %2:3 = torch.prim.ListUnpack %1 : !torch.list<vtensor> -> !torch.vtensor<[1,5,5],i1>, !torch.vtensor<[3,5,5],i1>, !torch.vtensor<[1,5,5],i1>
  return %2#0, %2#1, %2#2 : !torch.vtensor<[1,5,5],i1>, !torch.vtensor<[3,5,5],i1>, !torch.vtensor<[1,5,5],i1>
}
// -----
// split/bool/1/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> !torch.vtensor<[5,5,5],i1> {
  %int5 = torch.constant.int 5
  %int1 = torch.constant.int 1
  %0 = torch.aten.split.Tensor %arg0, %int5, %int1 : !torch.vtensor<[5,5,5],i1>, !torch.int, !torch.int -> !torch.list<vtensor>
  %1 = torch.prim.ListUnpack %0 : !torch.list<vtensor> -> !torch.vtensor<[5,5,5],i1>
  return %1 : !torch.vtensor<[5,5,5],i1>
}
// -----
// split_with_sizes_copy/bool/0/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 1x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 3x5x5xi1=0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1
// expected: 1x5x5xi1=0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> (!torch.vtensor<[1,5,5],i1>, !torch.vtensor<[3,5,5],i1>, !torch.vtensor<[1,5,5],i1>) {
  %int1 = torch.constant.int 1
  %int3 = torch.constant.int 3
  %int1_0 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1, %int3, %int1_0 : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %1 = torch.aten.split_with_sizes_copy %arg0, %0, %int0 : !torch.vtensor<[5,5,5],i1>, !torch.list<int>, !torch.int -> !torch.list<vtensor>
  %2:3 = torch.prim.ListUnpack %1 : !torch.list<vtensor> -> !torch.vtensor<[1,5,5],i1>, !torch.vtensor<[3,5,5],i1>, !torch.vtensor<[1,5,5],i1>
  return %2#0, %2#1, %2#2 : !torch.vtensor<[1,5,5],i1>, !torch.vtensor<[3,5,5],i1>, !torch.vtensor<[1,5,5],i1>
}
// -----
// square/int64/0/whole
// input: 20xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5
// expected: 20xi64=64 36 81 0 0 25 25 49 36 25 1 25 4 1 64 16 0 36 9 25
func.func @sample(%arg0: !torch.vtensor<[20],si64>) -> !torch.vtensor<[20],si64> {
  %0 = torch.aten.square %arg0 : !torch.vtensor<[20],si64> -> !torch.vtensor<[20],si64>
  return %0 : !torch.vtensor<[20],si64>
}
// -----
// squeeze.multiple/bool/1/whole
// input: 5x1x5x1xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5x1xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,1,5,1],i1>) -> !torch.vtensor<[5,5,1],i1> {
  %int1 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1 : (!torch.int) -> !torch.list<int>
  %1 = torch.operator "torch.aten.squeeze.dims"(%arg0, %0) : (!torch.vtensor<[5,1,5,1],i1>, !torch.list<int>) -> !torch.vtensor<[5,5,1],i1> 
  return %1 : !torch.vtensor<[5,5,1],i1>
}
// -----
// squeeze_copy/bool/0/whole
// input: 5x1x5x1xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,1,5,1],i1>) -> !torch.vtensor<[5,5],i1> {
  %0 = torch.aten.squeeze_copy %arg0 : !torch.vtensor<[5,1,5,1],i1> -> !torch.vtensor<[5,5],i1>
  return %0 : !torch.vtensor<[5,5],i1>
}
// -----
// squeeze_copy/bool/3/whole
// input: 5x1x5x1xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x5x1xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,1,5,1],i1>) -> !torch.vtensor<[5,5,1],i1> {
  %int1 = torch.constant.int 1
  %0 = torch.aten.squeeze_copy.dim %arg0, %int1 : !torch.vtensor<[5,1,5,1],i1>, !torch.int -> !torch.vtensor<[5,5,1],i1>
  return %0 : !torch.vtensor<[5,5,1],i1>
}
// -----
// std.unbiased/float32/2/whole
// input: 0xf32
// expected: f32=nan
func.func @sample(%arg0: !torch.vtensor<[0],f32>) -> !torch.vtensor<[],f32> {
  %false = torch.constant.bool false
  %0 = torch.aten.std %arg0, %false : !torch.vtensor<[0],f32>, !torch.bool -> !torch.vtensor<[],f32>
  return %0 : !torch.vtensor<[],f32>
}
// -----
// std/float32/13/core
// input: 3x4x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798
// expected: 4x5xf32=5.2453585 3.7589965 2.953036 2.7976437 8.47325 0.37732577 3.9967039 4.224286 1.891363 6.1016207 1.0962149 5.1109195 1.0288736 4.926776 5.76999 2.8707929 6.9005227 3.6360717 6.678192 5.904107
func.func @sample(%arg0: !torch.vtensor<[3,4,5],f32>) -> !torch.vtensor<[4,5],f32> {
  %int-3 = torch.constant.int -3
  %0 = torch.prim.ListConstruct %int-3 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %1 = torch.aten.std.correction %arg0, %0, %int1, %false : !torch.vtensor<[3,4,5],f32>, !torch.list<int>, !torch.int, !torch.bool -> !torch.vtensor<[4,5],f32>
  return %1 : !torch.vtensor<[4,5],f32>
}
// -----
// std/float32/13/whole
// input: 3x4x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798
// expected: 4x5xf32=5.2453585 3.7589965 2.953036 2.7976437 8.47325 0.37732577 3.9967039 4.224286 1.891363 6.1016207 1.0962149 5.1109195 1.0288736 4.926776 5.76999 2.8707929 6.9005227 3.6360717 6.678192 5.904107
func.func @sample(%arg0: !torch.vtensor<[3,4,5],f32>) -> !torch.vtensor<[4,5],f32> {
  %int-3 = torch.constant.int -3
  %0 = torch.prim.ListConstruct %int-3 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %1 = torch.aten.std.dim %arg0, %0, %true, %false : !torch.vtensor<[3,4,5],f32>, !torch.list<int>, !torch.bool, !torch.bool -> !torch.vtensor<[4,5],f32>
  return %1 : !torch.vtensor<[4,5],f32>
}
// -----
// std_mean.unbiased/float32/2/whole
// input: 0xf32
// expected: f32=nan
// expected: f32=nan
func.func @sample(%arg0: !torch.vtensor<[0],f32>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) {
  %false = torch.constant.bool false
  %0:2 = torch.operator "torch.aten.std_mean"(%arg0, %false) : (!torch.vtensor<[0],f32>, !torch.bool) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) 
  return %0#0, %0#1 : !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
}
// -----
// std_mean/float32/13/core
// input: 3x4x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798
// expected: 4x5xf32=5.2453585 3.7589965 2.953036 2.7976437 8.47325 0.37732577 3.9967039 4.224286 1.891363 6.1016207 1.0962149 5.1109195 1.0288736 4.926776 5.76999 2.8707929 6.9005227 3.6360717 6.678192 5.904107
// expected: 4x5xf32=-2.7539234 -4.7541656 -2.663902 0.82735986 -1.0655493 3.8895335 -3.4652352 -2.943743 5.051202 -1.2465609 4.216418 1.7773039 4.4880056 2.449724 1.3135017 1.4988627 -1.5759788 -0.9759446 0.768938 -1.4800911
func.func @sample(%arg0: !torch.vtensor<[3,4,5],f32>) -> (!torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>) {
  %int-3 = torch.constant.int -3
  %0 = torch.prim.ListConstruct %int-3 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %1:2 = torch.operator "torch.aten.std_mean.correction"(%arg0, %0, %int1, %false) : (!torch.vtensor<[3,4,5],f32>, !torch.list<int>, !torch.int, !torch.bool) -> (!torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>) 
  return %1#0, %1#1 : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>
}
// -----
// std_mean/float32/13/whole
// input: 3x4x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798
// expected: 4x5xf32=5.2453585 3.7589965 2.953036 2.7976437 8.47325 0.37732577 3.9967039 4.224286 1.891363 6.1016207 1.0962149 5.1109195 1.0288736 4.926776 5.76999 2.8707929 6.9005227 3.6360717 6.678192 5.904107
// expected: 4x5xf32=-2.7539234 -4.7541656 -2.663902 0.82735986 -1.0655493 3.8895335 -3.4652352 -2.943743 5.051202 -1.2465609 4.216418 1.7773039 4.4880056 2.449724 1.3135017 1.4988627 -1.5759788 -0.9759446 0.768938 -1.4800911
func.func @sample(%arg0: !torch.vtensor<[3,4,5],f32>) -> (!torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>) {
  %int-3 = torch.constant.int -3
  %0 = torch.prim.ListConstruct %int-3 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %1:2 = torch.operator "torch.aten.std_mean.dim"(%arg0, %0, %true, %false) : (!torch.vtensor<[3,4,5],f32>, !torch.list<int>, !torch.bool, !torch.bool) -> (!torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>) 
  return %1#0, %1#1 : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>
}
// -----
// sum_to_size/int64/7/whole
// input: 5x5xi64=-8 6 9 0 0 5 5 7 6 5 1 -5 2 -1 8 -4 0 -6 3 -5 9 2 -5 -2 -2
// expected: 1x5xi64=3 8 7 6 6
func.func @sample(%arg0: !torch.vtensor<[5,5],si64>) -> !torch.vtensor<[1,5],si64> {
  %int1 = torch.constant.int 1
  %int5 = torch.constant.int 5
  %0 = torch.prim.ListConstruct %int1, %int5 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.operator "torch.aten.sum_to_size"(%arg0, %0) : (!torch.vtensor<[5,5],si64>, !torch.list<int>) -> !torch.vtensor<[1,5],si64> 
  return %1 : !torch.vtensor<[1,5],si64>
}
// -----
// t_copy/bool/2/whole
// input: i1=1
// expected: i1=1
func.func @sample(%arg0: !torch.vtensor<[],i1>) -> !torch.vtensor<[],i1> {
  %0 = torch.aten.t_copy %arg0 : !torch.vtensor<[],i1> -> !torch.vtensor<[],i1>
  return %0 : !torch.vtensor<[],i1>
}
// -----
// take/bool/0/whole
// input: 3x3xi1=1 0 0 0 1 1 1 1 1
// input: 3xi64=6 3 3
// expected: 3xi1=1 0 0
func.func @sample(%arg0: !torch.vtensor<[3,3],i1>, %arg1: !torch.vtensor<[3],si64>) -> !torch.vtensor<[3],i1> {
  %0 = torch.operator "torch.aten.take"(%arg0, %arg1) : (!torch.vtensor<[3,3],i1>, !torch.vtensor<[3],si64>) -> !torch.vtensor<[3],i1> 
  return %0 : !torch.vtensor<[3],i1>
}
// -----
// take_along_dim/bool/2/core
// input: 5x2xi64=1 1 0 0 4 4 0 0 1 1
// input: 1x5xi1=1 1 0 1 0
// expected: 5x2xi1=1 1 1 1 0 0 1 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5,2],si64>, %arg1: !torch.vtensor<[1,5],i1>) -> !torch.vtensor<[5,2],i1> {
  %int5 = torch.constant.int 5
  %int2 = torch.constant.int 2
  %0 = torch.prim.ListConstruct %int5, %int2 : (!torch.int, !torch.int) -> !torch.list<int>
  %false = torch.constant.bool false
  %1 = torch.aten.expand %arg0, %0, %false : !torch.vtensor<[5,2],si64>, !torch.list<int>, !torch.bool -> !torch.vtensor<[5,2],si64>
  %int5_0 = torch.constant.int 5
  %int5_1 = torch.constant.int 5
  %2 = torch.prim.ListConstruct %int5_0, %int5_1 : (!torch.int, !torch.int) -> !torch.list<int>
  %false_2 = torch.constant.bool false
  %3 = torch.aten.expand %arg1, %2, %false_2 : !torch.vtensor<[1,5],i1>, !torch.list<int>, !torch.bool -> !torch.vtensor<[5,5],i1>
  %int5_3 = torch.constant.int 5
  %4 = torch.aten.remainder.Scalar %1, %int5_3 : !torch.vtensor<[5,2],si64>, !torch.int -> !torch.vtensor<[5,2],si64>
  %int1 = torch.constant.int 1
  %false_4 = torch.constant.bool false
  %5 = torch.aten.gather %3, %int1, %4, %false_4 : !torch.vtensor<[5,5],i1>, !torch.int, !torch.vtensor<[5,2],si64>, !torch.bool -> !torch.vtensor<[5,2],i1>
  return %5 : !torch.vtensor<[5,2],i1>
}
// -----
// take_along_dim/bool/2/whole
// input: 1x5xi1=1 1 0 1 0
// input: 5x2xi64=1 1 0 0 4 4 0 0 1 1
// expected: 5x2xi1=1 1 1 1 0 0 1 1 1 1
func.func @sample(%arg0: !torch.vtensor<[1,5],i1>, %arg1: !torch.vtensor<[5,2],si64>) -> !torch.vtensor<[5,2],i1> {
  %int1 = torch.constant.int 1
  %0 = torch.operator "torch.aten.take_along_dim"(%arg0, %arg1, %int1) : (!torch.vtensor<[1,5],i1>, !torch.vtensor<[5,2],si64>, !torch.int) -> !torch.vtensor<[5,2],i1> 
  return %0 : !torch.vtensor<[5,2],i1>
}
// -----
// tensor_split/bool/4/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 2x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// expected: 2x5x5xi1=1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1
// expected: 1x5x5xi1=0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> (!torch.vtensor<[2,5,5],i1>, !torch.vtensor<[2,5,5],i1>, !torch.vtensor<[1,5,5],i1>) {
  %int2 = torch.constant.int 2
  %int4 = torch.constant.int 4
  %0 = torch.prim.ListConstruct %int2, %int4 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %1 = torch.operator "torch.aten.tensor_split.indices"(%arg0, %0, %int0) : (!torch.vtensor<[5,5,5],i1>, !torch.list<int>, !torch.int) -> !torch.list<vtensor> 
  %2:3 = torch.prim.ListUnpack %1 : !torch.list<vtensor> -> !torch.vtensor<[2,5,5],i1>, !torch.vtensor<[2,5,5],i1>, !torch.vtensor<[1,5,5],i1>
  return %2#0, %2#1, %2#2 : !torch.vtensor<[2,5,5],i1>, !torch.vtensor<[2,5,5],i1>, !torch.vtensor<[1,5,5],i1>
}
// -----
// tensor_split/bool/7/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 2x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// expected: 2x5x5xi1=1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1
// expected: 1x5x5xi1=0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> (!torch.vtensor<[2,5,5],i1>, !torch.vtensor<[2,5,5],i1>, !torch.vtensor<[1,5,5],i1>) {
  %int3 = torch.constant.int 3
  %int0 = torch.constant.int 0
  %0 = torch.aten.tensor_split.sections %arg0, %int3, %int0 : !torch.vtensor<[5,5,5],i1>, !torch.int, !torch.int -> !torch.list<vtensor>
  %1:3 = torch.prim.ListUnpack %0 : !torch.list<vtensor> -> !torch.vtensor<[2,5,5],i1>, !torch.vtensor<[2,5,5],i1>, !torch.vtensor<[1,5,5],i1>
  return %1#0, %1#1, %1#2 : !torch.vtensor<[2,5,5],i1>, !torch.vtensor<[2,5,5],i1>, !torch.vtensor<[1,5,5],i1>
}
// -----
// tensordot/float32/0/whole
// input: 2x2x2xf32=-0.9130623 0.20569569 -0.22046745 0.09992403 -0.8250978 1.1019342 -0.84460783 0.4044177
// input: 2x2x2xf32=1.0214183 -0.005614102 1.351124 0.6891896 1.3245515 1.4624077 -0.16217035 1.0451332
// expected: 2x2xf32=-0.9629233 -0.07109001 -0.5382313 -0.048416793
func.func @sample(%arg0: !torch.vtensor<[2,2,2],f32>, %arg1: !torch.vtensor<[2,2,2],f32>) -> !torch.vtensor<[2,2],f32> {
  %int-2 = torch.constant.int -2
  %int-1 = torch.constant.int -1
  %0 = torch.prim.ListConstruct %int-2, %int-1 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %1 = torch.prim.ListConstruct %int0, %int1 : (!torch.int, !torch.int) -> !torch.list<int>
  %2 = torch.operator "torch.aten.tensordot"(%arg0, %arg1, %0, %1) : (!torch.vtensor<[2,2,2],f32>, !torch.vtensor<[2,2,2],f32>, !torch.list<int>, !torch.list<int>) -> !torch.vtensor<[2,2],f32> 
  return %2 : !torch.vtensor<[2,2],f32>
}
// -----
// tile/bool/4/core
// input: 3x2xi1=1 1 0 1 0 0
// expected: 3x2xi1=1 1 0 1 0 0
func.func @sample(%arg0: !torch.vtensor<[3,2],i1>) -> !torch.vtensor<[3,2],i1> {
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %0 = torch.prim.ListConstruct %int1, %int1_0 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.repeat %arg0, %0 : !torch.vtensor<[3,2],i1>, !torch.list<int> -> !torch.vtensor<[3,2],i1>
  return %1 : !torch.vtensor<[3,2],i1>
}
// -----
// tile/bool/4/whole
// input: 3x2xi1=1 1 0 1 0 0
// expected: 3x2xi1=1 1 0 1 0 0
func.func @sample(%arg0: !torch.vtensor<[3,2],i1>) -> !torch.vtensor<[3,2],i1> {
  %0 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %1 = torch.aten.tile %arg0, %0 : !torch.vtensor<[3,2],i1>, !torch.list<int> -> !torch.vtensor<[3,2],i1>
  return %1 : !torch.vtensor<[3,2],i1>
}
// -----
// topk/float32/8/whole
// input: f32=-8.478374
// expected: f32=-8.478374
// expected: i64=0
func.func @sample(%arg0: !torch.vtensor<[],f32>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],si64>) {
  %int1 = torch.constant.int 1
  %int0 = torch.constant.int 0
  %true = torch.constant.bool true
  %true_0 = torch.constant.bool true
  %values, %indices = torch.aten.topk %arg0, %int1, %int0, %true, %true_0 : !torch.vtensor<[],f32>, !torch.int, !torch.int, !torch.bool, !torch.bool -> !torch.vtensor<[],f32>, !torch.vtensor<[],si64>
  return %values, %indices : !torch.vtensor<[],f32>, !torch.vtensor<[],si64>
}
// -----
// torch.ops.aten._safe_softmax.default/bool/6/whole
// input: 3x3xf32=1.0 1.0 0.0 0.0 0.0 1.0 1.0 0.0 1.0
// expected: 3x3xf32=0.42231882 0.42231882 0.15536241 0.21194156 0.21194156 0.57611686 0.42231882 0.15536241 0.42231882
func.func @sample(%arg0: !torch.vtensor<[3,3],f32>) -> !torch.vtensor<[3,3],f32> {
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %0 = torch.aten._safe_softmax %arg0, %int1, %none : !torch.vtensor<[3,3],f32>, !torch.int, !torch.none -> !torch.vtensor<[3,3],f32>
  return %0 : !torch.vtensor<[3,3],f32>
}
// -----
// torch.ops.aten._safe_softmax.default/float32/6/grad
// input: 3x3xf32=-2.028914 4.66141 -0.6968057 -2.1075253 3.7383943 4.9928474 -1.6606275 -2.27258 1.5221504
// expected: 3x3xf32=0.0005585035 -0.0026746932 0.0021161356 0.00014679643 0.045332704 -0.045479495 0.014996151 0.008143612 -0.023139756
func.func @sample(%arg0: !torch.vtensor<[3,3],f32>) -> !torch.vtensor<[3,3],f32> {
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %0 = torch.aten._safe_softmax %arg0, %int1, %none : !torch.vtensor<[3,3],f32>, !torch.int, !torch.none -> !torch.vtensor<[3,3],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[3,3],f32> -> !torch.vtensor<[3,3],f32>
  %2 = torch.aten.detach %0 : !torch.vtensor<[3,3],f32> -> !torch.vtensor<[3,3],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[3,3],f32> -> !torch.vtensor<[3,3],f32>
  %4 = torch.aten.detach %1 : !torch.vtensor<[3,3],f32> -> !torch.vtensor<[3,3],f32>
  %int1_0 = torch.constant.int 1
  %int6 = torch.constant.int 6
  %5 = torch.aten._softmax_backward_data %3, %4, %int1_0, %int6 : !torch.vtensor<[3,3],f32>, !torch.vtensor<[3,3],f32>, !torch.int, !torch.int -> !torch.vtensor<[3,3],f32>
  return %5 : !torch.vtensor<[3,3],f32>
}
// -----
// trace/int64/3/whole
// input: 1x5xi64=-8 6 9 0 0
// expected: i64=-8
func.func @sample(%arg0: !torch.vtensor<[1,5],si64>) -> !torch.vtensor<[],si64> {
  %0 = torch.aten.trace %arg0 : !torch.vtensor<[1,5],si64> -> !torch.vtensor<[],si64>
  return %0 : !torch.vtensor<[],si64>
}
// -----
// transpose_copy/bool/3/whole
// input: 1x2x3xi1=1 1 0 1 0 0
// expected: 1x3x2xi1=1 1 1 0 0 0
func.func @sample(%arg0: !torch.vtensor<[1,2,3],i1>) -> !torch.vtensor<[1,3,2],i1> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.aten.transpose_copy.int %arg0, %int1, %int2 : !torch.vtensor<[1,2,3],i1>, !torch.int, !torch.int -> !torch.vtensor<[1,3,2],i1>
  return %0 : !torch.vtensor<[1,3,2],i1>
}
// -----
// tril/bool/2/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// expected: 10x5xi1=1 0 0 0 0 0 0 0 0 0 1 1 0 0 0 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>) -> !torch.vtensor<[10,5],i1> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.tril %arg0, %int0 : !torch.vtensor<[10,5],i1>, !torch.int -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// tril_indices/int64/5/whole
// expected: 2x91xi64=7 8 8 9 9 9 10 10 10 10 11 11 11 11 11 12 12 12 12 12 12 13 13 13 13 13 13 13 14 14 14 14 14 14 14 14 15 15 15 15 15 15 15 15 15 16 16 16 16 16 16 16 16 16 16 17 17 17 17 17 17 17 17 17 17 17 18 18 18 18 18 18 18 18 18 18 18 18 19 19 19 19 19 19 19 19 19 19 19 19 19 0 0 1 0 1 2 0 1 2 3 0 1 2 3 4 0 1 2 3 4 5 0 1 2 3 4 5 6 0 1 2 3 4 5 6 7 0 1 2 3 4 5 6 7 8 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 10 0 1 2 3 4 5 6 7 8 9 10 11 0 1 2 3 4 5 6 7 8 9 10 11 12
func.func @sample() -> !torch.vtensor<[2,91],si64> {
  %int20 = torch.constant.int 20
  %int21 = torch.constant.int 21
  %int-7 = torch.constant.int -7
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.aten.tril_indices %int20, %int21, %int-7, %int4, %none, %cpu, %false : !torch.int, !torch.int, !torch.int, !torch.int, !torch.none, !torch.Device, !torch.bool -> !torch.vtensor<[2,91],si64>
  %1 = torch.aten.detach %0 : !torch.vtensor<[2,91],si64> -> !torch.vtensor<[2,91],si64>
  return %1 : !torch.vtensor<[2,91],si64>
}
// -----
// triu/bool/2/whole
// input: 10x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// expected: 10x5xi1=1 1 0 1 0 0 0 1 1 1 0 0 0 0 1 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[10,5],i1>) -> !torch.vtensor<[10,5],i1> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.triu %arg0, %int0 : !torch.vtensor<[10,5],i1>, !torch.int -> !torch.vtensor<[10,5],i1>
  return %0 : !torch.vtensor<[10,5],i1>
}
// -----
// triu_indices/int64/4/whole
// expected: 2x105xi64=0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3 3 3 3 4 4 4 4 4 4 4 4 4 4 5 5 5 5 5 5 5 5 5 6 6 6 6 6 6 6 6 7 7 7 7 7 7 7 8 8 8 8 8 8 9 9 9 9 9 10 10 10 10 11 11 11 12 12 13 7 8 9 10 11 12 13 14 15 16 17 18 19 20 8 9 10 11 12 13 14 15 16 17 18 19 20 9 10 11 12 13 14 15 16 17 18 19 20 10 11 12 13 14 15 16 17 18 19 20 11 12 13 14 15 16 17 18 19 20 12 13 14 15 16 17 18 19 20 13 14 15 16 17 18 19 20 14 15 16 17 18 19 20 15 16 17 18 19 20 16 17 18 19 20 17 18 19 20 18 19 20 19 20 20
func.func @sample() -> !torch.vtensor<[2,105],si64> {
  %int20 = torch.constant.int 20
  %int21 = torch.constant.int 21
  %int7 = torch.constant.int 7
  %int4 = torch.constant.int 4
  %none = torch.constant.none
  %cpu = torch.constant.device "cpu"
  %false = torch.constant.bool false
  %0 = torch.aten.triu_indices %int20, %int21, %int7, %int4, %none, %cpu, %false : !torch.int, !torch.int, !torch.int, !torch.int, !torch.none, !torch.Device, !torch.bool -> !torch.vtensor<[2,105],si64>
  %1 = torch.aten.detach %0 : !torch.vtensor<[2,105],si64> -> !torch.vtensor<[2,105],si64>
  return %1 : !torch.vtensor<[2,105],si64>
}
// -----
// true_divide/int64/3/whole
// input: 10x5xi64=-8 6 9 1 1 5 5 7 6 5 1 -5 2 -1 8 -4 1 -6 3 -5 9 2 -5 -2 -2 1 -7 -4 -6 -7 -1 -5 2 -6 -6 6 9 9 2 5 9 1 7 8 -5 -7 -4 4 7 5
// input: i64=1
// expected: 10x5xf32=-8.0 6.0 9.0 1.0 1.0 5.0 5.0 7.0 6.0 5.0 1.0 -5.0 2.0 -1.0 8.0 -4.0 1.0 -6.0 3.0 -5.0 9.0 2.0 -5.0 -2.0 -2.0 1.0 -7.0 -4.0 -6.0 -7.0 -1.0 -5.0 2.0 -6.0 -6.0 6.0 9.0 9.0 2.0 5.0 9.0 1.0 7.0 8.0 -5.0 -7.0 -4.0 4.0 7.0 5.0
func.func @sample(%arg0: !torch.vtensor<[10,5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],f32> {
  %0 = torch.operator "torch.aten.true_divide.Tensor"(%arg0, %arg1) : (!torch.vtensor<[10,5],si64>, !torch.vtensor<[],si64>) -> !torch.vtensor<[10,5],f32> 
  return %0 : !torch.vtensor<[10,5],f32>
}
// -----
// unbind_copy/bool/1/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5xi1=1 1 0 1 0
// expected: 5xi1=0 0 1 1 1
// expected: 5xi1=1 1 0 0 1
// expected: 5xi1=0 0 0 0 0
// expected: 5xi1=0 0 0 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> (!torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>) {
  %int0 = torch.constant.int 0
  %0 = torch.aten.unbind_copy.int %arg0, %int0 : !torch.vtensor<[5,5],i1>, !torch.int -> !torch.list<vtensor>
  %1:5 = torch.prim.ListUnpack %0 : !torch.list<vtensor> -> !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>
  return %1#0, %1#1, %1#2, %1#3, %1#4 : !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>
}
// -----
// unflatten/bool/4/whole
// input: 3x6x2xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1
// expected: 3x2x3x2xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[3,6,2],i1>) -> !torch.vtensor<[3,2,3,2],i1> {
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %int3 = torch.constant.int 3
  %0 = torch.prim.ListConstruct %int2, %int3 : (!torch.int, !torch.int) -> !torch.list<int>
  %1 = torch.aten.unflatten.int %arg0, %int1, %0 : !torch.vtensor<[3,6,2],i1>, !torch.int, !torch.list<int> -> !torch.vtensor<[3,2,3,2],i1>
  return %1 : !torch.vtensor<[3,2,3,2],i1>
}
// -----
// unfold/float32/0/grad
// input: f32=-8.478374
// expected: f32=-0.584604
func.func @sample(%arg0: !torch.vtensor<[],f32>) -> !torch.vtensor<[],f32> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int1_0 = torch.constant.int 1
  %0 = torch.aten.unfold %arg0, %int0, %int1, %int1_0 : !torch.vtensor<[],f32>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[1],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[1],f32> -> !torch.vtensor<[1],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[1],f32> -> !torch.vtensor<[1],f32>
  %3 = torch.prim.ListConstruct  : () -> !torch.list<int>
  %int0_1 = torch.constant.int 0
  %int1_2 = torch.constant.int 1
  %int1_3 = torch.constant.int 1
  %4 = torch.operator "torch.aten.unfold_backward"(%2, %3, %int0_1, %int1_2, %int1_3) : (!torch.vtensor<[1],f32>, !torch.list<int>, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[],f32> 
  return %4 : !torch.vtensor<[],f32>
}
// -----
// unfold_copy/bool/18/whole
// input: 10x10xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1
// expected: 5x10x1xi1=1 1 0 1 0 0 0 1 1 1 0 0 0 0 1 0 1 1 0 0 1 1 0 1 1 0 1 0 1 0 0 1 0 0 1 1 1 0 0 0 1 0 1 0 0 0 0 0 0 0
func.func @sample(%arg0: !torch.vtensor<[10,10],i1>) -> !torch.vtensor<[5,10,1],i1> {
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %int2 = torch.constant.int 2
  %0 = torch.aten.unfold_copy %arg0, %int0, %int1, %int2 : !torch.vtensor<[10,10],i1>, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[5,10,1],i1>
  return %0 : !torch.vtensor<[5,10,1],i1>
}
// -----
// unique/bool/157/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 2xi1=0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[2],i1> {
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %false_0 = torch.constant.bool false
  %0:3 = torch.operator "torch.aten._unique2"(%arg0, %true, %false, %false_0) : (!torch.vtensor<[5,5],i1>, !torch.bool, !torch.bool, !torch.bool) -> (!torch.vtensor<[2],i1>, !torch.vtensor<[0],si64>, !torch.vtensor<[0],si64>) 
  return %0#0 : !torch.vtensor<[2],i1>
}
// -----
// unique/bool/169/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 5x4xi1=0 0 1 1 1 1 0 1 0 1 1 0 0 0 0 0 0 1 0 0
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[5,4],i1> {
  %int1 = torch.constant.int 1
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %false_0 = torch.constant.bool false
  %result0, %result1, %result2 = torch.aten.unique_dim %arg0, %int1, %true, %false, %false_0 : !torch.vtensor<[5,5],i1>, !torch.int, !torch.bool, !torch.bool, !torch.bool -> !torch.vtensor<[5,4],i1>, !torch.vtensor<[5],si64>, !torch.vtensor<[4],si64>
  return %result0 : !torch.vtensor<[5,4],i1>
}
// -----
// unique_consecutive/bool/49/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// expected: 9xi1=1 0 1 0 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[9],i1> {
  %false = torch.constant.bool false
  %false_0 = torch.constant.bool false
  %none = torch.constant.none
  %result0, %result1, %result2 = torch.aten.unique_consecutive %arg0, %false, %false_0, %none : !torch.vtensor<[5,5],i1>, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[9],i1>, !torch.vtensor<[0],si64>, !torch.vtensor<[0],si64>
  return %result0 : !torch.vtensor<[9],i1>
}
// -----
// unsafe_chunk/bool/0/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 3x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1
// expected: 2x5x5xi1=1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> (!torch.vtensor<[3,5,5],i1>, !torch.vtensor<[2,5,5],i1>) {
  %int2 = torch.constant.int 2
  %int0 = torch.constant.int 0
  %0 = torch.operator "torch.aten.unsafe_chunk"(%arg0, %int2, %int0) : (!torch.vtensor<[5,5,5],i1>, !torch.int, !torch.int) -> !torch.list<vtensor> 
  %1:2 = torch.prim.ListUnpack %0 : !torch.list<vtensor> -> !torch.vtensor<[3,5,5],i1>, !torch.vtensor<[2,5,5],i1>
  return %1#0, %1#1 : !torch.vtensor<[3,5,5],i1>, !torch.vtensor<[2,5,5],i1>
}
// -----
// unsafe_split/bool/1/whole
// input: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
// expected: 5x5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1 1 1 0 1 0 1 0 1 0 0 0 0 0 0 0 0 1 1 1 0 1 0 0 1 1 0 1 0 1 1 0 1 0 0 0 1 1 0 0 0 0 0 1 1 1 1 0 1 0 1
func.func @sample(%arg0: !torch.vtensor<[5,5,5],i1>) -> !torch.vtensor<[5,5,5],i1> {
  %int5 = torch.constant.int 5
  %int1 = torch.constant.int 1
  %0 = torch.operator "torch.aten.unsafe_split.Tensor"(%arg0, %int5, %int1) : (!torch.vtensor<[5,5,5],i1>, !torch.int, !torch.int) -> !torch.list<vtensor> 
  %1 = torch.prim.ListUnpack %0 : !torch.list<vtensor> -> !torch.vtensor<[5,5,5],i1>
  return %1 : !torch.vtensor<[5,5,5],i1>
}
// -----
// unsqueeze_copy/bool/0/whole
// input: 3x4x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0
// expected: 1x3x4x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0
func.func @sample(%arg0: !torch.vtensor<[3,4,5],i1>) -> !torch.vtensor<[1,3,4,5],i1> {
  %int0 = torch.constant.int 0
  %0 = torch.aten.unsqueeze_copy %arg0, %int0 : !torch.vtensor<[3,4,5],i1>, !torch.int -> !torch.vtensor<[1,3,4,5],i1>
  return %0 : !torch.vtensor<[1,3,4,5],i1>
}
// -----
// var.unbiased/float32/0/grad
// input: 5x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972
// expected: 5x5xf32=0.57195085 0.09530327 0.27687034 0.14036736 0.53447354 -0.28653973 0.54278576 0.010637628 -0.25223595 0.18533194 -0.3927073 -0.11068964 -0.38138595 -0.44011974 0.25203282 -0.26233965 0.246411 -0.23041058 0.30382448 -0.32570204 -0.15946318 0.22001271 0.28337872 -0.19542941 -0.6263574
func.func @sample(%arg0: !torch.vtensor<[5,5],f32>) -> !torch.vtensor<[5,5],f32> {
  %none = torch.constant.none
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %0 = torch.aten.var.correction %arg0, %none, %int1, %false : !torch.vtensor<[5,5],f32>, !torch.none, !torch.int, !torch.bool -> !torch.vtensor<[],f32>
  %1 = torch.aten.detach %0 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %none_0 = torch.constant.none
  %3 = torch.aten.mean %arg0, %none_0 : !torch.vtensor<[5,5],f32>, !torch.none -> !torch.vtensor<[],f32>
  %int1_1 = torch.constant.int 1
  %4 = torch.aten.sub.Tensor %arg0, %3, %int1_1 : !torch.vtensor<[5,5],f32>, !torch.vtensor<[],f32>, !torch.int -> !torch.vtensor<[5,5],f32>
  %float8.333330e-02 = torch.constant.float 0.083333333333333329
  %5 = torch.aten.mul.Scalar %2, %float8.333330e-02 : !torch.vtensor<[],f32>, !torch.float -> !torch.vtensor<[],f32>
  %6 = torch.aten.mul.Tensor %5, %4 : !torch.vtensor<[],f32>, !torch.vtensor<[5,5],f32> -> !torch.vtensor<[5,5],f32>
  return %6 : !torch.vtensor<[5,5],f32>
}
// -----
// var.unbiased/float32/2/whole
// input: 0xf32
// expected: f32=nan
func.func @sample(%arg0: !torch.vtensor<[0],f32>) -> !torch.vtensor<[],f32> {
  %false = torch.constant.bool false
  %0 = torch.aten.var %arg0, %false : !torch.vtensor<[0],f32>, !torch.bool -> !torch.vtensor<[],f32>
  return %0 : !torch.vtensor<[],f32>
}
// -----
// var/float32/13/core
// input: 3x4x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798
// expected: 4x5xf32=27.513784 14.130054 8.720422 7.8268094 71.795975 0.14237474 15.973642 17.844593 3.5772543 37.229774 1.2016872 26.121498 1.0585809 24.27312 33.292786 8.241451 47.617214 13.221018 44.59825 34.858482
func.func @sample(%arg0: !torch.vtensor<[3,4,5],f32>) -> !torch.vtensor<[4,5],f32> {
  %int-3 = torch.constant.int -3
  %0 = torch.prim.ListConstruct %int-3 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %1 = torch.aten.var.correction %arg0, %0, %int1, %false : !torch.vtensor<[3,4,5],f32>, !torch.list<int>, !torch.int, !torch.bool -> !torch.vtensor<[4,5],f32>
  return %1 : !torch.vtensor<[4,5],f32>
}
// -----
// var/float32/13/whole
// input: 3x4x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798
// expected: 4x5xf32=27.513784 14.130054 8.720422 7.8268094 71.795975 0.14237474 15.973642 17.844593 3.5772543 37.229774 1.2016872 26.121498 1.0585809 24.27312 33.292786 8.241451 47.617214 13.221018 44.59825 34.858482
func.func @sample(%arg0: !torch.vtensor<[3,4,5],f32>) -> !torch.vtensor<[4,5],f32> {
  %int-3 = torch.constant.int -3
  %0 = torch.prim.ListConstruct %int-3 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %1 = torch.aten.var.dim %arg0, %0, %true, %false : !torch.vtensor<[3,4,5],f32>, !torch.list<int>, !torch.bool, !torch.bool -> !torch.vtensor<[4,5],f32>
  return %1 : !torch.vtensor<[4,5],f32>
}
// -----
// var_mean.unbiased/float32/2/whole
// input: 0xf32
// expected: f32=nan
// expected: f32=nan
func.func @sample(%arg0: !torch.vtensor<[0],f32>) -> (!torch.vtensor<[],f32>, !torch.vtensor<[],f32>) {
  %false = torch.constant.bool false
  %result0, %result1 = torch.aten.var_mean %arg0, %false : !torch.vtensor<[0],f32>, !torch.bool -> !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
  return %result0, %result1 : !torch.vtensor<[],f32>, !torch.vtensor<[],f32>
}
// -----
// var_mean/float32/13/core
// input: 3x4x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798
// expected: 4x5xf32=27.513784 14.130054 8.720422 7.8268094 71.795975 0.14237474 15.973642 17.844593 3.5772543 37.229774 1.2016872 26.121498 1.0585809 24.27312 33.292786 8.241451 47.617214 13.221018 44.59825 34.858482
// expected: 4x5xf32=-2.7539234 -4.7541656 -2.663902 0.82735986 -1.0655493 3.8895335 -3.4652352 -2.943743 5.051202 -1.2465609 4.216418 1.7773039 4.4880056 2.449724 1.3135017 1.4988627 -1.5759788 -0.9759446 0.768938 -1.4800911
func.func @sample(%arg0: !torch.vtensor<[3,4,5],f32>) -> (!torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>) {
  %int-3 = torch.constant.int -3
  %0 = torch.prim.ListConstruct %int-3 : (!torch.int) -> !torch.list<int>
  %int1 = torch.constant.int 1
  %false = torch.constant.bool false
  %result0, %result1 = torch.aten.var_mean.correction %arg0, %0, %int1, %false : !torch.vtensor<[3,4,5],f32>, !torch.list<int>, !torch.int, !torch.bool -> !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>
  return %result0, %result1 : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>
}
// -----
// var_mean/float32/13/whole
// input: 3x4x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068 2.9920397 -2.9821851 5.2072277 -3.210485 0.44502783 3.0391326 6.1850643 -1.3228505 8.210626 -7.6144147 -1.605404 -8.974583 0.7455597 2.5540218 -3.6432605 3.7379093 -1.4589812 -7.8208904 6.909597 5.54907 4.5504694 7.1789594 3.3094802 4.78521 7.468499 -1.8133439 -7.01915 -4.426131 -1.2014161 -0.9889798
// expected: 4x5xf32=27.513784 14.130054 8.720422 7.8268094 71.795975 0.14237474 15.973642 17.844593 3.5772543 37.229774 1.2016872 26.121498 1.0585809 24.27312 33.292786 8.241451 47.617214 13.221018 44.59825 34.858482
// expected: 4x5xf32=-2.7539234 -4.7541656 -2.663902 0.82735986 -1.0655493 3.8895335 -3.4652352 -2.943743 5.051202 -1.2465609 4.216418 1.7773039 4.4880056 2.449724 1.3135017 1.4988627 -1.5759788 -0.9759446 0.768938 -1.4800911
func.func @sample(%arg0: !torch.vtensor<[3,4,5],f32>) -> (!torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>) {
  %int-3 = torch.constant.int -3
  %0 = torch.prim.ListConstruct %int-3 : (!torch.int) -> !torch.list<int>
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %result0, %result1 = torch.aten.var_mean.dim %arg0, %0, %true, %false : !torch.vtensor<[3,4,5],f32>, !torch.list<int>, !torch.bool, !torch.bool -> !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>
  return %result0, %result1 : !torch.vtensor<[4,5],f32>, !torch.vtensor<[4,5],f32>
}
// -----
// vdot/float32/0/grad
// input: 5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587
// input: 5xf32=3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847
// expected: 5xf32=-3.286959 7.342448 0.5219426 -2.8472893 2.7609875
// expected: 5xf32=7.7162547 1.6070962 3.9342287 2.1846795 7.2359104
func.func @sample(%arg0: !torch.vtensor<[5],f32>, %arg1: !torch.vtensor<[5],f32>) -> (!torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>) {
  %0 = torch.operator "torch.aten.vdot"(%arg0, %arg1) : (!torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>) -> !torch.vtensor<[],f32> 
  %1 = torch.aten.detach %0 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %2 = torch.aten.cos %1 : !torch.vtensor<[],f32> -> !torch.vtensor<[],f32>
  %3 = torch.aten.mul.Tensor %2, %arg0 : !torch.vtensor<[],f32>, !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  %4 = torch.aten.mul.Tensor %2, %arg1 : !torch.vtensor<[],f32>, !torch.vtensor<[5],f32> -> !torch.vtensor<[5],f32>
  return %4, %3 : !torch.vtensor<[5],f32>, !torch.vtensor<[5],f32>
}
// -----
// view_as/bool/2/whole
// input: 5xi1=0 0 1 1 1
// input: 5xi1=1 1 0 1 0
// expected: 5xi1=0 0 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5],i1>, %arg1: !torch.vtensor<[5],i1>) -> !torch.vtensor<[5],i1> {
  %0 = torch.operator "torch.aten.view_as"(%arg0, %arg1) : (!torch.vtensor<[5],i1>, !torch.vtensor<[5],i1>) -> !torch.vtensor<[5],i1> 
  return %0 : !torch.vtensor<[5],i1>
}
// -----
// view_copy/bool/4/whole
// input: 5xi1=1 1 0 1 0
// expected: 5xi1=1 1 0 1 0
func.func @sample(%arg0: !torch.vtensor<[5],i1>) -> !torch.vtensor<[5],i1> {
  %int5 = torch.constant.int 5
  %0 = torch.prim.ListConstruct %int5 : (!torch.int) -> !torch.list<int>
  %1 = torch.aten.view_copy %arg0, %0 : !torch.vtensor<[5],i1>, !torch.list<int> -> !torch.vtensor<[5],i1>
  return %1 : !torch.vtensor<[5],i1>
}
// -----
// vsplit/float32/0/grad
// input: 6x5xf32=-8.478374 -1.7658259 -4.3228045 -2.400456 -7.950587 3.6116052 -8.067647 -0.57349384 3.1285105 -3.0336847 5.106745 1.1351377 4.9473085 5.7744465 -3.973022 3.2707994 -3.8938508 2.8211474 -4.7023954 4.163121 1.8220074 -3.522088 -4.414461 2.3285136 8.3972 4.319086 -0.86907756 -0.43684494 5.1154985 -6.255068
// expected: 6x5xf32=-0.584604 -0.19379552 -0.3798041 -0.7377016 -0.09645497 -0.89156264 -0.21204332 0.84001046 -0.9999144 -0.9941836 0.3842135 0.42200762 0.23276475 0.8733595 -0.6738203 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[6,5],f32>) -> !torch.vtensor<[6,5],f32> {
  %int0 = torch.constant.int 0
  %int0_0 = torch.constant.int 0
  %int3 = torch.constant.int 3
  %int1 = torch.constant.int 1
  %0 = torch.aten.slice.Tensor %arg0, %int0, %int0_0, %int3, %int1 : !torch.vtensor<[6,5],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,5],f32>
  %int0_1 = torch.constant.int 0
  %int3_2 = torch.constant.int 3
  %int6 = torch.constant.int 6
  %int1_3 = torch.constant.int 1
  %1 = torch.aten.slice.Tensor %arg0, %int0_1, %int3_2, %int6, %int1_3 : !torch.vtensor<[6,5],f32>, !torch.int, !torch.int, !torch.int, !torch.int -> !torch.vtensor<[3,5],f32>
  %2 = torch.aten.detach %0 : !torch.vtensor<[3,5],f32> -> !torch.vtensor<[3,5],f32>
  %3 = torch.aten.cos %2 : !torch.vtensor<[3,5],f32> -> !torch.vtensor<[3,5],f32>
  %int6_4 = torch.constant.int 6
  %int5 = torch.constant.int 5
  %4 = torch.prim.ListConstruct %int6_4, %int5 : (!torch.int, !torch.int) -> !torch.list<int>
  %int0_5 = torch.constant.int 0
  %int0_6 = torch.constant.int 0
  %int3_7 = torch.constant.int 3
  %int1_8 = torch.constant.int 1
  %5 = torch.operator "torch.aten.slice_backward"(%3, %4, %int0_5, %int0_6, %int3_7, %int1_8) : (!torch.vtensor<[3,5],f32>, !torch.list<int>, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[6,5],f32> 
  return %5 : !torch.vtensor<[6,5],f32>
}
// -----
// vstack/bool/1/whole
// input: 5x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1
// input: 5x5xi1=0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0
// input: 5x5xi1=1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1
// expected: 15x5xi1=1 1 0 1 0 0 0 1 1 1 1 1 0 0 1 0 0 0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 0 1 0 0 0 1 1 1 0 1 1 0 1 0 1 0 1 1 1 1 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 1 1 1
func.func @sample(%arg0: !torch.vtensor<[5,5],i1>, %arg1: !torch.vtensor<[5,5],i1>, %arg2: !torch.vtensor<[5,5],i1>) -> !torch.vtensor<[15,5],i1> {
  %0 = torch.prim.ListConstruct %arg0, %arg1, %arg2 : (!torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],i1>, !torch.vtensor<[5,5],i1>) -> !torch.list<vtensor>
  %1 = torch.operator "torch.aten.vstack"(%0) : (!torch.list<vtensor>) -> !torch.vtensor<[15,5],i1> 
  return %1 : !torch.vtensor<[15,5],i1>
}
// -----
// weight_norm/float32/0/core
// input: 3x2xf32=0.046130463 0.40240282 -1.0115291 0.21673824 -0.6122731 0.50361073
// input: 3x1xf32=0.2309668 0.6930773 -0.26686057
// expected: 3x2xf32=0.026305178 0.22946393 -0.67769516 0.14520833 0.20609915 -0.16952197
func.func @sample(%arg0: !torch.vtensor<[3,2],f32>, %arg1: !torch.vtensor<[3,1],f32>) -> !torch.vtensor<[3,2],f32> {
  %int0 = torch.constant.int 0
  %result0, %result1 = torch.aten._weight_norm_interface %arg0, %arg1, %int0 : !torch.vtensor<[3,2],f32>, !torch.vtensor<[3,1],f32>, !torch.int -> !torch.vtensor<[3,2],f32>, !torch.vtensor<[3,1],f32>
  return %result0 : !torch.vtensor<[3,2],f32>
}
// -----
// weight_norm/float32/0/whole
// input: 3x2xf32=0.046130463 0.40240282 -1.0115291 0.21673824 -0.6122731 0.50361073
// input: 3x1xf32=0.2309668 0.6930773 -0.26686057
// expected: 3x2xf32=0.026305178 0.22946393 -0.67769516 0.14520833 0.20609915 -0.16952197
func.func @sample(%arg0: !torch.vtensor<[3,2],f32>, %arg1: !torch.vtensor<[3,1],f32>) -> !torch.vtensor<[3,2],f32> {
  %int0 = torch.constant.int 0
  %0 = torch.operator "torch.aten._weight_norm"(%arg0, %arg1, %int0) : (!torch.vtensor<[3,2],f32>, !torch.vtensor<[3,1],f32>, !torch.int) -> !torch.vtensor<[3,2],f32> 
  return %0 : !torch.vtensor<[3,2],f32>
}
// -----
// xlogy/int64/1/whole
// input: 5xi64=-8 6 9 0 0
// input: i64=8
// expected: 5xf32=-16.635532 12.476649 18.714973 0.0 0.0
func.func @sample(%arg0: !torch.vtensor<[5],si64>, %arg1: !torch.vtensor<[],si64>) -> !torch.vtensor<[5],f32> {
  %0 = torch.aten.xlogy.Tensor %arg0, %arg1 : !torch.vtensor<[5],si64>, !torch.vtensor<[],si64> -> !torch.vtensor<[5],f32>
  return %0 : !torch.vtensor<[5],f32>
}
// -----
// zero_/bool/0/whole
// input: i1=1
// expected: i1=0
func.func @sample(%arg0: !torch.vtensor<[],i1>) -> !torch.vtensor<[],i1> {
  %none = torch.constant.none
  %0 = torch.aten.clone %arg0, %none : !torch.vtensor<[],i1>, !torch.none -> !torch.vtensor<[],i1>
  %1 = torch.aten.zero %0 : !torch.vtensor<[],i1> -> !torch.vtensor<[],i1>
  return %1 : !torch.vtensor<[],i1>
}

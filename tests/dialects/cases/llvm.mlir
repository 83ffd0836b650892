// A function of descriptors runs on tensors. Its result is aligned through an integer.
// input: 2xf32=1.5 -2
// result: 2xf32=3 -4
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @main(%base: !llvm.ptr, %data: !llvm.ptr, %offset: i64, %size: i64, %stride: i64) -> !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> {
  %c64 = llvm.mlir.constant(64 : index) : i64
  %c72 = llvm.mlir.constant(72 : index) : i64
  %heap = llvm.call @malloc(%c72) : (i64) -> !llvm.ptr
  %address = llvm.ptrtoint %heap : !llvm.ptr to i64
  %later = llvm.add %address, %c64 overflow<nsw> : i64
  %aligned = llvm.inttoptr %later : i64 to !llvm.ptr
  %x = llvm.load %data {alignment = 4 : i64} : !llvm.ptr -> vector<2xf32>
  %y = llvm.fadd %x, %x : vector<2xf32>
  llvm.store %y, %aligned : vector<2xf32>, !llvm.ptr
  %0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %1 = llvm.insertvalue %heap, %0[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.insertvalue %aligned, %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %3 = llvm.insertvalue %offset, %2[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %4 = llvm.insertvalue %size, %3[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %5 = llvm.insertvalue %stride, %4[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  llvm.return %5 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
}

// -----

// A struct's members are aligned, and its size is padded: 24 bytes, then 4 and 2.
// result: i64=30
llvm.func @main() -> i64 {
  %null = llvm.mlir.zero : !llvm.ptr
  %member = llvm.getelementptr %null[1, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, array<3 x i16>, f64)>
  %offset = llvm.ptrtoint %member : !llvm.ptr to i64
  llvm.return %offset : i64
}

// -----

// Each access is checked against its own allocation.
// input: i64=2
llvm.func @main(%i: i64) -> i32 {
  %c2 = llvm.mlir.constant(2 : i64) : i64
  %a = llvm.alloca %c2 x i32 : (i64) -> !llvm.ptr
  %b = llvm.alloca %c2 x i32 : (i64) -> !llvm.ptr
  %p = llvm.getelementptr %a[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  %r = llvm.load %p : !llvm.ptr -> i32  // fault: at byte 8 are outside an allocation of 8 bytes
  llvm.return %r : i32
}

// -----

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @main() -> i32 {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %p = llvm.call @malloc(%c4) : (i64) -> !llvm.ptr
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  %r = llvm.load %p : !llvm.ptr -> i32  // fault: is used after it was freed
  llvm.return %r : i32
}

// -----

// A masked load from a global touches only its active lanes.
// result: i32=12
llvm.mlir.global private constant @table(dense<[5, 7]> : tensor<2xi32>) : !llvm.array<2 x i32>
llvm.func @main() -> i32 {
  %p = llvm.mlir.addressof @table : !llvm.ptr
  %mask = llvm.mlir.constant(dense<[true, true, false, false]> : vector<4xi1>) : vector<4xi1>
  %zero = llvm.mlir.zero : vector<4xi32>
  %v = llvm.intr.masked.load %p, %mask, %zero {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  %sum = "llvm.intr.vector.reduce.add"(%v) : (vector<4xi32>) -> i32
  llvm.return %sum : i32
}

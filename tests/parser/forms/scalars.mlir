func.func private @declared(i32 {test.mark}) -> (i32 {test.mark = "a"})
func.func @arithmetic(%x: f32, %i: i32, %v: tensor<4xf32>) -> f32 {
  %0 = arith.constant 0x7F800000 : f32
  %1 = arith.addf %x, %0 fastmath<fast> : f32
  %2 = arith.muli %i, %i overflow<nsw> : i32
  %3 = arith.divsi %i, %2 exact : i32
  %4 = arith.cmpf uge, %v, %v : tensor<4xf32>
  %5 = arith.cmpi sle, %i, %3 : i32
  %6 = arith.select %4, %v, %v : tensor<4xi1>, tensor<4xf32>
  %7 = arith.select %5, %v, %6 : tensor<4xf32>
  %8:2 = arith.addui_extended %i, %i : i32, i1
  %low, %high = arith.mulsi_extended %8#0, %i : i32
  %9 = arith.truncf %x toward_zero : f32 to f16
  %10 = math.fpowi %x, %high : f32, i32
  %11 = math.isnan %v : tensor<4xf32>
  %12:2 = math.sincos %x : f32
  %13 = math.clampf %x to [%1, %10] : f32
  %14 = math.fma %x, %12#1, %13 : f32
  %15 = builtin.unrealized_conversion_cast %i : i32 to ui32
  return %14 : f32
}
func.func @branches(%i: i32, %c: i1) -> i32 {
  cf.assert %c, "say \"no\"\0A"
  cf.cond_br %c, ^call, ^choose(%i : i32)
^end(%r: i32):
  %sum = arith.addi %r, %k : i32
  return %sum : i32
^call:
  %f = constant @declared : (i32) -> i32
  %0 = call_indirect %f(%i) : (i32) -> i32
  %1 = call @declared(%0) : (i32) -> i32
  cf.br ^choose(%1 : i32)
^choose(%j: i32):
  %k = arith.subi %j, %i : i32
  cf.switch %j : i32, [default: ^end(%i : i32), -3: ^call, 7: ^end(%j : i32)]
}

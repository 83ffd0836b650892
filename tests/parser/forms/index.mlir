ml_program.global private mutable @state(dense<3> : tensor<i64>) : tensor<i64>
func.func @index(%n: index) {
  %0 = index.constant -3
  %1 = index.maxs %0, %n
  %2 = index.casts %1 : index to i8
  %3 = index.bool.constant true
  %4 = index.sizeof
  %5 = ml_program.global_load @state : tensor<i64>
  ml_program.global_store @state = %5 : tensor<i64>
  return
}

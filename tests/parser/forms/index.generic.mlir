"builtin.module"() ({
  "ml_program.global"() <{is_mutable, sym_name = "state", sym_visibility = "private", type = tensor<i64>, value = dense<3> : tensor<i64>}> : () -> ()
  "func.func"() <{function_type = (index) -> (), sym_name = "index"}> ({
  ^bb0(%arg0: index):
    %0 = "index.constant"() <{value = -3 : index}> : () -> index
    %1 = "index.maxs"(%0, %arg0) : (index, index) -> index
    %2 = "index.casts"(%1) : (index) -> i8
    %3 = "index.bool.constant"() <{value = true}> : () -> i1
    %4 = "index.sizeof"() : () -> index
    %5 = "ml_program.global_load"() <{global = @state}> : () -> tensor<i64>
    "ml_program.global_store"(%5) <{global = @state}> : (tensor<i64>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

func.func @main(%x: tensor<1x3x3x3xi8>) -> tensor<1x6x6x2xi8> {
  %weight = "tosa.const"() <{values = dense<"0x11E7350AC25B97F1284DDE63B9047FA01CEE52C83B8E6D15"> : tensor<2x2x2x3xi8>}> : () -> tensor<2x2x2x3xi8>
  %bias = "tosa.const"() <{values = dense<[-210, 266]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wide_zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %offset = "tosa.const"() <{values = dense<-6> : tensor<1xi8>}> : () -> tensor<1xi8>
  %multiplier = "tosa.const"() <{values = dense<[2060387221, 1360387221]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shift = "tosa.const"() <{values = dense<[39, 38]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %sums = tosa.transpose_conv2d %x, %weight, %bias, %offset, %zero {acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x3x3x3xi8>, tensor<2x2x2x3xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x6x6x2xi32>
  %y = tosa.rescale %sums, %multiplier, %shift, %wide_zero, %offset {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<1x6x6x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x6x6x2xi8>
  return %y : tensor<1x6x6x2xi8>
}

// Secrets are computed in plaintext. A rotation is to the left.
// input: 4xi16=1 2 3 4
// input: index=-3
// result: 4xi16=2 3 4 1
func.func @main(%s: !secret.secret<tensor<4xi16>>, %n: index) -> !secret.secret<tensor<4xi16>> {
  %r = secret.generic(%s : !secret.secret<tensor<4xi16>>) {
  ^body(%a: tensor<4xi16>):
    %left = tensor_ext.rotate %a, %n : tensor<4xi16>, index
    secret.yield %left : tensor<4xi16>
  } -> !secret.secret<tensor<4xi16>>
  return %r : !secret.secret<tensor<4xi16>>
}

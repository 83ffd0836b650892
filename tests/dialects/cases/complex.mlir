// A rotation by a quarter turn, through a view: (1 + 2i) 2i is -4 + 2i, and (3 + 4i) 2i is -8 + 6i.
// input: 2x2xf32=1 2 3 4
// input: 1xf32=2
// input: 1xf32=1.5707964
// result: 1x2x2xf32=-4 2 -8 6
// result: 2xf32=2.236068 5
// result: 2xf32=-2 -4
// tolerance: 1e-6
func.func @main(%x: !torch.vtensor<[2,2],f32>, %r: !torch.vtensor<[1],f32>, %a: !torch.vtensor<[1],f32>) -> (!torch.vtensor<[1,2,2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>) {
  %zero = torch.constant.int 0
  %z = torch.aten.view_as_complex %x : !torch.vtensor<[2,2],f32> -> !torch.vtensor<[2],complex<f32>>
  %t = torch.aten.polar %r, %a : !torch.vtensor<[1],f32>, !torch.vtensor<[1],f32> -> !torch.vtensor<[1],complex<f32>>
  %u = torch.aten.unsqueeze %z, %zero : !torch.vtensor<[2],complex<f32>>, !torch.int -> !torch.vtensor<[1,2],complex<f32>>
  %m = torch.aten.mul.Tensor %u, %t : !torch.vtensor<[1,2],complex<f32>>, !torch.vtensor<[1],complex<f32>> -> !torch.vtensor<[1,2],complex<f32>>
  %y = torch.aten.view_as_real %m : !torch.vtensor<[1,2],complex<f32>> -> !torch.vtensor<[1,2,2],f32>
  %n = torch.aten.abs %z : !torch.vtensor<[2],complex<f32>> -> !torch.vtensor<[2],f32>
  %c = torch.aten._conj %z : !torch.vtensor<[2],complex<f32>> -> !torch.vtensor<[2],complex<f32>>
  %i = torch.aten.imag %c : !torch.vtensor<[2],complex<f32>> -> !torch.vtensor<[2],f32>
  return %y, %n, %i : !torch.vtensor<[1,2,2],f32>, !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>
}

// -----

// Padded to 4, the spectrum of 1, 2, 3 is 6, -2 - 2i, 2. "ortho" halves it, and then halves the rest.
// input: 3xf32=1 2 3
// result: 3x2xf32=3 0 -1 -1 1 0
// result: 4xf32=1 2 3 0
// tolerance: 1e-6
func.func @main(%x: !torch.vtensor<[3],f32>) -> (!torch.vtensor<[3],complex<f32>>, !torch.vtensor<[4],f32>) {
  %none = torch.constant.none
  %n = torch.constant.int 4
  %dim = torch.constant.int -1
  %norm = torch.constant.str "ortho"
  %f = torch.aten.fft_rfft %x, %n, %dim, %norm : !torch.vtensor<[3],f32>, !torch.int, !torch.int, !torch.str -> !torch.vtensor<[3],complex<f32>>
  %y = torch.operator "aten.fft_irfft"(%f, %none, %dim, %norm) : (!torch.vtensor<[3],complex<f32>>, !torch.none, !torch.int, !torch.str) -> !torch.vtensor<[4],f32>
  return %f, %y : !torch.vtensor<[3],complex<f32>>, !torch.vtensor<[4],f32>
}

// -----

// The square of 1 + 2i is -3 + 4i, whose root is 1 + 2i again.
// input: 1x1x2xf32=1 2
// result: 1x1x2xf32=-3 4
// result: 1x1x2xf32=1 2
// tolerance: 1e-6
func.func @main(%z: !torch.vtensor<[1,1],complex<f32>>) -> (!torch.vtensor<[1,1],complex<f32>>, !torch.vtensor<[1,1],complex<f32>>) {
  %p = torch.aten.mm %z, %z : !torch.vtensor<[1,1],complex<f32>>, !torch.vtensor<[1,1],complex<f32>> -> !torch.vtensor<[1,1],complex<f32>>
  %r = torch.aten.sqrt %p : !torch.vtensor<[1,1],complex<f32>> -> !torch.vtensor<[1,1],complex<f32>>
  return %p, %r : !torch.vtensor<[1,1],complex<f32>>, !torch.vtensor<[1,1],complex<f32>>
}

// -----

// An op that does not know of pairs never sees them.
func.func @main(%z: !torch.vtensor<[2],complex<f32>>) -> !torch.vtensor {
  %r = torch.aten.isnan %z : !torch.vtensor<[2],complex<f32>> -> !torch.vtensor  // unsupported: complex<f32>
  return %r : !torch.vtensor
}

%0 = torch.aten.mul.Scalar %x, %int-1 : !torch.vtensor<[4],f32>, !torch.int -> !torch.vtensor<[4],f32>

"""Writes this folder's files: small ops as torch-mlir spells them, in each of its three forms."""

from pathlib import Path

import torch
import torch.nn.functional as F
from torch_mlir import fx

OPS = {
    "softmax": (lambda x: F.softmax(x, -1), [(6, 40)]),
    "layer_norm": (
        lambda x, gain, bias: F.layer_norm(x, (40,), gain, bias),
        [(6, 40), (40,), (40,)],
    ),
    "gelu": (F.gelu, [(6, 40)]),
    "attention": (F.scaled_dot_product_attention, [(1, 2, 24, 16)] * 3 + [(1, 1, 24, 24)]),
}


class Op(torch.nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *inputs):
        return self.function(*inputs)


for name, (function, shapes) in OPS.items():
    inputs = tuple(torch.randn(shape) for shape in shapes)
    for form, output_type in ("raw", "raw"), ("torch", "torch"), ("linalg", "linalg-on-tensors"):
        module = fx.export_and_import(Op(function), *inputs, output_type=output_type)
        (Path(__file__).parent / f"{name}.{form}.mlir").write_text(str(module))

"""Writes NAME.jax.mlir beside this file, as JAX spells each op."""

from pathlib import Path

import jax
import jax.numpy as jnp


def layer_norm(x: jax.Array, gain: jax.Array, bias: jax.Array) -> jax.Array:
    centered = x - x.mean(-1, keepdims=True)
    return centered * jax.lax.rsqrt(x.var(-1, keepdims=True) + 1e-5) * gain + bias


OPS = {
    "softmax": (jax.nn.softmax, [(6, 40)]),
    "layer_norm": (layer_norm, [(6, 40), (40,), (40,)]),
    "attention": (jax.nn.dot_product_attention, [(1, 24, 2, 16)] * 3),
}

for name, (function, shapes) in OPS.items():
    text = jax.jit(function).lower(*map(jnp.zeros, shapes)).as_text()
    Path(__file__).with_name(f"{name}.jax.mlir").write_text(text)

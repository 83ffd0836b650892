"""Samples of ops that PyTorch's OpInfo database lacks."""

from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import randn
from torch.testing._internal.opinfo.core import OpInfo, SampleInput

aten = torch.ops.aten
Arguments = Iterator[tuple[Any, ...]]


def layers(gates: int, is_lstm: bool = False) -> Arguments:
    """With and without each of biases, a second layer, a second direction and a projection."""
    for depth, directions, biased, width in (1, 1, True, 2), (2, 2, False, 2), (2, 1, True, 1):
        hidden = width if is_lstm else 2
        params = []
        for index in range(depth * directions):
            features = 3 if index < directions else hidden * directions
            params += [randn(2 * gates, features), randn(2 * gates, hidden)]
            params += [randn(2 * gates), randn(2 * gates)] if biased else []
            params += [randn(hidden, 2)] if hidden != 2 else []
        state = [randn(depth * directions, 2, hidden), randn(depth * directions, 2, 2)]
        input_ = randn(3, 2, 3) if biased else randn(2, 3, 3)
        options = biased, depth, 0.0, False, directions == 2, not biased
        yield input_, state if is_lstm else state[0], params, *options


def cells(gates: int, is_lstm: bool = False) -> Arguments:
    state = [randn(2, 2), randn(2, 2)] if is_lstm else randn(2, 2)
    given = randn(2, 3), state, randn(2 * gates, 3), randn(2 * gates, 2)
    yield *given, randn(2 * gates), randn(2 * gates)
    yield *given, None, None


def attention() -> Arguments:
    """With grouped heads, and with a row that is hidden whole."""
    mask = randn(2, 3)
    mask[1] = -torch.inf
    for key_heads, options in (
        (2, (None, 0.0, True)),
        (1, (None, 0.0, False)),
        (2, (mask, 0.0, False)),
    ):
        yield randn(1, 2, 2, 2), randn(1, key_heads, 3, 2), randn(1, key_heads, 3, 2), *options


def flash_attention(query: Any, key: Any, value: Any, mask: Any, *options: Any) -> Any:
    flash = aten._scaled_dot_product_flash_attention_for_cpu
    return flash(query, key, value, *options, attn_mask=mask)


def math_attention(*arguments: Any) -> Any:
    return aten._scaled_dot_product_attention_math(*arguments, enable_gqa=True)


def experts() -> Arguments:
    yield randn(4, 4), randn(3, 4, 4), torch.tensor([1, 1, 4], dtype=torch.int32)
    yield randn(2, 2, 4), randn(2, 4, 4)


def extra(name: str, op: Any, arguments: Callable[[], Any]) -> OpInfo:
    def sample_inputs(*_: Any, **__: Any) -> Iterator[SampleInput]:
        for first, *rest in arguments():
            yield SampleInput(first, args=tuple(rest))

    return OpInfo(name, op=op, dtypes=(torch.float32,), sample_inputs_func=sample_inputs)


EXTRAS = [
    extra("rnn_tanh", torch.rnn_tanh, lambda: layers(1)),
    extra("rnn_relu", torch.rnn_relu, lambda: layers(1)),
    extra("gru", torch.gru, lambda: layers(3)),
    extra("lstm", torch.lstm, lambda: layers(4, is_lstm=True)),
    extra("rnn_tanh_cell", torch.rnn_tanh_cell, lambda: cells(1)),
    extra("rnn_relu_cell", torch.rnn_relu_cell, lambda: cells(1)),
    extra("gru_cell", torch.gru_cell, lambda: cells(3)),
    extra("lstm_cell", torch.lstm_cell, lambda: cells(4, is_lstm=True)),
    extra("flash_attention", flash_attention, attention),
    extra("math_attention", math_attention, attention),
    extra("grouped_mm", aten._grouped_mm, experts),
    extra("conv_tbc", torch.conv_tbc, lambda: [(randn(4, 2, 2), randn(3, 2, 2), randn(2), 1)]),
    extra("hann_window", torch.hann_window, lambda: [(5,), (6, False), (1,)]),
    extra("hamming_window", torch.hamming_window, lambda: [(5,), (6, False)]),
    extra("blackman_window", torch.blackman_window, lambda: [(5,), (6, False)]),
    extra("weight_norm", torch._weight_norm, lambda: [(randn(3, 2), randn(3, 1), 0)]),
    extra(
        "fake_quantize_per_tensor",
        torch.fake_quantize_per_tensor_affine,
        lambda: [(randn(2, 4), 0.1, 3, -8, 7)],
    ),
    extra(
        "fake_quantize_per_channel",
        torch.fake_quantize_per_channel_affine,
        lambda: [(randn(2, 4), torch.tensor([0.1, 0.3]), torch.tensor([1, -2]).int(), 0, -8, 7)],
    ),
]

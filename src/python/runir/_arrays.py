"""Values that DLPack cannot carry as they are."""

import sys
from typing import Any

import numpy as np

from ._errors import InvalidInputError


def as_dlpack(value: Any) -> tuple[Any, str | None]:
    """Gives an array that DLPack carries, and what its elements are if they are not as they seem.

    That is the MLIR type of their bits, or "complex" for the parts of complex numbers.
    """
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(value, torch.Tensor):
        if not value.is_cpu or value.layout is not torch.strided:
            raise InvalidInputError(
                f"a {value.layout} tensor on {value.device} is no dense CPU tensor"
            )
        # These two are flags of the tensor, which its memory does not show.
        if value.is_conj() or value.is_neg():
            value = value.resolve_conj().resolve_neg()
        kind = "complex" if value.is_complex() else None
        if kind:
            value = torch.view_as_real(value)
        return torch.utils.dlpack.to_dlpack(value.detach() if value.requires_grad else value), kind
    masked = sys.modules.get("numpy.ma")
    if masked is not None and masked.is_masked(value):
        raise InvalidInputError(
            "a tensor has no mask: give the masked array's .filled(value), or its .data"
        )
    if hasattr(value, "__dlpack__") and not hasattr(value, "__array__"):
        return value, None

    try:
        array = np.asarray(value)
    except ValueError as error:
        raise InvalidInputError(f"this {type(value).__name__} is no array: {error}") from error
    if array.dtype.type.__module__ == "ml_dtypes":
        return _small_numbers(array)
    if array.dtype.kind not in "biufc":
        raise InvalidInputError(
            f"expected numbers, but got {type(value).__name__} of {array.dtype}"
        )
    # DLPack has one byte order, and counts strides in whole elements.
    array = np.require(array, array.dtype.newbyteorder("="), ["C", "A"])
    if array.dtype.kind == "c":
        return array[..., np.newaxis].view(array.real.dtype), "complex"
    return array, None


def _small_numbers(array: np.ndarray) -> tuple[np.ndarray, str | None]:
    name = array.dtype.name
    if "int" in name:
        return array.astype(np.int8), None
    bits = array.view(f"u{array.itemsize}")
    if name == "bfloat16":
        return bits, "bf16"
    width, _, kind = name.removeprefix("float").partition("_")  # As in float8_e4m3fn.
    return bits, f"f{width}{kind.upper()}"

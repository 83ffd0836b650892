"""Loading and calling."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from . import _native
from ._sources import Options, Parameters, Source, make_settings, open_document

if TYPE_CHECKING:
    import numpy as np


class Value(NamedTuple):
    """An argument or a result."""

    name: str
    type: str
    """In MLIR's syntax."""
    shape: tuple[int | None, ...] | None
    """With None for a dynamic extent. None if there is no rank."""


def _value(name: str, type: str, shape: list[int] | None) -> Value:
    return Value(name, type, None if shape is None else tuple(n if n >= 0 else None for n in shape))


class Function:
    """A function of a program. It is compiled once for each set of input shapes.

    Many threads may call it at once, since a call releases the GIL.
    """

    def __init__(self, native: _native.Function) -> None:
        self._native = native
        self.name = native.name
        self.arguments = tuple(_value(*value) for value in native.arguments)
        self.results = tuple(_value(*value) for value in native.results)
        self._complex_results = [i for i, r in enumerate(self.results) if "complex<" in r.type]

    def __call__(self, /, *inputs: Any, **named: Any) -> Any:
        """Runs it on NumPy, PyTorch or JAX arrays, or on numbers, by position or by name.

        An input of another type is converted, unless a value does not fit. Integers of the right
        width fit whatever their sign. One result comes back as a NumPy array, and several as a
        tuple. bf16 and smaller floats come back as float32.
        """
        results = self._native.call(inputs, named)
        for index in self._complex_results:
            parts = results[index].astype(f"f{max(results[index].itemsize, 4)}", copy=False)
            results[index] = parts.view(f"c{2 * parts.itemsize}")[..., 0]
        return results[0] if len(results) == 1 else tuple(results)

    def make_up_inputs(self) -> tuple[np.ndarray, ...]:
        """Inputs that suit the function, from the program's seed."""
        return tuple(self._native.make_up_inputs())

    def __repr__(self) -> str:
        arguments = ", ".join(f"{value.name}: {value.type}" for value in self.arguments)
        results = ", ".join(value.type for value in self.results)
        return f"<runir.Function @{self.name}({arguments}) -> ({results})>"


class Program:
    """A parsed module with its weights and globals. `load` makes one."""

    def __init__(self, native: _native.Program, settings: _native.Settings) -> None:
        self._native = native
        self._settings = settings
        self._functions: dict[str, Function] = {}

    @functools.cached_property
    def default(self) -> Function:
        """The one that a RUN line names, else the only public one, else `main`, else `forward`."""
        return self[""]

    def __call__(self, /, *inputs: Any, **named: Any) -> Any:
        """Calls the default function."""
        return self.default(*inputs, **named)

    def __getitem__(self, name: str) -> Function:
        """The function of that name, which may be private."""
        if name not in self._functions:
            self._functions[name] = Function(self._native.function(name))
        return self._functions[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.functions)

    @property
    def functions(self) -> list[str]:
        """The names of the functions."""
        return self._native.function_names()

    @property
    def notes(self) -> list[str]:
        """What has been logged about it, such as which weights were made up."""
        return self._settings.notes

    def fork(self) -> Program:
        """A program with the same code and weights, but with globals of its own.

        They start as this one's are now, and each is copied when it is first written.
        """
        return Program(self._native.fork(), self._settings)

    def get_global(self, name: str) -> np.ndarray:
        """A copy of a global's value."""
        return self._native.get_global(name)

    def set_global(self, name: str, value: Any) -> None:
        """Copies `value` into a mutable global."""
        self._native.set_global(name, value)

    def __repr__(self) -> str:
        return f"<runir.Program with {', '.join('@' + name for name in self.functions)}>"


def load(
    source: Source, parameters: Parameters | None = None, **options: Unpack[Options]
) -> Program:
    """Parses a program.

    Args:
        source: A path, MLIR text, a module of torch-mlir, IREE or JAX, or an `Export`.
        parameters: The weights that the text lacks: a file as for `--parameters`, a list of such
            files, or arrays by name. Arrays are not copied, and must not change afterwards.
        aliases: From a key of the program to the name of the parameter that serves it.
        engine: "jit", or "interp" for the reference interpreter.
        threads: By default, the CPUs that this process may use.
        dump: Which dump of a pass log: a number from 1, or "last".
        seed: Of made-up weights and inputs.
        make_up_missing: Whether weights that are still missing are made up, with a note. By
            default they are only if there are no `parameters`.
        max_memory: In bytes.
        timeout: In seconds, for each call.
    """
    settings = make_settings(source, parameters, **options)
    return Program(_native.Program.load(open_document(source, settings), settings), settings)

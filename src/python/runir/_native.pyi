import os
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

_Path: TypeAlias = str | os.PathLike[str]
_Limits: TypeAlias = tuple[float | None, float | None]  # atol and rtol
_Views: TypeAlias = tuple[str, str]  # Text and HTML
_Value: TypeAlias = tuple[str, str, list[int] | None]  # Name, type and shape

version: str

class Settings:
    def __init__(
        self,
        engine: str,
        threads: int,
        dump: int,
        seed: int,
        make_up_missing: bool,
        max_memory: int,
        timeout: float | None,
    ) -> None: ...
    def add_parameter(self, key: str, value: Any, /) -> None: ...
    def add_parameter_file(self, path: _Path, /) -> None: ...
    def add_parameter_alias(self, key: str, name: str, /) -> None: ...
    @property
    def notes(self) -> list[str]: ...

class Document:
    @staticmethod
    def open(path: _Path, settings: Settings, /) -> Document: ...
    @staticmethod
    def from_text(text: bytes, settings: Settings, /) -> Document: ...

class Function:
    def call(self, positional: tuple[Any, ...], named: dict[str, Any], /) -> list[np.ndarray]: ...
    def make_up_inputs(self) -> list[np.ndarray]: ...
    @property
    def name(self) -> str: ...
    @property
    def arguments(self) -> list[_Value]: ...
    @property
    def results(self) -> list[_Value]: ...

class Program:
    @staticmethod
    def load(document: Document, settings: Settings, /) -> Program: ...
    def function(self, name: str, /) -> Function: ...
    def function_names(self) -> list[str]: ...
    def lacks_weights(self) -> bool: ...
    def fork(self) -> Program: ...
    def get_global(self, name: str, /) -> np.ndarray: ...
    def set_global(self, name: str, value: Any, /) -> None: ...

class GoldenTest:
    @property
    def is_case(self) -> bool: ...
    @property
    def engine(self) -> str | None: ...
    @property
    def name(self) -> str: ...

def diff(
    first: Document,
    second: Document | None,
    function: str,
    inputs: Iterable[Any],
    until: int,
    settings: Settings,
    limits: _Limits,
) -> tuple[str, str, _Views]: ...
def check(
    function: Function,
    inputs: Iterable[Any],
    activations: list[tuple[str, Any]] | _Path,
    results: Iterable[Any],
    limits: _Limits,
    /,
) -> tuple[str, _Views]: ...
def record(
    function: Function,
    folder: _Path,
    input_sets: list[tuple[Any, ...]],
    force: bool,
    shares_parameters: bool,
    answers_only: bool,
    limits: _Limits,
    /,
) -> None: ...
def find_tests(
    paths: Sequence[_Path], engine: str | None, program: Document | None
) -> list[GoldenTest]: ...
def run_tests(
    tests: Sequence[GoldenTest], settings: Settings, limits: _Limits, /
) -> tuple[list[tuple[str, str, str, str]], _Views]: ...

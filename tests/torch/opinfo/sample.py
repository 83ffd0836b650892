"""One imported OpInfo sample, and the cache that holds them. Needs only numpy."""

import dataclasses
import json
import pickle
import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np


@dataclasses.dataclass
class Sample:
    """A function named @sample, with its inputs and PyTorch's results."""

    name: str  # Such as "add/float32/3/core".
    function: str
    argument_types: list[str]
    result_types: list[str]
    inputs: list[np.ndarray]
    expected: list[np.ndarray]

    def ops(self) -> set[str]:
        return set(re.findall(r'(?:= |^ +|")(torch\.(?!operator)[\w.]+)', self.function, re.M))

    def call(self, name: str, operands: list[str]) -> str:
        """An op that calls the function, which the module has under `name`."""
        signature = f"({', '.join(self.argument_types)}) -> ({', '.join(self.result_types)})"
        return f"func.call @{name}({', '.join(operands)}) : {signature}"

    def erase_types(self, replacement: str) -> None:
        """Hides every tensor's shape and dtype, so that run-ir must work them out."""

        def erased(text: str) -> str:
            return re.sub(r"!torch\.vtensor<[^>]*>", replacement, text)

        kind = replacement.removeprefix("!torch.")
        self.function = erased(self.function).replace("<vtensor>", f"<{kind}>")
        self.argument_types = list(map(erased, self.argument_types))
        self.result_types = list(map(erased, self.result_types))

    def save_case(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "torch.mlir").write_text(self.function + "\n")
        (folder / "case.json").write_text('{"source": "PyTorch eager", "atol": 1e-4}\n')
        for stem, arrays in ("input", self.inputs), ("expected", self.expected):
            for number, array in enumerate(arrays):
                np.save(folder / f"{stem}_{number}.npy", array)


@dataclasses.dataclass
class Group:
    """The samples of one OpInfo entry."""

    name: str
    samples: list[Sample] = dataclasses.field(default_factory=list)
    not_imported: int = 0

    def save(self, cache: Path) -> None:
        partial = cache / f"{self.name}.partial"
        partial.write_bytes(pickle.dumps(self))
        partial.rename(path_of(cache, self.name))


def path_of(cache: Path, name: str) -> Path:
    return cache / f"{name}.pickle"


def load_groups(cache: Path, patterns: list[str]) -> Iterator[Group]:
    paths = {path for pattern in patterns or ["*"] for path in cache.glob(f"{pattern}.pickle")}
    for path in sorted(paths):
        yield pickle.loads(path.read_bytes())


def supported_samples(binary: Path, groups: Iterable[Group]) -> list[Sample]:
    """Those whose ops run-ir all knows."""
    samples = [sample for group in groups for sample in group.samples]
    names = {name for sample in samples for name in sample.ops()}
    body = "".join(f'"{name}"() : () -> ()\n' for name in names)
    text = f"func.func @main() {{\n{body}return\n}}"
    report = subprocess.check_output([binary, "inspect", "-", "--json"], input=text, text=True)
    unknown = {op["name"] for op in json.loads(report)["unsupported_ops"]}
    return [sample for sample in samples if not sample.ops() & unknown]

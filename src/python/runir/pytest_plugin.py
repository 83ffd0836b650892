"""Golden tests in pytest: the fixture `runir_golden`, and a test for each form of a case folder."""

from __future__ import annotations

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

import pytest

from . import _native
from ._program import Function, load
from ._sources import Inputs, Options, Parameters, Source, as_tuple, make_settings
from ._tools import record, run_found_tests, run_tests

_FIXTURE_FOLDER = "golden"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("runir", "golden tests of MLIR programs")
    group.addoption(
        "--runir-record",
        action="store_true",
        help="record the cases of the runir_golden fixture, in place of checking them",
    )
    group.addoption("--runir-engine", choices=["jit", "interp"], help="test on this engine alone")


def _threads() -> int | None:
    """pytest-xdist's workers share the CPUs."""
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    return max(len(os.sched_getaffinity(0)) // workers, 1) if workers > 1 else None


def _options(config: pytest.Config) -> Options:
    return {"engine": config.getoption("runir_engine"), "threads": _threads()}


def _folder_name(test: str) -> str:
    name = re.sub(r"[^\w.\[\]-]", "_", test, flags=re.ASCII)[:100]
    # Two tests must never share a case.
    return name if name == test else f"{name}-{hashlib.sha256(test.encode()).hexdigest()[:8]}"


def _module_inputs(input_sets: Sequence[Inputs], function: Function) -> list[Inputs]:
    from .torch._export import flatten_inputs

    def in_order(inputs: Inputs) -> Inputs:
        """The export takes keyword arguments in the order of the first set."""
        first = input_sets[0]
        if isinstance(inputs, Mapping) and isinstance(first, Mapping):
            return {key: inputs[key] for key in (*first, *inputs) if key in inputs}
        return inputs

    return [flatten_inputs(in_order(inputs), function) for inputs in input_sets]


def _change_since_recording(case: Path, function: str, input_sets: Sequence[Inputs]) -> str | None:
    """The values of the inputs do not count, since a test may draw them at random."""
    import numpy as np

    recorded = json.loads((case / "case.json").read_bytes())
    if recorded.get("function") != function:
        return f"is of @{recorded.get('function')}, but the test calls @{function}"
    count, given = 1 + len(recorded.get("set_tolerances", ())), len(input_sets) or 1
    if count != given:
        return f"has {count} set{'s' * (count > 1)} of inputs, but the test gives {given}"
    for number, inputs in enumerate(input_sets):
        stem = f"set{number}_input" if number else "input"
        files = sorted(case.glob(f"{stem}_*.npy"), key=lambda path: (len(path.name), path.name))
        old = [np.load(file, mmap_mode="r").shape for file in files]
        new = [tuple(np.shape(value)) for value in as_tuple(inputs)]
        if old != new:
            return f"has inputs of the shapes {old}, but the test gives {new}"
    return None


class Golden:
    """What the fixture `runir_golden` gives."""

    def __init__(self, request: pytest.FixtureRequest) -> None:
        self._config = request.config
        self._folder = request.path.parent / _FIXTURE_FOLDER / request.path.stem
        self._test = request.node.nodeid.partition("::")[2].replace("::", ".")
        self._calls = 0

    def __call__(
        self,
        program: Source,
        *input_sets: Inputs,
        function: str = "",
        parameters: Parameters | None = None,
        atol: float | None = None,
        rtol: float | None = None,
    ) -> None:
        """Fails unless the program gives the recorded results on the recorded inputs.

        `program` is what `runir.load` takes, or a PyTorch module, which is exported with the first
        set of inputs. With `--runir-record`, the results for each set are recorded first.
        """
        __tracebackhide__ = True
        self._calls += 1
        suffix = f".{self._calls}" if self._calls > 1 else ""
        case = self._folder / _folder_name(self._test + suffix)
        torch = sys.modules.get("torch")
        is_module = torch is not None and isinstance(program, torch.nn.Module)
        if is_module:
            from .torch import export

            program = export(cast(Any, program), input_sets[0] if input_sets else ())
        loaded = load(program, parameters, engine="interp", threads=_threads())[function]
        sets = _module_inputs(input_sets, loaded) if is_module else input_sets
        if self._config.getoption("runir_record"):
            record(loaded, *sets, to=case, force=True, answers_only=True, atol=atol, rtol=rtol)
        elif not case.exists():
            pytest.fail(f"there is no golden case {case}; pytest --runir-record writes it", False)
        elif change := _change_since_recording(case, loaded.name, sets):
            pytest.fail(f"the case {case} {change}; record again with pytest --runir-record", False)
        outcomes = run_tests(
            case, program, parameters=parameters, atol=atol, rtol=rtol, **_options(self._config)
        )
        if not outcomes.ok:
            advice = "If the model was meant to change, pytest --runir-record records it again."
            pytest.fail(f"{outcomes.failures()}\n\n{advice}", pytrace=False)


@pytest.fixture
def runir_golden(request: pytest.FixtureRequest) -> Golden:
    """Checks a program against the case in golden/ beside the test, or records that case."""
    return Golden(request)


class CaseTest(pytest.Item):
    """One form of a case, on one engine."""

    def __init__(self, *, test: _native.GoldenTest, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._test = test

    def runtest(self) -> None:
        settings = make_settings(None, None, make_up_missing=False, threads=_threads())
        outcomes = run_found_tests([self._test], settings)
        if not outcomes.ok:
            pytest.fail(outcomes.failures(), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parent.name}/{self.name}"


class Case(pytest.File):
    def collect(self) -> Iterator[CaseTest]:
        engine = self.config.getoption("runir_engine")
        path = self.path.parent if self.path.suffix == ".npy" else self.path
        for test in _native.find_tests([path], None, None):
            # A case that cannot be read is one test with no engine, which fails.
            if engine is None or test.engine in (engine, None):
                yield CaseTest.from_parent(self, name=os.path.basename(test.name), test=test)


def _is_the_fixtures(folder: Path) -> bool:
    """Whether it is golden/TEST_FILE/TEST, beside that file."""
    golden = folder.parent.parent
    return golden.name == _FIXTURE_FOLDER and (golden.parent / f"{folder.parent.name}.py").exists()


def _stands_for_a_case(file: Path) -> bool:
    folder = file.parent
    if file.name == "case.json":
        # The fixture brings the program of its own cases, and other tools may have a case.json too.
        has_answers = any(folder.glob("expected_*.npy")) and not _is_the_fixtures(folder)
        return has_answers or any(folder.glob("*.mlir"))
    if file.suffix == ".mlir" and file.exists() and not (folder / "case.json").exists():
        return any(test.is_case for test in _native.find_tests([file], None, None))
    if file.name == "expected_0.npy" and not _is_the_fixtures(folder):
        return not (folder / "case.json").exists() and not any(folder.glob("*.mlir"))
    return False


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Case | None:
    return Case.from_parent(parent, path=file_path) if _stands_for_a_case(file_path) else None

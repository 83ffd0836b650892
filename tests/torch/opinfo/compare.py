"""Runs the samples that generate.py cached on both engines, and compares them with PyTorch."""

import argparse
import collections
import concurrent.futures
import contextlib
import itertools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sample import Sample, load_groups, supported_samples

BATCH = 40  # Samples that share one process.
UNSTABLE = re.compile("(sort|argsort|topk|kthvalue|median)/")
TOLERANCES = {"float16": 1e-2, "float32": 1e-4, "float64": 1e-7}


def module_text(samples: list[Sample]) -> str:
    """A module whose @main calls each sample, and returns all their results."""
    functions, calls = [], []
    arguments: list[str] = []
    results: list[str] = []
    result_types = ", ".join(type_ for sample in samples for type_ in sample.result_types)
    for number, sample in enumerate(samples):
        functions.append(sample.function.replace("@sample", f"private @s{number}", 1))
        operands = [f"%a{len(arguments) + i}" for i in range(len(sample.inputs))]
        arguments += map("{}: {}".format, operands, sample.argument_types)
        names = [f"%r{len(results) + i}" for i in range(len(sample.expected))]
        results += names
        calls.append(f"  {', '.join(names)} = {sample.call(f's{number}', operands)}")
    head = f"func.func @main({', '.join(arguments)}) -> ({result_types}) {{"
    tail = f"  return {', '.join(results)} : {result_types}\n}}\n"
    return "\n".join([*functions, head, *calls, tail])


def difference(actual: np.ndarray, expected: np.ndarray) -> str:
    if (actual.shape, actual.dtype) != (expected.shape, expected.dtype):
        return f"got {actual.dtype}{actual.shape}, expected {expected.dtype}{expected.shape}"
    same = actual == expected
    if tolerance := TOLERANCES.get(expected.dtype.name):
        # Sums cancel, so an element may also be off by a few roundings of the largest.
        largest = np.abs(expected[np.isfinite(expected)]).max(initial=0)
        atol = tolerance * max(1, float(largest) / 100)
        same = np.isclose(actual, expected, tolerance, atol, equal_nan=True)
    if same.all():
        return ""
    at = int(np.argmin(same))
    return f"element {at} is {actual.flat[at]}, expected {expected.flat[at]}"


def with_ties_as_expected(sample: Sample, results: list[np.ndarray]) -> list[np.ndarray]:
    """PyTorch does not say which of equal elements an unstable sort or a selection points at."""
    if not UNSTABLE.match(sample.name) or "stable" in sample.function:
        return results
    source, indices, expected = sample.inputs[0], results[-1], sample.expected[-1]
    gives_indices = len(results) == 2 or sample.name.startswith("argsort")
    if not gives_indices or indices.shape != expected.shape:
        return results
    for axis in range(source.ndim):
        both = [
            x if x.ndim == source.ndim else np.expand_dims(x, axis) for x in (indices, expected)
        ]
        with contextlib.suppress(IndexError, ValueError):
            ours, theirs = (np.take_along_axis(source, x, axis) for x in both)
            if (ours == theirs).all() and np.diff(np.sort(both[0], axis), axis=axis).all():
                return [*results[:-1], expected]
    return results


def judge(sample: Sample, results: list[np.ndarray]) -> tuple[str, str]:
    reason = max(map(difference, with_ties_as_expected(sample, results), sample.expected))
    return "wrong" if reason else "right", reason


def run(binary: Path, engine: str, samples: list[Sample], folder: Path) -> list[tuple[str, str]]:
    """Gives each sample's verdict and the reason for it."""
    (folder / "module.mlir").write_text(module_text(samples))
    inputs = [array for sample in samples for array in sample.inputs]
    with (folder / "inputs.npy").open("wb") as file:
        for array in inputs:
            np.save(file, array)
    command = [str(binary), f"{folder}/module.mlir", f"--engine={engine}", "--threads=1"]
    command += ["--timeout=60", f"--input=*{folder}/inputs.npy"][: 2 if inputs else 1]
    count = sum(len(sample.expected) for sample in samples)
    command += [f"--output={'+' if i else '@'}{folder}/results.npy" for i in range(count)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0 and len(samples) > 1:
        halves = samples[: len(samples) // 2], samples[len(samples) // 2 :]
        return [verdict for half in halves for verdict in run(binary, engine, half, folder)]
    if done.returncode != 0:
        reason = done.stderr.partition("error: ")[2].partition("\n")[0]
        return [("refused" if done.returncode == 4 else "failed", f"{done.returncode}: {reason}")]
    with (folder / "results.npy").open("rb") as results:
        return [judge(each, [np.load(results) for _ in each.expected]) for each in samples]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("patterns", nargs="*", help="of OpInfo names")
    parser.add_argument("--bin", type=Path, default=Path("build/run-ir"))
    parser.add_argument("--engines", default="interp,jit")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="write each sample that is not right here")
    parser.add_argument(
        "--erase", choices=["!torch.vtensor", "!torch.tensor"], help="types to this"
    )
    options = parser.parse_args()

    groups = list(load_groups(options.cache, options.patterns))
    samples = supported_samples(options.bin, groups)
    imported = sum(len(group.samples) for group in groups)
    print(f"{imported} samples imported; {len(samples)} use only supported ops")

    for sample in samples if options.erase else []:
        sample.erase_types(options.erase)

    def run_batch(engine: str, first: int) -> list[tuple[str, str]]:
        with tempfile.TemporaryDirectory() as folder:
            return run(options.bin, engine, samples[first : first + BATCH], Path(folder))

    is_good = True
    for engine in options.engines.split(","):
        tally: collections.Counter[str] = collections.Counter()
        with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
            batches = pool.map(run_batch, itertools.repeat(engine), range(0, len(samples), BATCH))
            verdicts = itertools.chain.from_iterable(batches)
            for sample, (verdict, reason) in zip(samples, verdicts, strict=True):
                tally[verdict] += 1
                if verdict != "right":
                    print(f"{verdict} {engine} {sample.name}: {reason}", flush=True)
                    if options.keep:
                        sample.save_case(options.keep / sample.name)
        print(f"{engine}: " + ", ".join(f"{count} {name}" for name, count in tally.most_common()))
        is_good &= tally["right"] + tally["refused"] == len(samples)
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main())

"""Writes a few small samples of each op from generate.py's cache, for samples_test.cc to run."""

import argparse
import collections
import re
from pathlib import Path

import numpy as np
from sample import Sample, load_groups, supported_samples

TYPE_NAMES = {"float": "f", "int": "i", "uint": "ui"}
MAX_LENGTH = 4000


def literal(array: np.ndarray) -> str:
    """In the syntax of --input."""
    name = re.sub(r"[a-z]+", lambda word: TYPE_NAMES.get(word[0], "i1"), array.dtype.name)
    elements = array.astype(np.uint8) if array.dtype == bool else array
    text = " ".join(map(str, elements.flat))
    return "x".join([*map(str, array.shape), name]) + (f"={text}" if text else "")


def text_of(sample: Sample) -> str:
    lines = [f"// {sample.name}"]
    lines += [f"// input: {literal(array)}" for array in sample.inputs]
    lines += [f"// expected: {literal(array)}" for array in sample.expected]
    return "\n".join([*lines, sample.function.rstrip(), ""])


def is_small(sample: Sample) -> bool:
    return sum(array.size for array in sample.inputs + sample.expected) < MAX_LENGTH / 8


def dullness(sample: Sample) -> int:
    """Low if a wrong formula or a wrong order of elements would show."""
    result = sample.expected[0]
    wanted = 2 if result.dtype == bool else 4
    is_flat = all(sum(extent > 1 for extent in array.shape) < 2 for array in sample.inputs)
    return 2 * max(wanted - len(np.unique(result)), 0) + is_flat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--bin", type=Path, default=Path("build/run-ir"))
    options = parser.parse_args()

    candidates = collections.defaultdict(list)
    for sample in filter(is_small, supported_samples(options.bin, load_groups(options.cache, []))):
        text = text_of(sample)
        if len(text) <= MAX_LENGTH:
            cost = len(text) * (1 + dullness(sample))
            for op in sample.ops():
                candidates[op].append((cost, sample.name, text, sample.ops()))
    chosen: dict[str, str] = {}
    covered: set[str] = set()
    for op in sorted(candidates, key=lambda op: (len(candidates[op]), op)):
        if op not in covered:
            _, name, text, ops = min(candidates[op])
            chosen[name] = text
            covered |= ops
    head = "// Samples of PyTorch's OpInfo database, with its results. Written by opinfo/pick.py.\n"
    options.out.write_text("// -----\n".join([head, *(chosen[name] for name in sorted(chosen))]))
    print(f"{len(chosen)} samples cover {len(covered)} ops")


if __name__ == "__main__":
    main()

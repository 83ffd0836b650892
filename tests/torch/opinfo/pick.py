"""Writes a few small samples of each op from generate.py's cache, for samples_test.cc to run."""

import argparse
import collections
import re
import tempfile
from pathlib import Path

import numpy as np
from compare import UNSTABLE, run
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


def is_suitable(sample: Sample) -> bool:
    may_have_ties = UNSTABLE.match(sample.name) and "float" not in sample.name
    elements = sum(array.size for array in sample.inputs + sample.expected)
    return not may_have_ties and elements < MAX_LENGTH / 8 and len(text_of(sample)) <= MAX_LENGTH


def is_refused(binary: Path, sample: Sample) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return run(binary, "interp", [sample], Path(folder))[0][0] == "refused"


def cost(sample: Sample) -> int:
    """Low if it is short, and a wrong formula or a wrong order of elements would show."""
    result = sample.expected[0]
    missing_values = max((2 if result.dtype == bool else 4) - len(np.unique(result)), 0)
    is_flat = all(sum(extent > 1 for extent in array.shape) < 2 for array in sample.inputs)
    return len(text_of(sample)) * (1 + 2 * missing_values + is_flat)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--bin", type=Path, default=Path("build/run-ir"))
    options = parser.parse_args()

    candidates = collections.defaultdict(list)
    for sample in supported_samples(options.bin, load_groups(options.cache, [])):
        if is_suitable(sample):
            for op in sample.ops():
                candidates[op].append(sample)
    chosen: dict[str, str] = {}
    covered: set[str] = set()
    for op in sorted(candidates, key=lambda op: (len(candidates[op]), op)):
        ranked = [] if op in covered else sorted(candidates[op], key=cost)
        if best := next((sample for sample in ranked if not is_refused(options.bin, sample)), None):
            chosen[best.name] = text_of(best)
            covered |= best.ops()
    head = "// Samples of PyTorch's OpInfo database, with its results. Written by opinfo/pick.py.\n"
    options.out.write_text("// -----\n".join([head, *(chosen[name] for name in sorted(chosen))]))
    print(f"{len(chosen)} samples cover {len(covered)} ops")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Races generation from a cold start, in each folder that examples/generate/export.py wrote."""

import argparse
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
# "Tell me a long story about a lighthouse.", in SmolLM2's chat template with no system prompt.
PROMPT = "1 4093 198 31530 549 253 986 1977 563 253 33059 30 2 198 1 520 9531 198".split()


@dataclass
class Run:
    tokens: list[str]
    first: float  # Seconds, as is the next.
    last: float
    peak_mib: float


def run(command: list[object]) -> Run:
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        lines = process.stdout.read().splitlines()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    first, last = map(float, lines[-1].split())
    return Run(lines[-2].split(), first, last, usage.ru_maxrss / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--bin", default="build/examples/generate_example")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--tokens", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    print("| Weights | Contender | Tokens a second | First token, ms | Peak MiB | Same tokens |")
    print("| --- | --- | --: | --: | --: | --: |")
    peers = [sys.executable, str(HERE / "peers.py")]
    for folder in options.folders:
        if not (folder / "model.onnx").exists():
            subprocess.run([*peers, "convert", folder], check=True)
        sizes = [folder, options.threads, options.tokens]
        commands = {
            "run-ir": [options.bin, *sizes, 1, *PROMPT],
            "run-ir, all compiled": [options.bin, *sizes, 2, *PROMPT],  # Its second round counts.
        }
        commands |= {name: [*peers, name, *sizes, *PROMPT] for name in ("llama.cpp", "onnxruntime")}
        rounds = [{name: run(c) for name, c in commands.items()} for _ in range(options.rounds)]
        for name in commands:
            runs = [each[name] for each in rounds]
            rate = options.tokens / statistics.median(each.last for each in runs)
            first = 1000 * statistics.median(each.first for each in runs)
            peak = max(each.peak_mib for each in runs)
            same = len(os.path.commonprefix([runs[0].tokens, rounds[0]["run-ir"].tokens]))
            print(f"| {folder.name} | {name} | {rate:.0f} | {first:.0f} | {peak:.0f} | {same} |")


if __name__ == "__main__":
    main()

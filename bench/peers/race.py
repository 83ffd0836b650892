"""Times run-ir beside its peers. Contenders take turns, each in a process of its own."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from contender import PEERS, numbered

HERE = Path(__file__).resolve().parent
Figures = dict[str, float]


def execute(command: list[Any]) -> tuple[str, float]:
    """Returns the command's output and its peak resident MiB."""
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        process = subprocess.Popen([str(word) for word in command], stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode:
            raise RuntimeError((err.read() + out.read()).strip()[-300:])
        return out.read(), usage.ru_maxrss / 1024


def time_peer(peer: str, folder: Path, options: argparse.Namespace) -> Figures:
    output, peak = execute(
        [sys.executable, HERE / "contender.py", peer, folder, options.threads, options.seconds]
    )
    return json.loads(output.splitlines()[-1]) | {"peak_mib": peak}


def time_ours(form: str, folder: Path, options: argparse.Namespace) -> Figures:
    inputs = [f"--input=@{path}" for path in numbered(folder, "input")]
    common = [folder / f"{form}.mlir", f"--threads={options.threads}", *inputs]
    case = json.loads((folder / "case.json").read_text())
    expected = [f"--expected_output=@{path}" for path in numbered(folder, "expected")]
    execute([options.bin, *common, *expected, f"--rtol={case['rtol']}", f"--atol={case['atol']}"])
    start = time.perf_counter()
    execute([options.bin, *common])
    first = time.perf_counter() - start

    def bench(iterations: int) -> tuple[dict[str, float], float]:
        output, peak = execute(
            [options.bin, "bench", *common, "--json", f"--iterations={iterations}"]
        )
        return json.loads(output)["run_ms"], peak

    run_ms, peak = bench(max(5, int(1e3 * options.seconds / bench(3)[0]["min"])))
    return {
        "first_ms": 1e3 * first,
        "min_ms": run_ms["min"],
        "median_ms": run_ms["median"],
        "peak_mib": peak,
    }


def race(folder: Path, options: argparse.Namespace) -> dict[str, Figures]:
    """Each contender's best round. The first result is the first round's, when IREE compiles."""
    if not options.keep_compiled:
        (folder / "model.vmfb").unlink(missing_ok=True)
    for path in folder.iterdir():  # Nobody's first result should wait for the disk.
        with path.open("rb") as file:
            while file.read(1 << 20):
                pass
    contenders: dict[str, tuple[Callable[[str, Path, argparse.Namespace], Figures], str]]
    contenders = {peer: (time_peer, peer) for peer in options.peers.split(",")}
    if options.bin:
        contenders |= {f"run-ir {form}": (time_ours, form) for form in ("torch", "linalg")}
    best: dict[str, Figures] = {}
    for _ in range(options.rounds):
        for name, (timer, which) in list(contenders.items()):
            try:
                figures = timer(which, folder, options)
            except RuntimeError as error:
                print(f"{folder.name}: {name} failed: {error}", file=sys.stderr)
                del contenders[name]
                best.pop(name, None)
                continue
            kept = best.setdefault(name, figures)
            kept |= {key: min(kept[key], figures[key]) for key in ("min_ms", "median_ms")}
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--bin", help="the run-ir command; without it only the peers run")
    parser.add_argument("--peers", default=",".join(PEERS))
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=1.5, help="per contender and round")
    parser.add_argument(
        "--keep-compiled", action="store_true", help="reuse IREE's binary from an earlier race"
    )
    parser.add_argument("--json", type=Path)
    options = parser.parse_args()

    table = {}
    print(f"{'':32}{'median ms':>11}{'min ms':>11}{'first ms':>11}{'peak MiB':>10}{'lead':>8}")
    for folder in options.folders:
        table[folder.name] = rows = race(folder, options)
        peers = [row["median_ms"] for name, row in rows.items() if name in PEERS]
        fastest = min(peers, default=float("nan"))
        for name, row in rows.items():
            print(
                f"{folder.name:17}{name:15}{row['median_ms']:11.3f}{row['min_ms']:11.3f}"
                f"{row['first_ms']:11.0f}{row['peak_mib']:10.0f}{fastest / row['median_ms']:7.2f}x",
                flush=True,
            )
        if options.json:
            options.json.write_text(json.dumps(table, indent=2) + "\n")


if __name__ == "__main__":
    main()

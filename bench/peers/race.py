"""Times run-ir beside its peers, each in a process of its own.

A contender loads its workload and prints the milliseconds to its first result. Then it reads a
number of seconds for each turn, calls the workload for that long, and prints the median call's
milliseconds. It is paused between its turns, so that its spinning workers slow nobody else.
"""

import argparse
import contextlib
import json
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from contender import PEERS, numbered
from results import FORMS, Entries, Entry, lead

HERE = Path(__file__).resolve().parent
# A peer whose best turn takes this many times as long as any other's leaves after a few rounds.
HOPELESS = 1.5
FEW_ROUNDS = 3


class Contender:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        self.entry = Entry(first_ms=self.answer(), peak_mib=0, turns_ms=[])

    def answer(self) -> float:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line:
            raise RuntimeError(f"it ended with status {self.process.wait()}")
        self.process.send_signal(signal.SIGSTOP)
        return float(line)

    def take_turn(self, seconds: float) -> None:
        self.process.send_signal(signal.SIGCONT)
        print(seconds, file=self.process.stdin, flush=True)
        self.entry["turns_ms"].append(self.answer())
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.entry["peak_mib"] = int(status.split("VmHWM:")[1].split()[0]) / 1024

    def best_ms(self) -> float:
        return min(self.entry["turns_ms"])


@contextlib.contextmanager
def started(command: list[Any]) -> Iterator[Contender]:
    words, pipe = [str(word) for word in command], subprocess.PIPE
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=errors, text=True) as process,
    ):
        try:
            yield Contender(process)
        except RuntimeError as error:
            errors.seek(0)
            raise RuntimeError(f"{error}: {errors.read().strip()[-300:]}") from None
        finally:
            process.kill()


def check_and_time_command(program: Path, options: argparse.Namespace) -> float:
    """Checks run-ir's results, and returns the milliseconds that its whole process takes."""
    folder = program.parent
    case = json.loads((folder / "case.json").read_text())
    command = [options.build / "run-ir", program, f"--threads={options.threads}"]
    command += [f"--input=@{path}" for path in numbered(folder, "input")]
    checks = [f"--expected_output=@{path}" for path in numbered(folder, "expected")]
    checks += [f"--rtol={case['rtol']}", f"--atol={case['atol']}"]
    checked = subprocess.run(command + checks, capture_output=True, text=True)
    if checked.returncode:
        sys.exit(f"{program}: {checked.stderr}")
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return 1e3 * (time.perf_counter() - start)


def enter(
    stack: contextlib.ExitStack, folder: Path, options: argparse.Namespace
) -> dict[str, Contender]:
    field = {}
    for name, form in FORMS.items():
        program = folder / f"{form}.mlir"
        if not program.exists():
            continue
        process_ms = check_and_time_command(program, options)
        command = [options.build / "bench/contender_bench", program, options.threads]
        field[name] = stack.enter_context(started(command + numbered(folder, "input")))
        field[name].entry["process_ms"] = process_ms
    for peer in options.peers.split(","):
        if (peer == "xla") != (folder / "stablehlo.mlir").exists():
            continue
        command = [sys.executable, HERE / "contender.py", peer, folder, options.threads]
        try:
            field[peer] = stack.enter_context(started(command))
        except RuntimeError as error:
            print(f"{folder.name}: {peer} failed: {error}", file=sys.stderr)
    return field


def race(folder: Path, options: argparse.Namespace) -> Entries:
    if not options.keep_compiled:
        (folder / "model.vmfb").unlink(missing_ok=True)
    for path in folder.iterdir():  # Nobody's first result should wait for the disk.
        with path.open("rb") as file:
            while file.read(1 << 20):
                pass
    with contextlib.ExitStack() as stack:
        field = enter(stack, folder, options)
        order = list(field)
        for number in range(options.rounds):
            if number == FEW_ROUNDS:
                peers = {name: field[name].best_ms() for name in order if name in PEERS}
                limit = HOPELESS * min(peers.values(), default=0)
                order = [name for name in order if peers.get(name, 0) <= limit]
            for name in order:
                field[name].take_turn(options.seconds)
            order.reverse()
    return {name: contender.entry for name, contender in field.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument(
        "--build", type=Path, default=Path("build"), help="has run-ir and contender_bench"
    )
    parser.add_argument("--peers", default=",".join(PEERS))
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.1, help="of each turn")
    parser.add_argument(
        "--keep-compiled", action="store_true", help="reuse IREE's binary from an earlier race"
    )
    parser.add_argument("--json", type=Path)
    options = parser.parse_args()

    table = {}
    for folder in options.folders:
        table[folder.name] = entries = race(folder, options)
        print(f"{folder.name}: a lead of {lead(entries)}")
        for name, entry in entries.items():
            print(
                f"  {name:15}{statistics.median(entry['turns_ms']):10.3f} ms a call,"
                f"{entry['first_ms']:7.0f} ms to the first,{entry['peak_mib']:6.0f} MiB",
                flush=True,
            )
        if options.json:
            options.json.write_text(json.dumps(table, indent=2) + "\n")


if __name__ == "__main__":
    main()

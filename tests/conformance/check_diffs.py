"""Checks that `run-ir diff` names the right dump in each log that a folder's expected.json lists.

Usage: check_diffs.py RUN_IR FOLDER
"""

import json
import subprocess
import sys
from pathlib import Path


def finds(command: str, log: Path, culprit: int | None) -> bool:
    done = subprocess.run([command, "diff", log, "--json"], capture_output=True, text=True)
    found = (done.returncode, json.loads(done.stdout).get("first_difference"))
    wanted = (0 if culprit is None else 1, culprit)
    if found != wanted:
        print(f"FAIL {log.name}: the exit code and the dump are {found}, but should be {wanted}")
    return found == wanted


def main() -> int:
    command, folder = sys.argv[1], Path(sys.argv[2])
    culprits = json.loads((folder / "expected.json").read_text())
    verdicts = [finds(command, folder / name, culprit) for name, culprit in culprits.items()]
    print(f"diff: {verdicts.count(True)} passed, {verdicts.count(False)} failed")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Runs clang-tidy on each translation unit that has not passed before with the same contents.

The units are those of the unity build, and the given sources that none of them includes. A pass is
remembered under a hash of the project files in the unit, its flags, the configuration and
clang-tidy's version. Failures are not remembered.
"""

import argparse
import concurrent.futures
import functools
import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path

CLANG_TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
CONFIG = ROOT / ".clang-tidy"
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)


@functools.cache
def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@functools.cache
def included_by(path: Path) -> list[Path]:
    folders = (path.parent, ROOT, ROOT / "include")
    candidates = (folder / name for name in INCLUDE.findall(read(path)) for folder in folders)
    return [candidate.resolve() for candidate in candidates if candidate.is_file()]


def with_headers(source: Path) -> list[Path]:
    found = [source]
    for path in found:
        found += [header for header in included_by(path) if header not in found]
    return found


def read_commands(build: Path) -> dict[Path, str]:
    """Each file's command line, with no trace of where the checkout and the build are."""
    return {
        Path(entry["file"]).resolve(): entry["command"]
        .replace(str(build), "BUILD")
        .replace(str(ROOT), "ROOT")
        for entry in json.loads(read(build / "compile_commands.json"))
    }


def verdict_key(source: Path, settings: str) -> str:
    files = [path for path in with_headers(source) if path.is_relative_to(ROOT)]
    parts = [settings, *((str(path.relative_to(ROOT)), read(path)) for path in files)]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def check(source: Path, build: Path, verdict: Path) -> bool:
    command = [CLANG_TIDY, "--quiet", f"--config-file={CONFIG}", f"-p={build}", str(source)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(f"FAIL {source}\n{done.stdout or done.stderr}", flush=True)
        return False
    verdict.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=lambda text: Path(text).resolve())
    parser.add_argument("--build", required=True, type=Path, help="holds compile_commands.json")
    parser.add_argument("--cache", required=True, type=Path)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    # The rest of what --version prints names the machine's CPU.
    version = subprocess.check_output([CLANG_TIDY, "--version"], text=True).splitlines()[0]
    settings = version + read(CONFIG)
    commands = read_commands(options.build)
    options.cache.mkdir(parents=True, exist_ok=True)
    covered = {path for unit in commands for path in with_headers(unit)}
    # clang-tidy gives a file that is not in this build the flags of its nearest neighbour.
    units = [*commands, *(source for source in options.sources if source not in covered)]
    verdicts = {
        source: options.cache / verdict_key(source, settings + commands.get(source, ""))
        for source in units
    }
    pending = [source for source, verdict in verdicts.items() if not verdict.exists()]
    print(f"clang-tidy: {len(pending)} of {len(verdicts)} units are new or changed", flush=True)
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        passes = list(pool.map(lambda path: check(path, options.build, verdicts[path]), pending))
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())

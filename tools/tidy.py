"""Runs clang-tidy on the C++ files that changed since they last passed.

A pass is remembered by a hash of the file, of the project's headers that it includes, of its flags
and of the checks. `./dev lint` and `./dev check` call this, with the tools on the PATH.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/release"
PASSED = ROOT / "build/lint/passed"
SCRATCH = ROOT / "build/lint/scratch"
ENVIRONMENT = ROOT / ".env/build"
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
# Most of the time for one file goes into its headers, which the files of a folder share.
BATCH_SIZE = 12
# PointerSub objects to a field's offset in bytes, which is what reflection is made of.
ANALYZER_CHECKS = "-*,clang-analyzer-*,-clang-analyzer-optin.*,-*-security.PointerSub"
# For each function. It is the budget of Clang's shallow mode, a third of the usual one; calls are
# still followed as in its deep mode.
ANALYZER_BUDGET = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=75000"]
ANALYZER = [f"--checks={ANALYZER_CHECKS}", *(f"--extra-arg={word}" for word in ANALYZER_BUDGET)]


@dataclass(frozen=True)
class Unit:
    """One source file, with the flags that Clang needs to read it as GCC does."""

    source: Path
    flags: tuple[str, ...]
    prelude: Path | None  # The header that the build precompiles for it.


def read_units(entry: dict[str, str]) -> list[Unit]:
    """The sources of one entry, which may be a batch of the build's."""
    flags = [
        "--no-default-config",
        f"--gcc-toolchain={ENVIRONMENT}",
        "--target=x86_64-conda-linux-gnu",
        f"--sysroot={ENVIRONMENT}/x86_64-conda-linux-gnu/sysroot",
        f"-isystem{ENVIRONMENT}/include",
    ]
    prelude = None
    words = iter(shlex.split(entry["command"])[1:])
    for word in words:
        if word == "-include":
            prelude = Path(next(words))
        elif word == "-isystem":
            flags.append(word + next(words))
        elif word.startswith(("-D", "-I", "-std=", "-march=", "-fno-rtti")):
            flags.append(word)
    file = Path(entry["file"])
    sources = INCLUDE.findall(file.read_text("utf-8")) if file.parent.name == "Unity" else [file]
    return [Unit(Path(source), tuple(flags), prelude) for source in sources]


@cache
def includes_of(file: Path) -> list[Path]:
    found = (
        folder / name
        for name in INCLUDE.findall(file.read_text(encoding="utf-8"))
        for folder in (file.parent, ROOT / "src", ROOT)
    )
    return [path for path in found if path.is_file()]


def fingerprint(roots: list[Path], settings: object) -> str:
    files = list(roots)
    for file in files:  # It grows as includes are found.
        files.extend(path for path in includes_of(file) if path not in files)
    digest = hashlib.sha256(repr(settings).encode())
    for file in [*files, ROOT / "environment.yml", ROOT / "tools/environments/lint.yml"]:
        digest.update(file.read_bytes())
    return digest.hexdigest()


@cache
def precompile(prelude: Path, flags: tuple[str, ...]) -> Path:
    """Parsing the standard library anew for each file would take most of the time."""
    output = SCRATCH / f"{hashlib.sha256(repr((prelude, flags)).encode()).hexdigest()}.pch"
    command = ["clang", *flags, "-w", "-fpch-instantiate-templates", "-x", "c++-header"]
    subprocess.run([*command, prelude, "-o", output], check=True)
    return output


def run_tidy(file: Path, like: Unit, options: list[str]) -> str | None:
    """What it finds wrong, if anything."""
    header = ["-include-pch", str(precompile(like.prelude, like.flags))] if like.prelude else []
    beside = f"-iquote{like.source.parent}"  # A batch's text lies elsewhere than its files.
    result = subprocess.run(
        ["clang-tidy", "--quiet", *options, file, "--", *like.flags, beside, "-w", *header],
        capture_output=True,
        text=True,
        check=False,
    )
    return None if result.returncode == 0 else result.stdout or result.stderr


def joined(batch: list[Unit]) -> str:
    """One text, since some checks look only at the main file. It repeats no earlier include."""
    lines: list[str] = []
    for unit in batch:
        earlier = {line for line in lines if line.startswith("#include")}
        lines += (
            line for line in unit.source.read_text("utf-8").split("\n") if line not in earlier
        )
    return "\n".join(lines)


def check(batch: list[Unit], options: list[str], stamps: dict[Unit, Path]) -> bool:
    """A batch that fails is halved, down to single files, whose verdict alone counts."""
    file = batch[0].source
    if len(batch) > 1:
        file = SCRATCH / f"{stamps[batch[0]].name}.cpp"
        file.write_text(joined(batch), "utf-8")
    faults = run_tidy(file, batch[0], options)
    if faults is None:
        for unit in batch:
            stamps[unit].touch()
        return True
    if len(batch) == 1:
        print(faults, end="", flush=True)
        return False
    middle = len(batch) // 2
    verdicts = [check(half, options, stamps) for half in (batch[:middle], batch[middle:])]
    if all(verdicts):
        print(
            f"clang-tidy: slower, as these files pass only apart: {faults.splitlines()[0]}",
            flush=True,
        )
    return all(verdicts)


def make_batches(units: list[Unit]) -> list[list[Unit]]:
    """Files of one folder, with the same flags. The largest batches come first."""
    alike: dict[object, list[Unit]] = {}
    for unit in units:
        alike.setdefault((unit.source.parent, unit.flags, unit.prelude), []).append(unit)
    batches = [
        group[at : at + BATCH_SIZE]
        for group in alike.values()
        for at in range(0, len(group), BATCH_SIZE)
    ]
    return sorted(batches, key=len, reverse=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--analyzer", action="store_true", help="run the slow checks, on src/")
    parser.add_argument("paths", nargs="*", type=Path, help="only files in or below these")
    arguments = parser.parse_args()
    options = ANALYZER if arguments.analyzer else []
    default = ["src"] if arguments.analyzer else ["src", "tests", "benchmarks", "examples", "fuzz"]
    folders = [ROOT / path for path in arguments.paths or default]

    PASSED.mkdir(parents=True, exist_ok=True)
    SCRATCH.mkdir(parents=True, exist_ok=True)
    waiting: dict[Unit, Path] = {}
    entries = json.loads((BUILD / "compile_commands.json").read_bytes())
    for unit in (unit for entry in entries for unit in read_units(entry)):
        if any(unit.source.is_relative_to(folder) for folder in folders):
            stamp = PASSED / fingerprint([unit.source, ROOT / ".clang-tidy"], (unit, options))
            if not stamp.exists():
                waiting[unit] = stamp

    print(f"clang-tidy: {len(waiting)} files to check", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        preludes = {(unit.prelude, unit.flags) for unit in waiting if unit.prelude}
        list(pool.map(lambda pair: precompile(*pair), preludes))
        batches = make_batches(list(waiting))
        passed = list(pool.map(lambda batch: check(batch, options, waiting), batches))
    for file in SCRATCH.iterdir():
        file.unlink()
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())

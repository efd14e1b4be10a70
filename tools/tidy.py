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
PRECOMPILED = ROOT / "build/lint/precompiled"
ENVIRONMENT = ROOT / ".env/build"
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
# PointerSub objects to a field's offset in bytes, which is what reflection is made of.
ANALYZER = ["--checks=-*,clang-analyzer-*,-clang-analyzer-optin.*,-*-security.PointerSub"]


@dataclass(frozen=True)
class Unit:
    """One source file, with the flags that Clang needs to read it as GCC does."""

    source: Path
    flags: tuple[str, ...]
    prelude: Path | None  # The header that the build precompiles for it.


def read_units(entry: dict[str, str]) -> list[Unit]:
    """The build compiles sources in batches, and each is checked by itself."""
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
        for folder in (ROOT / "src", ROOT)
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
    output = PRECOMPILED / f"{hashlib.sha256(repr((prelude, flags)).encode()).hexdigest()}.pch"
    command = ["clang", *flags, "-w", "-fpch-instantiate-templates", "-x", "c++-header"]
    subprocess.run([*command, prelude, "-o", output], check=True)
    return output


def check(unit: Unit, options: list[str], stamp: Path) -> bool:
    header = ["-include-pch", str(precompile(unit.prelude, unit.flags))] if unit.prelude else []
    result = subprocess.run(
        ["clang-tidy", "--quiet", *options, unit.source, "--", *unit.flags, "-w", *header],
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--analyzer", action="store_true", help="run the slow checks, on src/")
    parser.add_argument("paths", nargs="*", type=Path, help="only files in or below these")
    arguments = parser.parse_args()
    options = ANALYZER if arguments.analyzer else []
    default = ["src"] if arguments.analyzer else ["src", "tests", "benchmarks", "examples", "fuzz"]
    folders = [ROOT / path for path in arguments.paths or default]

    PASSED.mkdir(parents=True, exist_ok=True)
    PRECOMPILED.mkdir(parents=True, exist_ok=True)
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
        passed = list(pool.map(lambda unit: check(unit, options, waiting[unit]), waiting))
    for file in PRECOMPILED.iterdir():
        file.unlink()
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())

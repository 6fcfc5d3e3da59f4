#!/usr/bin/env python3
"""Checks from here what can be known of other systems and Pythons without running them.

The types must hold on Windows and macOS, and every dependency must install with no compiler. Run
it in the environment that check.py has made.
"""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from bootstrap import PROJECT, VERSIONS

SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
)
PYTHONS = sorted(version for version in VERSIONS if "." in version)
SOURCE_ONLY = ("srt",)  # Vosk imports it


def _python(*arguments: str | Path) -> str | None:
    """Return what went wrong, if anything did."""
    command: list[str | Path] = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)
    return done.stdout + done.stderr if done.returncode else None


def lacks_wheels(system: str, python: str, sources: Sequence[str]) -> str | None:
    # Not pip, which would judge each requirement's conditions by the machine that it runs on.
    target = [f"--python-platform={system}", f"--python-version={python}"]
    wheels = ["--only-binary=:all:", *(f"--no-binary={name}" for name in SOURCE_ONLY)]
    return _python("uv", "pip", "compile", f"--python={sys.executable}", *target, *wheels, *sources)


def needs_a_compiler(package: str) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        problem = _python("pip", "wheel", "--no-deps", "--wheel-dir", folder, package)
        pure = any(Path(folder).glob("*-none-any.whl"))
        return problem or (None if pure else "Its wheel holds compiled code.")


def _report(check: str, problem: str | None) -> bool:
    print(f"{check}: {'FAILED' if problem else 'ok'}\n{problem or ''}".rstrip(), flush=True)
    return not problem


def main() -> int:
    passed = []
    for name in ("win32", "darwin"):
        problem = _python("mypy", f"--platform={name}", f"--cache-dir=.mypy_cache/{name}")
        passed.append(_report(f"Types on {name}", problem))
    wanted = ("pyproject.toml", "--extra=test", "--extra=package")
    for system in SYSTEMS:
        for python in PYTHONS:
            problem = lacks_wheels(system, python, wanted)
            passed.append(_report(f"Wheels for Python {python} on {system}", problem))
    passed += [_report(f"{name} is pure Python", needs_a_compiler(name)) for name in SOURCE_ONLY]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())

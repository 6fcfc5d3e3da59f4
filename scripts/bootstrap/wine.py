"""Installs what tests/systems/check_windows.py needs, and runs it."""

import os
import shutil
import subprocess

from bootstrap import PROJECT, PYTHON
from bootstrap.environment import prepare, say

PACKAGES = (
    *("wine", "wine64", "xvfb", "xdotool"),
    *("pulseaudio", "pulseaudio-utils", "libportaudio2", "python3-venv"),
)


def _installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True).stdout == b"installed"


def _install(packages: list[str]) -> bool:
    say(f"Installing {', '.join(packages)}")
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    apt = apt if os.access("/var/lib/dpkg", os.W_OK) else ["sudo", *apt]
    steps = (["update"], ["install", "--yes", "--no-install-recommends", *packages])
    return not any(subprocess.call([*apt, *step]) for step in steps)


def run_windows_checks(pytest_arguments: list[str]) -> int:
    if not shutil.which("apt-get"):
        say("This check needs Debian or Ubuntu. On Windows itself, run scripts\\check.py.")
        return 2
    if not shutil.which("micromamba"):
        say(
            "This check fetches Python for Windows with micromamba. Install that, and run it again."
        )
        return 2
    missing = [package for package in PACKAGES if not _installed(package)]
    if missing and not _install(missing):
        say("The packages could not be installed. Check the connection, and run this again.")
        return 2
    prepare("test")
    pytest = [PYTHON, "-m", "pytest", "-v", "--durations=0", "tests/systems/check_windows.py"]
    try:
        return subprocess.call([*pytest, *pytest_arguments], cwd=PROJECT)
    except KeyboardInterrupt:
        return 130

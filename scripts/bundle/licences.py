"""Gathers the licences of all that the app holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from .contents import PROJECT

NOTICE = re.compile(r"(?i)^(licen[cs]e|copying|notice|l?gpl|ofl)[^/]*(?<!\.py)(?<!\.pyc)$")
TEXTS = Path(__file__).with_name("texts")  # for the wheels that only name their licence


def gather(into: Path, distributions: Iterable[str], libraries: Iterable[Path]) -> None:
    """`libraries` are the compiled files that were packed, by where they came from."""
    shutil.rmtree(into, ignore_errors=True)
    shutil.copytree(TEXTS, into)
    assets = PROJECT / "voicegame" / "assets"
    _copy([PROJECT / "LICENSE", PROJECT / "docs" / "credits.md"], into / "voicegame")
    for notice in (file for file in assets.rglob("*") if NOTICE.match(file.name)):
        _copy([notice], into / "voicegame" / notice.parent.relative_to(assets))
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    _copy((file for place in places for file in place.glob("LICENSE*.txt")), into / "python")
    lines = [f"Python {sys.version.split()[0]}: PSF-2.0"]
    for name in sorted(distributions):
        distribution = metadata.distribution(name)
        for file in distribution.files or ():
            if NOTICE.match(file.name) or "licenses" in file.parts[1:2]:
                inner = (part for part in file.parts[1:-1] if part != "licenses")
                _copy([Path(file.locate())], into.joinpath(name, *inner))
        lines.append(f"{name} {distribution.version}: {_stated_licence(distribution)}")
    libraries = sorted(libraries)
    for package in _debian_packages(libraries):
        _copy(Path("/usr/share/doc", package).glob("copyright"), into / "system" / package)
    lines += ["", "Compiled libraries:", *sorted({library.name for library in libraries})]
    (into / "CONTENTS.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _copy(files: Iterable[Path], folder: Path) -> None:
    for file in files:
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / file.name)


def _stated_licence(distribution: metadata.Distribution) -> str:
    def field(name: str) -> list[str]:
        return distribution.metadata.get_all(name) or []

    classes = [each.rpartition(" :: ")[2] for each in field("Classifier") if "License ::" in each]
    stated = [*field("License-Expression"), *classes, *field("License"), "see its folder"]
    return stated[0].strip().partition("\n")[0]


def _debian_packages(libraries: Iterable[Path]) -> set[str]:
    """Those that the build machine's own libraries, such as OpenSSL, belong to."""
    names = [f"*/{each.name}" for each in libraries if "site-packages" not in each.parts]
    if not (names and shutil.which("dpkg-query")):
        return set()
    found = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True)
    return {line.partition(":")[0] for line in found.stdout.splitlines()}

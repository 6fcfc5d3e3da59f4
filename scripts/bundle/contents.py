"""What goes into the app, worked out from pyproject.toml."""

import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = Path(__file__).resolve().parents[2]
BUILD = PROJECT / "build" / "app"
ICON = BUILD / "voicegame.png"
LICENCES = BUILD / "licences"

# PyInstaller knows what these need. Collecting them whole would add their tests and manuals.
KNOWN = {"numpy", "pillow", "pygame-ce", "sounddevice", "soundfile"}
# On Linux these must match the desktop's own drivers and plug-ins, so they are taken from it.
DESKTOPS_OWN = ("libportaudio", "libasound", "libjack", "libpulse", "libstdc", "libgcc", "libmvec")


def _wanted(requirements: Iterable[str]) -> set[str]:
    parsed = map(Requirement, requirements)
    return {
        canonicalize_name(each.name)
        for each in parsed
        if not each.marker or each.marker.evaluate({"extra": ""})
    }


def direct_dependencies() -> set[str]:
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    return _wanted(project["dependencies"])


def all_dependencies() -> set[str]:
    found: set[str] = set()
    waiting = direct_dependencies()
    while waiting:
        found.add(name := waiting.pop())
        waiting |= _wanted(metadata.requires(name) or ()) - found
    return found


def modules_of(distributions: set[str]) -> set[str]:
    return {
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and distributions & set(map(canonicalize_name, owners))
    } - {"__pycache__"}


def own_modules() -> list[str]:
    """All of them: commands and boards are imported by name, which PyInstaller cannot see."""
    files = sorted((PROJECT / "voicegame").rglob("[!_]*.py"))
    return [".".join(file.relative_to(PROJECT).with_suffix("").parts) for file in files]


def strangers() -> set[str]:
    """Modules that happen to be installed, which a library's optional import would drag in."""
    ours = modules_of(all_dependencies()) | {"voicegame"}
    return set(filter(str.isidentifier, metadata.packages_distributions())) - ours

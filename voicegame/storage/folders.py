"""Where the game keeps things. Asking for a folder does not create it."""

import os
from pathlib import Path

import platformdirs

_APP = "voicegame"


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("VOICEGAME_HOME")
    return Path(os.path.abspath(os.path.expanduser(home)), name) if home else usual


def config_dir() -> Path:
    """Settings and microphone calibrations."""
    return _folder("config", platformdirs.user_config_path(_APP, appauthor=False))


def data_dir() -> Path:
    """Profiles, records and the saved game."""
    return _folder("data", platformdirs.user_data_path(_APP, appauthor=False))


def reports_dir() -> Path:
    """Where **Save** puts a report, for people to find."""
    return _folder("reports", platformdirs.user_documents_path() / "voicegame reports")


def log_file() -> Path:
    """What the packaged app would have said in a terminal."""
    return cache_dir() / "voicegame.log"


def cache_dir() -> Path:
    """What can be fetched again: the speech model."""
    return _folder("cache", platformdirs.user_cache_path(_APP, appauthor=False))

"""The settings, which two games at once can change without undoing each other."""

import contextlib
import threading
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from voicegame.storage.files import Document, read_json, sensible, unfinished, update_json
from voicegame.storage.folders import config_dir

VERSION = 1
# Settings of earlier releases, each with the value that made a game easier, as Kids now does.
_COVERED_BY_KIDS = {"family_mode": True, "auto_handicap": True, "hints": "always"}

Text = Annotated[str, Meta(pattern=r"^[^\0]*$")]
Volume = Annotated[float, Meta(ge=0, le=1)]
Timer = Annotated[int, Meta(ge=0, le=600)]


@dataclass(frozen=True)
class Settings:
    """A timer of 0 seconds is off. `deck` is the name of a built-in deck, or a path.

    `mode` is empty until a table has chosen one.
    """

    device: Text | None = None
    effects_volume: Volume = 0.7
    voice_volume: Volume = 0.9
    fullscreen: bool = False
    reduce_motion: bool = False
    tie_window_ms: Annotated[int, Meta(ge=0, le=1000)] = 60
    tomate_seconds: Timer = 8
    checkout_seconds: Timer = 20
    pace: Literal["slow", "normal", "fast"] = "normal"
    strict: bool = False
    topics: Annotated[int, Meta(ge=3, le=7)] = 7
    short_pile: bool = False
    who: Literal["voice", "buzzer", "channels"] = "voice"
    deck: Annotated[str, Meta(pattern=r"^[^\0]+$")] = "farm"
    microphone_check_offered: bool = False
    tutorials_seen: tuple[Text, ...] = ()
    last_table: tuple[Text, ...] = ()
    practice_player: Text = ""  # a profile's id
    mode: Literal["", "quick", "kids", "classic"] = ""
    host: bool = True


_lock = threading.Lock()
_last_seen: dict[Path, Settings] = {}  # what this program last loaded or saved


def settings_file() -> Path:
    return config_dir() / "settings.json"


def load_settings() -> Settings:
    """Read the settings. A value that is missing or makes no sense falls back to its default."""
    path = settings_file()
    with _lock:
        _last_seen[path] = read_json(path, VERSION, _parse) or Settings()
        return _last_seen[path]


def save_settings(settings: Settings) -> bool:
    """Store the fields that differ from what this program last loaded or saved."""
    path = settings_file()
    with _lock:
        before = asdict(_last_seen[path]) if path in _last_seen else {}
        now = asdict(settings)
        changed = {
            name: now[name] for name in now if name not in before or before[name] != now[name]
        }
        saved = update_json(path, VERSION, lambda stored: now | _migrated(stored) | changed)
        if saved:
            _last_seen[path] = settings
        return saved


def forget(profile_id: str) -> bool:
    """Remove every mention of a player, and say whether that worked."""

    def without_them(stored: Document) -> Document:
        settings = sensible(Settings, stored)
        practising = settings.practice_player
        return stored | {
            "last_table": [seat for seat in settings.last_table if seat != profile_id],
            "practice_player": "" if practising == profile_id else practising,
        }

    path = settings_file()
    for file in (path, unfinished(path)):
        with contextlib.suppress(OSError):
            if profile_id.encode() in file.read_bytes():
                return update_json(path, VERSION, without_them)
    return True


def _parse(stored: Document) -> Settings:
    return sensible(Settings, _migrated(stored))


def _migrated(stored: Document) -> Document:
    kept = {name: value for name, value in stored.items() if name not in _COVERED_BY_KIDS}
    was_easier = any(stored.get(name) == value for name, value in _COVERED_BY_KIDS.items())
    return kept | {"mode": "kids"} if was_easier else kept

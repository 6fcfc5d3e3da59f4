"""Returning players: a file each, with a name, a call sign and the features of their voice."""

import json
import uuid
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import msgspec

from voicegame.hearing.voiceprint import Voiceprint
from voicegame.match.seats import Wait
from voicegame.storage import files, known_players, notices, records, saved_game, settings
from voicegame.storage.database import database_file
from voicegame.storage.files import Document, read_json, update_json
from voicegame.storage.known_players import is_id, profile_file, profiles_dir

VERSION = 1
_FIRST_KEPT = 30  # voice samples: the warm-up...
_LATEST_KEPT = 170  # ...and the most recent lessons


@dataclass(frozen=True)
class Habits:
    """How a player's seat was last set up. `plays` is empty for the table's own way."""

    plays: str = ""
    button: str = ""
    wait: Wait = 0.0
    little: bool = False


@dataclass(frozen=True)
class Profile:
    """`voice` holds features of calls, never sound. `device` is the microphone that heard them."""

    id: str
    name: str
    sign: str
    voice: tuple[Voiceprint, ...] = field(default=(), repr=False)
    device: str = ""
    habits: Habits = Habits()

    @property
    def label(self) -> str:
        """The name, or the call sign of a player who has none."""
        return self.name or self.sign.title()


_last_seen: dict[Path, Profile] = {}  # what this program last listed or saved


def new_profile(name: str, sign: str) -> Profile:
    """Make a profile without storing it."""
    return Profile(uuid.uuid4().hex, name, sign)


def list_profiles() -> list[Profile]:
    """Every profile that can be read, by name."""
    try:
        paths = [path for path in profiles_dir().iterdir() if path.suffix == ".json"]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        notices.cannot_read(profiles_dir(), error)
        return []
    found = [_read(path.stem) for path in paths if is_id(path.stem)]
    return sorted(filter(None, found), key=lambda profile: (profile.label.casefold(), profile.id))


def save_profile(profile: Profile) -> bool:
    """Store a profile, keeping what another game has changed in it meanwhile."""
    path = profile_file(profile.id)
    if known_players.is_forgotten(profile.id):
        return False

    def merge(_: Document) -> Document:
        stored = read_json(path, VERSION, partial(_parse, profile.id))
        before = _last_seen.get(path)
        return _document(_merged(before, profile, stored) if before and stored else profile)

    if not update_json(path, VERSION, merge):
        return False
    _last_seen[path] = profile
    known_players.note_seen(profile.id)
    return True


def forget_player(profile_id: str) -> bool:
    """Remove everything about a player, with any saved game that they are still in.

    The profile goes last, so that after a failure or a kill they can be picked and forgotten again.
    """
    path = profile_file(profile_id)
    profile = _read(profile_id)
    traces = [profile_id.encode()]
    if profile and profile.name:
        traces.append(json.dumps(profile.name).encode())
    steps = [
        records.forget(profile_id),
        saved_game.forget(profile_id),
        settings.forget(profile_id),
    ]
    any_game = saved_game.saved_games_dir() / "*.json"
    for shared in (database_file(), any_game, settings.settings_file()):
        steps += [_delete_if_it_holds(copy, traces) for copy in files.set_aside_copies(shared)]
    steps += [_delete_if_it_holds(copy, [b""]) for copy in files.set_aside_copies(path)]
    if not (all(steps) and files.remove_json(path, VERSION)):
        return False
    _last_seen.pop(path, None)
    known_players.note_seen(profile_id)
    return True


def head_start_as_mark(seat: object) -> object:
    """A stored seat that had extra coins or a shorter stack is now a little one's."""
    if isinstance(seat, dict) and (seat.get("extra_coins") or seat.get("fewer_cards")):
        return seat | {"little": True}
    return seat


def _delete_if_it_holds(path: Path, traces: list[bytes]) -> bool:
    """A damaged file cannot be edited, so one that mentions the player goes whole."""
    try:
        content = path.read_bytes()
        if any(trace in content for trace in traces):
            path.unlink()
    except OSError as error:
        notices.cannot_save(path, error)
        return False
    return True


def _read(profile_id: str) -> Profile | None:
    path = profile_file(profile_id)
    profile = read_json(path, VERSION, partial(_parse, profile_id))
    if profile:
        _last_seen[path] = profile
        known_players.note_seen(profile_id)
    return profile


def _merged(before: Profile, mine: Profile, theirs: Profile) -> Profile:
    merged = replace(
        mine,
        name=theirs.name if mine.name == before.name else mine.name,
        sign=theirs.sign if mine.sign == before.sign else mine.sign,
        habits=theirs.habits if mine.habits == before.habits else mine.habits,
    )
    if (mine.voice, mine.device) == (before.voice, before.device):
        return replace(merged, voice=theirs.voice, device=theirs.device)
    if mine.device != theirs.device:
        return merged
    known = {*before.voice, *mine.voice}
    return replace(merged, voice=mine.voice + tuple(s for s in theirs.voice if s not in known))


class _Stored(msgspec.Struct, kw_only=True):
    name: str
    sign: str
    device: str
    habits: object = None
    voice: tuple[bytes, ...]


def _document(profile: Profile) -> Document:
    voice = profile.voice[:_FIRST_KEPT] + profile.voice[_FIRST_KEPT:][-_LATEST_KEPT:]
    stored = _Stored(
        name=profile.name,
        sign=profile.sign,
        device=profile.device,
        habits=profile.habits,
        voice=tuple(one.data for one in voice),
    )
    document: Document = msgspec.to_builtins(stored)
    return document


def _parse(profile_id: str, document: Document) -> Profile:
    stored = msgspec.convert(document, _Stored)
    habits = files.sensible(Habits, head_start_as_mark(stored.habits))
    voice = tuple(map(Voiceprint, stored.voice))
    return Profile(profile_id, stored.name, stored.sign, voice, stored.device, habits)

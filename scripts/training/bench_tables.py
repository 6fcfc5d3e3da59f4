"""Builds tables from partybench's recordings, with the true start and word of each call."""

import importlib
import sys
import tempfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import soundfile

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.choice import SECOND_VOICE
from voicegame.hearing.voices import study, with_word

_BEFORE, _AFTER = 0.25, 0.06  # seconds around a call; the listener decides soon after its end


@dataclass(frozen=True)
class Clip:
    """`player` is None for a spectator. `sound` begins at the call's start."""

    player: str | None
    sound: Samples
    sample: bytes


@dataclass(frozen=True)
class Recording:
    """Each player's enrolment, and the first call of each round."""

    enrolment: dict[str, list[Clip]]
    calls: list[Clip]

    def samples(self) -> dict[str, list[bytes]]:
        return {player: [clip.sample for clip in own] for player, own in self.enrolment.items()}


class Bench:
    def __init__(self, folder: Path) -> None:
        sys.path.insert(0, str(folder))
        scenes: Any = importlib.import_module("scenes")
        vars(scenes)["read"] = cache(scenes.read)
        self._scenes = scenes
        self._voices = folder / "voices"

    def record(
        self,
        scene: str,
        seed: int,
        rounds: int,
        actors: Path | None = None,
        players: Sequence[str] = (),
        quiet: bool = False,
    ) -> Recording:
        """`players` picks among the `actors`. With `quiet`, the first is 12 dB under the rest."""
        with tempfile.TemporaryDirectory() as scratch:
            out = Path(scratch)
            mixing = zlib.crc32(f"{scene} {seed}".encode())
            table = self._scenes.Table(self._voices, "laptop", out, mixing, rounds)
            table.actors = actors or table.actors
            invite, call = table.invite, table.call
            enrolled: list[Any] = []

            def invite_these(folder: Path, words: list[str]) -> None:
                invite(folder, words)
                table.players = list(players) or table.players
                table.seat = {player: table.rng.uniform(0.6, 1.1) for player in table.players}

            def note_call(
                room: Any, who: str, word: str, at: float, take: int | None = None, db: float = 0
            ) -> Any:
                made = call(
                    room, who, word, at, take, db - 12 * (quiet and who == table.players[0])
                )
                if room.seconds < table.times[-1]:
                    enrolled.append(made)
                return made

            table.invite, table.call = invite_these, note_call
            built = self._scenes.SCENES[scene](table)
            firsts = [calls[0] for calls in built.rounds]
            return Recording(
                {
                    player: _cut(out / f"{player}.wav", [c for c in enrolled if c.player == player])
                    for player in table.players
                },
                _cut(built.audio, firsts, quiet=scene != "party"),
            )


def _cut(path: Path, calls: list[Any], quiet: bool = True) -> list[Clip]:
    audio, _ = soundfile.read(path, dtype="float32")
    clips = []
    for call in calls:
        sound = audio[int((call.start - _BEFORE) * RATE) : int((call.end + _AFTER) * RATE)]
        voice = study(sound, _BEFORE)
        sample = with_word(voice.sample, call.word, quiet and voice.next_voice < SECOND_VOICE)
        clips.append(Clip(call.player, sound[int(_BEFORE * RATE) :], sample))
    return clips

"""The host's lines, and the clips that they are put together from."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voicegame.assets import ASSETS
from voicegame.audio.blocks import Samples

FOLDER = ASSETS / "host"
LINES: dict[str, list[str]] = {
    name: ways
    for path in sorted(FOLDER.glob("*.toml"))  # lines.toml, and each game's own lines
    for name, ways in tomllib.loads(path.read_text(encoding="utf-8")).items()
}
WHO, AND = "{who}", "and"

Speech = tuple[str, ...]  # the text of each clip


def speech(line: str, signs: Sequence[str] = ()) -> Speech:
    """A sign that this version has no clip of is left out."""
    before, _, after = line.partition(WHO)
    names = [*signs[:-1], AND, signs[-1]] if len(signs) > 1 else signs
    pieces = (before.strip(), *(names if WHO in line else ()), after.lstrip(",.! "))
    return tuple(piece for piece in pieces if _seconds(piece))


def seconds(said: Speech) -> float:
    return sum(map(_seconds, said))


def samples(said: Speech, rate: int) -> Samples:
    return np.concatenate([_clip(piece, rate) for piece in said])


def clip_path(piece: str) -> Path:
    return FOLDER / f"{'-'.join(re.findall('[a-z]+', piece.lower()))[:60]}.ogg"


@cache
def _seconds(piece: str) -> float:
    path = clip_path(piece)
    return float(soundfile.info(path).duration) if path.is_file() else 0.0


@cache
def _clip(piece: str, rate: int) -> Samples:
    stored, stored_rate = soundfile.read(clip_path(piece), dtype="float32")
    return np.asarray(soxr.resample(stored, stored_rate, rate), dtype=np.float32)

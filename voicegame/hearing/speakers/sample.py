"""A voice sample: what is kept of one call. It describes the voice and cannot be played back."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from voicegame.hearing.channels.place import Signature
from voicegame.hearing.dsp.layers import Floats, load_weights, unit
from voicegame.hearing.speakers import bridge
from voicegame.hearing.speakers.encoder import ENCODER, PARTS, PERSON, VOICE, WIDTH
from voicegame.hearing.voiceprint import Voiceprint

TRACE_STEPS = 28

_FORMAT = b"VGV"
_VERSION = 2  # the first ended after its numbers, with no trace and no word
_NUMBERS = VOICE + PERSON + PARTS * WIDTH + 3
_HEADER_BYTES = 8
_FIRST_BYTES = _HEADER_BYTES + 2 * _NUMBERS
_ABOUT_TRACE = struct.Struct("<Be?H")  # its steps and unit; `exemplary`; the word's bytes
_LARGEST = 1000


@dataclass(frozen=True, eq=False)
class Sample:
    """`voice` tells people apart at one vocal effort and `person` across efforts (unit vectors).

    `parts` is the network's state over consecutive stretches of the call, and `trace` its state
    every 20 ms from the call's start. `clarity` is how well it expects to have caught the voice,
    `tie` the chance that two began together, and `overlap` that another entered. `word` is what
    was called, if that is known. In an `exemplary` call it was heard alone and beyond doubt.
    """

    voice: Floats
    person: Floats
    parts: Floats
    clarity: float
    tie: float
    overlap: float
    trace: Floats
    word: str = ""
    exemplary: bool = False
    place: Signature | None = None


def pack(sample: Sample) -> Voiceprint:
    figures = [sample.clarity, sample.tie, sample.overlap]
    numbers = np.hstack([sample.voice, sample.person, sample.parts.ravel(), figures])
    step = float(np.float16(np.abs(sample.trace).max(initial=0.1) / 126))
    word = sample.word.encode(errors="replace")
    data = b"".join(
        [
            _header(_VERSION),
            numbers.astype("<f2").tobytes(),
            _ABOUT_TRACE.pack(len(sample.trace), step, sample.exemplary, len(word)),
            np.rint(sample.trace / step).astype("i1").tobytes(),
            word,
        ]
    )
    return Voiceprint(data, sample.place)


def unpack(voiceprint: Voiceprint) -> Sample | None:
    """Return None for anything damaged, or made by an encoder from which no bridge leads."""
    sample = _bridged(voiceprint.data)
    return sample and replace(sample, place=voiceprint.place)


def _bridged(data: bytes) -> Sample | None:
    version, mark = data[: len(_FORMAT) + 1], data[len(_FORMAT) + 1 : _HEADER_BYTES]
    if mark == _own_mark():
        return _unpack(data)
    maps = bridge.leading_from(mark)
    if not maps or not (old := _unpack(version + _own_mark() + data[_HEADER_BYTES:])):
        return None
    voice, person = unit(old.voice @ maps["voice"]), unit(old.person @ maps["person"])
    parts, trace = old.parts @ maps["states"], old.trace @ maps["states"]
    return replace(old, voice=voice, person=person, parts=parts, trace=trace)


def _unpack(data: bytes) -> Sample | None:
    if data.startswith(_header(1)) and len(data) == _FIRST_BYTES:
        data = _header(_VERSION) + data[_HEADER_BYTES:] + _ABOUT_TRACE.pack(0, 1, False, 0)
    trace_at = _FIRST_BYTES + _ABOUT_TRACE.size
    if not data.startswith(_header(_VERSION)) or len(data) < trace_at:
        return None
    steps, step, exemplary, word_bytes = _ABOUT_TRACE.unpack_from(data, _FIRST_BYTES)
    word_at = trace_at + steps * WIDTH
    if len(data) != word_at + word_bytes or steps > TRACE_STEPS or not 0 < step < _LARGEST:
        return None
    numbers = np.frombuffer(data, "<f2", _NUMBERS, _HEADER_BYTES).astype(np.float32)
    if not np.isfinite(numbers).all() or np.abs(numbers).max() > _LARGEST:
        return None
    voice, person, parts, figures = np.split(numbers, np.cumsum([VOICE, PERSON, PARTS * WIDTH]))
    if any(abs(np.linalg.norm(vector) - 1) > 0.01 for vector in (voice, person)):
        return None
    clarity, tie, overlap = figures.clip(0, 1).tolist()
    trace = np.frombuffer(data[trace_at:word_at], "i1").reshape(steps, WIDTH) * np.float32(step)
    word = data[word_at:].decode(errors="replace")
    parts = parts.reshape(PARTS, WIDTH)
    return Sample(voice, person, parts, clarity, tie, overlap, trace, word, exemplary and steps > 0)


def unpack_all(voiceprints: Iterable[Voiceprint]) -> list[Sample]:
    """Leave out what cannot be read."""
    return [sample for sample in map(unpack, voiceprints) if sample is not None]


def _header(version: int) -> bytes:
    return _FORMAT + bytes([version]) + _own_mark()


@cache
def _own_mark() -> bytes:
    return bridge.mark(load_weights(ENCODER))

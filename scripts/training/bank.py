"""Reads the corpus into a bank: each recording calm and shouted, cut into calls, with its words.

`words/` comes with its labels, and synthetic speech with its text. The other labels are Vosk's.
The tests speak with the game's clips, so none of those is here, and Piper says other words.
"""

import csv
import io
import json
import subprocess
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from voicegame.audio.blocks import RATE, Samples

from . import speech
from .speech import HOP, Span

Labels = list[tuple[str, int, int]]
Maker = Callable[[], tuple[Samples, Labels]]

PIPER_VOICES = "rhasspy/piper-voices"
FLUENT = ("learners", "readers", "raised")  # folders of running speech
ADULT = 16  # years
SURE_LABEL = 0.9
WORD_FRAMES = range(17, 110)
PAUSE = RATE // 4


@dataclass(frozen=True)
class Recording:
    """`tracks` are calm and, for as long as it goes, shouted. A `person` may have several."""

    name: str
    source: str
    person: str
    tracks: tuple[Samples, Samples]
    pieces: Sequence[Span]
    words: Labels

    @property
    def is_child(self) -> bool:
        return int(self.name.partition("_age")[2] or ADULT) < ADULT


def read(path: Path | io.BytesIO) -> Samples:
    sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return np.asarray(soxr.resample(sound.mean(axis=1), rate, RATE), np.float32)


def build(corpus: Path, bank: Path, recipe: Mapping[str, Any]) -> None:
    bank.mkdir(parents=True, exist_ok=True)
    for name, make in _recordings(corpus, recipe):
        if (bank / f"{name}.npz").exists():
            continue
        sound, words = make()
        rng = np.random.default_rng([recipe["seed"], zlib.crc32(name.encode())])
        levels = speech.frame_levels(sound)
        words = [(word, *speech.audible(levels, (first, end))) for word, first, end in words]
        spans = [span for _, *span in words] or speech.pieces(levels)
        loud = np.zeros(0, np.float32)
        if not name.startswith("raised") or name.endswith("calm"):
            loud = speech.shouted(sound[: recipe["shouted_seconds"] * RATE], rng)
        if words:
            (bank / f"{name}.json").write_text(json.dumps(words))
        np.savez(bank / f"{name}.npz", calm=_packed(sound), loud=_packed(loud), pieces=spans)


def label(bank: Path, model: Path, recipe: Mapping[str, Any]) -> None:
    """Keep the learners' words that Vosk, as it ships, is sure of."""
    import vosk

    vosk.SetLogLevel(-2)
    loaded = vosk.Model(str(model))
    learners = [one for one in load(bank) if one.source == "learners"]
    adults = [one for one in learners if not one.is_child][: recipe["labelled_adults"]]
    for one in adults + [one for one in learners if one.is_child]:
        if (bank / f"{one.name}.json").exists():
            continue
        sound = one.tracks[0][
            : recipe["labelled_seconds"]["child" if one.is_child else "adult"] * RATE
        ]
        recogniser, heard = vosk.KaldiRecognizer(loaded, RATE), []
        recogniser.SetWords(True)
        for second in np.array_split(sound, len(sound) // RATE + 1):
            if recogniser.AcceptWaveform((second * 20_000).astype("<i2").tobytes()):
                heard += json.loads(recogniser.Result()).get("result", [])
        heard += json.loads(recogniser.FinalResult()).get("result", [])
        levels = speech.frame_levels(sound)
        words = [
            (
                word["word"],
                *speech.audible(levels, (int(100 * word["start"]), int(100 * word["end"]))),
            )
            for word in heard
            if word["conf"] >= SURE_LABEL and word["end"] - word["start"] > 0.1
        ]
        kept = [(word, first, end) for word, first, end in words if end - first in WORD_FRAMES]
        (bank / f"{one.name}.json").write_text(json.dumps(kept))


def load(bank: Path) -> list[Recording]:
    recordings = []
    for path in sorted(bank.glob("*.npz")):
        source, _, speaker = path.stem.partition("-")
        labels = path.with_suffix(".json")
        with np.load(path) as arrays:
            calm, loud = (arrays[name] / np.float32(32767) for name in ("calm", "loud"))
            spans = [(int(first), int(end)) for first, end in arrays["pieces"]]
        words = [tuple(word) for word in json.loads(labels.read_text())] if labels.exists() else []
        person = f"{source}-{speaker.partition('_')[0]}"
        recordings.append(Recording(path.stem, source, person, (calm, loud), spans, words))
    return recordings


def _packed(sound: Samples) -> np.ndarray:
    return np.asarray(sound * 32767 / np.abs(sound).max(initial=1e-6)).astype(np.int16)


def _recordings(corpus: Path, recipe: Mapping[str, Any]) -> Iterator[tuple[str, Maker]]:
    """Each one's name, and what reads or synthesises it."""
    labels: dict[str, Labels] = defaultdict(list)
    with (corpus / "words.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            first, end = (round(100 * float(row[edge])) for edge in ("start", "end"))
            labels[row["file"]].append((row["word"], first, end))
    for folder in recipe["folders"]:
        for path in sorted((corpus / folder).iterdir()):
            words = labels[path.name] if folder == "words" else []
            yield f"{folder}-{path.stem}", partial(_recorded, path, words)
    for name, voice in recipe["piper_voices"].items():
        yield f"piper-{name}", partial(_piper, voice, recipe["piper_words"])
    for voice in recipe["espeak_voices"]:
        yield f"espeak-{voice}", partial(_espeak, voice, recipe)


def _recorded(path: Path, words: Labels) -> tuple[Samples, Labels]:
    return read(path), words


def _piper(voice: str, words: Sequence[str]) -> tuple[Samples, Labels]:
    """Without its noise, Piper repeats. It babbles after some lone words: those are left out."""
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice, SynthesisConfig

    hf_hub_download(PIPER_VOICES, f"{voice}.onnx.json")
    piper = PiperVoice.load(hf_hub_download(PIPER_VOICES, f"{voice}.onnx"))
    manner = SynthesisConfig(length_scale=1.15, noise_scale=0, noise_w_scale=0)
    clips = []
    for word in words:
        chunks = piper.synthesize(f"{word.capitalize()}!", manner)
        spoken = np.concatenate([chunk.audio_float_array for chunk in chunks])
        sound = soxr.resample(spoken, piper.config.sample_rate, RATE)
        levels = speech.frame_levels(sound)
        first, end = speech.audible(levels, (0, len(levels)))
        if 20 < end - first < 50 + 6 * len(word):
            clips.append((word, sound))
    return _joined(clips)


def _espeak(voice: str, recipe: Mapping[str, Any]) -> tuple[Samples, Labels]:
    rng, clips = np.random.default_rng([recipe["seed"], zlib.crc32(voice.encode())]), []
    for word in rng.choice(recipe["espeak_words"], recipe["espeak_takes"]).tolist():
        manner = ["-s", str(rng.integers(140, 210)), "-p", str(rng.integers(45, 70))]
        command = ["espeak-ng", "--stdout", "-v", voice, *manner, f"{word}!"]
        spoken = subprocess.run(command, capture_output=True, check=True).stdout
        clips.append((word, read(io.BytesIO(spoken))))
    return _joined(clips)


def _joined(clips: Sequence[tuple[str, Samples]]) -> tuple[Samples, Labels]:
    sounds = [np.pad(sound, (0, PAUSE - len(sound) % HOP)) for _, sound in clips]
    edges = np.cumsum([0, *map(len, sounds)]) // HOP
    labels = [(text, int(edges[n]), int(edges[n + 1])) for n, (text, _) in enumerate(clips)]
    return np.concatenate(sounds), labels

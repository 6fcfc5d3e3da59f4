"""Finds the words in the corpus, which comes without text. The labels are models' work.

Vosk labels clear speech by itself, and its sure words are kept. For an accent, Whisper writes down
what is said, and a word is kept if Vosk can follow that text through it and its neighbours.
Times are frames of `prepare.read_speech`.
"""

import argparse
import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import numpy as np
import vosk
from faster_whisper import WhisperModel

from voicegame.audio.blocks import RATE

from .efforts import Wave
from .prepare import HOP, band_levels, read_speech

WINDOW = 2900  # frames; Whisper hears 30 s at a time
SHORTEST_WINDOW = 400
SURE = 0.9

Timed = dict[str, Any]  # Vosk's "word", "start", "end" and "conf"


def windows(speech: Wave) -> Iterator[tuple[int, int]]:
    """Spans in frames, each ending at a quiet moment."""
    level = np.convolve(band_levels(speech).sum(axis=1), np.hanning(15), "same")
    first = 0
    while len(level) - first > WINDOW:
        end = first + WINDOW - 300 + int(level[first + WINDOW - 300 : first + WINDOW].argmin())
        yield first, end
        first = end
    if len(level) - first >= SHORTEST_WINDOW:
        yield first, len(level)


def written(whisper: WhisperModel, speech: Wave) -> list[str]:
    tokens = whisper.hf_tokenizer.get_vocab()
    digits = [number for token, number in tokens.items() if re.fullmatch(r"\W?Ġ?\d+", token)]
    segments, _ = whisper.transcribe(
        speech.astype(np.float32),
        language="en",
        beam_size=1,
        temperature=0,
        without_timestamps=True,
        suppress_tokens=[-1, *digits],
        max_new_tokens=200,
    )
    return re.findall(r"[a-z']+", " ".join(segment.text for segment in segments).lower())


def timed(recogniser: vosk.KaldiRecognizer, speech: Wave) -> list[Timed]:
    recogniser.SetWords(True)
    sound = (speech * 20_000 / np.abs(speech).max()).astype("<i2")
    heard = []
    for first in range(0, len(sound), RATE):
        if recogniser.AcceptWaveform(sound[first : first + RATE].tobytes()):
            heard += json.loads(recogniser.Result()).get("result", [])
    return [*heard, *json.loads(recogniser.FinalResult()).get("result", [])]


def labels(model: vosk.Model, whisper: WhisperModel | None, speech: Wave) -> Iterator[Timed]:
    if whisper is None:
        heard = timed(vosk.KaldiRecognizer(model, RATE), speech)
        yield from (word for word in heard if word["conf"] >= SURE)
        return
    text = written(whisper, speech)
    heard = timed(vosk.KaldiRecognizer(model, RATE, json.dumps([" ".join(text)])), speech)
    matcher = SequenceMatcher(None, [word["word"] for word in heard], text, autojunk=False)
    for first, _, size in matcher.get_matching_blocks():
        yield from heard[first + 1 : first + size - 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="a file a speaker")
    parser.add_argument("--bank", type=Path, required=True)
    parser.add_argument("--model", required=True, help="Vosk's small English model")
    parser.add_argument("--whisper", help='a model for faster-whisper, such as "small"')
    options = parser.parse_args()
    vosk.SetLogLevel(-2)
    model = vosk.Model(options.model)
    whisper = WhisperModel(options.whisper, compute_type="int8") if options.whisper else None
    (options.bank / "words").mkdir(parents=True, exist_ok=True)
    for path in options.files:
        speech, words = read_speech(path), []
        for first, end in windows(speech):
            words += [
                (word["word"], *(first + round(100 * word[edge]) for edge in ("start", "end")))
                for word in labels(model, whisper, speech[first * HOP : end * HOP])
            ]
        (options.bank / "words" / f"{path.stem}.json").write_text(json.dumps(words))
        print(path.name, *(word for word, _, _ in words), flush=True)


if __name__ == "__main__":
    main()

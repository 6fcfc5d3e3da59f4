"""Asks Vosk how a clip of sound can be read."""

import json
from dataclasses import dataclass

from voicegame.audio.blocks import RATE
from voicegame.hearing.words.grammar import Grammar, Said
from voicegame.hearing.words.model import SpeechModel

CLIPS_PER_RECOGNISER = 200  # Vosk's clock and its cache of the search graph only ever grow


@dataclass(frozen=True)
class Reading:
    """`score` is a log-likelihood, comparable between grammars for one clip."""

    said: tuple[Said, ...]
    score: float


class Recogniser:
    """Reads each clip by itself, to its end: nothing carries over from one to the next."""

    def __init__(self, model: SpeechModel, grammar: Grammar, readings: int) -> None:
        self._model, self._grammar, self._readings = model, grammar, readings
        self._renew()

    def read(self, clip: bytes) -> list[Reading]:
        """Return the likeliest readings of 16-bit sound, the best first; at least one."""
        readings = []
        for score, tokens in self._decode(clip):
            said, refund = self._grammar.parse(tokens)
            readings.append(Reading(said, score + refund))
        return sorted(readings, key=lambda reading: -reading.score) or [Reading((), 0.0)]

    def _decode(self, clip: bytes) -> list[tuple[float, list[tuple[str, float, float]]]]:
        if self._clips == CLIPS_PER_RECOGNISER:
            self._renew()
        self._vosk.AcceptWaveform(clip)
        result = json.loads(self._vosk.FinalResult())
        origin = self._samples / RATE
        self._clips += 1
        self._samples += len(clip) // 2
        return [
            (
                reading["confidence"],
                [
                    (
                        token["word"],
                        round(token["start"] - origin, 2),
                        round(token["end"] - origin, 2),
                    )
                    for token in reading.get("result", [])
                ],
            )
            for reading in result.get("alternatives", [])
        ]

    def _renew(self) -> None:
        import vosk

        # Vosk's JSON reader does not decode \u escapes.
        phrases = json.dumps(self._grammar.phrases or [""], ensure_ascii=False)
        self._vosk = vosk.KaldiRecognizer(self._model.vosk, RATE, phrases)
        self._vosk.SetWords(True)
        self._vosk.SetMaxAlternatives(self._readings)
        self._clips = self._samples = 0

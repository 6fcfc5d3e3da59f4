"""Make the synthetic voice clips in voicegame/assets/clips. Clips that exist are kept.

    pip install piper-tts huggingface_hub praat-parselmouth
    python scripts/assets/make_clips.py MODEL_DIR [VOICE...]

Piper often slurs a lone word or babbles after it, so each clip is made again until Vosk
understands the encoded file. Even takes are calm; odd takes are raised to sound like a shout.
"""

import io
import json
import sys
import tomllib
from collections.abc import Iterator
from typing import Any

import numpy as np
import parselmouth
import soundfile
import soxr
import vosk
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from voicegame.assets import ASSETS
from voicegame.audio.blocks import RATE, Samples
from voicegame.decks.clips import NARRATOR, TABLE_TALK, VOICES, clip_path
from voicegame.decks.reading import load_deck
from voicegame.match.pronunciation import pronunciation
from voicegame.rules.deck import COLOURS, GROCERIES

PIPER_VOICES = {
    "linda": "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "john": "en/en_US/john/medium/en_US-john-medium",
    "cori": "en/en_GB/cori/high/en_GB-cori-high",
}
NUMBERS = ("one", "two", "three", "four", "five", "six")
TABLE_WORDS = tomllib.loads((ASSETS / "words.toml").read_text(encoding="utf-8"))
CLIP_RATE = 24_000
TRIES = 90
# The narrator teaches the words, so for this many tries it must be understood with no grammar.
STRICT_TRIES = 70


def deck_words(name: str) -> list[str]:
    return [item.word for item in load_deck(name).items]


def script(voice: str) -> dict[str, int]:
    """What a voice says, and in how many takes."""
    lines = dict.fromkeys((*NUMBERS, "check out"), 4)
    lines |= {f"{lead_in} {number}": 1 for lead_in in ("aisle", "number") for number in NUMBERS}
    lines |= dict.fromkeys((*TABLE_WORDS["commands"].values(), TABLE_WORDS["wake"]), 1)
    lines |= dict.fromkeys(("cockerel", "a horse", *TABLE_TALK), 1)
    lines |= dict.fromkeys(("ready", *TABLE_WORDS["signs"], *deck_words("farm")), 2)
    if voice == NARRATOR:
        lines |= dict.fromkeys((*deck_words("holiday"), *COLOURS, *GROCERIES), 1)
    return lines


def trim(samples: Samples) -> Samples:
    step = CLIP_RATE // 200
    frames = samples[: len(samples) // step * step].reshape(-1, step)
    level = np.sqrt((frames**2).mean(axis=1))
    loud = np.flatnonzero(level > level.max() * 0.012)
    kept = samples[max(0, loud[0] - 1) * step : (loud[-1] + 3) * step].copy()
    kept[:step] *= np.linspace(0, 1, step)
    kept[-step:] *= np.linspace(1, 0, step)
    return kept


def shout(samples: Samples, rise: float) -> Samples:
    """Raise the pitch and flatten the spectrum, as vocal effort does."""
    sound = parselmouth.Sound(samples.astype(float), CLIP_RATE)
    pitch = sound.to_pitch().selected_array["frequency"]
    median = float(np.median(pitch[pitch > 0])) if pitch.any() else 0.0
    raised = parselmouth.praat.call(sound, "Change gender", 75, 600, 1.03, median * rise, 1, 1)
    bright = raised.values[0] - 0.6 * np.roll(raised.values[0], 1)
    return np.asarray(np.tanh(1.3 * bright / np.abs(bright).max()), dtype=np.float32)


def attempts(piper: Any, words: str, take: int) -> Iterator[bytes]:
    for attempt in range(TRIES):
        config = SynthesisConfig(
            length_scale=(1.1, 1.25, 1.0)[attempt % 3], noise_scale=0.6, noise_w_scale=0.8
        )
        text = words.capitalize() + ".!,"[(attempt // 3 + take) % 3]
        spoken = np.concatenate([c.audio_float_array for c in piper.synthesize(text, config)])
        samples = trim(soxr.resample(spoken, piper.config.sample_rate, CLIP_RATE))
        if not 0.22 < len(samples) / CLIP_RATE < 0.6 + 0.075 * len(words):
            continue
        if take % 2:
            samples = shout(samples, 1.35 + 0.05 * take)
        file = io.BytesIO()
        samples *= (0.85 if take % 2 else 0.6) / np.abs(samples).max()
        soundfile.write(file, samples, CLIP_RATE, "OPUS", format="OGG", compression_level=0.9)
        yield file.getvalue()


def understood(recogniser: Any, clip: bytes, words: str) -> bool:
    samples = soxr.resample(soundfile.read(io.BytesIO(clip))[0], CLIP_RATE, RATE)
    padded = np.pad(samples, RATE // 5)
    padded += np.random.default_rng(0).normal(0, 0.001, len(padded))
    recogniser.AcceptWaveform((padded.clip(-1, 1) * 32767).astype("<i2").tobytes())
    heard: str = json.loads(recogniser.FinalResult())["text"]
    homophone = pronunciation(heard) is not None and pronunciation(heard) == pronunciation(words)
    return homophone or heard.replace(" ", "") == words.replace(" ", "")


def main() -> int:
    vosk.SetLogLevel(-1)
    model = vosk.Model(sys.argv[1])
    grammar = json.dumps([*script(NARRATOR), "[unk]"])
    failures = 0
    for voice in sys.argv[2:] or VOICES:
        hf_hub_download("rhasspy/piper-voices", PIPER_VOICES[voice] + ".onnx.json")
        piper = PiperVoice.load(
            hf_hub_download("rhasspy/piper-voices", PIPER_VOICES[voice] + ".onnx")
        )
        no_grammar = vosk.KaldiRecognizer(model, RATE)
        for words, count in script(voice).items():
            for take in range(count):
                path = clip_path(voice, words, take)
                if path.exists():
                    continue
                best, plain = None, False
                for attempt, clip in enumerate(attempts(piper, words, take)):
                    if understood(vosk.KaldiRecognizer(model, RATE, grammar), clip, words):
                        best = clip
                        plain = voice != NARRATOR or take > 0 or understood(no_grammar, clip, words)
                    if best and (plain or attempt >= STRICT_TRIES):
                        break
                if best:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(best)
                failures += not best
                verdict = "ok" if plain else "only with a grammar" if best else "NOT UNDERSTOOD"
                print(f"{voice} {words} {take}: {verdict}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

"""Make the clips of the lines in voicegame/assets/host, and delete those no longer needed.

    pip install piper-tts huggingface_hub praat-parselmouth
    python scripts/assets/make_host.py MODEL_DIR

The host has under two seconds between rounds, so it speaks briskly. Of several takes, the one is
kept that Vosk, with no grammar, understands best.
"""

import io
import json
import re
import sys
from difflib import SequenceMatcher
from typing import Any

import numpy as np
import soundfile
import soxr
import vosk
from huggingface_hub import hf_hub_download
from make_clips import CLIP_RATE, PIPER_VOICES, TABLE_WORDS, trim
from piper import PiperVoice, SynthesisConfig

from voicegame.audio.blocks import RATE
from voicegame.decks.clips import NARRATOR
from voicegame.session.host.script import AND, FOLDER, LINES, WHO, clip_path

TRIES = 15
PEAK = 0.6


def pieces() -> list[str]:
    parts = (part for ways in LINES.values() for line in ways for part in line.split(WHO))
    spoken = (part.lstrip(",.! ").strip() for part in parts)
    signs = (f"{sign.title()}!" for sign in TABLE_WORDS["signs"])
    return [*filter(None, spoken), AND, *signs]


def take(piper: Any, text: str, attempt: int) -> tuple[bytes, float]:
    config = SynthesisConfig(length_scale=(0.85, 0.92, 1.0)[attempt % 3], noise_scale=0.6)
    sentences = [
        trim(soxr.resample(chunk.audio_float_array, piper.config.sample_rate, CLIP_RATE))
        for chunk in piper.synthesize(text, config)
    ]
    breath = np.zeros(CLIP_RATE // 6, np.float32)
    samples = np.concatenate([part for each in sentences for part in (breath, each)][1:])
    file = io.BytesIO()
    samples *= PEAK / np.abs(samples).max()
    soundfile.write(file, samples, CLIP_RATE, "OPUS", format="OGG", compression_level=0.9)
    return file.getvalue(), len(samples) / CLIP_RATE


def likeness(recogniser: Any, clip: bytes, text: str) -> float:
    samples = np.pad(soxr.resample(soundfile.read(io.BytesIO(clip))[0], CLIP_RATE, RATE), RATE // 5)
    samples += np.random.default_rng(0).normal(0, 0.001, len(samples))
    recogniser.AcceptWaveform((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    heard = json.loads(recogniser.FinalResult())["text"]
    letters = [re.sub("[^a-z]", "", each.lower()) for each in (heard, text)]
    return SequenceMatcher(None, letters[0], letters[1]).ratio()


def main() -> None:
    vosk.SetLogLevel(-1)
    recogniser = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), RATE)
    hf_hub_download("rhasspy/piper-voices", PIPER_VOICES[NARRATOR] + ".onnx.json")
    piper = PiperVoice.load(
        hf_hub_download("rhasspy/piper-voices", PIPER_VOICES[NARRATOR] + ".onnx")
    )
    wanted = {clip_path(text): text for text in pieces()}
    for path in set(FOLDER.glob("*.ogg")) - set(wanted):
        path.unlink()
    for path, text in wanted.items():
        if path.exists():
            continue
        takes = []
        for attempt in range(TRIES):
            clip, seconds = take(piper, text, attempt)
            is_brisk = seconds < 0.4 + 0.06 * len(text)  # or else Piper has babbled on
            takes.append((is_brisk, is_brisk and likeness(recogniser, clip, text), -seconds, clip))
            if takes[-1][1] > 0.9:
                break
        _, understood, length, clip = max(takes)
        path.write_bytes(clip)
        print(f"{text} {-length:.2f} s, {understood:.0%} understood", flush=True)


if __name__ == "__main__":
    main()

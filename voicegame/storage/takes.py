"""Words in the user's own voice: the only sound that is stored, and only when asked."""

import base64
import hashlib
from pathlib import Path

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.storage.files import Document, done_under_lock, read_json, remove_json, write_json
from voicegame.storage.folders import data_dir

VERSION = 1

_FULL_SCALE = 32767


def _folder() -> Path:
    return data_dir() / "takes"


def _file(word: str) -> Path:
    return _folder() / f"{hashlib.sha256(word.encode(errors='replace')).hexdigest()[:16]}.json"


def save_take(word: str, samples: Samples) -> bool:
    """`samples` are mono, on the sample clock."""
    pcm = (samples.clip(-1, 1) * _FULL_SCALE).astype("<i2").tobytes()
    return write_json(_file(word), VERSION, {"word": word, "pcm": base64.b64encode(pcm).decode()})


def load_take(word: str) -> Samples | None:
    def parse(document: Document) -> Samples:
        pcm = np.frombuffer(base64.b64decode(document["pcm"], validate=True), "<i2")
        return pcm.astype(np.float32) / np.float32(_FULL_SCALE)

    return read_json(_file(word), VERSION, parse)


def delete_take(word: str) -> bool:
    return remove_json(_file(word), VERSION)


def count_takes() -> int:
    return len(list(_folder().glob("*.json")))


def delete_all_takes() -> bool:
    """With any copy that was unfinished, or set aside as damaged."""

    def delete() -> None:
        for file in _folder().glob("*.json*"):
            file.unlink()

    return done_under_lock(_file(""), delete)

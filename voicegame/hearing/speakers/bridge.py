"""Carries stored samples over to a newer encoder, by linear maps that training fits.

A sample holds no sound to encode again, and embeddings from different weights cannot be compared.
"""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voicegame.hearing.dsp.layers import WEIGHTS, Floats, Weights, load_weights
from voicegame.hearing.speakers.encoder import Outputs

FIELDS = ("voice", "person", "states")
PREFIX = "bridge-"


def mark(encoder: Weights) -> bytes:
    """What a sample knows its encoder by."""
    return zlib.crc32(encoder["prints"].astype("<f2").tobytes()).to_bytes(4, "little")


def leading_from(old: bytes) -> Weights | None:
    path = WEIGHTS / f"{PREFIX}{old.hex()}.npz"
    return load_weights(path) if path.is_file() else None


def fit(old: Sequence[Outputs], new: Sequence[Outputs]) -> dict[str, Floats]:
    """From what two encoders made of the same clips."""
    return {
        name: ridge(*(np.vstack([getattr(one, name) for one in side]) for side in (old, new)))
        for name in FIELDS
    }


def extend(folder: Path, old: bytes, maps: Weights) -> None:
    """Store the bridge from the last encoder, and lead all earlier ones on over it."""
    bridges = {folder / f"{PREFIX}{old.hex()}.npz": dict(maps)}
    for path in folder.glob(f"{PREFIX}*.npz"):
        with np.load(path) as earlier:
            bridges[path] = {name: earlier[name] @ maps[name] for name in FIELDS}
    for path, arrays in bridges.items():
        np.savez_compressed(path, allow_pickle=False, **arrays)


def ridge(x: Floats, y: Floats) -> Floats:
    square = x.T @ x
    square += 1e-3 * square.diagonal().mean() * np.eye(len(square))
    return np.asarray(np.linalg.solve(square, x.T @ y), np.float32)

"""Adds our own small corrections to the weights of Vosk's English model. See docs/models.md.

The model's file is in Kaldi's binary format, in which each array follows its tag.
"""

import hashlib
import struct
from pathlib import Path

import numpy as np

from voicegame.hearing.dsp.layers import WEIGHTS, Floats, Weights, load_weights

ADAPTATION = WEIGHTS / "adaptation.npz"
HARDENING = WEIGHTS / "hardening.npz"
CORRECTIONS = (ADAPTATION, HARDENING)
MODEL_BYTES = 15_962_575
MODEL_SHA256 = "75370a0137f9daf8f469dedd7daa4513ae7a621f03240c6e512e2b50b656a7b6"
FIRST_LAYER = "tdnn1.affine"
SOUND_INPUTS = 120  # of the first layer's 150; the rest describe the speaker


def is_known(weights: Path) -> bool:
    """Whether this `final.mdl` is the very one that the corrections were trained for."""
    if not weights.is_file() or weights.stat().st_size != MODEL_BYTES:
        return False
    return hashlib.sha256(weights.read_bytes()).hexdigest() == MODEL_SHA256


def adapted(original: bytes) -> bytearray:
    """Return the `final.mdl` that the game loads."""
    model = bytearray(original)
    for path in CORRECTIONS:
        correct(model, load_weights(path))
    return _without_speaker(model)


def correct(model: bytearray, changes: Weights) -> None:
    """Add to a model's weights. A matrix's change is stored as two thin factors."""
    for key, change in changes.items():
        layer, _, part = key.partition(":")
        if part == "bias":
            array(model, layer, "BiasParams")[:] += change
        elif part == "left":
            product = change @ changes[f"{layer}:right"]
            array(model, layer, "LinearParams")[:, : product.shape[1]] += product


def array(model: bytes | bytearray, layer: str, tag: str) -> Floats:
    """Return a view of one of a layer's vectors or matrices."""
    first, shape = _find(model, layer, tag)
    return np.frombuffer(model, "<f4", int(np.prod(shape)), first).reshape(shape)


def _find(model: bytes | bytearray, layer: str, tag: str) -> tuple[int, tuple[int, ...]]:
    label = f"<{tag}> ".encode()
    at = model.index(label, model.index(f"<ComponentName> {layer} ".encode())) + len(label)
    sizes = "<xixi" if model[at : at + 3] == b"FM " else "<xi"
    return at + 3 + struct.calcsize(sizes), struct.unpack_from(sizes, model, at + 3)


def _without_speaker(model: bytearray) -> bytearray:
    """Cut off the i-vector, Vosk's estimate of the speaker, for which one word is too short."""
    first, (rows, columns) = _find(model, FIRST_LAYER, "LinearParams")
    kept = array(model, FIRST_LAYER, "LinearParams")[:, :SOUND_INPUTS].tobytes()
    size = struct.pack("<i", SOUND_INPUTS)
    head = model[: first - len(size)]
    for old, new in (
        (b"input-node name=ivector dim=30\n", b""),
        (b"Append(delta, ReplaceIndex(ivector, t, 0))", b"delta"),
        (b"<Dim> \x04" + struct.pack("<i", columns), b"<Dim> \x04" + size),
    ):
        head = head.replace(old, new)
    return head + size + kept + model[first + 4 * rows * columns :]

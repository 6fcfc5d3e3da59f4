"""What the networks share, in numpy. Their twins in scripts/training/networks/ train them."""

from collections.abc import Set
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from voicegame.assets import ASSETS
from voicegame.errors import UserError

Floats = NDArray[np.float32]
Weights = dict[str, Floats]

WEIGHTS = ASSETS / "weights"
ABOUT = "about"  # beside its arrays, a file says in JSON what made it


@cache
def load_weights(path: Path) -> Weights:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            names = [name for name in arrays.files if name != ABOUT]
            return {name: np.ascontiguousarray(arrays[name], np.float32) for name in names}
    except (OSError, ValueError, EOFError, BadZipFile) as error:
        raise UserError(f"{path} is missing or damaged. Install voicegame again.") from error


def check_names(fitted: Set[str], declared: Set[str]) -> None:
    """Raise `UserError` if weights were fitted to other evidence than the code gives."""
    if differing := fitted ^ declared:
        raise UserError(
            f"The listener's weights do not match its code in: {', '.join(sorted(differing))}. "
            "Install voicegame again, or fit them anew."
        )


@cache
def named_weights(path: Path, names: tuple[str, ...]) -> Floats:
    """A file's one weight for each of `names`, in their order."""
    weights = load_weights(path)
    check_names(weights.keys(), set(names))
    return np.hstack([weights[name] for name in names])


def affine(weights: Weights, name: str, x: Floats) -> Floats:
    return x @ weights[name] + weights[f"{name}.bias"]


def rectified(weights: Weights, name: str, x: Floats) -> Floats:
    return np.maximum(affine(weights, name, x), 0)


def with_neighbours(steps: Floats, dilation: int) -> Floats:
    """Put each row between those that lie `dilation` before and after it."""
    padded = np.pad(steps, ((dilation, dilation), (0, 0)))
    return np.hstack([padded[tap * dilation :][: len(steps)] for tap in range(3)])


def softmax(scores: Floats) -> Floats:
    """Along the first axis."""
    odds = np.exp(scores - scores.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0), np.float32)


def sigmoid(scores: Floats) -> Floats:
    return np.asarray((1 + np.tanh(scores / 2)) / 2, np.float32)


def unit(vectors: Floats) -> Floats:
    """Scale to length one, along the last axis."""
    norms = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / (norms + 1e-6), np.float32)

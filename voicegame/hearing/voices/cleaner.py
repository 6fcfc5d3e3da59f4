"""A small network on top of the voice network. It says what of the sound Vosk should hear.

scripts/training/cleaner.py is its twin, which is trained on how well Vosk then hears.
"""

from functools import partial

import numpy as np

from voicegame.hearing.voices import network, spectra
from voicegame.hearing.voices.spectra import BANDS, Floats

CLEANER = network.WEIGHTS / "cleaner.npz"
DILATIONS = (1, 2, 4, 1)
GREATEST_GAIN = 2.0


def _spread() -> Floats:
    shares = spectra.FILTERS + 1e-9
    return np.asarray((shares / shares.sum(axis=1, keepdims=True)).T, np.float32)


TO_FREQUENCIES = _spread()


def view(outputs: network.Outputs) -> Floats:
    """What the cleaner sees, a row for each two frames. The last `BANDS` are the mask's odds."""
    steps = len(outputs.states)
    mask = outputs.mask.reshape(steps, 2, BANDS).mean(axis=1).clip(0.01, 0.99)
    odds = np.log(mask / (GREATEST_GAIN - mask))
    return np.hstack([outputs.states, outputs.levels.reshape(steps, -1), odds / 2])


def gains(outputs: network.Outputs) -> Floats:
    """Return a factor for each of the voice network's frames and each frequency."""
    linear = partial(network.affine, network.load_weights(CLEANER))
    seen = view(outputs)
    x, steps = linear("entry", seen), len(seen)
    for number, dilation in enumerate(DILATIONS):
        y = x / np.sqrt((x**2).mean(axis=1, keepdims=True) + 1e-3)
        x = x + np.maximum(linear(f"blocks.{number}", network.with_neighbours(y, dilation)), 0)
    by_step = GREATEST_GAIN * network.sigmoid(linear("odds", x) + 2 * seen[:, -BANDS:])
    return np.asarray(between_steps(steps) @ by_step @ TO_FREQUENCIES, np.float32)


def between_steps(steps: int) -> Floats:
    """A matrix that interpolates steps into frames: a gain that jumps cannot be made into sound."""
    places = (np.arange(2 * steps) / 2 - 0.25).clip(0, steps - 1)
    return np.asarray(np.maximum(0, 1 - np.abs(places[:, None] - np.arange(steps))), np.float32)

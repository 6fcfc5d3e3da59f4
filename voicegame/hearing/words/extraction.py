"""Target-speaker extraction: a small network on the encoder says what of a sound Vosk should hear.

scripts/training/networks/extractor.py is its twin, which is trained on how well Vosk then hears.
"""

from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.audio.blocks import Samples
from voicegame.hearing.dsp.filter_bank import BANDS, FILTERS, HOP, LEAST_POWER, TAPER, WINDOW, power
from voicegame.hearing.dsp.layers import (
    WEIGHTS,
    Floats,
    Weights,
    affine,
    load_weights,
    sigmoid,
    with_neighbours,
)
from voicegame.hearing.speakers.encoder import MOST_FRAMES, Outputs

EXTRACTOR = WEIGHTS / "extractor.npz"
DILATIONS = (1, 2, 4, 1)
GREATEST_GAIN = 2.0
_SHARES = FILTERS + LEAST_POWER
TO_FREQUENCIES = np.asarray((_SHARES / _SHARES.sum(axis=1, keepdims=True)).T, np.float32)
_COVER = np.sum(TAPER**2) / HOP  # by the overlapping windows
_ENDING = 10  # frames


def extracted(sound: Samples, first: int, outputs: Outputs) -> Samples:
    """Turn down the room and all other voices. `outputs` are the encoder's from sample `first`."""
    factors = gains(load_weights(EXTRACTOR), outputs)
    shift = WINDOW // HOP * HOP + HOP + (-first) % HOP  # lines the frames up with the encoder's
    padded = np.pad(sound, (shift, WINDOW + HOP))
    spectrum = np.fft.rfft(sliding_window_view(padded, WINDOW)[::HOP] * TAPER)
    frame, seen = (first + shift) // HOP, len(factors)
    factors = factors[(np.arange(len(spectrum)) - frame).clip(0, seen - 1)]
    if seen == MOST_FRAMES:  # past the encoder's view only the loudness is kept to
        ending = slice(frame + seen - _ENDING, frame + seen)
        before = power(spectrum[ending]) + LEAST_POWER
        factors[ending.stop :] = np.sqrt(np.average(factors[ending] ** 2, weights=before))
    result = np.zeros(len(padded), np.float32)
    for number, piece in enumerate(np.fft.irfft(spectrum * factors) * TAPER):
        result[number * HOP :][:WINDOW] += piece
    return np.asarray(result[shift : shift + len(sound)] / _COVER, np.float32)


def view(outputs: Outputs) -> Floats:
    """What the extractor sees, a row for each two frames. The last `BANDS` are the mask's odds."""
    steps = len(outputs.states)
    mask = outputs.mask.reshape(steps, 2, BANDS).mean(axis=1).clip(0.01, 0.99)
    odds = np.log(mask / (GREATEST_GAIN - mask))
    return np.hstack([outputs.states, outputs.levels.reshape(steps, -1), odds / 2])


def gains(weights: Weights, outputs: Outputs) -> Floats:
    """Return a factor for each of the encoder's frames and each frequency."""
    linear = partial(affine, weights)
    seen = view(outputs)
    x, steps = linear("entry", seen), len(seen)
    for number, dilation in enumerate(DILATIONS):
        y = x / np.sqrt((x**2).mean(axis=1, keepdims=True) + 1e-3)
        x = x + np.maximum(linear(f"blocks.{number}", with_neighbours(y, dilation)), 0)
    by_step = GREATEST_GAIN * sigmoid(linear("odds", x) + 2 * seen[:, -BANDS:])
    return np.asarray(between_steps(steps) @ by_step @ TO_FREQUENCIES, np.float32)


def between_steps(steps: int) -> Floats:
    """A matrix that interpolates steps into frames: a gain that jumps cannot be made into sound."""
    places = (np.arange(2 * steps) / 2 - 0.25).clip(0, steps - 1)
    return np.asarray(np.maximum(0, 1 - np.abs(places[:, None] - np.arange(steps))), np.float32)

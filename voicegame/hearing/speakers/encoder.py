"""The speaker encoder. scripts/training/networks/encoder.py is its twin, which trains it.

It follows the voice that begins at a marked frame through whatever else is sounding.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.audio.blocks import Samples
from voicegame.hearing.dsp import pitch
from voicegame.hearing.dsp.filter_bank import BANDS, HOP, LEAST_POWER, STEP, WINDOW, band_power
from voicegame.hearing.dsp.layers import (
    WEIGHTS,
    Floats,
    Weights,
    affine,
    load_weights,
    sigmoid,
    softmax,
    with_neighbours,
)

ENCODER = WEIGHTS / "encoder.npz"
LEAD_FRAMES = 20  # frames before the marked one
OWN_FRAMES = 30  # the voice's level is taken from its start, before others are likely to join
FEWEST_FRAMES, MOST_FRAMES = LEAD_FRAMES + 12, 100
FLOOR = 1e-6  # of the call's own power, so that gain does not matter
VOICE, PERSON = 128, 96  # the lengths of the two embeddings
WIDTH = 192
PARTS = 6
DILATIONS = (1, 2, 4, 1, 3, 1)
SUMMARY_BEFORE = (2, 4)  # these blocks are also told what the marked voice is like so far


@dataclass(frozen=True)
class Outputs:
    """About the voice that begins at the marked frame. `entries` has one more place, for nobody."""

    voice: Floats
    person: Floats
    parts: Floats
    clarity: float
    tie: float
    fresh: float
    starts: Floats
    entries: Floats
    mask: Floats
    levels: Floats  # what it was given
    states: Floats  # its last layer, a row for each two frames


def encode(sound: Samples, first: int) -> Outputs:
    """Run the network, with its first frame beginning at the sample `first`."""
    frames = ((len(sound) - first - WINDOW) // HOP + 1) // 2 * 2
    length = (min(max(frames, FEWEST_FRAMES), MOST_FRAMES) - 1) * HOP + WINDOW
    clip = np.pad(sound[max(first, 0) : first + length], (max(-first, 0), length))[:length]
    return run(load_weights(ENCODER), *views(clip))


def views(clips: Samples) -> tuple[Floats, Floats]:
    """Return the bands, against the marked voice's own power, and the pitches. Time is last."""
    power = band_power(sliding_window_view(clips, WINDOW, -1)[..., ::HOP, :])
    own = power[..., LEAD_FRAMES:, :][..., :OWN_FRAMES, :].mean(axis=(-2, -1), keepdims=True)
    margin = (pitch.WINDOW - WINDOW - HOP) // 2
    padded = np.pad(clips, [(0, 0)] * (clips.ndim - 1) + [(margin, margin)])
    pitches = pitch.salience(sliding_window_view(padded, pitch.WINDOW, -1)[..., ::STEP, :])
    return np.asarray(np.log(power / (own + LEAST_POWER) + FLOOR) / 3 + 1.3, np.float32), pitches


def run(weights: Weights, levels: Floats, pitches: Floats) -> Outputs:
    """`levels` is an even number of frames by bands, and `pitches` has a row for each two."""
    steps = len(levels) // 2
    linear = partial(affine, weights)

    def layer(name: str, x: Floats) -> Floats:
        return np.maximum(linear(name, x), 0)

    def convolved(view: Floats, stem: str, patches: str) -> Floats:
        x = layer(stem, view.reshape(steps * view.shape[1], -1)).reshape(steps, view.shape[1], -1)
        for number in range(2):
            padded = np.pad(x, ((1, 1), (1, 1), (0, 0)))
            cells = sliding_window_view(padded, (3, 3), (0, 1))[:, ::2].transpose(0, 1, 3, 4, 2)
            x = layer(f"{patches}.{number}", cells.reshape(-1, 9 * x.shape[-1]))
            x = x.reshape(steps, cells.shape[1], -1)
        return x

    cells = sliding_window_view(np.pad(levels, ((1, 1), (3, 3))), (4, 8))[::2, ::2]
    x = convolved(cells, "stem", "patches")
    x = linear("entry", np.hstack([x.reshape(steps, -1), levels.reshape(steps, -1)]))
    cells = sliding_window_view(np.pad(pitches, ((1, 1), (2, 2))), (3, 8))[:, ::4]
    y = convolved(cells, "pitch_stem", "pitch_patches")
    x += linear("pitch_entry", np.hstack([y.reshape(steps, -1), y.max(axis=1), pitches]))
    x = np.maximum(x, 0)
    x += weights["position"][:steps]
    for number, dilation in enumerate(DILATIONS):
        y = x
        if number in SUMMARY_BEFORE:
            which = SUMMARY_BEFORE.index(number)
            summary = softmax(linear(f"glances.{which}", x)).T @ x
            scale, shift = np.split(linear(f"summaries.{which}", summary), 2, axis=1)
            y = x * 2 * sigmoid(scale) + shift
        x = x + layer(f"blocks.{number}", with_neighbours(y, dilation))
    x *= 0.4

    wide = layer("wide", x).reshape(steps, 8, -1)
    attention = softmax(linear("attention", x))
    weighted = attention[..., None] * wide
    mean, square = weighted.sum(axis=0).ravel(), (weighted * wide).sum(axis=0).ravel()
    prints = linear("prints", np.hstack([mean, np.sqrt(np.maximum(square - mean**2, 1e-3))]))
    verdicts = linear("verdicts", layer("hidden", np.hstack([x.mean(axis=0), x.max(axis=0)])))
    by_frame = linear("frames", x).reshape(2 * steps, -1)
    return Outputs(
        voice=prints[:VOICE],
        person=prints[VOICE:],
        parts=_parts(x, attention.mean(axis=1)),
        clarity=float(verdicts[3]),
        tie=float(sigmoid(verdicts)[0]),
        fresh=float(sigmoid(verdicts)[1]),
        starts=softmax(by_frame[:, BANDS]),
        entries=softmax(np.append(by_frame[:, BANDS + 1], verdicts[2] + 4)),
        mask=sigmoid(by_frame[:, :BANDS]),
        levels=levels,
        states=x,
    )


def by_step(states: Floats) -> tuple[Floats, Floats]:
    """What each state adds to the two embeddings, and the marked voice's share of its sound."""
    weights = load_weights(ENCODER)
    wide = np.maximum(affine(weights, "wide", states), 0)
    mask = sigmoid(affine(weights, "frames", states).reshape(len(states), 2, -1)[..., :BANDS])
    return wide @ weights["prints"][: wide.shape[1]], np.square(mask).mean(axis=(1, 2))


def _parts(steps: Floats, attention: Floats) -> Floats:
    """Average the steps into consecutive parts that each hold an equal share of the attention."""
    ends, edges = np.cumsum(attention), np.arange(PARTS + 1)[:, None] / PARTS
    shares = np.minimum(ends, edges[1:]) - np.maximum(ends - attention, edges[:-1])
    return np.asarray(PARTS * np.maximum(shares, 0) @ steps, np.float32)

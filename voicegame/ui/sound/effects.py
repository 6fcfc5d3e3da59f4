"""Synthesises the sound effects. Bells and paper only: nothing with a voice's rich harmonics."""

from collections.abc import Callable

import numpy as np

from voicegame.audio.blocks import Samples

RATE = 48_000


def _bell(note: int, seconds: float) -> Samples:
    """A struck bar at a MIDI note. Its overtone is out of tune with it, as a glockenspiel's is."""
    time = np.arange(int(seconds * RATE)) / RATE
    phase = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * time
    decay = np.exp(-4.5 * time / seconds)
    tone = np.sin(phase) * decay + 0.25 * np.sin(2.76 * phase) * decay**3
    edges = np.minimum(time / 0.002, (seconds - time) / 0.02).clip(0, 1)
    return np.asarray(tone * edges, dtype=np.float32)


def _paper(seconds: float, centre_hz: float) -> Samples:
    count = int(seconds * RATE)
    noise = np.fft.rfft(np.random.default_rng(1).normal(size=count))
    octaves = np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / centre_hz)
    swish = np.fft.irfft(noise * np.exp(-(octaves**2)), count)
    return np.asarray(swish * np.sin(np.pi * np.linspace(0, 1, count) ** 0.5) ** 2, np.float32)


def _tune(notes: tuple[int, ...], step: float, ring: float) -> Samples:
    """Notes `step` seconds apart; 0 is a rest."""
    bells = [_bell(note, ring) * bool(note) for note in notes]
    mix = np.zeros(int(step * RATE) * (len(notes) - 1) + len(bells[-1]), dtype=np.float32)
    for index, bell in enumerate(bells):
        start = index * int(step * RATE)
        mix[start : start + len(bell)] += bell
    return mix


# The peak level of each, and how it is made. Those that sound during play are kept short.
EFFECTS: dict[str, tuple[float, Callable[[], Samples]]] = {
    "click": (0.3, lambda: _bell(88, 0.04)),
    "deal": (0.3, lambda: _paper(0.07, 2500)),
    "flip": (0.35, lambda: _paper(0.05, 4000)),
    "win": (0.6, lambda: _tune((84, 88, 91, 96), 0.06, 0.27)),
    "guess": (0.5, lambda: _tune((84, 91), 0.06, 0.1)),
    "wrong": (0.6, lambda: _tune((75, 69), 0.09, 0.16)),
    "coin": (0.45, lambda: _tune((100, 103, 100, 103), 0.04, 0.14)),
    "tie": (0.55, lambda: _tune((88, 91, 88, 91), 0.08, 0.2)),
    "nobody": (0.5, lambda: _tune((81, 77, 74), 0.13, 0.24)),
    "lead": (0.6, lambda: _tune((79, 84, 88, 91, 100), 0.07, 0.3)),
    "streak": (0.6, lambda: _tune((91, 96, 93, 98, 96, 103), 0.05, 0.22)),
    "comeback": (0.6, lambda: _tune((79, 76, 72, 84, 91, 96), 0.07, 0.25)),
    "match_point": (0.65, lambda: _tune((91, 91, 91, 0, 98), 0.07, 0.3)),
    "knock_out": (0.65, lambda: _tune((88, 83, 78, 73, 68), 0.06, 0.25)),
    "pop": (0.5, lambda: _paper(0.03, 1500)),
    "award": (0.45, lambda: _tune((96, 103), 0.07, 0.25)),
    "join": (0.5, lambda: _tune((79, 84, 91), 0.06, 0.2)),
    "fanfare": (0.7, lambda: _tune((79, 84, 88, 91, 0, 88, 91, 0, 96, 100, 103), 0.11, 0.6)),
}


def effect(name: str) -> Samples:
    """Mono samples at `RATE`."""
    peak, make = EFFECTS[name]
    samples = make()
    return np.asarray(samples * peak / np.abs(samples).max(), dtype=np.float32)

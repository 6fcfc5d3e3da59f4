"""The yardstick for the network: cepstrum and pitch, with a Gaussian mixture for each player."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.voices import spectra

Frames = NDArray[np.float64]

_COSINES = np.cos(
    np.outer(np.arange(spectra.BANDS) + 0.5, np.arange(1, 20)) * np.pi / spectra.BANDS
)
_COMPONENTS = 8


class Baseline:
    """Fitted to the enrolment alone. Each clip begins at the start of its call."""

    def __init__(self, clips: Mapping[str, Sequence[Samples]]) -> None:
        frames = {player: np.vstack([_frames(c) for c in own]) for player, own in clips.items()}
        self._spread = np.vstack(list(frames.values())).std(axis=0)
        self._mixtures = {player: _fit(own / self._spread) for player, own in frames.items()}

    def likeliest(self, clip: Samples) -> str:
        frames = _frames(clip) / self._spread
        scores = {
            player: float(np.logaddexp.reduce(_likelihoods(frames, *mixture), axis=1).sum())
            for player, mixture in self._mixtures.items()
        }
        return max(scores, key=scores.__getitem__)


def _frames(clip: Samples) -> Frames:
    windows = sliding_window_view(clip, spectra.WINDOW)[:: spectra.HOP] * spectra.TAPER
    power = spectra.band_power(np.fft.rfft(windows))
    lags = np.fft.irfft(np.abs(np.fft.rfft(windows, 2 * spectra.WINDOW)))
    shortest = RATE // 650
    period = shortest + lags[:, shortest : RATE // 70].argmax(axis=1)
    features = np.column_stack([np.log(power + 1e-4 * power.mean()) @ _COSINES, np.log(period)])
    return np.asarray(features[power.sum(axis=1) > power.sum(axis=1).max() / 100], np.float64)


def _fit(frames: Frames) -> tuple[Frames, Frames]:
    means = frames[np.linspace(0, len(frames) - 1, _COMPONENTS).astype(int)]
    variances = np.ones_like(means)
    for _ in range(20):
        scores = _likelihoods(frames, means, variances)
        shares = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)).T + 1e-9
        shares /= shares.sum(axis=1, keepdims=True)
        means = shares @ frames
        variances = shares @ frames**2 - means**2 + 0.15
    return means, variances


def _likelihoods(frames: Frames, means: Frames, variances: Frames) -> Frames:
    distances = (frames[:, None] - means) ** 2 / variances + np.log(variances)
    return np.asarray(-0.5 * distances.sum(axis=2))

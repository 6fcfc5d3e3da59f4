"""Steers several microphones at one voice: an MVDR beamformer, from the encoder's mask."""

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.hearing.dsp.filter_bank import HOP, LEAST_POWER, TO_FREQUENCIES, WINDOW, power
from voicegame.hearing.dsp.layers import Floats
from voicegame.hearing.dsp.stft import from_spectrum, to_spectrum

LOADING = 0.02  # of each channel's own power: half a second shows little of a room


def steered(channels: Samples, first: int, mask: Floats, reference: int) -> Samples:
    """The voice as it reaches `reference`. `mask` has its share from sample `first` on."""
    spectra = to_spectrum(channels.T).transpose(2, 0, 1)  # frequencies, channels, frames
    frames = ((np.arange(spectra.shape[2]) - 1) * WINDOW // 2 - first) // HOP
    is_seen = (frames >= 0) & (frames < len(mask))
    own = np.square(mask @ TO_FREQUENCIES)[frames[is_seen]].T[:, None]
    levels = np.sqrt(power(spectra).mean(axis=2, keepdims=True) + LEAST_POWER)
    seen = (spectra / levels)[..., is_seen]

    def covariance(weights: Floats) -> np.ndarray:
        return np.asarray((seen * weights) @ seen.conj().swapaxes(1, 2) / seen.shape[2])

    rest = covariance(np.square(1 - own)) + LOADING * np.eye(channels.shape[1])
    ratio = np.linalg.solve(rest, covariance(own))
    filters = ratio[..., reference] / (np.trace(ratio, axis1=1, axis2=2).real[:, None] + 1e-6)
    voice = filters.conj()[:, None] @ (spectra / levels) * levels[:, reference, None]
    return from_spectrum(voice[:, 0].T.astype(np.complex64), len(channels))

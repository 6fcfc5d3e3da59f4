"""With a microphone each, every one also hears the others. This keeps what is a channel's own."""

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.hearing.ring import Floats
from voicegame.hearing.spectra import Spectrum, from_spectrum, to_spectrum
from voicegame.hearing.tape import LEAST_POWER, ratio

LEAK = ratio(-3)  # a voice is at least this much fainter in the others' microphones
ECHO = ratio(-8)  # and its echo at least this much,
ECHO_DECAY = ratio(-0.9)  # less this for each frame since
NOISE_RISE = ratio(0.03)
CLEARLY = ratio(7)


class Crosstalk:
    """Takes out of each channel's levels what the other channels can account for."""

    def __init__(self) -> None:
        self._held: Floats | None = None
        self._smooth = self._noise = np.zeros(0, np.float32)

    def own_power(self, power: Floats) -> Floats:
        """Both `power` and the result are frames by channels by bands."""
        own = np.empty_like(power)
        for frame, bands in enumerate(power):
            if self._held is None:
                self._held = self._smooth = self._noise = 2 * bands
            self._held = np.maximum(self._held * ECHO_DECAY, bands)
            self._smooth = 0.8 * self._smooth + 0.2 * bands
            self._noise = np.minimum(self._noise * NOISE_RISE, self._smooth)
            heard_by_others = _loudest_other(np.maximum(LEAK * bands, ECHO * self._held))
            own[frame] = np.maximum(bands - heard_by_others, np.minimum(bands, 2 * self._noise))
        return own


def own_sound(sound: Samples, channel: int) -> Samples:
    """Return one channel, turned down wherever in the spectrum another is louder."""
    spectra = to_spectrum(sound.T)
    own, others = _own_and_others(spectra, channel)
    gain = own**2 / (own**2 + (0.6 * others) ** 2)
    return from_spectrum(spectra[channel] * np.maximum(gain, 0.1), len(sound))


def own_share(sound: Samples, channel: int) -> float:
    """The share of a channel's energy that is clearly louder there than on any other channel."""
    own, others = _own_and_others(to_spectrum(sound.T), channel)
    return float(own[own > CLEARLY * others].sum() / own.sum())


def loudest_channel(sound: Samples) -> int:
    return int(np.argmax(np.square(sound).sum(axis=0)))


def _own_and_others(spectra: Spectrum, channel: int) -> tuple[Floats, Floats]:
    power = np.abs(spectra).astype(np.float64) ** 2 + LEAST_POWER
    power[..., 1:-1] += 0.5 * (power[..., :-2] + power[..., 2:])
    return power[channel], np.delete(power, channel, axis=0).max(axis=0)


def _loudest_other(power: Floats) -> Floats:
    second, first = np.sort(power, axis=0)[-2:]
    return np.asarray(np.where(power == first, second, first), np.float32)

"""With a microphone each, every one also hears the others. This keeps what is a channel's own."""

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.hearing.dsp.filter_bank import LEAST_POWER
from voicegame.hearing.dsp.layers import Floats
from voicegame.hearing.dsp.stft import Spectrum, from_spectrum, to_spectrum

LEAK = 0.6  # a voice has at most this share of its power in the others' microphones
LEAST_GAIN = 0.1
CLEARLY = 5  # times the power on any other channel
MOMENT = 80  # samples
QUIET = 3e-4  # of a call's loudest power
OVER_FLOOR = 4
FLOOR_MOMENTS = 4
LASTING_MOMENTS = 4
STILL_SOUNDING = 0.01  # of a call's loudest power: the word before it has not ended


def own_sound(sound: Samples, channel: int) -> Samples:
    """Return one channel, turned down wherever in the spectrum another is louder."""
    spectra = to_spectrum(sound.T)
    own, others = _own_and_others(spectra, channel)
    gain = own**2 / (own**2 + (LEAK * others) ** 2)
    return from_spectrum(spectra[channel] * np.maximum(gain, LEAST_GAIN), len(sound))


def own_bands(power: Floats) -> Floats:
    """The same for the first of several channels' band powers."""
    own, others = power[0], power[1:].max(axis=0)
    share = own / (own + others + LEAST_POWER)
    return np.asarray(own * np.maximum(share**2, LEAST_GAIN**2), np.float32)


def own_share(sound: Samples, channel: int) -> float:
    """The share of a channel's energy that is clearly louder there than on any other channel."""
    own, others = _own_and_others(to_spectrum(sound.T), channel)
    return float(own[own > CLEARLY * others].sum() / own.sum())


def own_onset(sound: Samples, channel: int) -> int | None:
    """The sample from which a channel has a voice of its own, if it had none at first."""
    spectra = to_spectrum(sound.T)
    own, others = _own_and_others(spectra, channel)
    clear = from_spectrum(spectra[channel] * (own > CLEARLY * others), len(sound))
    power = clear[: len(clear) // MOMENT * MOMENT].reshape(-1, MOMENT).var(axis=1)
    floor = power[:FLOOR_MOMENTS]
    if floor.mean() >= STILL_SOUNDING * power.max():
        return None
    is_loud = power > max(QUIET * power.max(), OVER_FLOOR * np.median(floor))
    is_lasting = np.convolve(is_loud, np.ones(LASTING_MOMENTS), "valid") == LASTING_MOMENTS
    first = int(is_lasting.argmax())
    return MOMENT * first if first >= FLOOR_MOMENTS else None


def loudest_channel(sound: Samples) -> int:
    return int(np.argmax(np.square(sound).sum(axis=0)))


def _own_and_others(spectra: Spectrum, channel: int) -> tuple[Floats, Floats]:
    power = np.abs(spectra).astype(np.float64) ** 2 + LEAST_POWER
    power[..., 1:-1] += (power[..., :-2] + power[..., 2:]) / 2
    return power[channel], np.delete(power, channel, axis=0).max(axis=0)

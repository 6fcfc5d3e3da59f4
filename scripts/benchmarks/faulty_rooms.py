"""Rooms and microphones with known faults, for trying the microphone check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import soxr

from voicegame.audio.blocks import RATE, Samples
from voicegame.audio.calibration.verdict import Kind
from voicegame.decks.clips import TABLE_TALK, VOICES

from .party import clip_of, gain

CALL_DB = -24  # the direct sound of a call from a metre
HISS_DB = -66
SPEED_OF_SOUND = 343
VOLUME = 52  # cubic metres

Noise = Callable[[int, np.random.Generator], Samples]  # so many samples, with an RMS of 1
Device = Callable[[Samples], Samples]  # frames by channels, in and out


def _unit(sound: np.ndarray) -> Samples:
    return np.asarray(sound / sound.std(), np.float32)


def _filtered(sound: Samples, response: Callable[[np.ndarray], np.ndarray]) -> Samples:
    size = 1 << len(sound).bit_length()
    spectrum = np.fft.rfft(sound.T, size) * response(np.fft.rfftfreq(size, 1 / RATE))
    return np.asarray(np.fft.irfft(spectrum).T[: len(sound)], np.float32)


def fan(length: int, random: np.random.Generator) -> Samples:
    return _unit(_filtered(_unit(random.normal(size=length)), lambda hz: (1 + hz / 200) ** -0.6))


def hum(length: int, random: np.random.Generator) -> Samples:
    turns = 2 * np.pi * 50 * np.arange(length) / RATE
    return _unit(np.sum([np.sin(k * turns) / k for k in range(1, 20, 2)], axis=0))


def tune(length: int, random: np.random.Generator) -> Samples:
    """Chords that change three times a second."""
    turns = 2 * np.pi * np.arange(RATE // 3) / RATE
    chords = [
        sum(np.sin(220 * 2 ** (note / 12) * k * turns) / k for note in notes for k in (1, 2, 3))
        for notes in random.integers(0, 24, (3 * length // RATE + 2, 3))
    ]
    return _unit(np.concatenate(chords)[:length])


def talk(length: int, random: np.random.Generator) -> Samples:
    """Two people at once."""
    clips = [clip_of(voice, words) for voice in VOICES for words in TABLE_TALK]
    picks = random.integers(len(clips), size=(2, 2 * length // RATE + 1))
    talkers = [np.concatenate([clips[n] for n in row])[:length] for row in picks]
    return _unit(talkers[0] + talkers[1])


def amplified(db: float, sound: Samples) -> Samples:
    """With the 16 bits of a real device."""
    return np.asarray(np.round(sound * gain(db) * 32767) / 32767, np.float32)


def telephone(sound: Samples) -> Samples:
    return _filtered(sound, lambda hz: (hz > 300) & (hz < 3400))


def covered(hertz: float, sound: Samples) -> Samples:
    """The microphone's own hiss is not muffled."""
    muffled = _filtered(sound, lambda hz: 1 / (1 + (hz / hertz) ** 3))
    return hissing(HISS_DB, slice(None), muffled)


def gated(db: float, sound: Samples) -> Samples:
    """It opens for 100 ms after a sample over `db`."""
    is_open = np.convolve(np.abs(sound[:, 0]) > gain(db), np.ones(RATE // 10))[: len(sound)] > 0
    return np.asarray(sound * is_open[:, None], np.float32)


def breaking_up(share: float, sound: Samples) -> Samples:
    """Loses that share of its packets of 60 ms."""
    kept = np.random.default_rng(0).random(len(sound) // 960 + 1) > share
    return np.asarray(sound * kept.repeat(960)[: len(sound), None], np.float32)


def hissing(db: float, channels: slice, sound: Samples) -> Samples:
    sound = sound.copy()
    sound[:, channels] += np.random.default_rng(1).normal(0, gain(db), sound[:, channels].shape)
    return sound


def rewired(matrix: Sequence[Sequence[float]], sound: Samples) -> Samples:
    return sound @ np.array(matrix, np.float32)


def noise_filter(sound: Samples) -> Samples:
    """RNNoise, a neural filter such as laptops have. It is in the `training` extra."""
    from pyrnnoise import rnnoise

    state = rnnoise.create()
    fine = (soxr.resample(sound[:, 0], RATE, 48_000).clip(-1, 1) * 32767).astype(np.int16)
    frames = np.pad(fine, (0, -len(fine) % 480)).reshape(-1, 480)
    cleaned = np.concatenate([rnnoise.process_mono_frame(state, frame)[0] for frame in frames])
    coarse = soxr.resample(cleaned / 32768, 48_000, RATE)
    return np.asarray(coarse[: len(sound), None], np.float32)


@dataclass(frozen=True)
class Room:
    """`causes` are the findings that would be true of it. `noise_db` is against a call's."""

    causes: tuple[Kind, ...] = ()
    rt60: float = 0.4
    metres: float = 0.8
    noise: Noise | None = None
    noise_db: float = 0
    device: Device = np.asarray
    spacing: float = 0  # metres between two microphones

    def record(
        self, calls: Sequence[tuple[Samples, float, float]], seconds: float, seed: int
    ) -> Samples:
        """Each call is a clip, its start, and its angle from the front in degrees."""
        random = np.random.default_rng(seed)
        length = round(seconds * RATE)
        mix = random.normal(0, gain(HISS_DB), (length, 2 if self.spacing else 1))
        if self.noise:
            noise = self.noise(length, random) * gain(CALL_DB + self.noise_db)
            mix += np.stack([np.roll(noise, 2 * n) for n in range(mix.shape[1])], axis=1)
        for clip, start, angle in calls:
            first = round(start * RATE)
            heard = self._heard(clip, angle, random)[: length - first]
            mix[first : first + len(heard)] += heard * gain(CALL_DB + random.uniform(-3, 3))
        return self.device(mix.astype(np.float32)).clip(-1, 1)

    def _heard(self, clip: Samples, angle: float, random: np.random.Generator) -> np.ndarray:
        time = np.arange(round(self.rt60 * RATE)) / RATE
        size = 1 << (len(clip) + len(time)).bit_length()
        lead = self.spacing * np.sin(np.radians(angle)) / SPEED_OF_SOUND
        delays = np.array([0.002, 0.002 - lead] if self.spacing else [0])[:, None]
        direct = np.exp(-2j * np.pi * np.fft.rfftfreq(size, 1 / RATE) * delays) / self.metres
        tails = random.normal(size=(len(delays), len(time))) * 10 ** (-3 * time / self.rt60)
        tails *= time > 0.005
        critical_distance = 0.057 * np.sqrt(2 * VOLUME / self.rt60)
        tails /= np.linalg.norm(tails, axis=1, keepdims=True) * critical_distance
        heard = np.fft.irfft((direct + np.fft.rfft(tails, size)) * np.fft.rfft(clip, size))
        return heard.T[: len(clip) + len(time)]


LEFT = slice(0, 1)
NOISY, MUSIC, ECHO = (Kind.NOISY,), (Kind.MUSIC,), (Kind.ECHO,)
ROOMS = {
    "living room": Room(),
    "bedroom": Room(rt60=0.25, metres=0.5),
    "across the table": Room(ECHO, rt60=0.5, metres=1.5),
    "kitchen": Room(ECHO, rt60=0.8, metres=1),
    "classroom": Room(ECHO, rt60=1.1, metres=2),
    "hall": Room(ECHO, rt60=1.6, metres=3),
    "gym": Room(ECHO, rt60=2.5, metres=4),
    "soft fan": Room(NOISY, noise=fan, noise_db=-20),
    "fan": Room(NOISY, noise=fan, noise_db=-8),
    "cooker hood": Room(NOISY, noise=fan, noise_db=2),
    "vacuum cleaner": Room(NOISY, noise=fan, noise_db=10),
    "mains hum": Room(NOISY, noise=hum, noise_db=-4),
    "soft talk": Room(NOISY, noise=talk, noise_db=-18),
    "talk": Room(NOISY, noise=talk, noise_db=-6),
    "loud talk": Room(NOISY, noise=talk, noise_db=3),
    "soft music": Room(MUSIC, noise=tune, noise_db=-18),
    "music": Room(MUSIC, noise=tune, noise_db=-4),
    "loud music": Room(MUSIC, noise=tune, noise_db=8),
    "low volume": Room((Kind.QUIET,), device=partial(amplified, -18)),
    "very low volume": Room((Kind.QUIET,), device=partial(amplified, -40)),
    "volume at nothing": Room((Kind.QUIET, Kind.NO_CALLS), device=partial(amplified, -58)),
    "muted": Room((Kind.SILENT,), device=np.zeros_like),
    "high volume": Room((Kind.CLIPPED,), device=partial(amplified, 16)),
    "very high volume": Room((Kind.CLIPPED,), device=partial(amplified, 38)),
    "headset": Room((Kind.NARROW_BAND,), device=telephone),
    "under a cloth": Room((Kind.MUFFLED,), device=partial(covered, 1200)),
    "lid closed": Room((Kind.MUFFLED,), device=partial(covered, 400)),
    "gentle gate": Room((Kind.GATED,), device=partial(gated, -34)),
    "hard gate": Room((Kind.GATED,), device=partial(gated, -11)),
    "noise filter": Room((Kind.FILTERED,), noise=fan, noise_db=-15, device=noise_filter),
    "noise filter, loud fan": Room(
        (Kind.FILTERED, Kind.GATED, Kind.NOISY), noise=fan, noise_db=3, device=noise_filter
    ),
    "noise filter, talk": Room(
        (Kind.FILTERED, Kind.NOISY), noise=talk, noise_db=-8, device=noise_filter
    ),
    "loose cable": Room((Kind.BREAKS_UP,), device=partial(breaking_up, 0.05)),
    "bad wireless link": Room((Kind.BREAKS_UP,), device=partial(breaking_up, 0.25)),
    "two microphones": Room(spacing=0.08),
    "two, close together": Room(spacing=0.04),
    "two, in a kitchen": Room(ECHO, rt60=0.8, metres=1, spacing=0.08),
    "two in one place": Room(spacing=0.001),
    "two copies": Room(device=partial(rewired, [[1, 1]])),
    "one channel inverted": Room(spacing=0.08, device=partial(rewired, [[1, 0], [0, -1]])),
    "one channel dead": Room(spacing=0.08, device=partial(rewired, [[0, 0], [0, 1]])),
    "one channel hisses": Room(spacing=0.08, device=partial(hissing, -26, LEFT)),
    "both channels hiss": Room(NOISY, spacing=0.08, device=partial(hissing, -20, slice(None))),
}

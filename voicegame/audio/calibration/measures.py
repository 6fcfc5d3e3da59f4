"""What a recording of a quiet room and a few shouts says about a microphone."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicegame.audio.blocks import BLOCK_FRAMES, RATE, Samples
from voicegame.audio.levels import SILENCE_DB, decibels

Levels = NDArray[np.float64]
Span = tuple[int, int]  # in frames of `BLOCK_FRAMES`

FRAMES_A_SECOND = RATE // BLOCK_FRAMES
LOUDNESS_FRAMES = 5
PAUSE_FRAMES = 10  # a shorter pause lies inside a call
CALL_RANGE_DB = 20.0  # softer than the loudest call by this much, a sound is not one
BAND_HZ = 500
CARRIED_DB = -32.0  # against the band from 1 to 3.5 kHz
TELEPHONE_HZ = 4500
UNEVEN_DB = 4.0
FAINT_DB = 35.0  # under the calls
SILENT_DB = -88.0
GATED_DB = -95.0  # no microphone is this quiet by itself
MOST_HOLES = 0.4  # with more, they are the pauses between calls
ABRUPT_DB = 24.0  # within this of a call's loudest part, from nothing
DECAY_DB = (8.0, 23.0)  # under a call's loudest part: the stretch over which ringing is timed
HELD_NOTES = 0.18  # a song gives about 0.3, talk 0.1, hum and hiss 0


@dataclass(frozen=True)
class Measures:
    """Levels are RMS, in dBFS."""

    noise_db: float  # the room's median
    din_db: float  # its loud moments
    music: bool
    calls: int
    call_db: float  # the median over the calls of their loudest 100 ms
    clipped: float  # the share of the calls' samples that lie at the ceiling
    bandwidth: int | None  # in Hz; None where the noise hides it
    gated: bool = False  # the sound is switched off between calls
    ringing: float = 0  # seconds that the room takes to fall by 60 dB after a call
    treble_db: float = 0  # the calls between 2 and 4 kHz, against their part under 1 kHz
    lost: float = 0  # the share of the sound that never arrived, or arrived as zeros

    @property
    def silent(self) -> bool:
        return self.call_db < SILENT_DB

    @property
    def margin_db(self) -> float:
        return self.call_db - self.din_db

    @property
    def uneven(self) -> bool:
        return self.din_db - self.noise_db > UNEVEN_DB

    @property
    def filtered(self) -> bool:
        """A microphone hisses steadily. A noise filter leaves a faint, wavering rest, or none."""
        return self.margin_db > FAINT_DB and (self.uneven or self.noise_db < GATED_DB)

    @property
    def narrow_band(self) -> bool:
        return self.bandwidth is not None and self.bandwidth <= TELEPHONE_HZ


def _frames(samples: Samples) -> Samples:
    return samples[: len(samples) - len(samples) % BLOCK_FRAMES].reshape(-1, BLOCK_FRAMES)


def loudness(samples: Samples) -> Levels:
    """The level of the 100 ms around each frame."""
    power = np.pad(_frames(samples).var(axis=1, dtype=np.float64), LOUDNESS_FRAMES // 2)
    if len(power) < LOUDNESS_FRAMES:
        return np.array([SILENCE_DB])
    smooth = sliding_window_view(power, LOUDNESS_FRAMES).mean(axis=1)
    levels: Levels = 10 * np.log10(np.maximum(smooth, 10 ** (SILENCE_DB / 10)))
    return levels


def _spans_over(levels: Levels, threshold: float) -> list[Span]:
    loud = np.flatnonzero(levels > threshold)
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > PAUSE_FRAMES) + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]


def find_calls(levels: Levels, din_db: float) -> list[Span]:
    threshold = max(din_db + 4, float(levels.max()) - CALL_RANGE_DB)
    # A click is smeared over `LOUDNESS_FRAMES`; a word is longer.
    return [span for span in _spans_over(levels, threshold) if span[1] - span[0] > LOUDNESS_FRAMES]


def room_alone(quiet: Samples, loudest_db: float) -> Samples:
    """Leave out shouts that came too early, if a quiet room is left without them."""
    levels = loudness(quiet)
    keep = np.ones(len(levels), bool)
    for start, end in _spans_over(levels, loudest_db - 10):
        keep[max(0, start - PAUSE_FRAMES) : end + 2 * PAUSE_FRAMES] = False
    if keep.all() or keep.mean() < 0.15 or np.median(levels[keep]) > loudest_db - 25:
        return quiet
    return _frames(quiet)[keep].ravel()


def din_level(room: Samples) -> float:
    return float(np.percentile(loudness(room), 80))


def split_recording(samples: Samples) -> tuple[Samples, Samples]:
    """Divide a recording into its quiet beginning and its calls."""
    levels = loudness(samples)
    first = int(np.argmax(levels > levels.max() - 8)) - 2 * PAUSE_FRAMES
    if first < FRAMES_A_SECOND // 2:  # the noise is as loud as the calls, or they begin at once
        return samples[: min(3 * RATE, len(samples) // 2)], samples
    return samples[: first * BLOCK_FRAMES], samples[first * BLOCK_FRAMES :]


def _spectra(samples: Samples, size: int) -> Levels:
    samples = np.pad(samples, (0, max(0, size - len(samples))))
    windows = sliding_window_view(samples, size)[:: size // 2] * np.hanning(size)
    power: Levels = np.abs(np.fft.rfft(windows)) ** 2 + 1e-20
    return power


def held_notes(room: Samples) -> float:
    """How alike the changing peaks of the spectrum are 130 ms apart: notes hold, speech glides."""
    spectra = np.log(_spectra(room, 2048)[:, 10:400])
    if len(spectra) < 10:
        return 0.0
    peaks = spectra[:, 10:-10] - sliding_window_view(spectra, 21, axis=1).mean(axis=2)
    peaks = np.maximum(peaks, 0) ** 2
    peaks -= peaks.mean(axis=0)
    return float((peaks[2:] * peaks[:-2]).mean() / (peaks.var() + 1e-12))


def _by_band(samples: Samples) -> Levels:
    """The power in each band of `BAND_HZ`."""
    bins = _spectra(samples, 512).mean(axis=0)[:-1]
    return np.asarray(bins.reshape(RATE // 2 // BAND_HZ, -1).mean(axis=1))


def _bandwidth(noise: Levels, voice: Levels) -> int | None:
    floor = voice[2:7].mean() * 10 ** (CARRIED_DB / 10)
    doubt = noise / 4  # how far the noise may differ between the two recordings
    carried = np.flatnonzero(voice > np.maximum(floor, doubt))
    if not len(carried):
        return None
    hertz = (int(carried[-1]) + 1) * BAND_HZ
    hidden = doubt[TELEPHONE_HZ // BAND_HZ :].mean() > 4 * floor
    return None if hidden and hertz <= TELEPHONE_HZ else hertz


def _clipped_share(voice: Samples) -> float:
    # Against the recording's own ceiling: a volume control after the clipping lowers it.
    size = np.abs(voice)
    return float(np.mean(size > 0.88 * np.percentile(size, 99.9)))


def _opens_abruptly(shouts: Samples, spans: list[Span]) -> bool:
    """A word rises out of silence, where a gate cuts into it."""
    jumps = []
    for start, end in spans:
        call = shouts[max(start - PAUSE_FRAMES, 0) * BLOCK_FRAMES : end * BLOCK_FRAMES]
        first = call[np.argmax(np.abs(call) > 10 ** (GATED_DB / 20)) :][: BLOCK_FRAMES // 2]
        jumps.append(float(loudness(call).max()) - decibels(float(np.square(first).mean())))
    return bool(np.median(jumps) < ABRUPT_DB)


def _ringing(levels: Levels, spans: list[Span], din_db: float) -> float:
    """A word may fade slowly by itself, but none fades faster than its room."""
    upper_db, lower_db = DECAY_DB
    times = []
    for start, end in spans:
        peak_db = levels[start:end].max()
        last_loud = start + np.flatnonzero(levels[start:end] > peak_db - upper_db)[-1]
        fallen = np.flatnonzero(levels[last_loud:] < peak_db - lower_db)
        if len(fallen) and peak_db - lower_db > din_db + 3:
            times.append(fallen[0] / FRAMES_A_SECOND * 60 / (lower_db - upper_db))
    return float(np.percentile(times, 30)) if times else 0.0


def _zeros_share(sound: Samples) -> float:
    """The share of holes that are cut into a noise floor. A noise filter fades into its own."""
    power = sound[: len(sound) // 80 * 80].reshape(-1, 80).var(axis=1)
    is_hole = power < 10 ** (GATED_DB / 10)
    if is_hole.mean() > MOST_HOLES:
        return 0.0
    has_floor = decibels(float(np.percentile(power[~is_hole], 5))) > GATED_DB + 15
    return float(is_hole.mean()) if has_floor else 0.0


def measure(quiet: Samples, shouts: Samples, seconds: float | None = None) -> Measures:
    """Both are one-dimensional, and at least a tenth of a second long.

    `seconds` is how long the shouts took by the clock, which is more than their length if a
    device lost some.
    """
    levels = loudness(shouts)
    room = room_alone(quiet, float(levels.max()))
    din_db = din_level(room)
    spans = find_calls(levels, din_db)
    without_calls = Measures(
        noise_db=decibels(float(np.median(_frames(room).var(axis=1)))),
        din_db=din_db,
        music=held_notes(room) > HELD_NOTES,
        calls=0,
        call_db=float(levels.max()),
        clipped=0,
        bandwidth=None,
    )
    if not spans:
        return without_calls
    loud = [_frames(shouts)[start:end].ravel() for start, end in spans]
    # With a margin, for the hiss of an "s" before or after the loud part.
    whole = [_frames(shouts)[max(0, start - 8) : end + 8].ravel() for start, end in spans]
    noise = _by_band(room)
    heard = _by_band(np.concatenate(whole))
    gaps = 1 - len(shouts) / RATE / seconds if seconds else 0
    return replace(
        without_calls,
        calls=len(spans),
        call_db=float(np.median([levels[start:end].max() for start, end in spans])),
        clipped=_clipped_share(np.concatenate(loud)),
        bandwidth=_bandwidth(noise, heard - noise),
        gated=din_db < GATED_DB and _opens_abruptly(shouts, spans),
        ringing=_ringing(levels, spans, din_db),
        treble_db=decibels(float(heard[4:8].sum() / heard[:2].sum())),
        lost=gaps + (_zeros_share(np.concatenate([room, shouts])) if din_db > GATED_DB else 0),
    )

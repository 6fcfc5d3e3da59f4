"""Follows the voice that begins at a given moment through whatever else is sounding."""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.voices import cleaner, network, pitch, spectra
from voicegame.hearing.voices.sample import TRACE_STEPS, Sample, pack
from voicegame.hearing.voices.spectra import HOP, LEAD_FRAMES, MOST_FRAMES, WINDOW, Floats, unit

_LEAD = LEAD_FRAMES * HOP + WINDOW // 2
_FEWEST_FRAMES = LEAD_FRAMES + 12
_COVER = np.sum(spectra.TAPER**2) / HOP  # by the overlapping windows
_WORTH_A_SECOND_LOOK = 0.3

LEAD_SECONDS = _LEAD / RATE


class Study:
    """Times are seconds into the audio that was studied. Make one with `study`.

    It was asked about the voice at `mark`, and dates that at `start`. `fresh` is the chance that
    this voice was silent just before, `tie` that a second voice began with it, and `next_voice`
    that another entered later, at `next_start`. See `Sample` for `clarity`.
    """

    def __init__(self, audio: Samples, first: int) -> None:
        self._audio, self._first = audio, first
        self.mark = (first + _LEAD) / RATE
        self._outputs = outputs = hear(audio, first)
        self.start, self.fresh, self.tie = self._moment(outputs.starts), outputs.fresh, outputs.tie
        self.clarity = outputs.clarity
        self.next_voice = 1 - float(outputs.entries[-1])
        self.next_start = self._moment(outputs.entries[:-1])

    @cached_property
    def sample(self) -> bytes:
        lead = outputs = self._outputs
        if self.next_voice > _WORTH_A_SECOND_LOOK:
            # A louder second voice can draw the print to itself, but not in the head start.
            lead = hear(self._audio[: round((self.next_start + 0.04) * RATE)], self._first)
        sample = Sample(
            voice=unit(_blend(unit(outputs.voice), unit(lead.voice))),
            person=unit(_blend(unit(outputs.person), unit(lead.person))),
            parts=_blend(outputs.parts, lead.parts),
            clarity=outputs.clarity,
            tie=outputs.tie,
            overlap=self.next_voice,
            trace=outputs.states[LEAD_FRAMES // 2 :][:TRACE_STEPS],
        )
        return pack(sample)

    def isolated(self) -> Samples:
        """Return the audio with the room and all other voices turned down. It keeps its length."""
        gains = cleaner.gains(self._outputs)
        shift = 4 * HOP + (-self._first) % HOP  # lines the frames up with those of the gains
        padded = np.pad(self._audio, (shift, WINDOW + HOP))
        spectrum = np.fft.rfft(sliding_window_view(padded, WINDOW)[::HOP] * spectra.TAPER)
        first = (self._first + shift) // HOP
        factors = gains[(np.arange(len(spectrum)) - first).clip(0, len(gains) - 1)]
        if len(gains) == MOST_FRAMES:  # past the network's view only the loudness is kept to
            ending = slice(first + MOST_FRAMES - 10, first + MOST_FRAMES)
            power = np.abs(spectrum[ending]) ** 2
            kept = (power * factors[ending] ** 2).sum() / (power.sum() + 1e-12)
            factors[ending.stop :] = np.sqrt(kept)
        pieces = np.fft.irfft(spectrum * factors) * spectra.TAPER
        sound = np.zeros(len(padded), np.float32)
        for number, piece in enumerate(pieces):
            sound[number * HOP :][:WINDOW] += piece
        return np.asarray(sound[shift : shift + len(self._audio)] / _COVER, np.float32)

    def _moment(self, chances: Floats) -> float:
        frame = int(np.convolve(chances, [1, 2, 1], "same").argmax())
        return max(0.0, (self._first + WINDOW // 2 + frame * HOP) / RATE)


def study(samples: Samples, start: float) -> Study:
    """Describe the voice that begins `start` seconds into mono audio, give or take 50 ms.

    It reads from `LEAD_SECONDS` before that moment to 0.8 s after it, or to the audio's end.
    """
    audio = np.nan_to_num(np.asarray(samples, np.float32), posinf=0, neginf=0)
    return Study(audio, min(max(round(start * RATE), 0), len(audio)) - _LEAD)


def hear(audio: Samples, first: int) -> network.Outputs:
    """Run the network, with its first frame beginning at the sample `first`."""
    frames = ((len(audio) - first - WINDOW) // HOP + 1) // 2 * 2
    frames = min(max(frames, _FEWEST_FRAMES), MOST_FRAMES)
    clip = _cut(audio, first, (frames - 1) * HOP + WINDOW)
    spectrum = np.fft.rfft(sliding_window_view(clip, WINDOW)[::HOP] * spectra.TAPER)
    steps = sliding_window_view(np.pad(clip, pitch.MARGIN), pitch.WINDOW)[:: pitch.HOP]
    fine = np.abs(np.fft.rfft(steps * pitch.TAPER)[:, : pitch.BINS]).astype(np.float32) ** 2
    return network.run(spectra.levels(spectra.band_power(spectrum)), pitch.salience(fine))


def _blend(whole: Floats, lead: Floats) -> Floats:
    return np.asarray(0.6 * whole + 0.4 * lead, np.float32)


def _cut(audio: Samples, first: int, length: int) -> Samples:
    clip = audio[max(first, 0) : first + length]
    before = max(-first, 0)
    return np.pad(clip, (before, length - before - len(clip)))

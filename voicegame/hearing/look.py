"""One look at the voice that begins at a given frame: which word, and what speaks for it.

All times here are frames.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.hearing.choice import LEAD, MARK, Choice, Setting
from voicegame.hearing.evidence import Evidence
from voicegame.hearing.gate import Gate
from voicegame.hearing.grammar import Kind, Said
from voicegame.hearing.reader import Clip, Guess, Reader, spoken_from
from voicegame.hearing.tape import FRAME_RATE, TREBLE_BANDS, VOWEL_BANDS, decibels

LONG_PAUSE = 16  # longer than any gap inside a word
LONG_WORD = 110
NEAR = 20  # a word that begins later than this after the mark is another one
CLOSE_FIT = 3.0  # a legal word that wins among common words has no greater misfit


@dataclass(frozen=True)
class Span:
    """Where a word ends, and where the next one begins if there is one."""

    end: int
    following: int | None


@dataclass(frozen=True)
class Candidate:
    word: str
    choice: float  # its chance against the other legal words
    evidence: Evidence
    span: Span
    premature: bool  # it sounds more like the first half of another: "dog", of "doghouse"
    exemplary: bool  # it was heard alone and beyond doubt
    awaits_witness: bool  # see `Choice`


@dataclass(frozen=True)
class Finding:
    voice: bytes
    start: int
    entry: int | None  # of another voice
    candidate: Candidate | None
    otherwise: Span  # if it is no legal word
    spoken: bool  # it is some word, and no mere noise


class Look:
    """Reads `sound`, which runs from `LEAD` before the mark until now.

    Making one reads it as legal words; `finding` does the dearer rest. `earlier` are guesses from
    looks at less of the same voice.
    """

    def __init__(
        self, reader: Reader, gate: Gate, sound: Samples, setting: Setting, earlier: Sequence[Guess]
    ) -> None:
        self._reader, self._gate, self._setting = reader, gate, setting
        self._earlier, self._origin, self._now = earlier, setting.mark - LEAD, gate.now
        self._choice = Choice(reader, sound, setting)

    @property
    def guess(self) -> Guess | None:
        return self._choice.guess

    def is_too_soon(self) -> bool:
        """Whether the word may well be going on."""
        if self.guess is None:
            return self._now - self._setting.mark < 60
        if self.guess.following:  # "cat" and "pig", or the first half of "caterpillar"?
            return self.guess.may_go_on and self._now - self._setting.mark < LONG_WORD
        sounding = not self._setting.pause and self._frame(self.guess.said.end) > self._now - 8
        return sounding or self.guess.may_go_on or self.guess.unfinished

    def finding(self) -> Finding:
        self._choice.reconsider(self._earlier)
        guess, voice, clip = self.guess, self._choice.voice, self._choice.clip
        words = spoken_from(self._reader.freely(clip).said, clip.start)
        setting, start, otherwise = self._setting, self._start(words), self._span_as_other(words)
        candidate = None
        if guess:
            following = self._frame(guess.following.start) if guess.following else None
            span = Span(self._frame(guess.said.end), following)
            evidence = self._evidence(guess, start, words, otherwise)
            word = guess.said.text
            premature = len(words) == 1 and self._reader.opens_another(words[0], word)
            alone = not (self._choice.overlapped or setting.crowded or setting.room.is_noisy)
            exemplary = alone and guess.is_plain(evidence.misfit)
            awaits = self._choice.awaits_witness
            candidate = Candidate(word, guess.chance, evidence, span, premature, exemplary, awaits)
        entry = self._frame(voice.next_start) if self._choice.overlapped else None
        spoken = bool(words) or (guess is not None and guess.gain > -3)
        return Finding(voice.sample, start, entry, candidate, otherwise, spoken)

    def _frame(self, seconds: float) -> int:
        return min(self._origin + round(seconds * FRAME_RATE), self._now)

    def _start(self, words: Sequence[Said]) -> int:
        """In a quiet room the level dates a word safely, and the study only refines that."""
        setting, start = self._setting, self._frame(self._choice.voice.start)
        led_in = self.guess is not None and self.guess.led_in
        if self.guess:
            by_vosk = self._frame(self.guess.said.start)
            if setting.room.is_noisy:  # which hides a soft first sound from the study
                return min(max(start, by_vosk - 1), by_vosk + 2) if by_vosk > start - 24 else start
            if len(words) == 2 and words[1].text == self.guess.said.text != words[0].text:
                later = self._frame(words[1].start)  # it took in the end of the word before
                if (setting.crowded or led_in) and later > start + 10:
                    return later + 1
            if setting.entered:
                return by_vosk if by_vosk > start + 12 else start
            # After another word the study can miss a soft "f", or take that word's end for one.
            if (setting.crowded or led_in) and by_vosk > start - 14:
                return by_vosk if by_vosk > start + 4 else round((start + by_vosk + 2) / 2)
        if setting.crowded or setting.room.is_noisy or led_in:
            return start
        return start if -10 <= start - setting.mark <= 3 else setting.mark

    def _span_as_other(self, words: Sequence[Said]) -> Span:
        mark, guess = self._setting.mark, self.guess
        starts = [self._frame(word.start) for word in words]
        if not words:
            end = self._frame(guess.said.end) if guess else self._now
        else:
            end = starts[0] if starts[0] > mark + NEAR else self._frame(words[0].end)
        if guess and guess.led_in:  # "nine two" passes for "nineteen", so hear "two" by itself
            starts.append(self._frame(guess.said.start))
            end = min(end, starts[-1])
        if guess and guess.following:
            starts.append(self._frame(guess.following.start))
        earliest = max(mark + NEAR // 2, end - 10)
        return Span(end, min((start for start in starts if start > earliest), default=None))

    def _evidence(self, guess: Guess, start: int, words: list[Said], otherwise: Span) -> Evidence:
        gate, setting, room = self._gate, self._setting, self._setting.room
        end, voices, voice = self._frame(guess.said.end), setting.voices, self._choice.voice
        goes_on = not setting.pause or bool(guess.following)
        goes_on |= any(word.end > guess.said.end + 0.1 for word in words[1:])
        misfit = self._reader.freely(self._choice.clip).score - guess.score
        if goes_on and misfit > CLOSE_FIT:
            if any(_same(word, guess.said) for word in words):
                misfit = CLOSE_FIT
            else:
                misfit = min(misfit, self._misfit_until(max(end, otherwise.end), guess))
        level = decibels(gate.peak(start, max(end, start + 10)))
        entry = self._frame(voice.next_start)
        if room.is_noisy and self._choice.overlapped and start + 14 <= entry < end:
            level = decibels(gate.peak(start, entry))  # or talk would borrow a call's loudness
        joined = voice.next_voice * float(np.interp(entry - start, [18, 28], [1, 0.6]))
        vowels = gate.bands(start + 4, max(end, start + 10))[:, VOWEL_BANDS].sum(axis=1)
        treble = gate.bands(start)[:, TREBLE_BANDS].sum(axis=1).max(initial=0)
        treble -= 3 * room.lately[TREBLE_BANDS].sum()
        around = gate.peak(start - 40 if setting.crowded else start)
        return Evidence(
            word=guess.said.text,
            voice=voice.sample,
            familiar=voices.familiarity(voice.sample, guess.said.text) if voices else None,
            clarity=voice.clarity,
            misfit=misfit,
            gain=guess.gain,
            seconds=(min(end, self._now - setting.pause + 5) - start) / FRAME_RATE,
            level=level,
            treble=decibels(treble) - level,
            chatter=decibels(room.chatter) - decibels(room.floor),
            over_talk=level - decibels(room.loudest),
            over_lately=level - decibels(room.lately.sum()),
            under_neighbours=decibels(around) - decibels(vowels.max(initial=0)),
            overlap=max(joined, voice.tie) if setting.shared else 0.0,
            goes_on=goes_on,
            may_resume=setting.pause < LONG_PAUSE,
            crowded=setting.crowded,
            entered=setting.entered,
            after_call=setting.previous is not None,
            repeats=setting.previous == guess.said.text,
        )

    def _misfit_until(self, end: int, guess: Guess) -> float:
        """The misfit of the word alone, if enough else follows it to have made a difference."""
        if end < self._now - self._setting.pause - 8:
            part = self._choice.first_part(end + 2 - self._origin)
            again = self._reader.guess(part, [guess])
            if again and again.said.text == guess.said.text:
                return self._reader.freely(part).score - again.score
        return math.inf


def reread(reader: Reader, sound: Samples, start: int, word: str) -> Span | None:
    """Where a word that began at `start` ends, now that there is more of it; None if it is lost."""
    guess = reader.guess(Clip(sound, MARK, 0, narrow_band=False))
    if guess is None or guess.said.text != word:
        return None

    def frame(seconds: float) -> int:
        return start - LEAD + round(seconds * FRAME_RATE)

    return Span(frame(guess.said.end), frame(guess.following.start) if guess.following else None)


def _same(one: Said, other: Said) -> bool:
    return one.kind is Kind.LEGAL and one.text == other.text and abs(one.start - other.start) < 0.15

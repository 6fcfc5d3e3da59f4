"""Which legal word the voice at a mark says, from the plain sound and from the cleaned voice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from voicegame.audio.blocks import RATE, Samples
from voicegame.hearing.agreement import Agreement
from voicegame.hearing.gate import Room
from voicegame.hearing.reader import Clip, Guess, Reader
from voicegame.hearing.tape import FRAME_RATE, HOP
from voicegame.hearing.voices import Study, Voices, study

LEAD = 25  # frames before a voice; with a fifth of this, Vosk makes about twice the errors
MARK = LEAD / FRAME_RATE  # in seconds of the sound that is read
SECOND_VOICE = 0.35
MISPLACED = 0.035  # seconds between a mark and the voice's start
IN_DOUBT = 0.96
SECONDED = 0.4
HEARSAY = 0.75  # too little to win a race unasked
SHORTEST_WITNESS = 0.15  # seconds


@dataclass(frozen=True)
class Setting:
    """Where a voice stands among other sound. Times are frames."""

    room: Room
    mark: int  # about where it begins
    pause: int  # for how long everything has been dying away
    narrow_band: bool
    voices: Voices | None
    shared: bool  # other voices may join it
    crowded: bool  # another word sounded just before
    entered: bool  # ...and still did as this one began
    resumed: bool  # it has paused, and gone on
    previous: str | None  # the call just before
    agreement: Agreement

    @property
    def expects_agreement(self) -> bool:
        """Whether the next voice is likely to be a caller of the same word."""
        return self.shared and not (self.entered or self.room.is_noisy) and self.agreement.is_usual


class Choice:
    """`sound` runs from `LEAD` before the mark until now. `guess` is what was read in `clip`.

    Making one takes a single reading. `reconsider` takes more, where that leaves doubt. A word
    that is still in doubt `awaits_witness` if the next caller may yet say it more clearly.
    """

    def __init__(self, reader: Reader, sound: Samples, setting: Setting) -> None:
        self._reader, self._sound, self._setting = reader, sound, setting
        self.clip = self._cleaned(self._marked) if self._needs_cleaning() else self._plain
        self.guess = reader.guess(self.clip)
        self.awaits_witness = False

    @cached_property
    def voice(self) -> Study:
        """The voice at the mark, or where Vosk puts the word if the mark cannot be trusted."""
        guess, setting = self.guess, self._setting
        if guess is None:
            return self._marked
        begins = guess.said.start
        if guess.led_in or (setting.crowded and not setting.entered and begins > MARK + 0.08):
            return study(self._sound, begins)
        if setting.room.is_noisy and 0 < begins < MARK - 0.09:  # it began under the noise
            return study(self._sound, begins + 0.05)
        return self._marked

    @property
    def overlapped(self) -> bool:
        return self._setting.shared and self.voice.next_voice > SECOND_VOICE

    def reconsider(self, earlier: Sequence[Guess]) -> None:
        """Pool other readings with guesses from `earlier` looks, and weigh in the examples."""
        reader, guess, setting, voice = self._reader, self.guess, self._setting, self.voice
        plain, clear = self.clip.raw is None, guess is not None and guess.is_clear
        if (guess and guess.led_in) or (plain and clear and not self.overlapped):
            return
        opinions = list(earlier)
        if not clear and abs(voice.start - voice.mark) > MISPLACED:
            voice = study(self._sound, voice.start)
        if setting.room.is_noisy and not plain and not clear:
            other = reader.guess(self._plain)  # the cleaner may have followed the talk
            if other and (guess is None or other.gain > guess.gain + 1):
                self.clip, guess, other = self._plain, other, guess
            opinions += [other] if other else []
        elif guess and not clear and (head := self._before_others(guess)):
            opinions.append(head)
        if plain or voice is not self._marked:
            cleaned = self._cleaned(voice)
            other = reader.guess(cleaned)
            if other and (guess is None or (plain and self.overlapped)):
                self.clip = cleaned
            elif other and guess:
                better = other.gain > guess.gain and not (plain and setting.resumed)
                self.clip = cleaned if better else self.clip
                opinions.append(guess if better else other)
        self.guess = reader.guess(self.clip, opinions, self._by_examples)
        if self.guess and self.guess.chance < IN_DOUBT:
            self._hear_witnesses(self.guess, opinions)

    def first_part(self, frames: int) -> Clip:
        return self._cut(self.clip.sound[: frames * HOP], self.clip.raw, self.clip.start)

    def _by_examples(self, odds: Mapping[str, float]) -> dict[str, float]:
        voices = self._setting.voices
        return voices.weigh_words(self.voice.sample, odds) if voices else dict(odds)

    def _hear_witnesses(self, guess: Guess, opinions: Sequence[Guess]) -> None:
        """Weigh in what the others say: the voice before, or the next and all of them together."""
        setting, witnesses = self._setting, list[Mapping[str, float]]()
        if setting.entered and setting.previous:
            witnesses = [{setting.previous: 1.0}]
        elif setting.expects_agreement and (follower := self._read_follower(guess)):
            witnesses = [follower.chances]
            if self.clip.raw is not None and (mixture := self._reader.guess(self._plain)):
                witnesses.append(mixture.chances)
        self.awaits_witness = setting.expects_agreement
        if not witnesses:
            return

        def weigh(odds: Mapping[str, float]) -> dict[str, float]:
            odds = self._by_examples(odds)
            return setting.agreement.weigh(odds, witnesses, self._reader.word_count)

        weighed = self._reader.guess(self.clip, opinions, weigh) or guess
        if weighed.said.text != guess.said.text and not setting.agreement.is_the_rule:
            weighed = replace(weighed, chance=min(weighed.chance, HEARSAY))
        self.guess = weighed
        self.awaits_witness &= witnesses[0].get(weighed.said.text, 0) < SECONDED

    def _read_follower(self, guess: Guess) -> Guess | None:
        entry = self.voice.next_start if self.overlapped else guess.said.end
        sound = self._sound[max(round((entry - MARK) * RATE), 0) :]
        pause = self._setting.pause / FRAME_RATE
        if len(sound) / RATE - pause < MARK + SHORTEST_WITNESS:
            return None
        voice = study(sound, min(entry, MARK))
        return self._reader.guess(
            Clip(voice.isolated(), voice.mark, pause, self._setting.narrow_band, sound)
        )

    def _needs_cleaning(self) -> bool:
        """A lone voice is better left as it is: its faintest sounds tell "bark" from "barn"."""
        setting = self._setting
        # The cleaner must be told where a voice begins, and takes a pause for its end.
        if not setting.shared or setting.resumed or (setting.crowded and not setting.entered):
            return False
        return setting.entered or setting.room.is_noisy or self._marked.next_voice > SECOND_VOICE

    def _before_others(self, guess: Guess) -> Guess | None:
        """Read a word that was all but over when the next voice entered. It needs no cleaning."""
        entry = self.voice.next_start
        if not self.overlapped or self._setting.entered or guess.said.end > entry + 0.15:
            return None
        end = max(entry + 0.03, guess.said.end)
        return self._reader.guess(self._cut(self._plain.sound[: round(end * RATE)]))

    @cached_property
    def _marked(self) -> Study:
        return study(self._sound, MARK)

    @cached_property
    def _plain(self) -> Clip:
        return self._cut(_without_lead(self._sound) if self._setting.crowded else self._sound)

    def _cleaned(self, voice: Study) -> Clip:
        return self._cut(voice.isolated(), self._sound, voice.mark)

    def _cut(self, sound: Samples, raw: Samples | None = None, start: float = MARK) -> Clip:
        """Make a clip of the sound, or of its first part."""
        pause = self._setting.pause / FRAME_RATE - (len(self._sound) - len(sound)) / RATE
        return Clip(sound, start, max(pause, 0), self._setting.narrow_band, raw)


def _without_lead(sound: Samples) -> Samples:
    """Silence the word before, which has been dealt with."""
    fade = np.interp(np.arange(len(sound)), [(LEAD - 4) * HOP, (LEAD - 1) * HOP], [0, 1])
    return (sound * fade).astype(np.float32)

"""Weighs whether a guessed word was really called, or is talk, a noise or some other word.

All is weighed in one currency: by how much some common word may fit the sound better than the
guess does. A clear call has a misfit of 0, one with a strong accent about 10, another word 15.
"""

import math
import statistics
from collections import deque
from dataclasses import dataclass

from voicegame.hearing.choice import SECOND_VOICE
from voicegame.hearing.voices import Voices

FIRST_SHARE = 0.65
USUAL_SHARE = 0.8
SHARE_FOLLOWS = 0.12  # at each shout
SOFTNESS = 2.0
LEAST_CHANCE = 0.55
CHANCE_AFTER_CALL = 0.68  # whose remains may spoil the next word
NO_TREBLE = -33
LONG = 0.6  # seconds; no other word fits so much of a legal one by chance


@dataclass(frozen=True)
class Evidence:
    """Levels are decibels."""

    word: str
    voice: bytes
    familiar: float | None  # see `Voices.familiarity`
    clarity: float  # see `Sample.clarity`
    misfit: float
    gain: float  # how much better than silence the word fits
    seconds: float
    level: float
    treble: float  # its loudest sound above 4.3 kHz, against its level
    chatter: float  # the room's chatter over its steady noise
    over_talk: float  # the word over the peaks of that chatter
    over_lately: float  # the word over the moment before it
    under_neighbours: float  # its vowel under the loudest of the sound around it
    overlap: float  # the chance that another voice joined in; less, if only near its end
    goes_on: bool  # more was said straight after
    may_resume: bool  # the pause after it is still short enough to be inside a word
    crowded: bool  # another word came straight before
    entered: bool  # ...and still sounded as this one began
    after_call: bool  # ...and was a call
    repeats: bool  # ...of this same word

    @property
    def may_be_remains(self) -> bool:
        """Whether this could be no more than what was left of the last call."""
        return self.after_call and (self.entered or self.seconds < 0.35 or self.gain < 8)

    @property
    def after_other_word(self) -> bool:
        """Whether it follows a word that was no call."""
        return self.crowded and not self.after_call

    @property
    def differs(self) -> bool:
        """Whether it follows a call of another word."""
        return self.after_call and not self.repeats

    @property
    def in_chatter(self) -> float:
        return _ramp(self.chatter, 3, 9)


class Judge:
    """Learns how loudly this table calls, and what share of its shouts are calls.

    A table that shouts nothing but calls gets the benefit of the doubt, whatever its accent. One
    that talks a lot does not.
    """

    def __init__(self, voices: Voices | None, call_db: float | None) -> None:
        self.voices = voices
        self._levels = deque([] if call_db is None else [call_db] * 3, maxlen=15)
        self._trebles: deque[float] = deque(maxlen=16)
        self._share = FIRST_SHARE
        self._players_share = FIRST_SHARE  # of the shouts in a player's voice, which no bark lowers

    @property
    def narrow_band(self) -> bool:
        """Whether the last shouts had no treble at all, as through a headset at 8 kHz."""
        return len(self._trebles) >= 4 and max(self._trebles) < NO_TREBLE

    def least_chance(self, evidence: Evidence) -> float:
        """What a word needs to be reported, when no more sound will make it surer."""
        if evidence.may_be_remains:
            return CHANCE_AFTER_CALL
        joined = evidence.overlap > SECOND_VOICE
        if evidence.crowded or evidence.goes_on or evidence.in_chatter or joined:
            return LEAST_CHANCE
        # Where nearly every shout is a call, a lone one in doubt is some word in an accent.
        return LEAST_CHANCE - 0.14 * _ramp(self._share, 0.78, 0.86) * _ramp(evidence.gain, -2, 1)

    def chance(self, evidence: Evidence) -> float:
        """The chance that this was a call at all."""
        earned = max(self._players_share - self._share, 0) * self._sure_player(evidence) ** 2
        return self._chance(evidence, self._share + earned * evidence.in_chatter)

    def learn(self, evidence: Evidence | None, called: bool) -> None:
        """Take the last word on a shout; None for one that is like no legal word."""
        if evidence and evidence.after_call:
            return
        if evidence:
            self._trebles.append(evidence.treble)
        if evidence and called and evidence.misfit < 5:
            self._levels.append(evidence.level)
        if evidence is None or evidence.in_chatter < 0.5 or evidence.over_talk > 10:
            # Judged as at a usual table, or leniency would feed on itself.
            seen = self._chance(evidence, USUAL_SHARE) if evidence else 0
            seen, player = min(max(seen, 0.05), 0.98), self._sure_player(evidence)
            self._share += SHARE_FOLLOWS * (seen - self._share)
            self._players_share += SHARE_FOLLOWS * player * (seen - self._players_share)

    def _sure_player(self, heard: Evidence | None) -> float:
        """How surely this is one particular player, at an effort that the table has enrolled."""
        if heard is None or self.voices is None:
            return 0.0
        caller = self.voices.identify(heard.voice)
        return 0.0 if caller.strained else caller.confidence

    def _chance(self, evidence: Evidence, share: float) -> float:
        allowed = self._allowed_misfit(evidence, share)
        chance = 1 / (1 + math.exp(min((evidence.misfit - allowed) / SOFTNESS, 50)))
        # So little sound fits many words well: the "d" of "dragon" makes a perfect "two".
        if evidence.crowded and evidence.seconds < 0.2:
            return min(chance, 0.5)
        return min(chance, 0.7) if evidence.seconds < 0.16 else chance

    def _allowed_misfit(self, heard: Evidence, share: float) -> float:
        allowed = 8 + 2.8 * min(max(math.log(share / (1 - share)), -1), 3)
        if self.narrow_band:
            allowed += 5
        by_player = share
        if self.voices and self.voices.players:
            caller = self.voices.identify(heard.voice)
            by_player = sum(caller.chances.values())
            doubt = max(_ramp(share, 0.6, 0.3), heard.in_chatter * _ramp(heard.over_talk, 14, 8))
            allowed += (4 + 10 * doubt) * (by_player - 0.75)
            if heard.familiar is not None and not heard.after_call:
                among_other_words = _ramp(share, 0.7, 0.5) * (1 - heard.in_chatter)
                unlike = self.voices.unlikeness(heard.voice, heard.word)
                allowed -= (3 if heard.crowded else 7) * among_other_words * unlike
            if caller.strained:  # as a bark or a cry is, in which the network catches no voice
                allowed -= 14 * heard.in_chatter * _ramp(heard.clarity, 0.43, 0.33)

        if (
            heard.goes_on and not heard.after_call
        ):  # in a race the mixture fits badly; otherwise this is a sentence
            talk_goes_on = heard.in_chatter * _ramp(heard.over_talk, 8, 13)
            allowed += 10 * heard.overlap - 6 * (1 - talk_goes_on) - 6 * (1 - by_player)
        elif heard.may_resume and not heard.goes_on and heard.seconds < LONG:  # "se-ven"
            allowed = min(allowed, 7 + 4 * _ramp(share, 0.85, 0.95)) - 8 * _ramp(heard.gain, 5, 1)
        allowed += 3 * _ramp(heard.seconds, LONG, LONG + 0.25) * (not heard.goes_on)
        allowed += 3 * _ramp(heard.over_lately, 30, 20)  # noise spoils the fit too

        # Vosk takes both a bark and a hoarse shout for silence.
        trusted = by_player * max(_ramp(share, 0.6, 0.9), _ramp(heard.overlap, 0.6, 1.05))
        familiar = heard.familiar or 0
        trusted = max(trusted * (1 - 0.8 * heard.in_chatter), familiar)
        enough_gain = 5 + 3 * max(heard.in_chatter, heard.after_other_word)
        allowed -= 18 * _ramp(heard.gain, enough_gain, -2) * (1 - trusted)
        # Where other sound spoils the fit, the caller's own example has its say.
        beside = max(_ramp(heard.overlap, 0.7, 1), heard.after_other_word)
        spoiled = max(heard.in_chatter, beside if familiar > 0 else 0)
        allowed += 5 * familiar * spoiled
        if heard.after_call:
            allowed = _after_call(allowed, heard)
        if heard.repeats:
            allowed -= 200 * max(0, 0.28 - heard.seconds)
        allowed -= 50 * max(0, 0.22 - heard.seconds)
        allowed -= max(0, heard.under_neighbours - 12 - 5 * heard.overlap)
        return allowed - heard.in_chatter * self._likeness_to_talk(heard)

    def _likeness_to_talk(self, heard: Evidence) -> float:
        alone = heard.over_lately > 18 and not heard.goes_on and not heard.crowded
        quieter = statistics.median(self._levels) - heard.level if len(self._levels) > 2 else 0
        among_talk = 0 if alone else 10 * _ramp(heard.over_talk, 9, 3)
        return among_talk + max(0, quieter - 3) * _ramp(heard.over_talk, 16, 10)


def _after_call(allowed: float, heard: Evidence) -> float:
    """What is left of the last call can pass for a word."""
    mixed, familiar = heard.entered and not heard.repeats, heard.familiar or 0
    allowed = min(allowed + 2 * mixed, 8 + 3 * _ramp(heard.gain, 3, 9) + 3 * mixed)
    enough_gain, no_gain = (8, 3) if heard.repeats else (2 if familiar > 0.5 else 5, -2)
    allowed -= 12 * _ramp(heard.gain, enough_gain, no_gain)
    if heard.familiar is not None:
        allowed -= (14 if heard.repeats else 6) * _ramp(familiar, 0.4, -0.3)
    return allowed


def _ramp(value: float, zero_at: float, one_at: float) -> float:
    return min(max((value - zero_at) / (one_at - zero_at), 0), 1)

"""Follows the voices on one lane of sound, one after another, and decides what each said.

A lane is the whole room, or one player's microphone. All times here are frames.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from voicegame.audio.blocks import Samples
from voicegame.hearing.agreement import Agreement
from voicegame.hearing.calls import SURE_WORD
from voicegame.hearing.choice import LEAD, MARK, Setting
from voicegame.hearing.evidence import LEAST_CHANCE, Judge
from voicegame.hearing.found import Burst, Found, News
from voicegame.hearing.gate import Gate, Room
from voicegame.hearing.look import LONG_PAUSE, NEAR, Candidate, Finding, Look, Span, reread
from voicegame.hearing.onsets import LOOK_BACK, onset
from voicegame.hearing.reader import Guess, Reader
from voicegame.hearing.ring import Floats
from voicegame.hearing.tape import decibels, ratio
from voicegame.hearing.voices import study, with_word

SHORT_PAUSE = 4  # enough for a word that fits well
SLOW_PAUSE = 26  # "dog ... house", waited out when what came before it is in doubt
PAUSE_IN_PHRASE = 45  # "check ... out"
FIRST_LOOK = 42  # into sound that does not pause
LOOK_EVERY = 12
LOOK_SOON = 8  # in a quiet room, until the sound has outlasted a `LONG_CALL`
LONG_CALL = 80
UNEXPLAINED = 20  # with so much sound after a word, another voice may be in it
SHORTEST_WORD = 8
LONGEST_IN_TALK = 100
CUT_OFF = 200
WITNESS = 30  # how long a word in doubt waits for the next caller to say it too
SHORT_HEAD_START = 18
LIKE_A_CALL = 0.15  # too doubtful to report, but whoever calls next may have been beaten
ABOVE_TALK = ratio(8)
EARLY_CHANCE = 0.75  # enough not to wait for more sound
UNRIVALLED = 0.96
CHANCE_IN_PAUSE = 0.85  # which may yet turn out to be inside a word


@dataclass
class _Awaited:
    """The word that is being waited for, and what the looks at it have found so far."""

    noticed: int
    first: bool = True
    entered: bool = False
    after_unknown: bytes | None = None
    next_look: int = 0
    looked_in_pause: int = -LONG_PAUSE
    resumed: bool = False
    patience: int = LONG_PAUSE
    guesses: list[Guess] = field(default_factory=list)
    best: tuple[float, Finding] | None = None

    def is_outdone(self, chance: float, called: float) -> bool:
        """Whether a new look is better than the best, or shows that to have been half a word."""
        kept = self.best[1].candidate if self.best else None
        if self.best is None or kept is None:
            return True
        return chance >= self.best[0] or kept.premature or (self.resumed and called < 0.1)

    def is_due(self, now: int, pause: int) -> bool:
        """Look once in each pause, and now and then while there is none."""
        if pause >= SHORT_PAUSE:
            return now - pause - self.noticed >= 15 and now - pause > self.looked_in_pause + 2
        return not pause and now - self.noticed >= FIRST_LOOK and now >= self.next_look


@dataclass
class _Stretch:
    """Sound without a long pause in it."""

    room: Room
    start: int
    awaited: _Awaited
    last_call: int | None = None
    voice: bytes | None = None
    announced: bool = False
    spoken: bool = False


class Lane:
    """`sound` returns the lane's sound between two frames. A `shared` lane has several voices.

    No word that is found later starts before `settled`.
    """

    def __init__(
        self,
        sound: Callable[[int, int], Samples],
        gate: Gate,
        reader: Reader,
        judge: Judge,
        shared: bool,
    ) -> None:
        self._sound, self._gate, self._judge, self._shared = sound, gate, judge, shared
        self.reader = reader
        self.settled = 0
        self._agreement = Agreement()
        self._stretch: _Stretch | None = None
        self._called_until = -LEAD
        self._last: Found | None = None
        self._news = News()

    def step(self, bands: Floats, ending: bool = False) -> News:
        """Take the power of the new frames. At the `ending`, decide all that is still open."""
        self._news = News()
        for frame in self._gate.add(bands):
            self._notice(frame)
        while self._stretch and self._follow(self._stretch, ending):
            pass
        if self._stretch:
            awaited = self._stretch.awaited
            earliest = awaited.noticed - (LOOK_BACK if awaited.first else 4)
        else:
            earliest = max(self._gate.now - (0 if ending else LOOK_BACK), self._called_until)
        self.settled = max(self.settled, earliest)
        return self._news

    def _notice(self, frame: int) -> None:
        gate, stretch = self._gate, self._stretch
        if stretch is None:
            if room := gate.opens(frame):
                self._stretch = _Stretch(room, frame, _Awaited(frame))
        elif frame > stretch.awaited.noticed + SHORTEST_WORD:
            since = stretch.awaited.noticed
            if stretch.room.is_noisy and frame - since > LONGEST_IN_TALK:
                since = frame - SLOW_PAUSE  # music hides the pause after a long cry
            so_far = gate.peak(since, frame - 6)
            if so_far < stretch.room.prominent < gate.power(frame)[0]:  # a call over talk
                self._close(stretch)
                self._stretch = _Stretch(stretch.room, frame, _Awaited(frame))

    def _follow(self, stretch: _Stretch, ending: bool) -> bool:
        """Look at the awaited word if it is time to. Return whether it has been dealt with."""
        gate, awaited, room = self._gate, stretch.awaited, stretch.room
        age = gate.now - awaited.noticed
        if age < SHORTEST_WORD and not ending:
            return False
        pause, peak = gate.pause(awaited.noticed, room), gate.peak(awaited.noticed)
        forced = ending or age >= CUT_OFF
        last = forced or pause >= awaited.patience
        if peak < room.prominent:  # no louder than the talk, it is a call only if it stands alone
            if not last and age - pause <= LONGEST_IN_TALK:
                return False
            hopeless = not last or not awaited.first or peak < room.after_lull
        else:
            hopeless = False
            if not pause and not stretch.announced:
                stretch.announced = True
                self._news.began.append(stretch.start)
        if hopeless or (last and age - pause < SHORTEST_WORD):
            self._close(stretch)
            return False
        if not last and not awaited.is_due(gate.now, pause):
            return False

        if not awaited.next_look and self._skip_rest_of_last_call(stretch, pause):
            return True
        hurried = age <= LONG_CALL and not room.is_noisy  # talk would never stop costing looks
        awaited.next_look = gate.now + (LOOK_SOON if hurried else max(LOOK_EVERY, age // 4))
        awaited.resumed |= 0 <= awaited.looked_in_pause < gate.now - pause - SHORTEST_WORD
        if pause:
            awaited.looked_in_pause = gate.now - pause
        look = self._look(stretch, max(pause, LONG_PAUSE) if ending and not pause else pause)
        if (
            look.guess
            and look.guess.unfinished
            and not forced
            and awaited.patience < PAUSE_IN_PHRASE
        ):
            awaited.patience = PAUSE_IN_PHRASE
            return False
        return (last or not look.is_too_soon()) and self._decide(stretch, look, pause, last, forced)

    def _skip_rest_of_last_call(self, stretch: _Stretch, pause: int) -> bool:
        """A word can be known before it is over. Pass over the "et" of a "rock-" just reported."""
        last, awaited, now = self._last, stretch.awaited, self._gate.now
        if last is None or (self._shared and not awaited.first):
            return False
        if awaited.noticed > min(last.end + LONG_PAUSE + SHORTEST_WORD, last.start + CUT_OFF // 2):
            return False
        span = reread(self.reader, self._sound(last.start - LEAD, now), last.start, last.word)
        if span is None or span.end < awaited.noticed + SHORTEST_WORD:
            return False
        self._gate.was_call(last.start)
        self._last = replace(last, end=span.end)
        self._called_until = min(span.end, now)
        if span.following is None and pause:
            self._close(stretch)
        else:
            noticed = min(span.end if span.following is None else span.following, now)
            stretch.awaited = _Awaited(noticed, first=False)
        return True

    def _look(self, stretch: _Stretch, pause: int) -> Look:
        gate, awaited = self._gate, stretch.awaited
        mark = awaited.noticed
        if awaited.first:
            mark = onset(gate, mark, stretch.room, self.settled)
        after_call = stretch.last_call is not None or mark - self._called_until < LEAD
        setting = Setting(
            room=stretch.room,
            mark=mark,
            pause=pause,
            narrow_band=self._judge.narrow_band,
            voices=self._judge.voices,
            shared=self._shared,
            crowded=after_call or not awaited.first,
            entered=awaited.entered,
            resumed=awaited.resumed,
            previous=self._last.word if after_call and self._last else None,
            agreement=self._agreement,
        )
        return Look(self.reader, gate, self._sound(mark - LEAD, gate.now), setting, awaited.guesses)

    def _decide(self, stretch: _Stretch, look: Look, pause: int, last: bool, forced: bool) -> bool:
        """Report the word, give it up, or return False to wait for more sound."""
        now, awaited = self._gate.now, stretch.awaited
        finding = look.finding()
        candidate = finding.candidate
        called = self._judge.chance(candidate.evidence) if candidate else 0.0
        chance = called * candidate.choice if candidate else 0.0
        # Where voices mix, more sound may hide what an earlier look could still hear.
        mixed = finding.entry is not None or awaited.entered or stretch.room.is_noisy
        if mixed and look.guess:
            awaited.guesses = [look.guess]
        if not mixed or awaited.best is None or awaited.is_outdone(chance, called):
            awaited.best = chance, finding

        in_doubt = 0.2 < chance < CHANCE_IN_PAUSE or (candidate and candidate.premature)
        if in_doubt and not mixed and not forced and 0 < pause < SLOW_PAUSE:
            if pause >= awaited.patience:
                awaited.patience = SLOW_PAUSE
            return False

        rivalled = candidate and candidate.choice < UNRIVALLED and called > EARLY_CHANCE
        if rivalled and not mixed and not last and 0 < pause < LONG_PAUSE:
            return False  # until its "t" is heard, "cat" may pass for "pear"

        def is_over(span: Span, since: int) -> bool:
            return last or (now - span.end >= since and now - finding.start >= 50)

        given_up = is_over(finding.otherwise, 12 if called < 0.05 and not pause else 25)
        final = given_up or (candidate is not None and is_over(candidate.span, 16))
        if candidate and candidate.awaits_witness and called > EARLY_CHANCE and not pause:
            if not is_over(candidate.span, WITNESS):
                return False
            given_up = final = True
        chance, best = awaited.best
        early = CHANCE_IN_PAUSE if pause and not mixed else EARLY_CHANCE
        least = self._judge.least_chance(candidate.evidence) if candidate else LEAST_CHANCE
        bar = least if final else early
        if best.candidate and awaited.entered and best.candidate.evidence.differs:
            bar = max(bar, self._agreement.least_chance_to_differ)
        if best.candidate and chance >= bar:
            self._report(stretch, best, best.candidate, chance, pause)
        elif given_up:
            self._judge.learn(candidate.evidence if candidate else None, called=False)
            stretch.spoken |= finding.spoken
            self._move_on(stretch, finding, finding.otherwise, pause, understood=False)
        else:
            return False
        return True

    def _report(
        self, stretch: _Stretch, finding: Finding, candidate: Candidate, chance: float, pause: int
    ) -> None:
        now, awaited, word = self._gate.now, stretch.awaited, candidate.word
        start = max(finding.start, self.settled)
        end = max(min(candidate.span.end, now - pause), start + 1)
        voice = with_word(finding.voice, word, candidate.exemplary and chance >= SURE_WORD)
        stretch.voice = stretch.voice or voice
        lent, joined = False, None
        if finding.entry is not None:
            lent = finding.entry - start < SHORT_HEAD_START
            if self._judge.voices and not awaited.entered:
                joined = study(self._sound(finding.entry - LEAD, now), MARK).sample
        if awaited.entered and self._last and start < self._last.end:
            self._agreement = self._agreement.after(word == self._last.word)
        self._last = Found(
            word,
            start,
            end,
            chance,
            voice,
            entered=awaited.entered,
            after_unknown=awaited.after_unknown,
            in_noise=stretch.room.is_noisy,
            may_be_lent=lent,
            joined=joined,
            followed=candidate.evidence.goes_on,
            among_rivals=not self._agreement.is_usual,
        )
        self._news.found.append(self._last)
        self._judge.learn(candidate.evidence, called=True)
        self._gate.was_call(start)
        stretch.last_call = now
        self._move_on(stretch, finding, candidate.span, pause, understood=True)

    def _move_on(
        self, stretch: _Stretch, finding: Finding, span: Span, pause: int, understood: bool
    ) -> None:
        """Turn to the next voice or word, or close the stretch if there is none."""
        now, awaited, entry = self._gate.now, stretch.awaited, finding.entry
        stretch.voice = stretch.voice or finding.voice
        boundary = span.end if span.following is None else span.following
        entered = entry is not None and finding.start + 5 < entry < boundary + 10
        following = None
        if entered or (entry is not None and span.following is None and entry > boundary):
            following = entry
        elif span.following is not None or span.end < (now - pause - UNEXPLAINED if pause else now):
            following = self._dip_near(boundary)
        quiet_from = now - pause - (SHORTEST_WORD if pause else 0)
        since = stretch.start if stretch.last_call is None else stretch.last_call
        if following is None or following >= quiet_from:
            self._close(stretch)
            return
        # A word that was refused along with its lead-in is heard again from its own start.
        passed = finding.start if understood else min(finding.start, awaited.noticed + NEAR // 2)
        noticed = min(max(following, passed + 6, awaited.noticed + 5), now)
        if now - since >= CUT_OFF:
            self._close(stretch)
            self._reopen(noticed)
            return
        unknown = awaited.after_unknown or (None if understood else finding.voice)
        like_a_call = not understood and awaited.best is not None and awaited.best[0] > LIKE_A_CALL
        talk = self._gate.peak(awaited.noticed, noticed) < stretch.room.loudest * ABOVE_TALK
        beaten = (entered or like_a_call) and not (talk and stretch.room.is_noisy)
        stretch.awaited = _Awaited(noticed, False, entered, unknown if beaten else None)
        if noticed - stretch.start > CUT_OFF:
            stretch.room = self._gate.room(noticed)

    def _reopen(self, first: int) -> None:
        """Talk has been cut off. Keep a call that has risen out of it since `first`."""
        room = self._gate.room(first)
        bar = max(room.prominent, self._gate.peak(first - LONG_PAUSE, first - 4))
        if self._gate.peak(first) > bar * ABOVE_TALK:
            frame = first + int(np.argmax(self._gate.power(first) > bar))
            self._stretch = _Stretch(room, frame, _Awaited(frame))

    def _dip_near(self, frame: int) -> int:
        """Vosk's boundary between two words lies on a coarse grid, and usually early."""
        first = max(frame - 2, 0)
        power = self._gate.power(first, frame + 4)
        return first + int(np.argmin(power)) if len(power) else frame

    def _close(self, stretch: _Stretch) -> None:
        self._stretch = None
        gate, understood = self._gate, stretch.last_call is not None
        if stretch.last_call is not None and gate.now - stretch.last_call < 2 * LONG_PAUSE:
            gate.was_call(max(stretch.start, gate.now - CUT_OFF))
            self._called_until = gate.now - SHORT_PAUSE
        elif stretch.room.is_broken_by(gate.power(stretch.start)):
            gate.leave_out(stretch.start)  # one shout or bark makes no noisy room
        if stretch.voice and (understood or (stretch.spoken and stretch.announced)):
            loudness = decibels(gate.peak(stretch.start))
            self._news.bursts.append(
                Burst(stretch.start, gate.now, loudness, understood, stretch.voice)
            )

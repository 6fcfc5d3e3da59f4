"""Sounds a match. An open round is silent but for a question, so that nothing hides a shout."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from voicegame.games.catalogue import GAMES
from voicegame.match import pacing
from voicegame.match.awards import awards
from voicegame.match.match import Match
from voicegame.match.moments import Drama, moments
from voicegame.match.pacing import Pause, Phase
from voicegame.match.verdict import Outcome, Verdict
from voicegame.match.words import AFTER_WAKE
from voicegame.rules.game import leaders
from voicegame.session.evening import Evening
from voicegame.session.host import commentary
from voicegame.session.host.commentary import READY, Line

Cue = tuple[float, Callable[[], object]]  # seconds into the phase, and what happens then
AROUND_THE_CALLS = 0.4
LONGEST_PLAYBACK = 4.0
PLAYBACK_PEAK = 0.8
SECOND_SOUND = 0.5
SPEAK_AFTER = 0.1  # for the first notes of a verdict's sound
ANSWER_AFTER = 0.3  # a card that kept its word back now says it, before the host speaks
NAMING = 1.1  # of the verdict's last seconds, for the name of the replacement
YIELD_TO_A_SHOUT = 0.8  # at most, so that talk cannot keep a card from being named
ROOM_TO_OBJECT = 1.5
AFTER_THE_FANFARE = 1.0


class Cues:
    """Between rounds the host leaves out whatever would not be over before the next card."""

    def __init__(self, match: Match, evening: Evening) -> None:
        self._match, self._ears = match, evening.ears
        self._sounds, self._host = evening.sounds, evening.host
        self._phase: tuple[Phase, float] = Phase.SHOWING, -math.inf
        self._due: list[Cue] = []
        self._lines: list[Line] = []
        self._until = math.inf

    def update(self) -> None:
        match = self._match
        if self._phase != (match.phase, match.phase_began):
            if (self._phase[0], match.phase) != (Phase.VERDICT, Phase.BEAT):
                self.hush()
            self._phase = match.phase, match.phase_began
            self._due = sorted(self._plan(), key=lambda cue: cue[0])
        self._sounds.is_ducked = match.is_guessing
        late = YIELD_TO_A_SHOUT if match.may_be_objecting else 0
        while self._due and match.now >= match.phase_began + self._due[0][0] + late:
            self._due.pop(0)[1]()
        while self._lines and not self._host.is_speaking:
            self._speak(self._lines.pop(0))
        match.briefing = bool(self._due or self._lines)

    def hush(self) -> None:
        self._lines, self._until = [], math.inf
        self._sounds.is_ducked = False
        if self._host.hush():
            self._match.own_sound_stopped(self._sounds.delay)

    def ask_who(self) -> None:
        """The evening's first question also says how to answer."""
        self._due = []
        self.hush()
        self._speak(Line(("who" if self._host.said["who_first"] else "who_first",)))

    def invite_back(self, player: str) -> None:
        self._speak(Line(("are_you_back",), (player,)))

    def ask_again(self) -> None:
        self._speak(Line(("again",)))

    def interject(self, line: str) -> None:
        """Break off, and say this."""
        self.hush()
        self._speak(Line((line,)))

    def name_card(self, word: str) -> None:
        self._sound(self._sounds.say, word, True)

    def play_back(self) -> None:
        """Play the calls in doubt, or those of the last round, from memory."""
        match = self._match
        if match.question or match.referee:
            calls = list(match.question.calls) if match.question else []
        else:
            calls = [note.call for note in match.history.last.notes] if match.history.last else []
        if not calls:
            return
        end = max(call.end for call in calls) + AROUND_THE_CALLS
        start = min(call.start for call in calls) - AROUND_THE_CALLS
        sound = self._ears.recent(max(start, end - LONGEST_PLAYBACK), end)
        if sound.any():
            self.hush()
            loud = sound * np.float32(PLAYBACK_PEAK / np.abs(sound).max())
            if seconds := self._sounds.play_samples(loud):
                match.own_sound(seconds, speech=True)

    def _plan(self) -> list[Cue]:
        match = self._match
        if match.verdict:
            return [] if match.question else self._plan_verdict(match.verdict)
        if match.phase is Phase.STUDY:
            return self._plan_study()
        if match.phase is Phase.OVER:
            return self._plan_ceremony()
        if match.phase is Phase.PAUSED and match.paused_for is Pause.SILENCE:
            return [self._say(0, [Line(("paused",))])] * self._ears.can_hear
        return [self._play(0, "flip")] if match.phase is Phase.BEAT else []

    def _plan_study(self) -> list[Cue]:
        match, hides = self._match, self._match.game.deck.hides
        names = [self._name(n * pacing.NAME_A_CARD, w) for n, w in enumerate(match.game.hidden)]
        names = [cue for cue, w in zip(names, match.game.hidden, strict=True) if not hides(w)]
        cues = names if match.naming else [self._play(0, "deal")]

        def brief() -> None:  # by then it is known whether the game can hear
            self._lines = commentary.briefing(match, self._host, not self._ears.deaf)

        laid_out = match.laid_out_at - match.phase_began
        return cues if match.options.unattended else [*cues, (laid_out, brief)]

    def _plan_effects(self, verdict: Verdict) -> list[Cue]:
        match, winners = self._match, verdict.decision.winners
        if match.is_guessing:  # the less that sounds, the sooner an objection can be heard
            return [] if self._host.is_on else [self._play(0, "guess")]
        dramas = [moment.drama for moment in moments(verdict, match.tally)]
        cheers = [drama for drama in dramas if drama is not Drama.KNOCK_OUT]
        plain = "tie" if len(winners) > 1 else "win" if winners else "nobody"
        cues = [self._play(0, cheers[0] if cheers else plain)]
        if Drama.KNOCK_OUT in dramas:
            cues.append(self._play(SECOND_SOUND, Drama.KNOCK_OUT))
        elif any(note.outcome is Outcome.WRONG for note in verdict.notes):
            cues.append(self._play(SECOND_SOUND, GAMES[match.game.key].wrong_sound))
        return cues

    def _plan_explanation(self, at: float) -> list[Cue]:
        """The evening's first guess is explained, once those who know have had room to object."""
        match, host = self._match, self._host
        if not (match.is_guessing and host.is_on) or host.said["how_to_object"]:
            return []
        latest = match.phase_began + at + YIELD_TO_A_SHOUT
        match.leave_room(latest + host.shortest("how_to_object") + ROOM_TO_OBJECT)

        def explain() -> None:
            self._until = math.inf
            self._speak(Line(("how_to_object",), over=AFTER_WAKE))

        return [(at, explain)]

    def _plan_verdict(self, verdict: Verdict) -> list[Cue]:
        match = self._match
        cues = self._plan_effects(verdict)
        seconds = pacing.verdict_seconds(verdict, match.options.pace)
        cues += self._plan_explanation(seconds)
        room = seconds + pacing.BEAT[0] - pacing.ROOM_ECHO
        hides = verdict.before.deck.hides
        secrets = [self._name(ANSWER_AFTER, word) for word in verdict.taught]
        if verdict.replacement and not hides(verdict.replacement):
            room = seconds - NAMING
            cues.append(self._name(room, verdict.replacement))
        self._until = match.phase_began + (seconds if verdict.after.over else room)
        after_the_sound = 0 if match.is_guessing else SPEAK_AFTER
        speak_at = ANSWER_AFTER + NAMING if secrets else after_the_sound
        return [*cues, *secrets, self._say(speak_at, commentary.on_verdict(match, verdict))]

    def _plan_ceremony(self) -> list[Cue]:
        match = self._match
        cheer = "together" if match.game.together else "winner"
        winners = Line((cheer,), leaders(match.game), READY)
        cues = [self._play(0, "fanfare"), self._say(AFTER_THE_FANFARE, [winners])]
        given = awards(match.tally, match.awarded)
        for n, (player, award) in enumerate(given.items()):
            line = Line((f"award_{award.feat}",), (player,), READY)
            cues += [self._play(pacing.award_at(n), "award"), self._say(pacing.award_at(n), [line])]
        another = self._say(pacing.award_at(len(given)), [Line(("another",))])
        return cues + [another] * self._ears.can_hear

    def _play(self, at: float, effect: str) -> Cue:
        return at, partial(self._sound, self._sounds.play, effect, False)

    def _name(self, at: float, card: str) -> Cue:
        return at, partial(self._sound, self._sounds.say, card, True)

    def _say(self, at: float, lines: list[Line]) -> Cue:
        return at, lambda: self._lines.extend(lines)

    def _sound(self, make: Callable[[str], float], name: str, is_speech: bool) -> None:
        if seconds := make(name):
            self._match.own_sound(seconds, is_speech, AFTER_WAKE)

    def _speak(self, line: Line) -> None:
        """It picks a way that leaves time for the next line, if it can."""
        host, match = self._host, self._match
        signs, room = self._signs(line), self._until - match.now
        spared = sum(host.shortest(each.names[-1], self._signs(each)) for each in self._lines[:1])
        for name in line.names:
            briefest = host.shortest(name, signs) + 1e-6
            within = min(room, max(briefest, room - spared))
            if seconds := host.say(name, signs, within=within, over=line.over):
                match.own_sound(seconds, True, set(line.over) - set(signs))
                return

    def _signs(self, line: Line) -> list[str]:
        return [self._match.seat(player).sign for player in line.players]

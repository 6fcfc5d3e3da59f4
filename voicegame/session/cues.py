"""Sounds a match. An open round is silent, so that nothing of the game's can hide a shout."""

import numpy as np

from voicegame.games.catalogue import GAMES
from voicegame.match import pacing
from voicegame.match.match import Match
from voicegame.match.pacing import Phase
from voicegame.match.verdict import Outcome, Verdict
from voicegame.session.ears import Ears
from voicegame.session.speakers import Speakers

Cue = tuple[float, str, bool]  # seconds into the phase, name, and whether it is spoken
AROUND_THE_CALLS = 0.4
LONGEST_PLAYBACK = 4.0
PLAYBACK_PEAK = 0.8


class Cues:
    def __init__(self, match: Match, sounds: Speakers, ears: Ears) -> None:
        self._match, self._sounds, self._ears = match, sounds, ears
        self._phase: tuple[Phase, float] | None = None
        self._due: list[Cue] = []

    def update(self) -> None:
        match = self._match
        if self._phase != (match.phase, match.phase_began):
            self._phase, self._due = (match.phase, match.phase_began), sorted(self._plan())
        while self._due and match.now >= match.phase_began + self._due[0][0]:
            _, name, spoken = self._due.pop(0)
            if seconds := self._sounds.say(name) if spoken else self._sounds.play(name):
                match.own_sound(seconds, speech=spoken)

    def play_back(self) -> None:
        """Play the calls in doubt, or those of the last round, from memory."""
        match = self._match
        if match.referee:
            calls = list(match.referee.question.calls) if match.referee.question else []
        else:
            calls = [note.call for note in match.history.last.notes] if match.history.last else []
        if not calls:
            return
        end = max(call.end for call in calls) + AROUND_THE_CALLS
        start = min(call.start for call in calls) - AROUND_THE_CALLS
        sound = self._ears.recent(max(start, end - LONGEST_PLAYBACK), end)
        if sound.any():
            loud = sound * np.float32(PLAYBACK_PEAK / np.abs(sound).max())
            if seconds := self._sounds.play_samples(loud):
                match.own_sound(seconds, speech=True)

    def _plan(self) -> list[Cue]:
        match, game = self._match, self._match.game
        if match.verdict:
            return _verdict_cues(match.verdict, match.options.pace)
        if match.phase is Phase.STUDY and match.naming:
            return [(n * pacing.NAME_A_CARD, word, True) for n, word in enumerate(game.hidden)]
        effect = {Phase.STUDY: "deal", Phase.BEAT: "flip", Phase.OVER: "fanfare"}.get(match.phase)
        return [(0, effect, False)] if effect else []


def _verdict_cues(verdict: Verdict, pace: float) -> list[Cue]:
    kind, winners = GAMES[verdict.before.key], verdict.decision.winners
    cues: list[Cue] = [(0, "tie" if len(winners) > 1 else "win" if winners else "nobody", False)]
    if any(note.outcome is Outcome.WRONG for note in verdict.notes):
        cues.append((0.5, kind.wrong_sound, False))
    if verdict.replacement:
        cues.append((pacing.verdict_shown(verdict, pace), verdict.replacement, True))
    return cues + [(at, word, True) for at, word in kind.spoken(verdict)]

"""The warm-up, a first little game: in turn, players pop balloons by calling pictures.

A turn's pictures are all on show, and a balloon pops in silence, so a player never has to wait.
"""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from itertools import cycle, islice

from voicegame.games.catalogue import GAMES
from voicegame.hearing.calls import Heard
from voicegame.hearing.speakers.advice import second_voice, still_fits
from voicegame.hearing.voiceprint import Voiceprint
from voicegame.match.pacing import ROOM_ECHO
from voicegame.match.seats import Seat
from voicegame.match.warm_up import CALLS, ENOUGH_CALLS, REFRESHER_CALLS, WarmUp
from voicegame.rules.deck import Deck
from voicegame.session.evening import Evening
from voicegame.session.party import Party
from voicegame.ui import status
from voicegame.ui.boards.board import board_of
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_left
from voicegame.ui.input.controls import Move, Press
from voicegame.ui.input.focus import Action
from voicegame.ui.screen import Screen
from voicegame.ui.screens.lobby import balloons
from voicegame.ui.widgets import Ui

HAND_OVER = 1.0  # the last player may not have noticed yet that their turn is over
NUDGE, PATIENCE = 3.5, 8.0  # seconds of silence, until a reminder and until the turn passes
PRIZE_GIVING = 1.5
HEARS_NOTHING = "I hear nothing. Come closer and speak up, or try Microphone in the menu."


class WarmUpScreen(Screen):
    """Someone whose voice was stored under other conditions gives only a few fresh calls."""

    def __init__(
        self,
        evening: Evening,
        party: Party,
        seats: Sequence[Seat],
        key: str,
        deck: Deck,
        then: Action | None,
    ) -> None:
        super().__init__()
        self.evening, self._party, self._waiting, self._then = evening, party, list(seats), then
        # The game's own words, since those are the ones by which a voice must be known.
        # The shortest, since those are the quickest to call, and the likeliest that a child knows.
        words = GAMES[key].warm_up_words(deck)
        shortest = set(sorted(words, key=len)[:CALLS])
        self.words = list(islice(cycle(word for word in words if word in shortest), CALLS))
        self._faces = [board_of(key).face(deck, word) for word in self.words]
        self.vocabulary = GAMES[key].vocabulary(deck)
        self._stars = dict.fromkeys(seats, 0)
        self._check: Future[bool] | None = None
        self._prize_until: float | None = None
        self._heard_until = evening.now()  # a slow computer's listener is behind the clock
        self._begin("warm_up")

    @property
    def caller(self) -> Seat | None:
        """Whose turn it is, until the prize is given."""
        return self._waiting[0] if self._waiting else None

    @property
    def _handing_over(self) -> bool:
        return not self.turn.samples and self.evening.now() < self._silent_since

    @property
    def _winners(self) -> list[Seat]:
        return [seat for seat, stars in self._stars.items() if stars == max(self._stars.values())]

    def press(self, press: Press) -> bool:
        """The second half of a double press must not skip anybody, nor call off the game."""
        return (self._handing_over or not self._waiting) and press.move is Move.SELECT

    def leave(self) -> None:
        self.evening.host.hush()

    def hear(self, heard: Heard) -> None:
        turn, self._heard_until = self.turn, heard.now
        for shout in heard.shouts if self._waiting else ():
            if turn.hear(shout):
                self._stars[self._waiting[0]] = sum(turn.stars)
                self._popped_at, self._nudged = self.evening.now(), False
                if turn.finished:
                    self.evening.sounds.play("pop")
                elif turn.needs_a_reminder:
                    self._wait_for(self.evening.host.say("shout"))
                self._silent_since = turn.prompted_at

    def update(self) -> None:
        now = self.evening.now()
        if self._prize_until is not None:
            if now >= self._prize_until:
                self._finish()
        elif self.turn.finished:
            self._check_the_voice()
        elif not self.evening.ears.can_hear:
            self._silent_since = max(self._silent_since, now)
        elif self._heard_until > self._silent_since + PATIENCE:
            self._pass_the_turn()
        elif self._heard_until > self._silent_since + NUDGE and not self._nudged:
            self._nudged = True
            self._wait_for(self.evening.host.say("nudge", [self._waiting[0].sign]))

    def draw(self, ui: Ui) -> None:
        ears, signs = self.evening.ears, [seat.sign for seat in self._party.seats]
        ui.header("Pop the balloons!", self.back)
        status.draw_meter(ui, ears)
        balloons.draw_scores(ui, self._stars, self._waiting[:1] or self._winners, signs)
        if self.caller is None:
            balloons.draw_prize(ui, self._winners)
            return
        balloons.draw_caller(ui, self.caller, signs)
        faces = None if self._handing_over else self._faces
        balloons.draw_pictures(ui, self.turn, faces, self._popped_at)
        balloons.draw_loudness(ui, self.turn, ears.level)
        note, buttons = split_left(theme.FOOTER, -470)
        skip, skip_all = columns(buttons, 2)
        if not status.draw_status(ui, ears, note) and self._nudged:
            ui.canvas.paragraph(HEARS_NOTHING, note, theme.TEXT, theme.GOLD)
        ui.button(skip, "Skip this player", self._pass_the_turn, enabled=not self._handing_over)
        if self._then:
            ui.button(skip_all, "Skip the warm-up", self._finish)

    def _begin(self, line: str, whole: bool = False) -> None:
        seat, now = self._waiting[0], self.evening.now()
        profile = self._party.profile(seat)
        moved = len(profile.voice) >= ENOUGH_CALLS and profile.device != self.evening.ears.device
        self._refreshing, self._is_retry = moved and not whole, whole
        self.turn = WarmUp(now + HAND_OVER, REFRESHER_CALLS if self._refreshing else CALLS)
        self._wait_for(self.evening.host.say(line, [seat.sign]))
        self._silent_since, self._nudged = self.turn.prompted_at, False
        self._popped_at, self._stars[seat] = now, 0

    def _wait_for(self, seconds: float) -> None:
        """The game's own sound must not be learned as the player's voice."""
        if seconds:
            heard_until = self.evening.now() + seconds + ROOM_ECHO
            self.turn.prompted_at = max(self.turn.prompted_at, heard_until)

    def _check_the_voice(self) -> None:
        """A turn is repeated once at most."""
        jobs, fresh = self.evening.jobs, self.turn.samples
        profile = self._party.profile(self._waiting[0])
        if self._check is None and self._refreshing:
            self._check = jobs.submit(still_fits, profile.voice, fresh)
        elif self._check is None:
            self._check = jobs.submit(lambda: not second_voice(fresh))
        elif self._check.done():
            fine, self._check = self._check.result(), None
            if fine or self._is_retry:
                self._keep(profile.voice if self._refreshing else ())
                self._next()
            elif self._refreshing:
                self.evening.tell("You sound different here. Let's do the whole warm-up.")
                self._begin("turn", whole=True)
            else:
                self.evening.tell("I heard two voices. Once more, with everyone else quiet!")
                self._begin("one_voice", whole=True)

    def _keep(self, earlier: tuple[Voiceprint, ...]) -> None:
        profile, voice = self._party.profile(self._waiting[0]), (*self.turn.samples, *earlier)
        self._party.store(replace(profile, voice=voice, device=self.evening.ears.device))

    def _pass_the_turn(self) -> None:
        """A few calls are better than none, but replace no voice that is known."""
        if self.turn.samples and len(self._party.profile(self._waiting[0]).voice) < self.turn.done:
            self._keep(())
        self._next()

    def _next(self) -> None:
        self._check = None
        del self._waiting[0]
        if self._waiting:
            self._begin("turn")
        elif len(self._stars) > 1 and any(self._stars.values()):
            evening = self.evening
            self._party.roster.crown(seat.id for seat in self._winners)
            evening.sounds.play("lead")
            seconds = evening.host.say("champion", [seat.sign for seat in self._winners])
            self._prize_until = evening.now() + max(PRIZE_GIVING, seconds)
        else:
            self._finish()

    def _finish(self) -> None:
        self.stack.close()
        if self._then:
            self._then()

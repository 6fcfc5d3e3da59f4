"""The warm-up: each player in turn calls pictures, softly and then as loudly as they can."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace

from pygame import FRect

from voicegame.audio.levels import meter_position
from voicegame.games.catalogue import GAMES
from voicegame.hearing.calls import Heard
from voicegame.hearing.speakers.advice import second_voice, still_fits
from voicegame.match.seats import Seat
from voicegame.match.warm_up import CALLS, REFRESHER_CALLS, WarmUp
from voicegame.rules.deck import Deck
from voicegame.session.evening import Evening
from voicegame.session.party import Party
from voicegame.ui import status
from voicegame.ui.boards.board import board_of
from voicegame.ui.drawing import cards, theme
from voicegame.ui.drawing.layout import centred, columns, split_left
from voicegame.ui.input.controls import Move, Press
from voicegame.ui.input.focus import Action
from voicegame.ui.screen import Screen
from voicegame.ui.screens.dialog import Dialog
from voicegame.ui.widgets import Ui

HAND_OVER = 1.2  # the last player may not have noticed yet that their turn is over
PATIENCE = 7.0
CARD = FRect(500, 168, 280, 380)
METER = FRect(900, 330, 330, 44)
STARS = FRect(240, 566, 800, 52)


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
        self._faces = [board_of(key).face(deck, word) for word in GAMES[key].warm_up_words(deck)]
        self.vocabulary = GAMES[key].vocabulary(deck)
        self._check: Future[bool] | None = None
        self._last_loudness: float | None = None
        self._begin()

    @property
    def _handing_over(self) -> bool:
        return not self.turn.samples and self.evening.now() < self.turn.prompted_at

    def press(self, press: Press) -> bool:
        """The second half of a double press must not skip anybody."""
        return self._handing_over and press.move is Move.SELECT

    def enter(self) -> None:
        self.turn.prompted_at = max(self.turn.prompted_at, self.evening.now() + HAND_OVER / 2)

    def hear(self, heard: Heard) -> None:
        for shout in heard.shouts:
            if self.turn.hear(shout):
                self._last_loudness = shout.loudness

    def update(self) -> None:
        if self.turn.finished and self._check is None:
            stored, fresh = self._party.profile(self._waiting[0]).voice, self.turn.samples
            if self.turn.calls == CALLS:
                indoor = self.turn.indoor_calls
                self._check = self.evening.jobs.submit(lambda: not second_voice(fresh, indoor))
            else:
                self._check = self.evening.jobs.submit(still_fits, stored, fresh)
        elif self._check and self._check.done():
            fine, self._check = self._check.result(), None
            self._conclude(fine)

    def draw(self, ui: Ui) -> None:
        seat, turn, ears = self._waiting[0], self.turn, self.evening.ears
        ui.header("Warm-up", self.back)
        status.draw_meter(ui, ears)
        ui.sign(seat.sign, (220, 320), 240)
        ui.canvas.text(seat.name, FRect(30, 452, 380, 56), theme.TITLE + 4, theme.GOLD, bold=True)
        ui.canvas.text("Everyone else: shh!", FRect(30, 508, 380, 36), colour=theme.MUTED)
        ui.canvas.text(self._instruction(), FRect(90, 84, 1100, 70), 52, bold=True)
        if self._handing_over:
            cards.back(icon="megaphone").draw(ui.canvas, CARD)
        else:
            self._faces[min(turn.done, turn.calls - 1) % len(self._faces)].draw(ui.canvas, CARD)
        self._draw_loudness(ui)
        for n, place in enumerate(columns(STARS, turn.calls, 4, widest=60)):
            if n < turn.done:
                ui.icon("star", place.center, 50)
            else:
                ui.canvas.disc(place.center, 12, theme.PANEL)
        note, skip = split_left(theme.FOOTER, -240)
        if (
            not status.draw_status(ui, ears, note)
            and self.evening.now() > turn.prompted_at + PATIENCE
        ):
            advice = "I hear nothing. Come closer and speak up, or try Microphone in the menu."
            ui.canvas.text(advice, note, theme.TEXT, theme.GOLD)
        ui.button(skip, "Skip this player", self._next, enabled=not self._handing_over)

    def _instruction(self) -> str:
        if self.turn.too_soft:
            return "Louder! Reach the flame!"
        if self.turn.wants_a_shout:
            return "Now SHOUT it!"
        return "Say what you see, in your indoor voice"

    def _draw_loudness(self, ui: Ui) -> None:
        goal = self.turn.goal_db
        ui.icon("whisper" if goal is None else "megaphone", (METER.centerx, 230), 110)
        ui.canvas.bar(METER, round(self.evening.ears.level * 30) / 30, theme.GOOD, theme.PANEL)
        if self._last_loudness is not None:
            x = METER.left + METER.width * meter_position(self._last_loudness)
            ui.canvas.box(centred((x, METER.centery), 6, METER.height + 12), theme.CREAM, 3)
        if goal is not None:
            x = METER.left + METER.width * meter_position(goal)
            ui.canvas.box(centred((x, METER.centery + 12), 6, METER.height + 24), theme.GOLD, 3)
            ui.icon("fire", (x, METER.bottom + 58), 60)

    def _begin(self, whole: bool = False) -> None:
        profile = self._party.profile(self._waiting[0])
        moved = len(profile.voice) >= CALLS and profile.device != self.evening.ears.device
        calls = REFRESHER_CALLS if moved and not whole else CALLS
        self.turn = WarmUp(self.evening.now() + HAND_OVER, calls)
        self._last_loudness = None

    def _conclude(self, fine: bool) -> None:
        if self.turn.calls < CALLS and not fine:
            self.evening.tell("You sound different here. Let's do the whole warm-up.")
            self._begin(whole=True)
        elif fine:
            self._keep()
        else:
            message = "Somebody else joined in, I think. Once more, with everyone else quiet?"
            samples = self.turn.samples
            answers = (("Once more", None), ("It was only me", lambda: self._keep(samples)))
            self._begin(whole=True)
            self.stack.push(
                Dialog(self.evening.ears, "I heard two voices", message, answers, "people")
            )

    def _keep(self, samples: list[bytes] | None = None) -> None:
        profile = self._party.profile(self._waiting[0])
        voice = (
            *(samples or self.turn.samples),
            *(profile.voice if self.turn.calls < CALLS else ()),
        )
        self._party.store(replace(profile, voice=voice, device=self.evening.ears.device))
        self.evening.sounds.play("join")
        self._next()

    def _next(self) -> None:
        self._check = None
        if len(self._waiting) > 1:
            del self._waiting[0]
            self._begin()
            return
        self.stack.close()
        if self._then:
            self._then()

"""The table outranks the referee: give a round to others, refund a coin, lift a lock-out."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from voicegame.games.wording import named
from voicegame.hearing.calls import Heard
from voicegame.match.pacing import Phase
from voicegame.session.captions import of_verdict
from voicegame.session.game_session import Session
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns, split_top
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.widgets import Ui

WHICH = FRect(290, 88, 700, 54)
SAID = FRect(theme.MARGIN, 152, 1232, 44)
PLAYERS = FRect(theme.MARGIN, 212, 1232, 190)
PARDON_TITLE = FRect(theme.MARGIN, 440, 1232, 44)
PARDONS = FRect(theme.MARGIN, 494, 1232, 64)


class OverruleScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.evening, self._session, self._match = session.evening, session, session.match
        self.vocabulary, self.channel_players = session.vocabulary, session.party.channel_players
        self._resume = self._match.phase is not Phase.PAUSED
        self._match.pause()
        self._open_round = self._was_contested or self._match.history.last is None
        self._chosen: list[str] = []

    @property
    def _was_contested(self) -> bool:
        """Whether anybody has called in the open round, which is then the likelier one to mend."""
        referee = self._match.history.unfinished
        if referee is None or self._match.game.over:
            return False
        heard = [call for call in referee.pending if call.start <= self._match.now]
        return bool(referee.notes or heard) or self._match.unclear_at > referee.revealed_at

    def hear(self, heard: Heard) -> None:
        if self._match.options.unattended:  # that game cannot wait; in others, talk is only talk
            self._match.hear(heard)

    def update(self) -> None:
        if self._match.options.unattended:
            self._session.update()
        else:
            self._match.advance(self.evening.now())

    def back(self) -> None:
        self.stack.close()
        if self._resume and self._match.phase is Phase.PAUSED:
            self._match.ready()

    def draw(self, ui: Ui) -> None:
        match, last = self._match, self._match.history.last
        ui.header("Who should have it?", self.back)
        if last and match.history.unfinished and not match.game.over:
            rounds = ((False, f"Round {last.round}, just played"), (True, "The open round"))
            ui.choice(WHICH, "Change", rounds, self._open_round, self._switch)
        judged = None if self._open_round else last
        said = (
            f"Round {judged.round}: {of_verdict(judged).headline}" if judged else "The open round"
        )
        ui.canvas.text(said, SAID, theme.LARGE - 2, theme.MUTED)
        playing = (judged.before if judged else match.game).playing
        self._draw_players(ui, tuple(name for name in playing if name in match.game.standings))
        self._draw_pardons(ui)
        give, nobody, replay = columns(theme.FOOTER, 3, 20)
        rule = match.overrule if judged else match.award
        possible, chosen = judged is not None or not match.game.over, tuple(self._chosen)
        label = f"Give it to {named(chosen)}" if chosen else "Choose one or more players"
        act = partial(self._do, partial(rule, chosen))
        ui.button(give, label, act, primary=True, enabled=possible and bool(chosen), name="give")
        act = partial(self._do, partial(rule, ()))
        ui.button(nobody, "Give it to nobody", act, key="n", enabled=possible)
        play_back = self._session.cues.play_back
        ui.button(replay, "Play the last round back", play_back, key="r", enabled=last is not None)

    def _draw_players(self, ui: Ui, names: tuple[str, ...]) -> None:
        for name, place in zip(names, columns(PLAYERS, len(names), 14, widest=200), strict=True):
            seat, chosen = self._match.seat(name), name in self._chosen
            ui.canvas.box(place, theme.GOLD if chosen else theme.RAISED, shadow=True)
            picture, label = split_top(place.inflate(-16, -24), 110)
            ui.sign(seat.sign, picture.center, 100)
            ui.canvas.text(name, label, theme.TEXT, theme.INK if chosen else theme.CREAM, bold=True)
            number = str(self._match.seats.index(seat) + 1)
            ui.key_cap(number, (place.left + 20, place.top + 20))
            if chosen:
                ui.icon("tick", (place.right - 22, place.top + 22), 32)
            ui.spot(Spot(f"to {name}", place, partial(self._toggle, name), (number, seat.button)))

    def _draw_pardons(self, ui: Ui) -> None:
        (title, icon), names = self._session.kind.pardon, self._match.pardonable
        if names:
            ui.canvas.text(title, PARDON_TITLE, theme.LARGE - 2, theme.MUTED)
        places = columns(PARDONS, len(names), 14, widest=240)
        for name, place in zip(names, places, strict=True):
            pardon = partial(self._match.pardon, name)
            area = centred(place.center, place.width, 60)
            ui.button(area, name, pardon, icon=icon, name=f"pardon {name}")

    def _switch(self, open_round: bool) -> None:
        self._open_round, self._chosen = open_round, []

    def _toggle(self, name: str) -> None:
        if name in self._chosen:
            self._chosen.remove(name)
        else:
            self._chosen.append(name)
        self.focus.name = None  # on to "Give it to"

    def _do(self, ruling: Callable[[], None]) -> None:
        ruling()
        self.back()

"""One seat of the lobby: name, picture, way of playing, and the mark of a little one."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from voicegame.match.bots import LEVELS
from voicegame.match.names import while_typing
from voicegame.match.roster import TOGETHER
from voicegame.match.seats import Plays, Seat
from voicegame.session.evening import Evening
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, rows, split_left
from voicegame.ui.input import keyboard
from voicegame.ui.input.controls import Move, Press
from voicegame.ui.input.focus import Action, Spot
from voicegame.ui.screen import Screen
from voicegame.ui.widgets import Ui

WAITS = tuple((n / 4, f"{n / 4:g} s" if n else "No") for n in (0, 1, 2, 3, 4, 6, 8, 12))
LITTLE = ((False, "No"), (True, "Yes: the others wait"))
OWN_KEYS = "abcdefghijklmpqstvwxyz[];',./"  # the table itself uses N, O, R, U and the digits
FORM = FRect(420, 96, 780, 520)
PICTURE = (210, 300)
Options = Sequence[tuple[Any, str]]
WarmUp = Callable[[list[Seat]], None]


def ways_to_call(seat: Seat) -> list[tuple[Plays, str]]:
    ways = [(Plays.VOICE, "By voice"), (Plays.BUZZER, "Press and shout"), (Plays.KEYS, "Keys only")]
    own = seat.plays is Plays.CHANNEL or seat.channel is not None
    return [*ways, (Plays.CHANNEL, "Own microphone")] if own else ways


class PlayerScreen(Screen):
    def __init__(self, evening: Evening, player_id: str, warm_up: WarmUp) -> None:
        super().__init__()
        self.evening, self._party, self._id = evening, evening.party, player_id
        self._warm_up = lambda: warm_up([self._seat])
        self._name = self._party.profile(self._seat).name
        self._shows_more = bool(self._seat.wait) or self._seat.uses_button
        self._binding = False
        self._just_bound = ""

    @property
    def _seat(self) -> Seat:
        return self._party.roster.seat(self._id)

    def enter(self) -> None:
        self.update()

    def update(self) -> None:
        if not self._party.roster.is_seated(self._id):  # they have left, on their phone
            self.stack.close()

    @property
    def takes_text(self) -> bool:
        return not self._binding

    def typed(self, text: str) -> None:
        """Letters go to the name wherever the focus is, all but that of a key just taken."""
        just_bound, self._just_bound = self._just_bound, ""
        elsewhere = text == " " and self.focus.current != "Name"
        if not (self._seat.bot or self._binding or elsewhere or text.lower() == just_bound):
            self.focus.name = "Name"
            self._rename(self._name + text)

    def press(self, press: Press) -> bool:
        if self._binding:
            return self._bind(press)
        self._just_bound = ""
        if press.button == "backspace" and not self._seat.bot:
            self._rename(self._name[:-1])
        elif self.focus.current == "Name" and press.button in ("return", "enter"):
            self.back()
        else:
            return self.focus.current == "Name" and press.button == "space"
        return True

    def draw(self, ui: Ui) -> None:
        seat = self._seat
        ui.header(seat.name, self.back)
        ui.sign(seat.sign, PICTURE, 260)
        ui.canvas.text(f"Call sign: “{seat.sign}”", FRect(30, 446, 360, 40), colour=theme.MUTED)
        places = iter(rows(FORM, 7, 14))
        if len(teams := self._party.roster.teams) > TOGETHER:
            self._choice(ui, next(places), "Team", [(team, team) for team in teams], "team")
        if seat.bot:
            levels = [(level, level.title()) for level in LEVELS]
            self._choice(ui, next(places), "Level", levels, "bot")
        else:
            self._draw_person(ui, places)
        done, warm_up, leave = columns(theme.FOOTER, 3, 20)
        ui.button(done, "Done", self.back, icon="tick")
        can_warm_up = not seat.bot and seat.plays is Plays.VOICE and self.evening.ears.can_hear
        ui.button(warm_up, "Warm up", self._warm_up, icon="megaphone", enabled=can_warm_up)
        ui.button(leave, "Leave the table", self._leave_table, icon="cross")

    def _draw_person(self, ui: Ui, places: Iterator[FRect]) -> None:
        seat = self._seat
        typing = self.focus.current == "Name"
        shown = self._name + "|" * typing if self._name else "Type one if you like"
        _draw_field(ui, next(places), "Name", shown, lambda: None, True)
        signs = sorted([seat.sign, *self._party.roster.free_signs])
        pictures = [(sign, sign.title()) for sign in signs]
        choose_sign = partial(self._party.choose_sign, self._id)
        ui.choice(next(places), "Picture", pictures, seat.sign, choose_sign)
        self._choice(ui, next(places), "Little one", LITTLE, "little")
        if not self._shows_more:
            ui.button(next(places), "More", partial(setattr, self, "_shows_more", True))
            return
        self._choice(ui, next(places), "Plays", ways_to_call(seat), "plays")
        own = keyboard.label(seat.button)
        bound = "Press a letter or a gamepad button" if self._binding else own
        bind = partial(setattr, self, "_binding", True)
        _draw_field(ui, next(places), "Own key", bound, bind, False)
        self._choice(ui, next(places), "Wait before calling", WAITS, "wait")

    def _choice(self, ui: Ui, area: FRect, label: str, options: Options, field: str) -> None:
        def change(value: object) -> None:
            self._party.roster.change(self._id, **{field: value})

        ui.choice(area, label, options, getattr(self._seat, field), change)

    def _rename(self, typed: str) -> None:
        self._name = while_typing(typed)
        self._party.rename(self._id, self._name.rstrip())

    def _bind(self, press: Press) -> bool:
        if " button " in press.button or (len(press.button) == 1 and press.button in OWN_KEYS):
            self._party.roster.change(self._id, button=press.button)
            self._just_bound = keyboard.label(press.button).lower()
        elif press.move is None:
            taken = "{}, {}, {} and {}".format(*map(keyboard.label, "noru"))
            self.evening.tell(f"Take a letter other than {taken}, or a gamepad button.")
            return True
        self._binding = press.repeat and press.move is Move.SELECT
        return True

    def _leave_table(self) -> None:
        self.stack.close()
        self._party.roster.leave(self._id)


def _draw_field(ui: Ui, area: FRect, label: str, value: str, action: Action, first: bool) -> None:
    ui.canvas.box(area, theme.PANEL, 12)
    name, shown = split_left(area.inflate(-28, 0), area.width * 0.46)
    ui.canvas.text(label, name, theme.TEXT - 2, align="left")
    ui.canvas.text(value, shown, theme.TEXT - 2, theme.GOLD, bold=True)
    ui.spot(Spot(label, area, action, default=first), 12)

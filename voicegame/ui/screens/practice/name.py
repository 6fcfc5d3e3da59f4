"""Gives the practising player a name and a picture."""

from functools import partial

from pygame import FRect

from voicegame.match.names import while_typing
from voicegame.match.words import SIGNS
from voicegame.session.practiser import Practiser
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import centred, columns
from voicegame.ui.input.controls import Press
from voicegame.ui.input.focus import Spot
from voicegame.ui.screen import Screen
from voicegame.ui.widgets import Ui

FIELD = FRect(240, 190, 800, 110)
PICTURES = FRect(90, 380, 1100, 120)


class NameScreen(Screen):
    def __init__(self, practiser: Practiser) -> None:
        super().__init__()
        self._practiser = practiser
        self._name, self._sign = practiser.profile.name, practiser.profile.sign

    def typed(self, text: str) -> None:
        self._name = while_typing(self._name + text)

    def press(self, press: Press) -> bool:
        if press.button == "backspace":
            self._name = self._name[:-1]
        return press.button in ("backspace", "space")

    def draw(self, ui: Ui) -> None:
        ui.header("Name and picture", self.back)
        ui.canvas.box(FIELD, theme.CREAM, shadow=True)
        shown = f"{self._name}|" if self._name else "Type a name if you like"
        ink = theme.INK if self._name else theme.SOFT_INK
        ui.canvas.text(shown, FIELD.inflate(-48, 0), theme.TITLE + 6, ink, bold=bool(self._name))
        for sign, place in zip(SIGNS, columns(PICTURES, len(SIGNS), 20), strict=True):
            chosen = sign == self._sign
            ui.canvas.box(place, theme.GOLD if chosen else theme.PANEL)
            ui.sign(sign, place.center, 108 if chosen else 84)
            ui.spot(Spot(sign, place, partial(setattr, self, "_sign", sign)))
        ui.button(centred(theme.FOOTER.center, 400, 64), "Done", self._finish, primary=True)

    def _finish(self) -> None:
        self._practiser.change(self._name.strip(), self._sign)
        self.stack.close()

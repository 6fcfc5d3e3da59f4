"""A message or a question, with a button for each way on."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from voicegame.session.ears import Ears
from voicegame.ui import status
from voicegame.ui.drawing import theme
from voicegame.ui.drawing.layout import columns, split_top
from voicegame.ui.input.focus import Action
from voicegame.ui.screen import Screen
from voicegame.ui.widgets import Ui

PANEL = FRect(190, 70, 900, 540)


class Dialog(Screen):
    """It closes before an answer acts. The first answer has the focus; back only closes."""

    def __init__(
        self,
        ears: Ears,
        title: str,
        message: str,
        answers: Sequence[tuple[str, Action | None]] = (("OK", None),),
        icon: str = "warning",
    ) -> None:
        super().__init__()
        self._ears = ears
        self.title, self.message, self._answers, self._icon = title, message, answers, icon

    def draw(self, ui: Ui) -> None:
        ui.canvas.box(PANEL, theme.PANEL, 28, shadow=True)
        picture, rest = split_top(PANEL.inflate(-72, -56), 104)
        title, rest = split_top(rest, 52)
        message, buttons = split_top(rest, -64, 20)
        ui.icon(self._icon, picture.center, picture.height)
        ui.canvas.text(self.title, title, theme.TITLE, bold=True)
        ui.canvas.paragraph(self.message, message, theme.TEXT + 2)
        places = columns(buttons, len(self._answers), 20, widest=320)
        for n, (label, action) in enumerate(self._answers):
            ui.button(places[n], label, partial(self._answer, action), primary=n == 0)
        status.draw_status(ui, self._ears, theme.FOOTER)

    def _answer(self, action: Action | None) -> None:
        self.stack.close()
        if action:
            action()

"""What every screen is."""

from typing import TYPE_CHECKING

from voicegame.hearing.calls import Heard
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.ui.input.controls import Press
from voicegame.ui.input.focus import Focus
from voicegame.ui.widgets import Ui

if TYPE_CHECKING:
    from voicegame.ui.app import App


class Screen:
    """Only the top screen of the app's stack hears, is updated and is drawn."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus()

    @property
    def urgent(self) -> bool:
        """True while every millisecond counts: the app then neither dozes nor clicks."""
        return False

    @property
    def vocabulary(self) -> Vocabulary | None:
        """What to listen for, if anything."""
        return None

    @property
    def channel_players(self) -> tuple[str | None, ...]:
        return ()

    def enter(self) -> None:
        """It has come to the top, new or uncovered."""

    def leave(self) -> None:
        """It is taken off the stack for good, or the window is closed."""

    def hear(self, heard: Heard) -> None:
        """A report from the listener."""

    def update(self) -> None:
        """Called before each frame."""

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def presented(self, at: float) -> None:
        """The frame just drawn reached the screen at `at`."""

    def press(self, press: Press) -> bool:
        """Return True to keep a press from the screen's buttons."""
        return False

    def typed(self, text: str) -> None:
        """Text from the keyboard."""

    def dropped(self, path: str) -> None:
        """A file was dropped on the window."""
        self.app.toast("To use a deck of your own, drop it on the menu or the players' screen.")

    def back(self) -> None:
        """Escape, or a pad's second button."""
        self.app.pop()

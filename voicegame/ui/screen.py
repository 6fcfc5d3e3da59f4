"""What every screen is, and the stack that they lie on."""

from voicegame.hearing.calls import Heard
from voicegame.hearing.vocabulary import Vocabulary
from voicegame.session.game_session import Session
from voicegame.session.party import Party
from voicegame.ui.input.controls import Press
from voicegame.ui.input.focus import Focus
from voicegame.ui.widgets import Ui


class Screen:
    """Only the top screen of the stack hears, is updated and is drawn."""

    stack: "Stack"  # once it has been pushed
    vocabulary: Vocabulary | None = None  # what to listen for
    channel_players: tuple[str | None, ...] = ()
    table: Party | Session | None = None  # where phones sit, also under screens that have none

    def __init__(self) -> None:
        self.focus = Focus()

    @property
    def urgent(self) -> bool:
        """True while every millisecond counts: the app then neither dozes nor clicks."""
        return False

    @property
    def phase(self) -> object:
        """A change of this is drawn at once. What time alone changes may show 70 ms late."""
        return None

    @property
    def takes_text(self) -> bool:
        """Whether `typed` is wanted now."""
        return type(self).typed is not Screen.typed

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

    def dropped(self, path: str) -> bool:
        """A file was dropped on the window. Return whether it is taken."""
        return False

    def back(self) -> None:
        """Escape, or a pad's second button."""
        self.stack.close()


class Stack(list[Screen]):
    def push(self, screen: Screen) -> None:
        self.lay(screen)
        screen.enter()

    def lay(self, screen: Screen) -> None:
        """Add a screen to return to, without entering it yet."""
        screen.stack = self
        self.append(screen)

    def close(self) -> None:
        """Close the top screen. Closing the last one ends the program."""
        self.pop().leave()
        if self:
            self[-1].enter()

    def replace(self, screen: Screen) -> None:
        self.pop().leave()
        self.push(screen)

    def quit(self) -> None:
        while self:
            self.pop().leave()

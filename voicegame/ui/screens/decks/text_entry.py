"""Text that is typed or pasted, with a cursor."""

import pygame

from voicegame.ui.input.controls import Press


def clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


class TextEntry:
    """Only text of several `lines` keeps line breaks and tabs."""

    def __init__(self, text: str, longest: int, lines: bool = False) -> None:
        self.before, self.after = "", ""  # the cursor
        self._longest, self._lines = longest, lines
        self._last_key = ""
        self.insert(text)

    @property
    def text(self) -> str:
        return self.before + self.after

    def insert(self, text: str) -> None:
        text = text[: self._longest].replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
        if not self._lines:
            text = text.strip("\n").replace("\n", " ").replace("\t", " ")
        self.before = (self.before + text)[: self._longest - len(self.after)]

    def press(self, press: Press) -> bool:
        """Say whether the key belongs to the text."""
        before, after = self.before, self.after
        # Between two slow frames the modifier may have been let go again.
        held = pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_META)
        modified = held or self._last_key.endswith(("ctrl", "gui", "command"))
        self._last_key = press.button
        if press.button == "v" and modified:
            self.insert("" if press.repeat else clipboard())
        elif press.button == "backspace":
            self.before = before[:-1]
        elif press.button == "delete":
            self.after = after[1:]
        elif press.button == "left":
            self.before, self.after = before[:-1], before[-1:] + after
        elif press.button == "right":
            self.before, self.after = before + after[:1], after[1:]
        else:
            return press.button == "space"
        return True
